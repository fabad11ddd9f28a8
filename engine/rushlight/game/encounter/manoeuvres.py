"""Answering an enemy's move, and using the ground. Each takes the turn in place of an attack."""

from collections.abc import Iterator

from rushlight.content import effects
from rushlight.content.tactics import Ground, Manoeuvre, Move
from rushlight.content.text import listing
from rushlight.game.encounter import foes, intents, risks, wounds
from rushlight.game.items import arms
from rushlight.game.kernel import events
from rushlight.game.kernel.commands import Command
from rushlight.game.kernel.crawl import Crawl
from rushlight.game.kernel.registry import Choice, Refused, Registry
from rushlight.game.kernel.ruleset import Blow
from rushlight.game.kernel.state import LEVELS, STANDARD, Challenge, Foe, Peril, Result
from rushlight.game.rolls import attempts, challenges

registry = Registry()

_BLOWS = {
    "limited": "a glancing blow",
    "standard": "a blow",
    "great": "a heavy blow",
    "extreme": "a crushing blow",
}


def _is_open(crawl: Crawl, foe: Foe, manoeuvre: Manoeuvre) -> bool:
    test = manoeuvre.when
    return test is None or bool(test.evaluate(intents.scope_of(crawl, foe, crawl.state.actor)))


def _challenge(
    crawl: Crawl, kind: str, foe: Foe, manoeuvre: Manoeuvre, failure: Peril, blows: list[Peril]
) -> Challenge:
    """With no approach it cannot fail, and the roll, if any, is only against the blows."""
    perils, title = [failure] if manoeuvre.approach else [], manoeuvre.title
    perils += challenges.perils_of(crawl, manoeuvre.threats)
    weapon = crawl.rules.melee.in_hand(crawl) if manoeuvre.approach == "fight" else None
    return Challenge(
        kind,
        title if type(title) is str else crawl.fill(title, intents.scope_of(crawl, foe)),
        manoeuvre.approach or "move",
        foes.tier(crawl, foe) if manoeuvre.tier is None else manoeuvre.tier,
        (*perils, *blows[:1]),
        crawl.state.actor,
        about=(foe.key, manoeuvre.id),
        weapon=weapon.damage if weapon else "",
        edges=(("seeing it coming", crawl.number("answer_bonus")),) if kind == "answer" else (),
        desperate=manoeuvre.desperate,
    )


def _gain(crawl: Crawl, effect: effects.Effect) -> str:
    """What the player should know of an effect before choosing."""
    match effect:
        case effects.Strike():
            return "wounds them all" if effect.all else "wounds it"
        case effects.Daze():
            return "costs them a turn" if effect.all else "costs it a turn"
        case effects.Escape():
            return "sends it off"
        case effects.Boon():
            return "helps your next roll"
        case effects.Burn() | effects.Douse():
            return "costs you light"
        case effects.Harm():
            return "hurts you"
        case effects.Afflict():
            condition = crawl.world.conditions[effect.condition]
            return f"leaves you {'with ' * condition.noun}{condition.title}"
        case effects.Take():
            return f"uses {crawl.world.items[effect.take].some(effect.count)}"
    return ""


def _choice(
    crawl: Crawl, manoeuvre: Manoeuvre, challenge: Challenge, order: Command, gains: list[str]
) -> Choice:
    if manoeuvre.blow:
        gains = [*gains, f"lands {_BLOWS[manoeuvre.blow]}"]
    gains = [*gains, *filter(None, (_gain(crawl, effect) for effect in manoeuvre.do))]
    return attempts.rolling(
        crawl, manoeuvre.phrase, challenge, order, gain=listing(gains), phrases=manoeuvre.say[1:]
    )


def _play_out(
    crawl: Crawl, foe: Foe, manoeuvre: Manoeuvre, challenge: Challenge, result: Result
) -> None:
    scope = intents.scope_of(crawl, foe, challenge.who)
    if not result.success:
        crawl.run(manoeuvre.failed, scope)
        return
    if manoeuvre.blow and (target := foes.get(crawl, foe.key)):
        weapon, level = crawl.rules.melee.in_hand(crawl), LEVELS.index(manoeuvre.blow)
        tags, blow = arms.tags(crawl, weapon), Blow(challenge.who, weapon.id)
        wounds.strike(crawl, target, (weapon.damage,), level, tags, result.critical, blow)
    crawl.run(manoeuvre.do, scope)


def answering(crawl: Crawl, foe: Foe, move: Move, answer: Manoeuvre) -> Challenge:
    """Only an answer that rolls to strike back comes within reach of the enemy that it answers."""
    blows = risks.opposition(crawl).perils
    others = [blow for blow in blows if blow.foe != foe.key]
    others += blows if answer.blow and answer.approach else ()
    too_late = Peril("You are too late", fail=True, level=STANDARD)
    return _challenge(crawl, "answer", foe, answer, too_late, others)


@registry.offer("answers", "fight", rank=11)
def answer_choices(crawl: Crawl) -> Iterator[Choice]:
    if coming := intents.pending(crawl):
        foe, move = coming
        for answer in move.answers.values():
            if _is_open(crawl, foe, answer):
                challenge = answering(crawl, foe, move, answer)
                yield _choice(crawl, answer, challenge, AnswerMove(answer.id), ["foils it"])


@registry.verb("answer_move", ("fight",))
class AnswerMove(Command, frozen=True):
    kind = "react"

    answer: str

    def run(self, crawl: Crawl) -> None:
        coming = intents.pending(crawl)
        if not coming or self.answer not in coming[1].answers:
            raise Refused("There is nothing of the kind to answer.")
        foe, move = coming
        challenges.face(crawl, answering(crawl, foe, move, move.answers[self.answer]), at_once=True)


@registry.finisher("answer")
def _answered(crawl: Crawl, challenge: Challenge, result: Result) -> None:
    key, id = challenge.about
    if (foe := foes.get(crawl, key)) and (move := crawl.world.move(foe)) and id in move.answers:
        if result.success:
            told = crawl.prose(move.answers[id].text, intents.scope_of(crawl, foe, challenge.who))
            intents.break_off(crawl, foe, told)
        _play_out(crawl, foe, move.answers[id], challenge, result)
    crawl.rules.turns.end_move(crawl, challenge, result)


def _used(crawl: Crawl, ground: Ground) -> str:
    return f"rooms.{crawl.state.room}.ground.{ground.id}"


def _opponents(crawl: Crawl) -> list[Foe]:
    """A slate falls as well on the helpless."""
    return foes.attackers(crawl) or foes.fighters(crawl)


def usable_ground(crawl: Crawl) -> list[Ground]:
    state, aimed = crawl.state, _opponents(crawl)
    return [
        ground
        for ground in (crawl.world.ground[id] for id in crawl.place.room.ground)
        if aimed and ground.id != state.ground and _used(crawl, ground) not in state.done
        if _is_open(crawl, aimed[0], ground)
    ]


def tell_ground(crawl: Crawl) -> None:
    for ground in usable_ground(crawl):
        crawl.tell(crawl.fill(ground.sign), "things")


def using(crawl: Crawl, ground: Ground) -> Challenge:
    """Ground is free to take before the fight begins, which is the reward for looking first."""
    blows = risks.opposition(crawl).perils if crawl.state.stance == "fighting" else ()
    failure = Peril("It does not come off", fail=True, level=STANDARD)
    return _challenge(crawl, "ground", _opponents(crawl)[0], ground, failure, [*blows])


def _sheltered_from(crawl: Crawl, ground: Ground) -> Foe | None:
    """Whose move it would foil to take this ground now."""
    coming = intents.pending(crawl)
    return coming[0] if coming and set(ground.shelters) & set(coming[1].tags) else None


def worth(ground: Ground) -> str:
    """What holding it does."""
    gains = [f"lets only {ground.front} reach you"] if ground.front else []
    if ground.shelters:
        gains.append(f"rules out {listing(ground.shelters)} moves")
    return listing(gains)


@registry.offer("ground", "fight", rank=13, where=lambda crawl: crawl.place.room.ground)
def ground_choices(crawl: Crawl) -> Iterator[Choice]:
    for ground in usable_ground(crawl):
        gains = ["foils the move"] if _sheltered_from(crawl, ground) else []
        gains += [worth(ground)] if ground.is_held else []
        yield _choice(crawl, ground, using(crawl, ground), UseGround(ground.id), gains)


@registry.verb("use_ground", ("fight",))
class UseGround(Command, frozen=True):
    kind = "act"

    ground: str

    def run(self, crawl: Crawl) -> None:
        challenges.face(crawl, using(crawl, crawl.world.ground[self.ground]), at_once=True)


@registry.finisher("ground")
def _ground_used(crawl: Crawl, challenge: Challenge, result: Result) -> None:
    key, id = challenge.about
    if (ground := crawl.world.ground.get(id)) and (foe := foes.get(crawl, key)):
        if result.success:
            crawl.tell(crawl.prose(ground.text, intents.scope_of(crawl, foe)), "good")
            take(crawl, ground)
        crawl.encounter.engage()
        _play_out(crawl, foe, ground, challenge, result)
    crawl.rules.turns.end_move(crawl, challenge, result)


def take(crawl: Crawl, ground: Ground) -> None:
    crawl.emit(events.Acted(_used(crawl, ground)))
    if ground.once:
        crawl.state.done[_used(crawl, ground)] = True
    if ground.is_held:
        foiled, crawl.state.ground = _sheltered_from(crawl, ground), ground.id
        if foiled:
            intents.break_off(crawl, foiled)
