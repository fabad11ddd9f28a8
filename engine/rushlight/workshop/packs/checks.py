"""Cross-checks: whether the parts of a pack agree with each other and with its procedure."""

from collections.abc import Iterator

from rushlight.content.fields import Span
from rushlight.content.findings import Finding, KeyPath, in_order
from rushlight.content.load import Reading, standard_library
from rushlight.content.pack import Pack, Rule
from rushlight.content.source import plain_key
from rushlight.rules import needs, unmet_needs
from rushlight.workshop.check import span_findings, table_findings
from rushlight.workshop.packs.procedures import habits

_OPEN = 10_000
_UNUSED = {
    "vars": ("The var '{}' is declared but never used.", "Use it in an action, or remove it."),
    "conditions": (
        "The condition '{}' is defined but never applied.",
        'Apply it from an action with { condition = "ID" }, or remove it.',
    ),
    "numbers": ("The number '{}' is never read.", "Use it in an expression, or remove it."),
    "formulas": ("The formula '{}' is never read.", "Only the procedure reads formulas."),
    "lookups": ("The lookup '{}' is never read.", "Only the procedure reads lookups."),
    "actions": ("The action '{}' is never played.", 'Offer it with at = "crawl", or remove it.'),
}


def cross_checks(reading: Reading[Pack]) -> list[Finding]:
    """The loader's errors, which include undeclared vars and undefined conditions, and more."""
    pack, findings = reading.model, list(reading.findings)
    # To say "never" or "missing", every line must have been read.
    if pack is None or reading.source.findings:
        return findings
    faulty = {path[:2] for path in reading.faults}
    if all(len(path) == 2 for path in faulty):
        findings += [f for f in unmet_needs(pack) if not _explained(f, faulty)]
    for rule in pack.actions.values():
        if ("actions", rule.id) not in faulty:
            findings += _band_findings(pack, rule)
    for table in pack.tables.values():
        if ("tables", table.id) not in faulty:
            findings += map(_graded, table_findings(table))
    findings += _early_starts(pack)
    findings += _unused(reading, pack)
    return in_order(findings)


def _explained(finding: Finding, faulty: set[KeyPath]) -> bool:
    return any(f"'{id}'" in finding.message and f"[{at}]" in finding.message for at, id in faulty)


def results(rule: Rule) -> Span | None:
    """What the action's dice can show, before any bonus."""
    if rule.pool:
        return Span(1, rule.sides)
    return Span(*rule.dice.limits) if rule.dice else None


def _band_findings(pack: Pack, rule: Rule) -> Iterator[Finding]:
    rows = [(outcome.roll, outcome) for outcome in rule.outcomes.values() if outcome.roll]
    reach, source = results(rule), pack.origin.source
    if rule.outcomes and reach is None:
        message = f"'{rule.id}' has outcomes but nothing to roll."
        yield source.finding(rule.origin.path, message, "Give it `dice` or a `pool`.")
    for outcome in rule.outcomes.values():
        pooled = rule.pool or "die" in habits(pack).partly.get(rule.id, ())
        if outcome.roll is None and reach and not (outcome.id == "critical" and pooled):
            message = f"The outcome '{outcome.id}' has no results, so it never comes up."
            yield source.finding(outcome.origin.path, message, "Give it a `roll`.", "note")
    if not rows or reach is None:
        return
    if rule.bonus and rule.id not in habits(pack).natural:
        # A bonus may carry the result anywhere, so the bands need only agree among themselves.
        ends = [end for span, _ in rows for end in (span.low, span.high) if abs(end) < _OPEN]
        reach = Span(min([*ends, reach.low]), max([*ends, reach.high]))
    yield from map(_graded, span_findings(rule, rows, reach, "outcome"))


def _graded(finding: Finding) -> Finding:
    """A gap or an overlap leaves a roll undecided. A row out of reach does no harm."""
    harmless = "never be rolled" in finding.message
    place = (finding.file, finding.line, finding.column)
    return Finding(
        *place, "note" if harmless else "error", finding.message, finding.hint, finding.source_line
    )


def _early_starts(pack: Pack) -> Iterator[Finding]:
    """A new hero's vars are filled in from the top down."""
    later = set(pack.vars)
    for var in pack.vars.values():
        for kind, name in var.start.names if var.start else ():
            if kind == "stat" and name in later and pack.vars[name].start:
                message = f"'{var.id}' starts from '{name}', which is still 0 at that point."
                hint = f"Declare '{name}' above it."
                yield pack.origin.source.finding((*var.origin.path, "start"), message, hint, "note")
        later.discard(var.id)


def in_use(reading: Reading[Pack], pack: Pack) -> set[tuple[str, str]]:
    """The section and id of everything that the procedure or the rest of the pack calls on."""
    used = {(section, id) for section, ids in needs(pack).items() for id in ids}
    used |= {("actions", rule.id) for rule in pack.actions.values() if rule.at}
    used |= {("actions", id) for id in pack.actions if id.startswith(habits(pack).prefixes)}
    # Adventures may give any condition of the standard library, and get the pack's version.
    used |= {("conditions", id) for id in standard_library().conditions}
    for reference in reading.references:
        entry = (reference.section, reference.id)
        applies = plain_key(str(reference.path[-1])) in ("condition", "worse")
        if reference.path[:2] != entry and (reference.section != "conditions" or applies):
            used.add(entry)
    # The procedure finds some vars and conditions by way of a lookup.
    named = {value for lookup in pack.lookups.values() for value in lookup.values()}
    return used | {
        (s, id) for s in ("vars", "conditions") for id in getattr(pack, s) if id in named
    }


def _unused(reading: Reading[Pack], pack: Pack) -> Iterator[Finding]:
    used = in_use(reading, pack)
    # What had an error was not read, and may have been the use.
    doubted = " ".join(f"{finding.source_line} {finding.hint}" for finding in reading.findings)
    for section, (message, hint) in _UNUSED.items():
        for id in getattr(pack, section):
            written = id in reading.source.data.get(section, ())  # and not lent
            if written and (section, id) not in used and id not in doubted:
                said = (message.format(id), hint.replace("ID", id))
                yield reading.source.finding((section, id), *said, "note")
