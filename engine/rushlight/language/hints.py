"""Refusals that help: what was probably meant, and what could be typed instead."""

from collections.abc import Callable, Sequence

from rushlight.content.directions import OPPOSITE
from rushlight.content.text import capital, closest, spaced
from rushlight.game.encounter import foes
from rushlight.game.explore import improvising, looking
from rushlight.game.hero import party
from rushlight.game.kernel.crawl import Crawl
from rushlight.game.kernel.nouns import Noun, matches, words
from rushlight.game.kernel.registry import Choice, Refused, Verb
from rushlight.game.time import light


class NotUnderstood(Refused):
    pass


def missing(crawl: Crawl, verb: Verb, name: str, nouns: Sequence[Noun], *, tool: bool) -> Refused:
    """The verb is known, but not the thing."""
    if not tool and (reason := _other_thing(crawl, verb, words(name))):
        return Refused(reason)
    known = [part for each in nouns for n in (each.name, *each.aliases) for part in (n, *n.split())]
    near = closest(name, filter(None, known), 0.72)
    message = "There is no '{}' at hand." if tool else verb.missing
    return Refused(message.format(name[:40]) + (f" Did you mean '{near}'?" if near else ""))


def _other_thing(crawl: Crawl, verb: Verb, said: tuple[str, ...]) -> str:
    """What to say of something that is here, but is not what the verb acts on."""
    if verb.name == "talk" and (found := matches(said, foes.nouns(crawl))):
        foe = foes.get(crawl, found[0].id)
        advice = " You could 'parley'." * bool(
            foe and crawl.world.profile(foe).talks and crawl.state.stance
        )
        return f"{capital(foes.the(crawl, foe)) if foe else 'It'} will not chat.{advice}"
    if verb.name == "talk" and matches(said, party.members(crawl)[1:]):
        return "They are with you, and wait on your word. 'help companions' says what they can do."
    if verb.name not in ("take", "examine", "open"):
        return ""
    if light.is_dark(crawl):
        return "It is too dark to find anything that you did not drop yourself."
    if verb.name == "take" and (seen := matches(said, looking.in_sight(crawl))):
        carried = seen[0].id.startswith("item:")
        return "You have that already." if carried else "That is not something you can take."
    room = crawl.place.room
    details = [detail.text for detail in room.details if crawl.holds(detail.when)]
    scenery = Noun("", room.title, (crawl.prose(room.text), *details))
    if not matches(said, [scenery]):
        return ""
    if verb.name == "examine":
        return "You see no more in that than you saw at first. A 'search' finds anything hidden."
    return f"That is only part of the place: you cannot {verb.name} it."


def not_understood(
    crawl: Crawl, text: str, choices: Sequence[Choice], is_a_command: Callable[[str], bool]
) -> Refused:
    first, _, rest = text.partition(" ")
    phrases = [p for choice in choices if choice.listed for p in (choice.command, *choice.phrases)]
    verbs = [verb for verb in crawl.registry.verbs.values() if crawl.state.phase in verb.phases]
    known = [w for verb in verbs for w in verb.words if len(w) > 1 and w[0] != "@"]
    near = closest(text, [*phrases, *OPPOSITE, "undo", "again", "quit"], 0.75)
    if not near and (word := closest(first, known, 0.7)):
        near = f"{word} {rest[:40]}".strip()
        near = near if is_a_command(near) else None
    if first.lower() in improvising.DEEDS and crawl.registry.verbs["try"] in verbs:
        hint = f"To improvise it, type 'try {text[:40]}'."
    elif near and near.lower() != text.lower():
        hint = f"Did you mean '{spaced(near)}'?"
    elif first.lower() in ("give", "show", "feed", "put", "offer"):
        hint = "Where that would matter, it is among your choices."
    else:
        hint = "Type the number of a choice, or 'help'."
    return NotUnderstood(f"I do not understand '{text[:60]}' here. {hint}")
