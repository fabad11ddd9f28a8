"""What makes a fight a decision: an enemy's moves, the answers to them, and the ground."""

from typing import Annotated, Literal

from rushlight.content.effects import Effects
from rushlight.content.expressions import Expression
from rushlight.content.fields import (
    Armour,
    ConditionId,
    Count,
    DamageId,
    Entry,
    Gives,
    Level,
    Line,
    Name,
    Tag,
)
from rushlight.content.text import capital, spaced
from rushlight.content.trials import Prose, Trial
from rushlight.content.triggers import Triggers

FoeTest = Annotated[Expression, Gives(bool, inputs=("stamina", "max_stamina"))]


class Manoeuvre(Trial, frozen=True, kw_only=True):
    """It takes the hero's turn in a fight. With an `approach` it is a roll against the enemy."""

    label: Line = ""
    """How it reads among the choices."""
    say: tuple[Name, ...] = ()
    """Phrases that the player may type for it. The first is its command."""
    blow: Level | None = None
    """Success also lands the weapon in hand, with this effect."""

    @property
    def phrase(self) -> str:
        return self.say[0] if self.say else spaced(self.id)

    @property
    def title(self) -> str:
        return self.label or capital(self.phrase)


class Move(Entry, frozen=True, kw_only=True):
    """Foretold a turn ahead. It lands as the exchange ends, unless it is answered or broken."""

    tell: Line
    """What the enemy is seen to do, following its name: `draws a bead on your throat`."""
    threat: Line
    """What will come of it, as a sentence without its full stop."""
    text: Prose = ()
    """Told as it lands. Left out: the threat."""
    when: FoeTest | None = None
    """It is made only while this holds. It may use `stamina` and `max_stamina`."""
    once: bool = False
    """Each enemy tries it once."""
    harm: DamageId = ""
    """Damage on this table."""
    level: Level = "standard"
    condition: ConditionId = ""
    """Whoever it lands on gains this condition."""
    aim: Literal["hero", "companion", "party"] = "hero"
    """`companion`: one who is in reach, or else the hero. `party`: the hero and all of those."""
    do: Effects = ()
    """What else happens as it lands."""
    answers: dict[str, Manoeuvre] = {}
    """Ways to foil it. If one fails, the move lands."""
    broken_at: Count | None = None
    """A wound of this much breaks it off."""
    broken_by: tuple[Tag, ...] = ()
    """So does any wound with one of these tags."""
    armour: Armour | None = None
    """The enemy's armour while it makes ready."""
    tags: tuple[Tag, ...] = ()
    """What kind of danger it is, such as `missile`, for ground that shelters from it."""
    on: Triggers = {}
    """What happens at each event while the enemy makes ready."""

    def fault(self) -> tuple[str, str] | None:
        if len(self.answers) > 3:
            return "A move has a limit of 3 answers.", "Keep those that differ most."
        if not (self.answers or self.broken_at or self.broken_by or self.on):
            return "Nothing can be done about this move.", "Give it `answers` or `broken_at`."
        return None


class Ground(Manoeuvre, frozen=True, kw_only=True):
    """Part of a room that counts in a fight there. Using it is a choice among the others."""

    like: Name = ""
    """Start from this ground, and replace only what is given here."""
    adds_to: tuple[Name, ...] = ()
    """With `like`: keys such as `drops` or `on.hit` that add to the old value."""
    sign: Line
    """Told as a fight begins, so that the player knows what it offers."""
    once: bool = False
    """It can be used once in each room."""
    front: Count | None = None
    """The hero holds it, and only this many enemies can reach the party."""
    shelters: tuple[Tag, ...] = ()
    """The hero holds it, and no move with one of these tags can be made."""
    moves: dict[str, Move] = {}
    """What any enemy here may do with it."""

    @property
    def is_held(self) -> bool:
        return bool(self.front or self.shelters)
