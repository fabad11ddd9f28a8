"""Rules made of the pack's own terms, with no figure: "crits deal max damage plus the roll"."""

import re
from collections.abc import Iterator
from functools import partial
from itertools import product

from rushlight.content.text import capital, spaced
from rushlight.workshop.packs.edits import Change, Edit, Keys, parsed
from rushlight.workshop.packs.matcher import figures
from rushlight.workshop.packs.matcher.glossary import Glossary, Match, already
from rushlight.workshop.packs.matcher.words import Fit, fit, ignoring, plain, weight, words
from rushlight.workshop.packs.quotes import critical_words

_DENIALS = r"\b(?:never|no)\b"
_CRITICAL = r"\b(?:crit(?:ical)?s?(?: (?:hits?|strikes?|success(?:es)?))?|nat(?:ural)? 20)\b"
_KEEP = r"(?:keep|tak|us)\w* (?:the )?(?:high\w+|better|best)"
_SPELLINGS = {
    r",? (?:instead of|rather than|not) (?!deal|do)[a-z ]+$(?<!damage)|,? instead of [a-z ]+$": "",
    r"\b(?:no|not|never) (?:\w+ )?(?:extra|bonus|additional|more|double) damage\b": "normal damage",
    rf"(?:twice|double)(.*?),? (?:and |then )?{_KEEP}": r"double \1 keepbetter",
}
_JOIN = r"\b(?:(?:and |then )+add|and then|plus|and|on top of|in addition to)\b|(?<= )\+(?= )"
_SPARE = "deal inflict cause gain weapon when automatically total"


def read_rulings(glossary: Glossary, text: str) -> Iterator[Match]:
    denied = re.sub(_DENIALS, "not", text)
    for term, found in (*glossary.stated("rule", denied), *glossary.stated("set", denied)):
        # With a denial or a figure left over, the sentence may well say the opposite.
        if not any(w == "not" or w.isdigit() for w in found.unread):
            place, _, value = term.detail.partition(" = ")
            path = tuple(place.split(".")) if value else ()
            summary = f"{capital(term.meaning)}."
            yield Match(found, partial(_set, glossary, path, value and parsed(value), summary))
    yield from _in_help(glossary, words(denied))
    said = words(re.sub(r"\b(?:instead of|rather than|not) \w+", "", text))
    for id, lookup in glossary.pack.lookups.items():
        options = {v for v in lookup.values() if isinstance(v, str) and v.isalpha()}
        for option, key in product(sorted(options), lookup):
            pairs = product(glossary.names("approaches", key), glossary.names("vars", option))
            names = [f"{each} {name} (use|roll|{spaced(id)})" for each, name in pairs]
            if named := fit(names, said, entire=True):
                summary = f"{capital(spaced(id))} for {spaced(key)} is {option}."
                make = partial(_set, glossary, ("lookups", id, key), option, summary)
                yield Match(named + Fit(-0.3, sure=False), make)


def _in_help(glossary: Glossary, said: list[str]) -> Iterator[Match]:
    """A sentence of `help` that has nearly all the words, and every figure and denial."""
    for topic in glossary.pack.help.values():
        for sentence in re.split(r"(?<=\.) ", topic.text):
            told = words(re.sub(_DENIALS, "not", plain(sentence)))
            unread = [word for word in said if word not in told]
            score = 0.75 * weight(said) - 1.5 * weight(unread)
            agrees = ("not" in said) == ("not" in told)
            if score > 1 and agrees and not any(re.search(r"\d", word) for word in unread):
                yield Match(Fit(score - 0.5, tuple(unread), False), partial(already, sentence))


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
        whole = sum((each for _, each in terms), Fit(1, sure=found == 1))
        summary = f"A critical deals {critical_words(formula)}"
        summary += "." if formula == was else f", in place of {critical_words(was)}."
        make = partial(_set, glossary, ("formulas", "critical_damage"), formula, summary)
        yield Match(whole, make, options[-1].index(last))


def _terms(glossary: Glossary, text: str, was: str) -> list[tuple[str, Fit]]:
    """`was` is given if this is the whole of the formula, which a bare "+2 damage" shifts."""
    terms = glossary.of_kind("critical")
    found = [(t.detail, f) for t in terms if (f := fit(t.names, words(text), spare=_SPARE))]
    for figure in figures.figures(text):
        if figure.how in ("scale", "cap") or figure.unit or figure.implied:
            continue
        value = figure.value if isinstance(figure.value, int) else str(figure.value)
        named = fit(["damage (flat|bonus)"], figure.rest, spare=_SPARE)
        if named or not was or isinstance(value, str):
            stepped = was and figure.how in ("shift", "signed")
            term = str(figures.shifted(was, value) if stepped else value)
            found.append((term, (named or ignoring(figure.rest)) + Fit(0.3)))
    return sorted(found, key=lambda each: each[1].order)


def _set(glossary: Glossary, path: Keys, value: object, summary: str) -> Change:
    if not path or figures.same(glossary.written(*path), str(value)):
        return already(summary)
    return Change(summary, (Edit(path, value),))
