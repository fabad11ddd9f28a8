"""Reading a save, from either end. Nothing in it is trusted."""

import codecs
import io
import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any, Self
from zlib import crc32

from msgspec import MsgspecError, json

from rushlight.errors import RushlightError
from rushlight.journal import checksums, migrations, records
from rushlight.journal.disk import DISK
from rushlight.journal.progress import End, Progress, advance
from rushlight.journal.records import (
    Asked,
    Continued,
    Header,
    Later,
    Moved,
    SetOut,
    Snapshot,
    Texts,
)
from rushlight.journal.scrubbing import harmless
from rushlight.journal.storage import MAX_RECORD, MAX_SAVE, Store
from rushlight.shell import quoted

_CHUNK = 1 << 18
_decoder = cache(json.Decoder)
_UNREADABLE = (MsgspecError, ValueError, RecursionError)


class Damaged(RushlightError):
    def __init__(self, path: Path, line: int, offset: int, why: str) -> None:
        advice = (
            f"The lines before it are intact, and this copies them to a new file:\n"
            f"  rushlight saves --recover {quoted(path)}"
            if line > 2
            else "No play comes before it, so there is nothing to recover."
        )
        super().__init__(f"{path}:{line}: This save is damaged at line {line}: {why}. {advice}")
        self.line = line
        self.offset = offset


class Reader:
    """Offsets count the bytes as they were written, before any BOM or CRLF crept in."""

    def __init__(self, path: Path, store: Store = DISK) -> None:
        self.path = path
        self.notices: list[str] = []
        self.torn = 0
        """How many lines at the end of the file are blank or cut off."""
        self._file = store.read(path)
        try:
            if self._file.seek(0, io.SEEK_END) > MAX_SAVE:
                raise RushlightError(f"{path}: This passes the limit of 1 GB for a save.")
            first = self._line_at(0)
            if first.startswith(codecs.BOM_UTF8) or first.endswith(b"\r\n"):
                first = self._undo_conversion()
            self.format = self._format_of(first)
            self.migration = migrations.steps(self.format, records.FORMAT)
            self._size = self._file.seek(0, io.SEEK_END)
            self._find_end()
            if checksums.check(first, 0) is None:
                raise self._broken(0)
            self.header: Header = self._decode(first, 0, Header)
        except BaseException:
            self.close()
            raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._file.close()

    def end(self) -> End:
        """Checks the whole file, but parses it only from the last snapshot on."""
        start = next(
            (at for at, line in self._back(self._size) if line.startswith(b'{"type":"snapshot"')), 0
        )
        end = self._from(start)
        try:
            for _ in self._play(end):
                pass
        except Damaged:
            for _ in self.read():  # the damage may lie before the snapshot
                pass
            raise
        return end

    def read(
        self, start: int = 0, last: int | None = None
    ) -> Iterator[tuple[int, Later, Progress]]:
        """Each record with its offset, and how things stand after it. That object is reused.

        `start` is the offset of a snapshot, and no record that starts after `last` is read.
        """
        return self._play(self._from(start), last)

    def backward(self, offset: int) -> Iterator[Later]:
        """The records before an offset, last first. `end` must have checked them."""
        return (self._decode(line, at, Later) for at, line in self._back(offset) if at)

    def adventure(self, offset: int) -> Texts:
        if not offset:
            return self.header.adventure
        line = self._line_at(min(max(0, offset), self._size))
        if line.startswith((b'{"type":"move"', b'{"type":"set_out"')):
            moved: Moved | SetOut = self._decode(line, offset, Later)
            return moved.adventure
        raise self.damaged(self._size - 1, "a snapshot points to an adventure that is not there")

    def damaged(self, offset: int, why: str) -> Damaged:
        line = 1 + sum(part.count(b"\n") for part in self._upto(offset))
        return Damaged(self.path, line, offset, why)

    def _from(self, start: int) -> End:
        return End(Progress.opening(self.header), start, self._sum(start))

    def _play(self, end: End, last: int | None = None) -> Iterator[tuple[int, Later, Progress]]:
        while end.offset < self._size and (last is None or end.offset <= last):
            at, line = end.offset, self._line_at(end.offset)
            line += b"" if line.endswith(b"\n") else b"\n"
            running = checksums.check(line, end.running)
            if running is None:
                raise self._broken(at)
            end.offset, end.running = at + len(line), running
            if not at:
                end.snapshot_at = end.offset
                continue
            record: Later = self._decode(line, at, Later)
            if isinstance(record, Snapshot):
                end.progress = Progress.at(record)
                end.snapshot_at, end.snapshot_size = end.offset, len(line)
            elif isinstance(record, Continued):
                end.progress.format = record.format
            else:
                try:
                    advance(end.progress, record, at)
                except _UNREADABLE as error:
                    raise self.damaged(at, str(error)) from None
                if not isinstance(record, Asked) or record.first:
                    end.asked = []
                end.asked += [record] if isinstance(record, Asked) else []
            self._require_known(end.progress.format)
            yield at, record, end.progress
        if not end.progress.phase:
            raise RushlightError(f"{self.path}: This save stops before its run begins.")

    def _decode(self, line: bytes, offset: int, shape: object) -> Any:
        try:
            if self.migration:
                line = migrations.upgrade(line, self.migration)
            return _decoder(shape).decode(harmless(line))
        except (*_UNREADABLE, LookupError, TypeError, AttributeError) as error:
            raise self.damaged(offset, f"it makes no sense ({str(error)[:200]})") from None

    def _broken(self, offset: int) -> Damaged:
        return self.damaged(offset, "it does not match its checksum")

    def _format_of(self, first: bytes) -> int:
        """Read without the checksum, which a later format may make in another way."""
        found = re.search(rb'[{,] ?"format": ?(\d{1,9})\b', first)
        if not (found and first.startswith(b"{")):
            if first.startswith(b'{"type":"rushlight"') or checksums.SUM_MARK.search(first):
                raise self.damaged(0, "the header cannot be read")
            raise RushlightError(f"{self.path}: This is not a Rushlight save.")
        version = int(found[1])
        self._require_known(version)
        if version != records.FORMAT and version not in migrations.STEPS:
            raise self.damaged(0, f"there has never been a format {version}")
        return version

    def _require_known(self, version: int) -> None:
        if version > records.FORMAT:
            raise RushlightError(
                f"{self.path}: This save is in format {version}, from a newer Rushlight. "
                f"This one reads up to format {records.FORMAT}: update it to open the save."
            )

    def _line_at(self, offset: int) -> bytes:
        self._file.seek(offset)
        line = self._file.readline(MAX_RECORD + 1)
        if len(line) > MAX_RECORD:
            raise self._too_long(offset)
        return line

    def _too_long(self, offset: int) -> RushlightError:
        if not offset:
            return RushlightError(f"{self.path}: A save has a limit of 100 MB a line.")
        return self.damaged(offset, "it passes the limit of 100 MB a line")

    def _undo_conversion(self) -> bytes:
        """JSON has no bare CR, so every one goes, even the last if its LF is missing."""
        self._file.seek(0)
        clean = io.BytesIO()
        clean.write(self._file.read(3).removeprefix(codecs.BOM_UTF8))
        while part := self._file.read(_CHUNK):
            clean.write(part.replace(b"\r", b""))
        self._file.close()
        self._file = clean
        return self._line_at(0)

    def _find_end(self) -> None:
        """Leaves out blank lines at the end, and a last line that was cut off as it was written."""
        for at, line in self._back(self._size):
            if line.strip() and not (at and _is_torn(line)):
                return
            self._size = at
            self.torn += 1
            if line.strip():
                self.notices.append(
                    "The last line of the save was torn (cut off as it was being written), "
                    "so it has been dropped. All before it is intact."
                )
                return

    def _back(self, offset: int) -> Iterator[tuple[int, bytes]]:
        """Lines with their offsets, last first."""
        held, size = b"", 1 << 14
        while offset:
            start = self._file.seek(max(0, offset - size))
            held = self._file.read(offset - start) + held
            offset, stop = start, len(held)
            while (cut := held.rfind(b"\n", 0, stop - 1) + 1) and stop > 1:
                yield start + cut, held[cut:stop]
                stop = cut
            if stop > MAX_RECORD:
                return  # reading forwards will name the line
            held, size = held[:stop], min(max(1 << 16, stop), MAX_RECORD // 4)
        if held:
            yield 0, held

    def _upto(self, offset: int) -> Iterator[bytes]:
        self._file.seek(0)
        while offset and (part := self._file.read(min(offset, _CHUNK))):
            offset -= len(part)
            yield part

    def _sum(self, offset: int) -> int:
        running = 0
        for part in self._upto(offset):
            running = crc32(part, running)
        return running


def _is_torn(line: bytes) -> bool:
    """A line that reached its checksum was written in full, so any fault in it is damage."""
    if checksums.SUM_MARK.search(line):
        return False
    if not line.endswith(b"\n"):
        return True
    try:
        json.decode(line)
    except _UNREADABLE:
        return True
    return False
