"""A line that is understood only in part. That part is offered, unless it costs nothing."""

from collections.abc import Sequence
from contextlib import suppress

from rushlight.game.kernel.commands import Command
from rushlight.game.kernel.machine import HERO_TURN
from rushlight.game.kernel.nouns import words
from rushlight.game.kernel.registry import Refused
from rushlight.language import enquiries, hints, keywords, paraphrase, prompts, sentences
from rushlight.language.choosing import InVain, Meaning, NotUnderstood, Unclear, pick
from rushlight.language.grammar import has
from rushlight.language.parser import parse
from rushlight.language.situation import Situation

_ONLY_THIS = "I understood only this:"


def with_the_rest(at: Situation, refused: Refused, rest: str) -> Refused:
    """The answer to a question will do the rest of the line too, which a yes or no is told of."""
    if not isinstance(refused, Unclear) or refused.lead:
        return refused
    following = sentences.first(at, rest)[0]
    same = pick(following, at.choices) if sentences.picks(at, following) else None
    first = refused.answers[0]
    if not sentences.is_a_command(at, following) or (same and same.order == first.choice.order):
        return refused
    if not refused.answers[1:] and not at.is_hidden(first.choice.order):
        return at.confirm(first.meaning._replace(rest=rest), refused.preface)
    answers = [each._replace(meaning=each.meaning._replace(rest=rest)) for each in refused.answers]
    return Unclear(str(refused), answers)


def rest_of_line(at: Situation, refused: Refused, sentence: str) -> Meaning | Refused:
    """After words that mean nothing alone, as in `I turn tail and run north`, offers the rest.

    A rest that costs nothing is returned, to be done.
    """
    with suppress(Refused):
        try:
            meaning = parse(at, sentence)
        except Unclear as unclear:
            return unclear if isinstance(refused, InVain | hints.NotNow) else refused
        meaning = Meaning(meaning.offer) if meaning.offer else meaning
        deeds = [each for each in meaning.commands if each.tag != "gesture"]
        free = deeds and all(enquiries.is_free(at, each) for each in deeds)
        if free and isinstance(refused, NotUnderstood) and not any(map(at.is_hidden, deeds)):
            return meaning
        same = not isinstance(refused, Unclear) or deeds[:1] == [
            each.choice.order for each in refused.answers if each.choice.order in deeds
        ]
        if deeds and same and not any(map(at.is_hidden, deeds)) and at.works(*deeds):
            missed = not isinstance(refused, NotUnderstood | Unclear)
            return at.confirm(meaning, f"{refused} {hints.COULD}" if missed else _ONLY_THIS)
    return refused


def start_of_line(at: Situation, refused: Refused, done: Sequence[Command]) -> Refused:
    """Before words that mean nothing, as in `pry it open, keeping well back`, offers the start."""
    deeds = [each for each in done if each.tag not in ("gesture", "back_out", "break_camp")]
    if len(deeds) == 1 and not at.is_hidden(deeds[0]) and at.works(*deeds):
        told = isinstance(refused, InVain)
        return at.confirm(Meaning(deeds), f"{refused} {hints.COULD}" if told else _ONLY_THIS)
    return refused


def with_its_asides(at: Situation, refused: Refused, line: str) -> Refused:
    """What was passed over may be what tells: `lead them over, keeping to the white cotton`."""
    said = words(line[:400])
    found = [] if has(said, "negations") else paraphrase.nearest(at, said)
    if len(found) == 1 and found[0].named and found[0].choice.order.tag == "act":
        return at.confirm(Meaning([found[0].choice.order]), hints.COULD)
    return refused


def whole_line(at: Situation, refused: Refused, line: str) -> Refused:
    """No sentence came to anything alone, but their words together may point to a choice."""
    if at.crawl.state.phase not in HERO_TURN and (cued := prompts.cued(at, words(line[:400]))):
        return at.confirm(Meaning([cued.order]))
    pointer = keywords.nearest(at, words(line[:400]))
    if pointer and (pointer.named or pointer.choice.order.tag != "go"):
        return at.confirm(Meaning([pointer.choice.order]))
    return refused
