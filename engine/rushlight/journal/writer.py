"""Adding records to a save, with a snapshot now and then."""

import re
import unicodedata
from collections.abc import Callable
from contextlib import suppress
from itertools import count
from pathlib import Path

from rushlight.errors import RushlightError
from rushlight.journal import records
from rushlight.journal.checksums import encode_line
from rushlight.journal.progress import End, Progress, advance
from rushlight.journal.records import Asked, Continued, Entry, Header, Later, Record
from rushlight.journal.storage import (
    MAX_RECORD,
    MAX_SAVE,
    SUFFIX,
    OpenSave,
    Store,
    Taken,
    Unwritable,
)

SNAPSHOT_EVERY = 100_000  # bytes of entries
SNAPSHOT_SPACING = 8  # and at least this many times the size of the last snapshot


class Writer:
    """`keep` stores a line whole, or raises Unwritable."""

    def __init__(self, end: End, keep: Callable[[bytes], None]) -> None:
        self.end = end
        self._keep = keep

    def append(self, entry: Entry) -> None:
        """Raises Unwritable, with the save as it was, if the entry cannot be kept."""
        end = self.end
        if end.progress.format < records.FORMAT:
            self._write(Continued(records.FORMAT))
            end.progress.format = records.FORMAT
        self.copy(entry)
        # Spacing snapshots by their own size keeps both the file and the cost of a command linear.
        due = end.offset - end.snapshot_at > max(
            SNAPSHOT_EVERY, SNAPSHOT_SPACING * end.snapshot_size
        )
        if due and not isinstance(entry, Asked):
            with suppress(RushlightError):  # the entry is safe, and a snapshot only saves time
                self._snapshot()

    def copy(self, record: Entry | Later) -> None:
        """Snapshots must fall where they did, since the numbering of choices starts with them."""
        if isinstance(record, Entry):
            offset = self.end.offset
            self._write(record)
            advance(self.end.progress, record, offset)
        elif not isinstance(record, Continued):
            self._snapshot()

    def _snapshot(self) -> None:
        end, snapshot = self.end, self.end.progress.snapshot()
        end.snapshot_size = self._write(snapshot)
        end.snapshot_at, end.progress = end.offset, Progress.at(snapshot)

    def _write(self, record: Record) -> int:
        line, running = encode_line(record, self.end.running)
        if len(line) > MAX_RECORD or self.end.offset + len(line) > MAX_SAVE:
            raise Unwritable(Path("this save"), "it would pass the limit of 1 GB, or 100 MB a line")
        self._keep(line)
        self.end.offset, self.end.running = self.end.offset + len(line), running
        return len(line)


class Draft(Writer):
    """A new save, which is put together in memory so that it can be stored in one step."""

    def __init__(self, header: Header) -> None:
        self._data = bytearray()
        super().__init__(End(Progress.opening(header)), self._data.extend)
        self.end.snapshot_at = self._write(header)

    def store(self, store: Store, path: Path | None, *about: str) -> OpenSave:
        """At `path`, or else under a free name made from the words in `about`."""
        data = bytes(self._data)
        if path is not None:
            return store.create(path, data)
        stem = "-".join(filter(None, map(_slug, about))) or "run"
        # Git is told to keep example-*, and a player's own run must not pass for one.
        stem = f"my-{stem}" if stem.partition("-")[0] == "example" else stem
        numbers = count(1)
        while True:
            with suppress(Taken):
                return store.create(store.folder() / f"{stem}-{next(numbers)}{SUFFIX}", data)


def _slug(text: str) -> str:
    letters = unicodedata.normalize("NFKD", text).encode("ascii", "ignore").decode().lower()
    return "-".join(re.findall("[a-z0-9]+", letters))[:32].rstrip("-")
