"""Every move that an adventure offers, each with what it needs and what it does."""

from collections import Counter
from collections.abc import Iterator

from rushlight.content import effects as fx
from rushlight.content.adventure import Feature, Person, Room
from rushlight.content.directions import OPPOSITE
from rushlight.content.passages import Way
from rushlight.content.standard import IDS
from rushlight.content.things import Enemy, Item
from rushlight.content.trials import Action, Trial
from rushlight.game.items.gear import SUPPLY
from rushlight.game.kernel.state import EXTREME, LIMITED, STANDARD
from rushlight.workshop.prove import costs
from rushlight.workshop.prove.terms import (
    ALWAYS,
    DOWN,
    IVORY,
    UP,
    Arrive,
    Change,
    Check,
    Elapse,
    Join,
    Later,
    Mishap,
    Move,
    Once,
    Ops,
    Test,
    Tick,
    When,
    add,
    all_of,
    at_least,
    put,
    unset,
)
from rushlight.workshop.prove.translate import Translator, effects_in

_AT_PEACE = Check(lambda scene: not scene.fighters(), fickle=True)


class Catalogue:
    def __init__(self, translator: Translator) -> None:
        self._to = translator
        self._world = translator.world

    def moves(self) -> Iterator[Move]:
        """All but taking and dropping, which depend on what can lie where."""
        world = self._world
        for room in world.adventure.rooms.values():
            yield from self._in_room(room)
        for action in world.adventure.actions.values():
            yield from self._action(action, "")
        for item in world.items.values():
            yield from self._with_item(item)
        for id in sorted(self._to.fleeting):
            yield Move(
                "", ("outlast", id), at_least(("suffers", id)), (put(("suffers", id), 0),), 9
            )
        yield from self._rests()

    def take(self, id: str, room: str) -> Move:
        item, lying = self._world.items[id], ("floor", id, room)
        first = [Once(("done", item.origin.key), self._to.ops(item.taken, room))] * bool(item.taken)
        ops = add(lying, -1), add(("items", id)), *first
        return Move(room, ("take", id), at_least(lying), ops, 0.2, sight=True)

    def drop(self, id: str) -> Move:
        floors = tuple(("floor", id, room) for room in self._world.adventure.rooms)
        ops = add(("items", id), -1), Change(floors, UP, 1, True)
        return Move("", ("drop", id), at_least(("items", id)), ops)

    def _time(self, minutes: int | None, room: str = "") -> Ops:
        if minutes is None:
            crowded = bool(room and self._world.adventure.rooms[room].enemies)
            return (Later((Elapse(self._to.round, crowded),)),)
        return (Later((Elapse(minutes),)),) * bool(minutes)

    def _in_room(self, room: Room) -> Iterator[Move]:
        world, id = self._world, room.id
        for way in world.ways[id].values():
            yield from self._way(way)
        for feature in room.features.values():
            yield from self._feature(feature, id)
        for action in room.actions.values():
            yield from self._action(action, id)
        for person in room.people:
            yield from self._person(world.adventure.people[person], id)
        for kind in self._to.kinds:
            yield from self._enemy(world.enemies[kind], id)
        yield self._search(room)
        yield Move(id, ("wait",), ALWAYS, self._time(60 if world.place(id).area.wild else None))
        yield from self._events(id)

    def _way(self, way: Way) -> Iterator[Move]:
        world, lock, found = self._world, ("open", way.passage), ("found", way.passage)
        known = at_least(found) if way.exit.hidden else ALWAYS
        usable = all_of(known, self._to.test(way.exit.when, way.room, guard=True))
        if way.keys:
            order = "open", f"way:{way.direction}"
            yield Move(way.room, order, all_of(usable, self._keys(way.keys)), (put(lock),), 0.1)
        far = world.ways[way.to].get(OPPOSITE.get(way.direction, ""))
        minutes = self._minutes(way)
        ops: Ops = (
            *[put(found)] * bool(far and far.exit.hidden and far.passage == way.passage),
            *self._to.ops(way.exit.do, way.room),
            *self._to.spring(way.exit.trap, way.passage),
        )
        arrival = Arrive(way.to, way.room)
        crossing: Ops = (arrival, *self._time(minutes))
        if minutes:
            crossing = Elapse(minutes), arrival
        ops += (Later(crossing),) if way.exit.trap else crossing
        guard = all_of(usable, at_least(lock))
        cost = costs.of_way(world, way, minutes) + costs.of_timing(guard)
        yield Move(way.room, ("go", way.direction), guard, ops, cost, to=way.to)

    def _minutes(self, way: Way) -> int | None:
        here, there = (self._world.place(room).area for room in (way.room, way.to))
        if way.minutes is not None or (here.minutes is None and not here.wild):
            return way.minutes
        times = [area.minutes or 60 * area.wild for area in (here, there)]
        return min(times) or None

    def _keys(self, keys: tuple[str, ...]) -> Test:
        tops = self._to.conditions.tops
        for id, count in Counter(keys).items():
            tops["items", id] = max(tops.get(("items", id), 0), count)
        return all_of(*(at_least(("items", id), count) for id, count in Counter(keys).items()))

    def _feature(self, feature: Feature, room: str) -> Iterator[Move]:
        key = feature.origin.key
        known = at_least(("found", key)) if feature.hidden else ALWAYS
        there = all_of(known, self._to.test(feature.when, room, guard=True))
        if feature.do:
            ops = (Once(("done", key), self._to.ops(feature.do, room)),)
            guard = all_of(there, unset(("done", key)))
            yield Move(room, ("examine", f"feature:{feature.id}"), guard, ops, 0.2, sight=True)
        if feature.container:
            ways_in = at_least(("open", key)), *[self._keys(feature.key)] * bool(feature.key)
            lock = Join(False, ways_in) if feature.key or feature.locked else ALWAYS
            items = tuple(add(("floor", item, room)) for item in feature.items)
            inside = (
                *self._to.spring(feature.trap, key),
                Later((*items, *self._to.ops(feature.opened, "" if feature.trap else room))),
            )
            done = "done", f"{key}.opened"
            cost = 0.2 + costs.of_trap(self._world, feature.trap)
            guard = all_of(there, lock, unset(done))
            yield Move(room, ("open", feature.id), guard, (Once(done, inside),), cost, sight=True)

    def _search(self, room: Room) -> Move:
        ops, cost = self._to.uncover(room), 1.0
        if trial := room.search:
            done = "done", f"rooms.{room.id}.searched"
            first = self._to.trial(trial, room.id, (put(done), *ops))
            ops = (When(all_of(unset(done), self._to.test(trial.when, room.id)), first, ops),)
            cost += costs.of_trial(self._world, trial)
        ops += self._time(None, room.id)
        return Move(room.id, ("search", ""), ALWAYS, ops, cost, sight=True)

    def _action(
        self, action: Action, room: str, needs: Test = ALWAYS, person: str = ""
    ) -> Iterator[Move]:
        key, first = action.origin.key, self._progress(action)
        guard = all_of(needs, self._to.test(action.when, room, guard=not action.reaction))
        if action.once:
            guard, first = all_of(guard, unset(("done", key))), (put(("done", key)), *first)
        ops = self._to.trial(action, room, first)
        if action.reaction:
            attacked = (self._to.hostile(kind, room) for kind in self._to.kinds)
            guard = all_of(guard, Join(False, tuple(attacked)))
        elif action.minutes is not None or not person:
            ops += self._time(action.minutes, room)
        cost = costs.of_action(self._world, action) + costs.of_timing(guard)
        yield Move(room, ("act", key), guard, ops, cost, person)

    def _progress(self, action: Action) -> Ops:
        if not action.progress:
            return ()
        usual, *others = (
            (Tick(action.progress, UP, self._to.ticks(level)),)
            for level in (STANDARD, LIMITED, STANDARD + 1, EXTREME)
        )
        return (Mishap(usual, tuple(others)),)

    def _person(self, person: Person, room: str) -> Iterator[Move]:
        there = all_of(self._to.test(person.when, room, guard=True), _AT_PEACE)
        for topic in person.topics.values():
            yield from self._action(topic, room, there, person.id)
        for id, price in person.sells.items():
            guard = all_of(there, at_least(IVORY, price) if price else ALWAYS)
            ops: Ops = (*[add(IVORY, -price)] * bool(price), add(("items", id)))
            if id in person.stock:
                left = "stock", f"{person.id}.{id}"
                guard, ops = all_of(guard, at_least(left)), (*ops, add(left, -1))
            yield Move(room, ("buy", id), guard, ops, 1 + price / 2, person.id)
        for item in self._world.items.values() if person.buys else ():
            if price := self._offer(person, item):
                held = "items", item.id
                ops = add(held, -1), add(IVORY, price)
                yield Move(
                    room, ("sell", item.id), all_of(there, at_least(held)), ops, 3, person.id
                )

    def _offer(self, person: Person, item: Item) -> int:
        useful = item.damage or item.armour or item.shield or item.burns or item.use or item.helps
        price = item.value // 2 if useful or item.id in self._world.library.items else item.value
        return min(price, person.sells.get(item.id, price))

    def _enemy(self, enemy: Enemy, room: str) -> Iterator[Move]:
        to, there, temper = self._to, ("foes", enemy.id, room), ("temper", enemy.id, room)
        anger: Ops = ()
        if enemy.peaceful or enemy.provoked:
            anger = (When(to.hostile(enemy.id, room), (), (put(temper), *to.ops(enemy.provoked))),)
        wounds = tuple(op for form in enemy.forms.values() for op in to.ops(form.do))
        ops = (
            *anger,
            *[Mishap(wounds, ((),))] * bool(wounds),
            add(there, -1),
            add(("slain", enemy.id)),
            *(add(("floor", item, room)) for item in enemy.drops),
            *to.ops(enemy.defeated, room),
            *self._time(None),
        )
        cost = costs.of_attack(enemy)
        yield Move(room, ("attack", enemy.id), at_least(there), ops, cost)
        if anger or wounds:
            ops = (*anger, Mishap((), (wounds,)))
            yield Move(room, ("wound", enemy.id), at_least(there), ops, 2 * cost)
        if enemy.talks:
            calmed = Change((temper,), DOWN, -1)
            yield Move(room, ("parley",), to.hostile(enemy.id, room), (calmed,), 2 * cost)

    def _with_item(self, item: Item) -> Iterator[Move]:
        held = "items", item.id
        for action in item.actions.values():
            yield from self._action(action, "", at_least(held))
        if item.use:
            ops = *[add(held, -1)] * (not item.kept), *self._to.ops(item.use)
            yield Move("", ("use", item.id), all_of(at_least(held), self._not_wasted(item)), ops)
        if item.common:
            supply = "items", SUPPLY
            yield Move("", ("unpack", item.id), at_least(supply), (add(supply, -1), add(held)), 8)

    def _not_wasted(self, item: Item) -> Test:
        """The game will not use a thing up for nothing. A remedy might always be called for."""
        deeds = [each for each in item.use if not isinstance(each, fx.Say) or len(item.use) == 1]
        if item.kept or any(not e.when or e.origin.source.kind == "pack" for e in deeds):
            return ALWAYS
        return Join(False, tuple(self._to.test(each.when) for each in deeds))

    def _rests(self) -> Iterator[Move]:
        world = self._world
        passing = [put(("suffers", c.id), 0) for c in world.conditions.values() if not c.serious]
        for rule in sorted(world.offered_rules.get("resting", ()), key=lambda r: bool(r.when)):
            # With nothing left to eat, a meal comes to the same as a hungry rest.
            eaten = [effect for effect in rule.do if isinstance(effect, fx.Take)]
            ops = (
                Elapse(rule.minutes, asleep=True),
                *self._to.ops(tuple(eaten)),
                *passing,
                *self._to.ops(world.adventure.adventure.rest),
            )
            yield Move("", ("rest", rule.id), _AT_PEACE, ops, 12 + len(eaten))

    def _events(self, room: str) -> Iterator[Move]:
        place = self._world.place(room)
        if place.safe:
            return
        own = list(place.events.events.values())
        # Where the place's own list has nothing to send, the dark still has.
        strays = self._world.event_lists[IDS.events].events.values()
        strays_in = [] if any(map(_brings_enemies, own)) else filter(_brings_enemies, strays)
        for event in (*own, *strays_in):
            guard, ops = self._to.test(event.when, room), self._to.trial(event, room)
            ops = ops if event in own else (Mishap((), (ops,)),)
            yield Move(room, ("event", event.origin.key), guard, ops, costs.LUCK, luck=True)
        if place.events.boon:
            # Two 6s need two dice, which not every hero has.
            ops = (Mishap((), (self._to.ops(place.events.boon, room),)),)
            yield Move(room, ("event", "boon"), ALWAYS, ops, costs.LUCK, luck=True)


def _brings_enemies(event: Trial) -> bool:
    return any(isinstance(each, fx.Spawn | fx.Wander) for each in effects_in(event.do))
