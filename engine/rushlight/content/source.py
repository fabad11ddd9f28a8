"""The files of an adventure or pack, merged, and the way back from any value to its line."""

from typing import Any, Literal

from msgspec import Struct

from rushlight.content.files import Files
from rushlight.content.findings import Finding, Severity
from rushlight.content.positions import KeyPath, Positions
from rushlight.content.syntax import parse_toml

SourceKind = Literal["adventure", "pack", "library"]


def plain_key(key: str) -> str:
    """A key as the models spell it, whatever its case, hyphens or side of the Atlantic."""
    return key.lower().replace("-", "_").replace(" ", "_").replace("armor", "armour")


class Source:
    def __init__(self, files: Files, kind: SourceKind) -> None:
        self.files = files
        self.kind = kind
        self.data: dict[str, Any] = {}
        self.findings: list[Finding] = []
        # False when a file could not be parsed, so that ids it may define are not called missing.
        self.whole = True
        self._homes: dict[KeyPath, tuple[str, str]] = {}
        self._positions: dict[str, Positions] = {}
        for name, text in files.texts.items():
            data, findings = parse_toml(files.path(name), text)
            self.findings += findings
            self.whole &= data is not None
            for key, section in (data or {}).items():
                self._merge(name, key, section)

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
            if entry in merged:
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

    def _positions_in(self, name: str) -> Positions:
        if name not in self._positions:
            self._positions[name] = Positions(self.files.texts.get(name, ""))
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

    def place(self, path: KeyPath) -> str:
        """`file:line`, without the folder, since frames hold no paths."""
        name, written = self.home(path)
        return f"{name}:{self._positions_in(name).find(written)[0]}"


class Origin(Struct, frozen=True):
    """Where a piece of content was written."""

    source: Source
    path: KeyPath

    @property
    def key(self) -> str:
        """A stable dotted id, such as `rooms.alcove.actions.pry-eye`."""
        return ".".join(map(str, self.path))

    @property
    def place(self) -> str:
        return self.source.place(self.path)


NOWHERE = Origin(Source(Files({}), "library"), ())
