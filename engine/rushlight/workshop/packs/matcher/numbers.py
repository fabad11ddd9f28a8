"""Setting or shifting a figure: "heroes start with 20 stamina", "pushing costs 1 more"."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import partial

from rushlight.content.text import capital
from rushlight.workshop.packs.edits import Change, Edit, FixError, merged
from rushlight.workshop.packs.matcher import figures
from rushlight.workshop.packs.matcher.amounts import amount_dials
from rushlight.workshop.packs.matcher.dials import Dial, Rank, dials
from rushlight.workshop.packs.matcher.figures import Figure, Value
from rushlight.workshop.packs.matcher.glossary import Glossary, Match, already
from rushlight.workshop.packs.matcher.words import Fit, fit, says, stem, words

Turn = Callable[[Value], Value]

_SURE, _LIKELY, _UNLIKELY = Fit(0.3), Fit(0.2, whole=False), Fit(-0.4, whole=False)


def read_numbers(glossary: Glossary, text: str) -> Iterator[Match]:
    for figure in figures.figures(text):
        for dial in (*dials(glossary), *amount_dials(glossary)):
            found = _fit(dial, figure) if dial.rolls or not isinstance(figure.value, str) else None
            if found is None:
                continue
            value, doubts = figure.value, []
            if dial.minutes and isinstance(value, int):
                value = glossary.minutes(value, figure.unit)
            if figure.old is not None:
                agrees = _was(glossary, dial, figure, figure.old)
                found = found.joined(Fit(0.8 if agrees else -0.4))
                doubts += [] if agrees else [f"It is {dial.value} in this pack, not {figure.old}."]
            for turn, sureness in _turns(glossary, dial, figure, value):
                make = partial(_turned, glossary, dial, turn, figure.toward)
                yield Match(found.joined(sureness), make, tuple(doubts), dial.rank)


def _was(glossary: Glossary, dial: Dial, figure: Figure, old: Value) -> bool:
    olds = (old, figures.negated(old), isinstance(old, int) and glossary.minutes(old, figure.unit))
    return any(figures.same(each, figures.own_part(dial.value)[0]) for each in olds)


def _fit(dial: Dial, figure: Figure) -> Fit | None:
    said = figure.rest + ([] if dial.minutes else words(figure.unit))
    spare = "gain minute" if dial.minutes else "gain"
    found = fit(dial.names, said, dial.label, f"{spare} max" if figure.how == "cap" else spare)
    if found is None or (figure.implied and figure.value == dial.value == 1):
        return None
    timed = figure.unit or figure.how == "scale" or stem("minute") in said
    if dial.minutes:
        found = found.joined(
            Fit(
                0.3 if timed else -0.7 * bool(figure.value),
                whole=bool(timed) and figure.unit[:1] != "t",
            )
        )
    # "Six provisions is too many, make it three": the figure that it has now is a clue.
    if str(dial.value) in found.unread and found.whole:
        found = found.joined(Fit(0.8))
    if figure.value == dial.value and not found.exact:
        found = found.joined(Fit(-0.3))
    # The 1 of "a" is far less often meant than the 0 of "no".
    implied = Fit(-0.8 if figure.value == 1 else -0.2, whole=False)
    return found.joined(implied) if figure.implied else found


def _turns(
    glossary: Glossary, dial: Dial, figure: Figure, value: Value | Fraction
) -> Iterator[tuple[Turn, Fit]]:
    """What the figure may do to the dial. Where table talk goes two ways, both are guesses."""
    if isinstance(value, Fraction):
        if dial.value:
            plain = isinstance(dial.value, int) or dial.rank != Rank.ENTRY
            yield partial(figures.scaled, by=value), _SURE if plain else _UNLIKELY
        return
    put, step = partial(figures.replaced, new=value), partial(figures.shifted, by=value)
    now = dial.value if isinstance(dial.value, int) else 0
    size = abs(value) if isinstance(value, int) else 0
    signed_set = figure.assigned and figure.has_sign and not dial.penalty
    gained = stem("gain") in figure.rest
    if set(dial.path[1:2]) & set(glossary.habits.protections) and (
        figure.how == "shift" or int(value) > 0 >= now
    ):
        # It is added to damage against the wearer, so protection is below 0.
        yield lambda _: -size, _LIKELY
        yield lambda _: now - size, _LIKELY
        yield put, _LIKELY
    elif figure.how == "cap" and dial.members:
        yield lambda old: min(old, size) if isinstance(old, int) else old, _LIKELY
    elif dial.value and (figure.extra if dial.modifier else signed_set):
        yield from ((put, _LIKELY), (step, _LIKELY))
    elif figure.how == "shift":
        if dial.value or not (dial.minutes and dial.least):
            yield step, _SURE if now >= 0 else _LIKELY
        if now < 0:
            yield lambda _: now - int(value), _LIKELY
    elif dial.penalty:
        yield lambda _: size, _LIKELY if figure.how == "signed" and size == value else _SURE
    elif figure.how == "signed":
        unclear = dial.set_by is None and now < 0 < size == value
        unclear |= gained and dial.path[:1] == ("lookups",) and not (dial.modifier or dial.rolls)
        sets = dial.modifier and dial.set_by is None
        yield put if sets else step, _LIKELY if unclear else _SURE
        yield step if sets else put, _UNLIKELY
    elif dial.set_by is not None:
        named = figure.assigned and says(dial.set_by, [w for w in figure.rest if w != stem("gain")])
        yield put, _SURE if named else _LIKELY if figure.has_sign else _UNLIKELY
    else:
        # "Heroes gain 2 Luck" may not be their start, nor "DC 12" mean 12 + tier.
        partial_formula = dial.rank == Rank.FORMULA and figures.own_part(dial.value)[1] and size
        unclear = (gained and dial.rank == Rank.BARE_VAR) or bool(partial_formula)
        named = figure.how != "cap" or "max" in " ".join(dial.names)
        yield put, _SURE if named and not unclear else _LIKELY


def _turned(glossary: Glossary, dial: Dial, turn: Turn, toward: int) -> Change:
    if dial.members:
        change = merged([_turned(glossary, each, turn, toward) for each in dial.members])
        if len(change.edits) < 3 or any(each.value != dial.value for each in dial.members):
            return change
        as_one = _turned(glossary, dial._replace(members=()), turn, toward)
        return Change(as_one.summary, change.edits)
    new, what, unit = turn(dial.value), capital(dial.label), " minutes" if dial.minutes else ""
    if isinstance(new, int) and isinstance(dial.value, int):
        if toward * (new - dial.value) < 0:
            raise FixError(f"{what} is {dial.value}, so {new} would go the other way.")
        if dial.least is not None and new < dial.least:
            raise FixError(f"{what} would be {new}, and cannot be less than {dial.least}.")
    edits = list(dial.write(new)) if dial.write else [Edit(dial.path, new)]
    if not edits or (figures.same(new, dial.value) and (new or dial.path[:1] != ("town",))):
        return already(f"{what}: {new}{unit}.")
    unset = dial.rank == Rank.ENTRY and not dial.value
    summary = (
        f"{what}: {new}{unit}." if unset else f"{what}: {new}{unit}, in place of {dial.value}."
    )
    top = glossary.written(*dial.path[:2], "max") if dial.path[::2] == ("vars", "start") else None
    if isinstance(top, int) and isinstance(new, int) and new > top:
        edits.append(Edit((*dial.path[:2], "max"), new))
        summary += f" Its limit rises from {top} to allow that."
    return Change(summary, tuple(edits))
