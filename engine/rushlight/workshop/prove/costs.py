"""How little a sensible player would like each move. A step to the next room costs 1."""

from rushlight.content.changes import Adds, Branches, Change, Sets
from rushlight.content.effects import Effects
from rushlight.content.expressions import Expression
from rushlight.content.passages import Way
from rushlight.content.things import Enemy
from rushlight.content.trials import Action, Trial
from rushlight.game.kernel.world import World
from rushlight.workshop.prove.terms import MINUTE, ROUND, Test, checks

LUCK = 60
"""Counting on the dice to bring something."""
DOUBT = 200
"""Counting on something that not every hero can bring about."""

_MINUTES_A_STEP = 60
_MOODS = {"asleep": 0.4, "unaware": 0.7, "ambush": 1.3}


def of_enemy(enemy: Enemy) -> float:
    return (enemy.tier + 1) * enemy.stamina / 5 if enemy.attacks else 0


def of_attack(enemy: Enemy) -> float:
    # A hostile enemy has been paid for on the way in. A peaceful one has not.
    return 1 + of_enemy(enemy) * (3 if enemy.peaceful else 0.5)


def of_way(world: World, way: Way, minutes: int | None) -> float:
    room = world.adventure.rooms[way.to]
    enemies = (world.enemies[id] for id in room.enemies)
    danger = sum(of_enemy(enemy) * (0.25 if enemy.peaceful else 1) for enemy in enemies)
    danger *= _MOODS.get(room.mood or "", 1)
    effects = of_effects(world, way.exit.do + room.enter) / 2
    rolls = of_trap(world, way.exit.trap) + of_trial(world, way.exit.roll)
    return 1 + (minutes or 0) / _MINUTES_A_STEP + danger + rolls + effects


def of_timing(guard: Test) -> float:
    """A real run seldom keeps to the hour that was planned."""
    timely = any(key in (MINUTE, ROUND) for check in checks(guard) for key, _ in check.reads)
    return LUCK / 2 * timely


def of_trap(world: World, id: str) -> float:
    return of_trial(world, world.adventure.traps[id]) if id else 0


def of_action(world: World, action: Action) -> float:
    waiting = (action.minutes or 0) / _MINUTES_A_STEP
    return 0.5 + waiting + of_trial(world, action) + LUCK * action.reaction


def of_trial(world: World, trial: Trial) -> float:
    odds = (1.5 if trial.tier is None else trial.tier + 0.5) * (2 if trial.desperate else 1)
    stakes = sum(
        0.5
        + (max(world.damage[threat.harm]) / 4 if threat.harm else 0)
        + bool(threat.condition)
        + 2 * bool(threat.tick)
        + of_effects(world, threat.do)
        + threat.fail * of_effects(world, trial.failed)
        for threat in trial.threats
    )
    return odds * stakes + of_effects(world, trial.do)


def of_effects(world: World, effects: Effects) -> float:
    return sum(_of_change(world, change) for effect in effects for change in effect.does())


def _of_change(world: World, change: Change) -> float:
    match change:
        case Adds("enemies", str(id), int(count)):
            return count * of_enemy(world.enemies[id])
        case Adds("health", str(table)) if table:
            return max(world.damage[table]) / 2
        case Sets("conditions", str(id), gained) if gained and world.conditions[id].hinders:
            return 2
        case Adds("clocks", str(id), Expression(tree=by)) if world.adventure.clocks[id].danger:
            return 3 * max(0, by.value) if isinstance(by.value, int) else 0
        case Branches(_, then, otherwise):
            return of_effects(world, then + otherwise) / 2
    return 0
