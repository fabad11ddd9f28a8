"""At 0 HP: the death timer, the death roll, first aid and the last chance."""

from collections.abc import Iterator
from fractions import Fraction

from rushlight.content.pack import Pack
from rushlight.content.text import counted
from rushlight.dice.odds import percent
from rushlight.game import story
from rushlight.game.company import losing
from rushlight.game.encounter import foes
from rushlight.game.hero import party
from rushlight.game.items import gear
from rushlight.game.kernel.commands import Command
from rushlight.game.kernel.crawl import Crawl
from rushlight.game.kernel.machine import HERO_TURN
from rushlight.game.kernel.memo import kept_with_pack
from rushlight.game.kernel.registry import CLEAN, Choice, Refused, Registry
from rushlight.game.kernel.scope import Scope
from rushlight.game.kernel.state import DEAD, HERO, Challenge, Peril, Result, Roll
from rushlight.game.rolls import attempts, challenges, rulebook
from rushlight.game.time import resting, rounds
from rushlight.rules.d20 import camp, enemies, ground, harm, odds, rolling, stakes

registry = Registry()


def rounds_left(crawl: Crawl, who: str) -> int:
    return int(crawl.state.rulings.get(f"dying.{who}", 0))


def _fade(crawl: Crawl, who: str) -> None:
    """One turn of the dying: the timer counts down, and they make the death roll."""
    crawl.state.rulings[f"dying.{who}"] = rounds_left(crawl, who) - 1
    rulebook.perform(crawl, "death-roll", who)
    if not crawl.rules.harm.is_down(crawl, who):
        harm.stop_dying(crawl, who)


def _last_chance(crawl: Crawl, who: str) -> Challenge:
    title = "Cling to life" if who == HERO else party.subject(crawl, who, "cling") + " to life"
    perils = (Peril("It is not enough", fail=True),)
    return Challenge("last-chance", title, "endure", None, perils, who, forced=True)


# Companions


def companion_fades(crawl: Crawl, who: str) -> None:
    if not rounds_left(crawl, who):
        return
    crawl.tell(f"{party.subject(crawl, who, 'are', 'is')} dying.", "bad")
    _fade(crawl, who)
    if rounds_left(crawl, who) or not crawl.rules.harm.is_down(crawl, who):
        return
    harm.stop_dying(crawl, who)
    if rolling.passes_unasked(crawl, _last_chance(crawl, who)):
        crawl.tell(f"{party.subject(crawl, who, 'live')}, but needs first aid or a rest to wake.")
    else:
        losing.lose(crawl, who, DEAD)


def count_down(crawl: Crawl) -> None:
    """A dying companion's timer runs on through crawling rounds."""
    state = crawl.state
    for who in state.party:
        if (since := state.rulings.get(f"counted.{who}")) is not None and since != state.round:
            state.rulings[f"counted.{who}"] = state.round
            for _ in range(min(state.round - int(since), rounds_left(crawl, who))):
                companion_fades(crawl, who)


# First aid


def _first_aid(crawl: Crawl, patient: str) -> Challenge | None:
    """By whoever has the turn in a fight, and otherwise by whoever is best at it."""
    carers = ground.marching_order(crawl)
    if patient not in ground.fighters(crawl) or patient in carers:
        return None
    if crawl.state.phase == "fight":
        carers = [crawl.state.actor]
    kit, tries = gear.with_tag(crawl, "medicine"), []
    for who in carers:
        healer = who != HERO and "healer" in crawl.world.companions[who].tags
        edges = (("a healer", 1),) * healer + (((kit.title, 1),) if kit else ())
        title = f"First aid for {party.name(crawl, patient)}"
        title += f", by {party.name(crawl, who)}" if who != HERO else ""
        perils = (Peril("It does no good", fail=True),)
        tries.append(
            Challenge("first-aid", title, "lore", None, perils, who, (patient,), edges=edges)
        )
    return max(tries, key=lambda c: stakes.preview(crawl, c, Roll()).odds[CLEAN], default=None)


@registry.offer("first_aid", "fight", rank=61, given=lambda crawl: crawl.state.party)
@registry.offer("first_aid", "crawl", rank=8, given=lambda crawl: crawl.state.party)
@registry.offer("first_aid", "dying", rank=8)
def first_aid_choices(crawl: Crawl) -> Iterator[Choice]:
    state = crawl.state
    if state.phase == "dying":
        patients: tuple[str, ...] = (HERO,) if rounds_left(crawl, HERO) else ()
    else:
        patients = tuple(who for who in state.party if crawl.stat("hp", who) <= 0)
    for n, patient in enumerate(patients):
        if challenge := _first_aid(crawl, patient):
            command = "first aid" + (f" {patient}" if patient != HERO else "")
            default = not n and (state.phase == "dying" or not state.stance)
            yield attempts.rolling(crawl, command, challenge, FirstAid(patient), default=default)


@registry.verb(
    "first_aid",
    (*HERO_TURN, "dying"),
    words=("first aid", "tend", "stabilise"),
    nouns=lambda crawl: sorted(party.members(crawl), key=lambda each: crawl.stat("hp", each.id)),
    missing="Nobody called '{}' is with you.",
    help="bring round someone who is dying",
)
class FirstAid(Command, frozen=True):
    patient: str

    def run(self, crawl: Crawl) -> None:
        challenge = _first_aid(crawl, self.patient)
        if crawl.state.phase == "dying" and not (self.patient == HERO and rounds_left(crawl, HERO)):
            raise Refused("There is no time left for that.")
        if challenge is None:
            raise Refused("First aid is for someone at 0 HP, and needs a friend on their feet.")
        challenges.face(crawl, challenge, at_once=True)


@registry.finisher("first-aid")
def _treated(crawl: Crawl, challenge: Challenge, result: Result) -> None:
    patient = challenge.about[0]
    if result.success:
        rulebook.perform(crawl, "first-aid", patient)
    if not crawl.rules.harm.is_down(crawl, patient):
        harm.stop_dying(crawl, patient)
    elif patient == HERO:
        HoldOn().run(crawl)
    if patient != HERO:
        rounds.spend(crawl)


# The hero


def fall(crawl: Crawl) -> None:
    crawl.state.actor = HERO
    if f"dying.{HERO}" not in crawl.state.rulings:
        harm.start_dying(crawl, HERO)
    crawl.ask("fall")


@registry.question("dying")
def question(crawl: Crawl) -> str:
    if left := rounds_left(crawl, HERO):
        return f"You are dying, with {counted(left, 'round')} left. What now?"
    return "Your time is up. One roll stands between you and death."


def _chance_to_rise(crawl: Crawl) -> Fraction:
    bonus = crawl.pack.actions["death-roll"].bonus
    return _rising(crawl.pack, bonus.evaluate(Scope(crawl)) if bonus else 0)


@kept_with_pack
def _rising(pack: Pack, bonus: int) -> Fraction:
    rule = pack.actions["death-roll"]
    chances = odds.naturals(odds.dice_of(rule), 0).items()
    rising = (p for n, p in chances if (band := rule.band(n + bonus)) and band.id == "rise")
    return sum(rising, Fraction())


@registry.offer("death", "dying", rank=60)
def death_choices(crawl: Crawl) -> Iterator[Choice]:
    if rounds_left(crawl, HERO):
        rise, alone = _chance_to_rise(crawl), not _first_aid(crawl, HERO)
        label, chances = f"Hold on for a round: {percent(rise)} rise", attempts.pass_or_fail(rise)
        yield Choice("roll", label, HoldOn(), alone, ("hold on", "wait"), odds=chances)
    else:
        yield attempts.rolling(crawl, "roll", _last_chance(crawl, HERO), Cling(), default=True)
    yield Choice("give up", "Let go", GiveUp(), phrases=("die",))


@registry.verb("hold_on", ("dying",))
class HoldOn(Command, frozen=True):
    """The enemy leaves the dying alone, but not those who stand over them."""

    def run(self, crawl: Crawl) -> None:
        _fade(crawl, HERO)
        if crawl.rules.harm.is_down(crawl) and party.companions(crawl) and foes.fighters(crawl):
            crawl.encounter.engage()
            enemies.take_turn(crawl)


@registry.verb("cling", ("dying",))
class Cling(Command, frozen=True):
    def run(self, crawl: Crawl) -> None:
        challenges.face(crawl, _last_chance(crawl, HERO), at_once=True)


@registry.finisher("last-chance")
def _clung(crawl: Crawl, _challenge: Challenge, result: Result) -> None:
    if result.success:
        rulebook.perform(crawl, "last-chance")
    if crawl.rules.harm.is_down(crawl):
        GiveUp().run(crawl)
    elif not crawl.state.ending:
        harm.stop_dying(crawl, HERO)
        camp.forget(crawl)
        resting.come_round(crawl)


@registry.verb("give_up", ("dying",))
class GiveUp(Command, frozen=True):
    def run(self, crawl: Crawl) -> None:
        story.end(crawl, story.DEATH)
