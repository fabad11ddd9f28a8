"""Fitting a run's state to a world, one value at a time.

It carries a run and its undo history over an edit. With no edit, it finds what makes no sense
in a save.
"""

from collections.abc import Callable, Container, Iterator
from typing import Any

from msgspec import structs, to_builtins

from rushlight.content.expressions import TYPE_NAMES
from rushlight.game.company.roles import DOING
from rushlight.game.kernel.ledger import Changes, Patch
from rushlight.game.kernel.machine import QUESTIONS
from rushlight.game.kernel.state import HERO, Challenge, Flame, Foe, Ids, Member, Peril, State
from rushlight.game.kernel.whereabouts import FOLLOWING
from rushlight.game.kernel.world import World
from rushlight.game.story import DEATH, RETIRED
from rushlight.journal.records import Edit
from rushlight.rules import procedure

# Figures that set how many dice are thrown or things drawn, and so how long a command takes.
_SMALL = ("skills", "boons", "own_clocks", "challenge", "roll")
_LIMITS = {False: 10**15, True: 100_000}
_BY_ROOM = ("visits", "seen", "stirring", "floors", "dropped", "foes")
_BY_PASSAGE = ("found", "locks", "done")


class StateFitter:
    """`lost` names what cannot be carried, and `notes` what had to be changed to fit."""

    def __init__(self, world: World, edit: Edit | None = None, room: str = "") -> None:
        self.lost: list[str] = []
        self.notes: list[str] = []
        self._world = world
        self._adventure = world.adventure
        self._steps = procedure(world.pack).registry.steps
        self._edit = edit or Edit()
        self._edited = edit is not None
        self._room = room

    def fit(self, changes: Changes) -> Changes:
        """None in the result is an absent key, as it is in `changes`."""
        fitted: Changes = {}
        for (name, key), value in changes.items():
            if key is not None:
                key = self._key(name, key)
                if key is None:
                    continue
            if value is not None:
                if any(abs(number) > _LIMITS[name in _SMALL] for number in _numbers(value)):
                    self.lost.append(f"the state's '{name}' holds a number that is too large")
                fit_value: Callable[..., Any] | None = getattr(self, f"_fit_{name}", None)
                if fit_value:
                    value = fit_value(value) if key is None else fit_value(key, value)
            fitted[name, key] = value
        return fitted

    def _key(self, table: str, key: str) -> str | None:
        if table in _BY_ROOM:
            return key if key in self._adventure.rooms or not key else None
        if table not in _BY_PASSAGE:
            return key
        trap, at, passage = key.rpartition("@")
        if passage.count(".") != 1 or passage.partition(".")[0] in ("items", "clocks"):
            return key
        passage = self._edit.renamed.get(passage, passage)
        return f"{trap}{at}{passage}" if passage else None

    def _need(self, id: str, known: Container[str], what: str) -> None:
        if id not in known:
            self.lost.append(f"{what} '{id}', which is not in the adventure")

    # Where the hero is, and what they have

    def _fit_phase(self, phase: str) -> str:
        if phase not in (*QUESTIONS, "ended"):
            self.lost.append(f"there is no phase '{phase}'")
        return phase

    def _fit_room(self, room: str) -> str:
        if room:
            self._need(room, self._adventure.rooms, "the hero stands in the room")
        return room

    def _fit_came_from(self, room: str) -> str:
        return room if room in self._adventure.rooms else ""

    _fit_refuge = _fit_came_from

    def _fit_ending(self, id: str) -> str:
        if id not in ("", DEATH, RETIRED):
            self._need(id, self._adventure.endings, "the run has reached the ending")
        return id

    def _fit_items(self, id: str, count: int) -> int:
        self._need(id, self._world.items, "the hero carries the item")
        return count

    def _fit_abilities(self, id: str, held: bool) -> bool:
        self._need(id, self._world.abilities, "the hero has the ability")
        return held

    def _fit_conditions(self, key: str, until: int) -> int:
        who, _, id = key.partition(".")
        owner = "the hero" if who == HERO else f"'{who}'"
        self._need(id, self._world.conditions, f"{owner} has the condition")
        return until

    def _fit_party(self, party: tuple[str, ...]) -> tuple[str, ...]:
        for id in party:
            self._need(id, self._world.companions, "the hero travels with the companion")
        return party

    def _fit_company(self, id: str, member: Member) -> Member | None:
        if id not in self._world.companions:
            return None
        for item in member.kit:
            self._need(item, self._world.items, f"the companion '{id}' carries the item")
        if member.post:
            self._need(
                member.post, self._adventure.rooms, f"the companion '{id}' waits in the room"
            )
        return member if member.order in DOING else structs.replace(member, order="")

    def _fit_flames(self, flames: tuple[Flame, ...]) -> tuple[Flame, ...]:
        for flame in flames:
            item = self._world.items.get(flame.item)
            if not (item and item.burns):
                self.lost.append(f"the item '{flame.item}' is burning, but is not a light")
            if flame.room:
                self._need(flame.room, self._adventure.rooms, "a light burns in the room")
        return flames

    def _fit_stubs(self, id: str, stubs: tuple[int, ...]) -> tuple[int, ...] | None:
        return stubs if id in self._world.items and self._world.items[id].burns else None

    def _fit_talking(self, id: str) -> str:
        if id:
            self._need(id, self._adventure.people, "the hero is talking to the person")
        return id

    def _fit_replying(self, key: str) -> str:
        return key if key and getattr(self._world.find(key), "replies", None) else ""

    def _fit_answering(self, key: str) -> str:
        if key and not getattr(self._world.find(key), "answers", None):
            self.lost.append(f"the hero is answering '{key}', which is not in the adventure")
        return key

    # The world as the run has changed it

    def _fit_sent(self, id: str, room: str) -> str | None:
        known = room == FOLLOWING or room in self._adventure.rooms
        return room if known and id in self._adventure.people else None

    def _fit_stowed(self, key: str, inside: tuple[str, ...]) -> tuple[str, ...] | None:
        holds = getattr(self._world.find(key), "holds", False)
        return tuple(id for id in inside if id in self._world.items) if holds else None

    def _fit_vars(self, name: str, value: object) -> object:
        start = self._adventure.vars.get(name)
        if start is None:
            self.notes.append(f"The var '{name}' is gone, and its value with it.")
            return None
        if type(start) is not type(value):
            was, now = TYPE_NAMES[type(value)], TYPE_NAMES[type(start)]
            self.lost.append(f"the run has set the var '{name}' to {was}, but it holds {now}")
        return value

    def _fit_clocks(self, id: str, filled: int) -> int | None:
        if id not in self._adventure.clocks:
            return None
        segments = self._adventure.clocks[id].segments
        # A full clock stays full. No edit fills one, since its effects would never have run.
        was_full = filled >= self._edit.full.get(f"clocks.{id}", segments)
        return segments if was_full else max(0, min(filled, segments - 1))

    def _fit_omen(self, key: str) -> str:
        return key if not key or self._world.find(key) else ""

    def _fit_floors(self, room: str, lying: tuple[str, ...]) -> tuple[str, ...]:
        kept = [*lying, *self._edit.items_added.get(room, ())]
        for id in self._edit.items_removed.get(room, ()):
            if id in kept:
                kept.remove(id)
        for id in sorted(set(kept) - self._world.items.keys()):
            self.notes.append(f"The item '{id}' is gone from the floor of '{room}'.")
        return tuple(id for id in kept if id in self._world.items)

    def _fit_dropped(self, _room: str, dropped: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(id for id in dropped if id in self._world.items)

    def _fit_foes(self, room: str, foes: tuple[Foe, ...]) -> tuple[Foe, ...]:
        enemies, kept = self._world.enemies, list(foes)
        for id in self._edit.enemies_removed.get(room, ()):
            if alike := [foe for foe in kept if foe.enemy == id]:
                kept.remove(alike[-1])
        for id in sorted({foe.enemy for foe in kept} - enemies.keys()):
            self.notes.append(f"The enemy '{id}' is gone from '{room}'.")
        kept = [self.refit(foe) for foe in kept if foe.enemy in enemies]
        for id in self._edit.enemies_added.get(room, ()):
            if id in enemies:
                number = max((foe.number for foe in kept if foe.enemy == id), default=0) + 1
                kept.append(Foe(id, number, enemies[id].stamina))
        return tuple(kept)

    def refit(self, foe: Foe) -> Foe:
        """An unhurt foe stays unhurt, and a wounded one keeps what Stamina it has."""
        enemy = self._world.enemies[foe.enemy]
        if full := self._edit.full.get(f"enemies.{foe.enemy}"):
            stamina = enemy.stamina if foe.stamina >= full else min(foe.stamina, enemy.stamina)
            foe = structs.replace(foe, stamina=stamina)
        foe = structs.replace(foe, loot=tuple(id for id in foe.loot if id in self._world.items))
        if foe.form and foe.form not in enemy.forms:
            self.notes.append(f"The form '{foe.form}' is gone, so '{foe.enemy}' leaves it.")
            foe = structs.replace(foe, form="", toward=0)
        return foe

    # What is under way

    def _fit_challenge(self, challenge: Challenge) -> Challenge:
        if not self._edited:
            return challenge
        roll = f"the open roll ({challenge.title})"
        for id in challenge.about:
            self._still_means(id, f"{roll} is about")
        if challenge.weapon:
            self._need(challenge.weapon, self._world.damage, f"{roll} uses the damage table")
        perils = tuple(self._peril(peril, roll) for peril in challenge.perils)
        return structs.replace(challenge, perils=perils)

    def _peril(self, peril: Peril, roll: str) -> Peril:
        for id, known, what in (
            (peril.harm, self._world.damage, "the damage table"),
            (peril.condition, self._world.conditions, "the condition"),
            (peril.tick, self._adventure.clocks, "the clock"),
        ):
            if id:
                self._need(id, known, f"{roll} threatens {what}")
        source = self._edit.renamed.get(peril.source, peril.source)
        if peril.source and not source:
            self.lost.append(f"{roll} has the threat '{peril.text}', which is not in the adventure")
        return structs.replace(peril, source=source)

    def _fit_agenda(self, agenda: tuple[Ids, ...]) -> tuple[Ids, ...]:
        for step in agenda:
            if not step or step[0] not in self._steps:
                self.lost.append(f"the GM has no step '{' '.join(step)}'")
            for id in step[1:]:
                if id.isdigit() and len(id) > 7:
                    self.lost.append(f"the GM's step '{step[0]}' holds a number that is too large")
                self._still_means(id, "what happens next involves")
        return agenda

    def _still_means(self, id: str, what: str) -> None:
        """Rolls and steps name what they are about by key, bare id or direction."""
        for key, now in self._edit.renamed.items():
            section, _, rest = key.partition(".")
            room, is_exit, direction = rest.partition(".exits.")
            here = is_exit and direction == id and self._room in ("", room)
            bare = rest == id and section in ("items", "clocks", "traps", "rooms", "companions")
            if not now and (key == id or bare or here or rest == f"{self._room}.features.{id}"):
                self.lost.append(f"{what} '{key}', which is not in the adventure")
                return


def sound_state(world: World, patch: Patch) -> Changes:
    """A save's state, ready to be played. Raises ValueError if it makes no sense."""
    fitter = StateFitter(world)
    state = fitter.fit(State.decode(patch))
    if fitter.lost:
        raise ValueError(fitter.lost[0])
    return state


def _numbers(value: object) -> Iterator[int]:
    if isinstance(value, int):
        yield value
    elif isinstance(value, dict | list | tuple):
        for each in value.values() if isinstance(value, dict) else value:
            yield from _numbers(each)
    elif not isinstance(value, str) and value is not None:
        yield from _numbers(to_builtins(value))
