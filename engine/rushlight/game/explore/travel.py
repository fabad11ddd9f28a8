"""Going from room to room, and the locks and secrets in the way."""

from collections import Counter, deque

from rushlight.content import effects
from rushlight.content.directions import OPPOSITE, SHORT, direction
from rushlight.content.passages import Way
from rushlight.content.text import capital, listing, spaced
from rushlight.game.company import losing
from rushlight.game.encounter import encounters, foes, merging, risks
from rushlight.game.explore import people, rooms, traps
from rushlight.game.items import gear
from rushlight.game.kernel import events, triggers
from rushlight.game.kernel.commands import Command, Step
from rushlight.game.kernel.crawl import Crawl
from rushlight.game.kernel.machine import AT_LEISURE, HERO_TURN
from rushlight.game.kernel.memo import kept_with_world
from rushlight.game.kernel.nouns import Noun
from rushlight.game.kernel.registry import Choice, Refused, Registry
from rushlight.game.kernel.scope import Scope
from rushlight.game.kernel.state import HERO, Challenge, Result
from rushlight.game.kernel.world import World
from rushlight.game.rolls import challenges
from rushlight.game.time import light, rounds

registry = Registry()

_Known = tuple[bool, bool, bool, bool]
"""Whether a way leads somewhere visited, is locked, shows what is beyond, and takes a roll."""
_ABBREVIATIONS = {long: short for short, long in reversed(SHORT.items())}
_ROUTINE = (events.Moved, events.Unlocked, events.Rolled, events.EventRolled, events.Cured)


def way_nouns(crawl: Crawl) -> list[Noun]:
    found = []
    for way in rooms.known_ways(crawl):
        beyond = crawl.world.place(way.to).room.title if _knows_beyond(crawl, way) else ""
        back = "back" if way.to == crawl.state.came_from else ""
        aliases = (_ABBREVIATIONS.get(way.direction, ""), way.name, beyond, back)
        found.append(Noun(way.direction, way.direction, aliases))
    return found


def _knows_beyond(crawl: Crawl, way: Way) -> bool:
    return way.to in crawl.state.seen or not (light.is_dark(crawl) or rooms.is_locked(crawl, way))


def way_label(crawl: Crawl, way: Way, title: str = "", joint: str = ": ") -> str:
    """`North: Weighing Hall (unexplored)`."""
    name, notes = _way_words(crawl, way.room, way.direction, _as_known(crawl, way))
    return f"{title or capital(way.direction)}{name and joint + name}{notes}"


def _as_known(crawl: Crawl, way: Way) -> _Known:
    state = crawl.state
    locked = state.locks.get(way.passage, way.locked)
    named = way.to in state.seen or not (locked or light.is_dark(crawl))
    return way.to in state.visits, locked, named, rooms.takes_a_roll(crawl, way)


@kept_with_world
def _way_words(crawl: Crawl, room: str, heading: str, known: _Known) -> tuple[str, str]:
    """Where it leads, and the notes on it."""
    way, (visited, locked, named, rolls) = crawl.world.ways[room][heading], known
    notes = [] if visited else ["unexplored"]
    if locked:
        notes.append("you have the key")
    if rolls:
        notes.append("a roll to pass")
    if way.exit.one_way:
        notes.append("one way")
    if minutes := minutes_along(crawl.world, way):
        notes.append(rounds.duration(minutes))
    return crawl.adventure.rooms[way.to].title * named, f" ({', '.join(notes)})" if notes else ""


def is_a_step(world: World, minutes: int | None) -> bool:
    """Whether a way's stated time passes in the room beyond, as an unstated round does."""
    short = (minutes or 0) <= world.pack.numbers.get("round_minutes", 6)
    return short and world.adventure.adventure.format > 1


def minutes_along(world: World, way: Way) -> int | None:
    """None for an ordinary round."""
    if way.minutes is not None:
        return way.minutes
    here = world.place(way.room).area
    if here.minutes is None and not here.wild:
        return None
    there = world.place(way.to).area
    times = [area.minutes or (60 if area.wild else None) for area in (here, there)]
    return None if None in times else min(time or 0 for time in times)


def usable_way(crawl: Crawl, heading: str) -> Way:
    """Refuses in the same words whether an exit is hidden or absent."""
    way = crawl.place.ways.get(heading)
    if way and (not way.exit.hidden or way.passage in crawl.state.found):
        if not rooms.is_passable(crawl, way):
            raise Refused(_why_not(crawl, way))
        return way
    exits = listing([way.direction for way in rooms.known_ways(crawl)], "or")
    raise Refused(f"You find no way {heading}." + (f" You can go {exits}." if exits else ""))


def _why_not(crawl: Crawl, way: Way) -> str:
    what = f"The {way.name}" if way.name else f"The way {way.direction}"
    if not rooms.is_locked(crawl, way) or not crawl.holds(way.exit.when):
        return crawl.fill(way.exit.blocked) or f"{what} is blocked."
    why = (
        crawl.fill(way.exit.blocked)
        or f"{what} is locked{', and you lack the key' * bool(way.keys)}."
    )
    if way.improvise and crawl.adventure.adventure.improvise:
        why += f" You could 'try force {way.direction}' or 'try pick {way.direction}'."
    return why


@registry.verb(
    "go",
    (*HERO_TURN, "threat"),
    words=(
        *("go", "walk", "head", "move", "enter", "climb", "flee", "run", "escape"),
        *("sneak", "creep", "tiptoe", "retreat"),
    ),
    nouns=way_nouns,
    missing="You find no way '{}' from here.",
    help="take an exit (n, s, e, w, u and d will do)",
)
class Go(Command, frozen=True):
    kind = "move"

    heading: str

    def run(self, crawl: Crawl) -> None:
        way = usable_way(crawl, self.heading)
        if rooms.takes_a_roll(crawl, way):
            _veto(crawl, way)
            _attempt(crawl, way)
        elif crawl.state.stance and foes.fighters(crawl):
            _veto(crawl, way)
            _get_past(crawl, way)
        else:
            pass_through(crawl, way)


def _get_past(crawl: Crawl, way: Way) -> None:
    if crawl.state.stance == "fighting":
        triggers.fire(crawl, "flee", triggers.Occasion(toward=way.to))
    if crawl.state.room == way.room and not crawl.state.ending:
        challenges.face(crawl, risks.leaving(crawl, way.direction), at_once=True)


def _attempt(crawl: Crawl, way: Way, onward: tuple[str, ...] = ()) -> None:
    """Sets the stakes of the way's roll. `onward` is the rest of a walk."""
    if crawl.state.attacker:
        raise Refused(f"The way {way.direction} takes a roll, and a blow is coming at you now.")
    if crawl.state.stance == "fighting":
        triggers.veto(crawl, "flee", triggers.Occasion(toward=way.to))
    if way.direction in OPPOSITE:
        title = f"Go {way.direction}" + (way.name and f" by the {way.name}")
    else:
        title = f"Go by the {way.name or spaced(way.direction)}"
    about = (way.room, way.direction, *onward)
    challenge = challenges.from_trial(
        crawl, way.exit.roll, "action", title, who=crawl.state.actor, about=about
    )
    challenges.face(crawl, challenge)


def attempted(crawl: Crawl, challenge: Challenge, result: Result) -> None:
    """A threat may have moved the hero, or shut the way."""
    _, room, heading, *onward = challenge.about
    way = crawl.world.ways[room][heading]
    challenges.play_out(crawl, challenge, result)
    if not (result.success and crawl.state.room == room and rooms.is_passable(crawl, way)):
        rounds.spend(crawl)
    else:
        crawl.then(PassOn(room, heading))
        if result.slow and not crawl.state.stance:
            crawl.then(rounds.Round())
        if onward:
            crawl.then(Walk(tuple(onward)))


@registry.step("pass_on")
class PassOn(Step, frozen=True):
    """A step of its own, so that whatever the roll has cost is settled first."""

    room: str
    heading: str

    def run(self, crawl: Crawl) -> None:
        way = crawl.world.ways[self.room][self.heading]
        if crawl.state.room == self.room:
            (_get_past if crawl.state.stance and foes.fighters(crawl) else pass_through)(crawl, way)


def _veto(crawl: Crawl, way: Way) -> None:
    """Raises any refusal on the way, which must come before a roll or the next leg of a walk."""
    triggers.veto(crawl, "leave", triggers.Occasion(toward=way.to))
    triggers.heed(crawl, way.exit.do, crawl.scope)
    beyond = crawl.world.place(way.to)
    for owner in (beyond.room, beyond.area):
        triggers.heed(crawl, owner.on.get("enter", ()), crawl.scope)


def pass_through(crawl: Crawl, way: Way) -> None:
    state = crawl.state
    # Before `on.leave`, which may lock the way behind the hero.
    if rooms.is_locked(crawl, way):
        crawl.tell(f"You unlock the way with {gear.named(crawl, way.keys)}.")
        unlock(crawl, way.passage)
    if "leave" in crawl.world.heard:
        triggers.fire(crawl, "leave", triggers.Occasion(toward=way.to))
        if state.room != way.room or state.ending:
            return
    far_side = crawl.world.ways[way.exit.to].get(OPPOSITE.get(way.direction, ""))
    if far_side and far_side.exit.hidden and far_side.passage == way.passage:
        state.found[way.passage] = True
    if way.exit.text or way.exit.do:
        crawl.tell(way.exit.text)
        crawl.run(way.exit.do)
    if way.exit.trap and traps.spring(crawl, way.exit.trap, way.passage):
        crawl.then(Cross(way.room, way.direction))
    else:
        Cross(way.room, way.direction).run(crawl)


@registry.step("cross")
class Cross(Step, frozen=True):
    room: str
    heading: str

    def run(self, crawl: Crawl) -> None:
        state, way = crawl.state, crawl.world.ways[self.room][self.heading]
        minutes = minutes_along(crawl.world, way)
        # The hours of a long road pass on the road, so that its end is seen by the right light.
        is_step = is_a_step(crawl.world, minutes)
        if minutes and not is_step:
            rounds.pass_time(crawl, minutes, skipped=True, on_the_road=True)
        if state.room == way.room and not state.ending:
            arrive(crawl, way.exit.to)
        if minutes and is_step and not state.ending:
            rounds.pass_time(crawl, minutes, skipped=True)
        if minutes:
            state.actor = HERO
            triggers.fire(crawl, "round")
            rounds.checks_and_creatures(crawl, minutes, light.is_dark(crawl))
        elif minutes is None:
            crawl.then(rounds.EndTurn(""))


def arrive(crawl: Crawl, room: str) -> None:
    state = crawl.state
    if state.stance:
        encounters.leave_behind(crawl)
    if state.talking:
        state.talking = ""
    if not foes.here(crawl):
        state.refuge = state.room
    state.came_from, state.room = state.room, room
    state.visits.add(room)
    crawl.emit(events.Moved(room))
    if room in state.foes:
        merging.wake(crawl)
    if crawl.world.walkers:
        people.detain(crawl)
    rooms.describe(crawl)
    if state.company:
        losing.part_and_meet(crawl)
    if crawl.place.room.enter:
        crawl.run(crawl.place.room.enter)
    if state.room == room and "enter" in crawl.world.heard:
        triggers.fire(crawl, "enter")
    if state.room == room and "meet" in crawl.world.heard:
        people.meet(crawl)


def unlock(crawl: Crawl, key: str) -> None:
    crawl.state.locks[key] = False
    crawl.emit(events.Unlocked(key))


@registry.offer("exits", "crawl", rank=40)
def exit_choices(crawl: Crawl) -> list[Choice]:
    state, place = crawl.state, crawl.place
    if place.plain and not (state.locks or light.is_dark(crawl)):
        return _plain_exits(crawl, state.room, tuple(map(state.visits.__contains__, place.beyond)))
    return _exits(crawl)


@kept_with_world
def _plain_exits(crawl: Crawl, _room: str, _visited: tuple[bool, ...]) -> list[Choice]:
    return _exits(crawl)


def _exits(crawl: Crawl) -> list[Choice]:
    return [_exit(crawl, w.room, w.direction, _as_known(crawl, w)) for w in rooms.open_ways(crawl)]


@kept_with_world
def _exit(crawl: Crawl, room: str, heading: str, _known: _Known) -> Choice:
    return Choice(f"go {heading}", way_label(crawl, crawl.world.ways[room][heading]), Go(heading))


def _visited_nouns(crawl: Crawl) -> list[Noun]:
    """Rooms of one name are told apart by where they are, and failing that by a number."""
    seen = [crawl.adventure.rooms[id] for id in sorted(crawl.state.seen)]
    titles, names, found = Counter(room.title for room in seen), Counter[str](), []
    for room in seen:
        name = room.title if titles[room.title] == 1 else _placed(crawl, room.id, titles)
        names[name] += 1
        numbered = f"{name} {names[name]}" if names[name] > 1 else name
        found.append(Noun(room.id, numbered, (room.title,)))
    return found


def _placed(crawl: Crawl, room: str, titles: Counter[str]) -> str:
    """`Tunnel south of Cellar`, by a neighbour with a name of its own if there is one."""
    everywhere = crawl.adventure.rooms
    beside = [
        (OPPOSITE[way.direction], everywhere[way.to].title)
        for way in rooms.known_ways(crawl, room)
        if way.to in crawl.state.seen and way.direction in OPPOSITE
    ]
    if not beside:
        return everywhere[room].title
    side, neighbour = min(beside, key=lambda pair: titles[pair[1]])
    where = {"up": "above", "down": "below", "in": "inside", "out": "outside"}
    return f"{everywhere[room].title} {where.get(side, f'{side} of')} {neighbour}"


@registry.verb(
    "travel",
    AT_LEISURE,
    words=("go to", "goto", "travel to", "return to", "walk to", "go back to"),
    nouns=_visited_nouns,
    missing="You have been nowhere called '{}'.",
    help="walk to a room you have seen, stopping if anything happens",
)
class Travel(Command, frozen=True):
    room: str

    def run(self, crawl: Crawl) -> None:
        if self.room == crawl.state.room:
            raise Refused("You are there already.")
        route = _route(crawl, self.room, rolls=False) or _route(crawl, self.room, rolls=True)
        if not route:
            raise Refused(
                f"You know no open way to {crawl.adventure.rooms[self.room].title} from here."
            )
        crawl.then(Walk(tuple(route)))


@registry.step("walk")
class Walk(Step, frozen=True):
    """One move of a route. Anything out of the ordinary since the order was given ends it."""

    route: tuple[str, ...]

    def run(self, crawl: Crawl) -> None:
        way = crawl.place.ways.get(self.route[0])
        since = crawl.events[crawl.earlier :]
        eventful = not all(map(_is_routine, since))
        if eventful or foes.fighters(crawl) or not way or not rooms.is_passable(crawl, way):
            crawl.tell("You stop short of where you were going.", "hint")
            return
        try:
            _veto(crawl, way)
        except Refused as refused:
            if not any(isinstance(event, events.Moved) for event in since):
                raise
            crawl.tell(str(refused))
            return
        if rooms.takes_a_roll(crawl, way):
            _attempt(crawl, way, self.route[1:])
            return
        pass_through(crawl, way)
        if onward := self.route[1:]:
            crawl.then(Walk(onward))


def _is_routine(event: events.Event) -> bool:
    if isinstance(event, events.Resolved):
        return event.kind == "action" and not any(event.levels)  # an exit's roll, cleanly made
    return isinstance(event, _ROUTINE)


def _route(crawl: Crawl, goal: str, *, rolls: bool) -> list[str]:
    """The fewest moves through visited rooms."""
    came: dict[str, Way | None] = {crawl.state.room: None}
    frontier = deque(came)
    while frontier and goal not in came:
        for way in rooms.known_ways(crawl, frontier.popleft()):
            if (
                way.to not in came
                and way.to in crawl.state.visits
                and rooms.is_passable(crawl, way)
                and (rolls or not rooms.takes_a_roll(crawl, way))
            ):
                came[way.to] = way
                frontier.append(way.to)
    route = []
    while step := came.get(goal):
        route.append(step.direction)
        goal = step.room
    return route[::-1]


def named_way(crawl: Crawl, exit: str) -> Way:
    """The way that content names as `room.direction`."""
    room, _, heading = exit.partition(".")
    return crawl.world.ways[room][direction(heading)]


@registry.effect(effects.Move)
def _move(crawl: Crawl, effect: effects.Move, _scope: Scope) -> None:
    could_refuse, crawl.may_refuse = crawl.may_refuse, False
    if crawl.state.room:
        triggers.fire(crawl, "leave", triggers.Occasion(toward=effect.move))
    if not crawl.state.ending:
        arrive(crawl, effect.move)
    crawl.may_refuse = could_refuse


@registry.effect(effects.Unlock)
def _unlock(crawl: Crawl, effect: effects.Unlock, _scope: Scope) -> None:
    way = named_way(crawl, effect.unlock)
    if way.exit.hidden and way.passage not in crawl.state.found:
        crawl.state.locks[way.passage] = False
    elif rooms.is_locked(crawl, way):
        unlock(crawl, way.passage)


@registry.effect(effects.Lock)
def _lock(crawl: Crawl, effect: effects.Lock, _scope: Scope) -> None:
    crawl.state.locks[named_way(crawl, effect.lock).passage] = True


def reveal(crawl: Crawl, way: Way) -> bool:
    if way.passage in crawl.state.found:
        return False
    crawl.state.found[way.passage] = True
    crawl.emit(events.Found(way.passage))
    if way.room == crawl.state.room:
        crawl.tell(f"You find a hidden way: {rooms.exit_words(crawl, way)}.", "good")
    return True


@registry.effect(effects.Reveal)
def _reveal(crawl: Crawl, effect: effects.Reveal, _scope: Scope) -> None:
    reveal(crawl, named_way(crawl, effect.reveal))


registry.facts |= {
    "at": lambda crawl, room: crawl.state.room == room,
    "inside": lambda crawl, area: crawl.place.room.area == area,
    "visited": lambda crawl, room: room in crawl.state.visits,
    "visits": lambda crawl: crawl.state.visits.get(crawl.state.room, 0),
    "open": lambda crawl, exit: not rooms.is_locked(crawl, named_way(crawl, exit)),
}
