"""The effects that bring enemies on, send them off, or act on them."""

from rushlight.content import effects
from rushlight.content.standard import IDS
from rushlight.content.text import capital
from rushlight.game.encounter import foes, forms, intents, wounds
from rushlight.game.explore import patrols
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


@registry.effect(effects.Summon)
def _summon(crawl: Crawl, effect: effects.Summon, _scope: Scope) -> None:
    enemy, end = crawl.world.enemies[effect.summon], effect.room or crawl.state.room
    for start in crawl.adventure.rooms if end else ():
        called = foes.of_kind(crawl, enemy.id, start)
        if called and start != end:
            foes.relocate(crawl, called, end, start)
            patrols.tell_walk(crawl, enemy, len(called), start, end)


@registry.effect(effects.Wander)
def _wander(crawl: Crawl, effect: effects.Wander, _scope: Scope) -> None:
    foes.spawn(crawl, crawl.draw("wandering", crawl.place.wandering or IDS.strays), effect.wander)


@registry.effect(effects.Banish)
def _banish(crawl: Crawl, effect: effects.Banish, _scope: Scope) -> None:
    banished = foes.of_kind(crawl, effect.banish, effect.room)
    foes.remove(crawl, banished, effect.room)


@registry.effect(effects.Strike)
def _strike(crawl: Crawl, effect: effects.Strike, scope: Scope) -> None:
    for aimed in foes.aimed_at(crawl, scope, effect.all):
        foes.provoke(crawl, aimed)
        if foe := foes.get(crawl, aimed.key):
            level = scope.inputs.get("level", STANDARD)
            wounds.strike(crawl, foe, (effect.strike,), level, effect.tags)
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


@registry.effect(effects.Anger)
def _anger(crawl: Crawl, effect: effects.Anger, _scope: Scope) -> None:
    for foe in foes.of_kind(crawl, effect.anger):
        foes.update(crawl, foe, temper="angry")


@registry.effect(effects.Rout)
def _rout(crawl: Crawl, effect: effects.Rout, scope: Scope) -> None:
    crawl.rules.turns.rout(crawl, crawl.amount(effect, effect.rout, scope), scope.cause)


@registry.effect(effects.Mend)
def _mend(crawl: Crawl, effect: effects.Mend, scope: Scope) -> None:
    amount = crawl.amount(effect, effect.mend, scope)
    for foe in foes.aimed_at(crawl, scope, effect.all):
        stamina = min(foes.max_stamina(crawl, foe), foe.stamina + amount)
        if stamina > foe.stamina:
            foe = foes.update(crawl, foe, stamina=stamina)
            health = crawl.rules.wording.health(crawl, foe)
            crawl.tell(f"{capital(foes.the(crawl, foe))} recovers: {health}.", "foe")
            forms.reshape(crawl, foe)


@registry.effect(effects.Escape)
def _escape(crawl: Crawl, effect: effects.Escape, scope: Scope) -> None:
    for foe in foes.aimed_at(crawl, scope, False) if effect.escape else ():
        if not effect.room:
            crawl.state.done[foes.ESCAPED + foe.enemy] = True
            foes.rout(crawl, [foe])
        elif effect.room != crawl.state.room:
            loot = f" with {gear.listed(crawl, foe.loot)}" if foe.loot else ""
            crawl.tell(f"{capital(foes.the(crawl, foe))} gets away{loot}.", "foe")
            foes.relocate(crawl, [foe], effect.room)


@registry.effect(effects.Steal)
def _steal(crawl: Crawl, effect: effects.Steal, scope: Scope) -> None:
    _rob(crawl, effect.steal, effect.count, scope)


@registry.effect(effects.StealTagged)
def _steal_tagged(crawl: Crawl, effect: effects.StealTagged, scope: Scope) -> None:
    for id in crawl.world.dearest_first(effect.steal_tagged):
        if id in crawl.state.items:
            _rob(crawl, id, 1, scope)
            return


def _rob(crawl: Crawl, id: str, most: int, scope: Scope) -> None:
    thieves = foes.aimed_at(crawl, scope, False) or foes.here(crawl)
    lit = bool(light.in_hand(crawl))
    if thieves and (count := light.give_up(crawl, id, most)):
        thief, loot = thieves[0], (id,) * count
        foes.update(crawl, thief, loot=thief.loot + loot)
        crawl.emit(events.Stolen(thief.enemy, id, count))
        said = f"{capital(foes.the(crawl, thief))} makes off with {gear.listed(crawl, loot)}!"
        crawl.tell(said, "bad")
        if lit and not light.in_hand(crawl):
            crawl.tell("Your light goes with it, and goes out.", "light")
            light.gone_out(crawl)
