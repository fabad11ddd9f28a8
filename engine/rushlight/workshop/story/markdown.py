"""A story as Markdown. All of its words are escaped, so none becomes a link, an image or HTML."""

import re

from rushlight.workshop.maps import draw_text
from rushlight.workshop.story.telling import Passage, Story

_ENTITIES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;"})
_SHAPES = {
    "title": "## {}",
    "room": "### {}",
    "command": "**» {}**",
    "note": "> **Note:** {}",
    "roll": "> {}",
    "stakes": "> {}",
    "omen": "*{}*",
}


def as_markdown(story: Story) -> str:
    blocks = [f"# {_words(story.title)}", f"{_words(story.about)}. {_words(story.outcome)}."]
    blocks += map(_passage, story.passages)
    if story.notes:
        notes = (f"{n}. {_words(note)}" for n, note in enumerate(story.notes, 1))
        blocks += ["## Notes", "\n".join(notes)]
    if story.sheet:
        rows = (f"- **{_words(label)}:** {_words(value)}" for label, value in story.sheet.rows)
        blocks += ["## The hero", _words(story.sheet.title), "\n".join(rows)]
    if story.chart:
        drawing = draw_text(story.chart, 120)
        fence = "`" * max([3, *(len(ticks) + 1 for ticks in re.findall("`+", drawing))])
        blocks += ["## Map", f"{fence}text\n{drawing}\n{fence}"]
    return "\n\n".join(filter(None, blocks)) + "\n"


def _passage(passage: Passage) -> str:
    """Dice keep their brackets, as code."""
    shape = _SHAPES.get(passage.kind, "{}")
    text = "".join(f"`[{die.face}]`" if die else _escaped(run) for run, die in passage.parts())
    paragraphs = (
        "  \n".join(shape.format(_line(line)) for line in paragraph.split("\n") if line.strip())
        for paragraph in text.split("\n\n")
    )
    return "\n\n".join(filter(None, paragraphs))


def _words(text: str) -> str:
    return _line(_escaped(text))


def _escaped(text: str) -> str:
    return re.sub(r"[\\`*_\[\]#|~$]", r"\\\g<0>", text).translate(_ENTITIES)


def _line(escaped: str) -> str:
    """On one line, which does not pass for a list or a heading."""
    return re.sub(r"^(\d+(?=[.)])|(?=[-+=]))", r"\1\\", " ".join(escaped.split()))
