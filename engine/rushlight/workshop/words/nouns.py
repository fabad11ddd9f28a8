"""The things in each room's description that have no entry, so that `x` only quotes the prose.

They are found by where they stand in the sentence, so a few are missed and a few are no nouns.
"""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from pathlib import Path

import tomli
from msgspec import Struct

from rushlight.content.adventure import Room
from rushlight.content.things import Thing
from rushlight.game.aids.mentions import INDOORS, OUTDOORS
from rushlight.game.kernel.nouns import noun, spellings, stem, words
from rushlight.game.kernel.world import World
from rushlight.language import senses
from rushlight.language.grammar import among

_UNSEEN = re.compile(r"\{[^{}]*\}|\"[^\"]*\"|(?<!\w)'(?:[^']|'(?=\w))*'(?!\w)|“[^”]*”")
_LIKENESS = re.compile(r"\bthe (?:size|shape|colou?r) of\b", re.IGNORECASE)
_CLAUSE = re.compile(r"[.!?;:,()—]")
_WORD = re.compile(r"[^\W\d_]+(?:['’-][^\W\d_]+)*")
_NOT_A_HEAD = re.compile(r"(?<=...)(?:(?<!e)ed|ly|less|ish|ous)$|['’]s$")
_SMALL = ("small", "prepositions", "adverbs", "pronouns")
_NO_SCENERY = ("body", "anatomy", "numbers", "ordinals", "sums")


class Unanswered(Struct, frozen=True):
    room: str
    place: str
    nouns: list[str]


@cache
def _english() -> dict[str, frozenset[str]]:
    data = tomli.loads(Path(__file__).with_name("english.toml").read_text(encoding="utf-8"))
    lists = {name: frozenset(text.split()) for name, text in data.items()}
    verbs = {f"{word}s" for word in lists["stops"]}
    lists["stops"] = lists["stops"].union(verbs, lists["comparing"], *map(among, _SMALL))
    lists["abstract"] = lists["abstract"].union(
        lists["nobody"], *map(among, _NO_SCENERY), f"{INDOORS} {OUTDOORS}".split()
    )
    return lists


def unanswered(world: World) -> list[Unanswered]:
    found = []
    for room in world.adventure.rooms.values():
        known = _names(world, room)
        texts = [
            text for v in (*room.text, *room.details) for text in v.cycle or v.shuffle or (v.text,)
        ]
        if nouns := without_an_entry(texts, known | set(map(stem, words(room.title)))):
            found.append(Unanswered(room.id, room.origin.place, nouns))
    return found


def without_an_entry(texts: Iterable[str], known: set[str]) -> list[str]:
    """`known` has the stems of what has one. The parser also reaches those by a like name."""
    missing = {stem(word): word for text in texts for word in nouns_in(text)}
    return [
        word
        for root, word in missing.items()
        if root not in known and known.isdisjoint(senses.other_names(word) | senses.wholes(word))
    ]


def _names(world: World, room: Room) -> set[str]:
    adventure = world.adventure
    things: list[Thing] = [*room.features.values(), *room.scenery.values()]
    things += world.place(room.id).area.scenery.values()
    things += [world.items[id] for id in room.items]
    things += [world.enemies[id] for id in room.enemies]
    things += [p for p in adventure.people.values() if p.id in room.people or room.id in p.route]
    things += _asked_about(world, room)
    names = {word for thing in things for word in spellings(noun(thing))[1]}
    names.update(word for way in world.ways[room.id].values() for word in words(way.name))
    return set(map(stem, names))


def _asked_about(world: World, room: Room) -> list[Thing]:
    """Prose that is told only `when` the hero has something may point at it."""
    sections: dict[str, Mapping[str, Thing]] = {
        "has": world.items,
        "joined": world.companions,
        "follows": world.adventure.people,
    }
    tests = [variant.when for variant in (*room.text, *room.details) if variant.when]
    asked = (question for test in tests for question in test.questions)
    return [sections[question[0]][question[1]] for question in asked if question[0] in sections]


def nouns_in(text: str) -> Iterator[str]:
    for clause in _CLAUSE.split(_LIKENESS.sub("like", _UNSEEN.sub(".", text))):
        for phrase, opener, subject, following in _phrases(_WORD.findall(clause.lower())):
            head = _head(phrase, opener, subject, following).rpartition("-")[2]
            if _is_a_thing(head, opener):
                yield head


def _is_a_thing(word: str, opener: str) -> bool:
    """A word that could be a verb or an adjective needs an article, or the parser's word for it."""
    english = _english()
    if len(word) < 3 or not english["abstract"].isdisjoint((word, word.removesuffix("s"))):
        return False
    if senses.other_names(word):
        return True
    if word.endswith(("ing", "est", "ness")):
        return False
    return word.endswith("s") or opener in english["one"] or opener in ("the", "its")


def _phrases(said: list[str]) -> Iterator[tuple[list[str], str, bool, str]]:
    """Runs of words that start a clause or follow an article or a preposition.

    Each comes with the word before it, whether it could be a subject, and the word after it.
    """
    english = _english()
    openers = english["one"] | english["several"]
    run: list[str] = []
    opener, start = "", 0
    for n, word in enumerate([*said, ""]):
        leading = (
            not run and opener in openers and word not in among("small") | among("prepositions")
        )
        if word and word not in openers and (word not in english["stops"] or leading):
            run.append(word)
            continue
        before = said[max(0, start - 2) : start]
        opened = not start or opener in openers or opener in among("prepositions") - {"to"}
        if run and opened and english["comparing"].isdisjoint(before):
            yield run, opener, start <= 1 or before[0] in ("and", "but", "where"), word
        run, opener, start = [], word, n + 1


def _head(phrase: list[str], opener: str, subject: bool, following: str) -> str:
    """The last word before the verb: `barn` in `the barn leans`."""
    english, head = _english(), ""
    for n, word in enumerate(phrase):
        last = n == len(phrase) - 1
        if last and following in english["after_verbs"] and (head or opener in english["one"]):
            return head or ("" if word.endswith("s") else word)
        if word.endswith("s") and not word.endswith(("ss", "us", "'s", "’s")):
            if opener in english["alone"] and not n:
                return ""
            verb = subject and last and following not in english["plural_verbs"] | {"", "of", "and"}
            return head if head and (verb or opener in english["one"]) else word
        if _NOT_A_HEAD.search(word) or (word.endswith("ing") and (head or not opener)):
            if head and "'" not in word:
                break
        elif word not in english["stops"]:
            head = word
    return head
