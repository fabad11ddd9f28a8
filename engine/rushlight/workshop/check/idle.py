"""What is written to no purpose: what can never run or hold, and a riddle that answers itself."""

from collections.abc import Iterator

from rushlight.content.adventure import Exit
from rushlight.content.changes import Sets
from rushlight.content.effects import Effect
from rushlight.content.expressions import Expression
from rushlight.content.findings import Finding
from rushlight.content.grammar import Node
from rushlight.content.procedures import PROCEDURES
from rushlight.content.tactics import Manoeuvre
from rushlight.content.text import closest, gist, listing
from rushlight.content.things import Enemy
from rushlight.content.trials import Action, Trial
from rushlight.content.walking import effects_in
from rushlight.workshop.check.survey import Survey, finding

_MAX_LISTED = 8
_MAX_COMPARED = 500


def idle_failures(survey: Survey) -> Iterator[Finding]:
    for trial in (each for each in survey.models if isinstance(each, Trial | Exit)):
        fails = isinstance(trial, Manoeuvre) or any(threat.fail for threat in trial.threats)
        if trial.failed and not fails and survey.intact(trial):
            message = "This `failed` can never run: no threat has fail = true."
            hint = 'Add a threat such as { text = "It will not budge", fail = true }.'
            yield finding(trial, message, hint, key="failed")


def traps_that_stop_nobody(survey: Survey) -> Iterator[Finding]:
    # A format 1 file has no other way to write it.
    models = survey.models if survey.adventure.adventure.format > 1 else ()
    for exit in (each for each in models if isinstance(each, Exit)):
        trap = survey.adventure.traps.get(exit.trap)
        idle = trap and survey.intact(trap) and not (trap.do or trap.failed)
        if trap and idle and any(threat.fail for threat in trap.threats):
            message = f"The trap '{trap.id}' has a `fail` threat, but a trap stops nobody passing."
            hint = "For a way that can be failed, give the exit itself `threats`."
            yield finding(exit, message, hint, key="trap")


def mute_enemies(survey: Survey) -> Iterator[Finding]:
    for enemy in (each for each in survey.models if isinstance(each, Enemy)):
        key = "topics" if enemy.topics else "chat" if enemy.chat else "greeting"
        if not survey.intact(enemy):
            continue
        if enemy.speaks and enemy.id in survey.adventure.people:
            message = f"A person has the id '{enemy.id}' too, so this enemy cannot be talked to."
            yield finding(enemy, message, "Give one of them another id.", key=key)
        elif enemy.speaks and enemy.attacks and not (enemy.peaceful or enemy.talks or enemy.forms):
            message = "This enemy talks only while it is not out to fight, and it always is."
            hint = "Give it a `peaceful` test, or talks = true so that it can be parleyed with."
            yield finding(enemy, message, hint, key=key)


def idle_keys_of_enemies(survey: Survey) -> Iterator[Finding]:
    for enemy in (each for each in survey.models if isinstance(each, Enemy)):
        if not survey.intact(enemy):
            continue
        if enemy.unharmed and not enemy.immune:
            message = "This is never told, since the enemy is never immune."
            yield finding(enemy, message, "Give it an `immune` test.", key="unharmed")
        for question, id, _ in enemy.immune.questions if enemy.immune else ():
            if question == "using" and (item := survey.entry("items", id)) and not item.damage:
                message = f"using('{id}') can never hold here, since that is no weapon."
                hint = f"Give it `damage`, or ask has('{id}')."
                yield finding(enemy, message, hint, key="immune")


def routes_never_walked(survey: Survey) -> Iterator[Finding]:
    adventure = survey.adventure
    named = (r for r in survey.reading.references if r.section == "enemies" and not r.in_expression)
    brought = {r.id for r in named if r.path[0] != "rooms" or r.path[2] != "enemies"}
    for enemy in (each for each in survey.models if isinstance(each, Enemy) and each.route):
        stops = (adventure.rooms[id] for id in enemy.route if id in adventure.rooms)
        if not (survey.doubted or enemy.id in brought or any(enemy.id in r.enemies for r in stops)):
            message = "Nothing puts this enemy on its route."
            hint = f"Add it to the `enemies` of '{enemy.route[0]}'."
            yield finding(enemy, message, hint, key="route")


def answers_given_away(survey: Survey) -> Iterator[Finding]:
    for action in (each for each in survey.models if isinstance(each, Action)):
        shown = f" {gist(action.title)} {gist(action.phrase)} "
        if answer := next((each for each in action.answers if f" {gist(each)} " in shown), ""):
            message = f"The choice for this question shows its answer, '{answer}'."
            hint = "Reword its `label` and `say`, or add listed = false."
            yield from [finding(action, message, hint, key="answers")] if action.listed else []


def never_present(survey: Survey) -> Iterator[Finding]:
    """Tests of people who can be nowhere, and of containers that are not there."""
    references = survey.reading.references
    placed = {r.id for r in references if r.section == "people" and not r.in_expression}
    placed |= {person.id for person in survey.adventure.people.values() if person.route}
    led = {
        c.id
        for e in survey.models
        if isinstance(e, Effect)
        for c in e.does()
        if isinstance(c, Sets) and c.part == "followers" and c.to
    }
    for model, key, test in survey.expressions:
        for question, id, _ in () if survey.doubted else test.questions:
            if question == "here" and id not in placed:
                hint = "Add them to the `people` of a room, or give them a `route`."
            elif question == "follows" and id not in led:
                hint = f'Add {{ follow = "{id}" }} to an action.'
            elif question.endswith("stowed") and not _has_holder(survey, id.partition(".")[2]):
                hint = "Give a feature holds = true."
            else:
                continue
            yield finding(model, f"{question}('{id}') can never hold.", hint, key=key)


def _has_holder(survey: Survey, id: str) -> bool:
    """In that room, or with none named in any."""
    rooms = (room for room in survey.adventure.rooms.values() if id in ("", room.id))
    return any(feature.holds for room in rooms for feature in room.features.values())


def texts_never_held(survey: Survey) -> Iterator[Finding]:
    """A text var holds only what it starts with, and what a `set` spells out."""
    first = survey.adventure.vars
    texts = {name for name, value in first.items() if isinstance(value, str)}
    texts = {name for name in texts if not survey.in_doubt(name)}
    # A var that is never set has a finding of its own.
    held: dict[str, set[str]] = {} if "rules" in first else {"rules": set(PROCEDURES)}
    for effect in effects_in(survey.adventure) if texts else ():
        for change in effect.does():
            if isinstance(change, Sets) and change.part == "vars" and change.id in texts:
                to = change.to.tree.value if isinstance(change.to, Expression) else change.to
                held.setdefault(str(change.id), {str(first[str(change.id)])}).add(str(to))
    for model, key, test in survey.expressions:
        for name, text in _compared(test.tree):
            if name in held and text not in held[name]:
                message = f"The var '{name}' is never set to '{text}'."
                if name not in first:
                    message = f"There are no rules called '{text}'."
                yield finding(model, message, _hint(text, held[name]), key=key)


def _hint(text: str, held: set[str]) -> str:
    if held & {f"'{text}'", f'"{text}"'}:
        return f'A `set` takes the text itself, with no inner quotes: to = "{text}".'
    known = sorted(held)
    if near := closest(text, known[:_MAX_COMPARED]):
        return f"Did you mean '{near}'?"
    named = [f"'{each}'" for each in known[:_MAX_LISTED]] + (
        ["more"] if known[_MAX_LISTED:] else []
    )
    return f"It can be {listing(named, 'or')}."


def _compared(node: Node) -> Iterator[tuple[str, str]]:
    """Each name that is held against a text, with that text."""
    if node.kind in ("==", "!="):
        for name, text in (node.parts, node.parts[::-1]):
            if name.kind == "name" and text.kind == "value" and isinstance(text.value, str):
                yield str(name.value), text.value
    for part in node.parts:
        yield from _compared(part)
