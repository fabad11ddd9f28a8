"""How things stand at the start, and which moves could ever come of that."""

from collections import Counter
from collections.abc import Collection, Iterator

from rushlight.content.standard import IDS
from rushlight.game.kernel.crawl import Settings
from rushlight.game.kernel.world import World
from rushlight.play.game import Game
from rushlight.workshop.prove.meanings import Setting
from rushlight.workshop.prove.moves import Catalogue
from rushlight.workshop.prove.ops import (
    Arrive,
    Move,
    add,
    when,
)
from rushlight.workshop.prove.terms import (
    ALWAYS,
    DOWN,
    PILES,
    ROOM,
    UP,
    Key,
    Position,
    unset,
)
from rushlight.workshop.prove.translate import Translator


def lay_out(world: World) -> Position:
    adventure = world.adventure
    laid: Position = {("var", name): value for name, value in adventure.vars.items()}
    laid[ROOM] = adventure.adventure.start
    for id, room in adventure.rooms.items():
        laid |= {("floor", item, id): n for item, n in Counter(room.items).items()}
        laid |= {("foes", kind, id): n for kind, n in Counter(room.enemies).items()}
        laid |= {("open", w.passage): True for w in world.ways[id].values() if not w.locked}
    for person in adventure.people.values():
        laid |= {("stock", f"{person.id}.{item}"): n for item, n in person.stock.items()}
    return laid


def opening_move(to: Translator) -> Move:
    """The kit that every hero sets out with, the adventure's `begin`, and the first room."""
    world, header = to.world, to.world.adventure.adventure
    at, supply = Setting(header.start, refusable=False), ("items", IDS.supply)
    kit = to.ops(world.pack.actions["new-hero"].do, at)
    # Some rulesets deal out Supply in their own way.
    if (supply, UP) not in to.footprints.writes(kit):
        count = Game(world, Settings("1", quick=True)).crawl.state.items.get(IDS.supply, 0)
        kit += (add(supply, count),) if count else ()
    begin, arrival = to.ops(header.begin, at), (Arrive(header.start), *to.enter(at))
    if to.may_move(begin):
        arrival = to.writer.still_in(header.start, when(unset(("visits", header.start)), arrival))
    return Move("", ("begin",), ALWAYS, (*kit, *begin, *arrival))


def with_what_turns_up(
    catalogue: Catalogue, to: Translator, moves: list[Move], laid: Position
) -> list[Move]:
    """Adds the moves on each enemy and item that anything could bring to hand."""
    known: set[Key] = set()

    def moves_on(keys: Collection[Key]) -> Iterator[Move]:
        for key in sorted(key for key in keys if key not in known):
            known.add(key)
            if key[0] == "foes":
                yield from catalogue.fights.against(*key[1:])
            elif key[0] == "items":
                yield from catalogue.things.with_item(key[1])
            elif key[0] in PILES:
                yield from catalogue.things.with_lying(key)

    moves += moves_on(laid)
    for move in moves:
        moves += moves_on({key for key, way in to.footprints.writes(move.ops) if way != DOWN})
    return [move for move in moves if move.ops]
