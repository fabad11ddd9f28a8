"""Counting the exchanges of each fight in a run, and the prompts of each exchange."""

from msgspec import Struct

from rushlight.game.encounter import foes
from rushlight.game.kernel import events
from rushlight.play.game import Game

_OPENING = ("fight", "threat")
_FOLLOWING = ("stakes", "assigning", "resisting")


class Fights(Struct):
    """An exchange is one turn of the party's, or one reaction to an enemy's attack."""

    exchanges: list[int] = []
    """Of each fight that the hero won by blows, against a fresh enemy of Tier 1 or more."""
    prompts: list[int] = []
    """Of each exchange."""
    falls: int = 0
    merges: int = 0
    _so_far: int = 0
    _earnest: bool = False
    _resumed: bool = False  # it is the rest of an earlier fight

    def note(self, game: Game, was: str) -> None:
        """A command has been accepted, in the phase `was`."""
        frame, crawl = game.frame, game.crawl
        self.falls += frame.phase == "dying" != was
        if self._so_far or was in _OPENING:
            self._count(game, was)
        if not self._so_far:
            hostile = foes.hostile(crawl) if crawl.state.stance else ()
            self._resumed = any(foe.stamina < foes.max_stamina(crawl, foe) for foe in hostile)

    def _count(self, game: Game, was: str) -> None:
        frame, crawl = game.frame, game.crawl
        commands = game.turn.commands if game.turn else ()
        if was in _OPENING and not all(crawl.registry.verbs[ids[0]].aside for ids in commands):
            self._so_far += 1
            self.prompts.append(1)
        elif was in _FOLLOWING:
            self.prompts[-1] += 1
        left = False
        for event in frame.events:
            self.merges += isinstance(event, events.Merged)
            left |= isinstance(event, events.Moved)
            if isinstance(event, events.Wounded):
                self._earnest |= crawl.world.enemies[event.enemy].tier > 0
        lost = frame.phase == "dying" or (frame.ending and not frame.ending.win)
        # To walk away from what can no longer fight is to have won.
        fled = left and was != "crawl"
        if lost or left or not crawl.state.stance:
            if self._so_far and self._earnest and not (lost or fled or self._resumed):
                self.exchanges.append(self._so_far)
            self._so_far, self._earnest = 0, False
