"""The blades ruleset: the action roll. Based on Blades in the Dark by John Harper (CC BY 3.0)."""

from rushlight.rules.blades.ruleset import RULESET

__all__ = ["RULESET"]
