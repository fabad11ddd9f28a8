"""The files of an adventure or pack, merged, and the way back from any value to its line."""

import re
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, Any, Literal

from msgspec import Struct

from rushlight.content.files import Files
from rushlight.content.findings import REPORTED, Finding, KeyPath, Severity
from rushlight.content.parsed import parse_all

if TYPE_CHECKING:
    from rushlight.content.positions import Positions

SourceKind = Literal["adventure", "pack", "library", "theme"]

FORMAT = 2
"""The newest format of adventures, libraries and packs. A file that states none is format 1."""

_BRITISH = {"license": "licence", "colors": "colours"}


@lru_cache(maxsize=1024)
def plain_key(key: str) -> str:
    """A key as the models spell it, whatever its case, hyphens or side of the Atlantic."""
    plain = key.lower().replace("-", "_").replace(" ", "_").replace("armor", "armour")
    return _BRITISH.get(plain, plain)


def format_fault(stated: int) -> tuple[str, str] | None:
    if 1 <= stated <= FORMAT:
        return None
    hint = "Update Rushlight." if stated > FORMAT else f"Write format = {FORMAT}."
    return f"This is format {stated}; this Rushlight reads formats 1 to {FORMAT}.", hint


def _defined_words(text: str) -> set[str]:
    """Each word in a header, or at the start of a line, or just before an equals sign."""
    keys = re.findall(r"^[ \t]*+(?:\[.*|[\w.-]++)|(?<![\w.-])[\w.-]++(?=[ \t]*+=)", text, re.M)
    return set(re.findall(r"[\w-]+", " ".join(keys)))


class Source:
    def __init__(self, files: Files, kind: SourceKind, own: Files | None = None) -> None:
        """`own` is what to read, where `files` hold libraries as well."""
        self.files = files
        self.kind = kind
        self.data: dict[str, Any] = {}
        self.findings: list[Finding] = []
        # False when a file or a table in it could not be parsed.
        self.whole = True
        # Words in files with syntax errors that may be ids which could not be read.
        self.unread: set[str] = set()
        self._homes: dict[KeyPath, tuple[str, str]] = {}
        self._positions: dict[str, Positions] = {}
        self._repaired: dict[str, str] = {}
        for name, (data, findings, parsed) in parse_all(own or files).items():
            self.findings += findings
            self.whole &= data is not None
            if findings:
                self.unread.update(_defined_words(files.texts[name]))
                self._repaired[name] = parsed
            for key, section in (data or {}).items():
                if findings and key.startswith(REPORTED):
                    self.whole = False
                else:
                    self._merge(name, key, section)

    @cached_property
    def format(self) -> int:
        """As the header states it. Where that cannot be read, no key is held against the file."""
        header = self.data.get(self.kind)
        if not isinstance(header, dict):
            return 1 if self.kind == "library" and self.whole else FORMAT
        stated = next((value for key, value in header.items() if plain_key(key) == "format"), 1)
        return stated if type(stated) is int and stated > 0 else FORMAT

    def reported(self, value: object) -> bool:
        """Whether a key or value only stands in for one that had a syntax error."""
        return bool(self.findings) and isinstance(value, str) and value.startswith(REPORTED)

    def _merge(self, name: str, key: str, section: object) -> None:
        plain = plain_key(key)
        if plain not in self.data:
            self._homes[plain,] = (name, key)
            self.data[plain] = {} if isinstance(section, dict) else section
            if not isinstance(section, dict):
                return
        merged = self.data[plain]
        if not (isinstance(merged, dict) and isinstance(section, dict)):
            self._report_twice(name, (key,), (plain,))
            return
        for entry, value in section.items():
            if self.reported(entry):
                merged[entry] = value
            elif entry in merged:
                self._report_twice(name, (key, entry), (plain, entry))
            else:
                merged[entry] = value
                self._homes[plain, entry] = (name, key)

    def _report_twice(self, name: str, written: KeyPath, path: KeyPath) -> None:
        first = self.finding(path, "")
        line, column, shown = self._positions_in(name).find(written)
        message = (
            f"'{'.'.join(map(str, path))}' is defined twice: "
            f"here and at {first.file}:{first.line}:{first.column}."
        )
        hint = "Give one of them another id."
        file = self.files.path(name)
        self.findings.append(Finding(file, line, column, "error", message, hint, shown))

    def _positions_in(self, name: str) -> "Positions":
        from rushlight.content.positions import Positions  # sound files start sooner without it

        if name not in self._positions:
            written = self.files.texts.get(name, "")
            self._positions[name] = Positions(self._repaired.get(name, written), written)
        return self._positions[name]

    def home(self, path: KeyPath) -> tuple[str, KeyPath]:
        """The name of the file that holds a path, and the path as that file spells it."""
        home = self._homes.get(path[:2]) or self._homes.get(path[:1])
        if home is None:
            return next(iter(self.files.texts), ""), ()
        return home[0], (home[1], *path[1:])

    def finding(
        self,
        path: KeyPath,
        message: str,
        hint: str = "",
        severity: Severity = "error",
        *,
        value: bool = False,
        offset: int = 0,
    ) -> Finding:
        """A finding at a key, or `offset` characters into its value."""
        name, written = self.home(path)
        line, column, shown = self._positions_in(name).find(written, value=value, offset=offset)
        return Finding(self.files.path(name), line, column, severity, message, hint, shown)

    def path_at(self, finding: Finding) -> tuple[KeyPath, bool]:
        """What a finding points at, and whether that is the value and not the key."""
        names = (name for name in self.files.texts if self.files.path(name) == finding.file)
        return self._positions_in(next(names, "")).path_at(finding.line, finding.column)

    def place(self, path: KeyPath) -> str:
        """`file:line`, without the folder, since frames hold no paths."""
        name, written = self.home(path)
        return f"{name}:{self._positions_in(name).find(written)[0]}"


class Origin(Struct, frozen=True, dict=True):
    """Where a piece of content was written."""

    source: Source
    path: KeyPath
    known_as: str = ""
    """Its key, where that is not its path, as for what an entry has through `like`."""

    @cached_property
    def key(self) -> str:
        """A stable dotted id, such as `rooms.alcove.actions.pry-eye`."""
        return self.known_as or ".".join(map(str, self.path))

    @property
    def place(self) -> str:
        return self.source.place(self.path)


NOWHERE = Origin(Source(Files({}), "library"), ())
