"""First aid, dying and the death roll."""

from collections.abc import Iterator
from fractions import Fraction

from rushlight.content.pack import Pack
from rushlight.content.standard import IDS
from rushlight.dice.odds import percents
from rushlight.game import story
from rushlight.game.encounter import foes
from rushlight.game.hero import party
from rushlight.game.items import gear
from rushlight.game.kernel.commands import Command
from rushlight.game.kernel.crawl import Crawl
from rushlight.game.kernel.machine import AT_LEISURE
from rushlight.game.kernel.memo import kept_with_pack
from rushlight.game.kernel.registry import Choice, Odds, Refused, Registry
from rushlight.game.kernel.scope import Scope
from rushlight.game.kernel.state import HERO, LIMITED, Challenge, Peril, Result, Roll
from rushlight.game.rolls import attempts, challenges, rulebook
from rushlight.game.time import resting, rounds
from rushlight.rules.core.stakes import HEALER, skill_for

registry = Registry()


def _first_aid(crawl: Crawl, patient: str) -> Challenge | None:
    """By whoever is best at it. The unskilled try only with a kit, or on someone who is down."""
    if not crawl.rules.harm.is_hurt(crawl, patient) or f"treated.{patient}" in crawl.state.rulings:
        return None
    down, kit = crawl.rules.harm.is_down(crawl, patient), gear.with_tag(crawl, "medicine")
    if kit:
        perils = [Peril(f"You use up {kit.the}", tag="kit used up")]
    else:
        perils = [
            Peril("It makes the injury worse", IDS.unarmed, fail=True, victim=patient * (not down))
        ]
    if down:
        perils = [Peril("It is not enough", fail=True), *perils[: bool(kit)]]
    title = f"First aid for {party.name(crawl, patient) if patient != HERO else crawl.state.name}"
    carers = [
        *([HERO] if not crawl.rules.harm.is_down(crawl) else []),
        *(c.id for c in party.companions(crawl)),
    ]
    tries = [
        Challenge("first-aid", title, "lore", None, tuple(perils), who, (patient,), skill=HEALER)
        for who in carers
    ]
    best = max(tries, key=lambda each: skill_for(crawl, each, Roll())[2], default=None)
    return best if best and (kit or down or skill_for(crawl, best, Roll())[2]) else None


def _anyone_could_try(crawl: Crawl) -> bool:
    state = crawl.state
    skilled = any("healer" in crawl.pack.skills[id].tags for id in state.skills)
    kit = gear.with_tag(crawl, "medicine")
    return bool(skilled or kit or state.party or state.phase == "dying")


@registry.offer("first_aid", "crawl", "dying", rank=55, given=_anyone_could_try)
def first_aid_choices(crawl: Crawl) -> Iterator[Choice]:
    dying = crawl.state.phase == "dying"
    for patient in (HERO,) if dying else (HERO, *crawl.state.party):
        if challenge := _first_aid(crawl, patient):
            command = "first aid" + (f" {patient}" if patient != HERO else "")
            yield attempts.rolling(crawl, command, challenge, FirstAid(patient), default=dying)


@registry.verb(
    "first_aid",
    (*AT_LEISURE, "dying"),
    words=("first aid", "bandage", "tend"),
    nouns=party.members,
    help="treat an injury, once",
)
class FirstAid(Command, frozen=True):
    patient: str

    def run(self, crawl: Crawl) -> None:
        challenge = _first_aid(crawl, self.patient)
        if challenge is None:
            raise Refused(
                "First aid needs an injury not yet treated, and a healer or a healer's kit."
            )
        challenges.face(crawl, challenge, at_once=True)


@registry.finisher("first-aid")
def _treated(crawl: Crawl, challenge: Challenge, result: Result) -> None:
    patient = challenge.about[0]
    crawl.state.rulings[f"treated.{patient}"] = 1
    if result.landed("kit used up") > LIMITED and (kit := gear.with_tag(crawl, "medicine")):
        gear.lose(crawl, kit.id)
    if result.success and crawl.rules.harm.is_down(crawl, patient):
        crawl.rules.harm.heal(crawl, patient, crawl.number("revived_stamina"))
    elif result.success:
        rulebook.perform(crawl, "first-aid", patient)
    if not foes.fighters(crawl):
        rounds.spend(crawl)


def fall(crawl: Crawl) -> None:
    crawl.state.attacker, crawl.state.actor = "", HERO
    if crawl.stat("luck") > 0 or _first_aid(crawl, HERO):
        crawl.ask("fall")
    else:
        crawl.tell("You are down, with no Luck left to push.", "bad")
        story.end(crawl, story.DEATH)


@registry.question("dying")
def question(_crawl: Crawl) -> str:
    return "You are down, and dying. Death is on its way. What now?"


@registry.offer("death", "dying", rank=60)
def death_choices(crawl: Crawl) -> Iterator[Choice]:
    if crawl.stat("luck") > 0:
        words, odds = _death_odds(crawl)
        label = f"Push your Luck against death: {words}"
        default = not _first_aid(crawl, HERO)
        yield Choice("push luck", label, DeathRoll(), default, ("push", "roll"), odds=odds)
    yield Choice("give up", "Let go", GiveUp(), phrases=("die",))


def _death_odds(crawl: Crawl) -> tuple[str, Odds | None]:
    rule, scope = crawl.pack.actions["death-roll"], Scope(crawl)
    pool = rule.pool.evaluate(scope) if rule.pool else 0
    if not 0 < pool <= 12 or rule.sides > 8:
        return str(rule.dice), None
    return _odds_of_living(crawl.pack, pool, rule.bonus.evaluate(scope) if rule.bonus else 0)


@kept_with_pack
def _odds_of_living(pack: Pack, pool: int, bonus: int) -> tuple[str, Odds]:
    chances: dict[str, Fraction] = {}
    for _, outcome, chance in reversed(rulebook.pool_odds(pack.actions["death-roll"], pool, bonus)):
        id = outcome.id if outcome else "dead"
        chances[id] = chances.get(id, Fraction()) + chance
    shares = zip(percents(chances.values()), chances, strict=True)
    words = ", ".join([f"{pool}d", *(f"{share} {id}" for share, id in shares)])
    return words, attempts.pass_or_fail(1 - chances.get("dead", Fraction()))


@registry.verb("death_roll", ("dying",))
class DeathRoll(Command, frozen=True):
    def run(self, crawl: Crawl) -> None:
        verdict = rulebook.perform(crawl, "death-roll")
        party.change_stat(crawl, "luck", -crawl.number("push_cost"))
        save = crawl.pack.actions["death-roll"].save
        if verdict.outcome == "dead" or (verdict.stopped and save and save.kind == "check"):
            story.end(crawl, story.DEATH)
        else:
            party.set_stat(crawl, "stamina", max(1, crawl.number("revived_stamina")))
            resting.come_round(crawl)


@registry.verb("give_up", ("dying",))
class GiveUp(Command, frozen=True):
    def run(self, crawl: Crawl) -> None:
        story.end(crawl, story.DEATH)
