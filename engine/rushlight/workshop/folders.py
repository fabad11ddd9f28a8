"""Writing a file or a folder whole or not at all, and never over one that is there.

Everything is written under a hidden name and then moved into place, so neither a full disk nor a
kill leaves a stub that would bar the next try.
"""

import os
import shutil
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path, PureWindowsPath

from rushlight.errors import RushlightError


def write_file(path: Path, content: str | bytes) -> None:
    """Make a new file, and any folders above it. Text is written as UTF-8."""
    if os.path.lexists(path):
        raise _already_there(path)
    with _naming(path), _staging(path.parent) as stage:
        _write(stage / "file", content)
        _move(stage / "file", path)


def fill_folder(folder: Path, files: Mapping[str, str | bytes]) -> None:
    """Into a new or empty folder only: any TOML already there would join the adventure.

    Names are relative to the folder, with `/` between their parts.
    """
    if os.path.lexists(folder) and not folder.is_dir():
        raise RushlightError(f"{folder} is a file. Name a new folder instead.")
    existed = folder.is_dir()
    if existed and any(not entry.name.startswith(".") for entry in folder.iterdir()):
        raise RushlightError(f"{folder} already has files in it. Name a new or empty folder.")
    for name in files:
        if (parsed := PureWindowsPath(name)).anchor or ".." in parsed.parts:
            raise RushlightError(f"The file '{name}' would lie outside {folder}.")
    with _naming(folder), _staging(folder if existed else folder.parent) as stage:
        for name, content in files.items():
            with _naming(folder / name):
                (stage / name).parent.mkdir(parents=True, exist_ok=True)
                _write(stage / name, content)
        if existed:  # It may be the working folder, or hold a .git, so it is not replaced.
            _move_entries(stage, folder)
        else:
            stage.rename(folder)


@contextmanager
def _naming(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise RushlightError(
            f"Could not write {path}: {error.strerror or error}. Nothing was written."
        ) from None


@contextmanager
def _staging(parent: Path) -> Iterator[Path]:
    """A hidden folder on the same disk. A failure also removes the folders made to hold it."""
    made = [folder for folder in (parent, *parent.parents) if not os.path.lexists(folder)]
    # Not tempfile: its folders are private, and this one may become the writer's.
    stage = parent / f".rushlight-{os.urandom(6).hex()}"
    try:
        stage.mkdir(parents=True)
        yield stage
        made = []
    finally:
        shutil.rmtree(stage, ignore_errors=True)
        for folder in made:
            with suppress(OSError):
                folder.rmdir()


def _write(path: Path, content: str | bytes) -> None:
    with path.open("xb") as file:
        file.write(content.encode() if isinstance(content, str) else content)
        file.flush()
        os.fsync(file.fileno())  # Some file systems admit to being full only here.


def _move_entries(stage: Path, folder: Path) -> None:
    moved = []
    try:
        for entry in sorted(stage.iterdir()):
            _move(entry, folder / entry.name)
            moved.append(entry.name)
    except BaseException:
        for name in moved:
            (folder / name).rename(stage / name)
        raise


def _move(source: Path, target: Path) -> None:
    """A link refuses a name that is taken, where a rename would replace it."""
    try:
        os.link(source, target)
    except (OSError, AttributeError):  # Folders, FAT and WebAssembly have no links.
        if os.path.lexists(target):
            raise _already_there(target) from None
        source.rename(target)
    else:
        source.unlink()


def _already_there(path: Path) -> RushlightError:
    return RushlightError(f"{path} is already there. Remove it, or choose another name.")
