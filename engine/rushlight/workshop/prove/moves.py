"""Every move that an adventure offers, each with what it needs and what it does."""

from functools import partial

from rushlight.content.adventure import Feature, Room
from rushlight.content.standard import IDS
from rushlight.workshop.prove import costs
from rushlight.workshop.prove.actions import Actions, Moves
from rushlight.workshop.prove.fights import Fights
from rushlight.workshop.prove.meanings import LIT, Setting
from rushlight.workshop.prove.ops import (
    Later,
    Mishap,
    Move,
    Once,
    Ops,
    Snuff,
    add,
    own_writes,
    put,
    walk,
)
from rushlight.workshop.prove.terms import (
    ALWAYS,
    NEVER,
    UP,
    Check,
    Join,
    all_of,
    any_of,
    negate,
    unset,
)
from rushlight.workshop.prove.things import Things
from rushlight.workshop.prove.translate import Translator
from rushlight.workshop.prove.ways import Ways, holding


class Catalogue:
    def __init__(self, translator: Translator) -> None:
        self._to, self._world = translator, translator.world
        self._conditions, self._fire = translator.conditions, translator.triggers.fire
        self._actions = actions = Actions(translator)
        self._ways = Ways(translator, actions)
        self.fights, self.things = Fights(translator, actions), Things(translator, actions)

    def standing(self) -> Moves:
        """Those that need no particular item or enemy to have turned up."""
        for room in self._to.rooms.values():
            yield from self._in_room(room, Setting(room.id))
        for action in self._world.adventure.actions.values():
            yield from self._actions.anywhere(partial(self._actions.action, action))
        yield from self._actions.anywhere(self._rests)
        yield from self._actions.anywhere(self._lights)
        for id in sorted(self._conditions.fleeting):
            yield from self._actions.anywhere(partial(self._outlast, id))

    def _in_room(self, room: Room, at: Setting) -> Moves:
        world, area = self._world, self._world.place(room.id).area
        for way in world.ways[room.id].values():
            yield from self._ways.moves(way, at)
        for feature in room.features.values():
            yield from self._feature(feature, at)
        for scenery in (area.scenery | room.scenery).values():
            yield from self._actions.responses(
                scenery, at, self._actions.guard(scenery, at), sight=True
            )
        for action in (*room.actions.values(), *room.verbs.values()):
            yield from self._actions.action(action, at)
        for person in world.adventure.people.values():
            if (there := self._conditions.meets(person.id, room.id)) != NEVER:
                yield from self._actions.person(person, at, there)
                if room.id in person.route and (met := self._fire("meet", at, person)):
                    walks = all_of(there, unset(("sent", person.id)))
                    yield Move(room.id, ("meet", person.id), walks, met, 3)
        yield from self._search(room, at)
        yield Move(room.id, ("wait",), ALWAYS, self._to.time(60 if area.wild else None, at))
        yield from self._events(at)

    # Places

    def _feature(self, feature: Feature, at: Setting) -> Moves:
        to, key, there = self._to, feature.origin.key, self._actions.in_view(feature, at)
        first = (Once(("done", key), to.ops(feature.do, at)),) if feature.do else ()
        if ops := to.chain(at, first, lambda now: self._fire("examine", now, feature)):
            yield Move(at.room, ("examine", f"feature:{feature.id}"), there, ops, 0.2, sight=True)
        yield from self._actions.responses(feature, at, there, sight=True)
        if feature.container:
            ways_in = Check(("open", key)), holding(feature.key) if feature.key else NEVER
            lock = any_of(*ways_in) if feature.key or feature.locked else ALWAYS
            items = tuple(add(self.things.inside(feature, id, at.room)) for id in feature.items)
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
                partial(to.elapse, rule.minutes, asleep=True),
                meal,
                *(partial(to.writer.bestow, "suffers", id, False) for id in passing),
                to.part(world.adventure.adventure.rest),
                partial(self._fire, "rest"),
            )
            peace = self._conditions.at_peace(at.room, fighters=True) if at.room else ALWAYS
            yield Move(at.room, ("rest", rule.id), all_of(guard, peace), ops, 12 + len(meal))


def _brings_enemies(ops: Ops) -> bool:
    return any(key[0] == "foes" and way == UP for op in walk(ops) for key, way in own_writes(op))
