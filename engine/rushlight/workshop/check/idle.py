"""What is written but can never come into play: a `failed` that cannot run, a text never held."""

from collections.abc import Iterator

from msgspec import structs

from rushlight.content import effects as fx
from rushlight.content.adventure import Adventure
from rushlight.content.expressions import Expression
from rushlight.content.fields import Model
from rushlight.content.findings import Finding
from rushlight.content.grammar import Node
from rushlight.content.text import closest, listing
from rushlight.content.trials import Trial
from rushlight.workshop.check.survey import Survey, finding

_MAX_LISTED = 8
_MAX_COMPARED = 500


def idle_failures(survey: Survey) -> Iterator[Finding]:
    for trial in _trials(survey.adventure):
        if trial.failed and not any(t.fail for t in trial.threats) and survey.intact(trial):
            message = "This `failed` can never run: no threat has fail = true."
            hint = 'Add a threat such as { text = "It will not budge", fail = true }.'
            yield finding(trial, message, hint, key="failed")


def _trials(adventure: Adventure) -> Iterator[Trial]:
    yield from (*adventure.actions.values(), *adventure.traps.values())
    for room in adventure.rooms.values():
        yield from room.actions.values()
        if room.search:
            yield room.search
    for item in adventure.items.values():
        yield from item.actions.values()
    for person in adventure.people.values():
        yield from person.topics.values()
    for each in adventure.event_lists.values():
        yield from each.events.values()


def texts_never_held(survey: Survey) -> Iterator[Finding]:
    """A text var holds only what it starts with, and what a `set` spells out."""
    first = survey.adventure.vars
    texts = {name for name, value in first.items() if isinstance(value, str)}
    texts = {name for name in texts if not survey.in_doubt(name)}
    models = list(_models(survey.adventure)) if texts else []
    # A var that is never set has a finding of its own.
    held: dict[str, set[str]] = {}
    for model in models:
        if isinstance(model, fx.Set) and model.set in texts:
            held.setdefault(model.set, {str(first[model.set])}).add(str(model.to.tree.value))
    for model in models:
        for key, value in zip(model.__struct_encode_fields__, structs.astuple(model), strict=True):
            for name, text in _compared(value.tree) if isinstance(value, Expression) else ():
                if name in held and text not in held[name]:
                    message = f"The var '{name}' is never set to '{text}'."
                    yield finding(model, message, _hint(text, held[name]), key=key)


def _hint(text: str, held: set[str]) -> str:
    if held & {f"'{text}'", f'"{text}"'}:
        return f'A `set` takes the text itself, with no inner quotes: to = "{text}".'
    known = sorted(held)
    if near := closest(text, known[:_MAX_COMPARED]):
        return f"Did you mean '{near}'?"
    named = [f"'{each}'" for each in known[:_MAX_LISTED]] + ["more"] * (len(known) > _MAX_LISTED)
    return f"It can be {listing(named, 'or')}."


def _compared(node: Node) -> Iterator[tuple[str, str]]:
    """Each name that is held against a text, with that text."""
    if node.kind in ("==", "!="):
        for name, text in (node.parts, node.parts[::-1]):
            if name.kind == "name" and text.kind == "value" and isinstance(text.value, str):
                yield str(name.value), text.value
    for part in node.parts:
        yield from _compared(part)


def _models(value: object) -> Iterator[Model]:
    if isinstance(value, Model):
        yield value
        value = structs.astuple(value)
    elif isinstance(value, dict):
        value = tuple(value.values())
    for part in value if isinstance(value, tuple) else ():
        if part and isinstance(part, Model | dict | tuple):
            yield from _models(part)
