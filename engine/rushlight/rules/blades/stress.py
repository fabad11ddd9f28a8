"""Stress, trauma and retirement."""

from collections.abc import Iterator

from rushlight.content.things import Condition
from rushlight.dice import streams
from rushlight.game import story
from rushlight.game.hero import party
from rushlight.game.kernel.commands import Command
from rushlight.game.kernel.crawl import Crawl
from rushlight.game.kernel.memo import remembered
from rushlight.game.kernel.registry import Choice, Registry
from rushlight.game.kernel.scope import Scope
from rushlight.game.kernel.state import HERO
from rushlight.game.rolls import rulebook
from rushlight.game.time import resting
from rushlight.rules.blades import odds

registry = Registry()

TRAUMAS = tuple(
    f"trauma-{name}"
    for name in (
        *("cold", "haunted", "obsessed", "paranoid"),
        *("reckless", "soft", "unstable", "vicious"),
    )
)


@remembered
def boxes(crawl: Crawl) -> int:
    top = party.stat_max(crawl, "stress")
    return max(1, crawl.number("stress_boxes") if top is None else top)


def left(crawl: Crawl, who: str = HERO) -> int:
    """Marking this much is a trauma."""
    return boxes(crawl) - crawl.stat("stress", who)


def is_spent(crawl: Crawl, who: str = HERO) -> bool:
    marked = crawl.stat("stress", who)
    return marked > 0 and marked >= boxes(crawl)


def breaking(crawl: Crawl, who: str = HERO) -> str:
    """What a full track would mean for them."""
    if who != HERO:
        return "collapse"
    return "retirement" if crawl.stat("trauma") + 1 >= crawl.number("trauma_boxes") else "trauma"


def cost_words(crawl: Crawl, cost: int, who: str = HERO) -> str:
    return f"{cost} stress" + (
        f", and {breaking(crawl, who)}" if cost >= left(crawl, who) > 0 else ""
    )


def is_allowed(crawl: Crawl, action: str, who: str) -> bool:
    test = crawl.pack.actions[action].when
    return test is None or bool(test.evaluate(Scope(crawl, who)))


def pay(crawl: Crawl, action: str, who: str) -> bool:
    """Plays an action that buys something. A passed save waives it; a failed check wastes it."""
    save = crawl.pack.actions[action].save
    stopped = rulebook.perform(crawl, action, who).stopped
    if who != HERO and is_spent(crawl, who):
        crawl.tell(f"{party.subject(crawl, who, 'have', 'has')} nothing left to give.", "bad")
    return not (stopped and save and save.kind == "check")


def can_spare(crawl: Crawl, action: str, who: str) -> bool:
    return is_allowed(crawl, action, who) and odds.price(crawl, action, who) < left(crawl, who)


def fall(crawl: Crawl) -> None:
    """The last box of stress is marked."""
    crawl.tell("That is the last of your nerve.", "bad")
    spared = rulebook.perform(crawl, "suffer-trauma").stopped
    party.set_stat(crawl, "stress", min(crawl.stat("stress"), boxes(crawl) - 1))
    if spared:
        crawl.tell("Somehow you hold together.", "good")
    elif not crawl.state.ending:
        crawl.state.attacker, crawl.state.actor = "", HERO
        if _unsuffered(crawl):
            crawl.ask("fall")
        else:
            _drop_out(crawl)


def _unsuffered(crawl: Crawl) -> list[Condition]:
    return [
        condition
        for id, condition in crawl.pack.conditions.items()
        if "trauma" in condition.tags and f"{HERO}.{id}" not in crawl.state.conditions
    ]


@registry.question("dying")
def question(_crawl: Crawl) -> str:
    return "You are out of the action, and will not be the same again. What has it made you?"


@registry.offer("traumas", "dying")
def trauma_choices(crawl: Crawl) -> Iterator[Choice]:
    traumas = _unsuffered(crawl)
    drawn = streams.faces(crawl.settings.seed, "trauma", crawl.stat("trauma"), 1, len(traumas))[0]
    for n, each in enumerate(traumas, 1):
        does = crawl.rules.wording.trait_figures(crawl, each)
        label = f"{each.title}: {crawl.prose(each.text)} {does}".strip()
        yield Choice(each.title.lower(), label, TakeTrauma(each.id), default=n == drawn)


@registry.verb("trauma", ("dying",))
class TakeTrauma(Command, frozen=True):
    id: str

    def run(self, crawl: Crawl) -> None:
        party.afflict(crawl, self.id)
        _drop_out(crawl)


def _drop_out(crawl: Crawl) -> None:
    if crawl.stat("trauma") >= crawl.number("trauma_boxes"):
        story.end(crawl, story.RETIRED)
    else:
        resting.come_round(crawl)
