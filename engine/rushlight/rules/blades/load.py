"""Load, armour boxes, and the start of a score. An unmarked box of load is one Supply."""

from collections.abc import Iterator
from typing import NamedTuple

from rushlight.content.text import capital, listing
from rushlight.game.hero import creation, party
from rushlight.game.items import gear
from rushlight.game.kernel.commands import Command
from rushlight.game.kernel.crawl import Crawl
from rushlight.game.kernel.machine import HERO_TURN, OFF_GUARD
from rushlight.game.kernel.nouns import Noun, noun
from rushlight.game.kernel.registry import Choice, Refused, Registry
from rushlight.game.kernel.state import HERO
from rushlight.game.rolls import rulebook
from rushlight.game.time import rounds

registry = Registry()
supplies = Registry()

LOADS = ("light", "normal", "heavy")
POSITIONS = ("controlled", "risky", "desperate")


class ArmourBox(NamedTuple):
    name: str
    load: int
    declared: bool


def chosen(crawl: Crawl) -> str:
    return str(crawl.state.rulings.get("load", "normal"))


def size(crawl: Crawl, load: str) -> int:
    return max(0, crawl.number(f"{load}_load") + crawl.number("load_bonus"))


def unmarked(crawl: Crawl) -> int:
    return crawl.state.items.get(gear.SUPPLY, 0)


def dice(crawl: Crawl, load: str = "") -> int:
    return crawl.lookup("load_dice", load or chosen(crawl), 0)


def choices(crawl: Crawl) -> Iterator[Choice]:
    for load in LOADS:
        shift = dice(crawl, load)
        edge = f", {shift:+}d to engagement and sneaking" if shift else ""
        label = f"{capital(load)} load: {size(crawl, load)} boxes{edge}"
        default = load == "normal" and not crawl.state.rulings.get("load")
        yield Choice(f"load {load}", label, Choose(load), default, (load, f"{load} load"))


@registry.verb("load", ("creation", "town"))
class Choose(Command, frozen=True):
    load: str

    def run(self, crawl: Crawl) -> None:
        crawl.state.rulings["load"] = self.load
        crawl.tell(
            f"You will carry a {self.load} load: {size(crawl, self.load)} boxes, "
            "declared as you go."
        )
        if crawl.state.phase == "creation":
            crawl.then(creation.Create())


def shoulder(crawl: Crawl) -> None:
    """A fresh load, and with it fresh armour."""
    crawl.state.items.discard(gear.SUPPLY)
    if boxes := size(crawl, chosen(crawl)):
        crawl.state.items[gear.SUPPLY] = boxes
    for var in ("armour_marked", "armour_declared"):
        party.set_stat(crawl, var, 0)


def put_away(crawl: Crawl) -> None:
    """Load is not kept between scores, whether or not it was declared."""
    state = crawl.state
    state.items.discard(gear.SUPPLY)
    for key in sorted(state.rulings):
        if key.startswith("declared."):
            gear.lose(crawl, key.removeprefix("declared."), int(state.rulings[key]))
            state.rulings.discard(key)


def begin_score(crawl: Crawl) -> None:
    shoulder(crawl)
    crawl.then(gear.WeighPack())
    creation.open_adventure(crawl)
    if not crawl.state.ending:
        _engage(crawl)


def _engage(crawl: Crawl) -> None:
    advantages = dice(crawl) + bool(party.companions(crawl))
    outcome = rulebook.perform(crawl, "engagement", amount=advantages).outcome
    party.set_stat(crawl, "trouble", 0)
    position = "controlled" if outcome == "critical" else outcome
    if position in ("controlled", "desperate"):
        crawl.state.rulings["engagement"] = position
        crawl.tell(
            f"Your first obstacle, here or in the next room, is {position} if it would be risky.",
            "hint",
        )


def engagement(crawl: Crawl) -> str:
    """The position that the engagement roll gave, while it still stands."""
    state = crawl.state
    if state.minute > crawl.number("engagement_minutes") or len(state.visits) > 2:
        return ""
    # Enemies who are off guard have settled the position already.
    return "" if state.stance in OFF_GUARD else str(state.rulings.get("engagement", ""))


def armour_boxes(crawl: Crawl, who: str = HERO) -> list[ArmourBox]:
    """Those that could still be marked, in order: what is worn, then what load could pay for."""
    worn = crawl.lookup("armour_boxes", gear.armour(crawl, who), 0)
    free = worn + crawl.number("shield_boxes") * gear.has_shield(crawl, who)
    free += crawl.number("special_armour") * (who == HERO)
    boxes = [ArmourBox("armour", 0, False)] * min(10, free - crawl.stat("armour_marked", who))
    if who != HERO:
        return boxes
    layers = (("armour", "armour_load"), ("heavy armour", "heavy_armour_load"))
    spare = unmarked(crawl)
    for name, number in layers[worn + crawl.stat("armour_declared") :]:
        cost = max(0, crawl.number(number))
        if (spare := spare - cost) >= 0:
            boxes.append(ArmourBox(name, cost, True))
    return boxes


def mark_armour(crawl: Crawl, who: str, box: ArmourBox) -> None:
    party.shift_stat(crawl, "armour_declared" if box.declared else "armour_marked", 1, who)
    if box.declared:
        gear.lose(crawl, gear.SUPPLY, box.load)
        left = f"{box.load} load; {unmarked(crawl)} left"
        crawl.tell(f"You were wearing {box.name} all along ({left}), and mark its box.")
    else:
        crawl.tell(f"{party.subject(crawl, who, 'mark')} an armour box.")


def _declarable(crawl: Crawl) -> dict[str, int]:
    items = crawl.world.items
    listed = {id: crawl.lookup("load_items", id, 1) for id in crawl.pack.lookups["load_items"]}
    common = {id: 1 for id, item in items.items() if item.common}
    return common | {id: max(0, cost) for id, cost in listed.items() if id in items}


def _declarable_nouns(crawl: Crawl) -> list[Noun]:
    return [noun(crawl.world.items[id]) for id in _declarable(crawl)]


@supplies.verb(
    "unpack",
    HERO_TURN,
    words=("declare", "unpack", "supply", "produce"),
    nouns=_declarable_nouns,
    missing="You cannot declare '{}'. Armour is declared as a blow falls; 'load' lists the rest.",
    help="mark load for an item that you had all along: 'declare crowbar'",
)
class Declare(Command, frozen=True):
    item: str

    def run(self, crawl: Crawl) -> None:
        item, cost = crawl.world.items[self.item], _declarable(crawl)[self.item]
        if cost > unmarked(crawl):
            raise Refused(
                f"{capital(item.some())} is {cost} load, and you have {unmarked(crawl)} left."
            )
        gear.lose(crawl, gear.SUPPLY, cost)
        gear.gain(crawl, self.item)
        crawl.state.rulings[f"declared.{self.item}"] = (
            int(crawl.state.rulings.get(f"declared.{self.item}", 0)) + 1
        )
        crawl.tell(f"You had {item.some()} all along ({cost} load; {unmarked(crawl)} left).")
        rounds.moment(crawl)


@registry.verb("show_load", words=("load",), aside=True, help="see what your load could be")
class ShowLoad(Command, frozen=True):
    def run(self, crawl: Crawl) -> None:
        if not crawl.state.room:
            raise Refused("Say which: 'load light', 'load normal' or 'load heavy'.")
        names = [
            crawl.world.items[id].title + (f" ({cost})" if cost != 1 else "")
            for id, cost in _declarable(crawl).items()
        ]
        crawl.tell(f"You have {unmarked(crawl)} unmarked, of a {chosen(crawl)} load.")
        crawl.tell(f"For one box you can 'declare' {listing(names, 'or')}.", "hint")
