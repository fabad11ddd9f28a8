"""Which of someone's topics a line raises, and what they say if it raises none."""

from collections.abc import Sequence
from itertools import pairwise

from rushlight.content.text import capital
from rushlight.game.aids import gestures, mentions
from rushlight.game.explore import rooms
from rushlight.game.kernel.nouns import Words, stem, words
from rushlight.game.kernel.registry import Choice, Refused
from rushlight.language import hints, offers, paraphrase, subjects, unlisted
from rushlight.language.choosing import Meaning, Unclear, is_secret
from rushlight.language.grammar import among, content, has
from rushlight.language.situation import Situation, gist

# A list of words.toml, and the stock answer to a line that has one of its entries.
_SILENCES = {"inviting": "unwilling", "begging": "ungiving", "sightings": "unknowing"}


class Silence(Refused):
    """Whoever is spoken to has no answer."""


class _Rather(Unclear):
    """They have none, but there is more that they could be asked."""


def is_silence(refused: Refused) -> bool:
    return isinstance(refused, Silence | _Rather)


def listed(at: Situation) -> list[Choice]:
    return [c for c in at.listed if c.order.tag == "act" and c.order.ids[1].startswith("people.")]


def only_asks(at: Situation, choice: Choice) -> bool:
    """It is a topic that commits the hero to nothing."""
    topic = choice.order in (each.order for each in listed(at)) and not at.crawl.state.replying
    return topic and not offers.has_effects(at, at.choice_for(choice.order) or choice)


def touched_on(at: Situation, said: Words) -> list[Choice]:
    """The one topic not yet raised whose text the line comes near, or which also asks why."""
    if has(said, "recruiting") and (hiring := [c for c in listed(at) if offers.recruits(at, c)]):
        return hiring[:1]
    line = f" {' '.join(said)} ".replace(" going on ", " happening ")
    named = tuple(word for word in line.split() if word not in among("filler"))
    fresh = [each for each in listed(at) if each.order.ids[1] not in at.crawl.state.done]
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


def meant(at: Situation, said: Words) -> Meaning | None:
    found = raised(at, said)
    if found and is_secret(found[0]):
        return Meaning([found[0].order])
    both = len(found) == 2 and "and" in said and all(only_asks(at, each) for each in found)
    if both and at.works(*(orders := [each.order for each in found])):
        return Meaning(orders)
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


def raised(at: Situation, said: Words) -> list[Choice]:
    """The nearest listed topics, or an unlisted one that is nearer. That is never to be shown."""
    nearness, on_the_list = _nearest(at, said)
    chatted = subjects.raised(at, f"person:{at.crawl.state.talking}", said)
    secrets = filter(None, (unlisted.spoken(at, said), chatted))
    secret = max(secrets, key=lambda each: each.nearness, default=None)
    return [secret.choice] if secret and secret.nearness > nearness else on_the_list


def nearest(at: Situation, said: Words) -> list[Choice]:
    return _nearest(at, said)[1]


def _nearest(at: Situation, said: Words) -> tuple[float, list[Choice]]:
    if not at.crawl.state.talking:
        return 0, []
    person = at.crawl.adventure.people[at.crawl.state.talking]
    own = set(words(f"{person.id} {person.title}"))
    named = [word for word in content(said) if word not in own]
    named += _place_meant(at, said)
    scores = [(_nearness(at, named, topic, own), topic) for topic in listed(at)]
    if top := max((score for score, _ in scores), default=0):
        best = [topic for score, topic in scores if score == top]
        labelled = [each for each in best if offers.wording(each).label & set(map(stem, named))]
        return top, labelled or best
    # `why are you here` is "Ask why he is here", though no word of it names anything.
    asked = set(said) - among("reported") - own
    return 0, [each for each in listed(at) if len(asked) > 1 and asked <= set(words(gist(each)))]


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
    state, lead = at.crawl.state, no_word(at, said)
    fresh = [each for each in listed(at) if state.replying or each.order.ids[1] not in state.done]
    acts = (each for each in at.listed if each.order.tag == "act")
    name = set(words(at.crawl.adventure.people[state.talking].title))
    fresh = fresh or [c for c in acts if c not in listed(at) and name.intersection(words(c.label))]
    return at.among("Would you rather:", fresh, lead, _Rather) if fresh else Silence(lead)


def no_word(at: Situation, said: Words = ()) -> str:
    crawl = at.crawl
    person = crawl.adventure.people[crawl.state.talking]
    if crawl.state.replying:
        return f"{capital(person.the)} is waiting for your answer."
    kind = next((name for name in _SILENCES if has(said, name)), "")
    stock = gestures.answer(crawl, _SILENCES.get(kind, "silence"), f"person:{person.id}")
    return crawl.prose(person.shrug) or stock
