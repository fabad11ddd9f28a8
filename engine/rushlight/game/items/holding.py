"""Choosing what the hands hold, and who has the light."""

from rushlight.content.text import capital, listing
from rushlight.content.things import Item
from rushlight.game.hero import party
from rushlight.game.items import gear, hands
from rushlight.game.kernel.commands import Command
from rushlight.game.kernel.crawl import Crawl
from rushlight.game.kernel.machine import HERO_TURN
from rushlight.game.kernel.nouns import Noun, noun
from rushlight.game.kernel.registry import Choice, Refused, Registry
from rushlight.game.kernel.state import HERO
from rushlight.game.time import bearing, light, rounds

registry = Registry()


def _holdable(crawl: Crawl) -> list[Noun]:
    lying = [crawl.world.items[id] for id in crawl.state.set_down[1:]]
    things = {item.id: item for item in (*gear.carried(crawl), *lying)}.values()
    return [noun(item) for item in things if item.damage or item.shield or item.burns]


@registry.verb(
    "hold",
    HERO_TURN,
    words=("hold", "wield", "equip", "ready", "draw"),
    nouns=_holdable,
    missing="You have no weapon, shield or light called '{}'.",
    help="choose what a hand holds: 'hold shield', 'wield axe', 'hold torch'",
)
class Hold(Command, frozen=True):
    item: str

    def run(self, crawl: Crawl) -> None:
        state, item = crawl.state, crawl.world.items[self.item]
        if self.item in state.set_down[1:]:
            bearing.pick_up(crawl)
            rounds.moment(crawl)
        if self.item not in state.items:
            raise Refused(f"You no longer have {item.the}.")
        if "thrown" in item.tags:
            raise Refused(f"{capital(item.the)} is to hand whenever you 'throw' it.")
        state.hands, state.drawn = _with(crawl, item), ""
        if item.burns:
            state.bearer = HERO
        crawl.tell(f"In your hands: {bearing.words(crawl)}.")
        if hands.crowds_out_light(crawl, item) or (item.shield and hands.own_light(crawl)):
            crawl.tell("You will set the light down when you strike.", "hint")


def _with(crawl: Crawl, item: Item) -> tuple[str, ...]:
    """The latest choice, and the one before if there is a hand for it."""
    other = next(
        (
            each
            for each in hands.chosen(crawl)
            if each is not item and not (each.large or item.large)
            if not (each.burns and item.shield) and not (each.shield and item.burns)
        ),
        None,
    )
    return (item.id, other.id) if other else (item.id,)


@registry.verb(
    "hands",
    words=("hands",),
    text=True,
    aside=True,
    help="see what your hands hold; 'hands auto' leaves it to the game again",
)
class Hands(Command, frozen=True):
    text: str = ""

    def run(self, crawl: Crawl) -> None:
        if self.text.lower() == "auto":
            crawl.state.hands, crawl.state.bearer = (), ""
        elif self.text:
            raise Refused("Type 'hands', 'hands auto', or 'hold' and a weapon, shield or light.")
        crawl.tell(f"In your hands: {bearing.words(crawl)}.")


def _burning(crawl: Crawl) -> list[Noun]:
    return [noun(crawl.world.items[id]) for id in dict.fromkeys(light.in_hand(crawl))]


@registry.verb(
    "set_down",
    ("fight",),
    words=("set down",),
    nouns=_burning,
    missing="You hold no burning '{}'.",
    help="put your light on the ground for this fight, to free its hand",
)
class SetDown(Command, frozen=True):
    item: str

    def run(self, crawl: Crawl) -> None:
        bearing.set_down(crawl)
        crawl.state.hands = tuple(item.id for item in hands.chosen(crawl) if not item.burns)
        crawl.tell(f"In your hands: {listing(hands.names(crawl)) or 'nothing'}.")


@registry.verb(
    "bear_light",
    HERO_TURN,
    ordered=True,
    words=("hold", "carry"),
    nouns=_burning,
    missing="You hold no burning '{}'.",
    help="have a companion carry the light: 'Bram, hold the torch'",
)
class BearLight(Command, frozen=True):
    who: str
    item: str

    def run(self, crawl: Crawl) -> None:
        state, companion = crawl.state, crawl.world.companions[self.who]
        if not bearing.can_bear(crawl, self.who):
            raise Refused(f"{capital(companion.the)} cannot carry a light.")
        state.bearer, state.drawn = self.who, ""
        state.hands = tuple(item.id for item in hands.chosen(crawl) if not item.burns)
        crawl.tell(f"In your hands: {bearing.words(crawl)}.")


@registry.offer("hands", "fight", rank=58)
def hand_choices(crawl: Crawl) -> list[Choice]:
    """One line, and only where the light keeps something better out of a hand, or the reverse."""
    state = crawl.state
    if not state.flames or state.actor != HERO:
        return []
    if state.set_down:
        lying = crawl.world.items[state.set_down[1]]
        is_there = lying.id in gear.floor(crawl)
        label = f"Hold {lying.the} again (a chance for the enemy)"
        return [Choice(f"hold {lying.id}", label, Hold(lying.id))] if is_there else []
    flame = hands.own_light(crawl)
    idle = next((i for i in gear.carried(crawl) if i.shield or (i.large and i.damage)), None)
    if not (flame and idle) or idle in hands.held(crawl):
        return []
    if who := next((id for id in state.party if bearing.can_bear(crawl, id)), ""):
        label = f"Have {party.name(crawl, who)} hold {flame.the}, freeing a hand for {idle.the}"
        return [Choice(f"{who}, hold {flame.id}", label, BearLight(who, flame.id))]
    if not idle.shield:  # the attack itself makes room for a large weapon
        return []
    label = f"Set down {flame.the}, freeing a hand for {idle.the} (it may go out)"
    return [Choice(f"set down {flame.id}", label, SetDown(flame.id))]
