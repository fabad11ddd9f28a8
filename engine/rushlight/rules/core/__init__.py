"""The core ruleset: the threat roll."""

from rushlight.rules.core.ruleset import Core

RULESET = Core()
