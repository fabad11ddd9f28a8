"""Enemies as clocks, and the spotlight."""

import pytest

from rushlight.game.encounter import foes


def beast(stamina, more=""):
    return f"[enemies.beast]\nstamina = {stamina}\n{more}\n"


def clock(table):
    return table.crawl.rules.wording.health(table.crawl, foes.here(table.crawl)[0])


@pytest.mark.parametrize(
    ("stamina", "size"), [(1, 4), (3, 4), (5, 4), (8, 4), (9, 6), (14, 6), (15, 8), (100, 8)]
)
def test_stamina_sizes_the_clock_and_every_tick_counts(score, stamina, size):
    table = score(beast(stamina, 'armour = "heavy"'), enemies=["beast"])
    table.do("north")
    for ticks in range(size):
        assert clock(table) == f"clock {ticks} of {size}"
        table.do("attack")
    assert table.happened("defeated")


def test_an_exchange_is_two_prompts_with_the_odds_in_the_first(score):
    table = score()
    table.do("north")
    odds = "2d risky; 31% success, 44% partial, 25% bad"
    assert odds in table.label("attack bandit")
    table.dice(action=[4, 2]).do("", "")
    assert (table.phase, clock(table)) == ("fight", "clock 2 of 4")


def test_a_bad_attack_ticks_nothing_and_unresisted_loses_the_spotlight(score):
    table = score()
    table.dice(action=[3, 2]).do("north", "attack", "accept")
    assert (table.phase, clock(table)) == ("threat", "clock 0 of 4")
    table.set(rulings={"wounds.hero.2": "arm"})
    table.dice(action=5).do("parry", "accept")
    assert (table.phase, table.stat("lesser_harm")) == ("fight", 1)


def test_a_crowd_that_takes_its_toll_does_so_even_on_a_full_success(score):
    table = score(beast(20, 'group = "cost"'), enemies=["beast"] * 2)
    assert "no roll" not in table.do("north", "attack", "accept")
    assert table.stat("lesser_harm") == 1


def test_a_critical_reaction_strikes_back(score):
    table = score()
    table.dice(action=[6, 6]).do("north", "wait", "parry")
    assert clock(table) == "clock 2 of 4"


def test_a_blow_that_is_taken_can_still_be_resisted(score):
    table = score()
    table.do("north", "wait", "take it")
    assert table.phase == "resisting"
    table.do("resist")
    assert (table.phase, table.status.conditions) == ("fight", ())


@pytest.mark.parametrize(("items", "ticks"), [({}, 1), ({"knife": 1}, 2), ({"great-weapon": 1}, 3)])
def test_the_weapon_shifts_effect(score, items, ticks):
    table = score().set(items=items)
    table.do("north", "attack")
    assert clock(table) == f"clock {ticks} of 4"


def test_a_mimic_collapses_at_half_its_clock_and_only_fire_bites_the_sludge(score):
    table = score(enemies=["silver-mimic"]).set(items={"sword": 1, "oil": 1})
    table.do("north", "attack")
    assert not table.happened("form_changed")
    table.set(foes={}).dice(action=[6, 6]).do("attack")
    assert (clock(table), table.happened("form_changed")[0]["form"]) == ("clock 3 of 6", "sludge")
    assert "Limited effect: 1 tick" in table.do("attack sludge with sword")
    assert "Standard effect: 2 ticks" in table.do("throw oil")
    assert table.happened("defeated")


def test_merged_mimics_have_an_empty_clock(score):
    table = score(enemies=["silver-mimic"] * 2)
    table.do("north", "attack silver-mimic 1", "attack silver-mimic 2", "attack silver-mimic 1")
    table.do("wait")
    assert table.happened("merged")
    assert (len(foes.here(table.crawl)), clock(table)) == (1, "clock 0 of 6")


def test_fleeing_gets_you_out_and_being_followed_can_be_resisted(score):
    table = score("[rooms.attic]\nlit = true\nexits.down = 'den'")
    table.dice(action=1).do("north", "up", "resist a b")
    assert (table.status.room, foes.here(table.crawl)) == ("attic", ())


def test_a_failed_setup_makes_no_opening(score):
    table = score('[rooms.start.actions.hire]\ndo = [{ recruit = "bram" }]')
    table.do("hire", "north", "pass to bram")
    table.dice(action=[1, 1]).do("set up dice", "armour")
    assert not table.state.boons
    table.do("pass to bram", "set up dice")
    assert table.state.boons["dice"] == 1
