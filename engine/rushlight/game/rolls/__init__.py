"""Challenges, and the actions that a pack writes."""
