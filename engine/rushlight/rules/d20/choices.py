"""The prompt of a turn. Every choice that rolls carries its odds, and one is the default."""

from collections.abc import Iterator

from msgspec import structs

from rushlight.content import effects
from rushlight.content.text import capital, listing
from rushlight.game.encounter import foes
from rushlight.game.explore import actions, rooms, travel
from rushlight.game.hero import party
from rushlight.game.items import arms, handling
from rushlight.game.kernel.crawl import Crawl
from rushlight.game.kernel.registry import Choice, Registry
from rushlight.game.kernel.state import HERO, Foe
from rushlight.game.time import light, rounds, torches
from rushlight.rules.attacking import Attack
from rushlight.rules.d20 import dying, fight, ground, magic, moves, scores, stakes

registry = Registry()

REPLACED = ("light_needed", "use")
"""The common offers that a turn lists itself, since any of them may be the default."""
_LOW = 1 / 3
_STANCES = {
    "asleep": "You have the drop.",
    "unaware": "You have not been noticed.",
    "noticed": "You have been noticed.",
}

_Valued = list[tuple[Choice, float]]
"""Choices, each with what it is worth in damage."""


def _handle(crawl: Crawl, foe: Foe) -> str:
    several = sum(other.enemy == foe.enemy for other in foes.here(crawl)) > 1
    return f"{foe.enemy} {foe.number}" if several else foe.enemy


def _attacks(crawl: Crawl) -> _Valued:
    """The best weapon for each target, any that it is weak to, and for the first, any flask."""
    found: _Valued = []
    for n, foe in enumerate(moves.targets(crawl)):
        handle, weak = _handle(crawl, foe), arms.weaknesses(crawl, foe)
        for m, weapon in enumerate(moves.usable(crawl, foe)):
            thrown = "thrown" in weapon.tags
            bites = bool(foe.form) and any(tag in weak for tag in arms.tags(crawl, weapon))
            if not m or bites or (thrown and not n):
                named = [weapon.id] if m or thrown else []
                command = " with ".join([f"attack {handle}", *named])
                challenge = moves.attack(crawl, foe, weapon)
                choice = stakes.rolling(crawl, command, challenge, Attack(foe.key, *named))
                found.append((choice, 0 if thrown or n else moves.worth(crawl, foe, weapon)))
        if foe.toward:
            label = f"Scatter {foes.the(crawl, foe)}, to hold off the merging"
            found.append((Choice(f"scatter {handle}", label, fight.Scatter(foe.key)), 0))
    return found


def _moves(crawl: Crawl) -> _Valued:
    who, found = crawl.state.actor, _Valued()
    last = "ends the turn" if ground.has_moved(crawl) else "your move"
    if not any(ground.can_reach(crawl, foe, who) for foe in foes.fighters(crawl)):
        fighting = crawl.state.stance == "fighting"
        found.append((Choice("wait", "Stand ready", rounds.Wait()), 0.2 if fighting else 0))
        found.append((Choice("advance", f"Advance{f' ({last})' * fighting}", fight.Advance()), 0.1))
    elif party.companions(crawl) and ground.pressing(crawl, who) and not ground.has_moved(crawl):
        found.append((Choice("step back", f"Step back ({last})", fight.StepBack()), 0))
    if moves.listeners(crawl):
        choice = stakes.rolling(crawl, "parley", moves.parley(crawl), fight.Parley())
        found.append((choice, 100 * (crawl.state.stance == "noticed")))
    return found


def _remedies(crawl: Crawl) -> _Valued:
    low = scores.vigour(crawl, crawl.state.actor) <= _LOW
    found: _Valued = []
    for choice in handling.use_choices(crawl):
        heals = any(isinstance(e, effects.Heal) for e in crawl.world.items[choice.order.ids[1]].use)
        found.append((choice, 50 * (low and heals)))
    aid = dying.first_aid_choices(crawl)
    return found + [(c, 40 * (dying.rounds_left(crawl, c.order.ids[1]) == 1)) for c in aid]


@registry.offer("turn", "fight", rank=10)
def turn_choices(crawl: Crawl) -> list[Choice]:
    blind = light.is_dark(crawl) and crawl.state.stance not in moves.OFF_GUARD
    valued = [(choice, 60.0 * blind) for choice in torches.urgent_choices(crawl)]
    valued += [*_attacks(crawl), *magic.in_a_fight(crawl), *_moves(crawl), *_remedies(crawl)]
    return _with_default(valued)


def _with_default(valued: _Valued) -> list[Choice]:
    best = max(valued, key=lambda each: each[1], default=(None, 0))[0]
    return [structs.replace(c, default=True) if c is best else c for c, _ in valued]


@registry.offer("attacks", "crawl", rank=10)
def finishing_choices(crawl: Crawl) -> list[Choice]:
    """Against what cannot fight back, such as sludge."""
    if not foes.here(crawl):
        return []
    valued = _attacks(crawl)
    return _with_default(valued) if crawl.state.stance else [choice for choice, _ in valued]


@registry.offer("reactions", "fight", rank=21)
def reaction_choices(crawl: Crawl) -> list[Choice]:
    """An adventure's ways of meeting an attack. With turns, they are actions like any other."""
    written = (*crawl.place.room.actions.values(), *crawl.traits.actions())
    if crawl.state.stance != "fighting" or not foes.attackers(crawl):
        return []
    return [
        actions.choice(crawl, a) for a in written if a.reaction and actions.is_on_offer(crawl, a)
    ]


@registry.offer("exits", "fight", rank=40)
def exit_choices(crawl: Crawl) -> Iterator[Choice]:
    for way in rooms.open_ways(crawl):
        heading = way.direction
        where = travel.way_label(crawl, way)[len(heading) :].replace(": ", " to ", 1)
        choice = stakes.rolling(
            crawl, f"go {heading}", moves.leaving(crawl, way), travel.Go(heading)
        )
        yield structs.replace(choice, label=choice.label.replace(":", f"{where}:", 1))


def _facing(crawl: Crawl, foe: Foe) -> str:
    who, close = crawl.state.actor, ground.closed_with(crawl, foe)
    where = ground.distance(crawl, foe, who)
    if close not in ("", who):
        where = f"close to {party.name(crawl, close)}"
    if not ground.is_lit(crawl, foe):
        return f"{foes.the(crawl, foe)} ({where}, beyond your light)"
    return f"{foes.the(crawl, foe)} ({crawl.rules.health(crawl, foe)}, {where})"


@registry.question("fight")
def question(crawl: Crawl) -> str:
    state, hostile = crawl.state, foes.hostile(crawl)
    named = [_facing(crawl, foe) for foe in hostile[:4]]
    facing = listing(named + [f"{len(hostile) - 4} more"] * (len(hostile) > 4))
    if light.is_dark(crawl):
        facing = "something in the dark"
    if state.actor == HERO:
        turn, ask = "Your turn", "What do you do?"
    else:
        name = party.name(crawl, state.actor)
        turn, ask = f"{capital(name)}'s turn", f"What does {name} do?"
    left = ", with the move spent" * ground.has_moved(crawl)
    return f"You face {facing}. {_STANCES.get(state.stance) or f'{turn}{left}.'} {ask}"
