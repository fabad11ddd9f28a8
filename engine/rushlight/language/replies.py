"""What the player's next line makes of a question that the parser asked."""

import re

from rushlight.game.aids import gestures
from rushlight.game.kernel.nouns import BY_WORDS, Words, best_fits, words
from rushlight.game.kernel.registry import Choice
from rushlight.language import (
    chatter,
    offers,
    paraphrase,
    prompts,
    senses,
    sentences,
    things,
    topics,
    ways,
)
from rushlight.language.choosing import Answer, Meaning, Unclear, pick
from rushlight.language.grammar import (
    among,
    content,
    first_words,
    grammar,
    has,
    is_verb,
    without_lead_in,
)
from rushlight.language.situation import Situation, gist

_ECHO = re.compile(r"^(?:[\w']+ ){0,2}[\w']+\? (?=[^?]+$)")  # `a riddle? go on then`
_WRITTEN = ("act", *offers.MANOEUVRES)


def meant(at: Situation, question: Unclear, text: str) -> Meaning | None:
    """None if the line is no answer, and so a fresh command."""
    text = _ECHO.sub("", text)
    said, answers = words(text), question.answers
    if not text or len(said) > 20:
        return None
    if len(answers) == 1 and text.isdigit() and text != "1":
        return None  # a yes or no leaves the menu's other numbers as they were
    if choice := pick(text, [each.choice for each in answers]):
        return next(each.meaning for each in answers if each.choice is choice)
    if meaning := _yes_and(at, answers, text) or _all_of(at, answers, said):
        return meaning
    if len(answers) == 1 and _is_yes(at, text, answers[0].choice):
        return answers[0].meaning
    if answers[1:] and " ".join(said) in among("plain_yes"):
        raise question
    if " ".join(said) in among("no") and (said != ("n",) or len(answers) == 1):
        return Meaning([gestures.Gesture("refrain")])
    if " ".join(words(text.rpartition("?")[2] or "?")) in among("no") - {"n"}:
        return Meaning([gestures.Gesture("refrain")])
    if (
        said[0] in among("no")
        and len(answers) == 1
        and has(said, "backing_out")
        and ". " not in text
    ):
        instead = chatter.pared(at, text)
        if not (sentences.is_a_command(at, instead) and not has(words(instead), "backing_out")):
            return Meaning([gestures.Gesture("refrain")])
    named = _named(at, answers, text) or _by_its_words(at, answers, said)
    if not named and answers[1:]:
        _ask_by_sense(at, answers, said)
    return named.meaning if named else _with_another(at, answers, said)


def _by_its_words(at: Situation, answers: list[Answer], said: Words) -> Answer | None:
    """`the spear again`, where one answer of several has every word that tells."""
    said = said[grammar().opening(said[:-1], "interjections") :]
    idle = among("filler") | among("confirming") | among("interjections")
    telling = {word for word in content(said) if word not in idle}
    telling |= {said[0]} if is_verb(said[0], at.crawl.registry) else set()
    if not (answers[1:] and telling) or offers.is_hedged(("", *said)) or not things.core(said):
        return None
    found = [each for each in answers if telling <= set(words(gist(each.choice)))]
    return found[0] if len(found) == 1 else None


def _ask_by_sense(at: Situation, answers: list[Answer], said: Words) -> None:
    """`pinch them`, where one of the answers is to lift the keys."""
    written = [each.choice for each in answers if each.choice.order.tag in _WRITTEN]
    originals = [found for each in written if (found := at.choice_for(each.order))]
    fresh = at.names.intersection(said[1:]) or any(ways.heading((word,)) for word in said)
    near = paraphrase.nearest(at, said, originals) if originals and not fresh else []
    if len(near) == 1 and near[0].verb and said[0] not in first_words(at.crawl.registry)[0]:
        raise at.confirm(Meaning([near[0].choice.order]))


def _with_another(at: Situation, answers: list[Answer], said: Words) -> Meaning | None:
    """`no, the torch`, where the same deed was offered with a candle."""
    verbs = {each.meaning.commands[0].tag for each in answers}
    verb, name = at.crawl.registry.verbs[verbs.pop()], things.core(said[said[0] == "no" :])
    if verbs or not (verb.nouns and name) or said == name[:1] or verb.name in among("costly"):
        return None
    if "twice" in said:
        return None
    fit, found = best_fits(name, verb.nouns(at.crawl))
    command = verb.of(found[0].id) if fit >= BY_WORDS and len(found) == 1 else None
    if command and verb.name == "attack":
        command = verb.of(found[0].id, *answers[0].meaning.commands[0].ids[2:])
        if at.works(command):
            raise at.confirm(Meaning([command]))
    return Meaning([command]) if command and at.works(command) else None


def after_a_no(at: Situation, text: str) -> str:
    """The command that is given in place of what was offered, without the no or its reason."""
    if found := re.fullmatch(r"(?i)no, (?:i|we|that|it|too)\b[^.;!]{0,80}[.;!] (\w.*)", text):
        reason = without_lead_in(words(text[: found.start(1)])[1:])
        idle = not sentences.has_a_command(at, reason)
        return found[1] if idle and sentences.is_a_command(at, found[1]) else ""
    found = re.fullmatch(r"(?i)(?:no|nope|nah)[,.!] (\w.*)", text)
    if found and at.crawl.state.phase in prompts.DICE_DOWN:
        return found[1]  # it is the guess that is turned down, and not the chance to resist
    found = re.fullmatch(r"(?i)no (\w.*)", text)
    return found[1] if found and sentences.is_a_command(at, found[1]) else ""


def _yes_and(at: Situation, answers: list[Answer], text: str) -> Meaning | None:
    """`yes, and push my luck` agrees before it goes on, and `yes, and a pole` adds to the list."""
    found = re.fullmatch(r"(?i)([\w' ]{1,24}?)(?:,? (?:and then|and|then)|[.!]) (\w.*)", text)
    if not found or answers[1:] or not _is_yes(at, found[1], answers[0].choice):
        return None
    meaning, more = answers[0].meaning, found[2]
    if words(more)[0] == "push" and meaning.commands[-1].tag in ("attack", "shoot", "react"):
        # It would roll at once, and so before the push.
        pushes = [each for each in at.listed if each.command == "push"]
        raise at.confirm(Meaning([pushes[0].order]) if pushes else meaning)
    if sentences.is_a_command(at, more):
        return meaning._replace(rest=more)
    verb = meaning.commands[-1].tag
    return meaning._replace(rest=f"{verb} {more}") if verb in among("several") else None


def _all_of(at: Situation, answers: list[Answer], said: Words) -> Meaning | None:
    """`I'll take both`, of two things to buy, pick up or ask about."""
    kept = [word for word in without_lead_in(said) if word not in among("confirming")]
    commands = [command for each in answers for command in each.meaning.commands]
    wanted = kept == ["both"] and len(answers) == 2
    idle = all(topics.only_asks(at, each.choice) for each in answers)
    if wanted and (idle or all(each.tag in ("buy", "take") for each in commands)):
        return Meaning(commands) if at.works(*commands) else None
    return None


def to_offer(at: Situation, offer: Meaning, text: str) -> Meaning | None:
    """An offer that came with an answer takes only a yes or a no, and `n` is still north."""
    said = words(text[:80])
    if has(said, "yes"):
        answer = at.answer(offer)
        if meaning := _yes_and(at, [answer], text):
            return meaning
        # An offer is no question, so a yes with more to it may be meant for someone else.
        wordy = " ".join(said) not in among("yes") and offers.ends(at, answer.choice)
        if _is_yes(at, text[:80], answer.choice) and not wordy:
            return offer
    refusing = " ".join(said) in among("no") and said != ("n",)
    return Meaning([gestures.Gesture("refrain")]) if refusing else None


def _is_yes(at: Situation, text: str, choice: Choice) -> bool:
    """`yes, pay it` and `yes, I'm honest` are, but `ok, look` is a fresh command."""
    said = words(re.sub(r"(\w)\1\1+", r"\1", text))  # `yesss`
    if text.endswith("?") or not said:
        return False
    musing = re.fullmatch(r"(?i)(.*\w)[.!?] (?:yes|yeah|yep|do it|go ahead)\W*", text)
    if musing and not sentences.is_a_command(at, musing[1]):
        return True
    if "but" in said and grammar().opening(said[said.index("but") + 1 :], "yes"):
        said = said[said.index("but") + 1 :]  # `not what I meant, but ok`
    if choice.order.tag == "buy" and " ".join(without_lead_in(said)) in among("accepting"):
        return True
    if not grammar().opening(said, "yes") and said[0] not in among("no") and said[1:]:
        said = said[grammar().opening(said, "interjections") :]
    while (size := grammar().opening(said, "yes")) and grammar().opening(said[size:], "yes"):
        said = said[size:]  # `ok, that works`
    if said[1:] and said[-1] in among("plain_yes") and said[0] not in among("no"):
        said = (said[-1], *said[:-1])  # `even better, yes`
    size = grammar().opening(said, "yes")
    own = among("confirming").union(words(f"{choice.command} {gist(choice)}"))
    rest = tuple(word for word in said[size:] if own.isdisjoint((word, senses.base(word))))
    if not (size and rest):
        return bool(size)
    reason = text.partition(",")[2].strip()
    if said[0] in among("plain_yes") and reason and chatter.only_explains(reason):
        return True
    # Whatever else could be a deed, a thing or a second thought makes it a fresh command.
    other = any(
        word in at.names or ways.heading((word,)) or is_verb(word, at.crawl.registry)
        for word in rest
    )
    doubt = has(rest, "recanting") or not (among("hedges") | among("conditions")).isdisjoint(rest)
    return said[0] in among("plain_yes") and not (other or doubt or any(map(str.isdigit, rest)))


def _named(at: Situation, answers: list[Answer], text: str) -> Answer | None:
    said = words(text)
    kept = things.core(said) or said
    if len(kept) == 1 and kept[0].isdecimal() and kept[0] in map(str, range(1, len(answers) + 1)):
        return answers[int(kept[0]) - 1]
    if answers[1:] and without_lead_in(said) in (("last",), ("last", "one"), ("latter",)):
        return answers[-1]
    by_verb = [each for each in answers if words(each.choice.label)[:1] == said[:1]]
    if answers[1:] and len(by_verb) == 1 and said[1:] and among("pronouns").issuperset(said[1:]):
        return by_verb[0]
    # "look" is a command, and not short for the answer "Look under the bed".
    labelled = [each for each in answers if each.noun.id == each.choice.command]
    commanding = is_verb(said[0], at.crawl.registry) and said[-1] != "one"
    if labelled and (len(answers) == 1 or commanding):
        return None
    for typed in (said, kept):
        fit, found = best_fits(typed, [each.noun for each in answers])
        if len(found) == 1 and (fit >= BY_WORDS or not is_verb(said[0], at.crawl.registry)):
            return next(each for each in answers if each.noun is found[0])
    return None
