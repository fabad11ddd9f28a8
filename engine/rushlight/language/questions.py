"""Questions and denials. Neither is ever taken for the deed that it mentions."""

from collections.abc import Callable
from contextlib import suppress

from rushlight.game.aids import gestures, help, solo
from rushlight.game.explore import looking
from rushlight.game.kernel.commands import Command
from rushlight.game.kernel.machine import HERO_TURN, UNDER_WAY
from rushlight.game.kernel.nouns import BY_WORDS, Words, best_fits
from rushlight.game.kernel.registry import Choice, Refused
from rushlight.language import binding, conversation, offers, things
from rushlight.language.choosing import Meaning, Unclear
from rushlight.language.grammar import among, grammar, readings
from rushlight.language.situation import Situation, bare, gist

Understand = Callable[[Situation, Words], Meaning]
_MOST_SUPPOSED = 2
_REQUESTS = ("can", "could", "may")


def is_question(said: Words, text: str) -> bool:
    opens = grammar().opening(said, "open_questions") or grammar().opening(said, "closed_questions")
    return bool(opens and said[1:]) or text.endswith("?")


def is_denial(said: Words) -> bool:
    """`don't pull it`, `I would rather not`, `leave the chest alone`."""
    if not said[1:]:
        return said[0] in ("dont", "never")
    if not among("negations").isdisjoint(said[:1]) or grammar().opening(said, "refusals"):
        return True
    leaving = said[0] in ("leave", "let") and said[-1] in (
        "alone",
        "be",
        "shut",
        "closed",
        "untouched",
    )
    negation = next((n for n, word in enumerate(said) if word in among("negations")), None)
    # Later than that, "not" makes an exception: `take the rope, not the salt`.
    early = negation is not None and not offers.content(
        [w for w in said[:negation] if w not in ("rather", "better", "id", "lets", "try")]
    )
    return leaving or early or said[-1] == "not"


def deny(at: Situation, said: Words) -> Meaning:
    """At a yes-or-no prompt, denying the one is choosing the other."""
    no, yes = _answering(at, "no"), _answering(at, "yes")
    denied = tuple(word for word in offers.content(said) if word not in among("negations"))
    if no and yes:
        rest = [each for each in at.listed if each not in (no, yes)]
        spans = [denied[n:] for n in range(min(len(denied), 3))]
        # "Don't push my luck" says nothing of whether to roll.
        if any(offers.best(at, span, [yes]) for span in spans) or not any(
            offers.best(at, span, [no, *rest])
            for span in spans
            if span[0] not in ("mind", "thanks")
        ):
            return Meaning([no.order], gist(no))
    return Meaning([gestures.Gesture("refrain")])


def _answering(at: Situation, word: str) -> Choice | None:
    return next((choice for choice in at.listed if word in choice.phrases), None)


def answer(at: Situation, said: Words, text: str, understand: Understand) -> Meaning:
    crawl = at.crawl
    if meaning := _about_the_game(at, said):
        return meaning
    weighing = not among("costs").isdisjoint(said)
    if crawl.state.talking and not weighing and (meaning := conversation.raise_topic(at, said)):
        return meaning
    if meaning := _supposed(at, said, understand):
        return meaning
    named = tuple(offers.content(said))
    unfitting = [
        c for c in at.listed if c.order.tag not in ("examine", "open", "take", "talk", "attack")
    ]
    about = tuple(word for word in named if word not in among("costs"))
    for_sale = [each for each in unfitting if each.order.tag == "buy"]
    found = offers.best(at, ("about", *about), unfitting if weighing else for_sale) if about else []
    if len(found) == 1:
        raise at.confirm(Meaning([found[0].choice.order]), "You could do this:")
    if found:
        raise at.among("You could do one of these:", [each.choice for each in found])
    if weighing and crawl.state.phase not in HERO_TURN:
        return Meaning([crawl.registry.verbs["options"].of()])
    if meaning := _for_a_person(at, said) or _described(at, said, named):
        return meaning
    if crawl.state.talking:
        raise conversation.nothing_to_say(at)
    if said[1:2] in (("i",), ("we",)):
        return Meaning([crawl.registry.verbs["options"].of()])
    if grammar().opening(said, "closed_questions"):
        return Meaning([solo.Ask(text)], "Asking the Dice of Fate")
    return Meaning([gestures.Gesture("wonder")])


def _about_the_game(at: Situation, said: Words) -> Meaning | None:
    """A line of the grammar that names nothing and costs nothing, such as `what time is it`."""
    for reading in readings(said, at.crawl.registry):
        if reading.gesture and reading.verb in ("shout", "save"):
            return Meaning([gestures.Gesture(reading.verb)])
        with suppress(Refused):
            commands = [] if reading.gesture else binding.bind(at, reading)
            if commands and _is_free(at, commands[0]) and at.works(*commands):
                return Meaning(commands)
    return None


def _is_free(at: Situation, command: Command) -> bool:
    """A first close look at a feature can set something off."""
    if isinstance(command, looking.Examine) and command.what.startswith("feature:"):
        feature = at.crawl.place.room.features[bare(command.what)]
        if feature.do and feature.origin.key not in at.crawl.state.done:
            return False
    return at.crawl.registry.verbs[command.tag].aside


def _supposed(at: Situation, said: Words, understand: Understand) -> Meaning | None:
    """`is it safe to slide down?` shows that choice, and waits to be told."""
    starts = [n + 1 for n, word in enumerate(said[:-1]) if word in among("supposing")]
    opens = grammar().opening(said, "open_questions") or grammar().opening(said, "closed_questions")
    for start in starts[:_MOST_SUPPOSED] if opens else [0]:
        try:
            meaning = understand(at, said[start:])
        except Unclear as unclear:
            if said[0] in _REQUESTS or not opens or len(unclear.answers) == 1:
                raise
            continue
        except Refused:
            continue
        if not meaning.commands or not at.works(*meaning.commands):
            continue
        if not all(_is_free(at, command) for command in meaning.commands):
            raise at.confirm(meaning, "You could do this:")
        if said[0] in _REQUESTS or not isinstance(meaning.commands[0], gestures.Gesture):
            return meaning
    return None


def _for_a_person(at: Situation, said: Words) -> Meaning | None:
    """With one person here, a question about `you`, or on a topic of theirs, is put to them."""
    people, crawl = at.of_kind("person"), at.crawl
    if crawl.state.phase != "crawl" or not people:
        return None
    talk = crawl.registry.verbs["talk"]
    if "you" in said:
        command = binding.one(at, talk, people, lambda each: talk.of(bare(each.id)), ())
        return conversation.speak_to(at, command.ids[1], said)
    for person in people[:3] if grammar().opening(said, "open_questions") else ():
        with at.supposing(), suppress(Refused):
            crawl.perform(talk.of(bare(person.id)))
            if not conversation.nearest_topics(Situation(crawl, crawl.choices()), said):
                continue
            return Meaning([talk.of(bare(person.id))], then=f"ask about {' '.join(said)}")
    return None


def _described(at: Situation, said: Words, named: Words) -> Meaning | None:
    """What the question is about: a thing in sight, a figure on the sheet, a rule, or the prose."""
    crawl = at.crawl
    spans = [
        named[n : n + size] for size in (3, 2, 1) for n in range(min(len(named) - size + 1, 6))
    ]
    if not among("any_foe").union(("it", "its")).isdisjoint(said):
        spans += [("foe",)]
    for span in spans if crawl.state.phase in (*UNDER_WAY, "town") else ():
        fit, found = best_fits(span, at.sight)
        if fit >= BY_WORDS and len(found) == 1:
            look = looking.Examine(found[0].id)
            if not _is_free(at, look):
                raise at.confirm(Meaning([look]), "You could do this:")
            party = found[0].id.startswith("companion:") and said[0] not in ("who", "what")
            return Meaning(
                [looking.ShowSheet() if party else look], at.phrase(look) if not party else ""
            )

    if grammar().opening(said, "open_questions"):
        for span in spans:
            if help.explains(crawl, span):
                return Meaning([help.Help(" ".join(span))])
        for word in reversed(named):
            if things.is_in_prose(at, (word,)) and not crawl.state.talking:
                return Meaning([gestures.Gesture("examine", gestures.PROSE + word)])
    return None
