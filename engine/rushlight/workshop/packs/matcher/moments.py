"""When something happens: an action, one of its outcomes, an item's use, or an event."""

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
from rushlight.workshop.packs.matcher.words import Fit, fit, literal, words

_A = r"(?:an? )?(?:nat(?:ural)? )?"
_N = r"\d{1,9}"
RESULTS = re.compile(
    rf"(?<![\w+-])(?:between {_A}{_N} and {_A}{_N}|{_N} ?(?:-|to|through) ?{_A}{_N}"
    rf"|(?P<up>{_N}(?:\+| (?:or|and) (?:more|higher|better|above|over|up))|at least {_A}{_N})"
    rf"|(?P<down>{_N} (?:(?:or|and) (?:less|lower|worse|below|under)|chance)|at most {_A}{_N})"
    rf"|(?P<each>{_N}(?:(?:,|,? or|,? and) {_A}{_N})*))(?![\w+-])"
)


class Rank(IntEnum):
    TITLE, NAME, USUAL_OUTCOME, EVENT = range(4)
    OUTCOME = 4
    """Of a lesser roll, which the sentence does not name."""


class Moment(NamedTuple):
    label: str
    names: Sequence[str]
    rank: Rank
    paths: Sequence[Keys]
    """The lists of effects that run then."""
    about: str = ""
    rules: Sequence[Rule] = ()
    outcome: str = ""
    event: str = ""


def span_of(found: re.Match[str]) -> Span | None:
    """None for results that leave a hole."""
    named = sorted(map(int, re.findall(r"\d+", found[0])))
    if found["up"] or found["down"]:
        return Span(named[0], MAX_NUMBER) if found["up"] else Span(-MAX_NUMBER, named[0])
    whole = not found["each"] or named == list(range(named[0], named[0] + len(named)))
    return Span(named[0], named[-1]) if whole else None


def _span_word(span: Span) -> str:
    """One word for a band, so that "a 1-3" can name an outcome."""
    return f"{max(span.low, 1)}to{span.high}" if span.low < span.high else str(span.low)


def banded(text: str) -> list[str]:
    return words(RESULTS.sub(lambda m: _span_word(span) if (span := span_of(m)) else m[0], text))


def action_names(glossary: Glossary, rule: Rule) -> list[str]:
    """`Morale Check` is also `morale` and `morale roll`."""
    names = [literal(rule.title), *glossary.names("actions", rule.id)]
    names += [re.sub(r"(?<=\w) (roll|check)$", "", name) for name in names[:2]]
    return [f"{name} (roll)" for name in dict.fromkeys(names)]


@lru_cache(maxsize=4)
def moments(glossary: Glossary) -> list[Moment]:
    actions, found = glossary.pack.actions.values(), []
    for rule in actions:
        about = " ".join(each.text for each in rule.text)
        own, *outcomes = _of_rules(glossary, [rule], action_names(glossary, rule), about)
        found += [own._replace(names=own.names[:1], rank=Rank.TITLE), own, *outcomes]
    for term in glossary.terms:
        if term.is_group and (rules := [r for r in actions if term.covers(("actions", r.id))]):
            found += _of_rules(glossary, rules, [f"{n} (roll)" for n in term.names], term.meaning)
    for id, item in glossary.things("items").items():
        if item.use:
            names = [f"{name} (use|drink|quaff)" for name in glossary.names("items", id)]
            found.append(Moment(f"Using {item.some()}", names, Rank.EVENT, [("items", id, "use")]))
    for event in EVENTS:
        if (term := glossary.entry("on", event)).names:
            label, path = f"When {term.meaning}", ("pack", "on", event)
            found.append(Moment(label, term.names, Rank.EVENT, [path], label, event=event))
    return found


def _of_rules(
    glossary: Glossary, rules: list[Rule], names: list[str], about: str
) -> Iterator[Moment]:
    title, usual = listing([rule.title for rule in rules]), rules[0].id in glossary.habits.standard
    paths: list[Keys] = [("actions", rule.id, "do") for rule in rules]
    yield Moment(title, [*names, *(["roll"] if usual else [])], Rank.NAME, paths, about, rules)
    for id, outcome in rules[0].outcomes.items():
        if any(id not in rule.outcomes for rule in rules):
            continue
        called = [f"{way} (result|outcome|roll|natural)" for way in glossary.names("outcomes", id)]
        band = [f"{_span_word(outcome.roll)} (result|roll|natural)"] if outcome.roll else []
        label = capital(f"'{spaced(id)}' on {title}")
        paths = [("actions", rule.id, "outcomes", id, "do") for rule in rules]
        both = [f"{name} {way}" for name in names for way in called + band]
        yield Moment(label, both, Rank.NAME, paths, outcome.text, rules, id)
        if usual or len(rules) == 1:
            alone, rank = (called + band, Rank.USUAL_OUTCOME) if usual else (called, Rank.OUTCOME)
            yield Moment(label, alone, rank, paths, "", rules, id)


def moments_in(glossary: Glossary, said: Sequence[str], spare: str) -> Iterator[tuple[Moment, Fit]]:
    for moment in moments(glossary):
        if found := fit(moment.names, said, moment.about, spare):
            leaning = -0.4 if moment.rank == Rank.OUTCOME else 0.005 * bool(moment.rules[1:])
            yield moment, found + Fit(leaning)
