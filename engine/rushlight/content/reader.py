"""Parsed TOML to models, led by their annotations.

Reading goes on past a fault, so that one run reports them all. msgspec's own converter stops at
the first, and pydantic's import alone would take up a third of the time allowed for starting.
"""

import re
from collections.abc import Callable, Collection, Mapping
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, NamedTuple, Union, get_args, get_origin

from msgspec import structs

from rushlight.content import effects, scalars
from rushlight.content.expressions import (
    QUESTIONS,
    TYPE_NAMES,
    Names,
    UndeclaredError,
    compile_expression,
    constant,
)
from rushlight.content.fields import Between, Entry, Gives, Model, Ref
from rushlight.content.findings import Finding
from rushlight.content.grammar import ExpressionError
from rushlight.content.positions import KeyPath
from rushlight.content.scalars import Mistake
from rushlight.content.source import Origin, Source, plain_key
from rushlight.content.text import suggest

# What a value reads as once its fault has been reported.
FAULTY: Any = object()

_ID = re.compile(r"\w[\w-]*")
_SINGULAR = {
    "abilities": "ability",
    "damage": "damage table",
    "enemies": "enemy",
    "event_lists": "event list",
    "people": "person",
}
# Comparing a bad word with every known one is slow in a huge file that is wrong throughout.
_MAX_COMPARISONS = 100_000


class Reference(NamedTuple):
    """One use of an id: as a key's value, or inside an expression."""

    section: str
    id: str
    path: KeyPath
    in_expression: bool = False


class Reader:
    def __init__(self, source: Source, known: Mapping[str, Collection[str]], names: Names) -> None:
        self.source = source
        self.known = known
        self.names = names
        self.findings: list[Finding] = list(source.findings)
        self.references: list[Reference] = []
        self.faults: list[KeyPath] = []
        self._broken = bool(source.findings)
        self._comparisons = 0
        self._plain_ids: dict[str, dict[str, str]] = {}

    def read(self, shape: Any, value: Any, path: KeyPath = ()) -> Any:
        return self.attempt(_reading(shape), value, path)

    def attempt(self, read: "Read", value: Any, path: KeyPath, *, key: bool = False) -> Any:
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

    def _dangling(self, section: str, id: str, known: Collection[str], offset: int) -> Mistake:
        what = _SINGULAR.get(section, section.removesuffix("s"))
        if section == "vars":
            hint = self.suggest(id, known, "Declare it under [vars].")
            return Mistake(f"The var '{id}' is used but not declared.", hint, offset)
        hint = self.suggest(id, known, f"Define it as [{section}.{id}].")
        return Mistake(f"The {what} '{id}' is not defined.", hint, offset)


Read = Callable[[Reader, Any, KeyPath], Any]


@cache
def _reading(shape: Any) -> Read:
    origin, parts = get_origin(shape), get_args(shape)
    if origin is Annotated:
        return _marked(parts[1])
    if origin in (Union, UnionType):
        options = [part for part in parts if part is not NoneType]
        return _reading(options[0]) if len(options) == 1 else _plain(scalars.any_of(options))
    if origin is Literal:
        return _plain(scalars.one_of(parts))
    if origin is tuple:
        return _list_of(parts[0])
    if origin is dict:
        return _table_of(*parts)
    if shape is effects.Effect:
        return _effect
    if issubclass(shape, Model):
        return lambda reader, value, path: _model(shape, reader, value, path)
    return _plain(scalars.READERS[shape])


def _plain(read: Callable[[Any], Any]) -> Read:
    return lambda _reader, value, _path: read(value)


def _marked(mark: Ref | Between | Gives | str) -> Read:
    if isinstance(mark, Ref):
        return lambda reader, value, path: reader.refer(mark.section, scalars.name(value), path)
    if isinstance(mark, Between):
        return _plain(lambda value: scalars.number(value, mark.low, mark.high))
    if isinstance(mark, Gives):
        return lambda reader, value, path: _expression(mark, reader, value, path)
    return _plain(scalars.READERS[mark])


def _list_of(shape: Any) -> Read:
    def read(reader: Reader, value: Any, path: KeyPath) -> Any:
        one = _reading(shape)
        if isinstance(value, list):
            found = [reader.attempt(one, each, (*path, n)) for n, each in enumerate(value)]
            return tuple(each for each in found if each is not FAULTY)
        only = one(reader, value, path)
        return FAULTY if only is FAULTY else (only,)

    return read


def _table_of(key_shape: Any, shape: Any) -> Read:
    def read(reader: Reader, value: Any, path: KeyPath) -> Any:
        read_key = _identifier if key_shape is str else _reading(key_shape)
        read_value = _reading(shape)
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


@cache
def keys_of(model: type[Model]) -> dict[str, structs.FieldInfo]:
    """A model's fields by the keys that a writer uses."""
    automatic = ("origin", "id") if issubclass(model, Entry) else ("origin",)
    return {f.encode_name: f for f in structs.fields(model) if f.name not in automatic}


@cache
def _plan(model: type[Model]) -> tuple[dict[str, tuple[str, Read]], list[str]]:
    keys = keys_of(model)
    readers = {key: (field.name, _reading(field.type)) for key, field in keys.items()}
    return readers, [key for key, field in keys.items() if field.required]


def _model(model: type[Model], reader: Reader, value: Any, path: KeyPath) -> Any:
    readers, required = _plan(model)
    found: dict[str, Any] = {}
    meant: list[str] = []
    faults = len(reader.faults)
    if model.shorthand and isinstance(value, str):
        name, read = readers[model.shorthand]
        found[name] = read(reader, value, path)
        value = {}
    for written, each in scalars.table(value).items():
        entry = readers.get(written) or readers.get(plain_key(written))
        if entry is None:
            meant += _unknown_key(reader, written, readers, path)
        elif entry[0] in found:
            reader.report((*path, written), f"'{plain_key(written)}' is given twice.", "Keep one.")
        else:
            found[entry[0]] = reader.attempt(entry[1], each, (*path, written))
    sound = {name: each for name, each in found.items() if each is not FAULTY}
    if lacking := [key for key in required if readers[key][0] not in sound]:
        for key in lacking:
            if readers[key][0] not in found and key not in meant and (path or reader.source.whole):
                hint = f"Add {key} = ... to it." if path else f"Add the [{key}] table."
                reader.report(path, f"'{key}' is missing here.", hint)
        return FAULTY
    if issubclass(model, Entry):
        sound["id"] = str(path[-1])
    built = model(origin=Origin(reader.source, path), **sound)
    # Keys that make no sense together may only be lacking one that had an error.
    if len(reader.faults) == faults and not reader.source.findings and (fault := built.fault()):
        reader.report(path, *fault)
    return built


def _unknown_key(reader: Reader, written: str, keys: Collection[str], path: KeyPath) -> list[str]:
    """Reports it, and gives the keys that it may stand for, so that they are not called missing."""
    if reader.source.reported(written):
        return list(keys)
    hint = reader.suggest(written, keys)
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
        reader.report((*path, verbs[1]), message, "Put each in its own { }.")
        return FAULTY
    kind = effects.VERBS[plain_key(verbs[0])]
    if kind is effects.Set or kind is effects.Add:
        return _var_effect(kind, reader, value, path, value[verbs[0]])
    return _model(kind, reader, value, path)


def _var_effect(kind: type[Model], reader: Reader, value: Any, path: KeyPath, var: Any) -> Any:
    """Holds `set` and `add` to the type that the var starts with."""
    name = reader.spelling("vars", var) if isinstance(var, str) else None
    holds = reader.names.get(name or "", ("", None))[1]
    to = next((key for key in value if plain_key(key) == "to"), "to")
    # Where the var's type is unknown, which is an error already, `to` may be text as well.
    if holds in (str, None) and kind is effects.Set and isinstance(value.get(to), str):
        effect = _model(kind, reader, {**value, to: True}, path)
        text = constant(scalars.text(value[to]))
        return effect if effect is FAULTY else structs.replace(effect, to=text)
    faults, lost = len(reader.findings), any(map(reader.source.reported, value.values()))
    effect = _model(kind, reader, value, path)
    if effect is not FAULTY and holds and len(reader.findings) == faults and not lost:
        gives = effect.to.gives if kind is effects.Set else int
        if gives is not holds:
            message = f"'{var}' holds {TYPE_NAMES[holds]}, but is given {TYPE_NAMES[gives]}."
            key = to if to in value else next(k for k in value if value[k] is var)
            reader.report((*path, key), message, "A var keeps the type it starts with.", value=True)
    return effect


def _expression(mark: Gives, reader: Reader, value: Any, path: KeyPath) -> Any:
    if not isinstance(value, str):
        return constant(scalars.any_of([mark.type] if mark.type else [bool, int])(value))
    names = reader.names
    if mark.inputs:
        names = {**names, **dict.fromkeys(mark.inputs, ("input", int))}
    try:
        expression = compile_expression(scalars.text(value), names, mark.type, dice=mark.dice)
    except UndeclaredError as error:
        if error.name in reader.source.unread or error.name in reader.known.get("vars", ()):
            return FAULTY
        hint = reader.suggest(error.name, names, error.hint)
        raise Mistake(str(error), hint, error.at + 1) from None
    except ExpressionError as error:
        raise Mistake(str(error), error.hint, error.at + 1) from None
    for kind, name in expression.names:
        if kind in ("var", "stat", "number"):
            section = "numbers" if kind == "number" else "vars"
            reader.references.append(Reference(section, name, path, in_expression=True))
    sound = True
    for question, subject, at in expression.questions:
        try:
            reader.refer(QUESTIONS[question][0], subject, path, at + 1)
        except Mistake as mistake:
            reader.report(path, str(mistake), mistake.hint, value=True, offset=mistake.offset)
            sound = False
    return expression if sound else FAULTY
