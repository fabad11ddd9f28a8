"""Everything that is wrong with an adventure: what stops it loading, and what would spoil play."""

from pathlib import Path
from typing import Any

from msgspec import structs

from rushlight.content.adventure import Adventure, Header, SharedLibrary
from rushlight.content.findings import ContentError, Finding, in_order
from rushlight.content.libraries import is_library
from rushlight.content.load import (
    Reading,
    adventure_files,
    building,
    read_adventure,
    read_library,
    standard_library,
)
from rushlight.workshop.check.exits import contradictory_exits, misspelt_exits
from rushlight.workshop.check.idle import (
    answers_given_away,
    idle_failures,
    idle_keys_of_enemies,
    mute_enemies,
    never_present,
    routes_never_walked,
    texts_never_held,
    traps_that_stop_nobody,
)
from rushlight.workshop.check.loops import effect_loops
from rushlight.workshop.check.phrases import clashing_phrases
from rushlight.workshop.check.supply import deeds_never_done, never_supplied
from rushlight.workshop.check.survey import Survey
from rushlight.workshop.check.tables import span_findings, table_findings
from rushlight.workshop.check.unreachable import unreachable

__all__ = ["check", "lint", "span_findings", "table_findings"]


@building()
def check(adventure: str | Path) -> list[Finding]:
    """Every finding for a bundled id, a file or a folder, in the order of the files."""
    try:
        files = adventure_files(adventure)
    except ContentError as error:
        return error.findings
    if is_library(files):
        return _check_library(read_library(files, standard_library()))
    reading = read_adventure(files)
    return in_order([*reading.findings, *lint(reading)])


def _check_library(reading: Reading[SharedLibrary]) -> list[Finding]:
    """As an adventure with no rooms. What is supplied or reached is up to those who use it."""
    if reading.model is None:
        return reading.findings
    entries = structs.asdict(reading.model)
    del entries["library"]
    alone = Adventure(adventure=Header(id="", start=""), rooms={}, **entries)
    return in_order([*reading.findings, *_in_each_entry(Survey(alone, reading))])


def lint(reading: Reading[Adventure]) -> list[Finding]:
    """What the loader lets pass. Nothing is reported that one of its errors could explain."""
    if reading.model is None:
        return []
    findings = _in_each_entry(survey := Survey(reading.model, reading))
    # To say "never", every line must have been read.
    if not reading.source.findings:
        findings += [*never_supplied(survey), *texts_never_held(survey), *unreachable(survey)]
        findings += [
            *deeds_never_done(survey),
            *never_present(survey),
            *routes_never_walked(survey),
        ]
    return findings


def _in_each_entry(survey: Survey) -> list[Finding]:
    reading = survey.reading
    findings = [*contradictory_exits(survey), *clashing_phrases(survey), *effect_loops(survey)]
    findings += [*misspelt_exits(survey), *idle_failures(survey), *answers_given_away(survey)]
    findings += [
        *traps_that_stop_nobody(survey),
        *mute_enemies(survey),
        *idle_keys_of_enemies(survey),
    ]
    # A table's rows may stand under headers of their own, and any of those may have been lost.
    rows_lost = reading.source.findings or any(len(path) == 1 for path in reading.faults)
    for table in survey.adventure.tables.values():
        if survey.intact(table) and not (rows_lost and _has_row_headers(reading, table.id)):
            findings += table_findings(table)
    return findings


def _has_row_headers(reading: Reading[Any], table: str) -> bool:
    return any(f"{table}.rows]" in text for text in reading.source.files.texts.values())
