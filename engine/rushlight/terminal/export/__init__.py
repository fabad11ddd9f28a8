"""A run written out as a story, in Markdown or as one HTML page."""

from contextlib import suppress
from pathlib import Path

from rushlight.errors import RushlightError
from rushlight.journal.recording import Recording
from rushlight.journal.worlds import distrusting
from rushlight.terminal.export.markdown import as_markdown
from rushlight.terminal.export.page import as_page
from rushlight.terminal.export.story import tell

_WRITERS = {".md": as_markdown, ".markdown": as_markdown, ".html": as_page, ".htm": as_page}


def export(recording: Recording, path: Path) -> None:
    write = _WRITERS.get(path.suffix.lower())
    if write is None:
        raise RushlightError(f"{path}: Name a file that ends in .md or .html.")
    with distrusting(recording.path):
        text = write(tell(recording))
    try:
        file = path.open("x", encoding="utf-8", newline="\n")
    except FileExistsError:
        raise RushlightError(f"{path} already exists, and an export never overwrites.") from None
    try:
        with file:
            file.write(text)
    except OSError as error:
        with suppress(OSError):
            path.unlink()
        raise RushlightError(f"{path}: Cannot write this: {error.strerror}.") from None
