"""Traps. One that has been found is stepped round."""

from rushlight.content import effects
from rushlight.content.text import capital, spaced
from rushlight.game.kernel import events
from rushlight.game.kernel.commands import Step
from rushlight.game.kernel.crawl import Crawl
from rushlight.game.kernel.registry import Registry
from rushlight.game.kernel.scope import Scope
from rushlight.game.rolls import challenges

registry = Registry()


def _key(id: str, where: str) -> str:
    return f"traps.{id}@{where}"


def spring(crawl: Crawl, id: str, where: str) -> bool:
    """Whether it goes off. `where` is its passage, container or room, since it may have several."""
    state, trap, key = crawl.state, crawl.adventure.traps[id], _key(id, where)
    if key in state.done or not crawl.holds(trap.when):
        return False
    if key in state.found:
        crawl.tell("You keep clear of the trap.")
        return False
    if not trap.repeats:
        state.done[key] = True
    crawl.then(GoOff(id))
    return True


def find(crawl: Crawl, id: str, where: str, named: str) -> bool:
    state, trap, key = crawl.state, crawl.adventure.traps[id], _key(id, where)
    if key in state.done or key in state.found or not crawl.holds(trap.when):
        return False
    state.found[key] = True
    sign = crawl.fill(trap.sign) or f"You find a trap on {named}."
    crawl.tell(f"{sign} You can keep clear of it now.", "good")
    crawl.emit(events.Found(key))
    return True


@registry.step("trap")
class GoOff(Step, frozen=True):
    trap: str

    def run(self, crawl: Crawl) -> None:
        trap = crawl.adventure.traps[self.trap]
        crawl.tell(crawl.prose(trap.text) or "A trap!", "bad")
        crawl.emit(events.Acted(trap.origin.key))
        title = capital(spaced(self.trap))
        challenges.face(crawl, challenges.from_trial(crawl, trap, "hazard", title, forced=True))


@registry.effect(effects.Spring)
def _spring(crawl: Crawl, effect: effects.Spring, _scope: Scope) -> None:
    spring(crawl, effect.spring, crawl.state.room)
