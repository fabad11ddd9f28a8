"""A sentence in a talk: a deed if it plainly is one, and otherwise something said."""

from collections.abc import Callable

from rushlight.game.aids import chat
from rushlight.game.explore import talking
from rushlight.game.kernel.nouns import Words, words
from rushlight.game.kernel.registry import Refused
from rushlight.language import awaited, conversation, hints, paraphrase, questions, senses
from rushlight.language.choosing import Meaning, Missing, NotUnderstood, Unclear
from rushlight.language.grammar import MOST_WORDS, among, without_lead_in
from rushlight.language.situation import Situation

Read = Callable[[Situation, str], Meaning]


def heard(at: Situation, text: str, read: Read) -> Meaning:
    whole = words(text[:400])[:MOST_WORDS]
    said = without_lead_in(whole)
    asking = bool(said) and questions.is_question(said, text)
    if said and at.crawl.state.replying and (meaning := _past_the_reply(at, said, text, asking)):
        return meaning
    try:
        meaning = read(at, text)
    except Refused as refused:
        if _is_no_deed(at, refused) and (spoken := _spoken(at, whole, asking, refused)):
            return spoken
        raise
    if _is_only_words(at, meaning):
        return _spoken(at, whole, asking, None) or meaning
    return meaning


def _is_no_deed(at: Situation, refused: Refused) -> bool:
    """A question about nothing but topics is one guess at the speech, and may be bettered."""
    if isinstance(refused, Unclear):
        topics = [each.order for each in conversation.topics(at)]
        guessed = bool(refused.lead) or hints.COULD in str(refused) or bool(at.crawl.state.replying)
        return guessed and all(each.choice.order in topics for each in refused.answers)
    return isinstance(refused, NotUnderstood | Missing | conversation.Silence)


def _is_only_words(at: Situation, meaning: Meaning) -> bool:
    if len(meaning.commands) != 1 or meaning.then:
        return False
    tag, *about = meaning.commands[0].ids
    if at.crawl.state.replying:
        replies = [each.order for each in conversation.topics(at)]
        return meaning.commands[0] in replies or (tag == "gesture" and about[0] != "examine")
    return tag == "gesture" and about[0] in among("mere_speech")


def _spoken(at: Situation, said: Words, asking: bool, refused: Refused | None) -> Meaning | None:
    if at.crawl.state.replying and not asking:
        if meaning := awaited.reply(at, said):
            return meaning
        if isinstance(refused, Missing) and at.names.intersection(said):
            return None
        raise conversation.nothing_to_say(at)
    found = conversation.topics_raised(at, said)
    return Meaning([found[0].order]) if found and isinstance(found[0].order, chat.Ask) else None


def _past_the_reply(at: Situation, said: Words, text: str, asking: bool) -> Meaning | None:
    """While a reply is awaited nothing else is on offer, but a question or a deed may break in."""
    enquiring = asking or said[0] == "ask" or "about" in said[:4]
    if enquiring and (aside := conversation.change_the_subject(at, said)):
        return aside
    sorts = senses.deed(said)[0]
    if not sorts or "examine" in sorts or any(each.strong for each in paraphrase.nearest(at, said)):
        return None
    with at.supposing():
        at.crawl.perform(talking.Goodbye())
        found = paraphrase.nearest(Situation(at.crawl, at.crawl.choices()), said)
    near = found and found[0].strong and found[0].named and found[0].choice.order.tag == "act"
    return Meaning([talking.Goodbye()], then=text) if near else None
