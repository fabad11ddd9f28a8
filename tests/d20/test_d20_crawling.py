"""Crawling rounds, light, darkness, distances, the marching order and resting."""

import pytest

from tabletop import bundled_pack


def cave(danger="risky", lit=True, party=(), event='do = [{ spawn = "bandit" }]', more=""):
    recruits = ", ".join(f'{{ recruit = "{id}" }}' for id in party)
    return f"""
        [adventure]
        id = "test"
        start = "start"
        danger = "{danger}"
        event_list = "cave"
        begin = [{recruits}]
        rest = [{{ add = "nights" }}]
        [vars]
        nights = 0
        [event_lists.cave.events.visitor]
        omen = "Boots, somewhere."
        text = "Something comes."
        {event}
        [rooms.ledge]
        lit = true
        [rooms.start]
        lit = {str(lit).lower()}
        exits.west = "ledge"
        {more}
    """


def checks(table):
    return len(table.happened("event_roll"))


@pytest.mark.parametrize(("danger", "count"), [("unsafe", 2), ("risky", 3), ("deadly", 6)])
def test_encounter_checks_come_by_the_danger_of_the_place(play, danger, count):
    table = play(cave(danger))
    table.do(*["wait"] * 6)
    assert checks(table) == count


def test_a_heavy_load_brings_each_check_a_round_sooner(play):
    table = play(cave("unsafe"), items={"rope": 20}).set(conditions={"hero.encumbered": 0})
    table.do(*["wait"] * 6)
    assert checks(table) == 3


def test_a_safe_room_has_no_checks(play):
    table = play(cave("deadly", more="safe = true"))
    table.do("wait", "wait")
    assert not checks(table)


def test_a_1_draws_on_the_event_list_and_a_2_only_foretells(play):
    table = play(cave("deadly", event="do = [{ ivory = 100 }]"))
    assert "Boots, somewhere." in table.dice(encounter_check=2).do("wait")
    assert table.status.ivory < 100
    assert "Something comes." in table.dice(encounter_check=1).do("wait")
    assert table.status.ivory > 100


def test_the_gm_turn_is_timers_then_the_check_then_the_creatures(play):
    table = play(cave("deadly"), items={"torch": 1})
    table.do("light torch")
    told = table.set(light=360).dice(encounter_check=1, reaction=[1, 1]).do("wait")
    order = ["You wait", "torch goes out", "Encounter Check", "A bandit appears", "You face"]
    assert sorted(order, key=told.index) == order


def test_a_long_road_brings_several_checks_on_one_line(play):
    table = play(
        cave("deadly", more='exits.north = { to = "ledge", minutes = 60, one_way = true }')
    )
    assert "Encounter Check: [6] [6] [6] [6] [6] All is quiet." in table.do("n")


def test_a_torch_lasts_an_hour_of_real_time(play):
    assert bundled_pack("d20").pack.light == "real"
    table = play(cave(lit=False, more="safe = true"), items={"torch": 1}, light="real")
    table.do("light torch", *["wait"] * 12)
    assert table.status.light == 60
    assert table.send("look", elapsed=3540).status.light == 1
    assert "The dark closes in" in table.send("look", elapsed=60).text


def test_a_second_light_rides_along_on_the_one_timer(play):
    table = play(cave(lit=False), items={"torch": 2}, light="real")
    table.do("light torch")
    table.send("light torch", elapsed=1800)
    assert "30 minutes of light. It rides along" in table.do("light torch")
    assert "lights go out" in table.send("look", elapsed=1800).text


def test_total_darkness_is_deadly_and_brings_a_creature(play):
    table = play(cave("unsafe", lit=False))
    table.do("wait", "wait", "wait")
    assert checks(table) == 3
    table.dice(encounter_check=1, reaction=[1, 1]).do("wait")
    assert "something in the dark" in table.frame.question


def test_the_dark_hinders_all_but_the_dark_adapted(arena):
    table = arena("bandit", "goblin", lit=False)
    told = (
        table.dice(attack=[19, 2], enemy_attack=[19, 2]).dice(enemy_attack=3).do("n", "hit bandit")
    )
    assert told.count("[19] [2] disadvantage") == 2 and "jabs low: [3] +2" in told


def test_in_a_dark_fight_enter_makes_a_light(arena):
    table = arena("goblin", lit=False, items={"torch": 1})
    table.do("n", "")
    assert not table.status.dark


# Distances


def wanderer(play, enemy="bandit", distance=6, lit=True, light="", **hero):
    table = play(cave("deadly", lit, event=f'do = [{{ spawn = "{enemy}" }}]'), **hero)
    if light:
        table.do(f"light {light}")
    table.dice(encounter_check=1, reaction=[1, 1], distance=distance).do("wait")
    return table


@pytest.mark.parametrize(("die", "gap"), [(1, "close"), (4, "near"), (5, "far")])
def test_a_wanderer_may_be_close_near_or_far(play, die, gap):
    assert f"(HP 7 of 7, {gap})" in wanderer(play, distance=die).frame.question


def test_a_turn_is_an_action_and_a_near_move(play):
    table = wanderer(play, distance=3)
    assert "(HP 6 of 7, close)" in table.dice(attack=15, damage=1).do("attack bandit")


def test_reaching_something_far_takes_both_moves(play):
    table = wanderer(play)
    assert "is far, and out of reach" in table.refuse("attack bandit")
    assert "near). Your turn, with the move spent" in table.do("advance")
    assert "is near, and out of reach" in table.refuse("attack bandit")
    assert "swings at your head" in table.do("advance")


@pytest.mark.parametrize(
    ("enemy", "deed"),
    [("bandit", "closes with you"), ("ogre", "comes near"), ("wolf", "goes for your legs")],
)
def test_only_a_fast_enemy_strikes_from_far(play, enemy, deed):
    told = wanderer(play, enemy).do("")
    assert deed in told and ("against AC" in told) == (enemy == "wolf")


@pytest.mark.parametrize(("enemy", "hindered"), [("bandit", False), ("wolf", True)])
def test_an_archer_steps_back_to_shoot_but_a_fast_enemy_keeps_close(play, enemy, hindered):
    table = wanderer(play, enemy, distance=1, items={"bow": 1})
    assert ("an enemy is close" in table.do(f"weigh shoot {enemy}")) == hindered


@pytest.mark.parametrize(
    ("light", "distance", "lit"),
    [
        ("candle", 1, True),
        ("candle", 3, False),
        ("torch", 3, True),
        ("torch", 6, False),
        ("lantern", 6, True),
    ],
)
def test_each_light_has_its_reach(play, light, distance, lit):
    gear = {"bow": 1, "oil": 1, light: 1}
    table = wanderer(play, distance=distance, lit=False, light=light, items=gear)
    assert ("Disadvantage: beyond your light" not in table.do("weigh shoot bandit")) == lit


def test_a_move_can_be_split_round_a_blow(arena):
    table = arena("bear", party=("bram",))
    table.do("bram, wait for my word")
    table.dice(initiative=20).dice(initiative=1, attack=2).do("n", "skirmish bear")
    assert "The bear attacks Bram" in table.do("wait")


# The marching order


def test_regrouping_takes_a_round_and_puts_the_leader_in_harms_way(arena):
    table = arena("bear", party=("bram", "wren"))
    assert "Marching order: Wren, then Bram, then you" in table.do("regroup wren, bram")
    assert table.status.round == 1
    assert "The bear attacks Wren" in table.dice(enemy_initiative=20, initiative=1).do("n")


def test_the_group_moves_together_in_one_round_and_the_leader_springs_the_trap(play):
    trap = """exits.north = { to = "ledge", trap = "darts", one_way = true }
        [traps.darts]
        approach = "move"
        threats = [{ text = "A dart strikes", harm = "knife" }]"""
    table = play(cave(party=("bram",), more=trap))
    assert "rolled by Bram" in table.dice(check=2, harm=3).do("regroup bram", "n", "")
    assert (table.stat("hp"), table.stat("hp", "bram"), table.status.round) == (16, 9, 2)


def test_regrouping_needs_companions_and_their_names(play):
    assert "no companion" in play(cave()).refuse("regroup")
    assert "me and bram" in play(cave(party=("bram",))).refuse("regroup nobody")


# Resting


def camp(play, rations=2, **place):
    return play(cave(**place), items={"provision": rations} if rations else {}, stats={"hp": 3})


def test_eight_hours_and_a_ration_restore_all_hp(play):
    table = camp(play)
    table.do("rest", "")
    assert (table.stat("hp"), table.status.minute, table.state.items["provision"]) == (16, 480, 1)
    assert checks(table) == 2


def test_without_a_ration_sleep_heals_nothing(play):
    table = camp(play, rations=0)
    table.do("rest", "")
    assert (table.stat("hp"), table.status.minute) == (3, 480)


def test_a_turn_on_watch_does_not_spoil_a_rest(play):
    table = camp(play, party=("bram",))
    assert "The watch goes by turns: you, then Bram." in table.do("rest", "")
    assert table.stat("hp") == 16


@pytest.mark.parametrize(("rations", "hp"), [(2, 12), (1, 0)])
def test_an_unconscious_companion_must_be_fed_a_ration(play, rations, hp):
    table = camp(play, rations, party=("bram",))
    table.game.restore({("stats", "bram.hp"): 0})
    table.do("rest", "")
    assert (table.stat("hp"), table.stat("hp", "bram")) == (16, hp)


@pytest.mark.parametrize(("die", "hp"), [(12, 16), (11, 3)])
def test_an_interrupted_rest_needs_a_dc_12_con_check_after_the_fight(play, die, hp):
    table = camp(play)
    assert "caught in your blankets" in table.dice(encounter_check=1).do("rest", "")
    assert (table.phase, table.stat("hp")) == ("fight", 3)
    assert "against DC 12" in table.dice(attack=15, damage=8, check=die).do("")
    assert (table.stat("hp"), table.state.items["provision"]) == (hp, 1)
    assert table.state.vars["nights"] == 1


def test_a_watch_prevents_surprise_and_gives_advantage(play):
    table = camp(play, party=("bram",))
    told = table.dice(encounter_check=1, reaction=[3, 4], distance=3).do("rest", "")
    assert "The alarm is raised in time." in told and "against AC" not in told
    table.dice(attack=15, damage=8, check=[2, 12]).do("attack bandit")
    assert table.stat("hp") == 16


def test_running_from_camp_loses_the_rest(play):
    table = camp(play)
    assert "Your camp is lost" in table.dice(encounter_check=1).do("rest", "", "w")
    assert (table.stat("hp"), table.state.vars["nights"]) == (3, 1)
