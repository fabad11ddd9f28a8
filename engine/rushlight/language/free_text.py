"""Commands that take the rest of the line as typed, such as `note` and `try`."""

import re
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from rushlight.game.explore import exits, improvising
from rushlight.game.kernel.commands import Command
from rushlight.game.kernel.machine import HERO_TURN
from rushlight.game.kernel.nouns import Words, words
from rushlight.game.kernel.registry import Refused, Verb
from rushlight.game.rolls.challenges import letters
from rushlight.language import (
    addressing,
    enquiries,
    guessing,
    hints,
    listeners,
    offers,
    prompts,
    senses,
    things,
    verbs,
    ways,
    weighing,
)
from rushlight.language.choosing import Meaning, Missing, NotUnderstood
from rushlight.language.grammar import MOST_WORDS, among, grammar
from rushlight.language.situation import Situation, Understand, bare

SETTLING = ("assign", "resist", "armour")


class Readers(NamedTuple):
    """The parser's ways of reading what follows `try`, from the most forgiving to the least."""

    line: Callable[[Situation, str], Meaning]
    sentence: Callable[[Situation, Words, str], Meaning]
    deed: Understand


def meaning_of(at: Situation, verb: Verb, rest: str, text: str, read: Readers) -> Meaning | None:
    """None if the words are better read as a plain sentence."""
    said = words(text[:400])[:MOST_WORDS]
    asked = listeners.addressee(at, said[1:], "person") if said[0] == "ask" else None
    elsewhere = asked and at.crawl.state.talking not in ("", bare(asked[0].id))
    acts = [choice for choice in at.choices if choice.order.tag == "act" and not elsewhere]
    if len(found := offers.spelt_out(at, said, acts)) == 1 and not text.endswith("?"):
        return Meaning([found[0].order])
    plain = bool(rest) and (said[0] == "what" or verb.name == "search")
    plain = plain or (verb.name == "douse" and not verbs.is_the_light(at, words(rest[:80])))
    plain = plain or (verb.name in SETTLING and text.endswith("?"))
    if plain or grammar().opening(said, "plain_sense") or prompts.restates(at, said):
        return None
    if said[0] == "ask" and (meaning := addressing.told(at, said)):
        return meaning
    if verb.name == "try" and said[1:]:
        if meaning := _simply(at, said[1:], rest, read):
            return meaning
        if (named := offers.without_pronouns(at, said[1:])) != said[1:]:
            rest = " ".join(named)
    command = verb.of(_tidied(at, verb, said, rest))
    if len(text) < 400 and verb.name not in SETTLING:
        others = [each for each in offers.best(at, said, at.listed) if each.verb]
        wanted = (
            verb.name in ("help", "dice", "douse", "work") and rest and any(m.whole for m in others)
        )
        if (
            others
            and (wanted or not at.works(command))
            and (meaning := weighing.offered(at, said, others))
        ):
            return meaning
    # `erase the line` and `roll for it` may have nothing to do with clocks or dice.
    everyday = verb.name in among("everyday") and said[1:] and all(map(str.isalpha, said))
    if everyday and not at.works(command):
        with suppress(NotUnderstood):
            return guessing.instead_of(at, said, NotUnderstood(), _never)
        if things.anything(at, said[1:]):
            return None
    _mind_the_letters(at, command, rest)
    if at.crawl.state.phase not in verb.phases:
        raise hints.not_now(at, verb)
    return Meaning([command])


def _mind_the_letters(at: Situation, command: Command, rest: str) -> None:
    """`resist losing the cow` names no threat by its letter, and so is given the choices."""
    settling = command.tag in SETTLING and at.crawl.state.phase in prompts.DICE_DOWN
    if settling and any(w[1:] and w.isalpha() for w in words(rest[:80])) and not at.works(command):
        own = [each for each in at.listed if each.command.split()[0] == command.tag]
        if len(own) == 1:
            raise at.confirm(Meaning([own[0].order]))
        raise at.among("Which will you have:", own or at.listed)


def _tidied(at: Situation, verb: Verb, said: Words, rest: str) -> str:
    """`resist everything`, `resist that` and `roll a d6`, as their commands want them."""
    challenge = at.crawl.state.challenge
    if verb.name == "resist" and re.match(r"(?i)both [a-f]\b", rest):
        return rest.partition(" ")[2]
    if verb.name == "resist" and not among("everything").isdisjoint(said):
        each = " ".join(letters(challenge.perils if challenge else ()).lower())
        return "all" if at.works(verb.of("all")) else each
    if verb.name in SETTLING and said[1:] and said[1] in among("pronouns"):
        return ""
    return re.sub(r"(?i)^an? (?=d\d)", "", rest) if verb.name == "dice" else rest


def _never(_at: Situation, _said: Words) -> Meaning:
    raise NotUnderstood


def _simply(at: Situation, said: Words, rest: str, read: Readers) -> Meaning | None:
    """`try to open the chest` is just that, where it is on offer."""
    said = said[1:] if said[0] == "to" and said[1:] else said
    if said[0].isdigit() or improvising.aim(at.crawl, rest)[1]:
        return None
    pointed = any(len(word) > 3 and ways.heading((word,)) for word in said)
    if pointed and not among("openings").isdisjoint(things.core(said)[-1:]):
        return read.line(at, f"go {' '.join(said)}")
    if things.is_name(said, exits.way_nouns(at.crawl)) and not ways.heading(said):
        return _tried_out(at, said, read.deed)
    if not improvising.aim(at.crawl, rest)[0] and senses.deed(said)[1]:
        return read.line(at, " ".join(said))
    with suppress(Missing, NotUnderstood, hints.NotNow):
        meaning = read.sentence(at, said, " ".join(said))
        first = meaning.commands[:1]
        on_offer = any(choice.order.ids == each.ids for choice in at.choices for each in first)
        if on_offer or (first and first[0].tag == "hand"):
            return meaning
    return None if improvising.aim(at.crawl, rest)[0] else _tried_out(at, said, read.deed)


def _tried_out(at: Situation, thing: Words, deed: Understand) -> Meaning | None:
    """`try the chandlery` and `try the glass eye` name no deed."""
    for verb in ("go", "use", "examine") if at.crawl.state.phase in HERO_TURN else ():
        try:
            meaning = deed(at, (verb, *thing))
        except Refused:
            continue
        first = meaning.commands[0]
        if first.tag == "gesture" or at.is_hidden(first) or not at.works(*meaning.commands):
            continue
        if not enquiries.is_free(at, first):
            raise at.confirm(meaning)
        return meaning._replace(shown=at.phrase(first))
    return None
