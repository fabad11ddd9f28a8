"""Going from room to room."""

from rushlight.content import effects
from rushlight.content.directions import OPPOSITE
from rushlight.content.passages import Way
from rushlight.content.text import spaced
from rushlight.game.company import losing
from rushlight.game.encounter import encounters, foes, merging, risks
from rushlight.game.explore import exits, locks, people, rooms, traps
from rushlight.game.items import gear
from rushlight.game.kernel import events, triggers
from rushlight.game.kernel.commands import Command, Step
from rushlight.game.kernel.crawl import Crawl
from rushlight.game.kernel.machine import HERO_TURN
from rushlight.game.kernel.memo import kept_with_world
from rushlight.game.kernel.registry import Choice, Refused, Registry
from rushlight.game.kernel.scope import Scope
from rushlight.game.kernel.state import HERO, Challenge, Result
from rushlight.game.rolls import challenges
from rushlight.game.time import light, rounds

registry = Registry(locks.registry)

_ROUTINE = (events.Moved, events.Unlocked, events.Rolled, events.EventRolled, events.Cured)


@registry.verb(
    "go",
    (*HERO_TURN, "threat"),
    words=(
        *("go", "walk", "head", "move", "enter", "climb", "flee", "run", "escape"),
        *("sneak", "creep", "tiptoe", "retreat"),
    ),
    nouns=exits.way_nouns,
    missing="You find no way '{}' from here.",
    help="take an exit (n, s, e, w, u and d will do)",
)
class Go(Command, frozen=True):
    kind = "move"

    heading: str

    def run(self, crawl: Crawl) -> None:
        way = exits.usable_way(crawl, self.heading)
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
        locks.unlock(crawl, way.passage)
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
        minutes = exits.minutes_along(crawl.world, way)
        # The hours of a long road pass on the road, so that its end is seen by the right light.
        is_step = exits.is_a_step(crawl.world, minutes)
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
    return [
        _exit(crawl, w.room, w.direction, exits.as_known(crawl, w)) for w in rooms.open_ways(crawl)
    ]


@kept_with_world
def _exit(crawl: Crawl, room: str, heading: str, _known: exits.Known) -> Choice:
    return Choice(
        f"go {heading}", exits.way_label(crawl, crawl.world.ways[room][heading]), Go(heading)
    )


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


@registry.effect(effects.Move)
def _move(crawl: Crawl, effect: effects.Move, _scope: Scope) -> None:
    could_refuse, crawl.may_refuse = crawl.may_refuse, False
    if crawl.state.room:
        triggers.fire(crawl, "leave", triggers.Occasion(toward=effect.move))
    if not crawl.state.ending:
        arrive(crawl, effect.move)
    crawl.may_refuse = could_refuse


registry.facts |= {
    "at": lambda crawl, room: crawl.state.room == room,
    "inside": lambda crawl, area: crawl.place.room.area == area,
    "visited": lambda crawl, room: room in crawl.state.visits,
    "visits": lambda crawl: crawl.state.visits.get(crawl.state.room, 0),
}
