"""From a path through folded positions back to single moves: the walking and the fetching."""

from collections import deque

from rushlight.workshop.prove.atlas import Atlas, Path, Turn
from rushlight.workshop.prove.budget import Budget
from rushlight.workshop.prove.planner import Leg
from rushlight.workshop.prove.scene import Outcome, follow
from rushlight.workshop.prove.terms import ROOM, WON, Move, Position, checks


class _LostError(Exception):
    pass


def unfold(atlas: Atlas, path: Path, budget: Budget) -> list[Leg] | None:
    """The legs after the opening, which is the path's first turn."""
    walker = _Walker(atlas, path[0][2].position, budget)
    try:
        for n, (turn, _, outcome) in enumerate(path[1:], 2):
            walker.take_turn(turn, outcome, last=n == len(path))
    except _LostError:
        return None
    return walker.legs


class _Walker:
    def __init__(self, atlas: Atlas, position: Position, budget: Budget) -> None:
        self._atlas = atlas
        self._puzzle = atlas.puzzle
        self._position = position
        self._budget = budget
        self.legs: list[Leg] = []

    def take_turn(self, turn: Turn, outcome: Outcome, *, last: bool) -> None:
        atlas, move, left = self._atlas, turn.move, dict(turn.left)
        held = atlas.positions[turn.start]
        asked = {key for check in checks(move.guard) for key, _ in check.reads}
        leaving = outcome.position[ROOM] != turn.room and not (last and WON not in outcome.position)
        for key, count in held.items():
            if key[0] == "items" and key[1] in atlas.regions.plain and (leaving or key in asked):
                self._fetch(key[1], int(count) - left.get(key[1], 0))
        if move.order[0] == "take":
            self._fetch(move.order[1], self._held(move.order[1]) + 1, turn.room)
            return
        self._walk_to(turn.room)
        for id, count in turn.left:
            while self._held(id) > int(held["items", id]) - count:
                self._make(self._puzzle.drops[id])
        self._make(move, outcome)

    def _held(self, id: str) -> int:
        return int(self._position.get(("items", id), 0))

    def _fetch(self, id: str, count: int, rather: str = "") -> None:
        for _ in range(count - self._held(id)):
            heads = self._atlas.regions.of(self._position)
            here = heads[str(self._position[ROOM])]
            spots = [k for k in self._position if k[:2] == ("floor", id) and heads[k[2]] == here]
            if not spots:
                raise _LostError
            take = self._puzzle.taking(min(spots, key=lambda key: key[2] != rather))
            assert take
            self._walk_to(take.room)
            self._make(take)

    def _walk_to(self, goal: str) -> None:
        ways: dict[str, tuple[Move, ...]] = {str(self._position[ROOM]): ()}
        waiting = deque(ways)
        while waiting and goal not in ways:
            room = waiting.popleft()
            for step in self._puzzle.moves_in[room]:
                if (
                    step.to
                    and step.to not in ways
                    and self._atlas.regions.is_free(step, self._position)
                ):
                    ways[step.to] = (*ways[room], step)
                    waiting.append(step.to)
        if goal not in ways:
            raise _LostError
        for step in ways[goal]:
            self._make(step)

    def _make(self, move: Move, like: Outcome | None = None) -> None:
        outcome = follow(self._puzzle, self._position, move, like, self._budget)
        if outcome is None:
            raise _LostError
        self.legs.append(Leg(str(self._position[ROOM]), move, outcome))
        self._position = outcome.position
