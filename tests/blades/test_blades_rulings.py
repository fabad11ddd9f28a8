"""Choosing the action, teamwork, and the moments at which stress and bargains bite."""

import re
from itertools import product

import pytest

from rushlight.rules.blades import odds

HIRE = '[rooms.start.actions.hire]\ndo = [{ recruit = "bram" }]\n'
BRUTE = "[enemies.guard]\nstamina = 20\ntalks = true\n"


def test_the_last_box_is_a_trauma_with_no_resisting_after_it(score):
    table = score(stress=7).set(items={})
    table.dice(action=[4, 4]).do("climb", "push")
    assert (table.phase, table.stat("trauma")) == ("dying", 1)


@pytest.mark.parametrize(
    ("line", "terms"),
    [
        ("use finesse", ("risky", "limited")),
        ("command guard", ("risky", "limited")),
        ("command the guard to stand down", ("risky", "limited")),
        ("use finesse to disarm him", ("risky", "limited")),
        ("try wreck the guard", ("desperate", "great")),
        ("attack the guard with tinker", ("desperate", "limited")),
    ],
)
def test_the_player_chooses_the_action_and_the_terms_follow(score, line, terms):
    table = score(BRUTE, enemies=["guard"])
    stakes = table.do("north", line)
    assert table.phase == "stakes"
    assert re.search(r"Position: (\w+).*Effect: (\w+)", stakes).groups() == terms


@pytest.mark.parametrize(("talks", "position"), [("true", "risky"), ("false", "desperate")])
def test_words_ignore_armour_and_are_wasted_on_what_cannot_listen(score, talks, position):
    guard = f'[enemies.guard]\nstamina = 20\narmour = "heavy"\ntalks = {talks}\n'
    table = score(guard, enemies=["guard"])
    stakes = table.do("north", "command guard")
    assert f"Position: {position}" in stakes and "armour" not in stakes
    assert table.state.challenge.title == "Command the guard"
    assert "armour" in table.do("use skirmish") and "Attack" in table.state.challenge.title


def test_an_action_can_be_chosen_for_a_lock(score):
    table = score('[rooms.shed]\nexits.up = { to = "start", name = "hatch", locked = true }\n')
    table.do("use tinker on the hatch")
    assert (table.state.challenge.kind, table.state.roll.skill) == ("tamper", "tinker")


def test_a_poor_fit_costs_a_die_where_the_terms_can_get_no_worse(score):
    table = score(tier=4)
    table.do("climb", "use tinker")
    assert table.label("roll").startswith("Roll: 0d")


def test_a_bargain_is_taken_only_by_its_own_word(score):
    table = score(BRUTE, enemies=["guard"])
    table.do("climb")
    table.refuse("accept")
    table.do("back", "north")
    table.refuse("accept")
    table.dice(action=[6, 1, 1]).do("accept bargain")


def test_the_hero_can_protect_a_companion_and_be_protected(score):
    table = score(HIRE)
    table.do("hire", "climb", "alone")
    table.dice(action=4).do("roll", "protect me", "accept")
    assert (table.stat("moderate_harm"), table.stat("moderate_harm", "bram")) == (0, 1)
    table.do("pass to bram", "climb")
    table.dice(action=[4, 4]).do("roll", "protect", "accept")
    assert (table.stat("moderate_harm"), table.stat("moderate_harm", "bram")) == (1, 1)


def test_a_group_action_takes_the_best_roll_and_its_leader_pays_for_the_rest(score):
    table = score(HIRE)
    table.do("hire", "climb")
    lead = next(choice for choice in table.frame.choices if choice.command == "lead")
    assert lead.odds["bad"] == pytest.approx(1 / 2 * 3 / 4)
    table.dice(action=1, group=[6, 6]).do("lead")
    assert "chalk" in table.status.items and table.stat("stress") == 1


@pytest.mark.parametrize(("die", "named"), [(1, False), (4, True)])
def test_gathering_information_tells_what_lies_ahead_once(score, die, named):
    table = score()
    told = table.dice(gather_information=die).do("gather information")
    assert "North" in told and ("bandit" in told) is named
    table.refuse("gather information")


def test_a_trauma_hinders(score):
    table = score().set(conditions={"hero.trauma-unstable": 0})
    table.do("dig")
    assert table.label("roll").startswith("Roll: 1d")


def test_the_engagement_roll_does_not_follow_the_hero_about(score):
    table = score().set(rulings={"engagement": "desperate"})
    assert "Position: desperate" in table.do("climb")
    table.set(visits=dict.fromkeys(("start", "den", "beyond"), 1))
    assert "Position: risky" in table.do("back", "climb")


def test_no_answer_to_a_blow_is_beaten_outright(score):
    table = score(tier=3, lesser_harm=2)
    table.dice(action=[1, 1]).do("pry", "roll")
    left = [choice.label.rpartition(": ")[2] for choice in table.frame.choices]
    costs = [set(choice.command.split()) - {"accept"} for choice in table.frame.choices]
    for (one, cost), (other, more) in product(zip(left, costs, strict=True), repeat=2):
        assert one != other or not cost < more


@pytest.mark.parametrize("pool", range(7))
def test_the_shares_of_a_roll_add_up(score, pool):
    chances = odds.chances(score().crawl.pack, pool, 0)
    assert sum(map(int, re.findall(r"(\d+)%", chances.in_full))) == 100
    assert sum(map(int, re.findall(r"(\d+)%", chances.in_brief))) == 100
