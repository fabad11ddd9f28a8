"""Gaps and overlaps among the rows of a table, or the outcome bands of a pack's action."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence

from rushlight.content.fields import Model, Span
from rushlight.content.findings import Finding
from rushlight.content.text import listing
from rushlight.content.things import Table
from rushlight.dice import odds
from rushlight.workshop.check.survey import finding

_MAX_LISTED = 8


def table_findings(table: Table) -> list[Finding]:
    if table.dice is None:
        return []
    rows = [(row.roll, row) for row in table.rows if row.roll]
    return list(_sweep(table, rows, odds.results(table.dice), "row"))


def span_findings(
    owner: Model, rows: Sequence[tuple[Span, Model]], results: Span, noun: str = "row"
) -> list[Finding]:
    """Holds `rows`, each with its `roll`, to covering every one of `results` exactly once."""
    return list(_sweep(owner, rows, range(results.low, results.high + 1), noun))


def _sweep(
    owner: Model, rows: Sequence[tuple[Span, Model]], results: Sequence[int], noun: str
) -> Iterator[Finding]:
    """Works in places among the results, since a d66 goes from 16 straight to 21."""

    def named(first: int, last: int) -> str:
        return str(results[first]) if first == last else f"{results[first]} to {results[last]}"

    gaps = []
    top = len(results) - 1
    given = named(0, top)
    if results[top] - results[0] > top:
        given += ", but not every number between"
    covered, furthest = -1, owner
    for span, row in sorted(rows, key=lambda pair: pair[0].low):
        low, high = bisect_left(results, span.low), bisect_right(results, span.high) - 1
        if low > high:
            message = f"This {noun} can never be rolled: the dice give {given}."
            yield finding(row, message, "Change its roll, or the dice.", key="roll")
            continue
        if low <= covered:
            shared = named(low, min(high, covered))
            message = f"This {noun} overlaps the one at {furthest.origin.place}, on {shared}."
            yield finding(row, message, f"Give each result to one {noun}.", key="roll")
        elif low > covered + 1:
            gaps.append(named(covered + 1, low - 1))
        if high > covered:
            covered, furthest = high, row
    if covered < top:
        gaps.append(named(covered + 1, top))
    if gaps:
        listed = [*gaps[:_MAX_LISTED], "more"] if len(gaps) > _MAX_LISTED else gaps
        message = f"'{owner.origin.path[-1]}' has a gap: no {noun} covers {listing(listed, 'or')}."
        yield finding(owner, message, f"The dice give {given}. Widen or add one.")
