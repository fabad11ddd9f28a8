"""The Morale Check: once a fight, enemies who are losing may run."""

from rushlight.game.encounter import foes, wounds
from rushlight.game.kernel.crawl import Crawl
from rushlight.game.kernel.state import Foe
from rushlight.game.rolls import rulebook
from rushlight.rules.d20 import figures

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


def break_ranks(crawl: Crawl, top_tier: int) -> None:
    """Those who lose their nerve are beaten."""
    running = [foe for foe in shakeable(crawl) if crawl.world.profile(foe).tier <= top_tier]
    foes.rout(crawl, running)
    for foe in running:
        wounds.count_defeated(crawl, foe)
