"""Finding and decoding the TOML files of an adventure or pack."""

import codecs
import os
from functools import cache
from pathlib import Path

from msgspec import Struct

from rushlight.content import shelf
from rushlight.content.findings import ContentError, file_error
from rushlight.content.text import printable, suggest

MAX_BYTES = 32 * 1024 * 1024
MAX_FILES = 1_000

_PACKAGE = Path(__file__).resolve().parent.parent
_SHELVED: dict[str, shelf.Kind] = {"ruleset": "pack", "theme": "theme"}
_MARKS = (
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


class Files(Struct, frozen=True):
    """The text of each file by its name within `folder`. A save stores `texts` whole."""

    texts: dict[str, str]
    folder: str = ""
    borrowed: dict[str, str] = {}
    """For each library that was gathered in, the folder that it came from."""

    def path(self, name: str) -> str:
        for place, folder in self.borrowed.items():
            if name.startswith(f"{place}/"):
                return str(Path(folder, name.removeprefix(f"{place}/")))
        return str(Path(self.folder, name))

    def part(self, texts: dict[str, str]) -> "Files":
        return Files(texts, self.folder, self.borrowed)


def decode(data: bytes) -> str:
    """Text as any common editor saves it, with plain newlines."""
    encoding = next((name for mark, name in _MARKS if data.startswith(mark)), None)
    head = data[:400]
    if encoding is None and head.count(0) > len(head) // 4:
        encoding = "utf-16-be" if head[::2].count(0) > head[1::2].count(0) else "utf-16-le"
    try:
        text = data.decode(encoding or "utf-8")
    except UnicodeDecodeError:
        text = data.decode(encoding or "cp1252", errors="replace")
    # A mark can also sit in the middle, where two files were joined.
    return text.replace("\ufeff", "").replace("\r\n", "\n").replace("\r", "\n")


def toml_paths(path: Path) -> list[Path]:
    """The file itself, or a folder's TOML files in a fixed order, less editors' hidden ones."""
    if not path.is_dir():
        return [path]
    found: list[Path] = []
    root = path.resolve()
    seen = {root}
    for folder, inner, names in os.walk(path, followlinks=True):
        inner[:] = [name for name in sorted(inner) if _leads_on(Path(folder, name), root, seen)]
        files = (Path(folder, name) for name in names if name.lower().endswith(".toml"))
        found += (file for file in files if file.is_file() and not file.name.startswith("."))
        if len(found) > MAX_FILES:
            raise file_error(path, f"This folder passes the limit of {MAX_FILES:,} files.")
    return sorted(found, key=Path.as_posix)


def _leads_on(folder: Path, root: Path, seen: set[Path]) -> bool:
    """A link is followed, unless it leads back to files that are being read already."""
    if folder.name.startswith("."):
        return False
    real = folder.resolve()
    doubles = folder.is_symlink() and (real.is_relative_to(root) or root.is_relative_to(real))
    if doubles or real in seen:
        return False
    seen.add(real)
    return True


def read_files(path: Path) -> Files:
    try:
        paths = toml_paths(path)
        if not paths:
            raise file_error(path, "This folder holds no .toml file.")
        if not paths[0].is_file():  # a pipe or a device may never end
            raise file_error(path, "This is not a file or folder that can be read.")
        if sum(file.stat().st_size for file in paths) > MAX_BYTES:
            raise file_error(path, "This passes the limit of 32 MB.")
        folder = path if path.is_dir() else path.parent
        texts = {
            printable(file.relative_to(folder).as_posix()): printable(decode(file.read_bytes()))
            for file in paths
        }
    except OSError as error:
        raise file_error(error.filename or path, f"Cannot read this: {error.strerror}.") from None
    return Files(texts, str(folder))


def bundled_adventures() -> dict[str, Path]:
    """Inside the package once installed; at the top of the repository in a checkout."""
    folder = _PACKAGE / "adventures"
    if not folder.is_dir():
        folder = _PACKAGE.parent.parent / "adventures"
    return {p.stem: p for p in sorted(folder.iterdir()) if p.is_dir() or p.suffix == ".toml"}


@cache
def bundled_packs() -> dict[str, Path]:
    return {p.parent.name: p for p in sorted(_PACKAGE.glob("rules/*/pack")) if p.is_dir()}


def library_files() -> Files:
    return read_files(_PACKAGE / "content" / "library")


def is_zip(path: Path) -> bool:
    """By its name or, since a download can lose that, by its first bytes."""
    try:
        if not path.is_file():
            return False
        with path.open("rb") as file:
            return path.suffix.lower() == ".zip" or file.read(4) == b"PK\x03\x04"
    except OSError:
        return False


def locate(name: str | Path, bundled: dict[str, Path], what: str) -> Path:
    """A bundled id, a path, or an installed id. `./core` is a folder with a bundled name."""
    if isinstance(name, str) and name in bundled:
        return bundled[name]
    try:
        if str(name) and Path(name).exists():
            return Path(name)
    except (OSError, ValueError):
        pass
    installed = shelf.installed(_SHELVED.get(what, "adventure"))
    if isinstance(name, str) and name in installed:
        return installed[name]
    raise _missing(str(name), bundled | installed, what)


def _missing(name: str, bundled: dict[str, Path], what: str) -> ContentError:
    hint = suggest(name, bundled, f"The ones here are: {', '.join(bundled)}.")
    return file_error(name, f"There is no such file, folder or bundled {what}.", hint)
