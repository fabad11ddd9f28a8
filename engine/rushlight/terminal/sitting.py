"""One sitting at the game: what every front end must do besides read and print."""

from pathlib import Path
from time import monotonic as now

from msgspec import structs

from rushlight.content.files import toml_paths
from rushlight.content.findings import ContentError
from rushlight.content.load import load_adventure
from rushlight.errors import RushlightError
from rushlight.game.kernel.lines import Line
from rushlight.game.time import light
from rushlight.journal import Run
from rushlight.play.frames import Frame

QUIT = ("quit", "q", "exit", "save and quit")
ONWARD = "onward"


class Sitting:
    """Keeps the wall clock, which the game never reads, and an eye on a writer's files."""

    def __init__(self, run: Run, watched: Path | None = None) -> None:
        self.run = run
        self.over = False
        self.onward = False  # the player wants to take this hero to the next adventure
        self._since: float | None = now()
        self._owed = 0.0  # real seconds not yet given to the game
        self._watched = watched
        self._stamp = self._look_at_files()

    @property
    def frame(self) -> Frame:
        return self.run.game.frame

    @property
    def paused(self) -> bool:
        return self._since is None

    @property
    def real_time(self) -> bool:
        return self.run.game.crawl.settings.light == "real"

    @property
    def needs_minding(self) -> bool:
        """Whether something can happen while the prompt sits idle."""
        return self.real_time or self._watched is not None

    def _elapsed(self) -> float:
        return self._owed + (0 if self._since is None else now() - self._since)

    def light_seconds(self) -> int | None:
        """The live count, if the wall clock burns the light."""
        left = self.run.game.crawl.state.light
        return max(0, left - int(self._elapsed())) if self.real_time else None

    def send(self, line: str) -> Frame | None:
        """None when the sitting is over."""
        word, ending = self._own_word(line), self.frame.ending
        self.onward = bool(ending and ending.win) and word == ONWARD
        if word in QUIT or self.onward or (ending and not line.strip()):
            self.over = True
            return None
        self._owed, self._since = self._elapsed(), now()
        if word == "pause" and self.real_time:
            self._since = None
            return self._aside("Paused. Your light stands still until you next type.")
        if word in ("pause", "save"):
            return self._aside("No need: every command is saved, and the game waits for you.")
        if not self.frame.status.light:
            self._owed = 0
        return self._settle(self.run.send(line, self._owed))

    def _own_word(self, line: str) -> str:
        """A word for the front end, unless the adventure has a choice of that name, like `exit`."""
        word = line.strip().lower()
        return "" if any(word == choice.command for choice in self.frame.choices) else word

    def is_farewell(self, line: str) -> bool:
        return self._own_word(line) in QUIT

    def _settle(self, frame: Frame) -> Frame:
        """A refused command costs nothing, but the clock has still run."""
        if turn := self.run.game.turn:
            self._owed = max(0, self._owed - turn.elapsed)
        return frame

    def _aside(self, message: str) -> Frame:
        return structs.replace(self.frame, lines=[], events=[], error=message)

    def is_due(self) -> bool:
        """Whether `mind` has anything to do."""
        return self._light_is_due() or self._look_at_files() != self._stamp

    def _light_is_due(self) -> bool:
        crawl, left = self.run.game.crawl, self.light_seconds()
        if left is None or self.frame.ending or self.frame.phase == "dice":
            return False
        marks = (0, *(minutes * 60 for minutes in light.warnings(crawl)))
        return any(left <= mark < crawl.state.light for mark in marks)

    def mind(self) -> Frame | None:
        """Burns the light to a warning or to its end, or reloads an edited adventure."""
        if not self._light_is_due():
            return self.mind_files()
        frame = self._tick()
        if frame.error:
            # The save cannot be written. Stop the clock, or this would be said again at once.
            self._owed, self._since = 0, None
        return frame

    def mind_files(self) -> Frame | None:
        if self._watched is None or (stamp := self._look_at_files()) == self._stamp:
            return None
        self._stamp = stamp
        return self._reload(self._watched)

    def _tick(self) -> Frame:
        self._owed, self._since = self._elapsed(), None if self.paused else now()
        return self._settle(self.run.tick(self._owed))

    def close(self) -> None:
        """Time spent at the last prompt counts; time away from the game does not."""
        if (
            self.real_time
            and self.frame.status.light
            and not self.frame.ending
            and self._elapsed() >= 1
        ):
            self._tick()

    def _look_at_files(self) -> object:
        if self._watched is None:
            return None
        try:
            return [(p, p.stat().st_mtime_ns, p.stat().st_size) for p in toml_paths(self._watched)]
        except (OSError, RushlightError):
            return None

    def _reload(self, path: Path) -> Frame:
        try:
            return self.run.move_to(load_adventure(path))
        except RushlightError as error:
            hint = "Play goes on with the last good version."
            if not isinstance(error, ContentError):
                hint += " Leave or drop what is named and save the file again, or start a new run."
            lines = [Line("bad", str(error)), Line("hint", hint)]
            return structs.replace(self.frame, lines=lines, events=[], error=None)

    def epilogue(self) -> str:
        """What can still be done once the run has ended."""
        ending = self.frame.ending
        options = [f"'{ONWARD}' takes this hero to town and another adventure"] * bool(
            ending and ending.win
        )
        options += ["'undo' goes back"] * (not self.run.game.crawl.settings.ironman)
        return "; ".join([*options, "Enter leaves."])
