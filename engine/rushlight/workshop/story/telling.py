"""What goes into an export: the run as it finally stood, less the looking things up."""

from collections.abc import Iterator
from contextlib import suppress

from msgspec import Struct

from rushlight.content.text import counted, one_line, unwrapped
from rushlight.errors import RushlightError
from rushlight.game.kernel.lines import Die, Line, Sheet
from rushlight.game.story import RETIRED
from rushlight.journal.recording import Moment, Recording
from rushlight.journal.worlds import distrusting
from rushlight.workshop.maps import Chart
from rushlight.workshop.maps.explored import explored

_TOLD_ANYWAY = (("tick",), ("examine",), ("visit",), ("call_on",))
_LEFT_OUT = ("hint", "exits", "sheet", "map")


class Passage(Struct, frozen=True):
    kind: str
    """One of the game's tones, or `command`, `stakes` or `note`."""
    text: str
    dice: tuple[Die, ...] = ()

    def parts(self) -> Iterator[tuple[str, Die | None]]:
        return Line("text", self.text, self.dice).parts()


class Story(Struct):
    title: str
    about: str
    outcome: str
    passages: list[Passage]
    notes: list[str]
    sheet: Sheet | None = None
    chart: Chart | None = None


def tell(recording: Recording) -> Story:
    moments, last = recording.kept_moments(), recording.last
    length = counted(recording.moments[-1].round, "round")
    ended = f"{'Won' if last.ending and last.ending.get('win') else 'Ended'} after {length}"
    if last.ending and last.ending.get("id") == RETIRED:
        ended = "Retired"
    passages = list(_passages(moments))
    # A hero who never left town has not been to the adventure that the save holds.
    stayed = recording.header.hero and not last.state.get("room")
    story = Story(
        one_line(str(last.status.get("place") or "Town") if stayed else last.title),
        recording.about,
        one_line(f"{ended}: {last.outcome}" if last.ending else f"Unfinished after {length}"),
        [passage for passage in passages if passage != Passage("title", last.title)],
        [str(note) for _, note in sorted(last.state.get("notes", {}).items(), key=_in_order)],
    )
    # The story can be told even if this version cannot load the adventure behind it.
    with suppress(RushlightError), distrusting(recording.path):
        crawl = recording.crawl_at(len(recording.moments) - 1)
        story.sheet = crawl.rules.heroes.sheet(crawl)
        story.chart = explored(crawl) if crawl.state.visits else None
    return story


def _in_order(note: tuple[str, object]) -> tuple[int, str]:
    return len(note[0]), note[0]


def _passages(moments: list[Moment]) -> Iterator[Passage]:
    for moment in moments:
        if moment.verbs and not moment.step and moment.verbs not in _TOLD_ANYWAY:
            continue
        if moment.verbs == ("note",):
            yield from (Passage("note", note) for note in moment.notes)
            continue
        if moment.typed:
            yield Passage("command", moment.typed)
        if moment.verbs or not moment.command or moment.phase == "dice":
            yield from (_passage(line) for line in moment.lines if line.tone not in _LEFT_OUT)
        if moment.phase == "stakes" and moment.stakes:
            yield Passage("stakes", moment.stakes)


def _passage(line: Line) -> Passage:
    if line.tone in ("text", "speech") and not line.dice:
        return Passage(line.tone, unwrapped(line.text))
    return Passage(line.tone, line.text, line.dice)
