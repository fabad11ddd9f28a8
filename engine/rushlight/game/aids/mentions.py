"""What the writer's description of this room has told the player is here."""

import re
from functools import lru_cache

from rushlight.content.trials import Prose
from rushlight.game.explore import rooms
from rushlight.game.kernel.crawl import Crawl
from rushlight.game.kernel.nouns import stem, words
from rushlight.game.time import light

_SENTENCE_END = re.compile(r"(?<=[.!?])(?<!\bMr\.)(?<!\bMrs\.)\s+|(?<=[.!?]\")\s+|\n\n")
# Every place has these. Like its name, they start with braces so that they are never quoted.
_INDOORS, _OUTDOORS = "floor ground walls ceiling air", "ground sky air"
_BRACES = re.compile(r"\{[^{}]*\}")


def sentences(crawl: Crawl) -> list[tuple[str, tuple[str, ...]]]:
    """Each with the stems of its words. A feature's text counts once it has been examined."""
    if light.is_dark(crawl) or not crawl.state.room:
        return []
    room = crawl.place.room
    texts = [*written(crawl, room.text)]
    texts += [text for detail in room.details for text in written(crawl, (detail,))]
    about = _OUTDOORS if crawl.place.area.wild else _INDOORS
    for feature in rooms.features(crawl):
        if feature.origin.key in crawl.state.done:
            texts += written(crawl, feature.text)
    return [each for text in (*texts, f"{{}}{room.title}", "{}" + about) for each in _split(text)]


def written(crawl: Crawl, prose: Prose) -> tuple[str, ...]:
    """The text as written. Telling it would move a cycle on."""
    variant = next((each for each in prose if crawl.holds(each.when)), None)
    return (variant.cycle or variant.shuffle or (variant.text,)) if variant else ()


def sentence(crawl: Crawl, phrase: str) -> str | None:
    """The first to hold every word of the phrase: None if none does, empty if it is unquotable."""
    wanted = set(map(stem, words(phrase)))
    return next((text for text, stems in sentences(crawl) if wanted.issubset(stems)), None)


@lru_cache(maxsize=256)
def _split(text: str) -> tuple[tuple[str, tuple[str, ...]], ...]:
    return tuple(
        ("" if "{" in each else " ".join(each.split()), tuple(map(stem, words(bare))))
        for each in _SENTENCE_END.split(text)
        if (bare := _BRACES.sub(" ", each).strip())
    )
