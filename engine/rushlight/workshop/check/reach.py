"""All that could ever come into play, for a hero who loses nothing and rolls as they please.

This errs towards yes, so whatever it leaves out is certainly out of reach. `prove` is exact.
"""

from collections.abc import Iterable
from functools import partial
from typing import NamedTuple

from rushlight.content import effects as fx
from rushlight.content.adventure import Area, Clock, Exit, Feature, Person, Room
from rushlight.content.changes import Adds, Alters, Branches, Sets, SetsOff, Steals, Write
from rushlight.content.directions import direction
from rushlight.content.expressions import Expression
from rushlight.content.passages import Way
from rushlight.content.tactics import Move
from rushlight.content.things import Condition, Enemy, EventList, Item, Table
from rushlight.content.trials import Action, Threat, Topic, Trial
from rushlight.content.walking import effects_in, models_in, stray_effects
from rushlight.workshop.check.needs import NOTHING, Agenda, AllOf, AnyOf, Fact, Need, Start
from rushlight.workshop.check.survey import Survey

FORCING = Fact("locks", "forced")

_SECTIONS = (
    *("rooms", "items", "vars", "endings", "enemies", "conditions", "abilities", "companions"),
    *("tables", "event_lists", "clocks", "traps", "people", "areas"),
)


class Lock(NamedTuple):
    """A lock with a key, which the hero can stand in front of."""

    on: Exit | Feature
    keys: tuple[str, ...]
    opening: Need


class Reach:
    def __init__(self, survey: Survey) -> None:
        self._survey = survey
        self._adventure = survey.adventure
        self._start = Start(self._adventure.vars)
        self._agenda = Agenda(self._discovered)
        self._learn = self._agenda.learn
        self._locks: list[Lock] = []
        self._begin()
        self._agenda.settle()
        self.shut = [lock for lock in self._locks if not self._agenda.met(lock.opening)]
        """The locks whose keys cannot be had without first forcing one."""
        self.keyless = {
            key for lock in self.shut for key in lock.keys if not self.has("items", key)
        }
        self._learn(*FORCING)
        self._agenda.settle()

    def has(self, section: str, id: str) -> bool:
        return (section, id) in self._agenda.facts

    def can_hold(self, test: Expression | None) -> bool:
        return self._agenda.met(self._start.need(test))

    def _begin(self) -> None:
        survey, header = self._survey, self._adventure.adventure
        self._learn("rooms", header.start)
        self._learn("endings", "death")
        self._learn("event_lists", header.event_list)
        self._learn("enemies", *header.wandering)
        self._run((*header.begin, *header.rest, *stray_effects(self._adventure)))
        self._hear(header)
        for person in self._adventure.people.values():
            met = AnyOf(tuple(Fact("rooms", room) for room in person.route))
            self._agenda.once(met, partial(self._learn, "people", person.id))
        for enemy in self._adventure.enemies.values():
            # It may walk out of a room that the hero can never enter.
            met = AnyOf(tuple(Fact("rooms", room) for room in enemy.route))
            self._agenda.once(met, partial(self._learn, "enemies", enemy.id))
        self._offer(self._adventure.actions.values())
        for section in _SECTIONS:
            self._learn(section, *getattr(survey.library, section, ()))
            if survey.doubted:
                written = survey.reading.source.data.get(section)
                self._learn(section, *filter(survey.in_doubt, _keys(written)))
        self._learn("items", *(item.id for item in self._adventure.items.values() if item.common))
        for clock in self._adventure.clocks.values():
            # Any ruleset may escalate a danger clock.
            if clock.every or clock.danger or clock.approach or not survey.intact(clock):
                self._once(clock.when, partial(self._learn, "clocks", clock.id))

    def _discovered(self, fact: Fact) -> None:
        entry = self._survey.entry(*fact) if fact.section in _SECTIONS else None
        if not isinstance(entry, Person):
            self._hear(entry)
        match entry:
            case Room():
                self._enter(entry)
            case Item():
                self._run(entry.use + entry.taken)
                self._offer(entry.actions.values())
            case Enemy():
                self._meet(entry)
            case Person():
                self._once(entry.when, partial(self._visit, entry))
            case Area():
                self._learn("event_lists", entry.event_list)
                self._learn("enemies", *entry.wandering)
            case EventList():
                self._run(entry.boon)
                self._offer(entry.events.values())
            case Table():
                self._run(effect for row in entry.rows for effect in row.do)
            case Clock():
                self._run(entry.full)
            case Condition():
                self._learn("conditions", entry.worse)
            case Trial():
                self._offer([entry])

    def _hear(self, thing: object) -> None:
        """Its triggers, verbs, `takes` and scenery, whichever of them it has."""
        for effects in getattr(thing, "on", {}).values():
            self._run(effects)
        self._offer(getattr(thing, "verbs", {}).values())
        for item, taking in getattr(thing, "takes", {}).items():
            self._agenda.once(Fact("items", item), partial(self._offer, [taking]))
        for scenery in getattr(thing, "scenery", {}).values():
            self._once(scenery.when, partial(self._hear, scenery))

    def _once(self, test: Expression | None, step: partial[None]) -> None:
        if test is None:
            step()
        else:
            self._agenda.once(self._start.need(test), step)

    def _enter(self, room: Room) -> None:
        self._learn("items", *room.items, *room.hidden_items)
        self._learn("enemies", *room.enemies)
        self._learn("people", *room.people)
        self._learn("areas", room.area)
        self._run(room.enter)
        self._fight([self._survey.entry("ground", id) for id in room.ground])
        self._offer(room.actions.values())
        self._offer([room.search] if room.search else ())
        for feature in room.features.values():
            self._once(feature.when, partial(self._examine, feature))
        for way in self._survey.ways[room.id].values():
            if way.exit.searchable or self._survey.doubted:
                self._find(way)
            else:
                # Coming through from the far side finds it too.
                found = AnyOf((Fact("found", way.passage), Fact("rooms", way.to)))
                self._agenda.once(found, partial(self._find, way))

    def _find(self, way: Way) -> None:
        self._hear(way.exit)
        if way.locked or way.exit.when:
            self._once(way.exit.when, partial(self._approach, way))
        else:
            self._pass(way)

    def _opening(self, on: Exit | Feature, lock: Way | Feature, keys: tuple[str, ...]) -> Need:
        if not (keys or lock.locked):
            return NOTHING
        means: list[Need] = [Fact("exits", lock.passage)] if isinstance(lock, Way) else []
        if isinstance(lock, Way) and any(map(self._survey.in_doubt, (lock.room, lock.to))):
            return NOTHING
        if lock.improvise:
            means.append(Fact("locks", "unbarred"))
            if self._adventure.adventure.improvise:
                # Forcing a lock that has no key is just what the writer meant.
                means.append(FORCING if keys else NOTHING)
        if keys:
            means.append(AllOf(tuple(Fact("items", key) for key in keys)))
            self._locks.append(Lock(on, keys, AnyOf(tuple(means))))
        return AnyOf(tuple(means))

    def _approach(self, way: Way) -> None:
        self._agenda.once(self._opening(way.exit, way, way.keys), partial(self._pass, way))

    def _pass(self, way: Way) -> None:
        self._learn("rooms", way.to)
        self._offer([way.exit.roll] if way.exit.threats else ())
        if way.exit.trap or way.exit.do:
            self._learn("traps", way.exit.trap)
            self._run(way.exit.do)

    def _examine(self, feature: Feature) -> None:
        self._run(feature.do)
        self._hear(feature)
        opening = self._opening(feature, feature, feature.key)
        self._agenda.once(opening, partial(self._open, feature))

    def _open(self, feature: Feature) -> None:
        self._learn("items", *feature.items)
        self._learn("traps", feature.trap)
        self._run(feature.opened)

    def _meet(self, enemy: Enemy) -> None:
        self._learn("items", *enemy.drops)
        self._learn("conditions", enemy.condition)
        self._run(enemy.provoked + enemy.defeated)
        self._offer(enemy.topics.values())
        self._fight((enemy.forms, enemy.moves))

    def _fight(self, parts: object) -> None:
        """Anything in them may come about, in one fight or another."""
        self._run(effects_in(parts))
        for model in models_in(parts):
            self._learn("clocks", model.tick if isinstance(model, Threat) else "")
            self._learn("conditions", model.condition if isinstance(model, Threat | Move) else "")

    def _visit(self, person: Person) -> None:
        self._learn("items", *person.sells)
        self._hear(person)
        self._offer(person.topics.values())

    def _offer(self, trials: Iterable[Trial]) -> None:
        for trial in trials:
            self._once(trial.when, partial(self._attempt, trial))

    def _attempt(self, trial: Trial) -> None:
        self._run(trial.do + trial.failed)
        if isinstance(trial, Action):
            self._learn("clocks", trial.progress)
            self._run(trial.wrong)
            self._offer(trial.replies.values() if isinstance(trial, Topic) else ())
        for threat in trial.threats:
            self._once(threat.when, partial(self._suffer, threat))

    def _suffer(self, threat: Threat) -> None:
        self._learn("conditions", threat.condition)
        self._learn("clocks", threat.tick)
        self._run(threat.do + threat.reduced)

    def _run(self, effects: Iterable[fx.Effect]) -> None:
        for effect in effects:
            self._once(effect.when, partial(self._apply, effect))

    def _apply(self, effect: fx.Effect) -> None:
        for change in effect.does():
            match change:
                case SetsOff(section, id):
                    self._learn(section, id)
                case Branches(test, then, otherwise):
                    self._agenda.once(self._start.need(test), partial(self._run, then))
                    self._agenda.once(self._start.need(test, False), partial(self._run, otherwise))
                case Write():
                    self._write(change)

    def _passage(self, exit: str) -> str:
        room, _, word = exit.partition(".")
        way = self._survey.ways.get(room, {}).get(direction(word))
        return way.passage if way else ""

    def _write(self, change: Write) -> None:
        match change:
            case Sets("vars", str(id), Expression(tree=to)):
                if to.kind != "value" or to.value != self._adventure.vars.get(id):
                    self._learn("vars", id)
            case Adds("floor", str(id), _, room):
                there = Fact("rooms", room) if room else NOTHING
                self._agenda.once(there, partial(self._learn, "items", id))
            case Sets("locks", str(exit), False) | Alters("locks", str(exit)):
                self._learn("exits", self._passage(exit))
            case Sets("found", str(exit)):
                self._learn("found", self._passage(exit))
            case Sets("locks", _, False) | Alters("locks"):
                self._learn("locks", "unbarred")
            case Sets(_, _, False | 0) | Steals():
                pass
            case Adds("items", _, int(by)) if by < 0:
                pass
            case Write("shown", str(id)) if id in self._adventure.clocks:
                self._learn("clocks", id)
            case Write("followers", str(id)):
                self._learn("people", id)
            case Write(part, str(id)) if part in _SECTIONS:
                self._learn(part, id)


def _keys(section: object) -> Iterable[str]:
    return section if isinstance(section, dict) else ()
