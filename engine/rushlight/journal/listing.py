"""The runs in the saves folder."""

from datetime import datetime
from pathlib import Path

from msgspec import Struct

from rushlight.content.text import one_line
from rushlight.errors import RushlightError
from rushlight.journal.disk import DISK
from rushlight.journal.records import Header
from rushlight.journal.storage import Store


class Summary(Struct, frozen=True):
    path: Path
    last_played: datetime
    hero: str = ""
    adventure: str = ""
    """Its title."""
    rules: str = ""
    place: str = ""
    outcome: str = ""
    """The ending's name; "" while unfinished; "damaged" or "unreadable" if there is a `fault`."""
    won: bool = False
    commands: int = 0
    marks: tuple[str, ...] = ()
    fault: str = ""


def list_saves(store: Store = DISK) -> list[Summary]:
    """Newest first. A save that cannot be opened is listed with its fault."""
    found = [_summarise(path, played, store) for path, played in store.saves().items()]
    return sorted(found, key=lambda summary: summary.last_played, reverse=True)


def _summarise(path: Path, played: datetime, store: Store) -> Summary:
    from rushlight.journal.reader import Damaged, Reader  # a new run starts sooner without it

    try:
        with Reader(path, store) as reader:
            header, progress = reader.header, reader.end().progress
    except (RushlightError, OSError) as error:
        outcome = "damaged" if isinstance(error, Damaged) else "unreadable"
        return Summary(path, played, outcome=outcome, fault=str(error))
    return Summary(
        path,
        played,
        hero=one_line(str(progress.state.get("name", ""))),
        adventure=one_line(progress.title),
        rules=one_line(header.rules),
        place=one_line(str(progress.status.get("place", ""))),
        outcome=one_line(progress.outcome),
        won=bool(progress.ending and progress.ending.get("win")),
        commands=progress.commands,
        marks=marks(header),
    )


def marks(header: Header) -> tuple[str, ...]:
    """What sets a run apart from an ordinary one."""
    held = {
        "writer's run": header.settings.get("writer"),
        "ironman": header.settings.get("ironman"),
        "real dice": header.settings.get("manual_dice"),
        "branch": header.branched,
    }
    return tuple(mark for mark, holds in held.items() if holds)
