"""Whatever is done to a file, the answer is findings that point into it, never a traceback."""

import random
import re

import pytest

from content.samples import RICH, read
from rushlight.workshop.check import lint

SCRAPS = [
    *"\"'[]{}=,.#\\\n “”-0é",
    *('"""', "'''", "[[", "\\u0000", "\\ud800", "true", "-1", "1.5", "nan", "9" * 12, "[]", "{}"),
    *('""', '"yard"', '"d0"', "1979-05-27", "07:32:00", "[[1]]", "{ a = 1 }", "[{}]", "when", "id"),
]
PIECE = re.compile(r'"[^"\n]*"|[\w-]+')


def garbled(text, dice):
    for _ in range(dice.randint(1, 3)):
        pieces = list(PIECE.finditer(text))
        lines = text.split("\n")
        piece, other = dice.choice(pieces), dice.choice(pieces)
        at, row = dice.randrange(len(text)), dice.randrange(len(lines))
        revalued = f"{lines[row].partition('=')[0]}= {dice.choice(SCRAPS)}"
        text = dice.choice(
            [
                text[:at] + text[at + dice.randint(1, 3) :],
                text[:at] + dice.choice(SCRAPS) + text[at:],
                text[: piece.start()] + dice.choice(SCRAPS) + text[piece.end() :],
                text[: piece.start()] + other[0] + text[piece.end() :],
                "\n".join(lines[:row] + lines[row + 1 :]),
                "\n".join([*lines[:row], dice.choice(lines), *lines[row:]]),
                "\n".join([*lines[:row], revalued, *lines[row + 1 :]]),
            ]
        )
    return text


def examine(text):
    reading = read(text)
    assert reading.model or reading.findings
    lines = text.split("\n")
    for finding in [*reading.findings, *lint(reading)]:
        assert finding.source_line == lines[finding.line - 1]
        assert finding.column >= 1
        assert "\0" not in finding.message + finding.hint
        assert re.match(r"a\.toml:\d+:\d+: (error|warning): \S", str(finding))


@pytest.mark.parametrize("seed", range(4))
def test_garbled_adventures(seed):
    dice = random.Random(seed)
    for _ in range(100):
        examine(garbled(RICH, dice))


def test_an_adventure_cut_off_anywhere():
    for end in range(0, len(RICH), 7):
        examine(RICH[:end])
