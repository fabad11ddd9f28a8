"""Dice in the hero's favour, and the record of them that lets a run be played again."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from rushlight.game.kernel.crawl import Crawl, Settings
from rushlight.game.kernel.throws import Throw
from rushlight.game.kernel.world import World
from rushlight.game.time import light
from rushlight.play.game import Game

Faces = tuple[int, ...]


class KindDice:
    """A DiceSource. High faces, unless something in particular is wanted."""

    def __init__(self) -> None:
        self.crawl: Crawl | None = None
        self.expect(())

    def expect(self, throws: Iterable[tuple[str, Faces]], event: str = "", face: float = 1) -> None:
        """`face` is how high the hero's own rolls go, as a share of the die."""
        self.unthrown, self._event, self._face = list(throws), event, face

    def __call__(self, throw: Throw) -> Sequence[int] | None:
        for n, (purpose, faces) in enumerate(self.unthrown):
            named = purpose in (throw.purpose, throw.purpose.partition(":")[0])
            if named and len(faces) == throw.number and max(faces) <= throw.sides:
                return self.unthrown.pop(n)[1]
        crawl = self.crawl
        if crawl and throw.purpose == "event-roll":
            return self._event_roll(crawl, throw)
        if self._event and self._event != "boon" and throw.purpose.endswith("encounter-check"):
            return [1] * throw.number
        if crawl and throw.purpose == "event":
            events = [e for e in crawl.place.events.events.values() if crawl.holds(e.when)]
            keys = [e.origin.key for e in events if e.origin.key not in crawl.state.crossed]
            return [keys.index(self._event) + 1 if self._event in keys else 1]
        if throw.draw:
            # Left to the seed, so that another seed brings another hero.
            return None
        face = max(1, round(throw.sides * self._face))
        return [1 if throw.against else face] * throw.number

    def _event_roll(self, crawl: Crawl, throw: Throw) -> list[int]:
        if self._event and self._event != "boon":
            return [1] * throw.number
        # Two 6s would bring a boon, but with no dice of one's own the lower of two counts.
        pool = crawl.number("event_dice") - crawl.number("dark_penalty") * light.is_dark(crawl)
        rest = throw.sides if self._event or pool <= 0 else throw.sides - 1
        return [throw.sides] + [rest] * (throw.number - 1)


class Recording(NamedTuple):
    """A run: its seed, every line typed, and every throw, with None for one left to the seed."""

    seed: str
    lines: tuple[str, ...]
    dice: tuple[Faces | None, ...]

    def new_game(self, world: World) -> Game:
        """A game in which these lines will meet these dice."""
        dice = iter(self.dice)
        return Game(
            world, Settings(self.seed, quick=True, unfolded=True), dice=lambda _: next(dice, None)
        )
