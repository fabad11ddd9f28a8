"""A whole run as it was played, to watch or to copy. No rule is run."""

from bisect import bisect_right
from collections.abc import Iterator
from pathlib import Path
from typing import Any, Self

from msgspec import Struct

from rushlight.content.text import one_line
from rushlight.errors import RushlightError
from rushlight.game.kernel.crawl import Crawl
from rushlight.game.kernel.lines import Line, placed
from rushlight.game.kernel.world import World
from rushlight.journal.disk import DISK
from rushlight.journal.fitting import sound_state
from rushlight.journal.listing import marks
from rushlight.journal.progress import Progress, protocol_frame
from rushlight.journal.reader import Reader
from rushlight.journal.records import Entry, Offered, Played, Snapshot
from rushlight.journal.storage import Store
from rushlight.journal.worlds import saved_world
from rushlight.rules import ruleset_for

_IN_FIGHT = ("fight", "threat")
_AT_PEACE = ("crawl", "talking", "town", "ended")


class Moment(Struct, frozen=True, gc=False):
    """One frame of the run."""

    command: int
    """How many commands had been played."""
    typed: str
    """For a number or a bare Enter, the choice that it picked."""
    verbs: tuple[str, ...]
    step: bool
    lines: list[Line]
    question: str
    phase: str
    status: dict[str, Any]
    offset: int
    more: dict[str, Any]
    """The frame's other keys, such as `scene`. A format 1 save has none."""
    notes: tuple[str, ...]
    """Those that the player wrote."""
    label: str = ""
    """That of the listed choice whose command was typed."""

    @property
    def stakes(self) -> str:
        """All of the question but the asking."""
        return self.question.rpartition("\n")[0]

    @property
    def round(self) -> int:
        number = self.status.get("round")
        return number if isinstance(number, int) else 0


class Recording:
    def __init__(self, path: Path, store: Store = DISK) -> None:
        self.path, self.store = path, store
        self._reader = reader = Reader(path, store)
        self.header, self.notices = reader.header, reader.notices
        self.moments: list[Moment] = []
        self.fights: list[int] = []
        """The moment at which each one starts."""
        self._snapshots = [0]
        self._worlds: dict[int, World] = {}
        try:
            self.last = self._read()
        except BaseException:
            self.close()
            raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._reader.close()

    def _read(self) -> Progress:
        offered: list[Offered] = []
        fighting, now = False, Progress()
        for offset, record, now in self._reader.read():
            if isinstance(record, Snapshot):
                self._snapshots.append(offset)
            if not isinstance(record, Entry):
                continue
            if now.phase in _IN_FIGHT and not fighting:
                self.fights.append(len(self.moments))
            fighting = now.phase in _IN_FIGHT or (fighting and now.phase not in _AT_PEACE)
            verbs = tuple(verb for command in record.commands for verb in command[:1])
            typed = record.typed
            if isinstance(record, Played) and verbs and verbs != ("tick",):
                typed = _spelt_out(typed, offered) or " ".join(record.commands[0])
            notes = tuple(str(note) for note in record.patch.get("notes", {}).values() if note)
            step = isinstance(record, Played) and record.step
            told = _narration(record, now), now.question, now.phase, now.status
            label = next((str(c.get("label")) for c in offered if c.get("command") == typed), "")
            self.moments.append(
                Moment(now.commands, typed, verbs, step, *told, offset, now.more, notes, label)
            )
            offered = offered if now.phase == "dice" else now.offers()
        if not self.moments:
            raise RushlightError(f"{self.path}: This save stops before its run begins.")
        return now

    def progress_at(self, moment: int) -> Progress:
        offset = self.moments[moment].offset
        start = self._snapshots[bisect_right(self._snapshots, offset) - 1]
        for at, _, progress in self._reader.read(start):
            if at == offset:
                return progress
        raise RushlightError(f"{self.path}: This save has changed since it was opened.")

    def crawl_at(self, moment: int) -> Crawl:
        """For drawing the sheet and the map. Use it within `distrusting`."""
        progress = self.progress_at(moment)
        home = progress.adventure_at
        if home not in self._worlds:
            self._worlds = {home: saved_world(self.header, self._reader.adventure(home), [])}
        world = self._worlds[home]
        crawl = Crawl(world, ruleset_for(world.pack), self.header.run_settings())
        crawl.state.write(sound_state(world, progress.state))
        return crawl

    @property
    def hero(self) -> str:
        return one_line(str(self.last.state.get("name", ""))) or "A nameless hero"

    @property
    def about(self) -> str:
        """Who played, and how."""
        how = [f"{self.header.rules} rules", f"seed {self.header.seed[:80]}", *marks(self.header)]
        return one_line(f"{self.hero}; {', '.join(how)}")

    def kept_moments(self) -> list[Moment]:
        """The run less all that was undone."""
        kept: list[Moment] = []
        steps: list[int] = []
        for moment in self.moments:
            if moment.verbs == ("undo",):
                del kept[steps.pop() if steps else len(kept) :]
                continue
            if moment.step:
                start = len(kept)
                while start and kept[start - 1].phase == "dice":
                    start -= 1
                steps.append(start)
            kept.append(moment)
        return kept


def _narration(entry: Entry, progress: Progress) -> list[Line]:
    """Format 1 kept a turn's dice, but not where its lines show them."""
    lines = progress.narration()
    if progress.keys or not entry.dice:
        return lines
    return [
        Line("roll", line.text, placed(entry.dice, line.text)) if line.tone == "roll" else line
        for line in lines
    ]


def _spelt_out(typed: str, offered: list[Offered]) -> str:
    if typed.isascii() and typed.isdigit() and len(typed) < 5 and 0 < int(typed) <= len(offered):
        return str(offered[int(typed) - 1].get("command"))
    return typed or next((str(each.get("command")) for each in offered if each.get("default")), "")


def frames(reader: Reader) -> Iterator[dict[str, Any]]:
    """The run's frames as the JSON protocol gave them. Damage is reported before the first."""
    reader.end()
    return (
        protocol_frame(record, progress)
        for _, record, progress in reader.read()
        if isinstance(record, Entry)
    )
