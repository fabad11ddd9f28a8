"""Each box of harm is a wound with a name, and hinders only the actions that it would."""

from rushlight.content.text import spaced
from rushlight.dice import streams
from rushlight.game.kernel.crawl import Crawl
from rushlight.game.kernel.memo import kept_with_world


def _key(who: str, row: int) -> str:
    return f"wounds.{who}.{row}"


def in_row(crawl: Crawl, who: str, row: int) -> list[str]:
    """Where each is. Harm that a pack's own effect has marked is nowhere in particular."""
    return str(crawl.state.rulings.get(_key(who, row), "")).split()


def _write(crawl: Crawl, who: str, row: int, places: list[str]) -> None:
    if places:
        crawl.state.rulings[_key(who, row)] = " ".join(places)
    else:
        crawl.state.rulings.discard(_key(who, row))


def inflict(crawl: Crawl, who: str, row: int) -> str:
    """Returns where it is. The GM picks, so no die is thrown."""
    places = list(crawl.pack.lookups["wounds"])
    if not places:
        return ""
    count = crawl.state.attempts.add("wounds")
    place = places[streams.faces(crawl.settings.seed, "wound", count, 1, len(places))[0] - 1]
    _write(crawl, who, row, [*in_row(crawl, who, row), place])
    return place


def follow(crawl: Crawl, who: str, marked: list[int], dropped: int = 0) -> None:
    """Keeps the wounds in step with the boxes, after all have dropped that many rows."""
    for row, boxes in enumerate(marked, 1):
        _write(crawl, who, row, in_row(crawl, who, row + dropped)[:boxes])


def name(crawl: Crawl, place: str, row: int) -> str:
    return crawl.lookup("wound_names", f"{place}{row}", f"Hurt {spaced(place)}")


@kept_with_world
def hindered(crawl: Crawl, place: str) -> list[str]:
    """The ids of the actions."""
    return [id for id in crawl.lookup("wounds", place, "").split() if id in crawl.pack.skills]


def hindering(crawl: Crawl, who: str, row: int, action: str) -> str | None:
    """The name of a wound in this row that hinders the action. None if the row has no wounds."""
    if not (places := in_row(crawl, who, row)):
        return None
    return next((name(crawl, at, row) for at in places if action in hindered(crawl, at)), "")
