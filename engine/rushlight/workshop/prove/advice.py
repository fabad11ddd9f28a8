"""A winning plan in the game's own orders, for a player to follow under any ruleset."""

from contextlib import suppress
from itertools import zip_longest
from typing import NamedTuple

from rushlight.content.adventure import Adventure
from rushlight.content.standard import IDS
from rushlight.game.kernel.state import Ids
from rushlight.play.start import load_world
from rushlight.workshop.prove.budget import Budget, SpentError
from rushlight.workshop.prove.judge import Judge
from rushlight.workshop.prove.ops import Leg
from rushlight.workshop.prove.planner import Planner
from rushlight.workshop.prove.puzzle import Puzzle
from rushlight.workshop.prove.scene import ambitious_first, openings
from rushlight.workshop.prove.tidying import tidied

_BUDGET = 300_000
_CARE = 10_000
# What the dice or the passing of time must bring, the player can only wait for.
_INSTEAD: dict[str, Ids] = {
    "event": ("wait",),
    "outlast": ("wait",),
    "meet": ("wait",),
    "kindle": ("light", IDS.torch),
}


class Step(NamedTuple):
    room: str
    """Where it is done."""
    order: Ids
    """Fights on the way are the player's affair. `("attack", ENEMY)` stands only where the plan
    needs one of that kind defeated, and `("rest", RULE)` for a whole rest. An action that makes
    progress on a clock is listed as often as standard effect would need. `("act", KEY)` may be
    unlisted, or ask a question, whose answers the action has."""
    light: bool | None = None
    """Whether it must be done with a light or without one, if that matters."""


def plan(adventure: Adventure) -> list[Step] | None:
    """None if no win was found. It counts on the poorest purse first, and then on the fullest."""
    world = load_world(adventure)
    for bad_dice in (False, True):
        planner = Planner(Judge(Puzzle.of(world, bad_dice=bad_dice)))
        starts = openings(planner.puzzle, Budget(10**9))
        for start, *_ in ambitious_first(planner.puzzle, starts[-1:] + starts[:-1][:1]):
            with suppress(SpentError):
                legs = planner.route(start, budget := Budget(_BUDGET), _CARE)
                if legs is not None or (legs := planner.any_route(start, budget)):
                    return _steps(tidied(planner.puzzle, start, legs))
    return None


def _steps(legs: list[Leg]) -> list[Step]:
    steps = []
    for leg, following in zip_longest(legs, legs[1:]):
        room, move, how, _ = leg
        steps += [Step(room, ("drop", id)) for id in how.aside]
        steps += [Step(room, order) for order in move.lead_in]
        if move.order[0] != "guess" and not (following and unlocks_for(leg, following)):
            steps.append(Step(room, _INSTEAD.get(move.order[0], move.order), how.lit))
    return steps


def unlocks_for(leg: Leg, following: Leg) -> bool:
    """Going through a door uses the key anyway."""
    verb, *about = following.move.order
    return (
        verb == "go"
        and leg.move.order == ("open", f"way:{about[0]}")
        and not (leg.how.aside or following.how.aside)
    )
