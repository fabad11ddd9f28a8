"""The core rules as the game sees them."""

from fractions import Fraction

from rushlight.content.pack import Pack
from rushlight.content.things import Companion
from rushlight.game.explore import looking
from rushlight.game.hero import creation, party
from rushlight.game.kernel.crawl import Crawl
from rushlight.game.kernel.lines import Sheet
from rushlight.game.kernel.registry import Registry
from rushlight.game.kernel.scope import Blank
from rushlight.game.kernel.state import HERO, Challenge, Foe, Roll
from rushlight.game.ruleset import COMMON
from rushlight.rules.core import downtime, harm, healing, magic, odds, rolling, settling
from rushlight.rules.core.stakes import reckon, skill_for
from rushlight.rules.spotlight import choices
from rushlight.rules.spotlight.ruleset import NEEDS, SpotlightRuleset


class Core(SpotlightRuleset):
    registry = Registry(
        COMMON,
        choices.registry,
        rolling.registry,
        settling.registry,
        healing.registry,
        magic.registry,
        downtime.registry,
    )
    needs = {
        "vars": ("stamina", "max_stamina", "luck"),
        "numbers": (
            *NEEDS["numbers"],
            *("desperate_gap", "push_cost", "resist_cost", "masterwork_bonus", "shield"),
            *("damage_dealt", "damage_taken", "healer_rating", "revived_stamina"),
            *("reflections", "advance_on", "week_price"),
            *("teacher_price", "teacher_weeks", "manual_price", "manual_weeks"),
        ),
        "formulas": ("spell_cost",),
        "lookups": ("risk", "effect", "armour", "damage_by_level", "project_ticks"),
        "actions": (
            *NEEDS["actions"],
            *("threat-roll", "damage", "suffer-harm", "deal-damage"),
            *("first-aid", "death-roll", "project"),
        ),
    }

    def attempt(self, crawl: Crawl, challenge: Challenge, at_once: bool) -> None:
        rolling.attempt(crawl, challenge, at_once)

    def rating(self, crawl: Crawl, challenge: Challenge) -> int:
        return skill_for(crawl, challenge, Roll())[2]

    def preview(self, crawl: Crawl, challenge: Challenge) -> str:
        return odds.brief(crawl, reckon(crawl, challenge, Roll()))

    def unopposed_effect(self, crawl: Crawl, challenge: Challenge) -> int:
        if not challenge.graded:
            return super().unopposed_effect(crawl, challenge)
        effect = reckon(crawl, challenge, Roll()).effect
        crawl.state.boons.discard("effect")
        return effect

    def standard_odds(self, pack: Pack, dice: int) -> dict[str, Fraction]:
        bonus = pack.actions["threat-roll"].bonus
        faces = odds.bands(pack, dice <= 0, bonus.evaluate(Blank(pack)) if bonus else 0)
        return odds.chances(faces, max(1, dice))._asdict()

    def harm(self, crawl: Crawl, who: str, table: str, level: int, cause: str) -> None:
        harm.harm(crawl, who, table, level, cause)

    def strike(
        self,
        crawl: Crawl,
        foe: Foe,
        tables: tuple[str, ...],
        effect: int,
        tags: tuple[str, ...],
        critical: bool = False,
    ) -> None:
        harm.strike(crawl, foe, tables, effect, tags, critical)

    def heal(self, crawl: Crawl, who: str, stamina: int) -> None:
        healing.heal(crawl, who, stamina)

    def is_hurt(self, crawl: Crawl, who: str = HERO) -> bool:
        return crawl.stat("stamina", who) < crawl.stat("max_stamina", who)

    def is_down(self, crawl: Crawl, who: str = HERO) -> bool:
        return crawl.stat("stamina", who) <= 0

    def fall(self, crawl: Crawl) -> None:
        healing.fall(crawl)

    def reward(self, crawl: Crawl, amount: int) -> None:
        party.tell_stat(crawl, "luck", party.shift_stat(crawl, "luck", amount))

    def rested(self, crawl: Crawl, rule: str) -> bool:
        for id in crawl.state.party:
            party.shift_stat(crawl, "stamina", crawl.stat("max_stamina", id) // 2, id)
        return True

    def finish_hero(self, crawl: Crawl) -> None:
        for var in ("stamina", "luck"):
            party.set_stat(crawl, var, party.stat_max(crawl, var) or crawl.stat(var))

    def enlist(self, crawl: Crawl, companion: Companion) -> None:
        for var in ("max_stamina", "stamina"):
            crawl.state.stats[f"{companion.id}.{var}"] = companion.stamina

    def sheet(self, crawl: Crawl) -> Sheet:
        state = crawl.state
        skills = [
            f"{crawl.pack.skills[id].title} {rating}{' (marked)' * (id in state.marks)}"
            for id, rating in sorted(state.skills.items(), key=lambda each: (-each[1], each[0]))
        ]
        rows = [(m.name, str(m).removeprefix(f"{m.name} ")) for m in self.vitals(crawl)]
        rows.append(("Skills", ", ".join(skills) or "none"))
        if spells := magic.known(crawl):
            rows.append(("Spells", ", ".join(spell.title for spell in spells)))
        return Sheet(creation.hero_title(crawl), (*rows, *looking.common_rows(crawl)))
