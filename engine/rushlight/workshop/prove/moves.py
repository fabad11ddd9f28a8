"""Every move that an adventure offers, each with what it needs and what it does."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any

from msgspec import structs

from rushlight.content.adventure import Feature, Person, Room
from rushlight.content.directions import OPPOSITE
from rushlight.content.passages import Way
from rushlight.content.standard import IDS
from rushlight.content.things import Enemy, Item
from rushlight.content.trials import Action, Response, Taking, Topic
from rushlight.content.walking import effects_in
from rushlight.game.kernel.state import EXTREME, LIMITED, STANDARD, Ids
from rushlight.workshop.prove import costs
from rushlight.workshop.prove.conditions import LIT, NoRoomError, Setting
from rushlight.workshop.prove.terms import (
    ALWAYS,
    IVORY,
    NEVER,
    UP,
    Arrive,
    Call,
    Check,
    Join,
    Key,
    Later,
    Mishap,
    Move,
    Once,
    Ops,
    Refuse,
    Snuff,
    Test,
    add,
    all_of,
    any_of,
    negate,
    own_writes,
    put,
    unset,
    walk,
    when,
)
from rushlight.workshop.prove.translate import Part, Translator
from rushlight.workshop.prove.triggers import BY_LUCK

Moves = Iterator[Move]


class Catalogue:
    def __init__(self, translator: Translator) -> None:
        self._to, self._world = translator, translator.world
        self._conditions, self._fire = translator.conditions, translator.triggers.fire
        self.dropped_everywhere: list[str] = []
        """The items that have moves to drop them in every room."""

    def standing(self) -> Moves:
        """Those that need no particular item or enemy to have turned up."""
        for room in self._to.rooms.values():
            yield from self._in_room(room, Setting(room.id))
        for action in self._world.adventure.actions.values():
            yield from self.anywhere(partial(self._action, action))
        yield from self.anywhere(self._rests)
        yield from self.anywhere(self._lights)
        for id in sorted(self._conditions.fleeting):
            yield from self.anywhere(partial(self._outlast, id))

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

    def _guard(self, written: Any, at: Setting) -> Test:
        return self._conditions.test(written.when, at, guard=True)

    def _in_room(self, room: Room, at: Setting) -> Moves:
        world, area = self._world, self._world.place(room.id).area
        for way in world.ways[room.id].values():
            yield from self._way(way, at)
        for feature in room.features.values():
            yield from self._feature(feature, at)
        for scenery in (area.scenery | room.scenery).values():
            yield from self._responses(scenery, at, self._guard(scenery, at), sight=True)
        for action in (*room.actions.values(), *room.verbs.values()):
            yield from self._action(action, at)
        for person in world.adventure.people.values():
            if (there := self._conditions.meets(person.id, room.id)) != NEVER:
                yield from self._person(person, at, there)
        yield from self._search(room, at)
        yield Move(room.id, ("wait",), ALWAYS, self._to.time(60 if area.wild else None, at))
        yield from self._events(at)

    # Places

    def _way(self, way: Way, at: Setting) -> Moves:
        to, lock, found = self._to, ("open", way.passage), ("found", way.passage)
        known = Check(found) if way.exit.hidden else ALWAYS
        usable = all_of(known, self._guard(way.exit, at))
        yield from self._responses(way.exit, at, known)
        if way.keys:
            order = "open", f"way:{way.direction}"
            yield Move(way.room, order, all_of(usable, _holding(way.keys)), (put(lock),), 0.1)
        far, minutes = (
            self._world.ways[way.to].get(OPPOSITE.get(way.direction, "")),
            self._minutes(way),
        )

        def unless_moved(part: Part) -> Part:
            return lambda now: part(now) if now.room else to.writer.still_in(way.room, part(at))

        def arrive(_: Setting) -> Ops:
            return Arrive(way.to), *to.enter(Setting(way.to, refusable=not way.exit.trap))

        def cross(now: Setting) -> Ops:
            if not minutes:
                ops = unless_moved(arrive)(now)
                return *ops, *to.time(
                    minutes, Setting("" if len(ops) == 1 or to.may_move(ops[1:]) else way.to)
                )
            ops = to.chain(now, to.elapse(minutes), unless_moved(arrive))
            return *ops, *self._fire(
                "round", Setting("" if to.may_move(ops[2:]) or len(ops) == 2 else way.to)
            )

        ops = to.chain(
            at,
            self._fire("leave", at._replace(toward=way.to)),
            unless_moved(
                lambda now: to.chain(
                    now,
                    (put(found),) if far and far.exit.hidden and far.passage == way.passage else (),
                    to.part(way.exit.do),
                    sprung := to.spring(way.exit.trap, way.passage, at),
                    (lambda _: (Later(cross(Setting("" if to.may_move(sprung) else way.room))),))
                    if sprung
                    else cross,
                )
            ),
        )
        guard = all_of(
            usable, Check(lock) if way.locked or way.passage in to.writer.lockable else ALWAYS
        )
        cost = costs.of_way(self._world, way, minutes) + costs.of_timing(guard)
        yield Move(way.room, ("go", way.direction), guard, ops, cost, to=way.to)

    def _minutes(self, way: Way) -> int | None:
        here, there = (self._world.place(room).area for room in (way.room, way.to))
        if way.minutes is not None or (here.minutes is None and not here.wild):
            return way.minutes
        return min(area.minutes or (60 if area.wild else 0) for area in (here, there)) or None

    def _feature(self, feature: Feature, at: Setting) -> Moves:
        to, key, there = self._to, feature.origin.key, self._in_view(feature, at)
        first = (Once(("done", key), to.ops(feature.do, at)),) if feature.do else ()
        if ops := to.chain(at, first, lambda now: self._fire("examine", now, feature)):
            yield Move(at.room, ("examine", f"feature:{feature.id}"), there, ops, 0.2, sight=True)
        yield from self._responses(feature, at, there, sight=True)
        if feature.container:
            ways_in = Check(("open", key)), _holding(feature.key) if feature.key else NEVER
            lock = any_of(*ways_in) if feature.key or feature.locked else ALWAYS
            items = tuple(add(self._inside(feature, id, at.room)) for id in feature.items)
            ops = to.chain(
                at,
                self._fire("open", at, feature),
                to.spring(feature.trap, key, at),
                lambda now: (Later((*items, *to.ops(feature.opened, now))),),
            )
            once, cost = (
                Once(("done", f"{key}.opened"), ops),
                0.2 + costs.of_trap(self._world, feature.trap),
            )
            yield Move(
                at.room, ("open", feature.id), all_of(there, lock), (once,), cost, sight=True
            )

    def _in_view(self, feature: Feature, at: Setting) -> Test:
        known = Check(("found", feature.origin.key)) if feature.hidden else ALWAYS
        return all_of(known, self._guard(feature, at))

    def _search(self, room: Room, at: Setting) -> Moves:
        to, first = self._to, NEVER
        heard, time = self._fire("search", at), partial(to.time, None)
        found = to.writer.uncover(at)
        if trial := room.search:
            done = "done", f"rooms.{room.id}.searched"
            first = all_of(unset(done), self._conditions.test(trial.when, at))  # type: ignore[assignment]
            ops = to.chain(at, heard, lambda now: to.trial(trial, now, (put(done), *found)), time)
            yield Move(
                room.id,
                ("search", ""),
                first,
                ops,
                1 + costs.of_trial(self._world, trial),
                sight=True,
            )
        if heard or found:
            yield Move(
                room.id, ("search", ""), negate(first), to.chain(at, heard, found, time), sight=True
            )

    def _events(self, at: Setting) -> Moves:
        place, to, at = self._world.place(at.room), self._to, at._replace(refusable=False)
        if place.safe:
            return
        own = [(event, to.trial(event, at)) for event in place.events.events.values()]
        # Where the place's own list has nothing to send, the dark still has.
        if to.bad_dice and not any(_brings_enemies(ops) for _, ops in own):
            strays = (
                (event, to.trial(event, at))
                for event in self._world.event_lists[IDS.events].events.values()
            )
            own += [(event, (Mishap((), (ops,)),)) for event, ops in strays if _brings_enemies(ops)]
        for event, ops in own:
            if ops:
                guard = self._conditions.test(event.when, at)
                yield Move(at.room, ("event", event.origin.key), guard, ops, costs.LUCK, luck=True)
        if boon := to.bad_dice and to.ops(place.events.boon, at):
            # Two 6s need two dice, which not every hero has.
            yield Move(
                at.room, ("event", "boon"), ALWAYS, (Mishap((), (boon,)),), costs.LUCK, luck=True
            )

    # Actions

    def _action(
        self, action: Action, at: Setting, needs: Test = ALWAYS, first: Part | Ops = (), **more: Any
    ) -> Moves:
        guard = all_of(needs, self._offered(action, at))
        if action.reaction:
            guard = all_of(
                guard, any_of(*(self._conditions.hostile(k, at.here) for k in self._to.kinds))
            )
        cost, key = costs.of_action(self._world, action) + costs.of_timing(guard), action.origin.key
        yield Move(at.room, ("act", key), guard, self._attempt(action, at, first), cost, **more)
        if action.wrong:
            ops = self._to.chain(at, self._to.part(action.wrong), partial(self._time, action))
            yield Move(at.room, ("guess", key), guard, ops, cost + 1, **more)

    def _offered(self, action: Action, at: Setting) -> Test:
        fresh = unset(("done", action.origin.key)) if action.once else ALWAYS
        return all_of(fresh, self._conditions.test(action.when, at, guard=not action.reaction))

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
        free = action.reaction or (action.minutes is None and (words or isinstance(action, Topic)))
        return () if free else self._to.time(action.minutes, at)

    def _responses(self, thing: Any, at: Setting, there: Test, *, sight: bool = False) -> Moves:
        """Its `verbs` and its `takes`."""
        for response in thing.verbs.values():
            yield from self._action(response, at, there, sight=sight)
        hears = [thing] if isinstance(thing, Feature | Person | Enemy) else []
        for id, taking in thing.takes.items():
            part = () if taking.kept else partial(self._part_with, id, hears, ())
            yield from self._action(
                taking, at, all_of(there, Check(("items", id))), part, sight=sight
            )

    def _part_with(self, id: str, hears: list[Any], then: Ops, at: Setting) -> Ops:
        heard = self._fire("drop", at._replace(item=id), self._world.items[id], *hears)
        gone, held = (add(("items", id), -1), *then), ("items", id)
        # A trigger may have taken it first.
        taken = any(key == held for op in walk(heard) for key, _ in own_writes(op))
        return *heard, *(when(Check(held), gone) if taken else gone)

    # People

    def _person(self, person: Person, at: Setting, there: Test) -> Moves:
        yield from self._responses(person, at, there)
        if ops := self._fire("examine", at, person):
            yield Move(at.room, ("examine", f"person:{person.id}"), there, ops, 0.2, sight=True)
        there, talk = (
            all_of(there, self._conditions.at_peace(at.room, fighters=True)),
            ("talk", person.id),
        )
        greeted = self._fire("talk", at, person)
        moves = [Move(at.room, ("goodbye",), ALWAYS, (), 0.2)] if greeted else []
        for topic in person.topics.values():
            moves += self._topic((topic,), at)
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
                ops = self._part_with(item.id, [person], (add(IVORY, price),), at)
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
                lead_in=(talk, *move.lead_in),
            )

    def _topic(self, branch: tuple[Topic, ...], at: Setting) -> Moves:
        """A reply is one move with all the talk that leads to it."""

        def said(topics: tuple[Topic, ...], wrong: bool, at: Setting) -> Ops:
            topic, *rest = topics
            if wrong and not rest:
                return self._to.ops(topic.wrong, at)

            def reply(now: Setting) -> Ops:
                return when(
                    self._offered(rest[0], now._replace(room=at.room)),
                    said(tuple(rest), wrong, now),
                    (Refuse(),),
                )

            return self._attempt(topic, at, last=reply if rest else ())

        last, lead_in = (
            branch[-1],
            tuple[Ids, ...](("act", each.origin.key) for each in branch[:-1]),
        )
        guard = self._offered(branch[0], at)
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
            yield from self._topic((*branch, reply), at)

    def _offer(self, person: Person, item: Item) -> int:
        useful = item.damage or item.armour or item.shield or item.burns or item.use or item.helps
        price = item.value // 2 if useful or item.id in self._world.library.items else item.value
        return min(price, person.sells.get(item.id, price))

    # Enemies

    def against(self, kind: str, room: str) -> Moves:
        to, enemy, there = self._to, self._world.enemies[kind], Check(("foes", kind, room))
        yield from self._responses(enemy, Setting(room), there)
        if ops := self._fire("examine", Setting(room, foe=kind), enemy):
            yield Move(room, ("examine", f"foe:{kind}"), there, ops, 0.2, sight=True)
        at, hostile = (
            Setting(room, foe=kind, fighting=True, refusable=False),
            self._conditions.hostile(kind, room),
        )
        anger: Ops = ()
        if enemy.peaceful or enemy.provoked:
            anger = when(hostile, (), (put(("angry", kind, room)), *to.ops(enemy.provoked, at)))
        own, fire = to.triggers.own, self._fire
        blow = to.chain(
            at, anger, partial(fire, "fight_start"), partial(fire, "hit"), partial(own, "struck")
        )
        forms = tuple(op for form in enemy.forms.values() for op in to.ops(form.do, at))
        wear = to.chain(at, forms, partial(fire, "exchange"))
        ops = to.chain(
            at,
            blow,
            to.mishap(wear, ()),
            (add(there.key, -1), add(("slain", kind)), *to.writer.spill(kind, room)),
            tuple(add(("floor", item, room)) for item in enemy.drops),
            to.part(enemy.defeated),
            partial(own, "defeat"),
            partial(fire, "defeat"),
            lambda now: self._at_peace(now, fire("fight_end", now)),
            partial(to.time, None),
        )
        cost = costs.of_attack(enemy)
        yield Move(room, ("attack", kind), there, ops, cost)
        if blow or wear:
            yield Move(room, ("wound", kind), there, (*blow, *to.mishap((), wear)), 2 * cost)
        if luck := to.bad_dice and tuple(
            filter(None, self._fortunes_of_war(enemy, at._replace(by_luck=True)))
        ):
            yield Move(
                room, ("wound", kind), there, (*anger, Mishap((), luck)), costs.LUCK, luck=True
            )
        if enemy.talks:
            yield Move(room, ("parley",), hostile, (put(("calm", kind, room)),), 2 * cost)

    def _at_peace(self, at: Setting, ops: Ops) -> Ops:
        return (
            when(self._conditions.at_peace(at.room, fighters=False), ops)
            if ops and at.room
            else ops
        )

    def _fortunes_of_war(self, enemy: Enemy, at: Setting) -> Iterator[Ops]:
        """What a fight may bring, though with good dice the hero need meet none of it."""
        for event in BY_LUCK:
            yield self._fire(event, at)
        ground = [self._world.ground[id] for id in self._to.rooms[at.room].ground]
        forms = [(form.on, form.moves) for form in enemy.forms.values()]
        own = [enemy.on.get(event, ()) for event in ("hit", "miss")]
        for effect in effects_in((own, enemy.moves, *forms, *ground)):
            yield self._to.ops((effect,), at)

    # Things

    def with_item(self, id: str) -> Moves:
        item, held = self._world.items[id], Check(("items", id))
        for action in item.actions.values():
            yield from self.anywhere(partial(self._action, action, needs=held))
        yield from self.anywhere(lambda at: self._responses(item, at, held))
        yield from self.anywhere(partial(self._use, item))
        for common in self._world.items.values() if id == IDS.supply else ():
            if common.common:
                yield Move(
                    "",
                    ("unpack", common.id),
                    held,
                    (add(held.key, -1), add(("items", common.id))),
                    8,
                )
        # Elsewhere, putting it down and picking it up again changes nothing.
        triggers, everywhere = self._to.triggers, "drop" in item.on or self.is_retaken(id)
        everywhere |= triggers.is_heard_everywhere("drop") or self._conditions.asks(id, "lies")
        self.dropped_everywhere += [id] if everywhere else []
        special = (
            {*triggers.in_rooms("drop"), *triggers.in_rooms("take")} if self._world.heard else ()
        )
        for room in self._to.rooms if everywhere or special else ():
            if everywhere or room in special:
                ops = self._part_with(id, [], (add(("floor", id, room)),), Setting(room))
                yield Move(room, ("drop", id), held, ops, anywhere=everywhere)
        for room, feature in self._to.holders:
            if (inside := self._inside(feature, id, room))[0] == "stowed":
                at = Setting(room)
                guard = all_of(
                    held,
                    self._in_view(feature, at),
                    Check(("done", f"{feature.origin.key}.opened")),
                )
                yield Move(
                    room,
                    ("hand", id, f"feature:{feature.id}"),
                    guard,
                    self._part_with(id, [feature], (add(inside),), at),
                )

    def is_retaken(self, id: str) -> bool:
        """Whether picking it up could do something, even after it has once been held."""
        item = self._world.items[id]
        return (
            "take" in item.on or self._to.triggers.is_heard_everywhere("take") or bool(item.taken)
        )

    def _inside(self, feature: Feature, id: str, room: str) -> Key:
        """What is in a container is as good as on the floor, unless something could tell."""
        tells = (
            feature.when
            or "take" in feature.on
            or "drop" in feature.on
            or self._conditions.asks(id, "stowed", "lies")
        )
        return (
            ("stowed", id, feature.origin.key) if feature.holds and tells else ("floor", id, room)
        )

    def take(self, lying: Key) -> Move:
        (_, id, room), there, holder = lying, ALWAYS, []
        if lying[0] == "stowed":
            room, feature = next((r, f) for r, f in self._to.holders if f.origin.key == lying[2])
            there, holder = self._in_view(feature, Setting(room)), [feature]  # type: ignore[assignment]
        item, at = self._world.items[id], Setting(room, item=id)
        first = (
            (Once(("done", item.origin.key), self._to.ops(item.taken, at)),) if item.taken else ()
        )
        ops = self._to.chain(
            at,
            (add(lying, -1), add(("items", id))),
            first,
            lambda now: self._fire("take", now, item, *holder),
        )
        return Move(room, ("take", id), all_of(Check(lying), there), ops, 0.2, sight=True)

    def with_lying(self, lying: Key) -> Moves:
        yield (take := self.take(lying))
        # It need not be picked up to be handled, which counts if picking it up has a price.
        if self.is_retaken(lying[1]):
            yield from self._responses(
                self._world.items[lying[1]], Setting(take.room), take.guard, sight=True
            )

    def _use(self, item: Item, at: Setting) -> Moves:
        to, held, about = self._to, Check(("items", item.id)), at._replace(item=item.id)
        if ops := self._fire("examine", about, item):
            yield Move(at.room, ("examine", f"item:{item.id}"), held, ops, 0.2, sight=True)
        if item.use or "use" in item.on:
            spent = (add(held.key, -1),) if item.use and not item.kept else ()
            ops = to.chain(at, self._fire("use", about, item), spent, to.part(item.use))
            # The game will not use a thing up for nothing. A remedy might always be called for.
            deeds = [each for each in item.use if each.does() or len(item.use) == 1]
            sure = not spent or any(each.origin.source.kind == "pack" for each in deeds)
            useful = (
                ALWAYS
                if sure
                else any_of(*(self._conditions.test(each.when, at) for each in deeds))
            )
            yield Move(at.room, ("use", item.id), all_of(held, useful), ops)

    # Light and rest

    def _lights(self, at: Setting) -> Moves:
        if ops := self._fire("light", at):
            yield Move(at.room, ("kindle",), LIT, ops)
        if ops := self._fire("dark", at):
            yield Move(at.room, ("douse",), LIT, (Snuff(), *ops))

    def _outlast(self, id: str, at: Setting) -> Moves:
        ops = self._to.writer.bestow("suffers", id, False, at)
        yield Move(at.room, ("outlast", id), Check(("suffers", id)), ops, 9)

    def _rests(self, at: Setting) -> Moves:
        to, world = self._to, self._world
        passing = [id for id, each in world.conditions.items() if not each.serious]
        for rule in sorted(world.offered_rules.get("resting", ()), key=lambda r: bool(r.when)):
            meal = tuple(
                op
                for op in to.ops(rule.do, at)
                for key, way in own_writes(op)
                if key[0] == "items" and way < UP
            )
            guard = all_of(
                *(Join(True, (Check(key),), key) for op in meal for key, _ in own_writes(op))
            )
            ops = to.chain(
                at,
                to.elapse(rule.minutes, asleep=True),
                meal,
                *(partial(to.writer.bestow, "suffers", id, False) for id in passing),
                to.part(world.adventure.adventure.rest),
                partial(self._fire, "rest"),
            )
            peace = self._conditions.at_peace(at.room, fighters=True) if at.room else ALWAYS
            yield Move(at.room, ("rest", rule.id), all_of(guard, peace), ops, 12 + len(meal))


def _holding(keys: tuple[str, ...]) -> Test:
    return all_of(*(Check(("items", id), count) for id, count in Counter(keys).items()))


def _brings_enemies(ops: Ops) -> bool:
    return any(key[0] == "foes" and way == UP for op in walk(ops) for key, way in own_writes(op))
