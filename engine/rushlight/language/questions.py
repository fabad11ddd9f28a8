"""Questions and denials. Neither is ever taken for the deed that it mentions."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress

from rushlight.game.aids import gestures, help, solo
from rushlight.game.kernel.commands import Command
from rushlight.game.kernel.machine import AT_LEISURE, HERO_TURN
from rushlight.game.kernel.nouns import Words, matches, words
from rushlight.game.kernel.registry import Choice, Refused
from rushlight.game.time import clocks, light
from rushlight.language import (
    binding,
    conversation,
    enquiries,
    hints,
    keywords,
    offers,
    paraphrase,
    prompts,
    remarks,
    senses,
    things,
    topics,
    trading,
    unlisted,
)
from rushlight.language.choosing import Meaning, Unclear
from rushlight.language.grammar import among, content, grammar, has, readings
from rushlight.language.situation import Situation, Understand, bare, gist

_MOST_SUPPOSED = 2
_HOW_TO = {("how", verb) for verb in ("do", "can", "should", "to", "could", "would")}
_DEFINING = ("what", "whats", "who", "whos")
_MID_ROLL = ("stakes", "assigning", "resisting", "threat", "dying", "resting")
_REQUESTS = ("can", "could", "may", "cant", "couldnt")


def is_question(said: Words, text: str) -> bool:
    opens = grammar().opening(said, "open_questions") or grammar().opening(said, "closed_questions")
    # Once articles and apostrophes are gone, `A is worse` and `we're shod` start like questions.
    stated = text.lower().startswith(("a ", "we're ", "we’re "))
    return bool(opens and said[1:] and not stated) or text.endswith("?")


def is_denial(said: Words) -> bool:
    """`don't pull it`, `I would rather not`, `leave the chest alone`."""
    if not said[1:]:
        return said[0] in ("dont", "never", "not")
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
    early = negation is not None and not content(
        [w for w in said[:negation] if w not in ("rather", "better", "id", "lets", "try")]
    )
    return leaving or early or (said[-1] == "not" and said[-2] != "why")


def deny(at: Situation, said: Words) -> Meaning:
    """At a yes-or-no prompt, denying the one is choosing the other."""
    no, yes = _answering(at, "no"), _answering(at, "yes")
    denied = tuple(word for word in content(said) if word not in among("negations"))
    if no and yes:
        spans = [denied[n:] for n in range(min(len(denied), 3))]
        # "Don't push my luck" says nothing of whether to roll.
        title = words(at.crawl.state.challenge.title) if at.crawl.state.challenge else ()
        about = set(denied) - among("filler") - among("demurring") - set(title)
        if not about or any(offers.best(at, span, [yes]) for span in spans):
            return Meaning([no.order], gist(no))
    back = next((each for each in at.listed if each.command == "back"), None)
    if back and at.crawl.state.phase == "resting" and denied in (("rest",), ("sleep",)):
        return Meaning([back.order], gist(back))
    near = None
    if not {"fight", "trouble", "hurt", "harm"}.isdisjoint(said):
        near = next((choice for choice in at.listed if choice.order.tag == "parley"), None)
    return hints.with_offer(Meaning([gestures.Gesture("refrain")]), near)


def _answering(at: Situation, word: str) -> Choice | None:
    return next((choice for choice in at.listed if word in choice.phrases), None)


def answer(at: Situation, said: Words, text: str, understand: Understand) -> Meaning:
    crawl = at.crawl
    weighing = not among("costs").isdisjoint(said)
    if crawl.state.phase in _MID_ROLL and (meaning := _mid_roll(at, said)):
        return meaning
    if crawl.state.phase in AT_LEISURE and (meaning := trading.valued(at, said)):
        return meaning
    if has(said, "shopping") and (shop := trading.anothers_wares(at, said)):
        return shop
    priced = weighing and _asks_a_price(at, said)
    if crawl.state.talking and not priced and (meaning := topics.meant(at, said)):
        return meaning
    secret = unlisted.spoken(at, said)
    if secret and (
        secret.nearness > unlisted.WORD_FOR_WORD or "you" in said or crawl.state.talking
    ):
        return Meaning([secret.choice.order])
    if meaning := _about_the_game(at, said):
        return meaning
    if crawl.state.talking and (meaning := remarks.in_talk(at, said)):
        return meaning
    if has(said[:3], "begging") and (wanted := _lying_here(at, said)):
        raise at.confirm(Meaning([wanted]), hints.COULD)
    advice = crawl.state.talking and has(said, "advice")
    if meaning := None if advice else _supposed(at, said, understand):
        return meaning
    named = tuple(content(said))
    unfitting = [
        c
        for c in at.listed
        if c.order.tag not in ("examine", "open", "take", "drop", "talk", "attack")
    ]
    about = tuple(word for word in named if word not in among("costs"))
    for_sale = [each for each in unfitting if each.order.tag == "buy"]
    having = has(said, "having")  # `how much luck do I have?`
    rivals = unfitting if weighing and not having else for_sale
    found = offers.best(at, ("about", *about), rivals) if about else []
    if len(found) == 1:
        raise at.confirm(Meaning([found[0].choice.order]), hints.COULD)
    if found:
        raise at.among("You could do one of these:", [each.choice for each in found])
    return _of_the_hero(at, said, text, weighing=weighing) or _looked_up(at, said, text)


def _lying_here(at: Situation, said: Words) -> Command | None:
    take = at.crawl.registry.verbs["take"]
    found = matches(content(said)[-1:], take.nouns(at.crawl) if take.nouns else ())
    return take.of(found[0].id) if found and at.works(take.of(found[0].id)) else None


def _asks_a_price(at: Situation, said: Words) -> bool:
    """Of one of the wares, or of the hero's own means."""
    buy = at.crawl.registry.verbs["buy"]
    goods = buy.nouns(at.crawl) if buy.nouns and at.crawl.state.phase in buy.phases else ()
    named = any(things.is_name((word,), goods) for word in content(said)[:8])
    return has(said, "having") or (named and has(said, "trade"))


def _of_the_hero(at: Situation, said: Words, text: str, *, weighing: bool) -> Meaning | None:
    crawl, named = at.crawl, content(said)
    own = not among("first_person").isdisjoint(re.findall(r"\w+", text.lower()))
    own &= "you" not in said and said[:2] not in _HOW_TO and said[0] != "where"
    own |= said[:2] in (("how", "many"), ("how", "much"))
    if weighing and crawl.state.phase not in HERO_TURN and "have" not in said:
        return Meaning([crawl.registry.verbs["options"].of()])
    if crawl.state.talking and (meaning := conversation.wares(at, said)):
        return meaning
    doing = said[0] in _REQUESTS and senses.deed(said[2:] or ("",))[0][:1] not in ([], ["examine"])
    seen = [word for word in named if things.is_name((word,), at.of_kind("feature", "scenery"))]
    if own and not (doing or seen) and (meaning := enquiries.standing(at, said)):
        return meaning
    return None


def _mid_roll(at: Situation, said: Words) -> Meaning | None:
    """With a roll on the table, a request is for one of its choices, and a doubt for all."""
    options = Meaning([at.crawl.registry.verbs["options"].of()])
    if said[0] in _REQUESTS:
        cued = prompts.cued(at, said)
        near = [each.choice for each in paraphrase.nearest(at, tuple(content(said))) if each.strong]
        if choice := cued or next(iter(near), None):
            raise at.confirm(Meaning([choice.order]), hints.COULD)
    doubting = has(said, "doubts") or said[-1] == "what"
    return options if doubting or (said[0] in _REQUESTS and "see" not in said) else None


def _looked_up(at: Situation, said: Words, text: str) -> Meaning:
    """The nearest thing to an answer that the hero could have, from the likeliest place first."""
    crawl, is_open = at.crawl, bool(grammar().opening(said, "open_questions"))
    named = tuple(content(said))
    at.guesses += 1
    fighting = crawl.state.phase == "fight" and said[:2] in _HOW_TO and "stop" in said
    if fighting or (crawl.state.phase == "stakes" and said[0] in _REQUESTS):
        return Meaning([crawl.registry.verbs["options"].of()])
    if crawl.state.talking:
        return _put_to_them(at, said)
    if meaning := conversation.wares(at, said) or _for_a_person(at, said, topics.raised):
        return meaning
    near = [each for each in paraphrase.nearest(at, named) if each.strong]
    pointer = keywords.nearest(at, said[2:]) if said[0] in _REQUESTS and not near else None
    if pointer and pointer.named and (pointer.verb or pointer.choice.order.tag == "act"):
        raise at.confirm(Meaning([pointer.choice.order]), hints.COULD)
    defining = said[0] in _DEFINING or (is_open and help.explains(crawl, named))
    if near and near[0].verb == 1 and not defining:
        paraphrase.offer(at, said, near, hints.COULD)
    meaning = (
        enquiries.in_sight(at, said)
        or (enquiries.rule(at, said) if is_open else None)
        or (_for_a_person(at, said, topics.touched_on) if is_open else None)
        or enquiries.way_there(at, said)
        or enquiries.in_sight(at, said, loosely=True)
        or enquiries.goal(at, said)
        or enquiries.told(at, said)
    )
    if meaning := meaning or (enquiries.standing(at, said) if is_open else None):
        return meaning
    if near:
        paraphrase.offer(at, said, near, hints.COULD)
    return _unknown(at, said, text, is_open=is_open)


def _put_to_them(at: Situation, said: Words) -> Meaning:
    """In a talk, only `what is that?` is answered by looking, and a question of rules by help."""
    topics.touch_on(at, said)
    if meaning := conversation.wares(at, said):
        return meaning
    defining = said[0] in _DEFINING and len(content(said)) < 3
    if "you" not in said and defining and (meaning := enquiries.in_sight(at, said)):
        return meaning
    of_rules = has(said, "about_rules") or (said[0] == "what" and said[-1] == "do")
    if of_rules and "you" not in said and (meaning := enquiries.rule(at, said)):
        return meaning
    if "way" in said and (meaning := enquiries.way_there(at, said)):
        return meaning
    about = at.of_kind("feature", "scenery", "companion")
    seen = among("not_of_a_thing").isdisjoint(said) and any(
        things.is_name((word,), about) for word in content(said)
    )
    try:
        return conversation.failing_a_topic(at, said)
    except Refused:
        # They have nothing to say of it, but it is there to be looked at.
        if seen and not at.crawl.state.replying and (meaning := enquiries.in_sight(at, said)):
            return meaning
        raise


def _unknown(at: Situation, said: Words, text: str, *, is_open: bool) -> Meaning:
    crawl = at.crawl
    talks = [each for each in at.listed if each.order.tag == "talk"]
    if "you" in said and not talks and (foes := at.of_kind("foe")):
        return remarks.to_an_enemy(at, foes[0].id)
    if talks and said[0] in ("any", "anyone", "got") and said[1:] and said[-1] != "around":
        return conversation.speak_to(at, talks[0].order.ids[1], said)
    if said[0] in _REQUESTS and said[3:] and "see" not in said and senses.deed(said[2:])[1]:
        return Meaning([gestures.Gesture("attempt")])
    if (said[1:2] in (("i",), ("we",)) and "see" not in said) or (
        crawl.state.phase != "crawl" and "i" in said
    ):
        return Meaning([crawl.registry.verbs["options"].of()])
    if has(said, "advice") or said[:2] in _HOW_TO:
        asked = "journal" if crawl.state.phase == "crawl" else "options"
        return Meaning([crawl.registry.verbs[asked].of()])
    if not is_open and grammar().opening(said, "closed_questions"):
        if has(said, "listeners"):
            parley = next((c for c in at.listed if c.order.tag in ("parley", "talk")), None)
            return hints.with_offer(Meaning([gestures.Gesture("shout")]), parley)
        if has(said, "at_hand"):
            search = next((each for each in at.listed if each.order.tag == "search"), None)
            unseen = "blind" if light.is_dark(crawl) else "unseen"
            return hints.with_offer(Meaning([gestures.Gesture(unseen)]), search)
        return Meaning([solo.Ask(text)], "Asking the Dice of Fate")
    wonder = Meaning([gestures.Gesture("blind" if light.is_dark(crawl) else "wonder")])
    return hints.with_offer(wonder, talks[0] if talks else None)


def _about_the_game(at: Situation, said: Words) -> Meaning | None:
    """A line of the grammar that names nothing and costs nothing, such as `what time is it`."""
    named = tuple(content(said)) if said[0] in ("what", "whats", "hows") else ()
    alone = readings(named, at.crawl.registry) if len(named) == 1 else []
    reports = [each for each in alone if each.verb in grammar().reports]  # `what's my score`
    for reading in (*readings(said, at.crawl.registry), *reports):
        if reading.gesture and reading.verb in ("shout", "save"):
            return Meaning([gestures.Gesture(reading.verb)])
        if reading.verb == "exits" and things.is_name(
            reading.text, at.of_kind("scenery", "feature")
        ):
            continue  # `where does the hose go?`
        if reading.verb == "peek" and at.crawl.state.talking and "you" in said:
            continue
        if reading.verb == "time" and at.crawl.state.talking and _asks_a_price(at, said):
            continue  # `how much is a torch?`
        if reading.verb == "clock" and at.crawl.state.talking and not clocks.visible(at.crawl):
            continue
        with suppress(Refused):
            commands = [] if reading.gesture else binding.bind(at, reading)
            free = commands and enquiries.is_free(at, commands[0])
            # Listing the choices is costly to try, and is never refused.
            if free and (reading.verb == "options" or at.works(*commands)):
                return Meaning(commands)
    return None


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
        if not meaning.commands:
            continue
        if at.is_hidden(first := meaning.commands[0]):
            # It was named in its own words, and does no more than tell something.
            written = next(each for each in at.choices if each.order.ids == first.ids)
            if said[0] in _REQUESTS and offers.only_tells(at, written):
                return meaning
            continue
        if refused := at.refusal(meaning.commands):
            if (
                meaning.commands[0].tag in ("open", "go")
                and said[0] in (*_REQUESTS, "how")
                and at.names.intersection(said)
            ):
                raise refused
            continue
        if not all(enquiries.is_free(at, command) for command in meaning.commands):
            raise at.confirm(meaning, hints.COULD)
        if said[0] in _REQUESTS or not isinstance(meaning.commands[0], gestures.Gesture):
            return meaning
    return None


def _for_a_person(
    at: Situation, said: Words, topics: Callable[[Situation, Words], Sequence[object]]
) -> Meaning | None:
    """A question about `you`, or on a topic of someone's, is put to them."""
    people, crawl = at.of_kind("person"), at.crawl
    if crawl.state.phase != "crawl" or not people:
        return None
    talk = crawl.registry.verbs["talk"]
    yours = "you" in said
    asked = people if yours or not _is_about_a_thing(at, said) else ()
    if (meaning := conversation.whoever_knows(at, said, asked, topics)) or not yours:
        return meaning
    command = binding.one(at, talk, people, lambda each: talk.of(bare(each.id)), ())
    return conversation.speak_to(at, command.ids[1], said)


def _is_about_a_thing(at: Situation, said: Words) -> bool:
    """`is the chest locked?`, `is it raining?` and `would that work?` are put to nobody."""
    named = content(said)
    if said[0] in ("would", "will", "could", "should"):
        return True
    weather = said[1:2] == ("it",) and not has(said, "costs")
    return said[0] in ("is", "are") and (weather or bool(at.names.intersection(named)))
