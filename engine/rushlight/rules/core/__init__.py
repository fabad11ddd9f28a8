"""The core ruleset: the threat roll."""

from rushlight.rules.core.ruleset import RULESET

__all__ = ["RULESET"]
