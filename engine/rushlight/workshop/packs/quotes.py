"""Keeping a pack's help and descriptions true: quotes.toml lists the figures that they quote."""

import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

import tomli

from rushlight.content.load import standard_library
from rushlight.content.pack import Pack
from rushlight.content.text import capital, counted
from rushlight.workshop.packs.edits import Edit, listed, value_at

_WORDS = "no one two three four five six seven eight nine ten eleven twelve"
_FIELD = re.compile(r"\{([\w.-]+)(?::([^}]+))?\}")
_SECTIONS = ("help", "actions", "vars")


def number_word(number: int) -> str:
    return _WORDS.split()[number] if 0 <= number <= 12 else str(number)


def time_words(minutes: int) -> str:
    if minutes in (30, 60):
        return "half an hour" if minutes == 30 else "an hour"
    hours = minutes and not minutes % 60
    size, unit = (minutes // 60, "hour") if hours else (minutes, "minute")
    return counted(size, unit).replace(str(size), number_word(size))


def requoted(text: str, old: str, new: str) -> str:
    """The text with one phrase put for another, also where it starts a sentence."""

    def put(found: re.Match[str]) -> str:
        return new if found[0] == old else capital(new)

    ways = "|".join(map(re.escape, (old, capital(old))))
    return re.sub(rf"(?<![\w-])(?:{ways})(?![\w-])", put, text)


@cache
def templates(procedure: str) -> list[str]:
    written = tomli.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
    return [each for key, said in written.items() if procedure in key.split("-") for each in said]


def retellings(old: Pack, new: Pack) -> Iterator[Edit]:
    """The edits that make the new pack's texts quote its own figures."""
    pairs = [(quote(old, each), quote(new, each)) for each in templates(new.pack.procedure)]
    stale = [(was, now) for was, now in pairs if was and now and was != now]
    for section in _SECTIONS if stale else ():
        for id in getattr(new, section):
            path = (section, id, "text")
            if isinstance(text := value_at(new.origin.source.data, path), str):
                told = text
                for was, now in stale:
                    told = requoted(told, was, now)
                if told != text:
                    yield Edit(path, told)


def quote(pack: Pack, template: str) -> str:
    """The phrase with this pack's figures in it. Empty if it lacks one of them."""
    try:
        return _FIELD.sub(lambda field: _worded(pack, _figure(pack, field[1]), field[2]), template)
    except (TypeError, ValueError):
        return ""


def _figure(pack: Pack, place: str) -> Any:
    path = tuple(place.split(".")) if "." in place else ("numbers", place)
    data = pack.origin.source.data
    if path[-2] == "do":
        effects = listed(value_at(data, path[:-1]))
        about = next(
            (each for each in effects if path[-1] in (*each, each.get("add"), each.get("take"))),
            None,
        )
        return about and about.get(path[-1], about.get("by", about.get("count", 1)))
    if path[0] == "actions" and len(path) == 4 and path[2] == "on":
        path = (*path[:2], "outcomes", path[3], "roll")
    own = value_at(data, path)
    return value_at(standard_library().origin.source.data, path) if own is None else own


def _worded(pack: Pack, value: Any, how: str | None) -> str:
    """A ValueError or TypeError means that the value is not one to word in this way."""
    match how:
        case "word":
            return number_word(int(value or 0))
        case "time":
            return time_words(int(value))
        case "every":
            return time_words(int(value)).replace("half an", "half").removeprefix("an ")
        case "rounds":
            rounds = int(value) // max(1, pack.numbers.get("round_minutes", 1))
            return counted(rounds, "round").replace(str(rounds), number_word(rounds))
        case "signed":
            return f"{int(value):+}"
        case "all":
            return "all" if value is None else str(value)
        case "critical":
            return critical_words(str(value))
        case "base":
            return str(int(str(value).split()[0]))
        case "die":
            return re.sub(r"^1d", "d", str(value))
    if value is None:
        raise ValueError(how)
    return str(value).upper() if how == "upper" else str(value)


_CRITICAL = {
    "rolled": "the roll",
    "again": "a second roll",
    "maximum": "the most the weapon can deal",
    "max(rolled, again)": "the better of two rolls",
}


def critical_words(formula: str) -> str:
    said = re.sub("|".join(map(re.escape, reversed(_CRITICAL))), lambda m: _CRITICAL[m[0]], formula)
    return said.replace(" + ", " plus ").replace(" * ", " times ").replace(" - ", " less ")
