"""What the journal shows of a run, and what later runs know of it."""

from typing import ClassVar

from rushlight.content.fields import Entry, Line, Name, Test


class Goal(Entry, frozen=True, kw_only=True):
    """Something to do. Its tests are asked whenever the journal is read."""

    shorthand: ClassVar[str] = "text"

    text: Line
    """What to do, such as `Find Pim, and bring her up the steps.`"""
    when: Test | None = None
    """The hero knows of it while this holds. Left out: from the start."""
    done: Test | None = None
    """It is achieved while this holds. Left out: when the adventure is won."""
    failed: Test | None = None
    """It can no longer be done while this holds."""


class Learning(Entry, frozen=True, kw_only=True):
    """Something that the hero has found out."""

    text: Line
    """As the hero would note it down."""
    when: Test
    """It is in the journal while this holds."""


class Deed(Entry, frozen=True, kw_only=True):
    """Something that a `deed` effect records, and that `did()` asks about in later adventures."""

    shorthand: ClassVar[str] = "text"

    text: Name = ""
    """How the roll of heroes puts it: `Brought Pim up out of the cellar.` Left out: untold."""
    earlier: bool = False
    """Another adventure records it, and this one only asks."""
