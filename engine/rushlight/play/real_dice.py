"""Dice that the player rolls on the table and types in.

A command that needs them is run until it asks for a throw, put back, and run again from the
start once the faces are known. So the game never waits in the middle of a rule.
"""

import re

from rushlight.content.text import spaced
from rushlight.game.kernel.registry import Choice, Refused
from rushlight.game.kernel.throws import Throw

LET_THE_GAME = Choice("roll", "Let the game roll these", default=True)


class DiceWanted(Exception):
    def __init__(self, throw: Throw) -> None:
        self.throw = throw


class RealDice:
    """The throws typed so far for one line. Calling it supplies them in order, as a DiceSource."""

    def __init__(self, line: str, elapsed: int) -> None:
        self.line = line
        self.elapsed = elapsed
        self.told = 0  # lines that the player has been shown already
        self.wanted = Throw("", 1, 6)
        self._throws: list[tuple[int, ...] | None] = []
        self._next = 0

    def __call__(self, throw: Throw) -> tuple[int, ...] | None:
        if throw.draw:
            return None
        if self._next == len(self._throws):
            self.wanted, self._next = throw, 0
            raise DiceWanted(throw)
        self._next += 1
        return self._throws[self._next - 1]

    @property
    def question(self) -> str:
        purpose, number, sides = self.wanted.purpose, self.wanted.number, self.wanted.sides
        what = spaced(purpose.removeprefix("own:").partition(":")[0])
        shows = "it shows" if number == 1 else "they show"
        return f"Roll {number}d{sides} ({what}) and type what {shows}."

    def answer(self, text: str) -> None:
        number, sides = self.wanted.number, self.wanted.sides
        if text.lower() in ("", "roll"):
            self._throws.append(None)
            return
        packed = sides < 10 and text.isdigit()
        said = list(text) if packed else re.split(r"[\s,]+", text)
        faces = tuple(int(w) if w.isascii() and w.isdigit() and len(w) < 6 else 0 for w in said)
        if len(faces) != number or not all(1 <= face <= sides for face in faces):
            raise Refused(f"Type {number} number{'s' * (number > 1)} from 1 to {sides}, or 'roll'.")
        self._throws.append(faces)
