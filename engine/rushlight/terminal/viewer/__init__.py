"""Watching a saved run: `playback` keeps the place, `picture` draws it, `screen` takes keys."""
