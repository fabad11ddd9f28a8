"""The story alone, with no commands, dice or bookkeeping, and a hero's runs as one story."""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise

from msgspec import structs

from rushlight.content.text import counted, one_line
from rushlight.errors import RushlightError
from rushlight.journal.recording import Recording
from rushlight.journal.worlds import distrusting
from rushlight.workshop.story.telling import Passage, Story, tell

_LEFT_OUT = ("command", "stakes", "roll", "clock", "things", "light")
_HEADINGS = ("title", "room")
_FIGURES = re.compile(r" \([^()]*\d[^()]*\)")
# Writers spell numbers out, so a short line with a numeral in it is the game keeping count.
_LONGEST_COUNT = 140
_MAY_COUNT = (*_HEADINGS, "speech", "note", "foe")


def alone(story: Story) -> Story:
    """Nothing is told twice, and a room in which nothing new happens is passed over."""
    kept = [*_told_once(story.passages), Passage("title", "")]
    passages: list[Passage] = []
    room = ""
    for passage, following in pairwise(kept):
        if passage.kind == "room":
            if following.kind in _HEADINGS or passage.text == room:
                continue
            room = passage.text
        passages.append(passage)
    return structs.replace(story, passages=passages, notes=[], sheet=None, chart=None)


def _told_once(passages: Iterable[Passage]) -> Iterator[Passage]:
    told = set()
    for passage in passages:
        if passage.kind in _LEFT_OUT or passage.dice:
            continue
        text = passage.text if passage.kind == "note" else _FIGURES.sub("", passage.text)
        counts = len(text) <= _LONGEST_COUNT and any(map(str.isdigit, text))
        if passage.kind in _HEADINGS or not (
            text in told or (counts and passage.kind not in _MAY_COUNT)
        ):
            told.add(text)
            yield Passage(passage.kind, text)


def career(last: Recording, *, story_alone: bool) -> Story:
    """Every chapter that led to this run, from the saves beside it, and then this run."""
    final = tell(last)
    passages: list[Passage] = []
    for chapter in last.header.past:
        # A save names only a file, so it cannot lead to another folder.
        path = last.path.parent / re.split(r"[/\\]", chapter.save)[-1]
        try:
            with Recording(path, last.store) as recording, distrusting(path):
                passages += _chapter(tell(recording), story_alone)
        except (RushlightError, OSError):
            lost = f"This chapter's save, {one_line(chapter.save)}, is missing or damaged."
            passages += [Passage("title", one_line(chapter.title)), Passage("text", lost)]
    passages += _chapter(final, story_alone)
    name = one_line(str(last.last.state.get("name", ""))) or "a hero"
    length = counted(len(last.header.past) + bool(last.last.state.get("room")), "adventure")
    whole = structs.replace(alone(final) if story_alone else final, passages=passages)
    whole.title, whole.outcome = f"The life of {name}", f"{length}. {final.outcome}"
    return whole


def _chapter(story: Story, story_alone: bool) -> list[Passage]:
    return [Passage("title", story.title), *(alone(story) if story_alone else story).passages]
