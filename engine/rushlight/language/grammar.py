"""The lines of grammar.toml, and the ways in which a sentence fits them."""

from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, NamedTuple

import tomli

from rushlight.game.kernel.nouns import Words, stem, words
from rushlight.game.kernel.registry import Registry, Verb

MOST_WORDS = 60
_SLOTS = ("THING", "OTHER", "TEXT")
_LONGEST_PHRASE = 4
_MOST_READINGS = 16
_TOOL = "with/at/on/using OTHER"

Part = str | tuple[Words, ...]
"""A slot, or the phrases that may stand in one place."""


class Pattern(NamedTuple):
    verb: str
    parts: tuple[Part, ...]
    gesture: bool = False


class Reading(NamedTuple):
    """One way in which a sentence fits one line."""

    verb: str
    gesture: bool
    fixed: Words
    """The words that fill no slot."""
    thing: Words = ()
    other: Words = ()
    text: Words = ()


class Grammar:
    def __init__(self) -> None:
        data = table("grammar.toml") | table("words.toml")
        self.otherwise: dict[str, str] = data["otherwise"]
        self.lists = {name: _entries(text) for name, text in data["words"].items()}
        self.sets = {name: frozenset(found) for name, found in self.lists.items()}
        self.reports = {name: set(_stems(_entries(cues))) for name, cues in data["reports"].items()}
        self.patterns: dict[str, list[Pattern]] = {}
        self._senses: dict[Words, set[str]] = {}
        for section in ("commands", "gestures"):
            for verb, lines in data[section].items():
                for line in lines:
                    self._add(Pattern(verb, _parts(line), section == "gestures"))
        self.orders: dict[str, list[Pattern]] = {}
        for verb, lines in data["orders"].items():
            for line in lines:
                _index(self.orders, Pattern(verb, _parts(line)))
        for line in data["senses"]["alike"].strip().splitlines():
            for phrase in _entries(line):
                self._senses.setdefault(_stems(phrase.split()), set()).add(line)
        self.opposites: dict[str, set[str]] = {}
        for line in data["senses"]["opposite"].strip().splitlines():
            left, right = map(_entries, line.split("|"))
            for these, those in ((left, right), (right, left)):
                for word in these:
                    self.opposites.setdefault(word, set()).update(those)
        self.vocabulary = {word for phrase in self._senses for word in phrase} | {
            word for entries in self.lists.values() for entry in entries for word in entry.split()
        }

    def _add(self, pattern: Pattern) -> None:
        _index(self.patterns, pattern)
        head, *rest = pattern.parts
        # Only where a verb stands alone before its object does it mean the same as its fellows.
        bare = all(isinstance(part, str) or () in part for part in rest)
        for phrase in head if bare and pattern.verb not in ("take_way", "peek") else ():
            self._senses.setdefault(_stems(phrase), set()).add(pattern.verb)

    def senses(self, said: Words) -> tuple[set[str], int]:
        """What the first few words can mean, and how many words that takes."""
        stems = _stems(said[:_LONGEST_PHRASE])
        for size in range(len(stems), 0, -1):
            if found := self._senses.get(stems[:size]):
                return found, size
        return set(), 1

    def kindred(self, word: str) -> set[str]:
        """The lines of `alike` that hold the word."""
        return {sense for sense in self._senses.get((stem(word),), ()) if "," in sense}

    def opening(self, said: Words, name: str) -> int:
        """How many of the first words make up an entry of that list."""
        sizes = range(min(len(said), _LONGEST_PHRASE), 0, -1)
        return next((size for size in sizes if " ".join(said[:size]) in self.sets[name]), 0)


grammar = cache(Grammar)


def table(name: str) -> dict[str, Any]:
    return tomli.loads(Path(__file__).with_name(name).read_text(encoding="utf-8"))


def among(name: str) -> frozenset[str]:
    """One of the lists in words.toml."""
    return grammar().sets[name]


def has(said: Words, name: str) -> bool:
    """Whether an entry of that list stands anywhere among the words."""
    return any(grammar().opening(said[n:], name) for n in range(len(said)))


def content(said: Iterable[str]) -> list[str]:
    """Less the words that say nothing of what is meant."""
    empty = _empty_words()
    return [word for word in said if word not in empty]


@cache
def _empty_words() -> frozenset[str]:
    return frozenset().union(*map(among, ("small", "vague", "prepositions", "adverbs", "pronouns")))


def without_lead_in(said: Words) -> Words:
    """Less `I'll`, `please`, `carefully` and their like."""
    while said[1:]:
        size = grammar().opening(said[:-1], "lead_ins") or is_adverb(said[0])
        if not size:
            break
        said = said[size:]
    return said


def is_adverb(word: str) -> bool:
    return word in among("adverbs") or (len(word) > 8 and word.endswith("ly"))


def readings(said: Words, registry: Registry) -> list[Reading]:
    """Every fit, in the order in which to try them."""
    return _readings(said, _own_patterns(registry), grammar().patterns)


def order_readings(said: Words) -> list[Reading]:
    """Likewise for what follows a companion's name."""
    return _readings(said, grammar().orders)


def _readings(said: Words, *indexes: dict[str, list[Pattern]]) -> list[Reading]:
    found = []
    for patterns in indexes:
        for pattern in patterns.get(said[0], ()) if said else ():
            for fixed, slots in _fits(pattern.parts, said):
                found.append(Reading(pattern.verb, pattern.gesture, fixed, **slots))
    ranked = sorted(dict.fromkeys(found), key=lambda each: (-len(each.fixed), -bool(each.other)))
    return ranked[:_MOST_READINGS]


def is_verb(word: str, registry: Registry) -> bool:
    return word in grammar().patterns or word in _own_patterns(registry)


@lru_cache(maxsize=8)
def first_words(registry: Registry) -> tuple[frozenset[str], frozenset[str]]:
    """Those of the commands' own phrases, and those of the grammar's lines."""
    own = [*_own_patterns(registry), *(phrase.split()[0] for phrase in _text_verbs(registry))]
    return frozenset(word for word in own if word[0] != "@"), frozenset(grammar().patterns)


def text_verb(text: str, registry: Registry) -> tuple[Verb, str] | None:
    """The verb that wants the rest of the line as it was typed, and that rest."""
    parts = text.split(" ", _LONGEST_PHRASE)
    for size in range(min(_LONGEST_PHRASE, len(parts)), 0, -1):
        start = " ".join(parts[:size]).lower()
        verbs = _text_verbs(registry)
        if verb := verbs.get(start) or verbs.get(start.rstrip(".!?:,")):
            return verb, " ".join(parts[size:])
    return None


@lru_cache(maxsize=8)
def _text_verbs(registry: Registry) -> dict[str, Verb]:
    verbs = [verb for verb in registry.verbs.values() if verb.text and not verb.ordered]
    return {phrase: verb for verb in reversed(verbs) for phrase in verb.words}


@lru_cache(maxsize=8)
def _own_patterns(registry: Registry) -> dict[str, list[Pattern]]:
    found: dict[str, list[Pattern]] = {}
    for verb in registry.verbs.values():
        if verb.words and not verb.text:
            head = tuple(words(phrase) for phrase in verb.words)
            tails = ["THING" if verb.nouns else "", *([f"THING {_TOOL}"] if verb.tools else [])]
            for tail in tails:
                _index(found, Pattern(verb.name, (head, *_parts(tail))))
    return found


def _index(patterns: dict[str, list[Pattern]], pattern: Pattern) -> None:
    firsts: set[str] = set()
    for part in pattern.parts:
        firsts.update(phrase[0] for phrase in part if phrase)
        if () not in tuple(part):
            break
    for word in firsts:
        patterns.setdefault(word, []).append(pattern)


def _fits(parts: tuple[Part, ...], said: Words) -> Iterator[tuple[Words, dict[str, Words]]]:
    """A THING that ends a line may be missing, so that it can be asked for."""
    if not parts:
        if all(map(is_adverb, said)):
            yield (), {}
        return
    part, later = parts[0], parts[1:]
    if not isinstance(part, str):
        for phrase in part:
            if said[: len(phrase)] == phrase:
                for fixed, slots in _fits(later, said[len(phrase) :]):
                    yield (*phrase, *fixed), slots
    elif not later:
        if said or part != "OTHER":
            yield (), {part.lower(): said}
    else:
        for size in range(0 if part == "TEXT" else 1, len(said)):
            for fixed, slots in _fits(later, said[size:]):
                if slots.get("thing", True):
                    yield fixed, {part.lower(): said[:size], **slots}


def _parts(line: str) -> tuple[Part, ...]:
    parts: list[Part] = []
    for token in line.split():
        phrases = [tuple(each.split("_")) for each in token.strip("[]").split("/")]
        optional: list[Words] = [()] if token.startswith("[") else []
        parts.append(token if token in _SLOTS else (*phrases, *optional))
    return tuple(parts)


def _entries(text: str) -> list[str]:
    return [" ".join(entry.split()) for entry in text.split(",")]


def _stems(phrase: Iterable[str]) -> Words:
    return tuple(map(stem, phrase))
