"""The actions that an adventure writes for its rooms, items and people."""

from collections.abc import Callable, Iterable

from rushlight.content.adventure import Feature, Person
from rushlight.content.things import Enemy
from rushlight.content.trials import Action, Crossing, Response, Taking, Topic
from rushlight.game.explore import travel
from rushlight.game.kernel import events, triggers
from rushlight.game.kernel.commands import Command
from rushlight.game.kernel.crawl import Crawl
from rushlight.game.kernel.machine import HERO_TURN
from rushlight.game.kernel.registry import Choice, Registry
from rushlight.game.kernel.scope import Scope
from rushlight.game.kernel.state import Challenge, Result
from rushlight.game.rolls import challenges
from rushlight.game.time import clocks, light, recharging, rounds

registry = Registry(recharging.registry)


def is_on_offer(crawl: Crawl, action: Action) -> bool:
    if action.every and not recharging.is_ready(crawl, action):
        return False
    if action.once and action.origin.key in crawl.state.done:
        return False
    return action.when is None or bool(action.when.evaluate(crawl.scope))


def title(crawl: Crawl, action: Action) -> str:
    if isinstance(action, Taking) and not (action.label or action.say):
        return f"Use {crawl.world.items[_handover(crawl, action).item].the}"
    return crawl.fill(action.title)


def choice(
    crawl: Crawl,
    action: Action,
    *,
    listed: bool = True,
    on: object = "",
    reword: Callable[[], Action] | None = None,
) -> Choice:
    """`reword` gives it the label and phrases that it has `on` some thing."""
    rolls = bool(action.threats) and any(crawl.holds(threat.when) for threat in action.threats)
    key = (action.origin.key, on, listed, rolls, not crawl.state.stance)
    made: Choice | None = crawl.world.memo.get(key)
    if made is None:
        made = _worded(crawl, reword() if reword else action, listed, rolls)
        if type(action.label) is str:
            crawl.world.memo[key] = made
    return made


def _worded(crawl: Crawl, action: Action, listed: bool, rolls: bool) -> Choice:
    notes = ["a roll"] if rolls else []
    if action.minutes:
        notes.append(rounds.duration(action.minutes))
    if action.swift and crawl.state.stance:
        notes.append("keeps your turn")
    called = crawl.fill(action.title)
    label = f"{called} ({', '.join(notes)})" if notes else called
    phrases, listed = (*action.say, called), listed and action.listed
    return Choice(action.phrase, label, Act(action.origin.key), phrases=phrases, listed=listed)


_ACTING = (*HERO_TURN, "threat")


@registry.offer("room_actions", *_ACTING, rank=20, where=lambda crawl: crawl.place.room.actions)
def room_choices(crawl: Crawl) -> list[Choice]:
    # What a room offers is not given away before it has been seen.
    known = crawl.state.room in crawl.state.seen or not light.is_dark(crawl)
    return _choices(crawl, crawl.place.room.actions.values(), known)


@registry.offer("actions", *_ACTING, rank=20, given=lambda crawl: crawl.traits.actions())
def own_choices(crawl: Crawl) -> list[Choice]:
    return _choices(crawl, crawl.traits.actions(), True)


def _choices(crawl: Crawl, actions: Iterable[Action], listed: bool) -> list[Choice]:
    if crawl.state.talking and crawl.state.replying:
        return []
    reacting = crawl.state.phase == "threat"
    return [
        choice(crawl, action, listed=listed)
        for action in actions
        if action.reaction == reacting and is_on_offer(crawl, action)
    ]


@registry.verb("act", _ACTING)
class Act(Command, frozen=True):
    key: str

    def run(self, crawl: Crawl) -> None:
        action: Action = crawl.world.find(self.key)
        if not action.answers:
            attempt(crawl, action)
            return
        crawl.tell(action.question, "speech")
        crawl.state.answering = self.key
        crawl.ask("pose")


def attempt(crawl: Crawl, action: Action) -> None:
    who = crawl.state.actor
    challenge = challenges.from_trial(
        crawl,
        action,
        "action",
        title(crawl, action),
        who=who,
        graded=bool(action.progress),
        group=action.group,
    )
    if challenge.perils:
        triggers.heed(crawl, action.do, Scope(crawl, who))
    if isinstance(action, Taking) and not action.kept:
        triggers.veto(crawl, "drop", _handover(crawl, action))
    challenges.face(crawl, challenge)


def _handover(crawl: Crawl, taking: Taking) -> triggers.Occasion:
    owner = crawl.world.find(taking.origin.key.rpartition(".takes.")[0])
    item = next(id for id, each in owner.takes.items() if each is taking)
    hears = isinstance(owner, Feature | Person | Enemy)
    return triggers.Occasion(item=item, amount=1, thing=owner if hears else None)


def _hand_over(crawl: Crawl, taking: Taking) -> None:
    about, lit = _handover(crawl, taking), bool(light.in_hand(crawl))
    triggers.fire(crawl, "drop", about)
    light.give_up(crawl, about.item)
    if lit and not light.in_hand(crawl):
        light.gone_out(crawl)


@registry.finisher("action")
def _acted(crawl: Crawl, challenge: Challenge, result: Result) -> None:
    state, key = crawl.state, challenge.about[0]
    action: Action = crawl.world.find(key)
    if isinstance(action, Crossing):
        travel.attempted(crawl, challenge, result)
        return
    topic, told = isinstance(action, Topic), len(crawl.lines)
    if not key.startswith("people."):
        state.talking = ""
    if action.every:
        recharging.spend(crawl, action, action.every)
    if result.success:
        if action.once or topic:
            state.done[key] = True
        crawl.emit(events.Acted(key))
        crawl.tell(crawl.prose(action.text), "speech" if topic else "text")
        if isinstance(action, Taking) and not action.kept:
            _hand_over(crawl, action)
        if action.progress:
            clocks.tick(crawl, action.progress, crawl.formula("ticks", level=result.effect))
    challenges.play_out(crawl, challenge, result)
    if isinstance(action, Topic) and (state.replying or action.replies):
        branches = result.success and any(is_on_offer(crawl, r) for r in action.replies.values())
        state.replying = key if branches else ""
    if result.success and len(crawl.lines) == told:
        crawl.tell(_right_answer(crawl) if action.answers else "Done.")
    take_time(crawl, action)
    if result.slow and not action.reaction:
        rounds.spend(crawl)


def _right_answer(crawl: Crawl) -> str:
    """For one that the writer gave no words."""
    opened = [
        f" The {way.name or f'way {way.direction}'} unlocks."
        for way in crawl.place.ways.values()
        if events.Unlocked(way.passage) in crawl.events
    ]
    return f"That is the answer.{''.join(opened)}"


def take_time(crawl: Crawl, action: Action) -> None:
    if action.reaction:
        crawl.rules.turns.answer_attack(crawl)
        return
    if action.swift:
        return
    only_words = isinstance(action, Response | Taking) and not (
        action.do or action.threats or action.progress
    )
    free = action.minutes is None and (only_words or isinstance(action, Topic))
    rounds.spend(crawl, 0 if free else action.minutes)
