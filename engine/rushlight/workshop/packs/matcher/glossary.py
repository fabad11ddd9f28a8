"""What each figure, roll and event says of itself. glossary.txt explains the form.

A pack's own glossary adds to that of the bundled pack with its procedure, so a pack with none is
still understood, and anything that no glossary mentions goes by the words of its id.
"""

import re
from collections.abc import Callable, Iterator
from copy import deepcopy
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any, NamedTuple

from rushlight.content.files import bundled_packs
from rushlight.content.load import standard_library
from rushlight.content.pack import Pack
from rushlight.workshop.packs.edits import Change, Data, Edit, FixError, Keys, dotted, value_at
from rushlight.workshop.packs.folder import glossary_in
from rushlight.workshop.packs.matcher.figures import Figure, figures
from rushlight.workshop.packs.matcher.words import Fit, fit, literal, words
from rushlight.workshop.packs.procedures import habits, lent


class Term(NamedTuple):
    place: str
    """A path in the pack, or a kind of term such as `do`."""
    detail: str
    meaning: str
    names: tuple[str, ...]

    def covers(self, path: Keys) -> bool:
        places = (each for each in self.place.split(",") if each.count(".") == len(path) - 1)
        return any(fnmatchcase(dotted(path), each) for each in places)

    @property
    def is_group(self) -> bool:
        return not self.detail and any(mark in self.place for mark in "*,")


class Match(NamedTuple):
    """One way to read a sentence. It is exact if the words fit exactly and it has no doubts."""

    fit: Fit
    make: Callable[[], Change]
    rank: int = 0
    """Of several exact matches, the sentence means the lowest."""


def _terms(folder: Path) -> Iterator[Term]:
    for number, line in enumerate(glossary_in(folder).splitlines(), 1):
        if line.strip() and not line.lstrip().startswith("#"):
            head, found, tail = line.strip().partition("::")
            if not found:
                form = "PLACE :: what it is ; a name ; another name"
                raise FixError(f"{folder / 'glossary.txt'}:{number}: a line should be '{form}'.")
            place, _, detail = head.partition(" ")
            meaning, *names = (part.strip() for part in tail.split(";"))
            yield Term(place, detail.strip(), meaning, tuple(names))


class Glossary:
    def __init__(self, pack: Pack) -> None:
        self.pack, self.habits = pack, habits(pack)
        own = Path(pack.origin.source.files.folder)
        homes = [own, bundled_packs().get(pack.pack.procedure, own), Path(__file__).parent]
        self.terms = list(dict.fromkeys(term for home in homes for term in _terms(home)))

    def of_kind(self, kind: str) -> list[Term]:
        return [term for term in self.terms if term.place == kind]

    def entry(self, *path: str) -> Term:
        """All that is said of one place."""
        found = [term for term in self.of_kind(dotted(path)) if not term.detail]
        meaning = next((term.meaning for term in found if term.meaning), "")
        return Term(dotted(path), "", meaning, tuple(n for term in found for n in term.names))

    def names(self, section: str, id: str) -> list[str]:
        thing: Any = self.things(section).get(id)
        own = (thing.title, thing.plural, *thing.aliases) if hasattr(thing, "aliases") else ()
        said = self.entry("keys" if section == "damage" else section, id).names
        return [*filter(None, dict.fromkeys(map(literal, (id, *own)))), *said]

    def stated(self, kind: str, text: str, spare: str = "") -> Iterator[tuple[Term, Fit]]:
        """Each term of a kind that the text names, with its N or M (minutes) filled in."""
        given = [f for f in figures(text) if isinstance(f.value, int) and f.value > 0]
        for term in self.of_kind(kind):
            blank = re.search(r"\b[NM]\b", term.detail)
            unsaid = Figure("set", 1, words(text), implied=bool(blank))
            for figure in (*given, unsaid) if blank else (unsaid,):
                found = fit(term.names, figure.rest, term.meaning, spare, entire=True)
                if found and (figure.unit or not blank or blank[0] == "N"):
                    n = int(figure.value)
                    n = self.minutes(n, figure.unit) if blank and blank[0] == "M" else n
                    detail, meaning = (re.sub(r"\b[NM]\b", str(n), each) for each in term[1:3])
                    yield Term(kind, detail, meaning, ()), found + Fit(sure=not figure.implied)

    def written(self, *path: str) -> Any:
        """A copy of a value as the pack's TOML has it, or else the standard library's."""
        if (loan := lent(self.pack, *path[:2])) is not None:
            return deepcopy(value_at(loan, path[2:]))
        homes = (self.pack.origin.source.data, standard_library().origin.source.data)
        home = next((each for each in homes if value_at(each, path[:2]) is not None), {})
        return deepcopy(value_at(home, path))

    def things(self, section: str) -> dict[str, Any]:
        return getattr(standard_library(), section, {}) | getattr(self.pack, section, {})

    def setting(self, path: Keys, values: Data) -> tuple[Edit, ...]:
        """Sets keys of a table, first copying it into the pack if it is the library's."""
        library = getattr(standard_library(), path[0], ()) if len(path) == 2 else ()
        if path[-1] in library and path[1] not in getattr(self.pack, path[0]):
            return (Edit(path, self.written(*path) | values),)
        return tuple(Edit((*path, key), value) for key, value in values.items())

    def unused_id(self, condition: str) -> str:
        id = condition.lower().replace(" ", "-")
        return self.unused_id(f"{id} too") if id in self.things("conditions") else id

    def minutes(self, count: int, unit: str) -> int:
        a_round = self.pack.numbers["round_minutes"]
        return count * {"h": 60, "d": 1440, "r": a_round, "t": a_round}.get(unit[:1], 1)


def already(rule: str) -> Change:
    return Change(f"That is already the rule. {rule}", ())
