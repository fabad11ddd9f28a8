"""Generating delves from a theme, and laying what is wrong with them at the theme's own lines."""

from collections.abc import Iterator
from itertools import takewhile
from operator import eq, itemgetter

from msgspec import structs

from rushlight.content.adventure import Adventure
from rushlight.content.files import Files
from rushlight.content.findings import Finding, KeyPath, errors
from rushlight.content.load import Reading, read_adventure
from rushlight.content.reader import singular
from rushlight.delves import Delve
from rushlight.delves.delve import Site
from rushlight.delves.figures import DEPTHS
from rushlight.delves.plans import Link
from rushlight.delves.theme import Theme
from rushlight.play.start import load_world
from rushlight.workshop.check import lint
from rushlight.workshop.check.reach import Reach
from rushlight.workshop.check.survey import Survey
from rushlight.workshop.prove import Proof, prove
from rushlight.workshop.themes.measure import misshapen

_MOST_SAMPLES = 120
# A delve is proved only if it is the first to have a piece of one of these sections.
_DECISIVE = ("locks", "lairs", "stairs", "troubles", "masters")


def prove_goal(adventure: Adventure, rules: str = "core") -> Proof:
    """Turning back wins from almost anywhere, and so would hide a dead end."""
    endings = {
        id: structs.replace(ending, win=ending.win and not ending.lesser)
        for id, ending in adventure.endings.items()
    }
    return prove(load_world(structs.replace(adventure, endings=endings), rules))


def check_delve(delve: Delve) -> list[Finding]:
    site = Site(delve)
    pieces = {x.piece.path: x.piece for x in reversed(site.stock.placed)}.values()
    faults = [fault for x in (*site.parts, *pieces) for fault in misshapen(site.theme, x)]
    return faults or _findings(site, proving=True)


def sampled(theme: Theme) -> Iterator[Finding]:
    """From each delve that has a piece which none before it had."""
    seen: set[KeyPath] = set()
    told: set[tuple[str, int]] = set()
    for seed in range(1, _MOST_SAMPLES + 1):
        site = Site(Delve(theme, str(seed), DEPTHS[seed % len(DEPTHS)]))
        pieces = [*site.parts, *site.stock.events(), *(x.piece for x in site.stock.placed)]
        if new := {piece.path for piece in pieces} - seen:
            seen |= new
            findings = _findings(site, proving=any(path[0] in _DECISIVE for path in new))
            yield from (x for x in findings if (x.file, x.line) not in told)
            told |= {(x.file, x.line) for x in findings}
            if errors(findings):
                return


def _findings(site: Site, *, proving: bool) -> list[Finding]:
    reading = read_adventure(Files(site.files()))
    findings = [*reading.findings, *lint(reading)]
    if reading.model and not errors(reading.findings):
        survey = Survey(reading.model, reading)
        if barred := _barred(site, Reach(survey), reading.model):
            return [barred]
        if proving and not errors(findings):
            return [*(_traced(site, reading, x) for x in findings), *_unproved(site, reading.model)]
    return [_traced(site, reading, finding) for finding in findings]


def _barred(site: Site, reach: Reach, adventure: Adventure) -> Finding | None:
    """The piece to blame, if a room or the goal can never be reached."""
    finding = site.theme.source.finding
    shut = [
        each
        for each in site.stock.placed
        if isinstance(link := each.where, Link)
        and link.kind in ("locks", "stairs", "hazards", "detours")
        and reach.has("rooms", link.near.id)
        and not reach.has("rooms", link.far.id)
    ]
    if shut:
        path = shut[0].piece.path
        message = f"Nothing opens the {singular(str(path[0]))} '{path[1]}'. {_sample(site)}"
        hint = 'Put what opens it in its `key`: an item, or an action with { unlock = "$door" }.'
        return finding(path, message, hint)
    wins = [id for id, ending in adventure.endings.items() if ending.win and not ending.lesser]
    if not any(reach.has("endings", id) for id in wins):
        message = f"No winning ending can be reached from this lair. {_sample(site)}"
        hint = 'Add { end = "ID" } to an action or to `defeated`, for an ending with win = true.'
        return finding(_lair(site), message, hint)
    return None


def _lair(site: Site) -> KeyPath:
    return next(x.piece.path for x in site.stock.placed if x.piece.path[0] == "lairs")


def _unproved(site: Site, adventure: Adventure) -> Iterator[Finding]:
    proof, finding = prove_goal(adventure), site.theme.source.finding
    why = " ".join(proof.why)
    if proof.winnable is False:
        yield finding(_lair(site), f"This lair cannot be won. {why} {_sample(site)}")
    elif not proof.exhaustive:
        message = f"A delve could not be proved. {why} {_sample(site)}"
        yield finding(("theme",), message, severity="warning")
    for dead_end in proof.dead_ends[:1]:
        message = f"A delve has a dead end: {dead_end.cause} {dead_end.why} {_sample(site)}"
        yield finding(("theme",), message, "Generate it, and run 'rushlight prove' on it.")


def _sample(site: Site) -> str:
    return f"(Seed {site.delve.seed}, depth {site.delve.depth}.)"


def _traced(site: Site, reading: Reading[Adventure], finding: Finding) -> Finding:
    """At the key of the theme that the delve's was made from. Failing that, at its header."""
    source, message = site.theme.source, f"{finding.message} {_sample(site)}"
    path, at_value = reading.source.path_at(finding)
    made = dict(_entries(reading.source.data, ()))
    pieces = *site.parts, *site.stock.events(), *(x.piece for x in site.stock.placed)
    used, best, home = {piece.path[:2] for piece in pieces}, (0, 0, 0, False), KeyPath(("theme",))
    written = dict(_entries(source.data, ()))
    for theirs, value in written.items() if path in made else ():
        same = int(value == made[path] and value not in ("", {}, []))
        tail = sum(takewhile(bool, map(eq, reversed(path), reversed(theirs))))
        if tail or (same and isinstance(value, str)):
            # Pieces often share a key and its value, and then only what stands round it can tell.
            ours, around = _words(made[path[:2]]), _words(written.get(theirs[:2]))
            fit = same, tail, len(ours & around), theirs[:2] in used
            best, home = max((best, home), (fit, theirs), key=itemgetter(0))
    return source.finding(home, message, finding.hint, finding.severity, value=at_value)


def _entries(value: object, path: KeyPath) -> Iterator[tuple[KeyPath, object]]:
    yield path, value
    inner = value.items() if isinstance(value, dict) else ()
    for key, each in enumerate(value) if isinstance(value, list) else inner:
        yield from _entries(each, (*path, key))


def _words(value: object) -> set[str]:
    return {each for _, each in _entries(value, ()) if isinstance(each, str)}
