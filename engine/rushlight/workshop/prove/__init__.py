"""Proving that an adventure can be won, and finding where it no longer can.

`moves` lists what the hero can do, `relevance` keeps what bears on an ending, and together they
make a `puzzle`. The `judge` says whether a position has a win, and the `planner` finds a good one.
The `search` for dead ends works in a `sketch` of that puzzle. `suspects` goes through its `cases`
and clears most moves of forfeiting the win, `dead_ends` finds routes for the rest, `harms` works
back to the near ones, and a `sweep` tries everything, nearest first. Whatever they find is played
in the real game before it is told: see `confirming`.
"""

from rushlight.workshop.prove.advice import Step, plan
from rushlight.workshop.prove.dice import Recording
from rushlight.workshop.prove.errands import NEAR
from rushlight.workshop.prove.proof import DEFAULT_BUDGET, DeadEnd, Proof, prove

__all__ = ["DEFAULT_BUDGET", "NEAR", "DeadEnd", "Proof", "Recording", "Step", "plan", "prove"]
