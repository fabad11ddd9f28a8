"""The one prompt after a throw, which settles assignment, Luck and spare 6s together."""

import re
from collections import Counter

from rushlight.content.standard import IDS
from rushlight.game.company import helping
from rushlight.game.hero import party
from rushlight.game.kernel.commands import Command
from rushlight.game.kernel.crawl import Crawl
from rushlight.game.kernel.memo import remembered
from rushlight.game.kernel.registry import Choice, Refused, Registry
from rushlight.game.kernel.scope import Scope
from rushlight.game.kernel.state import EXTREME, GREAT, HERO, LEVELS, Challenge, Peril, Result, Roll
from rushlight.game.kernel.throws import shown
from rushlight.game.rolls import attempts, challenges
from rushlight.rules.core import odds
from rushlight.rules.core.settlements import Settlement, ThrownPool
from rushlight.rules.core.stakes import reckon

registry = Registry()

_SETTLING = ("assigning", "resisting")
_SPENDING = ("resist", "yes", "y", "luck", "use luck", "spend luck")
_USAGE = "Give one die for each threat in order, then any threats to resist: 'assign 6 2 resist b'."


@remembered
def _thrown(crawl: Crawl, challenge: Challenge, roll: Roll) -> ThrownPool:
    return ThrownPool(crawl, challenge, roll)


def begin(crawl: Crawl) -> None:
    """Asks only if there is a real choice."""
    throw = _thrown(crawl, *attempts.on_table(crawl))
    options = throw.options
    if len(options) == 1 or crawl.state.ending:
        settle(crawl, throw, options[0])
    elif (
        len(
            {
                (throw.levels(Settlement(each.dice, (), each.spares)), each.spares)
                for each in options
            }
        )
        > 1
    ):
        crawl.ask("assign")
    else:
        crawl.ask("resist")


@registry.question(*_SETTLING)
def question(crawl: Crawl) -> str:
    throw = _thrown(crawl, *attempts.on_table(crawl))
    perils, roll = throw.challenge.perils, throw.roll
    luck = f"You have {crawl.stat('luck')} Luck."
    if crawl.state.phase == "resisting":
        return f"{luck} One point lowers one threat a level. Do you resist?"
    if len(perils) == 1:
        return "You have a 6 to spare. What does it buy?"
    threats = [
        f"  {letter}. {peril.text} ({LEVELS[level]})"
        for letter, peril, level in zip(
            challenges.letters(perils), perils, roll.levels, strict=True
        )
    ]
    ask = f"Give each threat one of {shown(roll.dice)}. Which outcome do you choose?"
    return "\n".join([*threats, ask])


@registry.offer("settlements", *_SETTLING)
def choices(crawl: Crawl) -> list[Choice]:
    throw = _thrown(crawl, *attempts.on_table(crawl))
    found: list[Choice] = []
    options = throw.options
    plain = next(each for each in options if not each.resisted)
    lucky = next((each for each in options if each.resisted), None)
    for each in options:
        phrases = (("accept", "ok", "no") if each == plain else ()) + _SPENDING * (each == lucky)
        if each.spares and each.spares[0] not in (p for choice in found for p in choice.phrases):
            phrases += each.spares[:1]
        command = each.command
        found.append(
            Choice(
                command,
                throw.label(each),
                Assign(command.removeprefix("assign ")),
                each == options[0],
                phrases,
                lands=Result(throw.challenge.perils, throw.levels(each)),
                luck=len(each.resisted) * crawl.number("resist_cost"),
            )
        )
    return found


@registry.verb(
    "assign",
    _SETTLING,
    words=("assign",),
    text=True,
    help="place the dice yourself: 'assign 6 2 resist b'",
)
class Assign(Command, frozen=True):
    text: str

    def run(self, crawl: Crawl) -> None:
        throw = _thrown(crawl, *attempts.on_table(crawl))
        settle(crawl, throw, _read(throw, self.text.lower()))


@registry.verb(
    "resist",
    _SETTLING,
    words=("resist",),
    text=True,
    help="spend Luck on threats by letter: 'resist a'",
)
class Resist(Command, frozen=True):
    text: str

    def run(self, crawl: Crawl) -> None:
        Assign(f"resist {self.text or 'a'}").run(crawl)


def _read(throw: ThrownPool, text: str) -> Settlement:
    count, said = len(throw.challenge.perils), re.findall(r"[0-9]{1,5}|[a-z]+", text)
    dice = tuple(int(word) for word in said if word.isdigit())
    dice = dice or next(each.dice for each in throw.options if not each.resisted)
    letters = challenges.letters(throw.challenge.perils).lower()
    resisted = tuple(sorted({letters.index(w) for w in said if len(w) == 1 and w in letters}))
    spares = tuple(word for word in said if word in ("effect", "riposte", "next"))
    if len(dice) != count or any(
        not w.isdigit() and w not in (*letters, *spares, "resist") for w in said
    ):
        raise Refused(_USAGE)
    if Counter(filter(None, dice)) - Counter(throw.roll.dice):
        raise Refused(
            f"The dice show {shown(throw.roll.dice)}. Each can be used once; 0 is no die."
        )
    if len(resisted) > throw.luck:
        raise Refused("You have not the Luck for that.")
    if not all(throw.levels(Settlement(dice))[n] for n in resisted):
        raise Refused("That would spend Luck on a threat that comes to nothing anyway.")
    uses = throw.spare_uses(throw.spare_count(dice))
    allowed = {use for each in uses for use in each}
    if len(spares) > len(uses[0]) or not allowed.issuperset(spares) or spares.count("riposte") > 1:
        on = ", ".join(sorted(allowed)) or "nothing"
        raise Refused(f"You have {len(uses[0])} spare, to spend on: {on}.")
    return Settlement(dice, resisted, (spares + uses[-1][len(spares) :]) if spares else uses[0])


def settle(crawl: Crawl, throw: ThrownPool, settlement: Settlement) -> None:
    state, challenge, roll = crawl.state, throw.challenge, throw.roll
    levels, spares = throw.levels(settlement), Counter(settlement.spares)
    placed = ", ".join(
        f"{letter} took {f'[{die}]' if die else 'no die'} and came to {LEVELS[level]}"
        for letter, die, level in zip(
            challenges.letters(challenge.perils), settlement.dice, levels, strict=True
        )
    )
    state.why += f" {placed}{', after Luck' if settlement.resisted else ''}."
    if settlement.resisted:
        cost = len(settlement.resisted) * crawl.number("resist_cost")
        party.change_stat(crawl, "luck", -cost)
    if spares["next"]:
        crawl.rules.heroes.boon(crawl, spares["next"])
    bands = [throw.faces[die] for die in settlement.dice]
    _mark(crawl, roll, bands)
    for outcome in crawl.pack.actions["threat-roll"].outcomes.values():
        if outcome.id in bands:
            crawl.run(outcome.do, Scope(crawl, challenge.who))
    helper = helping.helper(crawl) if challenge.who == HERO else ""
    if "together" in roll.options:
        _share(crawl, challenge)
    result = Result(
        challenge.perils,
        levels,
        effect=min(EXTREME, roll.effect + spares["effect"]),
        critical=throw.is_critical(settlement),
        in_full=any(0 < now == was for now, was in zip(levels, roll.levels, strict=True)),
        fumble=set(roll.dice) == {1},
    )
    challenges.conclude(crawl, challenge, result)
    if helper and "assist" in roll.options:
        helping.share(crawl, helper, [] if "together" in roll.options else result.pairs)
        helping.take_time(crawl, helper)
    if helper and "together" in roll.options and not challenge.group:
        helping.take_time(crawl, helper)


def _mark(crawl: Crawl, roll: Roll, bands: list[str]) -> None:
    """A Skill that let something through is one to learn from."""
    state = crawl.state
    learning = roll.skill and "push" not in roll.options and any(b != odds.AVOIDED for b in bands)
    if learning and state.skills[roll.skill] < crawl.number("max_rating"):
        state.marks[roll.skill] = True


def _share(crawl: Crawl, challenge: Challenge) -> None:
    perils = attempts.shared_perils(challenge)
    if not challenge.group:  # the lower risk is paid for in sweat, so it does not lower this
        perils += (Peril("It is tiring", condition=IDS.exhausted, level=GREAT),)
    for companion in party.companions(crawl) if perils and challenge.who == HERO else ():
        own = Challenge(
            challenge.kind,
            challenge.title,
            challenge.approach,
            challenge.tier,
            perils,
            companion.id,
        )
        stakes = reckon(crawl, own, Roll(options=("together",)))
        sides = crawl.pack.actions["threat-roll"].sides
        dice = sorted(crawl.roll("threat:group", stakes.pool, sides), reverse=True)
        crawl.tell(f"{companion.title} joins in: {shown(dice)}", "roll")
        faces = odds.bands_now(crawl, stakes.desperate)
        for peril, die, level in zip(
            perils, [*dice, *[0] * len(perils)], stakes.levels, strict=False
        ):
            if level := odds.level_after(faces[die], level):
                challenges.suffer(crawl, companion.id, peril, level)
