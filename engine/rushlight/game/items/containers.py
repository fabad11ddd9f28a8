"""Opening containers, and locks that give way to magic."""

from collections.abc import Callable
from functools import partial
from typing import ClassVar

from rushlight.content import effects
from rushlight.content.adventure import Feature
from rushlight.content.passages import Way
from rushlight.content.text import capital
from rushlight.game.explore import exits, rooms, traps
from rushlight.game.explore.locks import unlock
from rushlight.game.items import gear
from rushlight.game.kernel import events, triggers
from rushlight.game.kernel.commands import Command, Step
from rushlight.game.kernel.crawl import Crawl
from rushlight.game.kernel.machine import HERO_TURN
from rushlight.game.kernel.nouns import Noun, noun
from rushlight.game.kernel.registry import Choice, Refused, Registry
from rushlight.game.kernel.scope import Scope
from rushlight.game.time import rounds

registry = Registry()


def _openable(crawl: Crawl) -> list[Noun]:
    found = [noun(feature) for feature in rooms.features(crawl)]
    for way in rooms.known_ways(crawl):
        aliases = (way.direction, "door" if way.name or rooms.is_locked(crawl, way) else "")
        found.append(Noun(f"way:{way.direction}", way.name or way.direction, aliases))
    return found


@registry.verb(
    "open",
    HERO_TURN,
    words=("open", "unlock"),
    nouns=_openable,
    tools=gear.carried_nouns,
    missing="You see no '{}' to open here.",
    help="open a chest or the like",
)
class Open(Command, frozen=True):
    what: str
    key: str = ""

    def run(self, crawl: Crawl) -> None:
        if self.what.startswith("way:"):
            _open_door(crawl, exits.usable_way(crawl, self.what.removeprefix("way:")))
            return
        feature = crawl.place.room.features[self.what]
        if feature.holds and not rooms.is_shut(crawl, feature):
            rooms.tell_contents(crawl, feature)
            return
        if not rooms.is_shut(crawl, feature):
            why = "is open already" if feature.container else "does not open"
            raise Refused(f"{capital(feature.the)} {why}.")
        if rooms.is_fast(crawl, feature):
            if not rooms.has_keys(crawl, feature.key):
                may_try = feature.improvise and crawl.adventure.adventure.improvise
                hint = f" You could 'try force {feature.title}' or 'try pick {feature.title}'."
                raise Refused(f"{capital(feature.the)} is locked.{hint if may_try else ''}")
            crawl.tell(f"You unlock it with {gear.named(crawl, feature.key)}.")
        lift_lid(crawl, feature)
        rounds.moment(crawl)


def _open_door(crawl: Crawl, way: Way) -> None:
    if not rooms.is_locked(crawl, way):
        raise Refused(f"It is not locked. Type 'go {way.direction}'.")
    crawl.tell(f"You unlock the way {way.direction} with {gear.named(crawl, way.keys)}.")
    unlock(crawl, way.passage)
    rounds.moment(crawl)


def lift_lid(crawl: Crawl, feature: Feature) -> None:
    key = feature.origin.key
    triggers.fire(crawl, "open", triggers.Occasion(thing=feature))
    crawl.state.done[f"{key}.opened"] = True
    crawl.emit(events.Acted(f"{key}.opened"))
    crawl.tell(f"You open {feature.the}.")
    if feature.trap:
        traps.spring(crawl, feature.trap, key)
    crawl.then(LookInside(key, crawl.state.room))


@registry.step("look_inside")
class LookInside(Step, frozen=True):
    inevitable: ClassVar[bool] = True

    key: str
    room: str

    def run(self, crawl: Crawl) -> None:
        feature: Feature = crawl.world.find(self.key)
        if feature.items:
            gear.put_down(crawl, feature.items, self.room)
            if feature.holds:
                crawl.state.stowed[self.key] = feature.items
            crawl.tell(f"Inside: {gear.listed(crawl, feature.items)}.", "things")
        elif not feature.opened:
            crawl.tell("It is empty.")
        crawl.run(feature.opened)


@registry.offer("open", "crawl", "fight", rank=33, where=rooms.has_features)
def open_choices(crawl: Crawl) -> list[Choice]:
    return [
        Choice(f"open {feature.id}", f"Open {feature.the}", Open(feature.id))
        for feature in rooms.features(crawl)
        if rooms.is_shut(crawl, feature)
        and (not rooms.is_fast(crawl, feature) or rooms.has_keys(crawl, feature.key))
    ]


def locks(crawl: Crawl) -> list[Way | Feature]:
    """The locked ways and containers that the hero knows of here."""
    shut = [f for f in rooms.features(crawl) if rooms.is_shut(crawl, f) and rooms.is_fast(crawl, f)]
    return [*(way for way in rooms.known_ways(crawl) if rooms.is_locked(crawl, way)), *shut]


def lock_name(lock: Way | Feature) -> str:
    if isinstance(lock, Feature):
        return lock.the
    return f"the {lock.name}" if lock.name else f"the way {lock.direction}"


def lock_tier(crawl: Crawl, lock: Way | Feature) -> int:
    return crawl.number("lock_tier") if lock.tier is None else lock.tier


def may_tamper(crawl: Crawl, lock: Way | Feature) -> bool:
    return lock.improvise and crawl.adventure.adventure.improvise


def break_lock(crawl: Crawl, lock: Way | Feature) -> None:
    crawl.tell(f"The lock on {lock_name(lock)} gives.", "good")
    unlock(crawl, lock.passage if isinstance(lock, Way) else lock.origin.key)


@registry.effect(effects.Unbar)
def _unbar(crawl: Crawl, effect: effects.Unbar, scope: Scope) -> None:
    top_tier = crawl.amount(effect, effect.unbar, scope)
    for lock in locks(crawl):
        if may_tamper(crawl, lock) and lock_tier(crawl, lock) <= top_tier:
            break_lock(crawl, lock)
        else:
            crawl.tell(f"The lock on {lock_name(lock)} holds.")


def _how_many(things: Callable[[Crawl, str], list[str]], crawl: Crawl, subject: str) -> int:
    id, _, room = subject.partition(".")
    return things(crawl, room or crawl.state.room).count(id)


registry.facts |= {
    "lies": lambda crawl, subject: _how_many(rooms.lying_in, crawl, subject) > 0,
    "stowed": lambda crawl, subject: _how_many(rooms.stowed_in, crawl, subject) > 0,
    "count_stowed": partial(_how_many, rooms.stowed_in),
}
