"""The figures of a pack, as the glossary finds them, and turning one: "pushing costs 1 more"."""

import re
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from functools import lru_cache, partial
from itertools import product
from typing import NamedTuple

from rushlight.content.text import capital, spaced
from rushlight.game.kernel.scope import Blank
from rushlight.workshop.packs.edits import Change, Edit, FixError, Keys, merged
from rushlight.workshop.packs.matcher import figures
from rushlight.workshop.packs.matcher.figures import Figure, Value
from rushlight.workshop.packs.matcher.glossary import Glossary, Match, Term, already
from rushlight.workshop.packs.matcher.moments import action_names
from rushlight.workshop.packs.matcher.words import DICE, Fit, fit, guess, says, stem, words
from rushlight.workshop.packs.quotes import requoted, time_words

Turn = Callable[[Value], Value]

_SURE, _LIKELY, _UNLIKELY = Fit(0.3), guess(0.2), guess(-0.4)
# Of two figures that go by one name, the sentence means the earlier.
_KINDS = ("numbers", "entry", "vars", "bare", "formulas", "actions", "part")


class Dial(NamedTuple):
    label: str
    path: Keys
    value: Value
    names: Sequence[str]
    kind: str
    write: Callable[[Value], Sequence[Edit]]
    flags: frozenset[str] = frozenset()
    """What sort of figure it is: see glossary.txt."""
    members: Sequence["Dial"] = ()
    """It stands for all of these."""


@lru_cache(maxsize=4)
def dials(glossary: Glossary) -> list[Dial]:
    found = [d for t in glossary.terms if t.detail.startswith("each") for d in _each(glossary, t)]
    for term in glossary.terms:
        if term.is_group and (members := {d.path: d for d in found if term.covers(d.path)}):
            first, *_ = every = list(members.values())
            group = first._replace(label=term.meaning, path=(), names=term.names, kind="entry")
            found.append(group._replace(members=every))
    return found + [dial for term in glossary.of_kind("in") for dial in _part(glossary, term)]


def _each(glossary: Glossary, term: Term) -> Iterator[Dial]:
    section, *keys = term.place.split(".")
    entries = "items" if section == "town" else section
    needs = {flag.removeprefix("with=") for flag in term.detail.split() if "=" in flag}
    for id, thing in () if section in glossary.habits.unread else glossary.things(entries).items():
        lacking = needs and not any(getattr(thing, key, None) for key in needs)
        if lacking or not {"*", id} & set(keys):
            continue
        own = action_names(glossary, thing) if section == "actions" else glossary.names(entries, id)
        title = getattr(thing, "title", "") or glossary.entry(section, id).meaning or spaced(id)
        for key in thing if keys == ["*", "*"] else [""]:
            path = (section, *(".".join(keys).replace("*", id, 1).replace("*", key).split(".")))
            called = product(term.names, own, [spaced(key), *glossary.names("keys", key)])
            names = [f"{of} {name.replace('{}', each)}".strip() for name, each, of in called]
            label = term.meaning.replace("{}", title) + f" for {spaced(key)}" * bool(key)
            yield from _dial(glossary, term, path, label, names)


def _dial(glossary: Glossary, term: Term, path: Keys, label: str, names: list[str]) -> list[Dial]:
    flags, pack = set(term.detail.split()), glossary.pack
    kind = "bare" if "bare" in flags else path[0] if path[0] in _KINDS else "entry"
    value = glossary.written(*path)
    # Stamina starts at `max_stamina`, so that is the figure to turn.
    for _ in pack.vars if kind in ("vars", "bare", "formulas") else ():
        if value in pack.vars or value in pack.numbers:
            path = ("vars", value, "start") if value in pack.vars else ("numbers", value)
            value = glossary.written(*path)
    for note in glossary.terms:
        if note.detail.startswith("is ") and note.covers(path):
            flags.update(note.detail.split())
            names = [f"{name.replace(' minutes', '')} {' '.join(note.names)}" for name in names]
    if value is None and kind == "entry" and path[0] != "town":
        value = getattr(glossary.things(path[0])[path[1]], path[-1], None)  # its default
    if path[0] == "lookups" and isinstance(value, str):
        flags.add("rolls" if re.fullmatch(DICE, value) else "fixed")
    if path[0] == "numbers" and value < 0:
        flags = flags - {"penalty"} | {"modifier"}
    if path[-1] == "pool" and str(value)[0].isdigit():
        flags.discard("step")
    if value is None and kind == "entry":
        names = [f"?{name}" for name in names]
    now, write = value if isinstance(value, int | str) else 0, partial(_put, glossary, path)
    there = (value or "always" in flags) and "fixed" not in flags
    return [Dial(label, path, now, names, kind, write, frozenset(flags))] if there else []


def _put(glossary: Glossary, path: Keys, value: Value) -> Sequence[Edit]:
    was = glossary.written(*path)
    if isinstance(was, list):  # A damage table moves as a whole.
        return [Edit(path, [max(0, each + int(value)) for each in was])]
    # A lookup of dice holds text, even for a flat amount.
    values = {path[-1]: str(value) if path[0] == "lookups" and isinstance(was, str) else value}
    text = glossary.written(*path[:2], "text")
    if path[-1] in ("burns", "minutes") and path[0] != "actions" and was and isinstance(text, str):
        values["text"] = requoted(text, time_words(was), time_words(int(value)))
    return glossary.setting(path[:-1], values)


def _part(glossary: Glossary, term: Term) -> Iterator[Dial]:
    """One figure of a formula: the N of `max(str, N)`, or what it gives `at level 3`."""
    id, _, text = term.detail.partition(" ")
    path, formula = ("formulas", id), glossary.pack.formulas.get(id)
    pattern = re.escape(text).replace("N", f"({DICE}|\\d+)")
    if formula and (case := re.fullmatch(r"at (\w+) (\d)", text)):
        input, n = case[1], int(case[2])
        now: Value = formula.evaluate(Blank(glossary.pack, **{input: n}))
        blank = f"{formula} + (N - {now}) * max(0, min({input} - {n - 1}, {n + 1} - {input}))"
    elif (found := re.search(pattern, str(formula))) and found.groups():
        now = found[1] if "d" in found[1] else int(found[1])
        blank = str(formula).replace(found[0], text)
    else:
        return

    def write(value: Value) -> list[Edit]:
        return [Edit(path, re.sub(r"\bN\b", str(value), blank))]

    flags = frozenset(["rolls" if isinstance(now, str) else "count"])
    yield Dial(term.meaning, path, now, term.names, "part", write, flags)


def read_numbers(glossary: Glossary, text: str) -> Iterator[Match]:
    for figure in figures.figures(text):
        for dial in dials(glossary):
            fits = "rolls" in dial.flags or not isinstance(figure.value, str)
            if not (fits and (found := _fit(dial, figure))):
                continue
            value, now = figure.value, figures.own_part(dial.value)[0]
            unit = glossary.minutes(1, figure.unit) if "minutes" in dial.flags else 1
            value = value * unit if isinstance(value, int) else value
            in_units = f"{now / unit:g}" if isinstance(now, int) else now
            found += figure.against(now, figures.times(now, -1), in_units)
            for turn, sureness in _turns(dial, figure, value):
                make = partial(_turned, glossary, dial, turn, figure.toward)
                yield Match(found + sureness, make, _KINDS.index(dial.kind))


def _fit(dial: Dial, figure: Figure) -> Fit | None:
    minutes = "minutes" in dial.flags
    said = figure.rest + ([] if minutes else words(figure.unit))
    spare = "gain" + " minute" * minutes + " max" * (figure.how == "cap")
    found = fit(dial.names, said, dial.label, spare)
    if found is None or (figure.implied and figure.value == dial.value == 1):
        return None
    if minutes:
        timed = bool(figure.unit or figure.how == "scale" or stem("minute") in said)
        turns = figure.unit[:1] == "t"  # Tables differ on how long a turn is.
        found += Fit(0.3, sure=not turns) if timed else guess(-0.7 * bool(figure.value))
    # "Nine boxes is too many, make it six": the figure that it has now is a clue.
    found += Fit(0.8 * (str(dial.value) in found.unread and found.sure))
    found += Fit(-0.3 * (figure.value == dial.value and not found.exact))
    # The 1 of "a" is far less often meant than the 0 of "no".
    return found + guess(-0.8 if figure.value == 1 else -0.2) if figure.implied else found


def _turns(dial: Dial, figure: Figure, value: Value | Fraction) -> Iterator[tuple[Turn, Fit]]:
    """What the figure may do to the dial. Where table talk goes two ways, both are guesses."""
    if isinstance(value, Fraction):
        if dial.value:
            plain = isinstance(dial.value, int) or dial.kind != "entry"
            yield partial(figures.scaled, by=value), _SURE if plain else _UNLIKELY
        return
    put, step = partial(figures.replaced, new=value), partial(figures.shifted, by=value)
    now = dial.value if isinstance(dial.value, int) else 0
    size = abs(value) if isinstance(value, int) else 0
    modifier, penalty, stepped = (flag in dial.flags for flag in ("modifier", "penalty", "step"))
    signed_set = figure.assigned and figure.has_sign and not penalty
    gained = stem("gain") in figure.rest
    if "protection" in dial.flags and (figure.how == "shift" or int(value) > 0 >= now):
        yield from ((lambda _: -size, _LIKELY), (lambda _: now - size, _LIKELY), (put, _LIKELY))
    elif figure.how == "cap" and dial.members:
        yield lambda old: min(old, size) if isinstance(old, int) else old, _LIKELY
    elif dial.value and (figure.extra if modifier else signed_set):
        yield from ((put, _LIKELY), (step, _LIKELY))
    elif figure.how == "shift":
        if dial.value or not {"minutes", "positive"} <= dial.flags:
            yield step, _SURE if now >= 0 else _LIKELY
        if now < 0:
            yield lambda _: now - int(value), _LIKELY
    elif penalty:
        yield lambda _: size, _LIKELY if figure.how == "signed" and size == value else _SURE
    elif figure.how == "signed":
        counted = dial.path[:1] == ("lookups",) and not {"modifier", "rolls"} & dial.flags
        unclear = (not stepped and now < 0 < size == value) or (gained and counted)
        first, second = (put, step) if modifier and not stepped else (step, put)
        yield from ((first, _LIKELY if unclear else _SURE), (second, _UNLIKELY))
    elif stepped:
        setters = [f"{name} (gain)" for name in dial.names if "=" in name]
        named = figure.assigned and says(setters, figure.rest)
        yield put, _SURE if named else _LIKELY if figure.has_sign else _UNLIKELY
    else:
        # "Heroes gain 2 Luck" may not be their start, nor "DC 12" mean 12 + tier.
        partial_formula = dial.kind == "formulas" and figures.own_part(dial.value)[1] and size
        named = figure.how != "cap" or "max" in " ".join(dial.names)
        unclear = (gained and dial.kind == "bare") or bool(partial_formula) or not named
        yield put, _LIKELY if unclear else _SURE


def _turned(glossary: Glossary, dial: Dial, turn: Turn, toward: int) -> Change:
    if dial.members:
        change = merged([_turned(glossary, each, turn, toward) for each in dial.members])
        if len(change.edits) < 3 or any(each.value != dial.value for each in dial.members):
            return change
        as_one = _turned(glossary, dial._replace(members=()), turn, toward)
        return Change(as_one.summary, change.edits)
    new, what = turn(dial.value), capital(dial.label)
    if isinstance(new, int) and isinstance(dial.value, int):
        if toward * (new - dial.value) < 0:
            raise FixError(f"{what} is {dial.value}, so {new} would go the other way.")
        if {"count", "positive"} & dial.flags and new < (least := int("positive" in dial.flags)):
            raise FixError(f"{what} would be {new}, and cannot be less than {least}.")
    summary, edits = f"{what}: {new}{' minutes' * ('minutes' in dial.flags)}", [*dial.write(new)]
    if figures.same(new, dial.value) and (new or dial.path[:1] != ("town",)):
        return already(f"{summary}.")
    summary += "." if dial.kind == "entry" and not dial.value else f", in place of {dial.value}."
    top = glossary.written(*dial.path[:2], "max") if dial.path[::2] == ("vars", "start") else None
    if isinstance(top, int) and isinstance(new, int) and new > top:
        edits.append(Edit((*dial.path[:2], "max"), new))
        summary += f" Its limit rises from {top} to allow that."
    return Change(summary, tuple(edits))
