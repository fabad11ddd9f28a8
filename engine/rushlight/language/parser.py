"""One sentence to the commands that it means, or to a question or a refusal that helps.

In order: a choice named outright; a denial, a question or an order; the writer's own meaning for
a verb; a command of the grammar; other words for a choice; a stock answer; a typing slip; and
then the second reading of guessing.py.
"""

import re
from contextlib import suppress

from rushlight.game.aids import gestures
from rushlight.game.hero import creation
from rushlight.game.kernel.commands import Command
from rushlight.game.kernel.machine import AT_LEISURE
from rushlight.game.kernel.nouns import Words, words
from rushlight.game.kernel.registry import Choice, Refused, Verb
from rushlight.game.rolls.challenges import Weigh
from rushlight.language import (
    addressing,
    asking,
    caution,
    conversation,
    deeds,
    enemies,
    enquiries,
    free_text,
    guessing,
    hints,
    listeners,
    offers,
    orders,
    paraphrase,
    prompts,
    questions,
    remarks,
    senses,
    spelling,
    talk,
    topics,
    trading,
    ways,
    weighing,
)
from rushlight.language.choosing import (
    Guess,
    InVain,
    Meaning,
    Missing,
    NotUnderstood,
    Unclear,
    is_secret,
    pick,
)
from rushlight.language.grammar import (
    MOST_WORDS,
    among,
    grammar,
    is_adverb,
    readings,
    text_verb,
    without_lead_in,
)
from rushlight.language.situation import Situation, bare

_NOT_A_NAME = ("help", "name", "sheet")


def parse(at: Situation, text: str) -> Meaning:
    spoken = at.crawl.state.phase == "talking" and not pick(text, at.choices)
    try:
        meaning = talk.heard(at, text, _parse) if spoken else _parse(at, text)
    except Guess as guess:
        meaning = caution.unasked(at, text, guess)
    return caution.reviewed(at, text, meaning)


def _parse(at: Situation, text: str) -> Meaning:
    crawl = at.crawl
    choice = pick(text, at.choices)
    if choice and not _is_only_asked_about(at, choice, text):
        return Meaning([choice.order])
    if creation.is_naming(crawl) and text.split()[0].lower() not in _NOT_A_NAME:
        return Meaning([creation.GiveName(text)])
    if text.lower().startswith("weigh ") and crawl.state.phase in ("fight", "threat", "crawl"):
        move = _parse(at, re.sub(r"(?i)^(weigh +)+", "", text)).commands
        return Meaning([Weigh(command) for command in move[:1]])
    if command := _idiom(at, text):
        return Meaning([command])
    own = text_verb(text, crawl.registry)
    if choice := prompts.yes_or_no(at, text):
        return Meaning([choice.order])
    if crawl.state.phase in prompts.DICE_DOWN and (not own or own[0].name in free_text.SETTLING):
        said = words(text[:400])[:MOST_WORDS]
        if not questions.is_question(said, text):
            prompts.settle(at, said)
    if crawl.state.talking and (choice := prompts.by_place(at, words(text[:80]))):
        raise at.confirm(Meaning([choice.order]))
    if crawl.state.phase == "resting":
        prompts.before_resting(at, words(text[:400])[:MOST_WORDS])
    if own and (meaning := _own_words(at, *own, text)):
        return meaning
    return _in_plain_words(at, re.sub(" [&+] ", " and ", text))


def _in_plain_words(at: Situation, text: str) -> Meaning:
    crawl = at.crawl
    vocative = listeners.vocative(at, text)
    said = words(text if vocative or "," not in text else _as_list(at, text)) or words(text)
    if len(said) > MOST_WORDS:
        raise NotUnderstood(f"That passes the limit of {MOST_WORDS} words a command.")
    asked = questions.is_question(said, text) and not _is_a_lead_in(said)
    plain = not (vocative or asked or questions.is_denial(without_lead_in(said)))
    if plain and (aimed := enemies.for_it(at, without_lead_in(said))):
        return _at_the_enemy(at, aimed)
    if (
        plain
        and crawl.state.phase in AT_LEISURE
        and (meaning := trading.over_the_counter(at, said, deed))
    ):
        return meaning
    try:
        meant = _sentence(at, said, text)
    except Unclear as unclear:
        if plain and (meaning := guessing.before_asking(at, said, unclear)):
            return meaning
        raise
    except (NotUnderstood, Missing, hints.NotNow) as refused:
        if not isinstance(refused, hints.NotNow):
            if crawl.state.company:
                orders.mind_absent(at, said)
            if meaning := _respelt(at, said):
                return meaning
        if not plain:
            raise
        if text.endswith("!") and isinstance(refused, NotUnderstood):
            return _exclaimed(at, said, refused)
        return guessing.instead_of(at, said, refused, deed)
    return guessing.reconsidered(at, said, meant) if plain else meant


def _at_the_enemy(at: Situation, said: Words) -> Meaning:
    """`it` might have been the thing last named, so only a plain blow is struck unasked."""
    meaning = _in_plain_words(at, " ".join(said))
    plain = "attack" if at.crawl.state.phase == "fight" else ""
    if all(each.tag == plain or enquiries.is_free(at, each) for each in meaning.commands):
        return meaning
    raise at.refusal(meaning.commands) or at.confirm(meaning)


def _exclaimed(at: Situation, said: Words, refused: Refused) -> Meaning:
    """What is no deed, and ends in an exclamation mark, is called out."""
    calling = not (said[1:] or senses.deed(said)[1])
    if calling and (found := listeners.addressee(at, said, "person")):
        return conversation.speak_to(at, bare(found[0].id), ())
    if not (calling and at.crawl.state.phase == "crawl"):
        with suppress(InVain):
            return guessing.instead_of(at, said, refused, deed)
    return Meaning([gestures.Gesture("shout")])


def _idiom(at: Situation, text: str) -> Command | None:
    idioms = at.crawl.registry.idioms
    said = without_lead_in(words(text[:400])) if idioms and not text.endswith("?") else ()
    if not said or offers.is_hedged(said):
        return None
    return next(filter(None, (read(at.crawl, said) for read in idioms.values())), None)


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


def _sentence(at: Situation, said: Words, text: str) -> Meaning:
    if vocative := listeners.vocative(at, text):
        return addressing.to_one(at, *vocative, queried=text.endswith("?"))
    if meaning := asking.called_on(at, text):
        return meaning
    if questions.is_question(said, text) and not _is_a_lead_in(said):
        return questions.answer(at, said, text, deed)
    return (
        _said_or_done(at, said, text) if listeners.is_statement(at, text) else deed(at, said, text)
    )


def _said_or_done(at: Situation, said: Words, text: str) -> Meaning:
    """`I buy your rope` is a deed, but `I read your book` may raise a topic."""
    with suppress(Missing, NotUnderstood):
        meaning = deed(at, said, text)
        if any(each.tag != "gesture" for each in meaning.commands):
            return meaning
    if raised := topics.meant(at, said):
        return raised
    musing = without_lead_in(said)[0] in among("stative")
    return (remarks.small_talk(at, ("say", *said[2:])) if musing else None) or deed(at, said, text)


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


def deed(at: Situation, whole: Words, text: str = "") -> Meaning:
    crawl = at.crawl
    said = without_lead_in(whole)
    text = text if text and said == whole else " ".join(said)
    if not text.isdigit() and (choice := pick(text, at.choices)):
        return Meaning([choice.order])
    if prompts.restates(at, said) or (
        crawl.state.phase == "stakes" and " ".join(said) in among("yes")
    ):
        return parse(at, "")
    if questions.is_denial(said):
        return questions.deny(at, said)
    if begun := _begun(at, said):
        return Meaning([begun.order])
    if "and" in said and paraphrase.spans(at, said, said.index("and")):
        return paraphrase.offer(at, said, paraphrase.nearest(at, said))
    if said[0] in among("telling") and (meaning := addressing.told(at, said)):
        return meaning
    if crawl.state.party and (meaning := addressing.unpunctuated(at, said)):
        return meaning
    # `I'd better ask` puts no question to the Dice of Fate.
    own = text_verb(text, crawl.registry) if said not in (whole, ("ask",)) else None
    if own and (meaning := _own_words(at, *own, text)):
        return meaning
    bare_words = tuple(w for w in said if w in at.names or not (is_adverb(w) and w.endswith("ly")))
    going = ways.is_a_bearing(at, said) or ways.heading(bare_words)
    found = readings(("go", *said) if going else bare_words or said, crawl.registry)
    if act := deeds.written(at, said, found):
        return Meaning([act])
    if any(each.verb in ("attack", "shoot") for each in found) and (
        styled := offers.in_that_manner(at, whole)
    ):
        raise at.confirm(Meaning([styled[0].order]))
    return weighing.weigh_up(at, said, found, text)


def _begun(at: Situation, said: Words) -> Choice | None:
    """The one choice whose label starts with the words, or that they name but for a last `now`."""
    if said[1:] and said[-1] in ("now", "please") and not said[0].isdigit():
        return pick(" ".join(said[:-1]), at.choices)
    found = {c.order: c for c in at.listed if said[1:] and words(c.label)[: len(said)] == said}
    return next(iter(found.values())) if len(found) == 1 else None


def _respelt(at: Situation, said: Words) -> Meaning | None:
    mended = spelling.corrected(at, said)
    if not mended:
        return None
    text, sure = " ".join(mended[0]), mended[1]
    at.guesses += 1
    try:
        own = text_verb(text, at.crawl.registry)
        meaning = (own and _own_words(at, *own, text)) or _sentence(at, mended[0], text)
    except Refused as refused:
        if sure and not isinstance(refused, NotUnderstood):
            raise
        return None
    first: Command | None = next(iter(meaning.commands), None)
    if first is None or at.is_hidden(first) or not (sure or at.works(first)):
        return None
    choice = at.choice_for(first)
    if first.tag == "hand" and not choice:
        sure = False
    if sure and not (choice and offers.is_risky(at, choice)) and first.tag not in among("costly"):
        return meaning._replace(shown=text)
    if isinstance(first, gestures.Gesture):
        return None
    raise at.confirm(meaning)


def _own_words(at: Situation, verb: Verb, rest: str, text: str) -> Meaning | None:
    readers = free_text.Readers(_in_plain_words, _sentence, deed)
    return free_text.meaning_of(at, verb, rest, text, readers)
