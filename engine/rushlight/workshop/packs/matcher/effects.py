"""When this, then that: a deed put on an action, an outcome or a trigger."""

import re
from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from rushlight.content.text import capital
from rushlight.workshop.packs.edits import Change, Data, Edit, listed
from rushlight.workshop.packs.matcher import amounts
from rushlight.workshop.packs.matcher.conditions import new_condition_in
from rushlight.workshop.packs.matcher.deeds import VERBS, Deed, deeds_in
from rushlight.workshop.packs.matcher.glossary import Glossary, Match, already
from rushlight.workshop.packs.matcher.moments import (
    RESULTS,
    Moment,
    Rank,
    moments,
    moments_in,
    span_of,
    span_word,
)
from rushlight.workshop.packs.matcher.provisos import Proviso, check_in, provisos_in
from rushlight.workshop.packs.matcher.words import Fit, ignoring, stems, words

LEADS = "when|whenever|everytime|after|if|once"
_SPARE = f"{LEADS}|upon|from|also|too|as|well|come|up|then|gain|score"
_ENDS = re.compile(rf"[,.;:]| (?=(?:{LEADS}|on|upon|from|for|to|at|per|each|every|while|in) )|$")
_HERO = r"(?:you|i|me|yourself|hero(?:es)?|players?)"
_UNDERGOING = r"(?:become|are|is|be|get|gain|take|suffer|lose|mark|regain|recover)"
_OTHERS = r"\b(?:it|they|them|its|enemy|enemies|foes?|monsters?|targets?|all(?:y|ies)|companions?)"
_BEST_SPLITS = 12


class Clause(NamedTuple):
    deeds: list[Deed]
    fit: Fit
    before: str
    what: str
    after: str
    cause: str


def read_effects(glossary: Glossary, text: str) -> Iterator[Match]:
    check, text = check_in(glossary, text)
    besides = bool(re.search(r"\b(?:also|too|as well)\b", text))
    for clause in _clauses(glossary, text):
        for proviso, rest in provisos_in(glossary, clause.cause):
            for when, found in _moments(glossary, clause, rest, proviso):
                sure, doubts = _sureness(glossary, when, clause, besides)
                found = clause.fit.joined(found).joined(sure)
                for extra in filter(None, (check, proviso)):
                    found = found.joined(Fit(extra.weight, whole=False))
                make = partial(_change, glossary, when, clause.deeds, besides, proviso, check)
                # "Every time you rest" is any rest, where "a rest" is the action of that name.
                first = when.event and "everytime" in text
                yield Match(found, make, doubts, -1 if first else when.rank)


def read_afflictions(glossary: Glossary, text: str) -> Iterator[Match]:
    """A new condition that acts by itself: "Bleeding: lose 1 HP each round"."""
    if not (new := new_condition_in(glossary, text)):
        return
    for clause in _clauses(glossary, new["rest"]):
        for when, found in moments_in(glossary, words(clause.cause), _SPARE):
            if when.event:
                make = partial(_afflict, glossary, new["name"], when, clause.deeds)
                yield Match(clause.fit.joined(found).joined(Fit(1.5, whole=False)), make)


def _afflict(glossary: Glossary, name: str, when: Moment, deeds: list[Deed]) -> Change:
    entry: Data = {"do": []}
    does = " and ".join(amounts.apply(glossary, entry, deed, False) for deed in deeds)
    condition = {"name": name.title(), "on": {when.event: entry["do"]}}
    summary = f"A new condition, {name.title()}, until a rest. {when.label}: {does}."
    return Change(summary, (Edit(("conditions", glossary.unused_id(name)), condition),))


def _clauses(glossary: Glossary, text: str) -> list[Clause]:
    """The likeliest stretches of the sentence to be what happens."""
    found = []
    for start in (word.start() for word in re.finditer(r"\S+", text)):
        before = text[:start]
        # What follows "when you" is the cause, as far as any comma.
        lead = re.search(rf"\b(?:{LEADS}) (?!.*\b(?:{LEADS}) )([^,:]*)$", before)
        if lead and (not words(lead[1]) or (not lead.start() and re.search("[,:]", text[start:]))):
            continue
        # Anything between that comma and the verb is no part of the cause.
        cause = re.fullmatch(rf"((?:{LEADS}|on) [^,]*,)(.*)", before)
        passed = ignoring([w for w in words(cause[2] if cause else "") if w not in stems(_SPARE)])
        for end in dict.fromkeys(end.start() for end in _ENDS.finditer(text, start + 1)):
            for deeds, fit in deeds_in(glossary, text[start:end]):
                rest = f"{cause[1] if cause else before} {text[end:]}"
                found.append(
                    Clause(deeds, fit.joined(passed), before, text[start:end], text[end:], rest)
                )
    return sorted(found, key=lambda each: -each.fit.score - each.fit.exact)[:_BEST_SPLITS]


def _moments(
    glossary: Glossary, clause: Clause, rest: str, proviso: Proviso | None
) -> Iterator[tuple[Moment, Fit]]:
    said = words(RESULTS.sub(lambda found: span_word(span_of(found)) or found[0], rest))
    if re.match(VERBS["start"], clause.what) and not said:
        yield next(m for m in moments(glossary) if m.paths == [("actions", "new-hero")]), Fit(0.5)
        return
    if proviso and proviso.event:
        lone = next(m for m in moments(glossary) if m.event == proviso.event)
        yield lone, Fit(-0.2 * len(said), tuple(said))
    yield from (each for each in moments_in(glossary, said, _SPARE) if each[1].score > -0.5)


def _sureness(
    glossary: Glossary, when: Moment, clause: Clause, besides: bool
) -> tuple[Fit, tuple[str, ...]]:
    known, doubts = glossary.habits, []
    place = ".".join([when.rules[0].id, when.outcome]).strip(".") if when.rules else when.event
    subject = clause.before + clause.what
    on_hero = re.search(rf"(?:\b{_HERO} +(?:also )?|, |^){_UNDERGOING}", subject)
    on_hero = on_hero or re.search(rf"^\w+ (?:the )?{_HERO}\b", clause.what)
    on_hero = on_hero or re.search(rf"^ (?:to|on) (?:the )?{_HERO}\b", clause.after)
    if any(deed.hostile or deed.condition for deed in clause.deeds) and (
        (place in known.at_foes and not on_hero)
        or re.search(rf"{_OTHERS} (?:also )?{_UNDERGOING}|^\w+ {_OTHERS}\b", subject)
    ):
        doubts.append("This befalls the hero, and not an enemy.")
    if place in known.hit_or_miss:
        doubts.append("This happens whether it hits or misses.")
    if when.event in ("push", "cast") and clause.what.startswith("cost") and not besides:
        doubts.append("This is on top of any other cost.")
    if re.match("take ", clause.what) and any("take" in deed.effect for deed in clause.deeds):
        doubts.append("This is a loss.")
    if re.search(r"\b(?:can|may) $", clause.before) or re.search(r"\bnew room", clause.cause):
        doubts.append("This happens every time, with no choice.")
    if when.rules and not besides:
        doubts += _overlaps(glossary, when, clause.deeds)
    # With two standard rolls, "a critical" is the event and not one roll's outcome.
    vague = when.rank == Rank.OUTCOME or (when.rank == Rank.USUAL_OUTCOME and known.standard[1:])
    led = re.search(rf"\b(?:{LEADS}|each|every)\b", clause.before + clause.after)
    score = (0.3 if when.event else 0.1) if led else -0.3 if when.event else -0.1
    score -= 0.4 * bool(doubts) + 0.15 * bool(vague)
    return Fit(score, whole=not vague), tuple(doubts)


def _overlaps(glossary: Glossary, when: Moment, deeds: Sequence[Deed]) -> Iterator[str]:
    """A new amount may be meant to replace what is there, or to come on top of it."""
    entry = glossary.written(*when.paths[0])
    own = listed(entry.get("do"))
    banded = [e for band in entry.get("outcomes", {}).values() for e in listed(band.get("do"))]
    costly, mends = any(_costs(glossary, e) for e in own), any("add" in e for e in banded)
    for deed in (deed for deed in deeds if deed.key and not amounts.slot(glossary, own, deed)):
        if costly and _costs(glossary, deed.effect | {deed.key: deed.sign}):
            yield "This is on top of its other cost."
        if amounts.slot(glossary, banded, deed) or (deed.key == "heal" and mends):
            yield "This is on top of what its outcome gives."


def _costs(glossary: Glossary, effect: Data) -> bool:
    amount = str(effect.get("by", effect.get("ivory", 1)))
    if any(glossary.pack.numbers.get(name) == 0 for name in re.findall(r"\w+", amount)):
        return False
    falls = bool(re.match(r"(?:0 ?)?-", amount))
    return "take" in effect or falls != (effect.get("add") in glossary.habits.burdens)


def _change(
    glossary: Glossary,
    when: Moment,
    deeds: list[Deed],
    besides: bool,
    proviso: Proviso | None,
    check: Proviso | None,
) -> Change:
    added = [Edit(("conditions", d.effect["condition"]), d.condition) for d in deeds if d.condition]
    if proviso or check:
        inner: Data = {"do": []}
        does = " and ".join(amounts.apply(glossary, inner, deed, False) for deed in deeds)
        effects = inner["do"]
        if check:
            key = "then" if check.event else "else"
            effects, does = [check.effect | {key: effects}], f"{check.words}, {does}"
        if proviso:
            effects = [proviso.effect | {"then": effects}]
            does = f"if {proviso.words}, {does}"
        deeds = [Deed(effect, does) for effect in effects]
    if held := _held(glossary, when, deeds):
        return held
    if when.rules:
        change = amounts.in_actions(glossary, when, deeds, besides)
    else:
        path = ("pack", "on", when.event)
        entry = {"do": listed(glossary.written(*path))}
        does = "; ".join(amounts.apply(glossary, entry, deed, besides) for deed in deeds)
        summary = f"{when.label}: {does}."
        same = entry["do"] == listed(glossary.written(*path))
        change = already(summary) if same else Change(summary, (Edit(path, entry["do"] or None),))
    return Change(change.summary, (*change.edits, *added))


def _held(glossary: Glossary, when: Moment, deeds: list[Deed]) -> Change | None:
    """A critical that rewards the hero grants a luck token, though no effect names one."""
    known, deed = glossary.habits, deeds[0]
    paths = [("actions", id, "outcomes", when.event, "do") for id in known.standard]
    rewarded = paths and all({"reward": 1} in listed(glossary.written(*path)) for path in paths)
    asked = (len(deeds), deed.effect.get("add"), deed.sign, deed.figure.value)
    if rewarded and asked == (1, known.reward, 1, 1) and deed.figure.how == "set":
        return already(f"{capital(when.label)}: {deed.words.format(f'1 {deed.nouns[0]}')}.")
    return None
