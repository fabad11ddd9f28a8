"""The cases of a search that branches only on risks.

One case stands for every hero who took those risks: from the one who made every gain on the way, to
the one who made none and left all that they carried in the worst place.
"""

from collections import Counter, defaultdict, deque
from collections.abc import Iterable
from functools import cache, lru_cache

from msgspec import structs

from rushlight.workshop.prove.budget import Budget
from rushlight.workshop.prove.dealings import Dealing, Dealings
from rushlight.workshop.prove.gains import Gain, Gains, Haul
from rushlight.workshop.prove.judge import Trail
from rushlight.workshop.prove.lapses import (
    Lapse,
    Lapses,
    is_count,
    undone,
    varying,
)
from rushlight.workshop.prove.ops import Deed, Move, When
from rushlight.workshop.prove.puzzle import Mark
from rushlight.workshop.prove.relevance import family
from rushlight.workshop.prove.remaining import Remaining
from rushlight.workshop.prove.scene import Outcome
from rushlight.workshop.prove.stowage import Stowage
from rushlight.workshop.prove.terms import (
    DOWN,
    EITHER,
    ROOM,
    Key,
    Position,
    reads,
    way_of,
    ways,
)

_MOST_RECALLED = 400


class Case:
    def __init__(self, start: Position, trail: Trail, dealings: list[Dealing]) -> None:
        self.start, self.trail, self.dealings = start, trail, dealings
        self.lapses: Lapses = {}
        self.vital: set[Lapse] = set()
        """No hero who has one of these lapses can still win, so none of them counts."""
        self.fatal: list[list[Lapse]] = []
        """Nor can one who has all of any of these."""
        self.borne: Lapses | None = {}
        """One who has all of these can. None once some hero has been seen to be in doubt."""
        self.places: dict[str, tuple[str, ...]] = {}
        """For some things, the places in which one that is left is only `astray`."""
        self.waiting = self.filed = False


class Cases:
    def __init__(self, gains: Gains, dealings: Dealings, budget: Budget) -> None:
        self._gains, self._budget, self._puzzle = gains, budget, (puzzle := gains.puzzle)
        self._cases: dict[tuple[Mark, object], Case] = {}
        self.queue: deque[Case] = deque()
        self._remaining = Remaining(puzzle, budget)
        self._stowage = Stowage(puzzle, gains.ways_back.landings)
        self._pool = lru_cache(_MOST_RECALLED)(lambda mark: dealings.pool(puzzle.position(mark)))
        self._steps_of = lru_cache(_MOST_RECALLED)(self._find_steps)
        self._made_in = cache(lambda move, room: structs.replace(move, room=room, anywhere=True))
        self._steps_on: dict[tuple[Key, int], list[Move]] = defaultdict(list)
        for step in (move for move in puzzle.moves if move.to):
            tests = (op.test for op in puzzle.footprints.unfolded(step.ops) if isinstance(op, When))
            for key, way in (
                *reads(step.guard),
                *((k, EITHER) for test in tests for k, _ in reads(test)),
            ):
                for each in ways(way):
                    self._steps_on[key, -each].append(step)

    def __len__(self) -> int:
        return len(self._cases)

    def in_play(self, case: Case, moves: Iterable[Move]) -> list[Move]:
        """Less those that could change only what is over and done with."""
        keys = self._remaining.after(case.start, varying(case.lapses, case.vital)).keys
        return [
            move for move in moves if not keys.isdisjoint(self._remaining.writes.get(move, keys))
        ]

    def placed(self, move: Move, haul: Haul) -> list[Move]:
        """If it can be made anywhere and may shut a way, it matters on which side the hero is."""
        writes = () if move.room else self._puzzle.footprints.writes(move.ops)
        if not any((key, each) in self._steps_on for key, way in writes for each in ways(way)):
            return [move]
        sides = {self._gains.regions.home[room]: room for room in reversed(haul.rooms)}
        return [self._made_in(move, room) for room in reversed(sides.values())]

    def find(self, position: Position, lapses: Lapses, trail: Trail) -> tuple[Case, Lapses]:
        """The case that takes in these heroes, and their lapses in it."""
        room = self._gains.regions.home[position[ROOM]]
        pool = self._pool(self._puzzle.mark(position | {ROOM: room}))
        lapses = pool.wastes(lapses | self._lapses(pool.gains, lapses))
        # Cases that differ only in what is over and done with are one.
        _, in_play, guards = self._remaining.after(pool.position, varying(lapses))
        lapses = {x: None for x in lapses if any(family(key) in in_play for key, _, _ in x.undo)}
        mark = frozenset(x for x in self._puzzle.mark(pool.position) if family(x[0]) in in_play)
        if (case := self._cases.get((mark, guards))) is None:
            self._budget.keep(pool.position, len(pool.position) + len(lapses))
            trail = Trail(tuple(pool.deeds), trail)
            case = self._cases[mark, guards] = Case(pool.position, trail, pool.dealings)
        return case, lapses

    def file(self, case: Case, lapses: Lapses) -> None:
        if not (case.filed and lapses.keys() <= case.lapses.keys() | case.vital):
            # What follows from a case is best left until it has all of its lapses.
            if not case.waiting:
                self.queue.insert(1 if case.filed else len(self.queue), case)
            case.lapses, case.filed, case.waiting = case.lapses | lapses, True, True

    def _lapses(self, gains: list[Gain], earlier: Lapses) -> Lapses:
        made, found = Counter[Move | None](), Lapses()
        before = (
            Counter(lapse.move for lapse in earlier) if any(gain.spends for gain in gains) else made
        )
        for (_, move, _), _, changes, spends in gains:
            undo = tuple(
                (key, new > old, new - old if is_count(self._puzzle, key) else old)
                for key, old, new in changes
            )
            again = (
                before[move]
                if spends
                and move.order[0] != "take"
                and any(is_count(self._puzzle, key) for key, _, _ in changes)
                else 0
            )
            found[Lapse(move, made[move] + again, undo)] = None
            made[move] += 1
        return found

    def confinement(
        self, haul: Haul, lapses: Lapses, outcome: Outcome, deed: Deed
    ) -> tuple[str, Lapses]:
        """Where every hero is sure to be able to stand, and what they may have left behind."""
        after, anchor, puzzle = outcome.position, haul.position[ROOM], self._puzzle
        changed = [
            (key, old, after.get(key, 0)) for key, old in outcome.before.items() if key != ROOM
        ]
        trends = [
            (key, way) for key, old, new in changed if old != new for way in ways(way_of(old, new))
        ]
        shut = [step for trend in trends for step in self._steps_on.get(trend, ())]
        near = [step.to for step in shut if step in haul.steps]
        held = Counter({key: count for key, count in after.items() if key in puzzle.loose})
        for lapse in lapses:
            held.update(
                {key: -by for key, rose, by in lapse.undo if key in puzzle.loose and not rose}
            )
        left: Lapses = {}
        moved = after[ROOM] != deed.room or bool(near)
        home = self._gains.regions.home
        there = [deed.room] if after[ROOM] != deed.room and home[deed.room] != home[anchor] else []
        for key, count in held.items():
            gates = [step.to for step in self._steps_on.get((key, DOWN), ()) if step in haul.steps]
            spots = [anchor, *there, *near, *gates] if moved else []
            if any(lapse.left and lapse.key[1] == key[1] for lapse in lapses):
                spots += [step.to for step in shut]
            for spot in spots:
                lying = "floor", key[1], spot
                undo, take = ((lying, False, -1), (key, True, 1)), puzzle.taking(lying)
                spare = count - puzzle.shape(deed.move).needs.get(key, 0) * (
                    key not in outcome.before
                )
                spare = int(min(spare, self._stowage.most_left(key, spot)))
                left |= {Lapse(take, n, undo, left=True): None for n in range(spare) if take}
        return self._way_home(after, lapses) if moved and after[ROOM] != anchor else anchor, left

    def _way_home(self, position: Position, lapses: Lapses) -> str:
        """The first of the rooms that any of these heroes could walk to, and back from."""
        worst = undone(self._puzzle, position, lapses)
        worst = {key: n for key, n in worst.items() if family(key) not in self._puzzle.loose}
        for test in self._gains.ways_back.needed_for(position[ROOM]):
            if test.truth and worst.get(test.key, 0) < test.least:
                worst[test.key] = test.least
        # A step that could harm the worst no further may still harm the best.
        best, least = (self._steps_of(self._puzzle.mark(each)) for each in (position, worst))
        rooms = self._around(position[ROOM], best & least)
        return next(room for room in self._gains.regions.in_order if room in rooms)

    def _find_steps(self, mark: Mark) -> set[Move]:
        position = self._puzzle.position(mark)
        return set(self._gains.gather(position, self._budget, barred=lambda _: True).steps)

    def _around(self, room: str, steps: set[Move]) -> set[str]:
        """The rooms that those steps lead to, each with one of them that leads back."""
        ways, found = {(step.room, step.to) for step in steps}, {room}
        for each in (rooms := [room]):
            for to in (step.to for step in self._puzzle.steps_from[each]):
                if to not in found and ways.issuperset(((each, to), (to, each))):
                    found.add(to)
                    rooms.append(to)
        return found
