"""Downtime in town: recovery, vice, training and long-term projects."""

from collections.abc import Iterator

from msgspec import structs

from rushlight.content.text import counted, spaced
from rushlight.content.things import Condition
from rushlight.game import defaults
from rushlight.game.hero import party, projects, town
from rushlight.game.kernel.commands import Command
from rushlight.game.kernel.crawl import Crawl
from rushlight.game.kernel.nouns import Noun
from rushlight.game.kernel.registry import Choice, Refused, Registry
from rushlight.game.kernel.state import HERO
from rushlight.game.rolls import rulebook
from rushlight.rules.blades import experience, harm, load, odds, stress

registry = Registry(projects.registry)

TOWN = ("town",)


def take_time(crawl: Crawl, action: str) -> None:
    """Past the free activities, each one costs ivory."""
    if not stress.is_allowed(crawl, action, HERO):
        raise Refused(f"These rules do not allow {crawl.pack.actions[action].title} just now.")
    if crawl.stat("activities") > 0:
        party.shift_stat(crawl, "activities", -1)
    else:
        town.pay(crawl, crawl.number("extra_activity_price"), "another downtime activity")


@registry.verb("recover", TOWN, words=("recover",), help="downtime: tick your healing clock")
class Recover(Command, frozen=True):
    def run(self, crawl: Crawl) -> None:
        if not harm.worst(crawl):
            raise Refused("You have no harm to recover from.")
        take_time(crawl, "recover")
        rulebook.perform(crawl, "recover", amount=harm.healer_dice(crawl))
        harm.mend(crawl)


@registry.verb(
    "indulge",
    TOWN,
    words=("indulge", "indulge vice", "vice"),
    help="downtime: clear stress with your vice",
)
class Indulge(Command, frozen=True):
    def run(self, crawl: Crawl) -> None:
        if not crawl.stat("stress"):
            raise Refused("You have no stress to clear.")
        take_time(crawl, "indulge-vice")
        crawl.tell(crawl.lookup("vices", str(crawl.state.rulings.get("vice", "")), ""))
        rulebook.perform(crawl, "indulge-vice")


def _tracks(crawl: Crawl) -> list[Noun]:
    return [Noun(track, experience.title(crawl, track)) for track in experience.TRACKS]


@registry.verb(
    "train",
    TOWN,
    words=("train",),
    nouns=_tracks,
    missing="You can train Insight, Prowess, Resolve or your playbook, not '{}'.",
    help="downtime: mark experience on a track",
)
class Train(Command, frozen=True):
    track: str

    def run(self, crawl: Crawl) -> None:
        if f"trained.{self.track}" in crawl.state.rulings:
            raise Refused("Each track can be trained only once in a downtime.")
        take_time(crawl, "train")
        crawl.state.rulings[f"trained.{self.track}"] = 1
        if not rulebook.perform(crawl, "train").stopped:
            experience.mark(crawl, self.track, crawl.number("training_xp"))


def _overindulgence(crawl: Crawl) -> float:
    spread = odds.stress_spread(crawl, "indulge-vice", HERO)
    return sum(p for change, p in spread.items() if -change > crawl.stat("stress"))


def _activities(crawl: Crawl) -> Iterator[tuple[str, Choice, int]]:
    """Each with the pack's action for it, and how pressing it is."""
    state, marked = crawl.state, crawl.stat("stress")
    if level := harm.worst(crawl):
        dice = odds.dice_words(crawl, "recover", HERO, amount=harm.healer_dice(crawl))
        label = f"Recover: {dice} on your healing clock"
        yield "recover", Choice("recover", label, Recover()), 3 * level
    if marked:
        vice, risk = spaced(str(state.rulings.get("vice", "vice"))), _overindulgence(crawl)
        dice = odds.dice_words(crawl, "indulge-vice", HERO)
        label = f"Indulge in {vice}: {dice} to clear stress, {odds.roughly(risk)} overindulgence"
        yield "indulge-vice", Choice("indulge", label, Indulge()), marked * (risk <= 0.5)
    for name, clock in sorted(state.own_clocks.items()):
        if clock.project and clock.filled < clock.segments:
            yield "project", Choice(f"work on {name}", f"Work on {name}", projects.Work(name)), 2
    for track in sorted(experience.TRACKS, key=lambda track: -crawl.stat(f"{track}_xp")):
        if f"trained.{track}" not in state.rulings:
            label = f"Train: {experience.track_words(crawl, track)}"
            yield "train", Choice(f"train {track}", label, Train(track)), 1


def _on_offer(crawl: Crawl) -> list[Choice]:
    """While time is free, the most pressing is the default."""
    found = [each[1:] for each in _activities(crawl) if stress.is_allowed(crawl, each[0], HERO)]
    if crawl.stat("activities") > 0:
        best = max(found, key=lambda each: each[1], default=None)
        return [structs.replace(each[0], default=each is best) for each in found]
    price = crawl.number("extra_activity_price")
    return [
        structs.replace(choice, label=f"{choice.label} ({price} ivory)")
        for choice, _ in (found if price <= crawl.state.ivory else ())
    ]


registry.offer("downtime", "town", rank=20)(_on_offer)


class Downtime(defaults.Downtime):
    supplies = load.supplies
    set_out = staticmethod(load.begin_score)

    def lasting_rulings(self, crawl: Crawl) -> list[str]:
        lasting = ("vice", "load", "declared.", f"wounds.{HERO}.")
        return [key for key in sorted(crawl.state.rulings) if key.startswith(lasting)]

    def arrive(self, crawl: Crawl) -> None:
        load.put_away(crawl)
        super().arrive(crawl)

    def question(self, crawl: Crawl) -> str:
        left = counted(crawl.stat("activities"), "downtime activity", "downtime activities")
        return f"You are in town, with {crawl.state.ivory} ivory and {left}. What do you do?"

    def is_treatable(self, condition: Condition) -> bool:
        """The healer's fee buys off neither harm nor trauma."""
        return condition.serious and {"harm", "trauma"}.isdisjoint(condition.tags)

    def pay_for_work(self, crawl: Crawl) -> None:
        take_time(crawl, "project")

    def departures(self, crawl: Crawl, depart: Choice) -> list[Choice]:
        carrying = load.chosen(crawl)
        done = not any(choice.default for choice in _on_offer(crawl))
        return [
            *(
                structs.replace(choice, default=False, listed=choice.order != load.Choose(carrying))
                for choice in load.choices(crawl)
            ),
            structs.replace(depart, label=f"{depart.label}, with a {carrying} load", default=done),
        ]
