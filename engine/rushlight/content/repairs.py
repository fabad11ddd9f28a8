"""TOML syntax errors in a writer's words, put where they start, each with a way to read on.

A repair never adds or removes a line, so what is found after it keeps its place.
"""

import re
import unicodedata
from typing import NamedTuple

import tomli

from rushlight.content.findings import REPORTED, KeyPath
from rushlight.content.positions import STRING, Positions

TOKENS = re.compile(rf"#[^\n]*|\\.|{STRING}|\"\"\"|'''|[\[\]{{}}]", re.DOTALL)

_STAND_IN = '"\\u0000"'
_KEY = r"""(?:[\w-]++|"[^"\n]*+"|'[^'\n]*+')(?:\.(?:[\w-]++|"[^"\n]*+"|'[^'\n]*+'))*+"""
_PAIR = re.compile(rf"[ \t]*+({_KEY})[ \t]*+=[ \t]*+")
_STATEMENT = re.compile(rf"^[ \t]*+(?:\[\[?{_KEY}\]\]?[ \t]*+(?:#|$)|{_KEY}[ \t]*+=)", re.MULTILINE)
_HEADER_LIKE = re.compile(r"[ \t]*+(?:\[|[\w.-]++\])")
_CURLY = re.compile(r"(?:^|[=\[,{.])[ \t]*+([“”„‘’])|([“”])[ \t]*+(?:[,\]}#]|$)")
_STRAIGHT = re.compile(rf"{STRING}|#.*|\\.|[“”„]|(?<!\w)[‘’]|[‘’](?!\w)")
_INVISIBLE = re.compile("[\u00a0\u2000-\u200f\u2028\u2029\u202f\u205f\u2060\u3000]")
_FENCE = re.compile(r"^[ \t]*+(```|~~~).*", re.MULTILINE)
_HINTS = {
    "Invalid value": "Text goes in straight double quotes; true and false are in lower case.",
    "Unescaped": "Write a backslash twice, or put the text in single quotes.",
    "Invalid hex": "Write a backslash twice, or put the text in single quotes.",
    "Expected newline": 'A quote inside text is written \\". A comment starts with #.',
    "Unclosed": 'Look just before this for a missing comma, or a quote that should be \\".',
    "Expected '='": "Write key = value. A key has no spaces.",
    "Expected ']": "Write a header like [rooms.great-hall]. An id has no spaces.",
    "Invalid statement": "Write key = value, a [header], or a comment after #.",
    "Invalid initial": "A key is made of plain letters, digits and hyphens, or stands in quotes.",
    "Cannot mutate": "What is written in { } or [ ] cannot be added to later. Put it all there.",
}
_TWICE = ("Cannot overwrite", "Cannot declare", "Cannot redefine")
_OPEN_QUOTE = ("Illegal character '\\n'", "Unterminated string", 'Expected "\'"', "Found invalid")


class Fault(NamedTuple):
    at: int
    message: str
    hint: str
    repaired: str | None
    """The text with the fault stepped over."""


class _Line(NamedTuple):
    start: int
    end: int
    text: str

    def replaced(self, whole: str, new: str) -> str:
        return whole[: self.start] + new + whole[self.end :]


def diagnose(file: str, text: str, error: tomli.TOMLDecodeError) -> Fault:
    at = min(error.pos, len(text))
    line = _line_at(text, at)
    if fault := _code_fence(text, line) or _unclosed_text(text, at) or _curly_quotes(text, line):
        return fault
    if _INVISIBLE.match(text, at):
        message = f"TOML cannot read the {unicodedata.name(text[at]).lower()} here."
        repaired = line.replaced(text, _INVISIBLE.sub(" ", line.text))
        return Fault(at, message, "Type an ordinary space in its place.", repaired)
    if error.msg.startswith(_OPEN_QUOTE) and (fault := _open_quote(text, at)):
        return fault
    openers, unclosed = _brackets(text, line.start)
    if unclosed is not None:
        return _unclosed_bracket(text, unclosed)
    if error.msg.startswith(_TWICE) and (fault := _defined_twice(file, text, line)):
        return fault
    hint = next((hint for start, hint in _HINTS.items() if error.msg.startswith(start)), "")
    message = f"This is not valid TOML: {error.msg[:200]}."
    if not openers:
        return Fault(at, message, hint, _without(text, line, at))
    if error.msg.startswith("Unclosed") and not text[line.start : at].strip():
        return Fault(at, message, "Add a comma to the line above.", f"{text[:at]},{text[at:]}")
    entry = f"{_STAND_IN}," if text[openers[-1]] == "[" else f"{_lost(line)} = 0,"
    return Fault(at, message, hint, line.replaced(text, entry) if _balanced(line) else None)


def _code_fence(text: str, line: _Line) -> Fault | None:
    """A file pasted from a chat or a web page. Its closing fence is the same mistake."""
    if not (fence := _FENCE.match(line.text)):
        return None
    hint = f"Delete this {fence[1]} line, and the one that closes it."
    repaired = text[: line.start] + _FENCE.sub("", text[line.start :])
    return Fault(line.start, "This is a Markdown code fence, which is not TOML.", hint, repaired)


def _line_at(text: str, at: int) -> _Line:
    start = text.rfind("\n", 0, at) + 1
    end = text.find("\n", at) % (len(text) + 1)
    return _Line(start, end, text[start:end])


def _lost(line: _Line) -> str:
    return f'"\\u0000{line.start}"'


def _balanced(line: _Line) -> bool:
    return all(line.text.count(pair[0]) >= line.text.count(pair[1]) for pair in ("[]", "{}"))


def _without(text: str, line: _Line, at: int) -> str:
    """The text less the statement that starts on this line, or only less its value."""
    if _HEADER_LIKE.match(line.text):
        return line.replaced(text, f"[{_lost(line)}]")
    pair = _PAIR.match(line.text)
    kept = pair[0] if pair and line.start + pair.end() <= at else ""
    stand_in = kept + _STAND_IN
    if not kept or stand_in == line.text:
        stand_in = f"{_lost(line)} = 0"
    following = _STATEMENT.search(text, line.end)
    end = following.start() if following else len(text)
    return text[: line.start] + stand_in + "\n" * text.count("\n", line.start, end) + text[end:]


def _curly_quotes(text: str, line: _Line) -> Fault | None:
    def straighten(found: re.Match[str]) -> str:
        return '"' if found[0] in "“”„" else "'" if found[0] in "‘’" else found[0]

    straight = _STRAIGHT.sub(straighten, line.text)
    if straight == line.text or not (curly := _CURLY.search(line.text)):
        return None
    if straight.count('"') % 2 and '"""' not in straight:
        straight = re.sub("[“”„]", '"', line.text)
    at = line.start + curly.start(curly.lastindex or 0)
    hint = 'Use straight quotes (") instead.'
    return Fault(at, "TOML cannot read curly quotes.", hint, line.replaced(text, straight))


def _open_quote(text: str, at: int) -> Fault | None:
    """A quote left open on its line. tomli may notice only at the next one, or at the end."""
    for token in re.finditer(rf"#[^\n]*|{STRING}|[\"']", text, re.DOTALL):
        if token.start() > at:
            break
        if token[0] in "\"'":
            line = _line_at(text, token.start())
            repaired: str | None = _without(text, line, token.start())
            if _brackets(text, line.start)[0]:
                repaired = line.replaced(text, f"{_STAND_IN},") if _balanced(line) else None
            hint = 'Close it on this line, or use """ for text of several lines.'
            return Fault(token.start(), "This quote is unclosed.", hint, repaired)
    return None


def _unclosed_text(text: str, before: int) -> Fault | None:
    """A triple quote that is never closed, or only by the opening of a later text."""
    for token in TOKENS.finditer(text):
        if token.start() > before:
            break
        quotes = token[0][:3]
        if quotes not in ('"""', "'''"):
            continue
        last = _line_at(text, token.end())
        reopens = last.start > token.start() and _PAIR.fullmatch(text, last.start, token.end() - 3)
        if token[0] == quotes or reopens:
            following = _STATEMENT.search(text, _line_at(text, token.start()).end)
            end = following.start() - 1 if following else len(text)
            return Fault(
                token.start(),
                f"This {quotes} is unclosed: its text runs on into what follows.",
                f"End the text with {quotes}.",
                f"{text[:end]} {quotes}{text[end:]}",
            )
    return None


def _brackets(text: str, before: int) -> tuple[list[int], int | None]:
    """The brackets that are open at a place, and the innermost of them that never closes."""
    stack: list[int] = []
    open_there: list[int] | None = None
    for token in TOKENS.finditer(text):
        if open_there is None and token.start() >= before:
            open_there = stack.copy()
        if open_there is not None and (not open_there or len(stack) < len(open_there)):
            return open_there, None
        if token[0] in "[{":
            stack.append(token.start())
        elif token[0] in "]}" and stack:
            stack.pop()
    open_there = stack if open_there is None else open_there
    return open_there, open_there[-1] if open_there and len(stack) >= len(open_there) else None


def _unclosed_bracket(text: str, at: int) -> Fault:
    closer = "]" if text[at] == "[" else "}"
    following = _STATEMENT.search(text, _line_at(text, at).end)
    end = following.start() - 1 if following else len(text)
    last = _line_at(text, end)
    repaired = None if "#" in last.text else text[:end] + closer + text[end:]
    return Fault(at, f"This {text[at]} is unclosed.", f"End it with {closer}.", repaired)


def _defined_twice(file: str, text: str, line: _Line) -> Fault | None:
    positions = Positions(text[: line.end])
    path: KeyPath = positions.last
    while path and positions.find(path)[0] == positions.at(line.start)[0]:
        path = path[:-1]
    if not path:
        return None
    row, column, _ = positions.find(path)
    name = ".".join(part for part in path if isinstance(part, str) and REPORTED not in part)
    at = line.end - len(line.text.lstrip())
    message = f"'{name}' is defined twice: here and at {file}:{row}:{column}."
    return Fault(at, message, "Keep one, or give one another id.", _without(text, line, at))
