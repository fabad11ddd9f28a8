"""Frames to entries, and entries back to frames. No rule is run either way."""

from collections.abc import Iterable, Iterator
from typing import Any, Self, cast

from msgspec import Struct, convert, field, json, structs

from rushlight.content.text import spaced
from rushlight.game.kernel.lines import Line, Tone
from rushlight.game.kernel.state import State
from rushlight.journal.records import (
    Asked,
    BareChoice,
    Entry,
    Header,
    Moved,
    Narrated,
    Offered,
    Played,
    SetOut,
    Snapshot,
)
from rushlight.play.frames import Frame

# The keys of a format 1 frame. An entry has fields for these and two more.
_FIELDS = ["text", "events", "phase", "choices", "status", "ending", "error"]
_STORED = frozenset((*_FIELDS, "lines", "question"))
_encode = json.Encoder().encode


class Numbering:
    """What has been written out in full since the last snapshot."""

    def __init__(self) -> None:
        self._known: list[Any] = []
        self._numbers: dict[bytes, int] = {}

    def shorten(self, things: Iterable[Any]) -> list[Any]:
        return [self._numbers.get(_encode(thing), thing) for thing in things]

    def recall(self, written: Iterable[Any]) -> list[Any]:
        things = []
        for each in written:
            if not isinstance(each, int):
                self._numbers[_encode(each)] = len(self._known)
                self._known.append(each)
            elif not 0 <= each < len(self._known):
                raise ValueError("it repeats something that was never written")
            things.append(self._known[each] if isinstance(each, int) else each)
        return things


class Progress(Snapshot, kw_only=True):
    """A snapshot that is kept up to date, entry by entry."""

    lines: list[Narrated] = []
    """Those of the latest entry."""
    told: Numbering = field(default_factory=Numbering)
    offered: Numbering = field(default_factory=Numbering)
    updates: Numbering = field(default_factory=Numbering)

    @classmethod
    def opening(cls, header: Header) -> Self:
        return cls(title=header.title, format=header.format)

    @classmethod
    def at(cls, snapshot: Snapshot) -> Self:
        return cls(**structs.asdict(snapshot))

    def snapshot(self) -> Snapshot:
        """It shares its state with this object."""
        return Snapshot(**{name: getattr(self, name) for name in Snapshot.__struct_fields__})

    def narration(self) -> list[Line]:
        return [
            convert(line, Line) if isinstance(line, dict) else Line(cast(Tone, line[0]), line[1])
            for line in self.lines
        ]

    def offers(self) -> list[Offered]:
        return [_offered(choice) for choice in self.choices]


class End(Struct):
    """Where the intact part of a save stops, and how things stand there."""

    progress: Progress
    offset: int = 0
    running: int = 0
    snapshot_at: int = 0
    snapshot_size: int = 0
    asked: list[Asked] = []
    """The start of a command that is waiting for real dice."""


def _offered(choice: Offered | BareChoice) -> Offered:
    if isinstance(choice, dict):
        return choice
    named = {"command": choice.command, "label": choice.label}
    return {**named, "default": True} if choice.default else named


def describe(entry: Entry, frame: Frame, progress: Progress) -> None:
    """Fills in an entry with a frame, as far as it differs from how things stood.

    Whatever keys the protocol gives a frame are kept, so a new one needs no change here.
    """
    shown = plain(frame.as_dict())
    entry.lines = progress.told.shorten(
        (line["tone"], line["text"]) if len(line) == 2 else line for line in shown["lines"]
    )
    entry.events, entry.ending, status = shown["events"], shown["ending"], shown["status"]
    if frame.question != progress.question:
        entry.question = frame.question
    if frame.phase != progress.phase:
        entry.phase = frame.phase
    if shown["choices"] != progress.choices:
        entry.choices = progress.offered.shorten(shown["choices"])
    if list(status) == list(progress.status):
        entry.status = {k: v for k, v in status.items() if v != progress.status[k]}
    else:
        entry.status, entry.whole_status = status, True
    if list(shown) != (progress.keys or _FIELDS):
        entry.keys = list(shown)
    more = {key: value for key, value in shown.items() if key not in _STORED}
    if more != progress.more:
        entry.more = progress.updates.shorten(_updates([], progress.more, more))


def _updates(path: list[str], old: Any, new: Any) -> Iterator[tuple[list[str], Any]]:
    """A table is updated key by key if it has only grown, since that keeps its order."""
    if isinstance(old, dict) and isinstance(new, dict) and list(new)[: len(old)] == list(old):
        for key, value in new.items():
            if key not in old or value != old[key]:
                yield from _updates([*path, key], old.get(key), value)
    else:
        yield path, new


def _updated(old: Any, path: list[str], value: Any) -> Any:
    """A copy, since numbered values and earlier moments share their parts."""
    if not path:
        return value
    if not isinstance(old, dict) or len(path) > 64:
        raise ValueError("it changes a part of the frame that is not there")
    return old | {path[0]: _updated(old.get(path[0]), path[1:], value)}


def plain(value: object) -> Any:
    """As it will come back from the file."""
    return json.decode(json.encode(value))


def advance(progress: Progress, entry: Entry, offset: int) -> None:
    """Brings `progress` up to date with the entry at this offset. ValueError if it cannot be."""
    _patch(progress.state, entry.patch)
    progress.lines = progress.told.recall(entry.lines)
    for line in entry.lines:
        if isinstance(line, dict):
            convert(line, Line)
    if entry.question is not None:
        progress.question = entry.question
    if entry.phase is not None:
        progress.phase = entry.phase
    if entry.choices is not None:
        progress.choices = progress.offered.recall(entry.choices)
    progress.status = entry.status if entry.whole_status else progress.status | entry.status
    if entry.keys is not None:
        progress.keys = entry.keys
    for path, value in progress.updates.recall(entry.more):
        if not (path or isinstance(value, dict)):
            raise ValueError("a frame should be a table")
        progress.more = _updated(progress.more, path, value)
    if entry.ending != progress.ending:
        progress.ending, progress.outcome = entry.ending, _outcome(entry, progress.narration())
    if isinstance(entry, Moved | SetOut):
        progress.title, progress.adventure_at = entry.title, offset
    if isinstance(entry, Played) and entry.commands:
        progress.commands += 1


def _patch(state: dict[str, Any], patch: dict[str, Any]) -> None:
    for name, value in patch.items():
        if not State.shapes.get(name, (False,))[0]:
            state[name] = value
            continue
        table = state.setdefault(name, {})
        if not (isinstance(value, dict) and isinstance(table, dict)):
            raise ValueError(f"'{name}' should be a table")
        for key, each in value.items():
            if each is None:
                table.pop(key, None)
            else:
                table[key] = each


def _outcome(entry: Entry, lines: list[Line]) -> str:
    if entry.ending is None:
        return ""
    titles = [line.text for line in lines if line.tone == "title"]
    return (titles[-1] if titles else spaced(str(entry.ending.get("id", "")))) or "The End"


def protocol_frame(entry: Entry, progress: Progress) -> dict[str, Any]:
    """What `Frame.as_dict` gave when the entry was played. `progress` is as it left things."""
    lines = [
        line if isinstance(line, dict) else {"tone": line[0], "text": line[1]}
        for line in progress.lines
    ]
    frame = progress.more | {
        "text": "\n".join([*(line["text"] for line in lines), progress.question]),
        "lines": lines,
        "question": progress.question,
        "events": entry.events,
        "phase": progress.phase,
        "choices": progress.offers(),
        "status": progress.status,
        "ending": progress.ending,
        "error": None,
    }
    return {key: frame.get(key) for key in progress.keys or _FIELDS}
