"""What a watchful hero can learn of the enemies beyond this room."""

from rushlight.content.text import capital, listing
from rushlight.game.encounter import foes
from rushlight.game.explore import rooms
from rushlight.game.kernel.crawl import Crawl


def tell_beyond(crawl: Crawl, *, named: bool) -> None:
    """Which known ways have enemies behind them, and if `named`, who they are."""
    clear = True
    for way in rooms.known_ways(crawl):
        if lurking := foes.here(crawl, way.to):
            clear, ids = False, [foe.enemy for foe in lurking]
            who = [crawl.world.enemies[id].some(ids.count(id)) for id in dict.fromkeys(ids)]
            signs = f"signs of {listing(who)}" if named else "signs of something alive"
            crawl.tell(f"{capital(way.direction)}: {signs}.", "omen")
    if clear:
        crawl.tell("There is no sign of anything lying in wait nearby.")
