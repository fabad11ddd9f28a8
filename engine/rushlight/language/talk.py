"""A sentence in a talk: a deed if it plainly is one, and otherwise something said."""

from collections.abc import Callable

from rushlight.game.aids import chat, gestures
from rushlight.game.explore import talking
from rushlight.game.kernel.nouns import Words, words
from rushlight.game.kernel.registry import Refused
from rushlight.language import awaited, conversation, paraphrase, questions, senses, topics
from rushlight.language.choosing import Guess, Meaning, Missing, NotUnderstood, Unclear
from rushlight.language.grammar import MOST_WORDS, among, without_lead_in
from rushlight.language.situation import Situation

Read = Callable[[Situation, str], Meaning]


def heard(at: Situation, text: str, read: Read) -> Meaning:
    whole = words(text[:400])[:MOST_WORDS]
    said = without_lead_in(whole)
    asking = bool(said) and questions.is_question(said, text)
    if said and at.crawl.state.replying and (meaning := _past_the_reply(at, said, text, asking)):
        return meaning
    if at.crawl.state.replying and not asking:
        return _replied(at, whole, text, read)
    try:
        meaning = read(at, text)
    except Refused as refused:
        unheard = isinstance(refused, NotUnderstood | Missing | topics.Silence)
        guessed = _is_of_topics(at, refused) and not isinstance(refused, Guess)
        if (unheard or guessed) and (chatted := _chatted(at, whole)):
            return chatted
        raise
    idle = _stock_answer(meaning) in among("mere_speech")
    return (_chatted(at, whole) if idle else None) or meaning


def _replied(at: Situation, said: Words, text: str, read: Read) -> Meaning:
    """Whatever is no plain deed is taken for the reply that is awaited."""
    try:
        meaning = read(at, text)
    except (Unclear, NotUnderstood, Missing) as refused:
        if found := awaited.reply(at, said):
            return found
        named = isinstance(refused, Missing) and at.names.intersection(said)
        if named or (isinstance(refused, Unclear) and not _is_of_topics(at, refused)):
            raise
        raise topics.nothing_to_say(at) from None
    replies = [each.order for each in topics.listed(at)]
    if awaited.takes_a_side(said):  # `yes, I'll speak to it` starts no fresh talk
        replies.append(talking.Talk(at.crawl.state.talking))
    if _stock_answer(meaning) in ("", "examine") and not any(
        c in replies for c in meaning.commands
    ):
        return meaning
    if found := awaited.reply(at, said):
        return found
    raise topics.nothing_to_say(at)


def _is_of_topics(at: Situation, refused: Refused) -> bool:
    listed = [each.order for each in topics.listed(at)]
    return isinstance(refused, Unclear) and all(a.choice.order in listed for a in refused.answers)


def _stock_answer(meaning: Meaning) -> str:
    """Its verb, if the sentence came to no more than that."""
    only = meaning.commands[0] if len(meaning.commands) == 1 and not meaning.then else None
    return only.verb if isinstance(only, gestures.Gesture) else ""


def _chatted(at: Situation, said: Words) -> Meaning | None:
    found = topics.raised(at, said)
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
