"""What a stand-in for a player must do, and the one that does not care."""

from collections.abc import Iterable
from random import Random
from typing import NamedTuple, Protocol

from rushlight.game.kernel.crawl import Crawl
from rushlight.game.kernel.registry import Choice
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


class Bearing(NamedTuple):
    """What the route asks of a player who has enemies at hand."""

    aim: Choice | None = None
    deeds_here: int = 0
    """Steps to take before it leaves this room."""
    comes_back: bool = False
    chases: int = 0
    """Flights running that have not shaken the enemy off."""
    may_retreat: bool = False
    needs: frozenset[str] = frozenset()
    """The items that later steps rest on."""

    @property
    def is_leaving(self) -> bool:
        return self.aim is not None and self.aim.order.tag == "go"


class Tactics(Protocol):
    """All that differs between two players who follow one route."""

    def begin(self) -> None: ...

    def in_fight(self, crawl: Crawl, frame: Frame, bearing: Bearing) -> Choice:
        """On the party's turn, or against an enemy's attack."""

    def with_the_helpless(self, crawl: Crawl, frame: Frame, bearing: Bearing) -> Choice | None:
        """The enemies here cannot attack. None leaves them be."""

    def at_roll(self, crawl: Crawl, frame: Frame) -> Choice:
        """Before the dice are thrown, or once they are down."""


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
