"""Every figure in a pack that a sentence can turn, with the phrases that name it."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from enum import IntEnum, auto
from functools import partial
from typing import NamedTuple

from rushlight.content.pack import Pack, Rule, Var
from rushlight.content.text import listing, spaced
from rushlight.workshop.packs.edits import Edit, Keys, listed
from rushlight.workshop.packs.enforcement import is_pool, reads
from rushlight.workshop.packs.grammar.figures import Value
from rushlight.workshop.packs.grammar.names import (
    action_names,
    entry_of,
    nicknames,
    overriding,
    thing_names,
    things,
    written,
)
from rushlight.workshop.packs.grammar.words import DICE, literal
from rushlight.workshop.packs.procedures import habits
from rushlight.workshop.packs.quotes import requoted, time_words

_LASTS = "(last|long|take|time|length|duration)"


class Rank(IntEnum):
    """A sentence that fits dials of several ranks means the first."""

    NUMBER = auto()
    ENTRY = auto()
    VAR = auto()
    BARE_VAR = auto()
    FORMULA = auto()
    ACTION = auto()


class Dial(NamedTuple):
    label: str
    value: Value
    phrases: Sequence[str]
    write: Callable[[Value], Sequence[Edit]]
    minutes: bool = False
    modifier: bool = False
    """It is added to something, so '+2' is its value and not a step."""
    penalty: bool = False
    """It is taken from something, so '-2' is a value of 2."""
    rolls: bool = False
    """It may be dice."""
    least: int | None = None
    """Below this it would mean nothing."""
    set_by: Sequence[str] | None = None
    """If given, only these phrases set it, and the rest shift it: "AC is 15" is not +15."""
    protects: bool = False
    """It is added to damage against the wearer, so that less is better."""
    unset: str = ""
    """What a value of 0 stands for."""
    rank: Rank = Rank.NUMBER


def dials(pack: Pack) -> Iterator[Dial]:
    yield from (_number(pack, id) for id in pack.numbers)
    yield from (_formula(pack, id) for id in pack.formulas if id != "critical_damage")
    yield from _lookups(pack)
    for var in pack.vars.values():
        yield from _var(pack, var)
    yield from _scores(pack)
    for rule in pack.actions.values():
        yield from _action(pack, rule)
    yield from _rests(pack)
    yield from _durations(pack)
    yield from _remedies(pack)
    yield from _prices(pack)


def _at(*paths: Keys) -> Callable[[Value], list[Edit]]:
    return lambda value: [Edit(path, value) for path in paths]


def _label(id: str) -> str:
    return re.sub(r"\b(?:dc|ac|hp|xp)\b", lambda found: found[0].upper(), spaced(id))


def _number(pack: Pack, id: str) -> Dial:
    parts, value = literal(id).split(), pack.numbers[id]
    minutes = "minutes" in parts or id.endswith("warning") or id == "light_bonus"
    name = " ".join(part for part in parts if part != "minutes")
    own = name + f" {_LASTS}" * minutes + " (ivory)" * ("price" in parts)
    own += f" ({'|'.join(habits(pack).burdens[:1])})" * ("cost" in parts)
    counting = minutes or bool({"cost", "price", "max", "size", "weeks", "slots"} & set(parts))
    return Dial(
        _label(id),
        value,
        [own, *nicknames(pack, "numbers", id)],
        _at(("numbers", id)),
        minutes,
        modifier=value < 0 or id in habits(pack).added or bool({"bonus", "ac"} & set(parts)),
        penalty="penalty" in parts and value >= 0,
        least=int(id == "round_minutes") if counting and "bonus" not in parts else None,
        set_by=[own] if id in habits(pack).by_step else None,
        protects=id in habits(pack).protections,
    )


def _formula(pack: Pack, id: str) -> Dial:
    phrases = [f"{literal(id)} (formula)", *nicknames(pack, "formulas", id)]
    return _following(pack, ("formulas", id), _label(id), rolls=True)._replace(
        phrases=phrases, rank=Rank.FORMULA
    )


def _following(pack: Pack, path: Keys, label: str, *, rolls: bool) -> Dial:
    """The dial for a value, or for the var or number that it merely names."""
    seen = {path}
    while isinstance(value := written(pack, *path), str):
        if value in pack.numbers and value not in pack.vars:
            return _number(pack, value)
        if value not in pack.vars or ("vars", value, "start") in seen:
            break
        path, label, rolls = ("vars", value, "start"), f"starting {pack.vars[value].title}", True
        seen.add(path)
    return Dial(label, value or 0, (), _at(path), rolls=rolls)


def _lookups(pack: Pack) -> Iterator[Dial]:
    for id, lookup in pack.lookups.items():
        signed = any(isinstance(value, int) and value < 0 for value in lookup.values())
        for key, value in lookup.items():
            if isinstance(value, str) and not re.fullmatch(DICE, value):
                continue
            names = (literal(id), *nicknames(pack, "lookups", id))
            yield Dial(
                f"{spaced(id)} for {spaced(key)}",
                value,
                [f"{literal(key)} {name}" for name in names],
                partial(_in_lookup, ("lookups", id, key), type(value)),
                modifier=signed,
                rolls=isinstance(value, str),
                protects=id in habits(pack).protections,
                rank=Rank.ENTRY,
            )


def _in_lookup(path: Keys, kind: type[Value], value: Value) -> list[Edit]:
    """A lookup of dice holds text, even for a flat amount."""
    return [Edit(path, kind(value))]


def _var(pack: Pack, var: Var) -> Iterator[Dial]:
    names = [*thing_names(var), *nicknames(pack, "vars", var.id)]
    start = _following(pack, ("vars", var.id, "start"), f"starting {var.title}", rolls=True)
    yield start._replace(
        phrases=[f"start {name} (out|off|roll|score)" for name in names], rank=Rank.VAR
    )
    if var.max:
        top = _following(pack, ("vars", var.id, "max"), f"maximum {var.title}", rolls=False)
        ways = ("max {} (hold|start|track)", "{} box|track (box|long|max)", "hold {} (up|max)")
        yield top._replace(
            phrases=[way.format(name) for name in names for way in ways], rank=Rank.VAR
        )
    # A bare "Stamina" is its start. A track that starts empty has no such plain meaning.
    if var.start and start.value:
        yield start._replace(phrases=[f"{name} (roll|score)" for name in names], rank=Rank.BARE_VAR)


def _scores(pack: Pack) -> Iterator[Dial]:
    """Vars that are all rolled in one way can be named together."""
    alike: defaultdict[str, list[Var]] = defaultdict(list)
    for var in pack.vars.values():
        if var.start and re.fullmatch(DICE, var.start.text):
            alike[var.start.text].append(var)
    for dice, scores in alike.items():
        if len(scores) > 2:
            write = _at(*(("vars", var.id, "start") for var in scores))
            phrases = ["score|stat|ability|attribute (ability|score|roll|use|start)"]
            yield Dial("every starting score", dice, phrases, write, rolls=True, rank=Rank.VAR)


def _action(pack: Pack, rule: Rule) -> Iterator[Dial]:
    path, names = ("actions", rule.id), action_names(pack, rule)

    def dial(what: str, *keys: str, ending: str) -> Dial:
        phrases = [f"{name} {ending}" for name in names]
        value = written(pack, *path, *keys) or 0
        return Dial(f"{rule.title}'s {what}", value, phrases, _at((*path, *keys)), rank=Rank.ACTION)

    if rule.at:
        yield dial("time", "minutes", ending=_LASTS)._replace(minutes=True, least=0)
    if rule.pool:
        pool = dial("pool", "pool", ending="dice|pool (use|dice)")
        fixed = re.match(r"\d", str(pool.value))
        yield pool._replace(set_by=None if fixed else [f"{name} pool (dice)" for name in names])
    if rule.dice or rule.pool:
        bonus = dial("bonus", "bonus", ending="(bonus|penalty|modifier|result)")
        yield bonus._replace(set_by=[f"{name} bonus|modifier" for name in names])
    if rule.save:
        yield dial("target", "save", "against", ending="dc|target (save|check|number)")
    if not rule.pool and is_pool(pack, rule) and not reads(pack, rule, "pool"):
        # Named only so that the refusal can say why.
        yield dial("pool", "pool", ending="dice|pool (use|dice)")._replace(set_by=())


def _rests(pack: Pack) -> Iterator[Dial]:
    """A bare "rests take 6 hours" is every way to rest. If they differ, it must say which."""
    alike: defaultdict[int, list[Rule]] = defaultdict(list)
    for rule in pack.actions.values():
        if "resting" in rule.at:
            alike[rule.minutes].append(rule)
    for minutes, rests in alike.items():
        label = f"the time for {listing([rule.title for rule in rests])}"
        write = _at(*(("actions", rule.id, "minutes") for rule in rests))
        phrases = ["rest|sleep (last|take|time|length|duration)"]
        yield Dial(label, minutes, phrases, write, minutes=True, least=0, rank=Rank.ENTRY)


def _durations(pack: Pack) -> Iterator[Dial]:
    def override(section: str, id: str, key: str, value: Value) -> list[Edit]:
        entry, values = entry_of(pack, section, id), {key: value}
        if isinstance(text := entry.get("text"), str) and entry.get(key):
            values["text"] = requoted(text, time_words(entry[key]), time_words(int(value)))
        return overriding(pack, section, id, values)

    for item in things(pack, "items").values():
        if item.burns:
            phrases = [f"{name} {_LASTS} (burn|light|out|after)" for name in thing_names(item)]
            write = partial(override, "items", item.id, "burns")
            label = f"the time that {item.some()} burns"
            yield Dial(label, item.burns, phrases, write, minutes=True, least=1, rank=Rank.ENTRY)
    for condition in things(pack, "conditions").values():
        # Play gives and lifts these itself, whatever the clock says.
        if condition.id == "encumbered" or {"harm", "trauma"} & set(condition.tags):
            continue
        ending = f"{_LASTS} (being|condition|wear|off|after)"
        yield Dial(
            f"the time that {condition.title} lasts",
            condition.minutes,
            [f"{name} {ending}" for name in thing_names(condition)],
            partial(override, "conditions", condition.id, "minutes"),
            minutes=True,
            least=1,
            unset="'until it is healed'" if condition.serious else "'until a rest'",
            rank=Rank.ENTRY,
        )


def _remedies(pack: Pack) -> Iterator[Dial]:
    def override(id: str, place: int, value: Value) -> list[Edit]:
        use = listed(entry_of(pack, "items", id)["use"])
        use[place]["heal"] = value
        return overriding(pack, "items", id, {"use": use})

    for item in (item for item in things(pack, "items").values() if item.use):
        use = listed(entry_of(pack, "items", item.id).get("use"))
        heals = [n for n, each in enumerate(use) if isinstance(each, dict) and "heal" in each]
        if len(heals) == 1:
            phrases = [f"{name} heal|restore ({habits(pack).health})" for name in thing_names(item)]
            label, write = f"the healing of {item.some()}", partial(override, item.id, heals[0])
            value = use[heals[0]]["heal"]
            yield Dial(label, value, phrases, write, rolls=True, least=1, rank=Rank.ENTRY)


def _prices(pack: Pack) -> Iterator[Dial]:
    items = things(pack, "items")
    for id, price in pack.town.sells.items():
        phrases = [f"{name} cost (ivory|town|market)" for name in thing_names(items[id])]
        label = f"the town's price for {items[id].some()}"
        yield Dial(label, price, phrases, _at(("town", "sells", id)), least=0, rank=Rank.ENTRY)
