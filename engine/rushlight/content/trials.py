"""What may call for a roll: actions, events, traps and searches. The ruleset judges them."""

from typing import ClassVar, Literal

from msgspec import structs

from rushlight.content.effects import Effects
from rushlight.content.fields import (
    Approach,
    ClockId,
    ConditionId,
    DamageId,
    Entry,
    Format2,
    Level,
    Line,
    Minutes,
    Model,
    Name,
    Test,
    Text,
    Tier,
)
from rushlight.content.templates import Rotation
from rushlight.content.text import capital, gist, spaced


class Variant(Model, frozen=True, kw_only=True):
    """One version of a description. Of a list, the first whose `when` holds is shown."""

    shorthand: ClassVar[str] = "text"
    one_of: ClassVar[tuple[str, ...]] = ("text", "cycle", "shuffle")

    text: Text = ""
    when: Test | None = None
    cycle: Format2[tuple[Text, ...]] = ()
    """In place of `text`: the next of these each time, and round again."""
    shuffle: Format2[tuple[Text, ...]] = ()
    """In place of `text`: one of these at random, and none again until all have been shown."""

    def __post_init__(self) -> None:
        if versions := self.cycle or self.shuffle:
            key = f"{self.origin.source.kind}.{self.origin.key}"
            structs.force_setattr(self, "text", Rotation(versions, not self.cycle, key))


Prose = tuple[Variant, ...]


class Threat(Model, frozen=True, kw_only=True):
    text: Line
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

    label: Line = ""
    """How it reads among the choices."""
    say: tuple[Name, ...] = ()
    """Phrases that the player may type for it. The first is its command."""
    once: bool = False
    """Offered until it has succeeded."""
    every: Format2[Minutes] = 0
    """Once tried, it is not on offer for this many minutes. 1 is once a fight."""
    swift: Format2[bool] = False
    """It takes no time, and in a fight no turn."""
    minutes: Minutes | None = None
    """How long it takes. Left out: one round, or no time for a topic."""
    progress: ClockId = ""
    """Success advances this clock by the effect level."""
    group: bool = False
    """Everyone present takes part and faces its threats."""
    reaction: bool = False
    """Offered only as a way to meet an enemy's attack."""
    listed: Format2[bool] = True
    """False keeps it out of the choices, hints and completions. It works when typed."""
    question: Format2[Text] = ""
    """Asked first. The player types the answer."""
    answers: Format2[tuple[Name, ...]] = ()
    """The right answers. Case, articles and punctuation do not matter."""
    wrong: Format2[Effects] = ()
    """What happens on any other answer."""

    def fault(self) -> tuple[str, str] | None:
        if (self.question or self.wrong) and not self.answers:
            return "This question has no right answer.", 'Add answers = ["..."].'
        if not all(map(gist, self.answers)):
            return "One of these answers has no word in it.", "Use letters or digits."
        return super().fault()

    @property
    def phrase(self) -> str:
        return self.say[0] if self.say else spaced(self.id)

    @property
    def title(self) -> str:
        return self.label or capital(self.phrase)


class Crossing(Action, frozen=True, kw_only=True):
    """The roll that an exit takes. Nobody writes one: the exit makes it from its own keys."""


class Topic(Action, frozen=True, kw_only=True):
    """Something to say to a person."""

    replies: Format2[dict[str, "Topic"]] = {}
    """Offered, alone, once this has succeeded. They may have replies of their own."""


class Response(Action, frozen=True, kw_only=True):
    """What a verb does to a thing. Bare text is told, and takes no time."""

    shorthand: ClassVar[str] = "text"

    listed: bool = False
    """True puts it among the choices."""


Handing = Literal["put", "give", "show", "throw", "use"]


class Taking(Action, frozen=True, kw_only=True):
    """What happens when an item is put on, given to, shown to, thrown at or used on a thing."""

    shorthand: ClassVar[str] = "text"

    kept: bool = False
    """The hero keeps the item. Otherwise success uses it up."""
    by: tuple[Handing, ...] = ()
    """The verbs that it answers. The first is the one on offer. Left out: all."""


class Event(Trial, frozen=True, kw_only=True):
    """What an Event Roll can bring. Its `text` is told as it strikes, before any roll."""

    name: Format2[Name] = ""
    """What its roll is headed. Left out: its id."""
    omen: Text = ""
    """The sign that foretells it. It is told again before the `text`."""


class Trap(Trial, frozen=True, kw_only=True):
    """Its `text` is told as it springs. Once found by a search, it is stepped round."""

    like: Format2[Name] = ""
    """Start from this trap, and replace only what is given here."""
    adds_to: Format2[tuple[Name, ...]] = ()
    """With `like`: keys such as `drops` or `on.hit` that add to the old value."""
    sign: Text = ""
    """What a search shows."""
    repeats: bool = False
    """It resets after springing."""
