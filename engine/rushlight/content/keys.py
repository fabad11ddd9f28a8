"""The keys that a writer may give a model."""

from functools import cache
from typing import Any

from msgspec import structs

from rushlight.content.fields import Entry, Model, Since


@cache
def fields_of(model: type[Model]) -> dict[str, str]:
    """The name of each key's field, which is far quicker than resolving their types."""
    automatic = ("origin", "id") if issubclass(model, Entry) else ("origin",)
    pairs = zip(model.__struct_encode_fields__, model.__struct_fields__, strict=True)
    return {key: name for key, name in pairs if name not in automatic}


@cache
def keys_of(model: type[Model]) -> dict[str, structs.FieldInfo]:
    """Each key's field, with its type."""
    return {f.encode_name: f for f in structs.fields(model) if f.encode_name in fields_of(model)}


def since(shape: Any) -> int:
    """The first format that has a key of this type."""
    for mark in getattr(shape, "__metadata__", ()):
        if isinstance(mark, Since):
            return mark.format
    return 1
