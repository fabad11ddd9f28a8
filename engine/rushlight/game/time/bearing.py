"""A light that the hero has no hand for: on the ground, or with a companion."""

from rushlight.content.text import listing
from rushlight.game.hero import party
from rushlight.game.items import gear, hands
from rushlight.game.kernel import events
from rushlight.game.kernel.crawl import Crawl
from rushlight.game.kernel.state import HERO, Challenge
from rushlight.game.kernel.throws import shown
from rushlight.game.time import light

_KICK = "kicked-light"


def words(crawl: Crawl) -> str:
    """`torch and sword`, and where the light is if it is not among them."""
    said = listing(hands.names(crawl)) or "nothing"
    if light.in_hand(crawl) and not hands.own_light(crawl):
        return f"{said}; {party.name(crawl, hands.bearer(crawl))} has the light"
    return f"{said}; your light is on the ground" if crawl.state.set_down else said


def take_up(crawl: Crawl, challenge: Challenge) -> None:
    """The weapon of an attack comes to hand, and the light makes room for it."""
    if challenge.who != HERO:
        return
    weapon = crawl.world.items.get(challenge.about[1])
    if weapon is None or "thrown" in weapon.tags:
        return
    crawl.state.drawn = weapon.id
    if hands.crowds_out_light(crawl, weapon):
        set_down(crawl)


def set_down(crawl: Crawl) -> None:
    state, lights = crawl.state, light.in_hand(crawl)
    for id in lights:
        gear.lose(crawl, id)
        light.carry_flame(crawl, id, "", state.room)
    gear.put_down(crawl, lights)
    state.dropped[state.room] = (*state.dropped.get(state.room, ()), *lights)
    state.set_down = (state.room, *lights)
    risk = "It" if _is_sheltered(crawl) else "A blow may put it out, and it"
    crawl.tell(f"You set down {gear.named(crawl, lights)}. {risk} stays if you run.", "light")


def _is_sheltered(crawl: Crawl) -> bool:
    return any(crawl.world.items[id].fuel for id in crawl.state.set_down[1:])


def pick_up(crawl: Crawl) -> list[str]:
    """What was set down, as far as it is still there."""
    state, found = crawl.state, []
    room, *lights = state.set_down
    state.set_down = ()
    for id in lights:
        if id in gear.floor(crawl, room):
            state.floors[room] = gear.without(gear.floor(crawl, room), id)
            state.dropped[room] = gear.without(state.dropped.get(room, ()), id)
            light.carry_flame(crawl, id, room, "")
            gear.gain(crawl, id)
            found.append(id)
    return found


def take_stock(crawl: Crawl) -> None:
    state = crawl.state
    if state.bearer:
        _mind_bearer(crawl)
    if state.set_down:
        _mind_light(crawl)
    if not state.stance:
        state.drawn = ""


def _mind_light(crawl: Crawl) -> None:
    """A light on the ground is at the mercy of the fight, and is picked up once that is over."""
    state = crawl.state
    if state.set_down[0] != state.room:
        if any(flame.room == state.set_down[0] for flame in state.flames):
            crawl.tell("You have left your light behind.", "light")
        state.set_down = ()
    elif not state.stance:
        if found := pick_up(crawl):
            crawl.tell(f"You pick up {gear.named(crawl, found)}.", "light")
    elif _is_in_the_way(crawl):
        faces = crawl.roll(_KICK, 1)
        if faces[0] > crawl.number("kicked_light_fails"):
            crawl.tell(f"The light at your feet: {shown(faces)} It burns on.", "roll")
            return
        crawl.tell(f"The light at your feet: {shown(faces)} You stumble, and it is out.", "roll")
        for id in pick_up(crawl):
            light.put_out(crawl, id)
        light.gone_out(crawl)


def _is_in_the_way(crawl: Crawl) -> bool:
    """The hero has just been hurt, over a naked flame that has not been rolled for yet."""
    state, happened = crawl.state, crawl.events
    return (
        any(isinstance(event, events.Harmed) and event.who == HERO for event in happened)
        and not any(isinstance(e, events.Rolled) and e.purpose == _KICK for e in happened)
        and not _is_sheltered(crawl)
        and any(light.flame_of(crawl, id, state.room) for id in state.set_down[1:])
    )


def can_bear(crawl: Crawl, who: str) -> bool:
    companion = crawl.world.companions[who]
    up = companion.hireling or not crawl.rules.harm.is_down(crawl, who)
    return who in crawl.state.party and up and hands.has_hands(crawl, companion)


def _mind_bearer(crawl: Crawl) -> None:
    """Whoever goes down with the light drops it, and the hero takes it back."""
    state = crawl.state
    if state.bearer == HERO or can_bear(crawl, state.bearer):
        return
    dropped, state.bearer = state.bearer in state.party and light.in_hand(crawl), ""
    if dropped:
        faces = crawl.roll("dropped-light", 1)
        out = faces[0] <= crawl.number("dropped_light_fails")
        crawl.tell(f"The light falls: {shown(faces)} It {'goes out' if out else 'lives'}.", "roll")
        if out:
            light.douse(crawl)
            light.gone_out(crawl)
