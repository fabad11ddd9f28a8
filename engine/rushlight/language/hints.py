"""Refusals that help. Whatever one suggests typing would be accepted."""

from collections.abc import Sequence

from rushlight.content.text import capital, listing, spaced
from rushlight.game.aids import gestures
from rushlight.game.explore import improvising
from rushlight.game.kernel.machine import HERO_TURN
from rushlight.game.kernel.nouns import (
    BY_BEGINNINGS,
    Noun,
    Words,
    best_fits,
    matches,
    noun,
    stem,
    words,
)
from rushlight.game.kernel.registry import Choice, Refused, Verb
from rushlight.game.time import light
from rushlight.language import enemies, prose, senses, things
from rushlight.language.choosing import Meaning, Missing, NotUnderstood
from rushlight.language.grammar import among, content
from rushlight.language.situation import MOST_ANSWERS, Situation, bare

COULD, MAYBE = "You could do this:", "The nearest that you can do is this:"
SEARCH = "A search finds anything hidden. A 'yes' makes one."
_DARK = "It is too dark to find anything that you did not drop yourself."


class NotNow(Refused):
    """The verb is for another kind of prompt."""


def not_now(at: Situation, verb: Verb) -> Refused:
    reactions = instead(at) if at.crawl.state.phase in ("threat", "resisting") else ""
    return NotNow(at.crawl.rules.wording.not_now(at.crawl, verb) + reactions)


def instead(at: Situation) -> str:
    """The first few choices, at a prompt that takes little else."""
    if at.crawl.state.phase in (*HERO_TURN, "town", "creation") or not at.listed:
        return ""
    return f" You could {listing([as_typed(each) for each in at.listed[:3]], 'or')}."


def as_typed(choice: Choice) -> str:
    """Its command in quotes, with the ids in it as plain words, which reach it too."""
    return f"'{spaced(choice.command).replace('#', ' ')}'"


def offering(choice: Choice) -> str:
    return f"{COULD} {choice.label}. A 'yes' does it."


def with_offer(meaning: Meaning, near: Choice | None) -> Meaning:
    """After an answer that changes nothing, the nearest deed is there for a yes."""
    return meaning._replace(hint=offering(near), offer=[near.order]) if near else meaning


def go_where(choices: Sequence[Choice]) -> str:
    return f"Go where: {listing([each.order.ids[1] for each in choices], 'or')}?"


def say_which(found: Sequence[Noun]) -> Refused:
    return Refused(f"Say which: {listing([each.name for each in found[:MOST_ANSWERS]], 'or')}.")


def unseen(at: Situation, said: Words) -> Refused:
    kept = things.core(said) or said
    if kept[0] in among("pronouns"):
        return Missing(f"It is not clear what '{kept[0]}' means here. Give its name.")
    name = " ".join(kept)[:40]
    if light.is_dark(at.crawl):
        return Missing(f"It is too dark to find any '{name}'.")
    return Missing(f"You see no '{name}' here.")


def missing(at: Situation, verb: Verb, said: Words) -> Refused:
    """The verb is known, but the words name nothing that it acts on."""
    kept = things.core(said) or said
    if verb.name == "take" and (reason := enemies.holding(at, kept[-1])):
        return Missing(reason)
    if verb.name == "drop" and stem("ivory") in senses.other_names(kept[-1]):
        return Missing("You keep your ivory: nothing here is to be had that way.")
    found = things.anything(at, said, cut=False) or things.anything(at, said)
    if verb.name in ("use", "light", "drop", "sell", "throw") and things.is_gear(at, said):
        found = []
    dark = light.is_dark(at.crawl)
    # What has only been spoken of is no part of this place.
    hearsay = found and found[0].id.startswith(gestures.PROSE) and not prose.is_in_room(at, kept)
    if verb.name == "take" and hearsay and (dark or things.is_portable(at, kept)):
        found = []
    guessed = at.doubtful or best_fits(kept, at.sight)[0] == BY_BEGINNINGS
    if (
        found
        and not guessed
        and (reason := _other_thing(at, verb, things.as_typed(said, found[0])))
    ):
        return Missing(reason)
    if dark and verb.name == "take":
        return Missing(_DARK)
    if kept[0] in among("pronouns") or (dark and verb.name in ("examine", "open")):
        return unseen(at, said)
    return Missing(verb.missing.format(" ".join(kept)[:40]))


def _other_thing(at: Situation, verb: Verb, thing: Noun) -> str:
    """What to say of something that is here, but is not what the verb acts on."""
    crawl, kind = at.crawl, thing.id.partition(":")[0]
    the = gestures.called(crawl, thing.id)
    if verb.name == "talk":
        parley = crawl.registry.verbs.get("parley")
        advice = (
            " You could 'parley'." if kind == "foe" and parley and at.works(parley.of()) else ""
        )
        if kind == "companion":
            return "They are with you, and wait on your word." + (
                " 'orders' lists what can be asked."
                * any(c.command == "orders" for c in at.choices)
            )
        everyone = [noun(person) for person in crawl.adventure.people.values()]
        if kind == "prose" and (named := matches(words(thing.name), everyone)):
            proper = crawl.adventure.people[named[0].id].proper
            return f"{thing.name.title() if proper else capital(the)} is not here."
        return f"{capital(the)} will not chat.{advice}"
    if verb.name == "take" and kind == "item":
        return "You have that already." if bare(thing.id) in crawl.state.items else ""
    if verb.name == "take" and kind in ("prose", "scenery"):
        return f"You leave {the} be: that is part of the place, and nothing to carry off."
    if verb.name == "take":
        return "That is not something you can take."
    if verb.name == "open" and thing.id == f"{gestures.PROSE}door":
        return "No way out of here needs opening: say which way you go."
    if verb.name == "open":
        return f"You find no way to open {the}."
    if verb.name in ("use", "light", "drop", "sell", "buy", "throw") and kind != "item":
        return f"You find no way to {verb.words[0]} {the}."
    return ""


def to_improvise(at: Situation, said: Words) -> str:
    text = " ".join(said)[:40]
    possible = said[0] in improvising.DEEDS and at.works(improvising.Improvise(text))
    return f" To improvise it, type 'try {text}'." if possible else ""


def not_understood(at: Situation, text: str, said: Words) -> Refused:
    hint = to_improvise(at, said) or instead(at) or " Type the number of a choice, or 'help'."
    found = things.anything(at, said[1:]) if at.crawl.state.phase in HERO_TURN else []
    verb = (
        said[0].isalpha()
        and content(said[:1])
        and said[0] not in at.names | among("subjects")
        and len(said[0]) < 16
    )
    if verb and len(found) == 1 and not at.doubtful and said[1] not in among("prepositions"):
        thing = gestures.called(at.crawl, found[0].id)
        return NotUnderstood(f"You can see no way to {said[0]} {thing} here.{hint}")
    return NotUnderstood(f"I do not understand '{text[:60]}' here.{hint}")
