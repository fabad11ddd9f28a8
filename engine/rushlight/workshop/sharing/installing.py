"""Putting things on the user's shelf, and taking them off.

A save holds its own copy of all that it plays, so nothing here can harm a run.
"""

import os
import shutil
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from hashlib import sha256
from pathlib import Path

from filelock import FileLock, Timeout
from msgspec import MsgspecError, Struct, json

from rushlight.content import shelf
from rushlight.content.files import bundled_adventures, bundled_packs, read_files
from rushlight.content.shelf import FOLDERS, Kind
from rushlight.content.text import listing, one_line, suggest
from rushlight.delves.shelf import bundled_themes
from rushlight.errors import RushlightError
from rushlight.workshop.folders import fill_folder
from rushlight.workshop.sharing.parcels import Label, Parcel, label_of

# Lists each installed file with its hash, which tells it from a writer's own work.
_RECEIPT = ".installed.json"


class Listed(Struct, frozen=True):
    id: str
    kind: Kind
    title: str
    version: str
    blurb: str
    installed: bool
    """Else it comes with Rushlight."""
    path: str
    fault: str = ""


def _bundled(kind: Kind) -> dict[str, Path]:
    bundled = {"adventure": bundled_adventures(), "pack": bundled_packs()}
    return bundled_themes() if kind == "theme" else bundled.get(kind, {})


def install(parcel: Parcel) -> bool:
    """Returns whether it took the place of another version."""
    kind, id = parcel.label.kind, parcel.label.id
    if not shelf.is_id(id):
        raise RushlightError(
            f"The id '{id[:100]}' cannot name a folder. "
            f"Under [{kind}], give it one of up to 100 letters, digits and hyphens."
        )
    if id in _bundled(kind):
        raise RushlightError(
            f"The {kind} '{id}' comes with Rushlight. Give this one another id under [{kind}]."
        )
    target = shelf.folder(kind) / id
    fresh, old = (target.with_name(f".{stage}-{id}") for stage in ("new", "old"))
    receipt = json.encode(_hashes(parcel.files))
    with _locked():
        if replacing := os.path.lexists(target):
            _require_untouched(target)
        for leftover in (fresh, old):
            shutil.rmtree(leftover, ignore_errors=True)
        fill_folder(fresh, parcel.files | {_RECEIPT: receipt})
        try:
            if replacing:
                target.rename(old)
            fresh.rename(target)
        finally:
            if old.exists() and not target.exists():
                old.rename(target)
            for leftover in (fresh, old):
                shutil.rmtree(leftover, ignore_errors=True)
    return replacing


def uninstall(id: str, only: Kind | None = None) -> Kind:
    kinds = [only] if only else list(FOLDERS)
    found = [kind for kind in kinds if id in shelf.installed(kind)]
    if len(found) > 1:
        flags = listing([f"--kind {kind}" for kind in found], "or")
        raise RushlightError(f"More than one thing is installed as '{id}'. Say which: {flags}.")
    if not found:
        if any(id in _bundled(kind) for kind in kinds):
            raise RushlightError(f"'{id}' comes with Rushlight, and cannot be uninstalled.")
        known = [each for kind in kinds for each in shelf.installed(kind)]
        hint = suggest(id, known, "'rushlight adventures' lists what is.")
        raise RushlightError(f"Nothing called '{one_line(id)[:100]}' is installed. {hint}")
    target = shelf.folder(found[0]) / id
    with _locked():
        _require_untouched(target)
        shutil.rmtree(old := target.with_name(f".old-{id}"), ignore_errors=True)
        target.rename(old)
        shutil.rmtree(old, ignore_errors=True)
    return found[0]


def everything() -> Iterator[Listed]:
    """The bundled adventures, and all that is installed."""
    places: list[tuple[Kind, dict[str, Path], bool]] = [("adventure", bundled_adventures(), False)]
    places += [(kind, shelf.installed(kind), True) for kind in FOLDERS]
    for kind, paths, installed in places:
        for id, path in paths.items():
            try:
                label, fault = label_of(read_files(path)), ""
            except RushlightError as error:
                label, fault = Label(kind, id), str(error)
            yield Listed(
                id, kind, label.title, label.version, label.blurb, installed, str(path), fault
            )


@contextmanager
def _locked() -> Iterator[None]:
    shelf.home().mkdir(parents=True, exist_ok=True)
    try:
        with FileLock(shelf.home() / ".shelf-lock", timeout=10):
            yield
    except Timeout:
        raise RushlightError("Another program is installing something. Try again.") from None


def _hashes(files: Mapping[str, bytes]) -> dict[str, str]:
    return {name: sha256(data).hexdigest() for name, data in files.items()}


def _require_untouched(folder: Path) -> None:
    receipt = None
    with suppress(OSError, MsgspecError):
        receipt = json.decode((folder / _RECEIPT).read_bytes(), type=dict[str, str])
    if receipt is None or folder.is_symlink():
        why = "was not put there by 'install'"
    else:
        edited = list(_edited(folder, receipt))
        if not edited:
            return
        why = f"has been edited since it was installed ({edited[0]})"
    raise RushlightError(f"{folder} {why}, so it has been left alone. Move or delete it yourself.")


def _edited(folder: Path, receipt: dict[str, str]) -> Iterator[str]:
    for file in sorted(folder.rglob("*")):
        name = file.relative_to(folder).as_posix()
        litter = file.name in (_RECEIPT, ".DS_Store", "Thumbs.db")
        if (
            file.is_file()
            and not litter
            and sha256(file.read_bytes()).hexdigest() != receipt.get(name)
        ):
            yield name
