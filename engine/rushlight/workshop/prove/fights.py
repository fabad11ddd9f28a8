"""The moves against an enemy."""

from collections.abc import Iterator
from functools import partial

from rushlight.content.things import Enemy
from rushlight.content.walking import effects_in
from rushlight.workshop.prove import costs
from rushlight.workshop.prove.actions import Actions, Moves
from rushlight.workshop.prove.meanings import LIT, Setting
from rushlight.workshop.prove.ops import Mishap, Move, Ops, Refuse, add, put, when
from rushlight.workshop.prove.terms import ALWAYS, Check, Key, Test, all_of, any_of, negate, unset
from rushlight.workshop.prove.translate import Translator
from rushlight.workshop.prove.triggers import BY_LUCK


class Fights:
    def __init__(self, translator: Translator, actions: Actions) -> None:
        self._to, self._world, self._actions = translator, translator.world, actions
        self._conditions, self._fire = translator.conditions, translator.triggers.fire

    def against(self, kind: str, room: str) -> Moves:
        to, enemy, there = self._to, self._world.enemies[kind], Check(("foes", kind, room))
        yield from self._actions.responses(enemy, Setting(room, foe=kind), there)
        yield from self._walks(enemy, room) if room in enemy.route else ()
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
        begin = to.chain(at, anger, partial(fire, "fight_start"))
        blow = to.chain(at, begin, partial(fire, "hit"), partial(own, "struck"))
        stages = self._stages(enemy, room)
        unstaged = (form for form in enemy.forms.values() if form.id not in stages)
        forms = tuple(op for form in unstaged for op in to.ops(form.do, at))
        wear = to.chain(at, forms, partial(fire, "exchange"))
        to_the_last = *blow, *to.mishap(wear, ())
        cost = costs.of_attack(enemy)
        if enemy.immune:
            bites = when(self._can_be_harmed(enemy, at), (), (Refuse(),))
            opening = *begin, *bites, *blow[len(begin) :]
            upcoming = Ops()
            for id, key in stages.items():
                stage = put(key), *to.ops(enemy.forms[id].do, at)
                upcoming += when(unset(key), (*bites, *stage))
                yield Move(
                    room, ("wound", kind), all_of(there, unset(key)), (*opening, *upcoming), cost
                )
            # Unless one blow fells it, it must still be open to harm after the first.
            later = (*upcoming, *bites, *wear) if enemy.stamina > 1 else ()
            undone = tuple(put(key, False) for key in stages.values())
            to_the_last = *opening, *to.mishap(later, ()), *undone
        ops = to.chain(
            at,
            to_the_last,
            (add(there.key, -1), add(("slain", kind)), *to.writer.spill(kind, room)),
            tuple(add(("floor", item, room)) for item in enemy.drops),
            to.part(enemy.defeated),
            partial(own, "defeat"),
            partial(fire, "defeat"),
            lambda now: self._at_peace(now, fire("fight_end", now)),
            partial(to.time, None),
        )
        yield Move(room, ("attack", kind), there, ops, cost)
        if blow or wear:
            # Against what cannot be harmed, even the best dice see the exchange out.
            lasts = wear if enemy.immune else to.mishap((), wear)
            yield Move(room, ("wound", kind), there, (*blow, *lasts), 2 * cost)
        if luck := to.bad_dice and tuple(
            filter(None, self._fortunes_of_war(enemy, at._replace(by_luck=True)))
        ):
            yield Move(
                room, ("wound", kind), there, (*anger, Mishap((), luck)), costs.LUCK, luck=True
            )
        if enemy.talks:
            yield Move(room, ("parley",), hostile, (put(("calm", kind, room)),), 2 * cost)

    def _stages(self, enemy: Enemy, room: str) -> dict[str, Key]:
        """The forms that wounds bring and that do something, which may be to make it immune."""
        return {
            id: ("formed", enemy.id, room, id)
            for id, form in enemy.forms.items()
            if enemy.immune and form.do and ("input", "stamina") in form.when.names
        }

    def _can_be_harmed(self, enemy: Enemy, at: Setting) -> Test:
        def open_to(weapon: str) -> Test:
            return negate(self._conditions.test(enemy.immune, at._replace(item=weapon)))

        asked = enemy.immune.questions if enemy.immune else ()
        named = (self._world.items[id] for question, id, _ in asked if question == "using")
        armed = (
            all_of(Check(("items", item.id)), LIT if item.burns else ALWAYS, open_to(item.id))
            for item in named
            if item.damage
        )
        return any_of(open_to(""), *armed)

    def _walks(self, enemy: Enemy, room: str) -> Moves:
        """The hero can wait for it to come here, or to have gone on."""
        stops, writer = list(dict.fromkeys(enemy.route)), self._to.writer
        others = [*stops[stops.index(room) + 1 :], *stops[: stops.index(room)]]
        away = any_of(*(Check(("foes", enemy.id, each)) for each in others))
        comes = tuple(op for each in others for op in writer.walk(enemy.id, each, room))
        if others:
            there, goes = Check(("foes", enemy.id, room)), writer.walk(enemy.id, room, others[0])
            yield Move(room, ("await", enemy.id), away, comes, 3)
            yield Move("", ("await", enemy.id, room), there, goes, 9)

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
