"""The one prompt after a throw, where consequences are resisted, armoured or accepted."""

import re

from msgspec import structs

from rushlight.content.text import capital
from rushlight.game.company import helping
from rushlight.game.encounter import encounters, foes
from rushlight.game.hero import party
from rushlight.game.kernel import events, triggers
from rushlight.game.kernel.commands import Command, Step
from rushlight.game.kernel.crawl import Crawl
from rushlight.game.kernel.registry import Choice, Refused, Registry
from rushlight.game.kernel.state import (
    EXTREME,
    GREAT,
    HERO,
    LIMITED,
    STANDARD,
    Challenge,
    Peril,
    Result,
    Roll,
)
from rushlight.game.rolls import challenges
from rushlight.rules.blades import consequences, enemies, harm, load, stress
from rushlight.rules.blades.consequences import LESS_EFFECT, SLOW_GOING, Answer, Consequences
from rushlight.rules.blades.odds import CRITICAL, FAILURE, PARTIAL
from rushlight.rules.blades.stakes import Stakes, effect_matters

registry = Registry()

RESISTING = ("resisting",)
_USAGE = "Name consequences by letter: 'resist a b', 'armour a', or 'armour a resist b'."
_SELF_TOLD = ("react", "flee")  # their finishers tell of an escape
_GRADED = "graded"  # among a thrown roll's options, after its outcome: the effect level counts
HELPER = "helper:"  # with whoever is open to the consequences for having assisted
_FUMBLE = "fumble"  # likewise: the die that counts showed 1


def begin(
    crawl: Crawl,
    challenge: Challenge,
    stakes: Stakes,
    outcome: str,
    *,
    spared: bool = False,
    fumble: bool = False,
    helper: str = "",
) -> None:
    """Puts on the table whatever this outcome lets through."""
    matters, effect = effect_matters(crawl, challenge), stakes.effect
    landing = [*zip(stakes.perils, stakes.levels, strict=True)]
    if outcome == PARTIAL:
        softer = crawl.number("parry_levels") * (challenge.kind == "react")
        landing = [(p, min(EXTREME, level - softer)) for p, level in landing if not p.fail]
        if not landing and matters and effect > LIMITED:
            landing = [(LESS_EFFECT if challenge.graded else SLOW_GOING, LIMITED)]
    elif outcome != FAILURE:
        landing = []
        effect = min(EXTREME, effect + crawl.number("critical_effect") * (outcome == CRITICAL))
    if spared:
        landing = [(Peril(peril.text, fail=True), level) for peril, level in landing if peril.fail]
    landing = [(peril, level) for peril, level in landing if level > 0]
    roll = Roll(
        options=(
            outcome,
            *[_GRADED] * matters,
            *[_FUMBLE] * fumble,
            *([HELPER + helper] if helper else []),
        ),
        levels=tuple(level for _, level in landing),
        effect=effect,
    )
    landed = tuple(peril for peril, _ in landing)
    escaped = tuple(peril for peril in challenge.perils if peril not in landed)
    confront(crawl, structs.replace(challenge, perils=landed + escaped), roll)


def confront(crawl: Crawl, challenge: Challenge, roll: Roll) -> None:
    crawl.state.challenge, crawl.state.roll = challenge, roll
    facing = consequences.on_table(crawl)
    if challenge.kind == "harm" and challenge.who not in (HERO, crawl.state.actor):
        settle(crawl, facing, facing.answers[0])  # a companion acting alone decides alone
    elif len(facing.answers) > 1:
        crawl.ask("resist")
    else:
        settle(crawl, facing, Answer())


@registry.step("harm")
class HarmUnrolled(Step, frozen=True):
    """Harm that no action roll brought on can be resisted all the same."""

    who: str
    table: str
    level: str
    cause: str

    def run(self, crawl: Crawl) -> None:
        if self.who == HERO or self.who in crawl.state.party:
            text = f"{party.subject(crawl, self.who, 'are', 'is')} hurt"
            challenge = Challenge(
                "harm",
                self.cause,
                "endure",
                None,
                (Peril(text, self.table),),
                self.who,
                forced=True,
            )
            confront(crawl, challenge, Roll(options=(PARTIAL,), levels=(int(self.level),)))


@registry.question("resisting")
def question(crawl: Crawl) -> str:
    return consequences.on_table(crawl).question()


@registry.offer("answers", "resisting")
def choices(crawl: Crawl) -> list[Choice]:
    facing = consequences.on_table(crawl)
    answers = facing.answers
    resisting = next((a for a in answers if a.resisted and not a.armoured), None)
    return [
        Choice(
            command := answer.command,
            facing.label(answer),
            Settle(command),
            answer == answers[0],
            (("no", "n", "ok", "take it") if answer == Answer() else ())
            + (("yes", "y") if answer == resisting else ()),
            odds=facing.chances(answer),
            lands=Result(facing.perils, facing.levels(answer)),
        )
        for answer in answers
    ]


@registry.verb("answer", RESISTING)
class Settle(Command, frozen=True):
    text: str

    def run(self, crawl: Crawl) -> None:
        facing = consequences.on_table(crawl)
        settle(
            crawl, facing, Answer() if self.text == "accept" else _read(facing, self.text.lower())
        )


@registry.verb(
    "resist", RESISTING, words=("resist",), text=True, help="roll to resist: 'resist a b'"
)
class Resist(Command, frozen=True):
    text: str

    def run(self, crawl: Crawl) -> None:
        Settle(f"resist {self.text}").run(crawl)


@registry.verb(
    "armour",
    RESISTING,
    words=("armour", "armor", "mark armour", "mark armor", "use armour", "use armor"),
    text=True,
    help="mark an armour box against harm: 'armour a'",
)
class Armour(Command, frozen=True):
    text: str

    def run(self, crawl: Crawl) -> None:
        Settle(f"armour {self.text}").run(crawl)


def _read(facing: Consequences, text: str) -> Answer:
    letters = list(challenges.letters(facing.perils).lower())
    open_to = {"armour": facing.blows, "resist": facing.resistible}
    chosen: dict[str, list[int]] = {"armour": [], "resist": []}
    for word, rest in re.findall(r"(armou?r|resist)(.*?)(?=armou?r|resist|$)", text):
        word = "resist" if word == "resist" else "armour"
        said = [each for each in re.split(r"[\s,]+", rest) if each not in ("", "and", "it")]
        if said == ["all"]:
            chosen[word] += open_to[word]
        elif any(each not in letters for each in said):
            raise Refused(_USAGE)
        else:
            harmful_first = sorted(open_to[word], key=lambda n: not facing.perils[n].harm)
            chosen[word] += [letters.index(each) for each in said] or harmful_first[:1] or [0]
    armoured, resisted = (tuple(sorted(chosen[word])) for word in ("armour", "resist"))
    if not set(armoured) <= set(facing.blows):
        raise Refused("Armour is no help against that: it only lowers harm to whoever wears it.")
    if len(armoured) > len(facing.boxes):
        raise Refused(f"Armour boxes that you have or could declare: {len(facing.boxes)}.")
    if len(set(resisted)) < len(resisted):
        raise Refused("Each consequence can be resisted only once.")
    if not set(resisted) <= set(facing.resistible):
        raise Refused("That cannot be resisted: resistance lowers a cost, and never buys success.")
    return Answer(armoured, resisted)


def _pay(crawl: Crawl, facing: Consequences, answer: Answer) -> Answer:
    """Marks the armour and rolls the resistance. Returns as much of the answer as worked."""
    armoured, resisted, who = [], [], facing.who
    for n, box in zip(answer.armoured, facing.boxes, strict=False):
        load.mark_armour(crawl, who, box)
        if stress.pay(crawl, "use-armour", who):
            armoured.append(n)
    for n in sorted(answer.resisted, key=lambda n: not facing.perils[n].harm):
        if stress.is_spent(crawl, who):  # the last box has taken them out of the action
            break
        why, told, marked = crawl.state.why, len(crawl.lines), crawl.stat("stress", who)
        if stress.pay(crawl, facing.action(n), who):
            resisted.append(n)
            if crawl.stat("stress", who) == marked:
                crawl.tell("It costs no stress.")
        crawl.state.why = " ".join([why, *(line.text for line in crawl.lines[told:])]).strip()
    return Answer(tuple(armoured), tuple(resisted))


def settle(crawl: Crawl, facing: Consequences, answer: Answer) -> None:
    state, challenge, roll = crawl.state, facing.challenge, facing.roll
    levels = facing.levels(_pay(crawl, facing, answer))
    result = _result(facing, levels)
    state.challenge = state.roll = None
    if challenge.kind != "harm":
        crawl.emit(events.Resolved(challenge.kind, result.success, levels, result.effect))
    escaped = challenge.kind in ("hazard", "harm") or answer != Answer()
    if escaped and not any(levels) and result.success and challenge.kind not in _SELF_TOLD:
        crawl.tell(f"{party.subject(crawl, facing.who, 'come')} through it untouched.", "good")
    for peril, level in zip(facing.perils, levels, strict=True):
        if not state.ending:
            _land(crawl, structs.replace(challenge, who=facing.who), peril, level)
    for option in facing.roll.options:
        if option.startswith(HELPER) and not challenge.group:
            landed = list(zip(facing.perils, levels, strict=True))
            helping.share(crawl, option.removeprefix(HELPER), landed)
    if state.ending or challenge.kind == "harm":
        return
    if challenge.who != HERO and challenge.who not in state.party:
        crawl.then(encounters.EndExchange())  # whoever tried it is dead
        return
    if result.slow and SLOW_GOING not in facing.perils:
        crawl.tell("With limited effect, it is slow going.")
    shines = result.effect >= GREAT if _GRADED in roll.options else result.critical
    if shines and not challenge.graded and challenge.kind != "react":
        crawl.rules.heroes.boon(crawl, 1)
    bare = enemies.bare_effect(crawl, challenge, result.effect)
    challenges.finish(crawl, challenge, structs.replace(result, effect=bare))


def _result(facing: Consequences, levels: tuple[int, ...]) -> Result:
    """The outcome in the game's terms, where failure is a `fail` threat at standard level."""
    challenge, roll = facing.challenge, facing.roll
    outcome = roll.options[0]
    pairs = [
        (peril, max(STANDARD, level) if peril.fail else level)
        for peril, level in zip(facing.perils, levels, strict=True)
    ]
    effect = roll.effect - any(level and p in (LESS_EFFECT, SLOW_GOING) for p, level in pairs)
    if outcome == FAILURE:
        effect = 0 if challenge.graded else LIMITED
    elif effect <= LIMITED and _GRADED in roll.options and not challenge.graded:
        pairs.append((Peril(SLOW_GOING.text, fail=True), LIMITED))
    unsoftened = zip(facing.perils, levels, roll.levels, strict=True)
    return Result(
        tuple(peril for peril, _ in pairs),
        tuple(level for _, level in pairs),
        effect,
        critical=outcome == CRITICAL,
        in_full=outcome == FAILURE and any(p.harm and now == was for p, now, was in unsoftened),
        fumble=_FUMBLE in roll.options,
    )


def _land(crawl: Crawl, challenge: Challenge, peril: Peril, level: int) -> None:
    # The game takes a limited `fail` for a slow success, so here failure is told apart from it.
    if (peril.fail and level < STANDARD) or (level and peril in (LESS_EFFECT, SLOW_GOING)):
        crawl.tell(f"{capital(peril.text)}.", "bad")
        peril = structs.replace(peril, fail=False, tag="told")
    if not level:
        return
    who = peril.victim or challenge.who
    if challenge.kind != "harm":
        challenges.land(crawl, challenge, structs.replace(peril, harm=""), level)
    others = [c.id for c in party.companions(crawl) if challenge.group and c.id != who]
    cause = challenge.title if challenge.kind == "harm" else peril.foe.partition("#")[0]
    for each in (who, *others):
        if peril.condition and each != who:
            challenges.suffer(crawl, each, structs.replace(peril, harm=""), level)
        if peril.harm and not crawl.state.ending and (each == HERO or each in crawl.state.party):
            told = len(crawl.events)
            harm.mark(crawl, each, level, cause or peril.text)
            amount = challenges.harm_since(crawl, told)
            triggers.foe_hits(crawl, foes.get(crawl, peril.foe), each, amount)
