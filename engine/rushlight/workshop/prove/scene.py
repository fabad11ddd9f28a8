"""Playing one move on a position, once for each way that the dice and the light could go."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any, NamedTuple

from rushlight.content.expressions import Expression, NameKind, bounded
from rushlight.content.grammar import Value
from rushlight.dice.notation import Dice
from rushlight.game.encounter.foes import MAX_IN_ROOM
from rushlight.game.kernel.crawl import MAX_EFFECTS
from rushlight.game.time.light import DAWN, DUSK
from rushlight.workshop.prove.budget import Budget
from rushlight.workshop.prove.conditions import SEEING, passage
from rushlight.workshop.prove.puzzle import Puzzle
from rushlight.workshop.prove.terms import (
    IVORY,
    MINUTE,
    ROOM,
    ROUND,
    WON,
    Arrive,
    Call,
    Change,
    Check,
    Draw,
    Elapse,
    Key,
    Later,
    Mishap,
    Move,
    Once,
    Op,
    Ops,
    Position,
    Snuff,
    Test,
    Tick,
    When,
)

_MAX_DEPTH = 32
_A_TORCH = 60
_LIE_IN = 240
_COUNTS = {"count": "items", "clock": "clock", "slain": "slain"}
_FLAGS = {"has": "items", "visited": "visits", "knows": "knows", "joined": "joined"}


class _RefusedError(Exception):
    pass


class Outcome(NamedTuple):
    position: Position
    lit: bool | None = None
    """Whether the hero had a light, if that made any difference."""
    throws: tuple[tuple[str, tuple[int, ...]], ...] = ()
    """The faces that tables and amounts showed, each with the start of its purpose."""
    doubtful: bool = False
    """It needs something that the real game might not allow."""


def outcomes(puzzle: Puzzle, position: Position, move: Move, budget: Budget) -> Iterator[Outcome]:
    """Nothing if the move cannot be made. The one with the best dice comes first."""
    script: list[int] = []
    while True:
        scene = Scene(puzzle, position, script, move.sight or None)
        if scene.holds(move.guard):
            with suppress(_RefusedError):
                yield scene.play(move)
            budget.spend(1 + scene.effects // 20)
        script = scene.next_script()
        if not script:
            return


def follow(
    puzzle: Puzzle, position: Position, move: Move, like: Outcome | None, budget: Budget
) -> Outcome | None:
    """The outcome that comes about as `like` did, or failing that the best."""
    every = outcomes(puzzle, position, move, budget)
    first = next(every, None)
    if like is None or first is None or first[1:] == like[1:]:
        return first
    return next((outcome for outcome in every if outcome[1:] == like[1:]), first)


class Scene:
    """Also the scope in which the adventure's own expressions are evaluated."""

    def __init__(
        self, puzzle: Puzzle, position: Position, script: list[int], lit: bool | None = None
    ) -> None:
        self.puzzle = puzzle
        self.position: Any = position
        self.effects = 0
        self._script = script
        self._picks: list[tuple[int, int]] = []
        self._lit = self._burning = lit
        self._throws: list[tuple[str, tuple[int, ...]]] = []
        self._doubtful = self._counting = self._asleep = False
        self._later: list[Ops] = []
        self._deferred: list[Ops] = []
        self._depth = 0

    @property
    def room(self) -> str:
        room: str = self.position[ROOM]
        return room

    def pick(self, count: int) -> int:
        made = len(self._picks)
        picked = self._script[made] if made < len(self._script) else 0
        self._picks.append((picked, count))
        return picked

    def next_script(self) -> list[int]:
        picks = self._picks
        while picks and picks[-1][0] + 1 >= picks[-1][1]:
            picks.pop()
        return [*(picked for picked, _ in picks[:-1]), picks[-1][0] + 1] if picks else []

    # Ops

    def play(self, move: Move) -> Outcome:
        self.position = dict(self.position)
        waiting = [move.ops]
        while waiting:
            self._run(waiting.pop())
            while self._deferred:
                self._run(self._deferred.pop(0))
            waiting += reversed(self._later)
            self._later.clear()
        # When an event comes is up to the dice, so with time to think of it cannot be relied on.
        doubtful = self._doubtful or (move.order[0] in ("event", "outlast") and self.puzzle.timed)
        return Outcome(self.position, self._lit, tuple(self._throws), doubtful)

    def _run(self, ops: Ops) -> None:
        if self._depth >= _MAX_DEPTH:
            self._deferred.append(ops)
            return
        self._depth += 1
        for op in ops:
            if WON in self.position:
                break
            self.effects += 1
            if self.effects > MAX_EFFECTS:
                raise _RefusedError
            self._apply(op)
        self._depth -= 1

    def _apply(self, op: Op) -> None:
        match op:
            case Change():
                key = op.keys[0] if len(op.keys) == 1 else (*op.keys[0][:2], self.room)
                amount = self._amount(op.amount)
                self._set(key, bounded(self.position.get(key, 0) + amount) if op.adds else amount)
            case Arrive() if op.leaving in ("", self.room):
                self.position[ROOM] = op.room
                self._run(self.puzzle.routines["enter", op.room])
            case Later():
                self._later.append(op.then)
            case Elapse():
                self._elapse(op)
            case When():
                self._run(op.then if self.holds(op.test) else op.otherwise)
            case Once() if op.key not in self.position:
                self._set(op.key, 1)
                self._run(op.then)
            case Tick():
                self._tick(op.clock, self._amount(op.amount))
            case Call():
                self._run(self.puzzle.routines[op.routine])
            case Draw():
                self._run(self._row(op))
            case Mishap():
                picked = self.pick(1 + len(op.others))
                self._doubtful |= picked > 0
                self._run(op.others[picked - 1] if picked else op.usual)
            case Snuff():
                self._burning = False

    def _amount(self, amount: Value | Expression) -> Any:
        return amount.evaluate(self) if isinstance(amount, Expression) else amount

    def _set(self, key: Key, value: Any) -> None:
        if key not in self.puzzle.wants:
            return
        if value and type(value) is int:
            if key[0] not in ("var", "won", "temper"):
                value = max(0, min(value, MAX_IN_ROOM) if key[0] == "foes" else value)
            value = min(value, self.puzzle.tops.get(key, value))
        if value:
            self.position[key] = value
        else:
            self.position.pop(key, None)
            if key[0] == "foes":
                self.position.pop(("temper", *key[1:]), None)

    def _tick(self, id: str, by: int) -> None:
        clock, key = self.puzzle.world.adventure.clocks[id], ("clock", id)
        before = self.position.get(key, 0)
        now = max(0, min(clock.segments, before + by))
        fills = before < now == clock.segments
        self._set(key, 0 if fills and clock.repeats else now)
        if fills:
            self._run(self.puzzle.routines["full", id])

    def _elapse(self, op: Elapse) -> None:
        if op.skippable and self.pick(2):
            self._doubtful = True
            return
        puzzle, since = self.puzzle, self.position.get(MINUTE, 0)
        self._set(ROUND, self.position.get(ROUND, 0) - (-op.minutes // puzzle.translator.round))
        now = since + op.minutes
        till_dawn = ((DAWN - puzzle.world.adventure.adventure.hour) * 60 - now) % 1440
        if op.asleep and puzzle.world.place(self.room).area.wild and till_dawn <= _LIE_IN:
            now += till_dawn
        self._asleep = op.asleep
        if MINUTE in puzzle.wants:
            self.position[MINUTE] = now
        for clock in puzzle.timers:
            for _ in range(now // clock.every - since // clock.every):
                self._run(puzzle.routines["time", clock.id])
        self._asleep = False
        self._set(MINUTE, puzzle.wrap(now))

    def _row(self, draw: Draw) -> Ops:
        if draw.dice is None:
            picked = len(draw.rows) - 1 - self.pick(len(draw.rows))
            self._throws += [(draw.purpose, (picked + 1,))] * (len(draw.rows) > 1)
            return draw.rows[picked]
        total = self.roll(draw.dice, draw.purpose)
        return next(
            (ops for ops, span in zip(draw.rows, draw.spans, strict=True) if total in span), ()
        )

    # Questions

    def holds(self, test: Test) -> bool:
        if isinstance(test, Check):
            answer = bool(test.test(self))
            if test.loose and self.pick(2):
                self._doubtful = True
                return not answer
            return answer
        for part in test.parts:
            if self.holds(part) != test.every:
                return not test.every
        return test.every

    def roll(self, dice: Dice, purpose: str = "amount") -> int:
        def throw(count: int, sides: int) -> tuple[int, ...]:
            each, over = divmod(count * sides - self.pick(count * (sides - 1) + 1), count)
            faces = (each + 1,) * over + (each,) * (count - over)
            self._throws.append((purpose, faces))
            return faces

        return dice.roll(throw)[0]

    def value(self, kind: NameKind, name: str) -> Any:
        position, adventure = self.position, self.puzzle.world.adventure
        if kind == "var":
            return position.get(("var", name)) or type(adventure.vars[name])()
        minutes = adventure.adventure.hour * 60 + position.get(MINUTE, 0)
        match name:
            case "enemies":
                return self._enemies()
            case "ivory" | "round" | "minute":
                return position.get({"ivory": IVORY, "round": ROUND}.get(name, MINUTE), 0)
            case "hour":
                return minutes // 60 % 24
            case "day":
                return minutes // 1440 + 1
            case "visits":
                return position.get(("visits", self.room), 0)
            case "light":
                return _A_TORCH * self._has_light()
            case "dark":
                place = self.puzzle.world.place(self.room)
                bright = place.lit or (place.area.wild and DAWN <= minutes // 60 % 24 < DUSK)
                return not (bright or any(map(self._tagged, SEEING)) or self._has_light())
            case "asleep":
                return self._asleep
            case "allies":
                return sum(key[0] == "joined" for key in position)
        return False

    def answer(self, question: str, subject: str) -> Any:
        position, puzzle = self.position, self.puzzle
        if question in _FLAGS:
            return (_FLAGS[question], subject) in position
        if question in _COUNTS:
            return position.get((_COUNTS[question], subject), 0)
        match question:
            case "tagged":
                glows = subject == "light" and self._tagged("glow")
                burns = subject in ("fire", "light")
                return self._tagged(subject) or glows or (burns and self._has_light())
            case "suffers":
                return self._bears(("suffers", subject))
            case "full":
                segments = puzzle.world.adventure.clocks[subject].segments
                return position.get(("clock", subject), 0) >= segments
            case "cleared":
                return all(("foes", k, subject) not in position for k in puzzle.translator.kinds)
            case "present":
                return ("foes", subject, self.room) in position
            case "open":
                return ("open", passage(puzzle.world, subject)) in position
        return self.room == subject

    def _has_light(self) -> bool:
        if self._burning is None:
            self._lit = self._burning = not self.pick(2)
        return self._burning

    def _tagged(self, tag: str) -> bool:
        return any(map(self._bears, self.puzzle.bearers(tag)))

    def _bears(self, key: Key) -> bool:
        held = key in self.position
        # A passing condition may have worn off by now.
        self._doubtful |= held and key[0] == "suffers" and key[1] in self.puzzle.translator.fleeting
        return held

    def hostile(self, kind: str) -> int:
        """How many of this kind are here and hostile."""
        count: int = self.position.get(("foes", kind, self.room), 0)
        temper: int = self.position.get(("temper", kind, self.room), 0)
        if temper or not count:
            return count * (temper > 0)
        peaceful = self.puzzle.world.enemies[kind].peaceful
        return 0 if peaceful and peaceful.evaluate(self) else count

    def fighters(self) -> bool:
        enemies = self.puzzle.world.enemies
        return any(enemies[k].attacks and self.hostile(k) for k in self.puzzle.translator.kinds)

    def _enemies(self) -> int:
        kinds = self.puzzle.translator.kinds
        if self._counting:
            return sum(int(self.position.get(("foes", kind, self.room), 0)) for kind in kinds)
        self._counting = True
        count = sum(map(self.hostile, kinds))
        self._counting = False
        return count

    def nearest(self, running: Mapping[str, Test]) -> str:
        """The danger clock that escalation would tick."""
        clocks = self.puzzle.world.adventure.clocks
        filled = {id: self.position.get(("clock", id), 0) / clocks[id].segments for id in running}
        open_ones = [id for id, test in running.items() if filled[id] < 1 and self.holds(test)]
        return max(open_ones, key=filled.__getitem__, default="")
