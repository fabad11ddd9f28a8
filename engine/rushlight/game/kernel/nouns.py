"""Matching the words that a player types to the things that they could mean."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import lru_cache

from msgspec import Struct

from rushlight.content.things import Thing

ARTICLES = frozenset(("the", "a", "an", "some", "my", "your"))
BY_ID, BY_NAME, BY_ALIAS, BY_WORDS, BY_BEGINNINGS = 5, 4, 3, 2, 1
_WORD = re.compile(r"[^\W_]+")
_ENDING = re.compile(r"(?<=...)(?:(?<!s)s|ing|ed)$")

Words = tuple[str, ...]


class Noun(Struct, frozen=True):
    id: str
    name: str
    aliases: tuple[str, ...] = ()
    kin: str = ""
    """Nouns of one kin are interchangeable, so a name that fits several takes the first."""
    the: str = ""
    """Its name in a sentence, if it takes an article or is known to take none."""


def noun(thing: Thing, id: str = "") -> Noun:
    aliases = (thing.id, thing.several, *thing.aliases)
    return Noun(id or thing.id, thing.title, aliases, the=thing.the)


@lru_cache(maxsize=4096)
def words(text: str) -> Words:
    """Lower-case words, without accents, punctuation or (if more is left) articles."""
    bare = text.casefold().replace("'", "").replace("’", "")
    if not bare.isascii():
        letters = unicodedata.normalize("NFKD", bare)
        bare = "".join(c for c in letters if not unicodedata.combining(c))
    found = _WORD.findall(bare)
    # An "a" that is last, or before another letter, names a threat.
    pairs = zip(found, [*found[1:], ""], strict=False)
    kept = tuple(w for w, after in pairs if w not in ARTICLES or (w == "a" and len(after) < 2))
    return kept or tuple(found or text.split())


@lru_cache(maxsize=4096)
def stem(word: str) -> str:
    """What `candle`, `candles` and `candled` share. It need not be a word."""
    root = _ENDING.sub("", re.sub(r"(?<=..)ies$", "y", word).replace("lves", "lfs"))
    return root[:-1] if len(root) > 4 and root.endswith("e") else root


def matches(typed: Sequence[str], nouns: Iterable[Noun]) -> list[Noun]:
    """The nouns that fit best: by id, by a whole name, by words of it, or by their beginnings."""
    return best_fits(tuple(typed), nouns)[1]


def best_fits(typed: Words, nouns: Iterable[Noun]) -> tuple[int, list[Noun]]:
    initial = typed[0][:1] if typed else ""
    ranked = [(_fit(typed, each), each) for each in nouns if initial in _initials(each)]
    best = max((fit for fit, _ in ranked), default=0)
    found: dict[str, Noun] = {}
    for fit, each in ranked:
        if fit == best > 0:
            found.setdefault(each.kin or each.id, each)
    return best, list(found.values())


@lru_cache(maxsize=1024)
def spellings(each: Noun) -> tuple[tuple[str, ...], frozenset[str]]:
    """Its names with the spaces left out, and all of their words."""
    names = [words(name) for name in (each.name, *each.aliases) if name]
    return tuple(map("".join, names)), frozenset(word for name in names for word in name)


@lru_cache(maxsize=1024)
def _initials(each: Noun) -> str:
    """Whatever fits starts with one of these, which rules most nouns out cheaply."""
    return "".join(word[0] for word in (*words(each.id), *spellings(each)[1]))


def _fit(typed: Words, each: Noun) -> int:
    if typed == words(each.id):
        return BY_ID
    packed, known = spellings(each)
    if (run_on := "".join(typed)) in packed:
        return BY_NAME if run_on == packed[0] else BY_ALIAS
    if all(
        w in known or w.removesuffix("es") in known or w.removesuffix("s") in known for w in typed
    ):
        return BY_WORDS
    begun = all(len(word) > 2 and any(k.startswith(word) for k in known) for word in typed)
    return BY_BEGINNINGS if begun else 0
