"""Appending to a save. A line is written whole or not at all, and by one process only."""

import errno
import io
import os
import sys
from contextlib import suppress
from pathlib import Path
from time import monotonic

from rushlight.errors import RushlightError
from rushlight.journal.reader import End, require_file
from rushlight.journal.records import Asked, Entry, Header, Record, Snapshot
from rushlight.journal.seals import seal
from rushlight.journal.standing import Standing, advance

SNAPSHOT_EVERY = 100_000  # bytes of entries
SNAPSHOT_SPACING = 8  # and at least this many times the size of the last snapshot
_SYNC_EVERY = 0.2  # seconds


class Taken(RushlightError):
    """There is a file of that name already."""


class Unwritable(RushlightError):
    def __init__(self, path: Path, error: Exception) -> None:
        self.cause = _cause(error)
        super().__init__(
            f"Cannot save to {path}: {self.cause}. --save or RUSHLIGHT_SAVES names another place."
        )


class Writer:
    def __init__(self, path: Path, file: io.FileIO) -> None:
        self.path = path
        self.end = End(Standing())
        self._file = file
        self._synced = 0.0
        self._size = 0  # of the good part of the file; `end.offset` leaves out any CRs in it
        self._ragged = False

    @classmethod
    def create(cls, path: Path, header: Header) -> "Writer":
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
        except (OSError, ValueError) as error:
            raise Unwritable(path, error) from None
        try:
            writer = cls(path, io.FileIO(path, "xb"))
        except FileExistsError:
            raise Taken(f"{path} already exists, and a save never overwrites a file.") from None
        except (OSError, ValueError) as error:
            raise Unwritable(path, error) from None
        try:
            writer._lock()
            writer._write(header)
        except BaseException:
            writer.discard()
            raise
        writer.end.standing.title, writer.end.snapshot_at = header.title, writer.end.offset
        return writer

    @classmethod
    def claim(cls, path: Path) -> "Writer":
        """Holds an existing save, so that it can be read. `carry_on` makes it ready to write."""
        require_file(path)
        try:
            writer = cls(path, io.FileIO(path, "r+b"))
        except OSError as error:
            raise RushlightError(
                f"{path}: Cannot write to this save: {_cause(error)}. "
                "It can still be watched with 'replay', or copied elsewhere and continued there."
            ) from None
        writer._lock()
        return writer

    def carry_on(self, end: End, torn: int) -> None:
        """Drops so many bad lines from the end of the file."""
        self.end = end
        try:
            self._size = self._file.seek(0, io.SEEK_END)
            for _ in range(torn):
                self._size = self._line_start(self._size - 1)
            if torn:
                self._file.truncate(self._size)
            self._file.seek(self._size - 1)
            if self._file.read(1) != b"\n":
                self._size += self._file.write(b"\n")
        except OSError as error:
            raise Unwritable(self.path, error) from None

    def _line_start(self, stop: int) -> int:
        while stop:
            start = self._file.seek(max(0, stop - 65_536))
            if cut := self._file.read(stop - start).rfind(b"\n") + 1:
                return start + cut
            stop = start
        return 0

    def append(self, entry: Entry) -> None:
        """Raises RushlightError, with the file as it was, if the entry cannot be kept."""
        end = self.end
        self.copy(entry)
        # Spacing snapshots by their own size keeps both the file and the cost of a command linear.
        due = end.offset - end.snapshot_at > max(
            SNAPSHOT_EVERY, SNAPSHOT_SPACING * end.snapshot_size
        )
        if due and not isinstance(entry, Asked):
            with suppress(RushlightError):  # the entry is safe, and a snapshot only saves time
                self._snapshot()

    def copy(self, record: Entry | Snapshot) -> None:
        """Snapshots must fall where they did, since the numbering of choices starts with them."""
        if isinstance(record, Entry):
            offset = self.end.offset
            self._write(record)
            advance(self.end.standing, record, offset)
        else:
            self._snapshot()

    def _snapshot(self) -> None:
        end, snapshot = self.end, self.end.standing.snapshot()
        end.snapshot_size = self._write(snapshot)
        end.snapshot_at, end.standing = end.offset, Standing.at(snapshot)

    def _write(self, record: Record) -> int:
        line, running = seal(record, self.end.running)
        try:
            if self._ragged:
                self._trim()
            self._ragged = True
            written = 0
            while written < len(line):
                written += self._file.write(line[written:])
            # A write outlives the process at once. Syncing makes it outlive a power cut too: each
            # command that a person types gets that, while a program's are synced in batches.
            if monotonic() - self._synced > _SYNC_EVERY:
                self._sync()
        except OSError as error:
            with suppress(OSError):
                self._trim()
            raise Unwritable(self.path, error) from None
        self._size += written
        self.end.offset, self.end.running = self.end.offset + written, running
        self._ragged = False
        return written

    def _trim(self) -> None:
        self._file.truncate(self._file.seek(self._size))
        self._ragged = False

    def _sync(self) -> None:
        try:
            os.fsync(self._file.fileno())
        except OSError as error:
            if error.errno not in (errno.EINVAL, errno.ENOTSUP):
                raise
        self._synced = monotonic()

    def _lock(self) -> None:
        """The system lifts the lock when the process ends, so a kill leaves nothing stale."""
        try:
            if sys.platform == "win32":
                import msvcrt

                # Windows bars readers from what is locked, so lock a byte far past the end.
                self._file.seek(2**31 - 2)
                msvcrt.locking(self._file.fileno(), msvcrt.LK_NBLCK, 1)
                self._file.seek(0)
            else:
                import fcntl

                fcntl.flock(self._file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except (BlockingIOError, PermissionError):
            self._file.close()
            raise RushlightError(
                f"{self.path}: This save is already open in another Rushlight process. "
                "Quit that one first, or watch the run with 'replay'."
            ) from None
        except OSError:  # a file system with no locks; the seals would still show a clash
            pass

    def close(self) -> None:
        if not self._file.closed:
            with suppress(OSError), self._file:
                if self._ragged:
                    self._trim()
                self._sync()

    def discard(self) -> None:
        """Removes a new save that could not be finished."""
        self.close()
        with suppress(OSError):
            self.path.unlink()


def _cause(error: Exception) -> str:
    number = getattr(error, "errno", None)
    if number in (errno.ENOSPC, errno.EDQUOT):
        return "the disk is full"
    if number == errno.EFBIG:
        return "the disk is full, or the file has reached the size allowed"
    if number in (errno.EACCES, errno.EPERM, errno.EROFS):
        return "the file or its folder is read-only (permission denied)"
    if number in (errno.EEXIST, errno.ENOTDIR):
        return "a file is in the place of its folder"
    return str(getattr(error, "strerror", error)).lower()
