"""The Morale Check: once a fight, enemies who are losing may run."""

from rushlight.content import effects
from rushlight.game.encounter import foes
from rushlight.game.items import gear
from rushlight.game.kernel import events
from rushlight.game.kernel.crawl import Crawl
from rushlight.game.kernel.registry import Registry
from rushlight.game.kernel.scope import Scope
from rushlight.game.kernel.state import Foe
from rushlight.game.rolls import rulebook
from rushlight.game.time import light
from rushlight.rules.d20 import figures

registry = Registry()

RULE = "morale-check"


def shakeable(crawl: Crawl) -> list[Foe]:
    return [foe for foe in foes.fighters(crawl) if not figures.is_fearless(crawl, foe)]


def count_heads(crawl: Crawl) -> int:
    """The most that have stood against the party at once in this fight."""
    rulings = crawl.state.rulings
    heads = max(int(rulings.get("fight.heads", 0)), len(foes.fighters(crawl)))
    rulings["fight.heads"] = heads
    return heads


def check(crawl: Crawl) -> None:
    heads, left = count_heads(crawl), foes.fighters(crawl)
    if "fight.morale" in crawl.state.rulings or not (shaken := shakeable(crawl)):
        return
    bloodied = shaken[0].stamina * 2 <= foes.max_stamina(crawl, shaken[0])
    if len(left) * 2 <= heads if heads > 1 else bloodied:
        crawl.state.rulings["fight.morale"] = 1
        if rulebook.perform(crawl, RULE, target=shaken[0].key).stopped:
            crawl.tell("The enemy stands its ground.", "foe")


@registry.effect(effects.Rout)
def _rout(crawl: Crawl, effect: effects.Rout, scope: Scope) -> None:
    """Those who lose their nerve are beaten, and leave what an adventure needs from them."""
    if scope.cause != RULE:
        foes.registry.effects[effects.Rout](crawl, effect, scope)
        return
    top_tier = crawl.amount(effect, effect.rout, scope)
    running = [foe for foe in shakeable(crawl) if crawl.world.profile(foe).tier <= top_tier]
    foes.rout(crawl, running)
    for foe in running:
        crawl.state.slain.add(foe.enemy)
        crawl.emit(events.Defeated(foe.enemy))
        if drops := crawl.world.enemies[foe.enemy].drops:
            gear.put_down(crawl, drops)
            if not light.is_dark(crawl):
                crawl.tell(f"Left behind: {gear.listed(crawl, drops)}.", "things")
        crawl.run(crawl.world.enemies[foe.enemy].defeated)
