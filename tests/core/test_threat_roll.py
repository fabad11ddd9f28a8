from fractions import Fraction
from itertools import product

import pytest
from msgspec import structs

from heroes import ROOM, veteran
from rushlight.content.expressions import constant
from rushlight.rules import ruleset_for
from rushlight.rules.core import odds
from tabletop import bundled_pack

SHRINE = f"""
{ROOM}
[rooms.start.actions.pry]
say = "pry gem"
approach = "tinker"
tier = 2
do = [{{ ivory = 50 }}]
threats = [
  {{ text = "It topples", harm = "beast" }},
  {{ text = "The noise carries", tick = "alarm" }},
  {{ text = "It will not shift", fail = true }},
]
[rooms.start.actions.wade]
approach = "endure"
threats = [{{ text = "The water is foul", condition = "poisoned" }}]
[rooms.start.actions.dig]
approach = "tinker"
progress = "tunnel"
threats = [{{ text = "Dust", tick = "alarm" }}]
[rooms.start.actions.thread]
approach = "tinker"
desperate = true
threats = [{{ text = "It rings", tick = "alarm" }}]
[rooms.start.actions.knock]
do = [{{ ivory = 1 }}]
[clocks.alarm]
segments = 12
[clocks.tunnel]
segments = 12
danger = false
[items.fine-picks]
helps = ["tinker"]
[items.fine-files]
helps = ["tinker"]
"""


@pytest.fixture
def table(sit):
    return veteran(sit(SHRINE), {"locks": 2, "alchemy": 1, "grit": 1}, ivory=0)


def test_the_stakes_show_threats_dice_and_exact_odds_before_anything_is_rolled(table):
    told = table.do("pry gem")
    assert table.phase == "stakes"
    assert "A. It topples: standard harm" in told
    assert "B. The noise carries: 'Alarm' +2" in told
    assert "4d (Locks and Works 2, +2 for more threats)" in told
    assert "Best die: avoided 52% (671/1296)" in told
    assert not table.happened("roll")


def test_backing_out_costs_nothing(table):
    table.do("pry gem", "back")
    assert (table.phase, table.status.round, table.state.ivory) == ("crawl", 0, 0)


def test_with_no_threat_there_is_no_roll(table):
    table.do("knock")
    assert (table.state.ivory, table.happened("roll")) == (1, [])


def test_each_die_answers_one_threat(table):
    told = table.dice(threat=[6, 4, 2, 1]).do("pry gem", "roll")
    assert "[6] [4] [2] [1]" in told
    assert table.phase == "assigning"
    table.do("assign 6 2 4")
    assert (table.stat("stamina"), table.state.clocks["alarm"], table.state.ivory) == (16, 2, 50)
    assert table.status.round == 2, "a limited failure succeeds, and costs another round"


def test_failure_in_full_stops_the_action(table):
    table.dice(threat=[6, 6, 2, 1]).do("pry gem", "roll", "assign 6 6 2")
    assert (table.state.ivory, table.status.round) == (0, 1)


def test_enter_takes_a_sensible_assignment(table):
    table.dice(threat=[6, 5, 1, 1]).do("pry gem", "", "")
    assert (table.stat("stamina"), table.stat("luck"), table.state.ivory) == (16, 6, 50)


@pytest.mark.parametrize(
    "line", ["assign 6 6 2", "assign 6 4", "assign 6 4 2 resist a", "assign x"]
)
def test_an_impossible_assignment_is_refused(table, line):
    table.dice(threat=[6, 4, 2, 1]).do("pry gem", "roll")
    table.refuse(line)


def test_a_threat_with_no_die_lands_in_full(table):
    table.set(skills={}).dice(threat=[6, 6]).do("pry gem", "roll", "assign 6 0 6")
    assert table.state.clocks["alarm"] == 3


def test_one_luck_lowers_one_threat_one_level(table):
    table.dice(threat=[6, 3, 2, 1]).do("pry gem", "roll", "assign 6 2 3 resist b c")
    assert (table.stat("luck"), table.state.clocks["alarm"], table.state.ivory) == (4, 1, 50)


def test_when_only_luck_is_in_question_the_phase_is_resisting(table):
    table.dice(threat=2).do("wade", "roll")
    assert table.phase == "resisting"
    table.do("resist")
    assert table.status.conditions == ("Poisoned",)
    table.do("wait")
    assert table.status.conditions == (), "a limited condition passes in one round"


def test_with_no_real_choice_nothing_is_asked(table):
    table.set(stats={"luck": 0}).dice(threat=2).do("wade", "roll")
    assert (table.phase, table.status.conditions) == ("crawl", ("Poisoned",))


def test_no_dice_means_one_die_and_a_desperate_roll(table):
    assert "Desperate" in table.set(skills={}, stats={"luck": 0}).do("wade")
    table.dice(threat=5).do("roll")
    assert table.status.conditions == ("Poisoned",)


def test_a_writer_can_make_a_roll_desperate(table):
    table.dice(threat=[5, 5]).do("thread", "roll", "accept")
    assert table.state.clocks["alarm"] == 2


def test_pushing_luck_replaces_only_the_pool(table):
    table.set(skills={}).dice(threat=[6, 6, 3, 3, 3, 3, 3, 3]).do("pry gem", "push luck")
    assert table.stat("luck") == 5
    table.do("assign 6 3 6")
    assert table.state.clocks["alarm"] == 3, "Tier 2 against no rating is still great risk"
    assert not table.state.marks


def test_luck_cannot_be_pushed_at_zero(table):
    table.set(stats={"luck": 0}).do("pry gem")
    assert "push luck" not in table.commands


def test_switching_skill(table):
    assert "3d (Alchemy 1" in table.do("pry gem", "use alchemy")


@pytest.mark.parametrize(("option", "alarm", "tunnel"), [("reckless", 3, 3), ("careful", 1, 1)])
def test_trading_risk_for_effect(table, option, alarm, tunnel):
    table.dice(threat=[1, 1]).do("dig", option, "roll", "accept")
    assert dict(table.state.clocks) == {"alarm": alarm, "tunnel": tunnel}


def test_an_invited_threat_is_shown_first_and_gives_one_die(table):
    table.do("dig")
    invited = table.label("invite").partition(": ")[2]
    told = table.do("careful", "invite")
    assert f"B. {invited}" in told
    assert "3d (Locks and Works 2, +1 for more threats)" in told
    table.dice(threat=[1, 1, 1]).do("roll")
    assert table.state.roll.levels == (1, 2), "it is at least standard"


def test_a_spare_six_buys_effect(table):
    table.dice(threat=[6, 6]).do("dig", "roll", "effect")
    assert table.state.clocks["tunnel"] == 3


def test_a_spare_six_buys_a_die_for_the_next_roll_only(table):
    table.dice(threat=[6, 6]).do("dig", "roll", "next")
    table.dice(threat=[6, 1, 1]).do("dig", "roll")
    table.dice(threat=[6, 1]).do("dig", "roll")
    assert table.state.clocks["tunnel"] == 6


def test_only_one_piece_of_masterwork_gear_counts(table):
    table.set(items={"fine-picks": 1, "fine-files": 1})
    assert "Dice: 3d" in table.do("dig")


@pytest.mark.parametrize(
    ("gap", "risk", "effect", "desperate"),
    [
        (-2, 1, 3, False),
        (-1, 2, 3, False),
        (0, 2, 2, False),
        (1, 3, 2, False),
        (2, 3, 1, False),
        (3, 3, 1, True),
    ],
)
def test_tier_against_rating_sets_risk_and_effect(sit, gap, risk, effect, desperate):
    table = veteran(sit(SHRINE.replace("tier = 2", f"tier = {2 + gap}")), {"locks": 2})
    table.dice(threat=[1, 1, 1, 1]).do("pry gem", "roll")
    roll = table.state.roll
    assert (roll.levels[0], roll.effect, table.state.challenge.desperate) == (
        risk,
        effect,
        desperate,
    )


def test_a_skill_is_marked_when_a_threat_is_not_avoided(table):
    table.dice(threat=[6, 1]).do("dig", "roll")
    assert not table.state.marks
    table.dice(threat=[5, 1]).do("dig", "roll", "accept")
    assert list(table.state.marks) == ["locks"]


def test_a_skill_at_four_is_not_marked(table):
    table.set(skills={"locks": 4}).dice(threat=[1, 1, 1, 1]).do("dig", "roll", "accept")
    assert not table.state.marks


def test_why_explains_the_last_roll(table):
    table.dice(threat=[6, 4, 2, 1]).do("pry gem", "roll", "assign 6 2 4")
    assert "B took [2] and came to standard" in table.do("why")


@pytest.mark.parametrize("pool", range(1, 6))
@pytest.mark.parametrize("desperate", [False, True])
def test_the_odds_agree_with_brute_force(pool, desperate):
    throws = [[*sorted(faces, reverse=True), 0, 0] for faces in product(range(1, 7), repeat=pool)]
    for rank in (1, 2, 3):
        dice = [faces[rank - 1] for faces in throws]
        avoided, reduced = dice.count(6), 0 if desperate else dice.count(4) + dice.count(5)
        counted = (avoided, reduced, len(dice) - avoided - reduced)
        expected = tuple(Fraction(n, len(dice)) for n in counted)
        assert odds.chances(odds.bands(bundled_pack("core"), desperate), pool, rank) == expected


def test_the_standard_odds_of_no_dice_are_desperate():
    pack = bundled_pack("core")
    expected = {"avoided": Fraction(1, 6), "reduced": 0, "full": Fraction(5, 6)}
    assert ruleset_for(pack).judge.standard_odds(pack, 0) == expected


def test_the_letter_a_names_a_threat_and_is_not_dropped_as_an_article(table):
    table.dice(threat=[6, 3, 2, 1]).do("pry gem", "roll", "Assign 3 2 6 resist A B")
    assert table.stat("luck") == 4


def test_the_standard_odds_follow_a_bonus_in_the_pack():
    pack = bundled_pack("core")
    rule = structs.replace(pack.actions["threat-roll"], bonus=constant(1))
    pack = structs.replace(pack, actions=pack.actions | {"threat-roll": rule})
    assert set(ruleset_for(pack).judge.standard_odds(pack, 1).values()) == {Fraction(1, 3)}
