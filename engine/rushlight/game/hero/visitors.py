"""What one run leaves for a later delve: a foe that got away, or a dead hero's bones."""

from string import Template
from typing import Any

from msgspec import Struct

from rushlight.content.templates import escaped
from rushlight.content.towns import Remains
from rushlight.game.encounter import foes
from rushlight.game.hero.keepsakes import Keepsakes
from rushlight.game.items import gear
from rushlight.game.kernel.crawl import Crawl
from rushlight.game.kernel.scope import Scope

MASTER = "master"
"""The tag of an enemy that bears a grudge if it is left alive."""
_MOST_GEAR = 6


class Visitor(Struct, frozen=True):
    id: str
    """The enemy's, or that of the token which lies with the bones."""
    name: str
    entries: dict[str, dict[str, Any]] = {}
    """TOML tables by section and id, for all that the standard library lacks."""
    items: tuple[str, ...] = ()
    epitaph: str = ""


def foe_at_large(crawl: Crawl, known: Visitor | None) -> Visitor | None:
    """The worst that got away in this run. Else the `known` one, unless it has been slain."""
    state, enemies = crawl.state, crawl.world.enemies
    loose = [id for id in enemies if foes.ESCAPED + id in state.done]
    for room in crawl.adventure.rooms:
        for foe in foes.here(crawl, room):
            enemy = enemies[foe.enemy]
            at_peace = enemy.peaceful and enemy.peaceful.evaluate(Scope(crawl))
            if MASTER in enemy.tags and foe.temper != "calm" and not at_peace:
                loose.append(foe.enemy)
    worst = max(loose, key=lambda id: enemies[id].tier, default="")
    if not worst or (known and worst == known.id):
        return None if known and state.slain.get(known.id) else known
    keepsakes = Keepsakes(crawl)
    return Visitor(keepsakes.bring("enemies", worst), enemies[worst].the, keepsakes.sections)


def bones(crawl: Crawl, remains: Remains, token: str) -> Visitor:
    """With the best of what the hero carried. `token` is an id of the finder's choosing."""
    keepsakes, name = Keepsakes(crawl), crawl.state.name
    # What the pack defines would mean nothing to a hero of another ruleset.
    worth = [item for item in gear.carried(crawl) if item.value and item.id not in crawl.pack.items]
    worth.sort(key=lambda item: -item.value)
    items = [keepsakes.bring("items", item.id) for item in worth[:_MOST_GEAR]]
    keepsakes.sections.setdefault("items", {})[token] = {
        "name": Template(remains.token).safe_substitute(name=name),
        "text": Template(remains.text).safe_substitute(name=escaped(name)),
        "proper": True,
        "slots": 0,
        "value": 1,
        "aliases": list(remains.aliases),
        "tags": list(remains.tags),
        "taken": [{"say": remains.taken}, {"reward": 1}],
    }
    epitaph = Template(remains.epitaph).safe_substitute(name=name, place=crawl.adventure.title)
    return Visitor(token, name, keepsakes.sections, (token, *items), epitaph)
