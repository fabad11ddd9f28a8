"""Fights with no turn order, shared by the rulesets in which only the player rolls."""
