"""How much an action gives or costs: "first aid heals 2d6", "a feast costs 3 provisions"."""

import re
from collections.abc import Iterator
from fractions import Fraction
from typing import Any, NamedTuple

from rushlight.content.pack import Pack
from rushlight.content.source import plain_key
from rushlight.content.text import capital
from rushlight.workshop.packs.edits import Change, Edit, FixError
from rushlight.workshop.packs.grammar import figures, labels
from rushlight.workshop.packs.grammar.clauses import Clause, effects_of, require_clear, thing_named
from rushlight.workshop.packs.grammar.figures import Figure, Value
from rushlight.workshop.packs.grammar.labels import Goods
from rushlight.workshop.packs.grammar.names import Moment, is_offered, things, written
from rushlight.workshop.packs.grammar.words import says, without
from rushlight.workshop.packs.procedures import habits


class _Slot(NamedTuple):
    """The effect that gives or takes a thing, and the key that holds how much."""

    effect: dict[str, str]
    key: str
    noun: str
    goods: Goods
    sign: int = 1


def change_amount(pack: Pack, clause: Clause) -> Change | None:
    what = re.sub(r"^(?:you )?(?:an?|another) (?![\dd+-]\d*\b|extra [\dd])", "1 ", clause.what)
    figure = figures.figure(what)
    if figure is None or figure.unit:
        return None
    if "another" in clause.what.split():
        figure = figure._replace(how="shift")
    slot = _slot(pack, clause, without(figure.rest, "back"))
    if slot is None or (slot.key == "count" and isinstance(figure.value, str)):
        return None
    when, health = clause.when, habits(pack).health
    require_clear(pack, clause, hostile=slot.sign < 0 and slot.effect.get("add") == health)
    effects = effects_of(pack, when)
    var = health if slot.key == "heal" else slot.effect.get("add")
    if fixed := [each for each in effects if var and each.get("set") == var and "when" not in each]:
        return _in_place_of(pack, clause, slot, figure, fixed[0])
    there = next((each for each in effects if _fills(each, slot)), None)
    was = 0 if there is None else there.get(slot.key, 1)
    was = re.sub(r"^0 ?- ?", "-", was) if isinstance(was, str) else was
    if there is None and not clause.besides:
        _require_plain(pack, when, slot)
    new = _new_amount(slot, figure, was, clause)
    if figures.same(new, was):
        raise FixError(f"{capital(str(when))} does that already.")
    if there is None:
        effects.append(slot.effect | {slot.key: new})
    elif new:
        there[slot.key] = new
    else:
        effects.remove(there)
    old, now = (labels.shown(each, slot.sign) for each in (was, new))
    edits = [
        *labels.retold(pack, when, effects, slot.goods, old, now),
        *_guard(pack, when, slot, was, new),
    ]
    summary = f"{capital(str(when))}: {slot.noun} goes from {was} to {new}."
    return Change(summary, tuple(edits))


def _in_place_of(
    pack: Pack, clause: Clause, slot: _Slot, figure: Figure, fixed: dict[str, Any]
) -> Change:
    """Healing on top of "set HP to the maximum" would do nothing, so it takes that one's place."""
    when, var = capital(str(clause.when)), pack.vars[fixed["set"]]
    to = "its maximum" if var.max and fixed.get("to") == var.max.text else fixed.get("to")
    if figure.how != "set" or clause.besides or slot.sign < 0 or isinstance(figure.value, Fraction):
        raise FixError(
            f"{when} sets {var.title} to {to} outright. Say how much it should give instead."
        )
    effects = effects_of(pack, clause.when)
    effects[effects.index(fixed)] = slot.effect | {slot.key: figure.value}
    edits = labels.retold(
        pack, clause.when, effects, slot.goods, "all", labels.shown(figure.value, 1)
    )
    summary = f"{when} no longer sets {var.title} to {to}: {slot.noun} is {figure.value}."
    return Change(summary, tuple(edits))


def _require_plain(pack: Pack, when: Moment, slot: _Slot) -> None:
    """A new amount may be meant to replace what is there, or to come on top of it."""
    if _is_cost(pack, slot.effect | {slot.key: slot.sign}) and any(
        _is_cost(pack, each) for each in effects_of(pack, when)
    ):
        raise FixError(
            f"{capital(str(when))} has another cost. Say 'also' to charge both, "
            "or first make that one 0."
        )
    for outcome in () if when.outcome else when.rule.outcomes.values():
        effects = effects_of(pack, Moment(when.rule, outcome))
        if any(_fills(each, slot) or (slot.key == "heal" and "add" in each) for each in effects):
            known = ", ".join(when.rule.outcomes)
            raise FixError(
                f"What {when} gives depends on its outcome. Name one ({known}), "
                "or say 'also' to add to them all."
            )


def _is_cost(pack: Pack, effect: dict[str, Any]) -> bool:
    amount = str(effect.get("by", effect.get("ivory", 1)))
    if any(pack.numbers.get(name) == 0 for name in re.findall(r"\w+", amount)):
        return False
    falls = bool(re.match(r"(?:0 ?)?-", amount))
    return "take" in effect or falls != (effect.get("add") in habits(pack).burdens)


def _guard(pack: Pack, when: Moment, slot: _Slot, was: Value, new: Value) -> Iterator[Edit]:
    """An action is offered only to a hero who can pay, so its `when` follows its cost."""
    item = slot.effect.get("take")
    paid = item or (slot.key == "ivory" and slot.sign < 0)
    if not paid or when.outcome or not is_offered(pack, when.rule):
        return
    if not (isinstance(was, int) and isinstance(new, int)):
        raise FixError(f"{when} is offered only to those who can pay. Give it a fixed price.")

    def enough(amount: int) -> str:
        if item:
            return f"has('{item}')" if amount == 1 else f"count('{item}') >= {amount}"
        return f"ivory >= {-amount}"

    test = str(written(pack, *when.path, "when") or "")
    others = [part for part in test.split(" and ") if part and part != enough(was)]
    if " or " in test or any((item or "ivory") in part for part in others):
        raise FixError(
            f"{when} is offered when {test}, and the grammar cannot tell how that should follow "
            "the new cost. Change both by hand."
        )
    if (now := " and ".join([*others, *([enough(new)] if new else [])])) != test:
        yield Edit((*when.path, "when"), now or None)
    if item:
        yield from labels.commands(pack, when, was)


def _fills(effect: dict[str, Any], slot: _Slot) -> bool:
    if "when" in effect:
        return False
    if not slot.effect:
        return slot.key in effect
    return all(plain_key(str(effect.get(k))) == plain_key(v) for k, v in slot.effect.items())


def _slot(pack: Pack, clause: Clause, said: list[str]) -> _Slot | None:
    verb, known = clause.verb, habits(pack)
    var = thing_named(pack.vars, said) if said and verb != "start" else None
    if verb == "mend" and (var.id == known.health if var else not said):
        healed = pack.vars[known.health].title if known.health else ""
        return _Slot({}, "heal", "the healing", Goods("regain", healed, healed))
    signs, verbs = {"gain": 1, "mend": 1, "start": 1, "cost": -1, "lose": -1}, ("gain", "lose")
    if var and var.id in known.burdens:
        signs = {"gain": 1, "cost": 1, "take": 1, "inflict": 1, "mend": -1, "lose": -1, "clear": -1}
        verbs = ("take", "clear")
    if verb not in signs or not said:
        return None
    sign = signs[verb]
    does = verbs[sign < 0]
    if var:
        goods = Goods(does, var.title, var.title)
        return _Slot({"add": var.id}, "by", f"the change to {var.title}", goods, sign)
    if says("ivory|gold|coin|money", said):
        return _Slot({}, "ivory", "the change to ivory", Goods(does, "ivory", "ivory"), sign)
    item = thing_named(things(pack, "items"), said)
    if item is None:
        return None
    way, noun = ("give", "gained") if sign > 0 else ("take", "used up")
    goods = Goods(does, item.title, item.some(2)[2:])
    return _Slot({way: item.id}, "count", f"the number of {goods.many} {noun}", goods)


def _new_amount(slot: _Slot, figure: Figure, was: Value, clause: Clause) -> Value:
    what = f"{capital(str(clause.when))}: {slot.noun}"
    if figure.old is not None:
        old = figure.old if slot.sign > 0 else figures.negated(figure.old)
        if not figures.same(old, figures.own_part(was)[0]):
            raise FixError(f"{what} is {was} in this pack, not {figure.old}.")
    if _is_opposed(slot, was):
        raise FixError(f"{what} is {was}, which goes the other way. First make that 0.")
    if isinstance(figure.value, Fraction):
        # "Half your stress" is a share of what the hero has, and dice do not scale neatly.
        if not (was and isinstance(was, int) and re.search(r"\bas (?:much|many)\b", clause.what)):
            raise FixError(f"{what} is {was}. Say what it should be, as a number or dice.")
        return figures.scaled(was, figure.value, what)
    if slot.sign < 0 and figure.how != "shift" and str(figure.value).startswith("-"):
        raise FixError("Losing a negative amount is unclear. Leave out the minus sign.")
    value = figure.value if slot.sign > 0 else figures.negated(figure.value)
    replacing = figure.how == "set" and not clause.besides
    new = figures.replaced(was, value) if replacing else figures.shifted(was, value)
    if _is_opposed(slot, new):
        raise FixError(f"{what} is {was}, so there is not that much to take away.")
    return new


def _is_opposed(slot: _Slot, amount: Value) -> bool:
    """A gain where a loss is meant, or the reverse."""
    return bool(amount) and str(amount).startswith("-") != (slot.sign < 0)
