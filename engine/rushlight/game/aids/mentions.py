"""What the writer's prose has told the player, or would for a look that costs nothing."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from rushlight.content import effects
from rushlight.content.adventure import Person
from rushlight.content.text import capital
from rushlight.content.trials import Action, Prose
from rushlight.game.encounter import foes, intents
from rushlight.game.explore import rooms
from rushlight.game.kernel.crawl import Crawl
from rushlight.game.kernel.nouns import Words, stem, words
from rushlight.game.kernel.state import Foe
from rushlight.game.time import light

_SENTENCE_END = re.compile(r"(?<=[.!?])(?<!\bMr\.)(?<!\bMrs\.)\s+|(?<=[.!?]\")\s+|\n\n")
# Every place has these. Like its name, they start with braces so that they are never quoted.
INDOORS, OUTDOORS = "floor ground walls ceiling air door", "ground sky air path"
_SPEECH = re.compile(r"\"[^\"]*\"|(?<!\w)'(?:[^']|'(?=\w))*'(?!\w)|“[^”]*”")
_BRACES = re.compile(r"\{[^{}]*\}")


class Sentence(NamedTuple):
    text: str
    """Empty if it cannot be quoted."""
    stems: Words


def of_room(crawl: Crawl) -> list[Sentence]:
    """Its description. A feature's text counts once it has been examined."""
    if light.is_dark(crawl) or not crawl.state.room:
        return []
    room = crawl.place.room
    texts = [*written(crawl, room.text)]
    texts += [text for detail in room.details for text in written(crawl, (detail,))]
    about = OUTDOORS if crawl.place.area.wild else INDOORS
    for feature in rooms.features(crawl):
        if feature.origin.key in crawl.state.done:
            texts += written(crawl, feature.text)
    return split((*texts, f"{{}}{room.title}", "{}" + about))


def of_the_rest(crawl: Crawl) -> list[Sentence]:
    """What is said of those who are here and of what is carried, and what has happened here."""
    if not crawl.state.room:
        return split((crawl.pack.town.text,))
    seen = () if light.is_dark(crawl) else (*_beings(crawl), *_things(crawl))
    return split((*seen, *_happenings(crawl)))


def of_foe(crawl: Crawl, foe: Foe) -> Iterator[str]:
    profile = crawl.world.profile(foe)
    yield intents.words(crawl, foe) or ""
    yield from written(crawl, profile.forms[foe.form].text if foe.form else profile.text)
    if profile.attacks and crawl.state.stance == "fighting" and profile.attack:
        yield f"{capital(foes.the(crawl, foe))} {profile.attack}."


def said_by(crawl: Crawl, person: Person) -> Iterator[str]:
    if crawl.state.talking == person.id:
        yield from written(crawl, person.greeting)
    yield from _done(crawl, person.topics.values())


def narration(crawl: Crawl, id: str) -> Words:
    """The words that are told of a person, without those that they say."""
    if not (person := crawl.adventure.people.get(id)):
        return ()
    prose = (person.text, person.greeting, *(each.text for each in person.topics.values()))
    return words(_SPEECH.sub(" ", " ".join(t for each in prose for t in written(crawl, each))))


def _beings(crawl: Crawl) -> Iterator[str]:
    for foe in {(each.enemy, each.form, each.intent): each for each in foes.here(crawl)}.values():
        yield from of_foe(crawl, foe)
    for id in crawl.place.room.ground if crawl.state.stance else ():
        yield crawl.world.ground[id].sign
    for person in rooms.people(crawl):
        yield from written(crawl, person.text)
        yield from said_by(crawl, person)
    for id in crawl.state.party:
        yield from written(crawl, crawl.world.companions[id].text)


def _things(crawl: Crawl) -> Iterator[str]:
    for scenery in rooms.scenery(crawl):
        yield from written(crawl, scenery.text)
    for id in dict.fromkeys((*rooms.within_reach(crawl), *sorted(crawl.state.items))):
        yield from written(crawl, crawl.world.items[id].text)


def _happenings(crawl: Crawl) -> Iterator[str]:
    state, room, header = crawl.state, crawl.place.room, crawl.adventure.adventure
    yield from _done(crawl, room.actions.values())
    yield from (each.say for each in room.enter if isinstance(each, effects.Say) and not each.when)
    if state.omen and (event := crawl.world.find(state.omen)):
        yield event.omen
    if state.came_from in crawl.adventure.rooms:
        ways = [w for w in rooms.known_ways(crawl, state.came_from) if w.to == state.room]
        yield from (way.exit.text for way in ways if not ways[1:])
    for id in dict.fromkeys(room.enemies) if not foes.here(crawl) else ():
        if state.slain.get(id):
            yield f"{{}}{crawl.world.enemies[id].title} body"
    if len(state.visits) < 3:
        yield header.intro


def _done(crawl: Crawl, actions: Iterable[Action]) -> Iterator[str]:
    """A text with versions is left out, since the player may have read another than today's."""
    for action in actions:
        if action.origin.key in crawl.state.done and len(action.text) == 1:
            yield from written(crawl, action.text) if action.text[0].when is None else ()


def written(crawl: Crawl, prose: Prose) -> tuple[str, ...]:
    """The text as written. Telling it would move a cycle on."""
    variant = next((each for each in prose if crawl.holds(each.when)), None)
    return (variant.cycle or variant.shuffle or (variant.text,)) if variant else ()


def split(texts: Iterable[str]) -> list[Sentence]:
    return [each for text in texts for each in _split(text)]


@lru_cache(maxsize=512)
def _split(text: str) -> tuple[Sentence, ...]:
    return tuple(
        Sentence("" if "{" in each else " ".join(each.split()), tuple(map(stem, words(bare))))
        for each in _SENTENCE_END.split(text)
        if (bare := _BRACES.sub(" ", each).strip())
    )
