"""Locking, unlocking and finding the ways between rooms."""

from rushlight.content import effects
from rushlight.content.directions import direction
from rushlight.content.passages import Way
from rushlight.game.explore import rooms
from rushlight.game.kernel import events
from rushlight.game.kernel.crawl import Crawl
from rushlight.game.kernel.registry import Registry
from rushlight.game.kernel.scope import Scope

registry = Registry()


def named_way(crawl: Crawl, exit: str) -> Way:
    """The way that content names as `room.direction`."""
    room, _, heading = exit.partition(".")
    return crawl.world.ways[room][direction(heading)]


def unlock(crawl: Crawl, key: str) -> None:
    crawl.state.locks[key] = False
    crawl.emit(events.Unlocked(key))


@registry.effect(effects.Unlock)
def _unlock(crawl: Crawl, effect: effects.Unlock, _scope: Scope) -> None:
    way = named_way(crawl, effect.unlock)
    if way.exit.hidden and way.passage not in crawl.state.found:
        crawl.state.locks[way.passage] = False
    elif rooms.is_locked(crawl, way):
        unlock(crawl, way.passage)


@registry.effect(effects.Lock)
def _lock(crawl: Crawl, effect: effects.Lock, _scope: Scope) -> None:
    crawl.state.locks[named_way(crawl, effect.lock).passage] = True


def reveal(crawl: Crawl, way: Way) -> bool:
    if way.passage in crawl.state.found:
        return False
    crawl.state.found[way.passage] = True
    crawl.emit(events.Found(way.passage))
    if way.room == crawl.state.room:
        crawl.tell(f"You find a hidden way: {rooms.exit_words(crawl, way)}.", "good")
    return True


@registry.effect(effects.Reveal)
def _reveal(crawl: Crawl, effect: effects.Reveal, _scope: Scope) -> None:
    reveal(crawl, named_way(crawl, effect.reveal))


registry.facts["open"] = lambda crawl, exit: not rooms.is_locked(crawl, named_way(crawl, exit))
