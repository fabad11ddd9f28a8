"""The d20 ruleset: difficulty classes, turns, and an hour of light."""

from rushlight.rules.d20.ruleset import RULESET

__all__ = ["RULESET"]
