"""One delve: what is said of it, and the adventure that it is."""

import re
from collections.abc import Sequence
from hashlib import blake2b
from itertools import pairwise
from pathlib import Path

from msgspec import Struct

from rushlight.content.adventure import Adventure
from rushlight.content.files import Files
from rushlight.content.load import building, read_adventure
from rushlight.content.text import capital, one_line, spaced
from rushlight.delves.assembly import TURNED_BACK, Assembly, floor_names, name_rooms
from rushlight.delves.draws import Draws
from rushlight.delves.figures import DEPTHS, figures, standard
from rushlight.delves.history import Drawn, Rumour, draw_history
from rushlight.delves.layout import lay_out
from rushlight.delves.model import DOOM
from rushlight.delves.plans import LOOPS, Floor, Link, Spot, plan_floor
from rushlight.delves.shelf import load_theme, outline
from rushlight.delves.stocking import Placed, Stock
from rushlight.delves.tables import Table, joined
from rushlight.delves.theme import Theme
from rushlight.delves.visitors import Bones, Foe
from rushlight.delves.writing import document
from rushlight.errors import RushlightError

_EVENT_LIST = "events"
_FILES = {
    "creatures.toml": ("enemies", "people", "companions", "damage", "ground"),
    "things.toml": ("items", "conditions", "abilities", "traps", "tables"),
    "events.toml": ("event_lists",),
}


class Delve(Struct, frozen=True):
    theme: str | Path | Theme
    """An id, a file, a folder or a bundle, or a theme that has been read."""
    seed: str
    depth: int = 1
    foes: tuple[Foe, ...] = ()
    bones: tuple[Bones, ...] = ()

    def __post_init__(self) -> None:
        if self.depth not in DEPTHS:
            raise RushlightError(f"A depth is from {DEPTHS[0]} to {DEPTHS[-1]}.")

    def rumour(self) -> Rumour:
        """Cheap: nothing is built."""
        theme = self.theme if isinstance(self.theme, Theme) else outline(self.theme)
        _, parts = draw_history(theme, self.depth, Draws(theme.id, self.seed, self.depth))
        return _rumour(self, theme, parts)

    def files(self) -> dict[str, str]:
        """The text of each file, by its name."""
        return Site(self).files()

    def adventure(self) -> Adventure:
        return read_adventure(Files(self.files())).sound()


def _rumour(delve: Delve, theme: Theme, parts: Sequence[Drawn]) -> Rumour:
    builder, _, master = parts
    place = _place(builder)

    def said(key: str) -> str:
        text = one_line(str(master.table.get(key, "")))
        return text.replace("$place", place).replace("$Place", capital(place))

    seed = delve.seed
    if not re.fullmatch(r"[\w-]{1,20}", seed, re.ASCII):
        seed = blake2b(seed.encode(errors="replace"), digest_size=6).hexdigest()
    return Rumour(
        f"{theme.id}-{delve.depth}-{seed}",
        said("title") or capital(place),
        said("rumour"),
        said("danger"),
        said("prize"),
        figures(delve.depth).floors,
    )


def _place(builder: Drawn) -> str:
    return one_line(str(builder.table.get("place", spaced(builder.id))))


class Site:
    """A delve's floors, with every piece dealt."""

    @building()
    def __init__(self, delve: Delve) -> None:
        self.delve = delve
        self.theme = delve.theme if isinstance(delve.theme, Theme) else load_theme(delve.theme)
        self.figures = figures(delve.depth)
        draws = Draws(self.theme.id, delve.seed, delve.depth)
        self.history, self.parts = draw_history(self.theme, delve.depth, draws)
        loops = draws.shuffled("loops", LOOPS)[: self.figures.floors]
        self.floors = [self._floor(n, loop, draws) for n, loop in enumerate(loops, 1)]
        onward = self.theme.onward
        self.entrance = Spot("arrival", 0)
        inward = "in" if onward in ("up", "down") else onward
        self.way_in = Link(self.entrance, self.floors[0].arrival, way=inward)
        stairs = [Link(a.goal, b.arrival, "stairs", way=onward) for a, b in pairwise(self.floors)]
        self.stock = Stock(self.history, self.floors, self.figures, draws)
        self.stock.deal(self.entrance, stairs, delve.foes, delve.bones)
        name_rooms(self.stock.placed)

    def _floor(self, number: int, loop: str, draws: Draws) -> Floor:
        rooms = draws.between(f"rooms {number}", self.figures.fewest, self.figures.most)
        floor = plan_floor(number, loop, rooms, draws)
        lay_out(floor, self.theme.onward, draws)
        return floor

    @building()
    def files(self) -> dict[str, str]:
        lair = self.floors[-1].goal
        made = Assembly(self.theme, self.figures, self.entrance, lair, _place(self.parts[0]))
        for link in (self.way_in, *(link for floor in self.floors for link in floor.links)):
            made.add_link(link)
        for placed in self.stock.placed:
            if placed.whole:
                made.add(placed)
        told = [made.add_part(x) for x in (Drawn(("theme",), self.theme.heading), *self.parts)]
        for placed in sorted(self.stock.placed, key=_telling_order):
            if not placed.whole:
                made.add(placed)
        made.garrison()
        _, builder, trouble, master = told
        self._finish(made, trouble, master)
        sections = made.sections
        opening = {"adventure": self._header(made, told)}
        opening |= {
            key: sections[key] for key in ("vars", "clocks", "actions", "goals", "learnt", "deeds")
        }
        # In open country the start is under the same sky as the rest.
        level, outside = ("stage", "stage-1") if self.theme.wild else ("floor", "")
        opening |= {"rooms": {self.entrance.id: made.room(self.entrance, outside)}}
        files = {
            "adventure.toml": document(opening | {"endings": sections["endings"]}, self._about)
        }
        for floor, name in zip(self.floors, floor_names(builder, len(self.floors)), strict=True):
            area = f"{level}-{floor.number}"
            spots = sorted(floor.spots, key=lambda spot: spot is floor.goal)
            tables = {
                "areas": {area: ({"name": name} if name else {}) | made.area},
                "rooms": {spot.id: made.room(spot, area) for spot in spots},
            }
            files[f"{area}.toml"] = document(tables, f"{capital(spaced(area))}: {floor.loop}.")
        for name, keys in _FILES.items():
            if text := document({key: sections[key] for key in keys}):
                files[name] = text
        return dict(sorted(files.items()))

    @property
    def _about(self) -> str:
        builder, trouble, master = self.history.ids
        return (
            f"Generated from the theme '{self.theme.id}', at depth {self.delve.depth}.\n"
            f"Its builder is '{builder}', its trouble '{trouble}' and its master '{master}'."
        )

    def _finish(self, made: Assembly, trouble: Table, master: Table) -> None:
        sections = made.sections
        clock = {"segments": 8, "improvise": False} | trouble.get("clock", {})
        moves = sum(len(floor.spots) for floor in self.floors) * self.figures.time // 100
        every = self.theme.heading.get("pace", 6) * max(1, moves // clock["segments"])
        sections["clocks"][DOOM] = {"every": min(every, 10_080)} | clock
        retreat = {"name": standard()["stair"]["ending"], "win": True, "lesser": True}
        sections["endings"][TURNED_BACK] = retreat | {"text": master.get("retreat", [])}
        if events := self.stock.events():
            tables = {event.id: _without(made.use(event), "with", "depths") for event in events}
            sections["event_lists"][_EVENT_LIST] = {"events": tables}
        if "goal" in master:
            sections["goals"] = {"master": {"text": one_line(master["goal"])}} | sections["goals"]
        visitors: tuple[Foe | Bones, ...] = (*self.delve.foes, *self.delve.bones)
        for visitor in visitors:
            for section, entries in visitor.entries.items():
                sections[section] = entries | sections[section]

    def _header(self, made: Assembly, told: Sequence[Table]) -> Table:
        rumour, heading = _rumour(self.delve, self.theme, self.parts), self.theme.heading
        header: Table = {"format": 2, "id": rumour.id, "title": rumour.title}
        header |= {"blurb": rumour.rumour} if rumour.rumour else {}
        header |= {key: heading[key] for key in ("author", "licence") if key in heading}
        header |= {"start": self.entrance.id, "begin": [{"show": DOOM}]}
        if _EVENT_LIST in made.sections["event_lists"]:
            header["event_list"] = _EVENT_LIST
        builder, trouble, master, theme = (str(x.get("intro", "")) for x in (*told[1:], told[0]))
        paragraphs = (f"{builder.strip()} {trouble.strip()}", master, theme)
        intro = "\n\n".join(filter(None, map(str.strip, paragraphs)))
        return joined(header | {"intro": intro}, made.header)


def _telling_order(placed: Placed) -> int:
    """What lies about, then who is here, then the ways on, and the danger last."""
    if isinstance(placed.where, Link):
        return 2
    return {"meetings": 1, "encounters": 3}.get(str(placed.piece.path[0]), 0)


def _without(table: Table, *keys: str) -> Table:
    return {key: each for key, each in table.items() if key not in keys}
