"""Saying why there is no win, and what a dead end is."""

from collections.abc import Iterator

from rushlight.content import effects as fx
from rushlight.content.expressions import Expression
from rushlight.content.text import capital, listing
from rushlight.game.kernel.world import World
from rushlight.game.time import clocks
from rushlight.workshop.prove.atlas import Left
from rushlight.workshop.prove.budget import Budget
from rushlight.workshop.prove.planner import Leg, Planner
from rushlight.workshop.prove.terms import UP, WON, Move, Position
from rushlight.workshop.prove.translate import effects_in

_MOST = 6


def deed(world: World, room: str, move: Move, left: Left = ()) -> str:
    """`Going down from the Hall, with the brass key left behind`."""
    (verb, *about), title = move.order, world.adventure.rooms[room].title
    match verb:
        case "go":
            said = f"Going {about[0]} from {title}"
        case "act":
            said = f"'{world.find(about[0]).phrase}' in {title}"
        case "take" | "drop" | "use" | "buy" | "sell" | "unpack":
            said = f"'{verb} {world.items[about[0]].title}' in {title}"
        case "attack" | "wound":
            said = f"Attacking {world.enemies[about[0]].the} in {title}"
        case "open" | "examine":
            said = f"'{verb} {about[0].rpartition(':')[2]}' in {title}"
        case "event":
            said = f"Waiting for the event '{about[0].rpartition('.')[2]}' in {title}"
        case "outlast":
            said = f"Waiting until no longer {world.conditions[about[0]].title}"
        case _:
            said = f"'{verb}' in {title}"
    things = listing([world.items[id].the for id, _ in left])
    return f"{said}, with {things} left behind" if left else said


def obstacles(planner: Planner, position: Position) -> list[str]:
    """What can be named that stands between this position and every win."""
    puzzle, world = planner.puzzle, planner.puzzle.world
    wins = {id for id, ending in world.adventure.endings.items() if ending.win}
    if not wins:
        return ["No ending has `win = true`."]
    ends = [e for e in effects_in(world.adventure) if isinstance(e, fx.End) and e.end in wins]
    if not ends:
        return ["No `end` effect names a winning ending."]
    budget = Budget(10**9)
    if planner.outlook.of(position, budget):
        return []
    rooms, moves = planner.outlook.within_reach(position, budget)
    barred = [move for move in puzzle.moves if move not in moves]
    found = [*_shut_ways(planner, position, rooms, barred)]
    for move in barred:
        if not move.to and not move.luck and (WON, UP) in puzzle.relevance.writes(move.ops):
            found += _unmet(world, rooms, move)
    found = found or [
        f"Nothing within reach sets off the `end` at {end.origin.place}." for end in ends
    ]
    return [*list(dict.fromkeys(found))[:_MOST], *_left_to_try(planner, moves)]


def never_met(planner: Planner, position: Position) -> list[str]:
    """After a search that found no win: the tests on the likeliest route that it never passed."""
    world, prospect = planner.puzzle.world, planner.outlook.of(position, Budget(10**9))
    untried = prospect.moves - planner.made if prospect else frozenset()
    found = []
    for move in filter(untried.__contains__, planner.puzzle.moves):
        if move.room in ("", *planner.entered) and (test := _test_of(world, move)):
            what = f"'{world.find(move.order[1]).phrase}'" if not move.room else ""
            what = what or deed(world, move.room, move)
            found.append(f"{what} needs {test}, which cannot come about on the way to a win.")
    return found[:_MOST]


def snag(world: World, leg: Leg | None) -> list[str]:
    """Why a route that was found is not a proof."""
    found = "A route was found, but the real game could not be made to follow it."
    if leg is None:
        return [found]
    test = _test_of(world, leg.move)
    needs = f", which needs {test}" if test else ""
    return [
        found,
        f"It stops at this step: {deed(world, leg.room, leg.move)}{needs}.",
        "The step may take a wound, a certain amount of light, a fight that cannot be won or a "
        "roll that goes badly. Try it by hand with `rushlight play --writer`.",
    ]


def _test_of(world: World, move: Move) -> Expression | None:
    if move.to:
        return world.ways[move.room][move.order[1]].exit.when
    return world.find(move.order[1]).when if move.order[0] == "act" else None


def _left_to_try(planner: Planner, moves: set[Move]) -> Iterator[str]:
    puzzle, relevance = planner.puzzle, planner.puzzle.relevance
    for clock in puzzle.world.adventure.clocks.values():
        if clock.danger or clock.every or not clock.improvise:
            continue
        filling = ("clock", clock.id), UP
        full = puzzle.translator.routine(("full", clock.id))
        useful = UP in puzzle.wants.get(filling[0], ()) or relevance.helps(full)
        if useful and not any(filling in relevance.writes(move.ops) for move in moves):
            yield f"'{clocks.title(clock)}' could be filled with `try`, which prove leaves out."


def _shut_ways(
    planner: Planner, position: Position, rooms: set[str], barred: list[Move]
) -> Iterator[str]:
    world = planner.puzzle.world
    for move in barred:
        if move.room not in rooms or not move.to or move.to in rooms:
            continue
        way = world.ways[move.room][move.order[1]]
        what = f"The way {way.direction} from {world.adventure.rooms[way.room].title}"
        if ("open", way.passage) in position or way.exit.when:
            yield f"{what} needs {way.exit.when or 'to be found'}, which cannot come about."
        elif way.keys:
            missing = [key for key in way.keys if ("items", key) not in position]
            keys = (_whereabouts(world, position, rooms, key) for key in dict.fromkeys(missing))
            yield f"{what} is locked, and {listing([k for k in keys if k]) or 'cannot be opened'}."
        else:
            forced = " It could be forced, which prove leaves out." * way.improvise
            yield f"{what} is locked, and nothing within reach unlocks it.{forced}"


def _whereabouts(world: World, position: Position, reached: set[str], id: str) -> str:
    rooms = world.adventure.rooms
    lying = [key[2] for key in position if key[:2] == ("floor", id)]
    for room in () if lying else rooms.values():
        if id in (*room.hidden_items, *(i for f in room.features.values() for i in f.items)):
            lying.append(room.id)
    the = world.items[id].the
    if not lying:
        return f"nothing within reach gives {the}"
    return "" if reached & set(lying) else f"{the} is out of reach in {rooms[lying[0]].title}"


def _unmet(world: World, rooms: set[str], move: Move) -> Iterator[str]:
    title = world.adventure.rooms[move.room].title if move.room else ""
    if move.room and move.room not in rooms:
        yield f"{capital(title)}, where the adventure is won, is out of reach."
    elif move.order[0] == "act" and (action := world.find(move.order[1])).when:
        where = f" in {title}" * bool(title)
        yield f"'{action.phrase}'{where} needs {action.when}, which cannot come about."
