"""Effects that set each other off without end.

A loop that dice or a changing test can break is how "roll again" is written, and is let be.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from rushlight.content import effects as fx
from rushlight.content.changes import Adds, Branches, Change, Refuses, Sets, SetsOff
from rushlight.content.expressions import Expression
from rushlight.content.findings import Finding
from rushlight.content.things import Table
from rushlight.dice.notation import DiceError
from rushlight.dice.odds import totals
from rushlight.workshop.check.needs import Fact
from rushlight.workshop.check.survey import Survey, finding

_MAX_LISTED = 6
_HINT = "Remove one step, or guard it with a `when` that the loop itself makes false."
_MOVING = ("at", "visited", "present", "cleared")


class Call(NamedTuple):
    """An effect that sets off the effects of an entry, and the tests in its way."""

    effect: fx.Effect
    target: Fact
    guards: frozenset[str]


# For each entry, the calls in each of its branches: one branch, or one to a row of a table.
Graph = dict[Fact, list[list[Call]]]


def effect_loops(survey: Survey) -> Iterator[Finding]:
    bodies = dict(_bodies(survey))
    graph: Graph = {}
    for entry, branches in bodies.items():
        calls = [list(_calls(survey, branch, frozenset())) for branch in branches]
        if calls and all(calls):
            graph[entry] = calls
    certain = _endless(graph, guarded=False)
    for loop in _cycles(certain):
        message = f"These effects loop for ever: {_route(loop)}."
        yield finding(loop[0].effect, message, _HINT, severity="error")
    inert = {e: graph[e] for e in graph if e not in certain and all(map(_inert, bodies[e]))}
    for loop in _cycles(_endless(inert, guarded=True)):
        # Tests that differ may never hold together.
        if len(guards := {guard for call in loop for guard in call.guards}) == 1:
            message = f'These effects loop for ever while "{min(guards)}" holds: {_route(loop)}.'
            yield finding(loop[0].effect, message, _HINT)
    for table in survey.adventure.tables.values():
        if Fact("tables", table.id) not in certain and survey.intact(table):
            yield from _runaway(table)


def _bodies(survey: Survey) -> Iterator[tuple[Fact, list[fx.Effects]]]:
    adventure = survey.adventure
    for room in adventure.rooms.values():
        if room.enter:
            yield Fact("rooms", room.id), [room.enter]
    for table in filter(survey.intact, adventure.tables.values()):
        yield Fact("tables", table.id), [row.do for row in table.rows]
    for clock in filter(survey.intact, adventure.clocks.values()):
        sure = (change for effect in clock.full if not effect.when for change in effect.does())
        if clock.repeats or Sets("clocks", clock.id, 0) in sure:
            yield Fact("clocks", clock.id), [clock.full]
    for trap in filter(survey.intact, adventure.traps.values()):
        if trap.repeats and not trap.threats and trap.when is None:
            yield Fact("traps", trap.id), [trap.do]


def _calls(survey: Survey, effects: fx.Effects, guards: frozenset[str]) -> Iterator[Call]:
    for effect in effects:
        if _may_end(effect) or not survey.intact(effect):
            return
        if effect.when is not None and not _steady(effect.when):
            continue
        held = guards | {effect.when.text} if effect.when else guards
        for change in effect.does():
            if isinstance(change, Branches) and (test := change.test) and _steady(test):
                yield from _calls(survey, change.then, held | {test.text})
                yield from _calls(survey, change.otherwise, held | {f"not ({test})"})
            elif target := _target(survey, change):
                yield Call(effect, target, held)


def _target(survey: Survey, change: Change) -> Fact | None:
    match change:
        case SetsOff(section, id):
            return Fact(section, id)
        case Adds("clocks", str(id), Expression(tree=by)) if id in survey.adventure.clocks:
            if by.kind == "value" and int(by.value) >= survey.adventure.clocks[id].segments:
                return Fact("clocks", id)
    return None


def _changes(effects: Iterable[fx.Effect]) -> Iterator[Change]:
    """All that they could do, down every branch."""
    for change in (change for effect in effects for change in effect.does()):
        if isinstance(change, Branches):
            yield from _changes(change.then + change.otherwise)
        else:
            yield change


def _may_end(effect: fx.Effect) -> bool:
    return any(
        isinstance(change, Refuses) or (isinstance(change, SetsOff) and change.section == "endings")
        for change in _changes([effect])
    )


def _steady(test: Expression) -> bool:
    """Whether moving from room to room leaves it as it was."""
    moving = any(question in _MOVING for question, _, _ in test.questions)
    return not moving and all(kind == "var" for kind, _ in test.names)


def _inert(effects: Iterable[fx.Effect]) -> bool:
    """Whether they change nothing that a test can ask about, other than where the hero is."""
    return all(
        isinstance(change, SetsOff) and change.section in ("rooms", "tables")
        for change in _changes(effects)
    )


def _endless(graph: Graph, *, guarded: bool) -> dict[Fact, Call]:
    """The entries whose every branch calls another such entry, each with one of those calls."""
    callers: dict[Fact, list[tuple[Fact, int]]] = {}
    left: dict[tuple[Fact, int], int] = {}
    for entry, branches in graph.items():
        for n, calls in enumerate(branches):
            targets = [c.target for c in calls if c.target in graph and (guarded or not c.guards)]
            left[entry, n] = len(targets)
            for target in targets:
                callers.setdefault(target, []).append((entry, n))
    ending = [entry for (entry, _), count in left.items() if not count]
    ends = set()
    while ending:
        if (entry := ending.pop()) not in ends:
            ends.add(entry)
            for branch in callers.get(entry, ()):
                left[branch] -= 1
                if not left[branch]:
                    ending.append(branch[0])
    endless = graph.keys() - ends
    return {
        entry: next(c for c in graph[entry][0] if c.target in endless and (guarded or not c.guards))
        for entry in graph
        if entry in endless
    }


def _cycles(calls: dict[Fact, Call]) -> Iterator[list[Call]]:
    seen: set[Fact] = set()
    for entry in calls:
        trail = []
        while entry not in seen:
            seen.add(entry)
            trail.append(entry)
            entry = calls[entry].target
        if entry in trail:
            yield [calls[step] for step in trail[trail.index(entry) :]]


def _route(loop: list[Call]) -> str:
    stops = [".".join(call.target) for call in (loop[-1], *loop)]
    if len(stops) > _MAX_LISTED:
        stops[_MAX_LISTED - 2 : -1] = ["..."]
    return " -> ".join(stops)


def _runaway(table: Table) -> Iterator[Finding]:
    """A table that rolls itself once or more on average, though some rows do not."""
    rolled = SetsOff("tables", table.id)
    again = [sum(rolled in e.does() for e in row.do if e.when is None) for row in table.rows]
    if max(again, default=0) < 2:
        return
    if table.dice is None:
        mean = sum(again) / len(again)
    else:
        try:
            odds = totals(table.dice).items()
        except DiceError:
            return
        rows = [(row.roll, n) for row, n in zip(table.rows, again, strict=True) if n and row.roll]
        mean = float(sum(n * chance for span, n in rows for total, chance in odds if total in span))
    if mean >= 1:
        message = f"This table may loop for ever: each roll sets off {mean:.1f} more, on average."
        yield finding(table, message, "Make the rows that roll again rarer.")
