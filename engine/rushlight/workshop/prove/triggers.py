"""Who hears each event, as ops, in the order that play gives them."""

from collections.abc import Callable, Iterator
from functools import cache, partial
from typing import TYPE_CHECKING

from rushlight.content.triggers import EVENTS, PRIVATE, Happening
from rushlight.game.kernel.triggers import Owner
from rushlight.workshop.prove.meanings import Setting
from rushlight.workshop.prove.ops import Ops, Refuse, walk, when
from rushlight.workshop.prove.terms import ALWAYS, NEVER, Check, Test, all_of, unset

if TYPE_CHECKING:
    from rushlight.workshop.prove.translate import Translator

# The hero brings these about, or a fight that goes well is sure to.
_SURE = (
    *("enter", "leave", "round", "rest", "search", "light", "dark", "take", "drop", "use", "open"),
    *("examine", "talk", "gain", "lose", "fight_start", "exchange", "defeat", "fight_end"),
    *("meet", "stow"),
)
BY_LUCK = tuple(event for event in EVENTS if event not in _SURE)
"""The rest come with the dice of a fight. So does any event that is added to the game."""
_BETWEEN_TWO = ("hit", "miss", "struck", "defeat")
Heard = tuple[Owner, Test, str]
"""An owner, the test of whether it is present, and the kind of enemy that it is."""


class Triggers:
    def __init__(self, translator: "Translator") -> None:
        self._to, self._world = translator, translator.world
        self._conditions = translator.conditions
        self._party, self.in_rooms = cache(self._find_party), cache(self._find_rooms)

    def fire(self, event: Happening, at: Setting, *involved: Owner) -> Ops:
        """`involved` are those that it is done to."""
        if event not in self._world.heard:
            return ()
        refusable = at.refusable and EVENTS[event].refusable
        at = at._replace(refusable=refusable, handling=event in ("take", "drop", "stow"))
        return self._to.local((event, *map(id, involved)), at, partial(self._run, event, involved))

    def later(self, event: Happening, at: Setting, *involved: Owner) -> Ops:
        """The same as a routine, for an event that its own effects could bring about again."""
        if event not in self._world.heard:
            return ()
        if involved and not any(event in each.on for each in involved):
            return ()
        label, at = ("later", event, *map(id, involved)), at._replace(refusable=False)
        return (
            self._to.call(label, at, lambda at: self.fire(event, at, *involved), reentrant=False),
        )

    def meetings(self, at: Setting) -> Ops:
        """With whoever the hero walks in on."""
        people = self._world.adventure.people.values() if "meet" in self._world.heard else ()
        ops: Ops = ()
        for person in (each for each in people if "meet" in each.on):
            found = all_of(
                self._conditions.meets(person.id, at.here), unset(("follows", person.id))
            )
            met = when(found, self.later("meet", at, person))
            ops += self._to.writer.still_in(at.here, met) if self._to.may_move(ops) else met
        return ops

    def own(self, event: Happening, at: Setting) -> Ops:
        """What the enemy that this is about does at an event of its own."""
        enemy = self._world.enemies[at.foe]
        return self._to.ops(enemy.on.get(event, ()), at._replace(refusable=False))

    def _run(self, event: Happening, involved: tuple[Owner, ...], at: Setting) -> Ops:
        def heard(owner: Owner, test: Test, foe: str, at: Setting) -> Ops:
            return when(test, self._to.ops(owner.on[event], at._replace(foe=foe or at.foe)))

        listeners = [(each, ALWAYS, "") for each in involved if event in each.on]
        if event not in PRIVATE:
            present = self._present(event, at) if self.in_rooms(event) else ()
            listeners += (*present, *self._party(event))  # type: ignore[arg-type]
        return self._to.chain(
            at, *(partial(heard, *each) for each in listeners if each[1] != NEVER)
        )

    def _bystanders(self, event: Happening) -> tuple[list[str], list[str]]:
        """The enemies and the people that would hear it."""
        world = self._world
        if EVENTS[event].about:
            return [], []
        kinds = [
            k for k in self._to.kinds if event in world.enemies[k].on and event not in _BETWEEN_TWO
        ]
        return kinds, [id for id, person in world.adventure.people.items() if event in person.on]

    def _find_rooms(self, event: Happening) -> list[str]:
        """The rooms in which something might hear it that would not elsewhere."""
        if any(self._bystanders(event)):
            return list(self._to.rooms)
        return [id for id in self._to.rooms if any(self._fixtures(event, Setting(id)))]

    def _present(self, event: Happening, at: Setting) -> Iterator[Heard]:
        world, (kinds, people) = self._world, self._bystanders(event)
        for kind in kinds:
            if kind == at.foe:
                yield world.enemies[kind], ALWAYS, kind
            elif kind in self._to.kinds_in(at.here):
                yield world.enemies[kind], Check(("foes", kind, at.here)), kind
        for id in people:
            yield world.adventure.people[id], self._conditions.meets(id, at.here), ""
        yield from self._fixtures(event, at)

    def _fixtures(self, event: Happening, at: Setting) -> Iterator[Heard]:
        place = self._world.place(at.here)
        for feature in () if EVENTS[event].about else place.room.features.values():
            if event in feature.on:
                yield feature, self._conditions.test(feature.when, at), ""
        yield from ((each, ALWAYS, "") for each in (place.room, place.area) if event in each.on)

    def _find_party(self, event: Happening) -> list[Heard]:
        world, aimed = self._world, bool(EVENTS[event].about)
        heard: list[Heard] = []
        for id, item in () if aimed else sorted(world.items.items()):
            heard += [(item, Check(("items", id)), "")] if event in item.on else []
        for id, condition in sorted(world.conditions.items()):
            heard += (
                [(condition, self._conditions.suffers(id), "")] if event in condition.on else []
            )
        for id, ability in sorted(world.abilities.items()):
            heard += [(ability, Check(("knows", id)), "")] if event in ability.on else []
        for id, companion in () if aimed else world.companions.items():
            heard += [(companion, Check(("joined", id)), "")] if event in companion.on else []
        headers: tuple[Owner, ...] = world.adventure.adventure, world.pack.pack
        return heard + [(each, ALWAYS, "") for each in headers if event in each.on]

    def may_refuse_light(self, room: str, lacks: Callable[[Owner], bool] = lambda _: False) -> bool:
        """Whether the hero may need one there, and be unable to make it.

        What the hero `lacks`, such as a curse that has not fallen, refuses nothing.
        """
        if self._world.place(room).lit or "light" not in self._world.heard:
            return False
        at = Setting(room)
        return any(
            Refuse() in walk(self._to.ops(owner.on["light"], at._replace(foe=foe)))
            for owner, test, foe in (*self._present("light", at), *self._party("light"))
            if test != NEVER and not lacks(owner)
        )

    def is_heard_everywhere(self, event: Happening) -> bool:
        return event in self._world.heard and bool(self._party(event))
