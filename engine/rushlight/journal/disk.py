"""Saves as files. Each is made whole or not at all, and written by one process only."""

import io
import os
import time
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import datetime
from itertools import count
from pathlib import Path
from typing import BinaryIO

from rushlight.errors import RushlightError
from rushlight.journal import system
from rushlight.journal.storage import SUFFIX, Taken, Unwritable, explain

# A save up to this size is kept in memory too, so that it survives being written over in place.
MAX_MIRRORED = 16 << 20
_SYNC_EVERY = 0.2  # seconds
_CHUNK = 1 << 20
_DRAFT = ".rushlight-draft-"
_DRAFT_LIFE = 3600  # seconds, after which a draft must have been left by a kill


def saves_folder() -> Path:
    """It may not exist yet."""
    if named := os.environ.get("RUSHLIGHT_SAVES"):
        return Path(named).expanduser()
    if Path("saves").is_dir():
        return Path("saves")
    from platformdirs import user_data_path

    return user_data_path("rushlight", appauthor=False) / "saves"


class DiskStore:
    def folder(self) -> Path:
        return saves_folder()

    def find(self, name: str | Path) -> Path:
        with suppress(OSError):
            if not Path(name).is_file():
                tries = (saves_folder() / f"{name}{end}" for end in ("", SUFFIX))
                return next(filter(Path.is_file, tries), Path(name))
        return Path(name)

    def saves(self) -> dict[Path, datetime]:
        found = {}
        with suppress(OSError):
            for path in sorted(saves_folder().glob(f"*{SUFFIX}")):
                with suppress(OSError):
                    if path.is_file():
                        found[path] = datetime.fromtimestamp(path.stat().st_mtime)
        return found

    def read(self, path: Path) -> BinaryIO:
        _require_file(path)
        try:
            return path.open("rb")
        except OSError as error:
            raise RushlightError(f"{path}: Cannot read this save: {error.strerror}.") from None

    def create(self, path: Path, data: bytes) -> "SaveFile":
        _publish(path, [data])
        return SaveFile(path)

    def claim(self, path: Path) -> "SaveFile":
        _require_file(path)
        return SaveFile(path)


DISK = DiskStore()


class SaveFile:
    def __init__(self, path: Path) -> None:
        self._synced = 0.0
        self._hold(path)

    def _hold(self, path: Path) -> None:
        try:
            file = io.FileIO(path, "r+b")
        except OSError as error:
            raise RushlightError(
                f"{path}: Cannot write to this save: {explain(error)}. "
                "It can still be watched with 'replay', or copied elsewhere and continued there."
            ) from None
        if not system.lock(file):
            file.close()
            raise RushlightError(
                f"{path}: This save is already open in another Rushlight process. "
                "Quit that one first, or watch the run with 'replay'."
            )
        self.path, self._file = path, file
        self._identity = os.fstat(file.fileno())
        self._size = self._identity.st_size  # of the good part
        self._mirror = bytearray(file.readall()) if self._size <= MAX_MIRRORED else None
        self._half_written = False
        file.seek(self._size)

    def append(self, data: bytes) -> None:
        try:
            if self._half_written:
                self._trim()
            self._half_written = True
            _write_all(self._file, data)
            # A write outlives the process at once. Syncing makes it outlive a power cut too: each
            # command that a person types gets that, while a program's are synced in batches.
            if time.monotonic() - self._synced > _SYNC_EVERY:
                system.sync(self._file.fileno())
                self._synced = time.monotonic()
        except OSError as error:
            with suppress(OSError):
                self._trim()
            raise Unwritable(self.path, error) from None
        self._size += len(data)
        self._half_written = False
        if self._mirror is not None and self._size <= MAX_MIRRORED:
            self._mirror += data
        else:
            self._mirror = None

    def drop_lines(self, count: int) -> None:
        try:
            for _ in range(count):
                self._size = self._line_start(self._size - 1)
            if count:
                self._trim()
            if self._mirror is not None:
                del self._mirror[self._size :]
            self._file.seek(self._size - 1)
            finished = self._file.read(1) == b"\n"
        except OSError as error:
            raise Unwritable(self.path, error) from None
        if not finished:
            self.append(b"\n")

    def _line_start(self, stop: int) -> int:
        while stop:
            start = self._file.seek(max(0, stop - 65_536))
            if cut := self._file.read(stop - start).rfind(b"\n") + 1:
                return start + cut
            stop = start
        return 0

    def _trim(self) -> None:
        self._file.truncate(self._file.seek(self._size))
        self._half_written = False

    def restore(self) -> str:
        """A sync tool, an editor or a tidy player may replace, move or delete an open save."""
        with suppress(OSError):
            now = self.path.stat()
            whole = now.st_size == self._size or self._half_written
            if whole and os.path.samestat(now, self._identity):
                return ""
        old = self._file
        try:
            notice = self._write_again()
        except (OSError, RushlightError) as error:
            with suppress(OSError):
                old.seek(self._size)
            cause = error.cause if isinstance(error, Unwritable) else explain(error)
            raise Unwritable(self.path, cause) from None
        old.close()
        return notice

    def _write_again(self) -> str:
        path = self.path
        if self._mirror is None and os.fstat(self._file.fileno()).st_size < self._size:
            raise Unwritable(path, "another program has cut the save short")
        if not os.path.lexists(path):
            _publish(path, self._contents())
            self._hold(path)
            return f"The save had been moved or deleted, so it has been written again: {path}"
        if self._is_earlier_copy(path):
            with suppress(Unwritable):  # Windows will not replace a file that is open
                _publish(path.resolve(), self._contents(), replace=True)
                self._hold(path)
                return ""
        names = (path.with_stem(f"{path.stem}-{number}") for number in count(2))
        beside = next(name for name in names if not os.path.lexists(name))
        _publish(beside, self._contents())
        self._hold(beside)
        return f"Another program has changed {path}, so this run now goes on in {beside}"

    def _is_earlier_copy(self, path: Path) -> bool:
        """Whether the file there holds nothing that this one lacks, and nobody is playing it."""
        if not path.is_file() or path.stat().st_size > self._size:
            return False
        with io.FileIO(path, "rb") as other:
            ours = os.path.samestat(os.fstat(other.fileno()), self._identity)
            return (ours or system.lock(other)) and all(
                chunk.startswith(other.read(len(chunk))) for chunk in self._contents()
            )

    def _contents(self) -> Iterator[bytes]:
        for start in range(0, self._size, _CHUNK):
            if self._mirror is not None:
                yield bytes(self._mirror[start : start + _CHUNK])
            else:
                self._file.seek(start)
                yield self._file.read(min(_CHUNK, self._size - start))

    def close(self) -> None:
        if not self._file.closed:
            with suppress(OSError), self._file:
                if self._half_written:
                    self._trim()
                system.sync(self._file.fileno())


def _publish(path: Path, chunks: Iterable[bytes], *, replace: bool = False) -> None:
    """Writes under a hidden name first, so that a kill leaves either no save or a whole one."""
    if not replace and os.path.lexists(path):
        raise Taken(path)
    folder = path.parent
    draft = folder / f"{_DRAFT}{os.urandom(6).hex()}"
    try:
        made = [each for each in (folder, *folder.parents) if not os.path.lexists(each)]
        folder.mkdir(parents=True, exist_ok=True)
        with io.FileIO(draft, "xb") as file:
            for chunk in chunks:
                _write_all(file, chunk)
            system.sync(file.fileno())
        if replace:
            draft.replace(path)
        else:
            _name(draft, path)
    except (OSError, ValueError) as error:
        raise Unwritable(path, error) from None
    finally:
        with suppress(OSError, ValueError):
            draft.unlink()
    _sweep(folder)
    for each in (folder, *(new.parent for new in made)):
        system.sync_folder(each)


def _name(draft: Path, path: Path) -> None:
    """A link refuses a name that is taken, where a rename would replace the file."""
    try:
        os.link(draft, path)
    except (OSError, AttributeError):  # FAT and WebAssembly have no links
        if os.path.lexists(path):
            raise Taken(path) from None
        draft.rename(path)


def _sweep(folder: Path) -> None:
    with suppress(OSError):
        for draft in folder.glob(f"{_DRAFT}*"):
            if time.time() - draft.stat().st_mtime > _DRAFT_LIFE:
                draft.unlink()


def _write_all(file: io.FileIO, data: bytes) -> None:
    written = 0
    while written < len(data):
        written += file.write(data[written:])


def _require_file(path: Path) -> None:
    """A pipe or a device may never end."""
    try:
        if path.is_file():
            return
        why = "This is not a save file" if path.exists() else "There is no such save"
    except OSError as error:
        why = f"Cannot read this save: {error.strerror}"
    raise RushlightError(f"{path}: {why}.")
