"""The limits on a search: how much work it does, and how much it keeps."""

from collections import defaultdict
from collections.abc import Callable

from rushlight.workshop.prove.terms import Key, Position

MOST_KEPT = 2_000_000
"""Entries of positions, which come to some 200 MB."""
_REPORT_EVERY = 2_000
_SAMPLE_EVERY = 16
_MOST_VALUES = 200


class SpentError(Exception):
    """The budget has run out."""


class Budget:
    """Work is counted in moves tried, never in seconds, so that a search is repeatable."""

    def __init__(self, limit: int, report: Callable[[int], None] | None = None) -> None:
        self.limit, self._report = limit, report
        self.used = self.kept = self._positions = 0
        self._pause = min(limit, _REPORT_EVERY)
        self.values: dict[Key, set[object]] = defaultdict(set)
        """Some of the values that each key has had, to tell what made the search so large."""

    def mark(self, share: float) -> int:
        """The work at which that share of what is left will be gone."""
        return self.used + int((self.limit - self.used) * share)

    @property
    def is_full(self) -> bool:
        return self.kept > MOST_KEPT

    def spend(self, work: int = 1) -> None:
        self.used += work
        if self.used > self._pause:
            if self.used > self.limit:
                raise SpentError
            self._pause = min(self.limit, self.used + _REPORT_EVERY)
            if self._report:
                self._report(self.used)

    def keep(self, position: Position, size: int) -> None:
        self.kept += size + 4
        self._positions += 1
        if self._positions % _SAMPLE_EVERY == 0:
            for key, value in position.items():
                if len(values := self.values[key]) < _MOST_VALUES:
                    values.add(value)
        if self.is_full:
            raise SpentError
