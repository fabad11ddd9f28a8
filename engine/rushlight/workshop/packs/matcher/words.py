"""Table talk as words that can be compared, and how well some words fit a name."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from math import inf
from pathlib import Path
from typing import Any

import tomli
from msgspec import Struct

DICE = r"\d*d\d+(?:(?:k[hl]?|d[hl])\d+)?(?:[+-]\d+(?![\dd]))?"

ENGLISH: dict[str, Any] = tomli.loads(Path(__file__).with_name("english.toml").read_text("utf-8"))
_NUMBERS = {word: n for n, said in ENGLISH["numbers"].items() for word in said.split()}
_SPELLINGS = [(re.compile(pattern), spelling) for pattern, spelling in ENGLISH["spellings"]]
_HALF_HOURS = r"\b(\d{1,3})(?:\.5| and a half) hours"
_IDLE = frozenset(ENGLISH["idle"].split())

# What a word counts for or against a name, as a share of its weight.
_OPTIONAL, _RELATED, _LACKING, _UNREAD = 0.6, 0.35, 0.55, 0.3


@lru_cache(maxsize=1024)
def plain(said: str) -> str:
    """Lower case, with numbers as digits, dice as notation, and one spelling for each idiom."""
    text = unicodedata.normalize("NFKC", said).casefold()
    text = re.sub(r"[a-z]+", lambda word: _NUMBERS.get(word[0], word[0]), text)
    text = re.sub(_HALF_HOURS, lambda found: f"{int(found[1]) * 60 + 30} minutes", text)
    for pattern, spelling in _SPELLINGS:
        text = pattern.sub(spelling, text)
    return text.strip()


def _root(word: str) -> str:
    if len(word) > 3 and word.isalpha():
        word = re.sub(r"ies$", "y", word)
        word = re.sub(r"(?<=...)(?:ing|ed)$|(?<=[^s])s$", "", word)
        word = re.sub(r"(?<=...)e$", "", word)
        word = re.sub(r"(?<=..)([^s])\1$", r"\1", word)
    return word


_MEANINGS = {_root(w): _root(idea) for idea, same in ENGLISH["same"].items() for w in same.split()}


@cache
def stem(word: str) -> str:
    return _MEANINGS.get(_root(word), _root(word))


def tokens(text: str) -> list[str]:
    return [token for token in re.findall(r"\w+(?:'\w+)?|\S", text) if token not in _IDLE]


def words(text: str) -> list[str]:
    """The stems of those words of `plain` text that mean something."""
    return [stem(token) for token in tokens(text)]


@lru_cache(maxsize=16384)
def stems(text: str) -> frozenset[str]:
    return frozenset(word for word in words(text.lower()) if word.isalnum())


@cache
def literal(name: str) -> str:
    """A name or id from a pack, made safe to use in a phrase."""
    spread = re.sub(r"(?<=[a-z]{2})(?=\d)", " ", name.lower().replace("'s", ""))
    return " ".join(_NUMBERS.get(word, word) for word in re.findall(r"[^\W_]+", spread))


class Fit(Struct, frozen=True):
    """How well some words bear a reading. Fits of a sentence's parts add up."""

    score: float = 0
    unread: tuple[str, ...] = ()
    sure: bool = True
    doubts: tuple[str, ...] = ()
    """What the player is told that they may not have meant."""

    @property
    def exact(self) -> bool:
        return self.sure and not self.unread

    @property
    def order(self) -> float:
        """Sorts the exact first, as they come, and then the rest from the best down."""
        return -inf if self.exact else -self.score

    def __add__(self, other: "Fit") -> "Fit":
        score, unread = self.score + other.score, self.unread + other.unread
        return Fit(score, unread, self.sure and other.sure, self.doubts + other.doubts)


def guess(score: float) -> Fit:
    return Fit(score, sure=False)


def weight(said: Iterable[str]) -> float:
    """Words that turn up in every other rule tell little about which is meant."""
    common = stems(ENGLISH["common"])
    return sum(0.4 if word in common or not word.isalpha() else 1 for word in said)


def ignoring(said: Sequence[str]) -> Fit:
    return Fit(-_UNREAD * weight(said), tuple(said))


@cache
def _phrase(name: str) -> tuple[list[frozenset[str]], frozenset[str]]:
    """The words that `push|shove cost (luck)` requires, and those that it allows."""
    required = map(stems, re.sub(r"\([^)]*\)", " ", name).split())
    return list(filter(None, required)), stems(" ".join(re.findall(r"\([^)]*\)", name)))


def fit(
    names: Sequence[str],
    said: Sequence[str],
    about: str = "",
    spare: str = "",
    entire: bool = False,
) -> Fit | None:
    """The best of the names. Words of `about` count toward a guess, and `spare` ones are idle.

    With `entire`, a name counts only if all of it was said.
    """
    fits, vocabulary = [], stems(" ".join(names))
    for name in () if vocabulary.isdisjoint(said) else names:
        required, optional = _phrase(name)
        absent = [either.isdisjoint(said) for either in required]
        if all(absent) or (entire and any(absent)):
            continue
        left, score, sure = list(said), 0.0, "?" not in name
        for either in required:
            if found := next((word for word in left if word in either), None):
                left.remove(found)
                score += weight([found])
            else:
                score, sure = score - _LACKING * min(weight([w]) for w in either), False
        score += _OPTIONAL * weight(optional.intersection(left))
        left = [word for word in left if word not in optional and word not in stems(spare)]
        related = (vocabulary | stems(about)).intersection(left)
        score += _RELATED * weight(related) - _UNREAD * weight(set(left) - related)
        # A reading that passes over a denial is likely the very opposite of what was meant.
        score -= not {"no", "not", "never"}.isdisjoint(left)
        fits.append(Fit(score, tuple(left), sure))
    return max(fits, key=lambda each: (each.exact, each.score), default=None)


def says(names: Sequence[str], said: Sequence[str]) -> bool:
    found = fit(names, said)
    return found is not None and found.exact
