"""Changing an action's dice or outcome bands. The bands never come out with a gap."""

import re
from collections.abc import Iterator
from functools import partial

from rushlight.content.expressions import MAX_NUMBER
from rushlight.content.fields import Span
from rushlight.content.pack import Rule
from rushlight.content.text import spaced
from rushlight.dice import notation
from rushlight.workshop.packs.checks import results
from rushlight.workshop.packs.describe import span_words
from rushlight.workshop.packs.edits import Change, Edit, FixError, merged
from rushlight.workshop.packs.enforcement import is_pool
from rushlight.workshop.packs.matcher import figures
from rushlight.workshop.packs.matcher.glossary import Glossary, Match, already
from rushlight.workshop.packs.matcher.moments import RESULTS, Moment, moments_in, span_of
from rushlight.workshop.packs.matcher.words import Fit, guess, words

Bands = dict[str, Span]

_FORMERLY = r",? (?:instead of|rather than|not)(?: just| only)?(?: on)? [an ]*\d[-\d]*$"
_WIDENS = r"\b(?:also|too|as well|counts?(?: as)?)\b"
_ENEMIES = r"\b(?:enemy|enemies|foes?|monsters?) (?:can )?(?= *(?:crit|fumble))"
_OF_BANDS = "natural when if happen occur come need require mean range band as widen narrow gain"


def read_dice(glossary: Glossary, text: str) -> Iterator[Match]:
    for figure in figures.figures(text):
        if figure.how == "set" and isinstance(figure.value, str) and not figure.unit:
            for when, fit in moments_in(glossary, figure.rest, "use switch swap made dice"):
                if when.rules and not when.outcome:
                    dice = notation.parse(figure.value.lstrip("-"))
                    found = fit + Fit(0.3) + figure.against(_dice_of(when.rules[0]))
                    yield Match(found, partial(_with_dice, glossary, when, dice), when.rank)


def _dice_of(rule: Rule) -> str:
    return rule.dice.text if rule.dice else f"d{rule.sides}"


def _with_dice(glossary: Glossary, when: Moment, dice: notation.Dice) -> Change:
    changes = []
    for rule in when.rules:
        if not (rule.dice or rule.pool):
            raise FixError(f"{rule.title} rolls no dice of its own, so it has none to change.")
        if figures.same(dice.text, _dice_of(rule)):
            return already(f"{rule.title} rolls {dice}.")
        if is_pool(glossary.pack, rule) and (dice.terms[0].count > 1 or dice.bonus):
            raise FixError(
                f"{rule.title} rolls a pool and reads its dice one by one, so it cannot total "
                f'{dice}. You can change the size of its die: "{rule.title} uses d8s".'
            )
        said = f"{rule.title} rolls {dice} in place of {_dice_of(rule)}."
        changes.append(Change(said, (Edit(("actions", rule.id, "dice"), dice.text),)))
        changes += [_rebanded(rule, Span(dice.lowest, dice.highest))] if _bands(rule) else []
    return merged(changes)


def read_bands(glossary: Glossary, text: str) -> Iterator[Match]:
    text = re.sub(_FORMERLY, "", text)
    for found in RESULTS.finditer(text):
        before, after = text[: found.start()], text[found.end() :]
        # "A critical gives 2" is no band.
        given = re.search(r"\b(?:gives?|gets?|gains?|grants?) (?:you )?$", before)
        if given or re.match(rf" (?:dice|more|less|{figures.UNITS})\b", after):
            continue
        rest = f"{before} {after}"
        only = bool(re.search(r"\bonly\b", rest))
        widens = bool(re.search(_WIDENS, rest)) and not only
        said = words(re.sub(_WIDENS, " ", re.sub(_ENEMIES, "enemy attack ", rest)))
        banded = not found[0].isdigit() or re.search(r"\b(?:on|a|nat|natural) $", before)
        for when, fit in (m for m in moments_in(glossary, said, _OF_BANDS) if m[0].outcome):
            # One result for a middle band may be all of it, or one more.
            middle = when.outcome in list(_bands(when.rules[0]))[1:-1]
            unclear = found[0].isdigit() and middle and not (widens or only)
            usual = [rule.id for rule in when.rules] == [glossary.habits.critical]
            scored = fit + Fit(0.4 if banded else -0.6, sure=not unclear)
            for wider in (True, False) if unclear else (widens,):
                make = partial(_with_band, glossary, when, span_of(found), wider, only)
                rank = when.rank - (usual and when.outcome == "critical")
                yield Match(scored, partial(make, False), rank)
                yield Match(scored + guess(-0.05), partial(make, True))


def _with_band(
    glossary: Glossary, when: Moment, span: Span | None, widens: bool, only: bool, shove: bool
) -> Change:
    """The neighbours give way, or take up what is let go. With `shove` they may move along."""
    id, changes = when.outcome, []
    if span is None:
        raise FixError("A band is one run of results, such as 4-6, and those leave a hole.")
    for rule in when.rules:
        bands, reach = _bands(rule), results(rule)
        if id not in bands or reach is None:
            raise FixError(f"{when.label} comes of two {rule.sides}s, and has no band to move.")
        bounded = not rule.bonus or rule.id in glossary.habits.natural
        if bounded and any(n not in reach for n in (span.low, span.high) if abs(n) < MAX_NUMBER):
            raise FixError(f"{rule.title} gives only {reach.low} to {reach.high}.")
        spans, at = list(bands.values()), list(bands).index(id)
        new = _meant(spans, bands[id], span, widens, only)
        kept = [(n, band.low) for n, band in enumerate(spans) if not (shove or n in (at, at + 1))]
        whole = Span(spans[0].low, spans[-1].high)
        changes.append(_rebanded(rule, whole, (at, new.low), (at + 1, new.high + 1), *kept))
    return merged(changes)


def _meant(spans: list[Span], was: Span, span: Span, widens: bool, exactly: bool) -> Span:
    """At the table, "succeed on a 5" is 5 or more, and "5s count too" adds to what there is."""
    bottom, top = spans[0].low, spans[-1].high
    low, high = max(span.low, bottom), min(span.high, top)
    if widens:
        if low > was.high + 1 or high < was.low - 1:
            raise FixError(f"That does not adjoin the {span_words(was)} that it has.")
        return Span(min(low, was.low), max(high, was.high))
    onward = low == high and not exactly
    high = top if was == spans[-1] and (top == MAX_NUMBER or onward) else high
    low = bottom if was == spans[0] and (bottom == -MAX_NUMBER or onward) else low
    # "Partial success on 3+" stops where the next outcome starts.
    high = was.high if span.high == MAX_NUMBER and low <= was.high else high
    low = was.low if span.low == -MAX_NUMBER and high >= was.low else low
    return Span(low, high)


def _bands(rule: Rule) -> Bands:
    spans = [(id, outcome.roll) for id, outcome in rule.outcomes.items() if outcome.roll]
    return dict(sorted(spans, key=lambda pair: pair[1].low))


def _rebanded(rule: Rule, reach: Span, *starts: tuple[int, int]) -> Change:
    """Starts the nth band at each result given. The rest move only so that each has a result."""
    was = _bands(rule)
    fixed = [(0, reach.low), (len(was), reach.high + 1), *starts]
    lows = [*(span.low for span in was.values()), list(was.values())[-1].high + 1]
    for n, low in enumerate(lows):
        least = max(start + n - at for at, start in fixed if at <= n)
        most = min(start + n - at for at, start in fixed if at >= n)
        if least > most:
            now = f"{rule.title} has {_listed(was)}."
            raise FixError(f"That would leave no result for an outcome, or the reverse. {now}")
        lows[n] = low if abs(low) >= MAX_NUMBER else min(max(low, least), most)
    bands = {id: Span(lows[n], lows[n + 1] - 1) for n, id in enumerate(was)}
    moved = {id: span_words(span) for id, span in bands.items() if span != was[id]}
    spelt = {id: s.replace(" or more", "+").replace(" or less", "-") for id, s in moved.items()}
    edits = tuple(Edit(("actions", rule.id, "outcomes", id, "roll"), s) for id, s in spelt.items())
    summary = f"{rule.title}: {_listed(bands)}."
    return Change(summary, edits) if edits else already(summary)


def _listed(bands: Bands) -> str:
    return ", ".join(f"{span_words(span)} {spaced(id)}" for id, span in bands.items())
