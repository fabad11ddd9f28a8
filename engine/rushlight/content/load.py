"""Loading adventures, packs and the standard library."""

import gc
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from itertools import islice
from pathlib import Path
from typing import Any, Generic, TypeVar

from msgspec import Struct, structs

from rushlight.content import libraries, treasury
from rushlight.content.adventure import Adventure, SharedLibrary
from rushlight.content.delays import clocks_of
from rushlight.content.directions import direction
from rushlight.content.expressions import FACTS, FORMAT_1_NAMES, TYPE_NAMES, NameKind
from rushlight.content.files import (
    Files,
    bundled_adventures,
    bundled_packs,
    is_zip,
    library_files,
    locate,
    read_files,
)
from rushlight.content.findings import ContentError, Finding, KeyPath, errors, in_order
from rushlight.content.grammar import is_name
from rushlight.content.lighting import check_lighting
from rushlight.content.likeness import inherit
from rushlight.content.pack import INPUTS, Pack
from rushlight.content.passages import link
from rushlight.content.reader import FAULTY, Reader, Reference
from rushlight.content.scalars import Mistake
from rushlight.content.shapes import read_model
from rushlight.content.source import Source, SourceKind, plain_key
from rushlight.content.text import closest
from rushlight.content.things import Library
from rushlight.content.trigger_checks import check_triggers

M = TypeVar("M", bound=Library)

_MAX_SLIPS = 100
_SHARED = [name for name in SharedLibrary.__struct_fields__ if name not in ("origin", "library")]
_KINDS = {
    "adventure": ("an adventure", "Try 'rushlight check' on it."),
    "pack": ("a ruleset", "Try 'rushlight rules check' on it."),
    "theme": ("a theme", "Play it with 'rushlight delve --theme'."),
    "library": ("a library", "Name it in an adventure's `uses`, and play that."),
}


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
    """A bundled one is read once, so that its runs share the odds that they work out."""
    if isinstance(name, str) and (home := bundled_packs().get(name)):
        return _bundled_pack(home).sound()
    return read_pack(pack_files(name)).sound()


def adventure_files(name: str | Path) -> Files:
    """With those of the libraries that it uses."""
    path = locate(name, bundled_adventures(), "adventure")
    return libraries.gather(files_at(path), beside=not is_zip(path))


def pack_files(name: str | Path) -> Files:
    return files_at(locate(name, bundled_packs(), "ruleset"))


def files_at(path: Path) -> Files:
    if not is_zip(path):
        return read_files(path)
    from rushlight.content import bundles

    return bundles.files_in(path, bundles.unpack(path))


@cache
def standard_library() -> Library:
    return read_library(library_files()).sound()


@cache
def growth_library(procedure: str) -> Library:
    """The abilities that a win earns. Only a hero who has won needs them read."""
    home = bundled_packs().get(procedure)
    if home is None or not (path := home.with_name("growth.toml")).exists():
        return Library()
    return _read(Pack, read_files(path), "pack", standard_library()).sound()


def read_library(files: Files, library: Library | None = None) -> Reading[SharedLibrary]:
    """`library` is what lies beneath it: for a writer's own, the standard one."""
    return _read(SharedLibrary, files, "library", library or Library())


def read_library_as(model: type[M], files: Files) -> Reading[M]:
    """For a library with sections of its own, such as the town."""
    return _read(model, files, "library", standard_library())


def read_pack(files: Files, library: Library | None = None) -> Reading[Pack]:
    """A pack that is not today's bundled one is lent what its procedure has come to need."""
    library = library or standard_library()
    reading = _read(Pack, files, "pack", library)
    home = reading.model and bundled_packs().get(reading.model.pack.procedure)
    if reading.model is None or not home or files.folder == str(home):
        return reading
    if files.texts == _bundled_files(home).texts:
        return reading
    from rushlight.content.lending import with_loans

    today = _bundled_pack(home)
    lent = with_loans(reading.model, library, today.sound(), today.references)
    return structs.replace(reading, model=lent)


@cache
def _bundled_files(home: Path) -> Files:
    return read_files(home)


@cache
def _bundled_pack(home: Path) -> Reading[Pack]:
    return _read(Pack, _bundled_files(home), "pack", standard_library())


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
    alone = kind == "pack" or treasury.is_excerpt(files)
    own, found = (files, []) if alone else libraries.split(files)
    return _Loader(files, found, library).read(model, Source(files, kind, own))


class _Loader:
    """Reads some files, and once each the libraries among them that they use."""

    def __init__(self, files: Files, found: list[libraries.Found], standard: Library) -> None:
        self.files = files
        self.found = found
        self.standard = standard
        self._read: dict[str, Reading[SharedLibrary]] = {}
        self._open: list[libraries.Found] = []

    def read(self, model: type[M], source: Source) -> Reading[M]:
        if finding := _other_kind(source):
            return Reading(None, source, [finding], [], [])
        used, findings = self._used(source)
        used[:0] = _treasures(source, self.standard)
        if errors(findings):  # every use of their entries would be reported too
            return Reading(None, source, in_order(source.findings or findings), [], [])
        lent: dict[str, dict[str, Any]] = {section: {} for section in _SHARED}
        for library in used:
            for section, entries in lent.items():
                entries |= getattr(library, section)
        beneath = {key: getattr(self.standard, key, {}) | lent[key] for key in _SHARED}
        reader = _reader(model, source, beneath)
        built = read_model(model, reader)
        _check_values(reader)
        _check_exits(reader, built)
        if built is not FAULTY and source.format > 1:
            built = inherit(built, reader, beneath)
            check_triggers(reader, built)
            if reader.delays and source.kind != "pack":
                built = structs.replace(built, clocks=built.clocks | clocks_of(reader.delays))
            if used:
                built = structs.replace(built, **{k: lent[k] | getattr(built, k) for k in lent})
            check_lighting(reader, built)
        partial = None if built is FAULTY else built
        return Reading(partial, source, in_order(reader.findings), reader.references, reader.faults)

    def _used(self, source: Source) -> tuple[list[SharedLibrary], list[Finding]]:
        header = _section(source, source.kind) if source.kind != "pack" else {}
        key = next((key for key in header if plain_key(key) == "uses"), "")
        if not key or source.format < 2:
            return [], []
        used, findings = [], []
        listed = isinstance(header[key], list)
        for n, use in enumerate(header[key] if listed else [header[key]]):
            if not isinstance(use, str) or source.reported(use):
                continue
            try:
                reading = self._library(use.strip())
            except Mistake as mistake:
                path = (source.kind, key, n) if listed else (source.kind, key)
                findings.append(source.finding(path, str(mistake), mistake.hint, value=True))
            else:
                findings += reading.findings
                used += [reading.model] if reading.model else []
        return used, findings

    def _library(self, use: str) -> Reading[SharedLibrary]:
        found = libraries.find(use, self.found)
        if found is None:
            hint = (
                "Give the path from here to a folder with a [library] table, such as "
                "'../bestiary', or the id of one added with 'rushlight install'."
            )
            raise Mistake(f"The library '{use}' is not found.", hint)
        if found in self._open:
            circle = [*self._open[self._open.index(found) :], found]
            names = " uses ".join(f"'{each.id or each.place}'" for each in circle)
            hint = "Move what they share to a library of its own."
            raise Mistake(f"These libraries use each other: {names}.", hint)
        if found.place not in self._read:
            if len(self._read) + len(self._open) >= libraries.MAX_LIBRARIES:
                raise Mistake(f"This passes the limit of {libraries.MAX_LIBRARIES} libraries.")
            self._open.append(found)
            self._read[found.place] = self.read(SharedLibrary, Source(found.files, "library"))
            self._open.pop()
        return self._read[found.place]


def _treasures(source: Source, standard: Library) -> list[SharedLibrary]:
    """The standard library, which has nothing beneath it, names none."""
    wanted = source.kind != "pack" and source.format > 1 and standard.items
    if not wanted or treasury.is_excerpt(source.files):
        return []
    files = treasury.excerpt(source.files.texts.values())
    return [read_library(files, standard).sound()] if files else []


def _other_kind(source: Source) -> Finding | None:
    if source.kind in source.data or source.kind == "library":
        return None
    for other, (what, hint) in _KINDS.items():
        if other in source.data:
            return source.finding((other,), f"This is {what}.", hint)
    return None


def _reader(model: type[Library], source: Source, beneath: dict[str, dict[str, Any]]) -> Reader:
    sections = [key for key in model.__struct_encode_fields__ if key != "origin"]
    known = {key: {**beneath.get(key, {}), **_section(source, key)} for key in sections}
    # A slip such as [room.hall] is one mistake, not one more for each use of the hall.
    for written in islice((key for key in source.data if key not in known), _MAX_SLIPS):
        if meant := closest(written, known):
            known[meant] |= _section(source, written)
    return Reader(source, known, _names(source, beneath["vars"]))


def reader_over_standard(
    model: type[Library], source: Source, more: dict[str, list[str]]
) -> tuple[Reader, dict[str, dict[str, Any]]]:
    """A reader that knows `more` ids than the files define, and the entries beneath those files."""
    standard = standard_library()
    beneath = {key: getattr(standard, key, {}) for key in _SHARED}
    for treasures in _treasures(source, standard):
        beneath = {key: beneath[key] | getattr(treasures, key) for key in _SHARED}
    return _reader(model, source, beneath | {k: dict.fromkeys(more[k]) for k in more}), beneath


def _section(source: Source, name: str) -> dict[str, Any]:
    section = source.data.get(name)
    return section if isinstance(section, dict) else {}


def _names(source: Source, lent: dict[str, Any]) -> dict[str, tuple[NameKind, type]]:
    """What the expressions in these files may name."""
    names: dict[str, tuple[NameKind, type]] = {
        name: ("fact", gives)
        for name, gives in FACTS.items()
        if source.format > 1 or name in FORMAT_1_NAMES
    }
    if source.kind == "pack":
        names |= dict.fromkeys(INPUTS, ("input", int))
        names |= dict.fromkeys(_section(source, "numbers"), ("number", int))
        names |= dict.fromkeys(_section(source, "vars"), ("stat", int))
    else:
        for name, start in (lent | _section(source, "vars")).items():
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
