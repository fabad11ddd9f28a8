"""Where the watcher is in a recording, and how they move through it."""

from bisect import bisect_left, bisect_right
from typing import Literal

from rushlight.journal.recording import Moment, Recording

Page = Literal["story", "sheet", "map", "keys"]
Target = Literal["round", "command"]

SPEEDS = (0.25, 0.5, 1, 2, 4, 8, 16, 32)
_LETTERS_A_SECOND = 60


class Playback:
    def __init__(self, recording: Recording) -> None:
        self.recording = recording
        self.at = 0
        self.playing = False
        self.speed: float = 1
        self.page: Page = "story"
        self.scroll = 0  # lines down from where the page would open
        self.asking: Target | None = None
        self.digits = ""
        self.message = " ".join(recording.notices)

    @property
    def moment(self) -> Moment:
        return self.recording.moments[self.at]

    @property
    def last(self) -> int:
        return len(self.recording.moments) - 1

    @property
    def pause(self) -> float:
        """Seconds to stay on this moment: long enough to skim it."""
        letters = len(self.moment.stakes) + sum(len(line.text) for line in self.moment.lines)
        return min(8, 0.8 + letters / _LETTERS_A_SECOND) / self.speed

    def go(self, moment: int) -> None:
        self.at, self.scroll = max(0, min(self.last, moment)), 0
        self.playing = False

    def step(self, by: int) -> None:
        self.go(self.at + by)

    def advance(self) -> None:
        self.step(1)
        self.playing = self.at < self.last

    def toggle(self) -> None:
        if self.at == self.last:
            self.go(0)
        self.playing = not self.playing and self.at < self.last

    def hasten(self, by: int) -> None:
        self.speed = SPEEDS[max(0, min(len(SPEEDS) - 1, SPEEDS.index(self.speed) + by))]

    def turn_to(self, page: Page) -> None:
        self.page, self.scroll = "story" if page == self.page else page, 0

    def turn_page(self) -> None:
        self.turn_to(
            "sheet" if self.page == "story" else "map" if self.page == "sheet" else "story"
        )

    def next_fight(self) -> None:
        fights = self.recording.fights
        self._fight(bisect_right(fights, self.at), "after")

    def previous_fight(self) -> None:
        self._fight(bisect_left(self.recording.fights, self.at) - 1, "before")

    def _fight(self, number: int, side: str) -> None:
        fights = self.recording.fights
        if 0 <= number < len(fights):
            self.go(fights[number])
            self.message = f"Fight {number + 1} of {len(fights)}."
        else:
            self.message = f"There is no fight {side} this." if fights else "This run has no fight."

    def ending(self) -> None:
        """Commands such as `sheet` may follow the ending itself."""
        moments, at = self.recording.moments, self.last
        while at and moments[at].phase == moments[at - 1].phase == "ended":
            at -= 1
        self.go(at)
        if self.moment.phase != "ended":
            self.message = "The run stops here, unfinished."

    def ask(self, target: Target) -> None:
        self.asking, self.digits, self.playing = target, "", False

    def answer(self) -> None:
        target, self.asking = self.asking, None
        if target and self.digits:
            numbers = [getattr(moment, target) for moment in self.recording.moments]
            found = next((at for at, n in enumerate(numbers) if n >= int(self.digits)), None)
            if found is None:
                self.message = f"The last {target} is {max(numbers)}."
            else:
                self.go(found)
