"""A ruleset with chance taken out, so that a walkthrough tests the story and not the balance."""

from collections.abc import Sequence
from random import Random
from typing import Any

from rushlight.content.things import Mood, Table
from rushlight.game.kernel.crawl import Crawl
from rushlight.game.kernel.ruleset import Ruleset
from rushlight.game.kernel.state import GREAT, HERO, STANDARD, Challenge, Result, Roll
from rushlight.game.kernel.throws import Throw
from rushlight.game.rolls import challenges

FULL_HEALTH = 1_000
FATED = {"fail": "a roll to fail", "critical": "a critical", "fumble": "a fumble"}
"""The directions that settle the next roll, each with what it asks for."""
# Every ruleset plays these out from the result alone. The rest are its own, and need its dice.
_JUDGED_HERE = frozenset(
    (
        "action",
        "hazard",
        "search",
        "tamper",
        "sway",
        "work",
        "venture",
        "sneak",
        "parley",
        "identify",
    )
)
_TRIES_FOR_A_ROW = 20_000


class _Part:
    """One of a ruleset's parts, with some of its functions replaced."""

    def __init__(self, part: object, **replaced: object) -> None:
        self._part = part
        vars(self).update(replaced)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._part, name)


class Fate:
    """Also the game's DiceSource."""

    def __init__(self, rules: Ruleset) -> None:
        self._usual = rules
        self.fated = ""
        """How the next roll is to go, as one of `FATED`."""
        self.lined_up: dict[str, list[tuple[int, ...]]] = {}
        parts: dict[str, Any] = {
            "judge": _Part(rules.judge, throw=self._throw),
            "harm": _Part(rules.harm, hurt=self._hurt, fall=self._fall),
            "heroes": _Part(rules.heroes, saving_roll=self._saving_roll),
            "turns": _Part(rules.turns, roll_mood=_unaware),
            "checks": _Part(rules.checks, round=_nothing, alarm=_nothing, night=_nothing),
        }
        self.rules = rules._replace(**parts)

    def __call__(self, throw: Throw) -> Sequence[int] | None:
        if waiting := self.lined_up.get(throw.purpose):
            return waiting.pop(0)
        if throw.draw:
            return [1] if throw.purpose.startswith("table:") else None
        return [1 if throw.against else throw.sides] * throw.number

    def line_up(self, table: Table, number: int) -> bool:
        """The next roll on the table brings that row. Returns whether its dice can."""
        waiting = self.lined_up.setdefault(f"table:{table.id}", [])
        if table.dice is None:
            waiting += [(number,)] if len(table.rows) > 1 else []
            return True
        random, span = Random(0), table.rows[number - 1].roll
        thrown: list[tuple[int, ...]] = []

        def throw(count: int, sides: int) -> tuple[int, ...]:
            thrown.append(tuple(random.randint(1, sides) for _ in range(count)))
            return thrown[-1]

        for _ in range(_TRIES_FOR_A_ROW):
            thrown.clear()
            if span and table.dice.roll(throw)[0] in span:
                waiting += thrown
                return True
        return False

    def result(self, challenge: Challenge) -> Result:
        """Uses up whatever was fated."""
        fated, self.fated = self.fated, ""
        levels = (STANDARD if fated in ("fail", "fumble") else 0,) * len(challenge.perils)
        critical = fated == "critical"
        effect = GREAT if critical else STANDARD
        return Result(challenge.perils, levels, effect, critical, fumble=fated == "fumble")

    def _throw(self, crawl: Crawl, challenge: Challenge, roll: Roll) -> None:
        if challenge.kind not in _JUDGED_HERE:
            self._usual.judge.throw(crawl, challenge, roll)
            return
        challenges.conclude(crawl, challenge, self.result(challenge))

    def _saving_roll(self, *_: object) -> bool:
        fated, self.fated = self.fated, ""
        return fated not in ("fail", "fumble")

    def _hurt(self, crawl: Crawl, who: str, table: str, level: int, cause: str) -> None:
        """A wound shows until the next, so that `hurt` can be tested and none add up."""
        told = len(crawl.lines)
        self._usual.harm.heal(crawl, who, FULL_HEALTH)
        del crawl.lines[told:]
        self._usual.harm.hurt(crawl, who, table, min(level, STANDARD), cause)

    def _fall(self, crawl: Crawl) -> None:
        self._usual.harm.heal(crawl, HERO, FULL_HEALTH)
        if self._usual.harm.is_down(crawl):
            self._usual.harm.fall(crawl)


def _unaware(_crawl: Crawl) -> Mood:
    return "unaware"


def _nothing(*_: object) -> None:
    pass
