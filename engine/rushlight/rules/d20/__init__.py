"""The d20 ruleset: difficulty classes, turns, and an hour of light."""

from rushlight.rules.d20.ruleset import D20

RULESET = D20()
