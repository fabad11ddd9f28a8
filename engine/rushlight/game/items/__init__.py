"""Gear: carrying, handling, containers, weapons and trade."""
