"""Players with no tactics, or only one, to measure the careful player against."""

from collections.abc import Callable

from rushlight.game.encounter import foes, intents
from rushlight.game.kernel.crawl import Crawl
from rushlight.game.kernel.registry import Choice
from rushlight.game.rolls.attempts import RECKLESS
from rushlight.play.frames import Frame
from rushlight.workshop.playtest.itinerary import CLEAR
from rushlight.workshop.playtest.policy import Bearing, having, usual

Liking = Callable[[Crawl, Choice, Bearing], bool]


class Habit:
    """Takes the first choice that it likes. With none, it presses Enter or takes the first."""

    def __init__(self, likes: Liking | None = None) -> None:
        self._likes = likes

    def begin(self) -> None:
        pass

    def in_fight(self, crawl: Crawl, frame: Frame, bearing: Bearing) -> Choice:
        # A reaction that another beats has no line, and can still be typed.
        known = crawl.choices() if frame.phase == "threat" and self._likes is _dodges else ()
        liked = (
            c for c in (*frame.choices, *known) if self._likes and self._likes(crawl, c, bearing)
        )
        return next(liked, None) or usual(frame)

    def with_the_helpless(self, crawl: Crawl, frame: Frame, bearing: Bearing) -> Choice | None:
        attacks = having(frame.choices, "attack") if foes.hostile(crawl) else []
        if bearing.is_leaving and self._likes is _flees:
            return None
        return next((c for c in attacks if c.default or bearing.aim is CLEAR), None)

    def at_roll(self, crawl: Crawl, frame: Frame) -> Choice:
        return self.in_fight(crawl, frame, Bearing())


def _pushes(_crawl: Crawl, choice: Choice, _bearing: Bearing) -> bool:
    ids = choice.order.ids
    return ids[0] in ("push", "push_into", "reroll") or ids[1:2] == ("push",)


def _is_reckless(crawl: Crawl, choice: Choice, _bearing: Bearing) -> bool:
    roll = crawl.state.roll
    return choice.order.ids[1:2] == (RECKLESS,) and not (roll and RECKLESS in roll.options)


def _dodges(crawl: Crawl, choice: Choice, _bearing: Bearing) -> bool:
    """It gets out of the way of every blow, and of every move that it can."""
    ids = choice.order.ids
    if ids[0] == "answer_move" and (coming := intents.pending(crawl)):
        return coming[1].answers[ids[1]].approach == "move"
    return ids == ("react", "dodge")


def _answers(_crawl: Crawl, choice: Choice, _bearing: Bearing) -> bool:
    return choice.order.tag == "answer_move"


def _flees(_crawl: Crawl, choice: Choice, bearing: Bearing) -> bool:
    """Along the route, doing on the way what the route must. It fights only what bars the way."""
    return bearing.aim is not None and choice.order == bearing.aim.order


HABITS: dict[str, Liking] = {
    "always-push": _pushes,
    "always-reckless": _is_reckless,
    "always-dodge": _dodges,
    "always-answer": _answers,
    "always-flee": _flees,
}
