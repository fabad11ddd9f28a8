"""Light: one timer, the flames that ride on it, and the dark."""

from rushlight.content import effects
from rushlight.content.text import capital, counted
from rushlight.content.things import Item
from rushlight.game.items import gear
from rushlight.game.kernel import events, triggers
from rushlight.game.kernel.commands import Command
from rushlight.game.kernel.crawl import Crawl
from rushlight.game.kernel.registry import Registry
from rushlight.game.kernel.scope import Scope
from rushlight.game.kernel.state import Flame
from rushlight.game.kernel.world import Place

registry = Registry()

DAWN, DUSK = 6, 20
_SIGHT = ("glow", "darksight")


def hour(crawl: Crawl) -> int:
    return (crawl.adventure.adventure.hour + crawl.state.minute // 60) % 24


def is_lit(crawl: Crawl, room: str = "") -> bool:
    """By lights of its own. Left out, the room is the hero's."""
    state, place = crawl.state, crawl.world.place(room) if room else crawl.place
    if place.lit_while is None:
        return place.lit
    if place is crawl.place:
        return crawl.holds(place.lit_while)
    # Such a test as `here('lamplighter')` is about that room.
    here, state.room = state.room, room
    lit = crawl.holds(place.lit_while)
    state.room = here
    return lit


def is_daylit(crawl: Crawl, place: Place) -> bool:
    return place.area.wild and DAWN <= hour(crawl) < DUSK


def needs_no_light(crawl: Crawl) -> bool:
    return is_lit(crawl) or is_daylit(crawl, crawl.place)


def is_dark(crawl: Crawl) -> bool:
    if crawl.place.lit:
        return False
    for flame in crawl.state.flames:
        if not flame.room or flame.room == crawl.state.room:
            return False
    if (crawl.place.area.wild or crawl.place.lit_while) and needs_no_light(crawl):
        return False
    return crawl.traits.tags().isdisjoint(_SIGHT)


def has_no_other(crawl: Crawl) -> bool:
    """Whether the hero would be in the dark but for the room's own light."""
    flames = any(flame.room in ("", crawl.state.room) for flame in crawl.state.flames)
    daylit = is_daylit(crawl, crawl.place)
    return not (flames or daylit) and crawl.traits.tags().isdisjoint(_SIGHT)


def minutes_left(crawl: Crawl) -> int:
    return -(-crawl.state.light // 60)


def in_hand(crawl: Crawl) -> list[str]:
    return [flame.item for flame in crawl.state.flames if not flame.room]


def tags(crawl: Crawl) -> frozenset[str]:
    """Everything that `tagged()` can find."""
    held = crawl.traits.tags()
    if in_hand(crawl):
        return held | {"fire", "light"}
    return held | {"light"} if "glow" in held else held


def warnings(crawl: Crawl) -> tuple[int, int]:
    """The minutes left at which the player is warned, last warning first."""
    return crawl.number("light_last_warning"), crawl.number("light_first_warning")


def burn(crawl: Crawl, seconds: int) -> None:
    state = crawl.state
    if not state.flames or not seconds:
        return
    before, state.light = state.light, max(0, state.light - seconds)
    if not state.light:
        _burn_out(crawl)
        return
    last, first = warnings(crawl)
    if any(state.light <= mark * 60 < before for mark in (last, first)) and _is_watched(crawl):
        item, left = crawl.world.items[state.flames[0].item], minutes_left(crawl)
        how = "is guttering" if left <= last else "burns low"
        crawl.tell(f"Your {item.title} {how}: {counted(left, 'minute')} left.", "light")
        crawl.emit(events.LightLow(left))


def _is_watched(crawl: Crawl) -> bool:
    return not crawl.asleep and bool(in_hand(crawl) or crawl.state.set_down)


def _burn_out(crawl: Crawl) -> None:
    flames = crawl.state.flames
    seen = [flame for flame in flames if flame.room in ("", crawl.state.room)]
    use_up(crawl)
    crawl.emit(events.LightOut())
    if seen:
        what = "lights go" if len(seen) > 1 else f"{crawl.world.items[seen[0].item].title} goes"
        crawl.tell(f"Your {what} out.{' The dark closes in.' * is_dark(crawl)}", "light")
        triggers.fire(crawl, "dark")


def gone_out(crawl: Crawl) -> None:
    """A light has been put out, and the player told."""
    crawl.emit(events.LightOut())
    tell_triggers_if_out(crawl)


def tell_triggers_if_out(crawl: Crawl) -> None:
    if all(flame.room not in ("", crawl.state.room) for flame in crawl.state.flames):
        triggers.fire(crawl, "dark")


def use_up(crawl: Crawl) -> None:
    """Everything on the timer is spent. A lantern stays, empty."""
    state = crawl.state
    for flame in state.flames:
        if crawl.world.items[flame.item].fuel:
            continue
        if flame.room:
            state.floors[flame.room] = gear.without(gear.floor(crawl, flame.room), flame.item)
        else:
            gear.lose(crawl, flame.item)
    _keep_burning(crawl, ())


def _keep_burning(crawl: Crawl, flames: tuple[Flame, ...]) -> None:
    crawl.state.flames = flames
    if not flames:
        crawl.state.light = 0
        crawl.state.warned = False


def flame_of(crawl: Crawl, id: str, room: str = "") -> Flame | None:
    """The burning one in hand, or lying in that room."""
    return next((f for f in crawl.state.flames if (f.item, f.room) == (id, room)), None)


def put_out(crawl: Crawl, id: str) -> None:
    """A flame in hand leaves the timer, and keeps what is left of its own time."""
    state, flames = crawl.state, list(crawl.state.flames)
    if flame := flame_of(crawl, id):
        state.stubs[id] = (*state.stubs.get(id, ()), max(1, state.light + flame.spare))
        flames.remove(flame)
        _keep_burning(crawl, tuple(flames))


def douse(crawl: Crawl) -> None:
    for id in in_hand(crawl):
        put_out(crawl, id)


def carry_flame(crawl: Crawl, id: str, start: str, end: str) -> None:
    """A burning light is set down or picked up. The empty id is the hero's hand."""
    flames = list(crawl.state.flames)
    if flame := flame_of(crawl, id, start):
        flames[flames.index(flame)] = Flame(id, end, flame.spare)
        crawl.state.flames = tuple(flames)


def give_up(crawl: Crawl, id: str, count: int = 1) -> int:
    """The hero loses items for good, and a light among them stops burning."""
    lost = gear.lose(crawl, id, count)
    state, left = crawl.state, crawl.state.items.get(id, 0)
    while in_hand(crawl).count(id) > left:
        put_out(crawl, id)
    if lost and id in state.stubs:
        _set_stubs(crawl, id, state.stubs[id][: left - in_hand(crawl).count(id)])
    return lost


def _set_stubs(crawl: Crawl, id: str, stubs: tuple[int, ...]) -> None:
    if stubs:
        crawl.state.stubs[id] = stubs
    else:
        crawl.state.stubs.discard(id)


def kindle(crawl: Crawl, item: Item, seconds: int | None = None) -> None:
    """Lights a carried item: fresh, or from its stub with that many seconds left."""
    state = crawl.state
    if seconds is not None:
        stubs = list(state.stubs[item.id])
        stubs.remove(seconds)
        _set_stubs(crawl, item.id, tuple(stubs))
    own = seconds or max(1, item.burns + crawl.number("light_bonus")) * 60
    if not state.flames:
        state.light = own
    state.flames += (Flame(item.id, spare=own - state.light),)
    left = counted(minutes_left(crawl), "minute")
    riding = " It rides along on the same timer." if len(state.flames) > 1 else ""
    crawl.tell(f"{capital(item.the)} catches: {left} of light.{riding}", "light")
    crawl.emit(events.LightLit(item.id))
    triggers.fire(crawl, "light", triggers.Occasion(item=item.id))


@registry.effect(effects.Burn)
def _burn(crawl: Crawl, effect: effects.Burn, scope: Scope) -> None:
    minutes = crawl.amount(effect, effect.burn, scope)
    if in_hand(crawl) and (lost := min(minutes, minutes_left(crawl))) > 0:
        item = crawl.world.items[in_hand(crawl)[0]]
        crawl.tell(f"Your {item.title} loses {counted(lost, 'minute')} of its light.", "light")
    burn(crawl, minutes * 60)


@registry.effect(effects.Douse)
def _douse(crawl: Crawl, effect: effects.Douse, _scope: Scope) -> None:
    if effect.douse and in_hand(crawl):
        douse(crawl)
        crawl.tell("Your light is snuffed out. It can be lit again.", "light")
        gone_out(crawl)


@registry.verb("tick", aside=True)
class Tick(Command, frozen=True):
    """Does nothing, so that a front end can report real time passing at an idle prompt."""

    def run(self, _crawl: Crawl) -> None:
        pass


registry.facts |= {
    "light": minutes_left,
    "dark": is_dark,
    "hour": hour,
    "tagged": lambda crawl, tag: tag.lower() in tags(crawl),
}
