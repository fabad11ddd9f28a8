"""What the lints share: the adventure, its passages, and which parts of it can be trusted."""

import re
from collections.abc import Iterator
from functools import cached_property
from typing import Any

from msgspec import structs

from rushlight.content.adventure import Adventure
from rushlight.content.expressions import Expression
from rushlight.content.fields import Model
from rushlight.content.findings import Finding, KeyPath, Severity
from rushlight.content.load import Reading, standard_library
from rushlight.content.passages import link
from rushlight.content.source import plain_key
from rushlight.content.walking import models_in

_WORD = re.compile(r"\w[\w-]*")
_MEANT = re.compile(r"Did you mean '(.*)'\?")


def finding(
    about: Model, message: str, hint: str, *, key: str = "", severity: Severity = "warning"
) -> Finding:
    """A finding where `about` was written, or at one of its keys."""
    origin = about.origin
    path = (*origin.path, key) if key else origin.path
    return origin.source.finding(path, message, hint, severity)


class Survey:
    def __init__(self, adventure: Adventure, reading: Reading[Any]) -> None:
        self.adventure = adventure
        self.reading = reading
        self.library = standard_library()
        self.ways = link(adventure.rooms)
        self._damaged = {path[: n + 1] for path in reading.faults for n in range(len(path))}

    @cached_property
    def models(self) -> list[Model]:
        """All that the adventure itself writes, each once. A library is checked by itself."""
        own = (
            each for each in models_in(self.adventure) if each.origin.source is self.reading.source
        )
        return list({each.origin.path: each for each in own}.values())

    @cached_property
    def expressions(self) -> list[tuple[Model, str, Expression]]:
        """Each with the model and the key that it is written at."""
        return [
            (model, key, value)
            for model in self.models
            if Expression in map(type, structs.astuple(model))
            for key, value in zip(
                model.__struct_encode_fields__, structs.astuple(model), strict=True
            )
            if isinstance(value, Expression)
        ]

    def intact(self, model: Model) -> bool:
        """Whether it was read without an error."""
        return model.origin.path not in self._damaged

    def entry(self, section: str, id: str) -> Any:
        """The adventure's own entry, else the standard library's, else None."""
        own = getattr(self.adventure, section).get(id)
        return own or getattr(self.library, section, {}).get(id)

    def brought(self, section: str, id: str) -> bool:
        """Whether the hero or the ruleset may supply it, though the adventure never does."""
        if id in getattr(self.library, section, ()):
            return True
        return section == "items" and getattr(self.entry(section, id), "common", False)

    @cached_property
    def doubted(self) -> frozenset[str]:
        """Ids that the parts with errors may mention. Each gets the benefit of the doubt."""
        words = {id for f in self.reading.findings for id in _MEANT.findall(f.hint)}
        # An error in one key can cost the whole exit, effect or threat that holds it.
        for path in {path[:-1] if len(path) > 3 else path for path in self.reading.faults}:
            mentioned = set(_words(self._written(path)))
            words |= mentioned
            # An exit that could not be read might have led back into its room.
            leads = "exits" in path or not mentioned.isdisjoint(self.adventure.rooms)
            if path[:1] == ("rooms",) and len(path) > 1 and leads:
                words.add(str(path[1]))
        return frozenset(map(plain_key, words))

    def in_doubt(self, id: str) -> bool:
        return bool(self.doubted) and plain_key(id) in self.doubted

    def _written(self, path: KeyPath) -> object:
        value: Any = self.reading.source.data
        for part in path:
            try:
                value = value[part]
            except (LookupError, TypeError):
                break
        return value


def _words(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield from _WORD.findall(value)
    elif isinstance(value, dict):
        yield from _words([*value, *value.values()])
    elif isinstance(value, list):
        for each in value:
            yield from _words(each)
