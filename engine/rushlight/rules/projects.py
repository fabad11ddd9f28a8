"""Long-term projects: clocks that the hero works at in town."""

from collections.abc import Callable

from rushlight.game import rulebook, solo
from rushlight.game.crawl import Crawl
from rushlight.game.playbook import Playbook, Refused


def verbs(pay: Callable[[Crawl], None]) -> Playbook:
    """`pay` takes what one spell of work costs. The pack's `project` action rolls for it."""
    plays = Playbook()

    @plays.verb(
        "project",
        ("town",),
        words=("project",),
        text=True,
        aside=True,
        help="start a long-term clock: 'project 8 Buy the mill'",
    )
    def start(crawl: Crawl, text: str) -> None:
        solo.start_clock(crawl, text, project=True)

    @plays.verb("work", ("town",), words=("work on", "work"), text=True, help="advance a project")
    def work(crawl: Crawl, text: str) -> None:
        name = solo.own_clock(crawl, text)
        if (clock := crawl.state.own_clocks[name]).filled >= clock.segments:
            raise Refused(f"'{name}' is complete already.")
        pay(crawl)
        best = max(crawl.state.skills.values(), default=0)
        verdict = rulebook.perform(crawl, "project", rating=best)
        solo.advance(crawl, name, crawl.lookup("project_ticks", verdict.outcome, 0))

    return plays
