"""The moves with an item: taking, dropping, stowing, using and unpacking."""

from functools import partial

from rushlight.content.adventure import Feature
from rushlight.content.standard import IDS
from rushlight.content.things import Item
from rushlight.workshop.prove.actions import Actions, Moves
from rushlight.workshop.prove.meanings import Setting
from rushlight.workshop.prove.ops import Move, Once, add
from rushlight.workshop.prove.terms import ALWAYS, Check, Key, all_of, any_of
from rushlight.workshop.prove.translate import Translator


class Things:
    def __init__(self, translator: Translator, actions: Actions) -> None:
        self._to, self._world, self._actions = translator, translator.world, actions
        self._conditions, self._fire = translator.conditions, translator.triggers.fire
        self.dropped_everywhere: list[str] = []
        """The items that have moves to drop them in every room."""

    def with_item(self, id: str) -> Moves:
        item, held = self._world.items[id], Check(("items", id))
        for action in item.actions.values():
            yield from self._actions.anywhere(partial(self._actions.action, action, needs=held))
        yield from self._actions.anywhere(lambda at: self._actions.responses(item, at, held))
        yield from self._actions.anywhere(partial(self._use, item))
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
        everywhere |= "drop" in self._world.heard and bool(triggers.in_rooms("drop"))
        if self._is_as_supply(item):
            return
        self.dropped_everywhere += [id] if everywhere else []
        trifling = id not in self._world.adventure.items
        special = (
            {*triggers.in_rooms("drop"), *triggers.in_rooms("take")} if self._world.heard else ()
        )
        for room in self._to.rooms if everywhere or special else ():
            if everywhere or room in special:
                at = Setting(room, dropping=True)
                ops = self._actions.part_with(id, [], (add(("floor", id, room)),), at)
                yield Move(room, ("drop", id), held, ops, anywhere=everywhere, trifling=trifling)
        for room, feature in self._to.holders:
            if (inside := self.inside(feature, id, room))[0] == "stowed":
                at = Setting(room)
                guard = all_of(
                    held,
                    self._actions.in_view(feature, at),
                    Check(("done", f"{feature.origin.key}.opened"))
                    if feature.container
                    else ALWAYS,
                )
                stowed = add(inside), *self._fire("stow", Setting(room, item=id), item, feature)
                ops = self._actions.part_with(id, [feature], stowed, at)
                yield Move(room, ("hand", id, f"feature:{feature.id}"), guard, ops)

    def _is_as_supply(self, item: Item) -> bool:
        """Whether the adventure never names it, so that it could only stand in for its Supply."""
        texts = self._world.adventure.origin.source.files.texts.values()
        return item.common and not item.on and not any(item.id in text for text in texts)

    def is_retaken(self, id: str) -> bool:
        """Whether picking it up could do something, even after it has once been held."""
        item = self._world.items[id]
        return (
            "take" in item.on or self._to.triggers.is_heard_everywhere("take") or bool(item.taken)
        )

    def inside(self, feature: Feature, id: str, room: str) -> Key:
        """What is in a container is as good as on the floor, unless something could tell."""
        tells = (
            feature.when
            or "take" in feature.on
            or "drop" in feature.on
            or self._hears_stowing(feature, id, room)
            or self._conditions.asks(id, "stowed", "count_stowed", "lies")
        )
        return (
            ("stowed", id, feature.origin.key) if feature.holds and tells else ("floor", id, room)
        )

    def _hears_stowing(self, feature: Feature, id: str, room: str) -> bool:
        return bool(self._fire("stow", Setting(room, item=id), self._world.items[id], feature))

    def take(self, lying: Key) -> Move:
        (_, id, room), there, holder = lying, ALWAYS, []
        if lying[0] == "stowed":
            room, feature = next((r, f) for r, f in self._to.holders if f.origin.key == lying[2])
            there, holder = self._actions.in_view(feature, Setting(room)), [feature]  # type: ignore[assignment]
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
        guard, trifling = all_of(Check(lying), there), id not in self._world.adventure.items
        return Move(room, ("take", id), guard, ops, 0.2, sight=True, trifling=trifling)

    def with_lying(self, lying: Key) -> Moves:
        yield (take := self.take(lying))
        # It need not be picked up to be handled, which counts if picking it up has a price.
        if self.is_retaken(lying[1]):
            yield from self._actions.responses(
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
