"""Finding everything of a kind within a piece of content, wherever it is written."""

from collections.abc import Iterator

from msgspec import structs

from rushlight.content.effects import Effect
from rushlight.content.fields import Model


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
            waiting += [part for part in reversed(each) if part and isinstance(part, _HOLDERS)]


def effects_in(value: object) -> Iterator[Effect]:
    return (model for model in models_in(value) if isinstance(model, Effect))


_HOLDERS = (Model, dict, tuple, list)
