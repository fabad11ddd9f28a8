"""Moves that can only help, and rooms that can be left again: taking them all at once.

A gain is a move that leaves the hero able to do all that they could before. Gains can be made in
any order, so a search need not try the orders. It branches only on the other moves, the risks.
"""

from collections import Counter, defaultdict, deque
from collections.abc import Callable, Collection, Iterator
from enum import Enum, auto
from functools import cache
from math import inf
from typing import Any, NamedTuple

from rushlight.workshop.prove.budget import Budget
from rushlight.workshop.prove.ops import (
    Amount,
    Arrive,
    Deed,
    Draw,
    Elapse,
    Move,
    Once,
    Tick,
    When,
    Write,
    own_writes,
    walk,
)
from rushlight.workshop.prove.puzzle import Puzzle
from rushlight.workshop.prove.regions import Regions
from rushlight.workshop.prove.relevance import family
from rushlight.workshop.prove.scene import Outcome, Scene, outcomes
from rushlight.workshop.prove.terms import (
    DOWN,
    LIGHT,
    ROOM,
    UP,
    WON,
    Key,
    Position,
    checks,
    reads,
    way_of,
    ways,
)
from rushlight.workshop.prove.ways_back import WaysBack

# A supply that never runs out is drawn on until there is this much more than any test asks for.
PLENTY = 20
_MOST_REPEATS = 200
_MOST_SORTED = 20_000


class Kind(Enum):
    """What a move can be, other than a gain."""

    BARRED, IDLE, RISK = auto(), auto(), auto()


_UNFREE = (Kind.BARRED, Kind.RISK)


class Gain(NamedTuple):
    deed: Deed
    after: Position
    changes: tuple[tuple[Key, Any, Any], ...]
    """Each key, with its value before and after."""
    spends: bool
    """It used up something that nothing else could use."""


class Haul:
    """All that a position has to give without risk."""

    def __init__(self, position: Position) -> None:
        self.position = position
        self.rooms = {position[ROOM]: None}
        """Where the hero can walk to, and back from."""
        self.gains: list[Gain] = []
        self.steps: dict[Move, None] = {}
        """The steps that cost nothing, between those rooms."""
        self.risks: dict[Move, None] = {}
        """The other moves that may be possible. Not all of them need be."""
        self.win: Deed | None = None

    def take(self, move: Move, gain: Gain | None) -> bool:
        """Notes a move that is free, and says whether it leads to a new room."""
        if gain and WON in gain.after:
            self.win = self.win or gain.deed
            return False
        if gain:
            self.gains.append(gain._replace(after={}))
            self.position = gain.after | {ROOM: self.position[ROOM]}
        new = bool(move.to) and move.to not in self.rooms
        if move.to:
            self.steps[move] = self.rooms[move.to] = None
        return new

    def offers(self, move: Move) -> tuple[str, Position]:
        """The room and the position from which to make a move."""
        room = move.room or self.position[ROOM]
        return room, self.position | {ROOM: room}


class Gains:
    def __init__(self, puzzle: Puzzle, adrift: Collection[Key] = ()) -> None:
        """A move that carries off what lies `adrift` is a risk, even if nothing lies there."""
        self.puzzle, self._adrift = puzzle, frozenset(adrift)
        self.is_own, self.is_safe = cache(self._is_own), cache(self._safe)
        self.ways_back = WaysBack(self)
        self.regions = Regions(puzzle, self.ways_back.was_needed)
        self._inputs = cache(self._find_inputs)
        self._sorted: dict[object, Kind] = {}
        every = (*(move.ops for move in puzzle.moves), *puzzle.routines.values())
        self._flags: dict[Key, bool] = {}
        """For what happens only once: whether it is as good now as later."""
        for op in (op for ops in every for op in walk(ops)):
            if isinstance(op, Once):
                self._flags[op.key] = self._flags.get(op.key, True) and self._is_timeless(op)

    # Which changes are for the better

    def hurts(self, key: Key, way: int) -> bool:
        if key in self.puzzle.loose:
            return way != UP and key in self.puzzle.wants
        return key not in (ROOM, LIGHT) and any(
            -each in self.puzzle.relevance.ways(key) for each in ways(way)
        )

    def _helps(self, key: Key, way: int) -> bool:
        return way == UP if key in self.puzzle.loose else way in self.puzzle.relevance.ways(key)

    def is_surplus(self, key: Key, outcome: Outcome) -> bool:
        """Whether it is one more to pick up, for a hero who had all of those that could be used."""
        held, whole = family(key), self.puzzle.whole
        if key[0] != "floor" or held not in whole.loose or whole.is_looked_for(key):
            return False
        now: int = outcome.position.get(held, 0)
        enough = min(now, int(outcome.before.get(held, now))) >= whole.bounds.most_asked[held]
        return bool(enough and not whole.writers.get((held, DOWN)))

    def brings_nothing(self, outcome: Outcome) -> bool:
        for key, old in outcome.before.items():
            if (new := outcome.position.get(key, 0)) != old and not self.is_surplus(key, outcome):
                helps = any(self._helps(key, way) for way in ways(way_of(old, new)))
                if helps or key[0] in ("room", "floor"):
                    return False
        return True

    def _keeps(self, key: Key, way: int) -> bool:
        """Whether a gain is worth as much now as later, since nothing could wipe it out."""
        return (key, -way) not in self.puzzle.overwritten

    def _is_own(self, move: Move, key: Key, way: int) -> bool:
        """Whether what it uses up is of use to no other move, unless to one that does the same."""
        puzzle = self.puzzle
        rivals = (*puzzle.readers.get((key, -way), ()), *puzzle.writers.get((key, way), ()))
        if move.to or key in puzzle.relevance.steering or (key, -way) not in _reads_of(move):
            return False
        # It comes to the same whether the only one is defeated or sent away.
        only = (
            key[0] == "foes" and puzzle.laid_out.get(key) == 1 and (key, UP) not in puzzle.writers
        )
        gone = key if only and {*rivals} <= {*puzzle.writers.get((key, way), ())} else None
        return all(
            not rival.to and _essence(rival, gone) == _essence(move, gone) for rival in rivals
        )

    def _is_timeless(self, once: Once) -> bool:
        every = self.puzzle.footprints.unfolded(once.then)
        if once.key in self.puzzle.relevance.steering or any(map(_varies, every)):
            return False
        trends = [trend for op in every if not isinstance(op, Once) for trend in own_writes(op)]
        return all(
            not self.hurts(*trend) and self._keeps(*trend) for trend in trends if trend[0] != LIGHT
        )

    def _weigh(self, move: Move, outcome: Outcome) -> Gain | None:
        """None for a risk. A gain with no changes is no gain."""
        after, changes, good, spends, limited = outcome.position, [], [], False, False
        if outcome.minded or (
            ROOM in outcome.before and after[ROOM] != (move.to or outcome.before[ROOM])
        ):
            return None
        for key, old in outcome.before.items():
            if key == ROOM or (new := after.get(key, 0)) == old:
                continue
            way = way_of(old, new)
            changes.append((key, old, new))
            if key in self._flags:
                limited = True
                if not self._flags[key]:
                    return None
            elif self.hurts(key, way):
                spends = True
                if not (way and self.is_own(move, key, way)):
                    return None
            good += [(key, way)] if self._helps(key, way) else []
        timely = spends or any(key[0] == "clock" for key, _ in good)
        # A switch that is thrown already may need throwing again, when it is too late.
        thrown = ((key, UP if after.get(key) else DOWN) for key in outcome.before if key != ROOM)
        brought = (
            *good,
            *(x for x in thrown if spends and x[0] not in self.puzzle.counted and self._helps(*x)),
        )
        if timely and (outcome.steered or not all(self._keeps(*trend) for trend in brought)):
            return None
        if not (spends or limited):
            rooms = [self._room_for(key, way, after) for key, way in good]
            if None in rooms:
                return None
            good = good if any(rooms) else []
        return Gain(
            Deed(move.room, move, outcome.how), after, tuple(changes) if good else (), spends
        )

    def _room_for(self, key: Key, way: int, position: Position) -> bool | None:
        """Whether more of it is of any use. None if there could be no end to it."""
        puzzle = self.puzzle
        if key not in puzzle.counted or key in puzzle.bounds.tops:
            return True
        key, held = (("items", key[1]), key) if key[0] == "floor" else (key, ROOM)
        if way == DOWN or key[0] == "foes" or (most := puzzle.whole.bounds.most_asked[key]) == inf:
            return None
        # Picking one up may matter, even if having it does not.
        most = max(most, puzzle.whole.bounds.most_asked.get(held, 0))
        spent = len(puzzle.whole.writers.get((key, DOWN), ()))
        have = position.get(key, 0) + (position.get(held, 0) if held != ROOM else 0)
        return bool(
            have <= min(most + puzzle.whole.bounds.most_lost(key), most * (1 + spent) + PLENTY)
        )

    def _try(self, position: Position, move: Move, budget: Budget) -> "Kind | Gain":
        weighed: list[Gain] = []
        for outcome in outcomes(self.puzzle, position, move, budget):
            gain = (
                self._weigh(move, outcome) if self._adrift.isdisjoint(outcome.looked_at) else None
            )
            # Bad dice count only if they could bring what good dice cannot.
            if outcome.how.doubtful and weighed and _adds_nothing(outcome, weighed[0].after):
                continue
            if gain is None or outcome.how.doubtful:
                return Kind.RISK
            weighed.append(gain)
        if not weighed:
            return Kind.BARRED
        useful = [gain for gain in weighed if gain.changes]
        once = any(g.spends or any(key in self._flags for key, _, _ in g.changes) for g in useful)
        if once and any(gain.after != useful[0].after for gain in useful):
            return Kind.RISK
        return useful[0] if useful else Kind.IDLE

    def _sort(self, move: Move, scene: Scene, budget: Budget) -> "Kind | Gain":
        """Most moves can be told by their guard alone."""
        shape = self.puzzle.shape(move)
        if move.luck or shape.minds:
            return Kind.RISK
        if not shape.fixed.holds(scene):
            return Kind.BARRED
        # As gains, putting a thing down and picking it up would follow each other without end.
        if move.order[0] in ("drop", "hand"):
            return Kind.RISK
        if len(ops := move.ops) == 1 and isinstance(ops[0], Once) and ops[0].key in scene.position:
            return Kind.IDLE
        if shape.plain and shape.mere and not self.puzzle.timed:
            return Kind.IDLE
        position = scene.position
        room = move.room or position[ROOM]
        if found := self._sorted.get(asked := (move, room, *map(position.get, self._inputs(move)))):
            return found
        tried = self._try(position | {ROOM: room}, move, budget)
        if isinstance(tried, Kind):
            self._sorted = self._sorted if len(self._sorted) < _MOST_SORTED else {}
            self._sorted[asked] = tried
        return tried

    def _find_inputs(self, move: Move) -> tuple[Key, ...]:
        """All that could make any difference to what it does."""
        keys = self.puzzle.footprints.keys(move)
        return tuple({*keys, *map(family, keys)} - {ROOM})

    def is_free(self, step: Move, position: Position, budget: Budget) -> bool:
        return self._sort(step, Scene(self.puzzle, position), budget) not in _UNFREE

    # Gathering

    def gather(
        self,
        start: Position,
        budget: Budget,
        *,
        to_win: bool = False,
        barred: Callable[[Gain], bool] | None = None,
    ) -> Haul:
        puzzle, haul, scene = self.puzzle, Haul(start), Scene(self.puzzle, start)
        lying, made, looks = puzzle.takes_in(start), Counter[Move](), 0
        moves_in = self.regions.moves_in
        todo = deque((*moves_in[""], *lying[start[ROOM]], *moves_in[start[ROOM]]))
        parked: dict[Key, list[Move]] = defaultdict(list)
        while todo and not (to_win and haul.win):
            move, looks = todo.popleft(), looks + 1
            found = Kind.RISK if made[move] > _MOST_REPEATS else self._sort(move, scene, budget)
            gain = found if isinstance(found, Gain) else None
            if found is Kind.BARRED:
                for key in puzzle.shape(move).reads:
                    parked[key].append(move)
            elif found is Kind.RISK or not self._comes_back(move, haul, gain, budget):
                haul.risks[move] = None
            elif not (gain and barred and barred(gain)):
                if haul.take(move, gain):
                    todo += *lying.get(move.to, ()), *moves_in[move.to]
                scene.position = haul.position
                for key, _, _ in gain.changes if gain and WON not in gain.after else ():
                    todo += parked.pop(key, ())
                    if take := puzzle.taking(key):
                        (todo if take.room in haul.rooms else lying[take.room]).append(take)
                if gain and WON not in gain.after:
                    made[move] += 1
                    todo.append(move)
        budget.spend(1 + looks // 16)
        return haul

    def _comes_back(self, move: Move, haul: Haul, gain: Gain | None, budget: Budget) -> bool:
        if not move.to or move.to in haul.rooms or (gain and WON in gain.after):
            return True
        return self.has_way_back(move, gain.after if gain else haul.position, budget)

    def has_way_back(self, step: Move, position: Position, budget: Budget) -> bool:
        backs = self.puzzle.steps_back(step)
        at_once = any(self.is_free(back, position, budget) for back in backs)
        return at_once or self.ways_back.returns(step)

    def _safe(self, move: Move) -> bool:
        """Whether it is a gain, or nothing, wherever it can be made."""
        every = self.puzzle.footprints.unfolded(move.ops)
        if move.luck or any(
            isinstance(op, Elapse) or (isinstance(op, Arrive) and op.room != move.to)
            for op in every
        ):
            return False
        trends = [
            trend for op in every for trend in own_writes(op) if trend[0] not in (ROOM, LIGHT)
        ]
        spent = [trend for trend in trends if trend[0] not in self._flags and self.hurts(*trend)]
        if (
            not all(self._flags.get(key, True) for key, _ in trends)
            or self.puzzle.shape(move).minds
        ):
            return False
        if not (spent or any(isinstance(op, Tick) for op in every)):
            return not any(
                key in self.puzzle.loose
                for op in every
                if isinstance(op, When)
                for key, _ in reads(op.test)
            )
        timeless = not any(map(_varies, every)) and all(
            self._keeps(*trend) for trend in trends if trend not in spent
        )
        return timeless and all(way and self.is_own(move, key, way) for key, way in spent)


def _adds_nothing(outcome: Outcome, sure: Position) -> bool:
    """Whether all that it changes, other than a clock, is changed as much by the sure outcome."""
    after = outcome.position
    changed = (key for key, old in outcome.before.items() if after.get(key, 0) != old)
    return all(
        (key[0] == "clock" and key in sure) or after.get(key) == sure.get(key) for key in changed
    )


def _varies(op: object) -> bool:
    amount = op.amount if isinstance(op, Write) else None
    return (
        isinstance(op, When | Tick | Draw | Arrive)
        or (isinstance(amount, Amount) and not getattr(op, "best", False))
        or bool(getattr(amount, "reads", ()))
    )


def _reads_of(move: Move) -> Iterator[tuple[Key, int]]:
    return (
        (key, each)
        for check in checks(move.guard)
        for key, way in check.reads
        for each in ways(way)
    )


def _essence(move: Move, used_up: Key | None) -> list[object]:
    return [
        op
        for op in move.ops
        if not (isinstance(op, Write) and (op.key[0] == "done" or op.key == used_up))
    ]
