"""Reading single values, each with a clear word for what is wrong."""

import re
from collections.abc import Callable, Sequence
from datetime import date
from typing import Any

from rushlight.content.directions import OPPOSITE, direction
from rushlight.content.expressions import MAX_NUMBER, TYPE_NAMES
from rushlight.content.fields import Span
from rushlight.content.source import plain_key
from rushlight.content.text import one_line, printable, suggest
from rushlight.dice import notation

_KINDS = {**TYPE_NAMES, float: "a fraction", list: "a list", dict: "a table"}
_SPAN = re.compile(r"(-?\d{1,9})\s*(?:(\+)|(-)\s*(-?\d{1,9})?)?")


class Mistake(Exception):
    def __init__(self, message: str, hint: str = "", offset: int = 0) -> None:
        super().__init__(message)
        self.hint = hint
        self.offset = offset


def _wrong_type(value: Any, wanted: str, hint: str) -> Mistake:
    return Mistake(f"This should be {wanted}, not {_KINDS.get(type(value), 'a date')}.", hint)


def text(value: Any) -> str:
    if not isinstance(value, str):
        raise _wrong_type(value, "text", "Put it in double quotes.")
    return printable(value).strip()


def name(value: Any) -> str:
    if type(value) is str and value.isprintable():
        return " ".join(value.split())
    return value.isoformat() if isinstance(value, date) else one_line(text(value))


def flag(value: Any) -> bool:
    if not isinstance(value, bool):
        raise _wrong_type(value, "true or false", "Write true or false, without quotes.")
    return value


def number(value: Any, low: int = -MAX_NUMBER, high: int = MAX_NUMBER) -> int:
    if type(value) is not int:
        raise _wrong_type(value, "a whole number", "Write digits, without quotes.")
    if not low <= value <= high:
        raise Mistake("This number is out of range.", f"It goes from {low:,} to {high:,}.")
    return value


def table(value: Any) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise _wrong_type(value, "a table", "Write { key = value }, or a [header] in one bracket.")
    return value


def dice(value: Any) -> notation.Dice:
    try:
        return notation.parse(text(value))
    except notation.DiceError as error:
        raise Mistake(str(error)) from None


def span(value: Any) -> Span:
    written = str(number(value)) if type(value) is int else text(value)
    found = _SPAN.fullmatch(written.replace("–", "-"))
    if found:
        first, upward, dash, last = int(found[1]), found[2], found[3], found[4]
        if upward or (dash and not last):
            return Span(first, MAX_NUMBER) if upward else Span(-MAX_NUMBER, first)
        if first <= int(last or first):
            return Span(first, int(last or first))
    raise Mistake(f"'{value}' is not a range of results.", 'Write 3, "1-3", "7+" or "2-".')


def exit_name(value: Any) -> str:
    if type(value) is str and value in OPPOSITE:
        return value
    word = direction(name(value))
    if not re.fullmatch(r"\w[\w -]*", word):
        raise Mistake(
            f"'{value}' cannot name an exit.", "Use a direction, or a word like 'ladder'."
        )
    return word


def colour(value: Any) -> str:
    if not re.fullmatch("#[0-9a-fA-F]{6}", written := text(value)):
        raise Mistake(f"'{written}' is not a colour.", 'Write it like "#a8321e".')
    return written.lower()


def one_of(options: Sequence[str]) -> Callable[[Any], str]:
    def read(value: Any) -> str:
        word = plain_key(text(value))
        if word not in options:
            raise Mistake(f"'{value}' is not one of the choices here.", suggest(word, options))
        return word

    return read


def any_of(kinds: Sequence[type]) -> Callable[[Any], Any]:
    def read(value: Any) -> Any:
        if type(value) not in kinds:
            raise _wrong_type(value, " or ".join(_KINDS[kind] for kind in kinds), "")
        return READERS[type(value)](value)

    return read


READERS: dict[Any, Callable[[Any], Any]] = {
    str: text,
    bool: flag,
    int: number,
    Span: span,
    notation.Dice: dice,
    "name": name,
    "colour": colour,
    "tag": lambda value: name(value).lower(),
    "direction": exit_name,
}
