"""What else a change alters, and which twins of a changed figure it leaves as they were."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from rushlight.content.pack import Pack
from rushlight.content.text import listing, spaced
from rushlight.content.triggers import EVENTS
from rushlight.workshop.packs.describe import effects_words, span_words
from rushlight.workshop.packs.edits import Keys, value_at
from rushlight.workshop.packs.matcher.glossary import Glossary

_WORDING = ("text", "name", "say", "aliases", "fixes", "help", "add", "set", "tags")


def knock_ons(old: Pack, new: Pack, changed: Sequence[Keys]) -> Iterator[str]:
    for path in changed:
        if path[0] == "actions" and path[-1] == "roll" and path[1] in old.actions:
            yield from _of_band(old, new, path[1], path[3])
    names = {path[1] for path in changed if path[0] in ("numbers", "vars")}
    places = _readers(new.origin.source.data, (), names)
    readers = dict.fromkeys(
        _title(new, path) for path in places if path[:2] not in {p[:2] for p in changed}
    )
    if readers:
        yield f"These are worked out from it, and so change too: {listing(list(readers))}."
    if ("numbers", "round_minutes") in changed:
        yield "Lights, conditions and Event Rolls keep their minutes, so their rounds change."


def _of_band(old: Pack, new: Pack, id: str, band: str) -> Iterator[str]:
    """Whatever an outcome brings now comes of other results."""
    rule = new.actions[id]
    outcome, was = rule.outcomes.get(band), old.actions[id].outcomes.get(band)
    if outcome and outcome.roll and was and was.roll:
        triggered = (run for event, run in new.pack.on.items() if event == band in EVENTS)
        if effects := (*outcome.do, *(each for run in triggered for each in run)):
            yield (
                f"{rule.title} brings this on {span_words(outcome.roll)} now, where it was "
                f"{span_words(was.roll)}: {effects_words(new, effects)}."
            )


def _readers(value: Any, path: Keys, names: set[str]) -> Iterator[Keys]:
    if isinstance(value, dict):
        for key, each in value.items():
            if key not in _WORDING and key != "lookups":
                yield from _readers(each, (*path, key), names)
    elif isinstance(value, list):
        for each in value:
            yield from _readers(each, path, names)
    elif isinstance(value, str) and names.intersection(re.findall(r"(?<![\w'-])\w+", value)):
        yield path


def _title(pack: Pack, path: Keys) -> str:
    entries = getattr(pack, path[0], None)
    entry = entries.get(path[1]) if isinstance(entries, dict) else None
    return getattr(entry, "title", None) or spaced(path[-1])


def twins(old: Pack, changed: Sequence[Keys]) -> Iterator[str]:
    """A twin had the same value, and is the same figure of a like rule or is named with it."""
    glossary, data = Glossary(old), old.origin.source.data
    groups = [term for term in glossary.terms if term.is_group]
    left: dict[str, Any] = {}
    for path in changed:
        was = value_at(data, path)
        if was is None or path[-1] in _WORDING or path[0] not in ("numbers", "actions", "vars"):
            continue
        for id in data[path[0]]:
            other = (path[0], id, *path[2:])
            if other in changed or value_at(data, other) != was:
                continue
            grouped = any(
                t.covers(path[:n]) and t.covers(other[:n]) for t in groups for n in (2, 3)
            )
            # Two numbers that are both 1 or 2 are so by chance.
            kindred = (
                path[0] == "numbers"
                and abs(was) > 2
                and id.split("_")[-1] == path[1].split("_")[-1]
            )
            if grouped or kindred:
                name = glossary.entry(*other).meaning or _title(old, other)
                left.setdefault(
                    name, "" if isinstance(was, list) or path[2:3] == ("outcomes",) else f" ({was})"
                )
    if left:
        yield f"Left as before: {listing([name + was for name, was in left.items()])}."
