"""A player's turn in a fight: one action and one move, or two moves."""

from collections.abc import Iterator, Sequence
from functools import partial

from msgspec import structs

from rushlight.content.passages import Way
from rushlight.content.text import capital
from rushlight.content.things import Item
from rushlight.game.encounter import attacking, foes, intents, menu, risks
from rushlight.game.explore import actions
from rushlight.game.hero import party
from rushlight.game.items import arms, gear
from rushlight.game.kernel.commands import Command
from rushlight.game.kernel.crawl import Crawl
from rushlight.game.kernel.registry import Choice, Refused, Registry
from rushlight.game.kernel.state import Challenge, Foe, Peril, Result
from rushlight.game.rolls import attempts, challenges
from rushlight.game.time import light, rounds
from rushlight.rules.d20 import advice, attacks, enemies, ground, harm, stakes
from rushlight.rules.d20.ground import CLOSE, FAR, NEAR

_AND_STEP_BACK = "step-back"
_PARTING_BLOW = "a parting blow"


def _weapon(crawl: Crawl, foe: Foe, id: str) -> Item:
    who = crawl.state.actor
    kept = [item for item, _ in attacks.usable(crawl, foe) if "thrown" not in item.tags]
    item = arms.named(crawl, id, who) if id else next(iter(kept), None)
    if item is None or not (arms.is_missile(item) or ground.can_reach(crawl, foe, who)):
        raise Refused(
            f"{capital(foes.the(crawl, foe))} is {ground.distance(crawl, foe, who)}, and out of "
            "reach this turn. 'advance' moves toward it, and 'wait' lets it come to you."
        )
    return item


registry = Registry()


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
        challenge = attacks.attack(crawl, foe, _weapon(crawl, foe, self.weapon))
        challenge = structs.replace(challenge, about=(*challenge.about, _AND_STEP_BACK))
        challenges.face(crawl, challenge, at_once=True)


@registry.finisher("attack")
def _attacked(crawl: Crawl, challenge: Challenge, result: Result) -> None:
    who, (key, id, *after) = challenge.who, challenge.about
    tags = (*stakes.weapon_tags(crawl, challenge), harm.WITH + id)
    if id and "thrown" in crawl.world.items[id].tags:
        light.give_up(crawl, id)
    if foe := foes.get(crawl, key):
        bonus = attacks.damage_bonus(crawl, foe, who)
        if challenge.approach == "fight" and not ground.closed_with(crawl, foe):
            ground.put(crawl, foe, CLOSE, who)
        if after or (challenge.approach == "shoot" and not ground.has_moved(crawl)):
            _give_ground(crawl, who)
        foes.provoke(crawl, foe)
        if result.success:
            how = (
                "critical"
                if result.critical
                else ("rerolled" if crawl.state.phase == "resisting" else "")
            )
            crawl.then(harm.WeaponHits(who, key, challenge.weapon, str(bonus), how, tags))
    crawl.rules.turns.end_move(crawl, challenge, result)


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
        elif ground.distance(crawl, foe := attacks.targets(crawl)[0], who) == NEAR:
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
        kept = ", but the enemy keeps pace" if ground.pressing(crawl, who) else ""
        crawl.tell(f"{party.subject(crawl, who, 'step')} back{kept}.")
        _spend_move(crawl)


_TRADES = {
    attempts.RECKLESS: (1, "you hit more often, and so do they"),
    attempts.CAREFUL: (-1, "you hit less often, and so do they"),
}


def _traded(crawl: Crawl, option: str, key: str) -> Challenge:
    foe = attacking.target(crawl, key)
    weapon = _weapon(crawl, foe, "")
    challenge = next(each for item, each in attacks.usable(crawl, foe) if item is weapon)
    return structs.replace(challenge, edges=(*challenge.edges, (option, _TRADES[option][0])))


@registry.verb("trade_guard", ("fight",))
class TradeGuard(Command, frozen=True):
    """An attack with advantage or disadvantage. The enemy has the same until the next turn."""

    kind = "attack"

    option: str
    foe: str

    def run(self, crawl: Crawl) -> None:
        challenge = _traded(crawl, self.option, self.foe)
        crawl.state.rulings[enemies.OPEN + crawl.state.actor] = _TRADES[self.option][0]
        challenges.face(crawl, challenge, at_once=True)


@registry.offer("risk", "fight", rank=11)
def risk_choices(crawl: Crawl) -> Iterator[Choice]:
    foe = attacks.targets(crawl)[0]
    if (
        crawl.state.stance == "fighting"
        and foes.attackers(crawl)
        and ground.can_reach(crawl, foe, crawl.state.actor)
    ):
        for option, (_, gain) in _TRADES.items():
            challenge, order = _traded(crawl, option, foe.key), TradeGuard(option, foe.key)
            title, phrases = f"Attack {option}ly", menu.RISK_PHRASES[option]
            yield attempts.rolling(
                crawl, option, challenge, order, title=title, gain=gain, phrases=phrases
            )


@registry.offer("footwork", "fight", rank=15)
def footwork_choices(crawl: Crawl) -> Iterator[Choice]:
    who = crawl.state.actor
    last = "ends the turn" if ground.has_moved(crawl) else "your move"
    if not any(ground.can_reach(crawl, foe, who) for foe in foes.fighters(crawl)):
        yield Choice("wait", "Stand ready", rounds.Wait())
        label = f"Advance ({last})" if crawl.state.stance == "fighting" else "Advance"
        yield Choice("advance", label, Advance())
    elif party.companions(crawl) and ground.pressing(crawl, who) and not ground.has_moved(crawl):
        yield Choice("step back", f"Step back ({last})", StepBack())


@registry.offer("reactions", "fight", rank=21)
def reaction_choices(crawl: Crawl) -> list[Choice]:
    """An adventure's ways of meeting an attack. With turns, they are actions like any other."""
    written = (*crawl.place.room.actions.values(), *crawl.traits.actions())
    if crawl.state.stance != "fighting" or not foes.attackers(crawl):
        return []
    return [
        actions.choice(crawl, a) for a in written if a.reaction and actions.is_on_offer(crawl, a)
    ]


def _facing(crawl: Crawl, foe: Foe) -> str:
    who, close = crawl.state.actor, ground.closed_with(crawl, foe)
    where = ground.distance(crawl, foe, who)
    if close not in ("", who):
        where = f"close to {party.name(crawl, close)}"
    if not ground.is_lit(crawl, foe):
        return f"{foes.the(crawl, foe)} ({where}, beyond your light)"
    return f"{foes.the(crawl, foe)} ({crawl.rules.wording.health(crawl, foe)}, {where})"


class Melee:
    """Close, near and far."""

    registry = registry
    enemies_roll = True
    targets = staticmethod(attacks.targets)
    chasers = staticmethod(attacks.chasers)
    foe_attacks = staticmethod(enemies.move_and_attack)
    advise = staticmethod(advice.advise)

    def attack(self, crawl: Crawl, foe: Foe, weapon: str) -> Challenge:
        return attacks.attack(crawl, foe, _weapon(crawl, foe, weapon))

    def weapons(self, crawl: Crawl, foe: Foe, first: bool) -> list[tuple[str, Challenge]]:
        """The best weapon, any that it is weak to, and for the first target, any flask."""
        found = []
        weak = (*(arms.weaknesses(crawl, foe) if foe.form else ()), *intents.breakers(crawl, foe))
        for n, (weapon, challenge) in enumerate(attacks.usable(crawl, foe)):
            thrown = "thrown" in weapon.tags
            if not n or (thrown and first) or (weak and arms.bites(crawl, weapon, weak)):
                found.append((weapon.id if n or thrown else "", challenge))
        return found

    def in_hand(self, crawl: Crawl) -> Item:
        return arms.in_hand(crawl, crawl.state.actor)

    def bow_for(self, crawl: Crawl, foe: Foe) -> Item | None:
        return next((item for item, _ in attacks.usable(crawl, foe) if "ranged" in item.tags), None)

    def take_place(self, crawl: Crawl, who: str, foe: Foe | None) -> bool:
        if foe is None:
            ground.step_back(crawl, who)
        elif ground.distance(crawl, foe, who) == FAR:
            ground.put(crawl, foe, NEAR)
            return False
        elif not ground.closed_with(crawl, foe):
            ground.put(crawl, foe, CLOSE, who)
        return True

    def sleepers_edge(self, crawl: Crawl) -> tuple[str, int]:
        return "they are asleep", 1

    def parting_blow(self, crawl: Crawl, way: Way) -> Peril | None:
        foe = attacks.in_the_way(crawl, way)
        if foe is None:
            return None
        return Peril(f"{capital(foes.the(crawl, foe))} strikes as you run", tag=_PARTING_BLOW)

    def break_away(self, crawl: Crawl, challenge: Challenge, result: Result) -> list[Foe]:
        way = crawl.place.ways[challenge.about[0]]
        if result.landed(_PARTING_BLOW) and (foe := attacks.in_the_way(crawl, way)):
            enemies.attack(crawl, foe, challenge.who)
        if following := risks.followers(crawl, result):
            crawl.encounter.engage()
        return following

    def facing(self, crawl: Crawl, hostile: Sequence[Foe]) -> str:
        if light.is_dark(crawl):
            return "something in the dark"
        return menu.roll_call(hostile, partial(_facing, crawl))
