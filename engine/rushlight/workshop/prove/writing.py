"""What it means, as ops, for an effect to write each part of a run."""

from collections.abc import Iterator, Sequence
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any

from rushlight.content import changes as does
from rushlight.content.changes import CHANCES, Adds, Flees, Gathers, Sets, Steals, Sweeps, Whichever
from rushlight.content.effects import Effect
from rushlight.content.expressions import Expression
from rushlight.content.findings import KeyPath
from rushlight.content.standard import IDS
from rushlight.content.walking import words_in
from rushlight.workshop.prove.meanings import LIT, Setting, coveted, passage
from rushlight.workshop.prove.ops import Amount, Draw, Once, Op, Ops, Snuff, Write, add, put, when
from rushlight.workshop.prove.terms import (
    ALWAYS,
    EITHER,
    IVORY,
    NEVER,
    UP,
    WON,
    Check,
    Key,
    Question,
    Test,
    all_of,
    is_in,
    reads,
)
from rushlight.workshop.prove.triggers import BY_LUCK

if TYPE_CHECKING:
    from rushlight.workshop.prove.scene import Scene
    from rushlight.workshop.prove.translate import Translator

# The parts that are one key to an id, or to an id and a room.
_KINDS = {
    "vars": "var",
    "items": "items",
    "ivory": "ivory",
    "clocks": "clock",
    "conditions": "suffers",
}
_KINDS |= {"abilities": "knows", "companions": "joined", "followers": "follows", "people": "sent"}
_IN_A_ROOM = {"floor": "floor", "enemies": "foes", "calm": "calm"}


class Writer:
    def __init__(
        self, translator: "Translator", writes: Sequence[tuple[Effect, does.Write]]
    ) -> None:
        self._to, self._world = translator, translator.world
        self._conditions = translator.conditions
        self._thefts = [
            (id, effect.origin.key.split(".")[1] if path[0] == "enemies" else "")
            for effect, write in writes
            if isinstance(write, Steals) and not _is_by_luck(path := effect.origin.path)
            for id in coveted(self._world, write)
        ]
        locks = (write.id for _, write in writes if write.part == "locks")
        self.lockable = {passage(self._world, id) for id in locks if isinstance(id, str)}

    def ops(self, change: does.Write, at: Setting) -> Ops | None:
        """None for what cannot be followed."""
        if isinstance(change, Steals):
            ops: Ops = ()
            for id in reversed(coveted(self._world, change)):
                stolen = self._steal(id, change.count, at)
                ops = when(Check(("items", id)), stolen, ops) if ops else stolen
            return ops
        if isinstance(change, Flees):
            return self._first_foe(at, partial(self._flee, at.here, change.room))
        if isinstance(change, Gathers):
            return self._gather(str(change.id), change.room or at.here)
        if isinstance(change, Sweeps):
            return self._sweep(change.room or at.here, change.to)
        if not isinstance(change, Sets | Adds):
            return None
        if isinstance(change.id, Whichever):
            return self._whichever(change, change.id.up_to, at)
        amount = self._conditions.amount(change.to if isinstance(change, Sets) else change.by, at)
        if isinstance(change, Sets):
            return None if amount is None else self._set(change, change.id, amount, at)
        by = self._conditions.for_each(change.by, at) if amount is None else amount
        return None if by is None else self._add(change, change.id, by, at)

    def keys(self, change: does.Change) -> list[Key]:
        """All that a change might touch. WON, which always matters, stands for anything."""
        if not isinstance(change, does.Write) or isinstance(change.id, Whichever):
            return (
                []
                if isinstance(change, does.Branches) or getattr(change, "part", "") in CHANCES
                else [WON]
            )
        if change.part in _IN_A_ROOM:
            return [(_IN_A_ROOM[change.part], change.id, room) for room in self._to.rooms]
        if change.part in _KINDS:
            return [IVORY if change.part == "ivory" else (_KINDS[change.part], change.id)]
        return [] if change.part in (*CHANCES, "light") else [WON]

    def _add(self, change: Adds, id: str, by: Any, at: Setting) -> Ops | None:
        match change.part:
            case "clocks":
                return (self._to.tick(id, by, at.room),)
            case "minutes":
                return None if isinstance(by, Amount) else self._to.time(by, at)
            case "wounds":
                # A blow that happens to finish an enemy is luck; attacking it is a move of its own.
                return ()
            case "floor" | "enemies":
                return (Write((_IN_A_ROOM[change.part], id, change.room or at.here), by, True),)
            case "vars" | "items" | "ivory":
                return (Write(self.keys(change)[0], by, True),) if by else ()
        return None

    def _set(self, change: Sets, id: str, to: Any, at: Setting) -> Ops | None:
        match change.part:
            case "locks":
                return (put(("open", passage(self._world, id)), not to),)
            case "found":
                return (put(("found", passage(self._world, id)), to),)
            case "light" if not to:
                return *when(LIT, self._to.triggers.later("dark", at)), Snuff()
            case "enemies" if not to:
                return self._be_rid(id, change.room or at.here)
            case "floor" if not to:
                # The test tells the search that it matters what is left lying there.
                lying = "floor", id, change.room or at.here
                return when(Check(lying), (put(lying, False),))
            case "calm" if not to:
                foes = id, at.here
                angered = put(("calm", *foes), False), put(("angry", *foes))
                return when(Check(("foes", *foes)), angered)
            case "conditions" | "abilities":
                return self.bestow(_KINDS[change.part], id, bool(to), at)
            case "people":
                sent = self._send(id, (change.room or at.here) if to else "", bool(to))
                return self._and_meet(id, sent, at)
            case "followers" if to:
                return self._and_meet(id, (*self._send(id, "", True), put(("follows", id))), at)
            case "followers":
                return (put(("follows", id), False),)
            case "vars" | "companions" | "clocks":
                return (Write((_KINDS[change.part], id), to),)
        return None

    def bestow(self, kind: str, id: str, gained: bool, at: Setting) -> Ops:
        key, world = (kind, id), self._world
        owner = world.conditions[id] if kind == "suffers" else world.abilities[id]
        heard = self._to.triggers.later("gain" if gained else "lose", at, owner)
        return (
            when(Check(key, 1, not gained), (put(key, gained), *heard))
            if heard
            else (put(key, gained),)
        )

    def _send(self, id: str, room: str, away: bool) -> Ops:
        sent_to = self._conditions.sent_to
        rooms = [each for each in self._to.rooms if {(id, each), (id, "")} & sent_to]
        ops = tuple(put(("sent", id, each), each == room) for each in rooms)
        return put(("sent", id), away), *ops

    def _and_meet(self, id: str, ops: Ops, at: Setting) -> Ops:
        """If those bring the person to the hero."""
        if "meet" not in (person := self._world.adventure.people[id]).on:
            return ops
        here = self._conditions.meets(id, at.here)
        return when(here, ops, (*ops, *when(here, self._to.triggers.later("meet", at, person))))

    def _sweep(self, start: str, end: str) -> Ops:
        def swept(lying: Key) -> Ops:
            every = _all_of(lying)
            return when(Check(lying), (Write((*lying[:2], end), every, True), put(lying, False)))

        piles = (("floor", id, start) for id in self._findable if start != end)
        return tuple(op for lying in piles for op in swept(lying))

    @cached_property
    def _findable(self) -> list[str]:
        """Less the standard items that nothing here could bring."""
        world, library = self._world, self._world.library
        foes = [world.enemies[kind] for kind in self._to.kinds]
        named = words_in(
            (world.adventure, world.pack.actions, foes, library.event_lists, library.tables)
        )
        named |= {*world.adventure.items, IDS.supply}
        return [id for id, item in world.items.items() if item.common or id in named]

    def still_in(self, room: str, ops: Ops) -> Ops:
        return when(is_in(room), ops)

    # Enemies

    def _first_foe(self, at: Setting, make: Any) -> Ops:
        """For the enemy that this is about, or else the first that is here."""
        ops: Ops = ()
        for kind in [at.foe] if at.foe else reversed(self._to.kinds_in(at.here)):
            ops = when(Check(("foes", kind, at.here)), make(kind), ops)
        return ops

    def _flee(self, start: str, end: str, kind: str) -> Ops:
        if start == end:
            return ()
        arrival = (add(("foes", kind, end)),) if end else ()
        return add(("foes", kind, start), -1), *arrival, *self.spill(kind, start, end)

    def walk(self, kind: str, start: str, end: str) -> Ops:
        """All of that kind go on, with their tempers and what they have stolen."""
        there = "foes", kind, start
        tempers = (
            when(Check((temper, kind, start)), (put((temper, kind, end)),))
            for temper in ("angry", "calm")
        )
        return (
            *(op for ops in tempers for op in ops),
            Write(("foes", kind, end), _all_of(there), True),
            put(there, False),
            *self.spill(kind, start, end),
        )

    def _gather(self, kind: str, end: str) -> Ops:
        starts = (
            room for room in self._to.rooms if room != end and kind in self._to.kinds_in(room)
        )
        return tuple(
            op
            for start in starts
            for op in when(Check(("foes", kind, start)), self.walk(kind, start, end))
        )

    def _steal(self, id: str, count: int, at: Setting) -> Ops:
        held = "items", id
        taken = Amount(lambda scene: max(0, min(count, scene.position.get(held, 0))), (held,), UP)
        if at.by_luck:
            return (add(held, -count),)
        return self._first_foe(
            at, lambda kind: (Write(("loot", id, kind, at.here), taken, True), add(held, -count))
        )

    def spill(self, kind: str, room: str, carried_to: str = "") -> Ops:
        """What a thief has stolen falls to the floor, or goes with it to another room."""
        ops: list[Op] = []
        for id in dict.fromkeys(id for id, thief in self._thefts if thief in ("", kind)):
            loot = "loot", id, kind, room
            amount = _all_of(loot)
            place = ("loot", id, kind, carried_to) if carried_to else ("floor", id, room)
            ops += Write(place, amount, True), put(loot, False)
        return tuple(ops)

    def _be_rid(self, kind: str, room: str) -> Ops:
        return put(("foes", kind, room), False), *self.spill(kind, room)

    # Whichever the game picks

    def _whichever(self, change: Sets | Adds, top: Expression | None, at: Setting) -> Ops | None:
        match change:
            case Adds("clocks", _, by) if (amount := self._conditions.amount(by, at)) is not None:
                return self._escalate(amount, at)
            case Adds("enemies", _, int(count)) if count > 0:
                kinds = self._world.place(at.here).wandering or IDS.strays
                return (
                    Draw("wandering", tuple((add(("foes", k, at.here), count),) for k in kinds)),
                )
            case Sets("found"):
                return self.uncover(at)
            case Sets("enemies" | "calm", _, to) if top and bool(to) == (change.part == "calm"):
                return tuple(self._sway(top, at, calm=bool(to)))
            case Sets("locks", _, False) if top:
                return tuple(self._unbar(top, at))
        return None

    def _reaches(self, top: Expression, tier: int, at: Setting) -> Test:
        amount = self._conditions.amount(top, at)
        if amount is None:
            return Question(lambda scene: scene.guesses(top.text, False), loose=True)
        if isinstance(amount, Amount):
            return Question(
                lambda s: amount.get(s) >= tier,
                tuple((key, EITHER) for key in amount.reads),
                loose=not amount.reads,
            )
        return ALWAYS if int(amount) >= tier else NEVER

    def _sway(self, top: Expression, at: Setting, *, calm: bool) -> Iterator[Op]:
        for kind in self._to.kinds_in(at.here):
            if (enemy := self._world.enemies[kind]).improvise:
                test = all_of(
                    self._reaches(top, enemy.tier, at), self._conditions.hostile(kind, at.here)
                )
                yield from when(
                    test, (put(("calm", kind, at.here)),) if calm else self._rout(kind, at.here)
                )

    def _rout(self, kind: str, room: str) -> Ops:
        there = "foes", kind, room
        each = Amount(partial(_value, there), (there,), UP)
        world = self._world
        drops = world.enemies[kind].drops if world.adventure.adventure.format > 1 else ()
        return *(Write(("floor", id, room), each, True) for id in drops), *self._be_rid(kind, room)

    def _escalate(self, by: Any, at: Setting) -> Ops:
        moving = {c.id: self._conditions.test(c.when, at) for c in self._world.danger_clocks}
        every = [c for c in self._world.danger_clocks if moving[c.id] != NEVER]
        clocks = [c for c in every if c.id not in self._to.endless]
        running = [all_of(Check(("clock", c.id), c.segments, False), moving[c.id]) for c in clocks]
        read = tuple((key, EITHER) for test in running for key, _ in reads(test))

        def is_nearest(id: str, scene: "Scene") -> bool:
            open_ones = [c for c, test in zip(clocks, running, strict=True) if test.holds(scene)]
            nearest = max(
                open_ones, key=lambda c: _value(("clock", c.id), scene) / c.segments, default=None
            )
            return nearest is not None and nearest.id == id

        ops: Ops = ()
        for clock, test in zip(clocks, running, strict=True):
            nearest = test if len(clocks) == 1 else Question(partial(is_nearest, clock.id), read)
            ops = when(nearest, (self._to.tick(clock.id, by, at.room),), ops)
        # Its count is not kept, so an endless clock may or may not be the nearest.
        for id in (c.id for c in every if c.id in self._to.endless):
            nearest = Question(lambda scene, id=id: bool(scene.bides(id)), free=True)  # type: ignore[misc]
            ops = when(all_of(moving[id], nearest), (self._to.tick(id, by),), ops)
        return ops

    def _unbar(self, top: Expression, at: Setting) -> Iterator[Op]:
        world, usual = self._world, self._world.pack.numbers.get("lock_tier", 0)
        locks: list[tuple[Any, str, bool]] = [
            (w, w.passage, w.exit.hidden) for w in world.ways[at.here].values()
        ]
        locks += [(f, f.origin.key, f.hidden) for f in self._to.rooms[at.here].features.values()]
        for lock, id, hidden in locks if world.adventure.adventure.improvise else ():
            if lock.improvise:
                there = self._conditions.test(getattr(lock, "when", None), at)
                known = Check(("found", id)) if hidden else ALWAYS
                reaches = self._reaches(top, usual if lock.tier is None else lock.tier, at)
                yield from when(all_of(reaches, there, known), (put(("open", id)),))

    def uncover(self, at: Setting) -> Ops:
        room, made = self._to.rooms[at.here], list[Op]()
        for way in self._world.ways[room.id].values():
            known, trap = ("found", way.passage), self._find_trap(way.exit.trap, way.passage, at)
            if way.exit.searchable:
                made += (put(known), *trap) if way.exit.hidden else trap
            elif trap:
                made += when(Check(known), trap)
        for feature in room.features.values():
            key = feature.origin.key
            found = (
                *([put(("found", key))] if feature.hidden else []),
                *self._find_trap(feature.trap, key, at),
            )
            made += when(self._conditions.test(feature.when, at), found) if found else ()
        if room.hidden_items:
            items = tuple(add(("floor", item, room.id)) for item in room.hidden_items)
            made.append(Once(("found", f"rooms.{room.id}.hidden_items"), items))
        return tuple(made)

    def _find_trap(self, id: str, where: str, at: Setting) -> Ops:
        if not id:
            return ()
        test = self._conditions.test(self._world.adventure.traps[id].when, at)
        return when(test, (put(("found", f"traps.{id}@{where}")),))


def _is_by_luck(path: KeyPath) -> bool:
    """Whether an effect waits on the dice of a fight. The hero's own blows are sure to land."""
    sure = "struck" if path[0] == "enemies" else "hit"
    return any(part in (*BY_LUCK, "moves", "ground") for part in path[2:] if part != sure)


def _all_of(key: Key) -> Amount:
    return Amount(partial(_value, key), (key,), UP, moved=True)


def _value(key: Key, scene: "Scene") -> int:
    return int(scene.position.get(key, 0))
