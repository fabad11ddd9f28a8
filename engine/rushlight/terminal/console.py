"""What kind of terminal this is."""

import codecs
import io
import locale
import os
import sys
import unicodedata
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rich.console import Console

_PUNCTUATION = str.maketrans({"‘": "'", "’": "'", "“": '"', "”": '"', "–": "-", "—": "--"})


def is_interactive() -> bool:
    """Whether a person is at a terminal that can move its cursor."""
    attached = all(stream is not None and stream.isatty() for stream in (sys.stdin, sys.stdout))
    return attached and os.environ.get("TERM") not in ("dumb", "unknown")


def is_ascii() -> bool:
    """Whether to keep to ASCII. Python writes UTF-8 even in the C locale, so ask the locale too."""
    encoding = (getattr(sys.stdout, "encoding", None) or "").lower()
    return not encoding.startswith("utf") or codecs.lookup(locale.getencoding()).name == "ascii"


def fit_locale() -> None:
    """Where a character cannot be shown, write the nearest that can."""
    if is_ascii() and isinstance(sys.stdout, io.TextIOWrapper):
        codecs.register_error("rushlight", _nearest)
        narrow = "ascii" if sys.stdout.encoding.lower().startswith("utf") else None
        sys.stdout.reconfigure(encoding=narrow, errors="rushlight")


def _nearest(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    text = error.object[error.start : error.end].translate(_PUNCTUATION)
    bare = "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))
    return bare.encode("ascii", "replace").decode(), error.end


def make_console() -> "Console":
    """Give it only Text and other renderables, since it is users' words that get printed."""
    from rich.console import Console

    fit_locale()
    return Console(markup=False, emoji=False, highlight=False)
