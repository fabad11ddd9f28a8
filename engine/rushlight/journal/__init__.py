"""Saves: one append-only file for each run. docs/saves.md describes the format."""

from rushlight.journal.disk import saves_folder
from rushlight.journal.listing import Summary, list_saves
from rushlight.journal.run import Run

__all__ = ["Run", "Summary", "list_saves", "saves_folder"]
