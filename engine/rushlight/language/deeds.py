"""The standard verbs: a writer's meaning, one thing done with another, or a stock answer."""

from collections.abc import Collection

from rushlight.content.standard import IDS
from rushlight.content.text import capital
from rushlight.game.aids import gestures
from rushlight.game.encounter import foes
from rushlight.game.explore import exits, responses, rooms, travel
from rushlight.game.hero import party
from rushlight.game.items import handing, handling, holding
from rushlight.game.kernel.commands import Command
from rushlight.game.kernel.machine import HERO_TURN
from rushlight.game.kernel.nouns import Noun, Words, noun, stem, words
from rushlight.game.kernel.registry import Forbidden, Refused
from rushlight.game.kernel.state import HERO
from rushlight.game.time import light
from rushlight.language import binding, hints, improvisations, orders, senses, things, ways
from rushlight.language.binding import binder, plainly
from rushlight.language.choosing import FirstOfAll, Missing
from rushlight.language.grammar import Reading, among, grammar
from rushlight.language.situation import Situation, bare

_HOWS = {"put": "put", "give": "give", "show": "show", "throw_at": "throw", "use_on": "use"}
_TAKEN_FIRST = ("wear", "wield")

_VIOLENT = ("break", "cut", "burn")
_TRAVELLING = ("jump", "climb", "swim", "enter")
_JOINS = {"give": "to whom", "show": "to whom", "put": "where"}


def written(at: Situation, said: Words, readings: list[Reading]) -> Command | None:
    """What the writer has made this verb do to this thing, under any name that the verb has."""
    crawl = at.crawl
    if not crawl.place.responds or crawl.state.phase not in HERO_TURN:
        return None
    own = [Reading("", False, said[:size], said[size:]) for size in (2, 1)]
    # Finding things is the costly part, and most sentences have no verb that a writer has used.
    keys = {key for each in (crawl.place.room, *at.targets.values()) for key in each.verbs}
    meant = keys.union(*(grammar().senses(words(key))[0] for key in keys))
    for reading in (*own, *readings):
        if meant.isdisjoint(("-".join(reading.fixed), reading.verb)):
            continue
        at.loose = at.doubtful = False
        found = things.find(at, reading.thing, at.sight)
        if at.doubtful or found[1:] or (things.core(reading.thing) and not found):
            continue
        names = ("-".join(reading.fixed), reading.verb, *_synonyms(at, reading, found))
        for name in names:
            act = responses.written(crawl, name, found[0].id if found else "")
            if act and any(choice.order == act for choice in at.choices):
                return act
    return None


def _synonyms(at: Situation, reading: Reading, found: list[Noun]) -> list[str]:
    """The writer's `verbs.yank` answers `pull` too."""
    crawl = at.crawl
    owner = at.targets.get(found[0].id) if found else crawl.place.room
    keys = owner.verbs if owner and reading.gesture else ()
    return [key for key in keys if reading.verb in grammar().senses(words(key))[0]]


def stock(at: Situation, reading: Reading) -> list[Command]:
    verb, said = reading.verb, reading.thing
    answers = gestures.answers()[verb]
    if not things.core(said) or "thing" not in answers or (said[0] == "for" and "alone" in answers):
        if "alone" in answers:
            return [gestures.Gesture(verb)]
        found = at.of_kind("feature", "item", "way", "person")
        if not found:
            raise Missing(f"There is nothing to {reading.fixed[0]} here.")
    elif verb in _VIOLENT and things.is_name(things.core(said), at.of_kind("foe")):
        found = things.find(at, said, at.of_kind("foe"))
    elif not (found := things.anything(at, said) or _its_place(at, verb, said)) or at.doubtful:
        nowhere = things.core(said)[-1] in among("ground") | among("pronouns") | {"side"}
        nowhere |= said[0] in ("whatever", "whatevers", "whats")
        if "alone" in answers and nowhere:
            return [gestures.Gesture(verb)]
        raise hints.unseen(at, said)
    if len(found) > 1:
        raise binding.which(
            [at.gesture(reading.fixed, verb, each) for each in found[:12]],
            "Which do you mean" if things.core(said) else f"{' '.join(reading.fixed)} what",
        )
    if real := _in_earnest(at, verb, found[0]):
        at.doubtful |= reading.fixed == ("light",)
        return [real]
    if verb == "remove" and (id := bare(found[0].id)) in at.crawl.state.items:
        refused = at.refusal([handling.Drop(id)])
        if isinstance(refused, Forbidden):
            raise refused
    verb = "pet" if reading.fixed == ("pat",) and found[0].id.startswith("companion:") else verb
    gesture = gestures.Gesture(verb, things.as_typed(said, found[0]).id)
    lying = found[0].id.startswith("item:") and bare(found[0].id) not in at.crawl.state.items
    if lying and verb in _TAKEN_FIRST and at.crawl.state.phase in HERO_TURN:
        return [handling.Take(bare(found[0].id)), gesture]
    return [gesture]


def _its_place(at: Situation, verb: str, said: Words) -> list[Noun]:
    real = verb in (*_VIOLENT, *_TRAVELLING, *_TAKEN_FIRST)
    found = things.or_its_place(at, said)
    return [each for each in found if not (real and each.id.startswith(("foe:", "item:", "way:")))]


def _in_earnest(at: Situation, verb: str, thing: Noun) -> Command | None:
    """Smashing an enemy is attacking it, and jumping down a hole is taking that exit."""
    crawl, (kind, _, id) = at.crawl, thing.id.partition(":")
    command = None
    if kind == "foe" and verb in _VIOLENT and _is_fair_game(at, id):
        burning = [each for each in light.in_hand(crawl) if crawl.world.items[each].damage]
        flame = burning[:1] if verb == "burn" else [""]
        command = crawl.registry.verbs["attack"].of(id, *flame) if flame else None
        if not flame and crawl.state.set_down:
            command, at.doubtful = holding.Hold(crawl.state.set_down[1]), True
    elif (
        verb == "pull" and kind == "item" and id not in crawl.state.items and not crawl.state.stance
    ):
        command = handling.Take(id)
    elif verb == "quench" and kind == "item" and id in light.in_hand(crawl):
        command = crawl.registry.verbs["douse"].of("")
    elif verb in _TRAVELLING and kind in ("way", "prose"):
        known = ways.by_prose(at, words(id), exits.way_nouns(crawl)) if kind == "prose" else []
        heading = id if kind == "way" else known[0].id if known else ""
        command = travel.Go(heading) if heading else None
        at.doubtful = True
    at.loose = bool(command and at.works(command))
    at.doubtful &= at.loose
    return command if at.loose else None


def _is_fair_game(at: Situation, key: str) -> bool:
    """It is hostile, or only the remains of something that was."""
    foe = foes.get(at.crawl, key)
    return bool(foe and (foe in foes.hostile(at.crawl) or foe.form))


def _companion(at: Situation, said: Words) -> str:
    found = things.find(at, said, party.members(at.crawl)[1:]) if at.crawl.state.party else []
    return found[0].id if len(found) == 1 else ""


@binder("pick_lock")
def _pick_lock(at: Situation, _reading: Reading) -> list[Command]:
    tampering = at.crawl.registry.verbs["try"].of("pick the lock")
    at.loose = True
    return [tampering] if at.works(tampering) else []


@binder("take")
def _take(at: Situation, reading: Reading) -> list[Command]:
    """`take mirror from chest` takes only what came out of the chest, or was put there."""
    crawl = at.crawl
    # `get behind the wicket` takes nothing.
    placed = reading.fixed[0] == "get" and not among("prepositions").isdisjoint(reading.thing[:1])
    picking = reading.fixed == ("pick",) and things.core(reading.thing)[-1:] == ("lock",)
    if placed or picking or (reading.other and reading.thing[-1:] == ("away",)):
        return []
    carried = [each for each in at.of_kind("item") if bare(each.id) in crawl.state.items]
    drawing = "out" in reading.fixed and not reading.other
    if drawing and (found := things.find(at, reading.thing, carried)):
        return [gestures.Gesture("wield", found[0].id)]
    wanted_back = tuple(word for word in reading.thing if word != "back")
    unnamed = wanted_back != reading.thing and not reading.other
    if who := orders.carrier(at, wanted_back) if unnamed else _companion(at, reading.other):
        return orders.taken_back(at, who, wanted_back)
    verb = binding.verb_for(at, "take")
    if unnamed and wanted_back:
        reading = reading._replace(thing=wanted_back)
    if not (reading.other and verb and verb.nouns):
        places = {"from", "off"} & set(reading.thing[1:]) and "apart" not in reading.thing
        return (
            [] if places and not things.is_name(reading.thing, at.sight) else plainly(at, reading)
        )
    packed = reading.other[-1] in among("luggage") and reading.fixed[-1] in ("from", "of")
    others = [each for each in at.sight if each.id != f"item:{IDS.supply}"]
    if packed and not things.is_name(reading.other, others):
        return _out_of_the_pack(at, reading)
    found = things.anything(at, reading.other) or _the_container(at, reading.other)
    if not found and reading.other[-1] not in among("ground"):
        raise hints.unseen(at, reading.other)
    kind, _, id = found[0].id.partition(":") if found else ("", "", "")
    if kind in ("person", "foe", "companion"):
        raise Refused(f"You cannot take anything from {gestures.called(crawl, found[0].id)}.")
    feature = crawl.place.room.features[id] if kind == "feature" else None
    if feature is None or not (feature.container or feature.holds):
        return plainly(at, reading._replace(other=()))
    if rooms.is_shut(crawl, feature):
        opening = Reading("open", False, ("open",), words(found[0].name))
        raise FirstOfAll(plainly(at, opening)[0])
    inside = rooms.inside(crawl, feature)
    nouns = [noun(crawl.world.items[item]) for item in dict.fromkeys(inside)]
    try:
        return binding.several(at, verb, reading.thing, nouns, inside)
    except Missing:
        wanted = " ".join(reading.thing)[:40]
        raise Refused(f"You find no '{wanted}' in {feature.the}.") from None


def _the_container(at: Situation, said: Words) -> list[Noun]:
    """`it`, where there is only one to take things from."""
    features = at.crawl.place.room.features
    found = [each for each in at.of_kind("feature") if features[bare(each.id)].container]
    return found if said == ("it",) and len(found) == 1 else []


def _out_of_the_pack(at: Situation, reading: Reading) -> list[Command]:
    carried = [each for each in at.of_kind("item") if bare(each.id) in at.crawl.state.items]
    if found := things.find(at, reading.thing, carried):
        return [gestures.Gesture("wield", found[0].id)]
    at.doubtful = True
    return binding.bind(at, Reading("unpack", False, ("unpack",), reading.thing))


@binder(*_HOWS)
def _hand(at: Situation, reading: Reading) -> list[Command]:
    crawl, how = at.crawl, _HOWS[reading.verb]
    in_town = crawl.state.phase == "town" and _companion(at, reading.other)
    verb = binding.verb_for(at, "equip" if in_town else "hand")
    if verb is None or not reading.thing:
        raise Missing(f"Say what to {how}, and {_JOINS.get(how, 'at what')}.")
    if reading.other[1:] and reading.other[0] in ("him", "them") and not reading.fixed[1:]:
        return []  # `give him the silver thimble` does not part after `silver`
    purpose = reading.fixed == ("use", "to") and reading.other[1:] and senses.deed(reading.other)[1]
    if purpose and not things.is_name(reading.other, at.sight):
        return []  # `use the pole to reach the horn`
    held = [noun(crawl.world.items[bare(each.id)]) for each in at.of_kind("item")]
    if among("prepositions").intersection(reading.thing) - {
        "of",
        "from",
        "for",
        "without",
    } and not things.is_name(reading.thing, held):
        return []
    entries, spared = things.wanted(reading.thing, held)
    unwanted = {each.id for entry in spared for each in things.find(at, entry.said, held)}
    counts = {
        id: count
        for entry in entries
        for id, count in _items(at, entry, held)
        if id not in unwanted
    }
    target = _target(at, reading, how, counts)
    commands: list[Command] = []
    for id, count in counts.items():
        item = crawl.world.items[id]
        if target.startswith(gestures.PROSE):
            raise Missing(f"Nothing would come of that, so you leave {item.the} where it is.")
        if id not in crawl.state.items:
            at.loose = True
            commands.append(handling.Take(id))
        commands += [_handed(at, id, target, how)] * min(count, binding.MOST_ONE_BY_ONE)
    return commands


def _items(at: Situation, entry: things.Wanted, held: list[Noun]) -> list[tuple[str, int]]:
    carried = at.crawl.state.items
    own = [each for each in held if each.id in carried]
    found = things.find(at, entry.said, own) or things.find(at, entry.said, held)
    if entry.number == things.EVERY or entry.said == ("them",):
        return [(each.id, carried.get(each.id, 1)) for each in (found if entry.said else own)]
    if not found and stem("ivory") in senses.other_names(entry.said[-1] if entry.said else ""):
        raise Missing("You keep your ivory: nothing here is to be had that way.")
    seen = [] if found or things.is_gear(at, entry.said) else things.anything(at, entry.said)
    if seen and not at.doubtful:
        if seen[0].id.startswith("companion:"):
            raise Missing("Nothing would come of that.")
        seen = [things.as_typed(entry.said, seen[0])]
        raise Missing(
            f"Nothing would come of that, so you let {gestures.called(at.crawl, seen[0].id)} be."
        )
    if not found:
        raise Missing(handling.NOT_CARRIED.format(" ".join(entry.said)[:40]))
    if found[1:]:
        raise hints.say_which(found)
    return [(found[0].id, entry.number)]


def _target(at: Situation, reading: Reading, how: str, handed: Collection[str]) -> str:
    if reading.other:
        hostile = at.crawl.state.phase == "fight" and how != "give"
        pronouns = ("it", "them", "him", "her") if hostile else ("it", "them")
        enemies = at.of_kind("foe") if " ".join(reading.other) in pronouns else []
        found = things.find(at, reading.other, enemies) or things.anything(at, reading.other)
        if not found:
            raise hints.unseen(at, reading.other)
        found = [each for each in found if bare(each.id) not in handed] or found
    else:
        talking = f"person:{at.crawl.state.talking}"
        found = [] if how == "put" else at.of_kind("person", "foe")
        found = [each for each in found if each.id == talking] or found
        if len({each.kin or each.id for each in found}) != 1:
            raise Missing(f"{capital(how)} it {_JOINS[how]}? Name both things.")
        at.loose = True
    if found[1:] and not found[0].kin:
        raise hints.say_which(found)
    return found[0].id


def _handed(at: Situation, id: str, target: str, how: str) -> Command:
    """A writer's `takes` comes first, then whatever the rules make of a weapon, key or remedy."""
    crawl, item = at.crawl, at.crawl.world.items[id]
    thing, verbs = at.targets.get(target), crawl.registry.verbs
    kind, _, key = target.partition(":")
    if thing and responses.taking(crawl, thing, id, how):
        return handing.Hand(id, target, how)
    if kind == "foe" and how in ("throw", "use") and "thrown" in item.tags:
        return verbs["throw"].of(id, key)
    if kind == "foe" and how == "use" and (item.damage or id in light.in_hand(crawl)):
        return verbs["attack"].of(key, id)
    if kind == "foe" and how in ("throw", "use") and handling.could_be_aimed(item):
        return handling.Use(id)
    if how in ("use", "put") and kind == "way" and id in crawl.place.ways[key].keys:
        return verbs["open"].of(target, id)
    if how in ("use", "put") and kind == "feature" and id in crawl.place.room.features[key].key:
        return verbs["open"].of(key, id)
    fitted = thing and how in ("use", "put") and kind in ("way", "feature")
    lock = responses.names(crawl, target, thing)[0] if thing and fitted else ""
    if lock and (tampering := improvisations.with_a_tool(at, item, lock)):
        return tampering
    if key == HERO and item.use and how in ("put", "use"):
        return handling.Use(id)
    given = how == "give" or (how == "put" and item.armour)
    if kind == "companion" and key in crawl.state.party and given:
        return handing.to_companion(crawl, key, id)
    return handing.Hand(
        id, target, "use" if kind == "companion" and how == "give" and item.use else how
    )
