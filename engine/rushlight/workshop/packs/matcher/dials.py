"""Every figure in a pack that a sentence can turn, with what it is and what it is called."""

import re
from collections.abc import Callable, Iterator, Sequence
from enum import IntEnum, auto
from functools import lru_cache, partial
from typing import Any, NamedTuple

from rushlight.content.pack import Rule, Var
from rushlight.content.standard import IDS
from rushlight.content.text import spaced
from rushlight.game.kernel.scope import Blank
from rushlight.workshop.packs.edits import Edit, Keys, listed
from rushlight.workshop.packs.enforcement import is_pool
from rushlight.workshop.packs.matcher.figures import Value
from rushlight.workshop.packs.matcher.glossary import Glossary, Term
from rushlight.workshop.packs.matcher.moments import action_names
from rushlight.workshop.packs.matcher.words import DICE, literal
from rushlight.workshop.packs.quotes import requoted, time_words

_LASTS = "(last|long|take|time|length|duration)"


class Rank(IntEnum):
    NUMBER = auto()
    ENTRY = auto()
    VAR = auto()
    BARE_VAR = auto()
    FORMULA = auto()
    ACTION = auto()
    PART = auto()


class Dial(NamedTuple):
    label: str
    path: Keys
    value: Value
    names: Sequence[str] = ()
    rank: Rank = Rank.NUMBER
    write: Callable[[Value], Sequence[Edit]] | None = None
    """Left out: the value goes at `path`."""
    minutes: bool = False
    modifier: bool = False
    """It is added to something, so '+2' is its value and not a step."""
    penalty: bool = False
    """It is taken from something, so '-2' is a value of 2."""
    rolls: bool = False
    """It may be dice."""
    least: int | None = None
    set_by: Sequence[str] | None = None
    """If given, only these names set it, and the rest shift it: "AC is 15" is not +15."""
    members: Sequence["Dial"] = ()
    """It stands for all of these."""


@lru_cache(maxsize=4)
def dials(glossary: Glossary) -> list[Dial]:
    pack = glossary.pack
    found = [_number(glossary, id) for id in pack.numbers]
    found += (_formula(glossary, id) for id in pack.formulas if id != "critical_damage")
    found += _lookups(glossary)
    found += (dial for var in pack.vars.values() for dial in _var(glossary, var))
    found += (dial for rule in pack.actions.values() for dial in _action(glossary, rule))
    found += () if "damage" in glossary.habits.unread else _damage_tables(glossary)
    for term in glossary.terms:
        if term.detail.startswith("each"):
            found += _of_entries(glossary, term)
        elif term.place.startswith("formulas.") and term.detail:
            found += _within_formula(glossary, term)
        elif term.is_group and (members := {d.path: d for d in found if term.covers(d.path)}):
            first, *_ = every = [d for d in members.values() if not d.members]
            group = first._replace(label=term.meaning, path=(), names=term.names, members=every)
            found.append(group._replace(rank=Rank.ENTRY))
    return found


def _label(glossary: Glossary, path: Keys) -> str:
    own = re.sub(r"\b(?:dc|ac|hp|xp)\b", lambda found: found[0].upper(), spaced(path[-1]))
    return glossary.entry(*path).meaning or own


def _number(glossary: Glossary, id: str) -> Dial:
    parts, value, known = literal(id).split(), glossary.pack.numbers[id], glossary.habits
    minutes = "minutes" in parts or id.endswith("warning") or id == "light_bonus"
    own = " ".join(part for part in parts if part != "minutes")
    own += f" {_LASTS}" if minutes else " (ivory)" if "price" in parts else ""
    own += f" ({known.burdens[0]})" if "cost" in parts and known.burdens else ""
    counting = minutes or bool({"cost", "price", "max", "size", "weeks", "slots"} & set(parts))
    return Dial(
        _label(glossary, ("numbers", id)),
        ("numbers", id),
        value,
        [own, *glossary.entry("numbers", id).names],
        minutes=minutes,
        modifier=value < 0 or id in known.added or bool({"bonus", "ac"} & set(parts)),
        penalty="penalty" in parts and value >= 0,
        least=int(id == "round_minutes") if counting and "bonus" not in parts else None,
        set_by=[own] if id in known.by_step else None,
    )


def _formula(glossary: Glossary, id: str) -> Dial:
    path = ("formulas", id)
    names = [f"{literal(id)} (formula)", *glossary.entry(*path).names]
    dial = _following(glossary, path, _label(glossary, path), rolls=True)
    return dial._replace(names=names, rank=Rank.FORMULA)


def _within_formula(glossary: Glossary, term: Term) -> Iterator[Dial]:
    """One figure of a formula: the N of `max(str, N)`, or what it gives `at level 3`."""
    path, pack = tuple(term.place.split(".")), glossary.pack
    if (formula := pack.formulas.get(path[1])) is None:
        return
    dial = Dial(term.meaning, path, 0, term.names, Rank.PART)
    pattern = re.escape(term.detail).replace("N", f"({DICE}|\\d+)")
    if case := re.fullmatch(r"at (\w+) (\d)", term.detail):
        input, n = case[1], int(case[2])
        now = formula.evaluate(Blank(pack, **{input: n}))
        there = f"max(0, min({input} - {n - 1}, {n + 1} - {input}))"

        def bent(value: Value) -> list[Edit]:
            step = int(value) - now
            return [Edit(path, f"{formula} {'+' if step > 0 else '-'} {abs(step)} * {there}")]

        yield dial._replace(value=now, write=bent, least=0)
    elif "N" in term.detail and (found := re.search(pattern, formula.text)):

        def filled(value: Value) -> list[Edit]:
            return [
                Edit(path, formula.text.replace(found[0], term.detail.replace("N", f"{value}")))
            ]

        rolls = "d" in found[1]
        yield dial._replace(value=found[1] if rolls else int(found[1]), write=filled, rolls=rolls)


def _following(glossary: Glossary, path: Keys, label: str, *, rolls: bool) -> Dial:
    """The dial for a value, or for the var or number that it merely names."""
    seen, pack = {path}, glossary.pack
    while isinstance(value := glossary.written(*path), str):
        if value in pack.numbers and value not in pack.vars:
            return _number(glossary, value)
        if value not in pack.vars or ("vars", value, "start") in seen:
            break
        path, label, rolls = ("vars", value, "start"), f"starting {pack.vars[value].title}", True
        seen.add(path)
    return Dial(label, path, value or 0, rolls=rolls)


def _lookups(glossary: Glossary) -> Iterator[Dial]:
    def write(path: Keys, kind: type[Value], value: Value) -> list[Edit]:
        return [Edit(path, kind(value))]  # A lookup of dice holds text, even for a flat amount.

    for id, lookup in glossary.pack.lookups.items():
        signed = any(isinstance(value, int) and value < 0 for value in lookup.values())
        for key, value in lookup.items():
            if isinstance(value, str) and not re.fullmatch(DICE, value):
                continue
            path, tables = ("lookups", id, key), (literal(id), *glossary.entry("lookups", id).names)
            keys = (literal(key), key.replace("-", " "), *glossary.entry("keys", key).names)
            label = f"{_label(glossary, path[:2])} for {spaced(key)}"
            names = [f"{key} {table}" for key in keys for table in tables]
            dial = Dial(label, path, value, names, Rank.ENTRY, partial(write, path, type(value)))
            yield dial._replace(modifier=signed, rolls=isinstance(value, str))


def _damage_tables(glossary: Glossary) -> Iterator[Dial]:
    def write(id: str, step: Value) -> list[Edit]:
        return [
            Edit(("damage", id), [max(0, n + int(step)) for n in glossary.written("damage", id)])
        ]

    for id in glossary.things("damage"):
        names = [f"{n} damage (deal)" for n in (literal(id), *glossary.entry("keys", id).names)]
        label = f"the amount added to all {spaced(id)} damage"
        yield Dial(label, ("damage", id), 0, names, Rank.ENTRY, partial(write, id), set_by=())


def _var(glossary: Glossary, var: Var) -> Iterator[Dial]:
    def called(*ways: str) -> list[str]:
        return [way.format(name) for name in glossary.names("vars", var) for way in ways]

    start = _following(glossary, ("vars", var.id, "start"), f"starting {var.title}", rolls=True)
    if var.max:
        top = _following(glossary, ("vars", var.id, "max"), f"maximum {var.title}", rolls=False)
        ways = ("max {} (hold|start|track|carry)", "{} box|track (box|long|max)")
        yield top._replace(names=called(*ways, "hold|bank|stack {} (up|max|once)"), rank=Rank.VAR)
    yield start._replace(names=called("start {} (out|off|roll|score|play)"), rank=Rank.VAR)
    # A bare "Stamina" is its start. A track that starts empty has no such plain meaning.
    if var.start and start.value:
        yield start._replace(names=called("{} (roll|score)"), rank=Rank.BARE_VAR)


def _action(glossary: Glossary, rule: Rule) -> Iterator[Dial]:
    def called(ending: str) -> list[str]:
        return [f"{name} {ending}" for name in action_names(glossary, rule)]

    def dial(what: str, *keys: str, ending: str) -> Dial:
        path = ("actions", rule.id, *keys)
        value = glossary.written(*path) or 0
        return Dial(f"{rule.title}'s {what}", path, value, called(ending), Rank.ACTION)

    if rule.at:
        yield dial("time", "minutes", ending=_LASTS)._replace(minutes=True, least=0)
    if is_pool(glossary.pack, rule):
        pool = dial("pool", "pool", ending="dice|pool (use|dice)")
        fixed = rule.pool and re.match(r"\d", str(pool.value))
        yield pool._replace(set_by=None if fixed else called("pool (dice)"))
    if rule.dice or rule.pool:
        bonus = dial("bonus", "bonus", ending="(bonus|penalty|modifier|result)")
        yield bonus._replace(set_by=called("bonus|modifier"))
    if rule.save:
        yield dial("target", "save", "against", ending="dc|target (save|check|number)")


def _of_entries(glossary: Glossary, term: Term) -> Iterator[Dial]:
    """A figure that each item, condition, enemy or the like has."""
    section, _, key = term.place.split(".", 2) if term.place.count(".") > 1 else ("", "", "")
    flags, priced = term.detail.split(), section == "town"
    if section in glossary.habits.unread:
        return
    for thing in glossary.things("items" if priced else section).values():
        if {"harm", "trauma"} & set(getattr(thing, "tags", ())) or thing.id == IDS.encumbered:
            continue  # Play gives and lifts these itself, whatever the clock says.
        path = ("town", "sells", thing.id) if priced else (section, thing.id, key)
        value = glossary.pack.town.sells.get(thing.id) if priced else getattr(thing, key, None)
        if key == "heal":
            heals = [each[key] for each in _uses(glossary, thing.id) if key in each]
            value = heals[0] if len(heals) == 1 else None
        if not (isinstance(value, int | str) and value) and "always" not in flags:
            continue
        names = [n.replace("{}", own) for n in term.names for own in glossary.names(section, thing)]
        yield Dial(
            term.meaning.replace("{}", thing.some() if hasattr(thing, "burns") else thing.title),
            path,
            value or 0,
            [f"?{name}" for name in names] if value is None else names,
            Rank.ENTRY,
            None if priced else partial(_in_entry, glossary, path),
            minutes="minutes" in flags,
            rolls=key == "heal",
            least=int("positive" in flags),
        )


def _uses(glossary: Glossary, item: str) -> list[Any]:
    return listed(glossary.written("items", item, "use"))


def _in_entry(glossary: Glossary, path: Keys, value: Value) -> list[Edit]:
    section, id, key = path
    if key == "heal":
        use = [each | {key: value} if key in each else each for each in _uses(glossary, id)]
        return glossary.overriding(section, id, {"use": use})
    entry, values = glossary.written(section, id), {key: value}
    if key in ("burns", "minutes") and isinstance(entry.get("text"), str) and entry.get(key):
        values["text"] = requoted(entry["text"], time_words(entry[key]), time_words(int(value)))
    return glossary.overriding(section, id, values)
