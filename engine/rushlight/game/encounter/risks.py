"""What is risked with enemies at hand: their blows, and each challenge short of attacking."""

from collections.abc import Sequence

from msgspec import Struct, structs

from rushlight.content.passages import Way
from rushlight.content.text import capital
from rushlight.game.company import roles
from rushlight.game.encounter import foes
from rushlight.game.hero import party
from rushlight.game.kernel.crawl import Crawl
from rushlight.game.kernel.machine import OFF_GUARD
from rushlight.game.kernel.memo import remembered
from rushlight.game.kernel.state import LIMITED, Challenge, Foe, Peril, Result

FOLLOWED = "followed"
_PURSUED = Peril("You are followed", tag=FOLLOWED)


class Opposition(Struct, frozen=True):
    """What the enemies here put against one exchange."""

    perils: tuple[Peril, ...] = ()
    tier: int | None = None
    toll: str = ""  # a damage table that cannot be avoided


@remembered
def blow(crawl: Crawl, foe: Foe, deed: str = "hits") -> Peril:
    """One that is making a move is too busy for more than a limited blow."""
    level = LIMITED if crawl.world.move(foe) else 0
    profile, victim = crawl.world.profile(foe), party.name(crawl, crawl.state.actor)
    text = f"{capital(foes.the(crawl, foe))} {deed} {victim}"
    return Peril(text, profile.damage, profile.condition, level=level, foe=foe.key)


@remembered
def opposition(crawl: Crawl, first: Foe | None = None) -> Opposition:
    ready = foes.attackers(crawl)
    if not ready or crawl.rules.melee.enemies_roll or crawl.state.stance == "asleep":
        return Opposition()
    lead, count = crawl.world.profile(ready[0]), len(ready)
    scale = (count >= crawl.number("group_size")) + (count >= crawl.number("horde_size"))
    tier = foes.tier(crawl, ready[0])
    tier += {"threats": scale, "tier": scale + (count > 1)}.get(lead.group, 0)
    if lead.group == "threats":
        striking = sorted(ready, key=lambda foe: foe != first)[
            : max(1, crawl.number("group_threats"))
        ]
    else:
        striking = ready[:1]
    toll = lead.damage if lead.group == "cost" and count > 1 else ""
    blows = [blow(crawl, foe) for foe in striking]
    if crawl.state.party:
        actor = crawl.state.actor
        for n, foe in enumerate(striking):
            if (victim := roles.takes_blow(crawl, actor, foe, ready[0])) != actor:
                text = f"{capital(foes.the(crawl, foe))} hits {party.name(crawl, victim)}"
                blows[n] = structs.replace(blows[n], text=text, victim=victim)
    return Opposition(tuple(blows), tier, toll)


def _top_tier(crawl: Crawl, among: Sequence[Foe]) -> int | None:
    return max((foes.tier(crawl, foe) for foe in among), default=None)


def sneaking(crawl: Crawl, kind: str, title: str, *about: str) -> Challenge:
    ready = foes.attackers(crawl)
    perils = (Peril("You are seen", fail=True),) if ready else ()
    edges = (crawl.rules.melee.sleepers_edge(crawl),) if crawl.state.stance == "asleep" else ()
    return Challenge(
        kind, title, "sneak", _top_tier(crawl, ready), perils, about=about, edges=edges
    )


@remembered
def _pursuit(crawl: Crawl) -> tuple[int, bool]:
    """The Tier of getting away, and whether anything would give chase."""
    speeds = [crawl.world.profile(foe).speed for foe in crawl.rules.melee.chasers(crawl)]
    return (_top_tier(crawl, foes.attackers(crawl)) or 0) + ("fast" in speeds), bool(speeds)


def leaving(crawl: Crawl, heading: str) -> Challenge:
    """Sneaking past, backing off or fleeing, by how things stand."""
    state, melee, way = crawl.state, crawl.rules.melee, crawl.place.ways[heading]
    if state.stance in OFF_GUARD and way.to == state.came_from:
        return Challenge("sneak", f"Slip back {heading}", "sneak", about=(heading,))
    if state.stance in OFF_GUARD:
        return sneaking(crawl, "sneak", f"Sneak {heading}", heading)
    perils = [parting] if (parting := melee.parting_blow(crawl, way)) else []
    tier, chased = _pursuit(crawl)
    if chased and not crawl.world.place(way.to).safe:
        perils.append(_PURSUED)
    return Challenge(
        "flee",
        f"{'Back away' if is_withdrawal(crawl, way) else 'Flee'} {heading}",
        "move",
        tier,
        tuple(perils),
        state.actor,
        about=(heading,),
    )


def is_withdrawal(crawl: Crawl, way: Way) -> bool:
    return way.to == crawl.state.came_from and crawl.state.stance == "noticed"


def followers(crawl: Crawl, result: Result) -> list[Foe]:
    return crawl.rules.melee.chasers(crawl) if result.landed(FOLLOWED) > LIMITED else []


@remembered
def listeners(crawl: Crawl) -> list[Foe]:
    """Those who can be reasoned with."""
    return [foe for foe in foes.fighters(crawl) if crawl.world.profile(foe).talks]


def parley(crawl: Crawl) -> Challenge:
    fighting = crawl.state.stance == "fighting"
    perils = (Peril("They will not listen", fail=True), *opposition(crawl).perils[: int(fighting)])
    tier = max(foes.tier(crawl, foe) for foe in listeners(crawl)) + fighting
    return Challenge("parley", "Talk your way out", "talk", tier, perils, crawl.state.actor)


def scatter(crawl: Crawl, foe: Foe) -> Challenge:
    against = opposition(crawl)
    title = f"Scatter {foes.the(crawl, foe)}, to hold off the merging"
    return Challenge(
        "scatter", title, "force", against.tier, against.perils, crawl.state.actor, (foe.key,)
    )
