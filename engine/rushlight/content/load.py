"""Loading adventures, packs and the standard library."""

import gc
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from itertools import islice
from pathlib import Path
from typing import Any, Generic, TypeVar

from msgspec import Struct

from rushlight.content.adventure import Adventure
from rushlight.content.directions import direction
from rushlight.content.expressions import FACTS, TYPE_NAMES, NameKind
from rushlight.content.files import (
    Files,
    bundled_adventures,
    bundled_packs,
    library_files,
    locate,
    read_files,
)
from rushlight.content.findings import ContentError, Finding, errors, in_order
from rushlight.content.grammar import is_name
from rushlight.content.pack import INPUTS, Pack
from rushlight.content.passages import link
from rushlight.content.positions import KeyPath
from rushlight.content.reader import FAULTY, Reader, Reference, keys_of
from rushlight.content.source import Source, SourceKind
from rushlight.content.text import closest
from rushlight.content.things import Library

M = TypeVar("M", bound=Library)

_MAX_SLIPS = 100


class Reading(Struct, Generic[M], frozen=True):
    """What came of reading some files. With errors, `model` lacks the faulty parts or is None."""

    model: M | None
    source: Source
    findings: list[Finding]
    references: list[Reference]
    faults: Sequence[KeyPath] = ()
    """Where each error was found in `source.data`."""

    def sound(self) -> M:
        if self.model is None or errors(self.findings):
            raise ContentError(self.findings)
        return self.model


def load_adventure(name: str | Path) -> Adventure:
    """A bundled id, a file or a folder. Raises ContentError with every error in it."""
    return read_adventure(adventure_files(name)).sound()


def load_pack(name: str | Path) -> Pack:
    return read_pack(pack_files(name)).sound()


def adventure_files(name: str | Path) -> Files:
    return read_files(locate(name, bundled_adventures(), "adventure"))


def pack_files(name: str | Path) -> Files:
    return read_files(locate(name, bundled_packs(), "ruleset"))


@cache
def standard_library() -> Library:
    return read_library(library_files()).sound()


def read_library(files: Files) -> Reading[Library]:
    return _read(Library, files, "library", Library())


def read_pack(files: Files, library: Library | None = None) -> Reading[Pack]:
    return _read(Pack, files, "pack", library or standard_library())


def read_adventure(files: Files, library: Library | None = None) -> Reading[Adventure]:
    return _read(Adventure, files, "adventure", library or standard_library())


@contextmanager
def building() -> Iterator[None]:
    """Holds off the cycle collector, which would walk a growing model again and again."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


@building()
def _read(model: type[M], files: Files, kind: SourceKind, library: Library) -> Reading[M]:
    source = Source(files, kind)
    other = {"adventure": "pack", "pack": "adventure"}.get(kind, "")
    if other in source.data and kind not in source.data:
        what, command = (
            ("a ruleset", "rules check") if other == "pack" else ("an adventure", "check")
        )
        finding = source.finding((other,), f"This is {what}.", f"Try 'rushlight {command}' on it.")
        return Reading(None, source, [finding], [], [])
    known = {
        section: {**getattr(library, section, {}), **_section(source, section)}
        for section in keys_of(model)
    }
    # A slip such as [room.hall] is one mistake, not one more for each use of the hall.
    for written in islice((key for key in source.data if key not in known), _MAX_SLIPS):
        if meant := closest(written, known):
            known[meant] |= _section(source, written)
    reader = Reader(source, known, _names(source))
    built = reader.read(model, source.data)
    _check_values(reader)
    _check_exits(reader, built)
    findings = in_order(reader.findings)
    partial = None if built is FAULTY else built
    return Reading(partial, source, findings, reader.references, reader.faults)


def _section(source: Source, name: str) -> dict[str, Any]:
    section = source.data.get(name)
    return section if isinstance(section, dict) else {}


def _names(source: Source) -> dict[str, tuple[NameKind, type]]:
    """What the expressions in these files may name."""
    names: dict[str, tuple[NameKind, type]] = {n: ("fact", gives) for n, gives in FACTS.items()}
    if source.kind == "pack":
        names |= dict.fromkeys(INPUTS, ("input", int))
        names |= dict.fromkeys(_section(source, "numbers"), ("number", int))
        names |= dict.fromkeys(_section(source, "vars"), ("stat", int))
    else:
        for name, start in _section(source, "vars").items():
            if type(start) in TYPE_NAMES and not source.reported(start):
                names[name] = ("var", type(start))
    return names


def _check_values(reader: Reader) -> None:
    """What the models' annotations cannot say."""
    for name in _section(reader.source, "vars"):
        if "-" in name:
            hint = f"Call it '{name.replace('-', '_')}'."
            reader.report(("vars", name), "In an expression this hyphen would be a minus.", hint)
        elif name.replace("_", "").isalnum() and not is_name(name):
            message = f"An expression would not read '{name}' as a var."
            reader.report(("vars", name), message, "Use a word that is no keyword, number or dice.")
    for name, room in _section(reader.source, "rooms").items():
        at = room.get("at") if isinstance(room, dict) else None
        if type(at) is int or (isinstance(at, list) and len(at) not in (0, 2)):
            hint = "Write at = [east, south]."
            reader.report(("rooms", name, "at"), "This should be two numbers.", hint, value=True)
    for name, table in _section(reader.source, "damage").items():
        if table == []:
            reader.report(("damage", name), "This damage table is empty.", "List seven numbers.")


def _check_exits(reader: Reader, built: object) -> None:
    """Exits named as `room.direction` can be checked only once the ways back are known."""
    named = [reference for reference in reader.references if reference.section == "exits"]
    if not named or built is FAULTY or reader.source.findings:
        return
    ways = link(built.rooms if isinstance(built, Adventure) else {})
    every = [f"{room}.{word}" for room in ways for word in ways[room]]
    damaged = {path[1] for path in reader.faults if path[:1] == ("rooms",) and len(path) > 1}
    damaged |= set(reader.known.get("rooms", ())) - ways.keys()
    for reference in named:
        room, _, word = reference.id.partition(".")
        if direction(word) not in ways.get(room, ()) and room not in damaged:
            near = [f"{room}.{each}" for each in ways[room]] if room in ways else every
            hint = reader.suggest(reference.id, near, "Write it as room.direction: 'hall.north'.")
            reader.report(reference.path, f"There is no exit '{reference.id}'.", hint, value=True)
