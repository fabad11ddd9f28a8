"""How the careful player looks after the hero between fights: light, gear, wounds and sleep."""

from rushlight.content import effects
from rushlight.content.standard import IDS
from rushlight.content.things import Item
from rushlight.game.encounter import foes
from rushlight.game.explore import exits
from rushlight.game.items import arms, gear
from rushlight.game.kernel.crawl import Crawl
from rushlight.game.kernel.registry import Choice
from rushlight.game.time import clocks, light, torches
from rushlight.game.time.torches import Douse, Light
from rushlight.play.frames import Frame
from rushlight.workshop.playtest import judgement
from rushlight.workshop.playtest.itinerary import Itinerary
from rushlight.workshop.playtest.policy import having, usual, vigour

_SLEEP = 480


def tend_light(crawl: Crawl, frame: Frame, aim: Choice | None) -> Choice | None:
    """A light for the dark and for the next room, and none wasted where it is lit."""
    lights = sorted(
        having(frame.choices, "light", "swap"),
        key=lambda choice: _light_cost(crawl, choice),
    )
    way = crawl.place.ways.get(aim.order.ids[1]) if aim and aim.order.tag == "go" else None
    ahead = crawl.world.place(way.to) if way else crawl.place
    minutes = exits.minutes_along(crawl.world, way) or 0 if way else 0
    daylit = light.is_daylit(crawl, ahead)
    lit = ahead.lit if way else light.is_lit(crawl)
    if lit or daylit or not crawl.traits.tags().isdisjoint(("glow", "darksight")):
        if frame.status.dark and not way:
            return next(iter(lights), None)
        return next(iter(having(frame.choices, "douse")), None) if way else None
    for choice in lights:
        if choice.order.tag == "light" or frame.status.light <= max(minutes, 6):
            return choice
    if way and not (frame.status.light or frame.status.dark):
        return _unlisted_light(crawl)
    return None


def _light_cost(crawl: Crawl, choice: Choice) -> int:
    """A stub is used first, and a Supply last."""
    item = crawl.world.items[choice.order.ids[1]]
    source = torches.source_of(crawl, item, fresh=choice.order.tag == "swap")
    return {"stub": 0, "supply": 2}.get(source, 1)


def set_light(crawl: Crawl, burning: bool) -> Choice | None:
    """For a step that can be taken only with a light, or only without."""
    if burning == bool(light.in_hand(crawl)):
        return None
    return _unlisted_light(crawl) if burning else Choice("douse", "", Douse())


def _unlisted_light(crawl: Crawl) -> Choice | None:
    """The choices offer no light for a hidden way, nor for a night that is still to fall."""
    carried = [item.id for item in gear.carried(crawl) if item.burns and not item.fuel]
    for id in (*carried, *([IDS.torch] if gear.SUPPLY in crawl.state.items else [])):
        return Choice(f"light {id}", "", Light(id))
    return None


def heals(item: Item) -> bool:
    return any(isinstance(effect, effects.Heal) for effect in item.use)


def remedy(crawl: Crawl, frame: Frame) -> Choice | None:
    potions = having(frame.choices, "use")
    return next((c for c in potions if heals(crawl.world.items[c.order.ids[1]])), None)


def tend_wounds(crawl: Crawl, frame: Frame, spare: frozenset[str]) -> Choice | None:
    left = vigour(frame)
    if left < 0.55 and (potion := remedy(crawl, frame)):
        return potion
    for choice in having(frame.choices, "first_aid"):
        if left < 0.75 or crawl.rules.harm.is_down(crawl, choice.order.ids[1]):
            return choice
    for choice in having(frame.choices, "rule") if left < 0.65 else ():
        if any(isinstance(e, effects.Heal) for e in crawl.pack.actions[choice.order.ids[1]].do):
            return choice
    for choice in having(frame.choices, "use"):
        item = crawl.world.items[choice.order.ids[1]]
        cures = any(isinstance(effect, effects.Cure) for effect in item.use)
        if cures and not heals(item) and item.id not in spare:
            return choice
    return None


def could_mend(crawl: Crawl, frame: Frame) -> bool:
    """Badly hurt, with nothing for it but sleep."""
    return vigour(frame) < 0.45 and IDS.provision in crawl.state.items and not remedy(crawl, frame)


def bide_time(crawl: Crawl, frame: Frame, itinerary: Itinerary) -> Choice | None:
    """Sleeps when hurt, weary or benighted, and waits for the dawn, if the clocks allow it."""
    place, hour = crawl.place, light.hour(crawl)
    if foes.hostile(crawl):
        return None
    if place.area.wild and light.DAWN - 4 <= hour < light.DAWN:
        wait = judgement.way_to_wait(crawl, frame)
        if wait and _can_wait(crawl, (light.DAWN - hour) * 60, itinerary.minutes_left()):
            return wait
    # On a journey, wounds can mostly wait for the night.
    bearable = 0.35 if place.area.wild else 0.65 if place.safe else 0.45
    hurt = vigour(frame) < bearable and IDS.provision in crawl.state.items
    hurt = hurt and not itinerary.is_downhill()
    benighted = place.area.wild and not light.DAWN - 4 <= hour < light.DUSK
    if (hurt or benighted or _is_weary(crawl)) and _can_wait(
        crawl, _SLEEP, itinerary.minutes_left()
    ):
        return next(iter(having(frame.choices, "rest")), None)
    return None


def _is_weary(crawl: Crawl) -> bool:
    """A clock that sleep empties is about to fill."""
    return any(
        isinstance(effect, effects.Reset)
        and (clock := crawl.adventure.clocks[effect.reset]).danger
        and 0 < clocks.filled(crawl, clock.id) >= clock.segments - 1
        for effect in crawl.adventure.adventure.rest
    )


def _can_wait(crawl: Crawl, minutes: int, minutes_to_go: int) -> bool:
    """Whether there would still be time to finish afterwards, with some to spare."""
    state = crawl.state
    until = state.minute + minutes + int(1.2 * minutes_to_go) + 30
    for clock in clocks.visible(crawl):
        if judgement.is_fatal(clock) and crawl.holds(clock.when):
            ticks = until // clock.every - state.minute // clock.every + 1 if clock.every else 0
            for effect in judgement.likely(crawl, crawl.adventure.adventure.rest):
                if isinstance(effect, effects.Tick) and effect.tick == clock.id:
                    ticks += judgement.amount(crawl, effect.by)
            if clocks.filled(crawl, clock.id) + ticks >= clock.segments:
                return False
    return True


def make_camp(crawl: Crawl, frame: Frame) -> Choice:
    choices = frame.choices
    if douse := having(choices, "douse"):
        return douse[0]
    for bar in having(choices, "bar"):
        if bar.order.ids[1] != gear.SUPPLY or crawl.state.items[gear.SUPPLY] > 1:
            return bar
    feasts = [choice for choice in having(choices, "rule") if _is_feast(crawl, choice)]
    return feasts[0] if feasts and vigour(frame) < 0.7 else usual(frame)


def _is_feast(crawl: Crawl, rest: Choice) -> bool:
    done = crawl.pack.actions[rest.order.ids[1]].do
    return any(isinstance(effect, effects.Take) and effect.count > 1 for effect in done)


def worth(crawl: Crawl, item: Item, *, carried: bool = False) -> float:
    """What it is good for, beside the rest of the pack. 0 is dead weight."""
    count = crawl.state.items.get(item.id, 0) + (not carried)
    others = [each for each in gear.carried(crawl) if each.id != item.id or count > 1]
    good = 0.0
    if item.damage and not item.burns and "thrown" not in item.tags:
        rivals = [o for o in others if o.damage and not o.burns and not arms.is_missile(o)]
        best = max((arms.mean_damage(crawl, each) for each in rivals), default=0)
        good += 8 if arms.mean_damage(crawl, item) > best else 1 * carried
    if item.armour:
        worn = max((gear.ARMOURS.index(each.armour) for each in others if each.armour), default=0)
        good += 7 * (gear.ARMOURS.index(item.armour) > worn)
    good += 6 * (item.shield and not any(each.shield for each in others))
    good += 9 * heals(item) + 5 * ("medicine" in item.tags) + 4 * bool(item.helps)
    good += 4 * (bool(item.burns) or item.id in (gear.SUPPLY, IDS.provision))
    good += 3 * ("thrown" in item.tags or any(each.fuel == item.id for each in others))
    return good + 20 * (item.id in light.in_hand(crawl) and count == 1)


def tend_pack(
    crawl: Crawl, frame: Frame, needed: frozenset[str], dropped: set[str]
) -> Choice | None:
    """Sheds the least useful thing when encumbered, and picks up what is useful and fits."""
    items = crawl.world.items
    drops = [
        choice for choice in having(frame.choices, "drop") if choice.order.ids[1] not in needed
    ]
    if drops:
        least = min(
            drops, key=lambda choice: worth(crawl, items[choice.order.ids[1]], carried=True)
        )
        dropped.add(least.order.ids[1])
        return least
    for choice in having(frame.choices, "take"):
        item = items[choice.order.ids[1]]
        if item.taken or item.id in dropped or not (good := worth(crawl, item)):
            continue
        if good > 5 or gear.load(crawl) + gear.slots(item) <= gear.capacity(crawl):
            return choice
    return None
