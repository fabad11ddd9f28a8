"""The JSON Schema of adventure files, drawn from the models and their docstrings."""

import ast
import inspect
import json
import re
from collections.abc import Iterable
from functools import cache
from itertools import pairwise
from types import ModuleType, NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from rushlight.content import effects, treasury
from rushlight.content.adventure import Adventure, Imprint
from rushlight.content.directions import OPPOSITE
from rushlight.content.expressions import MAX_NUMBER, TYPE_NAMES
from rushlight.content.fields import Between, Gives, Model, Ref, Since, Span
from rushlight.content.keys import keys_of
from rushlight.content.load import standard_library
from rushlight.content.triggers import EVENTS
from rushlight.dice.notation import Dice

Schema = dict[str, Any]

_AMERICAN = (("armour", "armor"), ("licence", "license"), ("colours", "colors"))
# Tombi takes a table to be closed unless it is told otherwise.
_OPEN: Schema = {"additionalProperties": True}
_JSON_TYPES = {str: "string", bool: "boolean", int: "integer"}
_SCALARS: dict[type, Schema] = {
    str: {"type": "string"},
    bool: {"type": "boolean"},
    int: {"type": "integer", "minimum": -MAX_NUMBER, "maximum": MAX_NUMBER},
    Span: {"type": ["integer", "string"], "pattern": r"^\s*-?\d+\s*(\+|[-–]\s*(-?\d+)?)?\s*$"},
    Dice: {"type": "string", "description": "Dice, such as `2d6`.", "examples": ["d6", "2d6"]},
}


def adventure_schema() -> Schema:
    """Fits any one file of an adventure, so no section is required. Draft 7 suits most editors."""
    builder = _Builder()
    top = builder.table(Adventure)
    del top["if"], top["then"]
    top["properties"]["library"] = builder.table(Imprint)
    return {
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "Rushlight adventure",
        "x-tombi-toml-version": "v1.1.0",  # or Tombi holds the file to TOML 1.0
        **top,
        "definitions": dict(sorted(builder.definitions.items())),
    }


def schema_text() -> str:
    return json.dumps(adventure_schema(), indent=2) + "\n"


def key_docs(model: type[Model]) -> dict[str, str]:
    """The docstring under each field, by the field's name, inherited ones included."""
    docs: dict[str, str] = {}
    for ancestor in reversed(model.__mro__):
        if issubclass(ancestor, Model) and (module := inspect.getmodule(ancestor)):
            docs |= _field_docs(module).get(ancestor.__name__, {})
    return docs


@cache
def _field_docs(module: ModuleType) -> dict[str, dict[str, str]]:
    """Python keeps no docstring for a field, so they are read from the source."""
    docs: dict[str, dict[str, str]] = {}
    for node in ast.parse(inspect.getsource(module)).body:
        if isinstance(node, ast.ClassDef):
            for pair in pairwise(node.body):
                match pair:
                    case ast.AnnAssign(ast.Name(name)), ast.Expr(ast.Constant(str(doc))):
                        docs.setdefault(node.name, {})[name] = " ".join(doc.split())
    return docs


class _Builder:
    def __init__(self) -> None:
        self.definitions: dict[str, Schema] = {}

    def table(self, model: type[Model]) -> Schema:
        docs, properties = key_docs(model), {}
        for key, field in keys_of(model).items():
            properties[key] = schema = dict(self._shape(field.type))
            if doc := docs.get(field.name) or schema.get("description"):
                schema["description"] = doc
            if type(field.default) in _JSON_TYPES and field.default != "":
                schema["default"] = field.default
        table = _described(model) | _closed(properties)
        required = [key for key, field in keys_of(model).items() if field.required]
        needs: Schema = _OPEN | {"required": required} if required else {}
        if model.one_of:
            needs |= _OPEN
            needs["oneOf"] = [_OPEN | {"required": [key]} for key in model.one_of]
        # A key in capitals may be the one that is required.
        lower_case = _OPEN | {"propertyNames": {"pattern": "^[^A-Z]*$"}}
        return table | ({"if": lower_case, "then": needs} if needs else {})

    def _shape(self, shape: Any) -> Schema:
        origin, parts = get_origin(shape), get_args(shape)
        if origin is Annotated and parts[1] in ("text", "line"):
            return {"allOf": [self._text()]}
        if origin is Annotated:
            return self._shape(parts[0]) if isinstance(parts[1], Since) else _marked(parts[1])
        if origin in (Union, UnionType):
            options = [part for part in parts if part is not NoneType]
            if len(options) == 1:
                return self._shape(options[0])
            return {"type": [_JSON_TYPES[option] for option in options]}
        if origin is Literal:
            return {
                "anyOf": [
                    {"enum": list(parts)},
                    {"type": "string", "pattern": _any_spelling(parts)},
                ]
            }
        if origin is tuple:
            one = self._shape(parts[0])
            # A list of one may be written without its brackets.
            return _about(one) | {"anyOf": [{"type": "array", "items": one}, one]}
        if origin is dict:
            return self._keyed(*parts)
        if issubclass(shape, Model):
            # Draft 7 ignores whatever stands beside a $ref.
            return _described(shape) | {"allOf": [self._defined(shape)]}
        return _SCALARS[shape]

    def _text(self) -> Schema:
        itself = {"$ref": "#/definitions/Text"}
        versions = {"anyOf": [{"type": "array", "items": itself, "minItems": 1}, itself]}
        rotation = _closed({"cycle": versions, "shuffle": versions})
        self.definitions["Text"] = {
            "anyOf": [{"type": "string"}, rotation | {"minProperties": 1, "maxProperties": 1}]
        }
        return itself

    def _keyed(self, key: Any, shape: Any) -> Schema:
        entry = self._shape(shape)
        if "event" in get_args(key):
            return _closed(
                {
                    name: entry | {"description": f"Runs when {e.when}."}
                    for name, e in EVENTS.items()
                }
            )
        schema = _about(entry) | {"type": "object", "additionalProperties": entry}
        if key is str:
            # Not \w, which in an editor's regular expressions leaves out accented letters.
            schema["propertyNames"] = {"pattern": r"^[^\s.]+$"}
        elif "direction" in get_args(key):
            schema["properties"] = dict.fromkeys(OPPOSITE, entry)
        return schema

    def _defined(self, model: type[Model]) -> Schema:
        name = model.__name__
        if not issubclass(model, effects.Effect) and hasattr(effects, name):
            name += "Table"  # an enemy's Move is not the effect
        if name not in self.definitions:
            self.definitions[name] = {}  # effects hold effects
            if model is effects.Effect:
                schema: Schema = {"anyOf": [self._defined(kind) for kind in effects.VERBS.values()]}
            elif model.shorthand:
                short = self._shape(keys_of(model)[model.shorthand].type)
                schema = {"anyOf": [self.table(model), short]}
            else:
                schema = self.table(model)
            self.definitions[name] = schema
        return {"$ref": f"#/definitions/{name}"}


def _closed(properties: Schema) -> Schema:
    """A table with only these keys. The reader takes their other spellings, so this does too."""
    others = {
        other: schema
        for key, schema in properties.items()
        for other in (key.replace("_", "-"), *(key.replace(*pair) for pair in _AMERICAN))
        if other != key
    }
    return {
        "type": "object",
        "properties": properties | others,
        "patternProperties": {_any_spelling(properties): True},
        "additionalProperties": False,
    }


def _any_spelling(words: Iterable[str]) -> str:
    """JSON Schema's patterns have no flag for case."""
    spelt = dict.fromkeys(word.replace(*pair) for word in words for pair in (("", ""), *_AMERICAN))
    either = re.sub("[a-z]", lambda found: f"[{found[0]}{found[0].upper()}]", "|".join(spelt))
    return f"^({either.replace('_', '[-_ ]')})$"


def _marked(mark: Ref | Between | Gives | str) -> Schema:
    if isinstance(mark, Between):
        return {"type": "integer", "minimum": mark.low, "maximum": mark.high}
    if isinstance(mark, Gives):
        kinds = [mark.type] if mark.type else [bool, int]
        gives = " or ".join(TYPE_NAMES[kind] for kind in kinds)
        return {
            "type": ["string", *(_JSON_TYPES[kind] for kind in kinds)],
            "description": f"An expression that gives {gives}.",
        }
    if mark == "colour":
        return {"type": "string", "pattern": "^#[0-9a-fA-F]{6}$"}
    if not isinstance(mark, Ref):
        return {"type": "string"}
    schema: Schema = {"type": "string", "description": f"An id from [{mark.section}]."}
    if standard := [*getattr(standard_library(), mark.section, ()), *treasury.ids(mark.section)]:
        schema["examples"] = standard
    return schema


def _described(model: type[Model]) -> Schema:
    return {"description": " ".join(model.__doc__.split())} if model.__doc__ else {}


def _about(schema: Schema) -> Schema:
    return {"description": schema["description"]} if "description" in schema else {}
