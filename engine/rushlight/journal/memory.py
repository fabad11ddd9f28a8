"""Saves in memory, for a host such as a web page that stores them in its own time."""

import io
from datetime import datetime
from pathlib import Path
from typing import BinaryIO, NamedTuple

from rushlight.errors import RushlightError
from rushlight.journal.storage import SUFFIX, Taken


class Write(NamedTuple):
    """Cut the save called `name` to `offset` bytes, then add `data`. Repeating it does no harm."""

    name: str
    offset: int
    data: bytes


class MemoryStore:
    """The host `load`s what it has. After each command it stores `unstored()`, and `confirm`s."""

    def __init__(self) -> None:
        self._saves: dict[Path, bytearray] = {}
        self._written: dict[Path, datetime] = {}
        self._unstored: list[Write] = []

    def load(self, name: str, data: bytes, written: datetime | None = None) -> None:
        self._saves[Path(name)] = bytearray(data)
        self._written[Path(name)] = written or datetime.now()

    def unstored(self) -> list[Write]:
        """In order. They stay here until confirmed, so a write that fails can be tried again."""
        return list(self._unstored)

    def confirm(self, count: int) -> None:
        del self._unstored[:count]

    def abandon(self) -> None:
        """Takes back what was not confirmed. Runs that are open must be opened again."""
        for name, offset, _ in reversed(self._unstored):
            if offset:
                del self._saves[Path(name)][offset:]
            else:
                self.forget(name)
        self._unstored = []

    def forget(self, name: str) -> None:
        self._saves.pop(Path(name), None)
        self._written.pop(Path(name), None)

    def write(self, path: Path, offset: int, data: bytes) -> None:
        self._saves.setdefault(path, bytearray())[offset:] = data
        self._written[path] = datetime.now()
        self._unstored.append(Write(path.as_posix(), offset, data))

    def folder(self) -> Path:
        return Path()

    def find(self, name: str | Path) -> Path:
        return Path(name) if Path(name) in self._saves else Path(f"{name}{SUFFIX}")

    def saves(self) -> dict[Path, datetime]:
        return dict(self._written)

    def read(self, path: Path) -> BinaryIO:
        return io.BytesIO(self._held(path))

    def create(self, path: Path, data: bytes) -> "_MemorySave":
        if path in self._saves:
            raise Taken(path)
        self.write(path, 0, data)
        return self.claim(path)

    def claim(self, path: Path) -> "_MemorySave":
        """Keeping a second writer out is left to the host, which alone can see one."""
        return _MemorySave(self, path, self._held(path))

    def _held(self, path: Path) -> bytearray:
        if path not in self._saves:
            raise RushlightError(f"{path}: There is no such save.")
        return self._saves[path]


class _MemorySave:
    def __init__(self, store: MemoryStore, path: Path, data: bytearray) -> None:
        self.path = path
        self._store = store
        self._data = data

    def append(self, data: bytes) -> None:
        self._store.write(self.path, len(self._data), data)

    def drop_lines(self, count: int) -> None:
        size = len(self._data)
        for _ in range(count):
            size = self._data.rfind(b"\n", 0, size - 1) + 1
        ending = b"" if self._data.endswith(b"\n", 0, size) else b"\n"
        if count or ending:
            self._store.write(self.path, size, ending)

    def restore(self) -> str:
        return ""

    def close(self) -> None:
        pass
