"""Putting a deed among a moment's effects, with an action's text and its `when` kept true."""

import re
from collections.abc import Sequence
from fractions import Fraction

from rushlight.content.source import plain_key
from rushlight.workshop.packs.edits import Change, Data, FixError, listed
from rushlight.workshop.packs.matcher import figures
from rushlight.workshop.packs.matcher.deeds import Deed
from rushlight.workshop.packs.matcher.figures import Value
from rushlight.workshop.packs.matcher.glossary import Glossary, already
from rushlight.workshop.packs.matcher.moments import Moment
from rushlight.workshop.packs.matcher.words import DICE
from rushlight.workshop.packs.quotes import number_word

_TIMES = {"1": "once", "2": "twice", "4": "four times"}


def alone(glossary: Glossary, deeds: Sequence[Deed]) -> tuple[list[Data], str]:
    """The deeds as a fresh list of effects, and in words."""
    effects: list[Data] = []
    return effects, " and ".join([_apply(glossary, {}, effects, deed, False) for deed in deeds])


def put(glossary: Glossary, when: Moment, deeds: Sequence[Deed]) -> Change:
    edits = [edit for deed in deeds for edit in deed.needs]
    for *table, key in when.paths:
        before = (glossary.written(*table) or {}) | {key: listed(glossary.written(*table, key))}
        entry, effects = dict(before), listed(before[key])
        by_prefix = table[-1].startswith(glossary.habits.prefixes)
        does = [
            _apply(glossary, entry, effects, deed, "at" in entry or by_prefix) for deed in deeds
        ]
        entry[key] = effects or (None if when.event else [])
        if effects != before[key]:
            changed = {k: v for k, v in entry.items() if v != before.get(k)}
            edits += glossary.setting(tuple(table), changed)
    summary = f"{when.label}: {'; '.join(does)}."
    return Change(summary, tuple(edits)) if edits else already(summary)


def _apply(glossary: Glossary, entry: Data, effects: list[Data], deed: Deed, offered: bool) -> str:
    """Changes the entry and its effects in place, and says what it now does."""
    text = entry.get("text") if offered else None
    if not deed.key:
        if deed.effect not in effects:
            same = [(k, v) for k, v in deed.effect.items() if k in ("condition", "set")]
            kept = [e for e in effects if "when" in e or not any(s in e.items() for s in same)]
            effects[:] = [*kept, dict(deed.effect)]
            if isinstance(text, str):
                told = re.sub(rf"; {re.escape(deed.words.split(' for ')[0])}[^;]*", "", text)
                entry["text"] = f"{told.rstrip('.')}; {deed.words}"
        return deed.words
    there = slot(glossary, effects, deed)
    # Healing on top of "set HP to the maximum" would do nothing, so it takes that one's place.
    if "set" in there and (deed.figure.how != "set" or deed.sign < 0):
        raise FixError(f"It sets {deed.nouns[0]} outright. Say how much it should give instead.")
    was = there.get(deed.key, 1) if there and "set" not in there else 0
    was = re.sub(r"^0 ?- ?", "-", was) if isinstance(was, str) else was
    new = _new_amount(deed, was)
    if not (new or there):
        raise FixError(f"No {deed.nouns[0]} is gained or lost there.")
    old, now = "all" if "set" in there else _shown(was, deed), _shown(new, deed)
    does = deed.words.format(_counted(deed.nouns, now))
    if figures.same(new, was):
        return does
    at = effects.index(there) if there else len(effects)
    effects[at : at + 1] = [deed.effect | {deed.key: new}] if new else []
    only = sum("say" not in each for each in effects) <= 1
    for holder, key in ((entry, "text"), *((each, "say") for each in effects)):
        if isinstance(holder.get(key), str):
            holder[key] = _requoted(holder[key], deed.nouns, old, now, only)
    if isinstance(text, str) and entry["text"] == text and not old and now:
        entry["text"] = f"{text.rstrip('.')}; {does}"
    if offered and ("take" in deed.effect or (deed.key == "ivory" and deed.sign < 0)):
        _guard(entry, deed.effect.get("take", ""), was, new)
    return f"{does}, in place of {old}" if old else does


def slot(glossary: Glossary, effects: list[Data], deed: Deed) -> Data:
    """The effect that already counts the same thing, if any."""
    var = glossary.habits.health if deed.key == "heal" else deed.effect.get("add")
    var = "" if var in glossary.habits.burdens else var  # Stress is taken on top of a reset.
    for each in (each for each in effects if "when" not in each):
        alike = all(plain_key(str(each.get(k))) == plain_key(v) for k, v in deed.effect.items())
        rewards = "reward" in each and deed.sign > 0 and var == glossary.habits.reward
        by_var = var and (each.get("set") == var or rewards)
        if by_var or (alike and (deed.effect or deed.key in each)):
            return each
    return {}


def _new_amount(deed: Deed, was: Value) -> Value:
    figure, what = deed.figure, f"The amount there is {was}"
    if isinstance(figure.value, Fraction):
        if not (was and isinstance(was, int)):
            raise FixError(f"{what}. Say what it should be, as a number or dice.")
        new = figures.scaled(was, figure.value)
    else:
        turn = figures.replaced if figure.how == "set" else figures.shifted
        new = turn(was, figures.times(figure.value, deed.sign))
    if any(each and str(each).startswith("-") != (deed.sign < 0) for each in (was, new)):
        raise FixError(f"{what}, and that would turn it the other way. First make it 0.")
    if doubts := figure.against(_shown(was, deed) or 0).doubts:
        raise FixError(doubts[0])
    return new


def _guard(entry: Data, item: str, was: Value, new: Value) -> None:
    """An action is offered only to a hero who can pay, so its `when` follows its cost."""
    if not (isinstance(was, int) and isinstance(new, int)):
        raise FixError("It is offered only to those who can pay. Give it a fixed price.")

    def enough(amount: int) -> str:
        if item:
            return f"has('{item}')" if amount == 1 else f"count('{item}') >= {amount}"
        return f"ivory >= {-amount}"

    test = str(entry.get("when", ""))
    others = [part for part in test.split(" and ") if part and part != enough(was)]
    if " or " in test or any((item or "ivory") in part for part in others):
        raise FixError(f"It is offered when {test}. Change that and its cost by hand.")
    entry["when"] = " and ".join([*others, *([enough(new)] if new else [])]) or None
    # `eat one` is no command for a rest that now eats two.
    stale = {number_word(was)} if was else {"nothing", "none"}
    if item and any(stale & set(each.split()) for each in listed(entry.get("say"))):
        entry["say"] = [e for e in listed(entry["say"]) if not stale & set(e.split())] or None


def _counted(nouns: tuple[str, str], amount: str) -> str:
    if not nouns[0]:
        return _TIMES.get(amount, f"{amount or 0} times")
    return f"{amount or 'no'} {nouns[amount != '1']}"


def _shown(amount: Value, deed: Deed) -> str:
    """The size of a gain or loss in dice and digits, without the names that only a pack knows."""
    said = ""
    for mark, term in re.findall(r"([+-]?)\s*(\w*\([^()]*\)|\w+)", str(amount)):
        if re.fullmatch(rf"\(?(?:{DICE}|[1-9]\d*)\)?", term):
            said += f" - {term}" if (mark == "-") != (deed.sign < 0) else f" + {term.strip('()')}"
    return re.sub(r"(?<=\d)\+", " + ", said).removeprefix(" + ").strip()


def _requoted(text: str, nouns: tuple[str, str], old: str, now: str, only: bool) -> str:
    """`only`: there is nothing else that a bare figure could be about."""
    ways = {re.escape(_counted(nouns, old)).replace(r"\ ", " ?"): _counted(nouns, now)}
    ways |= {rf"an? {re.escape(nouns[0])}": _counted(nouns, now)} if old == "1" else {}
    ways |= {re.escape(old): now or "0"} if only and old[:1].isdigit() else {}
    for way, said in ways.items():
        found = list(re.finditer(rf"(?<![\w-]){way}(?![\w-])", text, re.IGNORECASE))
        if len(found) == 1:
            said = said.lower() if found[0][0].islower() else said
            return text[: found[0].start()] + said + text[found[0].end() :]
    return text
