"""Saying why: what forfeits a win, what stands in its way, and what made a search too large."""

from collections import Counter
from collections.abc import Iterator, Sequence

from rushlight.content.changes import Sets, SetsOff
from rushlight.content.delays import is_delay
from rushlight.content.expressions import Expression
from rushlight.content.text import capital, listing, spaced
from rushlight.game.kernel.world import World
from rushlight.game.time import clocks
from rushlight.workshop.prove import darkness
from rushlight.workshop.prove.budget import Budget
from rushlight.workshop.prove.confirming import Snag
from rushlight.workshop.prove.gains import PLENTY
from rushlight.workshop.prove.judge import Judge, Verdict
from rushlight.workshop.prove.ops import Leg, Move
from rushlight.workshop.prove.puzzle import Puzzle
from rushlight.workshop.prove.relevance import family
from rushlight.workshop.prove.terms import (
    MINUTE,
    ROOM,
    ROUND,
    UP,
    WON,
    Check,
    Key,
    Position,
    conjuncts,
    reads,
)

_MOST = 6
_MOST_BLAMED = 3
_PATIENCE = 2_000


def deed(world: World, room: str, move: Move, left: Sequence[str] = ()) -> str:
    """`Going down from the Hall, with the brass key left behind`."""
    (verb, *about), title = move.order, world.adventure.rooms[room].title
    match verb:
        case "go":
            said = f"Going {about[0]} from {title}"
        case "act" | "guess":
            wrong = "A wrong answer to " if verb == "guess" else ""
            said = f"{wrong}'{_phrase(world, about[0])}' in {title}"
        case "take" | "drop" | "use" | "buy" | "sell" | "unpack" | "hand":
            said = (
                f"'{'stow' if verb == 'hand' else verb} {world.items[about[0]].title}' in {title}"
            )
        case "attack" | "wound":
            said = f"Attacking {world.enemies[about[0]].the} in {title}"
        case "open" | "examine":
            said = f"'{verb} {about[0].rpartition(':')[2]}' in {title}"
        case "goodbye":
            said = f"Talking to {world.adventure.people[move.lead_in[0][1]].the} in {title}"
        case "await":
            said = f"Waiting for {world.enemies[about[0]].the} to walk on, in {title}"
        case "meet":
            said = f"Waiting for {world.adventure.people[about[0]].the} in {title}"
        case "outlast":
            said = f"Waiting until no longer {world.conditions[about[0]].title}"
        case "wait" if about:
            said = f"Waiting for '{clocks.title(world.adventure.clocks[about[0]])}' in {title}"
        case _:
            said = f"'{'light' if verb == 'kindle' else verb}' in {title}"
    return (
        f"{said}, with {listing([world.items[id].the for id in left])} left behind"
        if left
        else said
    )


def _phrase(world: World, key: str) -> str:
    """A verb or a `takes` with no words of its own is named with what it is done to."""
    action = world.find(key)
    *_, owner, holder, word = "", *key.split(".")
    if action.say or holder not in ("takes", "verbs") or key == f"rooms.{owner}.verbs.{word}":
        return str(action.phrase)
    return spaced(f"use {word} on {owner}" if holder == "takes" else f"{word} {owner}")


def stops_short(world: World, remaining: list[Leg]) -> list[str]:
    if not remaining:
        return []
    remedy = world.items[remaining[0].move.order[1]].the
    deeds = (deed(world, leg.room, leg.move) for leg in remaining if not leg.move.to)
    return [
        f"The route stops short, since only a hero in need of {remedy} can use it up.",
        f"It would go on with {listing(list(dict.fromkeys(deeds)))}.",
    ]


def left_behind(judge: Judge, leg: Leg, budget: Budget) -> list[str]:
    """The fewest things lying about that would have saved the win, had the hero brought them."""
    end, loose = leg.position, judge.puzzle.loose
    lying = [
        key
        for key in sorted(end)
        if key[0] == "floor" and ("items", key[1]) in loose and key[2] != end[ROOM]
    ]

    def saves(keys: list[Key]) -> bool:
        brought = Counter({("items", key[1]): end.get(("items", key[1]), 0) for key in keys})
        for key in keys:
            brought["items", key[1]] += end[key]
        position = {key: value for key, value in end.items() if key not in keys} | brought
        return judge.verdict(position, budget, _PATIENCE) <= Verdict.DOUBTFUL

    if end[ROOM] == leg.room or not (lying and saves(lying)):
        return []
    for key in list(lying):
        if saves(fewer := [each for each in lying if each != key]):
            lying = fewer
    return list(dict.fromkeys(key[1] for key in lying))


def unknown(puzzle: Puzzle) -> list[str]:
    return [
        f"A win may depend on {what}, which prove cannot follow."
        for what in puzzle.relevance.unknown
    ][:_MOST]


def missed_deeds(puzzle: Puzzle) -> list[str]:
    flags = " ".join(f"--did {id}" for id in puzzle.translator.conditions.missed_deeds)
    return [f"It asks about deeds that a new hero has not done. Try: {flags}"] if flags else []


def ran_out(puzzle: Puzzle, budget: Budget, *, decided: bool) -> list[str]:
    """Names what took the most different values, since each value multiplies the search."""
    spread = Counter[Key]()
    for key, values in budget.values.items():
        if (held := family(key)) not in puzzle.loose:
            spread[held] += len(values)
        elif key == held:
            # Where a loose thing lies costs nothing, and nor does a made-up debt or plenty of it.
            real = sum(isinstance(n, int) and n > 0 for n in values)
            spread[key] = (
                real if real > 2 * PLENTY else int(min(real, puzzle.bounds.most_asked[key]))
            )
    timers = [c for c in puzzle.world.timed_clocks if ("clock", c.id) in puzzle.wants]
    for key in (MINUTE, ROUND) if timers else ():
        spread.update(dict.fromkeys([("clock", c.id) for c in timers], spread.pop(key, 0)))
    ranked = sorted(spread.items(), key=lambda each: (-each[1], each[0][0] == "items", each[0]))
    named = [(what, count) for key, count in ranked if (what := _blame(puzzle, key))]
    worst = (what for what, count in named if 3 * count > named[0][1])
    blamed = list(dict.fromkeys(worst))[:_MOST_BLAMED]
    blame = [f"Most of the search went on {listing(blamed)}."] if blamed else []
    if budget.is_full:
        return [
            *blame,
            "The search reached its limit on memory, so more --budget will not settle it.",
        ]
    if not decided:
        return [*blame, "The budget ran out before a win was found or ruled out."]
    return [
        *blame,
        "The budget ran out. More --budget may settle it, unless some count can grow without end.",
    ]


def _blame(puzzle: Puzzle, key: Key) -> str:
    world, adventure = puzzle.world, puzzle.world.adventure
    match key:
        case ("clock", id):
            clock = adventure.clocks[id]
            what = clock.name if is_delay(clock) else f"the clock '{id}'"
            return f"{what} ({clock.origin.place})"
        case ("var", id):
            return f"the var '{id}' ({adventure.origin.source.place(('vars', id))})"
        case ("items", id) if id not in adventure.items:
            return f"the standard item '{id}'"
        case ("items", id):
            return f"the item '{id}' ({world.items[id].origin.place})"
        case ("ivory",) | ("minute",) | ("round",):
            asking = (m for m in puzzle.moves if key in dict(reads(m.guard)))
            where = next(filter(None, (_where(world, move) for move in asking)), "")
            return f"{'ivory' if key[0] == 'ivory' else 'the time'}{where}"
    return ""


def _where(world: World, move: Move) -> str:
    if move.order[0] == "buy":
        seller = world.adventure.people[move.lead_in[0][1]].origin
        return f" (spent at {seller.source.place((*seller.path, 'sells'))})"
    if move.to:
        return f" (tested at {world.ways[move.room][move.order[1]].exit.origin.place})"
    return (
        f" (tested at {world.find(move.order[1]).origin.place})" if move.order[0] == "act" else ""
    )


def obstacles(judge: Judge, position: Position) -> list[str]:
    """What can be named that stands between this position and every win."""
    puzzle, world = judge.puzzle, judge.puzzle.world
    wins = [SetsOff("endings", id) for id, ending in world.adventure.endings.items() if ending.win]
    if not wins:
        return ["No ending has `win = true`."]
    ends = [each for each in puzzle.translator.written if any(win in each.does() for win in wins)]
    if not ends:
        return ["No `end` effect names a winning ending."]
    budget, position = Budget(10**9), puzzle.project(position)
    if judge.estimator.of(position, budget):
        return []
    rooms, moves = judge.estimator.within_reach(position, budget)
    barred = [move for move in puzzle.moves if move not in moves]
    found = [*_shut_ways(world, position, rooms, barred)]
    for move in barred:
        if not move.to and not move.luck and (WON, UP) in puzzle.footprints.writes(move.ops):
            found += _unmet(world, position, rooms, move)
    found = found or [
        f"Nothing within reach sets off the `end` at {end.origin.place}." for end in ends
    ]
    return [*list(dict.fromkeys(found))[:_MOST], *_left_to_try(puzzle, moves)]


def never_met(judge: Judge, position: Position) -> list[str]:
    """After a search that found no win: the tests on the likeliest route that it never passed."""
    world, ahead = judge.puzzle.world, judge.estimator.of(position, Budget(10**9))
    untried = ahead.moves - judge.made if ahead else frozenset()
    found = []
    for move in filter(untried.__contains__, judge.puzzle.moves):
        if move.room in ("", *judge.entered) and (test := _test_of(world, move)):
            what = (
                deed(world, move.room, move)
                if move.room
                else f"'{world.find(move.order[1]).phrase}'"
            )
            found.append(f"{what} needs {test}, which cannot come about on the way to a win.")
    return found[:_MOST]


def snag(world: World, snag: Snag | None) -> list[str]:
    """Why a route that was found is not a proof."""
    found = "A route was found, but the real game could not be made to follow it."
    if snag is None:
        return [found]
    return [
        found,
        f"It stops at this step: {_step(world, snag)}",
        "The step may take a wound, a certain amount of light, a fight that cannot be won or a "
        "roll that goes badly. Try it by hand with `rushlight play --writer`.",
    ]


def gone_round(world: World, snag: Snag) -> str:
    return f"Some wins rest on a step that the real game would not make: {_step(world, snag)}"


def _step(world: World, snag: Snag) -> str:
    room, move, *_ = snag.leg
    needs = f", which needs {test}" if (test := _test_of(world, move)) else ""
    refusal = f' The game said: "{snag.refusal}"' if snag.refusal else ""
    return f"{deed(world, room, move)}{needs}.{refusal}"


def unlit(puzzle: Puzzle) -> list[str]:
    """The hero is taken to have a light at will, which these steps may make untrue."""
    deeds = [deed(puzzle.world, step.room, step) for step in darkness.stranding(puzzle)][:_MOST]
    return [f"{each} may leave the hero with no light, where none can be made." for each in deeds]


def _test_of(world: World, move: Move) -> Expression | None:
    if move.to:
        return world.ways[move.room][move.order[1]].exit.when
    return world.find(move.order[1]).when if move.order[0] == "act" else None


def _left_to_try(puzzle: Puzzle, moves: set[Move]) -> Iterator[str]:
    to, adventure = puzzle.translator, puzzle.world.adventure
    shown = {
        c.id
        for each in to.written
        for c in each.does()
        if isinstance(c, Sets) and c.part == "shown"
    }
    for clock in adventure.clocks.values() if adventure.adventure.improvise else ():
        # `try` works only on a clock that is on the table.
        if (
            clock.danger
            or clock.every
            or not clock.improvise
            or (clock.id not in shown and (clock.hidden or not clock.approach))
        ):
            continue
        filling = ("clock", clock.id), UP
        useful = puzzle.relevance.helps([filling, *to.footprints.of(to.tick(clock.id, 1).full)])
        if useful and not any(filling in puzzle.footprints.writes(move.ops) for move in moves):
            yield f"'{clocks.title(clock)}' could be filled with `try`, which prove leaves out."


def _shut_ways(
    world: World, position: Position, rooms: set[str], barred: list[Move]
) -> Iterator[str]:
    for move in barred:
        if move.room not in rooms or not move.to or move.to in rooms:
            continue
        way = world.ways[move.room][move.order[1]]
        what = f"The way {way.direction} from {world.adventure.rooms[way.room].title}"
        locked = ("open", way.passage) not in position and Check(
            ("open", way.passage)
        ) in conjuncts(move.guard)
        if way.exit.when or (way.exit.hidden and not locked):
            yield f"{what} needs {way.exit.when or 'to be found'}, which cannot come about."
        elif not locked:
            yield f"{what} is refused, or ends the run, and nothing within reach changes that."
        elif way.keys:
            missing = [key for key in way.keys if ("items", key) not in position]
            keys = (_whereabouts(world, position, rooms, key) for key in dict.fromkeys(missing))
            yield f"{what} is locked, and {listing([k for k in keys if k]) or 'cannot be opened'}."
        else:
            forced = " It could be forced, which prove leaves out." if way.improvise else ""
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


def _unmet(world: World, position: Position, rooms: set[str], move: Move) -> Iterator[str]:
    speaker = world.voices.get(move.lead_in[0][1]) if move.lead_in else None
    if speaker and ("foes", speaker.id, move.room) not in position:
        if not any(key[:2] == ("foes", speaker.id) for key in position):
            yield f"{capital(speaker.the)} is not there to be talked to."
        return
    title = world.adventure.rooms[move.room].title if move.room else ""
    if move.room and move.room not in rooms:
        yield f"{capital(title)}, where the adventure is won, is out of reach."
    elif move.order[0] == "act" and (action := world.find(move.order[1])).when:
        where = f" in {title}" if title else ""
        yield f"'{action.phrase}'{where} needs {action.when}, which cannot come about."
