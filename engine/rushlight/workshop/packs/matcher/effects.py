"""When this, then that: a deed put on an action, an outcome, an item or a trigger."""

import re
from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from rushlight.workshop.packs.edits import Change, Data, Edit, listed
from rushlight.workshop.packs.matcher.amounts import alone, put, slot
from rushlight.workshop.packs.matcher.conditions import Trait, new_condition_in, trait_in
from rushlight.workshop.packs.matcher.deeds import VERBS, Deed, deeds_in
from rushlight.workshop.packs.matcher.glossary import Glossary, Match, already
from rushlight.workshop.packs.matcher.moments import Moment, Rank, banded, moments, moments_in
from rushlight.workshop.packs.matcher.provisos import Proviso, check_in, states_in
from rushlight.workshop.packs.matcher.words import Fit, guess, ignoring, stems, words

LEADS = "when|whenever|everytime|after|if|once"
_SPARE = f"{LEADS}|upon|from|also|too|as|well|come|up|then|gain|score"
_ENDS = re.compile(rf"[,.;:]| (?=(?:{LEADS}|on|upon|from|for|to|at|per|each|every|while|in) )|$")
_HERO = r"(?:you|i|me|yourself|hero(?:es)?|players?)"
_UNDERGOING = r"(?:become|are|is|be|get|gain|take|suffer|lose|mark|regain|recover)"
_TO_HERO = rf"\|(?:\w+| to| on) (?:the )?{_HERO}\b"
_ON_HERO = rf"(?:\b{_HERO} +(?:also )?|, |^)\|?{_UNDERGOING}|{_TO_HERO}"
_OTHERS = r"(?:enemy|enemies|foes?|monsters?|targets?|all(?:y|ies)|companions?|atfoe|fromfoe)"
_THEY = rf"(?:its?|they|them|{_OTHERS})"
_ON_OTHERS = rf"\b{_THEY} \|?(?:also )?\|?{_UNDERGOING}|\|\w+ {_THEY}\b"
_BY_OTHERS = rf"\b{_OTHERS}(?:(?<=s) \||.*\b(?:it|they) |.*\|(?:drop|lose|gain|get)s)"
_CHOSEN = r"\b(?:can|may) \||\|(?:you )?(?:can|may) |\bnew room"
_BEST_SPLITS = 12
_BANNABLE = ("rest", "flee", "search")
_WATCHED = ("harmed", "exchange", "round")


class Clause(NamedTuple):
    deeds: list[Deed]
    fit: Fit
    marked: str
    """The sentence, with a | on each side of what happens."""
    cause: str


def read_effects(glossary: Glossary, text: str) -> Iterator[Match]:
    checks, text = check_in(glossary, text.replace("|", " "))
    besides = bool(re.search(r"\b(?:also|too|as well)\b", text))
    for clause in _clauses(glossary, text):
        deeds = clause.deeds
        if besides:  # It adds to what is there.
            deeds = [deed._replace(figure=deed.figure._replace(how="shift")) for deed in deeds]
        for state, rest in ((None, clause.cause), *states_in(glossary, clause.cause)):
            provisos = [*checks, state] if state else checks
            for when, found in _moments(glossary, clause, rest, state):
                found += clause.fit + _sureness(glossary, when, clause, besides)
                found = sum((guess(each.weight) for each in provisos), found)
                make = partial(_change, glossary, when, deeds, provisos)
                # "Every time you rest" is any rest, where "a rest" is the action of that name.
                yield Match(found, make, -1 if when.event and "everytime" in text else when.rank)


def read_lasting(glossary: Glossary, text: str) -> Iterator[Match]:
    """What lasts as long as a state or a new condition does: a ban, a trait or a trigger."""
    for state, rest in (each for each in states_in(glossary, text) if each[0].event):
        weight = guess(state.weight + 0.9)
        for when, fit in moments_in(glossary, words(rest), "not no never if when"):
            if re.search(r"\b(?:not|no|never)\b", rest) and when.event in _BANNABLE:
                said = f"You cannot {when.event} while {state.words.removeprefix('if ')}"
                ban = Deed({"when": state.effect["if"], "refuse": f"{said}."}, said)
                yield Match(fit + weight, partial(put, glossary, when._replace(label="Ban"), [ban]))
        if trait := trait_in(glossary, rest):
            yield Match(trait.fit + weight, partial(_while, glossary, state, trait))
    if new := new_condition_in(glossary, text):
        name, path = new["name"].title(), ("conditions", glossary.unused_id(new["name"]))
        for (first, *others), fit, _, cause in _clauses(glossary, new["rest"]):
            deeds = [first._replace(needs=[*first.needs, Edit((*path, "name"), name)]), *others]
            for when, found in moments_in(glossary, words(cause), _SPARE):
                label = f"A new condition, {name}, until a rest. {when.label}"
                if when.event:
                    own = when._replace(label=label, paths=[(*path, "on", when.event)])
                    yield Match(fit + found + guess(1.5), partial(put, glossary, own, deeds))


def _while(glossary: Glossary, state: Proviso, trait: Trait) -> Change:
    name, test = "Spurred" if trait.does[0] == "+" else "Hard Pressed", state.effect["if"]
    id, label = glossary.unused_id(name), "After any harm, exchange or round"
    gain = {"when": f"({test}) and not suffers('{id}')", "condition": id}
    does = f"{state.words}, you are {name}, a new condition: {trait.does}"
    lift = {"when": f"not ({test}) and suffers('{id}')", "cure": id}
    needs = [Edit(("conditions", id), {"name": name} | trait.entry)]
    when = Moment(label, (), Rank.EVENT, [("pack", "on", event) for event in _WATCHED])
    return put(glossary, when, [Deed(gain, does, needs=needs), Deed(lift, "if not, it passes")])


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
            what, after = text[start:end], text[end:]
            marked, rest = f"{before}|{what}|{after}", f"{cause[1] if cause else before} {after}"
            found += [Clause(d, fit + passed, marked, rest) for d, fit in deeds_in(glossary, what)]
    return sorted(found, key=lambda each: -each.fit.score - each.fit.exact)[:_BEST_SPLITS]


def _moments(
    glossary: Glossary, clause: Clause, rest: str, state: Proviso | None
) -> Iterator[tuple[Moment, Fit]]:
    said = banded(rest)
    # "Start with a sword" and "under half HP" name no moment, but imply one.
    starts = re.search(rf"\|.*(?:{VERBS['start']}).*\|", clause.marked)
    for when in moments(glossary):
        if starts and when.paths == [("actions", "new-hero", "do")]:
            yield when, ignoring(said) + Fit(0.5)
            return
        if state and state.event == when.event:
            yield when, Fit(-0.2 * len(said), tuple(said))
    yield from (each for each in moments_in(glossary, said, _SPARE) if each[1].score > -0.5)


def _sureness(glossary: Glossary, when: Moment, clause: Clause, besides: bool) -> Fit:
    known, has = glossary.habits, partial(re.search, string=clause.marked)
    place = ".".join([when.rules[0].id, when.outcome]).strip(".") if when.rules else when.event
    hurts = any(d.sign < 0 and known.health in d.effect.values() for d in clause.deeds)
    hostile = hurts or any({"condition", "harm"} & d.effect.keys() for d in clause.deeds)
    astray = hostile and ((place in known.at_foes and not has(_ON_HERO)) or has(_ON_OTHERS))
    priced = when.event in ("push", "cast")
    doubts = {
        "This befalls the hero, and nobody else.": astray or has(_BY_OTHERS),
        "This happens whether it hits or misses.": place in known.hit_or_miss,
        "This is on top of any other cost.": priced and not besides and has(r"\|cost"),
        "Whatever happens then still does.": has(rf"^(?:{LEADS}) .* instead\W*$"),
        "This is a loss.": has(r"\|take ") and any("take" in d.effect for d in clause.deeds),
        "This happens every time, with no choice.": has(_CHOSEN),
    }
    told = [doubt for doubt, applies in doubts.items() if applies]
    told += _overlaps(glossary, when, clause.deeds) if when.rules and not besides else ()
    # With two standard rolls, "a critical" is the event and not one roll's outcome.
    vague = when.rank == Rank.OUTCOME or (when.rank == Rank.USUAL_OUTCOME and known.standard[1:])
    # "A potion gives 2 Luck" may be about finding one.
    vague = vague or (when.paths[0][0] == "items" and any(d.key != "heal" for d in clause.deeds))
    led = re.search(rf"\b(?:{LEADS}|each|every)\b", clause.cause)
    score = (0.3 if when.event else 0.1) if led else -0.3 if when.event else -0.1
    return Fit(score - 0.4 * bool(told) - 0.15 * bool(vague), (), not vague, tuple(told))


def _overlaps(glossary: Glossary, when: Moment, deeds: Sequence[Deed]) -> Iterator[str]:
    """A new amount may be meant to replace what is there, or to come on top of it."""
    entry = glossary.written(*when.paths[0][:-1])
    own = listed(entry.get("do"))
    banded = [e for band in entry.get("outcomes", {}).values() for e in listed(band.get("do"))]
    costly, mends = any(_costs(glossary, e) for e in own), any("add" in e for e in banded)
    for deed in (deed for deed in deeds if deed.key and not slot(glossary, own, deed)):
        if costly and _costs(glossary, deed.effect | {deed.key: deed.sign}):
            yield "This is on top of its other cost."
        if slot(glossary, banded, deed) or (deed.key == "heal" and mends):
            yield "This is on top of what its outcome gives."


def _costs(glossary: Glossary, effect: Data) -> bool:
    amount = str(effect.get("by", effect.get("ivory", 1)))
    if any(glossary.pack.numbers.get(name) == 0 for name in re.findall(r"\w+", amount)):
        return False
    falls = bool(re.match(r"(?:0 ?)?-", amount))
    return "take" in effect or falls != (effect.get("add") in glossary.habits.burdens)


def _change(glossary: Glossary, when: Moment, deeds: list[Deed], provisos: list[Proviso]) -> Change:
    for proviso in provisos:
        effects, does = alone(glossary, deeds)
        effect, needs = proviso.effect | {proviso.key: effects}, [e for d in deeds for e in d.needs]
        deeds = [Deed(effect, f"{proviso.words}, {does}", needs=needs)]
    change, known = put(glossary, when, deeds), glossary.habits
    # A critical that rewards the hero grants a luck token, though no effect names one.
    paths = [("actions", id, "outcomes", when.event, "do") for id in known.standard]
    rewarded = paths and all({"reward": 1} in listed(glossary.written(*path)) for path in paths)
    asked = [(d.effect, d.sign, d.figure.value) for d in deeds if not d.figure.extra]
    held = rewarded and len(deeds) == 1 and asked == [({"add": known.reward}, 1, 1)]
    return already(change.summary) if held else change
