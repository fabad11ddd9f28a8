"""Putting a deed among an action's effects, with its text and its `when` kept true."""

import re
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import lru_cache, partial

from rushlight.content.source import plain_key
from rushlight.workshop.packs.edits import Change, Data, Edit, FixError, Keys, listed
from rushlight.workshop.packs.matcher import figures
from rushlight.workshop.packs.matcher.deeds import Deed, countables, goods
from rushlight.workshop.packs.matcher.dials import Dial, Rank
from rushlight.workshop.packs.matcher.figures import Figure, Value
from rushlight.workshop.packs.matcher.glossary import Glossary, already
from rushlight.workshop.packs.matcher.moments import Moment, moments
from rushlight.workshop.packs.matcher.words import DICE
from rushlight.workshop.packs.quotes import number_word

_TIMES = {"1": "once", "2": "twice", "4": "four times"}


def in_actions(glossary: Glossary, when: Moment, deeds: Sequence[Deed], besides: bool) -> Change:
    """`besides`: the sentence says 'also', so it adds to what is there."""
    edits: list[Edit] = []
    for rule, path in zip(when.rules, when.paths, strict=True):
        before, entry = glossary.written(*path), glossary.written(*path)
        offered = not when.outcome and bool(rule.at or rule.id.startswith(glossary.habits.prefixes))
        entry["do"] = listed(entry.get("do"))
        does = [apply(glossary, entry, deed, besides, offered) for deed in deeds]
        if entry["do"] != listed(before.get("do")):
            edits += [Edit((*path, k), v) for k, v in entry.items() if v != before.get(k)]
    summary = f"{when.label}: {'; '.join(does)}."
    return Change(summary, tuple(edits)) if edits else already(summary)


def apply(glossary: Glossary, entry: Data, deed: Deed, besides: bool, offered: bool = False) -> str:
    """Changes the entry in place, and says what it now does."""
    effects, text = entry["do"], entry.get("text")
    labelled = offered and isinstance(text, str)
    if not deed.key:
        if deed.effect not in effects:
            keys = {"condition", "set"} & deed.effect.keys()
            kept = [
                e for e in effects if "when" in e or all(e.get(k) != deed.effect[k] for k in keys)
            ]
            effects[:] = [*kept, dict(deed.effect)]
            if labelled:
                told = re.sub(
                    rf"; {re.escape(deed.words.split(' for ')[0])}[^;]*", "", entry["text"]
                )
                entry["text"] = f"{told.rstrip('.')}; {deed.words}"
        return deed.words
    there = slot(glossary, effects, deed)
    was = _amount(there, deed) if there else 0
    if there and "set" in there:
        # Healing on top of "set HP to the maximum" would do nothing, so it takes that one's place.
        if deed.figure.how != "set" or besides or deed.sign < 0:
            raise FixError(
                f"It sets {deed.nouns[0]} outright. Say how much it should give instead."
            )
        was = 0
    new = _new_amount(deed, was, besides)
    if not (new or there):
        raise FixError(f"No {deed.nouns[0]} is gained or lost there.")
    old, now = "all" if there and "set" in there else _shown(was, deed), _shown(new, deed)
    if figures.same(new, was):
        return deed.words.format(_counted(deed, now))
    at = effects.index(there) if there else len(effects)
    effects[at : at + 1] = [deed.effect | {deed.key: new}] if new else []
    alone = sum("say" not in each for each in effects) <= 1
    for holder, key in ((entry, "text"), *((each, "say") for each in effects)):
        if isinstance(holder.get(key), str):
            holder[key] = _requoted(holder[key], deed, old, now, alone)
    does = deed.words.format(_counted(deed, now))
    if labelled and entry["text"] == text and not old and now:
        entry["text"] = f"{entry['text'].rstrip('.')}; {does}"
    if offered:
        _guard(entry, deed, was, new)
    return f"{does}, in place of {old}" if old else does


def slot(glossary: Glossary, effects: list[Data], deed: Deed) -> Data | None:
    """The effect that already counts the same thing."""
    var = glossary.habits.health if deed.key == "heal" else deed.effect.get("add")
    var = "" if var in glossary.habits.burdens else var  # Stress is taken on top of a reset.
    for each in (each for each in effects if "when" not in each):
        alike = all(plain_key(str(each.get(k))) == plain_key(v) for k, v in deed.effect.items())
        rewards = "reward" in each and deed.sign > 0 and var and var == glossary.habits.reward
        if (
            (alike and (deed.effect or deed.key in each))
            or (var and each.get("set") == var)
            or rewards
        ):
            return each
    return None


def _amount(effect: Data, deed: Deed) -> Value:
    amount = effect.get(deed.key, 1)
    return re.sub(r"^0 ?- ?", "-", amount) if isinstance(amount, str) else amount


def _new_amount(deed: Deed, was: Value, besides: bool) -> Value:
    figure, what = deed.figure, f"The amount there is {was}"

    def opposed(amount: Value) -> bool:
        return bool(amount) and str(amount).startswith("-") != (deed.sign < 0)

    if opposed(was):
        raise FixError(f"{what}, which goes the other way. First make that 0.")
    if isinstance(figure.value, Fraction):
        if not (was and isinstance(was, int)):
            raise FixError(f"{what}. Say what it should be, as a number or dice.")
        return figures.scaled(was, figure.value)
    if figure.old is not None and not figures.same(figure.old, _shown(was, deed)):
        raise FixError(f"{what} in this pack, not {figure.old}.")
    value = figure.value if deed.sign > 0 else figures.negated(figure.value)
    replacing = figure.how == "set" and not besides
    new = figures.replaced(was, value) if replacing else figures.shifted(was, value)
    if opposed(new):
        raise FixError(f"{what}, so there is not that much to take away.")
    return new


def _guard(entry: Data, deed: Deed, was: Value, new: Value) -> None:
    """An action is offered only to a hero who can pay, so its `when` follows its cost."""
    item = deed.effect.get("take")
    if not (item or (deed.key == "ivory" and deed.sign < 0)):
        return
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


def _counted(deed: Deed, amount: str) -> str:
    if not deed.nouns[0]:
        return _TIMES.get(amount, f"{amount or 0} times")
    return f"{amount or 'no'} {deed.nouns[amount != '1']}"


def _shown(amount: Value, deed: Deed) -> str:
    """The size of a gain or loss in dice and digits, without the names that only a pack knows."""
    said = ""
    for mark, term in re.findall(r"([+-]?)\s*(\w*\([^()]*\)|\w+)", str(amount)):
        if re.fullmatch(rf"\(?(?:{DICE}|[1-9]\d*)\)?", term):
            said += f" - {term}" if (mark == "-") != (deed.sign < 0) else f" + {term.strip('()')}"
    return re.sub(r"(?<=\d)\+", " + ", said).removeprefix(" + ").strip()


def _requoted(text: str, deed: Deed, old: str, now: str, alone: bool) -> str:
    """`alone`: there is nothing else that a bare figure could be about."""
    figure = re.escape(old or "no").replace(r"\ ", " ?")
    nouns = "|".join(map(re.escape, reversed(deed.nouns)))
    counted = rf"(?:{figure}{'|an?' if old == '1' else ''}) (?P<noun>{nouns})"
    ways = [counted if deed.nouns[0] else re.escape(_counted(deed, old))]
    for way in (*ways, figure) if alone and old[:1].isdigit() else ways:
        found = list(re.finditer(rf"(?<![\w-]){way}(?![\w-])", text, re.IGNORECASE))
        if len(found) == 1:
            noun = found[0].groupdict().get("noun")
            if noun and len(set(deed.nouns)) == 1:
                deed = deed._replace(nouns=(noun, noun))
            said = _counted(deed, now) if way == ways[0] else now or "0"
            return text[: found[0].start()] + said + text[found[0].end() :]
    return text


@lru_cache(maxsize=4)
def amount_dials(glossary: Glossary) -> list[Dial]:
    """What actions give and cost, for sentences with no plain verb: "3d6 for starting ivory"."""
    named = (when for when in moments(glossary) if when.rules and when.rank == 1)
    return [dial for when in named for dial in _dials_at(glossary, when, when.paths[0])]


def _dials_at(glossary: Glossary, when: Moment, path: Keys) -> Iterator[Dial]:
    def write(deed: Deed, value: Value) -> Sequence[Edit]:
        put = deed._replace(figure=Figure("set", value, []))
        return in_actions(glossary, when, [put], False).edits

    for effect in listed(glossary.written(*path, "do")):
        falls = "take" in effect or re.match(
            r"(?:0 ?)?-", str(effect.get("by", effect.get("ivory")))
        )
        deed = goods(glossary, effect, -1 if falls else 1)
        if deed is None or not (size := _shown(_amount(effect, deed), deed)):
            continue
        id = next(iter(deed.effect.values()), glossary.habits.health if "heal" in effect else "")
        nouns = [n for thing, names in countables(glossary) if id in thing.values() for n in names]
        nouns = ["heal|restore", *(nouns if id else [])] if "heal" in effect else nouns
        mark = "" if path[1] == "new-hero" else "?"
        names = [f"{mark}{name} {noun}" for name in when.names for noun in nouns]
        label = f"the {deed.nouns[1] or 'healing'} that you {deed.words.split()[0]} by {when.label}"
        value = int(size) if size.isdigit() else size
        dial = Dial(label, (*path, "do"), value, names, Rank.ACTION, partial(write, deed))
        yield dial._replace(rolls=deed.key != "count", least=0)
