"""The figure in a sentence, and whether it sets, shifts or scales what is there."""

import re
from fractions import Fraction
from typing import Literal, NamedTuple

from rushlight.content.expressions import MAX_NUMBER
from rushlight.dice import notation
from rushlight.workshop.packs.edits import FixError
from rushlight.workshop.packs.grammar.words import DICE, Words, words

Value = int | str

_UNITS = r"minutes?|mins?|hours?|hrs?|rounds?|days?"
_FIGURE = re.compile(
    rf"(?<![\w.+-])(?P<sign>[+-]?)(?P<value>{DICE}|\d+)(?![\w%]|[.,/+-]\d|\+)"
    rf"(?P<between> (?:more|extra|fewer|less))?(?: (?P<unit>{_UNITS})\b)?"
)
_OLD = rf"(?:an? |the )?(?P<old>{DICE}|\d+)(?: (?P<unit>{_UNITS})\b)?"
_FORMERLY = (
    rf",? (?:instead of|rather than|not|up from|down from) {_OLD}$",
    rf"\bfrom {_OLD}(?= to )",
)
_UP = r"\b(?:rais\w+|increas\w+|boost\w*|bump\w*|extend\w*|lengthen\w*|buff|up)\b"
_DOWN = r"\b(?:lower\w*|reduc\w+|decreas\w+|cut|drop\w*|shorten\w*|nerf|down)\b"
_MORE = r"\b(?:more|extra|additional|longer|higher|add(?:s|ed)?|plus)\b"
_LESS = r"\b(?:less|fewer|shorter|lower|cheaper|subtracts?|minus)\b"
_SCALES = {
    r"\b(?:doubles?d?|twice(?: as (?:long|much|many))?)\b": Fraction(2),
    r"\b(?:triples?d?|trebles?d?|3 times(?: as (?:long|much|many))?)\b": Fraction(3),
    r"\b(?:halves?d?|half(?: as (?:long|much|many))?)\b": Fraction(1, 2),
}
_HEAD = re.compile(
    r"(?P<dice>\d*d\d+(?:[kd][hl]?\d*)?)?\s*(?P<flat>[+-]?\s*\d+)?(?P<tail>\s*[+-].*)?"
)


class Figure(NamedTuple):
    how: Literal["set", "shift", "signed", "scale"]
    """`signed` is a bare +2, which sets a bonus but shifts anything else."""
    value: Value | Fraction
    rest: Words
    """The other words of the sentence."""
    unit: str = ""
    old: Value | None = None
    """What the sentence says that it was."""
    toward: int = 0
    """Which way the sentence says that it goes."""
    assigned: bool = False
    """It follows 'to' or 'is', and so is the very value."""
    has_sign: bool = False


def figure(text: str) -> Figure | None:
    """None unless the text has exactly one, and is clear about what it does."""
    text = re.sub(r"\b(?:is|are|be) free\b|\bcosts? nothing\b", "cost 0", text)
    if re.search(r"\b(?:with|have|gets?|deals?) up to\b", text):
        return None
    if re.search(r"\w (?:half|twice|double|triple) (?:of )?(?:your|their|its|the hero)\b", text):
        raise FixError("The grammar cannot take a share of what a hero has. Give a number or dice.")
    old, text = _formerly(text)
    scales = [(said, by) for each, by in _SCALES.items() if (said := re.search(each, text))]
    if scales:
        return Figure("scale", scales[0][1], words(text.replace(scales[0][0][0], " ", 1)))
    found = list(_FIGURE.finditer(text))
    if len(found) != 1:
        return None
    (one,) = found
    value, before = _value(one["value"]), text[: one.start()]
    rest = f"{before} {one['between'] or ''} {text[one.end() :]}"
    unit = one["unit"] or ""
    if re.search(r"\bto (?:an? )?$", before) and (way := _way(rest, _UP, _DOWN)):
        value = -value if one["sign"] == "-" and isinstance(value, int) else value
        left = words(re.sub(f"{_UP}|{_DOWN}", " ", rest))
        return Figure("set", value, left, unit, old, way, assigned=True)
    verbs = (f"{_UP}|", f"{_DOWN}|") if before.endswith("by ") else ("", "")
    up, down = verbs[0] + _MORE, verbs[1] + _LESS
    way, sign = _way(rest, up, down), -1 if one["sign"] == "-" else 1
    if way and sign > 0:
        left = words(re.sub(rf"{up}|{down}|\b(?:by|from|than before)\b", " ", rest))
        return Figure("shift", _times(value, way), left, unit)
    assigned = re.search(r"(?:\b(?:to|is|are|be|becomes?)(?: now)?|=) $", before)
    how: Literal["set", "signed"] = "signed" if one["sign"] and not assigned else "set"
    read = Figure(how, _times(value, sign), words(rest), unit, old)
    return read._replace(assigned=bool(assigned), has_sign=bool(one["sign"]))


def _formerly(text: str) -> tuple[Value | None, str]:
    for pattern in _FORMERLY:
        if found := re.search(pattern, text):
            old = _value(found["old"])
            in_hours = (found["unit"] or "").startswith("h")
            return _times(old, 60 if in_hours else 1), text.replace(found[0], "", 1)
    return None, text


def _way(text: str, up: str, down: str) -> int:
    """Both at once is no way at all, and leaves the words to be refused."""
    return bool(re.search(up, text)) - bool(re.search(down, text))


def _value(written: str) -> Value:
    if "d" in written:
        return dice(written).text
    if len(written) > len(str(MAX_NUMBER)):
        raise FixError(f"That number passes the limit of {MAX_NUMBER:,}.")
    return int(written)


def dice(written: str) -> notation.Dice:
    try:
        return notation.parse(written)
    except notation.DiceError as error:
        raise FixError(str(error)) from None


def _times(value: Value, by: int) -> Value:
    if isinstance(value, int):
        return value * by
    return value if by > 0 else negated(value)


def negated(value: Value) -> Value:
    if isinstance(value, int):
        return -value
    return f"-({value})" if re.search(r"[+-]", value) else f"-{value}"


def own_part(current: Value) -> tuple[Value, str]:
    """`1d6 + rest_bonus` is 1d6 of its own, and a tail that a new figure leaves in place."""
    found = _HEAD.fullmatch(current) if isinstance(current, str) else None
    if not found or not (found["dice"] or found["flat"]) or re.search(r"d\d", found["tail"] or ""):
        return current, ""
    own = ((found["dice"] or "") + (found["flat"] or "")).replace(" ", "")
    return own if found["dice"] else int(own), (found["tail"] or "").strip()


def _joined(own: Value, tail: str) -> Value:
    return f"{own} {tail}" if tail else own


def replaced(current: Value, new: Value) -> Value:
    return _joined(new, own_part(current)[1])


def shifted(current: Value, by: Value) -> Value:
    own, tail = own_part(current)
    if isinstance(by, str):
        return f"{current} {'- ' + by[1:] if by[0] == '-' else '+ ' + by}" if current else by
    if isinstance(own, int):
        return _joined(own + by, tail)
    stem, flat = own, 0
    if found := re.fullmatch(r"(.*[\w)]) *([+-]) *(\d{1,9})", own):
        stem, flat = found[1], int(found[2] + found[3])
    flat += by
    return _joined(stem + f" {'+' if flat > 0 else '-'} {abs(flat)}" * bool(flat), tail)


def scaled(current: Value, by: Fraction, what: str) -> Value:
    if isinstance(current, str):
        return f"({current}) {f'* {by}' if by > 1 else f'/ {1 / by}'}"
    if (current * by).denominator > 1:
        raise FixError(f"{what} is {current}, which does not halve evenly. Give the number.")
    return int(current * by)


def same(one: Value, other: Value) -> bool:
    first, second = (re.sub(r"\b1d", "d", str(each)).replace(" ", "") for each in (one, other))
    return first == second
