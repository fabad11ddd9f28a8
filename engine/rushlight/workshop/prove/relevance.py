"""What bears on winning. Everything else is left out of the search."""

from collections.abc import Iterable
from functools import cache

from msgspec import structs

from rushlight.workshop.prove.terms import (
    DOWN,
    EITHER,
    MINUTE,
    ROOM,
    ROUND,
    UP,
    WON,
    Arrive,
    Call,
    Change,
    Draw,
    Elapse,
    Key,
    Later,
    Mishap,
    Move,
    Once,
    Op,
    Ops,
    Snuff,
    Test,
    Tick,
    Trend,
    When,
    checks,
    routine_of,
    walk,
)
from rushlight.workshop.prove.translate import Translator


class Relevance:
    """Works back from the endings, to every key that some move on the way depends on."""

    def __init__(self, translator: Translator, timers: list[str]) -> None:
        self._to = translator
        self._timers = timers
        self.wants: dict[Key, set[int]] = {WON: {UP}, ROOM: {UP, DOWN}}
        """The keys that matter, each with the ways in which a change to it could help."""
        self.touchy: set[Key] = set()
        """The keys that steer effects, rather than only allowing moves."""
        self.routines: dict[Key, Ops] = {}
        self.grew = False
        self._written = cache(translator.routine)
        self._reach: dict[Key, frozenset[Trend]] = {}
        self._writes: dict[Ops, frozenset[Trend]] = {}

    def want(self, trends: Iterable[Trend]) -> None:
        for key, trend in trends:
            ways = self.wants.setdefault(key, set())
            if len(ways) < 2 and trend not in ways:
                ways |= {trend} if trend else {UP, DOWN}
                self.grew = True

    def writes(self, ops: Ops) -> frozenset[Trend]:
        """All that they could change, time aside."""
        if ops not in self._writes:
            found = set(_own_writes(ops))
            for name in filter(None, map(routine_of, walk(ops))):
                found |= self._reached(name)
            self._writes[ops] = frozenset(found)
        return self._writes[ops]

    def _reached(self, name: Key) -> frozenset[Trend]:
        if name not in self._reach:
            seen, waiting, found = {name}, [name], set[Trend]()
            while waiting:
                ops = self._written(waiting.pop())
                found.update(_own_writes(ops))
                called = set(filter(None, map(routine_of, walk(ops))))
                if name in called and name[0] == "full":
                    # A loop gets the whole command refused, so its clock always matters.
                    self.want([(("clock", name[1]), EITHER)])
                waiting += called - seen
                seen |= called
            self._reach[name] = frozenset(found)
        return self._reach[name]

    def matters(self, ops: Ops) -> bool:
        return any(key in self.wants for key, _ in self.writes(ops))

    def helps(self, ops: Ops) -> bool:
        wants = self.wants
        return any(k in wants and (not way or way in wants[k]) for k, way in self.writes(ops))

    def hurts(self, ops: Ops) -> bool:
        wants = self.wants
        return any(k in wants and (not way or -way in wants[k]) for k, way in self.writes(ops))

    @property
    def timed(self) -> bool:
        return MINUTE in self.wants or ROUND in self.wants

    def counts(self, move: Move) -> bool:
        if move.luck:
            return self.helps(move.ops)
        if any(_loses(op) for op in move.ops) and (WON, UP) not in self.writes(move.ops):
            return False
        if self.matters(move.ops):
            return True
        # Any other way of passing whole rounds is as good as waiting.
        return self.timed and (
            move.order[0] in ("wait", "search", "rest")
            or any(isinstance(op, Elapse) and op.minutes % self._to.round for op in walk(move.ops))
        )

    def begin_pass(self) -> None:
        self.grew = False
        self.routines = {}
        for id in self._timers:
            if self._routine(("time", id)):
                self.want([(MINUTE, EITHER)])
        for key in [key for key in self.wants if key[0] == "foes"]:
            self.want([(key, DOWN), (("temper", *key[1:]), DOWN)])
            self._steers(self._to.test(self._to.world.enemies[key[1]].peaceful, key[2]))

    def trim(self, move: Move) -> Move:
        """The move with only the ops that matter. What it depends on comes to matter too."""
        self.want(trend for check in checks(move.guard) for trend in check.reads)
        return structs.replace(move, ops=self.slice(move.ops))

    def slice(self, ops: Ops) -> Ops:
        return tuple(kept for op in ops for kept in self._kept(op))

    def _routine(self, name: Key) -> Ops:
        if name not in self.routines:
            self.routines[name] = (Call(name),)
            self.routines[name] = self.slice(self._written(name))
        return self.routines[name]

    def _steers(self, test: Test) -> None:
        self._reads(key for check in checks(test) for key, _ in check.reads)

    def _reads(self, keys: Iterable[Key]) -> None:
        for key in keys:
            self.want([(key, EITHER)])
            self.touchy.add(key)

    def _kept(self, op: Op) -> Ops:
        match op:
            case Change() if any(key in self.wants for key in op.keys):
                self._reads(op.reads)
                return (op,)
            case Tick():
                return self._kept_tick(op)
            case When():
                then, otherwise = self.slice(op.then), self.slice(op.otherwise)
                if any(not isinstance(each, Snuff) for each in then + otherwise):
                    self._steers(op.test)
                    return (When(op.test, then, otherwise),)
            case Once() if then := self.slice(op.then):
                self.want([(op.key, DOWN)])
                return (Once(op.key, then),)
            case Later() if then := self.slice(op.then):
                return (Later(then),)
            case Draw() if self.matters((op,)) or self._takes_time(op):
                return (structs.replace(op, rows=tuple(map(self.slice, op.rows))),)
            case Mishap():
                usual, spared = self.slice(op.usual), self.hurts(op.usual)
                others = tuple(self.slice(each) for each in op.others if spared or self.helps(each))
                return (Mishap(usual, others),) if others else usual
        return self._kept_whole(op)

    def _kept_whole(self, op: Op) -> Ops:
        match op:
            case Call():
                kept = (self.timed or self.matters((op,))) and bool(self._routine(op.routine))
            case Arrive():
                self._routine(("enter", op.room))
                kept = True
            case _:
                kept = isinstance(op, Snuff) or (isinstance(op, Elapse) and self.timed)
        return (op,) * kept

    def _takes_time(self, op: Op) -> bool:
        return self.timed and any(isinstance(each, Elapse) for each in walk((op,)))

    def _kept_tick(self, tick: Tick) -> Ops:
        key, full = ("clock", tick.clock), self._written(("full", tick.clock))
        if self.matters(full):
            # Short of an ending, when a clock fills may count for as much as whether it does.
            only = {trend for trend in self.writes(full) if trend[0] in self.wants}
            certain = _surely_loses(full) or not any(isinstance(op, When) for op in walk(full))
            plain = len(only) == 1 and certain
            self.want([(key, way if plain and k == WON else EITHER) for k, way in only])
        if key not in self.wants:
            return ()
        self._reads(tick.reads)
        self._routine(("full", tick.clock))
        return (tick,)


def _loses(op: Op) -> bool:
    return isinstance(op, Change) and op.keys == (WON,) and op.trend == DOWN


def _surely_loses(ops: Ops) -> bool:
    """Tests may pick the ending, but there is no way round one."""
    return any(
        _surely_loses(op.then) and _surely_loses(op.otherwise)
        if isinstance(op, When)
        else _loses(op)
        for op in ops
    )


def _own_writes(ops: Ops) -> Iterable[Trend]:
    for op in walk(ops):
        match op:
            case Change():
                yield from ((key, op.trend) for key in op.keys)
            case Tick():
                yield ("clock", op.clock), op.trend
            case Arrive():
                yield ROOM, EITHER
