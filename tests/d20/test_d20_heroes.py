"""Creation, slots, spells, dying, and a hero who goes on through town."""

import pytest

from rushlight.game.hero import packing
from rushlight.game.items import gear
from tabletop import Table, bundled_pack

ROOM = """
[rooms.start]
lit = true
safe = true
actions.win.do = [{ ivory = 50 }, { end = "won" }]
[endings.won]
win = true
"""
SCORES = ("str", "dex", "con", "int", "wis", "cha")


def test_a_hero_chooses_a_calling_an_ancestry_and_one_swap(sit):
    table = sit(ROOM, "d20", quick=False)
    assert "calling" in table.frame.question
    table.set(stats=dict(zip(SCORES, (8, 10, 14, 10, 16, 10), strict=True)))
    assert "STR 8 (-1)" in table.do("ironhand", "delver")
    assert "Maud, delver ironhand" in table.do("", "Maud")
    assert (table.stat("str"), table.stat("wis")) == (16, 8)
    assert (table.stat("hp"), table.stat("luck")) == (16 + 2 + 2 + 2, 1)


def test_a_poor_set_of_scores_may_be_rolled_again_once_on_3d6(sit):
    table = sit(ROOM, "d20", quick=False).set(stats=dict.fromkeys(SCORES, 13))
    for _ in SCORES:
        table.dice(start=[1, 2, 3])
    table.do("ironhand", "delver", "reroll")
    assert [table.stat(id) for id in SCORES] == [6] * 6 and table.commands == ["keep"]


def test_quick_heroes_come_in_every_calling_near_16_hp_and_unencumbered():
    tables = [Table(ROOM, "d20", seed=str(seed)) for seed in range(40)]
    assert {table.state.background for table in tables} == set(bundled_pack("d20").backgrounds)
    assert 15 <= sum(table.stat("hp") for table in tables) / 40 <= 18
    assert all(table.phase == "crawl" and not table.status.conditions for table in tables)


@pytest.mark.parametrize(("strength", "slots"), [(6, 10), (15, 15)])
def test_slots_are_str_or_ten(play, strength, slots):
    table = play(ROOM, stats={"str": strength}, items={"rope": slots - 2, "supply": 1}, writer=True)
    assert gear.load(table.crawl) == slots and f"of {slots}" in table.do("i")
    assert "Encumbered" in table.do("@give sack")


# Spells


def test_a_spell_that_succeeds_is_kept(arena):
    table = arena("ogre", skills={"sigils": 1}, stats={"int": 14})
    told = table.dice(spell_check=8, damage=4).do("n", "cast cinder")
    assert "[8] +3 = 11 against DC 11" in told and "HP 14 of 18" in told
    assert "cast cinder" in table.commands


def test_a_spell_that_fails_is_lost_until_a_rest(play):
    table = play(ROOM, skills={"prayers": 1}, stats={"wis": 14, "hp": 5}, items={"provision": 1})
    table.dice(spell_check=7).do("cast salve")
    assert "lost until you rest" in table.refuse("cast salve")
    table.do("rest", "")
    table.set(stats={"hp": 5}).dice(spell_check=8, amount=4).do("")
    assert table.stat("hp") == 9


def test_a_natural_1_is_a_mishap(arena):
    table = arena("ogre", skills={"sigils": 1})
    assert "turns in your hand" in table.dice(spell_check=1, table=1, harm=2).do("n", "cast cinder")
    assert table.stat("hp") == 14


def test_higher_tiers_come_with_levels_and_are_harder(play):
    assert "Etch" not in play(ROOM, skills={"sigils": 1}).do("spells")
    assert "Etch (DC 12)" in play(ROOM, skills={"sigils": 1}, stats={"hero_level": 3}).do("spells")


def test_a_dazed_enemy_loses_exactly_that_many_turns(arena):
    table = arena("ogre", skills={"sigils": 1})
    assert "roof beam" not in table.do("n", "cast full stop", "wait")
    assert "roof beam" in table.do("wait")


def test_every_spell_can_be_cast(arena):
    for id, spell in bundled_pack("d20").spells.items():
        table = arena("ogre", skills={spell.skill: 1}, stats={"hero_level": 5, "hp": 5})
        table.set(conditions={"hero.shaken": 0}).do("n", f"cast {id}")
        assert table.happened("resolved")[0]["success"]


# Dying


def struck_down(arena, timer=2, **hero):
    table = arena("bandit", mood="ambush", **hero).set(stats={"hp": 1}, ivory=10)
    table.dice(enemy_attack=15, formula=timer).do("n")
    assert table.phase == "dying"
    return table


@pytest.mark.parametrize(("con", "die", "left"), [(14, 3, "5 rounds"), (3, 1, "1 round")])
def test_the_death_timer_is_1d4_plus_con_and_at_least_1(arena, con, die, left):
    assert f"with {left} left" in struck_down(arena, die, stats={"con": con}).frame.question


def test_a_natural_20_rises_with_1_hp(arena):
    table = struck_down(arena)
    assert table.label("roll").endswith("5% rise")
    table.dice(death_roll=20).do("")
    assert (table.phase, table.stat("hp")) == ("fight", 1)


def test_alone_the_hero_dies_on_failing_one_dc_15_con_check(arena):
    table = struck_down(arena)
    table.dice(death_roll=19).dice(death_roll=5).do("", "")
    assert table.label("roll").endswith("30% succeed (+0 against DC 15)")
    table.dice(check=14).do("")
    assert table.frame.ending.id == "death"


def test_passing_it_wakes_them_hours_later_and_poorer(arena):
    table = struck_down(arena, 1)
    table.dice(death_roll=2, check=15).do("", "")
    assert (table.status.room, table.stat("hp"), table.status.ivory) == ("start", 1, 5)
    assert table.status.minute >= 240


def test_enter_spends_a_luck_token_against_death(arena):
    table = struck_down(arena, 1, stats={"luck": 1})
    table.dice(death_roll=2, check=3).dice(check=15).do("", "", "")
    assert table.phase == "crawl"


def test_a_companion_gives_first_aid_at_dc_15_with_the_enemy_upon_them(arena):
    table = struck_down(arena, party=("bram",))
    told = table.dice(check=14, death_roll=2).do("")
    assert "against DC 15, failure" in told and "The bandit attacks Bram" in told
    table.dice(check=15).do("")
    assert table.stat("hp") == 1


def bram_falls(arena, timer):
    table = arena("bandit", mood="ambush", party=("bram",), items={"healers-kit": 1})
    table.game.restore({("stats", "bram.hp"): 1})
    table.dice(enemy_attack=15, formula=timer).do("regroup bram", "n")
    return table


def test_the_hero_gives_first_aid_and_a_kit_gives_advantage(arena):
    table = bram_falls(arena, 2)
    table.dice(check=[2, 15]).do("first aid")
    assert table.stat("hp", "bram") == 1


@pytest.mark.parametrize(("die", "party"), [(2, ()), (19, ("bram",))])
def test_a_companions_timer_runs_on_after_the_fight(arena, die, party):
    table = bram_falls(arena, 1)
    table.dice(attack=15, damage=8, death_roll=2).do("attack bandit")
    table.dice(death_roll=2, check=die).do("wait")
    assert table.state.party == party


# Town


def in_town(play, sit, **hero):
    table = play(ROOM, **hero)
    table.do("freeform", "win")
    return sit(ROOM, "d20", hero=packing.pack_up(table.crawl))


def test_a_veteran_is_mended_gains_a_level_and_sets_out_again(play, sit):
    table = in_town(play, sit, stats={"hp": 2, "con": 12})
    assert (table.phase, table.stat("hp"), table.stat("luck"), table.stat("xp")) == (
        "town",
        16,
        1,
        10,
    )
    assert "Level 2, with 21 HP and STR 16" in table.dice(formula=4).do("train str")
    assert "takes 20 XP, and you have 0" in table.refuse("train con")
    table.do("hire bram", "buy shield", "depart")
    assert (table.phase, table.stat("hp", "bram")) == ("crawl", 12)
    assert "freeform" in table.state.rulings


def test_a_level_can_teach_magic(play, sit):
    assert "You learn Salve" in in_town(play, sit).do("train prayers")


def test_a_feast_turns_ivory_into_xp(play, sit):
    table = in_town(play, sit)
    purse = table.status.ivory
    table.dice(feast=6).do("feast")
    assert (table.stat("xp"), table.status.ivory) == (15, purse - 10)
