"""What an action or outcome brings: "first aid heals 2d6", "a hungry rest leaves you Exhausted"."""

from typing import Any

from rushlight.content.pack import Pack
from rushlight.content.text import capital, closest
from rushlight.workshop.packs.edits import Change, Edit, FixError
from rushlight.workshop.packs.grammar import figures, labels
from rushlight.workshop.packs.grammar.amounts import change_amount
from rushlight.workshop.packs.grammar.clauses import (
    Clause,
    clauses,
    effects_of,
    require_clear,
    thing_named,
)
from rushlight.workshop.packs.grammar.names import things
from rushlight.workshop.packs.grammar.words import words


def change_effect(pack: Pack, text: str) -> Change | None:
    readings = list(clauses(pack, text))
    for clause in readings:
        for read in (_condition, change_amount):
            if change := read(pack, clause):
                return change
    for clause in readings:
        if len(said := words(clause.what)) == 1 and clause.verb != "start":
            _explain(pack, clause, said[0])
    return None


def _condition(pack: Pack, clause: Clause) -> Change | None:
    timed = figures.figure(clause.what)
    if timed and not (timed.how == "set" and timed.unit and isinstance(timed.value, int)):
        return None
    said = timed.rest if timed else words(clause.what)
    condition = thing_named(things(pack, "conditions"), said, "(condition|being)")
    if condition is None or clause.verb in ("cost", "start"):
        return None
    curing = clause.verb in ("clear", "mend", "lose")
    require_clear(pack, clause, hostile=not curing)
    effect: dict[str, Any] = {"cure" if curing else "condition": condition.id}
    summary = f"{'cures' if curing else 'leaves you'} {condition.title}"
    if timed:
        if curing:
            return None
        lengths = {"h": 60, "d": 1440, "r": pack.numbers["round_minutes"]}
        effect["minutes"] = int(timed.value) * lengths.get(timed.unit[0], 1)
        summary += f" for {effect['minutes']} minutes"
    effects = effects_of(pack, clause.when)
    if effect in effects:
        raise FixError(f"{capital(str(clause.when))} {summary} already.")
    kept = [each for each in effects if each.get("condition") != condition.id or "when" in each]
    edit = Edit((*clause.when.path, "do"), [*kept, effect])
    told = labels.with_condition(pack, clause.when, condition.title, summary)
    return Change(f"{capital(str(clause.when))} {summary}.", (edit, *told))


def _explain(pack: Pack, clause: Clause, stem: str) -> None:
    """Says what is wrong with the one word that follows the verb, if that is plain."""
    called = clause.what.split()[-1]
    if var := thing_named(pack.vars, [stem]):
        raise FixError(f"Say how much {var.title}, as a number or dice.")
    if called in ("free", "nothing"):
        raise FixError(f'Name the cost that is to go, as in "{clause.when} costs 0 provisions".')
    if stem.isalpha() and clause.verb in ("inflict", "clear"):
        titles = [condition.title for condition in things(pack, "conditions").values()]
        near = closest(called, titles, 0.75)
        adding = f'If it is one, add it first: "add a condition {called.title()}: -1d to move".'
        hint = f"Did you mean {near}?" if near else adding
        raise FixError(f"There is no condition called {called.title()}. {hint}")
