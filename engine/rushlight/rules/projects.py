"""Long-term projects: clocks that the hero works at in town."""

from collections.abc import Callable

from rushlight.game.aids import solo
from rushlight.game.kernel.crawl import Crawl
from rushlight.game.kernel.registry import Refused, Registry
from rushlight.game.rolls import rulebook


def verbs(pay: Callable[[Crawl], None]) -> Registry:
    """`pay` takes what one spell of work costs. The pack's `project` action rolls for it."""
    registry = Registry()

    @registry.verb(
        "project",
        ("town",),
        words=("project",),
        text=True,
        aside=True,
        help="start a long-term clock: 'project 8 Buy the mill'",
    )
    def start(crawl: Crawl, text: str) -> None:
        solo.start_clock(crawl, text, project=True)

    @registry.verb(
        "work", ("town",), words=("work on", "work"), text=True, help="advance a project"
    )
    def work(crawl: Crawl, text: str) -> None:
        name = solo.own_clock(crawl, text)
        if (clock := crawl.state.own_clocks[name]).filled >= clock.segments:
            raise Refused(f"'{name}' is complete already.")
        pay(crawl)
        best = max(crawl.state.skills.values(), default=0)
        verdict = rulebook.perform(crawl, "project", rating=best)
        solo.advance(crawl, name, crawl.lookup("project_ticks", verdict.outcome, 0))

    return registry
