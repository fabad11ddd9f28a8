"""Every folded position that can be reached, and which of them still have a win."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from copy import copy
from heapq import heappop, heappush
from itertools import product
from typing import NamedTuple

from rushlight.workshop.prove.budget import Budget, SpentError
from rushlight.workshop.prove.planner import Planner
from rushlight.workshop.prove.regions import Regions
from rushlight.workshop.prove.risks import risky_moves
from rushlight.workshop.prove.scene import Outcome, outcomes
from rushlight.workshop.prove.terms import ROOM, WON, Move, Position

WIN, LOSS, START = 0, 1, 2
Left = tuple[tuple[str, int], ...]


class Turn(NamedTuple):
    """One choice that the hero has. The dice pick among its ends, in the hero's favour."""

    start: int
    room: str
    move: Move
    left: Left
    """What the hero leaves behind in this region, and how many of each."""
    ends: tuple[tuple[int, Outcome], ...]


Path = list[tuple[Turn, int, Outcome]]


class Atlas:
    def __init__(self, planner: Planner) -> None:
        self.puzzle = planner.puzzle
        self.regions = Regions(self.puzzle)
        self.risky = risky_moves(self.puzzle)
        self._outlook = planner.outlook
        self._begin(None)

    def from_position(self, start: Position) -> "Atlas":
        """An empty atlas that starts there, and not at the very beginning."""
        other = copy(self)
        other._begin(start)
        return other

    def _begin(self, start: Position | None) -> None:
        self._start = start
        self.positions: list[Position] = [{}, {}, {}]
        self._numbers: dict[object, int] = {}
        self._turns: dict[int, list[Turn]] = {WIN: [], LOSS: []}
        self._queue: list[tuple[int, int]] = [(0, START)]
        self._tried: set[Move] = set()
        self._fatal: set[Move] = set()
        self._lucky: set[int] = set()
        self._luck_untried: set[int] = set()
        self.hopeful: set[int] = set()
        """The positions from which a win is not ruled out."""
        self.complete = False

    def explore(self, budget: Budget, *, until_all_fatal: bool = False) -> None:
        """Events and odd rolls are tried only from where there is no win without them."""
        review = 16
        with suppress(SpentError):
            while self._queue and not (until_all_fatal and self._all_fatal()):
                delay, number = heappop(self._queue)
                self._turns[number] = list(self._expand(number, delay, budget))
                if not self._queue or len(self._turns) >= review:
                    review = 2 * len(self._turns)
                    self._call_on_luck(budget)
            self.complete = not self._queue
        self.hopeful = self._leading_to({WIN, *self._unknown(), *self._luck_untried}, surely=False)

    def _all_fatal(self) -> bool:
        """Once every risky move has been seen to lose the game, there is no more to find."""
        return len(self._fatal) == len(self.risky)

    def _unknown(self) -> set[int]:
        return set(range(len(self.positions))) - self._turns.keys()

    def _call_on_luck(self, budget: Budget) -> None:
        budget.spend(len(self._turns) // 10)
        stuck = self._luck_untried - self._leading_to({WIN, *self._unknown()}, surely=False)
        for number in sorted(stuck):
            self._lucky.add(number)
            self._luck_untried.remove(number)
            del self._turns[number]
            heappush(self._queue, (0, number))

    def is_certain(self) -> bool:
        """Whether every position is known, and known to have a win or to have none."""
        return self.complete and self.hopeful == self._leading_to({WIN}, surely=True)

    def _leading_to(self, goals: set[int], *, surely: bool) -> set[int]:
        sources = defaultdict(set)
        for number, turns in self._turns.items():
            for end, outcome in (each for turn in turns for each in turn.ends):
                if not (surely and outcome.doubtful):
                    sources[end].add(number)
        found, waiting = set(goals), list(goals)
        while waiting:
            fresh = sources[waiting.pop()] - found
            found |= fresh
            waiting += fresh
        return found

    # Growing

    def _expand(self, number: int, delay: int, budget: Budget) -> Iterator[Turn]:
        puzzle = self.puzzle
        if number == START:
            first = outcomes(puzzle, puzzle.laid_out, puzzle.opening, budget)
            given = list(first) if self._start is None else [Outcome(self._start)]
            if len(given) > 1 and START not in self._lucky:
                self._luck_untried.add(START)
                del given[1:]
            ends = tuple((self._number(each, 0, True, budget)[0], each) for each in given)
            yield Turn(START, "", puzzle.opening, (), ends)
            return
        position = self.positions[number]
        heads = self.regions.of(position)
        for room, move in self._moves(position, heads):
            turns, leaves = self._turn(number, room, move, (), delay, budget)
            yield from turns
            for left in self._leavings(position) if leaves else ():
                yield from self._turn(number, room, move, left, delay + 2 * len(left), budget)[0]

    def _moves(self, position: Position, heads: dict[str, str]) -> Iterator[tuple[str, Move]]:
        puzzle, here, regions = self.puzzle, position[ROOM], self.regions
        for room in (room for room, head in heads.items() if head == here):
            for move in puzzle.moves_in[room]:
                inside = move.to and heads[move.to] == here
                if not (inside and regions.is_free(move, position)):
                    yield room, move
            for move in puzzle.moves_in[""]:
                if move.order[0] == "drop":
                    if room == here and move.order[1] not in regions.plain:
                        yield room, move
                elif room == here or puzzle.is_local(move):
                    yield room, move
        for key in position:
            if (take := puzzle.taking(key)) and heads[key[2]] == here:
                yield key[2], take

    def _leavings(self, position: Position) -> Iterator[Left]:
        plain = self.regions.plain
        held = sorted(
            (k[1], int(n)) for k, n in position.items() if k[0] == "items" and k[1] in plain
        )
        for counts in product(*(range(count + 1) for _, count in held)):
            if left := tuple((id, n) for (id, _), n in zip(held, counts, strict=True) if n):
                yield left

    def _turn(
        self, start: int, room: str, move: Move, left: Left, delay: int, budget: Budget
    ) -> tuple[list[Turn], bool]:
        """A turn for each state of the light; and whether it leaves the region with any hope."""
        position = self.positions[start] | {ROOM: room}
        budget.spend(bool(left))
        for id, count in left:
            position["floor", id, room] = count
            position["items", id] = int(position["items", id]) - count
            if not position["items", id]:
                del position["items", id]
        ends: dict[bool | None, dict[tuple[int, bool], Outcome]] = defaultdict(dict)
        leaves = False
        for outcome in outcomes(self.puzzle, position, move, budget):
            end = start
            if (move.luck or outcome.doubtful) and start not in self._lucky:
                self._luck_untried.add(start)
                continue
            if left or outcome.position != position:
                # What follows a move never tried before is looked at first.
                wait = delay + (move in self._tried)
                self._tried.add(move)
                end, heads = self._number(outcome, wait, move in self.risky or bool(left), budget)
                gone = heads and heads[room] != heads[str(outcome.position[ROOM])]
                leaves |= bool(gone) and self._turns.get(end) != []
            ends[outcome.lit].setdefault((end, outcome.doubtful), outcome)
        for group in ends.values() if move in self.risky else ():
            if all(end > START and self._turns.get(end) == [] for end, _ in group):
                self._fatal.add(move)
        return [
            Turn(start, room, move, left, tuple((end, each) for (end, _), each in group.items()))
            for group in ends.values()
            if any(end != start for end, _ in group)
        ], leaves

    def _number(
        self, outcome: Outcome, delay: int, risky: bool, budget: Budget
    ) -> tuple[int, dict[str, str]]:
        if WON in outcome.position:
            return WIN if outcome.position[WON] == 1 else LOSS, {}
        heads = self.regions.of(outcome.position)
        position = self.regions.fold(outcome.position, heads)
        budget.spend(1 + len(heads) // 50)
        mark = frozenset(position.items())
        if mark not in self._numbers:
            hopeless = risky and not self._outlook.of(outcome.position, budget)
            number = self._numbers[mark] = len(self.positions)
            self.positions.append(position)
            if hopeless:
                self._turns[number] = []
            else:
                heappush(self._queue, (delay, number))
        return self._numbers[mark], heads

    # Reading

    def paths(self) -> Iterator[Path]:
        """The shortest way, with good dice, to the win and through each turn that forfeits it."""
        came: dict[int, tuple[Turn, int, Outcome] | None] = {}
        queue: list[tuple[int, int, tuple[Turn, int, Outcome] | None]] = [(0, 0, None)]
        pushed = 0
        while queue:
            cost, _, step = heappop(queue)
            number = step[1] if step else START
            if step and (number == WIN or number not in self.hopeful):
                yield list(_back_from(step, came))[::-1]
            elif number not in came:
                came[number] = step
                for turn in self._turns.get(number, ()):
                    for end, outcome in self._favoured(turn):
                        pushed += 1
                        toll = 1 + 3 * len(turn.left) + 1000 * outcome.doubtful + 9 * turn.move.luck
                        heappush(queue, (cost + toll, pushed, (turn, end, outcome)))

    def _favoured(self, turn: Turn) -> Iterable[tuple[int, Outcome]]:
        good = [(end, outcome) for end, outcome in turn.ends if end in self.hopeful]
        if good or turn.move.luck:
            return good
        return [(end, outcome) for end, outcome in turn.ends if end != LOSS][:1]


def _back_from(
    step: tuple[Turn, int, Outcome] | None, came: dict[int, tuple[Turn, int, Outcome] | None]
) -> Iterator[tuple[Turn, int, Outcome]]:
    while step:
        yield step
        step = came[step[0].start]
