"""The effects that bring enemies on, send them off, or act on them."""

from rushlight.content import effects
from rushlight.content.standard import IDS
from rushlight.content.text import capital
from rushlight.game.encounter import foes, intents
from rushlight.game.items import gear
from rushlight.game.kernel import events
from rushlight.game.kernel.crawl import Crawl
from rushlight.game.kernel.registry import Registry
from rushlight.game.kernel.scope import Scope
from rushlight.game.kernel.state import STANDARD
from rushlight.game.time import light

registry = Registry()


@registry.effect(effects.Spawn)
def _spawn(crawl: Crawl, effect: effects.Spawn, _scope: Scope) -> None:
    foes.spawn(crawl, effect.spawn, effect.count, effect.room)


@registry.effect(effects.Wander)
def _wander(crawl: Crawl, effect: effects.Wander, _scope: Scope) -> None:
    foes.spawn(crawl, crawl.draw("wandering", crawl.place.wandering or IDS.strays), effect.wander)


@registry.effect(effects.Banish)
def _banish(crawl: Crawl, effect: effects.Banish, _scope: Scope) -> None:
    banished = [foe for foe in foes.here(crawl, effect.room) if foe.enemy == effect.banish]
    foes.remove(crawl, banished, effect.room)


@registry.effect(effects.Strike)
def _strike(crawl: Crawl, effect: effects.Strike, scope: Scope) -> None:
    for aimed in foes.aimed_at(crawl, scope, effect.all):
        foes.provoke(crawl, aimed)
        if foe := foes.get(crawl, aimed.key):
            level = scope.inputs.get("level", STANDARD)
            crawl.rules.harm.strike(crawl, foe, (effect.strike,), level, effect.tags)
            intents.interrupt(crawl, foe.key, 0, effect.tags)


@registry.effect(effects.Daze)
def _daze(crawl: Crawl, effect: effects.Daze, scope: Scope) -> None:
    for foe in foes.aimed_at(crawl, scope, effect.all):
        # One more than asked, since the exchange that dazes it also counts one off.
        foes.update(crawl, foe, dazed=effect.daze + 1, toward=0)
        crawl.tell(f"{capital(foes.the(crawl, foe))} is helpless for the moment.", "good")


@registry.effect(effects.Calm)
def _calm(crawl: Crawl, effect: effects.Calm, scope: Scope) -> None:
    foes.calm(crawl, foes.swayed(crawl, crawl.amount(effect, effect.calm, scope)))


@registry.effect(effects.Rout)
def _rout(crawl: Crawl, effect: effects.Rout, scope: Scope) -> None:
    crawl.rules.turns.rout(crawl, crawl.amount(effect, effect.rout, scope), scope.cause)


@registry.effect(effects.Steal)
def _steal(crawl: Crawl, effect: effects.Steal, scope: Scope) -> None:
    thieves = foes.aimed_at(crawl, scope, False) or foes.here(crawl)
    lit = bool(light.in_hand(crawl))
    if thieves and (count := light.give_up(crawl, effect.steal, effect.count)):
        thief, loot = thieves[0], (effect.steal,) * count
        foes.update(crawl, thief, loot=thief.loot + loot)
        crawl.emit(events.Stolen(thief.enemy, effect.steal, count))
        said = f"{capital(foes.the(crawl, thief))} makes off with {gear.listed(crawl, loot)}!"
        crawl.tell(said, "bad")
        if lit and not light.in_hand(crawl):
            crawl.tell("Your light goes with it, and goes out.", "light")
            light.gone_out(crawl)
