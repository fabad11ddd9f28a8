"""What a writer changed between two versions of an adventure, found by stable ids."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from msgspec import Struct, structs

from rushlight.content.adventure import Adventure, Exit
from rushlight.content.fields import Entry, Model
from rushlight.content.passages import Way
from rushlight.content.text import capital, listing, spaced
from rushlight.content.trials import Threat, Trial
from rushlight.game.kernel.world import World
from rushlight.journal.records import Edit

_MOST_NAMED = 12


class Difference(Struct, frozen=True):
    """Each is a list of (section, id)."""

    added: list[tuple[str, str]]
    changed: list[tuple[str, str]]
    removed: list[tuple[str, str]]

    def sentences(self) -> list[str]:
        told = []
        for what, places in structs.asdict(self).items():
            names = [_name(*place) for place in places]
            if len(names) > _MOST_NAMED:
                names[_MOST_NAMED - 1 :] = [f"{len(names) - _MOST_NAMED + 1} more"]
            told += [f"{capital(what)}: {listing(names)}."] if names else []
        return told


def _name(section: str, id: str) -> str:
    if section == "adventure":
        return f"the adventure's {spaced(id)}"
    noun = {"people": "person", "enemies": "enemy", "abilities": "ability"}.get(section)
    return f"{noun or spaced(section).removesuffix('s')} '{id}'"


def difference(old: Adventure, new: Adventure) -> Difference:
    before, after = _entries(old), _entries(new)
    return Difference(
        [place for place in after if place not in before],
        # As text, since `1` and `true` are equal to Python, and order is a change too.
        [p for p in after if p in before and repr(before[p]) != repr(after[p])],
        [place for place in before if place not in after],
    )


def _entries(adventure: Adventure) -> dict[tuple[str, str], Any]:
    """As they are written, in the adventure or in a library that it uses."""
    source = adventure.origin.source
    lent = {
        (name, id): entry.origin.source.data[name][id]
        for name, section in structs.asdict(adventure).items()
        if isinstance(section, dict)
        for id, entry in section.items()
        if isinstance(entry, Entry) and entry.origin.source is not source
        if entry.origin.path[0] == name  # an enemy that talks stands among the people too
    }
    sections = source.data.items()
    return lent | {
        (name, id): entry
        for name, section in sections
        if isinstance(section, dict)
        for id, entry in section.items()
    }


def edit_between(old: World, new: World, differs: Difference) -> Edit:
    edit = Edit(renamed=dict(_shifted_passages(old, new)))
    for section, id in (*differs.changed, *differs.removed, *differs.added):
        before, after = (_section(world, section).get(id) for world in (old, new))
        if before is None:
            continue
        if isinstance(before, Model):
            edit.renamed.update(_shifted_parts(before, after))
        if section == "enemies" and id in old.voices:
            edit.renamed.update(_shifted_parts(old.voices[id], new.voices.get(id)))
        if after is None:
            continue
        if section == "rooms":
            _restock(id, before.items, after.items, edit.items_added, edit.items_removed)
            _restock(id, before.enemies, after.enemies, edit.enemies_added, edit.enemies_removed)
        elif section == "enemies" and before.stamina != after.stamina:
            edit.full[f"enemies.{id}"] = before.stamina
        elif section == "clocks" and before.segments != after.segments:
            edit.full[f"clocks.{id}"] = before.segments
    return edit


def _section(world: World, name: str) -> dict[str, Any]:
    found = getattr(world, name, None) or getattr(world.adventure, name, None)
    return found if isinstance(found, dict) else {}


def _restock(
    room: str,
    before: tuple[str, ...],
    after: tuple[str, ...],
    added: dict[str, list[str]],
    removed: dict[str, list[str]],
) -> None:
    for into, more, fewer in ((added, after, before), (removed, before, after)):
        if extra := list((Counter(more) - Counter(fewer)).elements()):
            into[room] = extra


def _shifted_passages(old: World, new: World) -> Iterator[tuple[str, str]]:
    """A passage is known by the rooms it joins, even if its direction or its id changes."""
    now: dict[str, str] = {}
    for room, ways in old.ways.items():
        for way in ways.values():
            same = _same_way(way, ways, new.ways.get(room, {}))
            now[way.passage] = now.get(way.passage) or (same.passage if same else "")
            if not same or same.direction != way.direction:
                yield f"rooms.{room}.exits.{way.direction}", ""
    yield from ((before, after) for before, after in now.items() if before != after)


def _same_way(way: Way, before: dict[str, Way], after: dict[str, Way]) -> Way | None:
    alike = [each for each in after.values() if each.to == way.to]
    kept = {each.direction for each in before.values() if each.to == way.to}
    return next((each for each in alike if each.direction == way.direction), None) or next(
        (each for each in alike if each.direction not in kept), None
    )


def _shifted_parts(before: Model, after: Model | None) -> Iterator[tuple[str, str]]:
    """Entries that are gone, and threats, whose keys hold their place in a list."""
    parts = {part.origin.key: part for part in _parts(after)}
    for part in _parts(before):
        now = parts.get(part.origin.key)
        if now is None:
            yield part.origin.key, ""
        elif isinstance(part, Trial) and isinstance(now, Trial):
            for threat in part.threats:
                same = _same_threat(threat, part.threats, now.threats)
                if not same or same.origin.key != threat.origin.key:
                    yield threat.origin.key, same.origin.key if same else ""


def _same_threat(
    threat: Threat, before: tuple[Threat, ...], after: tuple[Threat, ...]
) -> Threat | None:
    """By its words; or if it is the only one reworded, by elimination."""
    old, new = [t.text for t in before], [t.text for t in after]
    if old == new:
        return after[before.index(threat)]
    if old.count(threat.text) == new.count(threat.text) == 1:
        return after[new.index(threat.text)]
    fresh = [t for t in after if t.text not in old]
    reworded = [text for text in old if text not in new]
    return fresh[0] if len(fresh) == 1 and reworded == [threat.text] else None


def _parts(value: object) -> Iterator[Model]:
    """An entry and all that it holds under ids: features, actions, topics, events and forms."""
    if isinstance(value, dict):
        for each in value.values():
            yield from _parts(each)
    elif isinstance(value, Exit):
        yield value.roll
    elif isinstance(value, Entry):
        yield value
        for field in structs.astuple(value):
            yield from _parts(field)
