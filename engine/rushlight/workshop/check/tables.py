"""Gaps and overlaps among the rows of a table, or the outcome bands of a pack's action."""

from collections.abc import Iterator, Sequence

from rushlight.content.fields import Model, Span
from rushlight.content.findings import Finding
from rushlight.content.text import listing
from rushlight.content.things import Table
from rushlight.workshop.check.survey import finding

_MAX_LISTED = 8


def table_findings(table: Table) -> list[Finding]:
    if table.dice is None:
        return []
    rows = [(row.roll, row) for row in table.rows if row.roll]
    return span_findings(table, rows, Span(table.dice.lowest, table.dice.highest))


def span_findings(
    owner: Model, rows: Sequence[tuple[Span, Model]], results: Span, noun: str = "row"
) -> list[Finding]:
    """Holds `rows`, each with its `roll`, to covering every one of `results` exactly once."""
    return list(_sweep(owner, rows, results, noun))


def _sweep(
    owner: Model, rows: Sequence[tuple[Span, Model]], results: Span, noun: str
) -> Iterator[Finding]:
    gaps = []
    covered, furthest = results.low - 1, owner
    for span, row in sorted(rows, key=lambda pair: pair[0].low):
        low, high = max(span.low, results.low), min(span.high, results.high)
        if low > high:
            message = f"This {noun} can never be rolled: the dice give {_range(results)}."
            yield finding(row, message, "Change its roll, or the dice.", key="roll")
            continue
        if low <= covered:
            shared = _range(Span(low, min(high, covered)))
            message = f"This {noun} overlaps the one at {furthest.origin.place}, on {shared}."
            yield finding(row, message, f"Give each result to one {noun}.", key="roll")
        elif low > covered + 1:
            gaps.append(Span(covered + 1, low - 1))
        if high > covered:
            covered, furthest = high, row
    if covered < results.high:
        gaps.append(Span(covered + 1, results.high))
    if gaps:
        named = [_range(gap) for gap in gaps[:_MAX_LISTED]] + ["more"] * (len(gaps) > _MAX_LISTED)
        message = f"'{owner.origin.path[-1]}' has a gap: no {noun} covers {listing(named, 'or')}."
        yield finding(owner, message, f"The dice give {_range(results)}. Widen or add one.")


def _range(span: Span) -> str:
    return str(span.low) if span.low == span.high else f"{span.low} to {span.high}"
