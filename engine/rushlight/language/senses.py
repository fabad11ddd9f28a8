"""The tables of senses.toml: what else a word could mean, and the forms that it takes."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache

from rushlight.game.kernel.nouns import Words, stem
from rushlight.language import grammar
from rushlight.language.grammar import among, content

_LONGEST_PHRASE = 4
_ENDINGS = (
    *(("ies", "y"), ("ied", "y"), ("lves", "lf")),
    *(("ing", ""), ("ing", "e"), ("ed", ""), ("ed", "e"), ("s", "")),
)
_PARTICLES = ("over", "out", "down", "off", "up", "away", "aside", "loose", "free", "back")
_HISSING = re.compile(r"(?:s|x|ch|sh|o)es$")


class Senses:
    def __init__(self) -> None:
        data = grammar.table("senses.toml")
        self.sorts: dict[str, list[str]] = {}
        """For each phrase, the first word of every line of deeds that holds it."""
        for line in _lines(data["deeds"]):
            phrases = _entries(line)
            for phrase in phrases:
                self.sorts.setdefault(phrase, []).append(phrases[0])
        for phrase in _entries(data["other_deeds"]):
            self.sorts.setdefault(phrase, [])
        self.serves = {
            sort.strip(): _entries(others)
            for sort, others in (line.split("|") for line in _lines(data["serves"]))
        }
        self.commands = {
            tag.strip(): frozenset(_entries(sorts))
            for tag, sorts in (line.split("|") for line in _lines(data["commands"]))
        }
        self.names = _table(data["names"] + data["kinds"])
        self.wholes = _table(data["parts"])
        self.irregular = dict(pair.split() for pair in _entries(data["irregular"]))


senses = cache(Senses)


@lru_cache(maxsize=4096)
def forms(word: str) -> Words:
    """The word, and each that it could be a plural or a tense of. Not all need be words."""
    found = [word, senses().irregular.get(word, word)]
    for ending, instead in _ENDINGS:
        root = word.removesuffix(ending)
        if root != word and len(root) > 1 and not word.endswith("ss"):
            found.append(root + instead)
            if root[-1] == root[-2] and ending in ("ing", "ed"):
                found.append(root[:-1])
    if _HISSING.search(word):
        found.append(word[:-2])
    return tuple(dict.fromkeys(each for each in found if len(each) > 2 or each in (word, "go")))


@lru_cache(maxsize=1024)
def deed(said: Words) -> tuple[list[str], int]:
    """The sorts of deed that the first words could be, and how many words that takes, or 0."""
    table = senses().sorts
    for size in range(min(_LONGEST_PHRASE, len(said)), 0, -1):
        for first in forms(said[0]):
            if (phrase := " ".join((first, *said[1:size]))) in table:
                parted = _parted(first, said) if size == 1 else []
                return list(dict.fromkeys((*parted, *table[phrase]))), size
    return [], 0


def base(word: str) -> str:
    """The known verb that the word is a form of, if any."""
    return next((each for each in forms(word) if each in senses().sorts), "")


def is_past(word: str) -> bool:
    return (word.endswith("ed") or word in senses().irregular) and bool(base(word))


def _parted(verb: str, said: Words) -> list[str]:
    """`knock the rack over` is to knock over, but `drop it down the shaft` is not to drop down."""
    for n, word in enumerate(said[2:5], 2):
        if word in _PARTICLES and not content(said[n + 1 : n + 2]):
            return senses().sorts.get(f"{verb} {word}", [])
    return []


@lru_cache(maxsize=4096)
def other_names(word: str) -> frozenset[str]:
    """The stems of what else the thing could be called, or of the things of that kind."""
    return frozenset().union(*(senses().names.get(each, ()) for each in forms(word)))


def wholes(word: str) -> frozenset[str]:
    """The stems of what it could be part of."""
    return frozenset().union(*(senses().wholes.get(each, ()) for each in forms(word)))


def is_known(word: str) -> bool:
    return bool(deed((word,))[1] or other_names(word) or wholes(word))


def is_english(said: Words, names: frozenset[str]) -> bool:
    """Enough of the words are known for the line to be no slip of the fingers."""
    known = [
        not content((word,)) or word in among("filler") or word in names or is_known(word)
        for word in said
    ]
    return known[0] and 2 * sum(known) >= len(said)


def is_half(word: str, compound: str) -> bool:
    """`bell` is half of `handbell`, but `ring` is no half of `herring`."""
    rest = len(compound) - len(word)
    if len(word) < 3 or rest < 3 + (len(word) == 3) or word.endswith(("ing", "ion", "ent")):
        return False
    return compound.endswith(word)


def is_part(word: str, compound: str) -> bool:
    """Either half: `silver` will do for `silverware`, where nothing better will."""
    return is_half(word, compound) or (
        3 < len(word) < len(compound) - 2 and compound.startswith(word)
    )


def _table(text: str) -> dict[str, set[str]]:
    """With no `|` in a line, each of its words leads to all."""
    table: dict[str, set[str]] = {}
    for line in _lines(text):
        left, _, right = line.partition("|")
        stems = set(map(stem, _entries(right or left)))
        for word in _entries(left):
            table.setdefault(word, set()).update(stems)
    return table


def _lines(text: str) -> Iterator[str]:
    return filter(None, text.replace(",\n", ",").splitlines())


def _entries(text: str) -> list[str]:
    return [entry.strip() for entry in text.split(",")]
