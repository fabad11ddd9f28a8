"""Counting the exchanges of each fight in a run, and the prompts of each exchange."""

from msgspec import Struct

from rushlight.game.kernel import events
from rushlight.play.game import Game

_OPENING = ("fight", "threat")
_FOLLOWING = ("stakes", "assigning", "resisting")


class Fights(Struct):
    """An exchange is one turn of the party's, or one reaction to an enemy's attack."""

    exchanges: list[int] = []
    """Of each fight that the hero won by blows, against an enemy of Tier 1 or more."""
    prompts: list[int] = []
    """Of each exchange."""
    falls: int = 0
    merges: int = 0
    _so_far: int = 0
    _earnest: bool = False

    def note(self, game: Game, was: str) -> None:
        """A command has been accepted, in the phase `was`."""
        frame, crawl = game.frame, game.crawl
        if not (self._so_far or was in _OPENING or frame.phase == "dying"):
            return
        commands = game.turn.commands if game.turn else ()
        aside = all(crawl.registry.verbs[ids[0]].aside for ids in commands)
        if was in _OPENING and not aside:
            self._so_far += 1
            self.prompts.append(1)
        elif was in _FOLLOWING and self._so_far:
            self.prompts[-1] += 1
        self.falls += frame.phase == "dying" != was
        self.merges += sum(isinstance(event, events.Merged) for event in frame.events)
        self._earnest |= any(
            isinstance(event, events.Defeated) and crawl.world.enemies[event.enemy].tier > 0
            for event in frame.events
        )
        left = any(isinstance(event, events.Moved) for event in frame.events)
        if left or frame.phase == "dying" or (frame.ending and not frame.ending.win):
            self._so_far, self._earnest = 0, False
        elif self._so_far and not crawl.state.stance:
            self.exchanges += [self._so_far] * self._earnest
            self._so_far, self._earnest = 0, False
