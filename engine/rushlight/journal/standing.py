"""Frames to entries, and entries back to frames. No rule is run either way."""

from typing import Any, Self

from msgspec import json, structs

from rushlight.content.text import spaced
from rushlight.game.playbook import Choice
from rushlight.game.state import State
from rushlight.journal.records import Entry, Moved, Offered, Played, Snapshot
from rushlight.play.frames import Frame, choice_dict


class Standing(Snapshot, kw_only=True):
    """A snapshot that is kept up to date, entry by entry."""

    known: list[Offered] = []
    numbers: dict[Offered, int] = {}

    @classmethod
    def at(cls, snapshot: Snapshot) -> Self:
        standing = cls(**structs.asdict(snapshot))
        for choice in snapshot.choices:
            standing.recall(choice)
        return standing

    def snapshot(self) -> Snapshot:
        """It shares its state with this object."""
        return Snapshot(**{name: getattr(self, name) for name in Snapshot.__struct_fields__})

    def recall(self, written: int | Offered) -> Offered:
        if isinstance(written, Offered):
            self.numbers[written] = len(self.known)
            self.known.append(written)
            return written
        if not 0 <= written < len(self.known):
            raise ValueError("it repeats a choice that was never offered")
        return self.known[written]


def describe(entry: Entry, frame: Frame, standing: Standing) -> None:
    """Fills in an entry with a frame, as far as it differs from how things stood."""
    entry.lines = list(frame.lines)
    entry.events, status, entry.ending = plain((frame.events, frame.status, frame.ending))
    if frame.question != standing.question:
        entry.question = frame.question
    if frame.phase != standing.phase:
        entry.phase = frame.phase
    choices = [Offered(choice.command, choice.label, choice.default) for choice in frame.choices]
    if choices != standing.choices:
        entry.choices = [standing.numbers.get(choice, choice) for choice in choices]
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
    if entry.question is not None:
        standing.question = entry.question
    if entry.phase is not None:
        standing.phase = entry.phase
    if entry.choices is not None:
        standing.choices = [standing.recall(each) for each in entry.choices]
    standing.status = entry.status if entry.whole_status else standing.status | entry.status
    if entry.ending != standing.ending:
        standing.ending, standing.outcome = entry.ending, _outcome(entry)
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


def _outcome(entry: Entry) -> str:
    if entry.ending is None:
        return ""
    titles = [text for tone, text in entry.lines if tone == "title"]
    return (titles[-1] if titles else spaced(str(entry.ending.get("id", "")))) or "The End"


def protocol_frame(entry: Entry, standing: Snapshot) -> dict[str, Any]:
    """What `Frame.as_dict` gave when the entry was played. `standing` is as it left things."""
    return {
        "text": "\n".join([*(text for _, text in entry.lines), standing.question]),
        "events": entry.events,
        "phase": standing.phase,
        "choices": [
            choice_dict(Choice(c.command, c.label, (), c.default)) for c in standing.choices
        ],
        "status": standing.status,
        "ending": standing.ending,
        "error": None,
    }
