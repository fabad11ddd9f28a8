"""What the game gives back: a frame for the player, and a turn for the save."""

from typing import Any

from msgspec import Struct, json, to_builtins

from rushlight.game.kernel.events import Event, Line
from rushlight.game.kernel.ledger import Changes
from rushlight.game.kernel.registry import Choice
from rushlight.game.kernel.state import Ids
from rushlight.game.kernel.throws import Thrown
from rushlight.game.status import Status


class Outcome(Struct, frozen=True):
    id: str
    win: bool


class Frame(Struct, frozen=True):
    lines: list[Line]
    """What happened, each line with its tone."""
    question: str
    """What the player is now asked. Its last line is the question itself."""
    events: list[Event]
    phase: str
    choices: list[Choice]
    status: Status
    ending: Outcome | None = None
    error: str | None = None

    @property
    def text(self) -> str:
        """What a plain player would read."""
        return self.error or "\n".join([*(line.text for line in self.lines), self.question])

    def as_dict(self) -> dict[str, Any]:
        """The frame as the JSON protocol has it."""
        return {
            "text": self.text,
            "events": to_builtins(self.events),
            "phase": self.phase,
            "choices": [choice_dict(choice) for choice in self.choices],
            "status": to_builtins(self.status),
            "ending": to_builtins(self.ending),
            "error": self.error,
        }


def choice_dict(choice: Choice) -> dict[str, Any]:
    named: dict[str, Any] = {"command": choice.command, "label": choice.label}
    return named | {"default": True} if choice.default else named


def frame_line(frame: dict[str, Any]) -> bytes:
    """One line of the protocol, as UTF-8."""
    return json.encode(frame) + b"\n"


class Turn(Struct, frozen=True):
    """One accepted line, with all that a save must record of it."""

    typed: str
    commands: tuple[Ids, ...]
    """What it meant, in stable ids. `Game.replay` plays them again."""
    elapsed: int
    """Real seconds that burnt the light first."""
    dice: list[Thrown]
    before: Changes
    """The old value of everything it changed. `state.current(before)` gives the new ones."""
    step: bool
    """Whether undo stops here. A turn that is no step, such as `look`, is undone with the last."""
    frame: Frame
