"""Playing a route in the real game, which has the last word on what is possible."""

from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from rushlight.workshop.prove.advice import unlocks_for
from rushlight.workshop.prove.budget import Budget
from rushlight.workshop.prove.favour import Recording
from rushlight.workshop.prove.hero import Effort, Hero, NoLightError, StuckError, Style
from rushlight.workshop.prove.planner import Leg, Planner
from rushlight.workshop.prove.puzzle import Puzzle
from rushlight.workshop.prove.scene import Outcome, follow
from rushlight.workshop.prove.sighting import position_of
from rushlight.workshop.prove.terms import ROOM, WON, Move, Position

# The first makes the best run to watch. The later ones ask less of the torches and the hero.
_STYLES = [
    Style(seed, thrifty, bold)
    for seed in "123"
    for thrifty, bold in ((False, True), (True, True), (True, False))
]
_EFFORTS = (Effort(), Effort(push=True), Effort(face=0), Effort(face=0.7))
_FRESH_PLANS = 6
_DEALINGS = ("sell", "buy", "unpack")


class Route(NamedTuple):
    opening: Outcome
    legs: list[Leg]


def confirm_win(planner: Planner, route: Route, budget: Budget) -> Recording | Leg | None:
    """The win; or else the leg at which the best attempt first left the route, if one did."""
    legs = _without_idle_dealings(planner.puzzle, route, budget)
    snags: list[tuple[int, Leg]] = []

    def win(hero: Hero) -> bool:
        tried: list[Leg] = []
        try:
            return _win(planner, hero, legs, budget, tried)
        finally:
            snags.extend((len(tried), leg) for leg in tried[-1:])

    if run := _first_to(win, planner.puzzle, route, budget):
        return run
    return max(snags, key=lambda snag: snag[0])[1] if snags else None


def _without_idle_dealings(puzzle: Puzzle, route: Route, budget: Budget) -> list[Leg]:
    """Any ivory looks like progress to the search, so it may sell what it need not."""
    legs = route.legs
    for n in reversed(range(len(legs))):
        if legs[n].move.order[0] in _DEALINGS:
            before = legs[n - 1].outcome if n else route.opening
            rest = _retrace(puzzle, before.position, legs[n + 1 :], budget)
            if rest and _doubts(rest) <= _doubts(legs[n:]):
                legs = [*legs[:n], *rest]
    return legs


def _doubts(legs: list[Leg]) -> int:
    return sum(leg.outcome.doubtful for leg in legs)


def confirm_arrival(
    puzzle: Puzzle, route: Route, arrived: Callable[[Position], bool], budget: Budget
) -> Recording | None:
    """Plays a route that should end, with the run still going, where `arrived` holds."""

    def arrive(hero: Hero) -> bool:
        for leg in _without_unlocking(route.legs):
            as_planned = _make(puzzle, hero, leg, leg.outcome.position.__eq__)
            if not as_planned and not _make(puzzle, hero, leg, _goes_on):
                return False
        return not hero.crawl.state.ending and arrived(position_of(puzzle, hero.crawl))

    return _first_to(arrive, puzzle, route, budget)


def _first_to(
    succeed: Callable[[Hero], bool], puzzle: Puzzle, route: Route, budget: Budget
) -> Recording | None:
    for style in _STYLES:
        with suppress(StuckError, NoLightError):
            if succeed(hero := Hero(puzzle, style, route.opening, budget)):
                return hero.recording()
    return None


def _goes_on(position: Position) -> bool:
    return WON not in position


def _without_unlocking(legs: list[Leg]) -> list[Leg]:
    return [leg for n, leg in enumerate(legs) if not _merely_unlocks(legs, n)]


def _merely_unlocks(legs: list[Leg], n: int) -> bool:
    return n + 1 < len(legs) and unlocks_for(legs[n].move.order, legs[n + 1].move.order)


def _make(puzzle: Puzzle, hero: Hero, leg: Leg, good: Callable[[Position], object]) -> bool:
    """Tries the move with better and worse dice until it turns out well, or else undoes it."""
    mark = hero.mark()
    for effort in _EFFORTS:
        try:
            hero.make(leg, effort)
        except StuckError:
            hero.back_to(mark)
            return False
        if good(position_of(puzzle, hero.crawl)):
            return True
        hero.back_to(mark)
    return False


def _win(planner: Planner, hero: Hero, legs: list[Leg], budget: Budget, tried: list[Leg]) -> bool:
    """The real game strays from the puzzle in small ways, so the route is mended as it goes.

    `tried` gains each leg up to the first that goes amiss.
    """
    puzzle, barred, plans = planner.puzzle, set[Move](), 0
    while not hero.crawl.state.ending and legs:
        skipped = _merely_unlocks(legs, 0)
        leg, *rest = legs[skipped:]
        if not plans:
            tried.append(leg)

        def still_wins(position: Position, leg: Leg = leg, rest: list[Leg] = rest) -> bool:
            if position == leg.outcome.position:
                return True
            mended = _retrace(puzzle, position, rest, budget)
            rest[:] = rest if mended is None else mended
            return mended is not None

        if _make(puzzle, hero, leg, still_wins):
            legs = rest
            continue
        plans += 1
        if not _make(puzzle, hero, leg, _goes_on):
            barred.add(leg.move)
        position = position_of(puzzle, hero.crawl)
        legs = (plans <= _FRESH_PLANS and planner.route(position, budget, barred)) or []
    return position_of(puzzle, hero.crawl).get(WON) == 1


def _retrace(
    puzzle: Puzzle, position: Position, legs: list[Leg], budget: Budget
) -> list[Leg] | None:
    """The same moves from another position, less any that no longer apply, if they still win."""
    kept = []
    for _, move, like in legs:
        room = str(position[ROOM])
        if WON in position:
            break
        if move.room in ("", room) and (outcome := follow(puzzle, position, move, like, budget)):
            kept.append(Leg(room, move, outcome))
            position = outcome.position
    return kept if position.get(WON) == 1 else None
