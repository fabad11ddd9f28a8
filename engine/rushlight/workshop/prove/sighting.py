"""Reading a position off the real game."""

from collections import Counter
from collections.abc import Container

from rushlight.game import story
from rushlight.game.kernel.crawl import Crawl
from rushlight.game.kernel.state import HERO
from rushlight.workshop.prove.puzzle import Puzzle
from rushlight.workshop.prove.terms import IVORY, MINUTE, ROOM, ROUND, WON, Position

_TEMPERS = {"angry": 1, "calm": -1}


def position_of(puzzle: Puzzle, crawl: Crawl) -> Position:
    state = crawl.state
    changed: dict[str, Container[str]] = {"floor": state.floors, "foes": state.foes}
    seen = {k: v for k, v in puzzle.laid_out.items() if k[-1] not in changed.get(k[0], ())}
    seen |= {ROOM: state.room, IVORY: state.ivory, ROUND: state.round}
    seen[MINUTE] = puzzle.wrap(state.minute)
    for room, items in state.floors.items():
        seen |= {("floor", id, room): count for id, count in Counter(items).items()}
    for room, foes in state.foes.items():
        seen |= {("foes", id, room): n for id, n in Counter(foe.enemy for foe in foes).items()}
        seen |= {("temper", f.enemy, room): _TEMPERS.get(f.temper, 0) for f in foes}
    counts = {"items": state.items, "visits": state.visits, "clock": state.clocks}
    for kind, table in (counts | {"slain": state.slain}).items():
        seen |= {(kind, id): count for id, count in table.items()}
    flags = {"found": state.found, "done": state.done, "knows": state.abilities}
    for kind, ids in (*flags.items(), ("joined", state.party)):
        seen |= {(kind, id): 1 for id in ids}
    seen |= {("var", name): value for name, value in state.vars.items()}
    seen |= {("open", id): int(not locked) for id, locked in state.locks.items()}
    for id, sold in state.sold.items():
        seen["stock", id] = int(seen.get(("stock", id), sold)) - sold
    for who, _, id in (key.partition(".") for key in state.conditions):
        seen |= {("suffers", id): 1} if who == HERO else {}
    if state.ending:
        seen[WON] = 1 if story.ending(crawl, state.ending).win else -1
    tops = puzzle.tops
    return {
        key: min(value, tops[key]) if key in tops and type(value) is int else value
        for key, value in seen.items()
        if value and key in puzzle.wants
    }
