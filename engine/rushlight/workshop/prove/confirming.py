"""Playing a route in the real game, which has the last word on what is possible."""

from collections import Counter, deque
from collections.abc import Callable, Iterable
from contextlib import suppress
from itertools import zip_longest
from typing import Any, NamedTuple

from rushlight.content.changes import Write
from rushlight.game import story
from rushlight.game.encounter import foes
from rushlight.game.kernel.crawl import Crawl
from rushlight.game.kernel.state import HERO
from rushlight.game.kernel.whereabouts import FOLLOWING
from rushlight.workshop.prove.advice import unlocks_for
from rushlight.workshop.prove.budget import Budget
from rushlight.workshop.prove.dice import Recording
from rushlight.workshop.prove.hero import Effort, Hero, NoLightError, StuckError, Style, has_reached
from rushlight.workshop.prove.ops import TRADES, Leg, Move
from rushlight.workshop.prove.planner import Planner
from rushlight.workshop.prove.puzzle import Puzzle
from rushlight.workshop.prove.scene import Outcome, follow
from rushlight.workshop.prove.terms import AMBITION, ROOM, WON, Key, Position

# The first makes the best run to watch. The later ones ask less of the torches and the hero.
_STYLES = [
    Style(seed, thrifty, bold)
    for seed in "123"
    for thrifty, bold in ((False, True), (True, True), (True, False))
]
_EFFORTS = (Effort(), Effort(push=True), Effort(face=0), Effort(face=0.7))
_FRESH_PLANS = 6
_CARE = 2_000
_LONGEST_WAIT = 240


class Route(NamedTuple):
    opening: Outcome
    legs: list[Leg]


class Snag(NamedTuple):
    """Where an attempt first left its route."""

    leg: Leg
    refusal: str
    """What the game said, if it refused a command."""


def position_of(puzzle: Puzzle, crawl: Crawl) -> Position:
    """Where the real game stands, in the puzzle's terms."""
    state, laid = crawl.state, puzzle.laid_out

    def count(key: Key, **like: str) -> int:
        here = (foe for foe in foes.here(crawl, key[-1]) if foe.enemy == key[-2])
        return sum(all(getattr(foe, name) == value for name, value in like.items()) for foe in here)

    values: dict[str, Callable[[Key], Any]] = {
        "room": lambda _: state.room,
        "won": lambda _: bool(state.ending) and story.ending(crawl, state.ending).win,
        "ivory": lambda _: state.ivory,
        "round": lambda _: state.round,
        "minute": lambda _: puzzle.bounds.wrap(state.minute),
        "var": lambda key: state.vars.get(key[1], laid.get(key)),
        "open": lambda key: not state.locks.get(key[1], key not in laid),
        "stock": lambda key: laid.get(key, 0) - state.sold.get(key[1], 0),
        "entered": lambda key: key[1] in state.visits,
        "suffers": lambda key: f"{HERO}.{key[1]}" in state.conditions,
        "joined": lambda key: key[1] in state.party,
        "follows": lambda key: state.sent.get(key[1]) == FOLLOWING,
        "sent": lambda key: key[1] in state.sent and key[2:] in ((), (state.sent[key[1]],)),
        "stowed": lambda key: state.stowed.get(key[2], ()).count(key[1]),
        "foes": count,
        "formed": lambda key: has_reached(crawl, *key[1:]),
        "angry": lambda key: count(key, temper="angry") > 0,
        "calm": lambda key: count(key, temper="calm") > 0,
        "loot": lambda key: sum(
            f.loot.count(key[1]) for f in foes.here(crawl, key[3]) if f.enemy == key[2]
        ),
    }
    tables: dict[str, Any] = {
        "items": state.items,
        "visits": state.visits,
        "clock": state.clocks,
        "slain": state.slain,
        "ran": state.done,
    }
    tables |= {"found": state.found, "done": state.done, "knows": state.abilities}
    seen: Position = {}
    for key in puzzle.wants:
        kind = key[0]
        if (
            value := tables[kind].get(key[1])
            if kind in tables
            else kind in values and values[kind](key)
        ):
            seen[key] = min(value, puzzle.bounds.tops[key]) if key in puzzle.bounds.tops else value
    lying = Counter(
        {key: n for key, n in laid.items() if key[0] == "floor" and key[2] not in state.floors}
    )
    lying.update(("floor", id, room) for room, items in state.floors.items() for id in items)
    for room, feature in puzzle.translator.holders:
        lying.subtract(
            {
                ("floor", id, room): seen.get(("stowed", id, feature.origin.key), 0)
                for id in state.stowed.get(feature.origin.key, ())
            }
        )
    # What bad luck has put in a thief's hands can be won back there.
    for room, every in state.foes.items():
        lying.update(
            ("floor", id, room)
            for f in every
            for id in f.loot
            if ("loot", id, f.enemy, room) not in seen
        )
    return seen | puzzle.project(lying)


def confirm_win(planner: Planner, route: Route, budget: Budget) -> Recording | Snag | None:
    """The win; or else the snag of the best attempt, if it had one."""
    legs = _without_idle_dealings(planner.puzzle, route, budget)
    snags: list[tuple[int, Snag]] = []

    def win(hero: Hero) -> bool:
        tried: list[Snag] = []
        try:
            return _win(planner, hero, legs, budget, tried)
        finally:
            snags.extend((len(tried), snag) for snag in tried[-1:])

    if run := _first_to(win, planner.puzzle, route, budget):
        return run
    return max(snags, key=lambda snag: snag[0])[1] if snags else None


def _without_idle_dealings(puzzle: Puzzle, route: Route, budget: Budget) -> list[Leg]:
    """Any ivory looks like progress to the search, so it may sell what it need not."""
    legs = route.legs
    for n in reversed(range(len(legs))):
        if legs[n].move.order[0] in TRADES:
            before = legs[n - 1] if n else route.opening
            rest = _retrace(puzzle, before.position, legs[n + 1 :], budget)
            if rest and _doubts(rest) <= _doubts(legs[n:]):
                legs = [*legs[:n], *rest]
    return legs


def _doubts(legs: list[Leg]) -> int:
    return sum(leg.how.doubtful for leg in legs)


def confirm_arrival(
    puzzle: Puzzle, route: Route, arrived: Callable[[Crawl], bool], budget: Budget
) -> tuple[Recording, list[Leg]] | None:
    """Plays a route that should end, with the run still going, where `arrived` holds.

    A hero with good dice may have no call for a remedy, and then the game will not waste it. The
    route stops there, and the legs that remain are given too.
    """
    remaining: list[Leg] = []

    def arrive(hero: Hero) -> bool:
        for n, (leg, following) in enumerate(zip_longest(route.legs, route.legs[1:])):
            if following and unlocks_for(leg, following):
                continue
            if any(_make(puzzle, hero, leg, good) for good in (leg.position.__eq__, _goes_on)):
                continue
            if _is_remedy(hero.crawl, leg.move):
                remaining.extend(route.legs[n:])
                return True
            # Good dice may have done a deed's work already.
            if leg.move.to or not following:
                return False
        while not hero.crawl.state.ending:
            hero.leave_the_subject()
            if arrived(hero.crawl):
                return True
            if not _spend_more(puzzle, hero, route.legs[-1]):
                break
        return False

    run = _first_to(arrive, puzzle, route, budget)
    return run and (run, remaining)


def _spend_more(puzzle: Puzzle, hero: Hero, last: Leg) -> bool:
    """The real hero has gear of their own to sell, and so may have to buy more to be ruined."""
    if last.move.order[0] != "buy":
        return False
    for move in puzzle.moves_in[last.room]:
        key = "items", move.order[-1]
        spare = hero.crawl.state.items.get(key[1], 0) - last.position.get(key, 0)
        for _ in range(spare if move.order[0] == "sell" and key[1] != last.move.order[1] else 0):
            _make(puzzle, hero, last._replace(move=move), _goes_on)
    return _make(puzzle, hero, last, _goes_on)


def _is_remedy(crawl: Crawl, move: Move) -> bool:
    verb, *about = move.order
    if verb != "use" or about[0] not in crawl.state.items:
        return False
    changes = (change for effect in crawl.world.items[about[0]].use for change in effect.does())
    return any(isinstance(c, Write) and c.part in ("health", "conditions") for c in changes)


def _first_to(
    succeed: Callable[[Hero], bool], puzzle: Puzzle, route: Route, budget: Budget
) -> Recording | None:
    for style in _STYLES:
        with suppress(StuckError, NoLightError):
            if succeed(hero := Hero(puzzle.whole, style, route.opening.how, budget)):
                return hero.recording()
    return None


def _reached(puzzle: Puzzle, hero: Hero, leg: Leg) -> Position:
    return position_of(puzzle, hero.crawl) | ({AMBITION: True} if AMBITION in leg.position else {})


def _goes_on(position: Position) -> bool:
    return WON not in position


def _make(puzzle: Puzzle, hero: Hero, leg: Leg, good: Callable[[Position], object]) -> bool:
    """Tries the move with better and worse dice until it turns out well, or else undoes it.

    Where it turns on who is about, or on the hour, the hero waits a round and tries again.
    """
    start, state = hero.mark(), hero.crawl.state
    for waited in range(_LONGEST_WAIT if leg.how.timing else 1):
        if waited and not hero.wait():
            break
        mark = hero.mark()
        for effort in _EFFORTS[:1] if waited else _EFFORTS:
            try:
                hero.make(leg, effort)
            except StuckError:
                hero.back_to(mark)
                break
            lost = state.ending and not story.ending(hero.crawl, state.ending).win
            if not lost and good(_reached(puzzle, hero, leg)):
                return True
            hero.back_to(mark)
    hero.back_to(start)
    return False


def _win(planner: Planner, hero: Hero, route: list[Leg], budget: Budget, tried: list[Snag]) -> bool:
    """The real game strays from the puzzle in small ways, so the route is mended as it goes.

    `tried` gains each leg up to the first that goes amiss.
    """
    puzzle, barred, plans, legs = planner.puzzle, set[Move](), 0, deque(route)

    def still_wins(position: Position) -> bool:
        if position == leg.position:
            return True
        if (mended := _retrace(puzzle, position, legs, budget)) is not None:
            legs.clear()
            legs.extend(mended)
        return mended is not None

    while not hero.crawl.state.ending and legs:
        leg = legs.popleft()
        if legs and unlocks_for(leg, legs[0]):
            continue
        hero.refusal = ""
        try:
            if _make(puzzle, hero, leg, still_wins):
                continue
        finally:
            tried += [] if plans else [Snag(leg, hero.refusal)]
        plans += 1
        if not _make(puzzle, hero, leg, _goes_on):
            barred.add(leg.move)
        position = _reached(puzzle, hero, leg)
        legs = deque(
            (plans <= _FRESH_PLANS and planner.route(position, budget, _CARE, barred)) or []
        )
    return WON in position_of(puzzle, hero.crawl)


def _retrace(
    puzzle: Puzzle, position: Position, legs: Iterable[Leg], budget: Budget
) -> list[Leg] | None:
    """The same moves from another position, less any that no longer apply, if they still win."""
    kept = []
    for _, move, how, _ in legs:
        if WON in position:
            break
        if move.room in ("", position[ROOM]) and (
            leg := follow(puzzle, position, move, how, budget)
        ):
            kept.append(leg)
            position = leg.position
    return kept if WON in position else None
