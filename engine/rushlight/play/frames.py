"""What the game gives back: a frame for the player, and a turn for the save."""

from operator import attrgetter
from typing import Any

from msgspec import Struct, json, to_builtins

from rushlight.game.explore.scene import Scene, scene
from rushlight.game.kernel.crawl import Crawl
from rushlight.game.kernel.events import Event
from rushlight.game.kernel.ledger import Changes, Moment
from rushlight.game.kernel.lines import Line
from rushlight.game.kernel.registry import Choice
from rushlight.game.kernel.state import Ids
from rushlight.game.kernel.throws import Thrown
from rushlight.game.status import Status

_TEXT = attrgetter("text")


class Outcome(Struct, frozen=True):
    id: str
    win: bool


class Stakes(Struct, frozen=True):
    """The roll that is on the table."""

    title: str
    threats: tuple[str, ...]
    dice: tuple[int, ...]
    """Empty until they are thrown."""


class View(Struct, frozen=True):
    """Works out a frame's data only if it is asked for, and as things stood at that frame."""

    crawl: Crawl
    moment: Moment

    def scene(self) -> Scene:
        with self.crawl.state.as_at(self.moment):
            return scene(self.crawl)

    def stakes(self) -> Stakes | None:
        state = self.crawl.state
        with state.as_at(self.moment):
            if state.challenge is None:
                return None
            threats = tuple(peril.text for peril in state.challenge.perils)
            return Stakes(state.challenge.title, threats, state.roll.dice if state.roll else ())

    def __eq__(self, other: object) -> bool:
        return isinstance(other, View) and self.scene() == other.scene()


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
    asks: bool = False
    """The open question wants typed words, which no choice can give."""
    view: View | None = None

    @property
    def text(self) -> str:
        """What a plain player would read."""
        return self.error or "\n".join([*map(_TEXT, self.lines), self.question])

    @property
    def scene(self) -> Scene:
        return self.view.scene() if self.view else Scene()

    @property
    def stakes(self) -> Stakes | None:
        return self.view.stakes() if self.view else None

    def as_dict(self) -> dict[str, Any]:
        """The frame as the JSON protocol has it."""
        frame: dict[str, Any] = to_builtins(
            {
                "text": self.text,
                "events": self.events,
                "phase": self.phase,
                "choices": None,
                "status": self.status,
                "ending": self.ending,
                "error": self.error,
                "lines": self.lines,
                "question": self.question,
                "scene": self.scene,
                "stakes": self.stakes,
                "asks": self.asks,
            }
        )
        frame["choices"] = [choice_dict(choice) for choice in self.choices]
        return frame


def choice_dict(choice: Choice) -> dict[str, Any]:
    named: dict[str, Any] = {"command": choice.command, "label": choice.label}
    if choice.default:
        named["default"] = True
    named["kind"] = choice.kind
    if choice.odds:
        named["odds"] = dict(choice.odds)
    return named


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
