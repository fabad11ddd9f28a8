"""Enemies that walk a route. Those of a kind that are on it keep together."""

from rushlight.content.text import capital
from rushlight.content.things import Enemy
from rushlight.game.encounter import foes
from rushlight.game.explore import people
from rushlight.game.kernel import events
from rushlight.game.kernel.crawl import Crawl
from rushlight.game.kernel.state import Foe
from rushlight.game.time import light


def walk(crawl: Crawl, since: int) -> None:
    """Each whose stay has ended since that minute goes where the hour would have it."""
    for enemy in crawl.world.patrols:
        if (stop := crawl.state.minute // enemy.every) == since // enemy.every:
            continue
        end = enemy.route[stop % len(enemy.route)]
        for start in dict.fromkeys(room for room in enemy.route if room != end):
            walkers = foes.of_kind(crawl, enemy.id, start)
            if walkers and not (start == crawl.state.room and _is_held(crawl, walkers)):
                foes.relocate(crawl, walkers, end, start)
                tell_walk(crawl, enemy, len(walkers), start, end)


def has_walked(crawl: Crawl, kind: str, leaves: str = "") -> bool:
    """Whether it has come here; or given a room, whether it has left that."""
    return bool(foes.of_kind(crawl, kind, leaves)) != bool(leaves)


def _is_held(crawl: Crawl, walkers: list[Foe]) -> bool:
    """By a hero who has just walked in, is talking to it, or has it to fight."""
    state = crawl.state
    if state.talking == walkers[0].enemy or events.Moved(state.room) in crawl.events:
        return True
    return state.stance != "unaware" and any(foe in walkers for foe in foes.fighters(crawl))


def tell_walk(crawl: Crawl, enemy: Enemy, count: int, start: str, end: str) -> None:
    if crawl.state.room not in (start, end):
        return
    comes = end == crawl.state.room
    if crawl.asleep or light.is_dark(crawl):
        crawl.tell("Something is here with you in the dark." if comes else "", "foe")
        return
    who = enemy.some(count) if comes or count > 1 else enemy.the
    crawl.tell(f"{capital(who)} {people.passage(crawl, start, end, count)}.", "foe")
