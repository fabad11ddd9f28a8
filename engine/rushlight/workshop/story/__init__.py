"""A run written out as a story, in Markdown or as one HTML page."""

from pathlib import Path

from rushlight.errors import RushlightError
from rushlight.journal.recording import Recording
from rushlight.journal.worlds import distrusting
from rushlight.workshop.folders import write_file
from rushlight.workshop.story import prose
from rushlight.workshop.story.markdown import as_markdown
from rushlight.workshop.story.page import as_page
from rushlight.workshop.story.telling import tell

_WRITERS = {".md": as_markdown, ".markdown": as_markdown, ".html": as_page, ".htm": as_page}


def story_text(
    recording: Recording, suffix: str, *, alone: bool = False, career: bool = False
) -> str:
    """`suffix` is ".md" or ".html". `alone` leaves out commands and dice."""
    with distrusting(recording.path):
        if career:
            return _WRITERS[suffix](prose.career(recording, story_alone=alone))
        story = tell(recording)
        return _WRITERS[suffix](prose.alone(story) if alone else story)


def export(recording: Recording, path: Path, *, alone: bool = False, career: bool = False) -> None:
    if path.suffix.lower() not in _WRITERS:
        raise RushlightError(f"{path}: Name a file that ends in .md or .html.")
    if path.exists():
        raise RushlightError(f"{path} already exists, and an export never overwrites.")
    write_file(path, story_text(recording, path.suffix.lower(), alone=alone, career=career))
