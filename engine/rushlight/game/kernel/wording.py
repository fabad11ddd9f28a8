"""Filling in a writer's text as it is told."""

from typing import TYPE_CHECKING

from rushlight.content.grammar import Value
from rushlight.content.templates import Rotation, Template
from rushlight.dice.streams import faces

if TYPE_CHECKING:
    from rushlight.game.kernel.scope import Scope


def fill(text: str, scope: "Scope") -> str:
    if isinstance(text, Rotation):
        return fill(_next_version(text, scope), scope)
    if not isinstance(text, Template):
        return text
    told = ""
    for part in text.parts:
        if isinstance(part, str):
            told += part
            continue
        value = _written(part.evaluate(scope))
        # These come with their article, as in "the jackdaw", which may open a sentence.
        if part.names in _WITH_ARTICLE and told.rstrip(' \n"“')[-1:] in ("", ".", "!", "?"):
            value = value[:1].upper() + value[1:]
        told += value
    return told


_WITH_ARTICLE = [(("fact", name),) for name in ("foe", "item", "who")]


def _written(value: Value) -> str:
    return ("yes" if value else "no") if isinstance(value, bool) else str(value)


def _next_version(rotation: Rotation, scope: "Scope") -> str:
    crawl, count = scope.crawl, len(rotation.versions)
    lap, at = divmod(crawl.state.shown.get(rotation.key, 0), count)
    # Menus, hints and frames read text too, and must leave the state alone.
    if crawl.playing:
        crawl.state.shown.add(rotation.key)
    if rotation.shuffled:
        at = _shuffled(crawl.settings.seed, rotation.key, lap, count)[at]
    return rotation.versions[at]


def _shuffled(seed: str, key: str, lap: int, count: int) -> list[int]:
    """One lap's order. It never starts with the version that ended the lap before."""

    def drawn(lap: int) -> list[int]:
        lots = faces(seed, f"shuffle:{key}", lap if count > 2 else 0, count, 1 << 30)
        return sorted(range(count), key=lots.__getitem__)

    order = drawn(lap)
    if lap and count > 2 and order[0] == drawn(lap - 1)[-1]:
        order[:2] = order[1::-1]
    return order
