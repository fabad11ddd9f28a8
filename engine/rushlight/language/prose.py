"""Things that are only words in the prose, and the sentence that says most about some words."""

from collections.abc import Sequence

from rushlight.game.aids import gestures
from rushlight.game.aids.mentions import Sentence
from rushlight.game.kernel.nouns import Noun, Words, stem, words
from rushlight.language import senses
from rushlight.language.grammar import among, content
from rushlight.language.situation import Situation

_NO_NAMES = ("small", "vague", "prepositions", "never_things", "onward", "upward", "downward")


def is_in_room(at: Situation, said: Words) -> bool:
    """Whether the room's own description has the last of the words."""
    return bool(said) and _could_name(said[-1]) and stem(said[-1]) in at.room_stems


def _could_name(word: str) -> bool:
    return len(word) > 2 and not any(word in among(n) for n in _NO_NAMES)


def thing(at: Situation, said: Words) -> list[Noun]:
    """What the prose calls so, or by a like name. It has no entry, so its id is its name."""
    if not (said and _could_name(said[-1]) and _as_told(at, said[-1])) or _is_a_verb(said[-1]):
        return []
    whole = any(set(map(stem, said)).issubset(each.stems) for each in at.told)
    name = " ".join(said if whole else said[-1:])
    return [Noun(gestures.PROSE + name, name)]


def _is_a_verb(word: str) -> bool:
    return word.endswith("ed") and senses.base(word) not in ("", word)


def _as_told(at: Situation, word: str, *, loosely: bool = True) -> frozenset[str]:
    """The stems under which the prose has the word: its own, or else the nearest to it."""
    known = at.told_stems
    if found := known.intersection(map(stem, senses.forms(word))):
        return found
    if found := known & senses.other_names(word):
        return found
    root = stem(word)
    halves = (each for each in known if senses.is_half(root, each) or senses.is_part(each, root))
    return frozenset(halves) or known & senses.wholes(word) if loosely else frozenset()


def sentence(at: Situation, said: Sequence[str], *, loosely: bool = False) -> Sentence | None:
    """The one that has most of the words. The last counts most, and a common one least."""
    wanted = [_as_told(at, word, loosely=loosely) for word in content(said)[:8] if len(word) > 2]
    scores = [0.0] * len(at.told)
    for n, stems in enumerate(wanted, 1):
        holders = [i for i, each in enumerate(at.told) if not stems.isdisjoint(each.stems)]
        for i in holders:
            scores[i] += 1 + (n == len(wanted)) / 2 + 1 / (2 * len(holders))
    if not any(scores):
        return None
    return at.told[max(range(len(scores)), key=lambda i: (scores[i], bool(at.told[i].text)))]


def look(at: Situation, name: str) -> gestures.Gesture:
    found = sentence(at, words(name), loosely=True)
    # Of a part, the sentence about its whole would be no answer.
    named = found and (_as_told(at, words(name)[-1], loosely=False) or len(name) > 7)
    return gestures.Gesture("examine", gestures.PROSE + name, found.text if found and named else "")
