"""An adventure and a pack as one read-only view, which any number of runs can share."""

from collections.abc import Iterable, Iterator
from typing import Any

from msgspec import Struct, structs

from rushlight.content.adventure import Adventure, Area, Exit, Room, Scenery, SharedLibrary
from rushlight.content.expressions import Expression
from rushlight.content.pack import Pack, Rule, Spell
from rushlight.content.passages import Way, link
from rushlight.content.source import plain_key
from rushlight.content.standard import IDS
from rushlight.content.tactics import Move
from rushlight.content.things import Enemy, EventList, Item, Library, Tangible
from rushlight.content.trials import Action
from rushlight.content.trigger_checks import owners
from rushlight.content.voices import voices_of
from rushlight.game.kernel.ledger import Memo
from rushlight.game.kernel.memo import Worked
from rushlight.game.kernel.state import Foe

_NO_AREA = Area()
_FORM_KEYS = ("name", "tier", "armour", "damage", "attack", "attacks", "speed")


class Place(Struct, frozen=True):
    """A room with what it inherits from its area and the adventure."""

    room: Room
    area: Area
    ways: dict[str, Way]
    beyond: tuple[str, ...]
    """The room that each way leads to."""
    plain: bool
    """No way out is hidden, locked, conditional or a roll."""
    lit: bool
    """Always."""
    lit_while: Expression | None
    dark_ahead: bool
    """An exit in plain view leads to an unlit room."""
    safe: bool
    events: EventList
    wandering: tuple[str, ...]
    danger: str
    foes: tuple[Foe, ...]
    wants: tuple[tuple[str, Expression, str], ...]
    """Common items that a `when` here asks after: each with that test and its owner's key."""
    scenery: tuple[Scenery, ...]
    responds: frozenset[str]
    """The sorts of thing that may have `verbs` or `takes` here, such as `scenery`."""


class World:
    def __init__(
        self,
        adventure: Adventure,
        pack: Pack,
        library: Library,
        carried: SharedLibrary | None = None,
    ) -> None:
        self.carried = carried = carried or SharedLibrary()
        """What the hero has brought from earlier adventures."""
        if carried.vars or carried.clocks:
            brought = carried.vars | adventure.vars, carried.clocks | adventure.clocks
            adventure = structs.replace(adventure, vars=brought[0], clocks=brought[1])
        self.adventure = adventure
        self.pack = pack
        self.library = library
        layers = (carried, library, pack, adventure)
        self.items = {k: v for layer in layers for k, v in layer.items.items()}
        self.conditions = {k: v for layer in layers for k, v in layer.conditions.items()}
        self.abilities = {k: v for layer in layers for k, v in layer.abilities.items()}
        self.enemies = {k: v for layer in layers for k, v in layer.enemies.items()}
        for id, enemy in self.enemies.items():
            # Format 1 was balanced against enemies that had no moves, nor figures to suit them.
            if enemy.moves and adventure.adventure.format == 1:
                enemy = self.enemies[id] = structs.replace(enemy, moves={}, rules={})
            own = enemy.rules.get(pack.pack.procedure, {})
            if isinstance(stamina := own.get("hp", own.get("stamina")), int) and stamina > 0:
                self.enemies[id] = structs.replace(enemy, stamina=stamina)
        self.voices = voices_of(self.enemies, adventure.people)
        """The enemies that can be talked to, as people."""
        if self.voices:
            self.adventure = structs.replace(adventure, people=adventure.people | self.voices)
        self.companions = {k: v for layer in layers for k, v in layer.companions.items()}
        self.ground = {k: v for layer in layers for k, v in layer.ground.items()}
        self.damage = {k: v for layer in layers for k, v in layer.damage.items()}
        self.tables = {k: v for layer in layers for k, v in layer.tables.items()}
        self.event_lists = {k: v for layer in layers for k, v in layer.event_lists.items()}
        self.ways = link(adventure.rooms)
        self.heard: dict[str, set[str]] = {}
        """Each event that anything has a trigger for, with the sections that those are in."""
        for section, owner in (each for layer in layers for each in owners(layer)):
            for event in owner.on:
                self.heard.setdefault(event, set()).add(section)
        self.hears_fights = "fight_start" in self.heard or "fight_end" in self.heard
        self.walkers = [person.id for person in adventure.people.values() if person.route]
        self.patrols = [enemy for enemy in adventure.enemies.values() if enemy.route]
        self.timed_clocks = [clock for clock in adventure.clocks.values() if clock.every]
        self.danger_clocks = [clock for clock in adventure.clocks.values() if clock.danger]
        self.offered_rules: dict[str, list[Rule]] = {}
        for rule in pack.actions.values():
            for phase in rule.at:
                self.offered_rules.setdefault(phase, []).append(rule)
        self.spells: dict[str, list[Spell]] = {}
        for spell in pack.spells.values():
            self.spells.setdefault(spell.skill, []).append(spell)
        self.asks = adventure.adventure.format > 1 or any(
            action.answers for item in self.items.values() for action in item.actions.values()
        )
        """Whether any action could want a typed answer."""
        self._common = [item for item in self.items.values() if item.common]
        self._responding = _responding(
            item=self.items.values(), person=adventure.people.values(), foe=self.enemies.values()
        )
        self.place = Worked(self._settle).__getitem__
        """Worked out on first use. The empty id is nowhere: before the adventure, or in town."""
        self.find = Worked(self._find).__getitem__
        """The content at a dotted key such as `rooms.hall.actions.balance`, or None."""
        self.memo: Memo = {}
        """What every run would work out the same, such as a choice that always reads alike."""
        self._forms = Worked(self._in_form)
        self._moves = Worked(self._foretold)

    def _settle(self, id: str) -> Place:
        header = self.adventure.adventure
        room = (
            self.adventure.rooms[id] if id else Room(name=self.pack.town.name, lit=True, safe=True)
        )
        area = self.adventure.areas.get(room.area, _NO_AREA)
        scenery = tuple((area.scenery | room.scenery).values())
        ways, lit = self.ways.get(id, {}), area.lit if room.lit is None else room.lit
        foes = tuple(
            Foe(enemy, room.enemies[: n + 1].count(enemy), self.enemies[enemy].stamina)
            for n, enemy in enumerate(room.enemies)
        )
        return Place(
            room,
            area,
            ways,
            beyond=tuple(way.to for way in ways.values()),
            plain=not any(
                way.exit.hidden or way.locked or way.exit.when or way.exit.threats
                for way in ways.values()
            ),
            lit=lit is True,
            lit_while=None if isinstance(lit, bool) else lit,
            dark_ahead=any(self._is_unlit(way.to) for way in ways.values() if not way.exit.hidden),
            safe=area.safe if room.safe is None else room.safe,
            events=self.event_lists[area.event_list or header.event_list or IDS.events],
            wandering=area.wandering or header.wandering,
            danger=area.danger or header.danger,
            foes=foes,
            wants=tuple(self._wants(room)),
            scenery=scenery,
            responds=self._responding.union(
                ["room"] if room.verbs else [],
                _responding(
                    feature=room.features.values(),
                    scenery=scenery,
                    way=[way.exit for way in ways.values()],
                ),
            ),
        )

    def _is_unlit(self, id: str) -> bool:
        room = self.adventure.rooms[id]
        area = self.adventure.areas.get(room.area, _NO_AREA)
        return not (area.wild or (area.lit if room.lit is None else room.lit) is True)

    def _wants(self, room: Room) -> Iterator[tuple[str, Expression, str]]:
        owners: list[Action | Exit] = [a for a in room.actions.values() if not a.reaction]
        owners += (exit for exit in room.exits.values() if not exit.hidden)
        for owner in owners:
            for question, subject, _ in owner.when.questions if owner.when else ():
                for item in self._common:
                    named = subject == item.id if question == "has" else subject in item.tags
                    if named and question in ("has", "tagged") and owner.when:
                        yield item.id, owner.when, owner.origin.key

    def dearest_first(self, tag: str) -> list[str]:
        """The items that have a tag."""
        tagged = (item for item in self.items.values() if tag in item.tags)
        return [item.id for item in sorted(tagged, key=lambda item: (-item.value, item.id))]

    def profile(self, foe: Foe) -> Enemy:
        """The enemy's figures in its present form."""
        return self._forms[foe.enemy, foe.form] if foe.form else self.enemies[foe.enemy]

    def _in_form(self, ids: tuple[str, str]) -> Enemy:
        enemy = self.enemies[ids[0]]
        form = enemy.forms[ids[1]]
        changed = {key: getattr(form, key) for key in _FORM_KEYS}
        changed = {key: value for key, value in changed.items() if value not in (None, "")}
        if form.name:
            changed |= {"plural": form.plural, "proper": form.proper}
        aliases = (*form.aliases, form.id, *enemy.aliases, enemy.title)
        return structs.replace(enemy, aliases=aliases, **changed)

    def repertoire(self, foe: Foe, ground: tuple[str, ...] = ()) -> dict[str, Move]:
        """Its moves in its present form, and as `ground/move` those that the ground lends it."""
        enemy = self.enemies[foe.enemy]
        own = (enemy.forms[foe.form].moves if foe.form else None) or enemy.moves
        if not ground:
            return own
        lent = {f"{id}/{m.id}": m for id in ground for m in self.ground[id].moves.values()}
        return own | lent

    def move(self, foe: Foe) -> Move | None:
        """The one that it has foretold, if it can still make it."""
        return self._moves[foe.enemy, foe.form, foe.intent] if foe.intent else None

    def _foretold(self, ids: tuple[str, str, str]) -> Move | None:
        enemy, form, intent = ids
        ground = intent.rpartition("/")[0]
        lending = (ground,) if ground in self.ground else ()
        return self.repertoire(Foe(enemy, 0, 0, form), lending).get(intent)

    def _find(self, key: str) -> Any:
        section, *parts = key.split(".")
        homes = (self, self.adventure, self.pack)
        found: Any = next((getattr(h, section) for h in homes if hasattr(h, section)), None)
        for part in parts:
            if isinstance(found, dict):
                # A key may be written `n` or `Rope`, and be known as `north` or `rope`.
                found = found.get(part) or next(
                    (each for each in found.values() if str(each.origin.path[-1]) == part), None
                )
            elif isinstance(found, tuple):
                found = found[int(part)] if part.isdigit() and int(part) < len(found) else None
            else:
                found = getattr(found, plain_key(part), None)
        # One table may be written where a list is allowed, and then its key has no index.
        return found[0] if isinstance(found, tuple) and found else found


def _responding(**sorts: Iterable[Tangible | Item | Exit]) -> frozenset[str]:
    return frozenset(sort for sort in sorts if any(t.verbs or t.takes for t in sorts[sort]))
