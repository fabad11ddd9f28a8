"""The words for attacking, which are the same whatever the rules make of them."""

from rushlight.game.encounter import foes
from rushlight.game.items import gear
from rushlight.game.kernel.commands import Command
from rushlight.game.kernel.crawl import Crawl
from rushlight.game.kernel.machine import HERO_TURN
from rushlight.game.kernel.registry import Refused, Registry
from rushlight.game.kernel.state import Foe
from rushlight.game.rolls import challenges

registry = Registry()

NO_FOE = "There is no '{}' to fight here."


def target(crawl: Crawl, key: str) -> Foe:
    foe = foes.get(crawl, key)
    if foe is None:
        raise Refused("That enemy is no longer here.")
    return foe


@registry.verb(
    "attack",
    HERO_TURN,
    words=("attack", "fight", "hit", "kill", "strike", "stab"),
    nouns=foes.nouns,
    tools=gear.carried_nouns,
    missing=NO_FOE,
    help="attack an enemy: 'attack wolf', 'attack sludge with torch'",
)
class Attack(Command, frozen=True):
    foe: str
    weapon: str = ""

    def run(self, crawl: Crawl) -> None:
        challenge = crawl.rules.melee.attack(crawl, target(crawl, self.foe), self.weapon)
        if not challenge.perils:
            crawl.tell(f"{challenge.title}: no roll is needed.", "roll")
        challenges.face(crawl, challenge, at_once=True)


@registry.verb(
    "shoot",
    HERO_TURN,
    words=("shoot", "fire at"),
    nouns=foes.nouns,
    missing=NO_FOE,
    help="use a bow or sling",
)
class Shoot(Command, frozen=True):
    foe: str

    def run(self, crawl: Crawl) -> None:
        bow = crawl.rules.melee.bow_for(crawl, target(crawl, self.foe))
        if bow is None:
            raise Refused("You have nothing to shoot with.")
        Attack(self.foe, bow.id).run(crawl)


@registry.verb(
    "throw",
    HERO_TURN,
    words=("throw", "hurl"),
    nouns=gear.carried_nouns,
    tools=foes.nouns,
    missing="You are carrying no '{}'.",
    help="throw a flask at an enemy",
)
class Hurl(Command, frozen=True):
    item: str
    foe: str = ""

    def run(self, crawl: Crawl) -> None:
        item, aimed = crawl.world.items[self.item], crawl.rules.melee.targets(crawl)
        if "thrown" not in item.tags or not (self.foe or aimed):
            raise Refused(f"Throwing {item.the} here would only lose it.")
        Attack(self.foe or aimed[0].key, item.id).run(crawl)
