"""Where each key and value stands in a TOML text.

tomli gives no positions, so this scans the text again, and only once something needs reporting.
"""

import re
from bisect import bisect_right
from itertools import islice
from operator import itemgetter

import tomli

from rushlight.content.findings import KeyPath

_MAX_DEPTH = 100

STRING = (
    r'"""(?:[^"\\]++|\\.|"(?!""))*+"{3,5}'
    r"|'''(?:[^']++|'(?!''))*+'{3,5}"
    r'|"(?!"")(?:[^"\\\n]++|\\.)*+"'
    r"|'(?!'')[^'\n]*+'"
)
_KEY_PART = r"""[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+'"""
_KEY = re.compile(rf"(?:{_KEY_PART})(?:[ \t]*\.[ \t]*(?:{_KEY_PART}))*")
_PART = re.compile(_KEY_PART)
_GAP = re.compile(r"(?:[\s,=]++|#[^\n]*+)*+")
_EQUALS = re.compile(r"[ \t=]*")
_HEADER = re.compile(r"\[\[?[ \t]*")
_HEADER_END = re.compile(r"[ \t]*\]*")
_SCALAR = re.compile(rf"{STRING}|[^,\]}}#\n]*", re.DOTALL)
_OPENING = re.compile(r"""(?:"{3}|'{3}|"|')\s*""")
_CHARACTER = re.compile(r"(?:\\[ \t]*\n\s*)*+(?:\\u.{4}|\\U.{8}|\\x..|\\?.)", re.DOTALL)


def _unquoted(key: str) -> str:
    if key[0] == '"' and "\\" in key:
        try:
            return next(iter(tomli.loads(f"{key} = 0")))
        except tomli.TOMLDecodeError:
            pass
    return key[1:-1] if key[0] in "\"'" else key


class Positions:
    def __init__(self, text: str, shown: str | None = None) -> None:
        """`shown` is the file as written, where `text` is a copy with its errors repaired."""
        self._text = text
        self._lines = (text if shown is None else shown).split("\n")
        self._starts = [0, *(found.end() for found in re.finditer("\n", text))]
        self._keys: dict[KeyPath, int] = {}
        self._values: dict[KeyPath, int] = {}
        self._array_lengths: dict[KeyPath, int] = {}
        self.last: KeyPath = ()
        """The path of the last header or top-level key in the text."""
        self._scan()

    def find(self, path: KeyPath, *, value: bool = False, offset: int = 0) -> tuple[int, int, str]:
        """Line, column and source line of the key (or its value), or of its nearest parent."""
        if value and path in self._values:
            return self.at(self._within(self._values[path], offset))
        while path and path not in self._keys:
            path = path[:-1]
        return self.at(self._keys.get(path, 0))

    def path_at(self, line: int, column: int) -> tuple[KeyPath, bool]:
        """The last key or value to start by that place, and whether it is a value."""
        index = self._starts[min(line, len(self._starts)) - 1] + column - 1
        tables = enumerate((self._keys, self._values))
        starts = ((at, value, path) for value, table in tables for path, at in table.items())
        _, value, path = max(
            (each for each in starts if each[0] <= index), key=itemgetter(0, 1), default=(0, 0, ())
        )
        return path, bool(value)

    def _within(self, start: int, offset: int) -> int:
        """Where a string's `offset`th character is written, counting from 1 after any blanks."""
        opening = _OPENING.match(self._text, start)
        if not offset or not opening:
            return start
        if opening[0][0] == "'":
            return min(opening.end() + offset - 1, len(self._text))
        at = opening.end()
        for _ in range(offset - 1):
            at = self._skip(_CHARACTER, at)
        return at

    def at(self, index: int) -> tuple[int, int, str]:
        line = bisect_right(self._starts, index)
        return line, index - self._starts[line - 1] + 1, self._lines[line - 1]

    def _skip(self, pattern: re.Pattern[str], at: int) -> int:
        found = pattern.match(self._text, at)
        return found.end() if found else at

    def _scan(self) -> None:
        table: KeyPath = ()
        at = self._skip(_GAP, 0)
        while at < len(self._text):
            if self._text[at] == "[":
                table, end = self._header(at)
                self.last = table
            else:
                self.last, end = self._pair(table, at)
            at = self._skip(_GAP, max(end, at + 1))

    def _header(self, at: int) -> tuple[KeyPath, int]:
        path, end = self._key((), self._skip(_HEADER, at))
        if self._text.startswith("[[", at):
            index = self._array_lengths.get(path, 0)
            self._array_lengths[path] = index + 1
            path = (*path, index)
            self._keys[path] = at
        return path, self._skip(_HEADER_END, end)

    def _key(self, path: KeyPath, at: int) -> tuple[KeyPath, int]:
        end = self._skip(_KEY, at)
        for part in islice(_PART.finditer(self._text, at, end), _MAX_DEPTH):
            if path in self._array_lengths:
                path = (*path, self._array_lengths[path] - 1)
            path = (*path, _unquoted(part[0]))
            self._keys.setdefault(path, part.start())
        return path, end

    def _pair(self, table: KeyPath, at: int) -> tuple[KeyPath, int]:
        path, end = self._key(table, at)
        return path, self._value(path, self._skip(_EQUALS, end)) if end > at else at + 1

    def _value(self, path: KeyPath, at: int) -> int:
        self._values[path] = at
        self._keys.setdefault(path, at)
        opener = self._text[at : at + 1]
        if opener not in ("[", "{") or len(path) > _MAX_DEPTH:
            return self._skip(_SCALAR, at)
        index = 0
        at = self._skip(_GAP, at + 1)
        while self._text[at : at + 1] not in ("]", "}", ""):
            end = self._value((*path, index), at) if opener == "[" else self._pair(path, at)[1]
            index += 1
            at = self._skip(_GAP, max(end, at + 1))
        return at + 1
