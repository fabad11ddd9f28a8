"""What a rule says should happen: "regain 1d6 Stamina and become Dazed", "your torch goes out"."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from rushlight.workshop.packs.edits import Data, Edit, parsed
from rushlight.workshop.packs.matcher.conditions import trait_in
from rushlight.workshop.packs.matcher.figures import Figure, figures
from rushlight.workshop.packs.matcher.glossary import Glossary
from rushlight.workshop.packs.matcher.words import Fit, fit, guess, ignoring, words

VERBS = {
    "start": r"(?:starts?|begins?|sets?)(?: out| off)?(?: play| the game)? with|starting",
    "mend": r"restores?|regains?|recovers?|refresh(?:es)?|heals?(?: for)?",
    "gain": r"gives?|grants?|gains?|gets?|earns?|awards?|adds?|is worth|finds?|receives?",
    "cost": r"costs?|drains?|burns?|spends?|pays?|eats?(?: up)?|uses?(?: up)?|consumes?|needs?",
    "lose": r"loses?|drops?|go(?:es)? (?:missing|bad|down)|spoils?|breaks?|is lost",
    "take": r"takes?|marks?|suffers?|ticks?",
    "clear": r"cures?|clears?|removes?|ends?|shakes? off|relieves?",
    "inflict": r"leaves?|makes?|appl(?:y|ies)|inflicts?|causes?|becomes?|are|is|be|imposes?",
}
_VERB = re.compile("|".join(rf"\b(?P<{verb}>{ways})\b" for verb, ways in VERBS.items()))
_SIGNS = {"gain": 1, "mend": 1, "start": 1, "cost": -1, "lose": -1}
_BURDEN_SIGNS = {"gain": 1, "cost": 1, "take": 1, "inflict": 1, "mend": -1, "lose": -1, "clear": -1}
_SPARE = "back also too as well"


class Deed(NamedTuple):
    """An effect, less the amount that goes at `key`."""

    effect: Data
    words: str
    """What it does, with {} for the amount."""
    key: str = ""
    sign: int = 1
    nouns: tuple[str, str] = ("", "")
    """What a text calls one of the thing, and several."""
    figure: Figure = Figure("set", 1, [])
    needs: Sequence[Edit] = ()
    """The condition that it gives, if the pack lacks it."""


@lru_cache(maxsize=4)
def _countables(glossary: Glossary) -> list[tuple[list[str], Deed, Deed]]:
    """Whatever a hero has an amount of: its names, a gain of it, and a loss."""
    found = []
    for id, var in glossary.pack.vars.items():
        up, down = ("take", "clear") if id in glossary.habits.burdens else ("gain", "lose")
        gain = Deed({"add": id}, f"{up} {{}}", "by", 1, (var.title, var.title))
        loss = gain._replace(words=f"{down} {{}}", sign=-1)
        found.append((glossary.names("vars", id), gain, loss))
    for id, item in glossary.things("items").items():
        gain = Deed({"give": id}, "gain {}", "count", 1, (item.title, item.several))
        loss = gain._replace(effect={"take": id}, words="lose {}")
        found.append((glossary.names("items", id), gain, loss))
    gain = Deed({}, "gain {}", "ivory", 1, ("ivory", "ivory"))
    return [*found, (["ivory"], gain, gain._replace(words="lose {}", sign=-1))]


@lru_cache(maxsize=512)
def deeds_in(glossary: Glossary, text: str, verb: str = "") -> list[tuple[list[Deed], Fit]]:
    """The best few readings. In "lose 1 Luck and 2 ivory" the verb carries over."""
    found = [([deed], fit) for deed, fit in _single(glossary, text, verb)]
    if parts := re.fullmatch(r"(.+?)(?:,? (?:and|but|plus)(?: then)?|,) (.+)", text):
        carried = (first.lastgroup or "") if (first := _VERB.search(parts[1])) else verb
        pairs = product(deeds_in(glossary, parts[1], verb), deeds_in(glossary, parts[2], carried))
        found += [(one[0] + rest[0], one[1] + rest[1]) for one, rest in pairs]
    found.sort(key=lambda each: (not each[1].exact, -each[1].score))
    return [each for each in found if each[1].score > 0][:3]


def _single(glossary: Glossary, text: str, verb: str) -> Iterator[tuple[Deed, Fit]]:
    for term, found in glossary.stated("do", text, _SPARE):
        yield Deed(parsed(term.detail), term.meaning), found + Fit(0.3)
    if trait := trait_in(glossary, text):
        name = "Heartened" if trait.does[0] == "+" else "Hindered"
        entry = {"minutes": glossary.minutes(1, "round"), "name": name} | trait.entry
        does = f"leaves you {name}, a new condition: {trait.does} for {entry['minutes']} minutes"
        id = glossary.unused_id(name)
        deed = Deed({"condition": id}, does, needs=[Edit(("conditions", id), entry)])
        yield deed, trait.fit + guess(-0.7)
    opening = Fit() if verb else guess(-0.3)
    if said := _VERB.search(text):
        verb, opening = said.lastgroup or "", Fit(0.4, sure=not words(text[: said.start()]))
        text = text.replace(said[0], " ", 1)
    text = re.sub(r"^ *(?:you |me )?(?:back )?an? (?![\dd+-]\d*\b|extra|additional)", " 1 ", text)
    stated = [each for each in figures(text) if not (each.implied and each.value)]
    for figure in stated or [Figure("set", 1, words(text), implied=True)]:
        for deed, found in (*_counted(glossary, verb, figure), *_states(glossary, verb, figure)):
            yield deed, found + opening


def _counted(glossary: Glossary, verb: str, figure: Figure) -> Iterator[tuple[Deed, Fit]]:
    if figure.unit or figure.how == "cap" or (verb == "cost" and figure.implied and figure.value):
        return
    health, options = glossary.pack.vars.get(glossary.habits.health), []
    heal = Deed({}, "tick your healing clock {}", "heal")
    heal = Deed({}, "regain {}", "heal", 1, (health.title, health.title)) if health else heal
    if verb == "mend" and not figure.implied:
        options.append((heal, ignoring(figure.rest) + Fit(0.5)))
    # "Gain -1 Luck" is a loss.
    if minus := str(figure.value).startswith("-") and figure.how != "shift":
        size = -figure.value if isinstance(figure.value, int) else str(figure.value)[1:]
        figure = figure._replace(how="set", value=size)
    for names, gain, loss in _countables(glossary):
        var = gain.effect.get("add")
        is_health = var == glossary.habits.health
        if is_health and (found := fit(["damage (deal)"], figure.rest, spare=_SPARE)):
            hurts = verb in ("take", "cost") and "deal" not in figure.rest
            options.append((loss, found + Fit(sure=hurts)))
        found = fit(names, figure.rest, spare=_SPARE, entire=True)
        if not found or (verb == "start" and var):
            continue
        signs = _BURDEN_SIGNS if var in glossary.habits.burdens else _SIGNS
        # "Armour" is an alias of several, and an entry's own name comes before any alias.
        found += Fit(0.05 * bool(fit(names[:1], figure.rest)))
        if verb in ("mend", "") and is_health and not minus:
            options.append((heal, found + Fit(0.1)))
        elif verb in signs or (verb == "take" and gain.key == "count"):
            options.append((gain if signs.get(verb) == 1 and not minus else loss, found))
        else:
            signed = figure.has_sign or figure.how == "shift"
            ways = [loss] if minus else [gain] if signed else [gain, loss]
            options += [(way, found + guess(way.sign / 20 - 0.3)) for way in ways]
    sure = Fit(0.3, sure=figure.how != "scale" or figure.assigned)
    sure = guess(-0.6 if figure.value else 0) if figure.implied else sure
    for deed, found in options:
        if deed.key != "count" or not isinstance(figure.value, str):
            yield deed._replace(figure=figure), found + sure


def _states(glossary: Glossary, verb: str, figure: Figure) -> Iterator[tuple[Deed, Fit]]:
    """Gaining or losing a condition."""
    timed = figure.unit and isinstance(figure.value, int)
    curing = verb in ("clear", "mend", "lose")
    if verb in ("cost", "start") or not (figure.value == 1 or timed):
        return
    lasting = {"minutes": glossary.minutes(int(figure.value), figure.unit)} if timed else {}
    for id, condition in glossary.things("conditions").items():
        names = glossary.names("conditions", id)
        if found := fit(names, figure.rest, spare=f"{_SPARE} condition being"):
            does = f"{'cures' if curing else 'leaves you'} {condition.title}"
            does += f" for {lasting['minutes']} minutes" if timed and not curing else ""
            deed = Deed({"cure": id} if curing else {"condition": id} | lasting, does)
            yield deed, found + Fit(0.05 * (id in figure.rest), sure=not (curing and timed))
