"""Where a game's dice come from, and the record of what they showed."""

from collections.abc import Callable, Sequence

from msgspec import Struct

from rushlight.dice import streams
from rushlight.game.kernel.ledger import Changes
from rushlight.game.kernel.state import Ids, State


class Throw(Struct, frozen=True):
    purpose: str
    """What it is for, and after any colon what it is about: `threat:attack`, `damage`."""
    number: int
    sides: int
    against: bool = False
    """Low faces are good for the hero."""
    draw: bool = False
    """The GM picks from a list with it. Nobody at a table would roll it."""


DiceSource = Callable[[Throw], Sequence[int] | None]
"""Supplies faces in place of the seed: real dice, a test's script. None leaves it to the seed."""


class Thrown(Struct, frozen=True, array_like=True):
    purpose: str
    sides: int
    faces: tuple[int, ...]
    given: bool = False
    """The faces came from a DiceSource, so the seed would not give them again."""


class Played(Struct, frozen=True):
    """A command that can be played again from where it began."""

    command: Ids
    before: Changes
    thrown: Sequence[Thrown]


class Roller:
    def __init__(self, seed: str, state: State) -> None:
        self._seed = seed
        self._state = state
        self.source: DiceSource | None = None
        self.thrown: list[Thrown] = []
        self.repeating: tuple[list[Thrown], Callable[[], None]] | None = None
        self.told = 0  # how many of those came before the last line that showed dice

    def repeat(self, thrown: Sequence[Thrown], then: Callable[[], None]) -> None:
        """The next throws fall as these did. `then` is called, and the one after falls afresh."""
        self.repeating = (list(thrown), then)

    def untold(self) -> list[Thrown]:
        fresh, self.told = self.thrown[self.told :], len(self.thrown)
        return fresh

    def throw(self, throw: Throw) -> tuple[int, ...]:
        purpose, number, sides = throw.purpose, throw.number, throw.sides
        attempt = self._state.attempts.add(purpose)
        if self.repeating and self.repeating[0]:
            return self.repeating[0].pop(0).faces
        if self.repeating:
            then, self.repeating = self.repeating[1], None
            then()
            attempt = self._state.attempts.add(purpose)
        given = self.source(throw) if self.source else None
        if given is None:
            faces = streams.faces(self._seed, purpose, attempt, number, sides)
            if (forced := self._state.forced) and not throw.draw:
                faces = tuple(min(sides, face) for face in forced[:number]) + faces[len(forced) :]
                self._state.forced = forced[number:]
        else:
            faces = tuple(given)
            if len(faces) != number or not all(1 <= face <= sides for face in faces):
                raise ValueError(f"{faces} is not a throw of {number}d{sides} for {purpose}")
        self.thrown.append(Thrown(purpose, sides, faces, given is not None))
        return faces


def shown(faces: Sequence[int]) -> str:
    return f"[{'] ['.join(map(str, faces))}]" if faces else ""
