"""Resistance, armour, the harm track, stress and trauma."""

import pytest

HURT = """
[rooms.start.actions.scratch]
do = [{ harm = "knife", level = "limited" }]
[rooms.start.actions.crush]
do = [{ harm = "knife", level = "extreme" }]
[rooms.start.actions.hire]
do = [{ recruit = "bram" }]
"""


def track(table, who="hero"):
    return [table.stat(f"{row}_harm", who) for row in ("lesser", "moderate", "severe")]


def fall(table, *then):
    return table.dice(action=1).do("climb", "roll", *then)


@pytest.mark.parametrize(("faces", "stress"), [([1, 1], 8), ([2, 4], 5), ([6, 1], 3), ([6, 6], 2)])
def test_resisting_always_works_and_costs_six_less_the_highest_die(score, faces, stress):
    table = score(stress=3)
    fall(table)
    assert [event["purpose"] for event in table.happened("roll")] == ["action"]
    assert "Prowess 2d; about 1.5 stress" in table.label("resist a")
    table.dice(resist_prowess=faces).do("resist")
    assert (table.stat("stress"), track(table)) == (stress, [0, 0, 0])
    assert "Resist with Prowess" in table.do("why")


def test_resisting_with_no_dice_keeps_the_lower_of_two(score):
    table = score(prowess=0)
    fall(table.dice(resist_prowess=[6, 2]), "resist")
    assert table.stat("stress") == 4


def test_resisting_only_reduces_a_desperate_consequence(score):
    table = score(tier=3)
    fall(table, "resist")
    assert track(table) == [1, 0, 0]


def test_each_consequence_has_its_attribute_and_one_roll_and_failure_has_none(score):
    table = score()
    table.dice(action=[1, 1]).do("pry", "roll")
    assert "only once" in table.refuse("resist b b")
    assert "never buys success" in table.refuse("resist c")
    assert "by letter" in table.refuse("resist z")
    assert "no help" in table.refuse("armour b")
    table.dice(resist_prowess=[5, 1], resist_insight=[4, 1]).do("resist a b")
    assert (table.stat("stress"), table.status.clocks, table.phase) == (3, (), "crawl")
    assert "mirror" not in table.status.items


def test_the_letter_a_is_not_an_article(score):
    table = score()
    table.dice(action=[1, 1]).do("pry", "roll", "Resist B")
    assert (track(table), table.status.clocks) == ([0, 1, 0], ())


def test_fear_is_resisted_with_resolve(score):
    table = score(
        '[rooms.start.actions.peer]\nthreats = [{ text = "It looks back", condition = "shaken" }]'
    )
    table.dice(action=[1, 1], resist_resolve=4).do("peer", "roll", "resist")
    assert (table.stat("stress"), table.status.conditions) == (2, ())


def test_armour_is_declared_from_load_and_needs_no_roll(score):
    table = score()
    fall(table, "armor")
    assert (table.state.items["supply"], table.stat("stress"), track(table)) == (3, 0, [0, 0, 0])
    assert "heavy armour" in fall(table, "armour a")
    assert "supply" not in table.status.items
    fall(table)
    assert "could declare: 0" in table.refuse("armour")


def test_carried_armour_and_a_shield_are_a_box_each(score):
    table = score().set(items={"modest-armour": 1, "shield": 1})
    fall(table, "armour")
    fall(table, "armour")
    assert track(table) == [0, 0, 0]
    fall(table)
    assert table.commands == ["resist a", "accept"]


def test_harm_moves_up_from_a_full_row_and_the_fourth_level_is_death(score):
    table = score(HURT)
    for marked in ([1, 0, 0], [2, 0, 0], [2, 1, 0], [2, 2, 0], [2, 2, 1]):
        table.do("scratch", "accept")
        assert track(table) == marked
    assert "fatal harm (moved up from lesser)" in table.do("scratch")
    assert table.frame.choices[0].command != "accept"
    table.do("accept")
    assert table.frame.ending.id == "death"


def test_fatal_harm_can_be_resisted_and_armoured_together(score):
    table = score(HURT)
    table.do("crush", "resist")
    assert track(table) == [0, 1, 0]
    table.do("crush", "armour a resist a")
    assert track(table) == [0, 1, 0]


def test_harm_penalties_apply_only_where_they_fit(score):
    table = score(HURT)
    table.do("scratch", "accept", "crush", "armour")
    table.set(rulings={"wounds.hero.1": "leg", "wounds.hero.2": "hand"})
    stakes = table.do("climb")
    assert "limited (-1 Turned Ankle)" in stakes and "1d (Prowl 1)" in stakes
    stakes = table.do("back", "dig")
    assert "Effect: standard." in stakes and "1d (Tinker 2, -1 Sprained Wrist)" in stakes
    table.do("back", "north")
    assert "standard effect" in (label := table.label("attack bandit")) and "2d risky" in label


def test_a_wound_keeps_its_place_as_it_heals(score):
    table = score(HURT + "[rooms.start.actions.mend]\ndo = [{ heal = 4 }]")
    table.do("crush", "armour")
    place = table.state.rulings["wounds.hero.2"]
    table.do("mend")
    assert table.state.rulings["wounds.hero.1"] == place
    assert "wounds.hero.2" not in table.state.rulings


def test_severe_harm_needs_a_push_or_help(score):
    table = score(HURT, severe_harm=1)
    assert "must push yourself" in table.do("climb")
    table.dice(action=6).do("roll")
    assert table.stat("stress") == 2
    table.do("dig", "roll", "hire", "climb", "roll")
    assert (table.stat("stress"), table.stat("stress", "bram")) == (2, 1)


def test_a_potion_ticks_the_healing_clock_and_spare_ticks_carry_over(score):
    table = score(lesser_harm=2, moderate_harm=1, severe_harm=1).set(items={"healing-potion": 1})
    table.dice(amount=[2, 3]).do("drink potion")
    assert (track(table), table.stat("healing")) == ([1, 1, 0], 1)


def test_a_fed_rest_clears_stress_and_heals_and_a_hungry_one_does_not(score):
    table = score(stress=5)
    fall(table, "accept")
    table.do("rest", "eat nothing")
    assert (table.stat("stress"), track(table)) == (5, [0, 1, 0])
    table.dice(amount=4).do("rest", "feast")
    assert (table.stat("stress"), track(table)) == (1, [1, 0, 0])


def test_first_aid_uses_up_a_kit(score):
    table = score(lesser_harm=1).set(items={"healers-kit": 1})
    table.dice(first_aid=[4, 1]).do("first aid")
    assert table.stat("healing") == 2
    assert "healer's kit" in table.refuse("first aid")


def test_a_reward_clears_stress(score):
    table = score("[rooms.start.actions.pray]\ndo = [{ reward = 2 }]", stress=3)
    table.do("pray")
    assert table.stat("stress") == 1


def test_the_ninth_stress_is_a_trauma_that_takes_you_out_of_the_fight(score):
    table = score(stress=7)
    table.do("north")
    assert "for 2 stress, and trauma" in table.label("push")
    table.do("push")
    assert table.phase == "dying"
    assert len(table.commands) == 8
    table.do("paranoid")
    assert (table.stat("stress"), table.stat("trauma")) == (0, 1)
    assert (table.status.room, table.status.conditions) == ("start", ("Paranoid",))
    table.do("rest", "eat one")
    assert table.status.conditions == ("Paranoid",)


def test_the_fourth_trauma_retires_you(score):
    table = score(stress=8, trauma=3).set(conditions={"hero.trauma-cold": 0})
    table.do("dig", "push")
    assert "cold" not in table.commands
    table.do("")
    assert (table.frame.ending.id, table.frame.ending.win) == ("retired", False)


def test_the_default_resists_when_fresh_and_avoids_retirement(score):
    table = score()
    fall(table, "")
    assert (track(table), table.state.items["supply"]) == ([0, 0, 0], 5)
    table.set(items={}, stats={"stress": 8, "trauma": 3})
    fall(table, "")
    assert (track(table), table.stat("stress")) == ([0, 1, 0], 8)


def test_a_companion_takes_their_own_harm_and_can_die(score):
    table = score(HURT)
    table.do("hire", "pass to bram")
    table.dice(action=[1, 1]).do("climb", "roll", "accept")
    assert (track(table, "bram"), track(table)) == ([0, 1, 0], [0, 0, 0])
    assert "Bram dies" in table.do("pass to bram", "crush", "accept")
    assert (table.state.party, table.frame.ending) == ((), None)
