"""Choosing between the grammar, other words for a choice, and a stock answer."""

from collections.abc import Sequence

from rushlight.content.adventure import Clock
from rushlight.game.aids import gestures
from rushlight.game.encounter import menu
from rushlight.game.explore import improvising, searching, travel
from rushlight.game.kernel.machine import HERO_TURN
from rushlight.game.kernel.nouns import Words
from rushlight.game.kernel.registry import Refused, Verb
from rushlight.language import (
    binding,
    conversation,
    deeds,
    hints,
    offers,
    senses,
    things,
    topics,
    ways,
)
from rushlight.language import verbs as _binders  # noqa: F401 (it fills binding.BINDERS)
from rushlight.language.choosing import Astray, FirstOfAll, Meaning, Missing, Unclear, is_secret
from rushlight.language.grammar import Reading, among, first_words, has, text_verb
from rushlight.language.situation import Situation, gist

_GENTLE = ("push", "pull", "lift", "hold", "climb", "jump", "tie", "open", "unlock", "hide")
"""Deeds that are improvised only where that would work, since they have a plainer sense."""


def weigh_up(at: Situation, said: Words, found: list[Reading], text: str) -> Meaning:
    """The grammar and the choices on offer may each have a reading. This picks between them."""
    tried = {each.verb for each in found if not each.gesture}
    verbs = at.crawl.registry.verbs
    # Where the verb is right and the thing is not, no guess at a like command will do.
    others = [
        choice
        for choice in at.listed
        if choice.command not in menu.RISK_PHRASES or _has_a_manner(said)
        if choice.order.tag not in tried and not (found and _is_spoken_for(verbs[choice.order.tag]))
    ]
    asks_what = not said[1:] and said[0] in first_words(at.crawl.registry)[0]
    asks_what &= at.crawl.state.phase in HERO_TURN
    matches = [] if asks_what else offers.best(at, said, others)
    clear = [each for each in matches if each.clear]
    try:
        meaning, refusal = _by_grammar(at, said, found), None
    except Refused as refused:
        meaning, refusal = None, refused
    if meaning and any(each.choice.order.ids == meaning.commands[0].ids for each in clear):
        return _checked(at, meaning)
    if meaning:
        better = any(each.whole for each in clear) and (
            at.loose or at.doubtful or _is_idle(at, meaning)
        )
        if not clear or not (better or not at.works(*meaning.commands)):
            return _checked(at, meaning)
    unlisted = offers.spelt_out(at, said, [choice for choice in at.choices if is_secret(choice)])
    if len(unlisted) == 1 and not clear:
        return Meaning([unlisted[0].order])
    if isinstance(refusal, Unclear) and not clear:
        raise refusal
    return (
        offered(at, said, clear)
        or _improvised(at, said, text)
        or offered(at, said, [m for m in matches if m.verb and (m.named or not refusal)])
        or _last_resort(at, said, found, text, refusal)
    )


def _has_a_manner(said: Words) -> bool:
    """Any blow is like "Attack recklessly" but for one word, so that word is needed."""
    sorts = (sort for n in range(len(said)) for sort in senses.deed(said[n:])[0])
    return has(said, "manners") or not {"reckless", "careful"}.isdisjoint(sorts)


def _is_spoken_for(verb: Verb) -> bool:
    """The grammar knows its words and its things. A ware is an exception: "I'll take the rope"."""
    return bool(verb.nouns) and verb.name != "buy"


def _is_idle(at: Situation, meaning: Meaning) -> bool:
    return meaning.commands[0].tag in ("gesture", "peek", "search", "wait", "rest")


def _by_grammar(at: Situation, said: Words, found: list[Reading]) -> Meaning | None:
    """The first reading that names things which are here."""
    refusal: Refused | None = None
    own = text_verb(" ".join(said), at.crawl.registry)
    for reading in found:
        if reading.gesture:
            continue
        at.loose = at.doubtful = False
        try:
            if commands := binding.bind(at, reading):
                return Meaning(commands)
        except FirstOfAll as first:
            return Meaning([first.command], then=" ".join(said))
        except Unclear:
            raise
        except Refused as refused:
            refusal = refusal or refused
    if own and own[0].name == "search" and not refusal:
        return Meaning([own[0].of(own[1])])
    if refusal:
        raise refusal
    return None


def _checked(at: Situation, meaning: Meaning) -> Meaning:
    if at.doubtful:
        if refused := at.refusal(meaning.commands):
            raise refused
        raise at.confirm(meaning)
    named = [each for each in meaning.commands if each.tag not in ("gesture", "peek")]
    return meaning._replace(shown=at.phrases(named)) if at.loose else meaning


def offered(at: Situation, said: Words, matches: Sequence[offers.Match]) -> Meaning | None:
    """One clear match is done. A doubtful or dangerous one is asked about."""
    choices = [each.choice for each in matches]
    if len(choices) > 1:
        raise at.among("Which do you mean:", choices)
    if not choices:
        return None
    meaning = Meaning([choices[0].order], gist(choices[0]))
    # A bare "leave" is the first word of "Leave 2 ivory", but may well mean going.
    spelt = offers.is_spelt(at, said, choices[0]) and said != ("leave",)
    # A manoeuvre rolls at once, and `take this!` is no "Take hold of its spear".
    hasty = choices[0].order.tag in offers.MANOEUVRES and (
        said[0] in among("broad") or not (matches[0].named or matches[0].whole)
    )
    risky = (offers.is_risky(at, choices[0]) or hasty) and not spelt
    if offers.is_hedged(said) or risky or not matches[0].clear:
        raise at.confirm(meaning, "" if matches[0].clear else hints.MAYBE)
    return meaning


def _improvised(at: Situation, said: Words, text: str) -> Meaning | None:
    """`force the door` and `scare the wolf` need no `try`."""
    approach = improvising.DEEDS.get(said[0])
    if approach in (None, "notice", "lore") or at.crawl.state.phase not in HERO_TURN:
        return None
    if (named := offers.without_pronouns(at, said)) != said:
        text = " ".join(named)
    targets = improvising.aim(at.crawl, text)[1]
    # Only a word such as "slow" is taken to mean a clock, whose name may hold anything.
    meant = any(isinstance(each, Clock) != bool(approach) for each in targets)
    meant |= (
        bool(approach) and said[1:2] in (("it",), ("them",)) and at.crawl.state.phase == "fight"
    )
    command = improvising.Improvise(text)
    if not meant or (said[0] in _GENTLE and not at.works(command)):
        return None
    if named != said and at.crawl.state.phase == "fight" and at.works(command):
        raise at.confirm(Meaning([command]))
    return Meaning([command])


def _last_resort(
    at: Situation,
    said: Words,
    found: list[Reading],
    text: str,
    refusal: Refused | None,
) -> Meaning:
    crawl = at.crawl
    if refusal and not isinstance(refusal, Missing):
        raise refusal
    if isinstance(refusal, Astray) and has(said[1:2], "passing"):
        raise refusal  # to squeeze through a gap is not to squeeze it
    for reading in found:
        at.loose = at.doubtful = False
        try:
            # With nothing to attack, `shoot` does not ask which of one's things to break.
            if reading.gesture and not (
                refusal and reading.verb == "break" and not things.core(reading.thing)
            ):
                return _stock(at, reading)
        except Missing as missing:
            refusal = refusal or missing
    spoken = crawl.state.talking and not refusal and not senses.deed(said)[1]
    if spoken and (meaning := topics.meant(at, said)):
        return meaning
    if not refusal and (bearing := _mere_bearing(at, said)):
        return bearing
    if refusal:
        raise refusal
    raise hints.not_understood(at, text, said)


def _stock(at: Situation, reading: Reading) -> Meaning:
    crawl = at.crawl
    if crawl.state.phase not in HERO_TURN and reading.verb not in ("save", "restart"):
        raise hints.not_now(at, crawl.registry.verbs["try"])
    if crawl.state.talking and reading.verb in ("say", "yes") and reading.text:
        return conversation.speak_to(at, crawl.state.talking, reading.text)
    commands = deeds.stock(at, reading)
    if commands[-1].tag != "gesture":
        return _checked(at, Meaning(commands))
    fixture = gestures.PROSE in commands[-1].ids[-1] and reading.verb in among("probing")
    search = searching.Search("")
    if (fixture or reading.verb == "dig") and at.crawl.state.phase == "crawl" and at.works(search):
        return Meaning(commands, hint=hints.SEARCH, offer=[search])
    return Meaning(commands)


def _mere_bearing(at: Situation, said: Words) -> Meaning | None:
    """A compass point with any verb of going is enough. With another verb it is asked about."""
    points = {ways.heading((word,)) for word in said if len(word) > 3} - {"", "down"}
    if len(points) != 1 or not at.choice_for(command := travel.Go(points.pop())):
        return None
    if "go" not in senses.deed(said)[0] or offers.is_hedged(said) or at.crawl.state.stance:
        raise at.confirm(Meaning([command]))
    return Meaning([command], at.phrase(command))
