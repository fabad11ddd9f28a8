import json
from collections import Counter
from fractions import Fraction
from itertools import product

import pytest
from icepool import d

from rushlight.cli import main
from rushlight.dice.notation import DiceError, parse
from rushlight.dice.odds import at_least, hands, judged, percent, percents, totals

KEPT = [
    f"{sign}{count}d{sides}{mode}{keep}"
    for sign, count, sides, mode in product("+-", (2, 4), (1, 3, 6), ("kh", "kl"))
    for keep in range(1, count + 1)
]


def brute_force(dice):
    sides = [term.sides for term in dice.terms for _ in range(term.count)]
    counts = Counter()
    for throw in product(*(range(1, n + 1) for n in sides)):
        left = iter(throw)
        counts[dice.roll(lambda count, _, left=left: [next(left) for _ in range(count)])[0]] += 1
    return {total: Fraction(count, counts.total()) for total, count in counts.items()}


def test_totals_agree_with_brute_force():
    for text in [*KEPT, "7", "3d6+2", "d8-d4", "3d4dh1-2d3kh1+d2-4"]:
        assert totals(parse(text)) == brute_force(parse(text)), text


@pytest.mark.parametrize(
    ("text", "die"),
    [
        ("40d6", 40 @ d(6)),
        ("10d10kh3", d(10).highest(10, 3)),
        ("12d8kl5+3", d(8).lowest(12, 5) + 3),
        ("d%-2d20kh1", d(100) - d(20).highest(2, 1)),
        ("d66", d(6) * 10 + d(6)),
        ("d666", d(6) * 100 + d(6) * 10 + d(6)),
        ("2d6x10", (2 @ d(6)) * 10),
        ("(2d6+6)*5-d4", (2 @ d(6) + 6) * 5 - d(4)),
        ("4dF+1", 4 @ (d(3) - 2) + 1),
        ("5dFkh2", (d(3) - 2).highest(5, 2)),
        ("3d6!", 3 @ d(6).explode(depth=10)),
        ("d6!-d6!", d(6).explode(depth=10) - d(6).explode(depth=10)),
        ("3d4!kh2", d(4).explode(depth=10).highest(3, 2)),
        ("3d4!kl1*2", d(4).explode(depth=10).lowest(3, 1) * 2),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_totals_agree_with_icepool(text, die):
    assert totals(parse(text)) == {n: Fraction(ways, die.denominator()) for n, ways in die.items()}


@pytest.mark.parametrize(
    "text", ["1000d10000", "1000d100kh500", "300d6kh150", "2d10000", "900d6!", "400d66", "d9999!"]
)
def test_odds_too_costly_to_work_out_are_refused_by_name(text):
    with pytest.raises(DiceError, match="limit"):
        totals(parse(text))


def test_hands_agree_with_brute_force():
    throws = Counter(tuple(sorted(t, reverse=True)) for t in product(range(1, 7), repeat=4))
    assert dict(hands(4)) == {hand: Fraction(count, 6**4) for hand, count in throws.items()}


@pytest.mark.parametrize("text", ["3d6!", "d6!-d6!", "d2!"])
def test_the_tail_of_exploding_dice_shares_a_row(text, capsys):
    assert main(["odds", text, "--json"]) == 0
    rows = json.loads(capsys.readouterr().out)
    assert sum(map(Fraction, rows.values())) == 1
    assert list(rows)[-1].endswith("+") and len(rows) < 50


def test_shares_add_up():
    assert percents([Fraction(1, 3)] * 3) == ["34%", "33%", "33%"]
    assert percents([Fraction(999, 1000), Fraction(1, 1000), Fraction(0)]) == [">99%", "<1%", "0%"]
    for count in range(1, 7):
        shares = percents(judged(count, 6, lambda hand: hand[0] // 2).values())
        assert sum(0 if share == "<1%" else int(share[:-1]) for share in shares) == 100


def test_judging_a_pool():
    assert judged(2, 6, lambda hand: hand[0] == 6)[True] == Fraction(11, 36)
    assert at_least(2, 5, Fraction(1, 3)) == judged(5, 6, lambda hand: hand[1] >= 5)[True]


def test_a_percentage_never_rounds_to_a_false_certainty():
    chances = [Fraction(n, 1000) for n in (0, 1, 500, 999, 1000)]
    assert [percent(chance) for chance in chances] == ["0%", "<1%", "50%", ">99%", "100%"]
