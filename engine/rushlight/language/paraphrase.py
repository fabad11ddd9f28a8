"""How near a free sentence comes to each choice, word by word and in any order.

Only listed choices are weighed, and never by the text of one that wants an answer typed.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from rushlight.content.tactics import Ground, Manoeuvre
from rushlight.content.trials import Action, Trial
from rushlight.game.aids import mentions
from rushlight.game.encounter import intents
from rushlight.game.kernel.machine import HERO_TURN
from rushlight.game.kernel.nouns import Words, spellings, stem, words
from rushlight.game.kernel.registry import Choice
from rushlight.language import hints, offers, senses
from rushlight.language.choosing import Meaning
from rushlight.language.grammar import among, content
from rushlight.language.offers import MANOEUVRES
from rushlight.language.situation import Situation, gist

# What a word is worth, by how it fits.
_SAME, _OTHER_NAME, _LIKE_DEED, _SERVES, _CONTEXT = 1.0, 0.9, 0.7, 0.5, 0.4
_WORTH_A_MENTION = 0.75
_MOST_WORDS = 20
_MOST_OFFERED = 3
_BEFORE_A_VERB = ("and", "to", "then", "or", "by", "i")


class Likeness(NamedTuple):
    choice: Choice
    score: float
    verb: float
    """How well the best of the player's verbs fits."""
    named: int
    """How many of their other words are the choice's own."""
    stray: int
    """How many have nothing to do with it."""
    hits: tuple[int, ...]
    """Where in the sentence the words that fit are."""
    telling: bool
    """The verb says enough to go on with no other word, which `take` and `go` do not."""

    @property
    def strong(self) -> bool:
        pressed = self.choice.order.tag in MANOEUVRES and self.stray < 3
        if self.verb and (self.named or (self.telling and (pressed or not self.stray))):
            return True
        return self.named > 1 and self.named > self.stray

    @property
    def is_rival(self) -> bool:
        """It accounts for more than the verb, and for every word, so the grammar may be wrong."""
        own_word = self.verb == _SAME and self.choice.order.tag in MANOEUVRES
        return bool(self.verb) and (self.score > _SAME or own_word) and not self.stray


class _Bag(NamedTuple):
    own: frozenset[str]
    sorts: frozenset[str]
    served: frozenset[str]
    context: frozenset[str]
    things: frozenset[str] = frozenset()
    """What its text says of the things in sight."""


class _Word(NamedTuple):
    place: int
    stems: frozenset[str]
    names: frozenset[str]
    sorts: frozenset[str]
    verb: bool
    counts: bool
    """It says something, so it is held against a choice that has no use for it."""
    idiom: bool
    """It has no sense of its own, as `take` in `take cover`."""


def nearest(at: Situation, said: Words, choices: Sequence[Choice] | None = None) -> list[Likeness]:
    """The few that nothing betters, if they are near enough to mention."""
    if not said:
        return []
    if choices is None and said in at.likenesses:
        return at.likenesses[said]
    line = (said if "and" in said else offers.without_pronouns(at, said))[:_MOST_WORDS]
    typed = list(_words(at, line))
    found = [_weigh(at, line, typed, each) for each in (_deeds(at) if choices is None else choices)]
    least = _WORTH_A_MENTION if at.crawl.state.phase in HERO_TURN and not choices else _CONTEXT
    found = [each for each in found if each.strong or _beyond_verb(at, each) >= least]
    top = max(((each.strong, each.score) for each in found), default=None)
    best = {each.choice.order: each for each in found if (each.strong, each.score) == top}
    found = list(best.values())[:_MOST_OFFERED]
    if choices is None:
        at.likenesses[said] = found
    return found


def _beyond_verb(at: Situation, found: Likeness) -> float:
    """With much on offer, `take the lamp` is nothing like `take stock`."""
    if at.crawl.state.phase not in HERO_TURN:
        return found.score
    if found.verb and not found.telling:
        return found.score - found.verb
    alone = found.score == found.verb and found.hits == (0,)
    # Nobody is offered the end of the story on the strength of one word.
    return 0 if alone or (not found.verb and offers.ends(at, found.choice)) else found.score


def offer(at: Situation, said: Words, found: Sequence[Likeness], lead: str = "") -> Meaning:
    """Asks, unless the verb is the choice's own and no word is left over."""
    if found[1:] and at.crawl.state.phase in HERO_TURN:
        raise at.among("Which do you mean:", [each.choice for each in found])
    best, choice = found[0], found[0].choice
    meaning = Meaning([choice.order], gist(choice))
    plain = best.verb == _SAME and not best.stray and choice.order.tag in MANOEUVRES
    plain &= stem(said[0]) in offers.wording(choice).heads and len(best.hits) >= len(content(said))
    plain &= senses.deed(said)[1] < 2
    blows = [c for c in at.listed if c.default and c.order.tag == "attack"]
    if blows and choice.order.tag in MANOEUVRES and not (lead or plain) and _is_a_blow(said, best):
        raise at.among("Which do you mean:", [choice, blows[0]])
    if lead or not plain or offers.is_hedged(said):
        raise at.confirm(meaning, lead or ("" if best.verb and best.stray < 2 else hints.MAYBE))
    return meaning


def _is_a_blow(said: Words, found: Likeness) -> bool:
    """`aim for the throat` may be the manoeuvre that it comes near, or a plain attack."""
    verbs = (
        senses.deed(said[n:])[0][:1] for n in range(len(said)) if not n or said[n - 1] == "and"
    )
    violent = any(each in (["attack"], ["shoot"]) for each in verbs)
    violent |= not among("anatomy").isdisjoint(said[-1:])
    return violent and (not found.named or (found.named == 1 and found.stray > 0))


def spans(at: Situation, said: Words, middle: int) -> bool:
    """Whether the words on both sides of an `and` are about one choice of the writer's."""
    found = nearest(at, said)
    if len(found) != 1 or found[0].choice.order.tag not in (*MANOEUVRES, "act"):
        return False
    best = found[0]
    both = (
        best.strong and best.hits[0] < middle and any(n in best.hits for n in (middle, middle + 1))
    )
    handled = any(word in at.names and n not in best.hits for n, word in enumerate(said[:middle]))
    joined = "and" in words(best.choice.label) or (
        best.choice.order.tag != "act" and not best.stray
    )
    return both and best.stray < 2 and joined and not handled and best.score > 2 * _SERVES


def _deeds(at: Situation) -> list[Choice]:
    """Those that the grammar cannot reach by a verb and a noun."""
    verbs = at.crawl.registry.verbs
    return [
        choice
        for choice in at.listed
        if choice.order.tag in ("open", "buy", "unpack")
        or not (verbs[choice.order.tag].nouns or verbs[choice.order.tag].aside)
        if choice.order.tag not in ("weigh", "set_on", "goodbye", "regroup")
    ]


def _words(at: Situation, said: Words) -> Iterator[_Word]:
    state = at.crawl.state
    # Whom a thing is done to or said to, and with what, tells no choice from another.
    party = [
        each
        for each in at.sight
        if each.id.startswith("foe:") or each.id == f"person:{state.talking}"
    ]
    given = frozenset().union(*(spellings(each)[1] for each in party), among("any_foe"))
    carried = frozenset().union(*(spellings(each)[1] for each in at.of_kind("item")))
    idle = among("body") | among("blows") | among("anybody") | among("filler") | carried
    within = 0
    for n, word in enumerate(said):
        sorts, size = senses.deed(said[n:])
        verb = not n or said[n - 1] in _BEFORE_A_VERB or size > 1 or word.endswith("ing")
        telling = bool(content((word,)))
        if (word in given and n) or not (telling or sorts):
            continue
        if word in at.names and n and size < 2:
            sorts, verb = [], False
        stems = frozenset(map(stem, senses.forms(word) if telling else ()))
        counts = telling and word not in idle and n >= within
        within = max(within, n + size)
        unknown = not n and word not in at.names and not senses.is_known(word)
        yield _Word(
            n,
            stems,
            senses.other_names(word),
            frozenset(sorts),
            (verb and size > 0) or unknown,
            counts,
            size > 1 and word in among("broad"),
        )


def _weigh(at: Situation, said: Words, typed: Sequence[_Word], choice: Choice) -> Likeness:
    bag = _bag_of(at, choice)
    score, verb, named, stray, hits, telling = 0.0, 0.0, 0, 0, [], False
    for word in typed:
        worth = _worth(word, bag)
        is_verb = word.verb and worth > _CONTEXT
        if is_verb and word.place and worth == _SAME and not word.sorts & bag.sorts:
            is_verb = False
        verb = max(verb, worth) if is_verb else verb
        telling |= is_verb and _is_telling(at, said, word, bag)
        named += not is_verb and worth >= _OTHER_NAME
        stray += word.counts and not worth
        score += worth
        hits += [word.place] if worth else []
    if verb and offers.is_opposed(said, offers.wording(choice)):
        verb, named = 0, min(named, 1)
    return Likeness(choice, round(score, 2), verb, named, stray, tuple(hits), telling)


def _is_telling(at: Situation, said: Words, word: _Word, bag: _Bag) -> bool:
    if at.crawl.state.phase not in HERO_TURN:
        return True
    if word.place and said[word.place - 1] == "to":
        return False
    typed, shared = said[word.place], word.sorts & (bag.sorts | bag.served)
    return bool(shared - among("broad")) or (
        not word.stems.isdisjoint(bag.own) and typed not in among("broad")
    )


def _worth(word: _Word, bag: _Bag) -> float:
    if word.stems & bag.own and not (word.idiom and word.sorts.isdisjoint(bag.sorts)):
        return _SAME
    if word.verb and word.sorts & bag.sorts:
        return _LIKE_DEED
    halves = (senses.is_part(each, typed) for typed in word.stems for each in bag.own)
    if not word.verb and (word.names & bag.own or any(halves)):
        return _OTHER_NAME
    if word.stems & bag.things and not word.verb and word.counts:
        return _WORTH_A_MENTION
    if word.verb and word.sorts & bag.served:
        return _SERVES
    return _CONTEXT if word.sorts & bag.sorts or (word.stems | word.names) & bag.context else 0


def _bag_of(at: Situation, choice: Choice) -> _Bag:
    crawl, trial = at.crawl, _trial(at, choice)
    own, context = [choice.command, *choice.phrases, gist(choice)], [choice.label]
    if choice.order.tag == "throw_dice" and crawl.state.challenge:
        own.append(crawl.state.challenge.title)
    if trial and not (isinstance(trial, Action) and trial.answers):
        context += [*mentions.written(crawl, trial.text), *(each.text for each in trial.threats)]
    if isinstance(trial, Ground):
        context.append(trial.sign)
    elif isinstance(trial, Manoeuvre) and (coming := intents.pending(crawl)):
        context += [coming[1].tell, coming[1].threat]
    approach = trial.approach if isinstance(trial, Manoeuvre) else None
    bag = _bag(tuple(own), tuple(context), approach or "")
    if not trial and crawl.state.phase == "fight":
        # Any word for a blow is the plain attack, and not the reckless one.
        return bag._replace(own=bag.own - {"attack"}, sorts=bag.sorts - {"attack"})
    if choice.order.tag != "act" or choice.order.ids[1].startswith("people."):
        return bag
    # The sentence that speaks of the thing to be done holds other words for it.
    objects = offers.wording(choice).objects
    about = (each for each in at.prose if not objects.isdisjoint(each))
    seen = bag.context.intersection(map(stem, at.names)) if trial else frozenset()
    return bag._replace(context=bag.context.union(*about), things=seen)


def _trial(at: Situation, choice: Choice) -> Trial | None:
    crawl, (tag, *about) = at.crawl, choice.order.ids
    if tag == "answer_move" and (coming := intents.pending(crawl)):
        return coming[1].answers.get(about[0])
    if tag == "use_ground":
        return crawl.world.ground[about[0]]
    found = crawl.world.find(about[0]) if tag == "act" else None
    return found if isinstance(found, Trial) else None


@lru_cache(maxsize=256)
def _bag(own: tuple[str, ...], context: tuple[str, ...], approach: str) -> _Bag:
    sorts: set[str] = set()
    for clause in (words(each) for text in own for each in text.split(",")):
        for n in range(len(clause)):
            if not n or clause[n - 1] in _BEFORE_A_VERB:
                sorts.update(senses.deed(clause[n:])[0])
    served = senses.senses().serves
    return _Bag(
        _stems(own),
        frozenset(sorts),
        frozenset().union(*(served.get(each, ()) for each in (*sorts, f"by {approach}"))),
        _stems(context),
    )


def _stems(texts: Sequence[str]) -> frozenset[str]:
    said = (word for text in texts for word in content(words(text)))
    return frozenset(stem(form) for word in said for form in senses.forms(word))
