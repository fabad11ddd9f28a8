"""The archive that the page unpacks: the engine, and the libraries that it needs there."""

import json
import re
import zlib
from collections.abc import Iterator
from importlib import metadata
from pathlib import Path

from rushlight.content.files import bundled_adventures
from rushlight.web.publishing.runtime import Fetched
from rushlight.web.publishing.zips import unzipped

_PACKAGE = Path(__file__).resolve().parents[2]
_NOT_IN_A_BROWSER = (
    "__main__.py",
    "cli/",
    "terminal/",
    "web/page/",
    "web/publishing/",
    "adventures/",
)
# Every other requirement is shipped, so that a new one cannot be forgotten.
_FOR_TERMINALS = {"prompt-toolkit", "pygments", "markdown-it-py"}
_COMPILED = (".pyc", ".pyi", ".so", ".pyd", ".dll", ".dylib")


def packed(files: dict[str, bytes]) -> bytes:
    """A line of names and sizes, then the files, all deflated.

    A browser inflates this natively, where a zip would wait for Python and add 5% to the start.
    """
    index = json.dumps([[name, len(data)] for name, data in files.items()])
    return zlib.compress(b"".join([index.encode(), b"\n", *files.values()]), 9)


def engine_files(runtime: list[Fetched], *, adventures: bool) -> dict[str, bytes]:
    files = {
        f"rushlight/{name}": data
        for name, data in _files_in(_PACKAGE)
        if not name.startswith(_NOT_IN_A_BROWSER)
    }
    files["sitecustomize.py"] = files.pop("rushlight/web/startup.py")
    for path in bundled_adventures().values() if adventures else ():
        found = _files_in(path) if path.is_dir() else [("", path.read_bytes())]
        files |= {
            f"rushlight/adventures/{path.name}/{name}".rstrip("/"): data
            for name, data in found
            if not name or name.endswith(".toml")
        }
    for library in libraries(runtime):
        for file in library.files or ():
            if ".." not in file.parts and _is_needed(file.as_posix()):
                files[file.as_posix()] = file.read_binary()
    for wheel in wheels(runtime).values():
        files |= {name: data for name, data in wheel.items() if ".dist-info/" not in name}
    return files


def wheels(runtime: list[Fetched]) -> dict[str, dict[str, bytes]]:
    """What is in each wheel that was compiled for the browser, by its title."""
    return {
        fetched.part.title: unzipped(data)
        for fetched in runtime
        for name, data in fetched.files.items()
        if name.endswith(".whl")
    }


def libraries(runtime: list[Fetched]) -> list[metadata.Distribution]:
    """The pure-Python ones, as installed here, so that the page plays as the terminal does."""
    seen = _FOR_TERMINALS | {fetched.part.name for fetched in runtime}
    found = [metadata.distribution("rushlight")]
    for library in found:
        for requirement in library.requires or ():
            name = re.split(r"[^\w.-]", requirement)[0].lower().replace("_", "-")
            if name not in seen and not re.search(r";.*\bextra\b", requirement):
                seen.add(name)
                found += list(metadata.distributions(name=name))[:1]
    return found[1:]


def _files_in(folder: Path) -> Iterator[tuple[str, bytes]]:
    for path in sorted(folder.rglob("*")):
        if _is_needed(name := path.relative_to(folder).as_posix()) and path.is_file():
            yield name, path.read_bytes()


def _is_needed(name: str) -> bool:
    return not (name.endswith(_COMPILED) or ".dist-info/" in name or "/." in f"/{name}")
