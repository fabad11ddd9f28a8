"""A whole ruleset: 2d6 plus a stat. 10 or more is clean, 7 to 9 has a cost, and less goes badly."""

from fractions import Fraction

from rushlight.content.pack import Pack
from rushlight.dice.odds import percent, totals
from rushlight.game import defaults, story
from rushlight.game.encounter import wounds
from rushlight.game.hero import party
from rushlight.game.kernel.crawl import Crawl
from rushlight.game.kernel.registry import BAD, CLEAN, PARTIAL
from rushlight.game.kernel.ruleset import Blow, Preview
from rushlight.game.kernel.state import HERO, LIMITED, STANDARD, Challenge, Foe, Result, Roll
from rushlight.game.kernel.throws import shown
from rushlight.game.rolls import attempts, challenges
from rushlight.game.ruleset import assemble

LANDS_AT = {CLEAN: 0, PARTIAL: LIMITED, BAD: STANDARD}


class Judge:
    def opening(self, crawl: Crawl, challenge: Challenge) -> tuple[Challenge, Roll]:
        return challenge, Roll()

    def rating(self, crawl: Crawl, challenge: Challenge) -> int:
        if challenge.who != HERO:
            return attempts.companion_rating(crawl, challenge)
        stats = [s for s in crawl.pack.skills.values() if challenge.approach in s.approaches]
        return max((crawl.state.skills.get(stat.id, 0) for stat in stats), default=0)

    def standard_odds(self, pack: Pack, dice: int) -> dict[str, Fraction]:
        move, odds = pack.actions["move"], dict.fromkeys(LANDS_AT, Fraction())
        for total, chance in totals(move.dice).items():
            odds[move.band(total + dice).id] += chance
        return odds

    def preview(self, crawl: Crawl, challenge: Challenge, roll: Roll) -> Preview:
        odds = self.standard_odds(crawl.pack, self.rating(crawl, challenge))
        words = ", ".join(f"{percent(chance)} {name}" for name, chance in odds.items())
        return Preview(words, {name: float(p) for name, p in odds.items()}, challenge.perils)

    def stakes_question(self, crawl: Crawl, challenge: Challenge, roll: Roll) -> list[str]:
        return [attempts.heading(challenge), *(f"  {p.text}" for p in challenge.perils), "Roll?"]

    def throw(self, crawl: Crawl, challenge: Challenge, roll: Roll) -> None:
        faces = crawl.roll(f"move:{attempts.stream(challenge)}", 2)
        stat = self.rating(crawl, challenge)
        outcome = crawl.pack.actions["move"].band(sum(faces) + stat).id
        crawl.tell(f"{challenge.title}: {shown(faces)} {stat:+}, {outcome}.", "roll")
        levels = (LANDS_AT[outcome],) * len(challenge.perils)
        result = Result(challenge.perils, levels, in_full=outcome == BAD)
        challenges.conclude(crawl, challenge, result)

    def unopposed_effect(self, crawl: Crawl, challenge: Challenge) -> int:
        return STANDARD


def damage(crawl: Crawl, table: str, level: int) -> int:
    losses = crawl.world.damage[table]
    return losses[min(len(losses) - 1, 3 * (level - 1))]


class Harm(defaults.CountedHarm):
    def hurt(self, crawl: Crawl, who: str, table: str, level: int, cause: str) -> None:
        loss = damage(crawl, table, level)
        party.change_stat(crawl, "stamina", -loss, who)
        party.harmed(crawl, who, loss, cause)

    def strike(
        self,
        crawl: Crawl,
        foe: Foe,
        tables: tuple[str, ...],
        effect: int,
        tags: tuple[str, ...],
        critical: bool = False,
        blow: Blow | None = None,
    ) -> None:
        wounds.wound(crawl, foe, damage(crawl, tables[0], effect), blow)

    def fall(self, crawl: Crawl) -> None:
        story.end(crawl, story.DEATH)


RULESET = assemble(
    Judge(), Harm(), needs={"vars": ("stamina", "max_stamina"), "actions": ("move",)}
)
