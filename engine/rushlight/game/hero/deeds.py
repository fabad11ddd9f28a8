"""What the world remembers of a hero."""

import re

from rushlight.content import effects
from rushlight.content.memory import Deed
from rushlight.game.kernel.crawl import Crawl
from rushlight.game.kernel.registry import Registry
from rushlight.game.kernel.scope import Scope

registry = Registry()

NEWS = "now-"
"""A deed whose id starts so is forgotten after one adventure."""
_IN_TOWN, _IN_THIS_RUN = "did.", "deeds."


def earlier(crawl: Crawl) -> dict[str, str]:
    """Those done before this adventure began, in town too, each with its words."""
    carried = crawl.world.carried
    return getattr(carried, "did", {}) | _marked(crawl, _IN_TOWN, carried.deeds)


def after_winning(crawl: Crawl) -> dict[str, str]:
    """Every win is two deeds as well: the adventure's id, and that with the ending's."""
    adventure, ending = crawl.adventure, crawl.adventure.endings[crawl.state.ending]
    id = "-".join(re.findall(r"\w+", adventure.id))
    found = {deed: text for deed, text in earlier(crawl).items() if not deed.startswith(NEWS)}
    found[id] = f"{adventure.title}: {ending.name or 'Victory'}."
    return found | {f"{id}-{ending.id}": ""} | _marked(crawl, _IN_THIS_RUN, adventure.deeds)


def _marked(crawl: Crawl, prefix: str, declared: dict[str, Deed]) -> dict[str, str]:
    return {id: deed.text for id, deed in declared.items() if prefix + id in crawl.state.done}


@registry.effect(effects.Record)
def _record(crawl: Crawl, effect: effects.Record, _scope: Scope) -> None:
    crawl.state.done[(_IN_THIS_RUN if crawl.state.room else _IN_TOWN) + effect.deed] = True


def _did(crawl: Crawl, id: str) -> bool:
    return id in getattr(crawl.world.carried, "did", ()) or _IN_TOWN + id in crawl.state.done


registry.facts |= {"did": _did}
