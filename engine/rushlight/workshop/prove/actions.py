"""The moves that a writer spells out: actions, verbs, `takes`, talk and trade."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any

from msgspec import structs

from rushlight.content.adventure import Feature, Person
from rushlight.content.things import Enemy, Item
from rushlight.content.trials import Action, Response, Taking, Topic
from rushlight.game.kernel.state import EXTREME, LIMITED, STANDARD, Ids
from rushlight.workshop.prove import costs
from rushlight.workshop.prove.meanings import NoRoomError, Setting
from rushlight.workshop.prove.ops import Call, Move, Ops, Refuse, add, own_writes, put, walk, when
from rushlight.workshop.prove.terms import (
    ALWAYS,
    IVORY,
    Check,
    Question,
    Test,
    all_of,
    any_of,
    is_in,
    unset,
)
from rushlight.workshop.prove.translate import Part, Translator

Moves = Iterator[Move]
# It always holds, but the real hero may have to wait for it.
RECHARGED = Question(lambda scene: not scene.bides("recharged", 1), free=True)


class Actions:
    def __init__(self, translator: Translator) -> None:
        self._to, self._world = translator, translator.world
        self._conditions, self._fire = translator.conditions, translator.triggers.fire

    def anywhere(self, make: Callable[[Setting], Iterable[Move]]) -> list[Move]:
        """Once, if the moves are the same in every room; else once for each room."""
        try:
            moves = list(make(Setting()))
            every = (op for move in moves for op in walk(move.ops))
            if not any(isinstance(op, Call) and "" not in op.routines for op in every):
                return moves
        except NoRoomError:
            pass
        return [
            structs.replace(m, anywhere=True) for id in self._to.rooms for m in make(Setting(id))
        ]

    def guard(self, written: Any, at: Setting) -> Test:
        return self._conditions.test(written.when, at, guard=True)

    def in_view(self, feature: Feature, at: Setting) -> Test:
        known = Check(("found", feature.origin.key)) if feature.hidden else ALWAYS
        return all_of(known, self.guard(feature, at))

    def action(
        self, action: Action, at: Setting, needs: Test = ALWAYS, first: Part | Ops = (), **more: Any
    ) -> Moves:
        guard = all_of(needs, self._offered(action, at))
        if action.reaction:
            guard = all_of(
                guard,
                any_of(*(self._conditions.hostile(k, at.here) for k in self._to.kinds_in(at.here))),
            )
        cost, key = costs.of_action(self._world, action) + costs.of_timing(guard), action.origin.key
        yield Move(at.room, ("act", key), guard, self._attempt(action, at, first), cost, **more)
        if action.wrong:
            ops = self._to.chain(at, self._to.part(action.wrong), partial(self._time, action))
            yield Move(at.room, ("guess", key), guard, ops, cost + 1, **more)

    def _offered(self, action: Action, at: Setting) -> Test:
        fresh = unset(("done", action.origin.key)) if action.once else ALWAYS
        ready = RECHARGED if action.every and not action.once else ALWAYS
        asked = self._conditions.test(action.when, at, guard=not action.reaction)
        return all_of(fresh, asked, ready)

    def _attempt(
        self, action: Action, at: Setting, first: Part | Ops = (), last: Part | Ops = ()
    ) -> Ops:
        to, progress = self._to, Ops()
        if action.progress:
            levels = STANDARD, LIMITED, STANDARD + 1, EXTREME
            usual, *others = ((to.tick(action.progress, to.ticks(level)),) for level in levels)
            progress = to.mishap(usual, *others)
        done = (put(("done", action.origin.key)),) if action.once else ()
        ops = to.trial(action, at, lambda now: to.chain(now, done, first, progress), last)
        return to.chain(at, ops, partial(self._time, action))

    def _time(self, action: Action, at: Setting) -> Ops:
        words = isinstance(action, Response | Taking) and not (
            action.do or action.threats or action.progress
        )
        free = action.minutes is None and (words or isinstance(action, Topic))
        return () if free or action.reaction or action.swift else self._to.time(action.minutes, at)

    def responses(self, thing: Any, at: Setting, there: Test, *, sight: bool = False) -> Moves:
        """Its `verbs` and its `takes`."""
        for response in thing.verbs.values():
            yield from self.action(response, at, there, sight=sight)
        hears = [thing] if isinstance(thing, Feature | Person | Enemy) else []
        for id, taking in thing.takes.items():
            part = () if taking.kept else partial(self.part_with, id, hears, ())
            yield from self.action(
                taking, at, all_of(there, Check(("items", id))), part, sight=sight
            )

    def part_with(self, id: str, hears: list[Any], then: Ops, at: Setting) -> Ops:
        heard = self._fire("drop", at._replace(item=id), self._world.items[id], *hears)
        gone, held = (add(("items", id), -1), *then), ("items", id)
        # A trigger may have taken it first.
        taken = any(key == held for op in walk(heard) for key, _ in own_writes(op))
        return *heard, *(when(Check(held), gone) if taken else gone)

    # People

    def person(self, person: Person, at: Setting, there: Test) -> Moves:
        yield from self.responses(person, at, there)
        hears: Person | Enemy = person
        if person.id in self._world.voices:
            hears, at = self._world.enemies[person.id], at._replace(foe=person.id)
        elif ops := self._fire("examine", at, person):
            yield Move(at.room, ("examine", f"person:{person.id}"), there, ops, 0.2, sight=True)
        there, talk = (
            all_of(there, self._conditions.at_peace(at.room, fighters=True)),
            ("talk", person.id),
        )
        greeted = self._fire("talk", at, hears)
        moves = [Move(at.room, ("goodbye",), ALWAYS, (), 0.2)] if greeted else []
        # What is said to an enemy may well end the talk.
        stays = there if hears is not person else ALWAYS
        for topic in person.topics.values():
            moves += self._topic((topic,), at, stays)
        for id, price in person.sells.items():
            stock = [("stock", f"{person.id}.{id}")] if id in person.stock else []
            guard = all_of(Check(IVORY, price) if price else ALWAYS, *map(Check, stock))
            ops = (
                *([add(IVORY, -price)] if price else []),
                add(("items", id)),
                *(add(k, -1) for k in stock),
            )
            moves.append(Move(at.room, ("buy", id), guard, ops, 1 + price / 2))
        for item in self._world.items.values() if person.buys else ():
            if price := self._offer(person, item):
                ops = self.part_with(item.id, [person], (add(IVORY, price),), at)
                moves.append(Move(at.room, ("sell", item.id), Check(("items", item.id)), ops, 3))
        for move in moves:
            guard, ops = (
                (ALWAYS, when(move.guard, move.ops, (Refuse(),)))
                if greeted
                else (move.guard, move.ops)
            )
            yield structs.replace(
                move,
                guard=all_of(there, guard),
                ops=(*greeted, *ops),
                cost=move.cost + costs.of_timing(there),
                lead_in=(talk, *move.lead_in),
            )

    def _topic(self, branch: tuple[Topic, ...], at: Setting, stays: Test) -> Moves:
        """A reply is one move with all the talk that leads to it."""
        room = at.room

        def said(topics: tuple[Topic, ...], wrong: bool, at: Setting) -> Ops:
            topic, *rest = topics
            if wrong and not rest:
                return self._to.ops(topic.wrong, at)

            def reply(now: Setting) -> Ops:
                unmoved = ALWAYS if now.room else is_in(room)
                return when(
                    all_of(unmoved, stays, self._offered(rest[0], now._replace(room=room))),
                    said(tuple(rest), wrong, now._replace(room=room)),
                    (Refuse(),),
                )

            return self._attempt(topic, at, last=reply if rest else ())

        last, lead_in = (
            branch[-1],
            tuple[Ids, ...](("act", each.origin.key) for each in branch[:-1]),
        )
        guard = all_of(stays, self._offered(branch[0], at))
        cost = sum(costs.of_action(self._world, each) for each in branch) + costs.of_timing(guard)
        for verb in ("act", "guess") if last.wrong else ("act",):
            yield Move(
                at.room,
                (verb, last.origin.key),
                guard,
                said(branch, verb == "guess", at),
                cost,
                lead_in,
            )
        for reply in last.replies.values():
            yield from self._topic((*branch, reply), at, stays)

    def _offer(self, person: Person, item: Item) -> int:
        useful = item.damage or item.armour or item.shield or item.burns or item.use or item.helps
        price = item.value // 2 if useful or item.id in self._world.library.items else item.value
        return min(price, person.sells.get(item.id, price))
