"""What may call for a roll: actions, events, traps and searches. The ruleset judges them."""

from typing import ClassVar

from rushlight.content.effects import Effects
from rushlight.content.fields import (
    Approach,
    ClockId,
    ConditionId,
    DamageId,
    Entry,
    Level,
    Minutes,
    Model,
    Name,
    Test,
    Tier,
)
from rushlight.content.text import capital, spaced


class Variant(Model, frozen=True, kw_only=True):
    """One version of a description. Of a list, the first whose `when` holds is shown."""

    shorthand: ClassVar[str] = "text"

    text: str
    when: Test | None = None


Prose = tuple[Variant, ...]


class Threat(Model, frozen=True, kw_only=True):
    text: Name
    """What may happen, as a sentence without its full stop."""
    harm: DamageId = ""
    """Damage on this table."""
    condition: ConditionId = ""
    """The hero gains this condition."""
    tick: ClockId = ""
    """This clock advances by the threat's level."""
    fail: bool = False
    """The attempt fails, so its `do` does not run."""
    do: Effects = ()
    """What happens if the threat lands at standard level or above."""
    reduced: Effects = ()
    """What happens instead if it lands at limited level."""
    level: Level | None = None
    """Its level, in place of the one that Tier and rating give."""
    when: Test | None = None
    """The threat is left out unless this holds."""


class Trial(Entry, frozen=True, kw_only=True):
    text: Prose = ()
    """What the player is told."""
    when: Test | None = None
    """It is not on offer unless this holds."""
    approach: Approach | None = None
    """How the hero goes about it, which picks the Skill or score."""
    tier: Tier | None = None
    """0 harmless to 5 legendary. Left out: evenly matched."""
    desperate: bool = False
    """All or nothing, whatever the Tier."""
    threats: tuple[Threat, ...] = ()
    """Threats make it a roll."""
    do: Effects = ()
    """What happens, unless a `fail` threat lands."""
    failed: Effects = ()
    """What happens instead when a `fail` threat lands."""

    def fault(self) -> tuple[str, str] | None:
        if len(self.threats) > 6:
            return "One roll has a limit of 6 threats.", "Join some, or split the roll in two."
        return None


class Action(Trial, frozen=True, kw_only=True):
    """Something the hero may do. Its `text` is told when it succeeds."""

    label: Name = ""
    """How it reads among the choices."""
    say: tuple[Name, ...] = ()
    """Phrases that the player may type for it. The first is its command."""
    once: bool = False
    """Offered until it has succeeded."""
    minutes: Minutes | None = None
    """How long it takes. Left out: one round, or no time for a topic."""
    progress: ClockId = ""
    """Success advances this clock by the effect level."""
    group: bool = False
    """Everyone present takes part and faces its threats."""
    reaction: bool = False
    """Offered only as a way to meet an enemy's attack."""

    @property
    def phrase(self) -> str:
        return self.say[0] if self.say else spaced(self.id)

    @property
    def title(self) -> str:
        return self.label or capital(self.phrase)


class Event(Trial, frozen=True, kw_only=True):
    """What an Event Roll can bring. Its `text` is told as it strikes, before any roll."""

    omen: str = ""
    """The sign that foretells it."""


class Trap(Trial, frozen=True, kw_only=True):
    """Its `text` is told as it springs. Once found by a search, it is stepped round."""

    sign: str = ""
    """What a search shows."""
    repeats: bool = False
    """It resets after springing."""
