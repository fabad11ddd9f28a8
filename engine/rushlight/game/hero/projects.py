"""Long-term projects: clocks that the hero works at in town."""

from rushlight.game.aids import solo
from rushlight.game.kernel.commands import Command
from rushlight.game.kernel.crawl import Crawl
from rushlight.game.kernel.registry import Refused, Registry
from rushlight.game.rolls import rulebook

registry = Registry()


@registry.verb(
    "project",
    ("town",),
    words=("project",),
    text=True,
    aside=True,
    help="start a long-term clock: 'project 8 Buy the mill'",
)
class StartProject(Command, frozen=True):
    text: str

    def run(self, crawl: Crawl) -> None:
        solo.start_clock(crawl, self.text, project=True)


@registry.verb("work", ("town",), words=("work on", "work"), text=True, help="advance a project")
class Work(Command, frozen=True):
    text: str

    def run(self, crawl: Crawl) -> None:
        name = solo.own_clock(crawl, self.text)
        if (clock := crawl.state.own_clocks[name]).filled >= clock.segments:
            raise Refused(f"'{name}' is complete already.")
        crawl.rules.downtime.pay_for_work(crawl)
        best = max(crawl.state.skills.values(), default=0)
        verdict = rulebook.perform(crawl, "project", rating=best)
        solo.advance(crawl, name, crawl.lookup("project_ticks", verdict.outcome, 0))
