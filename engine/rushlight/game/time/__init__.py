"""Rounds, light, clocks, Event Rolls and rest."""
