"""The d20 rules, part by part."""

from rushlight.content.things import Condition
from rushlight.game import defaults
from rushlight.game.encounter import foes
from rushlight.game.kernel.crawl import Crawl
from rushlight.game.kernel.lines import Meter
from rushlight.game.kernel.ruleset import Needs
from rushlight.game.kernel.state import HERO, Foe, Peril
from rushlight.game.ruleset import assemble
from rushlight.rules.d20 import (
    camp,
    crawling,
    dying,
    figures,
    harm,
    heroes,
    luck,
    magic,
    melee,
    morale,
    rerolls,
    rolling,
    scores,
    sheet,
    stakes,
    turns,
)

NEEDS = {
    "vars": (*scores.SCORES, "hp", "max_hp", "luck", "hero_level", "xp"),
    "numbers": (
        *(f"{name}_dc" for name in figures.DCS),
        *("first_aid_dc", "last_chance_dc", "broken_sleep_dc"),
        *("masterwork_bonus", "hireling_bonus", "shield_ac", "ac_bonus"),
        *("damage_dealt", "damage_taken", "surprise_damage", "max_close", "full_hit_margin"),
        *("reroll_scores_below", "talent_score_bonus", "recast_minutes"),
    ),
    "formulas": (
        *("modifier", "enemy_attack_bonus", "enemy_modifier", "companion_score"),
        "shrugged_damage",
        *("death_timer", "spell_dc", "spell_tier", "starting_hp", "level_hp", "level_xp"),
    ),
    "lookups": (
        *("difficulty", "score", "finesse", "hindrance", "needs_no_light", "armour_class"),
        *("dex_limit", "damage_dice", "damage_by_level", "enemy_dex", "fearless"),
        *("light_reach", "prime_score"),
    ),
    "actions": (
        *("check", "attack", "spell-check", "enemy-attack", "suffer-harm"),
        *("deal-damage", morale.RULE),
        *("death-roll", "first-aid", "last-chance"),
    ),
}


class Harm(defaults.CountedHarm):
    health = "hp"
    hurt = staticmethod(harm.harm)
    heal = staticmethod(harm.heal)
    strike = staticmethod(harm.strike)
    fall = staticmethod(dying.fall)


class Heroes(defaults.Heroes):
    sheet = staticmethod(sheet.draw)
    enlist = staticmethod(heroes.enlist)
    reward = staticmethod(luck.earn)
    quick_roll = staticmethod(rolling.quick_roll)
    saving_roll = staticmethod(rolling.saving_roll)

    def vitals(self, crawl: Crawl, who: str = HERO) -> list[Meter]:
        meters = super().vitals(crawl, who)
        return [*meters[:1], Meter("AC", scores.armour_class(crawl, who)), *meters[1:]]

    def boon(self, crawl: Crawl, dice: int) -> None:
        if dice > 0:
            crawl.state.boons["dice"] = 1
            crawl.tell("Your next roll has advantage.", "good")

    def rested(self, crawl: Crawl, rule: str) -> bool:
        dying.count_down(crawl)
        return camp.rested(crawl, rule)


class Wording(defaults.Wording):
    helps = "advantage"
    skill_use = "adds to rolls"
    foe_figures = staticmethod(sheet.foe_figures)
    faults = staticmethod(figures.faults)

    def health(self, crawl: Crawl, foe: Foe) -> str:
        return f"HP {foe.stamina} of {foes.max_stamina(crawl, foe)}"

    def cost(self, crawl: Crawl, peril: Peril, level: int) -> str:
        if not peril.harm:
            return super().cost(crawl, peril, level)
        rest = f" and {crawl.world.conditions[peril.condition].title}" if peril.condition else ""
        return f"{harm.figures_at(crawl, peril.harm, level)} damage{rest}"

    def damage_figures(self, crawl: Crawl, table: str) -> str:
        return str(figures.damage_dice(crawl, table))

    def hindrance(self, crawl: Crawl, condition: Condition) -> str:
        cost = stakes.hindrance(crawl, condition)
        return f"{cost:+}" if isinstance(cost, int) else "disadvantage"


class EncounterChecks:
    needs: Needs = {
        "numbers": ("event_dice", "wild_round_minutes", "max_checks"),
        "lookups": ("check_rounds", "rest_checks"),
        "actions": ("encounter-check",),
    }
    round = staticmethod(crawling.round_checks)
    night = staticmethod(camp.rest_checks)
    is_caught_asleep = staticmethod(camp.is_caught_asleep)
    wake = staticmethod(camp.wake)

    def alarm(self, crawl: Crawl) -> None:
        crawl.then(crawling.EncounterCheck())


class Downtime(defaults.Downtime):
    def set_out(self, crawl: Crawl) -> None:
        super().set_out(crawl)
        if not (crawl.state.ending or turns.FREEFORM in crawl.state.rulings):
            crawling.roll_for_order(crawl)

    def lasting_rulings(self, crawl: Crawl) -> list[str]:
        return [key for key in (turns.FREEFORM,) if key in crawl.state.rulings]


RULESET = assemble(
    rolling,
    Harm(),
    needs=NEEDS,
    registries=(
        each.registry for each in (rolling, harm, dying, magic, crawling, camp, heroes, rerolls)
    ),
    heroes=Heroes(),
    wording=Wording(),
    turns=turns.Initiative(),
    melee=melee.Melee(),
    checks=EncounterChecks(),
    creation=heroes.Creation(),
    downtime=Downtime(),
)
