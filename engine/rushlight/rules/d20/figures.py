"""An adventure's enemies and damage tables in d20 terms, and its own `rules.d20` figures."""

from collections.abc import Collection, Iterator
from functools import lru_cache

from rushlight.content.fields import Model
from rushlight.content.findings import Finding
from rushlight.content.text import listing, suggest
from rushlight.dice import notation
from rushlight.dice.notation import Dice, DiceError
from rushlight.game.encounter import foes
from rushlight.game.items.arms import weaknesses
from rushlight.game.kernel.crawl import Crawl
from rushlight.game.kernel.memo import kept_with_world
from rushlight.game.kernel.registry import Refused
from rushlight.game.kernel.state import Foe
from rushlight.game.kernel.world import World

DCS = ("easy", "normal", "hard", "extreme")
DISTANCES = ("close", "near", "far")
OVERRIDES = ("hp", "ac", "attack", "attacks", "damage", "dex", "wis", "morale")
_MAX_ATTACKS = 10


@lru_cache(maxsize=256)
def _dice(text: str) -> Dice:
    try:
        # Damage is a quantity, never a table's digits, in any format.
        return notation.parse(notation.flattened(text))
    except DiceError as error:
        raise Refused(f"The d20 rules cannot roll this damage: {error}") from None


def mean(dice: Dice) -> float:
    return (dice.lowest + dice.highest) / 2


@kept_with_world
def damage_dice(crawl: Crawl, table: str) -> Dice:
    """The pack's dice for the table, or for an adventure's own, the nearest in average."""
    known = crawl.pack.lookups["damage_dice"]
    if table in known and table not in crawl.adventure.damage:
        return _dice(str(known[table]))
    losses = crawl.world.damage[table][:6]
    wanted = sum(losses) / len(losses)
    usual = [_dice(str(text)) for text in known.values()] or [_dice("1d6")]
    nearest = min(usual, key=lambda dice: abs(mean(dice) - wanted))
    short = round(wanted - mean(nearest))
    return _dice(f"{nearest}{short:+}") if abs(short) > 1 else nearest


def _own(crawl: Crawl, foe: Foe) -> dict[str, int | str]:
    return crawl.world.enemies[foe.enemy].rules.get("d20", {})


def _figure(crawl: Crawl, foe: Foe, key: str, usual: int) -> int:
    own = _own(crawl, foe).get(key)
    return own if isinstance(own, int) else usual


def armour_class(crawl: Crawl, foe: Foe, tags: Collection[str] = ()) -> int:
    """Its own `ac` stands for its usual armour, and a form or a weakness moves it from there."""
    return _armour_class(crawl, foe.enemy, foes.armour_against(crawl, foe, tags))


@kept_with_world
def _armour_class(crawl: Crawl, id: str, armour: str) -> int:
    enemy = crawl.world.enemies[id]
    usual, own = (
        crawl.lookup("armour_class", enemy.armour, 10),
        enemy.rules.get("d20", {}).get("ac"),
    )
    shift = crawl.lookup("armour_class", armour, 10) - usual
    return (own if isinstance(own, int) else usual) + shift


def shrugs_off(crawl: Crawl, foe: Foe, tags: Collection[str]) -> bool:
    """Whether it has taken a form that only some kinds of damage bite, and this is not one."""
    form = crawl.world.enemies[foe.enemy].forms.get(foe.form)
    return bool(form and form.armour_ignored_by) and set(tags).isdisjoint(weaknesses(crawl, foe))


def attack_bonus(crawl: Crawl, foe: Foe) -> int:
    usual = crawl.formula("enemy_attack_bonus", tier=crawl.world.profile(foe).tier)
    return _figure(crawl, foe, "attack", usual)


def attacks(crawl: Crawl, foe: Foe) -> int:
    return max(1, min(_MAX_ATTACKS, _figure(crawl, foe, "attacks", 1)))


def damage(crawl: Crawl, foe: Foe) -> Dice:
    own = _own(crawl, foe).get("damage")
    if own is None or (foe.form and crawl.world.enemies[foe.enemy].forms[foe.form].damage):
        return damage_dice(crawl, crawl.world.profile(foe).damage)
    return _dice(str(own))


def modifier(crawl: Crawl, foe: Foe, score: str) -> int:
    profile = crawl.world.profile(foe)
    if score == "dex":
        return _figure(crawl, foe, score, crawl.lookup("enemy_dex", profile.speed, 0))
    return _figure(crawl, foe, score, crawl.formula("enemy_modifier", tier=profile.tier))


def is_fearless(crawl: Crawl, foe: Foe) -> bool:
    """Besides the mindless, those whose end the adventure has written stay to meet it."""
    enemy = crawl.world.enemies[foe.enemy]
    if morale := _own(crawl, foe).get("morale"):
        return morale == "fearless"
    mindless = any(crawl.lookup("fearless", tag, 0) for tag in enemy.tags)
    return bool(mindless or enemy.forms or enemy.defeated or enemy.immune or not enemy.improvise)


def faults(world: World) -> list[Finding]:
    """What the pack's and the adventure's schemas cannot know to be wrong."""
    found = [
        _finding(enemy, ("enemies", id, "rules", "d20", key), *fault)
        for id, enemy in world.enemies.items()
        for key, value in enemy.rules.get("d20", {}).items()
        if (fault := _override_fault(key, value))
    ]
    return found + list(_lookup_faults(world))


def _finding(home: Model, path: tuple[str, ...], message: str, hint: str) -> Finding:
    return home.origin.source.finding(path, message, hint)


def _override_fault(key: str, value: int | str) -> tuple[str, str] | None:
    if key not in OVERRIDES:
        hint = suggest(key, OVERRIDES, f"It knows {listing(OVERRIDES)}.")
        return f"The d20 ruleset has no figure '{key}'.", hint
    if key == "damage":
        return _dice_fault(value)
    if key == "morale":
        return _word_fault(value, ("fearless", "checks"))
    return None if isinstance(value, int) else (f"'{key}' should be a whole number.", "")


def _dice_fault(value: int | str) -> tuple[str, str] | None:
    try:
        notation.parse(str(value))
    except DiceError as error:
        return str(error), ""
    return None


def _word_fault(value: int | str, words: Collection[str]) -> tuple[str, str] | None:
    hint = f"Write {listing(list(words), 'or')}."
    return None if value in words else (f"'{value}' has no meaning here.", hint)


def _lookup_faults(world: World) -> Iterator[Finding]:
    pack = world.pack
    words: dict[str, Collection[str]] = {
        "difficulty": DCS,
        "light_reach": DISTANCES,
        "mood": ("ambush", "hostile", "noticed", "unaware", "asleep"),
        **dict.fromkeys(("score", "finesse", "prime_score"), pack.vars),
    }
    for table in ("damage_dice", *words):
        for key, value in pack.lookups.get(table, {}).items():
            fault = _word_fault(value, words[table]) if table in words else _dice_fault(value)
            if fault:
                yield _finding(pack, ("lookups", table, key), *fault)
