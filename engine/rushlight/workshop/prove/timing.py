"""Taking time out of a puzzle, wherever no dead end could hide in the difference.

If time counts, no two steps can be swapped and every position is new. But a clock that ends the
run needs only one finding, for every way of being late. And a clock that fills once and for all
may as well tick whenever the hero cares to wait: if no such tick forfeits the win, no timing does.
For one that comes round again, see `tides`.
"""

from rushlight.content.adventure import Clock
from rushlight.content.changes import Sets
from rushlight.content.text import listing
from rushlight.game.time import clocks
from rushlight.workshop.prove.budget import Budget
from rushlight.workshop.prove.ops import How, Leg
from rushlight.workshop.prove.puzzle import Puzzle
from rushlight.workshop.prove.relevance import always_refuse
from rushlight.workshop.prove.scene import follow
from rushlight.workshop.prove.terms import DOWN, REFUSED, ROOM, UP, WON, Position
from rushlight.workshop.prove.tides import Tide, can_be_awaited, tide_of

_LONGEST_WAIT = 500


def _minds_sleep(clock: Clock) -> bool:
    return bool(clock.when and ("fact", "asleep") in clock.when.names)


class Timing:
    def __init__(self, exact: Puzzle) -> None:
        self._exact, world = exact, exact.world
        running = (clock for clock in world.timed_clocks if clock.id not in exact.translator.still)
        self._timers = [clock for clock in running if ("clock", clock.id) in exact.wants]
        full = {clock.id: exact.translator.tick(clock.id, 1).full for clock in self._timers}
        self._deadlines = [
            c for c in self._timers if (REFUSED, UP) in exact.translator.footprints.of(full[c.id])
        ]
        self._fatal = [
            c.id
            for c in self._deadlines
            if always_refuse(exact.routines.get(full[c.id], full[c.id].ops))
        ]
        self.deadline_names = listing(
            [f"'{clocks.title(clock)}'" for clock in self._deadlines], "or"
        )

    def without_deadlines(self) -> Puzzle:
        return Puzzle.of(
            self._exact.world,
            [clock.id for clock in self._deadlines],
            bad_dice=self._exact.translator.bad_dice,
        )

    def simplest(self, *, late: bool) -> Puzzle:
        """`late` says that being late has been shown to be a dead end."""
        exact = self._exact
        if not exact.timed or (self._deadlines and not late):
            return exact
        tides = [tide for clock in self._timers if (tide := tide_of(exact, clock))]
        if (
            tides
            and (puzzle := self._untimed(tides, late=late)) is not exact
            and can_be_awaited(puzzle, tides)
        ):
            return puzzle
        puzzle = self._untimed([], late=late)
        # Where steps take less than a round, no clock can be followed by rounds alone.
        return self._untimed([], late=True, by_moves=False) if late and puzzle.timed else puzzle

    def _untimed(self, tides: list[Tide], *, late: bool, by_moves: bool = True) -> Puzzle:
        exact, awaited = self._exact, [tide.clock.id for tide in tides]
        timers = [clock for clock in self._timers if clock.id not in awaited]
        # A clock that ticks every round can be followed exactly, with no count of the minutes.
        slow = [
            c for c in timers if exact.translator.round % c.every or not (c.repeats and by_moves)
        ]
        still = [c for c in slow if late or not (c.repeats or self._is_reset(c.id))]
        if not late and (len(still) < len(slow) or any(map(_minds_sleep, still))):
            return exact
        waits = [
            c.id
            for c in still
            if exact.wants["clock", c.id] != {DOWN} or exact.bounds.most_asked["clock", c.id]
        ]
        # Any hour comes round again, for a hero who loses nothing by waiting.
        any_hour = late or ("round" not in exact.world.heard and len(still) == len(timers))
        by_rounds = [c.id for c in timers if c not in slow and not _minds_sleep(c)]
        if not (still or tides or by_rounds or (any_hour and exact.translator.conditions.hourly)):
            return exact
        return Puzzle.of(
            exact.world,
            [*awaited, *(c.id for c in still)],
            waits,
            # Whatever else winds such a clock on is one more way of being late.
            endless=[c.id for c in still if late and c.id in self._fatal],
            by_rounds=by_rounds,
            any_hour=any_hour,
            awaited=[tide.awaited for tide in tides],
            bad_dice=exact.translator.bad_dice,
        )

    def _is_reset(self, id: str) -> bool:
        return any(Sets("clocks", id, 0) in each.does() for each in self._exact.translator.written)

    def idle(self, puzzle: Puzzle, position: Position, budget: Budget) -> list[Leg]:
        """Rests and waits to the brink of an ending. Nothing, if time brings none."""
        room, legs, seen = position[ROOM], list[Leg](), [position]
        moves = (*puzzle.moves_in[""], *puzzle.moves_in[room])
        rests = [move for move in moves if move.order[0] == "rest"][:1]
        for move in (*rests, *(move for move in moves if move.order[0] == "wait")):
            while len(legs) < _LONGEST_WAIT:
                leg = follow(puzzle, position, move, How(), budget)
                if leg is None or WON in leg.position or leg.position[ROOM] != room:
                    break
                if (position := leg.position) in seen[-24:]:
                    return []
                seen.append(position)
                legs.append(leg)
        return legs if len(legs) < _LONGEST_WAIT else []
