"""Turning effects and trials into ops. It mirrors what the game's own procedures do with them."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from msgspec import Struct

from rushlight.content import effects as fx
from rushlight.content.adventure import Room
from rushlight.content.expressions import Expression
from rushlight.content.trials import Threat, Trial
from rushlight.game.kernel.state import LIMITED, STANDARD
from rushlight.game.kernel.world import World
from rushlight.workshop.prove.conditions import Conditions, passage
from rushlight.workshop.prove.terms import (
    DOWN,
    EITHER,
    IVORY,
    UP,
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
    Once,
    Op,
    Ops,
    Snuff,
    Test,
    Tick,
    Trend,
    When,
    add,
    all_of,
    at,
    at_least,
    checks,
    put,
    unset,
    when,
)

# After one of these the hero may be in another room.
_MAY_MOVE = (fx.Move, fx.If, fx.Roll, fx.Tick, fx.Escalate)
_SWITCHES: dict[type, tuple[str, str, int]] = {
    fx.Afflict: ("suffers", "condition", 1),
    fx.Cure: ("suffers", "cure", 0),
    fx.Grant: ("knows", "grant", 1),
    fx.Recruit: ("joined", "recruit", 1),
    fx.Dismiss: ("joined", "dismiss", 0),
    fx.Reset: ("clock", "reset", 0),
}
_STRAY = ("giant-rat",)


def effects_in(value: object) -> Iterator[fx.Effect]:
    """Every effect written anywhere within a piece of content."""
    if isinstance(value, fx.Effect):
        yield value
    if isinstance(value, dict):
        value = tuple(value.values())
    elif isinstance(value, Struct) and not isinstance(value, Expression):
        value = tuple(getattr(value, name) for name in value.__struct_fields__ if name != "origin")
    for part in value if isinstance(value, tuple) else ():
        if part and not isinstance(part, str | int):
            yield from effects_in(part)


def _is_nearest(id: str, running: dict[str, Test], scene: Any) -> bool:
    return bool(scene.nearest(running) == id)


class _Level:
    """All that the pack's `ticks` formula is told."""

    def __init__(self, world: World, level: int) -> None:
        self._values = {**world.pack.numbers, "level": level}

    def value(self, _kind: str, name: str) -> int:
        return self._values.get(name, 0)


class Translator:
    def __init__(self, world: World) -> None:
        self.world = world
        self.rooms = world.adventure.rooms
        written = list(effects_in((world.adventure, world.library.event_lists)))
        kinds = {each.spawn for each in written if isinstance(each, fx.Spawn)}
        for room in self.rooms.values():
            kinds |= {*room.enemies, *(world.place(room.id).wandering or _STRAY)}
        self.kinds = sorted(kinds)
        self.fleeting = {c.id for c in world.conditions.values() if c.minutes}
        self.fleeting |= {e.condition for e in written if isinstance(e, fx.Afflict) and e.minutes}
        self.conditions = Conditions(world, self.kinds)
        self.test = self.conditions.test
        self.round = max(1, world.pack.numbers.get("round_minutes", 6))

    def ticks(self, level: int) -> int:
        scope: Any = _Level(self.world, level)
        return int(self.world.pack.formulas["ticks"].evaluate(scope))

    def routine(self, name: Key) -> Ops:
        adventure, (kind, id) = self.world.adventure, name
        match kind:
            case "enter":
                return add(("visits", id)), *self.ops(self.rooms[id].enter, id)
            case "full":
                return self.ops(adventure.clocks[id].full)
            case "time":
                return when(self.test(adventure.clocks[id].when), Tick(id, UP, 1))
            case "trap":
                return self.trial(adventure.traps[id], "")
            case "table":
                table = self.world.tables[id]
                rows = tuple(self.ops(row.do) for row in table.rows)
                return (Draw(f"table:{id}", rows, table.dice, tuple(r.roll for r in table.rows)),)
        return tuple(op for r in self.rooms.values() for op in when(at(r.id), *self.uncover(r)))

    def ops(self, effects: fx.Effects, room: str = "") -> Ops:
        """`room` is where they start, if that is known."""
        made: list[Op] = []
        for effect in effects:
            ours = effect.origin.source.kind != "pack"
            if ours or not (effect.when or isinstance(effect, fx.If | fx.Set | fx.Add)):
                ops = self._effect(effect, room)
                made += when(self.test(effect.when, room), *ops) if ops else ()
            if isinstance(effect, _MAY_MOVE):
                room = ""
        return tuple(made)

    def _effect(self, effect: fx.Effect, room: str) -> Ops:
        if switch := _SWITCHES.get(type(effect)):
            return (put((switch[0], getattr(effect, switch[1])), switch[2]),)
        match effect:
            case fx.If():
                both = self.ops(effect.then, room), self.ops(effect.otherwise, room)
                return (When(self.test(effect.test, room), *both),)
            case fx.Set():
                _, amount, reads = self._amount(effect.to, room)
                trend = UP if amount is True else DOWN if amount is False else EITHER
                return (Change((("var", effect.set),), trend, amount, reads=reads),)
            case fx.Add() | fx.Ivory():
                own = isinstance(effect, fx.Add)
                key = ("var", getattr(effect, "add", "")) if own else IVORY
                trend, amount, reads = self._amount(getattr(effect, "by" if own else "ivory"), room)
                return (Change((key,), trend, amount, True, reads),)
            case fx.Give():
                return (add(("items", effect.give), effect.count),)
            case fx.Take():
                return (add(("items", effect.take), -effect.count),)
            case fx.Tick():
                return (Tick(effect.tick, *self._amount(effect.by, room)),)
            case fx.Escalate():
                return self._escalate(effect, room)
            case fx.Roll():
                return (Call(("table", effect.roll)),)
            case fx.End():
                ending = self.world.adventure.endings.get(effect.end)
                return (put(WON, 1 if ending and ending.win else -1),)
        return self._on_rooms(effect, room) or self._on_foes(effect, room)

    def _on_rooms(self, effect: fx.Effect, room: str) -> Ops:
        match effect:
            case fx.Pass():
                return (Later((Elapse(effect.passes),)),) * bool(effect.passes)
            case fx.Douse():
                return (Snuff(),) * effect.douse
            case fx.Move():
                return (Arrive(effect.move),)
            case fx.Place():
                return (
                    Change(self._keys("floor", effect.place, effect.room or room), UP, 1, True),
                )
            case fx.Unlock():
                return (put(("open", passage(self.world, effect.unlock))),)
            case fx.Lock():
                return (put(("open", passage(self.world, effect.lock)), 0),)
            case fx.Reveal():
                return (put(("found", passage(self.world, effect.reveal))),)
            case fx.Uncover() if effect.uncover:
                return self.uncover(self.rooms[room]) if room else (Call(("uncover", "")),)
            case fx.Spring():
                return self._each_room(room, lambda r: self.spring(effect.spring, r.id))
            case fx.Unbar():
                return self._each_room(room, lambda r: self._unbar(effect, r))
        return ()

    def _on_foes(self, effect: fx.Effect, room: str) -> Ops:
        match effect:
            case fx.Spawn():
                keys = self._keys("foes", effect.spawn, effect.room or room)
                return (Change(keys, UP, effect.count, True),)
            case fx.Banish():
                return (Change(self._keys("foes", effect.banish, effect.room or room), DOWN, 0),)
            case fx.Wander():
                return self._each_room(room, lambda r: self._wander(effect, r))
            case fx.Calm():
                return self._sway(effect.calm, "temper", -1, room)
            case fx.Rout():
                return self._sway(effect.rout, "foes", 0, room)
        return ()

    def _amount(self, amount: Expression, room: str) -> tuple[int, Any, tuple[Key, ...]]:
        """Which way it goes, its value if that is fixed, and what it depends on."""
        tree, reads = amount.tree, self.conditions.reads(amount, room)
        inner = tree.parts[0] if tree.kind == "negate" else tree
        if inner.kind == "value":
            value = inner.value if inner is tree else -int(inner.value)
            return DOWN if isinstance(value, int) and value < 0 else UP, value, ()
        parts = tree.parts if tree.kind == "+" else (tree,)
        rising = all(part.kind in ("dice", "value") for part in parts)
        return UP if rising else EITHER, amount, reads

    def _keys(self, kind: str, id: str, room: str) -> tuple[Key, ...]:
        return tuple((kind, id, each) for each in ([room] if room else self.rooms))

    def _each_room(self, room: str, make: Any) -> Ops:
        if room:
            return tuple(make(self.rooms[room]))
        return tuple(op for each in self.rooms.values() for op in when(at(each.id), *make(each)))

    def _reaches(self, amount: Expression, tier: int, room: str) -> Check:
        reads = tuple((key, EITHER) for key in self.conditions.reads(amount, room))
        return Check(lambda scene: amount.evaluate(scene) >= tier, reads, fickle=True)

    def hostile(self, kind: str, room: str) -> Check:
        reads = tuple((key, UP) for key in self._keys("foes", kind, room))
        return Check(lambda scene: scene.hostile(kind), reads, fickle=True)

    def _sway(self, top: Expression, what: str, value: int, room: str) -> Ops:
        enemies = (self.world.enemies[kind] for kind in self.kinds)
        return tuple(
            When(
                all_of(
                    Check(self.hostile(enemy.id, room).test, fickle=True),
                    self._reaches(top, enemy.tier, room),
                ),
                (Change(self._keys(what, enemy.id, room), DOWN, value),),
            )
            for enemy in enemies
            if enemy.improvise
        )

    def _wander(self, effect: fx.Wander, room: Room) -> Ops:
        kinds = self.world.place(room.id).wandering or _STRAY
        return (
            Draw("wandering", tuple((add(("foes", k, room.id), effect.wander),) for k in kinds)),
        )

    def _escalate(self, effect: fx.Escalate, room: str) -> Ops:
        clocks = self.world.danger_clocks
        running = {clock.id: self.test(clock.when, room) for clock in clocks}
        reads: list[Trend] = [(("clock", id), EITHER) for id in running]
        reads += [(k, EITHER) for t in running.values() for c in checks(t) for k, _ in c.reads]
        chain: Ops = ()
        for id in running:
            nearest = Check(partial(_is_nearest, id, running), tuple(reads), fickle=True)
            chain = (When(nearest, (Tick(id, *self._amount(effect.escalate, room)),), chain),)
        return chain

    def _unbar(self, effect: fx.Unbar, room: Room) -> Iterator[Op]:
        usual = self.world.pack.numbers.get("lock_tier", 0)
        ways = self.world.ways[room.id].values()
        locks: list[tuple[Any, str, bool]] = [(w, w.passage, w.exit.hidden) for w in ways]
        locks += [(f, f.origin.key, f.hidden) for f in room.features.values()]
        for lock, id, hidden in locks if self.world.adventure.adventure.improvise else ():
            if lock.improvise:
                tier = usual if lock.tier is None else lock.tier
                known = [at_least(("found", id))]
                there = self.test(getattr(lock, "when", None), room.id)
                test = all_of(self._reaches(effect.unbar, tier, room.id), there, *known * hidden)
                yield When(test, (put(("open", id)),))

    def uncover(self, room: Room) -> Ops:
        made: list[Op] = []
        for way in self.world.ways[room.id].values():
            made += [put(("found", way.passage))] * way.exit.hidden
            made += self._find_trap(way.exit.trap, way.passage)
        for feature in room.features.values():
            key = feature.origin.key
            found = (*[put(("found", key))] * feature.hidden, *self._find_trap(feature.trap, key))
            made += when(self.test(feature.when, room.id), *found)
        if room.hidden_items:
            items = tuple(add(("floor", item, room.id)) for item in room.hidden_items)
            made.append(Once(("found", f"rooms.{room.id}.hidden_items"), items))
        return tuple(made)

    def _find_trap(self, id: str, where: str) -> Ops:
        if not id:
            return ()
        test = self.test(self.world.adventure.traps[id].when)
        return when(test, put(("found", f"traps.{id}@{where}")))

    def spring(self, id: str, where: str) -> Ops:
        if not id:
            return ()
        trap, key = self.world.adventure.traps[id], f"traps.{id}@{where}"
        sprung: Op = Later((Call(("trap", id)),))
        sprung = sprung if trap.repeats else Once(("done", key), (sprung,))
        return when(all_of(self.test(trap.when), unset(("found", key))), sprung)

    def trial(self, trial: Trial, room: str, first: Ops = ()) -> Ops:
        """`first` is what success brings before the trial's own `do`."""
        if any(threat.do or threat.reduced for threat in trial.threats):
            room = ""
        success = (*first, *self.ops(trial.do, room))
        if not trial.threats:
            return success
        landings = tuple(op for threat in trial.threats for op in self._landing(threat))
        failures = tuple(self._failure(trial, t, room, success) for t in trial.threats if t.fail)
        return (*landings, *([Mishap(success, failures)] if failures else success))

    def _failure(self, trial: Trial, threat: Threat, room: str, success: Ops) -> Ops:
        failure = *self._lands(threat, STANDARD), *self.ops(trial.failed, room)
        return (When(self.test(threat.when, room), failure, success),) if threat.when else failure

    def _landing(self, threat: Threat) -> Ops:
        levels = (LIMITED,) if threat.fail else (STANDARD, LIMITED, STANDARD + 1)
        landings = tuple(self._lands(threat, level) for level in levels)
        return when(self.test(threat.when), Mishap((), landings)) if any(landings) else ()

    def _lands(self, threat: Threat, level: int) -> Ops:
        return (
            *([put(("suffers", threat.condition))] if threat.condition else ()),
            *([Tick(threat.tick, UP, self.ticks(level))] if threat.tick else ()),
            *self.ops(threat.reduced if level == LIMITED else threat.do),
        )
