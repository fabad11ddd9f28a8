"""The commands of the grammar that need more than their own nouns to be understood."""

from rushlight.content.standard import IDS
from rushlight.content.text import capital
from rushlight.content.things import Item
from rushlight.game.aids import bearings, gestures
from rushlight.game.encounter import foes
from rushlight.game.explore import exits, rooms, searching
from rushlight.game.items import arms, handling
from rushlight.game.kernel.commands import Command
from rushlight.game.kernel.machine import AT_LEISURE
from rushlight.game.kernel.nouns import (
    BY_ALIAS,
    BY_WORDS,
    Noun,
    Words,
    best_fits,
    matches,
    noun,
    words,
)
from rushlight.game.kernel.registry import Refused
from rushlight.game.time import light
from rushlight.language import improvisations, offers, prose, things, ways
from rushlight.language.binding import bind, binder, one, plainly, verb_for
from rushlight.language.choosing import Astray, FirstOfAll, Meaning, Missing
from rushlight.language.grammar import Reading, among, content, grammar, has
from rushlight.language.situation import Situation, bare


@binder("go")
def _go(at: Situation, reading: Reading) -> list[Command]:
    said = reading.thing
    if not said and reading.fixed[0] in ("follow", "cross", "step", "wade", "squeeze"):
        return []
    found = ways.find(at, said, reading.fixed)
    if reading.fixed[0] in ("leave", "exit", "follow") and said and at.loose and not found:
        return []
    verb = verb_for(at, "go")
    if not verb or not found:
        raise Astray("You cannot tell which way that is.")
    at.loose |= not said
    at.doubtful |= _may_mean_no_exit(at, reading)
    # The abbey gate may lead out of the abbey.
    way = at.crawl.place.ways.get(found[0].id)
    qualifiers = words(way.name)[:-1] if way and not ways.heading(said[-1:]) else ()
    at.doubtful |= any(word in qualifiers for word in said[-1:]) and not ways.into_room(at, said)
    bare_go = reading.fixed == ("go",) and not said
    return [
        one(
            at,
            verb,
            found,
            lambda each: verb.of(each.id),
            () if bare_go else reading.fixed,
            "Go where",
        )
    ]


def _may_mean_no_exit(at: Situation, reading: Reading) -> bool:
    """`step back`, `move the shelves`, `turn back the page`, or `go on` to someone who speaks."""
    said, line = reading.thing, " ".join((*reading.fixed, *reading.thing))
    if line in among("in_place") or (line in among("urging") and at.crawl.state.talking):
        return True
    handled = bool(content(said[:1])) and not any(ways.heading((word,)) for word in said)
    return (
        handled
        and reading.fixed in (("move",), ("turn", "back"))
        and said[0] not in among("backward") | among("onward")
    )


@binder("travel")
def _travel(at: Situation, reading: Reading) -> list[Command]:
    """`go back to Hester` or `to the pontoon`, which are in a room that has been seen."""
    said, crawl = things.core(reading.thing), at.crawl
    verb = crawl.registry.verbs["travel"]
    if ways.is_an_unseen_room(at, said):  # and so no other hall will do for the Counting Hall
        raise Refused(verb.missing.format(" ".join(said)))
    try:
        return plainly(at, reading)
    except Missing:
        seen = [] if not said or things.is_name(said, at.sight) else sorted(crawl.state.seen)
        homes = [id for id in seen if things.is_name(said, _landmarks(at, id))]
        if len(homes) != 1:
            raise
        people = [noun(crawl.adventure.people[id]) for id in crawl.adventure.rooms[homes[0]].people]
        at.loose, at.doubtful = True, not things.is_name(said, people)
        return [verb.of(homes[0])]


def _landmarks(at: Situation, id: str) -> list[Noun]:
    """What anyone who has seen the room has seen."""
    crawl, room = at.crawl, at.crawl.adventure.rooms[id]
    if id == crawl.state.room:
        return []
    found = [noun(crawl.adventure.people[each]) for each in room.people]
    found += [noun(each) for each in room.features.values() if not (each.when or each.hidden)]
    found += [noun(each) for each in room.scenery.values() if not each.when]
    return found + [Noun(way.name, way.name) for way in rooms.known_ways(crawl, id) if way.name]


@binder("take_way")
def _take_way(at: Situation, reading: Reading) -> list[Command]:
    """`take the stairs`, `take the ladder down`. Never a thing that could be picked up."""
    said, kept = reading.thing, things.core(reading.thing)
    seen = things.find(at, said, at.sight)
    if not kept or any(not each.id.startswith(("way:", "scenery:")) for each in seen):
        return []
    pointed = any(ways.heading((word,)) for word in said if len(word) > 1)
    stairs = grammar().kindred(kept[-1]) & grammar().kindred("stair")
    way = any(each.id.startswith("way:") for each in seen)
    way |= things.is_name(kept, exits.way_nouns(at.crawl))
    whole = things.is_name(kept, exits.way_nouns(at.crawl), BY_ALIAS) and len(said) == len(kept)
    at.doubtful |= way and not (pointed or stairs or (whole and reading.fixed != ("use",)))
    return _go(at, reading) if pointed or stairs or way or ways.is_an_opening(kept[-1]) else []


@binder("lead")
def _lead(at: Situation, reading: Reading) -> list[Command]:
    """`drive the cattle to the ford`. Whoever is led comes along in any case."""
    if reading.text[1:] and ways.heading(reading.text[-1:]):  # `take Pim inside to Hester`
        reading = reading._replace(text=reading.text[:-1], thing=(ways.heading(reading.text[-1:]),))
    place = things.core(reading.thing) or reading.thing or reading.fixed[-1:]
    named = ways.heading(place) or things.is_name(place, exits.way_nouns(at.crawl))
    handled = things.find(at, reading.text, at.of_kind("item", "foe", "feature"))
    led = things.is_name(things.core(reading.text), at.of_kind("person", "companion"))
    meant = bool(reading.text and named) or led or reading.text == ("us",)
    if not meant or handled or at.crawl.state.phase == "fight":
        return []
    return _go(at, reading._replace(fixed=("go",), thing=place))


@binder("peek")
def _peek(at: Situation, reading: Reading) -> list[Command]:
    first = reading.fixed[0]
    sense = "smell" if first in ("smell", "sniff") else "look"
    sense = "listen" if first in ("listen", "eavesdrop", "put", "press", "keep") else sense
    heading = ways.toward(at, reading.thing)
    if sense == "look" and not heading and reading.thing[:1] == ("ahead",):
        return [bearings.Peek("listen")] if verb_for(at, "peek") else []
    if first.startswith("wh") and not heading:
        return []
    held = things.find(at, ("it",), at.of_kind("item", "feature")) if at.it else []
    if sense == "look" and reading.thing == ("inside",) and held and bare(held[0].id) in at.it[-1]:
        return _examine(at, reading._replace(verb="examine", thing=("it",)))
    # `look at the door` is examining it, and `look through the door` is not.
    if sense == "look" and reading.thing and not ways.heading(reading.thing[-1:]):
        named = things.find(at, reading.thing, at.sight)
        if (
            named
            and reading.fixed[-1] not in among("prepositions") | {"beyond"}
            and reading.thing[0] not in ("down", "up")
        ):
            return []
    if (
        sense == "look"
        and heading in ("up", "down")
        and heading not in (way.direction for way in rooms.known_ways(at.crawl))
    ):
        overhead = "sky" if at.crawl.place.area.wild else "ceiling"
        return _examine(
            at, Reading("examine", False, ("x",), (overhead if heading == "up" else "floor",))
        )
    if heading or (sense == "listen" and not things.core(reading.thing)):
        at.loose = at.doubtful = False
        return [bearings.Peek(sense, heading)] if verb_for(at, "peek") else []
    return []


@binder("examine")
def _examine(at: Situation, reading: Reading) -> list[Command]:
    verb, said = verb_for(at, "examine"), reading.thing
    if verb is None or (not things.core(said) and reading.fixed[0] in ("look", "l")):
        return []
    if said[:1] in (("around",), ("round",), ("about",)) and said[-1] in among("hereabouts"):
        return [at.crawl.registry.verbs["look"].of()]
    if heading := ways.looked_toward(at, things.core(said)):
        return [bearings.Peek("look", heading)] if verb_for(at, "peek") else []
    if ware := things.ware(at, things.core(said)):
        return [ware]
    if "and" not in said and (found := things.or_its_place(at, said)):
        if found[0].id.startswith(gestures.PROSE):
            found = matches(words(found[0].name)[-1:], at.of_kind("feature")) or found
        if found[0].id.startswith(gestures.PROSE):
            return [prose.look(at, found[0].name)]
        at.doubtful = False
        return [one(at, verb, found, lambda each: verb.of(each.id))]
    return plainly(at, reading)


@binder("open")
def _open(at: Situation, reading: Reading) -> list[Command]:
    """`open the west door`, where the writer has not called it a door."""
    known = {way.direction: way for way in rooms.known_ways(at.crawl)}
    shut = [each.order for each in at.listed if each.order.tag == "open"]
    item = at.crawl.world.items.get(bare("".join(at.it[-1:])))
    # The torch that was lit on the way in is not what is to be opened.
    stale = things.core(reading.thing) == ("it",) and item and item.burns
    if len(shut) == 1 and (stale or reading.fixed[1:] == ("lid",)):
        at.doubtful, at.loose = bool(stale), True
        return shut
    try:
        commands = plainly(at, reading)
    except Missing:
        names = [words(each.name) for each in things.find(at, reading.thing, at.of_kind("scenery"))]
        headings = (ways.toward(at, said) for said in (reading.thing, *names))
        if not (heading := next((each for each in headings if each in known), "")):
            items = things.find(at, reading.thing, at.of_kind("item"))
            if len(items) != 1 or at.doubtful:
                raise
            at.loose = True  # whatever it holds is in its description
            return [at.crawl.registry.verbs["examine"].of(items[0].id)]
        commands = [at.crawl.registry.verbs["open"].of(f"way:{heading}")]
    what = commands[0].ids[1] if commands else ""
    way = known.get(bare(what)) if what.startswith("way:") else None
    free = way and rooms.is_passable(at.crawl, way) and not rooms.is_locked(at.crawl, way)
    return [gestures.Gesture("ajar", what)] if free and things.core(reading.thing) else commands


@binder("search_in")
def _search_in(at: Situation, reading: Reading) -> list[Command]:
    """`loot the chest` opens it."""
    found = things.find(at, reading.thing, at.of_kind("feature"))
    features = at.crawl.place.room.features
    if (
        len(found) == 1
        and "for" not in reading.thing
        and rooms.is_shut(at.crawl, features[bare(found[0].id)])
    ):
        at.loose = True
        return plainly(at, reading._replace(verb="open"))
    if len(found) == 1 and reading.fixed[0] in ("loot", "empty", "ransack", "raid"):
        return bind(at, Reading("take", False, ("take",), ("all",), reading.thing))
    looting = reading.fixed[0] in ("loot", "raid", "dig", "root") and not found
    fixed = looting and things.anything(at, reading.thing)
    scenic = bool(fixed and fixed[0].id.startswith(("scenery:", gestures.PROSE)))
    at.doubtful |= scenic
    if (scenic or reading.fixed[0] == "search") and verb_for(at, "search"):
        return [searching.Search(" ".join(reading.thing))]
    return []


@binder("drop")
def _drop(at: Situation, reading: Reading) -> list[Command]:
    """`leave the rope`, of one that is lying here, is to let it lie."""
    if reading.fixed == ("leave",):
        vague = things.core(reading.thing) in (("it",), ("them",))
        if vague and reading.thing[1:2] in ((), ("for",)):
            return [gestures.Gesture("refrain")]
        here = [noun(at.crawl.world.items[id]) for id in rooms.within_reach(at.crawl)]
        if things.is_name(things.core(reading.thing), here):
            return [gestures.Gesture("refrain")]
    try:
        return plainly(at, reading)
    except Missing:
        lying = things.find(at, reading.thing, at.of_kind("item", "feature", "person"), cut=False)
        if reading.fixed == ("leave",) and (lying or has(reading.thing, "the_lot")):
            return [gestures.Gesture("refrain")]
        raise


@binder("exchange")
def _exchange(at: Situation, reading: Reading) -> list[Command]:
    carried = [each for each in at.of_kind("item") if bare(each.id) in at.crawl.state.items]
    if things.is_name(things.core(reading.other), carried):
        return plainly(at, Reading("hold", False, ("wield",), things.core(reading.other)))
    dropped = plainly(at, Reading("drop", False, (), reading.thing))
    return [*dropped, *plainly(at, Reading("take", False, (), reading.other))]


@binder("attack")
def _attack(at: Situation, reading: Reading) -> list[Command]:
    """Nobody stabs with a bow."""
    crawl = at.crawl
    if reading.fixed[0] in among("close_blows") and not reading.other and crawl.state.room:
        own = arms.weapons(crawl, crawl.state.actor)
        close = [each for each in own if not (arms.is_missile(each) or each.burns)]
        if close and any(map(arms.is_missile, arms.preferred(crawl, crawl.state.actor))):
            best = max(close, key=lambda each: arms.mean_damage(crawl, each))
            return [at.crawl.registry.verbs["attack"].of(plainly(at, reading)[0].ids[1], best.id)]
    return plainly(at, reading)


@binder("charge")
def _charge(at: Situation, reading: Reading) -> list[Command]:
    """`charge past them` is no attack, and a fight is not begun on this word unasked."""
    around = {*among("prepositions"), *among("onward")}.intersection(reading.thing[:1])
    if around or not things.find(at, reading.thing, at.of_kind("foe")):
        return []
    at.doubtful |= at.crawl.state.phase != "fight"
    return plainly(at, reading._replace(verb="attack"))


@binder("douse")
def _douse(at: Situation, reading: Reading) -> list[Command]:
    return plainly(at, reading) if is_the_light(at, reading.text or reading.thing) else []


def is_the_light(at: Situation, said: Words) -> bool:
    """To put out a pipe or a campfire is not to put out one's torch."""
    kept, items = things.core(said), at.crawl.world.items
    lights = [noun(items[id]) for id in at.crawl.state.items if items[id].burns]
    lights += [noun(items[id]) for id in light.in_hand(at.crawl)]
    plain = not kept or kept[-1] in ("it", "them", "light", "lights", "flame", "all")
    return plain or bool(things.find(at, said, lights)) or not things.anything(at, said)


@binder("shoot_with")
def _shoot_with(at: Situation, reading: Reading) -> list[Command]:
    return plainly(at, reading._replace(verb="attack"))


@binder("use")
def _use(at: Situation, reading: Reading) -> list[Command]:
    """Eating or drinking what has no use is left to the standard verbs."""
    if reading.fixed == ("use",) and things.is_name(things.core(reading.thing), offers.spells(at)):
        said, at.doubtful = reading.thing, True
        aimed = next((said[n + 1 :] for n, word in enumerate(said) if word in ("on", "at")), ())
        return plainly(at, Reading("cast", False, ("cast",), things.core(said), aimed))
    if {"on", "with"} & set(reading.thing[1:]) and not things.is_name(reading.thing, at.sight):
        return []
    if not {"eat", "meal", "snack"}.isdisjoint(reading.fixed) and not things.core(reading.thing):
        reading = reading._replace(thing=("food",))
    try:
        commands = _once_in_hand(at, reading)
    except Missing:
        lights = at.crawl.registry.verbs["light"].nouns
        if reading.fixed[0] != "use" or not (
            lights and things.find(at, reading.thing, lights(at.crawl))
        ):
            raise
        at.doubtful = True  # one that a Supply would give
        return plainly(at, reading._replace(verb="light"))
    at.doubtful |= not things.core(reading.thing) and bool(reading.thing)
    item = at.crawl.world.items[commands[0].ids[1]]
    plain = reading.fixed[0] in ("use", "apply")
    if plain and not item.use and (meant := _put_to_use(at, item)):
        return [meant]
    return commands if plain or item.use or item.id in (IDS.provision, IDS.supply) else []


def _put_to_use(at: Situation, item: Item) -> Command | None:
    """A weapon is used on the enemy, a tool on a lock, and a light by lighting it."""
    verbs, enemies = at.crawl.registry.verbs, foes.fighters(at.crawl)
    tries = (
        [verbs["light"].of(item.id)]
        if item.burns and item.id not in light.in_hand(at.crawl)
        else []
    )
    if enemies and at.crawl.state.phase == "fight" and (item.damage or item.burns):
        tries.append(verbs["attack"].of(at.crawl.rules.melee.targets(at.crawl)[0].key, item.id))
    tries += filter(None, [improvisations.with_a_tool(at, item, "the lock")])
    command = next((each for each in tries if at.works(each)), None)
    at.loose |= bool(command)
    at.doubtful |= bool(command and command.tag != "light")
    return command


@binder("light")
def _once_in_hand(at: Situation, reading: Reading) -> list[Command]:
    """What lies here is picked up first. To `light it`, it is the light that has gone out."""
    stubs = sorted(at.crawl.state.stubs)
    if stubs and reading.verb == "light" and things.core(reading.thing) == ("it",):
        seen = any(bare(each.id) in map(bare, at.it) for each in at.sight)
        if not seen or (reading.fixed[0] == "relight" and stubs[0] not in at.it and not stubs[1:]):
            reading = reading._replace(thing=words(stubs[0]))
    try:
        return plainly(at, reading)
    except Missing:
        lying = [n for n in at.of_kind("item") if bare(n.id) not in at.crawl.state.items]
        fit, found = (
            best_fits(things.core(reading.thing), lying) if things.core(reading.thing) else (0, [])
        )
        item = (
            at.crawl.world.items[bare(found[0].id)] if fit >= BY_WORDS and not found[1:] else None
        )
        if (
            item
            and at.crawl.state.phase != "fight"
            and (item.burns or (item.use and reading.verb == "use"))
        ):
            raise FirstOfAll(handling.Take(item.id)) from None
        raise


@binder("unpack")
def _unpack(at: Situation, reading: Reading) -> list[Command]:
    """What the game has never heard of may still be cheap, if the player says so."""
    try:
        return plainly(at, reading)
    except Missing:
        said, items = things.core(reading.thing), at.crawl.world.items.values()
        oddment = handling.UnpackOddment(" ".join(said))
        known = things.find(at, said, [noun(item) for item in items if item.value > 1])
        if known or not 0 < len(said) <= 3 or not content(said) or not at.works(oddment):
            raise
        if said[-1] in IDS.cheap:
            return [oddment]
        lead = "A Supply can be only what is common, and worth 1 ivory at most."
        raise at.confirm(Meaning([oddment], f"unpack {oddment.name}"), lead) from None


@binder("buy", "sell")
def _trade(at: Situation, reading: Reading) -> list[Command]:
    """Whoever is named must be the one who trades."""
    if reading.other and at.crawl.state.room:
        named = things.find(at, reading.other, at.of_kind("person"))
        if not named:
            raise Refused(f"There is nobody called '{' '.join(reading.other)[:40]}' here.")
        person = at.crawl.adventure.people[bare(named[0].id)]
        if not (person.buys if reading.verb == "sell" else person.sells):
            raise Refused(
                f"{capital(person.the)} is not {'buying' if reading.verb == 'sell' else 'selling'}."
            )
        traders = [each for each in rooms.people(at.crawl) if each.sells or each.buys]
        if (at.crawl.state.talking or traders[0].id) != person.id:
            talk = plainly(at, Reading("talk", False, (), reading.other))
            with at.supposing():
                at.crawl.perform(talk[0])
                return [*talk, *plainly(at, reading)]
    elif {"to", "from"} & set(reading.thing[1:]) and at.crawl.state.room:
        return [] if not things.is_name(reading.thing, at.sight) else plainly(at, reading)
    return plainly(at, reading)


@binder("wares")
def _wares(at: Situation, reading: Reading) -> list[Command]:
    """With nobody selling, `see what the birds have got` is no shopping."""
    sellers = (
        [each.id for each in rooms.people(at.crawl) if each.sells] if at.crawl.state.room else []
    )
    if sellers and at.crawl.state.talking not in ("", *sellers):
        return [
            at.crawl.registry.verbs["talk"].of(sellers[0]),
            at.crawl.registry.verbs["wares"].of(),
        ]
    selling = sellers or not at.crawl.state.room
    return plainly(at, reading) if selling or not reading.text else []


@binder("record")
def _record(_at: Situation, reading: Reading) -> list[Command]:
    return [gestures.RecordRefusals("off" if reading.fixed[0] == "stop" else "on")]


@binder("wait")
def _wait(at: Situation, reading: Reading) -> list[Command]:
    """`wait a second` may only be said, and `wait for it to jump` may be a way to fight."""
    if at.crawl.state.phase in AT_LEISURE and has(reading.text, "daybreak"):
        raise at.confirm(Meaning([at.crawl.registry.verbs["rest"].of()]))
    pressed = at.crawl.state.phase != "crawl"
    at.doubtful |= bool(reading.text) and (pressed or reading.text[-1] in among("instants"))
    return plainly(at, reading)


@binder("protect")
def _protect(at: Situation, reading: Reading) -> list[Command]:
    """`shield up` and `save it for later` name nobody."""
    at.doubtful |= bool(reading.thing) and things.core(reading.thing) in ((), ("it",))
    if reading.fixed[2:] and not things.find(at, reading.thing, at.of_kind("companion")):
        return []
    return plainly(at, reading)
