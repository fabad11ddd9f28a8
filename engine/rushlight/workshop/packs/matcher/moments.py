"""When something happens: an action, one of its outcomes, or an event that sets off a trigger."""

import re
from collections.abc import Iterator, Sequence
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

from rushlight.content.expressions import MAX_NUMBER
from rushlight.content.fields import Span
from rushlight.content.pack import Rule
from rushlight.content.text import capital, listing, spaced
from rushlight.content.triggers import EVENTS
from rushlight.workshop.packs.edits import Keys
from rushlight.workshop.packs.matcher.glossary import Glossary
from rushlight.workshop.packs.matcher.words import Fit, fit, literal

_A = r"(?:an? )?(?:nat(?:ural)? )?"
_N = r"\d{1,9}"
RESULTS = re.compile(
    rf"(?<![\w+-])(?:between {_A}{_N} and {_A}{_N}|{_N} ?(?:-|to|through) ?{_A}{_N}"
    rf"|(?P<up>{_N}(?:\+| (?:or|and) (?:more|higher|better|above|over|up))|at least {_A}{_N})"
    rf"|(?P<down>{_N} (?:(?:or|and) (?:less|lower|worse|below|under)|chance)|at most {_A}{_N})"
    rf"|(?P<each>{_N}(?:(?:,|,? or|,? and) {_A}{_N})*))(?![\w+-])"
)


class Rank(IntEnum):
    TITLE = 0
    NAME = 1
    USUAL_OUTCOME = 3
    EVENT = 4
    OUTCOME = 5
    """Of a lesser roll, which the sentence does not name."""


class Moment(NamedTuple):
    label: str
    names: Sequence[str]
    rank: Rank
    rules: Sequence[Rule] = ()
    outcome: str = ""
    event: str = ""
    about: str = ""

    @property
    def paths(self) -> list[Keys]:
        within = ("outcomes", self.outcome) if self.outcome else ()
        return [("actions", rule.id, *within) for rule in self.rules]


def span_of(found: re.Match[str]) -> Span | None:
    """None for results that leave a hole."""
    named = sorted(map(int, re.findall(r"\d+", found[0])))
    if found["up"] or found["down"]:
        return Span(named[0], MAX_NUMBER) if found["up"] else Span(-MAX_NUMBER, named[0])
    whole = not found["each"] or named == list(range(named[0], named[0] + len(named)))
    return Span(named[0], named[-1]) if whole else None


def span_word(span: Span | None) -> str:
    """One word for a band, so that "a 1-3" can name an outcome."""
    if span is None:
        return ""
    return str(span.low) if span.low == span.high else f"{max(span.low, 1)}to{span.high}"


def action_names(glossary: Glossary, rule: Rule) -> list[str]:
    """`Morale Check` is also `morale` and `morale roll`."""
    names = [literal(rule.id), literal(rule.title)]
    names += [re.sub(r"(?<=\w) (roll|check)$", "", name) for name in names]
    names += glossary.entry("actions", rule.id).names
    return [f"{name} (roll)" for name in dict.fromkeys(names)]


@lru_cache(maxsize=4)
def moments(glossary: Glossary) -> list[Moment]:
    actions, found = glossary.pack.actions.values(), []
    for rule in actions:
        about = " ".join(each.text for each in rule.text)
        found.append(Moment(rule.title, [f"{literal(rule.title)} (roll)"], Rank.TITLE, [rule]))
        found += _of_rules(glossary, [rule], action_names(glossary, rule), about)
    for term in glossary.terms:
        if term.is_group and (rules := [r for r in actions if term.covers(("actions", r.id))]):
            found += _of_rules(glossary, rules, [f"{n} (roll)" for n in term.names], term.meaning)
    for event, meaning in EVENTS.items():
        term = glossary.entry("on", event)
        label = f"When {term.meaning or meaning.when}"
        if term.names or event not in ("gain", "lose"):
            names = term.names or [f"?{literal(event)}"]
            found.append(Moment(label, names, Rank.EVENT, event=event, about=label))
    return found


def _of_rules(
    glossary: Glossary, rules: list[Rule], names: list[str], about: str
) -> Iterator[Moment]:
    title, usual = listing([rule.title for rule in rules]), rules[0].id in glossary.habits.standard
    yield Moment(title, [*names, *(["roll"] if usual else [])], Rank.NAME, rules, about=about)
    for id, outcome in rules[0].outcomes.items():
        if any(id not in rule.outcomes for rule in rules):
            continue
        ways = (literal(id), *glossary.entry("outcomes", id).names)
        called = [f"{way} (result|outcome|roll|natural)" for way in ways]
        band = [f"{span_word(outcome.roll)} (result|roll|natural)"] if outcome.roll else []
        label = capital(f"'{spaced(id)}' on {title}")
        both = [f"{name} {way}" for name in names for way in called + band]
        yield Moment(label, both, Rank.NAME, rules, id, about=outcome.text)
        rank = Rank.USUAL_OUTCOME if usual else Rank.OUTCOME
        if usual or len(rules) == 1:
            yield Moment(label, called + band if usual else called, rank, rules, id)


def moments_in(glossary: Glossary, said: Sequence[str], spare: str) -> Iterator[tuple[Moment, Fit]]:
    for moment in moments(glossary):
        if found := fit(moment.names, said, moment.about, spare):
            leaning = -0.4 if moment.rank == Rank.OUTCOME else 0.005 * bool(moment.rules[1:])
            yield moment, found._replace(score=found.score + leaning)
