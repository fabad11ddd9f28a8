import pytest

from heroes import arena, foes, veteran

MORE = """
[rooms.start.actions.hire]
do = [{ recruit = "bram" }]
[rooms.start.actions.pay]
do = [{ recruit = "porter" }]
[rooms.start.actions.lift]
approach = "force"
group = true
threats = [{ text = "It is heavy", condition = "exhausted" }]
[rooms.start.actions.shove]
approach = "force"
threats = [{ text = "It falls", harm = "beast" }]
[rooms.start.actions.creep]
approach = "sneak"
group = true
threats = [{ text = "It wakes", harm = "beast" }]
[enemies.dummy]
tier = 2
stamina = 50
armour = "light"
damage = "sword"
"""


@pytest.fixture
def table(sit):
    table = veteran(
        sit(arena("dummy", more=MORE)),
        {"blades": 2, "archery": 2, "labour": 1},
        {"sword": 1, "bow": 1},
    )
    table.do("hire")
    return table


def test_a_companion_with_the_spotlight_rolls_and_takes_the_risk(table):
    table.dice(threat=[4, 1], harm=5, damage=4).do("north", "pass to bram", "attack")
    assert (table.stat("stamina"), table.stat("stamina", "bram"), foes(table)) == (
        16,
        8,
        [("dummy", 46)],
    )
    assert table.state.actor == "hero"


@pytest.mark.parametrize(
    ("gain", "shown"),
    [("dice", "+1 set up"), ("effect", "Effect: great"), ("risk", "limited harm")],
)
def test_a_setup_action_helps_the_next_roll(table, gain, shown):
    table.do("north", "pass to bram", f"set up {gain}")
    assert shown in table.do("weigh attack dummy with sword")


def test_firing_into_a_melee_risks_the_ally(table):
    table.do("north", "pass to bram", "attack")
    table.dice(threat=[1, 1], harm=3).do("shoot dummy", "accept")
    assert (table.stat("stamina"), table.stat("stamina", "bram")) == (16, 9)


def test_in_a_group_action_the_risk_is_lower_and_everyone_rolls(table):
    assert "Risk: -1 together" in table.do("lift")
    table.dice(threat=6).dice(threat=1).do("roll")
    assert list(table.state.conditions) == ["bram.exhausted"]


def test_more_people_are_harder_to_hide(table):
    assert "Risk: +1 more to hide" in table.do("creep")


def test_a_safe_setup_costs_time_and_no_roll(table):
    before = table.status.round
    table.dice(threat=[6, 1]).do("shove", "assist", "roll")
    assert table.status.round == before + 2


def test_a_hireling_shifts_the_risk_but_never_rolls(table):
    assert "Risk: -1 porter" in table.do("pay", "shove")
    table.do("back")
    table.refuse("pass to porter")


def test_a_companion_keeps_watch(table):
    table.set(room="beyond").do("rest", "")
    assert [len(roll["dice"]) for roll in table.happened("event_roll")] == [2, 2]


def test_a_companion_who_is_down_is_left_behind_in_flight(table):
    table.game.restore({("stats", "bram.stamina"): 1})
    table.dice(threat=[4, 1]).do("north", "pass to bram", "attack")
    table.dice(threat=6).do("east", "")
    assert table.state.party == ()


def test_a_companion_who_is_better_at_it_can_take_the_roll_over(table):
    table.set(skills={}).do("shove", "pass to bram")
    table.dice(threat=1, harm=1).do("roll")
    assert (table.stat("stamina"), table.stat("stamina", "bram")) == (16, 10)


def test_spare_sixes_add_to_the_die_that_a_setup_gives(table):
    table.do("north", "pass to bram")
    table.dice(threat=[6, 6]).do("set up dice")
    assert table.state.boons["dice"] == 2


def test_the_heros_setup_helps_the_companion_and_not_the_hero(table):
    table.dice(companion=[6, 1, 1]).do("north", "set up dice")
    assert not table.state.boons and foes(table) < [("dummy", 50)]
