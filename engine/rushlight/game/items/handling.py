"""Taking, dropping, using and unpacking things."""

from collections.abc import Iterator

from rushlight.content import effects
from rushlight.content.expressions import bounded
from rushlight.content.inflection import indefinite
from rushlight.content.standard import IDS
from rushlight.content.text import capital
from rushlight.content.things import Item
from rushlight.content.walking import effects_in
from rushlight.game.encounter import foes
from rushlight.game.explore import rooms
from rushlight.game.items import gear
from rushlight.game.kernel import events, triggers
from rushlight.game.kernel.commands import Command
from rushlight.game.kernel.crawl import Crawl
from rushlight.game.kernel.folding import Unfold
from rushlight.game.kernel.machine import HERO_TURN
from rushlight.game.kernel.memo import kept_with_sheet
from rushlight.game.kernel.nouns import Noun, noun
from rushlight.game.kernel.registry import Choice, Refused, Registry
from rushlight.game.kernel.scope import Scope
from rushlight.game.kernel.state import HERO
from rushlight.game.kernel.throws import shown
from rushlight.game.time import light, rounds

registry = Registry()
supplies = Registry()
"""The usual `unpack`. A ruleset may bring its own."""

NOT_CARRIED = "You are carrying no '{}'."
_AGAINST_FOES = (effects.Strike, effects.Daze, effects.Calm, effects.Rout)


def _lying(crawl: Crawl) -> list[Noun]:
    return [noun(crawl.world.items[id]) for id in dict.fromkeys(rooms.within_reach(crawl))]


@registry.verb(
    "take",
    HERO_TURN,
    words=("take", "get", "pick up", "grab", "loot"),
    nouns=_lying,
    missing="You find no '{}' to take here.",
    help="pick something up ('take all' for everything)",
)
class Take(Command, frozen=True):
    item: str
    count: int = 1

    def run(self, crawl: Crawl) -> None:
        if rooms.within_reach(crawl).count(self.item) < self.count:
            raise Refused("That is no longer here.")
        rooms.pick_up(crawl, self.item, self.count)
        rounds.moment(crawl)


@registry.offer("take", "crawl", "fight", rank=30)
def take_choices(crawl: Crawl) -> list[Choice]:
    lying = rooms.within_reach(crawl)
    if not lying:
        return []
    cost = " (a chance for the enemy)" if crawl.state.phase == "fight" else ""
    return [
        Choice(f"take {id}", f"Take {crawl.world.items[id].the}{cost}", Take(id))
        for id in dict.fromkeys(lying)
    ]


@registry.verb(
    "drop",
    HERO_TURN,
    words=("drop", "put down", "discard"),
    nouns=gear.carried_nouns,
    missing=NOT_CARRIED,
    help="put something down",
)
class Drop(Command, frozen=True):
    item: str
    count: int = 1

    def run(self, crawl: Crawl) -> None:
        state, item = crawl.state, crawl.world.items[self.item]
        if state.items.get(self.item, 0) < self.count:
            raise Refused(f"You no longer have {item.the}.")
        about = triggers.Occasion(item=self.item, amount=self.count, dropping=True)
        triggers.fire(crawl, "drop", about)
        # A trigger may have taken them first, as when a vase breaks.
        left = state.items.get(self.item, 0) - self.count
        if left < 0 or state.ending:
            rounds.moment(crawl)
            return
        for _ in range(self.count):
            gear.lose(crawl, self.item)
        dropped = [self.item] * self.count
        gear.put_down(crawl, dropped)
        state.dropped[state.room] = (*state.dropped.get(state.room, ()), *dropped)
        rooms.tell_handled(crawl, "drop", item, self.count)
        for _ in range(light.in_hand(crawl).count(self.item) - left):
            faces = crawl.roll("dropped-light", 1)
            if faces[0] <= crawl.number("dropped_light_fails"):
                light.put_out(crawl, self.item)
                crawl.tell(f"{shown(faces)} It goes out.", "roll")
                light.gone_out(crawl)
            else:
                light.carry_flame(crawl, self.item, "", state.room)
                crawl.tell(f"{shown(faces)} It burns on where it lies.", "roll")
        rounds.moment(crawl)


def _is_encumbered(crawl: Crawl) -> bool:
    return f"{HERO}.encumbered" in crawl.state.conditions


@registry.offer("drop", "crawl", rank=90, given=_is_encumbered)
def drop_choices(crawl: Crawl) -> list[Choice]:
    heavy = [item for item in gear.carried(crawl) if gear.slots(item)]
    each = [Choice(f"drop {i.id}", f"Drop {i.some()}", Drop(i.id), group="drop") for i in heavy]
    return [Choice("drop", "Drop something, to lighten your load", Unfold("drop")), *each]


@registry.verb(
    "use",
    (*HERO_TURN, "town"),
    words=("use", "drink", "quaff", "apply", "eat"),
    nouns=gear.carried_nouns,
    missing=NOT_CARRIED,
    help="drink a potion or use some other thing",
)
class Use(Command, frozen=True):
    item: str

    def run(self, crawl: Crawl) -> None:
        item = crawl.world.items[self.item]
        if not (item.use or "use" in item.on):
            raise Refused(_no_use(crawl, item))
        triggers.fire(crawl, "use", triggers.Occasion(crawl.state.actor, item=self.item))
        if not item.use:
            rounds.moment(crawl)
            return
        if not (item.kept or any(each.order == Use(item.id) for each in use_choices(crawl))):
            raise Refused(f"{capital(item.the)} would be wasted just now.")
        if not item.kept:
            light.give_up(crawl, self.item)
        crawl.tell(f"You use {item.the}.")
        crawl.emit(events.Acted(f"{item.origin.key}.use"))
        crawl.run(item.use, Scope(crawl, crawl.state.actor, cause=item.title))
        rounds.moment(crawl)


def _no_use(crawl: Crawl, item: Item) -> str:
    if item.burns and item.id not in light.in_hand(crawl):
        return f"To use {item.the}, type 'light {item.title}'."
    if item.id == gear.SUPPLY:
        return "Say what your Supply turns out to be, as in 'unpack rope'."
    if item.id == IDS.provision:
        return "Provisions are eaten when you 'rest'."
    return f"You find no use for {item.the} here."


def could_be_aimed(item: Item) -> bool:
    """Some branch of its use acts on enemies."""
    return any(type(effect) in _AGAINST_FOES for effect in effects_in(item.use))


def _would_help(crawl: Crawl, item: Item, effect: effects.Effect) -> bool:
    """A remedy is not listed while there is nothing for it to mend."""
    if type(effect) is effects.Cure:
        return f"{crawl.state.actor}.{effect.cure}" in crawl.state.conditions
    if type(effect) is effects.Heal:
        return crawl.rules.harm.is_hurt(crawl, crawl.state.actor)
    return type(effect) is not effects.Say or len(item.use) == 1


@kept_with_sheet
def _helpful(crawl: Crawl) -> list[tuple[Choice, list[effects.Effect]]]:
    return [
        (Choice(f"use {item.id}", f"Use {item.the}", Use(item.id)), helping)
        for item in crawl.traits.usable()
        if (helping := [each for each in item.use if _would_help(crawl, item, each)])
    ]


@registry.offer("use", "crawl", "fight", rank=60, given=lambda crawl: crawl.traits.usable())
def use_choices(crawl: Crawl) -> Iterator[Choice]:
    for choice, helping in _helpful(crawl):
        for effect in helping:
            aimless = type(effect) in _AGAINST_FOES and not foes.hostile(crawl)
            if not aimless and crawl.holds(effect.when):
                yield choice
                break


def _common(crawl: Crawl) -> list[Noun]:
    return [noun(item) for item in crawl.world.items.values() if item.common]


@supplies.verb(
    "unpack",
    (*HERO_TURN, "town"),
    words=("unpack", "supply", "produce"),
    nouns=_common,
    missing="A Supply can only be something cheap and common, not '{}'. Type 'unpack' for a list.",
    help="turn a Supply into any common item",
)
class Unpack(Command, frozen=True):
    item: str

    def run(self, crawl: Crawl) -> None:
        if not gear.lose(crawl, gear.SUPPLY):
            raise Refused("You have no Supply left.")
        gear.gain(crawl, self.item)
        left = crawl.state.items.get(gear.SUPPLY, 0)
        crawl.tell(
            f"You dig {crawl.world.items[self.item].some()} out of your Supply ({left} left)."
        )
        rounds.moment(crawl)


@registry.verb("unpack_oddment", HERO_TURN, vouched=True)
class UnpackOddment(Command, frozen=True):
    """Something cheap that no library defines, which the player vouches for."""

    name: str

    def run(self, crawl: Crawl) -> None:
        if IDS.oddment not in crawl.world.items or not gear.lose(crawl, gear.SUPPLY):
            raise Refused("You have no Supply left.")
        state = crawl.state
        state.oddments = (*gear.oddments(crawl), self.name[:40])
        gear.gain(crawl, IDS.oddment)
        left = state.items.get(gear.SUPPLY, 0)
        crawl.tell(f"You dig {indefinite(self.name[:40])} out of your Supply ({left} left).")
        rounds.moment(crawl)


@registry.offer("unpack", "crawl", "fight", rank=25, where=lambda crawl: crawl.place.wants)
def unpack_choices(crawl: Crawl) -> list[Choice]:
    """Supply is listed where the room asks after something that it could become."""
    if gear.SUPPLY not in crawl.state.items or light.is_dark(crawl):
        return []
    choices = []
    for id, test, key in crawl.place.wants:
        if id in crawl.state.items or key in crawl.state.done or crawl.holds(test):
            continue
        if test.evaluate(Supposing(crawl, crawl.world.items[id])):
            label = f"Unpack {crawl.world.items[id].some()} (uses 1 Supply)"
            choices.append(Choice(f"unpack {id}", label, crawl.registry.verbs["unpack"].of(id)))
    return list(dict.fromkeys(choices))


class Supposing(Scope):
    """The game as it would be if the hero also carried this item."""

    def __init__(self, crawl: Crawl, item: Item) -> None:
        super().__init__(crawl)
        self._item = item

    def answer(self, question: str, subject: str) -> bool | int | str:
        item = self._item
        if (question == "has" and subject == item.id) or (
            question == "tagged" and subject in item.tags
        ):
            return True
        return super().answer(question, subject)


@registry.effect(effects.Give)
def _give(crawl: Crawl, effect: effects.Give, _scope: Scope) -> None:
    gear.gain(crawl, effect.give, effect.count)
    crawl.tell(f"You gain {crawl.world.items[effect.give].some(effect.count)}.", "good")


@registry.effect(effects.Take)
def _take(crawl: Crawl, effect: effects.Take, _scope: Scope) -> None:
    if lost := light.give_up(crawl, effect.take, effect.count):
        crawl.tell(f"You part with {gear.named(crawl, [effect.take] * lost)}.", "hint")


@registry.effect(effects.Place)
def _place(crawl: Crawl, effect: effects.Place, _scope: Scope) -> None:
    gear.put_down(crawl, [effect.place], effect.room)
    if effect.room in ("", crawl.state.room) and not light.is_dark(crawl):
        crawl.tell(f"You see {crawl.world.items[effect.place].some()}.", "things")


@registry.effect(effects.Remove)
def _remove(crawl: Crawl, effect: effects.Remove, _scope: Scope) -> None:
    rooms.sweep_away(crawl, effect.remove, effect.room or crawl.state.room)


@registry.effect(effects.Sweep)
def _sweep(crawl: Crawl, effect: effects.Sweep, _scope: Scope) -> None:
    start, end = effect.room or crawl.state.room, effect.sweep
    swept = rooms.lying_in(crawl, start) if start != end else []
    for id in swept:
        light.carry_flame(crawl, id, start, end)
    for id in dict.fromkeys(swept):
        rooms.sweep_away(crawl, id, start)
    gear.put_down(crawl, swept, end)
    if swept and end == crawl.state.room and not light.is_dark(crawl):
        crawl.tell(f"You see {gear.listed(crawl, swept)}.", "things")


@registry.effect(effects.Ivory)
def _ivory(crawl: Crawl, effect: effects.Ivory, scope: Scope) -> None:
    state = crawl.state
    change = max(-state.ivory, crawl.amount(effect, effect.ivory, scope))
    if change:
        state.ivory = bounded(state.ivory + change)
        verb = "gain" if change > 0 else "part with"
        crawl.tell(f"You {verb} {abs(change)} ivory ({state.ivory} in all).")


registry.facts |= {
    "has": lambda crawl, id: id in crawl.state.items,
    "count": lambda crawl, id: crawl.state.items.get(id, 0),
    "ivory": lambda crawl: crawl.state.ivory,
    "armour": lambda crawl: gear.ARMOURS.index(gear.armour(crawl)),
}
