"""`like`: an entry starts from another, and replaces what it names."""

from typing import Any, TypeVar

from msgspec import structs

from rushlight.content.fields import Model
from rushlight.content.keys import fields_of
from rushlight.content.reader import Reader, Reference, singular
from rushlight.content.source import Origin, plain_key
from rushlight.content.things import Library

M = TypeVar("M", bound=Library)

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
            written = reader.source.data[section][id]
            base = settled[id] = _merged(base, entries[id], written) if base else entries[id]
    return {id: settled[id] for id in entries}


def _report_cycle(reader: Reader, section: str, ids: list[str]) -> None:
    circle = " is like ".join(f"'{id}'" for id in (*ids[:8], ids[0]))
    hint = "Write one of them out, without `like`."
    if len(ids) == 1:
        hint = f"No library in `uses` has a '{ids[0]}' for it to change. Name another entry."
    reader.report((section, ids[0], "like"), f"This goes in a circle: {circle}.", hint, value=True)


def _merged(base: Model, entry: Model, written: dict[str, Any]) -> Model:
    named = {plain_key(key) for key in written}
    inherited = {}
    for key, name in fields_of(type(entry)).items():
        if key in _OF_THE_NAME and "name" in named:
            continue
        old = _moved(getattr(base, name), entry.origin.key)
        if key not in named:
            inherited[name] = old
        elif isinstance(old, dict):
            inherited[name] = old | getattr(entry, name)
    return structs.replace(entry, **inherited)


def _moved(value: Any, owner: str) -> Any:
    """A copy that a run knows by its new owner's key, and that still points to its own line."""
    if isinstance(value, dict):
        return {key: _moved(each, owner) for key, each in value.items()}
    if isinstance(value, tuple):
        return tuple(_moved(each, owner) for each in value)
    if not isinstance(value, Model):
        return value
    parts = {name: _moved(getattr(value, name), owner) for name in value.__struct_fields__}
    parts["origin"] = Origin(value.origin.source, value.origin.path, owner)
    return structs.replace(value, **parts)
