"""One reading of some files: the faults that it finds, and the ids that it meets.

Reading goes on past a fault, so that one run reports them all.
"""

from collections.abc import Callable, Collection, Mapping
from typing import Any

from msgspec import Struct

from rushlight.content.effects import After
from rushlight.content.expressions import Names
from rushlight.content.findings import Finding, KeyPath
from rushlight.content.scalars import Mistake
from rushlight.content.source import Source, plain_key
from rushlight.content.text import suggest

# What a value reads as once its fault has been reported.
FAULTY: Any = object()

_SINGULAR = {
    "abilities": "ability",
    "damage": "damage table",
    "enemies": "enemy",
    "event_lists": "event list",
    "people": "person",
}
# Comparing a bad word with every known one is slow in a huge file that is wrong throughout.
_MAX_COMPARISONS = 100_000


def singular(section: str) -> str:
    return _SINGULAR.get(section, section.removesuffix("s"))


class Reference(Struct, frozen=True):
    """One use of an id: as a key's value, or inside an expression."""

    section: str
    id: str
    path: KeyPath
    in_expression: bool = False


class Reader:
    def __init__(self, source: Source, known: Mapping[str, Collection[str]], names: Names) -> None:
        self.source = source
        self.format = source.format
        self.known = known
        self.names = names
        self.findings: list[Finding] = list(source.findings)
        self.references: list[Reference] = []
        self.faults: list[KeyPath] = []
        self.refusals: list[KeyPath] = []
        self.delays: list[After] = []
        self._broken = bool(source.findings)
        self._comparisons = 0
        self._plain_ids: dict[str, dict[str, str]] = {}

    def attempt(self, read: "Read", value: Any, path: KeyPath, key: bool = False) -> Any:
        if self._broken and self.source.reported(value):
            return FAULTY
        try:
            return read(self, value, path)
        except Mistake as mistake:
            self.report(path, str(mistake), mistake.hint, value=not key, offset=mistake.offset)
            return FAULTY

    def report(
        self, path: KeyPath, message: str, hint: str = "", *, value: bool = False, offset: int = 0
    ) -> None:
        self.faults.append(path)
        self.findings.append(self.source.finding(path, message, hint, value=value, offset=offset))

    def refer(self, section: str, id: str, path: KeyPath, offset: int | None = None) -> str:
        """The id as it was defined. Exits and tags are only noted: no list of them exists yet."""
        known = self.known.get(section, ())
        if id not in known and section not in ("exits", "tags") and id not in self.source.unread:
            same = self.spelling(section, id)
            if same is None or offset is not None:
                raise self._dangling(section, id, known, offset or 0)
            id = same
        self.references.append(Reference(section, id, path, offset is not None))
        return id

    def spelling(self, section: str, id: str) -> str | None:
        """How an id was spelt where it was defined, whatever its case and hyphens here."""
        known = self.known.get(section, ())
        if id in known:
            return id
        if section not in self._plain_ids:
            self._plain_ids[section] = {plain_key(each): each for each in known}
        return self._plain_ids[section].get(plain_key(id))

    def suggest(self, word: str, known: Collection[str], otherwise: str = "") -> str:
        self._comparisons += len(known)
        if self._comparisons > _MAX_COMPARISONS and len(self.findings) >= 3:
            return otherwise
        return suggest(word, known, otherwise)

    def too_new(self, what: str, since: int, offset: int = 0) -> Mistake:
        """For something that the stated format lacks. The hint names the line to change."""
        kind, header = self.source.kind, self.source.data.get(self.source.kind, {})
        if stated := next((key for key in header if plain_key(key) == "format"), ""):
            hint = f"Change {self.source.place((kind, stated))} to format = {since}."
        elif header:
            hint = f"Add format = {since} under [{kind}], at {self.source.place((kind,))}."
        else:
            hint = f"Add a [{kind}] table with format = {since}."
        message = f"{what} needs format {since}, and this is format {self.format}."
        return Mistake(message, f"{hint} Plain braces in text are then written {{{{ }}}}.", offset)

    def _dangling(self, section: str, id: str, known: Collection[str], offset: int) -> Mistake:
        what = singular(section)
        if section == "vars":
            hint = self.suggest(id, known, "Declare it under [vars].")
            return Mistake(f"The var '{id}' is used but not declared.", hint, offset)
        if section == "rooms" and id in self.known.get("areas", ()):
            hint = f"Name a room. To act on a whole area, write a trigger under [areas.{id}.on]."
            return Mistake(f"'{id}' is an area, not a room.", hint, offset)
        hint = f"Define it as [{section}.{id}]."
        if self.source.kind == "library":
            hint += " A library cannot name what only an adventure that uses it defines."
        hint = self.suggest(id, known, hint)
        return Mistake(f"The {what} '{id}' is not defined.", hint, offset)


Read = Callable[[Reader, Any, KeyPath], Any]
"""Gives what a value reads as, or FAULTY. It may raise Mistake."""


def list_of(one: Read) -> Read:
    """A value by itself reads as a list of one."""

    def read(reader: Reader, value: Any, path: KeyPath) -> Any:
        if type(value) is not list:
            only = one(reader, value, path)
            return FAULTY if only is FAULTY else (only,)
        sound = []
        for n, each in enumerate(value):
            if (found := reader.attempt(one, each, (*path, n))) is not FAULTY:
                sound.append(found)
        return tuple(sound)

    return read
