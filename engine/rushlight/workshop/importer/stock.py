"""Enemies, treasure, traps and an event list, by seed."""

import re
from pathlib import Path
from typing import Any

import tomli

from rushlight.content.load import standard_library
from rushlight.workshop.importer.compose import Composition
from rushlight.workshop.importer.draft import Chance, Table, append, nest, slug
from rushlight.workshop.importer.prose import phrases

_EVENTS = 5
_PASSAGES_A_TRAP = 8


def stock(dungeon: Composition, seed: str) -> None:
    tables = tomli.loads(Path(__file__).with_name("stock.toml").read_text(encoding="utf-8"))
    chance = Chance(seed)
    told = f"{dungeon.draft.header['title']} {dungeon.story}"
    fitting = (t for t in tables["tenants"] if re.search(rf"(?i)\b(?:{t['words']})\b", told))
    tenants = next(fitting, None) or _one_of(tables["tenants"], chance)

    plan = dungeon.plan
    # The first room is left quiet, so that the hero can light a torch and look about.
    for space in plan.spaces[2:]:
        if space is plan.goal or space.narrow:
            continue
        room = dungeon.rooms[space]
        roll = chance.draw(range(1, 7))
        if roll <= 2 and not {"people", "enemies"} & room.keys():
            enemy = chance.draw(tenants["common"])
            harmless = standard_library().enemies[enemy].tier == 0
            room["enemies"] = [enemy] * (chance.roll("number", 2) if harmless else 1)
        if roll in (2, 3) or (len(space.passages) == 1 and not space.notes):
            _cache(dungeon, room, tables, chance)
    goal = dungeon.rooms[plan.goal]
    append(goal, "enemies", tenants["guardian"])
    goal["mood"] = "asleep"
    _cache(dungeon, goal, tables, chance)
    _traps(dungeon, tables["traps"], chance)

    events = {"prowler": {"omen": tenants["omen"], "do": [{"wander": 1}]}}
    for _ in range(_EVENTS):
        id = chance.draw(list(tables["events"]))
        events[id] = tables["events"][id]
    dungeon.draft.header |= {
        "event_list": dungeon.draft.define("event_lists", "dungeon", {"events": events}),
        "wandering": list(dict.fromkeys(tenants["common"])),
    }


def _one_of(options: list[Table], chance: Chance) -> Table:
    return options[chance.draw(range(len(options)))]


def _cache(dungeon: Composition, room: Table, tables: dict[str, Any], chance: Chance) -> None:
    name, value = chance.draw([tuple(card) for card in tables["treasures"]])
    treasure = slug(name, "")
    dungeon.draft.sections["items"].setdefault(treasure, {"name": name, "slots": 0, "value": value})
    holder = chance.draw(tables["caches"])
    look = chance.draw(phrases()["containers"])
    items = [treasure, chance.draw(tables["finds"])]
    nest(
        room,
        "features",
        holder,
        {"name": holder, "text": look, "items": items},
    )


def _traps(dungeon: Composition, traps: list[Table], chance: Chance) -> None:
    open_ways = [passage for passage in dungeon.plan.passages[1:] if not passage.barrier]
    for _ in range(-(-len(open_ways) // _PASSAGES_A_TRAP)):
        passage = chance.draw(open_ways)
        trap = dict(_one_of(traps, chance))
        tell = trap.pop("tell").format(way=dungeon.directions[passage])
        dungeon.rooms[passage.near]["text"] += f" {tell}"
        dungeon.exits[passage]["trap"] = dungeon.draft.define("traps", trap.pop("name"), trap)
