"""What a rule says should happen: "regain 1d6 Stamina and become Dazed", "your torch goes out"."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from rushlight.content.text import spaced
from rushlight.workshop.packs.edits import Data, parsed
from rushlight.workshop.packs.matcher.conditions import trait_in
from rushlight.workshop.packs.matcher.figures import Figure, Value, figures
from rushlight.workshop.packs.matcher.glossary import Glossary
from rushlight.workshop.packs.matcher.words import Fit, fit, ignoring, words

VERBS = {
    "start": r"(?:starts?|begins?|sets?)(?: out| off)?(?: play| the game)? with",
    "mend": r"restores?|regains?|recovers?|refresh(?:es)?|heals?(?: for)?",
    "gain": r"gives?|grants?|gains?|gets?|earns?|awards?|adds?|is worth|finds?|receives?",
    "cost": r"costs?|drains?|burns?|spends?|pays?|eats?(?: up)?|uses?(?: up)?|consumes?",
    "lose": r"loses?|drops?|go(?:es)? (?:missing|bad|down)|spoils?|breaks?|is lost",
    "take": r"takes?|marks?|suffers?|ticks?",
    "clear": r"cures?|clears?|removes?|ends?|shakes? off|relieves?",
    "inflict": r"leaves?|makes?|appl(?:y|ies)|inflicts?|causes?|becomes?|are|is|be|imposes?",
}
_VERB = re.compile("|".join(rf"\b(?P<{verb}>{ways})\b" for verb, ways in VERBS.items()))
_SIGNS = {"gain": 1, "mend": 1, "start": 1, "cost": -1, "lose": -1}
_BURDEN_SIGNS = {"gain": 1, "cost": 1, "take": 1, "inflict": 1, "mend": -1, "lose": -1, "clear": -1}
_SPARE = "back also too as well"
_GUESS = Fit(-0.3, whole=False)


class Deed(NamedTuple):
    """An effect, less the amount that goes at `key`."""

    effect: Data
    words: str
    """What it does, with {} for the amount."""
    key: str = ""
    sign: int = 1
    figure: Figure = Figure("set", 1, [])
    nouns: tuple[str, str] = ("", "")
    """What a text calls one of the thing, and several."""
    hostile: bool = False
    """It could as well be meant for an enemy."""
    condition: Data | None = None
    """The condition that it gives, if the pack lacks it."""


def goods(glossary: Glossary, effect: Data, sign: int) -> Deed | None:
    """The gain or loss of whatever an effect counts."""
    known, verb = glossary.habits, "gain" if sign > 0 else "lose"
    if var := glossary.pack.vars.get(effect.get("add", "")):
        verb = verb if var.id not in known.burdens else "take" if sign > 0 else "clear"
        deed = Deed({"add": var.id}, f"{verb} {{}}", "by", sign, nouns=(var.title, var.title))
        return deed._replace(hostile=sign < 0 and var.id == known.health)
    if "heal" in effect:
        noun = glossary.pack.vars[known.health].title if known.health else ""
        words = "regain {}" if noun else "tick your healing clock {}"
        return Deed({}, words, "heal", nouns=(noun, noun))
    if "ivory" in effect:
        return Deed({}, f"{verb} {{}}", "ivory", sign, nouns=("ivory", "ivory"))
    if item := glossary.things("items").get(str(effect.get("give", effect.get("take")))):
        way = {"give" if sign > 0 else "take": item.id}
        return Deed(way, f"{verb} {{}}", "count", nouns=(item.title, item.some(2)[2:]))
    return None


@lru_cache(maxsize=4)
def countables(glossary: Glossary) -> list[tuple[Data, list[str]]]:
    pack = glossary.pack
    found = [({"add": id}, glossary.names("vars", var)) for id, var in pack.vars.items()]
    found += [
        ({"give": i}, glossary.names("items", t)) for i, t in glossary.things("items").items()
    ]
    return [*found, ({"ivory": ""}, ["ivory"])]


@lru_cache(maxsize=512)
def deeds_in(glossary: Glossary, text: str, verb: str = "") -> list[tuple[list[Deed], Fit]]:
    """The best few readings. In "lose 1 Luck and 2 ivory" the verb carries over."""
    found = [([deed], fit) for deed, fit in _single(glossary, text, verb)]
    if parts := re.fullmatch(r"(.+?)(?:,? (?:and|but|plus)(?: then)?|,) (.+)", text):
        carried = (first.lastgroup or "") if (first := _VERB.search(parts[1])) else verb
        pairs = product(deeds_in(glossary, parts[1], verb), deeds_in(glossary, parts[2], carried))
        found += [(one[0] + rest[0], one[1].joined(rest[1])) for one, rest in pairs]
    found.sort(key=lambda each: (not each[1].exact, -each[1].score))
    return [each for each in found if each[1].score > 0][:3]


def _single(glossary: Glossary, text: str, verb: str) -> Iterator[tuple[Deed, Fit]]:
    yield from _listed(glossary, text)
    if trait := trait_in(glossary, text):
        entry, does, found = trait
        entry = {"name": "Heartened" if does[0] == "+" else "Hindered"} | entry
        yield _new_condition(glossary, entry, does), found.joined(Fit(-0.7, whole=False))
    opening = _GUESS
    if said := _VERB.search(text):
        verb, opening = said.lastgroup or "", Fit(0.4, whole=not words(text[: said.start()]))
        text = text.replace(said[0], " ", 1)
    elif verb:
        opening = Fit(0)
    text = re.sub(r"^ *(?:you |me )?(?:back )?an? (?![\dd+-]\d*\b|extra|additional)", " 1 ", text)
    yield from ((deed, found.joined(opening)) for deed, found in _outright(glossary, verb, text))
    stated = [each for each in figures(text) if not (each.implied and each.value)]
    for figure in stated or [Figure("set", 1, words(text), implied=True)]:
        for deed, found in (*_counted(glossary, verb, figure), *_states(glossary, verb, figure)):
            yield deed, found.joined(opening)


def _listed(glossary: Glossary, text: str) -> Iterator[tuple[Deed, Fit]]:
    """The effects that the glossary has words for. N stands for a number, and M for minutes."""
    for term in glossary.of_kind("do"):
        counted = re.search(r"\b[NM]\b", term.detail)
        stated = [each for each in figures(text) if counted and isinstance(each.value, int)]
        for figure in (*stated, Figure("set", 1, words(text), implied=bool(counted))):
            found = fit(term.names, figure.rest, spare=_SPARE, entire=True)
            if found and int(figure.value) > 0 and (figure.unit or "M" not in term.detail):
                n = int(figure.value)
                n = glossary.minutes(n, figure.unit) if counted and counted[0] == "M" else n
                effect, does = (re.sub(r"\b[NM]\b", str(n), t) for t in (term.detail, term.meaning))
                sure = Fit(0.3, whole=not figure.implied)
                yield Deed(parsed(effect), does, hostile="harm" in effect), found.joined(sure)


def _counted(glossary: Glossary, verb: str, figure: Figure) -> Iterator[tuple[Deed, Fit]]:
    if figure.unit or figure.how == "cap" or (verb == "cost" and figure.implied and figure.value):
        return
    known, options = glossary.habits, []
    sure = Fit(0.3, whole=figure.how != "scale" or figure.assigned)
    if figure.implied:
        sure = Fit(-0.6 if figure.value else 0, whole=False)
    if verb == "mend" and not figure.implied:
        options.append(({"heal": ""}, 1, ignoring(figure.rest).joined(Fit(0.5))))
    if known.health and (found := fit(["damage (deal)"], figure.rest, spare=_SPARE)):
        hurts = Fit(0, whole=verb in ("take", "cost") and "deal" not in figure.rest)
        options.append(({"add": known.health}, -1, found.joined(hurts)))
    for effect, names in countables(glossary):
        found = fit(names, figure.rest, spare=_SPARE, entire=True)
        if not found or (verb == "start" and "add" in effect):
            continue
        signs = _BURDEN_SIGNS if effect.get("add") in known.burdens else _SIGNS
        # "Armour" is an alias of several, and an entry's own name comes before any alias.
        found = found.joined(Fit(0.05)) if fit(names[:1], figure.rest) else found
        if verb in ("mend", "") and effect.get("add") == known.health:
            options.append(({"heal": ""}, 1, found.joined(Fit(0.1))))
        elif verb in signs or (verb == "take" and "give" in effect):
            options.append((effect, signs.get(verb, -1), found))
        else:
            ways = (1,) if figure.has_sign or figure.how == "shift" else (1, -1)
            options += [(effect, by, found.joined(_GUESS).joined(Fit(by / 20))) for by in ways]
    # "Gain -1 Luck" is a loss.
    minus = str(figure.value).startswith("-") and figure.how != "shift"
    if minus:
        size = -figure.value if isinstance(figure.value, int) else str(figure.value)[1:]
        figure = figure._replace(how="set", value=size)
    for effect, sign, found in options:
        deed = goods(glossary, effect, -1 if minus else sign)
        if deed and not (deed.key == "count" and isinstance(figure.value, str)):
            yield deed._replace(figure=figure), found.joined(sure)


def _outright(glossary: Glossary, verb: str, text: str) -> Iterator[tuple[Deed, Fit]]:
    """All or half of what the hero has, or a var put at a figure."""
    said = re.search(r"\b(?:all|fully|full|(half)|(?:re)?sets?\b(.*) to (\d{1,9}))\b", text)
    if not said:
        return
    rest = words(re.sub(r"\bmax\w*", "", text.replace(said[0], said[2] or "")))
    if "ivory" in rest and _SIGNS.get(verb) == -1 and not said[3]:
        lost = Deed(
            {"ivory": "0 - ivory / 2" if said[1] else "0 - ivory"},
            f"lose {said[1] or 'all'} your ivory",
        )
        yield lost, ignoring([w for w in rest if w != "ivory"]).joined(Fit(1.6, whole=False))
    for id, var in glossary.pack.vars.items():
        if found := fit(glossary.names("vars", var), rest, spare=_SPARE, entire=True):
            to: Value = int(said[3]) if said[3] else f"{id} / 2" if said[1] else 0
            signs = _BURDEN_SIGNS if id in glossary.habits.burdens else _SIGNS
            if signs.get(verb, signs["mend"]) == 1 and not said[3]:
                if not var.max:
                    continue
                to = f"{id} + {var.max} / 2" if said[1] else str(var.max)
            does = f"your {var.title} becomes {spaced(str(to))}"
            yield Deed({"set": id, "to": to}, does), found.joined(Fit(0.6, whole=False))


def _states(glossary: Glossary, verb: str, figure: Figure) -> Iterator[tuple[Deed, Fit]]:
    """Gaining or losing a condition."""
    timed = figure.unit and isinstance(figure.value, int)
    curing = verb in ("clear", "mend", "lose")
    if verb in ("cost", "start") or not (figure.value == 1 or timed):
        return
    lasting = {"minutes": glossary.minutes(int(figure.value), figure.unit)} if timed else {}
    for id, condition in glossary.things("conditions").items():
        names = glossary.names("conditions", condition)
        if found := fit(names, figure.rest, spare=f"{_SPARE} condition being"):
            does = f"{'cures' if curing else 'leaves you'} {condition.title}"
            does += f" for {lasting['minutes']} minutes" if timed and not curing else ""
            effect = {"cure": id} if curing else {"condition": id} | lasting
            sure = Fit(0.05 * (id in figure.rest), whole=not (curing and timed))
            yield Deed(effect, does, hostile=not curing), found.joined(sure)


def _new_condition(glossary: Glossary, entry: Data, does: str) -> Deed:
    entry = {"minutes": glossary.minutes(1, "round")} | entry
    does = f"leaves you {entry['name']}, a new condition: {does} for {entry['minutes']} minutes"
    return Deed({"condition": glossary.unused_id(entry["name"])}, does, condition=entry)
