"""What the page draws, made from frames and recordings. page/types.d.ts has the same shapes."""

import re
from collections.abc import Sequence
from typing import Any

from msgspec import Struct, structs

from rushlight.content.text import unwrapped
from rushlight.game.kernel.lines import Line, Sheet
from rushlight.journal.recording import Moment
from rushlight.play.frames import Frame

_HOLDS_AN_ID = re.compile(r"\w-\w")
_SMALL_PRINT = re.compile(r": | \(|(?<=\w{4})\. ")


class Turn(Struct, omit_defaults=True):
    """One entry in the transcript."""

    typed: str = ""
    lines: Sequence[Line] = []
    stakes: str = ""
    """All of the question but the asking."""
    error: str = ""
    room: str = ""
    """Whose picture to show. Empty in the dark."""
    chose: str = ""
    """Words to show in place of `typed`, where that is a choice's command and holds an id."""


class Offer(Struct, frozen=True):
    command: str
    label: str
    default: bool = False


class Watching(Struct):
    at: int
    last: int
    round: int
    next_fight: int | None
    pause: float
    """Seconds to stay on this turn."""


class View(Struct, omit_defaults=True):
    frame: dict[str, Any]
    """As in the JSON protocol. A menu's and a replay's have fewer keys."""
    question: str = ""
    turns: Sequence[Turn] = []
    afresh: bool = False
    """The turns replace the transcript."""
    earlier: bool = False
    """There are older turns than these."""
    offers: Sequence[Offer] = []
    """Choices of the page's own, once the game has none."""
    hero: str = ""
    adventure: str = ""
    title: str = ""
    """For the head of the page. Empty between adventures."""
    save: str = ""
    can_undo: bool = False
    watching: Watching | None = None


class RealLight(Struct):
    """The light, where the wall clock burns it."""

    seconds: int
    paused: bool


class Download(Struct):
    name: str
    data: str
    """Bytes, as Latin-1."""


class Reply(Struct, omit_defaults=True):
    view: View | None = None
    notices: Sequence[str] = []
    error: str = ""
    recoverable: bool = False
    """The error is damage, and what comes before it can be kept."""
    real_light: RealLight | None = None
    completions: Sequence[str] = []
    sheet: Sheet | None = None
    chart: Any = None
    runs: Sequence[Any] = []
    download: Download | None = None


def live_turn(typed: str, frame: Frame, before: Frame | None = None) -> Turn:
    if frame.error:
        return Turn(typed, error=frame.error)
    repeated = before and frame.question == before.question and not frame.lines
    stakes = "" if repeated else frame.question.rpartition("\n")[0]
    room = "" if frame.status.dark else frame.status.room
    offered = before.choices if before else ()
    label = next((choice.label for choice in offered if choice.command == typed), "")
    return Turn(typed, _as_prose(frame.lines), stakes, room=room, chose=_in_words(typed, label))


def past_turn(moment: Moment) -> Turn:
    room = "" if moment.status.get("dark") else str(moment.status.get("room", ""))
    chose = _in_words(moment.typed, moment.label)
    return Turn(moment.typed, _as_prose(moment.lines), moment.stakes, room=room, chose=chose)


def _in_words(command: str, label: str) -> str:
    return _SMALL_PRINT.split(label)[0] if _HOLDS_AN_ID.search(command) else ""


def _as_prose(lines: Sequence[Line]) -> list[Line]:
    """The browser wraps text, so the breaks that suited a writer's editor must go."""
    return [
        structs.replace(line, text=unwrapped(line.text))
        if line.tone in ("text", "speech") and not line.dice and "\n" in line.text
        else line
        for line in lines
    ]
