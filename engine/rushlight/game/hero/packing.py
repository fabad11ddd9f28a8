"""A hero who has won, packed to travel to the next adventure."""

import re
from functools import partial
from typing import Any

from msgspec import Struct, to_builtins

from rushlight.content.files import Files
from rushlight.content.load import read_library
from rushlight.content.things import Library, Thing
from rushlight.game.hero import town
from rushlight.game.items import gear
from rushlight.game.kernel.crawl import Crawl
from rushlight.game.kernel.ledger import Patch
from rushlight.game.kernel.registry import Refused
from rushlight.game.kernel.state import HERO, State
from rushlight.game.story import ending

_KEPT = ("name", "background", "kind", "ivory", "skills", "marks", "own_clocks", "notes")
_TRAIT = ("name", "aliases", "proper", "plural", "tags", "helps", "bends")
# What still means something away from the adventure that defined it: no effects, no tests.
_PORTABLE = {
    "items": (*_TRAIT, "slots", "stack", "large", "value", "damage", "armour", "shield"),
    "abilities": _TRAIT,
    "conditions": (*_TRAIT, "hinders", "approaches", "serious"),
    "companions": (*_TRAIT[:5], "stamina", "armour", "damage", "ratings", "wage"),
}


class PackedHero(Struct, frozen=True):
    procedure: str
    """Whose sheet this is: a hero cannot change rulesets."""
    state: Patch
    keepsakes: str
    """TOML that defines what they bring from earlier adventures."""

    def library(self) -> Library:
        return read_library(Files({"keepsakes.toml": self.keepsakes})).sound()


def pack_up(crawl: Crawl) -> PackedHero:
    """Keys and other things of no worth elsewhere stay behind, and hirelings go home."""
    import tomlkit

    state, world = crawl.state, crawl.world
    if not state.ending or not ending(crawl, state.ending).win:
        raise Refused("Only a hero who has won an adventure can go on to another.")
    keepsakes: dict[str, dict[str, Any]] = {}
    keep = partial(_keep, crawl, keepsakes)
    whole = state.snapshot()
    kept = {name: whole[name] for name in _KEPT if name in whole}
    kept["items"] = {
        keep("items", item.id): state.items[item.id]
        for item in gear.carried(crawl)
        if item.value or item.damage or item.armour or item.helps or item.id in world.library.items
    }
    kept["abilities"] = {keep("abilities", id): True for id in sorted(state.abilities)}
    serious = [condition.id for condition in crawl.traits.conditions() if condition.serious]
    kept["conditions"] = {f"{HERO}.{keep('conditions', id)}": 0 for id in serious}
    kept["stats"] = {key: n for key, n in whole["stats"].items() if key.startswith(f"{HERO}.")}
    kept["rulings"] = {
        key: state.rulings[key] for key in crawl.rules.downtime.lasting_rulings(crawl)
    }
    friends = [id for id in state.party if not world.companions[id].hireling]
    kept["party"] = [keep("companions", id) for id in friends]
    return PackedHero(crawl.pack.pack.procedure, to_builtins(kept), tomlkit.dumps(keepsakes))


def _keep(crawl: Crawl, keepsakes: dict[str, dict[str, Any]], section: str, id: str) -> str:
    """Writes down what only this adventure defines, under an id that the next cannot clash with."""
    world = crawl.world
    thing: Thing = getattr(world, section)[id]
    if any(id in getattr(home, section) for home in (world.library, world.pack)):
        return id
    if id in getattr(crawl.adventure, section):
        id = "-".join((*re.findall(r"\w+", crawl.adventure.id), id))
    written = {key: getattr(thing, key) for key in _PORTABLE[section]}
    written |= {"name": thing.title, "text": crawl.prose(thing.text)}
    if table := written.get("damage"):
        keepsakes.setdefault("damage", {})[table] = list(world.damage[table])
    keepsakes.setdefault(section, {})[id] = {
        key: list(value) if isinstance(value, tuple) else value
        for key, value in written.items()
        if value is not None and value != ""
    }
    return id


def unpack(crawl: Crawl, hero: PackedHero) -> None:
    state, world = crawl.state, crawl.world
    if hero.procedure != crawl.pack.pack.procedure:
        raise Refused(
            f"This hero was made under the {hero.procedure} rules, and must go on under them."
        )
    state.write(State.decode(hero.state))
    unknown = [id for id in state.skills if id not in crawl.pack.skills]
    unknown += [id for id in state.items if id not in world.items]
    unknown += [id for id in state.abilities if id not in world.abilities]
    unknown += [id for id in state.party if id not in world.companions]
    unknown += [key for key in state.conditions if key.partition(".")[2] not in world.conditions]
    if unknown:
        raise Refused(f"This hero has what these rules do not define: {', '.join(unknown)}.")
    for id in state.party:
        crawl.rules.heroes.enlist(crawl, world.companions[id])
    crawl.then(gear.WeighPack())
    crawl.then(town.ReachTown())
