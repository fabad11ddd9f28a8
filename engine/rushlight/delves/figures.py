"""The figures of each depth, and the words that every theme shares."""

from functools import cache
from pathlib import Path
from typing import Any

import tomli
from msgspec import Struct

from rushlight.delves.tables import Table

DEPTHS = range(1, 11)
_TOP_TIER = 5
_MOST = 10_000


class Figures(Struct, frozen=True):
    """`standard.toml` says what each one means."""

    floors: int
    fewest: int
    most: int
    fights: int
    escort: int
    supplies: int
    tier: int
    stamina: int
    blows: int
    clock: int
    hp: int
    attack: int
    damage: int
    ivory: int
    time: int
    burn: int
    daylight: int
    tick: int

    @property
    def most_rooms(self) -> int:
        return self.floors * self.most + 1

    def applied_to(self, value: Any, is_enemy: bool = False) -> Any:
        """A copy of what was written for depth 1, with the dangers and the pay of this depth."""
        if isinstance(value, list):
            return [self.applied_to(each) for each in value]
        if not isinstance(value, dict):
            return value
        table = {key: self.applied_to(each) for key, each in value.items()}
        if type(table.get("tier")) is int and table["tier"] > 0:
            table["tier"] = min(_TOP_TIER, table["tier"] + self.tier)
        self._weigh(table, "harm")
        _scale(table, "ivory", self.ivory)
        if is_enemy:
            self._harden(table)
        return table

    def _harden(self, enemy: Table) -> None:
        if self.hp != self.stamina and "stamina" in enemy:
            enemy.setdefault("rules", {}).setdefault("d20", {}).setdefault("hp", enemy["stamina"])
        blades, d20 = (enemy.get("rules", {}).get(rules, {}) for rules in ("blades", "d20"))
        for form in (enemy, *enemy.get("forms", {}).values()):
            self._weigh(form, "damage")
        _scale(enemy, "stamina", self.stamina)
        _scale(blades, "clock", self.clock)
        _scale(d20, "hp", self.hp)
        if type(d20.get("attack")) is int:
            d20["attack"] += self.attack
        if "damage" in d20 and self.damage:
            d20["damage"] = f"{d20['damage']}+{self.damage}"

    def _weigh(self, table: Table, key: str) -> None:
        for _ in range(self.blows if isinstance(table.get(key), str) else 0):
            table[key] = standard()["heavier"].get(table[key], table[key])


def _scale(table: Table, key: str, percent: int) -> None:
    if type(table.get(key)) is int and table[key] > 0:
        table[key] = min(_MOST, max(1, (table[key] * percent + 50) // 100))


@cache
def standard() -> dict[str, Any]:
    return tomli.loads(Path(__file__).with_name("standard.toml").read_text(encoding="utf-8"))


def figures(depth: int) -> Figures:
    return Figures(**{name: row[depth - 1] for name, row in standard()["depths"].items()})
