"""Enemies as they stand: who is here, what they are called, and their coming and going."""

from collections.abc import Collection, Iterable, Sequence

from msgspec import structs

from rushlight.content.fields import Armour
from rushlight.content.text import capital
from rushlight.game.items import gear
from rushlight.game.kernel.crawl import Crawl
from rushlight.game.kernel.memo import kept_with, remembered
from rushlight.game.kernel.nouns import Noun
from rushlight.game.kernel.registry import Registry
from rushlight.game.kernel.scope import Scope
from rushlight.game.kernel.state import Foe
from rushlight.game.time import light

registry = Registry()

ESCAPED = "escaped."
"""With an enemy's id, the key in `state.done` that says that one got away."""

MAX_IN_ROOM = 100


def here(crawl: Crawl, room: str = "") -> tuple[Foe, ...]:
    if room:
        return crawl.state.foes.get(room, crawl.world.place(room).foes)
    return crawl.state.foes.get(crawl.state.room, crawl.place.foes)


def of_kind(crawl: Crawl, kind: str, room: str = "") -> list[Foe]:
    return [foe for foe in here(crawl, room) if foe.enemy == kind]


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
    spill(crawl, [id for foe in here(crawl, room) if foe.key in keys for id in foe.loot], room)
    if keys:
        crawl.state.foes[room] = tuple(foe for foe in here(crawl, room) if foe.key not in keys)


def spill(crawl: Crawl, loot: Sequence[str], room: str) -> None:
    if loot:
        gear.put_down(crawl, loot, room)
    if loot and room == crawl.state.room:
        crawl.state.dropped[room] = (*crawl.state.dropped.get(room, ()), *loot)
        crawl.tell(f"What was stolen falls to the ground: {gear.listed(crawl, loot)}.", "good")


def relocate(crawl: Crawl, movers: Iterable[Foe], room: str, start: str = "") -> None:
    """They go to that room, with what they carry. Left out, they `start` here."""
    for foe in movers:
        remove(crawl, [update(crawl, foe, start, loot=())], start)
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


def _count_enemies(crawl: Crawl) -> int:
    # `peaceful` may itself ask how many enemies there are, so it must not be asked again here.
    if crawl.counting_enemies:
        return len(here(crawl))
    crawl.counting_enemies = True
    count = sum(is_hostile(crawl, foe) for foe in here(crawl))
    crawl.counting_enemies = False
    return count


def _is_present(crawl: Crawl, subject: str) -> bool:
    id, _, room = subject.partition(".")
    return bool(of_kind(crawl, id, room))


registry.facts |= {
    "enemies": _count_enemies,
    "present": _is_present,
    "slain": lambda crawl, id: crawl.state.slain.get(id, 0),
    "cleared": lambda crawl, room: not here(crawl, room),
}
