"""Playing one move on a position, once for each way that the dice and the hero could have it."""

from collections.abc import Collection, Iterator
from itertools import product
from typing import Any, NamedTuple

from rushlight.content.expressions import bounded
from rushlight.dice.notation import Dice
from rushlight.game.encounter.foes import MAX_IN_ROOM
from rushlight.game.kernel.crawl import MAX_EFFECTS
from rushlight.game.time.light import DAWN
from rushlight.workshop.prove.budget import Budget
from rushlight.workshop.prove.ops import (
    Amount,
    Arrive,
    Call,
    Draw,
    Elapse,
    How,
    Later,
    Leg,
    Mishap,
    Move,
    Once,
    Op,
    Ops,
    Refuse,
    Routine,
    Snuff,
    Tick,
    When,
    Write,
)
from rushlight.workshop.prove.puzzle import Puzzle
from rushlight.workshop.prove.terms import (
    AMBITION,
    MINUTE,
    ROOM,
    ROUND,
    WON,
    Check,
    Key,
    Position,
    reads,
)

_MAX_DEPTH = 32
_LIE_IN = 240


class _RefusedError(Exception):
    pass


class Outcome(NamedTuple):
    position: Position
    how: How
    before: dict[Key, Any]
    """The old value of each key that was written."""
    steered: bool = False
    """What it did depended on a test."""
    minded: bool = False
    """It depended on whether some loose item was in hand."""
    looked_at: Collection[Key] = ()
    """The floors that a test of its own asked about."""


def outcomes(puzzle: Puzzle, position: Position, move: Move, budget: Budget) -> Iterator[Outcome]:
    """Nothing if the move cannot be made. The one with the best dice comes first."""
    minded = set(puzzle.shape(move).minds)
    yield from _plays(puzzle, position, move, (), minded, budget)
    if held := sorted((key[1], count) for key in minded if (count := position.get(key, 0)) > 0):
        for counts in product(*(range(count + 1) for _, count in held)):
            if aside := tuple(
                id for (id, _), n in zip(held, counts, strict=True) for _ in range(n)
            ):
                yield from _plays(puzzle, position, move, aside, minded, budget)


def _plays(
    puzzle: Puzzle,
    position: Position,
    move: Move,
    aside: tuple[str, ...],
    minded: set[Key],
    budget: Budget,
) -> Iterator[Outcome]:
    script: list[int] = []
    timed: list[object] = []
    while True:
        scene = Scene(puzzle, position, script, move.sight or None)
        outcome = scene.play(move, aside, minded)
        budget.spend(1 + scene.effects // 6)
        # One moment is as good as another at which it comes to the same.
        alike = (
            outcome and outcome.how.timing and (outcome.position, outcome.how._replace(timing=()))
        )
        if outcome and alike not in timed:
            timed += [alike] if alike else []
            yield outcome
        if not (script := scene.next_script()):
            return


def openings(puzzle: Puzzle, budget: Budget) -> list[Outcome]:
    """Each way that the run could begin, the fullest purse first."""
    every = outcomes(puzzle, puzzle.laid_out, puzzle.opening, budget) if puzzle.opening else ()
    found: dict[object, Outcome] = {}
    for each in every:
        if not (each.how.doubtful or each.how.aside):
            found.setdefault(puzzle.mark(each.position), each)
    return list(found.values())


def ambitious_first(puzzle: Puzzle, starts: list[Outcome]) -> list[Outcome]:
    """If there are lesser wins, each start comes first as that of a hero who will not settle."""
    bold = [each._replace(position=each.position | {AMBITION: True}) for each in starts]
    return bold + starts if AMBITION in puzzle.wants else starts


def follow(puzzle: Puzzle, position: Position, move: Move, like: How, budget: Budget) -> Leg | None:
    """The move as it comes about that way, or failing that at its best."""
    first = None
    for outcome in outcomes(puzzle, position, move, budget):
        first = outcome if first is None or outcome.how == like else first
        if outcome.how == like:
            break
    return first and Leg(position[ROOM], move, first.how, first.position)


class Scene:
    """One playing of a move. Tests and amounts read it."""

    def __init__(
        self,
        puzzle: Puzzle,
        position: Position,
        script: list[int] | None = None,
        lit: bool | None = None,
    ) -> None:
        self._puzzle, self.position = puzzle, position
        self._script = script or []
        self._picks: list[tuple[int, int]] = []
        self._lit = self._burning = lit
        self._timing: dict[object, int] = {}
        self._guessed: dict[object, bool] = {}
        self._throws: list[tuple[str, tuple[int, ...]]] = []
        self.doubtful = self.asleep = self._steered = self._best = False
        self.effects = self._depth = 0

    # Choices

    def _pick(self, count: int) -> int:
        made = len(self._picks)
        picked = self._script[made] if made < len(self._script) else 0
        self._picks.append((picked, count))
        return picked

    def next_script(self) -> list[int]:
        picks = self._picks
        while picks and picks[-1][0] + 1 >= picks[-1][1]:
            picks.pop()
        return [*(picked for picked, _ in picks[:-1]), picks[-1][0] + 1] if picks else []

    def has_light(self) -> bool:
        if self._burning is None:
            self._lit = self._burning = not self._pick(2)
        return self._burning

    def bides(self, what: object, options: int = 2) -> int:
        """An answer that the hero can have as they like by picking their moment. 1 is yes."""
        if what not in self._timing:
            self._timing[what] = options - 1 - self._pick(options)
        return self._timing[what]

    def guesses(self, what: object, likely: bool) -> bool:
        if what not in self._guessed:
            self._guessed[what] = bool(self._pick(2))
            self.doubtful |= self._guessed[what]
        return likely != self._guessed[what]

    def roll(self, dice: Dice, purpose: str = "amount") -> int:
        def throw(count: int, sides: int) -> tuple[int, ...]:
            short = 0 if self._best else self._pick(count * (sides - 1) + 1)
            each, over = divmod(count * sides - short, count)
            faces = (each + 1,) * over + (each,) * (count - over)
            self._throws.append((purpose, faces))
            return faces

        return dice.roll(throw)[0]

    # Ops

    def play(self, move: Move, aside: tuple[str, ...], minded: set[Key]) -> Outcome | None:
        """`minded` gains each loose item that it turns out to depend on."""
        self._before: dict[Key, Any] = {}
        if aside:
            self.position = dict(self.position)
            for id in aside:
                self._add(("items", id), -1)
                self._add(("floor", id, self.position[ROOM]), 1)
        if not move.guard.holds(self):
            return None
        self.position, self._minded = dict(self.position), minded
        self._spare, self._opening = dict(self._puzzle.shape(move).needs), move.order == ("begin",)
        self._later: list[Ops] = []
        self._floors: list[Key] = []
        self._running: set[Routine] = set()
        self._deferred: list[Ops] = []
        waiting = [move.ops]
        try:
            while waiting:
                self._run(waiting.pop())
                while self._deferred:
                    self._run(self._deferred.pop(0))
                waiting += reversed(self._later)
                self._later.clear()
        except _RefusedError:
            return None
        # When an event comes is up to the dice, so with time to think of it cannot be relied on.
        doubtful = self.doubtful or (move.order[0] in ("event", "outlast") and self._puzzle.hurried)
        how = How(self._lit, tuple(self._timing.values()), aside, tuple(self._throws), doubtful)
        return Outcome(self.position, how, self._before, self._steered, bool(minded), self._floors)

    def _run(self, ops: Ops) -> None:
        if self._depth >= _MAX_DEPTH:
            self._deferred.append(ops)
            return
        self._depth += 1
        for op in ops:
            if WON in self.position:
                break
            self.effects += 1
            if self.effects > MAX_EFFECTS or isinstance(op, Refuse):
                raise _RefusedError
            self._apply(op)
        self._depth -= 1

    def _apply(self, op: Op) -> None:
        match op:
            case Write():
                (self._add if op.adds else self._set)(op.key, self._amount(op))
            case Arrive():
                self._set(ROOM, op.room)
            case Later():
                self._later.append(op.then)
            case When():
                self._depends_on(key for key, _ in reads(op.test))
                if type(op.test) is Check and op.test.key[0] == "floor":
                    self._floors.append(op.test.key)
                self._run(op.then if op.test.holds(self) else op.otherwise)
            case Once() if op.key not in self.position:
                self._set(op.key, True)
                self._run(op.then)
            case Call():
                self._call(op.routines.get("") or op.routines[self.position[ROOM]])
            case Tick():
                self._tick(op)
            case Elapse():
                self._elapse(op)
            case Draw() | Mishap():
                self._run(self._row(op))
            case Snuff():
                self._burning = False

    def _call(self, routine: Routine) -> None:
        if routine.reentrant or routine not in self._running:
            self._running.add(routine)
            self._run(self._puzzle.routines[routine])
            self._running.discard(routine)

    def _depends_on(self, keys: Any) -> None:
        self._steered = True
        self._minded |= self._puzzle.loose.intersection(keys)

    def _amount(self, op: Write) -> Any:
        if not isinstance(op.amount, Amount):
            if op.key in self._puzzle.loose and int(op.amount) < 0:
                self._spare[op.key] = spare = self._spare.get(op.key, 0) + int(op.amount)
                if spare < 0:
                    self._depends_on([op.key])
            return op.amount
        if op.amount.reads:
            self._depends_on(op.amount.reads)
        self._best = op.best and not self._opening
        amount, self._best = op.amount.get(self), False
        return amount

    def _add(self, key: Key, amount: int) -> None:
        old = self.position.get(key, 0)
        new = bounded(old + amount)
        if key[0] == "foes":
            new = min(new, MAX_IN_ROOM)
        # The least that a hero could have may be less than nothing, and must not be forgiven.
        self._set(key, new if key[0] == "var" else max(new, min(old, 0)))

    def _set(self, key: Key, value: Any) -> None:
        position = self.position
        self._before.setdefault(key, position.get(key, 0))
        if key[0] == "suffers":
            self._guessed[key] = False
        if value:
            top = self._puzzle.bounds.tops.get(key)
            position[key] = min(value, top) if top else value
        elif position.pop(key, None) and key[0] == "foes":
            for temper in ("angry", "calm"):
                position.pop((temper, *key[1:]), None)

    def _tick(self, tick: Tick) -> None:
        before = self.position.get(tick.write.key, 0)
        now = max(min(before, 0), min(tick.segments, before + self._amount(tick.write)))
        fills = before < now == tick.segments
        self._set(tick.write.key, 0 if fills and tick.repeats else now)
        if fills and tick.full in self._puzzle.routines:
            self._call(tick.full)

    def _elapse(self, op: Elapse) -> None:
        puzzle, since = self._puzzle, self.position.get(MINUTE, 0)
        if ROUND in puzzle.wants:
            self._add(ROUND, -(-op.minutes // puzzle.translator.round))
        now = since + op.minutes
        till_dawn = ((DAWN - puzzle.world.adventure.adventure.hour) * 60 - now) % 1440
        if op.asleep and puzzle.world.place(self.position[ROOM]).area.wild and till_dawn <= _LIE_IN:
            now += till_dawn
        if MINUTE in puzzle.wants:
            self._set(MINUTE, puzzle.bounds.wrap(now))
        self.asleep = op.asleep
        for every, routine in op.timers:
            for _ in range(now // every - since // every):
                self._call(routine)
        self.asleep = False

    def _row(self, op: Draw | Mishap) -> Ops:
        if isinstance(op, Mishap):
            picked = self._pick(1 + len(op.others))
            self.doubtful |= picked > 0
            return op.others[picked - 1] if picked else op.usual
        if op.dice is None:
            picked = len(op.rows) - 1 - self._pick(len(op.rows))
            self._throws += [(op.purpose, (picked + 1,))] if len(op.rows) > 1 else []
            return op.rows[picked]
        total = self.roll(op.dice, op.purpose)
        return next(
            (ops for ops, span in zip(op.rows, op.spans, strict=True) if span and total in span), ()
        )
