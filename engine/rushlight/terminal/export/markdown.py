"""A story as Markdown. All of its words are escaped, so none becomes a link, an image or HTML."""

import re

from rushlight.terminal.export.story import DIE, Story
from rushlight.workshop.maps import draw_text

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
    blocks += [_passage(tone, text) for tone, text in story.passages]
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


def _passage(tone: str, text: str) -> str:
    shape = _SHAPES.get(tone, "{}")
    paragraphs = (
        "  \n".join(shape.format(_words(line)) for line in paragraph.split("\n") if line.strip())
        for paragraph in text.split("\n\n")
    )
    return "\n\n".join(filter(None, paragraphs))


def _words(text: str) -> str:
    """One line. Dice keep their brackets, as code."""
    parts = DIE.split(" ".join(text.split()))
    parts[::2] = [
        re.sub(r"[\\`*_\[\]#|~$]", r"\\\g<0>", p).translate(_ENTITIES) for p in parts[::2]
    ]
    parts[1::2] = [f"`[{face}]`" for face in parts[1::2]]
    line = "".join(parts).replace("]``[", "][")
    return re.sub(r"^(\d+(?=[.)])|(?=[-+=]))", r"\1\\", line)
