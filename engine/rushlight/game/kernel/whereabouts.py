"""Where people are: in their rooms, along their routes, where they were sent, or following."""

from typing import TYPE_CHECKING

from rushlight.content.adventure import Person

if TYPE_CHECKING:
    from rushlight.game.kernel.crawl import Crawl

FOLLOWING = "@hero"


def room_of(crawl: "Crawl", person: Person) -> str:
    """Empty for one who is wherever a room lists them."""
    state = crawl.state
    if sent := state.sent.get(person.id):
        return state.room if sent == FOLLOWING else sent
    if state.minute <= state.lingering.get(person.id, -1):
        return state.room
    route = person.route
    return route[state.minute // person.every % len(route)] if route else ""


def people_here(crawl: "Crawl") -> list[Person]:
    return people_in(crawl, crawl.state.room)


def people_in(crawl: "Crawl", room: str) -> list[Person]:
    state, everyone = crawl.state, crawl.adventure.people
    listed = crawl.world.place(room).room.people
    if crawl.world.walkers or state.sent:
        ids = dict.fromkeys((*listed, *crawl.world.walkers, *sorted(state.sent)))
        homes = ("", room) if room else ()
        listed = tuple(id for id in ids if room_of(crawl, everyone[id]) in homes)
    return [everyone[id] for id in listed if crawl.holds(everyone[id].when)]
