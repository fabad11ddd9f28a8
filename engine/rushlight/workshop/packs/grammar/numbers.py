"""Setting or shifting a number: "heroes start with 20 stamina", "pushing costs 1 more"."""

from fractions import Fraction

from rushlight.content.pack import Pack
from rushlight.content.text import capital, listing
from rushlight.workshop.packs.edits import Change, FixError
from rushlight.workshop.packs.grammar import figures
from rushlight.workshop.packs.grammar.dials import Dial, Rank, dials
from rushlight.workshop.packs.grammar.figures import Figure, Value
from rushlight.workshop.packs.grammar.names import thing_names, things
from rushlight.workshop.packs.grammar.words import Words, as_said, phrase, says, without, words

_MAX_OFFERED = 6


def set_number(pack: Pack, text: str) -> Change | None:
    figure = figures.figure(text)
    if figure is None:
        return None
    fitting = [dial for dial in dials(pack) if _names(dial, figure) and _suits(dial, figure)]
    if not fitting:
        return None
    best = {dial.label: dial for dial in fitting if dial.rank == min(d.rank for d in fitting)}
    if len(best) > 1:
        raise FixError(f"That could mean {listing(list(best), 'or')}. Say which.")
    (dial,) = best.values()
    new = _turned(pack, dial, figure)
    if figures.same(new, dial.value):
        raise FixError(f"{capital(dial.label)} is {new}{' minutes' * dial.minutes} already.")
    was = dial.value or dial.unset or 0
    summary = f"{capital(dial.label)} goes from {was} to {new}{' minutes' * dial.minutes}."
    return Change(summary, tuple(dial.write(new)))


def near_misses(pack: Pack, text: str) -> str:
    """What the sentence nearly named, for the refusal."""
    figure = figures.figure(text)
    if figure is None or not figure.rest:
        return ""
    for item in things(pack, "items").values():
        priced = any(says(f"{name} cost (ivory|town)", figure.rest) for name in thing_names(item))
        if priced and item.id not in pack.town.sells:
            common = " A Supply becomes one, so price that instead." * item.common
            return f"The town does not sell {item.some(2)[2:]}.{common}"
    every = [(dial, _subject(dial, figure)) for dial in dials(pack)]
    vague = [
        d.label for d, said in every if said and any(phrase(p).covers(said) for p in d.phrases)
    ]
    if vague:
        return f"Do you mean {listing(list(dict.fromkeys(vague))[:_MAX_OFFERED], 'or')}?"
    close = [
        (rest, dial.label)
        for dial, said in every
        for each in map(phrase, dial.phrases)
        if len(each.required) > 1 and (rest := each.rest(said)) and len(rest) == 1
    ]
    for rest, label in close:
        for word in as_said(rest, text):
            return f"It knows {label}, but not '{word}' with it."
    if words("start")[0] in figure.rest and (vital := [v for v in pack.vars.values() if v.vital]):
        return f"A hero of this pack has {listing([var.title for var in vital])}."
    strange = [word for word in figure.rest if not _is_known(word, every)]
    quoted = [f"'{word}'" for word in as_said(strange, text)[:_MAX_OFFERED]]
    return f"It knows no figure in this pack by {listing(quoted, 'or')}." if quoted else ""


def _is_known(word: str, every: list[tuple[Dial, Words]]) -> bool:
    known = (phrase(each).covers([word]) for dial, _ in every for each in dial.phrases)
    return word in words("gain minute critical") or not word.isalpha() or any(known)


def _subject(dial: Dial, figure: Figure) -> Words:
    said = without(figure.rest, "gain")
    return without(said, "minute") if dial.minutes else said + words(figure.unit)


def _names(dial: Dial, figure: Figure) -> bool:
    said = _subject(dial, figure)
    return any(says(each, said) for each in dial.phrases)


def _suits(dial: Dial, figure: Figure) -> bool:
    timed = figure.unit or figure.how == "scale" or words("minute")[0] in figure.rest
    if dial.minutes and not timed:
        return False
    if isinstance(figure.value, str) and not dial.rolls:
        return False
    if figure.how == "scale":
        return dial.value != 0
    if figure.how != "set":
        return True
    # "Heroes gain 2 Luck" does not say that they start with 2, nor "deal 3 damage" that it is +3.
    gained = dial.rank == Rank.BARE_VAR and words("gain")[0] in figure.rest
    if dial.set_by is not None:
        return figure.assigned and any(says(each, _subject(dial, figure)) for each in dial.set_by)
    return not gained


def _turned(pack: Pack, dial: Dial, figure: Figure) -> Value:
    value, what = figure.value, capital(dial.label)
    olds = () if figure.old is None else (figure.old, _in_units(pack, dial, figure, figure.old))
    if olds and not any(figures.same(old, figures.own_part(dial.value)[0]) for old in olds):
        raise FixError(f"{what} is {dial.value} in this pack, not {figure.old}.")
    if isinstance(value, Fraction):
        if dial.rank == Rank.ENTRY and isinstance(dial.value, str):
            raise FixError(f"{what} is {dial.value}. Say what dice it should be.")
        new = figures.scaled(dial.value, value, what)
    else:
        new = _moved(dial, figure, _in_units(pack, dial, figure, value))
    if isinstance(new, int) and isinstance(dial.value, int):
        if figure.toward * (new - dial.value) < 0:
            raise FixError(f"{what} is {dial.value}, so {new} would go the other way.")
        if dial.least is not None and new < dial.least:
            raise FixError(f"{what} would be {new}, and cannot be less than {dial.least}.")
    return new


def _moved(dial: Dial, figure: Figure, value: Value) -> Value:
    if dial.protects and (figure.how == "shift" or (int(value) > 0 and int(dial.value) <= 0)):
        raise FixError(
            f"{capital(dial.label)} is {dial.value}, and is added to damage rolls against the "
            "wearer. Protection is below 0, so set it to a figure such as -2."
        )
    tail = figures.own_part(dial.value)[1]
    if dial.rank == Rank.FORMULA and figure.how == "set" and isinstance(value, int) and tail:
        raise FixError(f"{capital(dial.label)} is {dial.value}. Say how much higher or lower.")
    if dial.penalty and figure.how != "shift" and isinstance(value, int):
        if figure.how == "signed" and value > 0:
            raise FixError(f"{capital(dial.label)} is a penalty. Say what it should be, as in -2.")
        return abs(value)
    if figure.assigned and figure.has_sign and dial.value and not dial.modifier:
        raise FixError(
            f"{capital(dial.label)} is {dial.value}. Leave out the sign to set it, or say how much "
            "higher or lower it should be."
        )
    if figure.how == "signed" and _is_unclear(dial, figure, value):
        raise FixError(f"{capital(dial.label)} is {dial.value}. Say 'set it to' what it should be.")
    if figure.how == "set" or (figure.how == "signed" and dial.modifier and dial.set_by is None):
        return figures.replaced(dial.value, value)
    if isinstance(dial.value, int) and dial.value < 0 and figure.how == "shift":
        raise FixError(
            f"{capital(dial.label)} is {dial.value}. Say what it should be, with a sign."
        )
    if dial.minutes and dial.least and not dial.value:
        raise FixError(f"{capital(dial.label)} is not fixed. Say how long it should be.")
    return figures.shifted(dial.value, value)


def _is_unclear(dial: Dial, figure: Figure, value: Value) -> bool:
    """A shield that "gives +1" may be better or worse; armour that "gives +2 AC", over what?"""
    if isinstance(dial.value, int) and isinstance(value, int) and dial.modifier:
        return dial.value < 0 < value and dial.set_by is None
    lookup = dial.rank == Rank.ENTRY and not (dial.rolls or dial.minutes)
    return lookup and words("gain")[0] in figure.rest


def _in_units(pack: Pack, dial: Dial, figure: Figure, value: Value) -> Value:
    if not (dial.minutes and isinstance(value, int)):
        return value
    lengths = {"h": 60, "d": 1440, "r": pack.numbers["round_minutes"]}
    return value * lengths.get(figure.unit[:1], 1)
