"""What is asked about, or offered, once a sentence has been understood."""

from contextlib import suppress

from msgspec import structs

from rushlight.content.text import capital
from rushlight.game.aids import gestures
from rushlight.game.encounter import foes
from rushlight.game.explore import exits, searching
from rushlight.game.kernel.commands import Command
from rushlight.game.kernel.machine import AT_LEISURE
from rushlight.game.kernel.nouns import Words, words
from rushlight.game.kernel.registry import Choice, Refused
from rushlight.language import hints, offers, plain_deeds, senses, things, ways
from rushlight.language.choosing import Guess, InVain, Meaning, Unclear, is_secret, offered, pick
from rushlight.language.grammar import among, content, without_lead_in
from rushlight.language.situation import Situation, gist


def unasked(at: Situation, text: str, guess: Guess) -> Meaning:
    """A guess is acted on if nothing would be lost were it wrong. Otherwise it is raised."""
    _, choice, meaning = guess.answers[0]
    said = words(text[:400])
    asleep = any(senses.deed((word,))[0] == ["rest"] for word in said)
    sure = asleep and at.crawl.state.phase == "resting" and meaning.commands[0] == _usual(at)
    sure = sure or plain_deeds.is_plain(at, without_lead_in(said or ("",)), meaning)
    if offers.is_hedged(said) or text.endswith("?") or not (sure or _is_harmless(at, meaning)):
        raise guess
    going = choice.order.tag == "go"
    return meaning._replace(shown=at.phrase(choice.order) if going else gist(choice))


def _usual(at: Situation) -> Command | None:
    return next((each.order for each in at.listed if each.default), None)


def _is_harmless(at: Situation, meaning: Meaning) -> bool:
    """It can be undone at no cost, or it only opens a prompt that can be backed out of."""
    crawl, command = at.crawl, meaning.commands[0]
    if meaning.commands[1:] or command.tag in ("break_camp", "back_out"):
        return not meaning.commands[1:]
    if crawl.state.phase not in AT_LEISURE or crawl.state.stance:
        return False
    if command.tag == "talk" or (command.tag == "goodbye" and not crawl.state.replying):
        return True
    if command.tag not in ("act", "try", "rest") or at.is_hidden(command):
        return False
    with at.supposing(), suppress(Refused):
        crawl.perform(command)
        asking = crawl.state.phase in ("stakes", "resting")
        return asking and any(each.command == "back" for each in crawl.choices())
    return False


def reviewed(at: Situation, text: str, meaning: Meaning) -> Meaning:
    """An action with a price is asked about. One that only tells may lead to an offer."""
    if any(
        doubt(at, text, meaning) for doubt in (_is_flight_by_guess, _is_conditional, _is_wanton)
    ):
        raise at.confirm(meaning)
    acts = [each for each in meaning.commands if each.tag == "act"]
    choice = next((each for each in at.choices if each.order in acts), None) if acts else None
    if choice is None or text.isdigit() or not text:
        return meaning
    if offers.has_a_price(at, choice) and not _is_named(at, words(text), choice):
        if not is_secret(choice):
            raise at.confirm(meaning)
        label = capital(choice.command)
        answer = offered(structs.replace(choice, label=label, phrases=(), listed=True))
        raise Unclear(f"That has a price. {label}. Yes or no?", [answer])
    action = offers.action_of(at, choice)
    if is_secret(choice) and _probes_in_vain(at, choice):
        return meaning._replace(hint=hints.SEARCH, offer=[searching.Search("")])
    going = is_secret(choice) and among("going").intersection(senses.deed(words(choice.command))[0])
    if going and action and not (action.do or action.threats or action.answers):
        return hints.with_offer(meaning, ways.named_in(at, action.text))
    return meaning


def _probes_in_vain(at: Situation, choice: Choice) -> bool:
    """Whether or not anything is hidden here, so that the offer gives nothing away."""
    probing = words(choice.command)[0] in among("probing") and offers.only_tells(at, choice)
    return probing and any(each.order.tag == "search" for each in at.listed)


def _is_wanton(at: Situation, text: str, meaning: Meaning) -> bool:
    """Whoever is leaving the hero be is attacked only by name, and never as `it`."""
    crawl, said = at.crawl, words(text)
    blows = [each for each in meaning.commands[:1] if each.tag in ("attack", "shoot")]
    foe = foes.get(crawl, blows[0].ids[1]) if blows and said[1:] else None
    if not foe or foe in foes.hostile(crawl) or not crawl.world.profile(foe).attacks:
        return False
    named = any(things.is_name((word,), foes.nouns(crawl)) for word in content(said))
    return not (named or pick(text, at.choices)) and at.works(*blows)


def _is_conditional(at: Situation, text: str, meaning: Meaning) -> bool:
    """Only the player can say whether `if it's safe` holds."""
    said = words(text[:400])
    if {"if", "unless"}.isdisjoint(said[1:]) or "ask" in said[:3] or pick(text, at.choices):
        return False
    verbs, spoken = at.crawl.registry.verbs, meaning.then or at.crawl.state.talking
    deeds = [
        each for each in meaning.commands if not (verbs[each.tag].aside or verbs[each.tag].text)
    ]
    deeds = [each for each in deeds if not (spoken and each.tag in ("talk", "act"))]
    if any(map(at.is_hidden, deeds)):
        raise InVain(gestures.answer(at.crawl, "refrain"))
    return bool(deeds) and at.works(*meaning.commands)


def _is_flight_by_guess(at: Situation, text: str, meaning: Meaning) -> bool:
    """With enemies at hand an exit is a roll, so `go on then` must not take one."""
    going = [each for each in meaning.commands[:1] if each.tag == "go"]
    if not (going and meaning.shown and at.crawl.state.phase in ("fight", "threat")):
        return False
    said, known = words(text), exits.way_nouns(at.crawl)
    named = (word for word in said if word != "back")
    pointed = any(ways.heading((word,)) or things.is_name((word,), known) for word in named)
    pointed |= said[-1] == "back"
    fleeing = any({"flee", "sneak"} & set(senses.deed(said[n:])[0]) for n in range(len(said)))
    return not (pointed or fleeing or "past" in said) and at.works(*going)


def _is_named(at: Situation, said: Words, choice: Choice) -> bool:
    """Format 1 promises that each of an action's phrases does it at once."""
    phrases = choice.phrases if at.crawl.adventure.adventure.format < 2 else ()
    return said in map(words, (choice.command, choice.label, gist(choice), *phrases))
