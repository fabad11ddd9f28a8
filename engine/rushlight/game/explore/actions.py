"""The actions that an adventure writes for its rooms, items and people."""

from rushlight.content.trials import Action
from rushlight.game.kernel import events
from rushlight.game.kernel.commands import Command
from rushlight.game.kernel.crawl import Crawl
from rushlight.game.kernel.machine import HERO_TURN
from rushlight.game.kernel.registry import Choice, Registry
from rushlight.game.kernel.state import Challenge, Result
from rushlight.game.rolls import challenges
from rushlight.game.time import clocks, light, rounds

registry = Registry()


def is_on_offer(crawl: Crawl, action: Action) -> bool:
    return not (action.once and action.origin.key in crawl.state.done) and crawl.holds(action.when)


def choice(crawl: Crawl, action: Action, *, listed: bool = True) -> Choice:
    notes = ["a roll"] if challenges.perils_of(crawl, action.threats) else []
    if action.minutes:
        notes.append(rounds.duration(action.minutes))
    label = f"{action.title} ({', '.join(notes)})" if notes else action.title
    phrases = (*action.say, action.title)
    return Choice(action.phrase, label, Act(action.origin.key), phrases=phrases, listed=listed)


@registry.offer("actions", "crawl", "talking", "fight", "threat", rank=20)
def action_choices(crawl: Crawl) -> list[Choice]:
    state, of_room = crawl.state, crawl.place.room.actions
    anywhere = crawl.traits.actions()
    if not (of_room or anywhere):
        return []
    reacting = state.phase == "threat"
    # What a room offers is not given away before it has been seen.
    known = state.room in state.seen or not light.is_dark(crawl)
    return [
        choice(crawl, action, listed=listed)
        for actions, listed in ((of_room.values(), known), (anywhere, True))
        for action in actions
        if action.reaction == reacting and is_on_offer(crawl, action)
    ]


@registry.verb("act", (*HERO_TURN, "threat"))
class Act(Command, frozen=True):
    key: str

    def run(self, crawl: Crawl) -> None:
        action: Action = crawl.world.find(self.key)
        challenge = challenges.from_trial(
            crawl,
            action,
            "action",
            action.title,
            who=crawl.state.actor,
            graded=bool(action.progress),
            group=action.group,
        )
        challenges.face(crawl, challenge)


@registry.finisher("action")
def _acted(crawl: Crawl, challenge: Challenge, result: Result) -> None:
    state, key = crawl.state, challenge.about[0]
    action: Action = crawl.world.find(key)
    topic = key.startswith("people.")
    if not topic:
        state.talking = ""
    if action.reaction:
        state.attacker, state.seizures = "", 0
    if result.success:
        if action.once or topic:
            state.done[key] = True
        crawl.emit(events.Acted(key))
        told = len(crawl.lines)
        crawl.tell(crawl.prose(action.text), "speech" if topic else "text")
        if action.progress:
            clocks.tick(crawl, action.progress, crawl.formula("ticks", level=result.effect))
    challenges.play_out(crawl, challenge, result)
    if result.success and len(crawl.lines) == told:
        crawl.tell("Done.")
    if not action.reaction:
        rounds.spend(crawl, 0 if topic and action.minutes is None else action.minutes)
        if result.slow:
            rounds.spend(crawl)
