"""What a sentence may call the things in a pack."""

import re
from collections.abc import Iterator, Sequence
from copy import deepcopy
from typing import Any, NamedTuple

from rushlight.content.load import standard_library
from rushlight.content.pack import Outcome, Pack, Rule
from rushlight.content.text import listing, spaced
from rushlight.content.things import Thing
from rushlight.workshop.packs.edits import Data, Edit, FixError, Keys, value_at
from rushlight.workshop.packs.grammar.words import literal, phrase, says
from rushlight.workshop.packs.procedures import habits


class Moment(NamedTuple):
    """An action, or one of its outcomes."""

    rule: Rule
    outcome: Outcome | None = None

    @property
    def path(self) -> Keys:
        return ("actions", self.rule.id, *(("outcomes", self.outcome.id) if self.outcome else ()))

    def __str__(self) -> str:
        title = self.rule.title
        return f"'{spaced(self.outcome.id)}' on {title}" if self.outcome else title


def is_offered(pack: Pack, rule: Rule) -> bool:
    """Whether the player chooses it from a menu."""
    return bool(rule.at) or rule.id.startswith(habits(pack).prefixes)


def written(pack: Pack, *path: str) -> Any:
    """A value as the pack's TOML has it."""
    return value_at(pack.origin.source.data, path)


def nicknames(pack: Pack, *path: str) -> tuple[str, ...]:
    return habits(pack).names.get(".".join(path), ())


def thing_names(thing: Thing) -> list[str]:
    names = (thing.id, thing.title, thing.plural, *thing.aliases)
    return [name for name in dict.fromkeys(map(literal, names)) if phrase(name).required]


def action_names(pack: Pack, rule: Rule) -> list[str]:
    """`Morale Check` is also `morale` and `morale roll`."""
    names = [literal(rule.id), literal(rule.title)]
    names += [re.sub(r"(?<=\w) (roll|check)$", "", name) for name in names]
    names = [name for name in dict.fromkeys(names) if phrase(name).required]
    return [f"{name} (roll)" for name in (*names, *nicknames(pack, "actions", rule.id))]


def things(pack: Pack, section: str) -> dict[str, Any]:
    """The pack's entries over the standard library's."""
    return {**getattr(standard_library(), section), **getattr(pack, section)}


def entry_of(pack: Pack, section: str, id: str) -> Data:
    """A copy of an entry as it is written, in the pack or else in the standard library."""
    own = written(pack, section, id)
    entry: Data = standard_library().origin.source.data[section][id] if own is None else own
    return deepcopy(entry)


def overriding(pack: Pack, section: str, id: str, values: Data) -> list[Edit]:
    """Sets keys of an entry, first copying that into the pack if it is the standard library's."""
    if id in getattr(pack, section):
        return [Edit((section, id, key), value) for key, value in values.items()]
    return [Edit((section, id), entry_of(pack, section, id) | values)]


def moment(
    pack: Pack,
    said: Sequence[str],
    idle: str = "",
    *,
    outcome: bool | None = None,
    usually: str = "",
) -> Moment | None:
    """The one action or outcome that these words name. `outcome` asks for one, or bars one.

    Any of the `idle` words may be there as well. An unowned critical is that of `usually`.
    """
    spare = f"({idle})"
    found = dict.fromkeys(_moments(pack, said, spare))
    named = [_at(pack, ids) for ids in found if outcome is None or outcome == bool(ids[1])]
    # "Rest" is the action of that name, before it is a nickname or another's outcome.
    whole = [m for m in named if not m.outcome and says(f"{literal(m.rule.title)} {spare}", said)]
    usual = [m for m in named if m.outcome and m.rule.id in habits(pack).standard]
    critical = [m for m in usual if m.path == ("actions", usually, "outcomes", "critical")]
    named = whole or critical or usual or named
    if len(named) > 1:
        raise FixError(f"That could mean {listing(list(map(str, named)), 'or')}. Say which.")
    return named[0] if named else None


def _at(pack: Pack, ids: tuple[str, str]) -> Moment:
    rule = pack.actions[ids[0]]
    return Moment(rule, rule.outcomes.get(ids[1]))


def _moments(pack: Pack, said: Sequence[str], spare: str) -> Iterator[tuple[str, str]]:
    for rule in pack.actions.values():
        names = action_names(pack, rule)
        if rule.id in habits(pack).standard:
            names.append("roll")
        if any(says(f"{name} {spare}", said) for name in names):
            yield rule.id, ""
        for id in rule.outcomes:
            for called in (literal(id), *nicknames(pack, "outcomes", id)):
                if phrase(called).rest(said) is None:
                    continue
                ways = (f"{name} {called} (result|outcome) {spare}" for name in ("(roll)", *names))
                if phrase(called).required and any(says(way, said) for way in ways):
                    yield rule.id, id
