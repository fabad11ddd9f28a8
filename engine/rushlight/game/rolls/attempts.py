"""The stakes prompt: a challenge goes on the table, is weighed and changed, and is rolled."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import lru_cache
from operator import itemgetter

from msgspec import structs

from rushlight.content.text import listing
from rushlight.content.things import Item
from rushlight.dice import streams
from rushlight.game.encounter import foes
from rushlight.game.items import gear
from rushlight.game.kernel.commands import Command
from rushlight.game.kernel.crawl import Crawl
from rushlight.game.kernel.memo import kept_with
from rushlight.game.kernel.registry import BAD, CLEAN, Choice, Odds, Registry
from rushlight.game.kernel.ruleset import Preview
from rushlight.game.kernel.state import (
    EXTREME,
    HERO,
    LEVELS,
    LIMITED,
    STANDARD,
    Challenge,
    Peril,
    Roll,
)

registry = Registry()

STAKES = ("stakes",)
RECKLESS, CAREFUL = "reckless", "careful"
Reasons = list[tuple[str, int]]
"""What shifts a figure, each with how far."""

_FAILING = Peril("You do not manage it", fail=True)
_SHIFT = itemgetter(1)
_WRITTEN = ("action", "hazard", "search")


def attempt(crawl: Crawl, challenge: Challenge, at_once: bool) -> None:
    crawl.state.challenge, crawl.state.roll = crawl.rules.judge.opening(crawl, challenge)
    if at_once:
        ThrowDice().run(crawl)
    else:
        crawl.ask("set_stakes")


def on_table(crawl: Crawl) -> tuple[Challenge, Roll]:
    assert crawl.state.challenge and crawl.state.roll
    return crawl.state.challenge, crawl.state.roll


@lru_cache(maxsize=64)
def toggled(roll: Roll, option: str) -> Roll:
    """Turns an option on, or off again."""
    opposite = {RECKLESS: CAREFUL, CAREFUL: RECKLESS}.get(option)
    kept = tuple(each for each in roll.options if each not in (option, opposite))
    return structs.replace(roll, options=kept if option in roll.options else (*kept, option))


def previewed(
    command: str,
    title: str,
    preview: Preview,
    order: Command,
    *,
    default: bool = False,
    phrases: tuple[str, ...] = (),
    listed: bool = True,
) -> Choice:
    """A choice that rolls, and so carries its odds."""
    label = f"{title}: {preview.words}"
    return Choice(command, label, order, default, phrases, listed, preview.odds, preview.threats)


def rolling(
    crawl: Crawl,
    command: str,
    challenge: Challenge,
    order: Command,
    *,
    default: bool = False,
    title: str = "",
    gain: str = "",
    option: str = "",
    phrases: tuple[str, ...] = (),
) -> Choice:
    """A choice that faces a challenge at once, so its label has the stakes and then the odds."""
    judge, title = crawl.rules.judge, title or challenge.title
    if not challenge.perils:
        # Where nothing could strike, every line would say so.
        threatened = crawl.state.stance != "asleep" and foes.attackers(crawl)
        stakes = (f"{gain}, for certain" if gain else "no risk") if threatened else gain
        label = f"{title}: {stakes}" if stakes else title
        return Choice(
            command, label, order, default, phrases, threats=(), trial=(challenge, Roll())
        )
    opened, roll = judge.opening(crawl, challenge)
    trial = opened, toggled(roll, option) if option else roll
    preview = judge.preview(crawl, *trial)
    effect = f"{LEVELS[preview.effect]} effect" if challenge.graded and preview.effect else ""
    stakes = ", ".join(filter(None, (gain, effect, _risks(crawl, preview))))
    label = f"{title}: {stakes}. {preview.words}" if stakes else f"{title}: {preview.words}"
    return Choice(
        command, label, order, default, phrases, True, preview.odds, preview.threats, trial=trial
    )


def as_gain(sentence: str) -> str:
    """A description, to stand in a label."""
    return (sentence[:1].lower() + sentence[1:]).removesuffix(".")


def _risks(crawl: Crawl, preview: Preview) -> str:
    """What the roll could cost, apart from failing. Harm that is alike is counted together."""
    costs: dict[str, int] = {}
    for n, peril in enumerate(preview.threats):
        if not peril.fail or peril.harm:
            at = preview.levels[n] if preview.levels else peril.level or STANDARD
            for part in _parts(peril) if peril.foe and peril.condition else (peril,):
                if (part.harm or at > LIMITED or not part.foe) and (
                    said := crawl.rules.wording.cost(crawl, part, at)
                ):
                    if part.text and said.startswith(part.text[1:], 1):
                        said = f'"{part.text}"'  # the writer's sentence cannot follow "risks"
                    costs[said] = costs.get(said, 0) + 1 if part.harm else 1
    if not costs:
        return ""
    told = [cost if n == 1 else f"{cost} x{n}" for cost, n in costs.items()]
    return f"risks {listing(told)}"


@lru_cache(maxsize=64)
def _parts(blow: Peril) -> tuple[Peril, Peril]:
    return structs.replace(blow, condition=""), structs.replace(blow, harm="")


@registry.question("stakes")
def question(crawl: Crawl) -> str:
    return "\n".join(crawl.rules.judge.stakes_question(crawl, *on_table(crawl)))


@registry.offer("roll", "stakes", rank=10)
def roll_choice(crawl: Crawl) -> Iterator[Choice]:
    preview = crawl.rules.judge.preview(crawl, *on_table(crawl))
    yield previewed("roll", "Roll", preview, ThrowDice(), default=True, phrases=("yes", "y", "r"))


@registry.offer("back_out", "stakes", rank=52)
def back_choice(crawl: Crawl) -> Iterator[Choice]:
    if not on_table(crawl)[0].forced:
        yield Choice("back", "Back out", BackOut(), phrases=crawl.rules.wording.backing_out)


@registry.verb("throw_dice", STAKES)
class ThrowDice(Command, frozen=True):
    option: str = ""
    """One that is taken only as the dice are thrown."""

    def run(self, crawl: Crawl) -> None:
        if self.option:
            crawl.state.roll = toggled(on_table(crawl)[1], self.option)
        crawl.rules.judge.throw(crawl, *on_table(crawl))


@registry.verb("option", STAKES)
class ChooseOption(Command, frozen=True):
    option: str

    def run(self, crawl: Crawl) -> None:
        crawl.state.roll = toggled(on_table(crawl)[1], self.option)
        crawl.ask("set_stakes")


@registry.verb("skill", STAKES)
class ChooseSkill(Command, frozen=True):
    skill: str

    def run(self, crawl: Crawl) -> None:
        crawl.state.roll = structs.replace(on_table(crawl)[1], skill=self.skill)
        crawl.ask("set_stakes")


@registry.verb("back_out", ("stakes",))
class BackOut(Command, frozen=True):
    def run(self, crawl: Crawl) -> None:
        crawl.state.challenge = crawl.state.roll = None
        crawl.tell("You hold back.")


# What the judges have in common


def stream(challenge: Challenge) -> str:
    """Each written roll has dice of its own, so that no detour can burn off bad ones."""
    return challenge.about[0] if challenge.kind in _WRITTEN else challenge.kind


def fallible(challenge: Challenge) -> Challenge:
    """Where a bad roll is a failure, what the hero chose to try can fail with no such threat."""
    if challenge.kind not in ("action", "search") or any(p.fail for p in challenge.perils):
        return challenge
    return structs.replace(challenge, perils=(*challenge.perils, _FAILING))


def pass_or_fail(chance: Fraction) -> Odds:
    return {CLEAN: float(chance), BAD: float(1 - chance)}


def heading(challenge: Challenge) -> str:
    tier = "evenly matched" if challenge.tier is None else f"Tier {challenge.tier}"
    return f"{challenge.title} ({challenge.approach}, {tier})"


def reasons(shifts: Reasons) -> str:
    return ", ".join([f"{n:+} {why}" for why, n in shifts if n])


def total(shifts: Reasons) -> int:
    return sum(map(_SHIFT, shifts))


def level(steps: int) -> int:
    return LIMITED if steps < LIMITED else EXTREME if steps > EXTREME else steps


def masterwork(crawl: Crawl, challenge: Challenge) -> Reasons:
    """The hero's first fine tool for it. A weapon helps only when it is the one in hand."""
    for item in _tools(crawl) if challenge.who == HERO else ():
        idle = item.damage and challenge.weapon and item.id not in challenge.about[1:2]
        if challenge.approach in item.helps and not idle:
            return [(item.title, crawl.number("masterwork_bonus"))]
    return []


@kept_with("items")
def _tools(crawl: Crawl) -> list[Item]:
    return [item for item in gear.carried(crawl) if item.helps]


def companion_rating(crawl: Crawl, challenge: Challenge) -> int:
    ratings = crawl.world.companions[challenge.who].ratings.items()
    return next((n for approach, n in ratings if approach == challenge.approach), 0)


def drawn(crawl: Crawl, purpose: str, attempt: int, threats: Sequence[Peril]) -> Peril | None:
    """The threat that is on offer as a price. Looking at it rolls nothing."""
    if not threats:
        return None
    return threats[streams.faces(crawl.settings.seed, purpose, attempt, 1, len(threats))[0] - 1]


def shared_perils(challenge: Challenge) -> tuple[Peril, ...]:
    """In a group action each companion rolls against whatever could hurt them."""
    return tuple(p for p in challenge.perils if (p.harm or p.condition) and not p.fail)
