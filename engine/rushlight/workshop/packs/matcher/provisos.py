"""What a rule hangs on: a state ("under half HP") or a roll ("make a CON check or ...")."""

import re
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from rushlight.content.fields import APPROACHES
from rushlight.workshop.packs.edits import Change, Data, Edit, listed
from rushlight.workshop.packs.matcher.conditions import trait_in
from rushlight.workshop.packs.matcher.glossary import Glossary, Match
from rushlight.workshop.packs.matcher.moments import moments_in
from rushlight.workshop.packs.matcher.saves import target_in, var_called
from rushlight.workshop.packs.matcher.words import Fit, stem, words

_BELOW = r"(?:(?:drops?|falls?|are|is|goes|go) )?(?:below|under|less than|(?P<at>at|to))"
_LIMITS = (
    rf"\b{_BELOW} (?P<n>half|\d+)(?: or (?:less|fewer))?(?: of| your| my| their| max\w*)*",
    r"\b(?P<up>(?:more than|over|above|at least) (?P<n>half|\d+))(?P<at>)",
    r"\b(?P<up>(?P<n>\d+)(?:\+| or more))(?P<at>)",
)
_CHECK = re.compile(
    r"\b(?:(?:make|pass|roll|attempt)s? )?(?:an? )?(?P<var>\w+) (?:saves?|checks?|tests?|rolls?)\b"
    r"|\b(?:roll|save (?:vs|with|against)|test) (?:your )?(?P<rolled>\w+)"
)
_OTHERWISE = (
    r"\b(?:or(?: else)?|(?:on a|if you|if it) fail\w*|fail\w*(?: and)?|to avoid(?: being)?)\b"
)
_TO_WIN = r"\b(?:to|(?:on a|if you) (?:success|succeed|pass))\b"
_BANNABLE = ("rest", "flee", "search")
_WATCHED = ("harmed", "exchange", "round")


class Proviso(NamedTuple):
    effect: Data
    """The effect that the rule's own go inside."""
    words: str
    weight: float
    event: str = ""
    """For a state, the event that would bring it about. For a roll, 'pass' if that is wanted."""


def provisos_in(glossary: Glossary, text: str) -> Iterator[tuple[Proviso | None, str]]:
    """Each state that the text names, with the rest of the text; and first, none."""
    yield None, text
    states = [(t.detail, t.meaning, name) for t in glossary.of_kind("while") for name in t.names]
    for id, condition in glossary.things("conditions").items():
        states.append((f"suffers('{id}')", f"you are {condition.title}", condition.title.lower()))
    for test, meaning, name in states:
        if name in text:
            rest = re.sub(r"\b(?:while|still)\b", "", text.replace(name, " "))
            yield Proviso({"if": test}, meaning, 0.9, "round"), rest
    for pattern in _LIMITS:
        for found in re.finditer(rf"{pattern} (?P<what>\w+)(?: or (?:less|fewer))?", text):
            sign = "<=" if found["at"] else "<"
            if found.groupdict().get("up"):
                sign = ">" if found[0].startswith(("more", "over", "above")) else ">="
            rest, var = text.replace(found[0], " "), var_called(glossary, found["what"])
            if var and (var.max or found["n"] != "half"):
                sign = ">=" if found["at"] and var.id in glossary.habits.burdens else sign
                half = found["n"] == "half"
                test = f"{var.id} * 2 {sign} {var.max}" if half else f"{var.id} {sign} {found['n']}"
                said = f"your {var.title} is {_SIGNS[sign]} {found['n']}"
                yield Proviso({"if": test}, said, 1.8, "harmed"), rest
            elif found["what"] in ("damage", "harm") and found["n"] != "half":
                said = f"the damage is {_SIGNS[sign]} {found['n']}"
                yield Proviso({"if": f"amount {sign} {found['n']}"}, said, 1), f"{rest} damage"


_SIGNS = {"<": "under", "<=": "at most", ">": "over", ">=": "at least"}


def check_in(glossary: Glossary, text: str) -> tuple[Proviso | None, str]:
    """A roll that decides whether the rest happens, and the text without it."""
    left, against = target_in(glossary, text)
    approaches = {stem(approach): approach for approach in APPROACHES}
    for found in _CHECK.finditer(left):
        called, after = found["var"] or found["rolled"], left[found.end() :]
        var = var_called(glossary, called)
        id = var.id if var else approaches.get(stem(called))
        fails = re.search(_OTHERWISE, after)
        if id and (link := fails or re.search(_TO_WIN, after)):
            against = against or (glossary.habits.against if var else None)
            said = f"roll {var.title if var else id}{f' against {against}' if against else ''}"
            said += f", and on a {'failure' if fails else 'success'}"
            effect = {"check": id} | ({"against": against} if against else {})
            check = Proviso(effect, said, 2, "" if fails else "pass")
            return check, f"{left[: found.start()]} {after.replace(link[0], 'you', 1)}"
    return None, text


def read_states(glossary: Glossary, text: str) -> Iterator[Match]:
    """A penalty, a bonus or a ban that lasts as long as a state does."""
    for proviso, rest in provisos_in(glossary, text):
        if not proviso or "amount" in proviso.effect["if"]:
            continue
        for when, fit in moments_in(glossary, words(rest), "not no never if when"):
            if re.search(r"\b(?:not|no|never)\b", rest) and when.event in _BANNABLE:
                found = fit.joined(Fit(proviso.weight + 0.9, whole=False))
                yield Match(found, partial(_ban, glossary, proviso, when.event))
        if trait := trait_in(glossary, rest):
            found = trait[2].joined(Fit(proviso.weight + 0.9, whole=False))
            yield Match(found, partial(_while, glossary, proviso, trait[0], trait[1]))


def _ban(glossary: Glossary, proviso: Proviso, event: str) -> Change:
    path, said = ("pack", "on", event), f"You cannot {event} while {proviso.words}."
    ban = {"when": proviso.effect["if"], "refuse": said}
    return Change(said, (Edit(path, [ban, *listed(glossary.written(*path))]),))


def _while(glossary: Glossary, proviso: Proviso, entry: Data, does: str) -> Change:
    name, test = "Spurred" if does[0] == "+" else "Hard Pressed", proviso.effect["if"]
    id = glossary.unused_id(name)
    watch = [
        {"when": f"({test}) and not suffers('{id}')", "condition": id},
        {"when": f"not ({test}) and suffers('{id}')", "cure": id},
    ]
    paths = [("pack", "on", event) for event in _WATCHED]
    edits = [Edit(path, [*listed(glossary.written(*path)), *watch]) for path in paths]
    summary = f"While {proviso.words} you are {name}, a new condition: {does}."
    summary += " It is looked at after any harm, exchange or round."
    return Change(summary, (Edit(("conditions", id), {"name": name} | entry), *edits))
