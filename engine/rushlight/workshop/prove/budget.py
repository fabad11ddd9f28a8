"""The limit on a search."""


class SpentError(Exception):
    """The budget has run out."""


class Budget:
    """Work is counted in moves tried, never in seconds, so that a search is repeatable."""

    def __init__(self, limit: int, whole: "Budget | None" = None) -> None:
        self.limit = limit
        self.used = 0
        self._whole = whole

    def share(self, part: float) -> "Budget":
        """That much of what is left."""
        return Budget(int((self.limit - self.used) * part), self)

    def spend(self, work: int = 1) -> None:
        self.used += work
        if self._whole:
            self._whole.spend(work)
        if self.used > self.limit:
            raise SpentError
