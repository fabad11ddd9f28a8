"""Sneaking, fleeing, parleying and scattering, and what comes of them."""

from msgspec import structs

from rushlight.content.text import capital
from rushlight.game.encounter import attacking, foes, openings, risks
from rushlight.game.explore import travel
from rushlight.game.kernel.commands import Command, Step
from rushlight.game.kernel.crawl import Crawl
from rushlight.game.kernel.machine import HERO_TURN
from rushlight.game.kernel.registry import Refused, Registry
from rushlight.game.kernel.state import Challenge, Result
from rushlight.game.rolls import challenges
from rushlight.game.time import rounds

registry = Registry(openings.registry)


@registry.step("slip_away")
class SlipAway(Step, frozen=True):
    heading: str

    def run(self, crawl: Crawl) -> None:
        challenges.face(crawl, risks.leaving(crawl, self.heading), at_once=True)


@registry.finisher("sneak")
def _sneaked(crawl: Crawl, challenge: Challenge, result: Result) -> None:
    if not result.success:
        crawl.rules.turns.press(crawl)
        return
    crawl.tell("You slip by unseen." if challenge.perils else "")
    travel.pass_through(crawl, crawl.place.ways[challenge.about[0]])
    if result.slow:
        crawl.then(rounds.Round())


@registry.finisher("flee")
def _fled(crawl: Crawl, challenge: Challenge, result: Result) -> None:
    way = crawl.place.ways[challenge.about[0]]
    following = crawl.rules.melee.break_away(crawl, challenge, result)
    roused = [structs.replace(foe, temper=foe.temper or "roused") for foe in following]
    foes.relocate(crawl, roused, way.to)
    travel.pass_through(crawl, way)


@registry.verb(
    "parley", ("fight",), words=("parley", "negotiate"), help="talk your way out of a fight"
)
class Parley(Command, frozen=True):
    def run(self, crawl: Crawl) -> None:
        if not risks.listeners(crawl):
            raise Refused("Nothing here can be reasoned with.")
        challenges.face(crawl, risks.parley(crawl), at_once=True)


@registry.finisher("parley")
def _parleyed(crawl: Crawl, challenge: Challenge, result: Result) -> None:
    if result.success:
        foes.calm(crawl, risks.listeners(crawl))
    else:
        crawl.encounter.engage()
    crawl.rules.turns.end_move(crawl, challenge, result)


@registry.verb("scatter", HERO_TURN)
class Scatter(Command, frozen=True):
    key: str

    def run(self, crawl: Crawl) -> None:
        challenges.face(
            crawl, risks.scatter(crawl, attacking.target(crawl, self.key)), at_once=True
        )


@registry.finisher("scatter")
def _scattered(crawl: Crawl, challenge: Challenge, result: Result) -> None:
    if result.success and (foe := foes.get(crawl, challenge.about[0])):
        crawl.tell(f"{capital(foes.the(crawl, foe))} is kicked all over the floor.", "good")
        for each in foes.here(crawl):
            if each.key == foe.key or each.toward:
                foes.update(crawl, each, toward=0, dazed=2)
    crawl.rules.turns.end_move(crawl, challenge, result)
