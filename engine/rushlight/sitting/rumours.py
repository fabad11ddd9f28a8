"""Delves as destinations: three rumours in town, and those of the menu."""

import re
from zlib import crc32

from rushlight.content.adventure import Adventure
from rushlight.delves import DEPTHS, Bones, Delve, Foe, theme_ids
from rushlight.delves.draws import first_seed, seed_after
from rushlight.delves.shelf import theme_for
from rushlight.errors import RushlightError
from rushlight.game.hero.visitors import Visitor
from rushlight.sitting.destinations import Career, Destination

_TRIES = 12


def depths(career: Career) -> tuple[int, int, int]:
    """One that fits the hero, an easier one and a harder one. Turning back takes nobody deeper."""
    fitting = career.wins + 1
    low, high = DEPTHS[0], DEPTHS[-1]
    fitting = min(fitting, high)
    return fitting, max(low, fitting - 1), min(high, fitting + 1)


def rumours(career: Career) -> list[Destination]:
    """Bones lie in the first and a foe waits in the last. Themes take turns, the stalest first."""
    themes, seed, hero = theme_ids(), crc32(career.seed.encode()), career.hero
    themes = themes[seed % len(themes) :] + themes[: seed % len(themes)] if themes else []
    themes.sort(key=lambda theme: _played(career, theme)[-1:])
    found: list[Destination] = []
    titles = {chapter.title for chapter in career.past[-3:]}
    for n, depth in enumerate(depths(career) if themes else ()):
        visitors = hero.foe if n == 2 else None, hero.bones if n == 0 else None
        place = None
        for attempt in range(_TRIES):
            theme = themes[(n + attempt // 4) % len(themes)]
            first = _next_seed(career, theme, depth) or first_seed(seed + n, depth)
            try:
                place = delve(theme, str(first + attempt % 4), depth, *visitors)
            except RushlightError:  # an installed theme may have been spoilt since
                continue
            if place.title not in titles:
                break
        if place:
            found.append(place)
            titles.add(place.title)
    return found


def _played(career: Career, theme: str) -> list[int]:
    return [n for n, each in enumerate(career.past) if each.adventure.startswith(f"{theme}-")]


def _next_seed(career: Career, theme: str, depth: int) -> int | None:
    """The one that repeats least of the hero's earlier delves of the theme."""
    for n in _played(career, theme)[-1:]:
        last = re.fullmatch(r"(\d+)-(\d{1,18})", career.past[n].adventure[len(theme) + 1 :])
        if last and (seed := seed_after(int(last[2]), int(last[1]), depth)) > 0:
            return seed
    return None


def first_delve(seed: str, bones: Visitor | None = None) -> Destination:
    """For a new hero. With no bones it is the one that `rushlight delve --seed` gives."""
    return delve(theme_for(seed), seed, DEPTHS[0], bones=bones)


def delve(
    theme: str, seed: str, depth: int, foe: Visitor | None = None, bones: Visitor | None = None
) -> Destination:
    plain = Delve(theme, seed, depth)
    foes = (Foe(foe.id, foe.name, foe.entries),) if foe else ()
    dead = (Bones(bones.name, bones.items, bones.epitaph, bones.entries),) if bones else ()
    rumour = plain.rumour()

    def load() -> Adventure:
        try:
            return Delve(theme, seed, depth, foes, dead).adventure()
        except RushlightError:  # what an old save left behind must not bar the way
            if not (foes or dead):
                raise
            return plain.adventure()

    notes = [f"Depth {depth}."]
    notes += (
        f"{k}: {v.rstrip('.')}."
        for k, v in (("Danger", rumour.danger), ("Prize", rumour.prize))
        if v
    )
    notes += [f"You would meet {foe.name} again."] if foe else []
    notes += [f"{bones.name}'s bones lie there."] if bones else []
    return Destination(rumour.id, rumour.title, rumour.rumour, load, " ".join(notes))
