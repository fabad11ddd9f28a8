"""Finding the libraries that an adventure `uses`.

`gather` copies them from the disk into the adventure's Files, under `libraries/`. Everything
else looks only at those Files, so a save or a bundle is whole and reaches nothing outside itself.
"""

import posixpath
import re
from pathlib import Path
from typing import Any, NamedTuple

import tomli

from rushlight.content import shelf
from rushlight.content.files import MAX_BYTES, MAX_FILES, Files, read_files
from rushlight.content.findings import ContentError, file_error

FOLDER = "libraries"
MAX_LIBRARIES = 64

_HEADERS = {
    key: re.compile(rf"""^[ \t]*+(?:\[[ \t]*+["']?{key}\b|{key}[ \t]*+[.=])""", re.M | re.I)
    for key in ("adventure", "library")
}
_USES = re.compile(r"""uses["']?[ \t]*+=""")


class Found(NamedTuple):
    """A library among an adventure's files."""

    place: str
    """Its folder, or its one file."""
    id: str
    files: Files


def _header(text: str, key: str) -> dict[str, Any] | None:
    if not _HEADERS[key].search(text):
        return None
    try:
        data = {name.lower(): value for name, value in tomli.loads(text).items()}
    except (ValueError, RecursionError):
        return {}  # reading it in earnest will say what is wrong
    header = data.get(key)
    return {k.lower(): v for k, v in header.items()} if isinstance(header, dict) else None


def is_library(files: Files) -> bool:
    """Whether these are the files of a library, rather than of an adventure."""
    texts = files.texts.values()
    if not any("library" in text and _header(text, "library") is not None for text in texts):
        return False
    return all(_header(text, "adventure") is None for text in texts)


def split(files: Files) -> tuple[Files, list[Found]]:
    """The files' own text, and the libraries that lie among it."""
    headers = {
        name: header
        for name, text in files.texts.items()
        if "library" in text and (header := _header(text, "library")) is not None
    }
    if headers and is_library(files):
        del headers[min(headers, key=lambda name: name.count("/"))]
    if not headers:
        return files, []
    own, found = dict(files.texts), []
    folders = [posixpath.dirname(name) for name in headers]
    for name in sorted(headers, key=lambda name: -name.count("/")):
        folder = posixpath.dirname(name)
        place = folder if folder not in ("", FOLDER) and folders.count(folder) == 1 else name
        names = [each for each in own if each == place or each.startswith(f"{place}/")]
        texts = {each: own.pop(each) for each in names}
        found.append(Found(place, str(headers[name].get("id", "")), files.part(texts)))
    return files.part(own), found


def _stem(path: str) -> str:
    return posixpath.basename(posixpath.normpath(path.replace("\\", "/"))).removesuffix(".toml")


def find(use: str, among: list[Found]) -> Found | None:
    """By its path, else by the name of its folder, else by its id."""
    path, stem = posixpath.normpath(use.replace("\\", "/")), _stem(use)
    matches = [each for each in among if each.place == path]
    matches += (each for each in among if _stem(each.place) == stem)
    matches += (each for each in among if each.id == stem)
    return matches[0] if matches else None


def _uses(files: Files) -> list[str]:
    named: list[object] = []
    for text in files.texts.values():
        if "uses" in text and _USES.search(text.lower()):
            uses = (_header(text, "adventure") or _header(text, "library") or {}).get("uses")
            named += uses if isinstance(uses, list) else [uses]
    return [use.strip() for use in named if isinstance(use, str)]


def gather(files: Files, *, beside: bool = True) -> Files:
    """The files with every library that they use. One that is not found is left to the reader.

    `beside` lets a path lead to a folder outside them, which only a writer's own disk should.
    """
    if not _uses(files):
        return files
    own, found = split(files)
    texts, borrowed = dict(files.texts), dict(files.borrowed)
    root = Path(files.folder) if beside and files.folder else None
    waiting = [(use, root) for use in _uses(own)]
    for each in found:
        folder = each.place if each.place not in texts else posixpath.dirname(each.place)
        waiting += ((use, root and root / folder) for use in _uses(each.files))
    while waiting and len(found) <= MAX_LIBRARIES:
        use, start = waiting.pop(0)
        if find(use, found) or (library := _on_disk(use, start)) is None:
            continue
        place = f"{FOLDER}/{_stem(use)}"
        borrowed[place] = library.folder
        texts |= {f"{place}/{name}": text for name, text in library.texts.items()}
        if len(texts) > MAX_FILES or sum(map(len, texts.values())) > MAX_BYTES:
            limit = f"With its libraries this passes the limit of 32 MB or {MAX_FILES:,} files."
            raise file_error(files.folder, limit)
        found = split(Files(texts))[1]
        waiting += ((more, Path(library.folder)) for more in _uses(library))
    return Files(texts, files.folder, borrowed)


def _on_disk(use: str, start: Path | None) -> Files | None:
    path = use.replace("\\", "/")
    places = []
    try:
        if start and not shelf.holds(start) and not re.match(r"/|\w:", path):
            places.append(start / path)
        if installed := shelf.installed_library(_stem(use)):
            places.append(installed)
        for place in places:
            if shelf.is_id(re.sub("[ .]", "-", _stem(use))) and place.exists():
                library = read_files(place)
                if is_library(library):
                    return library
    except (OSError, ValueError, ContentError):
        pass
    return None
