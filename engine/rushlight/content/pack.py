"""A ruleset pack: every number, var, condition, table and action that its procedure reads."""

from functools import cached_property
from typing import Annotated, Literal

from rushlight.content.effects import Effects
from rushlight.content.fields import (
    AbilityId,
    Amount,
    Approach,
    Between,
    CompanionId,
    Count,
    Entry,
    Format2,
    ItemId,
    Minutes,
    Model,
    Name,
    Number,
    SkillId,
    Span,
    Tag,
    Test,
    VarId,
    Whole,
)
from rushlight.content.procedures import PROCEDURES
from rushlight.content.source import format_fault
from rushlight.content.text import listing
from rushlight.content.things import Library, Named, Thing
from rushlight.content.trials import Threat
from rushlight.content.triggers import Triggers
from rushlight.dice.notation import Dice

# What the procedure hands to a pack's expressions. Each is 0 where it has no meaning.
INPUTS = (
    "result",  # the total of the action's own roll
    "amount",  # how much harm, healing or reward is at hand
    "rating",  # the Skill, score or modifier in use
    "level",  # of risk or effect: 1 limited to 4 extreme
    "tier",
    "magnitude",
    "rolled",  # damage as rolled
    "again",  # the same damage dice, rolled a second time
    "maximum",  # the most those dice could deal
)


class PackHeader(Model, frozen=True, kw_only=True):
    format: int = 1
    id: Name
    name: Name = ""
    version: Name = "0.1"
    procedure: Name
    """Whose roll procedure it uses: the id of a bundled ruleset."""
    status: Literal["approved", "review"] = "review"
    approved_by: Name = ""
    approved_on: Name = ""
    light: Literal["turns", "real"] = "turns"
    """What burns the light, unless the player says."""
    text: str = ""
    on: Format2[Triggers] = {}
    """What happens at each event, in any adventure."""

    def fault(self) -> tuple[str, str] | None:
        if self.procedure not in PROCEDURES:
            known = f"Write {listing(list(PROCEDURES), 'or')}."
            return f"There is no procedure '{self.procedure}'.", known
        return format_fault(self.format)


class Var(Thing, frozen=True, kw_only=True):
    """A number on a character's sheet."""

    start: Amount | None = None
    """Its value for a new hero. Left out: 0."""
    min: int = 0
    max: Number | None = None
    vital: bool = False
    """It shows in the status bar."""


class Outcome(Entry, frozen=True, kw_only=True):
    roll: Span | None = None
    """The results in this band. Left out for the outcome `critical`, which the dice decide."""
    text: str = ""
    do: Effects = ()


class Save(Model, frozen=True, kw_only=True):
    """A roll made before the action's own. Passing it stops the action."""

    var: VarId
    against: int
    """The result to meet or beat."""
    kind: Literal["save", "check"] = "save"
    """A check is the reverse: the action goes ahead only if it is passed."""


class Rule(Named, frozen=True, kw_only=True):
    """An action of the ruleset: `do`, then its dice, then the effects of the band they fall in."""

    at: tuple[Literal["crawl", "fight", "resting", "town"], ...] = ()
    """Where the player is offered it. Left out: only the procedure calls for it."""
    say: tuple[Name, ...] = ()
    when: Test | None = None
    minutes: Minutes = 0
    save: Save | None = None
    dice: Dice | None = None
    pool: Number | None = None
    """Roll this many of the die and keep the highest. With none, roll two and keep the lowest."""
    bonus: Number | None = None
    """Added to the result."""
    do: Effects = ()
    outcomes: dict[str, Outcome] = {}

    def band(self, result: int) -> Outcome | None:
        """The outcome that holds a result, or else the nearest one."""
        if result not in self._bands:
            spans = [(o.roll, o) for o in self.outcomes.values() if o.roll]
            spans.sort(key=lambda s: max(s[0].low - result, result - s[0].high))
            self._bands[result] = spans[0][1] if spans else None
        return self._bands[result]

    @cached_property
    def _bands(self) -> dict[int, Outcome | None]:
        return {}

    @property
    def sides(self) -> int:
        return self.dice.terms[0].sides if self.dice and self.dice.terms else 6


class Skill(Thing, frozen=True, kw_only=True):
    approaches: tuple[Approach, ...] = ()
    weapons: tuple[Name, ...] = ()
    """The damage tables it fights with. Left out: any."""
    tags: tuple[Tag, ...] = ()
    """`magic` makes it a discipline; `healer` gives skilled first aid."""


class Upbringing(Thing, frozen=True, kw_only=True):
    """A background, kind, calling or playbook: what a new hero starts with."""

    skills: dict[SkillId, int] = {}
    vars: dict[VarId, int] = {}
    """Amounts added to the sheet."""
    items: tuple[ItemId, ...] = ()
    abilities: tuple[AbilityId, ...] = ()


class Spell(Thing, frozen=True, kw_only=True):
    skill: SkillId
    """Its discipline."""
    magnitude: Annotated[int, Between(1, 5)] = 1
    target: Literal["enemy", "self", "place"] = "self"
    when: Test | None = None
    """It is listed among the choices only while this holds."""
    wards: bool = False
    """It can be cast to meet an attack."""
    do: Effects = ()


class Ritual(Thing, frozen=True, kw_only=True):
    skill: SkillId
    segments: Count = 4
    minutes: Minutes = 60
    """How long each sitting takes."""
    component: ItemId
    """Used up at the first sitting."""
    threats: tuple[Threat, ...] = ()
    do: Effects = ()


class Town(Model, frozen=True, kw_only=True):
    name: Name = "Town"
    text: str = ""
    sells: dict[ItemId, Whole] = {}
    hires: tuple[CompanionId, ...] = ()


class Topic(Entry, frozen=True, kw_only=True):
    """A rule as `help` explains it."""

    aliases: tuple[Name, ...] = ()
    text: str


class Fix(Model, frozen=True, kw_only=True):
    """One entry in the fix log."""

    version: Name
    date: Name = ""
    said: str = ""
    compiler: Name = ""
    summary: str = ""
    undo: str = ""
    """The edits that revert it, as JSON."""
    reverted: bool = False


class Pack(Library, frozen=True, kw_only=True):
    pack: PackHeader
    numbers: dict[str, int] = {}
    formulas: dict[str, Amount] = {}
    lookups: dict[str, dict[str, int | str]] = {}
    """Small tables that the procedure reads, such as armour to a damage modifier."""
    vars: dict[str, Var] = {}
    actions: dict[str, Rule] = {}
    threats: dict[str, Threat] = {}
    """Threats that the player may invite, or bargains that they may strike."""
    skills: dict[str, Skill] = {}
    backgrounds: dict[str, Upbringing] = {}
    kinds: dict[str, Upbringing] = {}
    spells: dict[str, Spell] = {}
    rituals: dict[str, Ritual] = {}
    town: Town = Town()
    help: dict[str, Topic] = {}
    fixes: tuple[Fix, ...] = ()

    @property
    def id(self) -> str:
        return self.pack.id
