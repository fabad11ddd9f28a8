"""What a rule hangs on: a state ("under half HP") or a roll ("make a CON check or ...")."""

import re
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from rushlight.content.fields import APPROACHES
from rushlight.content.pack import Rule, Var
from rushlight.workshop.packs.edits import Change, Data, Edit, FixError
from rushlight.workshop.packs.matcher.glossary import Glossary, Match, already
from rushlight.workshop.packs.matcher.moments import moments_in
from rushlight.workshop.packs.matcher.words import Fit, says, words

_AMOUNT = r"(?P<n>half|\d+)(?: of| your| my| their| max\w*)*"
_FALLING = r"\b(?:(?:drops?|falls?|are|is|goes|go) )?"
_LIMITS = (
    ("<", "under", rf"{_FALLING}(?:below|under|less than) {_AMOUNT} (?P<what>\w+)"),
    ("<=", "at most", rf"{_FALLING}(?:at|to) {_AMOUNT}(?: or less)? (?P<what>\w+)(?: or less)?"),
    (">", "over", rf"\b(?:more than|over|above) {_AMOUNT} (?P<what>\w+)"),
    (">=", "at least", rf"\bat least {_AMOUNT} (?P<what>\w+)"),
)
_AT = r"(?:at|against|vs\.?|versus|needing|on|of) (?:an? )?"
_TARGET = re.compile(
    rf"\b(?:{_AT})?(?:dc|difficulty|target) ?(\d{{1,9}})\b ?"
    rf"|(?:(?<=save )|(?<=check )|(?<=test )|(?=.*\d\S*$)\b){_AT}(\d{{1,9}})\b"
    r"(?:\+| or (?:more|better|higher))?"
)
# A lookahead finds those that overlap, as "room roll" and "roll Insight" do.
_ROLL = re.compile(
    r"(?=(?P<all>\b(?:(?:make|pass|roll|attempt)s? )?(?:an? )?(?P<var>(?:\w+ )??\w+) "
    r"(?P<kind>save|check|test|roll)s?\b"
    r"|\b(?:roll|use|save (?:vs|with|against)|test)s? (?:your )?(?P<rolled>\w+)))"
)
_OTHERWISE = r"\b(?:or(?: else)?|(?:on a |if you |if it )?fail\w*(?: and)?|to avoid(?: being)?)\b"
_TO_WIN = r"\b(?:to|(?:on a|if you) (?:success|succeed|pass))\b"
_GIVING = "gain add allow need require call use first before against vs attach put"
_AVERTING = "avoid stop prevent negate resist"


class Proviso(NamedTuple):
    effect: Data
    """The effect that the rule's own go inside, at `key`."""
    key: str
    words: str
    weight: float
    event: str | None = None
    """For a state, the event that would bring it about."""


def _var_called(glossary: Glossary, called: str) -> Var | None:
    said, vars = words(called), glossary.pack.vars.values()
    whole = len(said) == len(called.split())
    return next((v for v in vars if whole and says(glossary.names("vars", v.id), said)), None)


def states_in(glossary: Glossary, text: str) -> Iterator[tuple[Proviso, str]]:
    """Each state that the text names, with the rest of the text."""
    states = [(t.detail, t.meaning, name) for t in glossary.of_kind("while") for name in t.names]
    for id, condition in glossary.things("conditions").items():
        states.append((f"suffers('{id}')", f"you are {condition.title}", condition.title.lower()))
    for test, meaning, name in (state for state in states if state[2] in text):
        rest = re.sub(r"\b(?:while|still)\b", "", text.replace(name, " "))
        yield Proviso({"if": test}, "then", f"if {meaning}", 0.9, "round"), rest
    text = re.sub(r"\b(\d+)(?:\+| or more)( \w+)|\b(\d+ \w+) or more", r"at least \1\2\3", text)
    for sign, limit, pattern in _LIMITS:
        for found in re.finditer(pattern, text):
            n, rest = found["n"], text.replace(found[0], " ")
            if (var := _var_called(glossary, found["what"])) and (var.max or n != "half"):
                # "At 7 stress" is 7 or more, where "at 3 HP" is 3 or less.
                if sign == "<=" and var.id in glossary.habits.burdens:
                    sign, limit = _LIMITS[-1][:2]
                test = f"{var.id} * 2 {sign} {var.max}" if n == "half" else f"{var.id} {sign} {n}"
                said = f"if your {var.title} is {limit} {n}"
                yield Proviso({"if": test}, "then", said, 1.8, "harmed"), rest
            elif found["what"] in ("damage", "harm") and n != "half":
                test, said = f"amount {sign} {n}", f"if the damage is {limit} {n}"
                yield Proviso({"if": test}, "then", said, 1.8), f"{rest} take damage"


def _target_in(glossary: Glossary, text: str) -> tuple[str, int | None]:
    if found := _TARGET.search(text):
        return text.replace(found[0], "", 1), int(found[1] or found[2])
    for found in re.finditer(r"\ban? (\w+) (?=\w+ (?:save|check|test))", text):
        if f"{found[1]}_dc" in glossary.pack.numbers:
            return text.replace(found[0], "a ", 1), glossary.pack.numbers[f"{found[1]}_dc"]
    return text, None


def check_in(glossary: Glossary, text: str) -> tuple[list[Proviso], str]:
    """Any roll that decides whether the rest happens, and the text without it."""
    left, against = _target_in(glossary, text)
    for found in _ROLL.finditer(left):
        called, after = found["var"] or found["rolled"], left[found.end("all") :]
        var, fails = _var_called(glossary, called), re.search(_OTHERWISE, after)
        ways = (a for a in APPROACHES if says(glossary.names("approaches", a), words(called)))
        id = var.id if var else next(ways, "")
        if id and (link := fails or re.search(_TO_WIN, after)):
            against = against or (glossary.habits.against if var else None)
            said = f"roll {var.title if var else id}{f' against {against}' if against else ''}"
            said += f", and on a {'failure' if fails else 'success'}"
            effect = {"check": id} | ({"against": against} if against else {})
            check = Proviso(effect, "else" if fails else "then", said, 2)
            return [check], f"{left[: found.start()]} {after.replace(link[0], 'you', 1)}"
    return [], text


def read_saves(glossary: Glossary, text: str) -> Iterator[Match]:
    """A roll that a whole action hangs on: "give Morale Check a WIS save"."""
    if gone := re.fullmatch(r"(?:remove|drop|take away|no) (?:the )?(?:save|check) \w+ (.+)", text):
        for when, fit in moments_in(glossary, words(gone[1]), ""):
            if len(when.rules) == 1 and not when.outcome and when.rules[0].save:
                edit = Edit(("actions", when.rules[0].id, "save"))
                make = partial(Change, f"{when.label} loses its save.", (edit,))
                yield Match(fit + Fit(1), make, when.rank)
    text = re.sub(r"\b(avoids?|against) damage$", r"\1 harm", text.replace("will save", "wil save"))
    text, against = _target_in(glossary, text)
    for found in _ROLL.finditer(text):
        called, named = found["var"] or found["rolled"], found["kind"] not in (None, "roll")
        if not (var := _var_called(glossary, called)):
            continue
        kind = "check" if found["kind"] in ("check", "test") else "save"
        own = called in (name.lower() for name in (var.title, var.id, *var.aliases))
        note = "" if own else f"{called.upper()} is read as {var.title}. "
        # A check that averts an action is a save, so those words are left unread.
        spare = f"{_GIVING} {_AVERTING}" if kind == "save" else _GIVING
        for when, fit in moments_in(glossary, words(text.replace(found["all"], " ", 1)), spare):
            # With no word for the roll, "morale uses CHA" can only mean the save that it has.
            if len(when.rules) == 1 and not when.outcome and (named or when.rules[0].save):
                make = partial(_with_save, glossary, when.rules[0], var, kind, against, note)
                yield Match(fit + Fit(1.2, sure=named), make, when.rank)


def _with_save(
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
