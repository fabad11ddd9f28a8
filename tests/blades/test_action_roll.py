"""Position and effect, the outcomes, zero dice, bonus dice and clocks."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from rushlight.rules.blades import RULESET
from tabletop import bundled_pack

BRAM = '[rooms.start.actions.hire]\ndo = [{ recruit = "bram" }]\n'


@pytest.mark.parametrize("pool", [-1, 0, 1, 2, 3, 4, 5])
def test_the_odds_agree_with_brute_force(pool):
    count, outcomes = pool if pool > 0 else 2, Counter()
    for faces in product(range(1, 7), repeat=count):
        kept = max(faces) if pool > 0 else min(faces)
        name = "success" if kept == 6 else "partial" if kept > 3 else "failure"
        outcomes["critical" if pool > 0 and faces.count(6) > 1 else name] += 1
    names = ("critical", "success", "partial", "failure")
    expected = {name: Fraction(outcomes[name], 6**count) for name in names}
    assert RULESET.judge.standard_odds(bundled_pack("blades"), pool) == expected


def test_stakes_and_odds_come_first_then_every_die_and_why(score):
    table = score()
    stakes = table.do("pry")
    assert "Position: risky. Effect: standard." in stakes
    assert "The saint topples: moderate harm" in stakes
    assert "critical 3% (1/36), success 28% (5/18), partial 44% (4/9), failure 25% (1/4)" in stakes
    assert "[2] [6] A full success." in table.dice(action=[2, 6]).do("")
    assert "mirror" in table.status.items
    assert (table.phase, table.stat("stress"), table.status.clocks) == ("crawl", 0, ())
    assert "2d (Tinker 2)" in table.do("why")


@pytest.mark.parametrize(
    ("tier", "terms", "harm", "ticks"),
    [
        (0, "controlled. Effect: standard", "Lesser Harm", 1),
        (1, "risky. Effect: standard", "Moderate Harm", 2),
        (2, "risky. Effect: standard", "Moderate Harm", 2),
        (3, "desperate. Effect: standard", "Severe Harm", 3),
        (4, "desperate. Effect: limited", "Severe Harm", 3),
    ],
)
def test_tier_sets_position_and_a_bad_outcome_lands_everything(score, tier, terms, harm, ticks):
    table = score(tier=tier)
    assert terms in table.do("pry")
    table.dice(action=[3, 1]).do("roll", "accept")
    assert "mirror" not in table.status.items
    assert (table.status.conditions, table.state.clocks["alarm"]) == ((harm,), ticks)


def test_a_partial_success_succeeds_and_lands_all_but_failure(score):
    table = score()
    told = table.dice(action=[5, 4]).do("pry", "roll", "accept")
    assert "mirror" in table.status.items
    assert (table.stat("moderate_harm"), table.state.clocks["alarm"]) == (1, 2)
    assert "It will not shift." not in told


@pytest.mark.parametrize(
    ("faces", "answer", "ticks"),
    [([6, 6], [], 3), ([6, 5], [], 2), ([4, 1], ["accept"], 1), ([3, 3], [], 0)],
)
def test_effect_ticks_a_clock_more_on_a_critical_and_less_on_a_partial(score, faces, answer, ticks):
    table = score()
    table.dice(action=faces).do("dig", "roll", *answer)
    assert table.state.clocks.get("tunnel", 0) == ticks


def test_reduced_effect_without_a_clock_costs_a_round(score):
    table = score(
        '[rooms.start.actions.ask]\napproach = "talk"\nthreats = [{ text = "No", fail = true }]'
    )
    table.dice(action=4).do("ask", "roll", "accept")
    assert table.happened("acted")
    assert table.state.round == 2


def test_a_bad_outcome_stops_what_an_action_does(score):
    table = score()
    table.dice(action=1).do("climb", "roll", "accept")
    assert "chalk" not in table.status.items
    assert table.stat("moderate_harm") == 1


def test_zero_dice_keep_the_lower_of_two_and_are_never_critical(score):
    table = score().set(skills={})
    assert "3% success, 22% partial" in (table.do("dig") and table.label("roll"))
    assert "A bad outcome" in table.dice(action=[6, 2]).do("roll")
    told = table.dice(action=[6, 6]).do("dig", "roll")
    assert "A full success" in told
    assert table.state.clocks["tunnel"] == 2


def test_position_is_traded_for_effect_and_back(score):
    table = score()
    assert "Position: desperate" in table.do("dig", "reckless")
    table.do("roll")
    assert (table.state.clocks["tunnel"], table.stat("insight_xp")) == (3, 1)
    assert "Position: controlled" in table.do("dig", "careful")
    table.do("roll")
    assert table.state.clocks["tunnel"] == 4


def test_there_is_no_trade_with_nothing_to_give(score):
    table = score(tier=4)
    table.do("dig")
    assert not {"reckless", "careful"} & set(table.commands)


def test_pushing_buys_a_die_or_effect_for_two_stress_each(score):
    table = score()
    table.dice(action=[6, 1, 1]).do("dig", "push")
    assert (table.stat("stress"), table.state.clocks["tunnel"]) == (2, 2)
    table.dice(action=[6, 1, 1]).do("dig", "push effect", "push")
    assert (table.stat("stress"), table.state.clocks["tunnel"]) == (6, 5)


def test_backing_out_costs_nothing(score):
    table = score()
    table.do("dig", "push effect", "back")
    assert (table.stat("stress"), table.state.round) == (0, 0)


@pytest.mark.parametrize("faces", [[6, 6, 6], [1, 1, 1]])
def test_a_bargain_is_paid_whatever_the_roll_shows(score, faces):
    table = score().set(ivory=0, conditions={"hero.shaken": 0, "hero.bruised": 0})
    table.set(skills={"tinker": 3}).do("dig")
    assert "you leave a box of load behind" in table.label("bargain")
    table.dice(action=faces).do("bargain")
    assert (table.state.items["supply"], table.stat("stress")) == (4, 0)


def test_a_companion_assists_for_one_stress_and_a_push_makes_two_dice(score):
    table = score(BRAM)
    table.dice(action=[6, 1, 1, 1]).do("hire", "dig", "push")
    assert (table.stat("stress", "bram"), table.stat("stress")) == (1, 2)
    table.dice(action=[6, 1]).do("dig", "alone", "roll")
    assert table.stat("stress", "bram") == 1


def test_a_companion_will_not_assist_into_collapse(score):
    table = score(BRAM)
    table.do("hire")
    table.game.restore({("stats", "bram.stress"): 8})
    assert "Dice: 2d" in table.do("dig")
    assert "assist" not in table.commands


def test_no_roll_has_more_than_two_bonus_dice(score):
    table = score().set(boons={"dice": 3})
    assert "Dice: 4d (Tinker 2, +3 set up, of which 2 count)" in table.do("dig")
    assert not {"push", "bargain"} & set(table.commands)


def test_the_best_fitting_action_is_used_unless_another_is_named(score):
    table = score(tier=3)
    assert "Dice: 0d (Finesse 0" in table.do("dig", "use finesse")
    table.do("roll")
    assert (table.stat("prowess_xp"), table.stat("insight_xp")) == (1, 0)


def test_conditions_cost_a_die_position_or_effect(score):
    table = score().set(conditions={"hero.limping": 0, "hero.bruised": 0, "hero.exhausted": 0})
    stakes = table.do("climb")
    assert "desperate (worse for Bruised). Effect: limited" in stakes
    assert "Dice: 0d" in stakes
