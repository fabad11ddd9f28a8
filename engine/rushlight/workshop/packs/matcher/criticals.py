"""What a critical deals: "crits deal max damage plus the roll"."""

import re
from collections.abc import Iterator
from functools import partial, reduce

from rushlight.workshop.packs.edits import Change, Edit
from rushlight.workshop.packs.matcher import figures
from rushlight.workshop.packs.matcher.glossary import Glossary, Match, already
from rushlight.workshop.packs.matcher.words import Fit, fit, ignoring, words
from rushlight.workshop.packs.quotes import critical_words

_CRITICAL = r"\b(?:crit(?:ical)?s?(?: (?:hits?|strikes?|success(?:es)?))?|nat(?:ural)? 20)\b"
_SPELLINGS = {
    r",? (?:instead of|rather than|not) (?!deal|do)[a-z ]+$(?<!damage)|,? instead of [a-z ]+$": "",
    r"\b(?:no|not|never) (?:\w+ )?(?:extra|bonus|additional|more|double) damage\b": "normal damage",
    r"\b(?:2 ?[x×]|[x×] ?2|2 times|times 2)\b": "twice",
    r"\b(?:3 ?[x×]|[x×] ?3|3 times|times 3)\b": "triple",
    r"(?:twice|double)(.*?),? (?:and |then )?(?:keep|tak|us)\w* (?:the )?(?:high\w+|better|best)": (
        r"double \1 keepbetter"
    ),
}
_JOIN = r"\b(?:(?:and |then )+add|and then|plus|and|on top of|in addition to)\b|(?<= )\+(?= )"
_SPARE = "deal inflict cause gain weapon when automatically total"


def read_criticals(glossary: Glossary, text: str) -> Iterator[Match]:
    text, found = re.subn(_CRITICAL, " ", text)
    if not found:
        return
    for pattern, spelling in _SPELLINGS.items():
        text = re.sub(pattern, spelling, text)
    parts, was = re.split(_JOIN, text), glossary.pack.formulas["critical_damage"].text
    options = [_terms(glossary, part, was if len(parts) == 1 else "") for part in parts]
    for last in options[-1][:2] if all(options) else ():
        terms = [*(each[0] for each in options[:-1]), last]
        formula = " + ".join(term for term, _ in terms).replace("+ -", "- ")
        whole = reduce(Fit.joined, (each for _, each in terms), Fit(1, whole=found == 1))
        yield Match(whole, partial(_change, was, formula), rank=options[-1].index(last))


def _terms(glossary: Glossary, text: str, was: str) -> list[tuple[str, Fit]]:
    """`was` is given if this is the whole of the formula, which a bare "+2 damage" shifts."""
    terms = glossary.of_kind("critical")
    found = [(t.detail, f) for t in terms if (f := fit(t.names, words(text), spare=_SPARE))]
    for figure in figures.figures(text):
        if figure.how in ("scale", "cap") or figure.unit or figure.implied:
            continue
        value = figure.value if isinstance(figure.value, int) else str(figure.value)
        named = fit(["damage (flat|bonus)"], figure.rest, spare=_SPARE)
        if named or not was:
            stepped = was and figure.how in ("shift", "signed")
            term = str(figures.shifted(was, value) if stepped else value)
            found.append((term, (named or ignoring(figure.rest)).joined(Fit(0.3))))
    return sorted(
        found, key=lambda each: (not each[1].exact, 0 if each[1].exact else -each[1].score)
    )


def _change(was: str, formula: str) -> Change:
    if figures.same(formula, was):
        return already(f"A critical deals {critical_words(was)}.")
    summary = f"A critical deals {critical_words(formula)}, in place of {critical_words(was)}."
    return Change(summary, (Edit(("formulas", "critical_damage"), formula),))
