"""What comes of attacks, reactions and setups, and who has the spotlight afterwards."""

from rushlight.content.things import Item
from rushlight.game.company import acting
from rushlight.game.encounter import foes, risks, wounds
from rushlight.game.encounter.spotlight import melee
from rushlight.game.items import arms
from rushlight.game.kernel.commands import Command, Step
from rushlight.game.kernel.crawl import Crawl
from rushlight.game.kernel.registry import Registry
from rushlight.game.kernel.ruleset import Blow
from rushlight.game.kernel.state import HERO, LIMITED, STANDARD, Challenge, Peril, Result
from rushlight.game.kernel.throws import shown
from rushlight.game.rolls import challenges
from rushlight.game.time import light

registry = Registry()


def _in_hand(crawl: Crawl, challenge: Challenge) -> Item:
    """With no item named it is bare hands, or a companion's own weapon."""
    id = challenge.about[1]
    return crawl.world.items[id] if id else arms.weapons(crawl, challenge.who)[-1]


@registry.finisher("attack")
def _attacked(crawl: Crawl, challenge: Challenge, result: Result) -> None:
    state, (key, id) = crawl.state, challenge.about
    weapon = _in_hand(crawl, challenge)
    tags = arms.tags(crawl, weapon)
    if challenge.perils and (toll := risks.opposition(crawl).toll):
        crawl.tell("There are too many to keep off.", "bad")
        crawl.rules.harm.hurt(crawl, challenge.who, toll, LIMITED, key.partition("#")[0])
    if "thrown" in weapon.tags:
        light.give_up(crawl, id)
    if challenge.approach == "fight":
        state.engaged = challenge.who
    if foe := foes.get(crawl, key):
        foes.provoke(crawl, foe)
    crawl.encounter.engage()
    if result.success and not state.ending and (foe := foes.get(crawl, key)):
        second = arms.off_hand(crawl, weapon, challenge.who)
        tables = (weapon.damage, second.damage) if second else (weapon.damage,)
        blow = Blow(challenge.who, id)
        wounds.strike(crawl, foe, tables, result.effect, tags, result.critical, blow)
    crawl.rules.turns.end_move(crawl, challenge, result)


@registry.step("contest")
class Contest(Step, frozen=True):
    """A threat seizes the spotlight after landing in full, or on a die no higher than its lead."""

    why: str

    def run(self, crawl: Crawl) -> None:
        state = crawl.state
        if not state.attacker and state.stance == "fighting" and foes.attackers(crawl):
            if self.why == "landed":
                crawl.rules.turns.press(crawl)
            elif int(self.why) > 0:
                faces = crawl.roll("spotlight", 1)
                crawl.tell(f"Outmatched by {self.why}: {shown(faces)}", "roll")
                if faces[0] <= int(self.why):
                    crawl.rules.turns.press(crawl)
        if not state.attacker:
            state.seizures, state.actor = 0, HERO


@registry.verb("react", ("threat",))
class React(Command, frozen=True):
    how: str

    def run(self, crawl: Crawl) -> None:
        challenges.face(crawl, melee.reaction(crawl, self.how), at_once=True)


@registry.finisher("react")
def _reacted(crawl: Crawl, challenge: Challenge, result: Result) -> None:
    key = challenge.about[0]
    if not any(result.levels):
        crawl.tell("The blow comes to nothing.", "good")
    if result.critical and (foe := foes.get(crawl, key)):
        weapon = _in_hand(crawl, challenge)
        crawl.tell("A riposte!", "good")
        tags, blow = arms.tags(crawl, weapon), Blow(challenge.who, weapon.id)
        wounds.strike(crawl, foe, (weapon.damage,), STANDARD, tags, blow=blow)
    after_reaction(crawl, result)


def after_reaction(crawl: Crawl, result: Result) -> None:
    crawl.state.attacker = ""
    crawl.then(Contest("landed" if result.in_full else "0"))


def unresisted(crawl: Crawl) -> tuple[Peril, int]:
    """The blow in full, so that standing still is never softer than a reaction that fails."""
    judge, challenge = crawl.rules.judge, melee.reactions(crawl)[0][1]
    levels = judge.preview(crawl, *judge.opening(crawl, challenge)).levels
    return challenge.perils[0], levels[0] if levels else STANDARD


@registry.verb("take_it", ("threat",))
class TakeIt(Command, frozen=True):
    def run(self, crawl: Crawl) -> None:
        challenges.land(crawl, melee.reactions(crawl)[0][1], *unresisted(crawl))
        after_reaction(crawl, Result())


@registry.verb("setup", ("fight",))
class SetUp(Command, frozen=True):
    gain: str

    def run(self, crawl: Crawl) -> None:
        challenges.face(crawl, melee.setup(crawl, self.gain), at_once=True)


@registry.finisher("setup")
def _set_up(crawl: Crawl, challenge: Challenge, result: Result) -> None:
    if result.success:
        gain = challenge.about[0]
        crawl.state.engaged = challenge.who
        crawl.tell("The opening is made.", "good")
        if challenge.who != HERO:
            crawl.state.boons.add(gain)
            crawl.state.boons[f"{gain}.by.{challenge.who}"] = 1
        elif (ally := melee.set_up_for(crawl)) != HERO:
            crawl.then(acting.Act(ally, gain))
    crawl.rules.turns.end_move(crawl, challenge, result)
