"""Matching other words to the choices on offer, by their labels, phrases and the things named.

Only listed choices are guessed at, and only by what the player can read of them.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from rushlight.content import changes
from rushlight.content.effects import Effects, Heal
from rushlight.content.trials import Action, Taking
from rushlight.game.aids.gestures import PROSE
from rushlight.game.kernel.commands import Command
from rushlight.game.kernel.machine import HERO_TURN
from rushlight.game.kernel.nouns import Noun, Words, spellings, stem, words
from rushlight.game.kernel.registry import Choice
from rushlight.language import prose, things
from rushlight.language.choosing import is_secret
from rushlight.language.grammar import among, content, grammar
from rushlight.language.senses import other_names
from rushlight.language.situation import Situation, bare, gist

MANOEUVRES = ("answer_move", "use_ground")
_LONG = 20  # minutes that nobody should spend on a guess
_HARMFUL_TO_LOSE = ("items", "ivory", "health", "fortune")


class Match(NamedTuple):
    choice: Choice
    score: float
    clear: bool
    verb: bool
    """The player's verb is the choice's, or means the same."""
    named: bool
    """They also named something of the choice's."""
    whole: bool
    """Every word that the player typed is accounted for."""


class _Wording(NamedTuple):
    phrases: tuple[Words, ...]
    heads: frozenset[str]
    senses: frozenset[str]
    label: frozenset[str]
    """The stems of its label, where any word might be the verb that the player has in mind."""
    objects: frozenset[str]
    every: frozenset[str]


@lru_cache(maxsize=512)
def _wording(texts: tuple[str, ...]) -> _Wording:
    phrases = tuple(filter(None, map(words, texts)))
    senses: set[str] = set()
    objects: set[str] = set()
    for phrase in phrases:
        meant, size = grammar().senses(phrase)
        senses |= meant
        objects.update(map(stem, content(phrase[size:])))
    label = phrases[-1]
    for n, word in enumerate(label[:-1]):
        if word == "and":
            senses |= grammar().senses(label[n + 1 :])[0]
    if not phrases[0][1:]:
        # "Leave" is a way to say goodbye, and that must not make "drop" one.
        senses = {sense for sense in senses if "," in sense}
    return _Wording(
        phrases,
        frozenset(stem(phrase[0]) for phrase in phrases),
        frozenset(senses),
        frozenset(map(stem, content(label))),
        frozenset(objects),
        frozenset(word for phrase in phrases for word in phrase),
    )


def wording(choice: Choice) -> _Wording:
    return _wording((choice.command, *choice.phrases, gist(choice)))


def spelt_out(at: Situation, said: Words, choices: Sequence[Choice]) -> list[Choice]:
    """Those with a phrase all typed, its verb first, and of no other thing.

    A verb alone will do only for an unlisted one, which nothing else would reach.
    """
    if is_hedged(said):
        return []
    head = things.core(said[1:])[-1:]
    other = head[0] if head and (head[0] in at.names or prose.is_in_room(at, head)) else ""
    return [
        choice
        for choice in choices
        if any(
            phrase[:1] == said[:1]
            and (phrase[1:] or is_secret(choice))
            and Counter(phrase) <= Counter(said)
            and other in ("", *phrase)
            for phrase in map(words, (choice.command, *choice.phrases))
        )
    ]


def is_spelt(at: Situation, said: Words, choice: Choice) -> bool:
    """The player used only the choice's own words, or all of one of its phrases."""
    worded = wording(choice)
    own = any(phrase[0] == said[0] for phrase in worded.phrases) and worded.every.issuperset(said)
    telling = said in worded.phrases or not among("broad").issuperset(content(said))
    return (own and telling) or bool(spelt_out(at, said, [choice]))


def in_that_manner(at: Situation, said: Words) -> list[Choice]:
    """The choices that `recklessly` or `carefully` points to, where there are any."""
    manners = {
        form
        for word in said
        if word.endswith("ly") and word in among("adverbs")
        for form in (word, word[:-2])
    }
    return [choice for choice in at.listed if manners & wording(choice).every] if manners else []


def has_the_object(said: Words, choice: Choice) -> bool:
    """What the line is done to is in its label, so a refusal that it is not here would be false."""
    return not wording(choice).label.isdisjoint(map(stem, things.core(said[1:])))


def is_hedged(said: Words) -> bool:
    return not (among("negations").isdisjoint(said[1:]) and among("hedges").isdisjoint(said))


def best(at: Situation, said: Words, choices: Sequence[Choice]) -> list[Match]:
    """The matches that nothing betters. A clear one betters any that is not."""
    said = without_pronouns(at, said)
    found = [match for choice in choices if (match := _match(at, said, choice))]
    top = max(((each.clear, each.score) for each in found), default=None)
    return list({m.choice.order: m for m in found if (m.clear, m.score) == top}.values())


def without_pronouns(at: Situation, said: Words) -> Words:
    """`pull it` is `pull lever`, if the lever was last named."""
    if said[1:2] == ("it",) and len(at.it) == 1 and grammar().senses(said)[1] == 1:
        named = [each for each in at.sight if bare(each.id) == bare(at.it[0])]
        if at.it[0].startswith(PROSE):
            return (said[0], *words(bare(at.it[0])), *said[2:])
        # With an enemy here, "scare it" is not about the torch that was lit on the way in.
        if named and not (at.of_kind("foe") and named[0].id.startswith(("foe:", "item:"))):
            return (said[0], *words(named[0].name), *said[2:])
    return said


def _match(at: Situation, said: Words, choice: Choice) -> Match | None:
    worded = wording(choice)
    verb, rest = _verb(at, said, worded)
    named = content(rest)
    nouns = (worded.objects | worded.label) - worded.heads
    hits = [
        word
        for word in named
        if stem(word) in worded.label | worded.objects or is_about(at, word, nouns)
    ]
    if not (verb or hits) or is_opposed(said, worded):
        return None
    direct = content(things.core(rest))
    stray = [word for word in direct if word not in hits and not _is_foe(at, word)]
    if hits:
        # "The old cradle" is the cradle, but "the red lever" may not be the blue one.
        objects = [set(map(stem, content(phrase[1:]))) for phrase in worded.phrases]
        all_said = any(each and each <= set(map(stem, said)) for each in objects)
        aimed: bool | None = not stray or (direct[-1] in hits and all_said)
    else:
        aimed = _verb_will_do(at, said, rest, stray, choice)
    if aimed is None:
        return None
    whole = bool(verb) and len(hits) == len(named)
    # "Push myself and dodge" names two choices.
    torn = any(each.command in named and each.command not in hits for each in at.listed)
    clear = bool(verb) and aimed and not torn
    return Match(choice, verb + len(hits), clear, bool(verb), bool(hits), whole)


def _verb_will_do(
    at: Situation, said: Words, rest: Words, stray: list[str], choice: Choice
) -> bool | None:
    """Whether a verb is enough, where nothing else matches. None if it is not worth asking."""
    worded = wording(choice)
    same = stem(said[0]) in worded.heads
    if at.crawl.registry.verbs[choice.order.tag].nouns:
        return None
    if choice.order.tag in MANOEUVRES and not same:
        # `run` and `back up` are both words for going, and are not the same answer to a blow.
        alike = any("," in sense for sense in grammar().senses(said)[0] & worded.senses)
        return not stray if alike else None
    objectless = any(not content(phrase[1:]) for phrase in worded.phrases)
    if at.crawl.state.phase not in HERO_TURN:
        if said[0] in among("broad") and not rest and said not in worded.phrases:
            return None  # a bare `go` is not "Go all out"
        # Every choice answers the one question, so "swing my club at it" is "Parry (club)".
        known = among("blows").union(words(choice.label))
        unknown = [w for w in stray if w not in known and not grammar().kindred(w) & worded.senses]
        placed = choice.order.tag == "react" and unknown and rest[0] in among("prepositions")
        return True if placed or not unknown else None
    if rest in (("up",), ("down",)) and said[0] in among("walking") and not same:
        return None  # `walk down` is nothing like "Leave a coin"
    if not same and grammar().senses(said)[0] & worded.senses in ({"go"}, {"use"}):
        return False if not stray else None  # not all going is sliding, nor eating drinking
    if not content(rest):
        return (same and not rest) or objectless or len(said) - len(rest) > 1
    if not stray:
        return objectless and (same or all(_is_foe(at, word) for word in content(rest)))
    if at.names.intersection(stray):
        return None
    placed = objectless and rest[0] in among("prepositions")
    scenic = choice.order.tag == "act" and same and prose.is_in_room(at, tuple(stray))
    return False if placed or scenic else None


def _verb(at: Situation, said: Words, worded: _Wording, depth: int = 3) -> tuple[float, Words]:
    """How well the player's verb fits, and the words after it.

    It may stand behind `depth` verbs that mean any deed, as in "try using force".
    """
    senses, size = grammar().senses(said)
    # "Go for it" is not going anywhere.
    idiom = size > 1 and any("," in each for each in senses) and not senses & worded.senses
    if stem(said[0]) in worded.heads and not idiom:
        return 2, said[size if senses & worded.senses else 1 :]
    if senses & worded.senses:
        return 1.5, said[size:]
    is_thing = said[0] in at.names
    labelled = stem(said[0]) in worded.label and senses and not is_thing
    if labelled and worded.label.intersection(map(stem, content(said[1:]))):
        return 1.5, said[1:]
    if said[0] in among("any_deed") and said[1:]:
        later = tuple(content(said[1:]))
        behind = depth and later and later[0] not in at.names
        if behind and (inner := _verb(at, later, worded, depth - 1))[0]:
            return 1, inner[1]
        named = any(stem(word) in worded.objects for word in later)
        return (1 if named else 0), said[1:]
    return 0, said[size:] if senses else said


def is_about(at: Situation, word: str, stems: frozenset[str]) -> bool:
    """The word is one of them, or means the same, or is another name for what one names."""
    if stem(word) in stems:
        return True
    senses = grammar().kindred(word)
    if senses and any(senses & grammar().kindred(each) for each in stems):
        return True
    if word not in at.names:
        # Where the prose has the word too, it may well be of some other thing.
        return not (other_names(word).isdisjoint(stems) or prose.is_in_room(at, (word,)))
    for each in at.sight:
        known = spellings(each)[1]
        if word in known and stem(words(each.name)[-1]) in stems:
            # "red" in "red lever" is no other name for a blue one.
            return word not in words(each.name)[:-1]
    return False


def _is_foe(at: Situation, word: str) -> bool:
    """Or nobody in particular, as in `pay the man`."""
    return (word in among("anybody") and word not in at.names) or any(
        word in spellings(each)[1] for each in at.of_kind("foe")
    )


def is_opposed(said: Words, worded: _Wording) -> bool:
    opposites = grammar().opposites
    for n, word in enumerate(said):
        if word in worded.every:
            continue
        against = opposites.get(word, set()) | {f"un{word}", word.removeprefix("un")}
        against &= worded.every.difference(said)
        is_particle = word in among("prepositions") or word in ("left", "right")
        if against and (is_particle or not n) and not (not n and _shares_sense(said, worded)):
            return word not in ("in", "on") or n == 1 or n == len(said) - 1
    return False


def _shares_sense(said: Words, worded: _Wording) -> bool:
    return bool(grammar().senses(said)[0] & worded.senses)


def is_risky(at: Situation, choice: Choice) -> bool:
    """Whether a guess at it should be asked about. A roll shows its stakes first, and so asks."""
    if choice.order.tag in among("costly"):
        return True
    if at.crawl.state.phase not in (*HERO_TURN, "town", "creation") and choice.order.tag != "act":
        # Beside the plain answers, whatever such a prompt offers has a price.
        return not (choice.default or choice.command in among("plain_answers"))
    action = action_of(at, choice)
    if not action or action.reaction:
        return False
    if any(at.crawl.holds(threat.when) for threat in action.threats):
        return False
    spent = isinstance(action, Taking) and not action.kept
    return spent or (action.minutes or 0) >= _LONG or any(map(_is_harmful, _terms(action.do)))


def action_of(at: Situation, choice: Choice) -> Action | None:
    found = at.crawl.world.find(choice.order.ids[1]) if choice.order.tag == "act" else None
    return found if isinstance(found, Action) else None


def only_tells(at: Situation, choice: Choice) -> bool:
    action = action_of(at, choice)
    return bool(action and not action.do) and not has_effects(at, choice)


def has_effects(at: Situation, choice: Choice) -> bool:
    """Beyond telling something, and noting that it has been told."""
    action = action_of(at, choice)
    if not action or action.threats or action.minutes or action.answers:
        return True
    return not all(isinstance(t, changes.Sets) and t.part == "vars" for t in _terms(action.do))


def has_a_price(at: Situation, choice: Choice) -> bool:
    """It takes ivory or an item, with no stakes shown first."""
    action = action_of(at, choice)
    if not action or action.answers or any(at.crawl.holds(each.when) for each in action.threats):
        return False
    return takes_ivory(at, choice) or bool(_losses(at, choice, "items"))


def takes(at: Situation, choice: Choice, item: str) -> bool:
    return any(term.id == item for term in _losses(at, choice, "items"))


def takes_ivory(at: Situation, choice: Choice) -> bool:
    return bool(_losses(at, choice, "ivory"))


def _losses(at: Situation, choice: Choice, part: str) -> list[changes.Adds]:
    action = action_of(at, choice)
    added = (t for t in (_terms(action.do) if action else ()) if isinstance(t, changes.Adds))
    return [term for term in added if term.part == part and _is_harmful(term)]


def ends(at: Situation, choice: Choice) -> bool:
    action = action_of(at, choice)
    terms = _terms(action.do) if action else ()
    return any(isinstance(each, changes.SetsOff) and each.section == "endings" for each in terms)


def recruits(at: Situation, choice: Choice) -> bool:
    action = action_of(at, choice)
    terms = _terms(action.do) if action else ()
    return any(isinstance(t, changes.Sets) and t.part == "companions" and t.to for t in terms)


def remedies(at: Situation) -> list[Command]:
    """The items and spells that would heal the hero now."""
    crawl, verbs = at.crawl, at.crawl.registry.verbs
    carried = [("use", id, crawl.world.items[id].use) for id in sorted(crawl.state.items)]
    cast = [("cast", each.id, crawl.pack.spells[each.id].do) for each in spells(at)]
    tries = (
        verbs[verb].of(id)
        for verb, id, done in (*cast, *carried)
        if any(isinstance(effect, Heal) for effect in done)
    )
    return [each for each in tries if at.works(each)]


def spells(at: Situation) -> Sequence[Noun]:
    cast = at.crawl.registry.verbs.get("cast")
    return cast.nouns(at.crawl) if cast and cast.nouns else ()


def _terms(effects: Effects) -> Iterator[object]:
    for effect in effects:
        for term in effect.does():
            if isinstance(term, changes.Branches):
                yield from _terms((*term.then, *term.otherwise))
            else:
                yield term


def _is_harmful(term: object) -> bool:
    if isinstance(term, changes.Adds):
        if term.part in _HARMFUL_TO_LOSE:
            return str(term.by).startswith("-")
        return term.part in ("enemies", "minutes", "clocks")
    if isinstance(term, changes.Sets):
        return (term.part, bool(term.to)) in (("conditions", True), ("companions", False))
    return isinstance(term, changes.SetsOff | changes.Steals)
