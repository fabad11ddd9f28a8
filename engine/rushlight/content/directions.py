"""Directions, their short forms and their opposites."""

_PAIRS = (
    ("north", "south"),
    ("east", "west"),
    ("northeast", "southwest"),
    ("northwest", "southeast"),
    ("up", "down"),
    ("in", "out"),
)
OPPOSITE = {a: b for pair in _PAIRS for a, b in (pair, pair[::-1])}
SHORT = {
    "n": "north",
    "s": "south",
    "e": "east",
    "w": "west",
    "ne": "northeast",
    "nw": "northwest",
    "se": "southeast",
    "sw": "southwest",
    "u": "up",
    "d": "down",
    "inside": "in",
    "outside": "out",
}


def direction(word: str) -> str:
    """`N` and `North-East` become `north` and `northeast`. Any other name is only lower-cased."""
    word = word.lower()
    packed = word.replace("-", "").replace("_", "").replace(" ", "")
    return packed if packed in OPPOSITE else SHORT.get(packed, word)
