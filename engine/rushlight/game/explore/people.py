"""People who come and go."""

from rushlight.content import effects
from rushlight.content.adventure import Person
from rushlight.content.directions import OPPOSITE
from rushlight.content.text import capital
from rushlight.game.kernel import events, triggers
from rushlight.game.kernel.crawl import Crawl
from rushlight.game.kernel.registry import Registry
from rushlight.game.kernel.scope import Scope
from rushlight.game.kernel.whereabouts import FOLLOWING, people_here, room_of
from rushlight.game.time import light

registry = Registry()

_COMING = {"up": "from above", "down": "from below", "in": "from inside", "out": "from outside"}
_OF_SEVERAL = ("go", "leave", "arrive")


def places(crawl: Crawl) -> dict[str, str]:
    """Where each of those with a route is now."""
    return {id: room_of(crawl, crawl.adventure.people[id]) for id in crawl.world.walkers}


def detain(crawl: Crawl) -> None:
    """Whoever is here as the hero walks in stays out that round, so that they can be met."""
    state, length = crawl.state, crawl.number("round_minutes")
    state.lingering.empty()
    for id, room in places(crawl).items():
        every = crawl.adventure.people[id].every
        if room == state.room and state.minute % every + length >= every:
            state.lingering[id] = state.minute + length


def tell_walks(crawl: Crawl, before: dict[str, str], *, on_the_road: bool) -> None:
    """Nobody is met in a room that the hero has set out from."""
    for id, room in places(crawl).items():
        if not (on_the_road and room == crawl.state.room):
            _tell_move(crawl, crawl.adventure.people[id], before[id], room)


def _tell_move(crawl: Crawl, person: Person, start: str, end: str) -> None:
    here = crawl.state.room
    if start == end or here not in (start, end) or not crawl.holds(person.when):
        return
    crawl.emit(events.Came(person.id) if end == here else events.Went(person.id))
    if not (crawl.asleep or light.is_dark(crawl)):
        crawl.tell(f"{capital(person.the)} {passage(crawl, start, end)}.", "things")
    if end == here and not crawl.asleep:
        triggers.fire(crawl, "meet", triggers.Occasion(thing=person))


def meet(crawl: Crawl) -> None:
    """The hero has walked in on whoever is here, but for those who came along."""
    room = crawl.state.room
    for person in people_here(crawl):
        if crawl.state.room == room and crawl.state.sent.get(person.id) != FOLLOWING:
            triggers.fire(crawl, "meet", triggers.Occasion(thing=person))


def passage(crawl: Crawl, start: str, end: str, count: int = 1) -> str:
    """`goes north`, or `arrives from below`. The hero is at one end."""
    ways = (way for way in crawl.place.ways.values() if way.to in (start, end))
    known = (way for way in ways if not way.exit.hidden or way.passage in crawl.state.found)
    heading = next((way.direction for way in known if way.direction in OPPOSITE), "")
    goes, leaves, arrives = ("goes", "leaves", "arrives") if count == 1 else _OF_SEVERAL
    if end != crawl.state.room:
        return f"{goes} {heading}" if heading else leaves
    return f"{arrives} {_COMING.get(heading) or f'from the {heading}'}" if heading else arrives


def _settle(crawl: Crawl, id: str, where: str) -> None:
    """Nowhere is where they would have been."""
    person, state = crawl.adventure.people[id], crawl.state
    at_home = state.room if id in crawl.place.room.people else ""
    start = room_of(crawl, person) or at_home
    if where:
        state.sent[id] = where
    else:
        state.sent.discard(id)
    _tell_move(crawl, person, start, room_of(crawl, person) or at_home)


@registry.effect(effects.Send)
def _send(crawl: Crawl, effect: effects.Send, _scope: Scope) -> None:
    if room := effect.room or crawl.state.room:
        _settle(crawl, effect.send, room)


@registry.effect(effects.Follow)
def _follow(crawl: Crawl, effect: effects.Follow, _scope: Scope) -> None:
    _settle(crawl, effect.follow, FOLLOWING)


@registry.effect(effects.Release)
def _release(crawl: Crawl, effect: effects.Release, _scope: Scope) -> None:
    _settle(crawl, effect.release, "")


def _is_in(crawl: Crawl, id: str, room: str) -> bool:
    person = crawl.adventure.people[id]
    now = room_of(crawl, person)
    placed = now == room if now else id in crawl.world.place(room).room.people
    # A `when` that itself asks where people are would ask for ever, so it is left out.
    asked = person.when.questions if person.when else ()
    circular = any(question in ("here", "located") for question, _, _ in asked)
    return placed and (circular or crawl.holds(person.when))


registry.facts |= {
    "here": lambda crawl, id: _is_in(crawl, id, crawl.state.room),
    "located": lambda crawl, where: _is_in(crawl, *where.split(".")),
    "follows": lambda crawl, id: crawl.state.sent.get(id) == FOLLOWING,
}
