"""Frames to entries, and entries back to frames. No rule is run either way."""

from collections.abc import Iterable
from typing import Any, Generic, Self, TypeVar

from msgspec import field, json, structs

from rushlight.content.text import spaced
from rushlight.game.kernel.registry import Choice
from rushlight.game.kernel.state import State
from rushlight.journal.records import Entry, Moved, Offered, Played, Snapshot, Told
from rushlight.play.frames import Frame, choice_dict

T = TypeVar("T", Offered, Told)


class Numbering(Generic[T]):
    """What has been written out in full since the last snapshot."""

    def __init__(self) -> None:
        self._known: list[T] = []
        self._numbers: dict[T, int] = {}

    def shorten(self, things: Iterable[T]) -> list[int | T]:
        return [self._numbers.get(thing, thing) for thing in things]

    def recall(self, written: Iterable[int | T]) -> list[T]:
        things = []
        for each in written:
            if not isinstance(each, int):
                self._numbers[each] = len(self._known)
                self._known.append(each)
            elif not 0 <= each < len(self._known):
                raise ValueError("it repeats something that was never written")
            things.append(self._known[each] if isinstance(each, int) else each)
        return things


class Standing(Snapshot, kw_only=True):
    """A snapshot that is kept up to date, entry by entry."""

    lines: list[Told] = []
    """Those of the latest entry."""
    told: Numbering[Told] = field(default_factory=Numbering)
    offered: Numbering[Offered] = field(default_factory=Numbering)

    @classmethod
    def at(cls, snapshot: Snapshot) -> Self:
        return cls(**structs.asdict(snapshot))

    def snapshot(self) -> Snapshot:
        """It shares its state with this object."""
        return Snapshot(**{name: getattr(self, name) for name in Snapshot.__struct_fields__})


def describe(entry: Entry, frame: Frame, standing: Standing) -> None:
    """Fills in an entry with a frame, as far as it differs from how things stood."""
    entry.lines = standing.told.shorten((line.tone, line.text) for line in frame.lines)
    entry.events, status, entry.ending = plain((frame.events, frame.status, frame.ending))
    if frame.question != standing.question:
        entry.question = frame.question
    if frame.phase != standing.phase:
        entry.phase = frame.phase
    choices = [Offered(choice.command, choice.label, choice.default) for choice in frame.choices]
    if choices != standing.choices:
        entry.choices = standing.offered.shorten(choices)
    if list(status) == list(standing.status):
        entry.status = {k: v for k, v in status.items() if v != standing.status[k]}
    else:
        entry.status, entry.whole_status = status, True


def plain(value: object) -> Any:
    """As it will come back from the file."""
    return json.decode(json.encode(value))


def advance(standing: Standing, entry: Entry, offset: int) -> None:
    """Brings `standing` up to date with the entry at this offset. ValueError if it cannot be."""
    _patch(standing.state, entry.patch)
    standing.lines = standing.told.recall(entry.lines)
    if entry.question is not None:
        standing.question = entry.question
    if entry.phase is not None:
        standing.phase = entry.phase
    if entry.choices is not None:
        standing.choices = standing.offered.recall(entry.choices)
    standing.status = entry.status if entry.whole_status else standing.status | entry.status
    if entry.ending != standing.ending:
        standing.ending, standing.outcome = entry.ending, _outcome(entry, standing.lines)
    if isinstance(entry, Moved):
        standing.title, standing.adventure_at = entry.title, offset
    elif isinstance(entry, Played) and entry.commands:
        standing.commands += 1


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


def _outcome(entry: Entry, lines: list[Told]) -> str:
    if entry.ending is None:
        return ""
    titles = [text for tone, text in lines if tone == "title"]
    return (titles[-1] if titles else spaced(str(entry.ending.get("id", "")))) or "The End"


def protocol_frame(entry: Entry, standing: Standing) -> dict[str, Any]:
    """What `Frame.as_dict` gave when the entry was played. `standing` is as it left things."""
    return {
        "text": "\n".join([*(text for _, text in standing.lines), standing.question]),
        "events": entry.events,
        "phase": standing.phase,
        "choices": [
            choice_dict(Choice(c.command, c.label, default=c.default)) for c in standing.choices
        ],
        "status": standing.status,
        "ending": standing.ending,
        "error": None,
    }
