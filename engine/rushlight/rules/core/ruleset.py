"""The core rules, part by part."""

from rushlight.game import defaults
from rushlight.game.kernel.crawl import Crawl
from rushlight.game.ruleset import assemble
from rushlight.rules.core import downtime, harm, healing, improvised, magic, rolling, settling

NEEDS = {
    "vars": ("stamina", "max_stamina", "luck"),
    "numbers": (
        *("safe_pushes", "slow_work_minutes", "blast_level"),
        *("desperate_gap", "push_cost", "resist_cost", "masterwork_bonus", "shield"),
        *("damage_dealt", "damage_taken", "healer_rating", "revived_stamina"),
        *("reflections", "advance_on", "week_price"),
        *("teacher_price", "teacher_weeks", "manual_price", "manual_weeks"),
    ),
    "formulas": ("spell_cost",),
    "lookups": (
        "risk",
        "effect",
        "armour",
        "damage_by_level",
        "project_ticks",
        "improvised",
        "rushed_tier",
    ),
    "actions": (
        *("threat-roll", "damage", "suffer-harm", "deal-damage"),
        *("first-aid", "death-roll", "project"),
    ),
}


class Harm(defaults.CountedHarm):
    hurt = staticmethod(harm.hurt)
    strike = staticmethod(harm.strike)
    fall = staticmethod(healing.fall)


class Heroes(defaults.Heroes):
    def rows(self, crawl: Crawl) -> list[tuple[str, str]]:
        spells = ", ".join(spell.title for spell in magic.known(crawl))
        return super().rows(crawl) + ([("Spells", spells)] if spells else [])


class Wording(defaults.Wording):
    backing_out = ("back out", "cancel", "no")


RULESET = assemble(
    rolling,
    Harm(),
    needs=NEEDS,
    registries=(
        each.registry for each in (rolling, settling, healing, magic, improvised, downtime)
    ),
    heroes=Heroes(),
    wording=Wording(),
)
