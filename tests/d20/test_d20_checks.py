"""Difficulty classes, advantage, the d6 decider and luck tokens."""

from fractions import Fraction
from itertools import product

import pytest

from rushlight.rules.d20 import RULESET
from tabletop import Table, bundled_pack


def door(tier="tier = 1", approach="force", begin="", more=""):
    return f"""
        [adventure]
        id = "test"
        start = "start"
        begin = [{begin}]
        [rooms.start]
        lit = true
        safe = true
        [rooms.start.actions.heave]
        approach = "{approach}"
        {tier}
        {more}
        do = [{{ ivory = 100 }}]
        threats = [
          {{ text = "It holds", fail = true }},
          {{ text = "It pinches", harm = "beast" }},
        ]
    """


BRAM = '{ recruit = "bram" }'


@pytest.mark.parametrize(
    ("tier", "dc"),
    [
        ("tier = 0", 9),
        ("tier = 1", 12),
        ("tier = 2", 15),
        ("tier = 3", 18),
        ("tier = 5", 18),
        ("", 12),
    ],
)
def test_each_tier_is_one_of_the_four_dcs(play, tier, dc):
    assert f"Heave (DC {dc})" in play(door(tier)).do("heave")


def test_each_approach_goes_by_its_score(play):
    uses = {"STR": "fight force", "DEX": "shoot move sneak tinker", "CON": "endure"}
    for score, approaches in (uses | {"INT": "lore", "WIS": "notice", "CHA": "talk"}).items():
        for approach in approaches.split():
            table = play(door(approach=approach), stats={score.lower(): 17})
            assert f"d20 +3 {score}." in table.do("heave")


@pytest.mark.parametrize(
    ("score", "modifier"), [(1, -4), (3, -4), (9, -1), (11, 0), (18, 4), (24, 4)]
)
def test_a_modifier_is_half_the_score_over_ten_within_four(play, score, modifier):
    assert f"d20 {modifier:+} STR" in play(door(), stats={"str": score}).do("heave")


def test_the_exact_odds_come_first_and_backing_out_is_free(play):
    table = play(door(), skills={"brawn": 2})
    told = table.do("heave")
    assert "It pinches (1d6 damage)" in told
    assert "d20 +2 STR, +2 Brawn. Chance: 65% (13/20)" in told
    table.do("back")
    assert table.status.round == 0 and not table.happened("roll")


def test_meeting_the_dc_avoids_every_threat(play):
    table = play(door())
    assert "[10] +2 = 12 against DC 12, success" in table.dice(check=10).do("heave", "")
    assert table.stat("hp") == 16 and table.status.ivory > 100


def test_falling_short_suffers_every_threat(play):
    table = play(door())
    table.dice(check=9, harm=4).do("heave", "")
    assert table.stat("hp") == 12 and table.status.ivory < 100
    assert "Rolled [9] +2 = 11 against DC 12: failure." in table.do("why")


def test_a_natural_20_always_succeeds_and_a_natural_1_always_fails(play):
    table = play(door("tier = 3"), stats={"str": 3})
    assert "a critical success" in table.dice(check=20).do("heave", "")
    table = play(door("tier = 0"), stats={"str": 18}, skills={"brawn": 5})
    assert "a fumble" in table.dice(check=1).do("heave", "")


def test_a_boon_gives_advantage_on_one_roll(play):
    table = play(door(begin="{ boon = 1 }"))
    assert "[3] [15] advantage, 15 +2 = 17" in table.dice(check=[3, 15]).do("heave", "")
    assert "Advantage" not in table.do("heave")


def test_a_condition_gives_disadvantage(play):
    table = play(door()).set(conditions={"hero.poisoned": 0})
    assert "[3] [15] disadvantage, 3 +2 = 5" in table.dice(check=[3, 15]).do("heave", "")


def test_a_milder_condition_costs_two(play):
    assert "-2 Exhausted" in play(door()).set(conditions={"hero.exhausted": 0}).do("heave")


def test_advantage_and_any_amount_of_disadvantage_cancel(play):
    table = play(door(begin="{ boon = 1 }", more="desperate = true"))
    table.set(conditions={"hero.poisoned": 0})
    assert "They cancel." in table.dice(check=10).do("heave", "")


def test_a_companion_can_help_at_the_cost_of_a_round(play):
    table = play(door(begin=BRAM))
    assert "success" in table.dice(check=[2, 12]).do("heave", "assist")
    assert table.status.round == 2


def test_a_hireling_adds_two_to_what_they_are_good_at(play):
    assert "+2 porter" in play(door(begin='{ recruit = "porter" }')).do("heave")


def test_in_a_group_action_each_companion_rolls_against_the_harm(play):
    table = play(door(begin=BRAM, more="group = true"))
    table.dice(check=15).dice(check=2, harm=5).do("heave", "")
    assert (table.stat("hp"), table.stat("hp", "bram")) == (16, 7)


@pytest.mark.parametrize(("dice", "keep"), [(0, min), (1, lambda pair: pair[0]), (2, max)])
def test_the_standard_odds_agree_with_brute_force(dice, keep):
    kept = [keep(pair) for pair in product(range(1, 21), repeat=2)]
    bands = {"critical": [20], "success": range(12, 20), "failure": range(2, 12), "fumble": [1]}
    assert RULESET.judge.standard_odds(bundled_pack("d20"), dice) == {
        name: Fraction(sum(n in band for n in kept), 400) for name, band in bands.items()
    }


@pytest.mark.parametrize(("face", "answer"), [(3, "the worse outcome"), (4, "the better outcome")])
def test_the_d6_decider_answers_a_question(play, face, answer):
    assert answer in play(door()).dice(own=face).do("ask is the well dry?")


@pytest.mark.parametrize(("face", "minutes"), [(3, 0), (4, 60)])
def test_the_d6_decider_says_whether_a_dropped_torch_goes_out(play, face, minutes):
    table = play(door(), items={"torch": 1})
    table.dice(dropped_light=face).do("light torch", "drop torch")
    assert table.status.light == minutes


def test_a_luck_token_rerolls_a_failure(play):
    table = play(door(), stats={"luck": 1})
    table.dice(check=4).do("heave", "")
    assert "55% succeed" in table.label("reroll")
    table.dice(check=15).do("reroll")
    assert table.stat("luck") == 0 and table.status.ivory > 100


def test_the_new_roll_stands_even_if_it_is_worse(play):
    table = play(door(begin=BRAM), stats={"luck": 1})
    table.game.restore({("stats", "bram.luck"): 1})
    assert "a fumble" in table.dice(check=9).dice(check=1).do("heave", "", "reroll")
    assert table.phase == "crawl" and table.stat("luck", "bram") == 1


@pytest.mark.parametrize(("hp", "spent"), [(16, False), (5, True)])
def test_enter_spends_the_token_when_the_harm_could_be_the_end(play, hp, spent):
    table = play(door(), stats={"luck": 1, "hp": hp})
    assert ("luck token is spent" in table.dice(check=4).do("heave", "", "")) == spent


def test_a_natural_20_earns_a_token_but_nobody_holds_two(play):
    table = play(door())
    assert "You gain a luck token." in table.dice(check=20).do("heave", "")
    table.dice(check=20).do("heave", "")
    assert table.stat("luck") == 1


def test_a_reward_that_the_hero_cannot_hold_goes_to_a_companion(sit):
    table = sit(door(begin=BRAM + ", { reward = 3 }"), "d20")
    assert (table.stat("luck"), table.stat("luck", "bram")) == (1, 1)


def test_tokens_pass_to_and_from_companions(play):
    table = play(door(begin=BRAM + ', { recruit = "porter" }'), stats={"luck": 1})
    assert "hireling" in table.refuse("give luck to porter")
    table.do("give luck to bram")
    assert (table.stat("luck"), table.stat("luck", "bram")) == (0, 1)
    assert "as much luck as anyone may" in table.refuse("give luck to bram")
    table.do("give luck to me")
    assert (table.stat("luck"), table.stat("luck", "bram")) == (1, 0)


def test_a_companions_token_can_be_handed_over_for_the_reroll(play):
    table = play(door(begin=BRAM), stats={"luck": 1})
    assert "Bram's luck token" in table.dice(check=2).do("give luck to bram", "heave", "")
    table.dice(check=18).do("reroll")
    assert table.stat("luck", "bram") == 0 and table.status.ivory > 100


@pytest.mark.parametrize(
    ("line", "done"), [("accept; reroll", "accept"), ("no, use the token", "reroll")]
)
def test_a_token_is_never_spent_on_a_roll_that_the_same_line_has_left_behind(line, done):
    table = Table(door(), "d20").dice(check=2)
    table.do("heave", "", line)
    assert table.game.turn.commands == ((done,),)
