"""Parsed TOML to models, led by their annotations.

Reading goes on past a fault, so that one run reports them all. msgspec's own converter stops at
the first, and pydantic's import alone would take up a third of the time allowed for starting.
"""

import re
from collections.abc import Callable, Collection, Mapping
from functools import cache, partial
from types import NoneType, UnionType
from typing import Annotated, Any, ForwardRef, Literal, NamedTuple, Union, get_args, get_origin

from msgspec import NODEFAULT, structs

from rushlight.content import effects, scalars
from rushlight.content.expressions import (
    FACTS,
    FORMAT_1_NAMES,
    TYPE_NAMES,
    Names,
    UndeclaredError,
    compile_expression,
    constant,
    subjects,
)
from rushlight.content.fields import Between, Entry, Gives, Line, Model, Ref, Since, Text
from rushlight.content.findings import Finding
from rushlight.content.flat_dice import kept_flat
from rushlight.content.grammar import ExpressionError, with_flat_dice
from rushlight.content.positions import KeyPath
from rushlight.content.scalars import Mistake
from rushlight.content.source import Origin, Source, plain_key
from rushlight.content.templates import Rotation, Template, pieces
from rushlight.content.text import suggest
from rushlight.content.triggers import EVENTS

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
_MAX_KEY_HINTS = 2_000
_IN_TEXT = Gives(None)


def singular(section: str) -> str:
    return _SINGULAR.get(section, section.removesuffix("s"))


class Reference(NamedTuple):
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


@cache
def _reading(shape: Any) -> Read:
    origin, parts = get_origin(shape), get_args(shape)
    if origin is Annotated:
        return _reading(parts[0]) if isinstance(parts[1], Since) else _marked(parts[1])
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
        return partial(_model, shape)
    return _plain(scalars.READERS[shape])


def _plain(read: Callable[[Any], Any]) -> Read:
    return lambda _reader, value, _path: read(value)


def _marked(mark: Ref | Between | Gives | str) -> Read:
    if isinstance(mark, Ref):
        return partial(_reference, mark.section)
    if isinstance(mark, Between):
        return _plain(lambda value: scalars.number(value, mark.low, mark.high))
    if isinstance(mark, Gives):
        return partial(_expression, mark)
    if mark == "event":
        return _event
    if mark in ("text", "line"):
        return _text(scalars.text if mark == "text" else scalars.name)
    return _plain(scalars.READERS[mark])


def _reference(section: str, reader: Reader, value: Any, path: KeyPath) -> str:
    if isinstance(value, bool):
        raise Mistake(f"This should name the {singular(section)}.", "Write its id, in quotes.")
    return reader.refer(section, scalars.name(value), path)


def _event(reader: Reader, value: str, _path: KeyPath) -> str:
    if plain_key(value) not in EVENTS:
        from rushlight.content.key_hints import event_meant

        hint = reader.suggest(event_meant(value), EVENTS, f"The events are: {', '.join(EVENTS)}.")
        raise Mistake(f"There is no event '{value}'.", hint)
    return plain_key(value)


def _text(plain: Callable[[Any], str]) -> Read:
    def read(reader: Reader, value: Any, path: KeyPath) -> Any:
        if isinstance(value, dict) and [*map(plain_key, value)] in (["cycle"], ["shuffle"]):
            return _rotation(plain, reader, value, path)
        if isinstance(value, list) and reader.format > 1:
            hint = "For versions that take turns, write { cycle = [...] } or { shuffle = [...] }."
            raise Mistake("This should be text, not a list.", hint)
        written = plain(value)
        braces = reader.format > 1 and ("{" in written or "}" in written)
        return _template(reader, written, path) if braces else written

    return read


def _template(reader: Reader, written: str, path: KeyPath) -> Any:
    parts: list[Any] = []
    try:
        for piece, at in pieces(written):
            parts.append(piece if at is None else _compiled(_IN_TEXT, reader, piece, path, at))
    except ExpressionError as error:
        raise Mistake(str(error), error.hint, error.at + 1) from None
    if any(part is FAULTY for part in parts):
        return FAULTY
    plain = all(isinstance(part, str) for part in parts)
    return "".join(parts) if plain else Template(written, tuple(parts))


def _rotation(read: Callable[[Any], str], reader: Reader, value: Any, path: KeyPath) -> Any:
    ((how, written),) = value.items()
    if reader.format < 2:
        raise reader.too_new(f"'{how}'", 2)
    if not written:
        raise Mistake(f"This {how} is empty.", "List two texts or more.")
    shape = tuple[Text, ...] if read is scalars.text else tuple[Line, ...]
    versions = reader.read(shape, written, (*path, how))
    if versions is FAULTY or not versions:
        return FAULTY
    key = ".".join(map(str, (reader.source.kind, *path)))
    return Rotation(versions, plain_key(how) == "shuffle", key)


def _list_of(shape: Any) -> Read:
    one = _reading(shape)

    def read(reader: Reader, value: Any, path: KeyPath) -> Any:
        if isinstance(value, list):
            found = [reader.attempt(one, each, (*path, n)) for n, each in enumerate(value)]
            return tuple([each for each in found if each is not FAULTY])
        only = one(reader, value, path)
        return FAULTY if only is FAULTY else (only,)

    return read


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


@cache
def keys_of(model: type[Model]) -> dict[str, structs.FieldInfo]:
    """A model's fields by the keys that a writer uses."""
    automatic = ("origin", "id") if issubclass(model, Entry) else ("origin",)
    return {f.encode_name: f for f in structs.fields(model) if f.name not in automatic}


def fields_of(model: type[Model]) -> dict[str, str]:
    """Only the names of those fields, which is far quicker than resolving their types."""
    return _plan(model).fields


def since(shape: Any) -> int:
    """The first format that has a key of this type."""
    return next((m.format for m in getattr(shape, "__metadata__", ()) if isinstance(m, Since)), 1)


def _is_quoted(shape: Any) -> bool:
    parts = () if getattr(shape, "__origin__", None) is Literal else getattr(shape, "__args__", ())
    return isinstance(shape, str | ForwardRef) or any(map(_is_quoted, parts))


@cache
def _resolved(shape: Any) -> Any:
    """How it is read and its first format, or None while part of it is a name in quotes."""
    return None if _is_quoted(shape) else (_reading(shape), since(shape))


class _Plan(dict[str, tuple[str, Read, int] | None]):
    """For each key that has been met: its field, how it is read, and the first format to have it.

    An unknown key gives None. Files use few keys, and `keys_of` would work out every one.
    """

    def __init__(self, model: type[Model]) -> None:
        self._model = model
        self.has_id = issubclass(model, Entry)
        keys, defaults = model.__struct_encode_fields__, model.__struct_defaults__
        self.fields = dict(zip(keys, model.__struct_fields__, strict=True))
        for automatic in ("origin", "id") if self.has_id else ("origin",):
            del self.fields[automatic]
        pairs = zip(reversed(keys), reversed(defaults), strict=False)
        optional = {key for key, default in pairs if default is not NODEFAULT}
        self.required = [key for key in self.fields if key not in optional]
        self.needed = {self.fields[key] for key in self.required}

    def __missing__(self, written: str) -> tuple[str, Read, int] | None:
        key = written if written in self.fields else plain_key(written)
        if key in self.fields and key not in self:
            name = self.fields[key]
            owners = (getattr(each, "__annotations__", {}) for each in self._model.__mro__)
            shape = next(own[name] for own in owners if name in own)
            read, first = _resolved(shape) or _resolved(keys_of(self._model)[key].type)
            self[key] = name, read, first
        return self.get(key)


_plan = cache(_Plan)


def _model(model: type[Model], reader: Reader, value: Any, path: KeyPath) -> Any:
    plan = _plan(model)
    found: dict[str, Any] = {}
    meant: list[str] = []
    faults = len(reader.faults)
    if model.shorthand and isinstance(value, str) and (entry := plan[model.shorthand]):
        found[entry[0]] = entry[1](reader, value, path)
        value = {}
    elif model.one_of:
        _require_one(model, reader, scalars.table(value), path)
    for written, each in scalars.table(value).items():
        entry = plan[written]
        if entry is None:
            meant += _unknown_key(reader, written, plan.fields, path)
        elif entry[2] > reader.format:
            mistake = reader.too_new(f"'{written}'", entry[2])
            reader.report((*path, written), str(mistake), mistake.hint)
        elif entry[0] in found:
            reader.report((*path, written), f"'{plain_key(written)}' is given twice.", "Keep one.")
        else:
            found[entry[0]] = reader.attempt(entry[1], each, (*path, written))
    sound = found
    if FAULTY in found.values():
        sound = {name: each for name, each in found.items() if each is not FAULTY}
    if not sound.keys() >= plan.needed:
        _report_missing(plan, reader, found, meant, path)
        return FAULTY
    if plan.has_id:
        sound["id"] = str(path[-1])
    built = model(origin=Origin(reader.source, path), **sound)
    built = kept_flat(built) if "dice" in sound and reader.format < 2 else built
    # Keys that make no sense together may only be lacking one that had an error.
    if len(reader.faults) == faults and not reader.source.findings and (fault := built.fault()):
        reader.report(path, *fault)
    return built


def _report_missing(
    plan: _Plan, reader: Reader, found: dict[str, Any], meant: list[str], path: KeyPath
) -> None:
    for key in plan.required:
        if plan.fields[key] not in found and key not in meant and (path or reader.source.whole):
            hint = f"Add {key} = ... to it." if path else f"Add the [{key}] table."
            reader.report(path, f"'{key}' is missing here.", hint)


def _require_one(model: type[Model], reader: Reader, table: dict[str, Any], path: KeyPath) -> None:
    keys = [plain_key(key) for key in table]
    given = [key for key in keys if key in model.one_of]
    if len(given) > 1:
        reader.report(path, f"This cannot have both '{given[0]}' and '{given[1]}'.", "Keep one.")
    elif not given and all(key in keys_of(model) for key in keys):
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
        reader.report((*path, verbs[1]), message, "Put each in its own { }.")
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
    text = scalars.text(value)
    return _compiled(mark, reader, with_flat_dice(text) if reader.format < 2 else text, path)


def _compiled(mark: Gives, reader: Reader, text: str, path: KeyPath, start: int = 0) -> Any:
    """`start` is where the expression stands in its string."""
    names, first = reader.names, start + 1
    if mark.inputs:
        names = {**names, **dict.fromkeys(mark.inputs, ("input", int))}
    try:
        expression = compile_expression(text, names, mark.type, dice=mark.dice)
    except UndeclaredError as error:
        if error.name in reader.source.unread or error.name in reader.known.get("vars", ()):
            return FAULTY
        if error.name in FACTS:
            raise reader.too_new(f"'{error.name}'", 2, first + error.at) from None
        hint = reader.suggest(error.name, names, error.hint)
        raise Mistake(str(error), hint, first + error.at) from None
    except ExpressionError as error:
        raise Mistake(str(error), error.hint, first + error.at) from None
    for kind, name in expression.names:
        if kind in ("var", "stat", "number"):
            section = "numbers" if kind == "number" else "vars"
            reader.references.append(Reference(section, name, path, in_expression=True))
    sound = True
    for question, subject, at in expression.questions:
        try:
            if reader.format < 2 and question not in FORMAT_1_NAMES:
                raise reader.too_new(f"{question}()", 2, first + at - len(question) - 1)
            for section, id in subjects(question, subject):
                reader.refer(section, id, path, first + at)
        except Mistake as mistake:
            reader.report(path, str(mistake), mistake.hint, value=True, offset=mistake.offset)
            sound = False
    return expression if sound else FAULTY
