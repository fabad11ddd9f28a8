"""Unlisted things to say, found by the player's own words and never by a likeness.

Nothing here is offered or asked about: a match is said at once, and anything less is no match.
"""

from typing import NamedTuple

from rushlight.game.kernel.nouns import Words, stem, words
from rushlight.game.kernel.registry import Choice
from rushlight.language import offers, senses
from rushlight.language.choosing import is_secret
from rushlight.language.grammar import among, content, grammar
from rushlight.language.situation import Situation

WORD_FOR_WORD = 20
"""What a whole phrase is worth, where one word of a subject is worth 2."""


class Spoken(NamedTuple):
    choice: Choice
    nearness: float


def spoken(at: Situation, said: Words) -> Spoken | None:
    """The one that has a phrase whose every telling word was typed."""
    secret = [each for each in at.choices if each.order.tag == "act" and is_secret(each)]
    typed = {stem(form) for word in said for form in senses.forms(word)} if secret else set()
    found = [Spoken(each, n) for each in secret if (n := _nearness(at, each, said, typed))]
    best = [each for each in found if each.nearness == max(other.nearness for other in found)]
    return best[0] if len(best) == 1 else None


def _nearness(at: Situation, choice: Choice, said: Words, typed: set[str]) -> int:
    topic, asks = choice.order.ids[1].startswith("people."), _asks(words(choice.command))
    action = offers.action_of(at, choice) if topic or asks else None
    if not action or action.answers or action.threats or offers.is_risky(at, choice):
        return 0
    person = at.crawl.adventure.people.get(at.crawl.state.talking)
    own = set(words(f"{person.id} {person.title}")) if person else set()
    line, last, best = f" {' '.join(said)} ", content(said)[-1:], 0
    denying = not among("negations").isdisjoint(said)
    for phrase in map(words, (choice.command, *choice.phrases)):
        if phrase[1:] and f" {' '.join(phrase)} " in line and not (denying and action.do):
            best = max(best, WORD_FOR_WORD * bool(content(phrase) or phrase[2:]) + len(phrase))
        # What only tells something may be raised by its subject. What commits the hero may not.
        elif (asks or not action.do) and _asks(phrase) and (topic or "ask" in phrase):
            subject = [word for word in content(phrase) if word not in own]
            telling = [word for word in subject if word not in among("filler")]
            if telling and typed.issuperset(map(stem, telling)):
                best = max(
                    best, 2 * len(telling) + bool(last and stem(last[0]) == stem(telling[-1]))
                )
    return best


def _asks(phrase: Words) -> bool:
    opening = grammar().opening
    return bool(
        phrase[0] == "ask"
        or opening(phrase, "open_questions")
        or opening(phrase, "closed_questions")
    )
