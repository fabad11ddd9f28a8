"""The wall clock, which the game never reads."""

from time import monotonic as now


class WallClock:
    """Counts the real seconds that have not yet been given to the game."""

    def __init__(self) -> None:
        self._counted = 0.0
        self._since: float | None = now()

    @property
    def paused(self) -> bool:
        return self._since is None

    @property
    def seconds(self) -> float:
        return self._counted + (0 if self._since is None else now() - self._since)

    def start(self) -> None:
        self._counted, self._since = self.seconds, now()

    def pause(self) -> None:
        self._counted, self._since = self.seconds, None

    def spend(self, seconds: float) -> None:
        self._counted = max(0, self.seconds - seconds)
        self._since = None if self.paused else now()

    def forget(self) -> None:
        self.spend(self.seconds)
