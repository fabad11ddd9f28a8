"""The moves through an exit."""

from collections import Counter
from functools import partial

from rushlight.content.directions import OPPOSITE
from rushlight.content.passages import Way
from rushlight.game.explore.exits import is_a_step, minutes_along
from rushlight.workshop.prove import costs
from rushlight.workshop.prove.actions import Actions, Moves
from rushlight.workshop.prove.meanings import Setting
from rushlight.workshop.prove.ops import Arrive, Later, Move, Ops, put, when
from rushlight.workshop.prove.terms import ALWAYS, REFUSED, UP, Check, Test, all_of, any_of
from rushlight.workshop.prove.translate import Part, Translator


def holding(keys: tuple[str, ...]) -> Test:
    return all_of(*(Check(("items", id), count) for id, count in Counter(keys).items()))


class Ways:
    def __init__(self, translator: Translator, actions: Actions) -> None:
        self._to, self._world, self._actions = translator, translator.world, actions
        self._fire = translator.triggers.fire

    def moves(self, way: Way, at: Setting) -> Moves:
        to, lock = self._to, ("open", way.passage)
        known = Check(("found", way.passage)) if way.exit.hidden else ALWAYS
        usable = all_of(known, self._actions.guard(way.exit, at))
        yield from self._actions.responses(way.exit, at, known)
        if way.keys:
            order = "open", f"way:{way.direction}"
            yield Move(way.room, order, all_of(usable, holding(way.keys)), (put(lock),), 0.1)
        ops = self._pass_through(way, at)
        if way.exit.threats:
            rolls = any_of(*(to.conditions.test(each.when, at) for each in way.exit.threats))
            ops = when(rolls, self._attempt(way, at), ops)
        guard = all_of(
            usable, Check(lock) if way.locked or way.passage in to.writer.lockable else ALWAYS
        )
        minutes = minutes_along(self._world, way)
        cost = costs.of_way(self._world, way, minutes) + costs.of_timing(guard)
        yield Move(way.room, ("go", way.direction), guard, ops, cost, to=way.to)

    def _attempt(self, way: Way, at: Setting) -> Ops:
        """Any refusal comes before the roll."""
        to, beyond = self._to, self._world.place(way.to)
        heeding, rolled = at._replace(heeding=True), at._replace(refusable=False)
        entering = (*beyond.room.on.get("enter", ()), *beyond.area.on.get("enter", ()))
        passing = self._unless_moved(way, rolled, partial(self._pass_through, way))
        return (
            *self._fire("leave", heeding._replace(toward=way.to)),
            *to.ops((*way.exit.do, *entering), heeding),
            *to.trial(way.exit.roll, rolled, last=passing, lost=partial(to.time, None)),
        )

    def _unless_moved(self, way: Way, at: Setting, part: Part) -> Part:
        return lambda now: part(now) if now.room else self._to.writer.still_in(way.room, part(at))

    def _pass_through(self, way: Way, at: Setting) -> Ops:
        to, far = self._to, self._world.ways[way.to].get(OPPOSITE.get(way.direction, ""))
        finds = far and far.exit.hidden and far.passage == way.passage

        def through(now: Setting) -> Ops:
            ops = self._past_the_trap(
                way, entering := to.enter(Setting(way.to, refusable=at.refusable)), now
            )
            if not (way.exit.trap and (REFUSED, UP) in to.footprints.writes(entering)):
                return ops
            unrefused = self._past_the_trap(way, to.enter(Setting(way.to, refusable=False)), now)
            return when(to.brings_a_roll(way.exit.trap, way.passage, at), unrefused, ops)

        def left(now: Setting) -> Ops:
            found = (put(("found", way.passage)),) if finds else ()
            return to.chain(now, found, to.part(way.exit.do), through)

        leaving = self._fire("leave", at._replace(toward=way.to))
        return to.chain(at, leaving, self._unless_moved(way, at, left))

    def _past_the_trap(self, way: Way, entering: Ops, now: Setting) -> Ops:
        to = self._to
        if not (sprung := to.spring(way.exit.trap, way.passage, Setting(way.room))):
            return self._cross(way, entering, now)
        after = Setting("" if to.may_move(sprung) else way.room)
        return *sprung, Later(self._cross(way, entering, after))

    def _cross(self, way: Way, entering: Ops, now: Setting) -> Ops:
        to, minutes = self._to, minutes_along(self._world, way)
        arrive = self._unless_moved(way, Setting(way.room), lambda _: (Arrive(way.to), *entering))
        if not minutes:
            ops = arrive(now)
            astray = len(ops) == 1 or to.may_move(ops[1:])
            return *ops, *to.time(minutes, Setting("" if astray else way.to))
        if is_a_step(self._world, minutes):
            ops = arrive(now)
            there = Setting("" if len(ops) == 1 or to.may_move(ops[1:]) else way.to)
            return *ops, *to.chain(there, partial(to.elapse, minutes), partial(self._fire, "round"))
        ops = to.chain(now, partial(to.elapse, minutes), arrive)
        astray = to.may_move(ops[2:]) or len(ops) == 2
        return *ops, *self._fire("round", Setting("" if astray else way.to))
