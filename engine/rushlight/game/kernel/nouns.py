"""Matching the words that a player types to the things that they could mean."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import lru_cache

from msgspec import Struct

from rushlight.content.things import Thing

ARTICLES = frozenset(("the", "a", "an", "some", "my", "your"))


class Noun(Struct, frozen=True):
    id: str
    name: str
    aliases: tuple[str, ...] = ()
    kin: str = ""
    """Nouns of one kin are interchangeable, so a name that fits several takes the first."""


def noun(thing: Thing, id: str = "") -> Noun:
    return Noun(id or thing.id, thing.title, (thing.id, thing.plural, *thing.aliases))


@lru_cache(maxsize=4096)
def words(text: str) -> tuple[str, ...]:
    """Lower-case words, without accents, punctuation or (if more is left) articles."""
    bare = unicodedata.normalize("NFKD", text.casefold().replace("'", "").replace("’", ""))
    found = re.findall(r"[^\W_]+", "".join(c for c in bare if not unicodedata.combining(c)))
    # An "a" that is last, or before another letter, names a threat.
    pairs = zip(found, [*found[1:], ""], strict=False)
    kept = tuple(w for w, after in pairs if w not in ARTICLES or (w == "a" and len(after) < 2))
    return kept or tuple(found or text.split())


def matches(typed: Sequence[str], nouns: Iterable[Noun]) -> list[Noun]:
    """The nouns that fit best: by id, by a whole name, by words of it, or by their beginnings."""
    ranked = [(_fit(tuple(typed), each), each) for each in nouns]
    best = max((fit for fit, _ in ranked), default=0)
    found: dict[str, Noun] = {}
    for fit, each in ranked:
        if fit == best > 0:
            found.setdefault(each.kin or each.id, each)
    return list(found.values())


def _fit(typed: tuple[str, ...], each: Noun) -> int:
    names = [words(name) for name in (each.name, *each.aliases) if name]
    if typed == words(each.id):
        return 5
    packed = ["".join(name) for name in names]
    if (run_on := "".join(typed)) in packed:
        return 4 if run_on == packed[0] else 3
    known = {word for name in names for word in name}
    if all(
        word in known or word.removesuffix("es") in known or _one(word) in known for word in typed
    ):
        return 2
    return all(len(word) > 2 and any(k.startswith(word) for k in known) for word in typed)


def _one(word: str) -> str:
    return word.removesuffix("s")
