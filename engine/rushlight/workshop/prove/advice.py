"""A winning plan in the game's own orders, for a player to follow under any ruleset."""

from itertools import zip_longest
from typing import NamedTuple

from rushlight.content.adventure import Adventure
from rushlight.game.kernel.state import Ids
from rushlight.play.start import load_world
from rushlight.workshop.prove.budget import Budget, SpentError
from rushlight.workshop.prove.planner import Leg, Planner
from rushlight.workshop.prove.puzzle import Puzzle
from rushlight.workshop.prove.scene import outcomes

_BUDGET = 300_000
# What the dice or the passing of time must bring, the player can only wait for.
_WAITING = ("event", "outlast")


class Step(NamedTuple):
    room: str
    """Where it is done."""
    order: Ids
    """Fights on the way are the player's affair. `("attack", ENEMY)` stands only where the plan
    needs one of that kind defeated, and `("rest", RULE)` for a whole rest. An action that makes
    progress on a clock is listed as often as standard effect would need."""
    light: bool | None = None
    """Whether it must be done with a light or without one, if that matters."""


def plan(adventure: Adventure) -> list[Step] | None:
    """None if no win was found. It counts on the poorest purse first, and then on the fullest."""
    planner = Planner(Puzzle(load_world(adventure)))
    puzzle = planner.puzzle
    for end in (-1, 0):
        budget = Budget(_BUDGET)
        try:
            starts = list(outcomes(puzzle, puzzle.laid_out, puzzle.opening, budget))
            legs = planner.route(starts[end].position, budget) if starts else None
        except SpentError:
            continue
        if legs is not None:
            return _steps(legs)
    return None


def _steps(legs: list[Leg]) -> list[Step]:
    steps, talking = [], ""
    for (room, move, outcome), following in zip_longest(legs, legs[1:]):
        if move.person and move.person != talking:
            steps.append(Step(room, ("talk", move.person)))
        talking = move.person
        if not (following and unlocks_for(move.order, following.move.order)):
            order = ("wait",) if move.order[0] in _WAITING else move.order
            steps.append(Step(room, order, outcome.lit))
    return steps


def unlocks_for(order: Ids, following: Ids) -> bool:
    """Going through a door uses the key anyway."""
    return following[0] == "go" and order == ("open", f"way:{following[1]}")
