"""What each figure, roll and event says of itself. glossary.txt explains the form.

A pack's own glossary adds to that of the bundled pack with its procedure, so a pack with none is
still understood, and anything that no glossary mentions goes by the words of its id.
"""

from collections.abc import Callable, Iterator
from copy import deepcopy
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any, NamedTuple

from rushlight.content.files import bundled_packs
from rushlight.content.load import standard_library
from rushlight.content.pack import Pack
from rushlight.content.things import Thing
from rushlight.workshop.packs.edits import Change, Data, Edit, FixError, Keys, dotted, value_at
from rushlight.workshop.packs.folder import glossary_in
from rushlight.workshop.packs.matcher.words import Fit, literal
from rushlight.workshop.packs.procedures import habits, lent


class Term(NamedTuple):
    place: str
    """A path in the pack, or a kind of term such as `do`."""
    detail: str
    meaning: str
    names: tuple[str, ...]

    def covers(self, path: Keys) -> bool:
        return any(
            each.count(".") == len(path) - 1 and fnmatchcase(dotted(path), each)
            for each in self.place.split(",")
        )

    @property
    def is_group(self) -> bool:
        return not self.detail.startswith("each") and any(mark in self.place for mark in "*,")


class Match(NamedTuple):
    """One way to read a sentence. It is exact if the words fit exactly and it has no doubts."""

    fit: Fit
    make: Callable[[], Change]
    doubts: tuple[str, ...] = ()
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

    def names(self, section: str, thing: Thing) -> list[str]:
        own = map(literal, (thing.id, thing.title, thing.plural, *thing.aliases))
        return [*filter(None, dict.fromkeys(own)), *self.entry(section, thing.id).names]

    def written(self, *path: str) -> Any:
        """A copy of a value as the pack's TOML has it, or else the standard library's."""
        if (loan := lent(self.pack, *path[:2])) is not None:
            return deepcopy(value_at(loan, path[2:]))
        homes = (self.pack.origin.source.data, standard_library().origin.source.data)
        home = next((each for each in homes if value_at(each, path[:2]) is not None), {})
        return deepcopy(value_at(home, path))

    def things(self, section: str) -> dict[str, Any]:
        return getattr(standard_library(), section, {}) | getattr(self.pack, section, {})

    def overriding(self, section: str, id: str, values: Data) -> list[Edit]:
        """Sets keys of an entry, first copying it into the pack if it is the library's."""
        if id in getattr(self.pack, section):
            return [Edit((section, id, key), value) for key, value in values.items()]
        entry = self.written(section, id) | values
        return [Edit((section, id), {k: v for k, v in entry.items() if v is not None})]

    def unused_id(self, condition: str) -> str:
        id = condition.lower().replace(" ", "-")
        return self.unused_id(f"{id} too") if id in self.things("conditions") else id

    def minutes(self, count: int, unit: str) -> int:
        a_round = self.pack.numbers["round_minutes"]
        return count * {"h": 60, "d": 1440, "r": a_round, "t": a_round}.get(unit[:1], 1)


def already(rule: str) -> Change:
    return Change(f"That is already the rule. {rule}", ())
