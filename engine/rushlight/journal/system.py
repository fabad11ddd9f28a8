"""Locking and syncing a file, which each operating system does in its own way."""

import errno
import io
import os
import sys
from contextlib import suppress
from pathlib import Path

# Windows bars readers from what is locked, so the lock is on a byte past the end of any save.
_LOCKED_BYTE = 2**31 - 2


def lock(file: io.FileIO) -> bool:
    """False if another process holds the file. The lock ends with the process, even at a kill.

    filelock cannot do this: it locks a file of its own, which it truncates or deletes, and which
    would not cover the same save under another name.
    """
    try:
        if sys.platform == "win32":
            import msvcrt

            at = file.tell()
            try:
                file.seek(_LOCKED_BYTE)
                msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
            finally:
                file.seek(at)
        else:
            import fcntl

            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except (BlockingIOError, PermissionError):
        return False
    except (OSError, ImportError):  # No locks here. The checksums would still show a clash.
        pass
    return True


def sync(descriptor: int) -> None:
    """Makes what has been written outlive a power cut."""
    if sys.platform == "darwin":
        import fcntl

        # On macOS, fsync leaves the data in the drive's cache. Not every file system has this.
        with suppress(OSError):
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
            return
    try:
        os.fsync(descriptor)
    except OSError as error:
        if error.errno not in (errno.EINVAL, errno.ENOTSUP):
            raise


def sync_folder(folder: Path) -> None:
    """The same for the names in a folder. Windows cannot open one, and keeps its own journal."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            sync(descriptor)
        finally:
            os.close(descriptor)
