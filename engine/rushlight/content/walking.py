"""Finding everything of a kind within a piece of content, wherever it is written."""

from collections.abc import Iterator
from itertools import compress

from msgspec import structs

from rushlight.content.effects import Effect
from rushlight.content.fields import Model

_HOLDERS = (Model, dict, tuple, list)
# The keys under which `check` and `prove` look for effects.
_FOLLOWED = frozenset(
    """adventure rooms areas people traps clocks actions items conditions abilities enemies
    companions tables event_lists ground exits features scenery verbs takes topics replies threats
    search rows events forms moves answers do failed reduced wrong opened enter on full begin rest
    use taken provoked defeated boon""".split()  # noqa: SIM905
)


def models_in(value: object) -> Iterator[Model]:
    """Each one before those that it holds."""
    waiting = [value]
    while waiting:
        each = waiting.pop()
        if isinstance(each, Model):
            yield each
            each = structs.astuple(each)
        elif isinstance(each, dict):
            each = tuple(each.values())
        if isinstance(each, tuple | list):
            waiting += [part for part in filter(None, reversed(each)) if isinstance(part, _HOLDERS)]


def words_in(value: object) -> set[str]:
    """Every id that it names, among other text."""
    fields = (field for model in models_in(value) for _, field in given(model))
    parts = (
        part for each in fields for part in (each if isinstance(each, tuple | dict) else [each])
    )
    return {part for part in parts if isinstance(part, str)}


def given(model: Model) -> Iterator[tuple[str, object]]:
    """Its fields that are not empty, by name. Most of them are."""
    values = structs.astuple(model)
    return compress(zip(model.__struct_fields__, values, strict=True), values)


def effects_in(value: object) -> Iterator[Effect]:
    return (model for model in models_in(value) if isinstance(model, Effect))


def stray_effects(value: object) -> Iterator[Effect]:
    """Those under a key that the tools do not know, and so cannot tell the occasion of."""
    if isinstance(value, Model) and not isinstance(value, Effect):
        for name, part in given(value):
            if isinstance(part, _HOLDERS):
                yield from stray_effects(part) if name in _FOLLOWED else effects_in(part)
    elif isinstance(value, dict | tuple):
        for part in value.values() if isinstance(value, dict) else value:
            yield from stray_effects(part)
