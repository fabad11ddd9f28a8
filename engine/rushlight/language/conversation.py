"""Speaking to people: opening the talk, and who or what answers when no topic does."""

from collections.abc import Callable, Sequence
from contextlib import suppress

from rushlight.game.aids import chat, gestures, mentions
from rushlight.game.explore import rooms, talking
from rushlight.game.items.handing import Hand
from rushlight.game.kernel.machine import AT_LEISURE
from rushlight.game.kernel.nouns import Noun, Words, stem, words
from rushlight.game.kernel.registry import Choice, Refused
from rushlight.language import enquiries, hints, listeners, offers, senses, things, topics
from rushlight.language.choosing import Meaning, Unclear, is_secret, offered
from rushlight.language.grammar import among, content, grammar, has
from rushlight.language.situation import Situation, bare, gist

_GREETINGS = {("good", when) for when in ("morning", "day", "evening", "afternoon")}


def speak_to(at: Situation, person: str, said: Words) -> Meaning:
    """Opens the talk if need be, and raises the topic that the words come nearest."""
    crawl = at.crawl
    if crawl.state.talking != person:
        if crawl.state.phase not in (*AT_LEISURE, "fight"):
            raise hints.not_now(at, crawl.registry.verbs["talk"])
        about = f"ask about {' '.join(said)}" if content(said) and said not in _GREETINGS else ""
        return Meaning([talking.Talk(person)], then=about)
    from rushlight.language import remarks, trading  # which ask this module about topics

    leaving = has(said, "partings") and not grammar().opening(said, "open_questions")
    if meaning := trading.valued(at, said) or (remarks.in_talk(at, said) if leaving else None):
        return meaning
    bidding = has(said, "bidding") and not any(map(is_secret, topics.raised(at, said)))
    if bidding and (meaning := remarks.haggle(at, said)):
        return meaning
    if meaning := topics.meant(at, said) or wares(at, said):
        return meaning
    if meaning := remarks.in_talk(at, said):
        return meaning
    topics.touch_on(at, said)
    return failing_a_topic(at, said)


def failing_a_topic(at: Situation, said: Words) -> Meaning:
    """What they have said already may be the answer, or someone else here may have one."""
    crawl = at.crawl
    person = crawl.adventure.people[crawl.state.talking]
    if crawl.state.replying:
        raise topics.nothing_to_say(at)
    others = [each for each in at.of_kind("person") if bare(each.id) != person.id]
    if meaning := whoever_knows(at, said, others, topics.nearest):
        raise at.confirm(meaning, f"{topics.no_word(at)} {hints.COULD}")
    sellers = [each.id for each in rooms.people(crawl) if each.sells and each.id != person.id]
    if sellers and has(said, "trade") and not (person.sells or has(said, "having")):
        return Meaning([talking.Talk(sellers[0]), crawl.registry.verbs["wares"].of()])
    if has(said, "having") and "you" not in said and (meaning := enquiries.standing(at, said)):
        return meaning
    own = set(words(person.title))
    named = [
        w for w in content(said) if w not in own and among("filler").isdisjoint(senses.forms(w))
    ]
    wanted = [senses.other_names(word).union(map(stem, senses.forms(word))) for word in named[:8]]
    heard = [each for each in mentions.split(mentions.said_by(crawl, person)) if each.text]
    hits = [sum(not stems.isdisjoint(each.stems) for stems in wanted) for each in heard]
    if any(hits) and 2 * max(hits) >= len(wanted) + (said[0] == "why" or said[1:2] == ("why",)):
        text = heard[hits.index(max(hits))].text.strip("\"'")
        return Meaning([gestures.Gesture("reminder", f"person:{person.id}", text)])
    raise topics.nothing_to_say(at, said)


def whoever_knows(
    at: Situation,
    said: Words,
    people: Sequence[Noun],
    topics_on: Callable[[Situation, Words], Sequence[object]],
) -> Meaning | None:
    """Turns to the first of them who has a topic on it."""
    for person in people[:3]:
        talk = talking.Talk(bare(person.id))
        with at.supposing(), suppress(Refused):
            at.crawl.perform(talk)
            if at.crawl.state.talking and topics_on(Situation(at.crawl, at.crawl.choices()), said):
                return Meaning([talk], then=f"ask about {' '.join(said)}")
    return None


def change_the_subject(at: Situation, said: Words) -> Meaning | None:
    """A topic that only tells something leaves their question open. Any other is asked about."""
    replying = any(each.order.tag == "act" for each in topics.raised(at, said))
    afresh = talking.Talk(at.crawl.state.talking)
    found: list[Choice] = []
    with at.supposing(), suppress(Refused):
        at.crawl.perform(afresh)
        found = topics.raised(Situation(at.crawl, at.crawl.choices()), said)
    if not found:
        return None
    aside = chat.Ask(f"person:{afresh.person}", found[0].order.ids[-1])
    if at.works(aside):
        return Meaning(
            [aside], "" if is_secret(found[0]) else gist(found[0]), hint=topics.no_word(at)
        )
    if replying or is_secret(found[0]):
        return None
    answer = offered(found[0])._replace(meaning=Meaning([afresh, found[0].order]))
    question = f"You could give none, and do this: {found[0].label}. Yes or no?"
    raise Unclear(question, [answer], topics.no_word(at))


def on_offer_by_another(at: Situation, said: Words) -> Meaning | None:
    """`hire Sorley`, which is a topic once he is spoken to."""
    found = (
        listeners.addressee(at, said[1:], "person") if at.crawl.state.phase in AT_LEISURE else None
    )
    if not found or bare(found[0].id) == at.crawl.state.talking:
        return None

    def clear(there: Situation, said: Words) -> list[offers.Match]:
        return [each for each in offers.best(there, said, topics.listed(there)) if each.clear]

    meaning = whoever_knows(at, said, [found[0]], clear)
    return meaning and meaning._replace(then=" ".join(said))


def on_being_shown(at: Situation, handing: Hand) -> Meaning | None:
    """Someone who has no use for a thing may still have something to say of it."""
    said = words(at.crawl.world.items[handing.item].title)[-1:]
    whom = [each for each in at.of_kind("person") if each.id == handing.target]
    if not whom or handing.how != "show":
        return None
    if bare(whom[0].id) == at.crawl.state.talking:
        return topics.meant(at, said)
    return whoever_knows(at, said, whom, topics.raised)


def wares(at: Situation, said: Words) -> Meaning | None:
    """What is for sale, for a question about trade or about one of the goods."""
    buy, show = (at.crawl.registry.verbs[name] for name in ("buy", "wares"))
    goods = buy.nouns(at.crawl) if buy.nouns and at.crawl.state.phase in buy.phases else ()
    priced = has(said, "trade") and (
        not content(said[2:])
        or not has(said, "costs")
        or any(things.find(at, (word,), goods) for word in content(said)[-2:])
    )
    return Meaning([show.of()]) if goods and priced else None
