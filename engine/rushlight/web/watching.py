"""A saved run, turn by turn, for the page's replay viewer."""

from rushlight.game.kernel.crawl import Crawl
from rushlight.journal.recording import Recording
from rushlight.journal.worlds import distrusting
from rushlight.web.views import View, Watching, past_turn

_TURNS_IN_VIEW = 12
_LETTERS_A_SECOND = 60


class Viewer:
    def __init__(self, recording: Recording) -> None:
        self.recording = recording
        self.at: int | None = None

    def crawl(self) -> Crawl:
        with distrusting(self.recording.path):
            return self.recording.crawl_at(self.at or 0)

    def go(self, to: int) -> View:
        moments = self.recording.moments
        at = max(0, min(len(moments) - 1, to))
        follows, self.at = self.at == at - 1, at
        first, now = at if follows else max(0, at + 1 - _TURNS_IN_VIEW), moments[at]
        letters = len(now.stakes) + sum(len(line.text) for line in now.lines)
        next_fight = next((start for start in self.recording.fights if start > at), None)
        pause = min(8, 0.8 + letters / _LETTERS_A_SECOND)
        return View(
            now.more | {"phase": now.phase, "status": now.status, "choices": []},
            turns=[past_turn(moment) for moment in moments[first : at + 1]],
            afresh=not follows,
            hero=self.recording.hero,
            adventure=self.crawl().adventure.id if not follows else "",
            save=self.recording.path.name,
            watching=Watching(at, len(moments) - 1, now.round, next_fight, pause),
        )
