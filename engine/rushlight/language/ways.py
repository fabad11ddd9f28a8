"""Which exit some words point to."""

from rushlight.content.directions import OPPOSITE, direction
from rushlight.content.trials import Prose
from rushlight.game.aids import mentions
from rushlight.game.explore import exits, journeys, rooms, travel
from rushlight.game.kernel import whereabouts
from rushlight.game.kernel.crawl import Crawl
from rushlight.game.kernel.machine import HERO_TURN
from rushlight.game.kernel.memo import kept_with_world
from rushlight.game.kernel.nouns import (
    BY_WORDS,
    Noun,
    Words,
    best_fits,
    matches,
    noun,
    spellings,
    stem,
    words,
)
from rushlight.game.kernel.registry import Choice
from rushlight.language import prose, senses, things
from rushlight.language.choosing import Meaning
from rushlight.language.grammar import among, content, grammar, readings
from rushlight.language.situation import Situation

_UNSAID = ("up", "down", "in", "out")
"""Directions that are also prepositions, and so may mean no exit."""
_ALSO = {
    **dict.fromkeys(("upstairs", "ascend"), "up"),
    **dict.fromkeys(("downstairs", "descend"), "down"),
    **dict.fromkeys(("aboard", "indoors"), "in"),
}


def heading(said: Words) -> str:
    """The direction that the words are, whether or not there is such an exit."""
    word = direction(" ".join(said)).removesuffix("wards").removesuffix("ward")
    word = _ALSO.get(word, word)
    return word if word in OPPOSITE else ""


def is_an_opening(word: str) -> bool:
    return any(word == each or senses.is_half(each, word) for each in among("openings"))


def is_a_bearing(at: Situation, said: Words) -> bool:
    """Words for going that have no verb: an exit, or `down the stairs`."""
    if heading(said) or any(words(way.direction) == said for way in rooms.known_ways(at.crawl)):
        return True
    if into_room(at, said) and not things.is_name(said, at.sight):
        return at.crawl.state.phase == "crawl"
    size = grammar().opening(said, "bearings")
    if said[1:] and len(said[0]) > 3 and heading(said[:1]) and said[1] in among("prepositions"):
        size = 1
    return bool(size and content(said[size:])) and at.crawl.state.phase in HERO_TURN


def is_only_going(at: Situation, said: Words) -> bool:
    """A verb of going that says nothing of which way."""
    found = readings(said, at.crawl.registry) if among("backward").isdisjoint(said) else []
    return any(each.verb == "go" and not things.core(each.thing) for each in found) and not any(
        heading((word,)) for word in said
    )


def find(at: Situation, said: Words, verb: Words = ()) -> list[Noun]:
    """A compass point counts even with no exit there, so that it is refused as any would be."""
    ways = exits.way_nouns(at.crawl)
    through = said in (("in",), ("inside",), ("through",)) and all(w.id != "in" for w in ways)
    opened = [each for each in ways if through and f"way:{each.id}" in at.it]
    if found := opened or _by_acquaintance(at, said, verb, ways):
        at.doubtful |= not opened
        return found
    if named := heading(said):
        if verb and named in ("up", "down") and all(each.id != named for each in ways):
            slope = _beside(at, named, ways)  # "a ramp runs down to the north"
            at.doubtful |= bool(slope)
            return slope or [Noun(named, named)]
        at.doubtful |= named == "out" and [each.id for each in ways] == ["in"]
        return ways if named == "out" and len(ways) == 1 else [Noun(named, named)]
    return _described(at, () if said[:1] == ("with",) else said, verb, ways)


def _described(at: Situation, said: Words, verb: Words, ways: list[Noun]) -> list[Noun]:
    """By its name, the room beyond, a bearing among the words, or the prose."""
    if not among("farther").isdisjoint((*verb, *said[:1])) and among("backward").isdisjoint(said):
        ways = [each for each in ways if "back" not in each.aliases] or ways
    fit, found = best_fits(said, ways) if said else (0, [])
    if fit >= BY_WORDS:
        return found
    at.loose = at.loose or bool(said)
    points = {heading((word,)) for word in said if len(word) > 2} - {"", *_UNSAID}
    if len(points) == 1 and "from" not in said:
        return [Noun(point, point) for point in points]
    kept = things.core(said)
    goal = things.core(said[said.index("to") + 1 :]) if "to" in said[1:] else ()
    fit, found = best_fits(goal, ways) if goal else (0, [])
    if fit >= BY_WORDS:
        # In `up the lane to Crannock`, the lane and Crannock may be different ways.
        by_way = [way for way in ways if kept and _calls(kept[-1], way) and way not in found]
        return [*by_way, *found]
    if kept and kept[0] not in among("pronouns") and (found := things.find(at, said, ways)):
        astray = kept == ("back",) and bool(goal) and goal[-1] not in among("openings")
        # A lodge is a kind of cottage, but not where another room is called a cottage.
        taken = not _calls(kept[-1], found[0]) and any(
            title[-1] == kept[-1] for title in _rooms_by_name(at.crawl)
        )
        at.doubtful |= astray or taken
        return [] if astray and things.find(at, goal, at.of_kind("person")) else found
    tried = () if kept and kept[-1] in among("openings") else kept  # `the ford road`
    later = [word for word in content(said) if word not in (*tried, *among("openings"))]
    if len(found := [way for way in ways if any(_calls(word, way) for word in later)]) == 1:
        at.doubtful = True  # `the long way, by the bridge`
        return found
    if verb[:1] == ("leave",) and kept and not _is_a_place(at, kept, ours=True):
        return []
    found = _by_bearing(at, (*verb, *said), kept, ways)
    if len(found) != 1:
        return ([] if "from" in said else by_prose(at, kept, ways)) or found
    at.doubtful |= not _is_sure(at, (*verb, *said), kept, found[0])
    return found


def _by_acquaintance(at: Situation, said: Words, verb: Words, ways: list[Noun]) -> list[Noun]:
    """`back out` is the way that the hero came, and `somewhere new` is any not yet taken."""
    if verb == ("back",) and things.core(said) == () and "out" in said:
        return [] if any(w.id == "out" for w in ways) else [w for w in ways if "back" in w.aliases]
    vague = among("untrodden") | among("openings") | {"somewhere"}
    if among("untrodden").isdisjoint(said) or not vague.issuperset(content(said)):
        return []
    return [each for each in ways if at.crawl.place.ways[each.id].to not in at.crawl.state.visits]


def _rooms_called(at: Situation, said: Words) -> list[str]:
    return _rooms_by_name(at.crawl).get(said, [])


@kept_with_world
def _rooms_by_name(crawl: Crawl) -> dict[Words, list[str]]:
    found: dict[Words, list[str]] = {}
    for room in crawl.adventure.rooms.values():
        found.setdefault(words(room.title), []).append(room.id)
    return found


def is_an_unseen_room(at: Situation, said: Words) -> bool:
    """By a name of several words, since a single one may be part of a known name."""
    called = _rooms_called(at, said) if said[1:] else []
    known = {*at.crawl.state.seen, *journeys.read_of(at.crawl)} if called else set()
    return bool(called) and known.isdisjoint(called)


def into_room(at: Situation, said: Words) -> str:
    """The exit to the room that has just that name, unless that is one word for something here."""
    called = _rooms_called(at, said)
    if not called or (not said[1:] and (said[0] in at.names or prose.is_in_room(at, said))):
        return ""
    known = exits.way_nouns(at.crawl)
    return next((way.id for way in known if words(way.aliases[2]) == said), "")


def looked_toward(at: Situation, said: Words) -> str:
    """`check upstairs`, or `check out the nook` where that is next door."""
    named = said and things.is_name(said, [n for n in at.sight if not n.id.startswith("way:")])
    if not said or named:
        return into_room(at, said)
    known = exits.way_nouns(at.crawl)
    if said[0] in _ALSO or said[1:] == ("of", "here"):
        return next((way.id for way in known if way.id == heading(said[:1])), "")
    beyond = [way.id for way in known if words(way.aliases[2])[-len(said) :] == said]
    lone = len(beyond) == 1 and not prose.is_in_room(at, said)
    return into_room(at, said) or (beyond[0] if lone else "")


def seen_room(at: Situation, said: Words) -> str:
    """The one that `to the yard`, or its bare name, means."""
    state = at.crawl.state
    called = [id for id in _rooms_called(at, said[said[0] == "to" :]) if id in state.seen]
    return called[0] if len(called) == 1 and called[0] != state.room else ""


def spoken_of(at: Situation, said: Words) -> Choice | None:
    """The one exit on offer whose room the last of the words name, as in `we'll risk the ford`."""
    last = content(said[1:])[-1:]
    found = [way.id for way in exits.way_nouns(at.crawl) if last and _calls(last[0], way)]
    going = [each for each in on_offer(at) if [each.order.ids[1]] == found] if found else []
    return going[0] if going else None


def _calls(word: str, way: Noun) -> bool:
    return len(word) > 2 and word != "back" and best_fits((word,), [way])[0] >= BY_WORDS


def _is_a_place(at: Situation, kept: Words, *, ours: bool = False) -> bool:
    here = set(kept) <= set(words(at.crawl.place.room.title)) or kept[-1] in among("hereabouts")
    return here or (not ours and kept[-1] in among("openings") | among("ground"))


def _is_sure(at: Situation, said: Words, kept: Words, way: Noun) -> bool:
    """`step out of the light` and `back into the gap` have a bearing, but may mean no exit."""
    returning = not (among("backward") - {"away"}).isdisjoint(said)
    if (returning and "back" not in way.aliases and way.id not in said) or (
        way.id == "in" and "out" in said
    ):
        return False
    if senses.deed(said)[0][:1] in (["dodge"], ["brace"], ["rush"]) and said[2:]:
        return "back" in said and not kept
    if "back" in way.aliases and not {"past", "round", "around"}.isdisjoint(said):
        return False
    if not kept or kept[0] in among("pronouns") or kept[-1] in ("came", "come"):
        return True
    if said[0] == "back" or ("to" in said and "back" in said and not _is_a_place(at, kept)):
        return False
    if _is_a_place(at, kept):
        return all(stem(word) in at.told_stems or word in among("filler") for word in kept[:-1])
    if things.find(at, kept, at.of_kind("foe", "person")):
        return "past" in said or "from" in said or "by" in said
    if "back" in said[:2] or (way.id in ("up", "down") and "past" not in said):
        return said[0] != "step" and said[1:3] != ("up", "to")
    return way.id in said[1:3] and "of" not in said and prose.is_in_room(at, kept)


def _by_bearing(at: Situation, said: Words, kept: Words, ways: list[Noun]) -> list[Noun]:
    """`climb down the shaft`, `back the way I came`, `sneak past it`, `go through the door`."""
    back = [each for each in ways if "back" in each.aliases]
    for name, heading in (("upward", "up"), ("downward", "down"), ("", "in"), ("", "out")):
        if heading in said or (name and not among(name).isdisjoint(said)):
            if found := [each for each in ways if each.id == heading]:
                return found
            if not kept and heading != "out":
                return [Noun(heading, heading)]
    if kept and kept[-1] in among("stairs") and not prose.is_in_room(at, kept):
        return [each for each in ways if each.id in ("up", "down")]
    if not among("backward").isdisjoint(said):
        return back or ways
    if "past" in said or (not kept and not among("onward").isdisjoint(said)):
        return [each for each in ways if each not in back] or ways
    if kept == ("it",) and "for" not in said:
        return [each for each in ways if {each.id, f"way:{each.id}"} & set(at.it)]
    if kept[1:] and kept[-1] in among("openings") and back and len(ways) == 2:
        at.doubtful = True  # a door that is described is not the one just come through
        return [each for each in ways if each not in back]
    here = said[0] in ("leave", "exit", "get") and set(kept) <= set(
        words(at.crawl.place.room.title)
    )
    if here or kept in ((), ("it",)) or kept[-1] in among("openings") | among("ground"):
        return ways
    return []


def by_prose(at: Situation, said: Words, ways: list[Noun]) -> list[Noun]:
    """`follow the footprints`, where a sentence has them and one direction, or an exit's text."""
    return _beside(at, stem(said[-1]), ways) if prose.is_in_room(at, said) else []


def _beside(at: Situation, head: str, ways: list[Noun]) -> list[Noun]:
    known = {each.id: each for each in ways}
    for sentence in at.prose:
        pointed = [
            n for n, word in enumerate(sentence) if word in known and word not in ("in", "out")
        ]
        if head in sentence and pointed:
            nearest = min(pointed, key=lambda n: abs(n - sentence.index(head)))
            at.doubtful |= len(pointed) > 1 or abs(nearest - sentence.index(head)) > 6
            return [known[sentence[nearest]]]
    return []


def led_to(at: Situation, said: Words) -> list[str]:
    """The exits that a verb of going and the things named could mean, by what is said of each."""
    sorts, size = senses.deed(said)
    if among("going").isdisjoint((said[0], *sorts)):
        return []
    named = [
        senses.other_names(word).union(map(stem, senses.forms(word)))
        for word in content(said[max(size, 1) :])
    ]
    if said[-1] in ("him", "her") and "follow" in sorts:
        return [each.id for each in exits.way_nouns(at.crawl) if _passers_by(at, each.id)]
    scores = {}
    for each in exits.way_nouns(at.crawl) if named else ():
        own = set(map(stem, words(" ".join(each.aliases[1:3]))))
        told = set(map(stem, words(at.crawl.place.ways[each.id].exit.text)))
        told.update(_passers_by(at, each.id))
        if each.id not in _UNSAID[2:]:
            told.update(word for sentence in at.prose if each.id in sentence for word in sentence)
        if each.id not in _UNSAID:
            told.update(word for line in at.told if each.id in line.stems for word in line.stems)
        scores[each.id] = sum(2 if stems & own else bool(stems & told) for stems in named)
    return [id for id, score in scores.items() if score == max(scores.values()) > 0]


def _passers_by(at: Situation, heading: str) -> list[str]:
    """The names of those whose round takes in this room, and who have gone that way."""
    crawl = at.crawl
    beyond = whereabouts.people_in(crawl, crawl.place.ways[heading].to)
    passing = (each for each in beyond if crawl.state.room in each.route)
    return [stem(word) for each in passing for word in spellings(noun(each))[1]]


def likely(at: Situation, said: Words) -> list[str]:
    """The exits that the verb alone suggests: up for climbing, somewhere new for going in."""
    sorts, known = {said[0], *senses.deed(said)[0]}, rooms.known_ways(at.crawl)
    if among("going").isdisjoint(sorts):
        return []
    if "descend" in sorts or "down" in said:
        return [way.direction for way in known if way.direction == "down"]
    headings = [way.direction for way in known]
    if "climb" in sorts:
        return sorted({"up", "down"}.intersection(headings))[-1:] or headings * (len(headings) == 1)
    if among("inward").isdisjoint(said):
        return []
    if "in" in headings:
        return ["in"]
    onward = [way for way in known if way.to != at.crawl.state.came_from]
    doors = [w for w in onward if senses.other_names("door").intersection(map(stem, words(w.name)))]
    return [way.direction for way in doors or onward]


def on_offer(at: Situation) -> list[Choice]:
    """The exits that can be taken. A talk keeps them off the menu, but does not shut them."""
    if not at.crawl.state.talking:
        return [each for each in at.listed if each.order.tag == "go"]
    going = (travel.Go(way.direction) for way in rooms.known_ways(at.crawl))
    return [at.answer(Meaning([each])).choice for each in going if at.works(each)]


def named_in(at: Situation, text: Prose) -> Choice | None:
    """The one exit whose direction a writer's text gives."""
    told = set(words(" ".join(mentions.written(at.crawl, text)))) - {"in", "out"}
    found = [each for each in on_offer(at) if each.order.ids[1] in told]
    return found[0] if len(found) == 1 else None


def noun_of(at: Situation, going: Choice) -> Noun:
    return next(each for each in exits.way_nouns(at.crawl) if each.id == going.order.ids[1])


def toward(at: Situation, said: Words) -> str:
    """The exit that `look north` or `listen at the door` is aimed at, if any."""
    kept = tuple(word for word in said if word not in ("to", "at", "toward", "towards", "way"))
    if named := heading(kept):
        return named
    points = {heading((word,)) for word in said if len(word) > 2} - {"", *_UNSAID}
    if len(points) == 1:
        return points.pop()
    known, core = rooms.known_ways(at.crawl), things.core(said)
    for way in known:
        if way.direction in ("up", "down") and said[:1] == (way.direction,):
            return way.direction
    found = [each.id for each in matches(core, exits.way_nouns(at.crawl))] if core else []
    if core == ("it",):
        found = [way.direction for way in known if f"way:{way.direction}" in at.it]
    elif not found and core and core[-1] in among("openings"):
        found = [way.direction for way in known if "door" in words(way.name) or len(known) == 1]
    return found[0] if len(found) == 1 else ""
