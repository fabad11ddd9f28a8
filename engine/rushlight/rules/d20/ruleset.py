"""The d20 rules as the game sees them."""

from fractions import Fraction

from rushlight.content.findings import Finding
from rushlight.content.pack import Pack, Rule, Save
from rushlight.content.passages import Way
from rushlight.content.things import Companion, Item, Mood, Thing
from rushlight.game.encounter import foes
from rushlight.game.kernel.crawl import Crawl
from rushlight.game.kernel.lines import Meter, Sheet
from rushlight.game.kernel.registry import Choice, Registry
from rushlight.game.kernel.state import HERO, Challenge, Foe
from rushlight.game.kernel.world import World
from rushlight.game.ruleset import COMMON, Ruleset
from rushlight.rules.d20 import (
    camp,
    choices,
    crawling,
    dying,
    fight,
    figures,
    harm,
    heroes,
    luck,
    magic,
    morale,
    moves,
    odds,
    rolling,
    scores,
    sheet,
    turns,
)

_MODULES = (
    rolling,
    luck,
    harm,
    morale,
    turns,
    fight,
    choices,
    dying,
    magic,
    crawling,
    camp,
    heroes,
)
_REGISTRY = Registry(COMMON, *(module.registry for module in _MODULES))
for _name in choices.REPLACED:
    del _REGISTRY.offers["fight", _name]


class D20(Ruleset):
    registry = _REGISTRY
    terms = {"background": "calling", "kind": "ancestry"}
    needs = {
        "vars": (*scores.SCORES, "hp", "max_hp", "luck", "hero_level", "xp"),
        "numbers": (
            *(f"{name}_dc" for name in figures.DCS),
            *("first_aid_dc", "last_chance_dc", "broken_sleep_dc"),
            *("masterwork_bonus", "hireling_bonus", "shield_ac", "ac_bonus", "initiative_bonus"),
            *("damage_dealt", "damage_taken", "surprise_damage", "max_close", "full_hit_margin"),
            "event_dice",
            *("wild_round_minutes", "max_checks", "reroll_scores_below", "talent_score_bonus"),
        ),
        "formulas": (
            *("modifier", "enemy_attack_bonus", "enemy_modifier", "companion_score"),
            "shrugged_damage",
            *("death_timer", "spell_dc", "spell_tier", "starting_hp", "level_hp", "level_xp"),
        ),
        "lookups": (
            *("difficulty", "score", "finesse", "hindrance", "needs_no_light", "armour_class"),
            *("dex_limit", "damage_dice", "damage_by_level", "enemy_dex", "fearless"),
            *("light_reach", "check_rounds", "rest_checks", "mood", "prime_score"),
        ),
        "actions": (
            *("check", "attack", "spell-check", "enemy-attack", "initiative", "suffer-harm"),
            *("deal-damage", morale.RULE, "reaction", "distance", "encounter-check"),
            *("death-roll", "first-aid", "last-chance"),
        ),
    }

    def faults(self, world: World) -> list[Finding]:
        return figures.faults(world)

    # Rolling

    def attempt(self, crawl: Crawl, challenge: Challenge, at_once: bool) -> None:
        rolling.attempt(crawl, challenge, at_once)

    def standard_odds(self, pack: Pack, dice: int) -> dict[str, Fraction]:
        return odds.standard(pack, dice)

    def boon(self, crawl: Crawl, dice: int) -> None:
        if dice > 0:
            crawl.state.boons["dice"] = 1
            crawl.tell("Your next roll has advantage.", "good")

    def saving_roll(self, crawl: Crawl, rule: Rule, save: Save, who: str) -> bool:
        return rolling.saving_roll(crawl, rule, save, who)

    def reward(self, crawl: Crawl, amount: int) -> None:
        luck.earn(crawl, HERO, amount)

    # Harm

    def harm(self, crawl: Crawl, who: str, table: str, level: int, cause: str) -> None:
        harm.harm(crawl, who, table, level, cause)

    def heal(self, crawl: Crawl, who: str, stamina: int) -> None:
        harm.heal(crawl, who, stamina)

    def is_hurt(self, crawl: Crawl, who: str = HERO) -> bool:
        return crawl.stat("hp", who) < crawl.stat("max_hp", who)

    def is_down(self, crawl: Crawl, who: str = HERO) -> bool:
        return crawl.stat("hp", who) <= 0

    def fall(self, crawl: Crawl) -> None:
        dying.fall(crawl)

    # Enemies

    def roll_mood(self, crawl: Crawl) -> Mood:
        return turns.roll_mood(crawl)

    def open_encounter(self, crawl: Crawl, mood: Mood) -> None:
        turns.open_encounter(crawl, mood)

    def close_encounter(self, crawl: Crawl) -> None:
        turns.close_encounter(crawl)

    def ignore_foes(self, crawl: Crawl) -> None:
        fight.ignore_foes(crawl)

    def seize(self, crawl: Crawl, foe: Foe) -> None:
        turns.surprise(crawl)

    def attack(self, crawl: Crawl, foe: Foe, weapon: str) -> None:
        fight.attack(crawl, foe, weapon)

    def bow_for(self, crawl: Crawl, foe: Foe) -> Item | None:
        return fight.bow_for(crawl, foe)

    def targets(self, crawl: Crawl) -> list[Foe]:
        return moves.targets(crawl)

    def take_stock(self, crawl: Crawl) -> None:
        if crawl.state.party:
            dying.count_down(crawl)
        super().take_stock(crawl)
        if turns.needs_initiative(crawl):
            crawl.then(turns.RollInitiative())
        camp.go_on(crawl)

    def leave_fight(self, crawl: Crawl, way: Way) -> None:
        fight.leave(crawl, way)

    def strike(
        self,
        crawl: Crawl,
        foe: Foe,
        tables: tuple[str, ...],
        effect: int,
        tags: tuple[str, ...],
        critical: bool = False,
    ) -> None:
        harm.strike(crawl, foe, tables[0], effect, tags, critical)

    def health(self, crawl: Crawl, foe: Foe) -> str:
        return f"HP {foe.stamina} of {foes.max_stamina(crawl, foe)}"

    def foe_figures(self, crawl: Crawl, foe: Foe) -> str:
        return sheet.foe_figures(crawl, foe)

    def damage_figures(self, crawl: Crawl, table: str) -> str:
        return str(figures.damage_dice(crawl, table))

    # Time

    def round_checks(self, crawl: Crawl, minutes: int, dark: bool) -> None:
        crawling.round_checks(crawl, minutes, dark)

    def rest_checks(self, crawl: Crawl, guarded: bool) -> None:
        camp.rest_checks(crawl, guarded)

    def rested(self, crawl: Crawl, rule: str) -> bool:
        dying.count_down(crawl)
        return camp.rested(crawl, rule)

    def alarm(self, crawl: Crawl) -> None:
        crawl.then(crawling.EncounterCheck())

    # The sheet

    def creation_choices(self, crawl: Crawl) -> list[Choice]:
        return heroes.creation_choices(crawl)

    def creation_question(self, crawl: Crawl) -> str:
        return heroes.creation_question(crawl)

    def finish_hero(self, crawl: Crawl) -> None:
        heroes.finish_hero(crawl)

    def enlist(self, crawl: Crawl, companion: Companion) -> None:
        heroes.enlist(crawl, companion)

    def vitals(self, crawl: Crawl, who: str = HERO) -> list[Meter]:
        meters = super().vitals(crawl, who)
        return [*meters[:1], Meter("AC", scores.armour_class(crawl, who)), *meters[1:]]

    def trait_figures(self, crawl: Crawl, thing: Thing) -> str:
        return sheet.trait_figures(crawl, thing)

    def sheet(self, crawl: Crawl) -> Sheet:
        return sheet.draw(crawl)

    def lasting_rulings(self, crawl: Crawl) -> list[str]:
        return [key for key in (turns.FREEFORM,) if key in crawl.state.rulings]
