"""A name and a short description for each room, from its shape, columns and water."""

from collections import Counter
from functools import cache
from pathlib import Path
from typing import Any

import tomli

from rushlight.content.text import capital
from rushlight.workshop.importer.draft import Chance
from rushlight.workshop.importer.plan import Plan, Space

_NUMBERS = (
    *("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"),
    *("eleven", "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen"),
)
_AGAIN = ("", "Old ", "Far ", "Lesser ", "Deep ", "Lost ")
_PACES_A_CELL = 2


@cache
def phrases() -> dict[str, Any]:
    return tomli.loads(Path(__file__).with_name("phrases.toml").read_text(encoding="utf-8"))


def in_words(number: int) -> str:
    return _NUMBERS[number] if number < len(_NUMBERS) else str(number)


def describe(plan: Plan, chance: Chance) -> dict[Space, tuple[str, str]]:
    """No two names are the same."""
    described = {plan.spaces[0]: ("Outside", "The way in stands open, and breathes out cold air.")}
    uses: Counter[str] = Counter()
    for space in plan.spaces[1:]:
        cards = [tuple(card) for card in phrases()["rooms"][_purpose(space, plan)]]
        name, remnant = chance.draw(cards)
        lap, again = divmod(uses[name], len(_AGAIN))
        uses[name] += 1
        title = _AGAIN[again] + name + (f" {lap + 1}" if lap else "")
        described[space] = title, " ".join([*_fabric(space, chance), remnant])
    return described


def _shape(space: Space) -> str:
    area = space.rect.w * space.rect.h
    if space.narrow:
        return "junction" if len(space.passages) > 2 else "corridor"
    if space.rect.rotunda:
        return "round"
    return "small" if area <= 12 else "middling" if area <= 24 else "large"


def _flooded(space: Space) -> bool:
    return space.water * 2 > space.rect.w * space.rect.h


def _purpose(space: Space, plan: Plan) -> str:
    if space is plan.goal:
        return "goal"
    if space is plan.spaces[1]:
        return "first"
    if _flooded(space) and not space.narrow:
        return "wet"
    return "pillared" if space.columns > 3 and not space.rect.rotunda else _shape(space)


def _fabric(space: Space, chance: Chance) -> list[str]:
    short, long = (in_words(side * _PACES_A_CELL) for side in sorted((space.rect.w, space.rect.h)))
    size = f"{short} paces square" if short == long else f"{long} paces by {short}"
    sentences = [chance.draw(phrases()["shapes"][_shape(space)]).format(size=size, across=long)]
    if space.columns > 1:
        count = in_words(space.columns)
        sentences.append(
            chance.draw(phrases()["columns"]).format(count=count, Count=capital(count))
        )
    if space.water:
        sentences.append(chance.draw(phrases()["deep" if _flooded(space) else "damp"]))
    return sentences
