"""Triggers that could never run, or that would stop play for good."""

from collections.abc import Iterator
from typing import Any

from rushlight.content import effects
from rushlight.content.findings import KeyPath
from rushlight.content.reader import Reader, singular
from rushlight.content.source import plain_key
from rushlight.content.text import listing
from rushlight.content.things import Enemy, Library
from rushlight.content.triggers import EVENTS, can_hear

_OWNERS = ("rooms", "areas", "items", "conditions", "abilities", "enemies", "companions", "people")
# What these run is the world's doing, and no command's.
_UNBIDDEN = ("clocks", "event_lists", "traps", "threats", "forms", "defeated", "begin", "moves")


def owners(model: Library) -> Iterator[tuple[str, Any]]:
    """Everything that has triggers, each with the section that it counts as."""
    for key in ("adventure", "pack"):
        if (header := getattr(model, key, None)) and header.on:
            yield key, header
    forms = [form for enemy in model.enemies.values() for form in enemy.forms.values()]
    for each in (*model.enemies.values(), *forms, *model.ground.values()):
        yield from (("enemies", move) for move in getattr(each, "moves", {}).values() if move.on)
    for section in _OWNERS:
        for entry in getattr(model, section, {}).values():
            if entry.on:
                yield section, entry
            if section == "rooms":
                yield from (("features", each) for each in entry.features.values() if each.on)
            elif section == "enemies":
                yield from ((section, form) for form in entry.forms.values() if form.on)


def check_triggers(reader: Reader, model: Library) -> None:
    for section, owner in owners(model):
        for event, run in owner.on.items():
            if not can_hear(section, event):
                things = listing(EVENTS[event].about)
                message = f"'{event}' never happens to this {singular(section)}."
                reader.report((*owner.origin.path, "on", event), message, f"It is for {things}.")
            if event == "talk" and isinstance(owner, Enemy) and not owner.speaks:
                message = "'talk' never happens to this enemy."
                hint = "Give it a `greeting` or `topics`."
                reader.report((*owner.origin.path, "on", event), message, hint)
            for effect in run if event == "round" else ():
                if isinstance(effect, effects.Pass) and effect.when is None:
                    message = "Passing time each round would set this trigger off for ever."
                    reader.report(effect.origin.path, message, "Use `burn`, or add a `when`.")
    for path in reader.refusals:
        late = any(path[: len(each.origin.path)] == each.origin.path for each in reader.delays)
        if late or not _can_refuse(path):
            events = listing([name for name, event in EVENTS.items() if event.refusable], "or")
            hint = f"Use `say`, or move it to an action or a trigger for {events}."
            reader.report(path, "There is no command here to refuse.", hint)


def _can_refuse(path: KeyPath) -> bool:
    keys = [plain_key(key) for key in path if isinstance(key, str)]
    # Keys and ids take turns, but for the header, which has no id.
    named = [keys[0], *keys[1 if keys[0] in ("adventure", "pack") else 2 :]]
    for key, following in zip(named[1::2], named[2::2], strict=False):
        if key == "on":
            return any(following == name and event.refusable for name, event in EVENTS.items())
    return not any(key in _UNBIDDEN for key in (named[0], *named[1::2]))
