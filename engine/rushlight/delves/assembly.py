"""Joining the pieces that were dealt into the tables of one adventure."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

from rushlight.content.directions import OPPOSITE
from rushlight.content.findings import KeyPath
from rushlight.content.reader import singular
from rushlight.content.text import one_line
from rushlight.delves.figures import Figures, standard
from rushlight.delves.history import Drawn
from rushlight.delves.model import DOOM
from rushlight.delves.plans import Link, Spot
from rushlight.delves.stocking import Placed
from rushlight.delves.tables import Table, filled, joined, listed
from rushlight.delves.theme import ENTRIES, Theme

TURNED_BACK = "turned-back"

_FOR_THE_JOURNAL = ("known", "note", "wonder", "settled")
_FOR_THE_GENERATOR = ("with", "depths", "half", "glimpse", "near", "lair", *_FOR_THE_JOURNAL)
_HEADER = ("hour", "begin", "rest", "on")


class Assembly:
    def __init__(
        self, theme: Theme, figures: Figures, start: Spot, lair: Spot, place: str = ""
    ) -> None:
        self.header: Table = {}
        self.area: Table = {}
        self.rooms: dict[str, Table] = defaultdict(dict)
        self.exits: dict[str, Table] = defaultdict(dict)
        self.sections: dict[str, Table] = defaultdict(dict)
        self._theme = theme
        self._figures = figures
        self._lair = lair
        self._added_to: set[Spot] = set()
        self._leads_on: dict[Spot, Table] = {}
        self._bets: dict[Spot, list[Table]] = {}
        self._words = {"place": place, "start": start.id, "lair": lair.id}

    def use(self, piece: Drawn, words: Mapping[str, str] | None = None) -> Table:
        """The piece as it is in this delve. The entries that it names are copied."""
        words = {**self._words, **(words or {})}
        names = self._theme.names
        waiting = [*names.get(piece.path[:2], ()), *names.get(piece.path, ())]
        for section, id in waiting:
            entries = self._theme.section(section) if section in ENTRIES else {}
            if id in entries and id not in self.sections[section]:
                self.sections[section][id] = self._made((section, id), entries[id], words)
                waiting += names.get((section, id), ())
        table: Table = self._made(piece.path, piece.table, words)
        id, known = f"{singular(str(piece.path[0]))}-{piece.id}", table.get("known", True)
        if "note" in table:
            self.sections["learnt"][id] = {"text": one_line(table["note"]), "when": known}
        if "wonder" in table:
            tests = (table.get("known", "true"), table.get("settled", "false"))
            unsettled = "({}) and not ({})".format(*tests)
            wonder = {"text": one_line(table["wonder"]), "when": unsettled}
            self.sections["learnt"][f"{id}-wonder"] = wonder
        return table

    def add_part(self, part: Drawn) -> Table:
        table = self.use(part)
        self.header = joined(self.header, {key: table[key] for key in _HEADER if key in table})
        self.area = joined(self.area, table.get("area", {}))
        self.sections["actions"] |= table.get("actions", {})
        self._furnish(self._lair, table.get("lair", {}))
        return table

    def garrison(self) -> None:
        """The master has an escort, those that the history adds first, and time to recover."""
        if "enemies" not in self.rooms[self._lair.id]:
            return
        wandering = listed(self.area.get("wandering"))[::-1]
        self._furnish(self._lair, {"enemies": wandering[: self._figures.escort]})
        recovery = standard()["recovery"]
        self.add_part(Drawn(("theme",), recovery))
        self.sections["vars"] |= recovery["vars"]

    def add_link(self, link: Link, door: Table | None = None, back: Table | None = None) -> None:
        """Both sides are written, so that a writer sees every exit of a room in one place."""
        sides = (
            (link.near, link.way, link.far, door),
            (link.far, OPPOSITE[link.way], link.near, back),
        )
        for here, way, there, more in sides:
            exits = self.exits[here.id]
            exits[way] = joined(exits.get(way, {"to": there.id}), more or {})

    def add(self, placed: Placed) -> None:
        where = placed.where
        if isinstance(where, Spot):
            # What a lair adds to the room before it is placed apart, where `$way` has a meaning.
            own = {key: each for key, each in placed.piece.table.items() if key != "near"}
            table = self.use(Drawn(placed.piece.path, own), {"here": where.id, **placed.words})
        else:
            table = self.use(placed.piece, _words_of(where))
            self.add_link(where, table.get("door"), table.get("back"))
        for spot, part in Placed(Drawn((), table), where).parts():
            self._furnish(spot, part)
        self._furnish(self._lair, table.get("lair", {}))
        if isinstance(where, Link) and where.kind == "stairs":
            self._bet(where, table.get("leave", {}))

    def _bet(self, stair: Link, leave: Table) -> None:
        """The way out is there until the hero first goes on, which has its price."""
        wording, figures = standard()["stair"], self._figures
        pay = wording["pay"][stair.near.floor - 1] * figures.ivory // 100
        undecided = f"not visited('{stair.far.id}')"
        price: list[Table] = [{"tick": DOOM, "by": figures.tick}]
        if self._theme.wild:
            self.add_link(stair, {"minutes": figures.daylight})
        else:
            price.insert(0, {"burn": figures.burn})
        self.add_link(stair, {"do": [{"if": undecided, "then": price}]})
        if "when" not in self.exits[stair.near.id][stair.way]:
            self.add_link(stair, {"when": "enemies == 0", "blocked": wording["guarded"]})
        words = {"pay": str(pay), "burn": str(figures.burn), "daylight": str(figures.daylight)}
        bet = filled(wording["wild_bet" if self._theme.wild else "bet"], words)
        ending = [{"ivory": pay}, {"end": TURNED_BACK}]
        leave = joined(leave, {"when": f"not fighting and {undecided}", "do": ending})
        self._bets[stair.near] = [
            {"when": undecided, "text": bet},
            {"when": f"spent and {undecided}", "text": wording["unfit"]},
        ]
        self._furnish(stair.near, {"actions": {"turn-back": leave}})

    def _furnish(self, spot: Spot, part: Table) -> None:
        """What is added to a room's own text makes a second paragraph."""
        own = {key: each for key, each in part.items() if key not in _FOR_THE_GENERATOR}
        room = self.rooms[spot.id]
        if "text" in room and "text" in own and "details" in own and spot not in self._leads_on:
            self._leads_on[spot] = {key: own.pop(key) for key in ("text", "details")}
        if "text" in room and "text" in own and spot not in self._added_to:
            self._added_to.add(spot)
            own["text"] = f"\n\n{own['text']}"
        self.rooms[spot.id] = joined(room, own)

    def _in_reading_order(self, spot: Spot) -> Table:
        """Details follow the whole text, so a passage that leads on to its own is put last."""
        room = self.rooms[spot.id]
        if passage := self._leads_on.get(spot):
            gap = "" if spot in self._added_to else "\n\n"
            details = [*listed(passage["details"]), *listed(room.get("details"))]
            room = joined(room, {"text": gap + passage["text"]}) | {"details": details}
        return joined(room, {"details": self._bets[spot]}) if spot in self._bets else room

    def room(self, spot: Spot, area: str) -> Table:
        room = self._in_reading_order(spot)
        exits = {way: x if len(x) > 1 else x["to"] for way, x in self.exits[spot.id].items()}
        first = {key: room[key] for key in ("name", "text", "details") if key in room}
        return first | ({"area": area} if area else {}) | {"exits": exits} | room

    def _made(self, path: KeyPath, value: Any, words: Mapping[str, str]) -> Any:
        try:
            return self._figures.applied_to(filled(value, words), path[0] == "enemies")
        except KeyError as error:
            known = ", ".join(f"${word}" for word in words)
            message = f"${error.args[0]} has no meaning here."
            raise self._theme.error(path, message, f"These do: {known}.") from None


def _words_of(link: Link) -> dict[str, str]:
    words = {"near": link.near.id, "far": link.far.id, "door": f"{link.near.id}.{link.way}"}
    words |= {"way": link.way, "back": OPPOSITE[link.way]}
    return words | ({"key": link.key.id} if link.key else {})


def name_rooms(placed: Sequence[Placed]) -> None:
    """A room's id is that of its piece, unless two sections use the same one."""
    taken: set[str] = set()
    for each in placed:
        if each.whole and isinstance(each.where, Spot):
            id = each.piece.id
            while id in taken:
                id += "-2"
            each.where.id = id
            taken.add(id)


def floor_names(builder: Table, floors: int) -> list[str]:
    """The last floor always has the last name."""
    names = listed(builder.get("floors"))
    return [*(names[:-1] + [""] * floors)[: floors - 1], names[-1] if names else ""]
