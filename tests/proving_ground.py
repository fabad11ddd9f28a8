"""A room in which to see what one ability or treasure does, by what differs without it."""

from collections import defaultdict, deque
from functools import cache

from msgspec import structs

from rushlight.content import treasury
from rushlight.content.load import standard_library
from rushlight.game.encounter import foes, intents, wounds
from rushlight.game.hero.packing import pack_up
from rushlight.game.kernel import triggers
from rushlight.game.kernel.crawl import Settings
from rushlight.game.kernel.ruleset import Blow
from rushlight.game.kernel.state import Flame, Foe
from rushlight.game.kernel.world import World
from rushlight.play.game import Game
from tabletop import Table, adventure, bundled_pack

RULES = ("core", "blades", "d20")
GROUND = """
[adventure]
format = 2
id = "ground"
start = "start"
[rooms.start]
safe = true
ground = ["doorway"]
hidden_items = ["rope"]
exits.north = "hoard"
exits.east = { to = "hoard", locked = true, tier = 2, one_way = true }
actions.win = { do = [{ end = "won" }] }
actions.stair = { do = [{ end = "stair" }] }
[rooms.hoard]
safe = true
items = %s
[enemies.dummy]
stamina = 40
tags = ["undead"]
moves.lunge = { tell = "winds up", threat = "It lunges", harm = "club", broken_at = 99 }
[endings.won]
win = true
[endings.stair]
win = true
lesser = true
"""


@cache
def ground():
    return adventure(GROUND % treasury.ids("items"))


@cache
def veteran(rules):
    table = Table(ground(), rules)
    table.do("win")
    return pack_up(table.crawl)


@cache
def _world(rules):
    return World(ground(), bundled_pack(rules), standard_library(), veteran(rules).library())


def in_town(rules, hero=None, seed="1", place=None):
    table = Table.__new__(Table)
    table.resumed, table.script = False, defaultdict(deque)
    world = _world(rules)
    if hero:
        world = World(place or ground(), world.pack, world.library, hero.library())
    table.game = Game(world, Settings(seed, unfolded=True), hero=hero or veteran(rules))
    table.crawl.roller.source = table._hand
    return table


def set_out(table):
    table.game.replay([next(c for c in table.frame.choices if "depart" in c.command).order.ids])
    while table.phase != "crawl":
        table.do("")
    return table


def scene(rules, setup, **held):
    """`setup` has words for how things stand. The hero is hurt, with a light and some ivory."""
    table = set_out(in_town(rules))
    state, words = table.state, setup.split()
    stats = {
        "core": {"stamina": 6, "luck": 2},
        "blades": {"stress": 6 if "stressed" in words else 3, "lesser_harm": 1, "prepared": 0},
        "d20": {"hp": 5, "luck": int("lucky" in words)},
    }[rules]
    if "well" in words:
        stats = {}
    items = dict.fromkeys(("torch", "provision", "brandy", "salt", *held.get("items", ())), 1)
    table.set(stats=stats, items=items, abilities=dict.fromkeys(held.get("abilities", ()), True))
    table.set(ivory=50, conditions={f"hero.{id}": 0 for id in held.get("conditions", ())})
    if "dark" not in words:
        table.set(flames=(Flame("torch"),), light=60 * (15 if "guttering" in words else 50))
    if "fight" in words or "met" in words:
        dummies = [Foe("dummy", n, 40) for n in (1, 2, 3)]
        dummies[0] = structs.replace(dummies[0], intent="lunge" if "fight" in words else "")
        state.foes["start"] = tuple(dummies)
        state.ground = "doorway" if "holding" in words else ""
        state.commit()
        table.set(stance="fighting" if "fight" in words else "noticed", phase="fight")
    return table


def provoke(table, what):
    """A command, or with `!` something that happens."""
    crawl = table.crawl
    if not what.startswith("!"):
        table.game.send(what)
        return
    crawl.clear()
    foe = next(iter(foes.here(crawl)), None)
    match what[1:]:
        case "foil":
            intents.break_off(crawl, foe)
        case "kill":
            wounds.wound(crawl, foes.update(crawl, foe, stamina=1), 1)
        case "maul":
            weapon = next((id for id in crawl.state.items if crawl.world.items[id].value > 20), "")
            wounds.wound(crawl, foes.update(crawl, foe, intent=""), 21, Blow("hero", weapon))
        case "down":
            for var in ("stamina", "hp"):
                crawl.state.stats[f"hero.{var}"] = 0
            triggers.harmed(crawl, "hero", 1)
        case event:
            triggers.fire(crawl, event, triggers.Occasion(foe=foe, amount=1))


def _measures(table):
    crawl, state = table.crawl, table.state
    here, stat = foes.here(crawl), table.stat
    return {
        "foes": len(here),
        "wounds": sum(40 - foe.stamina for foe in here),
        "dazed": sum(bool(foe.dazed) for foe in here),
        "calm": sum(foe.temper == "calm" for foe in here),
        "move": int(any(foe.intent == "lunge" for foe in here) and bool(intents.pending(crawl))),
        "health": stat("stamina") + stat("hp") - stat("lesser_harm") - 2 * stat("moderate_harm"),
        "fortune": stat("luck") - stat("stress"),
        "dice": state.boons.get("dice", 0),
        "position": stat("prepared"),
        "light": state.light,
        "sight": int(not crawl.registry.facts["dark"](crawl)),
        "ivory": state.ivory,
        "found": int("rope" in state.floors.get("start", ())),
        "open": int(crawl.registry.facts["open"](crawl, "start.east")),
        "time": state.minute,
        **{id: state.items.get(id, 0) for id in ("provision", "brandy", "supply", "salt", "torch")},
    }


def difference(rules, setup, what, without, **held):
    """Such as `+wounds -light`: how things end up with it, against how they do `without`."""
    results = []
    for has in (without, held):
        table = scene(rules, setup, **has)
        if has is held or what.startswith("!"):
            for each in what.split() if what.startswith("!") else [what]:
                provoke(table, each)
            assert table.frame.error is None, table.frame.error
        results.append(_measures(table))
    before, after = results
    return {("+" if after[k] > before[k] else "-") + k for k in after if after[k] != before[k]}
