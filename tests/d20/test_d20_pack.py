"""Changing the pack changes the game, and random play never breaks it."""

import random

import pytest

from rushlight.content.files import bundled_adventures
from rushlight.content.findings import ContentError
from rushlight.content.load import load_pack
from rushlight.game.kernel.crawl import Settings
from rushlight.play.game import Game
from rushlight.play.start import load_world
from rushlight.rules.d20 import RULESET

ATTACK = """meet the enemy's AC."
dice = "d20"
outcomes.fumble = { roll = "1" }
outcomes.ordinary = { roll = "2-19" }
outcomes.critical = { roll = "20", do = [{ reward = 1 }] }"""


def test_the_formula_says_what_a_critical_does(arena, house_rule):
    pack = house_rule("pack.toml", "rolled + again", "maximum + rolled")
    assert "HP 7 of 18" in arena("ogre", rules=pack).dice(attack=20, damage=3, morale=20).do(
        "n", ""
    )


def test_a_number_sets_a_dc(arena, house_rule):
    pack = house_rule("pack.toml", "normal_dc = 12", "normal_dc = 16")
    table = arena("bandit", mood="noticed", rules=pack)
    table.do("n")
    assert table.label("parley").endswith("25% succeed (+0 against DC 16)")
    assert RULESET.judge.standard_odds(load_pack(pack), 1)["success"] * 20 == 4


def test_an_actions_bands_and_their_effects_are_played(arena, house_rule):
    wider = ATTACK.replace('"20"', '"18-20"').replace("reward = 1", "daze = 1")
    table = arena("ogre", rules=house_rule("actions.toml", ATTACK, wider))
    told = table.dice(attack=18, damage=1).dice(damage=1).do("n", "")
    assert "critical = 2" in told and "helpless" in told and "roof beam" not in told


def test_an_actions_dice_and_bonus_change_the_roll_and_its_odds(arena, house_rule):
    curved = ATTACK.replace('"d20"', '"2d10"\nbonus = 1')
    table = arena("ogre", rules=house_rule("actions.toml", ATTACK, curved))
    table.do("n")
    assert "72% hit (+3 against AC 12)" in table.label("attack ogre")
    assert "[4] [5] +3 = 12" in table.dice(attack=[4, 5], damage=1).do("")


def test_a_check_put_before_an_action_can_stop_it_and_shows_in_the_odds(arena, house_rule):
    nervy = ATTACK + '\nsave = { var = "wis", against = 11, kind = "check" }'
    table = arena("goblin", rules=house_rule("actions.toml", ATTACK, nervy))
    table.do("n")
    assert "32% hit" in table.label("attack goblin")
    assert "WIS check: [10] +0 = 10 against DC 11, failed.\nYou miss." in table.dice(save=10).do("")


def test_a_save_can_ward_off_harm(arena, house_rule):
    tough = '[actions.suffer-harm]\nsave = { var = "con", against = 15 }'
    table = arena("goblin", rules=house_rule("actions.toml", "[actions.suffer-harm]", tough))
    table.dice(enemy_attack=15, save=15).do("n", "wait")
    assert table.stat("hp") == 16


def test_the_morale_check_is_the_packs_to_change(arena, house_rule):
    pack = house_rule("actions.toml", '"wis", against = 15', '"cha", against = 5')
    told = arena("bandit", rules=pack).dice(attack=15, damage=4, morale=4).do("n", "")
    assert "CHA save: [4] +1 = 5 against DC 5, passed" in told


@pytest.mark.parametrize(
    ("old", "new"), [('sword = "1d8"', 'sword = "sharp"'), ('tier2 = "hard"', 'tier2 = "grim"')]
)
def test_a_bad_lookup_is_an_error_with_its_place(arena, house_rule, old, new):
    with pytest.raises(ContentError, match=r"pack\.toml:\d+"):
        arena(rules=house_rule("pack.toml", old, new))


TYPED = "undo,take all,douse,freeform,pass,advance,step back,skirmish,regroup me,first aid,why"
TYPED += ",try scare it,give luck to me,weigh 1,@spawn silver-mimic,@spawn wolf,rest,sheet"


@pytest.mark.parametrize("adventure", sorted(bundled_adventures()))
def test_random_play_always_has_a_choice_and_keeps_the_sheet_in_bounds(adventure):
    world = load_world(adventure, "d20")
    for seed in range(6):
        whim, game = random.Random(seed), Game(world, Settings(str(seed), writer=True))
        for _ in range(150):
            frame = game.frame
            if frame.ending:
                break
            assert sum(choice.default for choice in frame.choices) <= 1
            assert all(0 <= m.value <= (m.max or m.value) for m in frame.status.vitals)
            if whim.random() < 0.15:
                game.send(whim.choice(TYPED.split(",")))
            else:
                assert not game.send(whim.choice(frame.choices).command).error or frame.error
