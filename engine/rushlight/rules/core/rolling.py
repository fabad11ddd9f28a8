"""The core rules' `Judge`: seeing a threat roll, changing it, and throwing the dice."""

from collections.abc import Iterator
from fractions import Fraction

from msgspec import structs

from rushlight.content.pack import Pack
from rushlight.content.standard import IDS
from rushlight.game.company import helping
from rushlight.game.encounter import foes
from rushlight.game.encounter.spotlight import prompts
from rushlight.game.hero import party
from rushlight.game.kernel import triggers
from rushlight.game.kernel.commands import Command
from rushlight.game.kernel.crawl import Crawl
from rushlight.game.kernel.memo import remembered
from rushlight.game.kernel.registry import Choice, Registry
from rushlight.game.kernel.ruleset import Preview
from rushlight.game.kernel.scope import Blank
from rushlight.game.kernel.state import EXTREME, HERO, LEVELS, LIMITED, PLAIN, Challenge, Roll
from rushlight.game.kernel.throws import shown
from rushlight.game.rolls import attempts, challenges, rulebook
from rushlight.rules.core import odds, settling
from rushlight.rules.core.stakes import (
    Stakes,
    count_push,
    invitable,
    long_shot,
    reckon,
    skill_for,
    usable_skills,
)

registry = Registry()


def opening(crawl: Crawl, challenge: Challenge) -> tuple[Challenge, Roll]:
    together = challenge.group and challenge.who == HERO and party.companions(crawl)
    return challenge, Roll(options=("together",)) if together else PLAIN


def rating(crawl: Crawl, challenge: Challenge) -> int:
    return skill_for(crawl, challenge, PLAIN)[2]


@remembered
def preview(crawl: Crawl, challenge: Challenge, roll: Roll) -> Preview:
    return odds.preview(crawl, reckon(crawl, challenge, roll))


def unopposed_effect(crawl: Crawl, challenge: Challenge) -> int:
    effect = reckon(crawl, challenge, PLAIN).effect
    crawl.state.boons.discard("effect")
    return effect


def standard_odds(pack: Pack, dice: int) -> dict[str, Fraction]:
    bonus = pack.actions["threat-roll"].bonus
    faces = odds.bands(pack, dice <= 0, bonus.evaluate(Blank(pack)) if bonus else 0)
    return odds.chances(faces, max(1, dice))._asdict()


def pool_words(stakes: Stakes) -> str:
    (base, dice), more = stakes.dice[0], attempts.reasons(stakes.dice[1:])
    first = base if base == "no Skill" else f"{base} {dice}"
    return f"{stakes.pool}d ({first}, {more})" if more else f"{stakes.pool}d ({first})"


def describe(crawl: Crawl, challenge: Challenge, stakes: Stakes) -> list[str]:
    lines = [attempts.heading(challenge)]
    for letter, peril, level in zip(
        challenges.letters(stakes.perils), stakes.perils, stakes.levels, strict=True
    ):
        cost = challenges.cost(crawl, peril, level)
        if not cost or cost.lower().startswith(peril.text.lower()):
            cost = f"{LEVELS[level]} risk"
        named = LEVELS[level] in cost
        lines.append(
            f"  {letter}. {peril.text}: {cost}" + (f" ({LEVELS[level]})" if not named else "")
        )
    if shifts := attempts.reasons(stakes.risks):
        lines.append(f"Risk: {shifts}.")
    if challenge.graded:
        shifts = attempts.reasons(stakes.effects)
        lines.append(f"Effect: {LEVELS[stakes.effect]}{f' ({shifts})' if shifts else ''}.")
    legend = odds.legend(odds.bands_now(crawl, stakes.desperate))
    position = " Desperate." if stakes.desperate else ""
    lines.append(f"Dice: {pool_words(stakes)}.{position} One die to a threat: {legend}.")
    return lines


def stakes_question(crawl: Crawl, challenge: Challenge, roll: Roll) -> list[str]:
    stakes = reckon(crawl, challenge, roll)
    dice = odds.table(odds.bands_now(crawl, stakes.desperate), stakes.pool, len(stakes.perils))
    return [*describe(crawl, challenge, stakes), *dice, "Roll, or change the stakes?"]


def _may_push(crawl: Crawl, challenge: Challenge) -> bool:
    """Luck is the hero's own, and is no stand-in for hours of ritual."""
    return challenge.who == HERO and crawl.stat("luck") > 0 and challenge.kind != "ritual"


def _push_price(crawl: Crawl, challenge: Challenge) -> str:
    why = long_shot(crawl, challenge)
    return f"(-{crawl.number('push_cost')} Luck{f'; a long shot {why}' if why else ''})"


@registry.offer("stakes", "stakes")
def choices(crawl: Crawl) -> Iterator[Choice]:
    challenge, roll = attempts.on_table(crawl)
    stakes = reckon(crawl, challenge, roll)
    if _may_push(crawl, challenge):
        pushed = preview(crawl, challenge, attempts.toggled(roll, "push"))
        title = f"Push your Luck {_push_price(crawl, challenge)}"
        yield attempts.previewed("push luck", title, pushed, Push(), phrases=("push", "luck"))
    for skill in usable_skills(crawl, challenge):
        if skill.title != stakes.skill:
            label = f"Use {skill.title} {crawl.state.skills[skill.id]} instead"
            yield Choice(
                f"use {skill.id}", label, attempts.ChooseSkill(skill.id), phrases=(skill.title,)
            )
    for option, label, listed in _options(crawl, challenge, stakes):
        if option in roll.options:
            label, listed = f"Withdraw '{option}'", True
        phrases = (f"go {option}", f"be {option}")
        yield Choice(option, label, attempts.ChooseOption(option), phrases=phrases, listed=listed)
    yield from _stand_ins(crawl, challenge, stakes)


def _stand_ins(crawl: Crawl, challenge: Challenge, stakes: Stakes) -> Iterator[Choice]:
    """Companions who would be better at it."""
    if challenge.kind not in ("action", "search", "tamper", "work") or challenge.group:
        return
    for each in party.companions(crawl):
        theirs = reckon(crawl, structs.replace(challenge, who=each.id), Roll())
        if theirs.rating > stakes.rating:
            title, chances = f"Let {each.the} do it", odds.preview(crawl, theirs)
            yield attempts.previewed(f"pass to {each.id}", title, chances, StandIn(each.id))


@registry.verb("stand_in", ("stakes",))
class StandIn(Command, frozen=True):
    who: str

    def run(self, crawl: Crawl) -> None:
        attempts.attempt(
            crawl, structs.replace(attempts.on_table(crawl)[0], who=self.who), at_once=False
        )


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
    if (who := helping.helper(crawl)) and challenge.who == HERO and not foes.fighters(crawl):
        name, time = party.name(crawl, who), helping.time_words(crawl, who)
        if not challenge.forced:
            risk = "" if challenge.group else helping.risk_words(crawl, who, challenge)
            yield "assist", f"Have {name} set you up: +1d, for {time}{risk}", True
        if not challenge.group and challenge.kind in ("action", "tamper", "venture"):
            tired = crawl.world.conditions[IDS.exhausted].title
            risk = "the harm and against" if attempts.shared_perils(challenge) else ""
            price = f"{time}, and each companion rolls against {risk} being {tired}"
            yield "together", " ".join(f"Do it together: -1 risk, for {price}".split()), True


@registry.verb("push", ("stakes",))
class Push(Command, frozen=True):
    def run(self, crawl: Crawl) -> None:
        attempts.ThrowDice("push").run(crawl)


@registry.offer("push", "fight", "threat", rank=12)
def push_choice(crawl: Crawl) -> Iterator[Choice]:
    """The first move again with Luck for its pool, so that pushing needs no extra prompt."""
    lead = prompts.lead_move(crawl)
    if lead and _may_push(crawl, lead[1]):
        what = prompts.lead_word(lead[0])
        yield attempts.previewed(
            "push luck",
            f"Push your Luck to {what} {_push_price(crawl, lead[1])}",
            preview(crawl, lead[1], attempts.toggled(PLAIN, "push")),
            PushInto(lead[0]),
            phrases=("push",),
            listed=crawl.stat("luck") > rating(crawl, lead[1]),
        )


@registry.verb("push_into", ("fight", "threat"))
class PushInto(Command, frozen=True):
    move: Command

    def run(self, crawl: Crawl) -> None:
        prompts.WithOption("push", self.move).run(crawl)


def throw(crawl: Crawl, challenge: Challenge, roll: Roll) -> None:
    state = crawl.state
    stakes, rule = reckon(crawl, challenge, roll), crawl.pack.actions["threat-roll"]
    state.boons.empty()
    if challenge.cost:
        party.change_stat(crawl, "stamina", -challenge.cost)
    if "invite" in roll.options:
        state.attempts.add("invited")
    crawl.run(rule.do)
    about = attempts.stream(challenge)
    dice = tuple(sorted(crawl.roll(f"threat:{about}", stakes.pool, rule.sides), reverse=True))
    crawl.tell(f"{challenge.title}, {pool_words(stakes)}: {shown(dice)}", "roll")
    state.why = "\n".join([*describe(crawl, challenge, stakes), f"Rolled {shown(dice)}."])
    if "push" in roll.options:
        party.change_stat(crawl, "luck", -crawl.number("push_cost"))
        count_push(crawl)
        triggers.fire(crawl, "push")
    # Where a pack adds one, a save that is passed voids the threats; a failed check, the dice.
    stopped = (
        rule.save.kind if rule.save and rulebook.is_stopped(crawl, rule, challenge.who) else ""
    )
    dice = () if stopped == "check" else dice
    state.challenge = structs.replace(challenge, perils=stakes.perils, desperate=stakes.desperate)
    levels = (0,) * len(stakes.levels) if stopped == "save" else stakes.levels
    state.roll = Roll(
        skill_for(crawl, challenge, roll)[0], roll.options, dice, levels, stakes.effect
    )
    settling.begin(crawl)
