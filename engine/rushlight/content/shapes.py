"""Parsed TOML to models, led by their annotations.

msgspec's own converter stops at the first fault, and pydantic's import alone would take up a third
of the time allowed for starting.
"""

import re
from collections.abc import Callable, Collection
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, ForwardRef, Literal, Union, get_args, get_origin

from msgspec import NODEFAULT, structs

from rushlight.content import effects, prose, scalars
from rushlight.content.expressions import TYPE_NAMES, constant
from rushlight.content.fields import Between, Entry, Gives, Model, Ref, Since
from rushlight.content.findings import KeyPath
from rushlight.content.flat_dice import kept_flat
from rushlight.content.keys import fields_of, keys_of, since
from rushlight.content.reader import FAULTY, Read, Reader, list_of, singular
from rushlight.content.scalars import Mistake
from rushlight.content.source import Origin, plain_key
from rushlight.content.triggers import EVENTS

_ID = re.compile(r"\w[\w-]*")
_MAX_KEY_HINTS = 2_000


def read_model(model: type[Model], reader: Reader) -> Any:
    """All of the reader's files as that model, or FAULTY."""
    return reader.attempt(_form(model).read, reader.source.data, ())


class _Quoted(Exception):
    """Part of a type is a name in quotes."""


@cache
def _reading(shape: Any) -> Read:
    if isinstance(shape, str | ForwardRef):
        raise _Quoted
    origin, parts = get_origin(shape), get_args(shape)
    if origin is Annotated:
        return _reading(parts[0]) if isinstance(parts[1], Since) else _marked(parts[1])
    if origin in (Union, UnionType):
        options = [part for part in parts if part is not NoneType]
        return _reading(options[0]) if len(options) == 1 else _plain(scalars.any_of(options))
    if origin is Literal:
        return _plain(scalars.one_of(parts))
    if origin is tuple:
        return list_of(_reading(parts[0]))
    if origin is dict:
        return _table_of(*parts)
    if shape is effects.Effect:
        return _effect
    if issubclass(shape, Model):
        return _form(shape).read
    return _plain(scalars.READERS[shape])


def _plain(read: Callable[[Any], Any]) -> Read:
    return lambda _reader, value, _path: read(value)


def _marked(mark: Ref | Between | Gives | str) -> Read:
    if isinstance(mark, Ref):
        return _reference(mark.section)
    if isinstance(mark, Between):
        return lambda _reader, value, _path: scalars.number(value, mark.low, mark.high)
    if isinstance(mark, Gives):
        return prose.expression(mark)
    if mark == "event":
        return _event
    if mark in ("text", "line"):
        return prose.text(scalars.text if mark == "text" else scalars.name)
    return _plain(scalars.READERS[mark])


def _reference(section: str) -> Read:
    def read(reader: Reader, value: Any, path: KeyPath) -> str:
        if type(value) is bool:
            raise Mistake(f"This should name the {singular(section)}.", "Write its id, in quotes.")
        return reader.refer(section, scalars.name(value), path)

    return read


def _event(reader: Reader, value: str, _path: KeyPath) -> str:
    if plain_key(value) not in EVENTS:
        from rushlight.content.key_hints import event_meant

        hint = reader.suggest(event_meant(value), EVENTS, f"The events are: {', '.join(EVENTS)}.")
        raise Mistake(f"There is no event '{value}'.", hint)
    return plain_key(value)


def _table_of(key_shape: Any, shape: Any) -> Read:
    read_key = _identifier if key_shape is str else _reading(key_shape)
    read_value = _reading(shape)

    def read(reader: Reader, value: Any, path: KeyPath) -> Any:
        table = {}
        for written, each in scalars.table(value).items():
            here = (*path, written)
            key = reader.attempt(read_key, written, here, key=True)
            if key is FAULTY and reader.source.reported(written):
                continue
            found = reader.attempt(read_value, each, here)
            if key in table:
                reader.report(here, f"'{key}' is given twice.", "Keep one.")
            elif key is not FAULTY and found is not FAULTY:
                table[key] = found
        return table

    return read


def _identifier(_reader: Reader, value: str, _path: KeyPath) -> str:
    if not _ID.fullmatch(value):
        better = re.sub(r"\W+", "-", value).strip("-").lower() or "my-id"
        hint = f"Use letters, digits and hyphens, as in '{better}'."
        raise Mistake(f"'{value}' cannot be an id.", hint)
    return value


class _Form:
    """How one model is read. Files use few of its keys, so each is worked out when it is met."""

    def __init__(self, model: type[Model]) -> None:
        self._model = model
        self._fields = fields_of(model)
        self._has_id = issubclass(model, Entry)
        # For each key as it was written: its field, how it is read, and the first format with it.
        self._met: dict[str, tuple[str, Read, int]] = {}
        names, defaults = model.__struct_fields__, model.__struct_defaults__
        pairs = zip(reversed(names), reversed(defaults), strict=False)
        optional = {name for name, default in pairs if default is not NODEFAULT}
        self._needed = {*self._fields.values()} - optional

    def _meet(self, written: str) -> tuple[str, Read, int] | None:
        key = written if written in self._fields else plain_key(written)
        if key in self._fields and key not in self._met:
            name = self._fields[key]
            shape = next(
                own[name]
                for each in self._model.__mro__
                if name in (own := getattr(each, "__annotations__", {}))
            )
            try:
                self._met[key] = name, _reading(shape), since(shape)
            except _Quoted:
                shape = keys_of(self._model)[key].type
                self._met[key] = name, _reading(shape), since(shape)
        return self._met.get(key)

    def read(self, reader: Reader, value: Any, path: KeyPath) -> Any:
        model, met, faults = self._model, self._met, len(reader.faults)
        found: dict[str, Any] = {}
        meant: list[str] = []
        if type(value) is str and (key := met.get(model.shorthand) or self._meet(model.shorthand)):
            found[key[0]] = key[1](reader, value, path)
        else:
            if model.one_of:
                _require_one(model, reader, scalars.table(value), path)
            for written, each in scalars.table(value).items():
                if (key := met.get(written) or self._meet(written)) is None:
                    meant += _unknown_key(reader, written, self._fields, path)
                elif key[2] > reader.format or key[0] in found:
                    _unwanted_key(reader, written, key[2], path)
                else:
                    found[key[0]] = reader.attempt(key[1], each, (*path, written))
        sound = found
        if FAULTY in found.values():
            sound = {name: each for name, each in found.items() if each is not FAULTY}
        if not self._needed <= sound.keys():
            self._report_missing(reader, found, meant, path)
            return FAULTY
        if self._has_id:
            sound["id"] = str(path[-1])
        sound["origin"] = Origin(reader.source, path)
        built = model(**sound)
        if reader.format < 2 and "dice" in sound:
            built = kept_flat(built)
        # Keys that make no sense together may only be lacking one that had an error.
        if len(reader.faults) == faults and not reader.source.findings and (fault := built.fault()):
            reader.report(path, *fault)
        return built

    def _report_missing(
        self, reader: Reader, found: dict[str, Any], meant: list[str], path: KeyPath
    ) -> None:
        for key, name in self._fields.items():
            missing = name in self._needed and name not in found and key not in meant
            if missing and (path or reader.source.whole):
                hint = f"Add {key} = ... to it." if path else f"Add the [{key}] table."
                reader.report(path, f"'{key}' is missing here.", hint)


_form = cache(_Form)


def _unwanted_key(reader: Reader, written: str, first_format: int, path: KeyPath) -> None:
    mistake = Mistake(f"'{plain_key(written)}' is given twice.", "Keep one.")
    if first_format > reader.format:
        mistake = reader.too_new(f"'{written}'", first_format)
    reader.report((*path, written), str(mistake), mistake.hint)


def _require_one(model: type[Model], reader: Reader, table: dict[str, Any], path: KeyPath) -> None:
    keys = [plain_key(key) for key in table]
    given = [key for key in keys if key in model.one_of]
    if len(given) > 1:
        reader.report(path, f"This cannot have both '{given[0]}' and '{given[1]}'.", "Keep one.")
    elif not given and all(key in fields_of(model) for key in keys):
        key = model.one_of[0]
        reader.report(path, f"'{key}' is missing here.", f"Add {key} = ... to it.")


def _unknown_key(reader: Reader, written: str, keys: Collection[str], path: KeyPath) -> list[str]:
    """Reports it, and gives the keys that it may stand for, so that they are not called missing."""
    if reader.source.reported(written):
        return list(keys)
    hint = ""
    if len(reader.findings) < _MAX_KEY_HINTS:
        from rushlight.content.key_hints import key_hint  # sound files start sooner without it

        hint = key_hint(written, keys)
    reader.report((*path, written), f"'{written}' is an unknown key here.", hint)
    return [key for key in keys if hint == f"Did you mean '{key}'?"]


def _effect(reader: Reader, value: Any, path: KeyPath) -> Any:
    if not isinstance(value, dict) or not value:
        raise Mistake("An effect is a table with a verb.", 'Write it like { say = "..." }.')
    verbs = [key for key in value if plain_key(key) in effects.VERBS]
    if not verbs:
        word = next((key for key in value if key != "when"), "when")
        if not any(map(reader.source.reported, value)):
            hint = reader.suggest(word, effects.VERBS)
            reader.report((*path, word), f"'{word}' is not an effect.", hint)
        return FAULTY
    if len(verbs) > 1:
        message = f"One effect cannot both '{verbs[0]}' and '{verbs[1]}'."
        hint = "Put each in its own { }."
        if "once" in verbs and reader.format >= effects.Once.since:
            hint = "Write { once = true, then = [...] }, with the other effect inside."
        reader.report((*path, verbs[1]), message, hint)
        return FAULTY
    kind = effects.VERBS[plain_key(verbs[0])]
    if kind.since > reader.format:
        mistake = reader.too_new(f"'{verbs[0]}'", kind.since)
        reader.report((*path, verbs[0]), str(mistake), mistake.hint)
        return FAULTY
    if kind is effects.Refuse:
        reader.refusals.append((*path, verbs[0]))
    if kind is effects.Set or kind is effects.Add:
        return _var_effect(kind, reader, value, path, value[verbs[0]])
    effect = _form(kind).read(reader, value, path)
    if isinstance(effect, effects.After):
        reader.delays.append(effect)
    return effect


def _var_effect(kind: type[Model], reader: Reader, value: Any, path: KeyPath, var: Any) -> Any:
    """Holds `set` and `add` to the type that the var starts with."""
    name = reader.spelling("vars", var) if isinstance(var, str) else None
    holds = reader.names.get(name or "", ("", None))[1]
    to = next((key for key in value if plain_key(key) == "to"), "to")
    # Where the var's type is unknown, which is an error already, `to` may be text as well.
    if holds in (str, None) and kind is effects.Set and isinstance(value.get(to), str):
        effect = _form(kind).read(reader, {**value, to: True}, path)
        text = constant(scalars.text(value[to]))
        return effect if effect is FAULTY else structs.replace(effect, to=text)
    faults, lost = len(reader.findings), any(map(reader.source.reported, value.values()))
    effect = _form(kind).read(reader, value, path)
    if effect is not FAULTY and holds and len(reader.findings) == faults and not lost:
        gives = effect.to.gives if kind is effects.Set else int
        if gives is not holds:
            message = f"'{var}' holds {TYPE_NAMES[holds]}, but is given {TYPE_NAMES[gives]}."
            key = to if to in value else next(k for k in value if value[k] is var)
            reader.report((*path, key), message, "A var keeps the type it starts with.", value=True)
    return effect
