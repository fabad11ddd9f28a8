"""Giving an action a save or a check, or taking it away: "give Morale Check a WIS save"."""

import re
from collections.abc import Iterator
from functools import partial

from rushlight.content.pack import Rule, Var
from rushlight.workshop.packs.edits import Change, Edit, FixError
from rushlight.workshop.packs.matcher.glossary import Glossary, Match, already
from rushlight.workshop.packs.matcher.moments import moments_in
from rushlight.workshop.packs.matcher.words import Fit, says, words

_AT = r"(?:at|against|vs\.?|versus|needing|on|of) (?:an? )?"
_TARGET = re.compile(
    rf"\b(?:{_AT})?(?:dc|difficulty|target) ?(\d{{1,9}})\b ?"
    rf"|(?:(?<=save )|(?<=check )|(?<=test )|(?=.*\d\S*$)\b){_AT}(\d{{1,9}})\b"
    r"(?:\+| or (?:more|better|higher))?"
)
_GIVING = "gain add allow need require call use first before against vs attach put"
_AVERTING = "avoid stop prevent negate resist"


def target_in(glossary: Glossary, text: str) -> tuple[str, int | None]:
    if found := _TARGET.search(text):
        return text.replace(found[0], "", 1), int(found[1] or found[2])
    for found in re.finditer(r"\ban? (\w+) (?=\w+ (?:save|check|test))", text):
        if f"{found[1]}_dc" in glossary.pack.numbers:
            return text.replace(found[0], "a ", 1), glossary.pack.numbers[f"{found[1]}_dc"]
    return text, None


def var_called(glossary: Glossary, called: str) -> Var | None:
    said, vars = words(called), glossary.pack.vars.values()
    whole = len(said) == len(called.split())
    return next((v for v in vars if whole and says(glossary.names("vars", v), said)), None)


def read_saves(glossary: Glossary, text: str) -> Iterator[Match]:
    if gone := re.fullmatch(r"(?:remove|drop|take away|no) (?:the )?(?:save|check) \w+ (.+)", text):
        for when, fit in moments_in(glossary, words(gone[1]), ""):
            if len(when.rules) == 1 and not when.outcome and when.rules[0].save:
                edit = Edit((*when.paths[0], "save"))
                make = partial(Change, f"{when.label} loses its save.", (edit,))
                yield Match(fit.joined(Fit(1)), make, rank=when.rank)
    text = re.sub(r"\b(avoids?|against) damage$", r"\1 harm", text.replace("will save", "wil save"))
    text, against = target_in(glossary, text)
    # With no word for the roll, "morale uses CHA" can only mean the save that it has.
    for found in re.finditer(r"(?=\b((?:\w+ )??\w+)(?: (save|check|test)s?\b|$|,))", text):
        if not (var := var_called(glossary, found[1])):
            continue
        kind, end = (
            "check" if found[2] in ("check", "test") else "save",
            found.end(found.lastindex or 1),
        )
        rest = text[: found.start()] + re.sub(r"^s\b", "", text[end:])
        own = found[1] in (name.lower() for name in (var.title, var.id, *var.aliases))
        note = "" if own or not found[2] else f"{found[1].upper()} is read as {var.title}. "
        # A check that averts an action is a save, so those words are left unread.
        spare = f"{_GIVING} {_AVERTING}" if kind == "save" else _GIVING
        for when, fit in moments_in(glossary, words(rest), spare):
            if len(when.rules) == 1 and not when.outcome and (found[2] or when.rules[0].save):
                make = partial(_change, glossary, when.rules[0], var, kind, against, note)
                yield Match(fit.joined(Fit(1.2, whole=bool(found[2]))), make, rank=when.rank)


def _change(
    glossary: Glossary, rule: Rule, var: Var, kind: str, against: int | None, note: str
) -> Change:
    was = rule.save
    if dc := glossary.pack.numbers.get(f"{rule.id.replace('-', '_')}_dc"):
        raise FixError(f'{rule.title} has a check of its own. Say "{rule.title} DC is {dc + 1}".')
    if against is None:
        against = was.against if was else glossary.habits.against
    said = f"{'an' if var.title[0] in 'AEIOU' else 'a'} {var.title} {kind} against {against}"
    if was and (was.var, was.against, was.kind) == (var.id, against, kind):
        return already(f"{note}{rule.title} has {said}.")
    save = {"var": var.id, "against": against} | ({"kind": kind} if kind == "check" else {})
    then = "Passing it stops" if kind == "save" else "Failing it stops"
    edit = Edit(("actions", rule.id, "save"), save)
    return Change(f"{note}{rule.title} starts with {said}. {then} the action.", (edit,))
