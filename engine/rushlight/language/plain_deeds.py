"""Guesses that need no yes, since the verb and the one thing that it could be done to agree."""

from itertools import pairwise

from rushlight.game.encounter import foes
from rushlight.game.explore import exits
from rushlight.game.kernel.commands import Command
from rushlight.game.kernel.machine import AT_LEISURE
from rushlight.game.kernel.nouns import Noun, Words, stem, words
from rushlight.language import paraphrase, senses, things
from rushlight.language.choosing import Meaning
from rushlight.language.grammar import among, content, grammar, readings
from rushlight.language.situation import Situation, bare


def is_plain(at: Situation, said: Words, meaning: Meaning) -> bool:
    if meaning.commands[1:] or meaning.then:
        return False
    test = _TESTS.get(meaning.commands[0].tag)
    return bool(test and test(at, said, meaning.commands[0]))


def _is_a_blow(at: Situation, said: Words, blow: Command) -> bool:
    """`kill the brute`, with one enemy to kill, and nothing else that the words could point to."""
    hostile = foes.hostile(at.crawl)
    if at.crawl.state.phase != "fight" or [foe.key for foe in hostile] != [blow.ids[1]]:
        return False
    named = {bare(each.id) for word in content(said[1:])[:8] for each in _called(at, word)}
    violent = senses.deed(said)[0][:1] == ["attack"] or bool(named.intersection(blow.ids[2:]))
    armed = "with" not in said or bool(named.intersection(blow.ids[2:]))
    idle = all(each.choice.order.tag == "attack" for each in paraphrase.nearest(at, said))
    aimed = said[said.index("at") :] if "at" in said else said[max(1, senses.deed(said)[1]) :]
    victim = things.core(aimed)[-1:]
    known = among("pronouns") | among("epithets") | among("anatomy") | among("any_foe")
    meant = all(word in known or _called(at, word) for word in victim)
    return violent and armed and idle and meant and named.issubset(blow.ids)


def _called(at: Situation, word: str) -> list[Noun]:
    return [each for each in at.sight if things.is_name((word,), [each])]


def _is_a_way(at: Situation, said: Words, going: Command) -> bool:
    """`squeeze through the gap`, where one exit has that word, and it can be come back by."""
    crawl, known = at.crawl, exits.way_nouns(at.crawl)
    way = crawl.place.ways.get(going.ids[1])
    if not way or way.exit.one_way or crawl.state.phase not in AT_LEISURE or crawl.state.stance:
        return False
    here = set(words(crawl.place.room.title))
    named = [word for word in content(said[1:]) if word not in among("filler")]
    if said[0] in ("leave", "exit"):
        return len(known) == 1 and here.issuperset(named)
    route = among("openings") | among("crossings")
    taking = said[0] in among("choosing_a_way") and bool(named) and named[-1] in route
    if not (taking or _is_going(at, said)) or here.intersection(named) - route:
        return False
    stems = set(map(stem, named))
    called = [each.id for each in known if stems.intersection(map(stem, _telling(each)))]
    return called == [way.direction] and "back" not in said


def _telling(way: Noun) -> Words:
    """The room beyond, and what the exit itself is: the abbey gate may lead out of the abbey."""
    name = words(way.aliases[1])
    heads = (word for word, after in pairwise((*name, "of")) if after in among("prepositions"))
    return (*heads, *words(way.aliases[2]))


def _is_a_journey(at: Situation, said: Words, going: Command) -> bool:
    """`keep going`, after one that was cut short, or `head back to the water tank`."""
    title = words(at.crawl.adventure.rooms[going.ids[1]].title)
    resumed = among("onward").issuperset(said[1:]) and title[-1] in words(at.crawl.state.last[:80])
    return resumed or (_is_going(at, said) and said[-1] == title[-1] and "to" in said)


def _is_going(at: Situation, said: Words) -> bool:
    sorts = [*senses.deed(said)[0][:1], *(r.verb for r in readings(said[:12], at.crawl.registry))]
    return bool(among("going").intersection(sorts) or grammar().opening(said, "bearings"))


_TESTS = {"attack": _is_a_blow, "go": _is_a_way, "travel": _is_a_journey}
