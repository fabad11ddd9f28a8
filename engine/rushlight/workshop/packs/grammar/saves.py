"""Giving an action a save or a check: "give Morale Check a WIS save"."""

import re

from rushlight.content.pack import Pack, Rule, Var
from rushlight.content.text import closest, listing
from rushlight.workshop.packs.edits import Change, Edit, FixError
from rushlight.workshop.packs.grammar.names import moment, nicknames, thing_names
from rushlight.workshop.packs.grammar.words import says, words
from rushlight.workshop.packs.procedures import habits

_KIND = re.compile(r"\b(saves?|checks?|tests?)\b")
_AT = r"(?:at|against|vs\.?|versus|needing|on|of) (?:an? )?"
_TARGET = re.compile(
    rf"\b(?:{_AT})?(?:dc|difficulty|target) ?(\d{{1,9}})\b"
    rf"|\b{_AT}(\d{{1,9}})(?:\+| or (?:more|better|higher))?"
)
_GIVING = "gain add allow need require call use first before against vs attach put"
_AVERTING = "avoid stop prevent negate resist"
_ASKED = re.compile(r"(?:give|grant) (?:the )?(?P<action>.+) an? (?P<var>\w+) (?:save|check|test)")


def give_save(pack: Pack, text: str) -> Change | None:
    text, against = _target(pack, re.sub(r"\b(avoids?|against) damage$", r"\1 harm", text))
    strange = ""
    for found in reversed(list(_KIND.finditer(text))):
        kind = "save" if found[1].startswith("save") else "check"
        before, after = text[: found.start()].split(), text[found.end() :]
        for size in (2, 1):
            called = " ".join(before[-size:])
            var = _var(pack, called) if len(before) >= size else None
            rule = _rule(pack, f"{' '.join(before[:-size])} {after}", kind)
            if var and rule:
                return _change(pack, rule, var, kind, against)
            if rule and size == 1 and called.isalpha() and before[-2:-1] in (["a"], ["an"]):
                strange = strange or _no_such_var(pack, called)
    if asked := _ASKED.fullmatch(text.strip()):
        strange = _what_is_missing(pack, asked["action"], asked["var"])
    if strange:
        raise FixError(strange)
    return None


def remove_save(pack: Pack, text: str) -> Change | None:
    found = re.fullmatch(
        r"(?:remove|drop|take away) (?:the )?(?:save|check) (?:from|on) (.+)", text
    )
    named = moment(pack, words(found[1]), outcome=False) if found else None
    if named is None:
        return None
    if named.rule.save is None:
        raise FixError(f"{named} has no save or check to remove.")
    return Change(f"{named} loses its {named.rule.save.kind}.", (Edit((*named.path, "save")),))


def _target(pack: Pack, text: str) -> tuple[str, int | None]:
    if found := _TARGET.search(text):
        return text.replace(found[0], " ", 1), int(found[1] or found[2])
    for found in re.finditer(r"\ban? (\w+) (?=\w+ (?:save|check|test))", text):
        if f"{found[1]}_dc" in pack.numbers:
            return text.replace(found[0], "a ", 1), pack.numbers[f"{found[1]}_dc"]
    return text, None


def _var(pack: Pack, called: str) -> Var | None:
    said = words(called)
    if len(said) != len(called.split()):
        return None
    for var in pack.vars.values():
        names = (*thing_names(var), *nicknames(pack, "vars", var.id))
        if any(says(name, said) for name in names):
            return var
    return None


def _rule(pack: Pack, text: str, kind: str) -> Rule | None:
    # A check that averts an action is a save, so those words are left to be refused.
    idle = _GIVING + f" {_AVERTING}" * (kind == "save")
    named = moment(pack, words(text), idle, outcome=False)
    return named.rule if named else None


def _no_such_var(pack: Pack, called: str) -> str:
    by_name = {name: var.title for var in pack.vars.values() for name in thing_names(var)}
    shown = called.upper() if len(called) <= 3 else called.capitalize()
    if near := closest(called, by_name) or closest(called[:3], by_name):
        return f"This pack has no {shown}. Did you mean {by_name[near]}?"
    return f"This pack has no {shown}. It has {listing([v.title for v in pack.vars.values()])}."


def _what_is_missing(pack: Pack, action: str, var: str) -> str:
    lacks = []
    if not _rule(pack, action, "check"):
        titles = [rule.title for rule in pack.actions.values()]
        near = closest(action, titles)
        hint = f"Did you mean {near}?" if near else f"It has {listing(titles)}."
        lacks.append(f"This pack has no action called '{action}'. {hint}")
    if not _var(pack, var):
        lacks.append(_no_such_var(pack, var))
    return " ".join(lacks)


def _change(pack: Pack, rule: Rule, var: Var, kind: str, against: int | None) -> Change:
    was, path = rule.save, ("actions", rule.id, "save")
    if dc := pack.numbers.get(f"{rule.id.replace('-', '_')}_dc"):
        raise FixError(
            f'{rule.title} has a check of its own. To change it, say "{rule.title} DC is {dc + 1}".'
        )
    if against is None:
        against = was.against if was else habits(pack).against
    said = f"{'an' if var.title[0] in 'AEIOU' else 'a'} {var.title} {kind} against {against}"
    if was and (was.var, was.against, was.kind) == (var.id, against, kind):
        raise FixError(f"{rule.title} has {said} already.")
    save = {"var": var.id, "against": against} | ({"kind": kind} if kind == "check" else {})
    then = "Passing it stops" if kind == "save" else "Failing it stops"
    return Change(f"{rule.title} starts with {said}. {then} the action.", (Edit(path, save),))
