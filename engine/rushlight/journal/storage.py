"""Where saves are kept. `disk.py` keeps them in files, and `memory.py` for a host to store."""

import errno
from datetime import datetime
from pathlib import Path
from typing import BinaryIO, Protocol

from rushlight.errors import RushlightError

SUFFIX = ".jsonl"
MAX_SAVE = 1 << 30
MAX_RECORD = 100 << 20
"""Bytes in one line, which may hold a whole adventure and its rules."""


class Taken(RushlightError):
    def __init__(self, path: Path) -> None:
        super().__init__(f"{path} already exists, and a save never overwrites a file.")


class Unwritable(RushlightError):
    def __init__(self, path: Path, cause: Exception | str) -> None:
        self.cause = cause if isinstance(cause, str) else explain(cause)
        super().__init__(
            f"Cannot save to {path}: {self.cause}. --save or RUSHLIGHT_SAVES names another place."
        )


class OpenSave(Protocol):
    """One save, held for writing. Each method raises Unwritable and changes nothing if it fails."""

    path: Path

    def append(self, data: bytes) -> None: ...

    def drop_lines(self, count: int) -> None:
        """Removes so many lines from the end, and leaves the last one finished."""

    def restore(self) -> str:
        """Puts the save back if another program has disturbed it, and says what was done."""

    def close(self) -> None: ...


class Store(Protocol):
    def folder(self) -> Path:
        """Where new saves go."""

    def find(self, name: str | Path) -> Path:
        """A path, or the name of a save in `folder`."""

    def saves(self) -> dict[Path, datetime]:
        """Those in `folder`, with when each was last written."""

    def read(self, path: Path) -> BinaryIO: ...

    def create(self, path: Path, data: bytes) -> OpenSave:
        """Makes a whole save or none. Raises Taken if the name is in use."""

    def claim(self, path: Path) -> OpenSave:
        """Holds an existing save against any other writer."""


def explain(error: Exception) -> str:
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
