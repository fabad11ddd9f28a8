"""Turning effects, triggers and trials into ops, from what each effect says that it does."""

from collections.abc import Callable, Collection, Hashable, Iterable, Iterator
from functools import cache, partial
from typing import Any

from rushlight.content import changes as does
from rushlight.content import effects as fx
from rushlight.content.changes import CHANCES
from rushlight.content.effects import Effect, Effects
from rushlight.content.expressions import Expression
from rushlight.content.standard import IDS
from rushlight.content.treasury import is_excerpt
from rushlight.content.trials import Threat, Trial
from rushlight.content.walking import effects_in
from rushlight.game.kernel.scope import Blank
from rushlight.game.kernel.state import LIMITED, STANDARD
from rushlight.game.kernel.world import World
from rushlight.workshop.prove.conditions import Conditions
from rushlight.workshop.prove.meanings import NoRoomError, Setting
from rushlight.workshop.prove.ops import (
    Arrive,
    Call,
    Draw,
    Elapse,
    Footprints,
    Later,
    Mishap,
    Once,
    Op,
    Ops,
    Refuse,
    Routine,
    Tick,
    Unknown,
    Write,
    add,
    calls,
    put,
    walk,
    when,
)
from rushlight.workshop.prove.terms import ALWAYS, AMBITION, NEVER, WON, Test, all_of, unset
from rushlight.workshop.prove.triggers import Triggers
from rushlight.workshop.prove.writing import Writer

Part = Callable[[Setting], Ops]
NOWHERE = Setting(refusable=False)
_NOTHING = Routine(tuple)
_DEEPEST = 8
# Effects written directly under these run only when the hero does something.
_DIRECT = ("rooms", "people", "actions", "items", "enemies")


class Translator:
    def __init__(
        self,
        world: World,
        still: Collection[str] = (),
        *,
        endless: Collection[str] = (),
        by_rounds: Collection[str] = (),
        any_hour: bool = False,
        bad_dice: bool = False,
    ) -> None:
        """Time does not move the `still` clocks, and nothing fills the `endless` ones.

        Those that go `by_rounds` tick with each move, and need no count of the minutes.
        Without `bad_dice`, every roll succeeds.
        """
        self.still, self.endless, self.bad_dice = still, endless, bad_dice
        self.world, self.rooms = world, world.adventure.rooms
        self.written = list(effects_in(world.adventure))
        kinds = {
            kind
            for id, room in self.rooms.items()
            for kind in (*room.enemies, *(world.place(id).wandering or IDS.strays))
        }
        every = [*self.written, *effects_in(world.library.event_lists)]
        kinds |= _arrivals(every)
        while (
            fresh := _arrivals(every := list(effects_in([world.enemies[k] for k in sorted(kinds)])))
            - kinds
        ):
            kinds |= fresh
        self.kinds = sorted(kinds)
        anywhere = (*self.written, *effects_in((world.library, world.pack)), *every)
        self._comings = set(_comings(anywhere))
        self.kinds_in = cache(self._kinds_in)
        changes = [
            (effect, change) for effect in (*self.written, *every) for change in effect.does()
        ]
        writes = [(effect, change) for effect, change in changes if isinstance(change, does.Write)]
        self.conditions = Conditions(
            world,
            self.kinds,
            self.kinds_in,
            [c for _, c in writes],
            any_hour=any_hour,
            bad_dice=bad_dice,
        )
        self.triggers, self.writer = Triggers(self), Writer(self, writes)
        self.round = max(1, world.pack.numbers.get("round_minutes", 6))
        self.footprints = Footprints(lambda routine: routine.ops)
        self.holders = [
            (id, f) for id, room in self.rooms.items() for f in room.features.values() if f.holds
        ]
        self._calls: dict[Hashable, Call] = {}
        self._moving: dict[Routine, bool] = {}
        self._depth = 0
        self._wanders = any(
            isinstance(change, does.SetsOff)
            and change.section == "rooms"
            and (
                effect.origin.path[0] not in _DIRECT
                or "on" in effect.origin.path
                or "enter" in effect.origin.path
            )
            for effect, change in changes
        )
        self._timers = tuple(
            (clock.every, self.timer(clock.id))
            for clock in world.timed_clocks
            if clock.id not in (*still, *by_rounds)
        )
        self.by_rounds = {
            id: (world.adventure.clocks[id].every, self.timer(id)) for id in by_rounds
        }

    def _kinds_in(self, room: str) -> list[str]:
        """The enemies that could ever be there."""
        own = *self.rooms[room].enemies, *(self.world.place(room).wandering or IDS.strays)
        comes = self._comings
        own += tuple(enemy.id for enemy in self.world.patrols if room in enemy.route)
        return [k for k in self.kinds if k in own or comes & {(k, room), (k, ""), ("", room)}]

    # Putting ops together

    def call(self, label: Hashable, at: Setting, part: Part, *, reentrant: bool = True) -> Call:
        """A routine, which is the same one wherever the label and the setting are."""
        if (label, at) not in self._calls:
            self._calls[label, at] = Call({"": Routine(partial(part, at), reentrant=reentrant)})
        return self._calls[label, at]

    def local(self, label: Hashable, at: Setting, part: Part) -> Ops:
        """Its ops; or where they depend on a room that is not known, a routine for each room."""
        if at.room:
            return part(at)
        if ("local", label, at) not in self._calls:
            try:
                return part(at)
            except NoRoomError:
                each = {id: Routine(partial(part, at._replace(room=id))) for id in self.rooms}
                self._calls["local", label, at] = Call(each)
        return (self._calls["local", label, at],)

    def mishap(self, usual: Ops, *others: Ops) -> Ops:
        return (
            (Mishap(usual, others),)
            if self.bad_dice and others and (usual or any(others))
            else usual
        )

    def may_move(self, ops: Ops) -> bool:
        every = list(walk(ops))
        if any(isinstance(op, Arrive) for op in every):
            return True
        return self._wanders and any(self._moves(each) for op in every for each in calls(op))

    def _moves(self, routine: Routine) -> bool:
        """Among routines that call each other, or in a long chain of them, any is taken to."""
        if routine not in self._moving:
            if routine.is_being_made or self._depth >= _DEEPEST:
                return True
            self._moving[routine], self._depth = True, self._depth + 1
            self._moving[routine] = self.may_move(routine.ops)
            self._depth -= 1
        return self._moving[routine]

    def chain(self, at: Setting, *parts: Part | Ops) -> Ops:
        """One after another. After any that could move the hero, the room is no longer known."""
        made: list[Op] = []
        for part in parts:
            made += (ops := part if isinstance(part, tuple) else part(at))
            if ops and at.room and self.may_move(ops):
                at = at._replace(room="")
        return tuple(made)

    def branch(
        self, test: Expression | None, at: Setting, then: Part, otherwise: Part | None = None
    ) -> Ops:
        if test is None:
            return then(at)

        def both(at: Setting) -> Ops:
            ops = then(at), otherwise(at) if otherwise else ()
            return when(self.conditions.test(test, at), *ops) if any(ops) else ()

        return self.local(id(test), at, both)

    # Effects

    def ops(self, effects: Effects, at: Setting) -> Ops:
        if at.heeding:
            effects = tuple(each for each in effects if isinstance(each, fx.Refuse | fx.If))
        return self.chain(at, *(partial(self._guarded, effect) for effect in effects))

    def part(self, effects: Effects) -> Part:
        return partial(self.ops, effects)

    def _guarded(self, effect: Effect, at: Setting) -> Ops:
        parts = [partial(self._change, effect, change) for change in effect.does()]

        def ops(at: Setting) -> Ops:
            return self.local(id(effect), at, lambda at: self.chain(at, *parts))

        return self._fork(effect, effect.when, at, ops) if effect.when else ops(at)

    def _fork(
        self,
        effect: Effect,
        test: Expression | None,
        at: Setting,
        then: Part,
        otherwise: Part | None = None,
    ) -> Ops:
        if test and effect.origin.source.kind != "pack":
            if (
                test.text.replace(" ", "") == "visits==1"
                and "enter" in effect.origin.path
                and at.room
                and not (otherwise and otherwise(at))
            ):
                return (Once(("entered", at.room, effect.origin.key), then(at)),)
            return self.branch(test, at, then, otherwise)
        # A pack tests the hero's own figures, which like a roll may come out either way.
        good, bad = then(at), otherwise(at) if otherwise else ()
        return self.mishap((), good, bad) if test else self.mishap(good, bad)

    def _change(self, effect: Effect, change: does.Change, at: Setting) -> Ops:
        match change:
            case does.Branches(then=then, once=True):
                return _first_time(effect, self.ops(then, at))
            case does.Branches(test, then, otherwise):
                return self._fork(effect, test, at, self.part(then), self.part(otherwise))
            case does.SetsOff():
                return self._set_off(change, at)
            case does.Refuses():
                return (Refuse(),) if at.refusable else ()
        if change.part in CHANCES or (
            change.part == "vars" and effect.origin.source.kind == "pack"
        ):
            return ()
        ops = self.writer.ops(change, at)
        if ops is None:
            return (self.unknown(effect),)
        # Like a spell, a standard treasure's short cut is not counted on unless nothing else wins.
        short_cut = isinstance(change.id, does.Whichever) and change.part in ("found", "locks")
        return self.mishap((), ops) if short_cut and is_excerpt(effect.origin.source.files) else ops

    def unknown(self, effect: Effect) -> Unknown:
        keys = [key for change in effect.does() for key in self.writer.keys(change)]
        return Unknown(f"the effect at {effect.origin.place}", tuple(keys))

    def _set_off(self, change: does.SetsOff, at: Setting) -> Ops:
        id = change.id
        match change.section:
            case "endings":
                ending = self.world.adventure.endings.get(id)
                wins = (
                    NEVER
                    if not (ending and ending.win)
                    else unset(AMBITION)
                    if ending.lesser
                    else ALWAYS
                )
                return when(wins, (put(WON),), (Refuse(),))
            case "tables":
                return (
                    self.call(
                        ("table", id),
                        Setting(at.room, refusable=at.refusable),
                        partial(self._table, id),
                    ),
                )
            case "items":
                item, found = self.world.items[id], (add(("items", id)),)
                return self.mishap((), found, (self.call(("use", id), at, self.part(item.use)),))
            case "traps":
                return self.spring(id, at.here, at)
            case "rooms":
                leave = self.triggers.later("leave", Setting(at.room, toward=id, refusable=False))
                return *leave, Arrive(id), self.call("enter", NOWHERE._replace(room=id), self.enter)

    def enter(self, at: Setting) -> Ops:
        fire = self.triggers.fire if at.refusable else self.triggers.later
        own = self.ops(self.rooms[at.room].enter, at)
        heard, met = fire("enter", at), self.triggers.meetings(at)
        heard += self.writer.still_in(at.room, met) if self.may_move(heard) else met
        return (
            add(("visits", at.room)),
            *own,
            *(self.writer.still_in(at.room, heard) if self.may_move(own) else heard),
        )

    def _table(self, id: str, at: Setting) -> Ops:
        table = self.world.tables[id]
        rows = tuple(self.ops(row.do, at) for row in table.rows)
        return (Draw(f"table:{id}", rows, table.dice, tuple(row.roll for row in table.rows)),)

    def spring(self, id: str, where: str, at: Setting) -> Ops:
        if not id:
            return ()
        trap, key = self.world.adventure.traps[id], f"traps.{id}@{where}"
        sprung: Op = Later((self.call(("trap", id), NOWHERE, partial(self.trial, trap)),))
        ops = when(
            unset(("found", key)), (sprung if trap.repeats else Once(("done", key), (sprung,)),)
        )
        return when(self.conditions.test(trap.when, at), ops)

    def brings_a_roll(self, id: str, where: str, at: Setting) -> Test:
        """Whether that trap is about to, after which the command can no longer be refused."""
        if not (id and (trap := self.world.adventure.traps[id]).threats):
            return NEVER
        key = f"traps.{id}@{where}"
        fresh = unset(("found", key)), ALWAYS if trap.repeats else unset(("done", key))
        return all_of(*fresh, self.conditions.test(trap.when, at))

    # Clocks and time

    def tick(self, id: str, by: Any, room: str = "") -> Tick:
        clock, write = self.world.adventure.clocks[id], Write(("clock", id), by, adds=True)
        # One with a `when` may run in few rooms, and what it does in the others is then left out.
        at = NOWHERE._replace(room=room if clock.when else "")
        if id in self.endless:
            return Tick(write, clock.segments - 1, False, _NOTHING)
        full = self.call(("full", id), at, self.part(clock.full)).routines[""]
        return Tick(write, clock.segments, clock.repeats, full)

    def ticks(self, level: int) -> int:
        return int(self.world.pack.formulas["ticks"].evaluate(Blank(self.world.pack, level=level)))

    def timer(self, id: str) -> Routine:
        return Routine(partial(self._tick_in_time, id, NOWHERE))

    def _tick_in_time(self, id: str, at: Setting) -> Ops:
        def tick(at: Setting) -> Ops:
            runs = self.conditions.test(self.world.adventure.clocks[id].when, at)
            return when(runs, (self.tick(id, 1, at.room),))

        return self.local(("timer", id), NOWHERE._replace(room=at.room), tick)

    def elapse(self, minutes: int, at: Setting, *, asleep: bool = False) -> Ops:
        timers, ticks = list(self._timers), list[Part]()
        # A sleeper in the wild may lie in until dawn.
        exact = not (asleep and any(area.wild for area in self.world.adventure.areas.values()))
        for id, (every, routine) in self.by_rounds.items():
            if exact and minutes % every == 0:
                ticks += [partial(self._tick_in_time, id)] * (minutes // every)
            elif (
                not at.room or self._tick_in_time(id, at) or any(self._moves(r) for _, r in timers)
            ):
                timers.append((every, routine))
        return self.chain(at, (Elapse(minutes, tuple(timers), asleep),), *ticks)

    def time(self, minutes: int | None, at: Setting) -> Ops:
        """A round, or that many minutes, once all else is done."""
        if minutes == 0:
            return ()
        elapse = self.elapse(minutes or self.round, at)
        room = "" if self.may_move(elapse) else at.room
        heard = self.triggers.fire("round", Setting(room, refusable=False))
        rounds = -(-(minutes or self.round) // self.round)
        return (Later((*elapse, *heard * rounds), minutes in (None, self.round)),)

    # Trials

    def trial(
        self,
        trial: Trial,
        at: Setting,
        first: Part | Ops = (),
        last: Part | Ops = (),
        lost: Part | Ops = (),
    ) -> Ops:
        """Success brings `first` and `last` round the trial's `do`. Failure ends with `lost`."""
        threats = trial.threats if self.bad_dice else ()
        landings = self.chain(at, *(partial(self._landing, threat) for threat in threats))
        at = at._replace(room="") if self.may_move(landings) else at

        def success(at: Setting) -> Ops:
            return self.chain(at, first, self.part(trial.do), last)

        def failure(threat: Threat) -> Part:
            return lambda at: self.chain(
                at, partial(self._lands, threat, STANDARD), self.part(trial.failed), lost
            )

        failures = tuple(self.branch(t.when, at, failure(t), success) for t in threats if t.fail)
        return *landings, *self.mishap(success(at), *failures)

    def _landing(self, threat: Threat, at: Setting) -> Ops:
        levels = (LIMITED,) if threat.fail else (STANDARD, LIMITED, STANDARD + 1)
        landings = tuple(self._lands(threat, level, at) for level in levels)
        if not any(landings):
            return ()
        return self.local(
            id(threat),
            at,
            lambda at: when(self.conditions.test(threat.when, at), self.mishap((), *landings)),
        )

    def _lands(self, threat: Threat, level: int, at: Setting) -> Ops:
        return (
            *([put(("suffers", threat.condition))] if threat.condition else ()),
            *([self.tick(threat.tick, self.ticks(level))] if threat.tick else ()),
            *self.ops(
                threat.reduced if level == LIMITED else threat.do, at._replace(refusable=False)
            ),
        )


def _first_time(effect: Effect, ops: Ops) -> Ops:
    """The search takes a `Once` in picking a thing up to be over as soon as it has been held."""
    ran, path = ("ran", effect.origin.key), effect.origin.path
    if path[0] == "items" and path[2:4] == ("on", "take") and not (path[5:] or effect.when):
        return (Once(ran, ops),) if ops else ()
    return when(unset(ran), (put(ran), *ops)) if ops else ()


def _comings(effects: Iterable[Effect]) -> Iterator[tuple[str, str]]:
    """Each kind of enemy that they bring, and where to. Either is empty if it could be any."""
    for change in (change for effect in effects for change in effect.does()):
        if isinstance(change, does.Flees) and change.room:
            yield "", change.room
        elif isinstance(change, does.Adds | does.Gathers) and change.part == "enemies":
            yield from [(change.id, change.room)] if isinstance(change.id, str) else []


def _arrivals(effects: list[Effect]) -> set[str]:
    return {kind for kind, _ in _comings(effects) if kind}
