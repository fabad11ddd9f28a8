"""The blades rules as the game sees them."""

from fractions import Fraction

from msgspec import structs

from rushlight.content.pack import Pack
from rushlight.content.text import spaced
from rushlight.content.things import Companion, Thing
from rushlight.game.explore import looking
from rushlight.game.hero import party
from rushlight.game.hero.creation import hero_title
from rushlight.game.kernel.crawl import Crawl
from rushlight.game.kernel.lines import Meter, Sheet
from rushlight.game.kernel.registry import Choice, Registry, Verb
from rushlight.game.kernel.state import HERO, Challenge, Foe, Roll
from rushlight.game.ruleset import COMMON
from rushlight.rules.blades import (
    creation,
    downtime,
    enemies,
    experience,
    flashbacks,
    harm,
    load,
    odds,
    resisting,
    rolling,
    stakes,
    stress,
    wording,
)
from rushlight.rules.blades.experience import ATTRIBUTES, TRACKS
from rushlight.rules.spotlight import choices
from rushlight.rules.spotlight.ruleset import NEEDS, SpotlightRuleset


class Blades(SpotlightRuleset):
    registry = Registry(
        *(
            COMMON,
            choices.registry,
            rolling.registry,
            resisting.registry,
            harm.registry,
            stress.registry,
        ),
        *(enemies.registry, load.registry, flashbacks.registry, experience.registry),
        *(creation.registry, downtime.registry),
    )
    terms = {"background": "playbook", "kind": "heritage"}
    needs = {
        "vars": (
            *("stress", "trauma", *ATTRIBUTES, *harm.VARS, "healing", "armour_marked"),
            *("armour_declared", "prepared", "trouble", "activities"),
            *(f"{track}_xp" for track in TRACKS),
        ),
        "numbers": (
            *NEEDS["numbers"],
            *("max_bonus_dice", "push_dice", "push_effect", "assist_dice", "bargain_dice"),
            *("critical_effect", "masterwork_bonus", "resist_levels", "armour_levels"),
            *("parry_levels", "shield_boxes", "special_armour", "stress_boxes", "trauma_boxes"),
            *(f"{var}_slots" for var in harm.VARS),
            *("healing_clock", "light_load", "normal_load", "heavy_load", "load_bonus"),
            *("armour_load", "heavy_armour_load", "engagement_minutes", "small_clock"),
            *("small_clock_stamina", "medium_clock", "medium_clock_stamina", "large_clock"),
            *("starting_dots", "max_starting_rating", "companion_attribute"),
            *("extra_activity_price", "desperate_xp", "training_xp"),
            *("attribute_track", "playbook_track"),
        ),
        "formulas": ("healing_ticks",),
        "lookups": (
            *("position", "effect", "severity", "armour_effect", "weapon_effect", "armour_boxes"),
            *("load_dice", "load_items", "resist_with", "project_ticks", "dot_weights", "vices"),
        ),
        "conditions": (*harm.CONDITIONS, *stress.TRAUMAS),
        "actions": (
            *NEEDS["actions"],
            *("action-roll", "push-yourself", "assist", "devils-bargain", "use-armour"),
            *(f"resist-{attribute}" for attribute in ATTRIBUTES),
            *("suffer-harm", "deal-damage", "suffer-trauma", "engagement", "flashback-groundwork"),
            *("first-aid", "recover", "indulge-vice", "train", "project"),
        ),
    }

    def attempt(self, crawl: Crawl, challenge: Challenge, at_once: bool) -> None:
        rolling.attempt(crawl, challenge, at_once)

    def rating(self, crawl: Crawl, challenge: Challenge) -> int:
        return stakes.action_for(crawl, challenge, Roll())[2]

    def preview(self, crawl: Crawl, challenge: Challenge) -> str:
        return wording.brief(crawl, challenge, stakes.opening(crawl, challenge))

    def unopposed_effect(self, crawl: Crawl, challenge: Challenge) -> int:
        if not challenge.graded:
            return super().unopposed_effect(crawl, challenge)
        effect = stakes.reckon(crawl, challenge, Roll()).effect
        crawl.state.boons.discard("effect")
        return effect

    def standard_odds(self, pack: Pack, dice: int) -> dict[str, Fraction]:
        return odds.standard(pack, dice)

    def harm(self, crawl: Crawl, who: str, table: str, level: int, cause: str) -> None:
        crawl.then(resisting.HarmUnrolled(who, table, str(level), cause))

    def heal(self, crawl: Crawl, who: str, stamina: int) -> None:
        harm.heal(crawl, who, stamina)

    def is_hurt(self, crawl: Crawl, who: str = HERO) -> bool:
        return any(harm.track(crawl, who))

    def is_down(self, crawl: Crawl, who: str = HERO) -> bool:
        return stress.is_spent(crawl, who) or (
            who != HERO and harm.worst(crawl, who) >= harm.SEVERE
        )

    def fall(self, crawl: Crawl) -> None:
        stress.fall(crawl)

    def reward(self, crawl: Crawl, amount: int) -> None:
        party.tell_stat(crawl, "stress", party.shift_stat(crawl, "stress", -amount))

    def rested(self, crawl: Crawl, rule: str) -> bool:
        for who in (HERO, *crawl.state.party):
            crawl.state.rulings.discard(f"tended.{who}")
            if who != HERO:
                party.set_stat(crawl, "stress", crawl.stat("stress", who) // 2, who)
                harm.lower(crawl, who)
        return True

    def strike(
        self,
        crawl: Crawl,
        foe: Foe,
        tables: tuple[str, ...],
        effect: int,
        tags: tuple[str, ...],
        critical: bool = False,
    ) -> None:
        enemies.strike(crawl, foe, tables[0], effect, tags, critical)

    def health(self, crawl: Crawl, foe: Foe) -> str:
        return enemies.clock_words(crawl, foe)

    def foe_figures(self, crawl: Crawl, foe: Foe) -> str:
        return enemies.figures(crawl, foe)

    def damage_figures(self, crawl: Crawl, table: str) -> str:
        shift = crawl.lookup("weapon_effect", table, 0)
        return f"at {shift:+} effect" if shift else "at your usual effect"

    def creation_choices(self, crawl: Crawl) -> list[Choice]:
        return creation.choices(crawl)

    def creation_question(self, crawl: Crawl) -> str:
        return creation.question(crawl)

    def finish_hero(self, crawl: Crawl) -> None:
        experience.count_attributes(crawl)
        load.shoulder(crawl)

    def enlist(self, crawl: Crawl, companion: Companion) -> None:
        for attribute in ATTRIBUTES:
            crawl.state.stats[f"{companion.id}.{attribute}"] = crawl.number("companion_attribute")

    def pay_for_work(self, crawl: Crawl) -> None:
        downtime.take_time(crawl, "project")

    def reach_town(self, crawl: Crawl) -> None:
        load.put_away(crawl)
        super().reach_town(crawl)

    def lasting_rulings(self, crawl: Crawl) -> list[str]:
        lasting = ("vice", "load", "declared")
        return [key for key in sorted(crawl.state.rulings) if key.partition(".")[0] in lasting]

    def vitals(self, crawl: Crawl, who: str = HERO) -> list[Meter]:
        """Stress, harm and trauma all count up toward trouble."""
        filling = {crawl.pack.vars[var].title for var in ("stress", "trauma")}
        meters = [structs.replace(m, fills=m.name in filling) for m in super().vitals(crawl, who)]
        meters.insert(1, Meter("Harm", harm.worst(crawl, who), harm.FATAL, fills=True))
        return meters

    def sheet(self, crawl: Crawl) -> Sheet:
        state = crawl.state
        rows = [(m.name, str(m).removeprefix(f"{m.name} ")) for m in super().vitals(crawl)]
        healing = f"; healing {crawl.stat('healing')}/{crawl.number('healing_clock')}"
        rows.append(("Harm", harm.track_words(crawl) + healing * self.is_hurt(crawl)))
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
        return Sheet(hero_title(crawl), (*rows, *looking.common_rows(crawl)))

    def trait_figures(self, crawl: Crawl, thing: Thing) -> str:
        return super().trait_figures(crawl, thing).replace("+1 risk", "a worse position")

    def not_now(self, crawl: Crawl, verb: Verb) -> str:
        if verb.name == "flashback" and crawl.state.phase == "resisting":
            return "A flashback cannot undo a roll. Resist it, or accept it."
        if crawl.state.phase == "dying":
            return "Say first what the trauma is; Enter takes the default."
        return super().not_now(crawl, verb)
