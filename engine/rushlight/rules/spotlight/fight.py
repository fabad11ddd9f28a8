"""Making the moves of a fight, and what comes of them."""

from msgspec import structs

from rushlight.content.text import capital
from rushlight.content.things import Item
from rushlight.game.encounter import encounters, foes
from rushlight.game.explore import travel
from rushlight.game.items import arms
from rushlight.game.kernel.commands import Command, Step
from rushlight.game.kernel.crawl import Crawl
from rushlight.game.kernel.machine import HERO_TURN
from rushlight.game.kernel.registry import Refused, Registry
from rushlight.game.kernel.state import HERO, LIMITED, STANDARD, Challenge, Foe, Result
from rushlight.game.kernel.throws import shown
from rushlight.game.rolls import challenges
from rushlight.game.time import light, rounds
from rushlight.rules import attacking
from rushlight.rules.spotlight import moves
from rushlight.rules.spotlight.moves import rules_of


def attack(crawl: Crawl, foe: Foe, weapon: str) -> None:
    who = crawl.state.actor
    item = arms.named(crawl, weapon, who) if weapon else moves.first_weapon(crawl, foe)
    challenge = moves.attack(crawl, foe, item)
    if not challenge.perils:
        crawl.tell(f"{challenge.title}: no roll is needed.", "roll")
    challenges.face(crawl, challenge, at_once=True)


def bow_for(crawl: Crawl, _foe: Foe) -> Item | None:
    return moves.best_weapon(crawl, ranged=True)


registry = Registry(attacking.registry)
registry.verbs["go"] = structs.replace(travel.registry.verbs["go"], phases=(*HERO_TURN, "threat"))


def _in_hand(crawl: Crawl, challenge: Challenge) -> Item:
    """With no item named it is bare hands, or a companion's own weapon."""
    id = challenge.about[1]
    return crawl.world.items[id] if id else arms.weapons(crawl, challenge.who)[-1]


@registry.finisher("attack")
def _attacked(crawl: Crawl, challenge: Challenge, result: Result) -> None:
    state, (key, id) = crawl.state, challenge.about
    weapon = _in_hand(crawl, challenge)
    tags = arms.tags(crawl, weapon)
    if challenge.perils and (toll := moves.opposition(crawl).toll):
        crawl.tell("There are too many to keep off.", "bad")
        crawl.rules.harm(crawl, challenge.who, toll, LIMITED, key.partition("#")[0])
    if "thrown" in weapon.tags:
        light.give_up(crawl, id)
    if challenge.approach == "fight":
        state.engaged = challenge.who
    if foe := foes.get(crawl, key):
        foes.provoke(crawl, foe)
    state.stance = "fighting"
    if result.success and not state.ending and (foe := foes.get(crawl, key)):
        second = arms.off_hand(crawl, weapon, challenge.who)
        tables = (weapon.damage, second.damage) if second else (weapon.damage,)
        crawl.rules.strike(crawl, foe, tables, result.effect, tags, result.critical)
    after_move(crawl, challenge, result)


def after_move(crawl: Crawl, challenge: Challenge, result: Result) -> None:
    """An exchange on the hero's spotlight ends, and the enemy may take it."""
    crawl.state.seizures = 0
    crawl.then(encounters.EndExchange())
    gap = (challenge.tier or 0) - rules_of(crawl).rating(crawl, challenge)
    crawl.then(Contest("landed" if result.in_full else str(gap)))


@registry.step("contest")
class Contest(Step, frozen=True):
    """A threat seizes the spotlight after landing in full, or on a die no higher than its lead."""

    why: str

    def run(self, crawl: Crawl) -> None:
        state = crawl.state
        if not state.attacker and state.stance == "fighting" and foes.attackers(crawl):
            if self.why == "landed":
                rules_of(crawl).press(crawl)
            elif int(self.why) > 0:
                faces = crawl.roll("spotlight", 1)
                crawl.tell(f"Outmatched by {self.why}: {shown(faces)}", "roll")
                if faces[0] <= int(self.why):
                    rules_of(crawl).press(crawl)
        if not state.attacker:
            state.seizures, state.actor = 0, HERO


@registry.verb("react", ("threat",))
class React(Command, frozen=True):
    how: str

    def run(self, crawl: Crawl) -> None:
        challenges.face(crawl, moves.reaction(crawl, self.how), at_once=True)


@registry.finisher("react")
def _reacted(crawl: Crawl, challenge: Challenge, result: Result) -> None:
    key = challenge.about[0]
    if not any(result.levels):
        crawl.tell("The blow comes to nothing.", "good")
    if result.critical and (foe := foes.get(crawl, key)):
        weapon = _in_hand(crawl, challenge)
        crawl.tell("A riposte!", "good")
        crawl.rules.strike(crawl, foe, (weapon.damage,), STANDARD, arms.tags(crawl, weapon))
    after_reaction(crawl, result)


def after_reaction(crawl: Crawl, result: Result) -> None:
    crawl.state.attacker = ""
    crawl.then(Contest("landed" if result.in_full else "0"))


@registry.verb("take_it", ("threat",))
class TakeIt(Command, frozen=True):
    def run(self, crawl: Crawl) -> None:
        challenge = moves.reaction(crawl, "dodge")
        challenges.land(crawl, challenge, challenge.perils[0], STANDARD)
        after_reaction(crawl, Result())


@registry.step("slip_away")
class SlipAway(Step, frozen=True):
    heading: str

    def run(self, crawl: Crawl) -> None:
        challenges.face(crawl, moves.leaving(crawl, crawl.place.ways[self.heading]), at_once=True)


@registry.finisher("sneak")
def _sneaked(crawl: Crawl, challenge: Challenge, result: Result) -> None:
    if not result.success:
        rules_of(crawl).press(crawl)
        return
    crawl.tell("You slip by unseen." if challenge.perils else "")
    travel.pass_through(crawl, crawl.place.ways[challenge.about[0]])
    if result.slow:
        crawl.then(rounds.Round())


@registry.finisher("flee")
def _fled(crawl: Crawl, challenge: Challenge, result: Result) -> None:
    way = crawl.place.ways[challenge.about[0]]
    following = moves.chasers(crawl) if result.landed("followed") > LIMITED else []
    if challenge.perils and not any(result.levels):
        crawl.tell("You get clean away.", "good")
    encounters.leave_behind(crawl)
    foes.remove(crawl, following)
    for foe in following:
        foes.add(crawl, structs.replace(foe, temper=foe.temper or "roused"), way.to)
    travel.pass_through(crawl, way)


@registry.verb(
    "parley", ("fight",), words=("parley", "negotiate"), help="talk your way out of a fight"
)
class Parley(Command, frozen=True):
    def run(self, crawl: Crawl) -> None:
        if not moves.listeners(crawl):
            raise Refused("Nothing here can be reasoned with.")
        challenges.face(crawl, moves.parley(crawl), at_once=True)


@registry.finisher("parley")
def _parleyed(crawl: Crawl, _challenge: Challenge, result: Result) -> None:
    crawl.state.seizures = 0
    if result.success:
        foes.calm(crawl, moves.listeners(crawl))
    else:
        crawl.state.stance = "fighting"
    crawl.then(encounters.EndExchange())
    crawl.then(Contest("0" if result.success else "landed"))


@registry.verb("scatter", HERO_TURN)
class Scatter(Command, frozen=True):
    key: str

    def run(self, crawl: Crawl) -> None:
        challenges.face(
            crawl, moves.scatter(crawl, attacking.target(crawl, self.key)), at_once=True
        )


@registry.finisher("scatter")
def _scattered(crawl: Crawl, challenge: Challenge, result: Result) -> None:
    if foe := foes.get(crawl, challenge.about[0]):
        crawl.tell(f"{capital(foes.the(crawl, foe))} is kicked all over the floor.", "good")
        for each in foes.here(crawl):
            if each.key == foe.key or each.toward:
                foes.update(crawl, each, toward=0, dazed=2)
    after_move(crawl, challenge, result)


@registry.verb("setup", ("fight",))
class SetUp(Command, frozen=True):
    gain: str

    def run(self, crawl: Crawl) -> None:
        challenges.face(crawl, moves.setup(crawl, self.gain), at_once=True)


@registry.finisher("setup")
def _set_up(crawl: Crawl, challenge: Challenge, result: Result) -> None:
    crawl.state.boons[challenge.about[0]] = 1
    crawl.state.engaged = challenge.who
    crawl.tell("The opening is made.", "good")
    after_move(crawl, challenge, result)


@registry.step("announce")
class Announce(Step, frozen=True):
    def run(self, crawl: Crawl) -> None:
        """Told last, and only if both sides are still standing."""
        state = crawl.state
        if foe := foes.get(crawl, state.attacker):
            crawl.tell(f"{capital(foes.the(crawl, foe))} seizes the spotlight.", "foe")
        if state.actor != HERO and crawl.rules.is_down(crawl, state.actor):
            state.actor = HERO
