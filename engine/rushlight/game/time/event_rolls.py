"""The Event Roll: omens, crossed-out lists, and what comes for a hero in the dark."""

from rushlight.content import effects
from rushlight.content.standard import IDS
from rushlight.content.text import capital, spaced
from rushlight.content.things import EventList
from rushlight.content.trials import Event
from rushlight.game.encounter import foes
from rushlight.game.kernel import events
from rushlight.game.kernel.commands import Step
from rushlight.game.kernel.crawl import Crawl
from rushlight.game.kernel.registry import Registry
from rushlight.game.kernel.throws import shown
from rushlight.game.rolls import challenges, rulebook

registry = Registry()


def interval(crawl: Crawl) -> int:
    place = crawl.place
    usual = "wild_event_minutes" if place.area.wild else "event_minutes"
    return place.events.every or max(1, crawl.number(usual))


def round_checks(crawl: Crawl, minutes: int, dark: bool) -> None:
    state = crawl.state
    every = interval(crawl)
    due, state.unchecked = divmod(state.unchecked + minutes, every)
    # Time saved up in the wild does not all fall due at a dungeon's door.
    for _ in range(min(due, -(-minutes // every))) if due else ():
        crawl.then(EventRoll(str(-crawl.number("dark_penalty") if dark else 0)))
    if dark:
        crawl.then(DarkCheck())


@registry.step("event_roll")
class EventRoll(Step, frozen=True):
    dice: str = "0"

    def run(self, crawl: Crawl) -> None:
        state = crawl.state
        if crawl.place.safe or _has_just_met(crawl):
            return
        verdict = rulebook.perform(crawl, "event-roll", amount=int(self.dice))
        crawl.emit(events.EventRolled(verdict.faces, verdict.outcome))
        listed = crawl.place.events
        foretold = next((e for e in _possible(crawl, listed) if e.origin.key == state.omen), None)
        if verdict.outcome == "critical":
            if listed.boon:
                crawl.run(listed.boon)
            else:
                crawl.rules.heroes.boon(crawl, 1)
        elif foretold and verdict.outcome in ("event", "omen"):
            strike(crawl, foretold, warned=verdict.outcome == "omen")
        elif verdict.outcome == "event":
            strike(crawl, draw(crawl))
        elif verdict.outcome == "omen" and (event := draw(crawl)):
            state.omen = event.origin.key
            crawl.tell(event.omen or "Something is about to happen.", "omen")
            crawl.emit(events.Foretold(event.origin.key))


def _has_just_met(crawl: Crawl) -> bool:
    """An encounter ends a night or a long action, and with it the rolls that were still due."""
    happened = any(isinstance(event, events.Happened) for event in crawl.events)
    return happened and not crawl.state.stance and bool(foes.fighters(crawl))


def _possible(crawl: Crawl, listed: EventList) -> list[Event]:
    return [event for event in listed.events.values() if crawl.holds(event.when)]


def draw(crawl: Crawl) -> Event | None:
    """An event that is not crossed out. The list starts again when none is left."""
    crossed, possible = crawl.state.crossed, _possible(crawl, crawl.place.events)
    left = [event for event in possible if event.origin.key not in crossed]
    if not left:
        for event in crawl.place.events.events.values():
            crossed.discard(event.origin.key)
    return crawl.draw("event", left or possible) if possible else None


def strike(crawl: Crawl, event: Event | None, *, warned: bool = False, cross: bool = True) -> None:
    if event is None:
        return
    state, key = crawl.state, event.origin.key
    if cross:
        state.crossed[key] = True
    if state.omen == key:
        state.omen = ""
    # The text may follow on from a sign that was never seen, or was seen an hour ago.
    crawl.tell(f"{crawl.fill(event.omen)} {crawl.prose(event.text)}".strip(), "omen")
    crawl.emit(events.Happened(key))
    edges = (("forewarned", crawl.number("warning_bonus")),) if warned else ()
    title = capital(event.name or spaced(event.id))
    challenge = challenges.from_trial(crawl, event, "hazard", title, forced=True, edges=edges)
    if warned and not challenge.perils:
        crawl.rules.heroes.boon(crawl, crawl.number("warning_bonus"))
    challenges.face(crawl, challenge)


def _spawns(done: effects.Effects) -> bool:
    return any(
        _spawns(effect.then + effect.otherwise)
        if isinstance(effect, effects.If)
        else isinstance(effect, effects.Spawn | effects.Wander)
        for effect in done
    )


@registry.step("encounter")
class Encounter(Step, frozen=True):
    """An event of the place's list that spawns something, or else the generic one."""

    def run(self, crawl: Crawl) -> None:
        for listed in (crawl.place.events, crawl.world.event_lists[IDS.events]):
            if spawning := [event for event in _possible(crawl, listed) if _spawns(event.do)]:
                strike(crawl, crawl.draw("encounter", spawning), cross=False)
                return


@registry.step("dark_check")
class DarkCheck(Step, frozen=True):
    def run(self, crawl: Crawl) -> None:
        if crawl.place.safe:
            return
        faces = crawl.roll("darkness", 1)
        met = faces[0] <= crawl.number("dark_encounter")
        crawl.tell(
            f"The dark: {shown(faces)} {'Something finds you.' if met else 'Nothing yet.'}", "roll"
        )
        if met:
            Encounter().run(crawl)
