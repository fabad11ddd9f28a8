"""What bears on winning. Everything else is left out of the search."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from functools import cache, reduce
from operator import or_

from msgspec import structs

from rushlight.workshop.prove.ops import (
    Amount,
    Call,
    Draw,
    Elapse,
    Footprints,
    Later,
    Mishap,
    Move,
    Once,
    Op,
    Ops,
    Refuse,
    Routine,
    Snuff,
    Tick,
    Unknown,
    When,
    Write,
    branches,
    calls,
    walk,
    when,
)
from rushlight.workshop.prove.terms import (
    ALWAYS,
    DOWN,
    EITHER,
    LIGHT,
    MINUTE,
    NEVER,
    PILES,
    REFUSED,
    ROOM,
    ROUND,
    UP,
    WON,
    Check,
    Join,
    Key,
    Question,
    Test,
    Trend,
    all_of,
    any_of,
    checks,
    conjuncts,
    join,
    negate,
    reads,
    untold,
    ways,
)

_NEVER_NEGATIVE = ("items", "ivory", "foes")
_NEVER_AT_FIRST = ("knows", "joined")
_AS_LIKED = Question(lambda scene: bool(scene.bides(object())), free=True)
_EXACT = ("go", "take", "drop", "attack", "wound", "await")
_ALWAYS_TOLD = ("light", "done", "found", "open", "entered", "stock")


@cache
def _untold(keys: tuple[Key, ...]) -> Question:
    return Question(lambda _: True, untold=keys)


def family(key: Key) -> Key:
    """Where a thing lies matters whenever having it does."""
    return ("items", key[1]) if key[0] in PILES else key


def needs(guard: Test) -> dict[Key, int]:
    """The least that it asks of each key."""
    sure = [part for part in conjuncts(guard) if isinstance(part, Check) and part.truth]
    return {part.key: part.least for part in sorted(sure, key=lambda part: part.least)}


class Relevance:
    """Works back from the endings, to every key that some move on the way depends on."""

    def __init__(
        self,
        moves: Sequence[Move],
        footprints: Footprints,
        round: int,
        *,
        helpful: bool = False,
        blurred: Collection[Key] = (),
        told: Collection[Key] | None = None,
        wary: bool = False,
        awaited: Sequence[Callable[[Test], Test]] = (),
    ) -> None:
        """With `helpful`, a move that could only ever do harm is left out too.

        A test of a `blurred` key comes out as the hero would like. Given the keys that are `told`,
        a guard on any other is left untold, unless that matters anyway; and if it is `wary`, no
        untold guard is met. Each of `awaited` gives a guard as it is for a hero who waits.
        """
        self._blurred, self._told, self._wary = blurred, told, wary
        self._awaited = awaited
        self._footprints, self._round, self._helpful = footprints, round, helpful
        self.wants: dict[Key, set[int]] = {WON: {UP}, REFUSED: {DOWN}, ROOM: {UP, DOWN}}
        """The keys that matter, each with the ways in which a change to it could help."""
        self.steering: set[Key] = set()
        """The keys that change what a move does, rather than only allowing it."""
        self.unknown: dict[str, None] = {}
        self.routines: dict[Routine, Ops] = {}
        self._plain: dict[Call, Ops | None] = {}
        """Until more comes to matter."""
        self._watchers: dict[Key, list[Move | Routine]] = defaultdict(list)
        self._waiting: dict[Move | Routine, None] = dict.fromkeys(moves)
        kept: dict[Move, Move] = {}
        deeds = {move: self._deeds(move) for move in moves}
        self._written: set[Key] = set()
        for move in moves:
            self._watch(move, writes := footprints.writes(move.ops), move.guard, move.ops)
            self._written.update(key for key, _ in writes)
        for unit in self._in_turn():
            if isinstance(unit, Routine):
                self.routines[unit] = self.slice(footprints.body(unit))
                self._note(self.routines[unit], {})
            elif (self.helps if helpful or unit.luck else self.matters)(deeds[unit]):
                kept[unit] = self.trim(unit)
        self.kept = {
            move: kept[move] for move in moves if move in kept and kept[move].guard != NEVER
        }
        """What is left of each move that counts."""
        self.moves = list(self.kept.values())

    def _in_turn(self) -> Iterator[Move | Routine]:
        """In rounds, so that each takes in at once all that has come to matter since its last."""
        while self._waiting:
            for unit in list(self._waiting):
                del self._waiting[unit]
                yield unit

    def _watch(self, unit: Move | Routine, writes: Iterable[Trend], guard: Test, ops: Ops) -> None:
        tests = guard, *(op.test for op in self._footprints.unfolded(ops) if isinstance(op, When))
        about = (
            part.about
            for test in tests
            for part in conjuncts(test)
            if isinstance(part, Join) and part.about
        )
        asked = reads(guard) if self._told is not None else ()
        for key in {*(family(key) for key, _ in (*writes, *asked)), *about}:
            self._watchers[key].append(unit)

    def _deeds(self, move: Move) -> set[Trend]:
        """What it writes, less the passing of whole rounds, for which there is waiting."""
        ops = move.ops
        if move.order[0] not in ("wait", "rest"):
            ops = tuple(op for op in ops if not self._is_rounds(op))
        return self._footprints.writes(ops) - {(REFUSED, UP)} | (
            {(ROOM, EITHER)} if move.order == ("begin",) else set()
        )

    def _is_rounds(self, op: Op) -> bool:
        first = op.then[0] if isinstance(op, Later) and op.then else None
        whole = isinstance(first, Elapse) and first.minutes % self._round == 0
        return whole or (isinstance(op, Later) and op.passing)

    def ways(self, key: Key) -> set[int] | tuple[int, ...]:
        found = self.wants.get(key)
        return found if found is not None else (UP,) if family(key) in self.wants else ()

    def matters(self, trends: Iterable[Trend]) -> bool:
        return any(self.ways(key) for key, _ in trends)

    def helps(self, trends: Iterable[Trend]) -> bool:
        return any(each in self.ways(key) for key, way in trends for each in ways(way))

    def _want(self, trends: Iterable[Trend]) -> None:
        for key, way in trends:
            wanted = self.wants.setdefault(key, set()) if key != LIGHT else {UP, DOWN}
            more = ways(EITHER if key in (MINUTE, ROUND) else way)
            if not wanted.issuperset(more):
                wanted.update(more)
                self._plain.clear()
                self._waiting.update(dict.fromkeys(self._watchers[family(key)]))

    def _steers(self, keys: Iterable[Key]) -> None:
        for key in keys:
            self._want([(key, EITHER)])
            self.steering.add(key)

    # Noting what the kept ops depend on

    def trim(self, move: Move) -> Move:
        """The move with only the ops that matter. What it depends on comes to matter too."""
        guard = move.guard
        if (self._wary or self._told is not None) and not self._is_exact(move):
            guard = self._sketched(guard)
        guard, ops = _hoisted(self._test(guard), self.slice(move.ops), self._footprints)
        if (
            len(ops) == 1
            and isinstance(only := ops[0], When)
            and not (only.otherwise or move.to or move.order == ("begin",))
        ):
            guard, ops = all_of(guard, only.test), only.then
        for awaited in self._awaited:
            guard = awaited(guard)
        if guard != NEVER:
            self._want(reads(guard))
            self._note_unknown(guard)
            self._note(ops, needs(guard))
        return structs.replace(move, guard=guard, ops=ops)

    def _is_exact(self, move: Move) -> bool:
        """The search relies on where the hero can walk, and on an end to things and foes."""
        if move.order[0] in _EXACT:
            return not move.trifling
        used_up = (key for key in needs(move.guard) if key[0] == "foes")
        return any((key, DOWN) in self._footprints.writes(move.ops) for key in used_up)

    def _note_unknown(self, test: Test) -> None:
        names = (check.unknown for check in checks(test) if isinstance(check, Question))
        self.unknown |= {f"`{name}` in a test": None for name in names if name}

    def _note(self, ops: Ops, needed: dict[Key, int]) -> None:
        # What can be taken from a hero who may not have it depends on whether they do.
        self._steers(k for k, lost in _most_lost(ops).items() if lost > needed.get(k, 0))
        for op in walk(ops):
            match op:
                case Write(amount=Amount(reads=keys)):
                    self._steers(keys)
                case When():
                    self._steers(key for key, _ in reads(op.test))
                    self._note_unknown(op.test)
                case Once():
                    against = {
                        (key, -way) for key, way in self._footprints.writes(op.then) if key != ROOM
                    }
                    self._want([(op.key, EITHER if self.helps(against) else DOWN)])
                case Tick():
                    self._note_tick(op)
                case Elapse() if op.timers:
                    self._want([(MINUTE, EITHER)])
                case Unknown():
                    self.unknown[op.what] = None
            for routine in calls(op):
                if routine not in self.routines:
                    self.routines[routine], self._waiting[routine] = (), None
                    self._watch(
                        routine,
                        self._footprints.of(routine),
                        ALWAYS,
                        self._footprints.body(routine),
                    )

    def _note_tick(self, tick: Tick) -> None:
        self._note((tick.write,), {})
        key, full = tick.write.key, self._footprints.body(tick.full)
        brings = {(each, way) for each, way in self._footprints.of(tick.full) if self.ways(each)}
        plain = not tick.repeats and not any(
            isinstance(op, When) for op in self._footprints.unfolded(full)
        )
        if always_refuse(full):
            self._want([(key, DOWN)])
        elif brings and plain and not self.helps((each, -way) for each, way in brings):
            self._want([(key, UP)])
        elif brings:
            self._steers([key])

    # Leaving out the rest

    def _test(self, test: Test) -> Test:
        if (
            isinstance(test, Check)
            and test.key[0] in _NEVER_AT_FIRST
            and test.key not in self._written
        ):
            return NEVER if test.truth else ALWAYS
        if not isinstance(test, Join):
            return ALWAYS if self._is_blurred(test) else test
        if test.about and test.about not in self.wants:
            return ALWAYS
        return join(test.every, *map(self._test, test.parts))

    def _sketched(self, test: Test) -> Test:
        if isinstance(test, Join):
            return join(test.every, *map(self._sketched, test.parts))
        if self._told is None:
            return NEVER if untold(test) else test
        keys = (family(key) for key, _ in test.reads if key[0] not in _ALWAYS_TOLD)
        others = tuple(key for key in keys if key not in self._told and key not in self.wants)
        return _untold(others) if others else test

    def _is_blurred(self, test: Test) -> bool:
        return bool(self._blurred) and any(key in self._blurred for key, _ in reads(test))

    def slice(self, ops: Ops) -> Ops:
        return tuple(kept for op in ops for kept in self._kept(op))

    def _kept(self, op: Op) -> Ops:
        writes = self._footprints.writes
        match op:
            case Write():
                best = (
                    isinstance(op.amount, Amount)
                    and op.trend == UP
                    and self.wants.get(op.key) == {UP}
                )
                return (
                    (structs.replace(op, best=best) if best != op.best else op,)
                    if self.ways(op.key)
                    else ()
                )
            case When():
                then, otherwise = self.slice(op.then), self.slice(op.otherwise)
                telling = any(not isinstance(each, Snuff) for each in then + otherwise)
                test = _AS_LIKED if self._is_blurred(op.test) else self._test(op.test)
                return when(test, then, otherwise) if telling else ()
            case Once():
                then = self.slice(op.then)
                return (Once(op.key, then),) if then or op.key in self.wants else ()
            case Later():
                return (Later(then, op.passing),) if (then := self.slice(op.then)) else ()
            case Draw():
                rows = tuple(map(self.slice, op.rows))
                return (structs.replace(op, rows=rows),) if any(rows) else ()
            case Mishap():
                spared = self.helps(
                    (key, -way) for key, way in writes(op.usual) if key[0] != "done"
                )
                others = tuple(
                    self.slice(each) for each in op.others if spared or self.helps(writes(each))
                )
                return (Mishap(self.slice(op.usual), others),) if others else self.slice(op.usual)
            case Call() if self.matters(writes((op,))):
                if op not in self._plain:
                    self._plain[op] = self._in_place(op)
                return (op,) if (plain := self._plain[op]) is None else plain
            case Elapse():
                timers = tuple(
                    each for each in op.timers if self.matters(self._footprints.of(each[1]))
                )
                timed = timers or MINUTE in self.wants or ROUND in self.wants
                return (structs.replace(op, timers=timers),) if timed else ()
        return (op,) if isinstance(op, Snuff) or self.matters(writes((op,))) else ()

    def _in_place(self, call: Call) -> Ops | None:
        """What it does, if that is the same in every room and sets off nothing more."""
        footprints, same = self._footprints, None
        for routine in call.routines.values():
            body = footprints.body(routine)
            onward = (each for op in walk(body) for each in calls(op))
            if any(self.matters(footprints.of(each)) for each in onward):
                return None
            if (ops := self.slice(body)) != same and same is not None:
                return None
            same = ops
        return same


def _most_lost(ops: Ops) -> Counter[Key]:
    lost = Counter[Key]()
    for op in ops:
        if isinstance(op, Write) and op.adds and op.key[0] in _NEVER_NEGATIVE and op.trend != UP:
            lost[op.key] += 10**9 if isinstance(op.amount, Amount) else -int(op.amount)
        elif parts := branches(op):
            lost += reduce(or_, map(_most_lost, parts))
    return lost


def always_refuse(ops: Ops) -> bool:
    return Refuse() in ops or _refusal(ops) == ALWAYS


def _refusal(ops: Ops) -> Test | None:
    """When they refuse, if that is all that they can do."""
    parts: list[Test] = []
    for op in ops:
        if isinstance(op, Refuse):
            return ALWAYS
        if not isinstance(op, When):
            return None
        then, otherwise = _refusal(op.then), _refusal(op.otherwise)
        if then is None or otherwise is None:
            return None
        parts.append(any_of(all_of(op.test, then), all_of(negate(op.test), otherwise)))
    return any_of(*parts)


def _hoisted(guard: Test, ops: Ops, footprints: Footprints) -> tuple[Test, Ops]:
    """A refusal that rests on how things stood before the move is as good as a `when` on it."""
    if not any(isinstance(op, Refuse) for op in walk(ops)):
        return guard, ops
    if len(ops) == 1 and isinstance(once := ops[0], Once):
        guard, then = _hoisted(guard, once.then, footprints)
        return guard, (Once(once.key, then),)
    waiting, kept, written = list(reversed(ops)), list[Op](), set[Key]()
    while waiting:
        op = waiting.pop()
        refusal, rest = _refusal((op,)), ()
        if refusal is None and isinstance(op, When):
            if Refuse() in op.then and (WON, UP) not in footprints.writes(op.then):
                refusal, rest = op.test, op.otherwise  # type: ignore[assignment]
            elif Refuse() in op.otherwise and (WON, UP) not in footprints.writes(op.otherwise):
                refusal, rest = negate(op.test), op.then  # type: ignore[assignment]
        if (
            refusal is None
            or WON in written
            or not written.isdisjoint(k for k, _ in reads(refusal))
        ):
            kept.append(op)
            written.update(key for key, _ in footprints.writes((op,)))
        else:
            guard = all_of(guard, negate(refusal))
            waiting += reversed(rest)
    return guard, tuple(kept)
