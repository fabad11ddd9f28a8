"""The blades rules, part by part."""

from math import ceil

from msgspec import structs

from rushlight.content.text import counted, spaced
from rushlight.content.things import Companion, Thing
from rushlight.game import defaults
from rushlight.game.encounter import foes
from rushlight.game.hero import party
from rushlight.game.kernel.crawl import Crawl
from rushlight.game.kernel.lines import Meter
from rushlight.game.kernel.registry import Verb
from rushlight.game.kernel.scope import Scope
from rushlight.game.kernel.state import HERO, Foe, Peril
from rushlight.game.ruleset import assemble
from rushlight.rules.blades import (
    choosing,
    consequences,
    creation,
    downtime,
    enemies,
    experience,
    flashbacks,
    harm,
    load,
    resisting,
    rolling,
    stress,
    teamwork,
    wounds,
)
from rushlight.rules.blades.experience import ATTRIBUTES, TRACKS

NEEDS = {
    "vars": (
        *("stress", "trauma", *ATTRIBUTES, *harm.VARS, "healing", "armour_marked"),
        *("armour_declared", "prepared", "trouble", "activities"),
        *(f"{track}_xp" for track in TRACKS),
    ),
    "numbers": (
        *("max_bonus_dice", "push_dice", "push_effect", "assist_dice", "bargain_dice"),
        *("critical_effect", "masterwork_bonus", "resist_levels", "armour_levels"),
        *("parry_levels", "shield_boxes", "special_armour", "stress_boxes", "trauma_boxes"),
        *(f"{var}_slots" for var in harm.VARS),
        *("healing_clock", "light_load", "normal_load", "heavy_load", "load_bonus"),
        *("armour_load", "heavy_armour_load", "engagement_minutes", "small_clock"),
        *("small_clock_stamina", "medium_clock", "medium_clock_stamina", "large_clock"),
        *("starting_dots", "max_starting_rating", "companion_attribute"),
        *("extra_activity_price", "desperate_xp", "training_xp"),
        *("lead_cost", "attribute_track", "playbook_track"),
    ),
    "formulas": ("healing_ticks",),
    "lookups": (
        *("position", "effect", "severity", "armour_effect", "weapon_effect", "armour_boxes"),
        *("load_dice", "load_items", "resist_with", "project_ticks", "dot_weights", "vices"),
        *("wounds", "wound_names", "other_actions"),
    ),
    "conditions": (*harm.CONDITIONS, *stress.TRAUMAS),
    "actions": (
        *("action-roll", "push-yourself", "assist", "devils-bargain", "use-armour"),
        *(f"resist-{attribute}" for attribute in ATTRIBUTES),
        *("suffer-harm", "deal-damage", "suffer-trauma", "engagement", "flashback-groundwork"),
        *("first-aid", "recover", "indulge-vice", "train", "project", "gather-information"),
    ),
}


class Harm:
    heal = staticmethod(harm.heal)
    fall = staticmethod(stress.fall)
    strike = staticmethod(enemies.strike)

    def hurt(self, crawl: Crawl, who: str, table: str, level: int, cause: str) -> None:
        crawl.state.absorbed = False
        crawl.then(resisting.HarmUnrolled(who, table, str(level), cause))

    def is_hurt(self, crawl: Crawl, who: str = HERO) -> bool:
        return any(harm.track(crawl, who))

    def is_down(self, crawl: Crawl, who: str = HERO) -> bool:
        return stress.is_spent(crawl, who) or (
            who != HERO and harm.worst(crawl, who) >= harm.SEVERE
        )


class Heroes(defaults.Heroes):
    def rows(self, crawl: Crawl) -> list[tuple[str, str]]:
        state = crawl.state
        rows = defaults.meter_rows(super().vitals(crawl))
        healing = f"; healing {crawl.stat('healing')}/{crawl.number('healing_clock')}"
        rows.append(("Harm", harm.track_words(crawl) + healing * crawl.rules.harm.is_hurt(crawl)))
        for row in range(harm.LESSER, harm.FATAL):
            for place in wounds.in_row(crawl, HERO, row)[: harm.track(crawl)[row - 1]]:
                rows.append(("Wound", harm.wound_words(crawl, place, row)))
        for attribute in ATTRIBUTES:
            actions = experience.actions_of(crawl, attribute)
            dots = ", ".join(f"{s.title} {state.skills.get(s.id, 0)}" for s in actions)
            rows.append((f"{experience.title(crawl, attribute)} {crawl.stat(attribute)}", dots))
        rows.append(("Experience", ", ".join(experience.track_words(crawl, t) for t in TRACKS)))
        if state.room or load.unmarked(crawl):
            rows.append(("Load", f"{load.chosen(crawl)}, {load.unmarked(crawl)} unmarked (Supply)"))
            boxes = [
                f"{box.name} for {box.load} load" if box.declared else "a box ready"
                for box in load.armour_boxes(crawl)
            ]
            rows.append(("Armour", ", ".join(boxes) or "none left"))
        if vice := state.rulings.get("vice"):
            rows.append(("Vice", spaced(str(vice))))
        return rows

    def vitals(self, crawl: Crawl, who: str = HERO) -> list[Meter]:
        """Stress, harm and trauma all count up toward trouble."""
        filling = {crawl.pack.vars[var].title for var in ("stress", "trauma")}
        meters = [structs.replace(m, fills=m.name in filling) for m in super().vitals(crawl, who)]
        meters.insert(1, self.health(crawl, who))
        return meters

    def health(self, crawl: Crawl, who: str) -> Meter:
        return Meter("Harm", harm.worst(crawl, who), harm.FATAL, fills=True)

    def enlist(self, crawl: Crawl, companion: Companion) -> None:
        for attribute in ATTRIBUTES:
            crawl.state.stats[f"{companion.id}.{attribute}"] = crawl.number("companion_attribute")

    def afflict(self, crawl: Crawl, id: str, minutes: int | None, scope: Scope) -> None:
        if id in harm.CONDITIONS and scope.cause != "suffer-harm":
            harm.mark(crawl, scope.who, harm.CONDITIONS.index(id) + 1, scope.cause)
        else:
            super().afflict(crawl, id, minutes, scope)

    def cure(self, crawl: Crawl, id: str, who: str) -> None:
        if id in harm.CONDITIONS:
            harm.clear_row(crawl, who, harm.CONDITIONS.index(id) + 1)
        else:
            super().cure(crawl, id, who)

    def reward(self, crawl: Crawl, who: str, amount: int) -> None:
        if not stress.is_spent(crawl):  # the trauma is due already
            party.change_stat(crawl, "stress", -amount)

    def rested(self, crawl: Crawl, rule: str) -> bool:
        for who in (HERO, *crawl.state.party):
            crawl.state.rulings.discard(f"tended.{who}")
            if who != HERO:
                party.set_stat(crawl, "stress", crawl.stat("stress", who) // 2, who)
                harm.lower(crawl, who)
        return True


class Wording(defaults.Wording):
    hindrances = defaults.Wording.hindrances | {"risk": "a worse position"}
    health = staticmethod(enemies.clock_words)
    foe_figures = staticmethod(enemies.figures)

    def foe_clock(self, crawl: Crawl, foe: Foe) -> Meter:
        return Meter("Clock", enemies.filled(crawl, foe), enemies.segments(crawl, foe), fills=True)

    def wound(self, crawl: Crawl, foe: Foe, stamina: int) -> str:
        share = stamina * enemies.segments(crawl, foe) / foes.max_stamina(crawl, foe)
        return counted(ceil(share), "tick")

    def cost(self, crawl: Crawl, peril: Peril, level: int) -> str:
        return consequences.cost(crawl, peril, level, crawl.state.actor)

    def trait_figures(self, crawl: Crawl, thing: Thing) -> str:
        return "" if thing.id in harm.CONDITIONS else super().trait_figures(crawl, thing)

    def damage_figures(self, crawl: Crawl, table: str) -> str:
        shift = crawl.lookup("weapon_effect", table, 0)
        return f"at {shift:+} effect" if shift else "at your usual effect"

    def not_now(self, crawl: Crawl, verb: Verb) -> str:
        if verb.name == "flashback" and crawl.state.phase == "resisting":
            return "A flashback cannot undo a roll. Resist it, or accept it."
        if crawl.state.phase == "dying":
            return "Say first what the trauma is; Enter takes the default."
        return super().not_now(crawl, verb)


_MODULES = (
    choosing,
    teamwork,
    rolling,
    resisting,
    harm,
    stress,
    load,
    flashbacks,
    experience,
    creation,
    downtime,
)

RULESET = assemble(
    rolling,
    Harm(),
    needs=NEEDS,
    registries=(each.registry for each in _MODULES),
    heroes=Heroes(),
    wording=Wording(),
    creation=creation.Creation(),
    downtime=downtime.Downtime(),
)
