"""Rooms, travel, looking, searching, traps and people."""
