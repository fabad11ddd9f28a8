"""The words for attacking, which are the same whatever the rules make of them."""

from rushlight.game.encounter import foes, immunity, merging
from rushlight.game.items import gear
from rushlight.game.kernel.commands import Command, Step
from rushlight.game.kernel.crawl import Crawl
from rushlight.game.kernel.machine import HERO_TURN
from rushlight.game.kernel.registry import Refused, Registry
from rushlight.game.kernel.state import Foe
from rushlight.game.rolls import challenges

registry = Registry()

_MOST_BLOWS = 8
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
        foe = target(crawl, self.foe)
        challenge = crawl.rules.melee.attack(crawl, foe, self.weapon)
        if not challenge.perils:
            crawl.tell(f"{challenge.title}.", "roll")
        finishing = not (self.weapon or crawl.weighing) and _is_last_and_helpless(crawl, foe.key)
        challenges.face(crawl, challenge, at_once=True)
        if finishing:
            crawl.then(FinishOff(foe.key, _MOST_BLOWS))


def _is_last_and_helpless(crawl: Crawl, key: str) -> bool:
    left = foes.hostile(crawl)
    return (
        [foe.key for foe in left] == [key]
        and merging.is_helpless(crawl, left[0])
        and immunity.can_be_harmed(crawl, left[0])
    )


@registry.step("finish_off")
class FinishOff(Step, frozen=True):
    """Nothing is left to decide, so the blows follow one another without a prompt for each."""

    foe: str
    blows: int

    def run(self, crawl: Crawl) -> None:
        if self.blows and _is_last_and_helpless(crawl, self.foe):
            challenge = crawl.rules.melee.attack(crawl, target(crawl, self.foe), "")
            challenges.face(crawl, challenge, at_once=True)
            crawl.then(FinishOff(self.foe, self.blows - 1))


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
