"""Proving that an adventure can be won, and finding where it no longer can.

An adventure is boiled down to a `puzzle` of the moves that bear on winning. The `planner` finds a
win, and the `atlas` the dead ends. Whatever they find is played in the real game before it is told.
"""

from rushlight.workshop.prove.advice import Step, plan
from rushlight.workshop.prove.favour import Recording
from rushlight.workshop.prove.proof import DEFAULT_BUDGET, DeadEnd, Proof, prove

__all__ = ["DEFAULT_BUDGET", "DeadEnd", "Proof", "Recording", "Step", "plan", "prove"]
