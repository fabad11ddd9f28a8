"""What an adventure holds, and which parts of it a run has come across."""

from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from rushlight.content.adventure import Adventure
from rushlight.content.fields import Entry
from rushlight.game.encounter import foes
from rushlight.game.kernel import events
from rushlight.game.kernel.world import World
from rushlight.game.time import clocks
from rushlight.play.game import Game


class Piece(NamedTuple):
    kind: str
    id: str
    """After its owner's, if it has one: `hall.balance`."""
    key: str
    """What a run notes when it gets there."""


def contents(world: World) -> list[Piece]:
    """All that the adventure itself defines, in the order it was written."""
    adventure = world.adventure
    rooms, people = adventure.rooms.values(), adventure.people.values()
    secrets = (
        Piece("secret exits", f"{way.room}.{way.direction}", f"found:{way.passage}")
        for room in rooms
        for way in world.ways.get(room.id, {}).values()
        if way.exit.hidden
    )
    # Nothing outside the engine can tell when one of these fills.
    dials = (c for c in adventure.clocks.values() if not (c.hidden and c.repeats))
    return [
        *_plain("rooms", rooms),
        *secrets,
        *_owned("features", ((room, room.features) for room in rooms)),
        *_plain("items", adventure.items.values()),
        *_actions(adventure),
        *_plain("people", people),
        *_owned("topics", ((person, person.topics) for person in people)),
        *(Piece("enemies", id, f"enemies.{id}") for id in _enemies(adventure)),
        *(
            Piece("forms", f"{enemy.id}.{form}", f"forms.{enemy.id}.{form}")
            for enemy in adventure.enemies.values()
            for form in enemy.forms
        ),
        *_owned("events", ((each, each.events) for each in adventure.event_lists.values())),
        *_plain("traps", adventure.traps.values()),
        *_plain("clocks", dials),
        *_plain("companions", adventure.companions.values()),
        *_plain("conditions", adventure.conditions.values()),
        *_plain("abilities", adventure.abilities.values()),
        *_plain("endings", adventure.endings.values()),
    ]


def _plain(kind: str, entries: Iterable[Entry]) -> Iterator[Piece]:
    return (Piece(kind, entry.id, f"{kind}.{entry.id}") for entry in entries)


def _owned(kind: str, owners: Iterable[tuple[Entry, Mapping[str, Entry]]]) -> Iterator[Piece]:
    for owner, entries in owners:
        for entry in entries.values():
            yield Piece(kind, f"{owner.id}.{entry.id}", entry.origin.key)


def _actions(adventure: Adventure) -> Iterator[Piece]:
    yield from _owned("actions", ((room, room.actions) for room in adventure.rooms.values()))
    yield from _owned("actions", ((item, item.actions) for item in adventure.items.values()))
    yield from _plain("actions", adventure.actions.values())


def _enemies(adventure: Adventure) -> Iterable[str]:
    """Its own, and those of the library that it puts in a room."""
    placed = (id for room in adventure.rooms.values() for id in room.enemies)
    return dict.fromkeys((*adventure.enemies, *placed))


def note_turn(game: Game, reached: set[str]) -> None:
    """Adds what the latest accepted command brought."""
    crawl = game.crawl
    for event in game.frame.events:
        if key := _key(event):
            reached.add(key)
    for foe in foes.here(crawl):
        reached.add(f"enemies.{foe.enemy}")
    if crawl.state.clocks and game.turn:
        for table, id in game.turn.before:
            if table == "clocks" and id and clocks.is_full(crawl, id):
                reached.add(f"clocks.{id}")


def _key(event: events.Event) -> str:
    match event:
        case events.Acted(key) | events.Happened(key):
            return key
        case events.Gained(item):
            return f"items.{item}"
        case events.Wounded(enemy) | events.Seized(enemy):
            return f"enemies.{enemy}"
        case events.FormChanged(enemy, form):
            return f"forms.{enemy}.{form}"
        case events.Ticked(clock, filled, segments) if filled == segments:
            return f"clocks.{clock}"
        case events.Joined(companion):
            return f"companions.{companion}"
        case events.Afflicted(_, condition):
            return f"conditions.{condition}"
    return ""


def note_end(game: Game, reached: set[str]) -> None:
    """Adds what the state remembers by itself."""
    state = game.crawl.state
    reached.update(f"rooms.{id}" for id in state.visits)
    reached.update(f"abilities.{id}" for id in state.abilities)
    reached.add(f"endings.{state.ending}")
    for key in state.found:
        reached.add(key.partition("@")[0] if key.startswith("traps.") else f"found:{key}")
    # A container counts once it is opened, and a feature with nothing to say once it is seen.
    reached.update(key.removesuffix(".opened") for key in state.done if key.endswith(".opened"))
    for id in state.seen:
        for feature in game.crawl.adventure.rooms[id].features.values():
            shown = not feature.hidden or feature.origin.key in state.found
            if shown and not (feature.text or feature.do or feature.container):
                reached.add(feature.origin.key)
