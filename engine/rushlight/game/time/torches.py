"""What the player does about light: lighting, swapping and dousing."""

from rushlight.content.standard import IDS
from rushlight.content.text import capital, counted
from rushlight.content.things import Item
from rushlight.game.explore import rooms
from rushlight.game.items import gear
from rushlight.game.kernel.commands import Command
from rushlight.game.kernel.crawl import Crawl
from rushlight.game.kernel.machine import HERO_TURN
from rushlight.game.kernel.memo import kept_with, kept_with_world
from rushlight.game.kernel.nouns import Noun, noun
from rushlight.game.kernel.registry import Choice, Refused, Registry
from rushlight.game.time import light, rounds

registry = Registry()

TORCH = IDS.torch


def _lights(crawl: Crawl) -> list[Noun]:
    ids = [TORCH, *sorted(crawl.state.items), *rooms.within_reach(crawl), IDS.candle]
    return [noun(crawl.world.items[id]) for id in dict.fromkeys(ids) if crawl.world.items[id].burns]


def source_of(crawl: Crawl, item: Item, *, fresh: bool = False) -> str:
    """Where a flame would come from: `stub`, `pack`, `floor`, `supply`, or nowhere."""
    state = crawl.state
    spare = state.items.get(item.id, 0) - light.in_hand(crawl).count(item.id)
    stubs = len(state.stubs.get(item.id, ()))
    if stubs and spare > 0 and not fresh:
        return "stub"
    if item.fuel:
        wanted, held = crawl.world.items[item.fuel], item.fuel in state.items
        if item.id not in state.items or not (spare or fresh):
            return ""
    else:
        wanted, held = item, spare > stubs
    if held:
        return "pack"
    lying = wanted.id in rooms.within_reach(crawl)
    if lying and all(flame.room != state.room for flame in state.flames):
        return "floor"
    return "supply" if wanted.common and gear.SUPPLY in state.items else ""


def _strike(crawl: Crawl, item: Item, source: str, *, afresh: bool = False) -> None:
    was_dark = light.is_dark(crawl)
    if afresh:
        light.use_up(crawl)
    needed = crawl.world.items[item.fuel or item.id]
    if source == "supply":
        gear.lose(crawl, gear.SUPPLY)
        gear.gain(crawl, needed.id)
        left = crawl.state.items.get(gear.SUPPLY, 0)
        crawl.tell(f"You dig {needed.some()} out of your Supply ({left} left).")
    elif source == "floor":
        rooms.pick_up(crawl, needed.id)
    if item.fuel and source != "stub":
        gear.lose(crawl, item.fuel)
    if item.id in crawl.state.items:
        light.kindle(crawl, item, crawl.state.stubs[item.id][0] if source == "stub" else None)
    if was_dark:
        rooms.describe(crawl)
    rounds.moment(crawl)


def _nothing_to_light(crawl: Crawl, item: Item) -> Refused:
    if item.id in light.in_hand(crawl):
        return Refused(f"Your {item.title} is burning already, and you have no other.")
    if item.fuel and item.id in crawl.state.items:
        return Refused(f"{capital(item.the)} needs {crawl.world.items[item.fuel].some()}.")
    return Refused(f"You have no {item.title}{', and no Supply to make one' * item.common}.")


def _at_last_warning(crawl: Crawl) -> bool:
    return 0 < crawl.state.light <= crawl.number("light_last_warning") * 60


@registry.verb(
    "light",
    HERO_TURN,
    words=("light", "relight", "kindle", "ignite"),
    nouns=_lights,
    missing="You have no light called '{}'.",
    help="light a torch, making one from Supply if need be",
)
class Light(Command, frozen=True):
    item: str

    def run(self, crawl: Crawl) -> None:
        state, item = crawl.state, crawl.world.items[self.item]
        if state.flames and (_at_last_warning(crawl) or light.is_dark(crawl)):
            Swap(self.item).run(crawl)
        elif not (source := source_of(crawl, item)):
            raise _nothing_to_light(crawl, item)
        elif state.flames and not state.warned:
            state.warned = True
            left = counted(light.minutes_left(crawl), "minute")
            crawl.tell(
                f"A second light rides along on the first one's timer, so both would go out in "
                f"{left}. 'light {item.title}' again does it anyway; 'swap {item.title}' starts a "
                "fresh timer instead.",
                "hint",
            )
        else:
            _strike(crawl, item, source)


@registry.verb(
    "swap",
    HERO_TURN,
    words=("swap", "replace"),
    nouns=_lights,
    missing="You have no light called '{}'.",
    help="throw away the burning light and start a fresh one",
)
class Swap(Command, frozen=True):
    item: str

    def run(self, crawl: Crawl) -> None:
        item = crawl.world.items[self.item]
        if not (source_of(crawl, item, fresh=True) or source_of(crawl, item)):
            raise _nothing_to_light(crawl, item)
        if light.in_hand(crawl):
            crawl.tell("You light the new from the old, and let the old one die.")
        source = source_of(crawl, item, fresh=True) or "stub"
        _strike(crawl, item, source, afresh=True)


@registry.verb(
    "douse",
    (*HERO_TURN, "resting"),
    words=("douse", "extinguish", "put out", "snuff"),
    text=True,
    help="put out your light and keep what is left of it",
)
class Douse(Command, frozen=True):
    which: str = ""

    def run(self, crawl: Crawl) -> None:
        if not light.in_hand(crawl):
            raise Refused("You have no light burning.")
        left = counted(light.minutes_left(crawl), "minute")
        light.douse(crawl)
        crawl.tell(f"You put out your light, with {left} left in it.", "light")
        light.tell_triggers_if_out(crawl)
        if crawl.state.phase == "resting":
            crawl.ask("make_camp")
        else:
            rounds.moment(crawl)


@kept_with("items")
def _own_lights(crawl: Crawl) -> dict[str, Item]:
    """A torch too, since Supply or the floor may yield one."""
    return {i.id: i for i in (*gear.carried(crawl), crawl.world.items[TORCH]) if i.burns}


def _choices(crawl: Crawl, verb: str) -> list[Choice]:
    choices = []
    for id, item in _own_lights(crawl).items():
        source = source_of(crawl, item, fresh=verb == "swap")
        if source == "stub":
            label = f"Relight {item.the} ({-(-crawl.state.stubs[id][0] // 60)} minutes left)"
            choices.append(Choice(f"light {id}", label, Light(id)))
        elif source:
            choices.append(_fresh_light(crawl, verb, id, source))
    return choices


@kept_with_world
def _fresh_light(crawl: Crawl, verb: str, id: str, source: str) -> Choice:
    item = crawl.world.items[id]
    label = f"Swap to a fresh {item.title}" if verb == "swap" else f"Light {item.some()}"
    label += " (uses 1 Supply)" if source == "supply" else ""
    return Choice(f"{verb} {id}", label, Swap(id) if verb == "swap" else Light(id))


@registry.offer("light_needed", "crawl", "fight", rank=5)
def urgent_choices(crawl: Crawl) -> list[Choice]:
    if light.is_dark(crawl):
        return _choices(crawl, "light")
    return _choices(crawl, "swap") if _at_last_warning(crawl) else []


@registry.offer("light", "crawl", rank=75)
def other_choices(crawl: Crawl) -> list[Choice]:
    """Where a light is not needed: putting it out, or lighting it before going on."""
    if crawl.state.flames:
        return [_DOUSE] if light.needs_no_light(crawl) and light.in_hand(crawl) else []
    return _choices(crawl, "light") if crawl.place.dark_ahead and not light.is_dark(crawl) else []


@registry.offer("light", "resting", rank=60)
def before_sleep(crawl: Crawl) -> list[Choice]:
    return [_DOUSE] if light.in_hand(crawl) else []


_DOUSE = Choice("douse", "Put out your light, to save it", Douse())
