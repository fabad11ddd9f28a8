"""What a die does to a threat, and the exact odds of a threat roll."""

from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from rushlight.content.pack import Pack
from rushlight.content.text import listing
from rushlight.dice.odds import at_least, percent
from rushlight.game.kernel.crawl import Crawl
from rushlight.game.kernel.scope import Scope
from rushlight.game.kernel.state import STANDARD
from rushlight.rules.core.stakes import Stakes

AVOIDED, REDUCED, FULL = "avoided", "reduced", "full"
Bands = tuple[str, ...]
"""What each face does, from no die at all at index 0."""


def bands(pack: Pack, desperate: bool, bonus: int = 0) -> Bands:
    rule = pack.actions["threat-roll"]
    found = [
        outcome.id if (outcome := rule.band(face + bonus)) else FULL
        for face in range(1, rule.sides + 1)
    ]
    counted = (AVOIDED,) if desperate else (AVOIDED, REDUCED)
    return (FULL, *(band if band in counted else FULL for band in found))


def bands_now(crawl: Crawl, desperate: bool) -> Bands:
    bonus = crawl.pack.actions["threat-roll"].bonus
    return bands(crawl.pack, desperate, bonus.evaluate(Scope(crawl)) if bonus else 0)


def level_after(band: str, level: int) -> int:
    return 0 if band == AVOIDED else level - (band == REDUCED)


class Chances(NamedTuple):
    avoided: Fraction
    reduced: Fraction
    full: Fraction


@lru_cache(maxsize=1024)
def chances(faces: Bands, pool: int, rank: int = 1) -> Chances:
    """What the best die of the pool does, or the second best, and so on."""
    sides = len(faces) - 1
    avoided = at_least(rank, pool, Fraction(faces.count(AVOIDED), sides))
    softened = at_least(rank, pool, Fraction(faces.count(AVOIDED) + faces.count(REDUCED), sides))
    return Chances(avoided, softened - avoided, 1 - softened)


def success(faces: Bands, stakes: Stakes) -> Fraction | None:
    """The chance that the dice alone can keep every `fail` threat below standard."""
    levels = [level for p, level in zip(stakes.perils, stakes.levels, strict=True) if p.fail]
    if not levels:
        return None
    if max(levels) < STANDARD:
        return Fraction(1)
    odds = chances(faces, stakes.pool, sum(level >= STANDARD for level in levels))
    return odds.avoided + odds.reduced * (max(levels) == STANDARD)


def brief(crawl: Crawl, stakes: Stakes) -> str:
    """For the label of a choice."""
    faces, count = bands_now(crawl, stakes.desperate), len(stakes.perils)
    dice = f"{stakes.pool}d" + " desperate" * stakes.desperate
    odds, chance = chances(faces, stakes.pool, count), success(faces, stakes)
    parts = [] if chance is None else [f"{percent(chance)} succeed"]
    if count > stakes.pool:
        best = chances(faces, stakes.pool)
        dice += f" for {count} threats"
        parts.append(f"{percent(best.avoided)} avoid one")
        parts += [f"{percent(best.reduced)} reduce one"] * bool(best.reduced and chance is None)
    elif count > 1:
        every = "both" if count == 2 else "all"
        parts += [
            f"{percent(odds.avoided)} avoid {every}",
            f"{percent(1 - odds.full)} none in full",
        ]
    elif chance is None:
        parts += [
            f"{percent(p)} {w}" for p, w in zip(odds, ("avoid", "reduce", "full"), strict=True) if p
        ]
    return ", ".join([dice, *parts])


def table(crawl: Crawl, stakes: Stakes) -> list[str]:
    """What each die that counts is likely to do."""
    faces, count = bands_now(crawl, stakes.desperate), len(stakes.perils)
    names = ("Best", "Second", "Third", "Fourth", "Fifth", "Sixth", "Seventh")
    lines = []
    for rank, name in enumerate(names[:count], 1):
        odds = chances(faces, stakes.pool, rank)
        said = [
            f"{word} {percent(p)}" + f" ({p})" * (1 < p.denominator < 10_000)
            for p, word in zip(odds, Chances._fields, strict=True)
            if p
        ]
        if rank > stakes.pool:
            said = ["there is none, so a threat lands in full"]
        lines.append(f"  {name} die: {', '.join(said)}")
    return lines


def legend(faces: Bands) -> str:
    """`6 avoids a threat, 4-5 lowers it a level`."""
    parts = []
    for band, does in ((AVOIDED, "avoids it"), (REDUCED, "lowers it a level")):
        if hit := [face for face in range(1, len(faces)) if faces[face] == band]:
            parts.append(f"{hit[0]}{f'-{hit[-1]}' * (len(hit) > 1)} {does}")
    return listing(parts) or "nothing helps"
