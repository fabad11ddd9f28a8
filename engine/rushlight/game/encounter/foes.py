"""Enemies as they stand: who is here, what they are called, their wounds and their forms."""

from collections.abc import Collection, Iterable

from msgspec import structs

from rushlight.content import effects
from rushlight.content.fields import Armour
from rushlight.content.standard import IDS
from rushlight.content.text import capital
from rushlight.game.items import arms, gear
from rushlight.game.kernel import events, triggers
from rushlight.game.kernel.crawl import Crawl
from rushlight.game.kernel.memo import kept_with, remembered
from rushlight.game.kernel.nouns import Noun
from rushlight.game.kernel.registry import Registry
from rushlight.game.kernel.ruleset import Blow
from rushlight.game.kernel.scope import Scope
from rushlight.game.kernel.state import SPENT, STANDARD, Foe
from rushlight.game.time import light

registry = Registry()

ESCAPED = "escaped."
"""With an enemy's id, the key in `state.done` that says that one got away."""

MAX_IN_ROOM = 100


def here(crawl: Crawl, room: str = "") -> tuple[Foe, ...]:
    if room:
        return crawl.state.foes.get(room, crawl.world.place(room).foes)
    return crawl.state.foes.get(crawl.state.room, crawl.place.foes)


def is_hostile(crawl: Crawl, foe: Foe) -> bool:
    if foe.temper in ("calm", "angry"):
        return foe.temper == "angry"
    peaceful = crawl.world.enemies[foe.enemy].peaceful
    return peaceful is None or not crawl.holds(peaceful)


@remembered
def hostile(crawl: Crawl) -> list[Foe]:
    return [foe for foe in here(crawl) if is_hostile(crawl, foe)]


@remembered
def fighters(crawl: Crawl) -> list[Foe]:
    """Hostile, and in a form that can attack."""
    return [foe for foe in hostile(crawl) if crawl.world.profile(foe).attacks]


@remembered
def attackers(crawl: Crawl) -> list[Foe]:
    """The fighters that could strike this moment, the most dangerous first."""
    ready = [foe for foe in fighters(crawl) if not foe.dazed]
    if ready[1:]:
        ready.sort(key=lambda foe: -crawl.world.profile(foe).tier)
    held = crawl.world.ground.get(crawl.state.ground)
    return ready[: held.front] if held else ready


def get(crawl: Crawl, key: str) -> Foe | None:
    for foe in here(crawl):
        if foe.key == key:
            return foe
    return None


def tier(crawl: Crawl, foe: Foe) -> int:
    profile = crawl.world.profile(foe)
    return max(0, profile.tier - (not profile.dark_adapted and light.is_dark(crawl)))


def max_stamina(crawl: Crawl, foe: Foe) -> int:
    return crawl.world.enemies[foe.enemy].stamina


def armour_against(crawl: Crawl, foe: Foe, tags: Collection[str]) -> Armour:
    enemy = crawl.world.enemies[foe.enemy]
    if tags and any(map(tags.__contains__, enemy.armour_ignored_by)):
        return "unarmoured"
    if tags and foe.form and any(map(tags.__contains__, enemy.forms[foe.form].armour_ignored_by)):
        return enemy.armour
    move = crawl.world.move(foe)
    return (move and move.armour) or crawl.world.profile(foe).armour


def is_baiting(crawl: Crawl, foe: Foe) -> bool:
    """Its move waits for a blow, so any other enemy is a better target."""
    move = crawl.world.move(foe)
    return move is not None and "struck" in move.on


def title(crawl: Crawl, foe: Foe) -> str:
    """`Silver Mimic`, or `Silver Mimic 2` where there are several."""
    several = any(other.enemy == foe.enemy and other.number != foe.number for other in here(crawl))
    return crawl.world.profile(foe).title + (f" {foe.number}" if several else "")


@kept_with("room", "foes")
def the(crawl: Crawl, foe: Foe) -> str:
    profile, name = crawl.world.profile(foe), title(crawl, foe)
    return profile.the if name == profile.title else name


def nouns(crawl: Crawl) -> list[Noun]:
    """The most wounded first, since that is the one a bare name should mean."""
    found = []
    for foe in sorted(here(crawl), key=lambda foe: (bool(foe.form), foe.stamina)):
        profile = crawl.world.profile(foe)
        aliases = (foe.enemy, profile.plural, *profile.aliases, str(foe.number), "enemy", "foe")
        found.append(Noun(foe.key, title(crawl, foe), aliases, kin=foe.enemy))
    return found


def update(crawl: Crawl, foe: Foe, room: str = "", **changes: object) -> Foe:
    room = room or crawl.state.room
    foes = list(here(crawl, room))
    for n, each in enumerate(foes):
        if each.key == foe.key:
            foe = foes[n] = structs.replace(each, **changes)
    crawl.state.foes[room] = tuple(foes)
    return foe


def remove(crawl: Crawl, gone: Iterable[Foe], room: str = "") -> None:
    """They leave behind what they stole, so that nothing the hero needs goes out of the game."""
    room, keys = room or crawl.state.room, {foe.key for foe in gone}
    if loot := [id for foe in here(crawl, room) if foe.key in keys for id in foe.loot]:
        gear.put_down(crawl, loot, room)
        if room == crawl.state.room:
            crawl.state.dropped[room] = (*crawl.state.dropped.get(room, ()), *loot)
            crawl.tell(f"What was stolen falls to the ground: {gear.listed(crawl, loot)}.", "good")
    if keys:
        crawl.state.foes[room] = tuple(foe for foe in here(crawl, room) if foe.key not in keys)


def relocate(crawl: Crawl, movers: Iterable[Foe], room: str) -> None:
    """They go from here to that room, with what they carry."""
    for foe in movers:
        remove(crawl, [update(crawl, foe, loot=())])
        add(crawl, foe, room)
        update(crawl, here(crawl, room)[-1], room, loot=foe.loot)


def add(crawl: Crawl, foe: Foe, room: str = "") -> None:
    """The foe takes the next free number in its new room."""
    room = room or crawl.state.room
    foes = here(crawl, room)
    if len(foes) < MAX_IN_ROOM:
        number = max((other.number for other in foes if other.enemy == foe.enemy), default=0) + 1
        crawl.state.foes[room] = (
            *foes,
            structs.replace(foe, number=number, toward=0, loot=(), intent=""),
        )


def spawn(crawl: Crawl, id: str, count: int = 1, room: str = "") -> None:
    enemy = crawl.world.enemies[id]
    for _ in range(count):
        add(crawl, Foe(id, 0, enemy.stamina), room)
    if room in ("", crawl.state.room):
        arrival = f"{capital(enemy.some(count))} {'appears' if count == 1 else 'appear'}."
        if light.is_dark(crawl):
            crawl.tell("Something is here with you in the dark.", "foe")
        else:
            crawl.tell(f"{arrival} {crawl.prose(enemy.text)}".strip(), "foe")


def provoke(crawl: Crawl, foe: Foe) -> None:
    """The hero attacks it. If it was at peace, it and its kind here no longer are."""
    if not is_hostile(crawl, foe):
        for each in here(crawl):
            if each.enemy == foe.enemy:
                update(crawl, each, temper="angry")
        crawl.run(crawl.world.enemies[foe.enemy].provoked)


def wound(crawl: Crawl, foe: Foe, amount: int, blow: Blow | None = None) -> None:
    """Takes Stamina from a foe here, which may change its form or defeat it."""
    if amount >= foe.stamina > 1 and _only_splashes(crawl, foe):
        amount = foe.stamina - 1
    crawl.emit(events.Wounded(foe.enemy, amount))
    triggers.fight_begins(crawl)
    if not (present := get(crawl, foe.key)):
        return
    foe, who = present, blow.who if blow else crawl.state.actor
    if amount >= foe.stamina:
        _fell(crawl, foe)
    else:
        _weaken(crawl, foe, amount)
        if foe.intent and interrupt(crawl, foe.key, amount, _tags_of(crawl, blow)):
            foe = structs.replace(foe, intent=SPENT)
    if blow:
        triggers.party_hits(crawl, foe, amount, who, blow.weapon)
    triggers.foe_is_struck(crawl, foe, amount, who, blow.weapon if blow else "")
    if amount >= foe.stamina:
        _leave_remains(crawl, foe, who)


def _only_splashes(crawl: Crawl, foe: Foe) -> bool:
    """While it has kin to merge with, no single blow takes it from its own shape to nothing."""
    forms = crawl.world.enemies[foe.enemy].forms.values()
    if foe.form or crawl.adventure.adventure.format == 1 or not any(each.merges for each in forms):
        return False
    return any(other.enemy == foe.enemy and other.key != foe.key for other in here(crawl))


def _tags_of(crawl: Crawl, blow: Blow | None) -> tuple[str, ...]:
    return arms.tags(crawl, crawl.world.items[blow.weapon]) if blow and blow.weapon else ()


def breakers(crawl: Crawl, foe: Foe) -> Collection[str]:
    """The tags of any attack that would break off the move that the foe has foretold."""
    move = None if foe.dazed else crawl.world.move(foe)
    return move.broken_by if move else ()


def interrupt(crawl: Crawl, key: str, amount: int, tags: Collection[str]) -> bool:
    """Whether such a wound breaks off the move that the foe has foretold."""
    foe = get(crawl, key)
    if not (foe and (move := crawl.world.move(foe))):
        return False
    if amount < (move.broken_at or amount + 1) and not any(tag in tags for tag in move.broken_by):
        return False
    break_off(crawl, foe)
    return True


def break_off(crawl: Crawl, foe: Foe, said: str = "") -> None:
    if move := crawl.world.move(foe):
        foe = update(crawl, foe, intent=SPENT)
        crawl.tell(said or f"{capital(the(crawl, foe))} is stopped short.", "good")
        crawl.emit(events.MoveFoiled(foe.enemy, move.id))
        triggers.fire(crawl, "foil", triggers.Occasion(crawl.state.actor, foe))


def _weaken(crawl: Crawl, foe: Foe, amount: int) -> None:
    foe = update(crawl, foe, stamina=foe.stamina - amount)
    crawl.tell(f"{capital(the(crawl, foe))}: {crawl.rules.wording.health(crawl, foe)}.", "foe")
    reshape(crawl, foe)


def defeat(crawl: Crawl, foe: Foe) -> None:
    _fell(crawl, foe)
    _leave_remains(crawl, foe, crawl.state.actor)


def _fell(crawl: Crawl, foe: Foe) -> None:
    crawl.tell(f"{capital(the(crawl, foe))} is defeated.", "good")
    remove(crawl, [foe])
    _count_slain(crawl, foe)


def _count_slain(crawl: Crawl, foe: Foe) -> None:
    crawl.state.slain.add(foe.enemy)
    crawl.emit(events.Defeated(foe.enemy))


def count_defeated(crawl: Crawl, foe: Foe) -> None:
    """It has run, and leaves what an adventure needs from it."""
    _count_slain(crawl, foe)
    _leave_remains(crawl, foe, crawl.state.actor)


def _leave_remains(crawl: Crawl, foe: Foe, who: str) -> None:
    enemy = crawl.world.enemies[foe.enemy]
    if enemy.drops:
        gear.put_down(crawl, enemy.drops)
        if not light.is_dark(crawl):
            crawl.tell(f"Left behind: {gear.listed(crawl, enemy.drops)}.", "things")
    crawl.run(enemy.defeated)
    triggers.foe_is_defeated(crawl, foe, who)


def form_of(crawl: Crawl, foe: Foe) -> str:
    """The last form whose `when` holds."""
    enemy = crawl.world.enemies[foe.enemy]
    scope = Scope(crawl, stamina=foe.stamina, max_stamina=enemy.stamina)
    for form in reversed(enemy.forms.values()):
        if form.when.evaluate(scope):
            return form.id
    return ""


def review_forms(crawl: Crawl) -> None:
    """A form may hang on more than wounds. In format 1 only a wound changes one."""
    if crawl.adventure.adventure.format > 1:
        for foe in here(crawl):
            if crawl.world.enemies[foe.enemy].forms and get(crawl, foe.key):
                reshape(crawl, foe)


def reshape(crawl: Crawl, foe: Foe) -> None:
    enemy, id = crawl.world.enemies[foe.enemy], form_of(crawl, foe)
    if id == foe.form:
        return
    was = capital(the(crawl, foe))
    profile = crawl.world.profile(update(crawl, foe, form=id, toward=0))
    crawl.emit(events.FormChanged(foe.enemy, id))
    form = enemy.forms.get(id)
    renamed = form.name if form else enemy.forms[foe.form].name
    change = f"{was} becomes {profile.some()}." if renamed else ""
    crawl.tell(f"{change} {crawl.prose(form.text) if form else ''}".strip(), "foe")
    first = sum(each.enemy == foe.enemy and each.form == id for each in here(crawl)) == 1
    if form and form.armour_ignored_by and first:
        hurts = ", ".join(form.armour_ignored_by)
        crawl.tell(f"Ordinary blows will do it little harm. These still bite: {hurts}.", "hint")
    if form and form.merges:
        crawl.state.stirring[crawl.state.room] = True
    crawl.run(form.do if form else ())


def aimed_at(crawl: Crawl, scope: Scope, everyone: bool) -> list[Foe]:
    aimed = get(crawl, scope.target)
    if everyone or not (aimed or (scope.target and scope.foe)):
        return hostile(crawl)[: None if everyone else 1]
    return [aimed] if aimed else []


def swayed(crawl: Crawl, top_tier: int) -> list[Foe]:
    profiles = [(foe, crawl.world.profile(foe)) for foe in hostile(crawl)]
    for foe, profile in profiles:
        if profile.tier > top_tier or not profile.improvise:
            crawl.tell(f"{capital(the(crawl, foe))} is unmoved.", "foe")
    return [foe for foe, profile in profiles if profile.tier <= top_tier and profile.improvise]


def calm(crawl: Crawl, foes: Iterable[Foe]) -> None:
    for foe in foes:
        crawl.tell(f"{capital(the(crawl, foe))} lets you be.", "good")
        update(crawl, foe, temper="calm")


def rout(crawl: Crawl, foes: list[Foe]) -> None:
    for foe in foes:
        crawl.tell(f"{capital(the(crawl, foe))} flees.", "good")
    remove(crawl, foes)


@registry.effect(effects.Spawn)
def _spawn(crawl: Crawl, effect: effects.Spawn, _scope: Scope) -> None:
    spawn(crawl, effect.spawn, effect.count, effect.room)


@registry.effect(effects.Wander)
def _wander(crawl: Crawl, effect: effects.Wander, _scope: Scope) -> None:
    spawn(crawl, crawl.draw("wandering", crawl.place.wandering or IDS.strays), effect.wander)


@registry.effect(effects.Banish)
def _banish(crawl: Crawl, effect: effects.Banish, _scope: Scope) -> None:
    remove(crawl, [f for f in here(crawl, effect.room) if f.enemy == effect.banish], effect.room)


@registry.effect(effects.Strike)
def _strike(crawl: Crawl, effect: effects.Strike, scope: Scope) -> None:
    for aimed in aimed_at(crawl, scope, effect.all):
        provoke(crawl, aimed)
        if foe := get(crawl, aimed.key):
            level = scope.inputs.get("level", STANDARD)
            crawl.rules.harm.strike(crawl, foe, (effect.strike,), level, effect.tags)
            interrupt(crawl, foe.key, 0, effect.tags)


@registry.effect(effects.Daze)
def _daze(crawl: Crawl, effect: effects.Daze, scope: Scope) -> None:
    for foe in aimed_at(crawl, scope, effect.all):
        # One more than asked, since the exchange that dazes it also counts one off.
        update(crawl, foe, dazed=effect.daze + 1, toward=0)
        crawl.tell(f"{capital(the(crawl, foe))} is helpless for the moment.", "good")


@registry.effect(effects.Calm)
def _calm(crawl: Crawl, effect: effects.Calm, scope: Scope) -> None:
    calm(crawl, swayed(crawl, crawl.amount(effect, effect.calm, scope)))


@registry.effect(effects.Rout)
def _rout(crawl: Crawl, effect: effects.Rout, scope: Scope) -> None:
    crawl.rules.turns.rout(crawl, crawl.amount(effect, effect.rout, scope), scope.cause)


@registry.effect(effects.Steal)
def _steal(crawl: Crawl, effect: effects.Steal, scope: Scope) -> None:
    thieves = aimed_at(crawl, scope, False) or here(crawl)
    lit = bool(light.in_hand(crawl))
    if thieves and (count := light.give_up(crawl, effect.steal, effect.count)):
        thief, loot = thieves[0], (effect.steal,) * count
        update(crawl, thief, loot=thief.loot + loot)
        crawl.emit(events.Stolen(thief.enemy, effect.steal, count))
        said = f"{capital(the(crawl, thief))} makes off with {gear.listed(crawl, loot)}!"
        crawl.tell(said, "bad")
        if lit and not light.in_hand(crawl):
            crawl.tell("Your light goes with it, and goes out.", "light")
            light.gone_out(crawl)


def _count_enemies(crawl: Crawl) -> int:
    # `peaceful` may itself ask how many enemies there are, so it must not be asked again here.
    if crawl.counting_enemies:
        return len(here(crawl))
    crawl.counting_enemies = True
    count = sum(is_hostile(crawl, foe) for foe in here(crawl))
    crawl.counting_enemies = False
    return count


registry.facts |= {
    "enemies": _count_enemies,
    "present": lambda crawl, id: any(foe.enemy == id for foe in here(crawl)),
    "slain": lambda crawl, id: crawl.state.slain.get(id, 0),
    "cleared": lambda crawl, room: not here(crawl, room),
}
