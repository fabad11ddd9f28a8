"""A sentence that is for someone: speech to a person, or an order to a companion."""

from rushlight.game.aids import gestures
from rushlight.game.explore import looking
from rushlight.game.kernel.nouns import Noun, Words
from rushlight.language import (
    asking,
    conversation,
    enquiries,
    hints,
    listeners,
    orders,
    paraphrase,
    questions,
    senses,
)
from rushlight.language.choosing import Meaning
from rushlight.language.grammar import grammar, has, order_readings, without_lead_in
from rushlight.language.situation import Situation, bare


def to_one(at: Situation, who: Noun, said: Words, *, queried: bool) -> Meaning:
    if who.id.startswith("person:"):
        deeds = [] if at.crawl.state.talking else paraphrase.nearest(at, without_lead_in(said))
        if deeds and deeds[0].strong and not questions.is_question(said, ""):
            return paraphrase.offer(at, said, deeds, hints.COULD)
        return conversation.speak_to(at, bare(who.id), said)
    if questions.is_denial(said) and said[-1] in ("attack", "fight", "shoot"):
        return orders.order(at, who, ("stay", "back"))
    if said[0] in ("can", "could", "will", "would") and said[1:2] == ("you",) and said[2:]:
        said = said[2:]
    if questions.is_denial(said):
        return Meaning([gestures.Gesture("refrain")])
    question = questions.is_question(said, "") or (queried and not order_readings(said))
    chatting = question or not order_readings(without_lead_in(said))
    if chatting and (meaning := asking.chat_of(at, who, said)):
        return meaning
    if has(said, "about_them"):
        return Meaning([looking.Examine(who.id)])
    if questions.is_question(said, "") or (queried and "or" in said):
        asking.refuse_with_a_shrug(at, who)
        return enquiries.doing(at, who) or Meaning([gestures.Gesture("consult", who.id)])
    if has(said[:2], "kind_words"):
        return Meaning([gestures.Gesture("thank", who.id)])
    return orders.order(at, who, without_lead_in(said))


def told(at: Situation, said: Words) -> Meaning | None:
    """`tell Bram to attack`, `tell me about Pim`."""
    found = listeners.addressee(at, said[1:], "companion")
    if found and found[1][1:] and found[1][0] in ("to", "on", "at", "after"):
        what = found[1][1:] if found[1][0] == "to" else ("attack", *found[1][1:])
        return orders.order(at, found[0], what)
    if found and said[0] != "get" and order_readings(found[1]):
        return orders.order(at, *found)
    if meaning := _to_everyone(at, said[1:]):
        return meaning
    return asking.ask(at, said) if said[0] in ("tell", "ask") else None


def _to_everyone(at: Situation, said: Words) -> Meaning | None:
    size = grammar().opening(said, "everybody") if at.crawl.state.party else 0
    what = said[size + (said[size : size + 1] in (("to",), ("and",))) :]
    return orders.to_everyone(at, what) if size and order_readings(what) else None


def unpunctuated(at: Situation, said: Words) -> Meaning | None:
    """`bram guard me`, `everyone fall back`."""
    found = listeners.addressee(at, said, "companion")
    if found and found[1][1:] and found[1][0] in ("can", "should", "will"):
        found = found[0], found[1][1:]
    if found and (order_readings(found[1]) or (found[1][1:] and senses.deed(found[1])[1])):
        return orders.order(at, *found)
    return _to_everyone(at, said)
