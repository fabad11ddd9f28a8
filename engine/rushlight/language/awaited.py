"""Which of a topic's replies a line gives, by its words and by whether it says yes or no."""

from typing import NamedTuple

from rushlight.game.kernel.nouns import Words, stem, words
from rushlight.game.kernel.registry import Choice
from rushlight.language import offers, senses, topics
from rushlight.language.choosing import Meaning
from rushlight.language.grammar import among, content, grammar, has
from rushlight.language.situation import Situation, gist

_YES, _NO = 1, -1
_CLEAR, _ROOT = 2, 5


class _Reply(NamedTuple):
    choice: Choice
    stems: frozenset[str]
    sorts: frozenset[str]
    leaning: int


def reply(at: Situation, whole: Words) -> Meaning | None:
    """One that is clear and harmless is given, and any other is asked about."""
    person = at.crawl.adventure.people[at.crawl.state.talking]
    own = set(words(person.title))
    said = tuple(word for word in whole[:24] if word not in own)
    replies, leaning = [_read(each) for each in topics.listed(at)], _leaning(said)
    scores = {each: _score(said, leaning, each) for each in replies}
    left = [each for each in replies if scores[each] >= 0]
    top = max(scores.values(), default=0)
    best = [each for each in left if scores[each] == top]
    # To turn down one of two is to give the other, but it may be to give neither.
    if len(best) != 1 or not (top or (len(replies) == 2 and len(left) == 1)):
        return None
    choice = best[0].choice
    meaning = Meaning([choice.order], gist(choice))
    # A line that says both yes and no may be either.
    torn = has(said[1:], "negations") and leaning != _NO
    torn |= leaning == _NO and has(said, "reassuring")
    unsure = top < _CLEAR or torn or not among("hedges").isdisjoint(said)
    if unsure or offers.is_risky(at, choice):
        raise at.confirm(meaning)
    return meaning


def _read(choice: Choice) -> _Reply:
    phrases = (*offers.wording(choice).phrases, words(choice.order.ids[1].rpartition(".")[2]))
    telling = (word for each in phrases for word in _telling(each))
    leanings = (_leaning(each[each[0] == "say" :]) for each in phrases)
    return _Reply(
        choice,
        frozenset(map(stem, telling)),
        frozenset().union(*map(_sorts, phrases)),
        next(filter(None, leanings), 0),
    )


def _telling(said: Words) -> list[str]:
    return [word for word in content(said) if word not in among("filler") | among("negations")]


def _sorts(said: Words) -> frozenset[str]:
    found = (sort for n in range(len(said)) for sort in senses.deed(said[n:])[0])
    return frozenset(found) - among("broad")


def _leaning(said: Words) -> int:
    """In `no, I will` and `yes, I'd rather not`, the later part counts."""
    if not said or grammar().opening(said, "reassuring"):
        return _YES if said else 0
    if "but" in said[:4] and (after := _leaning(said[said.index("but") + 1 :])):
        return after  # `sorry, but yes`
    for name, leaning in (("no", _NO), ("yes", _YES)):
        if size := grammar().opening(said, name):
            later = said[size:] if among("own_clause").intersection(said[size : size + 1]) else ()
            return _leaning(later) or leaning
    if _is_denied(said) or "refuse" in senses.deed(said)[0]:
        return _NO
    agreeing = grammar().opening(said, "assenting") or has(said, "promises")
    return _YES if agreeing or "promise" in senses.deed(said)[0] else 0


def takes_a_side(said: Words) -> bool:
    return bool(_leaning(said))


def _is_denied(said: Words) -> bool:
    """A `not` after the first telling word belongs to another clause: `I'll go, don't worry`."""
    first = next((n for n, word in enumerate(said) if _telling((word,))), len(said))
    return not among("negations").isdisjoint(said[:first]) or said[-1] == "not"


def _score(said: Words, leaning: int, reply: _Reply) -> int:
    """Less than nothing if the line turns it down."""
    if leaning * reply.leaning < 0:
        return -1
    score = sum(_worth(word, reply.stems) for word in _telling(said))
    score = score or int(bool(_sorts(said) & reply.sorts))
    if leaning == _NO and not reply.leaning and score:
        denied = not among("negations").isdisjoint(said[1:] if said[0] == "no" else said)
        return -1 if denied else score
    return score + _CLEAR * (leaning * reply.leaning)


def _worth(word: str, stems: frozenset[str]) -> int:
    typed = set(map(stem, senses.forms(word)))
    if typed & stems or (word[_ROOT - 1 :] and word[:_ROOT] in (each[:_ROOT] for each in stems)):
        return _CLEAR
    return int(bool(senses.other_names(word) & stems))
