"""`rushlight odds`: the exact odds of some dice, or of a ruleset's standard roll."""

import argparse
import json
from fractions import Fraction

from rushlight.content.load import load_pack
from rushlight.dice import notation, odds
from rushlight.errors import RushlightError

MAX_POOL = 100
_BAR = 30


def add_arguments(parser: argparse.ArgumentParser) -> None:
    what = parser.add_mutually_exclusive_group(required=True)
    what.add_argument("notation", metavar="DICE", nargs="?", help="such as 2d6, d20+3 or 4d6kh3")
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
    return {str(total): chance for total, chance in odds.totals(notation.parse(text)).items()}


def _of_rules(rules: str, dice: int) -> dict[str, Fraction]:
    from rushlight.rules import ruleset_for

    if dice > MAX_POOL:
        raise RushlightError(f"Exact odds of a standard roll have a limit of {MAX_POOL} dice.")
    pack = load_pack(rules)
    return ruleset_for(pack).standard_odds(pack, dice)
