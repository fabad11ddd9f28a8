"""Items, tags and vars that an adventure asks about but never supplies."""

from collections.abc import Iterator
from functools import cache

from rushlight.content.adventure import Person
from rushlight.content.changes import Adds, Change, SetsOff, Write
from rushlight.content.effects import Effect
from rushlight.content.files import bundled_packs, read_files
from rushlight.content.findings import Finding
from rushlight.content.load import read_pack
from rushlight.content.reader import Reference
from rushlight.content.source import plain_key
from rushlight.content.text import suggest
from rushlight.content.things import Enemy, Library
from rushlight.content.walking import models_in
from rushlight.workshop.check.survey import Survey, finding

# Tags that a hero may have from a burning light, a spell or their kind, under any ruleset.
HERO_TAGS = (
    *("fire", "light", "glow", "darksight", "frost", "acid", "healer"),
    *("flight", "charm", "small", "strong", "breath", "beasts", "spirits"),
)
_MAX_COMPARED = 500
_GIVING_KEYS = ("items", "hidden_items", "give", "place", "drops", "really")


def never_supplied(survey: Survey) -> Iterator[Finding]:
    asked: dict[tuple[str, str], Reference] = {}
    supplied = set(_lent(survey))
    for reference in survey.reading.references:
        if reference.section in ("items", "vars", "tags") and reference.path[-1] != "like":
            if supplies(reference):
                supplied.add((reference.section, reference.id))
            else:
                asked.setdefault((reference.section, reference.id), reference)
    tags = {*HERO_TAGS, *_tags(survey.library), *_tags(survey.adventure)}
    for (section, id), reference in asked.items():
        if (section, id) in supplied or survey.brought(section, id) or survey.in_doubt(id):
            continue
        if section == "items":
            message = f"The item '{id}' is needed here but never given."
            hint = f'Put it in the `items` of a room, or add {{ give = "{id}" }} to an action.'
        elif section == "vars":
            message = f"The var '{id}' is read here but never set."
            hint = f'It always keeps its first value. Add {{ set = "{id}", to = ... }} somewhere.'
        elif id in tags or id in _pack_tags():
            continue
        else:
            message = f"Nothing has the tag '{id}'."
            hint = "Add it to the `tags` of an item."
            if len(tags) <= _MAX_COMPARED:
                hint = suggest(id, sorted(tags), hint)
        yield survey.reading.source.finding(reference.path, message, hint, "warning", value=True)


def _lent(survey: Survey) -> Iterator[tuple[str, str]]:
    """What the entries of its libraries supply."""
    for model in models_in(survey.adventure) if survey.adventure.adventure.uses else ():
        match model:
            case Enemy():
                yield from (("items", id) for id in model.drops)
            case Person():
                yield from (("items", id) for id in model.sells)
            case Effect():
                yield from filter(None, map(_brought, model.does()))


def _brought(change: Change) -> tuple[str, str] | None:
    match change:
        case Adds("items" | "floor", str(id), int(by)) if by > 0:
            return "items", id
        case SetsOff("items", id):
            return "items", id
        case Write("vars", str(id)):
            return "vars", id
    return None


def deeds_never_done(survey: Survey) -> Iterator[Finding]:
    """`did()` sees only earlier runs, so a deed is either recorded here or marked as theirs."""
    recorded = {r.id for r in survey.reading.references if r.section == "deeds" and supplies(r)}
    for id, deed in survey.adventure.deeds.items():
        own = deed.origin.source is survey.reading.source
        if own and not (deed.earlier or id in recorded or survey.in_doubt(id)):
            hint = f'Add {{ deed = "{id}" }} to an action, or earlier = true to the deed.'
            yield finding(deed, f"The deed '{id}' is never recorded.", hint)


def supplies(reference: Reference) -> bool:
    """Whether this use of an id brings the thing about, rather than asking for it."""
    if reference.in_expression:
        return False
    if reference.section != "items":
        return True
    *_, parent, key = (plain_key(part) for part in reference.path if isinstance(part, str))
    return parent == "sells" or key in _GIVING_KEYS


def _tags(library: Library) -> set[str]:
    sections = library.items, library.conditions, library.abilities, library.companions
    entries = (entry for section in (*sections, library.enemies) for entry in section.values())
    return {tag for entry in entries for tag in entry.tags}


@cache
def _pack_tags() -> set[str]:
    """Read only when a tag is found nowhere else, since packs are large."""
    packs = [read_pack(read_files(path)).model for path in bundled_packs().values()]
    return {tag for pack in packs if pack for tag in _tags(pack)}
