"""Fitting names into a width, counted in terminal columns."""

import unicodedata

from rich.cells import cell_len, chop_cells, set_cell_size

_PLAIN = str.maketrans("‘’“”–—", "''\"\"--")


def in_ascii(text: str) -> str:
    letters = unicodedata.normalize("NFKD", text.translate(_PLAIN))
    bare = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return bare.encode("ascii", errors="replace").decode("ascii")


def wrap(text: str, width: int) -> list[str]:
    lines: list[str] = []
    for word in text.split():
        if lines and cell_len(f"{lines[-1]} {word}") <= width:
            lines[-1] += f" {word}"
        else:
            lines += chop_cells(word, width)
    return lines


def label(name: str, width: int, most: int, ellipsis: str = "…") -> list[str]:
    """A name in at most so many lines. A word that is too long is cut short, not split."""

    def cut(text: str) -> str:
        return set_cell_size(text, width - 1).rstrip() + ellipsis

    # Scripts of wide characters break anywhere, and have few spaces to break at.
    words = [cut(word) if len(word) == cell_len(word) > width else word for word in name.split()]
    lines = wrap(" ".join(words), width)
    if len(lines) > most:
        lines[most - 1 :] = [cut(" ".join(lines[most - 1 :]))]
    return lines


def in_columns(entries: list[str], width: int) -> list[str]:
    """As many to a line as fit, lined up."""
    widest = max(map(cell_len, entries), default=0)
    if widest > width:
        return [line for entry in entries for line in wrap(entry, width)]
    across = (width + 2) // (widest + 2)
    rows = [entries[n : n + across] for n in range(0, len(entries), across)]
    return ["  ".join(set_cell_size(entry, widest) for entry in row).rstrip() for row in rows]
