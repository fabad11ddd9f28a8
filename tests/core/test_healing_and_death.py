import pytest
from msgspec import structs

from heroes import ROOM, fighting, veteran
from rushlight.content.pack import Save
from tabletop import Table

CAMP = f"""
[adventure]
id = "camp"
start = "start"
rest = [{{ tick = "doom" }}]
{ROOM}
exits.north = "cave"
[rooms.cave]
lit = true
[rooms.start.actions.fall]
do = [{{ harm = "beast" }}]
[rooms.start.actions.sicken]
approach = "endure"
threats = [{{ text = "Venom", condition = "poisoned", level = "extreme" }}]
[rooms.start.actions.climb]
approach = "move"
progress = "doom"
threats = [{{ text = "A fall", harm = "beast" }}]
[clocks.doom]
segments = 20
"""


def weary(sit, **hero):
    return veteran(
        sit(CAMP), **{"items": {"provision": 3}, "stats": {"stamina": 4, "luck": 1}, **hero}
    )


def test_one_provision_restores_a_die_of_stamina_and_one_luck(sit):
    table = weary(sit)
    table.do("rest")
    assert table.phase == "resting"
    table.dice(amount=5).do("eat one")
    assert (table.stat("stamina"), table.stat("luck"), table.state.items["provision"]) == (9, 2, 2)
    assert (table.state.minute, table.state.clocks["doom"]) == (480, 1)


def test_two_provisions_restore_more_but_never_past_the_maximum(sit):
    table = weary(sit, stats={"stamina": 10, "luck": 3})
    table.dice(amount=[6, 6]).dice(amount=6).do("rest", "eat two")
    assert (table.stat("stamina"), table.stat("luck"), table.state.items["provision"]) == (16, 6, 1)


def test_without_food_only_passing_conditions_clear(sit):
    table = weary(sit, items={}, conditions={"hero.exhausted": 0, "hero.haunted": 0})
    table.do("rest", "")
    assert (table.stat("stamina"), table.status.conditions) == (4, ("Haunted",))


@pytest.mark.parametrize(("first", "pool"), [([], 1), (["bar door"], 2)])
def test_an_unsafe_rest_makes_two_event_rolls(sit, first, pool):
    table = weary(sit, items={"provision": 1, "spikes": 1})
    table.do("north", "rest", *first, "eat one")
    assert [len(roll["dice"]) for roll in table.happened("event_roll")] == [pool, pool]


def test_an_extreme_condition_is_its_serious_form(sit):
    table = weary(sit)
    table.dice(threat=1).do("sicken", "roll", "accept")
    assert table.status.conditions == ("Wasting",)


@pytest.mark.parametrize(
    ("condition", "shown"),
    [("limping", "-1 Limping"), ("bruised", "Risk: +1 Bruised"), ("exhausted", "Effect: limited")],
)
def test_a_condition_is_invoked_where_it_fits(sit, condition, shown):
    assert shown in weary(sit, conditions={f"hero.{condition}": 0}).do("climb")


def test_a_condition_is_not_invoked_where_it_does_not(sit):
    assert "Humiliated" not in weary(sit, conditions={"hero.humiliated": 0}).do("climb")


def test_potions_heal_and_cure(sit):
    table = weary(sit, items={"healing-potion": 1, "antidote": 1}, conditions={"hero.poisoned": 99})
    table.dice(amount=[3, 4]).do("drink potion", "use antidote")
    assert (table.stat("stamina"), table.status.conditions, table.status.items) == (11, (), ())


def test_first_aid_is_once_for_each_injury_and_risks_the_kit(sit):
    table = weary(
        sit, skills={"physic": 1}, items={"healers-kit": 1}, stats={"stamina": 4, "luck": 0}
    )
    table.dice(threat=1, amount=6).do("first aid")
    assert (table.stat("stamina"), table.status.items) == (10, ())
    table.refuse("first aid")
    table.do("fall")
    assert "first aid" in table.commands


def test_first_aid_without_a_kit_risks_the_patient(sit):
    table = weary(sit, skills={"physic": 1}, stats={"stamina": 4, "luck": 0})
    table.dice(threat=1, harm=1).do("first aid")
    assert table.stat("stamina") == 3


def downed(sit, luck=2, **more):
    table = fighting(
        sit, "wolf", mood="ambush", stats={"stamina": 1, "luck": luck}, ivory=11, **more
    )
    table.do("take it")
    return table


def test_a_survivor_wakes_later_elsewhere_poorer_and_in_the_dark(sit):
    table = downed(sit)
    assert table.phase == "dying"
    assert "2d, 31% spared, 44% scarred, 25% dead" in table.label("push luck")
    table.dice(death_roll=[6, 1]).do("push luck")
    assert (table.status.room, table.stat("stamina"), table.stat("luck")) == ("start", 1, 1)
    assert (table.state.ivory, table.status.light, table.status.conditions) == (6, 0, ())
    assert table.state.minute > 240


def test_a_four_or_five_leaves_a_serious_condition(sit):
    table = downed(sit)
    table.dice(death_roll=[5, 1]).do("push luck")
    assert table.status.conditions == ("Haunted",)


@pytest.mark.parametrize("last", ["push luck", "give up"])
def test_death_ends_the_run(sit, last):
    table = downed(sit)
    table.script["death-roll"].extend([[3, 1]] * (last == "push luck"))
    table.do(last)
    assert table.frame.as_dict()["ending"] == {"id": "death", "win": False}
    assert (table.phase, table.commands) == ("ended", [])


def test_with_no_luck_and_no_friend_the_hero_simply_dies(sit):
    assert downed(sit, luck=0).phase == "ended"


@pytest.mark.parametrize(("dice", "phase"), [([6, 6], "fight"), ([1, 1], "dying")])
def test_a_companion_has_one_try_at_first_aid(sit, dice, phase):
    table = fighting(sit, "wolf", mood="ambush", stats={"stamina": 1}, party=("sister-odile",))
    table.game.restore(
        {("stats", "sister-odile.stamina"): 9, ("stats", "sister-odile.max_stamina"): 9}
    )
    table.do("take it")
    table.dice(threat=dice).do("first aid")
    assert (table.phase, table.stat("stamina")) == (phase, phase == "fight")
    assert "first aid" not in table.commands


def test_a_potion_is_not_wasted_on_the_unhurt(sit):
    assert "wasted" in weary(sit, items={"healing-potion": 1}, stats={}).refuse("drink potion")


@pytest.mark.parametrize("action", ["death-roll", "threat-roll"])
def test_failing_a_check_that_a_pack_adds_spares_nobody(action):
    table = fighting(Table, "wolf", mood="ambush", stats={"stamina": 1, "luck": 1})
    crawl, check = table.crawl, Save(var="luck", against=7, kind="check")
    rule = structs.replace(crawl.pack.actions[action], save=check)
    crawl.pack = structs.replace(crawl.pack, actions=crawl.pack.actions | {action: rule})
    table.do(*(("take it", "push luck") if action == "death-roll" else ("parry", "accept")))
    assert table.phase == ("ended" if action == "death-roll" else "dying")
