"""What the game asks of a ruleset. Adventures describe the fiction; a ruleset judges it."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from fractions import Fraction
from typing import ClassVar

from rushlight.content.findings import Finding
from rushlight.content.pack import Pack, Rule, Save, Skill
from rushlight.content.passages import Way
from rushlight.content.text import listing
from rushlight.content.things import Companion, Condition, Item, Mood, Thing, Trait
from rushlight.game import story
from rushlight.game.aids import help, solo, writing
from rushlight.game.encounter import encounters, foes
from rushlight.game.explore import (
    actions,
    answering,
    improvising,
    looking,
    people,
    responses,
    searching,
    talking,
    traps,
    travel,
)
from rushlight.game.hero import creation, party, town
from rushlight.game.items import containers, gear, handing, handling, trade
from rushlight.game.kernel.crawl import Crawl
from rushlight.game.kernel.lines import Meter, Sheet
from rushlight.game.kernel.registry import Choice, Registry, Verb
from rushlight.game.kernel.state import HERO, STANDARD, Challenge, Foe
from rushlight.game.kernel.throws import shown
from rushlight.game.kernel.world import World
from rushlight.game.rolls import challenges, rulebook
from rushlight.game.time import clocks, event_rolls, light, resting, rounds, torches

COMMON = Registry(
    *(
        module.registry
        for module in (
            *(travel, looking, handling, containers, searching, torches, light, rounds, resting),
            *(talking, trade, actions, improvising, party, foes, encounters, challenges, traps),
            *(gear, clocks, event_rolls, rulebook, story, creation, town, solo, help, writing),
            *(people, responses, handing, answering),
        )
    )
)


COMMON_NEEDS: dict[str, tuple[str, ...]] = {
    "numbers": (
        *("round_minutes", "light_bonus", "light_first_warning", "light_last_warning"),
        *("dropped_light_fails", "lock_tier", "clock_work_minutes", "defeat_minutes"),
        *("max_rating", "max_party", "healer_price"),
    ),
    "formulas": ("ticks", "slots", "defeat_ivory", "critical_damage"),
    "actions": ("new-hero", "adventure-won", "reach-town", "dice-of-fate"),
}
EVENT_ROLL_NUMBERS = (
    *("event_minutes", "wild_event_minutes", "dark_penalty", "dark_encounter"),
    *("warning_bonus", "rest_event_rolls", "watch_bonus"),
)
"""Needed too, with the action `event-roll`, by a ruleset that keeps the usual checks."""


@COMMON.question("crawl")
def _what_do_you_do(crawl: Crawl) -> str:
    actor = crawl.state.actor
    return "What do you do?" if actor == HERO else f"What does {party.name(crawl, actor)} do?"


class Ruleset(ABC):
    """A roll procedure. It keeps no state of its own, and takes every number from the pack.

    Its playbook must word and offer the `fight`, `threat`, `stakes`, `assigning`, `resisting` and
    `dying` phases, as far as it uses them.
    """

    registry: ClassVar[Registry]
    needs: ClassVar[dict[str, tuple[str, ...]]]
    """The ids that the procedure calls on, by section of the pack."""
    terms: ClassVar[dict[str, str]] = {"background": "background", "kind": "kind"}

    # Rolling

    @abstractmethod
    def attempt(self, crawl: Crawl, challenge: Challenge, at_once: bool) -> None:
        """Asks what it must, rolls, and in the end calls `challenges.conclude`."""

    @abstractmethod
    def standard_odds(self, pack: Pack, dice: int) -> dict[str, Fraction]:
        """The chance of each outcome of one standard roll."""

    def unopposed_effect(self, crawl: Crawl, challenge: Challenge) -> int:
        return STANDARD + challenge.effect

    def boon(self, crawl: Crawl, dice: int) -> None:
        crawl.state.boons.add("dice", dice)
        crawl.tell(f"+{dice}d on your next roll.", "good")

    def saving_roll(self, crawl: Crawl, rule: Rule, save: Save, who: str) -> bool:
        """Whether a pack action's save or check is passed: a pool of the var, keeping the best."""
        pool = min(100, crawl.stat(save.var, who))
        faces = crawl.roll(f"save:{rule.id}", pool if pool > 0 else 2)
        passed = (max(faces) if pool > 0 else min(faces)) >= save.against
        name = f"{crawl.pack.vars[save.var].title} {save.kind}"
        verdict = "passed" if passed else "failed"
        crawl.tell(f"{name}: {shown(faces)} against {save.against}, {verdict}.", "roll")
        return passed

    # Harm

    @abstractmethod
    def harm(self, crawl: Crawl, who: str, table: str, level: int, cause: str) -> None:
        """Someone in the party is hurt. This may not ask anything, but may use `crawl.then`."""

    @abstractmethod
    def heal(self, crawl: Crawl, who: str, stamina: int) -> None: ...

    @abstractmethod
    def is_hurt(self, crawl: Crawl, who: str = HERO) -> bool: ...

    @abstractmethod
    def is_down(self, crawl: Crawl, who: str = HERO) -> bool:
        """Asked of the hero before every step, so it must be quick."""

    @abstractmethod
    def fall(self, crawl: Crawl) -> None:
        """The hero is down. This must ask something, end the run, or get them up."""

    @abstractmethod
    def reward(self, crawl: Crawl, amount: int) -> None: ...

    # Enemies

    @abstractmethod
    def roll_mood(self, crawl: Crawl) -> Mood: ...

    @abstractmethod
    def open_encounter(self, crawl: Crawl, mood: Mood) -> None:
        """This must set `state.stance`."""

    def close_encounter(self, crawl: Crawl) -> None:  # noqa: B027
        """The fight is over, or the hero has left it."""

    def in_fight(self, crawl: Crawl) -> bool:
        return bool(foes.fighters(crawl))

    @abstractmethod
    def ignore_foes(self, crawl: Crawl) -> None:
        """The hero has spent a turn on something else."""

    @abstractmethod
    def seize(self, crawl: Crawl, foe: Foe) -> None:
        """The fiction gives this foe the next move."""

    @abstractmethod
    def leave_fight(self, crawl: Crawl, way: Way) -> None:
        """The hero takes an exit with enemies at hand."""

    @abstractmethod
    def strike(
        self,
        crawl: Crawl,
        foe: Foe,
        tables: tuple[str, ...],
        effect: int,
        tags: tuple[str, ...],
        critical: bool = False,
    ) -> None:
        """Deals damage to a foe, by way of `foes.wound`. Two tables are two weapons."""

    @abstractmethod
    def attack(self, crawl: Crawl, foe: Foe, weapon: str) -> None:
        """`weapon` is the id of the one that was named, or empty to choose for the hero."""

    @abstractmethod
    def bow_for(self, crawl: Crawl, foe: Foe) -> Item | None: ...

    @abstractmethod
    def targets(self, crawl: Crawl) -> Sequence[Foe]: ...

    def health(self, crawl: Crawl, foe: Foe) -> str:
        return f"Stamina {foe.stamina} of {foes.max_stamina(crawl, foe)}"

    def foe_figures(self, crawl: Crawl, foe: Foe) -> str:
        profile = crawl.world.profile(foe)
        armour = profile.armour + " armour" * (profile.armour != "unarmoured")
        damage = f"damage {self.damage_figures(crawl, profile.damage)}"
        harm = damage if profile.attacks else "cannot attack"
        return f"Tier {profile.tier}; {self.health(crawl, foe)}; {armour}; {harm}."

    def damage_figures(self, crawl: Crawl, table: str) -> str:
        return "/".join(map(str, crawl.world.damage[table]))

    # Time

    def take_stock(self, crawl: Crawl) -> None:
        """The agenda is empty, and the spotlight is about to be handed on."""
        rounds.take_stock(crawl)

    def round_checks(self, crawl: Crawl, minutes: int, dark: bool) -> None:
        """Puts this round's checks on the agenda. It is not called in a safe room."""
        event_rolls.round_checks(crawl, minutes, dark)

    def rest_checks(self, crawl: Crawl, guarded: bool) -> None:
        for _ in range(min(24, crawl.number("rest_event_rolls"))):
            crawl.then(event_rolls.EventRoll(str(crawl.number("watch_bonus") if guarded else 0)))

    def rested(self, crawl: Crawl, rule: str) -> bool:
        """The hero wakes. Returns whether the rest does any good."""
        return True

    def alarm(self, crawl: Crawl) -> None:
        """The hero has made a noise."""
        crawl.then(event_rolls.EventRoll())

    # The sheet

    def creation_choices(self, crawl: Crawl) -> list[Choice]:
        """Questions beyond background and kind. One choice must be the default, and each of
        their verbs ends with `crawl.then("create")`."""
        return []

    def creation_question(self, crawl: Crawl) -> str:
        return "Choose."

    def finish_hero(self, crawl: Crawl) -> None:  # noqa: B027
        """Every question of creation has been answered."""

    @abstractmethod
    def enlist(self, crawl: Crawl, companion: Companion) -> None:
        """Fills in a companion's sheet."""

    def slots(self, crawl: Crawl) -> int:
        return crawl.formula("slots")

    def vitals(self, crawl: Crawl, who: str = HERO) -> list[Meter]:
        """They may depend only on the sheet's stats, conditions, gear and abilities."""
        return [
            Meter(var.title, crawl.stat(var.id, who), party.stat_max(crawl, var.id, who))
            for var in crawl.pack.vars.values()
            if var.vital
        ]

    @abstractmethod
    def sheet(self, crawl: Crawl) -> Sheet: ...

    def trait_figures(self, crawl: Crawl, thing: Thing) -> str:
        """What a condition, ability or Skill does to a roll."""
        said = []
        if isinstance(thing, Condition) and thing.hinders:
            cost = {"dice": "-1d", "risk": "+1 risk", "effect": "-1 effect"}[thing.hinders]
            said.append(f"{cost} to {listing(thing.approaches, 'or') or 'everything'}")
        if isinstance(thing, Trait) and thing.helps:
            said.append(f"+1d to {listing(thing.helps, 'or')}")
        if isinstance(thing, Skill) and thing.approaches:
            said.append(f"used to {listing(thing.approaches, 'or')}")
        return f"({'; '.join(said)})" if said else ""

    def faults(self, world: World) -> list[Finding]:
        """What is wrong, for this ruleset alone, in the pack or in an enemy's `rules`."""
        return []

    def pay_for_work(self, crawl: Crawl) -> None:
        """Takes what one spell of work at a project costs."""
        town.pay(crawl, crawl.number("week_price"), "a week's lodging")

    def triumph(self, crawl: Crawl) -> None:
        """The adventure is won."""
        rulebook.perform(crawl, "adventure-won")

    def reach_town(self, crawl: Crawl) -> None:
        rulebook.perform(crawl, "reach-town")

    def lasting_rulings(self, crawl: Crawl) -> list[str]:
        """The keys of `state.rulings` that go with the hero to the next adventure."""
        return []

    def not_now(self, crawl: Crawl, verb: Verb) -> str:
        """Why a verb is refused in this phase."""
        reason = _REASONS.get(crawl.state.phase, "")
        if tuple(verb.phases) == ("town",):
            reason = "that is for the town between adventures"
        return f"You cannot do that now{f': {reason}' * bool(reason)}."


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
