"""The licences of all that a site ships, as one text."""

from collections.abc import Iterator
from importlib import metadata
from pathlib import Path

from rushlight.web.publishing.engine import libraries, wheels
from rushlight.web.publishing.runtime import Fetched

_TEXTS = Path(__file__).with_name("licences")
_NAMES = ("LICENSE", "LICENCE", "COPYING", "NOTICE")


def licences(runtime: list[Fetched]) -> str:
    sections = [f"{title}\n{'=' * len(title)}\n\n{text.strip()}\n" for title, text in _all(runtime)]
    opening = "An adventure belongs to its author. The software that plays it is licensed so.\n"
    return "\n\n".join([opening, *sections])


def _all(runtime: list[Fetched]) -> Iterator[tuple[str, str]]:
    for library in [metadata.distribution("rushlight"), *libraries(runtime)]:
        files = [file for file in library.files or () if _is_licence(file.as_posix())]
        text = "\n".join(file.read_text(encoding="utf-8") for file in files)
        yield f"{library.name} {library.version}", text or library.metadata["License"] or ""
    for title, wheel in wheels(runtime).items():
        yield title, "\n".join(data.decode() for name, data in wheel.items() if _is_licence(name))
    for fetched in runtime:
        if text := fetched.files.get("LICENSE", b"").decode():
            yield fetched.part.title, text
    # Pyodide's package carries no licence of its own, nor those of what is compiled into it.
    for path in sorted(_TEXTS.glob("*.txt")):
        yield path.stem, path.read_text(encoding="utf-8")


def _is_licence(name: str) -> bool:
    return ".dist-info/" in name and name.rpartition("/")[2].upper().startswith(_NAMES)
