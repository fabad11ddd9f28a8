"""What a stand-in for a player must do, and the one that does not care."""

from collections.abc import Iterable
from random import Random
from typing import Protocol

from rushlight.game.kernel.registry import BAD, CLEAN, Choice
from rushlight.game.kernel.state import Ids
from rushlight.play.frames import Frame
from rushlight.play.game import Game
from rushlight.workshop.prove import Step

Plan = tuple[Step, ...]
"""The way to win. Empty if none is known."""


class Policy(Protocol):
    """One player, who sits through several runs in a row."""

    def begin(self, game: Game, rng: Random) -> None:
        """A new run starts. `rng` is the player's own chance, and no part of the game's dice."""

    def choose(self, frame: Frame) -> str:
        """The line to type next."""

    def finish(self, frame: Frame) -> None:
        """The run is over, and this was its last frame."""


class Careless:
    """Picks any listed choice."""

    def begin(self, game: Game, rng: Random) -> None:
        self._rng = rng

    def choose(self, frame: Frame) -> str:
        return self._rng.choice(frame.choices).command

    def finish(self, frame: Frame) -> None:
        pass


def having(choices: Iterable[Choice], *verbs: str) -> list[Choice]:
    return [choice for choice in choices if choice.order.tag in verbs]


def listed(frame: Frame, order: Ids) -> Choice | None:
    return next((choice for choice in frame.choices if choice.order.ids == order), None)


def usual(frame: Frame) -> Choice:
    """What Enter would pick, or failing that the first."""
    return next((choice for choice in frame.choices if choice.default), frame.choices[0])


def chance(choice: Choice) -> float | None:
    """That it works, or if it cannot fail, that it costs nothing. None if it is no roll."""
    if choice.odds is None:
        return None
    may_fail = any(threat.fail for threat in choice.threats or ())
    return 1 - choice.odds[BAD] if may_fail else choice.odds[CLEAN]


def vigour(frame: Frame) -> float:
    """How much of the hero is left, from 0 to 1, by the status bar."""
    vitals = frame.status.vitals
    if not (vitals and vitals[0].max):
        return 1
    if not vitals[0].fills:
        return vitals[0].value / vitals[0].max
    # Stress comes first, and a full track of it is less grave than the worst harm.
    shares = [meter.value / meter.max for meter in vitals if meter.fills and meter.max]
    return 1 - max([0.6 * shares[0], *shares[1:2]])
