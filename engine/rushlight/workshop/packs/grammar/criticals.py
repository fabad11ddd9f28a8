"""What a critical deals: "crits deal max damage plus the roll"."""

import re

from rushlight.content.pack import Pack
from rushlight.workshop.packs.edits import Change, Edit, FixError
from rushlight.workshop.packs.grammar import figures
from rushlight.workshop.packs.grammar.words import says, without, words
from rushlight.workshop.packs.quotes import critical_words

_CRITICAL = r"\b(?:crit(?:ical)?s?(?: (?:hits?|strikes?|success(?:es)?))?|nat(?:ural)? 20)\b"
_PLAIN = (
    r"\b(?:no|not|don't|doesn't|never|no longer) (?:\w+ )?(?:extra|bonus|additional|more) damage\b"
)
_TWICE = r"\b(?:2 ?[x×]|[x×] ?2|2 times|times 2|twice)\b"
_THRICE = r"\b(?:3 ?[x×]|[x×] ?3|3 times|times 3)\b"
_BETTER = (
    r",? (?:and |then )?(?:keep|take|use|keeping|taking) (?:the )?(?:higher|highest|better|best)\b"
)
_JOIN = r"\b(?:(?:and |then )+add|and then|plus|and|on top of|in addition to)\b|(?<= )\+(?= )"
_IDLE = "deal inflict cause gain weapon when automatically simply total"

# In the order they are tried.
_TERMS = (
    ("max(rolled, again)", ("roll double keepbetter (damage|dice|roll)",)),
    ("rolled + again", ("double dice (damage|roll)", "roll twice (damage|dice)")),
    ("rolled * 2", ("double|twice damage|result (normal|usual|roll|as|much)", "double (roll)")),
    ("rolled * 3", ("triple|treble (damage|normal|usual|roll)",)),
    ("maximum * 2", ("double|twice max (damage)",)),
    ("maximum", ("max|full (damage|dice|roll|possible|out)",)),
    ("again", ("another|second|more|again roll (damage|dice)",)),
    (
        "rolled",
        ("roll|normal|usual|regular|ordinary (damage|dice|roll|what|whatever|as|normally)",),
    ),
)


def change_critical(pack: Pack, text: str) -> Change | None:
    rest, found = re.subn(_CRITICAL, " ", text)
    if found != 1:
        return None
    was = pack.formulas["critical_damage"].text
    formula = _formula(re.sub(r",? (?:instead of|rather than) [a-z ]+$", "", rest), was)
    if formula is None:
        return None
    if figures.same(formula, was):
        raise FixError(f"A critical deals {critical_words(was)} already.")
    summary = f"A critical deals {critical_words(formula)}, in place of {critical_words(was)}."
    return Change(summary, (Edit(("formulas", "critical_damage"), formula),))


def undoes_critical(text: str) -> bool:
    """The one denial that the grammar can follow: "crits deal no extra damage"."""
    return bool(re.search(_CRITICAL, text) and re.search(_PLAIN, text))


def _formula(text: str, was: str) -> str | None:
    text = re.sub(_PLAIN, "normal damage", text)
    text = re.sub(_THRICE, "triple", re.sub(_TWICE, "twice", text))
    if re.search(_BETTER, text):
        text = re.sub(_BETTER, " keepbetter", text).replace("twice", "double")
    parts = re.split(_JOIN, text)
    terms = [_term(part) or _amount(part, alone=len(parts) == 1) for part in parts]
    if None in terms:
        return None
    if len(terms) == 1 and (step := figures.figure(text)) and step.how in ("shift", "signed"):
        return str(
            figures.shifted(was, step.value if isinstance(step.value, int) else str(step.value))
        )
    return " + ".join(filter(None, terms)).replace("+ -", "- ")


def _term(text: str) -> str | None:
    said = without(words(text), _IDLE)
    return next((term for term, ways in _TERMS if any(says(way, said) for way in ways)), None)


def _amount(text: str, alone: bool) -> str | None:
    figure = figures.figure(text)
    if figure is None or figure.how == "scale" or figure.unit:
        return None
    said = without(figure.rest, _IDLE + " flat bonus")
    return str(figure.value) if says("damage", said) or not (said or alone) else None
