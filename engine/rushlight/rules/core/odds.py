"""What a die does to a threat, and the exact odds of a threat roll."""

from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from rushlight.content.pack import Pack
from rushlight.content.text import listing
from rushlight.dice.odds import at_least, percents
from rushlight.game.kernel.crawl import Crawl
from rushlight.game.kernel.memo import kept_with_pack
from rushlight.game.kernel.registry import BAD, CLEAN, PARTIAL, Odds
from rushlight.game.kernel.ruleset import Preview
from rushlight.game.kernel.scope import Scope
from rushlight.game.kernel.state import STANDARD
from rushlight.rules.core.stakes import Stakes

AVOIDED, REDUCED, FULL = "avoided", "reduced", "full"
Bands = tuple[str, ...]
"""What each face does, from no die at all at index 0."""


@kept_with_pack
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


def _success(faces: Bands, pool: int, failures: tuple[int, ...]) -> Fraction | None:
    """The chance that the dice alone can keep `fail` threats of these levels below standard."""
    if not failures:
        return None
    if max(failures) < STANDARD:
        return Fraction(1)
    odds = chances(faces, pool, sum(level >= STANDARD for level in failures))
    return odds.avoided + odds.reduced * (max(failures) == STANDARD)


def preview(crawl: Crawl, stakes: Stakes) -> Preview:
    failures = tuple([n for p, n in zip(stakes.perils, stakes.levels, strict=True) if p.fail])
    faces, count = bands_now(crawl, stakes.desperate), len(stakes.perils)
    words, odds = _brief(faces, stakes.pool, stakes.desperate, count, failures)
    return Preview(words, odds, stakes.perils, stakes.levels, stakes.effect)


@lru_cache(maxsize=1024)
def _brief(
    faces: Bands, pool: int, desperate: bool, count: int, failures: tuple[int, ...]
) -> tuple[str, Odds]:
    dice = f"{pool}d desperate" if desperate else f"{pool}d"
    odds, chance = chances(faces, pool, count), _success(faces, pool, failures)
    bad = odds.full if chance is None else 1 - chance
    outcomes = {CLEAN: odds.avoided, PARTIAL: 1 - odds.avoided - bad, BAD: bad}
    if chance is not None and count == 1:
        shares = {"succeed": chance, "fail": bad}
    elif chance is not None:
        shares = dict(zip(("clean", "succeed at a cost", "fail"), outcomes.values(), strict=True))
    elif count > pool:
        best = chances(faces, pool)
        shares = {"avoid one": best.avoided, "reduce one": best.reduced, "all full": best.full}
    else:
        avoid = {1: "avoid", 2: "avoid both"}.get(count, "avoid all")
        shares = dict(zip((avoid, "reduce", "full"), odds, strict=True))
    if count > pool:
        dice += f" for {count} threats"
    shown = zip(shares.items(), percents(shares.values()), strict=True)
    parts = [f"{share} {outcome}" for (outcome, p), share in shown if p]
    return ", ".join([dice, *parts]), {name: float(p) for name, p in outcomes.items()}


@lru_cache(maxsize=256)
def table(faces: Bands, pool: int, count: int) -> list[str]:
    """What each die that counts is likely to do."""
    names = ("Best", "Second", "Third", "Fourth", "Fifth", "Sixth", "Seventh")
    lines = []
    for rank, name in enumerate(names[:count], 1):
        odds = chances(faces, pool, rank)
        said = [
            f"{word} {share}" + (f" ({p})" if 1 < p.denominator < 10_000 else "")
            for p, share, word in zip(odds, percents(odds), Chances._fields, strict=True)
            if p
        ]
        if rank > pool:
            said = ["there is none, so a threat lands in full"]
        lines.append(f"  {name} die: {', '.join(said)}")
    return lines


@lru_cache(maxsize=64)
def legend(faces: Bands) -> str:
    """`6 avoids a threat, 4-5 lowers it a level`."""
    parts = []
    for band, does in ((AVOIDED, "avoids it"), (REDUCED, "lowers it a level")):
        if hit := [face for face in range(1, len(faces)) if faces[face] == band]:
            parts.append(f"{hit[0]}{f'-{hit[-1]}' if len(hit) > 1 else ''} {does}")
    return listing(parts) or "nothing helps"
