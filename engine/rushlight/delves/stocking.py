"""Dealing a theme's pieces into the floors. No piece is dealt twice."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence

from msgspec import Struct

from rushlight.content.reader import singular
from rushlight.content.templates import escaped
from rushlight.content.text import one_line, spaced
from rushlight.delves.draws import Draws
from rushlight.delves.figures import Figures, standard
from rushlight.delves.history import Drawn, History
from rushlight.delves.plans import Floor, Link, Role, Spot
from rushlight.delves.tables import Table, joined, listed
from rushlight.delves.visitors import Bones, Foe

EVENTS = 10
"""How many a delve's event list has, if the theme has so many."""
_MOST_PASSAGES = 2
"""A room is given no trace once so many passages have been added to its own."""


class Placed(Struct, frozen=True):
    """A piece, and the room or the link that it was dealt to."""

    piece: Drawn
    where: Spot | Link
    whole: bool = False
    """It is the room itself."""
    words: dict[str, str] = {}

    def parts(self) -> list[tuple[Spot, Table]]:
        table, where = self.piece.table, self.where
        if isinstance(where, Spot):
            return [(where, table)]
        sides = {"near": where.near, "far": where.far, "key": where.key}
        return [(spot, table[side]) for side, spot in sides.items() if spot and side in table]


class Stock:
    def __init__(
        self, history: History, floors: Sequence[Floor], figures: Figures, draws: Draws
    ) -> None:
        self.placed: list[Placed] = []
        self._history = history
        self._floors = floors
        self._figures = figures
        self._draws = draws
        self._decks: dict[str, list[Drawn]] = {}
        self._claims: dict[Spot, set[str]] = defaultdict(set)
        self._passages: dict[Spot, int] = defaultdict(int)
        self._whole: set[Spot] = set()

    def deal(
        self, entrance: Spot, stairs: Sequence[Link], foes: Sequence[Foe], bones: Sequence[Bones]
    ) -> None:
        """What has least choice of room goes first. The rooms go last, to suit what is in them."""
        self._deal("entrances", entrance, whole=True)
        self._lair()
        for stair in stairs:
            self._deal("stairs", stair)
        for floor in self._floors:
            self._links(floor)
        self._visitors(foes, bones)
        for floor in self._floors:
            self._set_piece(floor)
            self._encounters(floor)
        self._clues()
        for floor in self._floors:
            self._comforts(floor)
        for floor in self._floors:
            self._traces(floor)
        for spot in (spot for floor in self._floors for spot in floor.spots):
            if spot not in self._whole:
                self._deal("rooms", spot, whole=True)

    def events(self) -> list[Drawn]:
        return self._deck("events")[:EVENTS]

    def _lair(self) -> None:
        last = self._floors[-1]
        lair = self._deal("lairs", last.goal, whole=True)
        before = next(x for x in last.links if x.far is last.goal and x.kind != "glimpses")
        if "near" in lair.table:
            self._put(Placed(Drawn(lair.path, {"near": lair.table["near"]}), before))

    def _links(self, floor: Floor) -> None:
        rich = floor.vault is None
        for link in floor.links:
            if link.kind == "detours":
                self._deal("detours", link, suits=_is_rich if rich else _is_poor)
                rich = self._draws.between(f"rich {floor.number}", 1, 4) == 1 and not rich
            elif link.kind:
                self._deal(link.kind, link)
            if link.kind == "glimpses":
                self._glimpse(link)
            if link.far is floor.vault:
                inside = Link(link.near, link.far, way=link.way)
                found = self._take("detours", inside, _is_rich)
                table = {key: each for key, each in found.table.items() if key not in _SIGNS}
                self._put(Placed(Drawn(found.path, table), inside))

    def _glimpse(self, link: Link) -> None:
        for each in self.placed:
            spot = each.where if isinstance(each.where, Spot) else each.where.near
            if spot is link.far and "glimpse" in each.piece.table:
                seen = {"near": {"text": each.piece.table["glimpse"]}}
                self._put(Placed(Drawn(each.piece.path, seen), link))
                return

    def _visitors(self, foes: Sequence[Foe], bones: Sequence[Bones]) -> None:
        for foe in foes:
            piece, more = self._standard("returns"), {"enemies": [foe.enemy]}
            self._visit(piece, more, self._floors[-1], "on the way", {"name": foe.name})
        for dead in bones:
            piece = self._standard("remains")
            holder = next(iter(piece.table.get("features", {})), None)
            gear: Table = {"items": list(dead.items)} if dead.items else {}
            gear = {"features": {holder: gear}} if holder else gear
            words = {"name": dead.name, "epitaph": dead.epitaph}
            self._visit(piece, gear, self._floors[0], "detour", words)

    def _standard(self, section: str) -> Drawn:
        deck = self._deck(section)
        return deck.pop(0) if deck else Drawn(("theme",), standard()[section])

    def _visit(
        self, piece: Drawn, more: Table, floor: Floor, role: Role, words: dict[str, str]
    ) -> None:
        piece = Drawn(piece.path, joined(piece.table, more))
        spot = self._best(self._spots(floor, role, "safe", "aside", "on the way"), piece)
        words = {key: escaped(one_line(word)) for key, word in words.items()}
        self._put(Placed(piece, spot, words=words))

    def _set_piece(self, floor: Floor) -> None:
        used = {spot for each in self.placed for spot, _ in each.parts()}
        spots = self._spots(floor, "safe", "on the way", "aside", "arrival")
        bare = [spot for spot in spots if spot not in used]
        if bare and self._deck("set_pieces"):
            self._deal("set_pieces", bare[0], whole=True)

    def _encounters(self, floor: Floor) -> None:
        """The first holds the stair, so that no floor is passed by running alone."""
        spots = self._spots(floor, "goal") + self._spots(floor, "dangerous")
        spots += self._spots(floor, "on the way", "aside")
        empty = [spot for spot in spots if _OCCUPIED not in self._claims[spot]]
        for spot in empty[: self._figures.fights]:
            self._deal("encounters", spot)

    def _clues(self) -> None:
        """All that fit are dealt, since the last chamber may ask for any of them."""
        halves = {"upper": 0, None: 1, "lower": 2}
        clues = sorted(self._deck("clues"), key=lambda clue: halves[clue.table.get("half")])
        for n, clue in enumerate(clues):
            floor = self._floors[n * len(self._floors) // len(clues)]
            spots = self._spots(floor, "safe", "aside", "detour", "on the way", "dangerous")
            self._put(Placed(clue, self._best(spots, clue)))

    def _comforts(self, floor: Floor) -> None:
        self._offer("meetings", self._spots(floor, "safe", "arrival", "aside", "on the way"))
        for _ in range(self._figures.supplies):
            self._offer("supplies", self._spots(floor, "goal", "on the way", "safe", "dangerous"))

    def _traces(self, floor: Floor) -> None:
        spots = self._spots(floor, "arrival", "on the way", "safe", "aside", "dangerous", "goal")
        for n, spot in enumerate(spots):
            if self._passages[spot] < (_MOST_PASSAGES if n < 3 else 1):
                self._offer("traces", [spot])

    def _spots(self, floor: Floor, *roles: Role) -> list[Spot]:
        """Those with least in them first, and then in the order of the roles."""
        spots = self._draws.shuffled(f"spots {len(self.placed)}", floor.spots)
        free = [spot for spot in spots if spot.role in roles and spot not in self._whole]
        return sorted(free, key=lambda spot: (self._passages[spot], roles.index(spot.role)))

    def _best(self, spots: Sequence[Spot], piece: Drawn) -> Spot:
        return min(spots, key=lambda spot: self._clashes(Placed(piece, spot)))

    def _offer(self, section: str, spots: Iterable[Spot]) -> None:
        """Deal one if there is one that clashes with nothing."""
        deck = self._deck(section)
        for spot in spots:
            for piece in sorted(deck, key=lambda piece: self._is_misplaced(piece, spot)):
                if not self._clashes(placed := Placed(piece, spot)):
                    deck.remove(piece)
                    self._put(placed)
                    return

    def _deal(
        self,
        section: str,
        where: Spot | Link,
        *,
        whole: bool = False,
        suits: Callable[[Drawn], bool] | None = None,
    ) -> Drawn:
        piece = self._take(section, where, suits)
        self._put(Placed(piece, where, whole))
        return piece

    def _take(
        self, section: str, where: Spot | Link, suits: Callable[[Drawn], bool] | None
    ) -> Drawn:
        deck = self._deck(section)
        if not deck:
            message = f"This theme has too few {spaced(section)} {self._history.described}."
            hint = f"Add another {spaced(singular(section))}. 'rushlight check' says how many."
            raise self._history.theme.error((section,), message, hint)
        spot = where if isinstance(where, Spot) else where.near
        ranked = sorted(
            deck, key=lambda x: (bool(suits and not suits(x)), self._is_misplaced(x, spot))
        )
        piece = next((each for each in ranked if not self._clashes(Placed(each, where))), ranked[0])
        deck.remove(piece)
        return piece

    def _deck(self, section: str) -> list[Drawn]:
        if section not in self._decks:
            pieces = self._history.pieces(section)
            deck = [
                self._draws.in_turn(f"{section}.{id}", pieces[id])
                for id in self._draws.shuffled(section, pieces)
            ]
            # What was written for this history is twice as likely to come early.
            places = {x.id: n * (1 if "with" in x.table else 2) for n, x in enumerate(deck, 1)}
            self._decks[section] = sorted(deck, key=lambda piece: places[piece.id])
        return self._decks[section]

    def _is_misplaced(self, piece: Drawn, spot: Spot) -> bool:
        place = 2 * spot.floor - len(self._floors) - 1
        return bool(place) and piece.table.get("half") == ("lower" if place < 0 else "upper")

    def _clashes(self, placed: Placed) -> int:
        return sum(len(_claims(table) & self._claims[spot]) for spot, table in placed.parts())

    def _put(self, placed: Placed) -> None:
        self.placed.append(placed)
        for spot, table in placed.parts():
            self._claims[spot] |= _claims(table)
            if placed.whole:
                self._whole.add(spot)
            elif "text" in table or "details" in table:
                self._passages[spot] += 1


_SIGNS = ("near", "door", "back")
_OCCUPIED = "enemies or people"


def _is_rich(piece: Drawn) -> bool:
    return bool(piece.table.get("rich"))


def _is_poor(piece: Drawn) -> bool:
    return not _is_rich(piece)


def _claims(table: Table) -> set[str]:
    """The words that a room answers to, of which no two of its pieces should share one."""
    claims = {_OCCUPIED} if "enemies" in table or "people" in table else set()
    claims.update(f"verb {verb}" for verb in table.get("verbs", ()))
    claims.update(key for key in ("search",) if key in table)
    for section in ("scenery", "features", "actions"):
        for id, thing in table.get(section, {}).items():
            claims.add(spaced(id))
            if isinstance(thing, dict):
                claims.update(listed(thing.get("aliases")), listed(thing.get("say")))
    return claims
