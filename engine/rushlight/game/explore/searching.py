"""Searching a room for what is hidden."""

from msgspec import structs

from rushlight.content import effects
from rushlight.game.explore import locks, rooms, traps
from rushlight.game.items import gear
from rushlight.game.kernel import events, triggers
from rushlight.game.kernel.commands import Command
from rushlight.game.kernel.crawl import Crawl
from rushlight.game.kernel.machine import HERO_TURN
from rushlight.game.kernel.registry import Choice, Refused, Registry
from rushlight.game.kernel.scope import Scope
from rushlight.game.kernel.state import Challenge, Result
from rushlight.game.rolls import challenges
from rushlight.game.time import light, rounds

registry = Registry()


def _key(crawl: Crawl) -> str:
    return f"rooms.{crawl.state.room}.searched"


@registry.verb(
    "search",
    HERO_TURN,
    words=("search",),
    text=True,
    help="spend a round looking for hidden ways, things and traps",
)
class Search(Command, frozen=True):
    where: str = ""

    def run(self, crawl: Crawl) -> None:
        if light.is_dark(crawl):
            raise Refused("It is too dark to search. Make a light first.")
        triggers.fire(crawl, "search")
        trial = crawl.place.room.search
        if trial and _key(crawl) not in crawl.state.done and crawl.holds(trial.when):
            challenge = challenges.from_trial(
                crawl, trial, "search", "Search", who=crawl.state.actor
            )
            if trial.approach is None:
                challenge = structs.replace(challenge, approach="notice")
            challenges.face(crawl, challenge)
            return
        if not trial:
            crawl.state.done[_key(crawl)] = True
        if not uncover(crawl):
            crawl.tell("You search, and find nothing hidden.")
        rounds.spend(crawl)


@registry.finisher("search")
def _searched(crawl: Crawl, challenge: Challenge, result: Result) -> None:
    trial = crawl.world.find(challenge.about[0])
    if result.success:
        crawl.state.done[_key(crawl)] = True
        crawl.tell(crawl.prose(trial.text))
        if not (uncover(crawl) or trial.text or trial.do):
            crawl.tell("You search, and find nothing hidden.")
    challenges.play_out(crawl, challenge, result)
    for _ in range(1 + result.slow):
        rounds.spend(crawl)


def uncover(crawl: Crawl) -> bool:
    """Finds everything hidden here, and says whether there was anything."""
    state, room = crawl.state, crawl.place.room
    before = len(crawl.events)
    for way in crawl.place.ways.values():
        if way.exit.hidden and way.exit.searchable:
            locks.reveal(crawl, way)
        if way.exit.trap and (way.exit.searchable or way.passage in state.found):
            traps.find(crawl, way.exit.trap, way.passage, f"the way {way.direction}")
    for feature in room.features.values():
        key = feature.origin.key
        if not crawl.holds(feature.when):
            continue
        if feature.hidden and key not in state.found:
            state.found[key] = True
            crawl.tell(f"You find {feature.some()}.", "good")
            crawl.emit(events.Found(key))
        if feature.trap and rooms.is_shut(crawl, feature):
            traps.find(crawl, feature.trap, key, feature.the)
    cache = f"rooms.{room.id}.hidden_items"
    if room.hidden_items and cache not in state.found:
        state.found[cache] = True
        gear.put_down(crawl, room.hidden_items)
        crawl.tell(f"You turn up {gear.listed(crawl, room.hidden_items)}.", "good")
        crawl.emit(events.Found(cache))
    return len(crawl.events) > before


@registry.offer("search", "crawl", rank=80)
def search_choice(crawl: Crawl) -> tuple[Choice, ...]:
    if light.is_dark(crawl):
        return ()
    return _AGAIN if _key(crawl) in crawl.state.done else _SEARCH


_SEARCH = (Choice("search", "Search", Search()),)
_AGAIN = (Choice("search", "Search again", Search()),)


@registry.effect(effects.Uncover)
def _uncover(crawl: Crawl, effect: effects.Uncover, _scope: Scope) -> None:
    if effect.uncover and not uncover(crawl):
        crawl.tell("Nothing is hidden here.")
