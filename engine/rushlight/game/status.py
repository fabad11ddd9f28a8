"""The figures that stay in view: the status bar, and `status` in the JSON protocol."""

from collections.abc import Callable
from functools import partial

from msgspec import Struct

from rushlight.game.company import roles
from rushlight.game.explore.scene import Pile
from rushlight.game.items import hands
from rushlight.game.kernel.crawl import Crawl
from rushlight.game.kernel.lines import Meter
from rushlight.game.kernel.memo import SHEET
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
    party: tuple[roles.Standing, ...] = ()


class StatusBoard:
    """Keeps the parts of the status that seldom change until they do."""

    def __init__(self, crawl: Crawl) -> None:
        self._crawl = crawl
        self._stale: set[Callable[[], None]] = set()
        for fields, refresh in (
            (("items",), self._read_items),
            (("conditions",), self._read_conditions),
            (hands.FIELDS, self._read_hands),
            (SHEET, self._read_vitals),
            (("clocks", "own_clocks", "found"), self._read_clocks),
        ):
            self._stale.add(refresh)
            crawl.state.watch(fields, partial(self._stale.add, refresh))

    def read(self) -> Status:
        while self._stale:
            self._stale.pop()()
        crawl, state = self._crawl, self._crawl.state
        place, dark = crawl.place, light.is_dark(crawl)
        return Status(
            state.room,
            state.round,
            light.minutes_left(crawl),
            self._items,
            place.room.title if not dark or state.room in state.seen else "Darkness",
            dark,
            state.minute,
            rounds.time_of_day(crawl) if place.area.wild else "",
            state.ivory,
            self._vitals,
            self._conditions,
            self._clocks,
            self._inventory,
            self._light_full,
            self._held,
            self._party,
        )

    def _read_items(self) -> None:
        counts, carried = self._crawl.state.items, self._crawl.traits.carried()
        self._items = tuple(sorted(counts))
        self._inventory = tuple([Pile(item.id, item.title, counts[item.id]) for item in carried])

    def _read_conditions(self) -> None:
        self._conditions = tuple([each.title for each in self._crawl.traits.conditions()])

    def _read_hands(self) -> None:
        crawl, flames = self._crawl, self._crawl.state.flames
        self._light_full = crawl.world.items[flames[0].item].burns if flames else 0
        self._held = hands.names(crawl)

    def _read_vitals(self) -> None:
        crawl = self._crawl
        self._vitals = tuple(crawl.rules.heroes.vitals(crawl))
        self._party = tuple([roles.standing(crawl, who) for who in crawl.state.party])

    def _read_clocks(self) -> None:
        crawl, state = self._crawl, self._crawl.state
        self._clocks = (
            *(
                Meter(clocks.title(clock), clocks.filled(crawl, clock.id), clock.segments)
                for clock in clocks.visible(crawl)
            ),
            *(Meter(name, c.filled, c.segments) for name, c in sorted(state.own_clocks.items())),
        )
