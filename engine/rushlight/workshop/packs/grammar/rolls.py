"""Changing an action's dice or outcome bands. The bands never come out with a gap."""

import re
from collections.abc import Iterator

from rushlight.content.expressions import MAX_NUMBER
from rushlight.content.fields import Span
from rushlight.content.pack import Pack, Rule
from rushlight.content.text import spaced
from rushlight.workshop.packs.checks import results
from rushlight.workshop.packs.describe import span_words
from rushlight.workshop.packs.edits import Change, Edit, FixError
from rushlight.workshop.packs.enforcement import is_pool
from rushlight.workshop.packs.grammar import figures
from rushlight.workshop.packs.grammar.names import moment
from rushlight.workshop.packs.grammar.words import words
from rushlight.workshop.packs.procedures import habits

Bands = dict[str, Span]

_A = r"(?:an? )?(?:nat(?:ural)? )?"
_N = r"\d{1,9}"
_RESULTS = re.compile(
    rf"(?<![\w+-])(?:between {_A}(?P<low>{_N}) and {_A}(?P<high>{_N})"
    rf"|(?P<from>{_N}) ?(?:-|to|through) ?{_A}(?P<to>{_N})"
    rf"|(?P<up>{_N})(?:\+| (?:or|and) (?:more|higher|better|above|over|up))"
    rf"|at least {_A}(?P<up2>{_N})"
    rf"|(?P<down>{_N}) (?:or|and) (?:less|lower|worse|below|under)|at most {_A}(?P<down2>{_N})"
    rf"|(?P<each>{_N}(?:(?:,|,? or|,? and) {_A}{_N})*))(?![\w+-])"
)
_WIDENS = r"\b(?:also|too|as well|counts?(?: as)?)\b"
_ENEMIES = r"\b(?:enemy|enemies|foes?|monsters?) (?= *(?:crit|fumble))"
_OF_BANDS = (
    "nat natural when if happen occur come need require mean range band as widen narrow gain"
)


def change_dice(pack: Pack, text: str) -> Change | None:
    figure = figures.figure(re.sub(r"\b(\d+) sided (?:dice|die)\b", r"d\1", text))
    if not figure or figure.how != "set" or not isinstance(figure.value, str) or figure.unit:
        return None
    named = moment(pack, figure.rest, "use switch swap made dice", outcome=False)
    if named is None:
        return None
    rule, dice = named.rule, figures.dice(figure.value.lstrip("-"))
    was = rule.dice.text if rule.dice else f"d{rule.sides}"
    if not (rule.dice or rule.pool):
        raise FixError(f"{rule.title} rolls no dice of its own, so it has none to change.")
    if figure.old is not None and not figures.same(figure.old, was):
        raise FixError(f"{rule.title} rolls {was} in this pack, not {figure.old}.")
    if figures.same(dice.text, was):
        raise FixError(f"{rule.title} rolls {was} already.")
    if is_pool(pack, rule) and (dice.terms[0].count > 1 or dice.bonus):
        raise FixError(
            f"{rule.title} rolls a pool and reads its dice one by one, so it cannot total {dice}. "
            f'You can change the size of its die: "{rule.title} uses d8s".'
        )
    bands = _fitted(rule, Span(dice.lowest, dice.highest))
    edits = (Edit(("actions", rule.id, "dice"), dice.text), *_band_edits(rule, bands))
    listed = f": {_listed(bands)}" * bool(bands)
    return Change(f"{rule.title} rolls {dice} in place of {was}{listed}.", edits)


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


def change_band(pack: Pack, text: str) -> Change | None:
    found = list(_RESULTS.finditer(text))
    if len(found) != 1 or re.match(r" (?:dice|more|less)\b", text[found[0].end() :]):
        return None
    rest = text[: found[0].start()] + " " + text[found[0].end() :]
    widens = bool(re.search(_WIDENS, rest)) and not re.search(r"\bonly\b", rest)
    said = words(re.sub(_WIDENS, " ", re.sub(_ENEMIES, "enemy attack ", rest)))
    named = moment(pack, said, _OF_BANDS, outcome=True, usually=habits(pack).critical)
    if named is None or named.outcome is None:
        return None
    # "A critical gives 2" is no band.
    if re.search(r"\b(?:gives?|gets?|gains?|grants?) (?:you )?$", text[: found[0].start()]):
        return None
    rule, id = named.rule, named.outcome.id
    bands, reach = _bands(rule), results(rule)
    if id not in bands or reach is None:
        raise FixError(f"{named} comes of two {rule.sides}s, and has no band to move.")
    span = _span(found[0])
    bounded = not rule.bonus or rule.id in habits(pack).natural
    if bounded and any(n not in reach for n in (span.low, span.high) if abs(n) < MAX_NUMBER):
        raise FixError(f"{rule.title} gives only {reach.low} to {reach.high}.")
    span = _meant(bands, id, span, widens, exactly=bool(re.search(r"\bonly\b", rest)))
    moved = _rebanded(rule, bands, id, span)
    if moved == bands:
        raise FixError(f"{rule.title} has those bands already: {_listed(bands)}.")
    assumed = rule.id == habits(pack).critical and not set(words(rule.id)) <= set(said)
    only = " This is for the hero's attacks alone; name any other roll to change it too." * assumed
    return Change(f"{rule.title}: {_listed(moved)}.{only}", tuple(_band_edits(rule, moved)))


def _span(found: re.Match[str]) -> Span:
    if up := found["up"] or found["up2"]:
        return Span(int(up), MAX_NUMBER)
    if down := found["down"] or found["down2"]:
        return Span(-MAX_NUMBER, int(down))
    named = sorted(map(int, re.findall(r"\d+", found[0])))
    if found["each"] and named != list(range(named[0], named[0] + len(named))):
        raise FixError("A band is one run of results, such as 4-6, and those leave a hole.")
    return Span(named[0], named[-1])


def span_in(text: str) -> tuple[Span, str] | None:
    """The only results that the text names, and the rest of it."""
    found = list(_RESULTS.finditer(text))
    if len(found) != 1:
        return None
    return _span(found[0]), text[: found[0].start()] + " " + text[found[0].end() :]


def _meant(bands: Bands, id: str, span: Span, widens: bool, exactly: bool) -> Span:
    """At the table, "succeed on a 5" is 5 or more, and "5s count too" adds to what there is."""
    spans, was = list(bands.values()), bands[id]
    bottom, top = spans[0].low, spans[-1].high
    low, high = max(span.low, bottom), min(span.high, top)
    if widens:
        if low > was.high + 1 or high < was.low - 1:
            raise FixError(f"That does not adjoin the {span_words(was)} of '{spaced(id)}'.")
        return Span(min(low, was.low), max(high, was.high))
    if low == high and not exactly and was not in (spans[0], spans[-1]):
        raise FixError(f"Give all the results for '{spaced(id)}', or say 'also' or 'only'.")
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


def _rebanded(rule: Rule, bands: Bands, id: str, span: Span) -> Bands:
    """The neighbours give way, or take up what is let go."""
    ids = list(bands)
    at, moved = ids.index(id), bands | {id: span}
    if at:
        moved[ids[at - 1]] = Span(bands[ids[at - 1]].low, span.low - 1)
    if at + 1 < len(ids):
        moved[ids[at + 1]] = Span(span.high + 1, bands[ids[at + 1]].high)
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
