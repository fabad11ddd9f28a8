"""The usual parts of a ruleset. One that differs in some detail subclasses that part alone."""

from collections.abc import Iterable, Mapping

from rushlight.content.findings import Finding
from rushlight.content.pack import Rule, Save, Skill
from rushlight.content.text import listing
from rushlight.content.things import Companion, Condition, Thing, Trait
from rushlight.game.encounter import foes
from rushlight.game.explore import looking
from rushlight.game.hero import creation, party, town
from rushlight.game.items import handling
from rushlight.game.kernel.crawl import Crawl
from rushlight.game.kernel.lines import Meter, Sheet
from rushlight.game.kernel.registry import BAD, CLEAN, PARTIAL, Choice, Verb
from rushlight.game.kernel.ruleset import Needs
from rushlight.game.kernel.scope import Scope
from rushlight.game.kernel.state import HERO, Challenge, Foe, Peril
from rushlight.game.kernel.throws import shown
from rushlight.game.kernel.world import World
from rushlight.game.rolls import challenges, rulebook
from rushlight.game.time import event_rolls, light, resting

_MIXED_SUCCESS, _FULL_SUCCESS = 4, 6


class CountedHarm:
    """Half of a `Harm`, for a ruleset in which harm counts one var down to 0."""

    health = "stamina"

    def heal(self, crawl: Crawl, who: str, stamina: int) -> None:
        party.change_stat(crawl, self.health, stamina, who)

    def is_hurt(self, crawl: Crawl, who: str = HERO) -> bool:
        stats = crawl.state.stats
        return stats.get(f"{who}.{self.health}", 0) < stats.get(f"{who}.max_{self.health}", 0)

    def is_down(self, crawl: Crawl, who: str = HERO) -> bool:
        return crawl.state.stats.get(f"{who}.{self.health}", 0) <= 0


class Heroes:
    """A sheet of Skills, Stamina and Luck."""

    def sheet(self, crawl: Crawl) -> Sheet:
        return Sheet(creation.hero_title(crawl), (*self.rows(crawl), *looking.common_rows(crawl)))

    def rows(self, crawl: Crawl) -> list[tuple[str, str]]:
        state = crawl.state
        skills = [
            f"{crawl.pack.skills[id].title} {rating}{' (marked)' if id in state.marks else ''}"
            for id, rating in sorted(state.skills.items(), key=lambda each: (-each[1], each[0]))
        ]
        return [*meter_rows(self.vitals(crawl)), ("Skills", ", ".join(skills) or "none")]

    def vitals(self, crawl: Crawl, who: str = HERO) -> list[Meter]:
        return [
            Meter(var.title, crawl.stat(var.id, who), party.stat_max(crawl, var.id, who))
            for var in crawl.pack.vars.values()
            if var.vital
        ]

    def enlist(self, crawl: Crawl, companion: Companion) -> None:
        for var in ("max_stamina", "stamina"):
            crawl.state.stats[f"{companion.id}.{var}"] = companion.stamina

    def health(self, crawl: Crawl, who: str) -> Meter:
        return self.vitals(crawl, who)[0]

    def quick_roll(self, crawl: Crawl, challenge: Challenge) -> tuple[str, str]:
        """A pool of their rating, keeping the best; with no dice, the worse of two."""
        who, approach = challenge.who, challenge.approach
        pool = crawl.rules.judge.rating(crawl, challenge) + sum(n for _, n in challenge.edges)
        pool += len(crawl.traits.helping(who, approach))
        pool -= bool(crawl.traits.hindrances(who, approach)) + light.is_dark(crawl)
        faces = crawl.roll(f"companion:{who}", pool if pool > 0 else 2)
        face = max(faces) if pool > 0 else min(faces)
        outcome = CLEAN if face == _FULL_SUCCESS else PARTIAL if face >= _MIXED_SUCCESS else BAD
        return outcome, shown(faces) + " (the worse counts)" * (pool <= 0)

    def afflict(self, crawl: Crawl, id: str, minutes: int | None, scope: Scope) -> None:
        party.afflict(crawl, id, scope.who, minutes)

    def cure(self, crawl: Crawl, id: str, who: str) -> None:
        party.cure(crawl, id, who)

    def reward(self, crawl: Crawl, who: str, amount: int) -> None:
        party.change_stat(crawl, "luck", amount)

    def boon(self, crawl: Crawl, dice: int) -> None:
        crawl.state.boons.add("dice", dice)
        crawl.tell(f"+{dice}d on your next roll.", "good")

    def saving_roll(self, crawl: Crawl, rule: Rule, save: Save, who: str) -> bool:
        """A pool of the var, or of the best rating for an approach, keeping the best."""
        var, against = crawl.pack.vars.get(save.var), save.against or _MIXED_SUCCESS
        challenge = Challenge("check", rule.title, save.var, who=who)
        pool = crawl.stat(var.id, who) if var else crawl.rules.judge.rating(crawl, challenge)
        faces = crawl.roll(f"save:{rule.id}", min(100, pool) if pool > 0 else 2)
        passed = (max(faces) if pool > 0 else min(faces)) >= against
        name = f"{var.title if var else save.var.capitalize()} {save.kind}"
        verdict = "passed" if passed else "failed"
        crawl.tell(f"{name}: {shown(faces)} against {against}, {verdict}.", "roll")
        return passed

    def rested(self, crawl: Crawl, rule: str) -> bool:
        for id in crawl.state.party:
            party.shift_stat(crawl, "stamina", crawl.stat("max_stamina", id) // 2, id)
        return True


def meter_rows(meters: Iterable[Meter]) -> list[tuple[str, str]]:
    return [(m.name, str(m.value) if m.max is None else f"{m.value}/{m.max}") for m in meters]


class Wording:
    backing_out: tuple[str, ...] = ("back out", "cancel", "no", "n")
    hindrances = {"dice": "-1d", "risk": "+1 risk", "effect": "-1 effect"}
    helps = "+1d"
    skill_use = "used"

    def foe_clock(self, crawl: Crawl, foe: Foe) -> Meter | None:
        return None

    def health(self, crawl: Crawl, foe: Foe) -> str:
        return f"Stamina {foe.stamina} of {foes.max_stamina(crawl, foe)}"

    def wound(self, crawl: Crawl, foe: Foe, stamina: int) -> str:
        return f"{stamina} damage"

    def cost(self, crawl: Crawl, peril: Peril, level: int) -> str:
        return challenges.cost(crawl, peril, level)

    def foe_figures(self, crawl: Crawl, foe: Foe) -> str:
        profile = crawl.world.profile(foe)
        armour = profile.armour + " armour" * (profile.armour != "unarmoured")
        damage = f"damage {self.damage_figures(crawl, profile.damage)}"
        harm = damage if profile.attacks else "cannot attack"
        return f"Tier {profile.tier}; {self.health(crawl, foe)}; {armour}; {harm}."

    def damage_figures(self, crawl: Crawl, table: str) -> str:
        return "/".join(map(str, crawl.world.damage[table]))

    def hindrance(self, crawl: Crawl, condition: Condition) -> str:
        return self.hindrances[condition.hinders or "dice"]

    def trait_figures(self, crawl: Crawl, thing: Thing) -> str:
        said = []
        if isinstance(thing, Condition) and thing.hinders:
            doing = listing(thing.approaches, "or") or "everything"
            said.append(f"{self.hindrance(crawl, thing)} to {doing}")
        if isinstance(thing, Trait) and thing.helps:
            said.append(f"{self.helps} to {listing(thing.helps, 'or')}")
        if isinstance(thing, Skill) and thing.approaches:
            said.append(f"{self.skill_use} to {listing(thing.approaches, 'or')}")
        return f"({'; '.join(said)})" if said else ""

    def not_now(self, crawl: Crawl, verb: Verb) -> str:
        reason = _REASONS.get(crawl.state.phase, "")
        if tuple(verb.phases) == ("town",):
            reason = "that is for the town between adventures"
        return f"You cannot do that now: {reason}." if reason else "You cannot do that now."

    def faults(self, world: World) -> list[Finding]:
        return []


_REASONS = {
    "creation": "finish making your hero first, or type 'quick'",
    "town": "you are in town; 'depart' sets out",
    "fight": "there are enemies at hand",
    "threat": "an enemy has the spotlight, and you must react",
    "stakes": "a roll is on the table; pick one of the choices",
    "assigning": "the dice are waiting to be assigned; Enter takes the default",
    "resisting": "the dice are down; pick one of the choices, or press Enter",
    "answering": "a question waits for your answer; 'back' gives none",
    "resting": "you are making camp; 'back' gives that up",
    "dying": "you are dying",
    "ended": "this run has ended",
}


class EventRolls:
    needs: Needs = {
        "numbers": (
            *("event_minutes", "wild_event_minutes", "dark_penalty", "dark_encounter"),
            *("warning_bonus", "rest_event_rolls", "watch_bonus"),
        ),
        "actions": ("event-roll",),
    }

    round = staticmethod(event_rolls.round_checks)

    def alarm(self, crawl: Crawl) -> None:
        crawl.then(event_rolls.EventRoll())

    def night(self, crawl: Crawl, guarded: bool) -> None:
        for _ in range(min(24, crawl.number("rest_event_rolls"))):
            crawl.then(event_rolls.EventRoll(str(crawl.number("watch_bonus") if guarded else 0)))

    def is_caught_asleep(self, crawl: Crawl) -> bool:
        return False

    def wake(self, crawl: Crawl, rule: str) -> None:
        if resting.is_disturbed(crawl):
            resting.lose_sleep(crawl)
            crawl.run(crawl.adventure.adventure.rest)
        else:
            resting.get_up(crawl, rule)


class Creation:
    terms: Mapping[str, str] = {"background": "background", "kind": "kind"}

    def chosen(self, crawl: Crawl) -> None:
        pass

    def choices(self, crawl: Crawl) -> list[Choice]:
        return []

    def question(self, crawl: Crawl) -> str:
        return "Choose."

    def finish(self, crawl: Crawl) -> None:
        for var in ("stamina", "luck"):
            if var in crawl.pack.vars:
                party.set_stat(crawl, var, party.stat_max(crawl, var) or crawl.stat(var))


class Downtime:
    supplies = handling.supplies

    def lasting_rulings(self, crawl: Crawl) -> list[str]:
        return []

    def arrive(self, crawl: Crawl) -> None:
        rulebook.perform(crawl, "reach-town")

    def question(self, crawl: Crawl) -> str:
        ivory = crawl.state.ivory
        return f"You are in town, with {ivory} ivory. What do you do before setting out?"

    def is_treatable(self, condition: Condition) -> bool:
        return condition.serious

    def pay_for_work(self, crawl: Crawl) -> None:
        town.pay(crawl, crawl.number("week_price"), "a week's lodging")

    def departures(self, crawl: Crawl, depart: Choice) -> list[Choice]:
        return [depart]

    def set_out(self, crawl: Crawl) -> None:
        creation.open_adventure(crawl)
