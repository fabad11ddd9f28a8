"""What the workshop knows of each procedure beyond its `needs`: see procedures.toml."""

from functools import cache
from pathlib import Path
from typing import Any

import msgspec
import tomli
from msgspec import Struct

from rushlight.content.files import bundled_packs, read_files
from rushlight.content.pack import Pack
from rushlight.content.source import Source
from rushlight.workshop.packs.edits import Data, value_at


class Habits(Struct, frozen=True, forbid_unknown_fields=True):
    standard: tuple[str, ...]
    """The actions that a bare 'roll' or 'critical' means."""
    against: int
    """What a save must meet when the sentence does not say."""
    partly: dict[str, tuple[str, ...]]
    """Actions that the procedure plays in its own way, each with the keys that it reads."""
    examples: tuple[str, ...]
    reward: str = ""
    """The var that a `reward` adds to."""
    health: str = ""
    """The var that `heal` restores."""
    burdens: tuple[str, ...] = ()
    """Vars that a cost adds to. Costs are paid in the first."""
    natural: tuple[str, ...] = ()
    """Actions whose bands are for the dice alone, before any bonus."""
    enemy_saves: tuple[str, ...] = ()
    """Actions whose save is the enemy's to make."""
    critical: str = ""
    """The action whose band "crit on 19-20" moves."""
    at_foes: tuple[str, ...] = ()
    """Events, actions or `action.outcome` where "applies Poisoned" may mean the enemy."""
    hit_or_miss: tuple[str, ...] = ()
    """An enemy's attacks, whose own effects come before the roll."""
    perils: tuple[str, ...] = ()
    """Actions that it is lucky to have stopped, so failing a check must not stop them."""
    boons: tuple[str, ...] = ()
    """Actions that do the hero good, so passing a save must not stop them."""
    prefixes: tuple[str, ...] = ()
    """The procedure plays any action whose id starts with one of these."""
    unread: tuple[str, ...] = ()
    """Sections of a pack that it has no use for."""


@cache
def _habits(procedure: str) -> Habits:
    written = tomli.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
    own = written.get(procedure, written["other"])
    shared = {"boons": written["boons"] + own["boons"]}
    return msgspec.convert(own | shared, Habits)


def lent(pack: Pack, section: str, id: str) -> Any:
    """As the bundled pack writes it: an entry that an older pack has only on loan."""
    entries = getattr(pack, section, None)
    on_loan = isinstance(entries, dict) and id in entries
    if not on_loan or value_at(pack.origin.source.data, (section, id)) is not None:
        return None
    entry = value_at(_bundled(pack.pack.procedure), (section, id))
    return {k: v for k, v in entry.items() if k != "at"} if isinstance(entry, dict) else entry


@cache
def _bundled(procedure: str) -> Data:
    return Source(read_files(bundled_packs()[procedure]), "pack").data


def habits(pack: Pack) -> Habits:
    return _habits(pack.pack.procedure)
