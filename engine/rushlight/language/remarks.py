"""What is said that raises no topic: partings, promises, haggling, thanks and small talk."""

from itertools import pairwise

from rushlight.game.aids import gestures
from rushlight.game.explore import looking, responses, talking
from rushlight.game.kernel.nouns import Words, stem, words
from rushlight.game.kernel.state import HERO
from rushlight.language import conversation, hints, listeners, offers, paraphrase, senses, topics
from rushlight.language.choosing import Meaning
from rushlight.language.grammar import among, content, grammar, has, without_lead_in
from rushlight.language.situation import Situation, bare


def in_talk(at: Situation, said: Words) -> Meaning | None:
    """The set pieces of a talk. `said` still has its `I'll`."""
    whom = f"person:{at.crawl.state.talking}"
    if has(said, "partings"):
        if grammar().opening(without_lead_in(said), "partings") or said[0] in ("goodbye", "bye"):
            return Meaning([talking.Goodbye()])
        raise at.confirm(Meaning([talking.Goodbye()]))
    if haggled := haggle(at, said):
        return haggled
    if has(said, "promises") and without_lead_in(said)[:2] != ("go", "see"):
        _offer_topic(at, "agree")
        return Meaning([gestures.Gesture("promise", whom)])
    if has(said, "pardon"):
        raise at.confirm(Meaning([talking.Talk(bare(whom))]), "You could start again:")
    return Meaning([looking.Examine(whom)]) if " ".join(said) in among("about_them") else None


def haggle(at: Situation, said: Words) -> Meaning | None:
    """No price moves, and the topics that have one are offered as they stand."""
    if not (has(said, "haggling") or (has(said, "bidding") and _names_a_sum(said))):
        return None
    whom, money = f"person:{at.crawl.state.talking}", senses.other_names("ivory") | {"hire"}
    terms = [c for c in topics.listed(at) if money.intersection(map(stem, words(c.label)))]
    if not terms:
        return Meaning([gestures.Gesture("haggle", whom)])
    raise at.among("Would you rather:", terms, gestures.answer(at.crawl, "haggle", whom))


def assent(at: Situation, said: Words) -> Meaning:
    """A bare yes or no."""
    refusing = " ".join(said) in among("no")
    word = "no" if refusing else "yes"
    spoken = [c for c in topics.listed(at) if ("say", word) in offers.wording(c).phrases]
    if len(spoken) == 1:
        return Meaning([spoken[0].order])
    _offer_topic(at, "refuse" if refusing else "agree")
    whom = f"person:{at.crawl.state.talking}"
    return Meaning([gestures.Gesture("promise" if has(said, "promises") else "remark", whom)])


def _offer_topic(at: Situation, verb: str) -> None:
    listed = topics.listed(at)
    found = paraphrase.nearest(at, (verb,), listed) if listed else []
    if found and found[0].verb:
        paraphrase.offer(at, (verb,), found, hints.COULD)


def to_an_enemy(at: Situation, foe: str) -> Meaning:
    """The writer's answer to being spoken to, or else a parley for a yes."""
    written = responses.written(at.crawl, "talk", foe)
    choice = next((each for each in at.choices if each.order == written), None)
    if choice and offers.only_tells(at, choice):
        return Meaning([choice.order])
    parley = next((each for each in at.listed if each.order.tag == "parley"), None)
    return hints.with_offer(Meaning([gestures.Gesture("unanswered", foe)]), parley)


def aloud(at: Situation, said: Words) -> Meaning | None:
    """`say "where is Pim?"` is put to the one person who could hear it."""
    people = at.of_kind("person")
    asking = grammar().opening(said, "open_questions") or "you" in said or said[:1] == ("me",)
    if approached := [each for each in people if each.id in at.it]:
        people, asking = approached, bool(said)
    if asking and len(people) == 1 and at.crawl.state.phase == "crawl":
        return conversation.speak_to(at, bare(people[0].id), said)
    return None


def _names_a_sum(said: Words) -> bool:
    """`two torches` is none."""
    counted = ("ivory", "coin", "coins", "gold", "")
    return any(
        (word.isdigit() or word in among("numbers") or word in among("sums"))
        and (
            after in counted
            or not content((after,))
            or after in among("filler") | among("lead_ins")
        )
        for word, after in pairwise((*said, ""))
    )


def small_talk(at: Situation, whole: Words) -> Meaning | None:
    """Anything else that is said in a talk. None if it is a deed, and not speech."""
    said, crawl = without_lead_in(whole), at.crawl
    topics.touch_on(at, said)
    if near := [each for each in paraphrase.nearest(at, said) if each.named or each.verb]:
        return paraphrase.offer(at, said, near)
    whom, sorts = f"person:{crawl.state.talking}", senses.deed(said)[0]
    asking = has(whole, "requests") or said[1:2] in (("me",), ("us",))
    rest, wares = crawl.registry.verbs["rest"].of(), crawl.registry.verbs["wares"].of()
    weary = any("rest" in senses.deed((word,))[0] for word in said)
    if weary and (asking or "let" in whole) and at.works(rest):
        raise at.confirm(Meaning([rest]))
    if asking:
        if crawl.adventure.people[crawl.state.talking].sells:
            raise at.confirm(Meaning([wares]), f"That is not to be had here. {hints.COULD}")
        raise topics.nothing_to_say(at, whole)
    harsh = "scare" in sorts or "curse" in sorts or has(said, "hard_words")
    kind = "thank" in sorts or has(said, "kind_words")
    if sorts and not (harsh or kind or {"say", "talk", "parley", "promise"}.intersection(sorts)):
        return None
    if crawl.state.replying or not (sorts or said[1:] or kind or harsh):
        raise topics.nothing_to_say(at)
    return Meaning([gestures.Gesture("rail" if harsh else "thank" if kind else "remark", whom)])


def by_name(at: Situation, said: Words) -> Meaning | None:
    """`hang on, Pim` is only said."""
    found = listeners.addressee(at, said[-1:], "person", "companion") if said[2:] else None
    spoken = found and not content(said[1:-1]) and said[-1] in at.names
    return Meaning([gestures.Gesture("remark", found[0].id)]) if found and spoken else None


def aside(at: Situation, said: Words) -> Meaning | None:
    """A remark outside any talk. It is for whoever is here, if it speaks to someone."""
    people = at.of_kind("person")
    spoken = not {"you", "youre", "your", "me", "im"}.isdisjoint(said) or "please" in said[2:]
    if len(people) == 1 and at.crawl.state.phase == "crawl" and spoken:
        return conversation.speak_to(at, bare(people[0].id), said)
    wanting = at.crawl.state.phase == "crawl" and said[0] in ("i", "ill", "id", "im", "ive", "we")
    if wanting and (asked := conversation.whoever_knows(at, said, people, topics.raised)):
        return asked
    parley = next((choice for choice in at.listed if choice.order.tag == "parley"), None)
    if has(said[:2], "coaxing") and (wild := at.of_kind("foe")):
        return hints.with_offer(Meaning([gestures.Gesture("coax", wild[0].id)]), parley)
    friends = [each for each in at.of_kind("companion") if bare(each.id) != HERO]
    if friends and has(said, "kind_words"):
        return Meaning([gestures.Gesture("thank", friends[0].id)])
    if parley and (spoken or has(said, "peace")):
        raise at.confirm(Meaning([parley.order]))
    return None
