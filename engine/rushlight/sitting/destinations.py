"""Where a hero can go from town, and how the player names it."""

from collections.abc import Callable, Sequence
from contextlib import suppress

from msgspec import Struct, structs

from rushlight.content import shelf
from rushlight.content.adventure import Adventure
from rushlight.content.files import bundled_adventures, bundled_packs
from rushlight.content.load import load_adventure, load_pack
from rushlight.errors import RushlightError
from rushlight.game.hero.packing import PackedHero
from rushlight.game.kernel.lines import Line
from rushlight.game.kernel.nouns import Noun, matches, words
from rushlight.game.kernel.registry import Choice
from rushlight.journal.records import Chapter
from rushlight.journal.run import DEPART
from rushlight.play.frames import Frame

FIRST_ADVENTURE = "the-chandlers-cellar"

_GOING = frozenset(("set", "depart", "leave", "go", "head", "travel", "journey", "ride", "walk"))
_TOWARD = frozenset(("out", "off", "forth", "on", "town", "for", "to", "toward", "towards"))


class Destination(Struct, frozen=True):
    id: str
    """That of the adventure which `load` gives."""
    title: str
    blurb: str
    load: Callable[[], Adventure]
    """Called only once it is chosen, so it may generate the adventure."""
    note: str = ""
    """For a rumour: its depth, danger and prize."""
    listed: bool = True


class Career(Struct, frozen=True):
    """A hero between adventures. It is in the save's header, so it is the same after a resume."""

    hero: PackedHero
    past: tuple[Chapter, ...]
    seed: str

    @property
    def wins(self) -> int:
        return sum(not chapter.lesser for chapter in self.past)


Destinations = Callable[[Career], Sequence[Destination]]
"""What town offers a hero, best first."""


def known_adventures() -> list[Destination]:
    """Those that can be played by id, the first adventure first. A faulty one is left out."""
    bundled = sorted(bundled_adventures().items(), key=lambda pair: pair[0] != FIRST_ADVENTURE)
    found: dict[str, Destination] = {}
    for _, path in (*bundled, *shelf.installed("adventure").items()):
        with suppress(RushlightError):
            found.setdefault((place := destination(load_adventure(path))).id, place)
    return list(found.values())


def destination(adventure: Adventure) -> Destination:
    return Destination(adventure.id, adventure.title, adventure.adventure.blurb, lambda: adventure)


def known_rules() -> list[str]:
    """As `load_pack` takes them. A faulty one is left out."""
    found = sorted(bundled_packs(), key=lambda id: id != "core")
    for path in shelf.installed("pack").values():
        with suppress(RushlightError):
            load_pack(path)
            found.append(str(path))
    return found


def something_new(career: Career) -> list[Destination]:
    """The adventures not yet played, then three rumours. The rest can still be named."""
    from rushlight.sitting.rumours import rumours  # a first prompt needs no generator

    played, known = {chapter.adventure for chapter in career.past}, known_adventures()
    fresh = [place for place in known if place.id not in played]
    # The first adventure teaches what a winner knows, so it is not theirs by default.
    last = [place for place in fresh if place.id == FIRST_ADVENTURE]
    again = [structs.replace(place, listed=False) for place in known if place.id in played]
    return [*(place for place in fresh if place not in last), *rumours(career), *last, *again]


def with_destinations(frame: Frame, places: Sequence[Destination], bound_for: str) -> Frame:
    """A frame in town, with a choice for each place after the game's own way out."""
    depart = next((choice for choice in frame.choices if (choice.command,) == DEPART), None)
    if depart is None:
        return frame
    choices = list(frame.choices)
    offered = {choice.command for choice in choices}
    for place in places:
        if place.id == bound_for and not depart.label.endswith(place.note):
            label = f"{depart.label}. {place.note}"
            choices[choices.index(depart)] = structs.replace(depart, label=label)
        elif place.id != bound_for and place.listed and _command(place) not in offered:
            choices.append(_choice(depart, place))
    return structs.replace(frame, choices=choices)


def _choice(depart: Choice, place: Destination) -> Choice:
    label = ". ".join(filter(None, (f"Set out for {place.title}", place.note)))
    return structs.replace(depart, command=_command(place), label=label, default=False, phrases=())


def gossip(places: Sequence[Destination]) -> list[Line]:
    """What is said of each place on offer."""
    told = (place for place in places if place.listed and place.blurb)
    return [Line("speech", f"{place.title}: {place.blurb}") for place in told]


def _command(place: Destination) -> str:
    return f"set out for {place.id}"


def named(text: str, frame: Frame, places: Sequence[Destination]) -> list[Destination] | None:
    """The places that a line may be setting out for. None if it names no place at all."""
    numbered = {str(n): choice.command for n, choice in enumerate(frame.choices, 1)}
    text = numbered.get(text.lstrip("0"), text)
    if exact := [place for place in places if _command(place) == text]:
        return exact
    if any(text == choice.command for choice in frame.choices):
        return None
    said = list(words(text))
    if not said or said[0] not in _GOING:
        return None
    verb = said.pop(0)
    link = []
    while said and said[0] in _TOWARD:
        link.append(said.pop(0))
    if not said:
        return None
    found = {each.id for each in matches(said, [Noun(p.id, p.title, (p.id,)) for p in places])}
    # "go to the healer" is the game's to answer, but "set out for" can only mean an adventure.
    if found or verb == "depart" or "for" in link or link[:1] in (["out"], ["off"]):
        return [place for place in places if place.id in found]
    return None
