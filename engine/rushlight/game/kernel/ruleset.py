"""What the game asks of a ruleset. Adventures describe the fiction; a ruleset judges it.

A ruleset must supply a `Judge` and a `Harm`. Every other part has a default that it may keep: see
`game.ruleset.assemble`. A part may be a module. None keeps any state of its own.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import TYPE_CHECKING, NamedTuple, Protocol

from msgspec import Struct

from rushlight.game.kernel.state import HERO

if TYPE_CHECKING:
    from rushlight.content.findings import Finding
    from rushlight.content.pack import Pack, Rule, Save
    from rushlight.content.passages import Way
    from rushlight.content.things import Companion, Condition, Item, Mood, Thing
    from rushlight.game.kernel.crawl import Crawl
    from rushlight.game.kernel.lines import Meter, Sheet
    from rushlight.game.kernel.registry import Choice, Odds, Registry, Verb
    from rushlight.game.kernel.scope import Scope
    from rushlight.game.kernel.state import Challenge, Foe, Peril, Result, Roll
    from rushlight.game.kernel.world import World

Needs = Mapping[str, tuple[str, ...]]
"""The ids that Python calls on, by section of the pack."""


class Blow(NamedTuple):
    """An attack by one of the party, as against damage from a spell or another effect."""

    who: str
    weapon: str = ""


class Preview(Struct, frozen=True):
    """A roll before it is made."""

    words: str
    """The dice and odds in brief, for the label of a choice."""
    odds: Odds
    threats: tuple[Peril, ...]
    levels: Sequence[int] = ()
    """At which each threat would land in full. Left out: standard."""
    effect: int = 0


class Judge(Protocol):
    """How a challenge is judged. A Roll holds what the player has chosen to bring to it."""

    def opening(self, crawl: Crawl, challenge: Challenge) -> tuple[Challenge, Roll]:
        """The challenge as it goes on the table, before the player changes anything."""

    def rating(self, crawl: Crawl, challenge: Challenge) -> int:
        """The best that whoever faces it could bring, on the scale of Tiers.

        It may depend only on their sheet.
        """

    def preview(self, crawl: Crawl, challenge: Challenge, roll: Roll) -> Preview: ...

    def stakes_question(self, crawl: Crawl, challenge: Challenge, roll: Roll) -> list[str]:
        """The stakes in full, ending with the question."""

    def throw(self, crawl: Crawl, challenge: Challenge, roll: Roll) -> None:
        """Rolls, asks whatever it must, and in the end calls `challenges.conclude`."""

    def unopposed_effect(self, crawl: Crawl, challenge: Challenge) -> int:
        """The effect of a graded challenge that has no threats, and so no roll."""

    def standard_odds(self, pack: Pack, dice: int) -> dict[str, Fraction]:
        """The chance of each outcome of one standard roll."""


class Harm(Protocol):
    """How harm works, on both sides."""

    def hurt(self, crawl: Crawl, who: str, table: str, level: int, cause: str) -> None:
        """This may not ask anything, but may use `crawl.then`.

        It puts the damage through `triggers.lessened`, and reports to `party.harmed`.
        """

    def heal(self, crawl: Crawl, who: str, stamina: int) -> None: ...

    def is_hurt(self, crawl: Crawl, who: str = HERO) -> bool: ...

    def is_down(self, crawl: Crawl, who: str = HERO) -> bool:
        """Asked of the hero before every step, so it must be quick."""

    def fall(self, crawl: Crawl) -> None:
        """The hero is down. This must ask something, end the run, or get them up."""

    def strike(
        self,
        crawl: Crawl,
        foe: Foe,
        tables: tuple[str, ...],
        effect: int,
        tags: tuple[str, ...],
        critical: bool = False,
        blow: Blow | None = None,
    ) -> None:
        """Works out the damage of `wounds.strike`, and deals it with `wounds.wound`.

        Two tables are two weapons.
        """


class Heroes(Protocol):
    """The party's sheets, and the effects that write on them."""

    def sheet(self, crawl: Crawl) -> Sheet: ...

    def vitals(self, crawl: Crawl, who: str = HERO) -> list[Meter]:
        """They may depend only on the sheet's stats, conditions, gear and abilities."""

    def enlist(self, crawl: Crawl, companion: Companion) -> None:
        """Fills in a companion's sheet."""

    def health(self, crawl: Crawl, who: str) -> Meter:
        """The one vital that says how near they are to falling."""

    def quick_roll(self, crawl: Crawl, challenge: Challenge) -> tuple[str, str]:
        """A companion's roll, which asks nothing. Gives its outcome and the dice in words."""

    def afflict(self, crawl: Crawl, id: str, minutes: int | None, scope: Scope) -> None: ...

    def cure(self, crawl: Crawl, id: str, who: str) -> None: ...

    def reward(self, crawl: Crawl, who: str, amount: int) -> None: ...

    def boon(self, crawl: Crawl, dice: int) -> None: ...

    def saving_roll(self, crawl: Crawl, rule: Rule, save: Save, who: str) -> bool:
        """Whether a pack action's save or check is passed."""

    def rested(self, crawl: Crawl, rule: str) -> bool:
        """The party wakes. Returns whether the rest does any good."""


class Wording(Protocol):
    """Figures and refusals in the ruleset's own terms."""

    @property
    def backing_out(self) -> tuple[str, ...]:
        """What may be typed to decline a roll."""

    def health(self, crawl: Crawl, foe: Foe) -> str: ...

    def foe_clock(self, crawl: Crawl, foe: Foe) -> Meter | None:
        """Its health, where the rules keep that as a clock."""

    def wound(self, crawl: Crawl, foe: Foe, stamina: int) -> str:
        """That much damage to the foe."""

    def cost(self, crawl: Crawl, peril: Peril, level: int) -> str:
        """What a peril would do to the actor at a level."""

    def foe_figures(self, crawl: Crawl, foe: Foe) -> str: ...

    def damage_figures(self, crawl: Crawl, table: str) -> str: ...

    def trait_figures(self, crawl: Crawl, thing: Thing) -> str:
        """What a condition, ability or Skill does to a roll."""

    def not_now(self, crawl: Crawl, verb: Verb) -> str:
        """Why a verb is refused in this phase."""

    def faults(self, world: World) -> list[Finding]:
        """What is wrong, for this ruleset alone, in the pack or in an enemy's `rules`."""


class Turns(Protocol):
    """Who acts when, with enemies at hand."""

    registry: Registry
    needs: Needs

    def in_fight(self, crawl: Crawl) -> bool: ...

    def take_stock(self, crawl: Crawl) -> None:
        """The agenda is empty, and the player is about to be asked what they do."""

    def foretell(self, crawl: Crawl) -> None:
        """Nothing stands between the party and its next turn in a fight."""

    def roll_mood(self, crawl: Crawl) -> Mood: ...

    def open(self, crawl: Crawl, mood: Mood) -> None: ...

    def close(self, crawl: Crawl) -> None:
        """The encounter is over, or the hero has left it."""

    def end_move(self, crawl: Crawl, challenge: Challenge, result: Result) -> None:
        """Someone in the party has made a move against the enemy."""

    def end_exchange(self, crawl: Crawl) -> None:
        """The party has had its turn, and nothing in it gives the enemy an opening."""

    def stay_hidden(self, crawl: Crawl) -> None:
        """The hero has spent a turn on something else, unnoticed so far."""

    def seize(self, crawl: Crawl, foe: Foe) -> None:
        """The fiction gives this foe the next move."""

    def press(self, crawl: Crawl) -> None:
        """The party has given the enemy an opening."""

    def answer_attack(self, crawl: Crawl) -> None:
        """One of the adventure's own reactions has met an enemy's attack."""

    def stand_ready(self, crawl: Crawl) -> bool:
        """The player waits. Returns whether that was a turn of the fight."""

    def pass_to(self, crawl: Crawl, who: str) -> None: ...

    def rout(self, crawl: Crawl, top_tier: int, cause: str) -> None: ...

    def turn_words(self, crawl: Crawl) -> str:
        """The end of the fight's question: whose turn it is, and what they do."""


class Melee(Protocol):
    """Who can strike whom, and with what."""

    registry: Registry
    enemies_roll: bool
    """They roll their own attacks, so their blows are no threat in the party's rolls."""

    def targets(self, crawl: Crawl) -> Sequence[Foe]:
        """One of each that differs, the most pressing first."""

    def attack(self, crawl: Crawl, foe: Foe, weapon: str) -> Challenge:
        """`weapon` is the id of the one that was named, or empty to choose for the hero."""

    def weapons(self, crawl: Crawl, foe: Foe, first: bool) -> list[tuple[str, Challenge]]:
        """The attacks worth listing, each with its `weapon`. The first target gets the most."""

    def in_hand(self, crawl: Crawl) -> Item:
        """What the actor would strike with at close quarters."""

    def bow_for(self, crawl: Crawl, foe: Foe) -> Item | None: ...

    def take_place(self, crawl: Crawl, who: str, foe: Foe | None) -> bool:
        """A companion closes with a foe, or with none draws back. Whether they can still act."""

    def foe_attacks(self, crawl: Crawl, foe: Foe) -> None: ...

    def sleepers_edge(self, crawl: Crawl) -> tuple[str, int]:
        """The help in sneaking past enemies that are asleep."""

    def parting_blow(self, crawl: Crawl, way: Way) -> Peril | None: ...

    def chasers(self, crawl: Crawl) -> list[Foe]: ...

    def break_away(self, crawl: Crawl, challenge: Challenge, result: Result) -> list[Foe]:
        """The party flees. Returns those who follow."""

    def facing(self, crawl: Crawl, hostile: Sequence[Foe]) -> str:
        """How they stand, for the fight's question."""

    def advise(self, crawl: Crawl, choices: list[Choice]) -> list[Choice]:
        """Marks the default among the choices of a turn."""


class Checks(Protocol):
    """What the passing of time brings."""

    needs: Needs

    def round(self, crawl: Crawl, minutes: int, dark: bool) -> None:
        """Puts this round's checks on the agenda. It is not called in a safe room."""

    def alarm(self, crawl: Crawl) -> None:
        """The hero has made a noise."""

    def night(self, crawl: Crawl, guarded: bool) -> None:
        """The party sleeps somewhere unsafe."""

    def is_caught_asleep(self, crawl: Crawl) -> bool: ...

    def wake(self, crawl: Crawl, rule: str) -> None:
        """The night is over. This ends in `resting.get_up`, unless the rest is lost."""


class Creation(Protocol):
    """The questions of making a hero, beyond background, kind and name."""

    terms: Mapping[str, str]
    """What it calls `background` and `kind`."""

    def chosen(self, crawl: Crawl) -> None:
        """A background or a kind has been added to the sheet."""

    def choices(self, crawl: Crawl) -> list[Choice]:
        """One must be the default, and each ends with `crawl.then(Create())`."""

    def question(self, crawl: Crawl) -> str: ...

    def finish(self, crawl: Crawl) -> None: ...


class Downtime(Protocol):
    """The time between adventures."""

    supplies: Registry
    """The `unpack` verb: what has been packed, and how it is produced."""

    def lasting_rulings(self, crawl: Crawl) -> list[str]:
        """The keys of `state.rulings` that go with the hero to the next adventure."""

    def arrive(self, crawl: Crawl) -> None: ...

    def question(self, crawl: Crawl) -> str: ...

    def is_treatable(self, condition: Condition) -> bool: ...

    def pay_for_work(self, crawl: Crawl) -> None:
        """Takes what one spell of work at a project costs."""

    def departures(self, crawl: Crawl, depart: Choice) -> list[Choice]: ...

    def set_out(self, crawl: Crawl) -> None:
        """The adventure begins, by way of `creation.open_adventure`."""


class Ruleset(NamedTuple):
    judge: Judge
    harm: Harm
    heroes: Heroes
    wording: Wording
    turns: Turns
    melee: Melee
    checks: Checks
    creation: Creation
    downtime: Downtime
    registry: Registry
    needs: Needs
