"""The words for attacking, which are the same whatever the rules make of them."""

from collections.abc import Callable, Sequence

from rushlight.content.things import Item
from rushlight.game.encounter import foes
from rushlight.game.items import gear
from rushlight.game.kernel.crawl import Crawl
from rushlight.game.kernel.machine import HERO_TURN
from rushlight.game.kernel.registry import Refused, Registry
from rushlight.game.kernel.state import Foe

NO_FOE = "There is no '{}' to fight here."


def target(crawl: Crawl, key: str) -> Foe:
    foe = foes.get(crawl, key)
    if foe is None:
        raise Refused("That enemy is no longer here.")
    return foe


def verbs(
    attack: Callable[[Crawl, Foe, str], None],
    bow_for: Callable[[Crawl, Foe], Item | None],
    targets: Callable[[Crawl], Sequence[Foe]],
) -> Registry:
    """`attack` gets the id of the weapon that was named, or an empty one to choose for itself."""
    registry = Registry()

    @registry.verb(
        "attack",
        HERO_TURN,
        words=("attack", "fight", "hit", "kill", "strike", "stab"),
        nouns=foes.nouns,
        tools=gear.carried_nouns,
        missing=NO_FOE,
        help="attack an enemy: 'attack wolf', 'attack sludge with torch'",
    )
    def strike(crawl: Crawl, key: str, weapon: str = "") -> None:
        attack(crawl, target(crawl, key), weapon)

    @registry.verb(
        "shoot",
        HERO_TURN,
        words=("shoot", "fire at"),
        nouns=foes.nouns,
        missing=NO_FOE,
        help="use a bow or sling",
    )
    def shoot(crawl: Crawl, key: str) -> None:
        bow = bow_for(crawl, target(crawl, key))
        if bow is None:
            raise Refused("You have nothing to shoot with.")
        strike(crawl, key, bow.id)

    @registry.verb(
        "throw",
        HERO_TURN,
        words=("throw", "hurl"),
        nouns=gear.carried_nouns,
        tools=foes.nouns,
        missing="You are carrying no '{}'.",
        help="throw a flask at an enemy",
    )
    def throw(crawl: Crawl, id: str, key: str = "") -> None:
        item, aimed = crawl.world.items[id], targets(crawl)
        if "thrown" not in item.tags or not (key or aimed):
            raise Refused(f"Throwing {item.the} here would only lose it.")
        strike(crawl, key or aimed[0].key, id)

    return registry
