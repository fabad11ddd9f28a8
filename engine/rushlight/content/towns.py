"""The town that every ruleset shares, and all that a hero brings to it."""

from functools import cache, lru_cache
from pathlib import Path

from rushlight.content import load
from rushlight.content.adventure import SharedLibrary
from rushlight.content.fields import Entry, Model, Name, PersonId, Whole
from rushlight.content.files import Files, read_files
from rushlight.content.things import Named
from rushlight.content.trials import Action, Prose


class Service(Action, frozen=True, kw_only=True):
    """Something to do in town. It takes no roll and no time."""

    price: Whole = 0


class Quarter(Named, frozen=True, kw_only=True):
    """A part of town. It has a menu of its own, so that the square's stays short."""

    label: Name
    say: tuple[Name, ...]
    lists: tuple[Name, ...] = ()
    """The game's own commands whose choices are listed here, such as `buy`."""
    people: tuple[PersonId, ...] = ()
    services: dict[str, Service] = {}


class Retirement(Entry, frozen=True, kw_only=True):
    name: Name
    price: Whole = 0
    text: Prose


class Remains(Model, frozen=True, kw_only=True):
    """The words for a dead hero's bones, and for the token that lies with them."""

    epitaph: Name = ""
    token: Name = "$name"
    aliases: tuple[Name, ...] = ()
    tags: tuple[Name, ...] = ()
    text: Name = ""
    taken: Name = ""


class Town(SharedLibrary, frozen=True, kw_only=True):
    quarters: dict[str, Quarter] = {}
    retirements: dict[str, Retirement] = {}
    remains: Remains = Remains()


class Carried(Town, frozen=True, kw_only=True):
    """The town, with the hero's keepsakes among its entries."""

    did: dict[str, str] = {}
    """The deeds of earlier runs, each with its words, if it has any."""


@cache
def todays_town() -> dict[str, str]:
    """Its files. A save holds them, so that a later town cannot change the run."""
    return read_files(Path(__file__).with_name("town")).texts


@lru_cache(maxsize=2)
def read_town(pages: tuple[tuple[str, str], ...]) -> Town:
    if not pages:
        return Town()
    return load.read_library_as(Town, Files(dict(pages))).sound()
