"""Putting a ruleset together from its own parts, the usual ones, and the common procedures."""

from collections.abc import Iterable

from rushlight.game import defaults, story
from rushlight.game.aids import bearings, chat, gestures, help, journal, solo, writing
from rushlight.game.encounter import attacking, encounters, fight, foe_effects, foes, menu
from rushlight.game.encounter.spotlight.melee import SpotlightMelee
from rushlight.game.encounter.spotlight.turns import SpotlightTurns
from rushlight.game.explore import (
    actions,
    answering,
    improvising,
    journeys,
    looking,
    people,
    responses,
    searching,
    talking,
    traps,
    travel,
)
from rushlight.game.hero import creation, deeds, party, quarters, town
from rushlight.game.items import containers, gear, handing, handling, holding, trade
from rushlight.game.kernel.crawl import Crawl
from rushlight.game.kernel.registry import Registry
from rushlight.game.kernel.ruleset import (
    Checks,
    Creation,
    Downtime,
    Harm,
    Heroes,
    Judge,
    Melee,
    Needs,
    Ruleset,
    Turns,
    Wording,
)
from rushlight.game.kernel.state import HERO
from rushlight.game.rolls import attempts, challenges, rulebook
from rushlight.game.time import clocks, event_rolls, light, resting, rounds, torches

registry = Registry()

_COMMON_NEEDS: Needs = {
    "numbers": (
        *("round_minutes", "light_bonus", "light_first_warning", "light_last_warning"),
        *("dropped_light_fails", "lock_tier", "clock_work_minutes", "defeat_minutes"),
        *("wakeful_minutes",),
        *("max_rating", "max_party", "healer_price"),
        *("kicked_light_fails", "answer_bonus", "move_lull", "formidable_tier"),
    ),
    "formulas": ("ticks", "slots", "defeat_ivory", "critical_damage"),
    "actions": ("new-hero", "adventure-won", "reach-town", "dice-of-fate"),
}


@registry.question("crawl")
def _what_do_you_do(crawl: Crawl) -> str:
    actor = crawl.state.actor
    return "What do you do?" if actor == HERO else f"What does {party.name(crawl, actor)} do?"


def _common(supplies: Registry) -> Registry:
    """Help lists commands in this order."""
    first = (travel, journeys, looking, handling)
    rest = (
        *(containers, searching, torches, light, rounds, resting, talking, trade, actions),
        *(improvising, party, foes, encounters, challenges, attempts, traps, gear, clocks),
        *(event_rolls, rulebook, story, creation, town, solo, help, writing, menu),
        *(holding, people, responses, handing, answering, gestures, bearings, journal),
        *(deeds, quarters, foe_effects, chat),
    )
    return Registry(*(m.registry for m in first), supplies, *(m.registry for m in rest), registry)


def assemble(
    judge: Judge,
    harm: Harm,
    *,
    needs: Needs,
    registries: Iterable[Registry] = (),
    heroes: Heroes | None = None,
    wording: Wording | None = None,
    turns: Turns | None = None,
    melee: Melee | None = None,
    checks: Checks | None = None,
    creation: Creation | None = None,
    downtime: Downtime | None = None,
) -> Ruleset:
    """`registries` hold its own commands, and word any of the `assigning`, `resisting` and
    `dying` phases that it uses."""
    turns, melee = turns or SpotlightTurns(), melee or SpotlightMelee()
    checks, downtime = checks or defaults.EventRolls(), downtime or defaults.Downtime()
    fighting = (turns.registry, attacking.registry, melee.registry, fight.registry)
    wanted: dict[str, tuple[str, ...]] = {}
    for part in (_COMMON_NEEDS, turns.needs, checks.needs, needs):
        for section, ids in part.items():
            wanted[section] = (*wanted.get(section, ()), *ids)
    return Ruleset(
        judge,
        harm,
        heroes or defaults.Heroes(),
        wording or defaults.Wording(),
        turns,
        melee,
        checks,
        creation or defaults.Creation(),
        downtime,
        Registry(_common(downtime.supplies), *fighting, *registries),
        wanted,
    )
