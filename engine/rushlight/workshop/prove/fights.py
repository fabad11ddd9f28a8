"""The moves against an enemy."""

from collections.abc import Iterator
from functools import partial

from rushlight.content.things import Enemy
from rushlight.content.walking import effects_in
from rushlight.workshop.prove import costs
from rushlight.workshop.prove.actions import Actions, Moves
from rushlight.workshop.prove.meanings import Setting
from rushlight.workshop.prove.ops import Mishap, Move, Ops, add, put, when
from rushlight.workshop.prove.terms import Check
from rushlight.workshop.prove.translate import Translator
from rushlight.workshop.prove.triggers import BY_LUCK


class Fights:
    def __init__(self, translator: Translator, actions: Actions) -> None:
        self._to, self._world, self._actions = translator, translator.world, actions
        self._conditions, self._fire = translator.conditions, translator.triggers.fire

    def against(self, kind: str, room: str) -> Moves:
        to, enemy, there = self._to, self._world.enemies[kind], Check(("foes", kind, room))
        yield from self._actions.responses(enemy, Setting(room), there)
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
