"""The runs in the saves folder."""

from contextlib import suppress
from datetime import datetime
from pathlib import Path

from msgspec import Struct

from rushlight.content.text import one_line
from rushlight.errors import RushlightError
from rushlight.journal.folder import SUFFIX, saves_folder
from rushlight.journal.reader import Damaged, Reader
from rushlight.journal.records import Header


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


def list_saves() -> list[Summary]:
    """Newest first. A save that cannot be opened is listed with its fault."""
    found = []
    with suppress(OSError):
        for path in sorted(saves_folder().glob(f"*{SUFFIX}")):
            with suppress(OSError):
                found += [summarise(path)] if path.is_file() else []
    return sorted(found, key=lambda summary: summary.last_played, reverse=True)


def summarise(path: Path) -> Summary:
    played = datetime.fromtimestamp(path.stat().st_mtime)
    try:
        with Reader(path) as reader:
            header, standing = reader.header, reader.end().standing
    except RushlightError as error:
        outcome = "damaged" if isinstance(error, Damaged) else "unreadable"
        return Summary(path, played, outcome=outcome, fault=str(error))
    return Summary(
        path,
        played,
        hero=one_line(str(standing.state.get("name", ""))),
        adventure=one_line(standing.title),
        rules=one_line(header.rules),
        place=one_line(str(standing.status.get("place", ""))),
        outcome=one_line(standing.outcome),
        won=bool(standing.ending and standing.ending.get("win")),
        commands=standing.commands,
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
