"""Attacks, turn order, reactions, morale and the Silver Mimic."""

import pytest

from rushlight.content.findings import ContentError

DUMMY = """
[enemies.dummy]
stamina = 100
damage = "sword"
"""


def hp_left(table):
    return [foe.stamina for foe in table.state.foes["pit"]]


def test_an_enemy_is_read_in_d20_terms(arena):
    table = arena("guard")
    assert "HP 8 of 8; AC 14; attack +2 against your AC 10, for 1d8" in table.do("n", "x guard")
    assert table.label("attack guard").endswith("45% hit (+2 against AC 14)")


def test_an_attack_must_meet_the_ac_and_takes_one_prompt(arena):
    table = arena("guard")
    assert "You miss." in table.dice(attack=11).do("n", "")
    table.dice(attack=12, damage=3).do("")
    assert hp_left(table) == [5] and table.phase == "fight"


def test_a_natural_20_doubles_the_damage_dice_but_not_what_is_added(arena):
    table = arena("dummy", more=DUMMY).set(abilities={"weapon-drill": True})
    table.dice(attack=20, damage=3).dice(damage=5).do("n", "")
    assert hp_left(table) == [91]


def test_a_natural_1_misses_whatever_is_added(arena):
    table = arena("dummy", more=DUMMY, stats={"str": 18}, skills={"arms": 5})
    assert "You miss." in table.dice(attack=1).do("n", "")


def test_a_bow_goes_by_dex_and_a_knife_by_the_better_score(arena):
    table = arena("dummy", more=DUMMY, items={"bow": 1, "knife": 1}, stats={"dex": 18})
    assert "+4 DEX" in table.do("n", "weigh shoot dummy")
    assert "+4 DEX" in table.do("back", "weigh attack dummy with knife")
    assert "+2 STR" in table.do("back", "weigh attack dummy with sword")


@pytest.mark.parametrize(
    ("gear", "ac"),
    [
        ("rope", 13),
        ("light-armour", 15),
        ("modest-armour", 16),
        ("heavy-armour", 16),
        ("shield", 15),
    ],
)
def test_ac_is_armour_with_the_dex_it_allows_and_a_shield(arena, gear, ac):
    assert str(arena(items={gear: 1}, stats={"dex": 16}).status.vitals[1]) == f"AC {ac}"


def test_the_enemy_rolls_against_the_heros_ac(arena):
    table = arena("dummy", more=DUMMY)
    assert "a miss" in table.dice(enemy_attack=7).do("n", "wait")
    table.dice(enemy_attack=8, harm=3).do("wait")
    table.dice(enemy_attack=20, harm=2).dice(harm=4).do("wait")
    assert table.stat("hp") == 16 - 3 - 6


def test_every_die_of_the_enemys_is_thrown_against_the_hero(arena):
    table, thrown = arena("dummy", more=DUMMY), {}
    hand = table._hand
    table._hand = lambda throw: thrown.update({throw.purpose: throw.against}) or hand(throw)
    table.crawl.roller.source = table._hand
    table.dice(enemy_attack=15).do("n", "wait")
    assert thrown == {"initiative": False} | dict.fromkeys(
        ("enemy-initiative", "enemy-attack", "harm"), True
    )


@pytest.mark.parametrize(("die", "poisoned"), [(12, False), (13, True)])
def test_an_enemy_gives_its_condition_on_a_hit_by_five(arena, die, poisoned):
    table = arena("cave-spider")
    table.dice(enemy_attack=die).do("n", "wait")
    assert ("Poisoned" in table.status.conditions) == poisoned


def test_luck_rerolls_a_miss_and_the_exchange_still_takes_two_prompts(arena):
    table = arena("dummy", more=DUMMY, stats={"luck": 1})
    table.dice(attack=2).dice(attack=15, damage=1).do("n", "", "reroll")
    assert table.phase == "fight" and hp_left(table) == [99]


def test_luck_rerolls_feeble_damage(arena):
    table = arena("dummy", more=DUMMY, stats={"luck": 1})
    table.dice(attack=15, damage=2).do("n", "")
    assert table.label("reroll").endswith("75% do better")
    table.dice(damage=7).do("reroll")
    assert hp_left(table) == [93] and table.stat("luck") == 0


def test_a_token_can_be_saved_without_being_asked_each_turn(arena):
    table = arena("dummy", more=DUMMY, stats={"luck": 1})
    table.dice(attack=2).dice(attack=2).do("n", "", "save luck", "")
    assert table.phase == "fight" and table.stat("luck") == 1


# Turn order


def test_the_gm_adds_the_highest_dex_among_the_enemies(arena):
    told = arena("ogre", "wolf").dice(initiative=12, enemy_initiative=10).do("n")
    assert "you [12] +0 = 12, the enemy [10] +3 = 13. The enemy goes first." in told
    assert "The wolf goes for your legs" in told


def test_turns_go_round_the_table_from_the_winner(arena):
    table = arena("dummy", more=DUMMY, party=("bram", "wren"))
    table.do("everyone, wait for my word")
    assert "Bram's turn" in table.dice(initiative=2).dice(initiative=19).dice(initiative=3).do("n")
    assert "Wren's turn" in table.do("wait")
    assert "Turns go round the table" in table.refuse("pass to me")
    told = table.do("wait")
    assert told.index("The dummy attacks") < told.index("Your turn")
    assert "Bram's turn" in table.do("wait")


def test_in_freeform_the_party_picks_its_order_and_each_acts_once(arena):
    table = arena("dummy", more=DUMMY, party=("bram", "wren"))
    table.do("everyone, wait for my word")
    table.dice(initiative=20).dice(initiative=1).dice(initiative=1).do("freeform", "n")
    assert "Wren's turn" in table.do("pass to wren")
    assert "Your turn" in table.do("wait")
    assert "The turn can go to Bram" in table.refuse("pass to wren")
    assert "attacks" not in table.do("wait")
    assert "The dummy attacks" in table.do("wait")


def test_any_other_action_takes_the_turn(arena):
    table = arena("dummy", more=DUMMY, items={"rope": 1})
    assert "The dummy attacks" in table.do("n", "drop rope")


def test_personal_timers_count_down_as_a_turn_starts(arena):
    table = arena("dummy", more=DUMMY, skills={"sigils": 1})
    table.do("n", "cast bracket", "wait", "wait", "wait")
    assert table.status.conditions == ("Bracketed",)
    told = table.do("wait")
    assert told.index("against AC 14") < told.index("no longer Bracketed")


def test_an_ambush_is_a_free_turn_before_initiative(arena):
    told = arena("dummy", more=DUMMY, mood="ambush").do("n")
    assert told.index("The dummy attacks") < told.index("Initiative")


def test_a_blow_from_hiding_has_advantage_and_comes_before_initiative(arena):
    table = arena("dummy", more=DUMMY, mood="unaware").set(abilities={"low-blow": True})
    told = table.dice(attack=[2, 15], damage=4).do("n", "")
    assert hp_left(table) == [91] and told.index("Damage") < told.index("Initiative")


def test_no_more_than_two_enemies_get_at_one_fighter(arena):
    assert arena(*["dummy"] * 4, more=DUMMY).do("n", "wait").count("attacks you") == 2


# Meeting and leaving


@pytest.mark.parametrize(
    ("dice", "stance"),
    [([2, 3], "fighting"), ([3, 3], "noticed"), ([4, 4], "unaware"), ([5, 6], "")],
)
def test_a_reaction_roll_adds_cha_and_runs_from_hostile_to_friendly(arena, dice, stance):
    table = arena("bandit", mood="", stats={"cha": 12})
    table.dice(reaction=dice).do("n")
    assert table.state.stance == stance


def test_parley_is_the_default_in_a_standoff_and_can_end_it(arena):
    table = arena("bandit", mood="noticed")
    assert "lets you be" in table.dice(check=12).do("n", "")
    assert table.phase == "crawl"


@pytest.mark.parametrize(("die", "room"), [(12, "beyond"), (11, "pit")])
def test_sneaking_past_is_a_dex_check(arena, die, room):
    table = arena("bandit", mood="unaware")
    table.dice(check=die).do("n", "n")
    assert table.status.room == room


def test_fleeing_always_gets_out_but_risks_a_blow_and_a_chase(arena):
    table = arena("bandit")
    table.dice(check=3, enemy_attack=15, harm=4).do("n", "n")
    assert (table.status.room, table.stat("hp"), table.phase) == ("beyond", 12, "fight")


def test_a_clean_escape_leaves_the_enemy_behind(arena):
    table = arena("bandit")
    table.dice(check=12).do("n", "n")
    assert (table.status.room, table.phase) == ("beyond", "crawl")


def test_a_failed_trick_costs_one_turn_and_no_extra_blow(arena):
    table = arena("dummy", more=DUMMY)
    told = table.dice(check=2).do("n", "try trick dummy", "")
    assert told.count("The dummy attacks") == 1 and table.stat("hp") == 16


def test_an_adventures_reaction_takes_the_turn_and_meets_one_blow(arena):
    duck = '[actions.duck]\nreaction = true\nthreats = [{ text = "Too late", harm = "knife" }]'
    table = arena("dummy", "dummy", more=DUMMY + duck)
    assert "duck" not in table.commands
    assert table.dice(check=15).do("n", "duck", "").count("attacks you") == 1
    assert table.do("wait").count("attacks you") == 2


# Morale


@pytest.mark.parametrize(("die", "left"), [(13, []), (14, [3])])
def test_a_lone_enemy_at_half_hp_makes_a_dc_15_wis_save(arena, die, left):
    table = arena("bandit")
    told = table.dice(attack=15, damage=4, morale=die).do("n", "")
    assert f"Morale Check, WIS save: [{die}] +1" in told and hp_left(table) == left


def test_a_group_checks_once_when_it_is_halved(arena):
    table = arena(*["goblin"] * 4)
    assert "Morale" not in table.do("n", "")
    assert "stands its ground" in table.dice(morale=19).do("")
    assert "Morale" not in table.do("")


def test_an_enemy_that_runs_leaves_what_it_carried(arena):
    table = arena("jailer", more='[enemies.jailer]\nstamina = 10\ndrops = ["rope"]')
    table.dice(attack=15, damage=5, morale=2).do("n", "", "take rope")
    assert table.state.slain["jailer"] == 1


def test_the_dead_never_run(arena):
    assert "Morale" not in arena("skeleton").dice(attack=15, damage=5).do("n", "")


# The Silver Mimic


def collapse_both(arena, **hero):
    table = arena("silver-mimic", "silver-mimic", **hero)
    table.dice(attack=15, damage=5).do("n", "attack mimic 1")
    assert table.happened("form_changed") == [
        {"type": "form_changed", "enemy": "silver-mimic", "form": "sludge"}
    ]
    assert "oozes toward" in table.dice(attack=15, damage=1).do("attack silver mimic 2")
    return table


def test_a_mimic_collapses_oozes_and_reforms_in_time_to_strike(arena):
    table = collapse_both(arena)
    told = table.do("wait")
    assert hp_left(table) == [10] and told.index("rises whole") < told.index("lurches in")


def test_two_pools_reform_with_the_fight_seemingly_over(arena):
    table = arena("silver-mimic", "silver-mimic")
    table.dice(attack=15, damage=5).do("n", "attack mimic 1")
    table.dice(attack=15, damage=5).do("attack silver mimic 2")
    assert table.phase == "crawl"
    told = table.dice(attack=2).do("")
    assert told.index("rises whole") < told.index("lurches in") < told.index("Initiative")


def test_scattering_the_sludge_holds_off_the_merging(arena):
    table = collapse_both(arena)
    table.do("scatter silver-mimic 1", "wait")
    assert hp_left(table) == [5, 9]


def test_sludge_shrugs_off_a_sword_but_not_fire(arena):
    table = arena("silver-mimic", items={"torch": 1})
    table.dice(attack=15, damage=5).do("light torch", "n", "")
    assert "against AC 16" in table.dice(attack=14, damage=5).do("attack sludge with sword")
    assert hp_left(table) == [3]
    assert "(torch, 1d6): [8] +2 = 10 against AC 10" in table.dice(attack=8, damage=3).do("")
    assert hp_left(table) == []


# An adventure's own figures


def test_an_adventure_may_override_an_enemys_figures(arena):
    own = 'rules.d20 = { hp = 30, ac = 17, attack = 6, attacks = 2, damage = "2d4+1", dex = 4 }'
    table = arena("dummy", more=DUMMY + own)
    told = table.do("n", "x dummy")
    assert "HP 30 of 30; AC 17; 2 attacks at +6 against your AC 10, for 2d4+1" in told
    assert "the enemy [1] +4" in told
    table.dice(enemy_attack=4, harm=[2, 3]).dice(enemy_attack=3).do("wait")
    assert table.stat("hp") == 10


@pytest.mark.parametrize(
    ("own", "error"),
    [
        ("atack = 1", "Did you mean 'attack'"),
        ('damage = "lots"', "not dice"),
        ('ac = "x"', "number"),
    ],
)
def test_a_bad_override_is_an_error_before_play(arena, own, error):
    with pytest.raises(ContentError, match=error):
        arena("dummy", more=f"{DUMMY}rules.d20.{own}")


@pytest.mark.parametrize(("losses", "dice"), [("[2, 3, 4, 5, 6, 7]", "1d8"), ("[20]", "3d6+10")])
def test_an_adventures_own_damage_table_takes_the_nearest_dice(arena, losses, dice):
    table = arena("eel", more=f'[enemies.eel]\ndamage = "shock"\n[damage]\nshock = {losses}')
    assert f"for {dice}" in table.do("n", "x eel")
