"""Who built the place, what went wrong, and who is there now. Every piece is chosen to fit."""

from collections.abc import Callable, Iterator

from msgspec import Struct

from rushlight.content import scalars
from rushlight.content.fields import Span
from rushlight.content.findings import KeyPath
from rushlight.content.reader import singular
from rushlight.delves.draws import Draws
from rushlight.delves.model import HISTORY
from rushlight.delves.tables import Table, joined, listed, plain
from rushlight.delves.theme import Theme


class Drawn(Struct, frozen=True):
    """A piece of the theme, joined to one of its versions."""

    path: KeyPath
    table: Table

    @property
    def id(self) -> str:
        return str(self.path[:2][-1])


def versions_of(
    section: str, id: str, written: Table, fits: Callable[[Table], bool] = lambda _: True
) -> list[Drawn]:
    """The piece joined to each version that fits, or alone if it has none."""
    table = plain(written)
    versions = [plain(each) for each in listed(table.pop("versions", None))]
    if not versions:
        return [Drawn((section, id), table)]
    return [
        Drawn((section, id, "versions", n), joined(table, version))
        for n, version in enumerate(versions)
        if fits(version)
    ]


class Rumour(Struct, frozen=True):
    """What can be said of a delve before it is built."""

    id: str
    """That of the adventure."""
    title: str
    rumour: str
    danger: str
    prize: str
    floors: int


class History(Struct, frozen=True):
    theme: Theme
    depth: int
    ids: tuple[str, ...] = ()
    """Of the builder, the trouble and the master, as far as they have been chosen."""

    def fits(self, table: Table) -> bool:
        if "depths" in table and self.depth not in scalars.READERS[Span](table["depths"]):
            return False
        wanted = listed(table.get("with"))
        return not wanted or all(
            id in wanted or not any(name in self.theme.section(section) for name in wanted)
            for section, id in zip(HISTORY, self.ids, strict=False)
        )

    def pieces(self, section: str) -> dict[str, list[Drawn]]:
        """Each piece that fits, with each of its versions that does."""
        found = {}
        for id, written in self.theme.section(section).items():
            if self.fits(plain(written)) and (
                drawn := versions_of(section, id, written, self.fits)
            ):
                found[id] = drawn
        return found

    def then(self, id: str) -> "History":
        return History(self.theme, self.depth, (*self.ids, id))

    def next_parts(self) -> dict[str, list[Drawn]]:
        section = HISTORY[len(self.ids)]
        if parts := self.pieces(section):
            return parts
        message = f"This theme has no {singular(section)} {self.described}."
        raise self.theme.error((section,), message, f"Add one as [{section}.ID].")

    @property
    def described(self) -> str:
        named = ", ".join(f"'{id}'" for id in self.ids)
        return f"for depth {self.depth}" + (f" with {named}" if named else "")


def draw_history(theme: Theme, depth: int, draws: Draws) -> tuple[History, list[Drawn]]:
    history, parts = History(theme, depth), []
    for section in HISTORY:
        choices = history.next_parts()
        id = draws.in_turn(section, list(choices))
        parts.append(draws.in_turn(f"{section}.{id}", choices[id]))
        history = history.then(id)
    return history, parts


def every_history(history: History) -> Iterator[History]:
    if len(history.ids) == len(HISTORY):
        yield history
        return
    for id in history.next_parts():
        yield from every_history(history.then(id))
