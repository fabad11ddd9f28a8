"""The limits on a search: how much work it does, and how much it keeps."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from math import inf

from rushlight.workshop.prove.terms import Key, Position

MOST_KEPT = 2_000_000
"""Entries of positions, which come to some 200 MB."""
_REPORT_EVERY = 2_000
_SAMPLE_EVERY = 16
_MOST_VALUES = 200


class SpentError(Exception):
    """The budget has run out."""


class _ImpatientError(Exception):
    pass


class Budget:
    """Work is counted in moves tried, never in seconds, so that a search is repeatable."""

    def __init__(self, limit: int, report: Callable[[int], None] | None = None) -> None:
        self.limit, self._report = limit, report
        self.used = self.kept = self._positions = 0
        self._pause = min(limit, _REPORT_EVERY)
        self._stop: float = inf
        self.values: dict[Key, set[object]] = defaultdict(set)
        """Some of the values that each key has had, to tell what made the search so large."""

    def mark(self, share: float) -> int:
        """The work at which that share of what is left will be gone."""
        return self.used + int((self.limit - self.used) * share)

    @property
    def is_full(self) -> bool:
        return self.kept > MOST_KEPT

    @property
    def is_crowded(self) -> bool:
        return self.kept > MOST_KEPT * 0.8

    @contextmanager
    def at_most(self, work: float) -> Iterator[None]:
        """Breaks off after so much, since one move alone can turn out in countless ways."""
        outer, kept = self._stop, self.kept
        self._stop = min(outer, self.used + work)
        try:
            yield
        except _ImpatientError:
            self.kept = kept
            if self.used > outer:
                raise
        finally:
            self._stop = outer

    def spend(self, work: int = 1) -> None:
        self.used += work
        if self.used > self._pause:
            if self.used > self.limit:
                raise SpentError
            self._pause = min(self.limit, self.used + _REPORT_EVERY)
            if self._report:
                self._report(self.used)
        if self.used > self._stop:
            raise _ImpatientError

    def keep(self, position: Position, size: int) -> int:
        """Gives what it added to `kept`."""
        self.kept += size + 4
        self._positions += 1
        if self._positions % _SAMPLE_EVERY == 0:
            for key, value in position.items():
                if len(values := self.values[key]) < _MOST_VALUES:
                    values.add(value)
        if self.is_full:
            raise SpentError
        return size + 4
