"""Reading text and expressions, which may hold each other."""

from collections.abc import Callable
from typing import Any

from rushlight.content import scalars
from rushlight.content.expressions import (
    FACTS,
    FORMAT_1_NAMES,
    UndeclaredError,
    compile_expression,
    constant,
    subjects,
)
from rushlight.content.fields import Gives
from rushlight.content.findings import KeyPath
from rushlight.content.grammar import ExpressionError, with_flat_dice
from rushlight.content.reader import FAULTY, Read, Reader, Reference, list_of
from rushlight.content.scalars import Mistake
from rushlight.content.source import plain_key
from rushlight.content.templates import Rotation, Template, pieces

_IN_TEXT = Gives(None)
_FLAG_WORDS = ("true", "false", "yes", "no")


def text(plain: Callable[[Any], str]) -> Read:
    def read(reader: Reader, value: Any, path: KeyPath) -> Any:
        if type(value) is dict and [*map(plain_key, value)] in (["cycle"], ["shuffle"]):
            return _rotation(read, reader, value, path)
        if type(value) is list and reader.format > 1:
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


def _rotation(read: Read, reader: Reader, value: Any, path: KeyPath) -> Any:
    ((how, written),) = value.items()
    if reader.format < 2:
        raise reader.too_new(f"'{how}'", 2)
    if not written:
        raise Mistake(f"This {how} is empty.", "List two texts or more.")
    versions = reader.attempt(list_of(read), written, (*path, how))
    if versions is FAULTY or not versions:
        return FAULTY
    key = ".".join(map(str, (reader.source.kind, *path)))
    return Rotation(versions, plain_key(how) == "shuffle", key)


def expression(mark: Gives) -> Read:
    def read(reader: Reader, value: Any, path: KeyPath) -> Any:
        if mark.flag and (not isinstance(value, str) or value.lower() in _FLAG_WORDS):
            return scalars.flag(value)
        if mark.flag and reader.format < 2:
            raise reader.too_new("A test in place of true or false", 2)
        if not isinstance(value, str):
            return constant(scalars.any_of([mark.type] if mark.type else [bool, int])(value))
        text = scalars.text(value)
        return _compiled(mark, reader, with_flat_dice(text) if reader.format < 2 else text, path)

    return read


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
            if reader.format < 2 and (
                question not in FORMAT_1_NAMES or subjects(question, subject)[1:]
            ):
                raise reader.too_new(f"{question}()", 2, first + at - len(question) - 1)
            for section, id in subjects(question, subject):
                reader.refer(section, id, path, first + at)
        except Mistake as mistake:
            reader.report(path, str(mistake), mistake.hint, value=True, offset=mistake.offset)
            sound = False
    return expression if sound else FAULTY
