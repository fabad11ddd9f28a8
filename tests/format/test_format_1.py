"""Format 1 gains no key: a new one must be marked `Format2`, and a new effect have `since`."""

from pathlib import Path
from typing import get_args

from rushlight.content.adventure import Adventure
from rushlight.content.effects import VERBS, Effect
from rushlight.content.fields import Model
from rushlight.content.keys import keys_of, since
from rushlight.content.pack import Pack


def models_in(shape):
    if shape is Effect:
        return [kind for kind in VERBS.values() if kind.since == 1]
    if isinstance(shape, type) and issubclass(shape, Model):
        return [shape]
    return [model for part in get_args(shape) for model in models_in(part)]


def open_keys():
    """Each as `parent.key`."""
    found, tables = set(), [("adventure-file", Adventure), ("pack-file", Pack)]
    for parent, model in tables:
        for key, field in keys_of(model).items():
            if since(field.type) == 1:
                found.add(f"{parent}.{key}")
                inner = [
                    ("effect" if issubclass(m, Effect) else key, m) for m in models_in(field.type)
                ]
                tables += (table for table in inner if table not in tables)
    return found


def test_format_1_has_the_keys_of_the_first_release():
    released = Path(__file__).with_name("format-1-keys.txt").read_text(encoding="utf-8").split()
    assert open_keys() == set(released)
