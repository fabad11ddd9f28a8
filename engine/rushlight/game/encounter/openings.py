"""What abilities and treasures can ask about a fight, and how they break a move."""

from rushlight.content import effects
from rushlight.game.encounter import foes, intents
from rushlight.game.kernel.crawl import Crawl
from rushlight.game.kernel.registry import Registry
from rushlight.game.kernel.scope import Scope

registry = Registry()


@registry.effect(effects.Foil)
def _foil(crawl: Crawl, effect: effects.Foil, _scope: Scope) -> None:
    if effect.foil and (coming := intents.pending(crawl)):
        intents.break_off(crawl, coming[0])
        # The hero may still have their turn, and no other move is to fill it.
        crawl.state.lull = max(1, crawl.state.lull)


registry.facts |= {
    "foretold": lambda crawl: intents.pending(crawl) is not None,
    "holding": lambda crawl: bool(crawl.state.ground),
    "facing": lambda crawl, tag: any(
        tag.lower() in crawl.world.enemies[foe.enemy].tags for foe in foes.hostile(crawl)
    ),
}
