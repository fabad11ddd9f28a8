"""Text that changes: expressions in braces, and versions that take turns.

Both are strings, as written, so a tool that only shows text need not know of them. Play fills
them in and gets a plain string, which is why a value put into text is never expanded again.
"""

import re
from collections.abc import Iterator
from typing import Self

from rushlight.content.expressions import Expression
from rushlight.content.grammar import ExpressionError

_PIECE = re.compile(r"""\{\{|\}\}|\{((?:'[^']*+'|"[^"]*+"|[^{}])*+)\}|[{}]|[^{}]+""")


class Template(str):
    parts: tuple[str | Expression, ...]

    def __new__(cls, written: str, parts: tuple[str | Expression, ...] = ()) -> Self:
        template = super().__new__(cls, written)
        template.parts = parts
        return template


class Rotation(str):
    """Reads as its first version."""

    versions: tuple[str, ...]
    shuffled: bool
    key: str
    """Under which a run counts its showings."""

    def __new__(cls, versions: tuple[str, ...], shuffled: bool = False, key: str = "") -> Self:
        rotation = super().__new__(cls, versions[0])
        rotation.versions, rotation.shuffled, rotation.key = versions, shuffled, key
        return rotation


def pieces(text: str) -> Iterator[tuple[str, int | None]]:
    """Plain text, and each expression with the index that it starts at."""
    for found in _PIECE.finditer(text):
        if found[1] is not None:
            yield found[1], found.start(1)
        elif found[0] == "{":
            hint = "Close it with }, or write {{ for a plain brace."
            raise ExpressionError("This brace is unclosed.", found.start(), hint)
        else:
            yield found[0][0] if found[0] in ("{{", "}}") else found[0], None


def escaped(text: str) -> str:
    """The text as a format 2 file must write it for it to be told unchanged."""
    return text.replace("{", "{{").replace("}", "}}")
