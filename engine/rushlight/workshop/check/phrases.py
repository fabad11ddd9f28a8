"""Actions that answer to the same words at the same time, or to words that the game needs."""

from collections.abc import Hashable, Iterable, Iterator
from typing import NamedTuple

from rushlight.content.adventure import Exit, Feature, Person, Room, Scenery
from rushlight.content.expressions import Expression
from rushlight.content.findings import Finding
from rushlight.content.grammar import Node
from rushlight.content.things import Enemy
from rushlight.content.trials import Action, Topic
from rushlight.workshop.check.survey import Survey, finding

_ARTICLES = ("a", "an", "the")
# Past this many actions with one phrase, a new one is compared with the first few only.
_MAX_RIVALS = 50
_KEPT = ("quit", "q", "exit", "save and quit", "save", "pause", "undo", "oops", "again", "g")
_KEPT_IN_A_FIGHT = ("parry", "dodge", "block", "take it")


class Offer(NamedTuple):
    action: Action
    needs: frozenset[Hashable]
    """What must all hold for it to be on offer."""


Offers = dict[tuple[str, bool], list[Offer]]


def clashing_phrases(survey: Survey) -> Iterator[Finding]:
    adventure = survey.adventure
    everywhere: Offers = {}
    yield from _add(survey, adventure.actions.values(), frozenset(), everywhere, {})
    for item in adventure.items.values():
        carried = frozenset([_question("has", item.id)])
        yield from _add(survey, item.actions.values(), carried, everywhere, {})
    for room in adventure.rooms.values():
        things: list[Room | Feature | Scenery | Exit] = [room, *room.features.values()]
        things += *room.scenery.values(), *room.exits.values()
        # A verb with no `say` of its own is named with its thing, and so cannot clash.
        verbs = (each for thing in things for each in thing.verbs.values() if each.say)
        if actions := (*room.actions.values(), *verbs):
            yield from _add(survey, actions, frozenset([_question("at", room.id)]), {}, everywhere)
    # A conversation offers that person's topics and no other action.
    speakers: list[Person | Enemy] = [*adventure.people.values(), *adventure.enemies.values()]
    for speaker in speakers:
        yield from _add(survey, speaker.topics.values(), frozenset(), {}, {})
    for topic in (each for each in survey.models if isinstance(each, Topic)):
        yield from _add(survey, topic.replies.values(), frozenset(), {}, {})


def _add(
    survey: Survey, actions: Iterable[Action], needs: frozenset[Hashable], near: Offers, far: Offers
) -> Iterator[Finding]:
    for action in filter(survey.intact, actions):
        offer = Offer(action, needs | _conjuncts(action.when))
        for words, phrase in {_words(p): p for p in action.say or [action.phrase]}.items():
            if use := _kept_for(action, phrase):
                message = f"The phrase '{phrase}' clashes: the game keeps it for {use}."
                yield finding(action, message, "Add a word to it, or choose another.", key="say")
                continue
            # Several questions may share their words, since the answer tells them apart.
            if action.answers:
                continue
            key = words, action.reaction
            rivals = near.setdefault(key, [])
            for rival in (*rivals[:_MAX_RIVALS], *far.get(key, [])[:_MAX_RIVALS]):
                if _together(offer, rival, needs):
                    yield finding(
                        action,
                        f"The phrase '{phrase}' clashes: it also means the action "
                        f"'{rival.action.id}' ({rival.action.origin.place}).",
                        "Reword one, or give them `when` tests that cannot both hold.",
                        key="say",
                    )
                    break
            rivals.append(offer)


def _kept_for(action: Action, phrase: str) -> str:
    phrase = phrase.casefold().strip()
    if phrase.isascii() and phrase.isdigit():
        return "picking a choice by number"
    if action.reaction and phrase in _KEPT_IN_A_FIGHT:
        return "a reaction that every hero has"
    return "a command of its own" if phrase in _KEPT else ""


def _together(offer: Offer, rival: Offer, place: frozenset[Hashable]) -> bool:
    """Whether one is sure to be on offer whenever the other is.

    Tests that merely could both hold are let be: the story may well keep them apart.
    """
    ours, theirs = offer.needs - place, rival.needs - place
    if ours == theirs:
        return True
    if ours < theirs:
        return not offer.action.once and not _asks_where(rival.action.when)
    return theirs < ours and not rival.action.once


def _asks_where(test: Expression | None) -> bool:
    """Such a test may well leave out the room in question."""
    return test is not None and any(question == "at" for question, _, _ in test.questions)


def _words(phrase: str) -> str:
    return " ".join(word for word in phrase.casefold().split() if word not in _ARTICLES)


def _conjuncts(test: Expression | None) -> frozenset[Hashable]:
    if test is None:
        return frozenset()
    return frozenset(map(_shape, test.tree.parts if test.tree.kind == "and" else [test.tree]))


def _shape(node: Node) -> Hashable:
    """The tree without its positions, so that equal tests compare equal."""
    return node.kind, node.value, *map(_shape, node.parts)


def _question(name: str, subject: str) -> Hashable:
    return _shape(Node("call", 0, name, (Node("value", 0, subject),)))
