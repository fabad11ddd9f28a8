"""The last reading of a line that has no other: any verb in it, and any thing that it names.

What it finds is only ever offered.
"""

from typing import NamedTuple

from rushlight.game.explore import exits
from rushlight.game.kernel.machine import HERO_TURN
from rushlight.game.kernel.nouns import BY_WORDS, Noun, Words, best_fits, spellings, stem
from rushlight.game.kernel.registry import Choice
from rushlight.language import offers, senses, things, ways
from rushlight.language.grammar import among, content
from rushlight.language.situation import Situation, bare

_MOST_WORDS = 16
_THING, _VERB = 3, 2


class Pointer(NamedTuple):
    choice: Choice
    named: bool
    """The line names what it is done to."""
    verb: bool
    """Some verb of the line is of its sort."""


def nearest(at: Situation, whole: Words) -> Pointer | None:
    said = whole[:_MOST_WORDS]
    if at.crawl.state.phase not in HERO_TURN or not among("negations").isdisjoint(said):
        return None
    verbs = (n for n, word in enumerate(said) if not (n and word in at.names))
    sorts = {sort for n in verbs for sort in senses.deed(said[n:])[0]}
    named = [each for word in content(said) for each in _called(at, word)]
    ids = {bare(each.id) for each in named} | {
        ways.heading((w,)) for w in said if len(w) > 4 or w in ("east", "west")
    }
    # What is carried is more often the tool than the object.
    lying = (each for each in named if bare(each.id) not in at.crawl.state.items)
    names = {stem(word) for each in lying for word in spellings(each)[1]}
    served, ranked = senses.senses().commands, []
    for choice in _beside_talk(at) if at.crawl.state.talking else at.listed:
        tag, *about = choice.order.ids
        if tag not in served or offers.ends(at, choice):
            continue
        if tag == "act":
            found = Pointer(choice, not names.isdisjoint(offers.wording(choice).objects), False)
        else:
            found = Pointer(
                choice, bool(about and bare(about[0]) in ids), bool(sorts & served[tag])
            )
        if _will_do(at, found):
            rank = -list(served).index(tag)
            ranked.append(((_THING * found.named + _VERB * found.verb, rank), found))
    top = max((score for score, _ in ranked), default=None)
    best = [found for score, found in ranked if score == top]
    return best[0] if len(best) == 1 else None


def _beside_talk(at: Situation) -> list[Choice]:
    return [*(each for each in at.listed if each.order.tag != "act"), *ways.on_offer(at)]


def _called(at: Situation, word: str) -> list[Noun]:
    fit, found = best_fits((word,), at.sight)
    if fit < BY_WORDS and word != "back":
        fit, found = best_fits((word,), exits.way_nouns(at.crawl))
    if fit < BY_WORDS and senses.other_names(word) and not senses.deed((word,))[1]:
        return things.by_like_name(at, word, at.sight)[:1]
    return found[:2] if fit >= BY_WORDS and len(word) > 2 else []


def _will_do(at: Situation, found: Pointer) -> bool:
    """A name alone starts no fight, and a verb alone picks no thing."""
    tag, *about = found.choice.order.ids
    if found.named:
        return (
            found.verb
            or tag not in ("attack", "light")
            or (tag == "attack" and at.crawl.state.phase == "fight")
        )
    if tag == "attack":
        return found.verb and at.crawl.state.phase == "fight" and found.choice.default
    if tag == "go" and found.verb:
        return at.crawl.place.ways[about[0]].to != at.crawl.state.came_from
    return found.verb and tag in among("need_no_thing")
