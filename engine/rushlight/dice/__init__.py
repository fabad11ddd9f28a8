"""Dice notation, seeded streams and exact odds."""
