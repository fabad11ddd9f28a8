"""The lines of a save. These names are the file format: changing one needs a migration."""

from typing import Any

from msgspec import Struct, convert

from rushlight.game.hero.packing import PackedHero
from rushlight.game.kernel.crawl import Settings
from rushlight.game.kernel.ledger import Patch
from rushlight.game.kernel.state import Ids
from rushlight.game.kernel.throws import Thrown

FORMAT = 1

Texts = dict[str, str]
"""TOML by file name."""
Told = tuple[str, str]
"""A line of narration: its tone and its text."""


class Offered(Struct, frozen=True, array_like=True, omit_defaults=True):
    command: str
    label: str
    default: bool = False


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
    adventure: Texts
    pack: Texts
    library: Texts

    def run_settings(self) -> Settings:
        return convert(self.settings | {"seed": self.seed}, Settings)


class Entry(Record, kw_only=True):
    """One frame, and what led to it. The question and all after it are left out if unchanged.

    Lines and choices are each numbered from 0 as they are first written out after a snapshot,
    and from then on the number stands for them.
    """

    typed: str = ""
    commands: tuple[Ids, ...] = ()
    elapsed: int = 0
    dice: list[Thrown] = []
    lines: list[int | Told] = []
    events: list[dict[str, Any]] = []
    patch: Patch = {}
    question: str | None = None
    phase: str | None = None
    choices: list[int | Offered] | None = None
    status: dict[str, Any] = {}
    whole_status: bool = False
    ending: dict[str, Any] | None = None
    """Unlike the rest, it is written for as long as it holds."""


class Played(Entry, tag="turn", kw_only=True):
    """An accepted line. The first in a save has no commands: it is how the run opened."""

    was: Patch = {}
    """What `patch` replaced."""
    step: bool = False
    """Undo stops here."""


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
    choices: list[Offered] = []
    status: dict[str, Any] = {}
    ending: dict[str, Any] | None = None
    outcome: str = ""
    """The ending's name."""
    title: str = ""
    adventure_at: int = 0
    """The byte offset of the line that holds the adventure now in play."""
    commands: int = 0


Later = Played | Asked | Moved | Snapshot
"""Any line but the first."""
