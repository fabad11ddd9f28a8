"""Everything that goes with one adventure, library, theme or pack, read and checked."""

import io
import posixpath
import zipfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

from msgspec import Struct

from rushlight.content import bundles, libraries
from rushlight.content.files import (
    MAX_BYTES,
    MAX_FILES,
    Files,
    bundled_adventures,
    is_zip,
    locate,
    read_files,
)
from rushlight.content.findings import ContentError, errors, file_error
from rushlight.content.load import read_adventure, read_library, read_pack, standard_library
from rushlight.content.shelf import FOLDERS, Kind, installed
from rushlight.content.syntax import parse_toml
from rushlight.content.text import listing, one_line
from rushlight.rules import ruleset_for
from rushlight.workshop.themes import check_theme

_PICTURES = (".png", ".jpg", ".jpeg", ".gif", ".webp", ".avif", ".svg")
_PAPERS = ("readme", "license", "licence", "notice", "credits", "glossary")


class Label(Struct, frozen=True):
    """What a header says."""

    kind: Kind
    id: str
    title: str = ""
    version: str = ""
    blurb: str = ""


class Parcel(Struct, frozen=True):
    label: Label
    files: dict[str, bytes]
    """With its libraries, pictures, licence and walkthroughs."""

    def zipped(self) -> bytes:
        """Equal files give equal bytes."""
        buffer = io.BytesIO()
        with zipfile.ZipFile(buffer, "w") as bundle:
            for name, data in sorted(self.files.items()):
                info = zipfile.ZipInfo(name)
                info.create_system, info.external_attr = 3, 0o100644 << 16
                bundle.writestr(info, data, zipfile.ZIP_DEFLATED)
        return buffer.getvalue()


def _adventure(files: Files) -> list[str]:
    adventure = read_adventure(files).sound()
    pictures = (adventure.adventure.cover, *(room.picture for room in adventure.rooms.values()))
    return [name for name in pictures if name]


def _library(files: Files) -> list[str]:
    read_library(files, standard_library()).sound()
    return []


def _pack(files: Files) -> list[str]:
    ruleset_for(read_pack(files).sound())
    return []


def _theme(files: Files) -> list[str]:
    if faults := errors(check_theme(files, sampling=False)):
        raise ContentError(faults)
    return []


_READERS: dict[Kind, Callable[[Files], list[str]]] = {
    "adventure": _adventure,
    "pack": _pack,
    "theme": _theme,
    "library": _library,
}
"""Each raises ContentError or names its pictures. A library is last, as others may hold one."""


def label_of(files: Files) -> Label:
    headers: dict[str, dict[str, Any]] = {}
    faults = []
    for name in sorted(files.texts, key=lambda name: name.count("/")):
        data, findings, _ = parse_toml(files.path(name), files.texts[name])
        faults += errors(findings)
        for key, table in (data or {}).items():
            if key.lower() in _READERS and isinstance(table, dict):
                headers.setdefault(key.lower(), {k.lower(): v for k, v in table.items()})
    if faults:
        raise ContentError(faults)
    kind = next((kind for kind in _READERS if kind in headers), None)
    if kind is None:
        tables = listing([f"[{kind}]" for kind in FOLDERS], "or")
        raise file_error(files.folder, f"Nothing here has an {tables} table to say what it is.")

    def said(*keys: str) -> str:
        return one_line(str(next((headers[kind][key] for key in keys if key in headers[kind]), "")))

    return Label(kind, said("id"), said("title", "name"), said("version"), said("blurb", "text"))


def find(name: str) -> Path:
    """A bundled adventure's id, a path, or the id of anything installed."""
    try:
        return locate(name, bundled_adventures(), "adventure")
    except ContentError:
        for kind in FOLDERS:
            if path := installed(kind).get(name):
                return path
        raise


def read_parcel(path: Path) -> Parcel:
    """From a file, a folder or a bundle. Raises ContentError unless it loads."""
    zipped = bundles.unpack(path) if is_zip(path) else None
    files = read_files(path) if zipped is None else bundles.files_in(path, zipped)
    files = libraries.gather(files, beside=zipped is None)
    label = label_of(files)
    pictures = [_picture_name(path, name) for name in _READERS[label.kind](files)]
    contents = {name: text.encode() for name, text in files.texts.items()}
    for name in dict.fromkeys((*pictures, *_papers(path, zipped))):
        data = _beside(path, name) if zipped is None else zipped.get(name)
        if data is None:
            raise file_error(path, f"It names the picture '{name}', which is not there.")
        contents[name] = data
        if len(contents) > MAX_FILES or sum(map(len, contents.values())) > MAX_BYTES:
            raise file_error(
                path, f"In all, this passes the limit of 32 MB or {MAX_FILES:,} files."
            )
    bundles.require_portable(path, contents)
    return Parcel(label, contents)


def _picture_name(path: Path, written: str) -> str:
    """Someone else's adventure must not be able to put your own files in a bundle."""
    name = posixpath.normpath(written.replace("\\", "/"))
    if name.startswith(("/", ".")) or "/." in name or not name.lower().endswith(_PICTURES):
        raise file_error(path, f"'{written}' is not a picture within the adventure's folder.")
    return name


def _papers(path: Path, zipped: dict[str, bytes] | None) -> list[str]:
    """A writer's other files may be private, so only these are taken."""
    if zipped is None:
        found = [*path.glob("*"), *path.glob("walkthroughs/*")] if path.is_dir() else []
        plain = (file for file in found if file.is_file() and not file.is_symlink())
        names = [file.relative_to(path).as_posix() for file in plain]
    else:
        names = list(zipped)
    return sorted(filter(_is_paper, names))


def _is_paper(name: str) -> bool:
    stem, suffix = posixpath.splitext(name.lower())
    if posixpath.dirname(name) == "walkthroughs":
        return suffix == ".txt" and "/." not in name
    return stem in _PAPERS and suffix in ("", ".txt", ".md")


def _beside(path: Path, name: str) -> bytes | None:
    folder = (path if path.is_dir() else path.parent).resolve()
    file = (folder / name).resolve()
    if not file.is_relative_to(folder):
        raise file_error(path, f"'{name}' is a link that leads outside the folder.")
    if not file.is_file():
        return None
    with file.open("rb") as opened:
        return opened.read(MAX_BYTES + 1)
