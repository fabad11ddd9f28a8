import pytest

from heroes import arena, fighting, foes, veteran

DUMMY = """
[enemies.dummy]
tier = 2
stamina = 50
armour = "light"
damage = "sword"
"""


def duel(sit, count=1, keys="", **hero):
    return fighting(sit, *["dummy"] * count, more=DUMMY + keys, **hero)


def test_an_attack_always_hurts_and_its_label_has_the_odds(sit):
    table = duel(sit)
    assert "2d, 31% avoid, 44% reduce, 25% full" in table.label("attack dummy")
    table.dice(threat=[1, 1], harm=3, damage=5).do("attack dummy", "accept")
    assert (table.stat("stamina"), foes(table)) == (12, [("dummy", 45)])


@pytest.mark.parametrize(
    ("gear", "lost"),
    [
        ({}, 5),
        ({"light-armour": 1}, 4),
        ({"modest-armour": 1}, 4),
        ({"heavy-armour": 1}, 3),
        ({"heavy-armour": 1, "light-armour": 1, "shield": 1}, 2),
    ],
)
def test_armour_and_shields_modify_the_damage_roll(sit, gear, lost):
    table = duel(sit, items={"sword": 1, **gear})
    table.dice(threat=[1, 1], harm=4).do("attack", "accept")
    assert table.stat("stamina") == 16 - lost


def test_the_damage_roll_is_never_below_one(sit):
    table = duel(sit, items={"sword": 1, "heavy-armour": 1})
    table.dice(threat=[4, 1], harm=1).do("attack", "accept")
    assert table.stat("stamina") == 14


def test_dual_wielding_keeps_the_better_die(sit):
    table = duel(sit, items={"sword": 1, "knife": 1})
    table.dice(threat=[6, 1], damage=1).dice(damage=6).do("attack")
    assert foes(table) == [("dummy", 46)]


def test_a_light_in_hand_rules_out_a_second_weapon(sit):
    table = duel(sit, items={"sword": 1, "knife": 1, "torch": 1})
    table.do("attack")
    assert [roll["purpose"] for roll in table.happened("roll")] == ["threat", "damage"]


def test_a_spare_six_raises_the_damage_roll(sit):
    table = duel(sit)
    table.dice(threat=[6, 6], damage=4).do("attack", "")
    assert foes(table) == [("dummy", 44)]


def test_a_threat_that_lands_in_full_seizes_the_spotlight_twice_at_most(sit):
    table = duel(sit)
    table.dice(threat=[1, 1]).do("attack", "accept")
    assert table.phase == "threat"
    table.dice(threat=[1, 1]).do("parry", "accept")
    assert table.phase == "threat"
    table.dice(threat=[1, 1]).do("parry", "accept")
    assert (table.phase, foes(table)) == ("fight", [("dummy", 44)])


def test_resisting_keeps_the_spotlight(sit):
    table = duel(sit)
    table.dice(threat=[1, 1]).do("attack", "resist")
    assert table.phase == "fight"


def test_an_ambush_and_being_ignored_both_give_the_enemy_the_spotlight(sit):
    table = fighting(sit, "skeleton", mood="ambush")
    assert table.phase == "threat"
    table.refuse("attack")
    table.do("take it")
    assert (table.phase, table.stat("stamina")) == ("fight", 14)
    table.do("drop sword")
    assert table.phase == "threat"


@pytest.mark.parametrize(("die", "phase"), [(1, "threat"), (2, "fight")])
def test_a_higher_tier_seizes_more_often(sit, die, phase):
    table = duel(sit, skills={"blades": 1})
    table.dice(threat=6, spotlight=die).do("attack")
    assert table.phase == phase


def test_a_spare_six_on_a_reaction_buys_a_riposte(sit):
    table = fighting(sit, "dummy", mood="ambush", more=DUMMY)
    table.dice(threat=[6, 6], damage=1).do("parry", "riposte")
    assert foes(table) == [("dummy", 48)]


def test_blocking_needs_a_shield(sit):
    assert "block" not in fighting(sit, "wolf", mood="ambush").commands
    assert "block" in fighting(sit, "wolf", mood="ambush", items={"shield": 1}).commands


@pytest.mark.parametrize(
    ("count", "group", "threats", "tier"),
    [
        (1, "threats", 1, 2),
        (3, "threats", 2, 2),
        (4, "threats", 2, 3),
        (8, "threats", 2, 4),
        (3, "tier", 1, 3),
        (9, "rabble", 1, 2),
        (3, "cost", 1, 2),
    ],
)
def test_groups(sit, count, group, threats, tier):
    table = duel(sit, count, f'group = "{group}"')
    table.do("weigh attack")
    assert (len(table.state.challenge.perils), table.state.challenge.tier) == (threats, tier)


def test_a_group_may_cost_harm_that_cannot_be_avoided(sit):
    table = duel(sit, 2, 'group = "cost"')
    table.dice(threat=[6, 1], harm=1).do("attack")
    assert table.stat("stamina") == 14


def test_pushing_luck_in_a_fight_takes_one_prompt(sit):
    table = duel(sit)
    table.dice(threat=[6, 1, 1, 1, 1, 1]).do("push luck")
    assert (table.phase, table.stat("luck")) == ("fight", 5)


def test_fleeing_always_gets_through_the_exit(sit):
    table = duel(sit, skills={"athletics": 2})
    table.dice(threat=[1, 1, 1], harm=1).do("east", "accept")
    assert (table.status.room, table.stat("stamina")) == ("beyond", 14)
    assert (foes(table), foes(table, "beyond"), table.phase) == ([], [("dummy", 50)], "fight")


def test_a_clean_escape_leaves_the_enemy_behind(sit):
    table = duel(sit, skills={"athletics": 2})
    table.dice(threat=[6, 6, 1]).do("flee east")
    assert (table.phase, table.stat("stamina"), foes(table)) == ("crawl", 16, [("dummy", 50)])


def test_a_slow_enemy_does_not_chase(sit):
    table = duel(sit, keys='speed = "slow"')
    assert "followed" not in table.do("weigh east")


def test_a_whole_fight_takes_one_round(sit):
    table = fighting(sit, "skeleton", "skeleton")
    before = table.status.round
    while table.phase != "crawl":
        table.do("")
    assert (table.status.round, foes(table)) == (before + 1, [])


@pytest.mark.parametrize(
    ("dice", "mood"),
    [([3, 1], "ambush"), ([4, 1], "noticed"), ([6, 1], "unaware"), ([6, 6], "asleep")],
)
def test_the_dice_of_fate_set_the_mood(sit, dice, mood):
    table = veteran(sit(arena("wolf", mood="")))
    table.dice(mood=dice).do("north")
    assert table.happened("encounter")[0]["mood"] == mood


@pytest.mark.parametrize(("die", "room", "phase"), [(6, "beyond", "crawl"), (1, "pit", "threat")])
def test_sneaking_past(sit, die, room, phase):
    table = fighting(sit, "wolf", mood="unaware", skills={"stealth": 1}, stats={"luck": 0})
    table.dice(threat=die).do("east")
    assert (table.status.room, table.phase) == (room, phase)


def test_going_back_unseen_needs_no_roll(sit):
    table = fighting(sit, "wolf", mood="unaware")
    table.do("south")
    assert (table.status.room, table.happened("roll")) == ("start", [])


def test_parley_calms_those_who_can_talk(sit):
    assert "parley" not in fighting(sit, "wolf", mood="noticed").commands
    table = fighting(sit, "bandit", mood="noticed", skills={"patter": 2})
    table.dice(threat=[6, 1]).do("parley")
    assert (table.phase, foes(table)) == ("crawl", [("bandit", 7)])


def test_attacking_a_peaceful_enemy_ends_the_truce(sit):
    more = (
        DUMMY
        + 'peaceful = "truce"\nprovoked = [{ set = "truce", to = false }]\n[vars]\ntruce = true'
    )
    table = fighting(sit, "dummy", more=more)
    assert table.phase == "crawl"
    table.do("attack dummy")
    assert (table.phase, table.state.vars["truce"]) == ("fight", False)


def test_an_easy_shot_hurts_with_no_roll(sit):
    table = duel(sit, mood="noticed", skills={"archery": 2}, items={"bow": 1})
    table.dice(damage=4).do("shoot dummy")
    assert ([roll["purpose"] for roll in table.happened("roll")], foes(table)) == (
        ["damage"],
        [("dummy", 46)],
    )


def test_a_tricky_shot_may_miss(sit):
    table = duel(
        sit, keys='speed = "fast"', mood="noticed", skills={"archery": 2}, items={"bow": 1}
    )
    table.dice(threat=[1, 1]).do("shoot dummy", "accept")
    assert foes(table) == [("dummy", 50)]


def test_a_defeated_enemy_drops_its_things(sit):
    table = fighting(
        sit,
        "mite",
        more='[enemies.mite]\nstamina = 1\ndrops = "rope"\ndefeated = [{ ivory = 2 }]',
        ivory=0,
    )
    table.do("attack", "take rope")
    assert (table.state.ivory, "rope" in table.status.items) == (2, True)
