"""`like`: an entry starts from another, and replaces or adds to what it names."""

from collections.abc import Iterable
from typing import Any, TypeVar

from msgspec import structs

from rushlight.content.fields import Model
from rushlight.content.keys import fields_of
from rushlight.content.reader import Reader, Reference, singular
from rushlight.content.source import Origin, plain_key
from rushlight.content.tactics import Move
from rushlight.content.things import Library
from rushlight.content.trials import Trial, Variant
from rushlight.content.walking import models_in

M = TypeVar("M", bound=Library)
T = TypeVar("T", bound=Model)
_Added = set[tuple[str, ...]]
"""The paths that `adds_to` names, from here down. The empty path takes in everything."""

SECTIONS = (
    *("items", "conditions", "abilities", "enemies"),
    *("companions", "people", "traps", "ground"),
)
# Other words for the old name would be wrong for a new one.
_OF_THE_NAME = ("aliases", "plural", "proper")


def inherit(model: M, reader: Reader, beneath: dict[str, dict[str, Any]]) -> M:
    """`beneath` has the entries of the libraries, by section."""
    changed = {}
    for section in SECTIONS:
        entries = getattr(model, section, {})
        for entry in entries.values():
            if entry.adds_to and not entry.like and not reader.faults:
                message, hint = "There is nothing here to add to.", 'Add like = "...".'
                reader.report((*entry.origin.path, "adds_to"), message, hint)
        if any(entry.like for entry in entries.values()):
            changed[section] = _settle(section, entries, beneath.get(section, {}), reader)
    return structs.replace(model, **changed) if changed else model


def _settle(
    section: str, entries: dict[str, Any], beneath: dict[str, Any], reader: Reader
) -> dict[str, Any]:
    settled = {id: entry for id, entry in entries.items() if not entry.like}
    for first in entries:
        chain: dict[str, str] = {}
        id = first
        while id in entries and id not in settled and id not in chain:
            like = entries[id].like
            chain[id] = reader.spelling(section, like) or like
            id = chain[id]
        base = settled.get(id) or beneath.get(id)
        last = next(reversed(chain), "")
        if id in chain and not (id == last and base):
            _report_cycle(reader, section, [*chain][[*chain].index(id) :])
            base = None
        elif base is None and id not in reader.source.data[section] and reader.source.whole:
            hint = reader.suggest(id, reader.known[section], f"Define it as [{section}.{id}].")
            message = f"The {singular(section)} '{id}' is not defined."
            reader.report((section, last, "like"), message, hint, value=True)
        for id, like in reversed(chain.items()):
            reader.references.append(Reference(section, like, (section, id, "like")))
            base = settled[id] = _heir(base, entries[id], reader) if base else entries[id]
    return {id: settled[id] for id in entries}


def _report_cycle(reader: Reader, section: str, ids: list[str]) -> None:
    circle = " is like ".join(f"'{id}'" for id in (*ids[:8], ids[0]))
    hint = "Write one of them out, without `like`."
    if len(ids) == 1:
        hint = f"No library in `uses` has a '{ids[0]}' for it to change. Name another entry."
    reader.report((section, ids[0], "like"), f"This goes in a circle: {circle}.", hint, value=True)


def _heir(base: Model, entry: Any, reader: Reader) -> Model:
    written = reader.source.data[entry.origin.path[0]][entry.id]
    added = {tuple(map(plain_key, key.split("."))) for key in entry.adds_to}
    for key in entry.adds_to:
        if not isinstance(_written_at(written, key.split(".")), dict | list | str):
            message = f"This entry gives no '{key}' to add."
            hint = "Name a list or a table that it gives, such as 'drops' or 'on.hit'."
            reader.report((*entry.origin.path, "adds_to"), message, hint, value=True)
    heir = _merged(rekeyed(base, entry.origin.key), entry, written, added)
    heir = structs.replace(heir, adds_to=())
    for trial in models_in(heir) if added else ():
        if isinstance(trial, Trial | Move) and (fault := trial.fault()):
            reader.report((*entry.origin.path, "adds_to"), *fault)
    return heir


def _written_at(written: Any, keys: Iterable[str]) -> Any:
    for key in map(plain_key, keys):
        found = written.items() if isinstance(written, dict) else ()
        written = next((value for each, value in found if plain_key(each) == key), None)
    return written


def _merged(base: Model, entry: Model, written: Any, added: _Added) -> Model:
    named = (
        {plain_key(key): value for key, value in written.items()}
        if isinstance(written, dict)
        else {entry.shorthand: written}
    )
    parts = {}
    for key, name in fields_of(type(entry)).items():
        old, new = getattr(base, name), getattr(entry, name)
        if key in named:
            place = f"{entry.origin.key}.{key}"
            parts[name] = _joined(old, new, named[key], _beneath(added, key), place)
        elif key not in _OF_THE_NAME or "name" not in named:
            parts[name] = old
    return structs.replace(entry, **parts)


def _beneath(added: _Added, key: str) -> _Added:
    return {path[1:] for path in added if path[:1] in ((), (plain_key(key),))}


def _joined(old: Any, new: Any, written: Any, added: _Added, place: str) -> Any:
    if isinstance(old, dict):
        joined = old | new
        for key in (key for key in new if key in old and _beneath(added, key)):
            inner = _written_at(written, [key]), _beneath(added, key), f"{place}.{key}"
            joined[key] = _joined(old[key], new[key], *inner)
        return joined
    if added and isinstance(old, Model) and isinstance(new, Model):
        return _merged(old, new, written, added)
    if () in added and isinstance(old, tuple):
        # The first variant that holds is told, and the last old one may always hold.
        variants = any(isinstance(each, Variant) for each in new)
        return tuple(
            rekeyed(each, f"{place}.{n}") if isinstance(each, Model) else each
            for n, each in enumerate((*new, *old) if variants else (*old, *new))
        )
    return new


def rekeyed(model: T, key: str) -> T:
    """A copy that a run knows by that key, and that still points to its own line."""
    old = len(model.origin.key)

    def moved(value: Any) -> Any:
        if isinstance(value, dict):
            return {id: moved(each) for id, each in value.items()}
        if isinstance(value, tuple):
            return tuple(map(moved, value))
        if not isinstance(value, Model):
            return value
        at, parts = value.origin, {n: moved(getattr(value, n)) for n in value.__struct_fields__}
        parts["origin"] = Origin(at.source, at.path, key + at.key[old:])
        return structs.replace(value, **parts)

    copy: T = moved(model)
    return copy
