"""Speaking to people: their topics in the player's own words, and whom a line is for."""

import re
from collections.abc import Sequence
from itertools import pairwise

from rushlight.content.text import capital
from rushlight.game.aids import gestures, mentions
from rushlight.game.explore import talking
from rushlight.game.kernel.machine import AT_LEISURE
from rushlight.game.kernel.nouns import BY_WORDS, Noun, Words, best_fits, stem, words
from rushlight.game.kernel.registry import Choice, Refused
from rushlight.game.kernel.state import HERO
from rushlight.language import binding, hints, offers, paraphrase, senses, things
from rushlight.language.choosing import Meaning, Missing
from rushlight.language.grammar import among, content, grammar
from rushlight.language.situation import Situation, bare, gist

_LONGEST_NAME = 4


def addressee(at: Situation, said: Words, *kinds: str) -> tuple[Noun, Words] | None:
    """Whoever the first words name, and the words after."""
    present = [each for each in at.of_kind(*kinds) if bare(each.id) != HERO]
    for size in range(min(_LONGEST_NAME, len(said)), 0, -1) if present else ():
        name = said[:size]
        fit, found = best_fits(name, present)
        if fit < BY_WORDS:
            described = name[-1] in among("anybody") or name in (("him",), ("her",))
            found = things.find(at, name, present, cut=False) if described else []
        if len(found) == 1:
            return found[0], said[size:]
    return None


def vocative(at: Situation, text: str) -> tuple[Noun, Words] | None:
    """Whoever a line such as `Bram, attack` is for, and what they are told."""
    parts = re.match(r"([^,:]{1,40})(?:, ?|: )(.*\w.*)", text)
    found = addressee(at, words(parts[1]), "companion", "person") if parts else None
    return (found[0], words(parts[2])) if parts and found and not found[1] else None


def topics(at: Situation) -> list[Choice]:
    return [c for c in at.listed if c.order.tag == "act" and c.order.ids[1].startswith("people.")]


def speak_to(at: Situation, person: str, said: Words) -> Meaning:
    """Opens the talk if need be, and raises the topic that the words come nearest."""
    crawl = at.crawl
    if crawl.state.talking != person:
        if crawl.state.phase not in (*AT_LEISURE, "fight"):
            raise hints.not_now(at, crawl.registry.verbs["talk"])
        about = f"ask about {' '.join(said)}" if content(said) else ""
        return Meaning([talking.Talk(person)], then=about)
    if meaning := raise_topic(at, said):
        return meaning
    touch_on(at, said)
    raise nothing_to_say(at)


def touch_on(at: Situation, said: Words) -> None:
    """Asks about the topics whose words or whose text the line comes near."""
    named = tuple(word for word in said if word not in among("filler"))
    if topics(at) and (found := paraphrase.nearest(at, named or said, topics(at))):
        paraphrase.offer(at, said, found, hints.COULD)


def remark(at: Situation, said: Words) -> Meaning | None:
    """A parting or a promise, said in a talk."""
    whom = f"person:{at.crawl.state.talking}"
    if _has(said, "partings"):
        raise at.confirm(Meaning([talking.Goodbye()]))
    if _has(said, "promises"):
        agreeing = paraphrase.nearest(at, ("agree",), topics(at)) if topics(at) else []
        if agreeing and agreeing[0].verb:
            paraphrase.offer(at, said, agreeing, hints.COULD)
        return Meaning([gestures.Gesture("promise", whom)])
    return None


def small_talk(at: Situation, said: Words) -> Meaning | None:
    """Anything else that is said in a talk. None if it is a deed, and not speech."""
    touch_on(at, said)
    whom, sorts = f"person:{at.crawl.state.talking}", senses.deed(said)[0]
    if near := paraphrase.nearest(at, said):
        return paraphrase.offer(at, said, near)
    if said[1:2] in (("me",), ("us",)):
        raise nothing_to_say(at)
    harsh = "scare" in sorts or "curse" in sorts
    kind = "thank" in sorts or _has(said, "kind_words")
    if sorts and not (harsh or kind or {"say", "talk", "parley", "swear"}.intersection(sorts)):
        return None
    if not (sorts or said[1:]):
        raise nothing_to_say(at)
    return Meaning([gestures.Gesture("rail" if harsh else "thank" if kind else "remark", whom)])


def aside(at: Situation, said: Words) -> Meaning | None:
    """A remark outside any talk. It is for whoever is here, if it speaks to someone."""
    people = at.of_kind("person")
    if len(people) == 1 and at.crawl.state.phase == "crawl" and {"you", "me", "im"} & set(said):
        return speak_to(at, bare(people[0].id), said)
    friends = [each for each in at.of_kind("companion") if bare(each.id) != HERO]
    if friends and _has(said, "kind_words"):
        return Meaning([gestures.Gesture("thank", friends[0].id)])
    return None


def _has(said: Words, name: str) -> bool:
    return any(grammar().opening(said[n:], name) for n in range(len(said)))


def raise_topic(at: Situation, said: Words) -> Meaning | None:
    found = nearest_topics(at, said)
    if len(found) > 1:
        raise at.among("Which do you mean:", found)
    if not found:
        return None
    meaning = Meaning([found[0].order], gist(found[0]))
    # A reply or a bargain commits the hero, and a stray word should not do that.
    asks = any(
        phrase[0] in ("ask", "tell") for phrase in map(words, (found[0].command, found[0].label))
    )
    if offers.is_risky(at, found[0]) or not asks:
        raise at.confirm(meaning)
    return meaning


def nearest_topics(at: Situation, said: Words) -> list[Choice]:
    person = at.crawl.adventure.people[at.crawl.state.talking]
    own = set(words(f"{person.id} {person.title}"))
    named = [word for word in content(said) if word not in own]
    scores = [(_nearness(at, named, topic, own), topic) for topic in topics(at)]
    top = max((score for score, _ in scores), default=0)
    return [topic for score, topic in scores if score == top > 0]


def _nearness(at: Situation, named: Sequence[str], topic: Choice, own: set[str]) -> int:
    """Its own words count double, and other names for what it names count once."""
    crawl = at.crawl
    about = [word for word in content(sorted(offers.wording(topic).every)) if word not in own]
    stems, others = frozenset(map(stem, about)), set[str]()
    sections = (
        crawl.adventure.people,
        crawl.world.items,
        crawl.world.enemies,
        crawl.world.companions,
    )
    for word in about:
        for thing in (section[word] for section in sections if word in section):
            others.update(words(" ".join((thing.title, *thing.aliases))))
    greeting = mentions.written(crawl, crawl.adventure.people[crawl.state.talking].greeting)
    told = words(" ".join(greeting))
    # "My apprentice, Pim" makes one word stand for the other.
    for pair in pairwise(told):
        if stems.intersection(map(stem, pair)):
            others.update(content(pair))
    nearby = frozenset(map(stem, others))
    return sum(2 if offers.is_about(at, word, stems) else stem(word) in nearby for word in named)


def nothing_to_say(at: Situation) -> Refused:
    person = at.crawl.adventure.people[at.crawl.state.talking]
    said = f"{capital(person.the)} has nothing to say about that."
    return at.among("Would you rather:", topics(at), said) if topics(at) else Refused(said)


def ask(at: Situation, said: Words) -> Meaning | None:
    """`ask` and `tell` where they are meant for a person, and not for the Dice of Fate."""
    crawl, rest = at.crawl, said[1:]
    if not rest or crawl.state.phase not in (*AT_LEISURE, "fight"):
        return None
    if found := addressee(at, rest, "person"):
        return speak_to(at, bare(found[0].id), found[1])
    people = at.of_kind("person")
    if crawl.state.talking and rest[0] in ("it", "them"):
        return speak_to(at, crawl.state.talking, rest[1:])
    rest = rest[1:] if rest[0] in ("me", "them") and people and rest[1:] else rest
    about = rest[:1] in (("about",), ("for",), ("after",))
    if crawl.state.talking and (about or grammar().opening(rest, "open_questions")):
        return speak_to(at, crawl.state.talking, rest)
    if about and len(people) == 1:
        return speak_to(at, bare(people[0].id), rest)
    if about and people:
        talk = crawl.registry.verbs["talk"]
        binding.one(at, talk, people, lambda each: talking.Talk(bare(each.id)), ())
    if found := addressee(at, rest, "companion", "foe"):
        if "about" in found[1]:
            raise Refused(f"You get no answer from {gestures.called(crawl, found[0].id)}.")
    elif rest[:1] in (("him",), ("her",), ("them",)) or (
        "about" in rest[:_LONGEST_NAME] and not grammar().opening(rest, "closed_questions")
    ):
        raise Missing(
            "There is nobody here to ask by that name."
            if people
            else "There is nobody here to ask."
        )
    return None
