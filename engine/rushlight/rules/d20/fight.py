"""A player's turn in a fight: one action and one move, or two moves."""

from msgspec import structs

from rushlight.content.passages import Way
from rushlight.content.text import capital
from rushlight.content.things import Item
from rushlight.game.encounter import foes
from rushlight.game.explore import actions, travel
from rushlight.game.hero import party
from rushlight.game.items import arms, gear
from rushlight.game.kernel.commands import Command
from rushlight.game.kernel.crawl import Crawl
from rushlight.game.kernel.machine import HERO_TURN
from rushlight.game.kernel.registry import Refused, Registry
from rushlight.game.kernel.state import Challenge, Foe, Result
from rushlight.game.rolls import challenges
from rushlight.game.time import light, rounds
from rushlight.rules import attacking
from rushlight.rules.d20 import enemies, ground, harm, moves, stakes, turns
from rushlight.rules.d20.ground import CLOSE, FAR, NEAR

_AND_STEP_BACK = "step-back"


def _weapon(crawl: Crawl, foe: Foe, id: str) -> Item:
    who = crawl.state.actor
    kept = [item for item in moves.usable(crawl, foe) if "thrown" not in item.tags]
    item = arms.named(crawl, id, who) if id else next(iter(kept), None)
    if item is None or not (arms.is_missile(item) or ground.can_reach(crawl, foe, who)):
        raise Refused(
            f"{capital(foes.the(crawl, foe))} is {ground.distance(crawl, foe, who)}, and out of "
            "reach this turn. 'advance' moves toward it, and 'wait' lets it come to you."
        )
    return item


def attack(crawl: Crawl, foe: Foe, weapon: str) -> None:
    challenges.face(crawl, moves.attack(crawl, foe, _weapon(crawl, foe, weapon)), at_once=True)


def bow_for(crawl: Crawl, foe: Foe) -> Item | None:
    return next((item for item in moves.usable(crawl, foe) if "ranged" in item.tags), None)


registry = Registry(attacking.registry)


@registry.verb(
    "skirmish",
    ("fight",),
    words=("skirmish",),
    nouns=foes.nouns,
    tools=gear.carried_nouns,
    missing=attacking.NO_FOE,
    help="split your move: strike, then step back behind a companion",
)
class Skirmish(Command, frozen=True):
    key: str
    weapon: str = ""

    def run(self, crawl: Crawl) -> None:
        if ground.has_moved(crawl):
            raise Refused("This turn's move is spent already.")
        foe = attacking.target(crawl, self.key)
        challenge = moves.attack(crawl, foe, _weapon(crawl, foe, self.weapon))
        challenge = structs.replace(challenge, about=(*challenge.about, _AND_STEP_BACK))
        challenges.face(crawl, challenge, at_once=True)


@registry.finisher("attack")
def _attacked(crawl: Crawl, challenge: Challenge, result: Result) -> None:
    who, (key, id, *after) = challenge.who, challenge.about
    tags = stakes.weapon_tags(crawl, challenge)
    if id and "thrown" in crawl.world.items[id].tags:
        light.give_up(crawl, id)
    if foe := foes.get(crawl, key):
        bonus = moves.damage_bonus(crawl, foe, who)
        if challenge.approach == "fight" and not ground.closed_with(crawl, foe):
            ground.put(crawl, foe, CLOSE, who)
        if after or (challenge.approach == "shoot" and not ground.has_moved(crawl)):
            _give_ground(crawl, who)
        foes.provoke(crawl, foe)
        if result.success:
            how = "critical" if result.critical else "rerolled" * (crawl.state.phase == "resisting")
            crawl.then(harm.WeaponHits(who, key, challenge.weapon, str(bonus), how, tuple(tags)))
    end_attack(crawl)


def end_attack(crawl: Crawl) -> None:
    turns.open_fire(crawl)
    crawl.then(turns.NextTurn())


def _give_ground(crawl: Crawl, who: str) -> None:
    pressed = len(ground.pressing(crawl, who))
    ground.step_back(crawl, who)
    if len(ground.pressing(crawl, who)) < pressed and party.companions(crawl):
        crawl.tell(f"{party.subject(crawl, who, 'step')} back out of reach.")


def _spend_move(crawl: Crawl) -> None:
    """The second move of a turn takes the place of its action."""
    if crawl.state.stance != "fighting" or ground.has_moved(crawl):
        rounds.moment(crawl)
    else:
        crawl.state.rulings["fight.moved"] = 1


@registry.verb(
    "advance",
    ("fight",),
    words=("advance", "close in", "approach", "charge"),
    help="move toward the enemy: from far to near, or from near to close",
)
class Advance(Command, frozen=True):
    def run(self, crawl: Crawl) -> None:
        who, hostile = crawl.state.actor, foes.hostile(crawl)
        if far := [foe for foe in hostile if ground.distance(crawl, foe, who) == FAR]:
            for foe in far:
                ground.put(crawl, foe, NEAR)
            crawl.tell(f"{party.subject(crawl, who, 'come')} near.")
        elif ground.distance(crawl, foe := moves.targets(crawl)[0], who) == NEAR:
            ground.put(crawl, foe, CLOSE, who)
            crawl.tell(f"{party.subject(crawl, who, 'close')} with {foes.the(crawl, foe)}.")
        else:
            raise Refused("The enemy is close already.")
        _spend_move(crawl)


@registry.verb(
    "step_back",
    ("fight",),
    words=("step back", "fall back", "withdraw"),
    help="move from close to near, so that enemies go for a companion instead",
)
class StepBack(Command, frozen=True):
    def run(self, crawl: Crawl) -> None:
        who = crawl.state.actor
        ground.step_back(crawl, who)
        kept = ", but the enemy keeps pace" * bool(ground.pressing(crawl, who))
        crawl.tell(f"{party.subject(crawl, who, 'step')} back{kept}.")
        _spend_move(crawl)


def wait(crawl: Crawl) -> None:
    if crawl.state.stance != "fighting" or not foes.fighters(crawl):
        rounds.Wait().run(crawl)
        return
    crawl.tell(f"{party.subject(crawl, crawl.state.actor, 'stand')} ready.")
    crawl.then(turns.NextTurn())


class StandReady(rounds.Wait, frozen=True):
    def run(self, crawl: Crawl) -> None:
        wait(crawl)


registry.verbs["wait"] = structs.replace(rounds.registry.verbs["wait"], command=StandReady)


@registry.verb("scatter", HERO_TURN)
class Scatter(Command, frozen=True):
    key: str

    def run(self, crawl: Crawl) -> None:
        foe = attacking.target(crawl, self.key)
        crawl.tell(f"{capital(foes.the(crawl, foe))} is kicked all over the floor.", "good")
        for each in foes.here(crawl):
            if each.key == self.key or each.toward:
                foes.update(crawl, each, toward=0, dazed=2)
        end_attack(crawl)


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
    if result.success:
        foes.calm(crawl, moves.listeners(crawl))
    else:
        crawl.state.stance = "fighting"
    crawl.then(turns.NextTurn())


@registry.finisher("action")
def _acted(crawl: Crawl, challenge: Challenge, result: Result) -> None:
    """A reaction's threats stand for the blow that it meets, so that blow is not rolled too."""
    met = next(iter((*ground.pressing(crawl, challenge.who), *foes.attackers(crawl))), None)
    reacting = crawl.world.find(challenge.about[0]).reaction
    if reacting and met:
        crawl.state.rulings[enemies.ANSWERED] = met.key
    actions.registry.finishers["action"](crawl, challenge, result)
    if reacting:
        crawl.then(turns.NextTurn())


def ignore_foes(crawl: Crawl) -> None:
    if crawl.state.stance in moves.OFF_GUARD:
        challenges.face(crawl, moves.keeping_quiet(crawl, "quiet", "Keep quiet"), at_once=True)
    else:
        crawl.state.stance = "fighting"
        crawl.then(turns.NextTurn())


@registry.finisher("quiet")
def _kept_quiet(crawl: Crawl, _challenge: Challenge, result: Result) -> None:
    if not result.success:
        crawl.state.stance = "noticed"


def leave(crawl: Crawl, way: Way) -> None:
    challenges.face(crawl, moves.leaving(crawl, way), at_once=True)


@registry.finisher("sneak")
def _sneaked(crawl: Crawl, challenge: Challenge, result: Result) -> None:
    if result.success:
        crawl.tell("You slip by unseen." if challenge.perils else "")
        travel.pass_through(crawl, crawl.place.ways[challenge.about[0]])
    else:
        crawl.state.stance = "fighting"


@registry.finisher("flee")
def _fled(crawl: Crawl, challenge: Challenge, result: Result) -> None:
    way = crawl.place.ways[challenge.about[0]]
    if result.landed(moves.PARTING_BLOW) and (foe := moves.in_the_way(crawl, way)):
        enemies.attack(crawl, foe, challenge.who)
    if following := moves.chasers(crawl) if result.landed(moves.FOLLOWED) else []:
        crawl.state.stance = "fighting"
        foes.remove(crawl, following)
        for each in following:
            foes.add(crawl, structs.replace(each, temper=each.temper or "roused"), way.to)
    travel.pass_through(crawl, way)
