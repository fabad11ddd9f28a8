"""The figures that stay in view: the status bar, and `status` in the JSON protocol."""

from msgspec import Struct

from rushlight.game.explore.scene import Pile
from rushlight.game.items import hands
from rushlight.game.kernel.crawl import Crawl
from rushlight.game.kernel.lines import Meter
from rushlight.game.time import clocks, light, rounds


class Status(Struct, frozen=True):
    room: str
    round: int
    light: int
    """Minutes left on the burning light, 0 for none."""
    items: tuple[str, ...]
    """The id of each kind of thing carried."""
    place: str
    """The room's name, as far as the hero knows it."""
    dark: bool
    minute: int
    time: str
    """The day and hour, in open country."""
    ivory: int
    vitals: tuple[Meter, ...]
    conditions: tuple[str, ...]
    clocks: tuple[Meter, ...]
    inventory: tuple[Pile, ...]
    light_full: int
    """Minutes that the burning light would last if it were fresh."""
    hands: tuple[str, ...] = ()
    """The name of each thing that the hero's hands hold."""


class StatusBoard:
    """Keeps the parts of the status that seldom change until they do."""

    def __init__(self, crawl: Crawl) -> None:
        self._crawl = crawl
        state = crawl.state
        self._tables = (
            *(state.items, state.stats, state.conditions, state.abilities),
            *(state.clocks, state.own_clocks, state.found),
        )
        self._versions: list[int] = []
        self._held: tuple[str, ...] = ()

    def read(self) -> Status:
        crawl, state = self._crawl, self._crawl.state
        versions = [table.version for table in self._tables]
        held = hands.names(crawl)
        if versions != self._versions or held != self._held:
            self._versions, self._held = versions, held
            self._refresh()
        place, dark = crawl.place, light.is_dark(crawl)
        return Status(
            state.room,
            state.round,
            light.minutes_left(crawl),
            self._items,
            place.room.title if state.room in state.seen or not dark else "Darkness",
            dark,
            state.minute,
            rounds.time_of_day(crawl) if place.area.wild else "",
            state.ivory,
            self._vitals,
            self._conditions,
            self._clocks,
            self._inventory,
            crawl.world.items[state.flames[0].item].burns if state.flames else 0,
            held,
        )

    def _refresh(self) -> None:
        crawl, state = self._crawl, self._crawl.state
        self._items = tuple(sorted(state.items))
        items = crawl.world.items
        self._inventory = tuple(Pile(id, items[id].title, state.items[id]) for id in self._items)
        self._vitals = tuple(crawl.rules.heroes.vitals(crawl))
        self._conditions = tuple(condition.title for condition in crawl.traits.conditions())
        self._clocks = (
            *(
                Meter(clocks.title(clock), clocks.filled(crawl, clock.id), clock.segments)
                for clock in clocks.visible(crawl)
            ),
            *(Meter(name, c.filled, c.segments) for name, c in sorted(state.own_clocks.items())),
        )
