"""The map of a run in progress."""

from rushlight.game.kernel.crawl import Crawl
from rushlight.workshop.maps.charts import Chart, chart


def explored(crawl: Crawl) -> Chart:
    """The map as the hero knows it. A room only ever entered in the dark has no name yet."""
    state = crawl.state
    locks = {
        fast: [key for key, now in state.locks.items() if now is fast] for fast in (False, True)
    }
    unseen = state.visits.keys() - state.seen.keys()
    return chart(
        crawl.adventure, state.visits, state.found, locks[False], state.room, locks[True], unseen
    )
