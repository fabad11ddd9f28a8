"""The figures in a sentence, and whether each sets, shifts or scales what is there."""

import re
from collections.abc import Iterator
from fractions import Fraction
from typing import Literal, NamedTuple

from rushlight.content.expressions import MAX_NUMBER
from rushlight.dice import notation
from rushlight.workshop.packs.edits import FixError
from rushlight.workshop.packs.matcher.words import DICE, Fit, tokens, words

Value = int | str

UNITS = r"minutes?|mins?|hours?|hrs?|rounds?|turns?|days?"
_FIGURE = re.compile(
    rf"(?<![\w.+-])(?P<sign>[+-]?)(?P<value>{DICE}|\d+)(?![\w%]|[.,/+-]\d)"
    rf"(?P<between> (?:more|extra|fewer|less))?(?: (?P<unit>{UNITS})\b)?"
)
_OLD = rf"(?:an? |the |just )?(?:usual |normal )?[+-]?(?P<old>{DICE}|\d+)(?: (?P<unit>{UNITS})\b)?"
_FORMERLY = (
    rf",? (?:instead of|rather than|not|up from|down from|in place of|was) {_OLD}(?: \w+$)?",
    rf"\bfrom {_OLD}(?=(?: \w+)? to )",
)
_UP = r"\b(?:rais\w+|increas\w+|boost\w*|bump\w*|extend\w*|lengthen\w*|buff|(?:goes |go )?up)\b"
_DOWN = r"\b(?:lower\w*|reduc\w+|decreas\w+|cut|drop\w*|shorten\w*|nerf|(?:goes |go )?down)\b"
_MORE = r"\b(?:more|extra|additional|longer|higher|add(?:s|ed)?|bigger)\b"
_LESS = r"\b(?:less|fewer|shorter|lower|cheaper|subtracts?|smaller)\b"
_AT_MOST = r"\b(?:(?:go )?up to|at most|tops? out|(?:no|not|never)\b(.*?) (?:\w+ than|above|past))"
_NONE = r"\b(?:no|not|never|nothing|none|free|remove|rid|scrap|without)\b(?: any\w*)?"
_SCALES = {
    r"\b(?:doubles?d?|twice(?: as (?:long|much|many))?)\b": Fraction(2),
    r"\b(?:triples?d?|trebles?d?|3 times(?: as (?:long|much|many))?)\b": Fraction(3),
    r"\b(?:halves?d?|half(?: as (?:long|much|many))?)\b": Fraction(1, 2),
    r"\btwice as (?:fast|often|quickly)\b": Fraction(1, 2),
    r"\bhalf as (?:fast|often)\b": Fraction(2),
}
_IMPLIED = {"second": 2, "twice": 2, "couple": 2, "once": 1, "single": 1, "first": 1, "an?": 1}
_HEAD = re.compile(
    r"(?P<dice>\d*d\d+(?:[kd][hl]?\d*)?)?\s*(?P<flat>[+-]?\s*\d+)?(?P<tail>\s*[+-].*)?"
)


class Figure(NamedTuple):
    how: Literal["set", "shift", "signed", "scale", "cap"]
    """`signed` is a bare +2, which sets a bonus but shifts anything else."""
    value: Value | Fraction
    rest: list[str]
    """The other words of the sentence."""
    unit: str = ""
    old: Value | None = None
    """What the sentence says that it was."""
    toward: int = 0
    """Which way the sentence says that it goes."""
    assigned: bool = False
    """It follows 'to' or 'is', and so is the very value."""
    has_sign: bool = False
    extra: bool = False
    """Of a bonus, "two extra" may be all of it, or two more than now."""
    implied: bool = False
    """It is only a guess, as is the 0 of "no" or the 1 of "a"."""

    def against(self, *was: Value) -> Fit:
        """What "instead of 16" says for or against a place that holds any of these."""
        if self.old is None or any(same(self.old, each) for each in was):
            return Fit(0 if self.old is None else 0.8)
        return Fit(-0.4, doubts=(f"It is {was[0]} in this pack, not {self.old}.",))


def figures(text: str) -> Iterator[Figure]:
    """Every way to take one figure from the text. Any others stay among the words."""
    text = re.sub(r"\b(?:is|are|be) free\b|\bcosts? nothing\b", "cost 0", text)
    text = re.sub(r"\bminus (?=\d)", "-", re.sub(r"\bplus (?=\d)", "+", text))
    text = re.sub(r"\b(?:an? (?=(?:extra|additional|bonus) [a-z]{2})|another )", "1 more ", text)
    old = None
    if was := next(filter(None, (re.search(each, text) for each in _FORMERLY)), None):
        old = times(_value(was["old"]), 60 if (was["unit"] or "").startswith("h") else 1)
        text = text.replace(was[0], "", 1)
    for pattern, by in _SCALES.items():
        if said := re.search(pattern, text):
            share = bool(re.match(r" (?:of )?(?:your|their|its|my)\b", text[said.end() :]))
            rest = words(text.replace(said[0], " ", 1))
            yield Figure("scale", by, rest, assigned=" as " in said[0], implied=share)
    capped = re.sub(_AT_MOST, r" \1 max ", text)
    for one in _FIGURE.finditer(capped) if capped != text else ():
        yield list(_stated(capped, one, old))[-1]._replace(how="cap", assigned=True)
    for one in _FIGURE.finditer(text):
        yield from _stated(text, one, old)
    if re.search(_NONE, text) and capped == text:
        rest = words(re.sub(r"\b1\b", " ", re.sub(_NONE, " ", text.replace("free", "cost"))))
        yield Figure("set", 0, rest, old=old, assigned=True, implied=True)
    elif not _FIGURE.search(text):
        for word, value in _IMPLIED.items():
            if re.search(rf"\b{word}\b", text):
                yield Figure("set", value, words(re.sub(rf"\b{word}\b", "", text)), implied=True)


def _stated(text: str, one: re.Match[str], old: Value | None) -> Iterator[Figure]:
    sign, before = -1 if one["sign"] == "-" else 1, text[: one.start()]
    value, unit = times(_value(one["value"]), sign), one["unit"] or ""
    rest = f"{before} {one['between'] or ''} {text[one.end() :].removeprefix('+')}"
    if re.search(r"\bto (?:an? )?$", before) and (way := _way(rest, _UP, _DOWN)):
        left = words(re.sub(f"{_UP}|{_DOWN}", " ", rest))
        at_most = re.search(r"\b(?:with|have|hold|gets?|deals?|go) up to $", before)
        way *= not before.endswith("up to ")
        yield Figure("set", value, left, unit, old, way, assigned=True, implied=bool(at_most))
        return
    verbs = (f"{_UP}|", f"{_DOWN}|") if before.endswith("by ") else ("", "")
    up, down = verbs[0] + _MORE, verbs[1] + _LESS
    if (way := _way(rest, up, down)) and sign > 0:
        left = words(re.sub(rf"{up}|{down}|\b(?:by|from|than (?:before|usual))\b", " ", rest))
        # "Talents raise a score by 1" says what they do, and not that they do 1 more.
        acts = re.search(f" (?:{_UP}|{_DOWN}) .+ by $", f"{' '.join(tokens(before))} ")
        extra = bool(re.search(r"\b(?:extra|additional)\b", rest))
        yield Figure("shift", times(value, way), left, unit, extra=extra, implied=bool(acts))
    assigned = bool(re.search(r"(?:\b(?:to|is|are|be|becomes?)(?: now)?|=) $", before))
    how: Literal["set", "signed"] = "signed" if one["sign"] and not assigned else "set"
    yield Figure(how, value, words(rest), unit, old, 0, assigned, bool(one["sign"]))


def _way(text: str, up: str, down: str) -> int:
    """Both at once is no way at all, and leaves the words to be refused."""
    return bool(re.search(up, text)) - bool(re.search(down, text))


def _value(written: str) -> Value:
    if written.isdigit() and len(written) > len(str(MAX_NUMBER)):
        raise FixError(f"That number passes the limit of {MAX_NUMBER:,}.")
    try:
        return notation.parse(written).text if "d" in written else int(written)
    except notation.DiceError as error:
        raise FixError(str(error)) from None


def times(value: Value, by: int) -> Value:
    """Of dice, only the sign is changed."""
    if isinstance(value, int):
        return value * by
    return value if by > 0 else f"-({value})" if re.search(r"[+-]", value) else f"-{value}"


def own_part(current: Value) -> tuple[Value, str]:
    """`1d6 + rest_bonus` is 1d6 of its own, and a tail that a new figure leaves in place."""
    found = _HEAD.fullmatch(current) if isinstance(current, str) else None
    if not found or not (found["dice"] or found["flat"]) or re.search(r"d\d", found["tail"] or ""):
        return current, ""
    own = ((found["dice"] or "") + (found["flat"] or "")).replace(" ", "")
    return own if found["dice"] else int(own), (found["tail"] or "").strip()


def replaced(current: Value, new: Value) -> Value:
    tail = own_part(current)[1]
    return f"{new} {tail}" if tail else new


def shifted(current: Value, by: Value) -> Value:
    own = own_part(current)[0]
    if isinstance(by, str):
        return f"{current} {'- ' + by[1:] if by[0] == '-' else '+ ' + by}" if current else by
    if isinstance(own, int):
        return replaced(current, own + by)
    if found := re.fullmatch(r"(.*[\w)]) *([+-]) *(\d{1,9})", own):
        own, by = found[1], by + int(found[2] + found[3])
    return replaced(current, f"{own} {'+' if by > 0 else '-'} {abs(by)}" if by else own)


def scaled(current: Value, by: Fraction) -> Value:
    if isinstance(current, str):
        return f"({current}) {f'* {by}' if by > 1 else f'/ {1 / by}'}"
    if (current * by).denominator > 1:
        raise FixError(f"It is {current}, which does not halve evenly. Give the number.")
    return int(current * by)


def same(one: Value, other: Value) -> bool:
    first, second = (re.sub(r"\b1d", "d", str(each)).replace(" ", "") for each in (one, other))
    return first == second
