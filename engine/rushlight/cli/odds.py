"""`rushlight odds`: the exact odds of some dice, or of a ruleset's standard roll."""

import argparse
import json
from fractions import Fraction
from itertools import accumulate

from rushlight.content.load import load_pack
from rushlight.dice import notation, odds
from rushlight.errors import RushlightError

MAX_POOL = 100
_BAR = 30
_TAIL = Fraction(1, 1_000)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    what = parser.add_mutually_exclusive_group(required=True)
    what.add_argument(
        "notation", metavar="DICE", nargs="?", help="such as 2d6+1, 4d6kh3, d66 or 4dF"
    )
    what.add_argument("--dice", metavar="N", type=int, help="the pool of one standard roll")
    parser.add_argument("--rules", default="core", help="core, blades, d20 or a pack's folder")
    parser.add_argument("--json", action="store_true", help="print exact fractions as JSON")


def run(args: argparse.Namespace) -> int:
    chances = _of_notation(args.notation) if args.dice is None else _of_rules(args.rules, args.dice)
    if args.json:
        print(json.dumps({result: str(chance) for result, chance in chances.items()}))
        return 0
    top, width = max(chances.values()), max(map(len, chances))
    for result, chance in chances.items():
        bar = "#" * round(_BAR * chance / top)
        exact = str(chance) if chance.denominator < 10**9 else ""
        print(f"{result:>{width}} {float(chance):7.2%} {bar:<{_BAR}} {exact}".rstrip())
    return 0


def _of_notation(text: str) -> dict[str, Fraction]:
    dice = notation.parse(text)
    rows = list(odds.totals(dice).items())
    low, high = dice.limits
    below = _tail(rows) if low < dice.lowest else 0
    above = _tail(rows[::-1]) if high > dice.highest else 0
    chances = {str(total): chance for total, chance in rows[below : len(rows) - above]}
    if below:
        chances = {f"{rows[below - 1][0]}-": _sum(rows[:below]), **chances}
    if above:
        chances[f"{rows[-above][0]}+"] = _sum(rows[-above:])
    return chances


def _tail(rows: list[tuple[int, Fraction]]) -> int:
    """How many of the first totals are so unlikely that they share a row."""
    return max(1, sum(chance < _TAIL for chance in accumulate(chance for _, chance in rows)))


def _sum(rows: list[tuple[int, Fraction]]) -> Fraction:
    return sum((chance for _, chance in rows), Fraction(0))


def _of_rules(rules: str, dice: int) -> dict[str, Fraction]:
    from rushlight.rules import ruleset_for

    if dice > MAX_POOL:
        raise RushlightError(f"Exact odds of a standard roll have a limit of {MAX_POOL} dice.")
    pack = load_pack(rules)
    return ruleset_for(pack).judge.standard_odds(pack, dice)
