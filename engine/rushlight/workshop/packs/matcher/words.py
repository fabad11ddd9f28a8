"""Table talk as words that can be compared, and how well some words fit a name."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import tomli

Words = list[str]

DICE = r"\d*d\d+(?:(?:k[hl]?|d[hl])\d+)?(?:[+-]\d+(?![\dd]))?"

ENGLISH: dict[str, Any] = tomli.loads(Path(__file__).with_name("english.toml").read_text("utf-8"))
_NUMBERS = {word: n for n, said in ENGLISH["numbers"].items() for word in said.split()}
_SPELLINGS = [(re.compile(pattern), spelling) for pattern, spelling in ENGLISH["spellings"]]
_IDLE = frozenset(ENGLISH["idle"].split())

# What a word counts for or against a name, as a share of its weight.
_OPTIONAL, _RELATED, _LACKING, _UNREAD = 0.6, 0.35, 0.55, 0.3


def plain(said: str) -> str:
    """Lower case, with numbers as digits, dice as notation, and one spelling for each idiom."""
    text = unicodedata.normalize("NFKC", said).casefold()
    text = re.sub(r"[a-z]+", lambda word: _NUMBERS.get(word[0], word[0]), text)
    text = re.sub(r"\b(\d{1,3})\.5(?= hours\b)", lambda m: f"{m[1]} and a half", text)
    text = re.sub(r"\b(\d{1,3}) and a half hours", lambda m: f"{int(m[1]) * 60 + 30} minutes", text)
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


def words(text: str) -> Words:
    """The stems of those words of `plain` text that mean something."""
    return [stem(token) for token in tokens(text)]


@cache
def stems(text: str) -> frozenset[str]:
    return frozenset(word for word in words(text.lower()) if word.isalnum())


@cache
def literal(name: str) -> str:
    """A name or id from a pack, made safe to use in a phrase."""
    spread = re.sub(r"(?<=[a-z]{2})(?=\d)", " ", name.lower().replace("'s", ""))
    return " ".join(_NUMBERS.get(word, word) for word in re.findall(r"[^\W_]+", spread))


class Phrase(NamedTuple):
    """Words in any order, written `push|shove cost (luck)`. After a `?` it is only a guess."""

    required: tuple[frozenset[str], ...]
    optional: frozenset[str]
    loose: bool


@cache
def phrase(written: str) -> Phrase:
    parts = re.findall(r"\([^)]*\)|\S+", written)
    required = tuple(stems(part) for part in parts if part[0] != "(" and stems(part))
    optional = stems(" ".join(part for part in parts if part[0] == "("))
    return Phrase(required, optional, "?" in written)


class Fit(NamedTuple):
    score: float
    unread: tuple[str, ...] = ()
    whole: bool = True
    """Nothing about it is a guess."""

    @property
    def exact(self) -> bool:
        return self.whole and not self.unread

    def joined(self, other: "Fit") -> "Fit":
        return Fit(self.score + other.score, self.unread + other.unread, self.whole and other.whole)


def weight(said: Iterable[str]) -> float:
    """Words that turn up in every other rule tell little about which is meant."""
    common = stems(ENGLISH["common"])
    return sum(0.4 if word in common or not word.isalpha() else 1 for word in said)


def ignoring(said: Sequence[str]) -> Fit:
    return Fit(-_UNREAD * weight(said), tuple(said))


def fit(
    names: Sequence[str],
    said: Sequence[str],
    about: str = "",
    spare: str = "",
    *,
    entire: bool = False,
) -> Fit | None:
    """The best of the names. Words of `about` count toward a guess, and `spare` ones are idle.

    With `entire`, a name counts only if all of it was said.
    """
    fits = []
    for name in map(phrase, names):
        absent = [either.isdisjoint(said) for either in name.required]
        if all(absent) or (entire and any(absent)):
            continue
        left, score, lacking = list(said), 0.0, False
        for either in name.required:
            if found := next((word for word in left if word in either), None):
                left.remove(found)
                score += weight([found])
            else:
                score, lacking = score - _LACKING * min(weight([w]) for w in either), True
        score += _OPTIONAL * weight(name.optional.intersection(left))
        left = [word for word in left if word not in name.optional and word not in stems(spare)]
        related = stems(f"{about} {' '.join(names)}").intersection(left)
        score += _RELATED * weight(related) - _UNREAD * weight(set(left) - related)
        # A reading that passes over a denial is likely the very opposite of what was meant.
        score -= not {"no", "not", "never"}.isdisjoint(left)
        fits.append(Fit(score, tuple(left), not (lacking or name.loose)))
    return max(fits, key=lambda each: (each.exact, each.score), default=None)


def says(names: Sequence[str], said: Sequence[str]) -> bool:
    found = fit(names, said)
    return found is not None and found.exact
