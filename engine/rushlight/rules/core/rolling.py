"""The stakes prompt: seeing a threat roll, changing it, and throwing the dice."""

from collections.abc import Iterator

from msgspec import structs

from rushlight.game.encounter import foes
from rushlight.game.hero import party
from rushlight.game.kernel.commands import Command
from rushlight.game.kernel.crawl import Crawl
from rushlight.game.kernel.registry import Choice, Registry
from rushlight.game.kernel.state import EXTREME, HERO, LEVELS, LIMITED, Challenge, Roll
from rushlight.game.kernel.throws import shown
from rushlight.game.rolls import challenges, rulebook
from rushlight.rules.core import odds, settling
from rushlight.rules.core.stakes import Stakes, invitable, reckon, skill_for, usable_skills
from rushlight.rules.spotlight.choices import lead_move, lead_word

registry = Registry()


def attempt(crawl: Crawl, challenge: Challenge, at_once: bool) -> None:
    crawl.state.challenge = challenge
    together = challenge.group and challenge.who == HERO and party.companions(crawl)
    crawl.state.roll = Roll(options=("together",) if together else ())
    if at_once:
        ThrowDice().run(crawl)
    else:
        crawl.ask("set_stakes")


def reasons(shifts: list[tuple[str, int]]) -> str:
    return ", ".join(f"{n:+} {why}" for why, n in shifts if n)


def pool_words(stakes: Stakes) -> str:
    (base, dice), more = stakes.dice[0], reasons(stakes.dice[1:])
    return f"{stakes.pool}d ({base}{f' {dice}' * (base != 'no Skill')}{', ' * bool(more)}{more})"


def describe(crawl: Crawl, challenge: Challenge, stakes: Stakes) -> list[str]:
    tier = "evenly matched" if challenge.tier is None else f"Tier {challenge.tier}"
    lines = [f"{challenge.title} ({challenge.approach}, {tier})"]
    for letter, peril, level in zip(
        challenges.letters(stakes.perils), stakes.perils, stakes.levels, strict=True
    ):
        cost = challenges.cost(crawl, peril, level)
        if not cost or cost.lower().startswith(peril.text.lower()):
            cost = f"{LEVELS[level]} risk"
        named = LEVELS[level] in cost
        lines.append(f"  {letter}. {peril.text}: {cost}" + f" ({LEVELS[level]})" * (not named))
    if shifts := reasons(stakes.risks):
        lines.append(f"Risk: {shifts}.")
    if challenge.graded:
        shifts = reasons(stakes.effects)
        lines.append(f"Effect: {LEVELS[stakes.effect]}{f' ({shifts})' * bool(shifts)}.")
    legend = odds.legend(odds.bands_now(crawl, stakes.desperate))
    position = " Desperate." * stakes.desperate
    lines.append(f"Dice: {pool_words(stakes)}.{position} One die to a threat: {legend}.")
    return lines


@registry.question("stakes")
def question(crawl: Crawl) -> str:
    challenge, roll = settling.on_table(crawl)
    stakes = reckon(crawl, challenge, roll)
    lines = [*describe(crawl, challenge, stakes), *odds.table(crawl, stakes)]
    return "\n".join([*lines, "Roll, or change the stakes?"])


def _with(roll: Roll, option: str) -> Roll:
    """Turns an option on, or off again."""
    opposite = {"reckless": "careful", "careful": "reckless"}.get(option)
    kept = tuple(each for each in roll.options if each not in (option, opposite))
    return structs.replace(roll, options=kept if option in roll.options else (*kept, option))


def _may_push(crawl: Crawl, challenge: Challenge) -> bool:
    """Luck is the hero's own, and is no stand-in for slow, skilled work."""
    return challenge.who == HERO and crawl.stat("luck") > 0 and challenge.kind != "ritual"


def _push_label(crawl: Crawl, challenge: Challenge, roll: Roll) -> str:
    return odds.brief(crawl, reckon(crawl, challenge, _with(roll, "push")))


@registry.offer("stakes", "stakes")
def choices(crawl: Crawl) -> Iterator[Choice]:
    challenge, roll = settling.on_table(crawl)
    stakes = reckon(crawl, challenge, roll)
    yield Choice("roll", f"Roll: {odds.brief(crawl, stakes)}", ThrowDice(), True, ("yes", "y", "r"))
    if _may_push(crawl, challenge):
        label = f"Push your Luck (-1 Luck): {_push_label(crawl, challenge, roll)}"
        yield Choice("push luck", label, Push(), phrases=("push", "luck"))
    for skill in usable_skills(crawl, challenge):
        if skill.title != stakes.skill:
            label = f"Use {skill.title} {crawl.state.skills[skill.id]} instead"
            yield Choice(f"use {skill.id}", label, ChooseSkill(skill.id), phrases=(skill.title,))
    for option, label, listed in _options(crawl, challenge, stakes):
        if option in roll.options:
            label, listed = f"Withdraw '{option}'", True
        phrases = (f"go {option}", f"be {option}")
        yield Choice(option, label, ChooseOption(option), phrases=phrases, listed=listed)
    yield from _stand_ins(crawl, challenge, stakes)
    if not challenge.forced:
        yield Choice("back", "Back out", challenges.BackOut(), phrases=("back out", "cancel", "no"))


def _stand_ins(crawl: Crawl, challenge: Challenge, stakes: Stakes) -> Iterator[Choice]:
    """Companions who would be better at it."""
    if challenge.kind not in ("action", "search", "tamper", "work") or challenge.group:
        return
    for each in party.companions(crawl):
        theirs = reckon(crawl, structs.replace(challenge, who=each.id), Roll())
        if theirs.rating > stakes.rating:
            label = f"Let {each.the} do it: {odds.brief(crawl, theirs)}"
            yield Choice(f"pass to {each.id}", label, StandIn(each.id))


@registry.verb("stand_in", ("stakes",))
class StandIn(Command, frozen=True):
    who: str

    def run(self, crawl: Crawl) -> None:
        attempt(crawl, structs.replace(settling.on_table(crawl)[0], who=self.who), at_once=False)


def _options(crawl: Crawl, challenge: Challenge, stakes: Stakes) -> Iterator[tuple[str, str, bool]]:
    """Each with its label, and whether it could do any good."""
    yield (
        "reckless",
        "Go reckless: +1 risk, +1 effect",
        challenge.graded and stakes.effect < EXTREME,
    )
    if challenge.graded and (stakes.effect > LIMITED or ("careful", -1) in stakes.risks):
        yield "careful", "Be careful: -1 risk, -1 effect", stakes.risk > LIMITED
    if peril := invitable(crawl, challenge):
        yield "invite", f"Invite a threat for +1d: {peril.text}", True
    helpers = party.companions(crawl)
    if helpers and challenge.who == HERO and not foes.fighters(crawl):
        if not challenge.forced:
            yield "assist", f"Have {helpers[0].the} set you up: +1d, and an extra round", True
        if not challenge.group and challenge.kind in ("action", "tamper", "venture"):
            yield "together", "Do it together: -1 risk, but everyone faces the harm", True


@registry.verb("option", ("stakes",))
class ChooseOption(Command, frozen=True):
    option: str

    def run(self, crawl: Crawl) -> None:
        crawl.state.roll = _with(settling.on_table(crawl)[1], self.option)
        crawl.ask("set_stakes")


@registry.verb("skill", ("stakes",))
class ChooseSkill(Command, frozen=True):
    skill: str

    def run(self, crawl: Crawl) -> None:
        crawl.state.roll = structs.replace(settling.on_table(crawl)[1], skill=self.skill)
        crawl.ask("set_stakes")


@registry.verb("push", ("stakes",))
class Push(Command, frozen=True):
    def run(self, crawl: Crawl) -> None:
        crawl.state.roll = _with(settling.on_table(crawl)[1], "push")
        ThrowDice().run(crawl)


@registry.offer("push", "fight", "threat", rank=12)
def push_choice(crawl: Crawl) -> Iterator[Choice]:
    """The first move again with Luck for its pool, so that pushing needs no extra prompt."""
    lead = lead_move(crawl)
    if lead and _may_push(crawl, lead[1]):
        what = lead_word(lead[0])
        label = f"Push your Luck to {what}: {_push_label(crawl, lead[1], Roll())}"
        better = crawl.stat("luck") > skill_for(crawl, lead[1], Roll())[2]
        yield Choice("push luck", label, PushInto(lead[0]), phrases=("push",), listed=better)


@registry.verb("push_into", ("fight", "threat"))
class PushInto(Command, frozen=True):
    move: Command

    def run(self, crawl: Crawl) -> None:
        challenges.Weigh(self.move).run(crawl)
        crawl.reopen()
        Push().run(crawl)


@registry.verb("throw_dice", ("stakes",))
class ThrowDice(Command, frozen=True):
    def run(self, crawl: Crawl) -> None:
        state, (challenge, roll) = crawl.state, settling.on_table(crawl)
        stakes, rule = reckon(crawl, challenge, roll), crawl.pack.actions["threat-roll"]
        state.boons.empty()
        if challenge.cost:
            party.tell_stat(crawl, "stamina", party.shift_stat(crawl, "stamina", -challenge.cost))
        if "invite" in roll.options:
            state.attempts.add("invited")
        crawl.run(rule.do)
        # Each written roll has a stream of its own, so that no detour can burn off bad dice.
        about = (
            challenge.about[0]
            if challenge.kind in ("action", "hazard", "search")
            else challenge.kind
        )
        dice = tuple(sorted(crawl.roll(f"threat:{about}", stakes.pool, rule.sides), reverse=True))
        crawl.tell(f"{challenge.title}, {pool_words(stakes)}: {shown(dice)}", "roll")
        state.why = "\n".join([*describe(crawl, challenge, stakes), f"Rolled {shown(dice)}."])
        if "push" in roll.options:
            party.tell_stat(
                crawl, "luck", party.shift_stat(crawl, "luck", -crawl.number("push_cost"))
            )
        # Where a pack adds one, a save that is passed voids the threats; a failed check, the dice.
        stopped = (
            rule.save.kind if rule.save and rulebook.is_stopped(crawl, rule, challenge.who) else ""
        )
        dice = () if stopped == "check" else dice
        state.challenge = structs.replace(
            challenge, perils=stakes.perils, desperate=stakes.desperate
        )
        levels = (0,) * len(stakes.levels) if stopped == "save" else stakes.levels
        state.roll = Roll(
            skill_for(crawl, challenge, roll)[0], roll.options, dice, levels, stakes.effect
        )
        settling.begin(crawl)
