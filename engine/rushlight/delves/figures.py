"""The figures of each depth, and the words that every theme shares."""

from functools import cache
from pathlib import Path
from typing import Any

import tomli
from msgspec import Struct

DEPTHS = range(1, 11)


class Figures(Struct, frozen=True):
    """`standard.toml` says what each one means."""

    floors: int
    fewest: int
    most: int
    fights: int
    supplies: int
    tier: int
    stamina: int
    ivory: int
    time: int
    burn: int
    daylight: int
    tick: int

    @property
    def most_rooms(self) -> int:
        return self.floors * self.most + 1


@cache
def standard() -> dict[str, Any]:
    return tomli.loads(Path(__file__).with_name("standard.toml").read_text(encoding="utf-8"))


def figures(depth: int) -> Figures:
    return Figures(**{name: row[depth - 1] for name, row in standard()["depths"].items()})
