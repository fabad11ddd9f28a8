"""What an action or outcome brings: "first aid heals 2d6", "a hungry rest leaves you Exhausted"."""

import re
from collections.abc import Iterator
from fractions import Fraction
from typing import Any, NamedTuple

from rushlight.content.pack import Pack
from rushlight.content.source import plain_key
from rushlight.content.text import capital, closest
from rushlight.content.things import Thing
from rushlight.workshop.packs.edits import Change, Edit, FixError, listed
from rushlight.workshop.packs.grammar import figures
from rushlight.workshop.packs.grammar.figures import Figure, Value
from rushlight.workshop.packs.grammar.names import Moment, moment, thing_names, things, written
from rushlight.workshop.packs.grammar.rolls import span_in
from rushlight.workshop.packs.grammar.words import says, without, words
from rushlight.workshop.packs.procedures import habits

_VERBS = {
    "gain": r"gives?|grants?|gains?|gets?|earns?|awards?|adds?|is worth",
    "mend": r"restores?|regains?|recovers?|heals?(?: for)?",
    "cost": r"costs?|drains?",
    "lose": r"loses?",
    "take": r"takes?|marks?|suffers?",
    "clear": r"cures?|clears?|removes?|ends?",
    "inflict": r"leaves?|makes?|appl(?:y|ies)|inflicts?|causes?|becomes?|are|is|imposes?",
    "start": r"(?:starts?|begins?|sets?)(?: out| off)?(?: play| the game)? with",
}
_LINK = r" (?=(?:when|whenever|after|if|on|upon|from|for|to) )"
_LINKS = "when whenever after if upon from also too as well come up"
_NEW_HERO = "new-hero"


class _Clause(NamedTuple):
    verb: str
    what: str
    when: Moment
    besides: bool
    """The sentence says 'also', so it adds to what is there."""


def change_effect(pack: Pack, text: str) -> Change | None:
    clauses = list(_clauses(pack, text))
    for clause in clauses:
        for read in (_condition, _amount):
            if change := read(pack, clause):
                return change
    for clause in clauses:
        if clause.verb in ("inflict", "clear") and len(said := words(clause.what)) == 1:
            _no_such_condition(pack, clause.what.split()[-1], said[0])
    return None


def _clauses(pack: Pack, text: str) -> Iterator[_Clause]:
    """Each way to read it as a verb, what follows the verb, and a moment named by the rest."""
    text, besides = re.subn(r"\b(?:also|too|as well)\b", " ", text)
    for verb, pattern in _VERBS.items():
        for found in re.finditer(rf"\b(?:{pattern})\b", text):
            before, after = text[: found.start()], text[found.end() :]
            cuts = [len(after), *(link.start() for link in re.finditer(_LINK, after))]
            for cut in cuts:
                when = _moment(pack, f"{before} {after[cut:]}", verb)
                if when and words(after[:cut]):
                    yield _Clause(verb, after[:cut].strip(" ,"), when, bool(besides))


def _moment(pack: Pack, text: str, verb: str) -> Moment | None:
    if verb == "start":
        return None if words(text) else Moment(pack.actions[_NEW_HERO])
    text = re.sub(r"\bnat(?:ural)? ", "", text)
    if named := moment(pack, words(text), _LINKS):
        return named
    # An outcome may be named by its results: "a 1-3 on the Dice of Fate".
    span, rest = span_in(text) or (None, "")
    said = without(words(rest), _LINKS) or words("roll")
    named = moment(pack, said, outcome=False) if span else None
    if named is None:
        return None
    return next(
        (Moment(named.rule, o) for o in named.rule.outcomes.values() if o.roll == span), None
    )


def _named(choices: dict[str, Any], said: list[str], ending: str = "") -> Any:
    """An entry's own name comes before another's alias."""
    found: list[Thing] = [
        thing
        for thing in choices.values()
        if any(says(f"{name} {ending}", said) for name in thing_names(thing))
    ]
    own = [thing for thing in found if says(f"{thing_names(thing)[0]} {ending}", said)]
    if len(own or found) > 1:
        raise FixError(f"That could mean {' or '.join(t.title for t in own or found)}. Say which.")
    return next(iter(own or found), None)


def _effects(pack: Pack, when: Moment) -> list[dict[str, Any]]:
    return listed(written(pack, *when.path, "do"))


def _condition(pack: Pack, clause: _Clause) -> Change | None:
    timed = figures.figure(clause.what)
    if timed and not (timed.how == "set" and timed.unit and isinstance(timed.value, int)):
        return None
    said = timed.rest if timed else words(clause.what)
    condition = _named(things(pack, "conditions"), said, "(condition|being)")
    if condition is None or clause.verb in ("cost", "start"):
        return None
    curing = clause.verb in ("clear", "mend", "lose")
    effect: dict[str, Any] = {"cure" if curing else "condition": condition.id}
    summary = f"{'cures' if curing else 'leaves you'} {condition.title}"
    if timed:
        if curing:
            return None
        lengths = {"h": 60, "d": 1440, "r": pack.numbers["round_minutes"]}
        effect["minutes"] = int(timed.value) * lengths.get(timed.unit[0], 1)
        summary += f" for {effect['minutes']} minutes"
    effects = _effects(pack, clause.when)
    if effect in effects:
        raise FixError(f"{capital(str(clause.when))} {summary} already.")
    kept = [each for each in effects if each.get("condition") != condition.id or "when" in each]
    edit = Edit((*clause.when.path, "do"), [*kept, effect])
    return Change(f"{capital(str(clause.when))} {summary}.", (edit,))


def _no_such_condition(pack: Pack, called: str, stem: str) -> None:
    if stem.isalpha():
        titles = [condition.title for condition in things(pack, "conditions").values()]
        near = closest(called, titles, 0.75)
        adding = f'Add it first: "add a condition {called.title()}: -1d to move for an hour".'
        hint = f"Did you mean {near}?" if near else adding
        raise FixError(f"There is no condition called {called.title()}. {hint}")


class _Slot(NamedTuple):
    """The effect that gives or takes a thing, and the key that holds how much."""

    effect: dict[str, str]
    key: str
    noun: str
    sign: int = 1


def _amount(pack: Pack, clause: _Clause) -> Change | None:
    what = re.sub(r"^(?:you )?(?:an?|another) (?![\dd+-]\d*\b|extra [\dd])", "1 ", clause.what)
    figure = figures.figure(what)
    if figure is None or figure.unit:
        return None
    if "another" in clause.what.split():
        figure = figure._replace(how="shift")
    slot = _slot(pack, clause, without(figure.rest, "back"))
    if slot is None or (slot.key == "count" and isinstance(figure.value, str)):
        return None
    effects = _effects(pack, clause.when)
    var = habits(pack).health if slot.key == "heal" else slot.effect.get("add")
    if fixed := [each for each in effects if var and each.get("set") == var and "when" not in each]:
        return _in_place_of(clause, slot, figure, effects, fixed[0])
    there = next((each for each in effects if _fills(each, slot)), None)
    was = 0 if there is None else there.get(slot.key, 1)
    was = re.sub(r"^0 ?- ?", "-", was) if isinstance(was, str) else was
    if there is None and not (clause.besides or clause.when.outcome):
        _require_plain(pack, clause.when, slot)
    new = _new_amount(slot, figure, was, clause)
    if figures.same(new, was):
        raise FixError(f"{capital(str(clause.when))} does that already.")
    if there is None:
        effects.append(slot.effect | {slot.key: new})
    elif new:
        there[slot.key] = new
    else:
        effects.remove(there)
    edits = [Edit((*clause.when.path, "do"), effects), *_retold(pack, clause.when, was, new)]
    summary = f"{capital(str(clause.when))}: {slot.noun} goes from {was} to {new}."
    return Change(summary, tuple(edits))


def _in_place_of(
    clause: _Clause, slot: _Slot, figure: Figure, effects: list[Any], fixed: dict[str, Any]
) -> Change:
    """Healing on top of "set HP to the maximum" would do nothing, so it takes that one's place."""
    when, sets = capital(str(clause.when)), f"{fixed['set']} to {fixed.get('to')}"
    if figure.how != "set" or clause.besides or isinstance(figure.value, Fraction):
        raise FixError(f"{when} sets {sets} outright. Say how much it should give instead.")
    amount = figure.value if slot.sign > 0 else figures.negated(figure.value)
    effects[effects.index(fixed)] = slot.effect | {slot.key: amount}
    summary = f"{when} no longer sets {sets}: {slot.noun} is {amount}."
    return Change(summary, (Edit((*clause.when.path, "do"), effects),))


def _require_plain(pack: Pack, when: Moment, slot: _Slot) -> None:
    """If the outcomes decide the amount, the sentence may mean to replace that or add to it."""
    for outcome in when.rule.outcomes.values():
        effects = _effects(pack, Moment(when.rule, outcome))
        if any(_fills(each, slot) or (slot.key == "heal" and "add" in each) for each in effects):
            known = ", ".join(when.rule.outcomes)
            raise FixError(
                f"What {when} gives depends on its outcome. Name one ({known}), "
                "or say 'also' to add to them all."
            )


def _fills(effect: dict[str, Any], slot: _Slot) -> bool:
    if "when" in effect:
        return False
    if not slot.effect:
        return slot.key in effect
    return all(plain_key(str(effect.get(k))) == plain_key(v) for k, v in slot.effect.items())


def _slot(pack: Pack, clause: _Clause, said: list[str]) -> _Slot | None:
    verb, known = clause.verb, habits(pack)
    var = _named(pack.vars, said) if said and verb != "start" else None
    if verb == "mend" and (var.id == known.health if var else not said):
        return _Slot({}, "heal", "the healing")
    signs = {"gain": 1, "mend": 1, "start": 1, "cost": -1, "lose": -1}
    if var and var.id in known.burdens:
        signs = {"gain": 1, "cost": 1, "take": 1, "inflict": 1, "mend": -1, "lose": -1, "clear": -1}
    if verb not in signs or not said:
        return None
    if var:
        return _Slot({"add": var.id}, "by", f"the change to {var.title}", signs[verb])
    if says("ivory|gold|coin|money", said):
        return _Slot({}, "ivory", "the change to ivory", signs[verb])
    item = _named(things(pack, "items"), said)
    if item is None:
        return None
    way, noun = ("give", "gained") if signs[verb] > 0 else ("take", "used up")
    return _Slot({way: item.id}, "count", f"the number of {item.some(2)[2:]} {noun}")


def _new_amount(slot: _Slot, figure: Figure, was: Value, clause: _Clause) -> Value:
    what = f"{capital(str(clause.when))}: {slot.noun}"
    if figure.old is not None:
        old = figure.old if slot.sign > 0 else figures.negated(figure.old)
        if not figures.same(old, figures.own_part(was)[0]):
            raise FixError(f"{what} is {was} in this pack, not {figure.old}.")
    if isinstance(figure.value, Fraction):
        return figures.scaled(was, figure.value, what)
    if slot.sign < 0 and figure.how != "shift" and str(figure.value).startswith("-"):
        raise FixError("Losing a negative amount is unclear. Leave out the minus sign.")
    value = figure.value if slot.sign > 0 else figures.negated(figure.value)
    # A cost laid on an action that gives the same thing comes on top of the gift.
    opposed = bool(was) and str(was).startswith("-") != (slot.sign < 0)
    if figure.how == "set" and not (clause.besides or opposed):
        return figures.replaced(was, value)
    return figures.shifted(was, value)


def _retold(pack: Pack, when: Moment, was: Value, new: Value) -> Iterator[Edit]:
    """The menu shows an action's text, so dice that it quotes are brought up to date."""
    text = written(pack, *when.path, "text")
    old, now = (str(figures.own_part(each)[0]).lstrip("-") for each in (was, new))
    if isinstance(text, str) and "d" in old:
        quoted = r"\b" + re.escape(old).replace(r"\+", r" ?\+ ?") + r"\b"
        if len(re.findall(quoted, text)) == 1:
            yield Edit((*when.path, "text"), re.sub(quoted, now, text))
