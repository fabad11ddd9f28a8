"""What can be done only so often. No time passes in a fight, so a minute means once a fight."""

from rushlight.content import effects
from rushlight.content.fields import Model
from rushlight.game.kernel.crawl import Crawl
from rushlight.game.kernel.registry import Registry
from rushlight.game.kernel.scope import Scope

registry = Registry()


def is_ready(crawl: Crawl, what: Model) -> bool:
    return crawl.state.minute >= int(crawl.state.rulings.get(f"ready.{what.origin.key}", 0))


def spend(crawl: Crawl, what: Model, minutes: int) -> None:
    crawl.state.rulings[f"ready.{what.origin.key}"] = crawl.state.minute + minutes


@registry.effect(effects.Every)
def _every(crawl: Crawl, effect: effects.Every, scope: Scope) -> None:
    if is_ready(crawl, effect):
        spend(crawl, effect, effect.every)
        crawl.run(effect.then, scope)
