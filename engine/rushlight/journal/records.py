"""The lines of a save. These names are the file format: changing one needs a migration."""

from typing import Any

from msgspec import Struct, convert

from rushlight.game.hero.packing import PackedHero
from rushlight.game.kernel.crawl import Settings
from rushlight.game.kernel.ledger import Patch
from rushlight.game.kernel.state import Ids
from rushlight.game.kernel.throws import Thrown

FORMAT = 2

Texts = dict[str, str]
"""TOML by file name."""
Told = tuple[str, str]
"""A line of narration: its tone and its text."""
Narrated = Told | dict[str, Any]
"""A line with more to it, such as dice, is stored as the JSON protocol has it."""


Offered = dict[str, Any]
"""A choice, as the JSON protocol has it."""
Update = int | tuple[list[str], Any]
"""A path of keys into a frame, and the new value there."""


class BareChoice(Struct, frozen=True, array_like=True, omit_defaults=True):
    """A choice as format 1 has it."""

    command: str
    label: str
    default: bool = False


class Chapter(Struct, frozen=True):
    """An adventure that the hero has come through."""

    adventure: str
    title: str
    ending: str
    save: str
    """The name of its save, with no folder."""
    lesser: bool = False
    """They turned back."""


class Record(Struct, tag_field="type", omit_defaults=True):
    pass


class Header(Record, tag="rushlight", kw_only=True):
    format: int
    seed: str
    title: str
    rules: str
    bundled: bool = False
    """The pack was the one that comes with Rushlight under that id."""
    branched: bool = False
    """It began as a copy of part of another run."""
    settings: dict[str, Any]
    hero: PackedHero | None = None
    past: tuple[Chapter, ...] = ()
    adventure: Texts
    pack: Texts
    library: Texts

    def run_settings(self) -> Settings:
        return convert(self.settings | {"seed": self.seed}, Settings)


class Entry(Record, kw_only=True):
    """One frame, and what led to it. The question and all after it are left out if unchanged.

    Lines, choices and updates are each numbered from 0 as they are first written out after a
    snapshot, and from then on the number stands for them.
    """

    typed: str = ""
    commands: tuple[Ids, ...] = ()
    elapsed: int = 0
    dice: list[Thrown] = []
    lines: list[int | Narrated] = []
    events: list[dict[str, Any]] = []
    patch: Patch = {}
    question: str | None = None
    phase: str | None = None
    choices: list[int | Offered | BareChoice] | None = None
    status: dict[str, Any] = {}
    whole_status: bool = False
    ending: dict[str, Any] | None = None
    """Unlike the rest, it is written for as long as it holds."""
    keys: list[str] | None = None
    """Those of the frame, in order."""
    more: list[Update] = []
    """How all its other keys differ from the last frame's."""


class Miss(Struct, frozen=True):
    """A line that was refused, or got only a stock answer."""

    room: str
    typed: str
    answer: str


class Played(Entry, tag="turn", kw_only=True):
    """An accepted line. The first in a save has no commands: it is how the run opened."""

    was: Patch = {}
    """What `patch` replaced."""
    step: bool = False
    """Undo stops here."""
    misses: tuple[Miss, ...] = ()
    """Those since the last accepted line, if the player chose to record them."""


class SetOut(Played, tag="set_out", kw_only=True):
    """An accepted line that left town for another adventure than the one in the save."""

    title: str
    adventure: Texts


class Asked(Entry, tag="ask", kw_only=True):
    """A line that got as far as asking for real dice."""

    first: bool = False
    """`typed` is the command itself, and not the answer to an earlier ask."""


class Edit(Struct, frozen=True, omit_defaults=True):
    """How an edit bears on what a run has already changed."""

    items_added: dict[str, list[str]] = {}
    """By room, like the next three."""
    items_removed: dict[str, list[str]] = {}
    enemies_added: dict[str, list[str]] = {}
    enemies_removed: dict[str, list[str]] = {}
    full: dict[str, int] = {}
    """The Stamina that an enemy had, or the segments that a clock had, by key, if it changed."""
    renamed: dict[str, str] = {}
    """The new key of each passage or threat whose key has shifted. Empty for whatever is gone."""


class Moved(Entry, tag="move", kw_only=True):
    """The run goes on in an edited adventure."""

    title: str
    edit: Edit = Edit()
    adventure: Texts


class Snapshot(Record, tag="snapshot", kw_only=True):
    """How things stand after all the entries before it."""

    state: Patch = {}
    question: str = ""
    phase: str = ""
    choices: list[Offered | BareChoice] = []
    status: dict[str, Any] = {}
    ending: dict[str, Any] | None = None
    outcome: str = ""
    """The ending's name."""
    title: str = ""
    adventure_at: int = 0
    """The byte offset of the line that holds the adventure now in play."""
    commands: int = 0
    keys: list[str] = []
    more: dict[str, Any] = {}
    format: int = 1
    """That of the latest line."""


class Continued(Record, tag="continued by a newer Rushlight"):
    """The lines after this are in a later format. An older program quotes the tag as it stops."""

    format: int


Later = Played | SetOut | Asked | Moved | Snapshot | Continued
"""Any line but the first."""
