"""Reading a theme's files."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from msgspec import Struct

from rushlight.content.directions import OPPOSITE, direction
from rushlight.content.files import Files
from rushlight.content.findings import ContentError, Finding, KeyPath, errors, in_order
from rushlight.content.likeness import inherit
from rushlight.content.load import building, reader_over_standard
from rushlight.content.reader import FAULTY, Reader
from rushlight.content.shapes import read_model
from rushlight.content.shelf import is_id
from rushlight.content.source import Source
from rushlight.content.things import Library
from rushlight.delves.model import DOOM, HISTORY, ROOM_NAMES, ThemeModel
from rushlight.delves.tables import Table, listed, plain

ENTRIES = (
    *("vars", "clocks", "traps", "people", "deeds", "endings"),
    *(name for name in Library.__struct_fields__ if name != "origin"),
)
"""The sections that a delve copies from, taking only what its pieces name."""
PIECES = tuple(
    name for name in ThemeModel.__struct_fields__ if name not in (*ENTRIES, "origin", "theme")
)


class Theme(Struct, frozen=True):
    source: Source
    names: dict[KeyPath, list[tuple[str, str]]] = {}
    """The entries that each piece, version and entry names."""

    @property
    def heading(self) -> Table:
        return plain(self.source.data["theme"])

    @property
    def id(self) -> str:
        return str(self.heading["id"]).strip()

    @property
    def onward(self) -> str:
        return direction(self.heading.get("onward", "down"))

    @property
    def wild(self) -> bool:
        """Open country, whose floors are the stages of a journey."""
        return bool(plain(self.heading.get("area", {})).get("wild"))

    def section(self, name: str) -> dict[str, Any]:
        found: dict[str, Any] = self.source.data.get(name, {})
        return found

    def error(self, path: KeyPath, message: str, hint: str = "") -> ContentError:
        """At that path, or at the header if the theme has nothing there."""
        there = path if path[0] in self.source.data else ("theme",)
        return ContentError([self.source.finding(there, message, hint)])


@building()
def read_theme(files: Files) -> Theme:
    """Raises ContentError with every error in the files."""
    source = Source(files, "theme")
    if "theme" not in source.data and source.whole:
        hint = 'Add a [theme] table, with format = 2 and id = "...".'
        raise ContentError([*source.findings, source.finding((), "This is not a theme.", hint)])
    known = {"rooms": [f"${name}" for name in ROOM_NAMES], "clocks": [DOOM]}
    reader, beneath = reader_over_standard(ThemeModel, source, known)
    model = read_model(ThemeModel, reader)
    if model is not FAULTY:
        inherit(model, reader, beneath)
    if found := errors(reader.findings) or list(_slips(Theme(source), reader)):
        raise ContentError(in_order(found))
    names = defaultdict(list)
    for reference in reader.references:
        names[_owner(reference.path)].append((reference.section, reference.id))
    return Theme(source, dict(names))


def _owner(path: KeyPath) -> KeyPath:
    if path[0] == "theme":
        return path[:1]
    versioned = path[2:3] == ("versions",) and len(path) > 3 and isinstance(path[3], int)
    return path[:4] if versioned else path[:2]


def _slips(theme: Theme, reader: Reader) -> Iterator[Finding]:
    finding = theme.source.finding
    if not is_id(theme.id) or len(theme.id) > 60:
        yield finding(("theme", "id"), "This cannot be an id.", "Use up to 60 letters and hyphens.")
    if theme.onward not in OPPOSITE:
        yield finding(("theme", "onward"), "This is not a direction.", "Use one such as 'down'.")
    if DOOM in theme.section("clocks"):
        yield finding(("clocks", DOOM), "This id is kept for the trouble's clock.", "Rename it.")
    history = [id for section in HISTORY for id in theme.section(section)]
    for section in PIECES:
        for id, table in theme.section(section).items():
            if section in HISTORY and history.count(id) > 1:
                yield finding((section, id), f"`with` could not tell which '{id}' is meant.")
            versions = listed(plain(table).get("versions"))
            parts: dict[KeyPath, Table] = {(section, id): table}
            parts |= {(section, id, "versions", n): each for n, each in enumerate(versions)}
            for path, part in parts.items():
                for name in listed(plain(part).get("with")):
                    if name not in history:
                        message = f"There is no builder, trouble or master '{name}'."
                        yield finding((*path, "with"), message, reader.suggest(str(name), history))
