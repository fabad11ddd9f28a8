"""Foes, their forms and their moods."""
