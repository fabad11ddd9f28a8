"""Reading a line from standard input, whatever its length and whatever wrote it."""

import codecs
import locale
import sys

from rushlight.play.game import MAX_LINE

_MOST_BYTES = 4 * (MAX_LINE + 2)  # a character takes up to four


def read_line() -> str | None:
    """None at the end of input. Of a line past the limit, only enough is kept to refuse it."""
    if not sys.stdin or not (raw := sys.stdin.buffer.readline(_MOST_BYTES)):
        return None
    rest = raw
    while len(rest) == _MOST_BYTES and not rest.endswith(b"\n"):
        rest = sys.stdin.buffer.readline(_MOST_BYTES)
    return _decode(raw.removeprefix(codecs.BOM_UTF8)).rstrip("\r\n")


def _decode(raw: bytes) -> str:
    """UTF-8 if it can be. Python would take any pipe on Windows to be in the ANSI code page."""
    try:
        return raw.decode()
    except UnicodeDecodeError:
        return raw.decode(locale.getencoding(), errors="replace")
