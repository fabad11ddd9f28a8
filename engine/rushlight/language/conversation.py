"""Speaking to people: their topics in the player's own words, and whom a line is for."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import pairwise

from rushlight.content.text import capital
from rushlight.game.aids import chat, gestures, mentions
from rushlight.game.explore import responses, rooms, talking
from rushlight.game.items.handing import Hand
from rushlight.game.kernel.machine import AT_LEISURE
from rushlight.game.kernel.nouns import BY_WORDS, Noun, Words, best_fits, noun, stem, words
from rushlight.game.kernel.registry import Choice, Refused
from rushlight.game.kernel.state import HERO
from rushlight.language import (
    binding,
    hints,
    offers,
    paraphrase,
    prose,
    senses,
    subjects,
    things,
    unlisted,
)
from rushlight.language.choosing import Meaning, Missing, Unclear, is_secret, offered
from rushlight.language.grammar import among, content, grammar, has, readings
from rushlight.language.situation import Situation, bare, gist

_LONGEST_NAME = 4
# A list of words.toml, and the stock answer to a line that has one of its entries.
_SILENCES = {"inviting": "unwilling", "begging": "ungiving", "sightings": "unknowing"}
_STATEMENT = re.compile(
    r"(?i)(?:(?:i|we|i.ve) .{0,80})?\byour?\b"
    r"|i (?:think|reckon|believe|suspect|heard|know|saw|met) "
)
_ASKING_IF = {("if", whom) for whom in ("he", "she", "hes", "shes", "i")}
_GREETINGS = {("good", when) for when in ("morning", "day", "evening", "afternoon")}


class Silence(Refused):
    """Whoever is spoken to has no answer."""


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
    parts = re.match(r"([^,:!]{1,40})(?:, ?|[:!] )(.*\w.*)", text)
    called = words(parts[1]) if parts else ()
    called = called[grammar().opening(called[:-1], "interjections") :]
    called = called[1:] if called[1:] and called[0] in among("titles") else called
    found = addressee(at, called, "companion", "person") if parts else None
    if parts and found and not found[1]:
        return found[0], words(parts[2])
    said = words(text[:200])
    found = addressee(at, said, "companion", "person")
    if found and _is_put_to_someone(found[1]):
        return found  # `Sorley would you come along?`
    found = addressee(at, said[-1:], "person") if said[2:] and "," not in text else None
    if found and said[-2] in among("before_a_name"):
        return found[0], said[:-1]  # `any letters for me Lachie?`
    found = addressee(at, said[-1:], "companion") if said[2:] and text.endswith("!") else None
    if found and said[-2] in among("pronouns") and "," not in text:
        return found[0], said[:-1]  # `get him Fly!`
    before, comma, name = text.rpartition(",")
    found = addressee(at, words(name), "companion", "person") if comma and name.strip() else None
    if comma and not found and text.endswith("?"):
        found = _by_pet_name(at, words(name))
    spoken = found and not found[1] and words(before) and is_for_a_listener(at, words(before))
    return (found[0], words(before)) if found and spoken else None


def _is_put_to_someone(said: Words) -> bool:
    closed = grammar().opening(said, "closed_questions") and "you" in said[:3]
    return bool(said[1:] and (closed or grammar().opening(said, "open_questions")))


def _by_pet_name(at: Situation, said: Words) -> tuple[Noun, Words] | None:
    """`girl` is the one companion whose description has a `she`."""
    crawl, found = at.crawl, []
    cues = next((among(each) for each in ("female", "male") if " ".join(said) in among(each)), ())
    for id in crawl.state.party if cues else ():
        told = words(" ".join(mentions.written(crawl, crawl.world.companions[id].text)))
        found += [n for n in at.of_kind("companion") if bare(n.id) == id and set(told) & set(cues)]
    return (found[0], ()) if len(found) == 1 else None


def is_statement(at: Situation, text: str) -> bool:
    """In a talk, `I know what you did` is said and not done."""
    return bool(at.crawl.state.talking and _STATEMENT.match(text))


def is_for_a_listener(at: Situation, said: Words) -> bool:
    """In `x Hester, Pim` the last name is one of a list."""
    found = readings(said[:12], at.crawl.registry)
    return not any(each.verb in ("examine", "talk") and each.thing for each in found)


def topics(at: Situation) -> list[Choice]:
    return [c for c in at.listed if c.order.tag == "act" and c.order.ids[1].startswith("people.")]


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
    if meaning := raise_topic(at, said) or wares(at, said):
        return meaning
    if meaning := remarks.in_talk(at, said):
        return meaning
    touch_on(at, said)
    return failing_a_topic(at, said)


def failing_a_topic(at: Situation, said: Words) -> Meaning:
    """What they have said already may be the answer, or someone else here may have one."""
    crawl = at.crawl
    person = crawl.adventure.people[crawl.state.talking]
    if crawl.state.replying:
        raise nothing_to_say(at)
    others = [each for each in at.of_kind("person") if bare(each.id) != person.id]
    if meaning := whoever_knows(at, said, others, nearest_topics):
        raise at.confirm(meaning, f"{_no_word(at)} {hints.COULD}")
    sellers = [each.id for each in rooms.people(crawl) if each.sells and each.id != person.id]
    if sellers and has(said, "trade") and not person.sells:
        return Meaning([talking.Talk(sellers[0]), crawl.registry.verbs["wares"].of()])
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
    raise nothing_to_say(at, said)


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
    if any(each.order.tag == "act" for each in topics_raised(at, said)):
        return None
    afresh = talking.Talk(at.crawl.state.talking)
    found: list[Choice] = []
    with at.supposing(), suppress(Refused):
        at.crawl.perform(afresh)
        found = topics_raised(Situation(at.crawl, at.crawl.choices()), said)
    if not found:
        return None
    aside = chat.Ask(f"person:{afresh.person}", found[0].order.ids[-1])
    if at.works(aside):
        return Meaning([aside], "" if is_secret(found[0]) else gist(found[0]), hint=_no_word(at))
    if is_secret(found[0]):
        return None
    answer = offered(found[0])._replace(meaning=Meaning([afresh, found[0].order]))
    question = f"You could give none, and do this: {found[0].label}. Yes or no?"
    raise Unclear(question, [answer], _no_word(at))


def on_offer_by_another(at: Situation, said: Words) -> Meaning | None:
    """`hire Sorley`, which is a topic once he is spoken to."""
    found = addressee(at, said[1:], "person") if at.crawl.state.phase in AT_LEISURE else None
    if not found or bare(found[0].id) == at.crawl.state.talking:
        return None

    def clear(there: Situation, said: Words) -> list[offers.Match]:
        return [each for each in offers.best(there, said, topics(there)) if each.clear]

    meaning = whoever_knows(at, said, [found[0]], clear)
    return meaning and meaning._replace(then=" ".join(said))


def on_being_shown(at: Situation, handing: Hand) -> Meaning | None:
    """Someone who has no use for a thing may still have something to say of it."""
    said = words(at.crawl.world.items[handing.item].title)[-1:]
    whom = [each for each in at.of_kind("person") if each.id == handing.target]
    if not whom or handing.how != "show":
        return None
    if bare(whom[0].id) == at.crawl.state.talking:
        return raise_topic(at, said)
    return whoever_knows(at, said, whom, topics_raised)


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


def touched_on(at: Situation, said: Words) -> list[Choice]:
    """The one topic not yet raised whose text the line comes near, or which also asks why."""
    if has(said, "recruiting") and (hiring := [c for c in topics(at) if offers.recruits(at, c)]):
        return hiring[:1]
    line = f" {' '.join(said)} ".replace(" going on ", " happening ")
    named = tuple(word for word in line.split() if word not in among("filler"))
    fresh = [each for each in topics(at) if each.order.ids[1] not in at.crawl.state.done]
    near = paraphrase.nearest(at, named, fresh) if fresh else []
    found = [
        each.choice
        for each in near
        if each.verb or each.named or 2 * len(each.hits) > each.stray + 1
    ]
    if len(found) != 1 and "why" in said[:2] and "you" in said:
        found = [each for each in fresh if "why" in words(gist(each))]
    return found if len(found) == 1 else []


def touch_on(at: Situation, said: Words) -> None:
    if found := touched_on(at, said):
        raise at.confirm(Meaning([found[0].order]), hints.COULD)


def raise_topic(at: Situation, said: Words) -> Meaning | None:
    found = topics_raised(at, said)
    if found and is_secret(found[0]):
        return Meaning([found[0].order])
    if len(found) > 1:
        raise at.among("Which do you mean:", found)
    if not found:
        return None
    meaning = Meaning([found[0].order], gist(found[0]))
    # A reply or a bargain commits the hero, and a stray word should not do that.
    asks = any(
        phrase[0] in ("ask", "tell") for phrase in map(words, (found[0].command, found[0].label))
    )
    unsure = offers.has_effects(at, found[0]) and (not asks or has(said[:3], "begging"))
    if offers.is_risky(at, found[0]) or unsure or (at.crawl.state.replying and not asks):
        raise at.confirm(meaning)
    return meaning


def topics_raised(at: Situation, said: Words) -> list[Choice]:
    """The nearest listed topics, or an unlisted one that is nearer. That is never to be shown."""
    nearness, listed = _nearest(at, said)
    chatted = subjects.raised(at, f"person:{at.crawl.state.talking}", said)
    secrets = filter(None, (unlisted.spoken(at, said), chatted))
    secret = max(secrets, key=lambda each: each.nearness, default=None)
    return [secret.choice] if secret and secret.nearness > nearness else listed


def nearest_topics(at: Situation, said: Words) -> list[Choice]:
    return _nearest(at, said)[1]


def _nearest(at: Situation, said: Words) -> tuple[float, list[Choice]]:
    if not at.crawl.state.talking:
        return 0, []
    person = at.crawl.adventure.people[at.crawl.state.talking]
    own = set(words(f"{person.id} {person.title}"))
    named = [word for word in content(said) if word not in own]
    named += _place_meant(at, said)
    scores = [(_nearness(at, named, topic, own), topic) for topic in topics(at)]
    if top := max((score for score, _ in scores), default=0):
        best = [topic for score, topic in scores if score == top]
        labelled = [each for each in best if offers.wording(each).label & set(map(stem, named))]
        return top, labelled or best
    # `why are you here` is "Ask why he is here", though no word of it names anything.
    asked = set(said) - among("reported") - own
    return 0, [each for each in topics(at) if len(asked) > 1 and asked <= set(words(gist(each)))]


def _place_meant(at: Situation, said: Words) -> list[str]:
    """The words for whatever `down there` is."""
    ways = rooms.known_ways(at.crawl) if "there" in said else ()
    places = [at.crawl.world.place(way.to) for way in ways if way.direction in said]
    return content(words(" ".join(f"{each.room.title} {each.area.id}" for each in places)))


def _nearness(at: Situation, named: Sequence[str], topic: Choice, own: set[str]) -> float:
    """Its own words count most, then their like, then other names for what it names."""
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
    like = [word for word in named if stem(word) not in stems]
    return 2 * (len(named) - len(like)) + sum(
        1.5 if offers.is_about(at, word, stems) else stem(word) in nearby for word in like
    )


def nothing_to_say(at: Situation, said: Words = ()) -> Refused:
    """With the topics that have not been raised yet, or the replies that are awaited."""
    state, lead = at.crawl.state, _no_word(at, said)
    fresh = [each for each in topics(at) if state.replying or each.order.ids[1] not in state.done]
    acts = (each for each in at.listed if each.order.tag == "act")
    name = set(words(at.crawl.adventure.people[state.talking].title))
    fresh = fresh or [c for c in acts if c not in topics(at) and name.intersection(words(c.label))]
    return at.among("Would you rather:", fresh, lead) if fresh else Silence(lead)


def _no_word(at: Situation, said: Words = ()) -> str:
    crawl = at.crawl
    person = crawl.adventure.people[crawl.state.talking]
    if crawl.state.replying:
        return f"{capital(person.the)} is waiting for your answer."
    kind = next((name for name in _SILENCES if has(said, name)), "")
    stock = gestures.answer(crawl, _SILENCES.get(kind, "silence"), f"person:{person.id}")
    return crawl.prose(person.shrug) or stock


def _spoken_to(at: Situation, said: Words) -> str:
    """The colonel, in `ask the colonel what he wants`. It is no question for the Dice of Fate."""
    if said[0] in ("whoever", "someone", "somebody", "everyone", "around"):
        return said[0]
    asking = {*among("open_questions"), "if", "whether", "for", "to"}
    n = next((n for n, word in enumerate(said[:5]) if word in asking), 0)
    if not n or grammar().opening(said, "closed_questions") or not content(said[n - 1 : n]):
        return ""
    if said[n] in among("open_questions"):
        return said[n - 1]
    whom, people = said[n - 1], [noun(each) for each in at.crawl.adventure.people.values()]
    known = whom in among("anybody") or things.is_name((whom,), [*people, *at.sight])
    return whom if known or prose.is_in_room(at, (whom,)) else ""


def ask(at: Situation, said: Words) -> Meaning | None:
    """`ask` and `tell` where they are meant for a person, and not for the Dice of Fate."""
    crawl, rest = at.crawl, said[1:]
    if crawl.state.phase in ("stakes", "resting") and addressee(at, rest, "person"):
        raise hints.not_now(at, crawl.registry.verbs["talk"])
    if not rest or crawl.state.phase not in (*AT_LEISURE, "fight"):
        return None
    if found := addressee(at, rest, "person"):
        return speak_to(at, bare(found[0].id), found[1])
    people = at.of_kind("person")
    if crawl.state.talking and rest[0] in ("it", "them"):
        return speak_to(at, crawl.state.talking, rest[1:])
    rest = rest[1:] if rest[0] in ("me", "them") and people and rest[1:] else rest
    about = rest[:1] in (("about",), ("for",), ("after",))
    reported = grammar().opening(rest, "open_questions") or rest[:2] in _ASKING_IF
    if crawl.state.talking and (about or reported):
        return speak_to(at, crawl.state.talking, rest)
    people = [each for each in people if each.id in at.it] or people
    if (about or (reported and crawl.state.phase == "crawl")) and len(people) == 1:
        return speak_to(at, bare(people[0].id), rest)
    if about and people:
        talk = crawl.registry.verbs["talk"]
        binding.one(at, talk, people, lambda each: talking.Talk(bare(each.id)), ())
    return _ask_another(at, rest)


def asked_of(at: Situation, who: Noun, said: Words, *, shrug: bool) -> Meaning | None:
    """A companion's chat. Failing that their shrug, if it is wanted and they have one."""
    if found := subjects.raised(at, who.id, said):
        return Meaning([found.choice.order])
    speaker = chat.speaker(at.crawl, who.id)
    if shrug and speaker and (text := at.crawl.prose(speaker.shrug)):
        raise Refused(text)
    return None


def _ask_another(at: Situation, rest: Words) -> Meaning | None:
    """Whoever is asked is no person, though a crowd that is scenery may have something to say."""
    crawl, people = at.crawl, at.of_kind("person")
    for each in best_fits(rest[:1], at.of_kind("scenery", "feature"))[1]:
        reply = responses.written(crawl, "talk", each.id)
        if things.is_name(rest[:1], [each]) and any(c.order == reply for c in at.choices) and reply:
            return Meaning([reply])
    if grammar().opening(rest, "listeners") and rest[0] in ("who", "whos"):
        return Meaning([gestures.Gesture("shout")])
    if found := addressee(at, rest, "companion", "foe"):
        enquiry = "about" in found[1] or bool(grammar().opening(found[1], "open_questions"))
        if meaning := asked_of(at, found[0], found[1], shrug=enquiry):
            return meaning
        if enquiry:
            raise Refused(f"You get no answer from {gestures.called(crawl, found[0].id)}.")
    elif rest[:1] in (("him",), ("her",), ("them",), ("for",)) or (
        "about" in rest[:_LONGEST_NAME] and not grammar().opening(rest, "closed_questions")
    ):
        raise Missing(
            "There is nobody here to ask by that name."
            if people
            else "There is nobody here to ask."
        )
    elif whom := _spoken_to(at, rest):
        there = whom in at.names or prose.is_in_room(at, (whom,))
        raise Missing(
            f"You get no answer from the {whom}." if there else "There is nobody here to answer."
        )
    return None
