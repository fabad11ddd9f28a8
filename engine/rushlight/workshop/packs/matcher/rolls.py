"""Changing an action's dice or outcome bands. The bands never come out with a gap."""

import re
from collections.abc import Iterator
from functools import partial

from rushlight.content.expressions import MAX_NUMBER
from rushlight.content.fields import Span
from rushlight.content.pack import Rule
from rushlight.content.text import spaced
from rushlight.workshop.packs.checks import results
from rushlight.workshop.packs.describe import span_words
from rushlight.workshop.packs.edits import Change, Edit, FixError, merged
from rushlight.workshop.packs.enforcement import is_pool
from rushlight.workshop.packs.matcher import figures
from rushlight.workshop.packs.matcher.glossary import Glossary, Match, already
from rushlight.workshop.packs.matcher.moments import RESULTS, Moment, moments_in, span_of
from rushlight.workshop.packs.matcher.words import Fit, words

Bands = dict[str, Span]

_WIDENS = r"\b(?:also|too|as well|counts?(?: as)?)\b"
_ENEMIES = r"\b(?:enemy|enemies|foes?|monsters?) (?= *(?:crit|fumble))"
_OF_BANDS = "natural when if happen occur come need require mean range band as widen narrow gain"


def read_dice(glossary: Glossary, text: str) -> Iterator[Match]:
    for figure in figures.figures(text):
        if figure.how != "set" or not isinstance(figure.value, str) or figure.unit:
            continue
        for when, fit in moments_in(glossary, figure.rest, "use switch swap made dice"):
            if when.rules and not when.outcome:
                make = partial(_with_dice, glossary, when, figure.value.lstrip("-"))
                was = _dice_of(when.rules[0])
                agrees = figure.old is None or figures.same(figure.old, was)
                doubts = () if agrees else (f"It is {was} in this pack, not {figure.old}.",)
                yield Match(fit.joined(Fit(0.3)), make, doubts, when.rank)


def _dice_of(rule: Rule) -> str:
    return rule.dice.text if rule.dice else f"d{rule.sides}"


def _with_dice(glossary: Glossary, when: Moment, written: str) -> Change:
    dice, changes = figures.dice(written), []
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
        bands = _fitted(rule, Span(dice.lowest, dice.highest))
        edits = (Edit(("actions", rule.id, "dice"), dice.text), *_band_edits(rule, bands))
        said = f"{rule.title} rolls {dice} in place of {_dice_of(rule)}"
        changes.append(Change(f"{said}: {_listed(bands)}." if bands else f"{said}.", edits))
    return merged(changes)


def _bands(rule: Rule) -> Bands:
    spans = [(id, outcome.roll) for id, outcome in rule.outcomes.items() if outcome.roll]
    return dict(sorted(spans, key=lambda pair: pair[1].low))


def _fitted(rule: Rule, reach: Span) -> Bands:
    """Each band keeps its threshold, unless it must move for every band to have a result."""
    bands = _bands(rule)
    if not bands:
        return {}
    if reach.high - reach.low + 1 < len(bands):
        raise FixError(f"Those dice have too few results for {rule.title}'s {len(bands)} outcomes.")
    lows = [reach.low, *(span.low for span in list(bands.values())[1:]), reach.high + 1]
    for n in range(1, len(bands)):
        lows[n] = min(max(lows[n], lows[n - 1] + 1), reach.high + 1 - len(bands) + n)
    spans = [Span(lows[n], lows[n + 1] - 1) for n in range(len(bands))]
    old = list(bands.values())
    if old[0].low == -MAX_NUMBER:
        spans[0] = Span(-MAX_NUMBER, spans[0].high)
    if old[-1].high == MAX_NUMBER:
        spans[-1] = Span(spans[-1].low, MAX_NUMBER)
    return dict(zip(bands, spans, strict=True))


def read_bands(glossary: Glossary, text: str) -> Iterator[Match]:
    text = re.sub(
        r",? (?:instead of|rather than|not)(?: just| only)?(?: on)? [an ]*\d[-\d]*$", "", text
    )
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
        for when, fit in moments_in(glossary, said, _OF_BANDS):
            if when.outcome:
                ids = list(_bands(when.rules[0]))
                # One result for a middle band may be all of it, or one more.
                unclear = found[0].isdigit() and when.outcome in ids[1:-1] and not (widens or only)
                usual = [rule.id for rule in when.rules] == [glossary.habits.critical]
                rank = when.rank - (usual and when.outcome == "critical")
                for wider in (True, False) if unclear else (widens,):
                    make = partial(_with_band, glossary, when, found, wider, only)
                    scored = fit.joined(Fit(0.4 if banded else -0.6, whole=not unclear))
                    yield Match(scored, partial(make, False), rank=rank)
                    yield Match(scored.joined(Fit(-0.05, whole=False)), partial(make, True))


def _with_band(
    glossary: Glossary, when: Moment, found: re.Match[str], widens: bool, only: bool, shove: bool
) -> Change:
    id, span, changes = when.outcome, span_of(found), []
    if span is None:
        raise FixError("A band is one run of results, such as 4-6, and those leave a hole.")
    for rule in when.rules:
        bands, reach = _bands(rule), results(rule)
        if id not in bands or reach is None:
            raise FixError(f"{when.label} comes of two {rule.sides}s, and has no band to move.")
        bounded = not rule.bonus or rule.id in glossary.habits.natural
        if bounded and any(n not in reach for n in (span.low, span.high) if abs(n) < MAX_NUMBER):
            raise FixError(f"{rule.title} gives only {reach.low} to {reach.high}.")
        moved = _rebanded(rule, bands, id, _meant(bands, id, span, widens, only), shove)
        summary, edits = f"{rule.title}: {_listed(moved)}.", tuple(_band_edits(rule, moved))
        changes.append(Change(summary, edits) if edits else already(summary))
    return merged(changes)


def _meant(bands: Bands, id: str, span: Span, widens: bool, exactly: bool) -> Span:
    """At the table, "succeed on a 5" is 5 or more, and "5s count too" adds to what there is."""
    spans, was = list(bands.values()), bands[id]
    bottom, top = spans[0].low, spans[-1].high
    low, high = max(span.low, bottom), min(span.high, top)
    if widens:
        if low > was.high + 1 or high < was.low - 1:
            raise FixError(f"That does not adjoin the {span_words(was)} of '{spaced(id)}'.")
        return Span(min(low, was.low), max(high, was.high))
    if was == spans[-1] and (top == MAX_NUMBER or (low == high and not exactly)):
        high = top
    if was == spans[0] and (bottom == -MAX_NUMBER or (low == high and not exactly)):
        low = bottom
    # "Partial success on 3+" stops where the next outcome starts.
    if span.high == MAX_NUMBER and low <= was.high:
        high = was.high
    if span.low == -MAX_NUMBER and high >= was.low:
        low = was.low
    return Span(low, high)


def _rebanded(rule: Rule, bands: Bands, id: str, span: Span, shove: bool) -> Bands:
    """The neighbours give way, or take up what is let go. With `shove` they move along."""
    ids = list(bands)
    at, moved = ids.index(id), bands | {id: span}
    for n in reversed(range(at)):
        high, low = moved[ids[n + 1]].low - 1, bands[ids[n]].low
        moved[ids[n]] = Span(min(low, high) if n and shove else low, high)
    for n in range(at + 1, len(ids)):
        low, high = moved[ids[n - 1]].high + 1, bands[ids[n]].high
        moved[ids[n]] = Span(low, max(low, high) if ids[n + 1 :] and shove else high)
    now = f"{rule.title} has {_listed(bands)}."
    for each, band in moved.items():
        if band.low > band.high:
            raise FixError(f"That would leave no result for '{spaced(each)}'. {now}")
    if (moved[ids[0]].low, moved[ids[-1]].high) != (bands[ids[0]].low, bands[ids[-1]].high):
        raise FixError(f"That would leave some results with no outcome. {now}")
    return moved


def _listed(bands: Bands) -> str:
    return ", ".join(f"{span_words(span)} {spaced(id)}" for id, span in bands.items())


def _band_edits(rule: Rule, bands: Bands) -> Iterator[Edit]:
    for id, span in bands.items():
        if span != rule.outcomes[id].roll:
            roll = span_words(span).replace(" or more", "+").replace(" or less", "-")
            yield Edit(("actions", rule.id, "outcomes", id, "roll"), roll)
