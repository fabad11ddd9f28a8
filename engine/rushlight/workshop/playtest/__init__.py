"""Playing an adventure many times over, to see how it goes and what nobody reaches."""

from rushlight.workshop.playtest.batch import play_runs, playtest
from rushlight.workshop.playtest.report import Report
from rushlight.workshop.playtest.runs import POLICIES, Brief

__all__ = ["POLICIES", "Brief", "Report", "play_runs", "playtest"]
