"""One sentence to the commands that it means, or to a question or a refusal that helps.

In order: a choice named outright; a denial, a question or an order; the writer's own meaning for
a verb; a command of the grammar; other words for a choice; a stock answer; a typing slip.
"""

import re
from collections.abc import Sequence
from contextlib import suppress

from rushlight.content.adventure import Clock
from rushlight.content.text import listing
from rushlight.game.aids import gestures
from rushlight.game.explore import improvising, rooms, travel
from rushlight.game.hero import creation
from rushlight.game.kernel.commands import Command
from rushlight.game.kernel.machine import HERO_TURN
from rushlight.game.kernel.nouns import Noun, Words, words
from rushlight.game.kernel.registry import Choice, Refused, Verb
from rushlight.game.rolls.challenges import Weigh, letters
from rushlight.language import (
    binding,
    conversation,
    deeds,
    hints,
    offers,
    questions,
    spelling,
    ways,
)
from rushlight.language.choosing import Meaning, Missing, NotUnderstood, Unclear, is_secret, pick
from rushlight.language.grammar import Reading, among, grammar, readings, text_verb
from rushlight.language.situation import Situation, bare, gist

MOST_WORDS = 60
_NOT_A_NAME = ("help", "name", "sheet")
_PROBING = ("push", "pull", "lift", "turn", "knock", "break", "dig")
_GENTLE = ("push", "pull", "lift", "hold", "climb", "jump", "tie", "open", "unlock", "hide")
"""Deeds that are improvised only where that would work, since they have a plainer sense."""


def parse(at: Situation, text: str) -> Meaning:
    crawl = at.crawl
    choice = pick(text, at.choices)
    if choice and not _is_only_asked_about(at, choice, text):
        return Meaning([choice.order])
    if creation.is_naming(crawl) and text.split()[0].lower() not in _NOT_A_NAME:
        return Meaning([creation.GiveName(text)])
    if text.lower().startswith("weigh ") and crawl.state.phase in ("fight", "threat", "crawl"):
        move = parse(at, re.sub(r"(?i)^(weigh +)+", "", text)).commands
        return Meaning([Weigh(command) for command in move[:1]])
    own = text_verb(text, crawl.registry)
    if own and (meaning := _own_words(at, *own, text)):
        return meaning
    text = text.replace(" & ", " and ")
    vocative = conversation.vocative(at, text)
    said = words(text if vocative or "," not in text else _as_list(at, text))
    if len(said) > MOST_WORDS:
        raise NotUnderstood(f"That passes the limit of {MOST_WORDS} words a command.")
    try:
        return _sentence(at, said, text)
    except (NotUnderstood, Missing):
        if meaning := _respelt(at, said):
            return meaning
        raise


def rest_of_line(at: Situation, refused: Refused, sentence: str) -> Refused:
    """After words that mean nothing alone, as in `I turn tail and run north`, offers the rest."""
    with suppress(Refused):
        meaning = parse(at, sentence)
        deeds = [each for each in meaning.commands if each.tag != "gesture"]
        same = not isinstance(refused, Unclear) or deeds[:1] == [
            each.choice.order for each in refused.answers if each.choice.order in deeds
        ]
        if deeds and same and at.works(*deeds):
            return at.confirm(meaning, "I understood only this:")
    return refused


def _is_only_asked_about(at: Situation, choice: Choice, text: str) -> bool:
    own = (choice.command, choice.label, *choice.phrases)
    asked = text.endswith("?") and not any("?" in phrase for phrase in own)
    speech = at.crawl.state.talking or at.crawl.registry.verbs[choice.order.tag].aside
    return (
        asked
        and not is_secret(choice)
        and not speech
        and not questions.is_question(words(text), "")
    )


def _own_words(at: Situation, verb: Verb, rest: str, text: str) -> Meaning | None:
    """A verb that takes the rest of the line as typed, such as `note`."""
    said = words(text[:400])[:MOST_WORDS]
    acts = [choice for choice in at.choices if choice.order.tag == "act"]
    if len(found := offers.spelt_out(at, said, acts)) == 1 and not text.endswith("?"):
        return Meaning([found[0].order])
    if said[0] == "what" or (verb.name == "search" and rest) or _restates(at, said):
        return None
    if said[0] == "ask" and (meaning := conversation.ask(at, said)):
        return meaning
    if verb.name == "try" and said[1:]:
        if meaning := _simply(at, said[1:], rest):
            return meaning
        if (named := offers.without_pronouns(at, said[1:])) != said[1:]:
            rest = " ".join(named)
    challenge = at.crawl.state.challenge
    if verb.name == "resist" and challenge and not among("everything").isdisjoint(said):
        rest = " ".join(letters(challenge.perils).lower())
    command = verb.of(rest)
    if len(text) < 400 and verb.name not in ("assign", "resist", "armour"):
        others = [each for each in offers.best(at, said, at.listed) if each.verb]
        wanted = (
            verb.name in ("help", "dice", "douse", "work") and rest and any(m.whole for m in others)
        )
        if others and (wanted or not at.works(command)) and (meaning := _offered(at, said, others)):
            return meaning
    if at.crawl.state.phase not in verb.phases:
        raise hints.not_now(at, verb)
    return Meaning([command])


def _simply(at: Situation, said: Words, rest: str) -> Meaning | None:
    """`try to open the chest` is just that, where it is on offer."""
    said = said[1:] if said[0] == "to" and said[1:] else said
    if said[0].isdigit() or improvising.aim(at.crawl, rest)[1]:
        return None
    with suppress(Missing, NotUnderstood, hints.NotNow):
        meaning = _sentence(at, said, " ".join(said))
        first = meaning.commands[:1]
        on_offer = any(choice.order.ids == each.ids for choice in at.choices for each in first)
        if on_offer or (first and first[0].tag == "hand"):
            return meaning
    return None


def _sentence(at: Situation, said: Words, text: str) -> Meaning:
    if vocative := conversation.vocative(at, text):
        return _addressed(at, *vocative)
    if questions.is_question(said, text) and not _is_a_lead_in(said):
        return questions.answer(at, said, text, deed)
    return deed(at, said, text)


def _is_a_lead_in(said: Words) -> bool:
    return said[0] in ("ill", "lets") or said[:2] == ("i", "will")


def _as_list(at: Situation, text: str) -> str:
    """Each comma becomes an `and`, unless it is part of a name."""
    head, *parts = text[:1000].split(",")
    for part in parts:
        pair = " ".join((*words(head[-40:])[-1:], *words(part)[:1]))
        named = any("," in each.name and pair in " ".join(words(each.name)) for each in at.sight)
        head += (
            part
            if named
            or among("adverbs").issuperset(words(part))
            or grammar().opening(words(part), "except")
            else f" and {part}"
        )
    return head + text[1000:]


def _addressed(at: Situation, who: Noun, said: Words) -> Meaning:
    if who.id.startswith("person:"):
        return conversation.speak_to(at, bare(who.id), said)
    if questions.is_denial(said) or questions.is_question(said, ""):
        return Meaning([gestures.Gesture("refrain" if questions.is_denial(said) else "say")])
    return conversation.order(at, who, without_lead_in(said))


def without_lead_in(said: Words) -> Words:
    """Less `I'll`, `please`, `carefully` and their like."""
    while size := grammar().opening(said[:-1], "lead_ins") or grammar().opening(
        said[:-1], "adverbs"
    ):
        said = said[size:]
    return said


def deed(at: Situation, whole: Words, text: str = "") -> Meaning:
    crawl = at.crawl
    said = without_lead_in(whole)
    text = text if text and said == whole else " ".join(said)
    if not text.isdigit() and (choice := pick(text, at.choices)):
        return Meaning([choice.order])
    if _restates(at, said) or (crawl.state.phase == "stakes" and " ".join(said) in among("yes")):
        return parse(at, "")
    if questions.is_denial(said):
        return questions.deny(at, said)
    if said[0] in among("telling") and (meaning := _told(at, said)):
        return meaning
    own = text_verb(text, crawl.registry) if said != whole else None
    if own and (meaning := _own_words(at, *own, text)):
        return meaning
    own_way = any(words(way.direction) == said for way in rooms.known_ways(crawl))
    found = readings(("go", *said) if own_way or ways.heading(said) else said, crawl.registry)
    if act := deeds.written(at, said, found):
        return Meaning([act])
    if any(each.verb in ("attack", "shoot") for each in found) and (
        styled := offers.in_that_manner(at, whole)
    ):
        raise at.confirm(Meaning([styled[0].order]))
    return _weigh_up(at, said, found, text)


def _told(at: Situation, said: Words) -> Meaning | None:
    """`tell Bram to attack`, `tell me about Pim`."""
    found = conversation.addressee(at, said[1:], "companion")
    if found and found[1][1:] and found[1][0] in ("to", "on", "at", "after"):
        what = found[1][1:] if found[1][0] == "to" else ("attack", *found[1][1:])
        return conversation.order(at, found[0], what)
    return conversation.ask(at, said) if said[0] in ("tell", "ask") else None


def _restates(at: Situation, said: Words) -> bool:
    """Whether the player names again the attempt whose stakes are before them."""
    state = at.crawl.state
    title = words(state.challenge.title) if state.challenge and state.phase == "stakes" else ()
    return said[:1] == title[:1] and set(said) <= set(title)


def _weigh_up(at: Situation, said: Words, found: list[Reading], text: str) -> Meaning:
    """The grammar and the choices on offer may each have a reading. This picks between them."""
    tried = {each.verb for each in found if not each.gesture}
    verbs = at.crawl.registry.verbs
    # Where the verb is right and the thing is not, no guess at a like command will do.
    others = [
        choice
        for choice in at.listed
        if choice.order.tag not in tried and not (found and _is_spoken_for(verbs[choice.order.tag]))
    ]
    asks_what = tried and not said[1:] and at.crawl.state.phase in HERO_TURN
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
        if meaning.commands[-1].tag == "hand" and not clear and not at.works(*meaning.commands):
            _ask_if_near(at, said, matches)
        if not clear or not (better or not at.works(*meaning.commands)):
            return _checked(at, meaning)
    unlisted = offers.spelt_out(at, said, [choice for choice in at.choices if is_secret(choice)])
    if len(unlisted) == 1 and not clear:
        return Meaning([unlisted[0].order])
    if isinstance(refusal, Unclear) and not clear:
        raise refusal
    return (
        _offered(at, said, clear)
        or _improvised(at, said, text)
        or _offered(at, said, [m for m in matches if m.verb and (m.named or not refusal)])
        or _last_resort(at, said, found, text, refusal, matches)
    )


def _is_spoken_for(verb: Verb) -> bool:
    """The grammar knows its words and its things. A ware is an exception: "I'll take the rope"."""
    return bool(verb.nouns) and verb.name != "buy"


def _ask_if_near(at: Situation, said: Words, matches: list[offers.Match]) -> None:
    """In place of a refusal, asks about the one choice that is about what was named."""
    near = [m for m in matches if m.named and m.choice.order.tag in ("act", "unpack")]
    if len(near) == 1 and not offers.is_hedged(said):
        raise at.confirm(Meaning([near[0].choice.order]))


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
        except deeds.ShutFirst as shut:
            return Meaning([shut.command], then=" ".join(said))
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
    return meaning._replace(shown=at.told(named)) if at.loose else meaning


def _offered(at: Situation, said: Words, matches: Sequence[offers.Match]) -> Meaning | None:
    """One clear match is done. A doubtful or dangerous one is asked about."""
    choices = [each.choice for each in matches]
    if len(choices) > 1:
        raise at.among("Which do you mean:", choices)
    if not choices:
        return None
    meaning = Meaning([choices[0].order], gist(choices[0]))
    risky = offers.is_risky(at, choices[0]) and not offers.is_spelt(at, said, choices[0])
    if offers.is_hedged(said) or risky or not matches[0].clear:
        raise at.confirm(meaning)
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
    return Meaning([command]) if meant and (said[0] not in _GENTLE or at.works(command)) else None


def _last_resort(
    at: Situation,
    said: Words,
    found: list[Reading],
    text: str,
    refusal: Refused | None,
    matches: list[offers.Match],
) -> Meaning:
    crawl = at.crawl
    if refusal and not isinstance(refusal, Missing):
        raise refusal
    for reading in found:
        at.loose = at.doubtful = False
        try:
            if reading.gesture:
                return _stock(at, reading)
        except Missing as missing:
            refusal = refusal or missing
    if crawl.state.talking and not refusal and (meaning := conversation.raise_topic(at, said)):
        return meaning
    if not refusal and (bearing := _mere_bearing(at, said)):
        return bearing
    if refusal:
        if not any(each.verb in ("examine", "peek") for each in found):
            _ask_if_near(at, said, matches)
        raise Missing(f"{refusal} {_nearby(at, said)}".strip())
    if not spelling.corrected(at, said):
        _offered(at, said, matches)
        if crawl.state.talking and said[1:]:
            raise conversation.nothing_to_say(at)
    raise hints.not_understood(at, text, said)


def _nearby(at: Situation, said: Words) -> str:
    """After a stock answer, the choices that have to do with the same thing."""
    about = [choice for choice in at.listed if choice.order.tag in ("act", "open", "unpack")]
    named = offers.content(said[1:])
    found = [
        f"'{choice.command}'"
        for choice in about
        if any(offers.is_about(at, word, offers.wording(choice).objects) for word in named)
    ]
    return f"You could {listing(found[:3], 'or')}." if found else ""


def _stock(at: Situation, reading: Reading) -> Meaning:
    crawl = at.crawl
    if crawl.state.phase not in HERO_TURN and reading.verb not in ("save", "restart"):
        raise hints.not_now(at, crawl.registry.verbs["try"])
    if crawl.state.talking and reading.verb in ("say", "yes") and reading.text:
        return conversation.speak_to(at, crawl.state.talking, reading.text)
    commands = deeds.stock(at, reading)
    if commands[-1].tag != "gesture":
        return _checked(at, Meaning(commands))
    fixture = gestures.PROSE in commands[-1].ids[-1] and reading.verb in _PROBING
    searchable = fixture and any(choice.order.tag == "search" for choice in at.listed)
    hint = "A 'search' finds anything hidden." if searchable else ""
    return Meaning(commands, hint=_nearby(at, (*reading.fixed, *reading.thing)) or hint)


def _mere_bearing(at: Situation, said: Words) -> Meaning | None:
    """An unknown verb with a compass point, as in `saunter north`, is asked about."""
    points = {ways.heading((word,)) for word in said if len(word) > 3} - {"", "down"}
    if len(points) == 1 and at.choice_for(command := travel.Go(points.pop())):
        raise at.confirm(Meaning([command]))
    return None


def _respelt(at: Situation, said: Words) -> Meaning | None:
    mended = spelling.corrected(at, said)
    if not mended:
        return None
    text, sure = " ".join(mended[0]), mended[1]
    try:
        own = text_verb(text, at.crawl.registry)
        meaning = (own and _own_words(at, *own, text)) or _sentence(at, mended[0], text)
    except Refused as refused:
        if sure and not isinstance(refused, NotUnderstood):
            raise
        return None
    # A slip is a guess, and a guess must not stumble on what is unlisted.
    hidden = {choice.order.ids for choice in at.choices if is_secret(choice)}
    first: Command | None = next(iter(meaning.commands), None)
    if first is None or first.ids in hidden or not (sure or at.works(first)):
        return None
    choice = at.choice_for(first)
    if first.tag == "hand" and not choice:
        sure = False
    if sure and not (choice and offers.is_risky(at, choice)) and first.tag not in among("costly"):
        return meaning._replace(shown=text)
    if isinstance(first, gestures.Gesture):
        return None
    raise at.confirm(meaning)
