"""What goes into an export: the run as it finally stood, less the looking things up."""

import re
from collections.abc import Iterator
from contextlib import suppress

from msgspec import Struct

from rushlight.content.text import counted, one_line
from rushlight.errors import RushlightError
from rushlight.game.kernel.lines import Sheet
from rushlight.journal.recording import Moment, Recording
from rushlight.journal.records import Told
from rushlight.journal.worlds import distrusting
from rushlight.terminal.render import explored, unwrapped
from rushlight.workshop.maps import Chart

DIE = re.compile(r"\[(\d+)\]")
_TOLD_ANYWAY = (("tick",), ("examine",))
_LEFT_OUT = ("hint", "exits", "sheet", "map")


class Story(Struct):
    title: str
    about: str
    outcome: str
    passages: list[Told]
    """Besides the game's own tones there are `command`, `stakes` and `note`."""
    notes: list[str]
    sheet: Sheet | None = None
    chart: Chart | None = None


def tell(recording: Recording) -> Story:
    moments, last = recording.kept_moments(), recording.last
    length = counted(recording.moments[-1].round, "round")
    ended = f"{'Won' if last.ending and last.ending.get('win') else 'Ended'} after {length}"
    passages = list(_passages(moments))
    story = Story(
        one_line(last.title),
        recording.about,
        one_line(f"{ended}: {last.outcome}" if last.ending else f"Unfinished after {length}"),
        [passage for passage in passages if passage != ("title", last.title)],
        [str(note) for _, note in sorted(last.state.get("notes", {}).items(), key=_in_order)],
    )
    # The story can be told even if this version cannot load the adventure behind it.
    with suppress(RushlightError), distrusting(recording.path):
        crawl = recording.crawl_at(len(recording.moments) - 1)
        story.sheet = crawl.rules.sheet(crawl)
        story.chart = explored(crawl) if crawl.state.visits else None
    return story


def _in_order(note: tuple[str, object]) -> tuple[int, str]:
    return len(note[0]), note[0]


def _passages(moments: list[Moment]) -> Iterator[Told]:
    for moment in moments:
        if moment.verbs and not moment.step and moment.verbs not in _TOLD_ANYWAY:
            continue
        if moment.verbs == ("note",):
            yield from (("note", line.text.removeprefix("Note: ")) for line in moment.lines)
            continue
        if moment.typed:
            yield "command", moment.typed
        if moment.verbs or not moment.command or moment.phase == "dice":
            for tone, text in ((line.tone, line.text) for line in moment.lines):
                if tone not in _LEFT_OUT:
                    yield tone, unwrapped(text) if tone in ("text", "speech") else text
        if moment.phase == "stakes" and moment.stakes:
            yield "stakes", moment.stakes
