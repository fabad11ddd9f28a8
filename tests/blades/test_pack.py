"""Changing the pack changes the game; and no way of playing breaks it."""

from fractions import Fraction
from random import Random

import pytest

from rushlight.content.findings import ContentError
from rushlight.content.load import load_pack
from rushlight.game.encounter import foes
from rushlight.game.kernel.crawl import Settings
from rushlight.play.game import Game
from rushlight.play.start import load_world
from rushlight.rules import ruleset_for
from rushlight.rules.blades import RULESET

PUSH = '[actions.push-yourself]\nname = "Push Yourself"'


def test_a_number(score, house):
    table = score(rules=house(("push_cost = 2", "push_cost = 1")))
    table.do("dig")
    assert "for 1 stress" in table.label("push")
    table.do("push")
    assert table.stat("stress") == 1


def test_the_dice_and_bands_of_the_action_roll(score, house):
    rules = house(
        ('dice = "d6"', 'dice = "d8"'),
        ('success = { roll = "6"', 'success = { roll = "7-8"'),
        ('partial = { roll = "4-5"', 'partial = { roll = "4-6"'),
    )
    assert RULESET.judge.standard_odds(load_pack(rules), 1)["success"] == Fraction(1, 4)
    table = score(rules=rules)
    assert "failure 14% (9/64)" in table.do("dig")
    assert "A partial success" in table.dice(action=[6, 6]).do("roll")


def test_the_effects_of_a_band(score, house):
    relief = 'text = "A critical success.", do = [{ add = "stress", by = -2 }]'
    table = score(rules=house(('text = "A critical success."', relief)), stress=3)
    table.dice(action=[6, 6]).do("dig", "roll")
    assert table.stat("stress") == 1


def test_critical_damage(score, house):
    rules = house(('critical_damage = "rolled"', 'critical_damage = "maximum + rolled"'))
    table = score(rules=rules, enemies=["ogre"])
    table.dice(action=[6, 6], spotlight=6).do("north", "attack")
    assert (
        table.crawl.rules.wording.health(table.crawl, foes.here(table.crawl)[0]) == "clock 6 of 8"
    )


def test_a_save_waives_the_cost_of_a_push(score, house):
    table = score(rules=house((PUSH, PUSH + '\nsave = { var = "resolve", against = 5 }')))
    table.dice(save=5, action=[6, 1, 1]).do("dig", "push")
    assert table.stat("stress") == 0
    table.dice(save=4, action=[6, 1, 1]).do("dig", "push")
    assert table.stat("stress") == 2


def test_a_failed_check_wastes_a_push(score, house):
    check = '\nsave = { var = "resolve", against = 5, kind = "check" }'
    table = score(rules=house((PUSH, PUSH + check)))
    assert "2d (Tinker 2)" in table.dice(save=4, action=[6, 1]).do("dig", "push")


def test_a_save_against_harm(score, house):
    name = 'name = "Suffer Harm"'
    table = score(rules=house((name, name + '\nsave = { var = "prowess", against = 6 }')))
    table.dice(action=1, save=[6, 1]).do("climb", "roll", "accept")
    assert table.status.conditions == ()


def test_an_action_that_applies_harm_marks_the_track(score, house):
    table = score(
        rules=house(('by = "max(0, push_cost)" }', 'by = 1 }, { condition = "lesser-harm" }'))
    )
    for _ in range(3):
        table.do("dig", "push")
    assert (table.stat("lesser_harm"), table.stat("moderate_harm")) == (2, 1)


def test_a_missing_piece_is_named(house):
    with pytest.raises(ContentError, match="resist_levels"):
        ruleset_for(load_pack(house(("resist_levels = 2", ""))))


@pytest.mark.parametrize("adventure", ["the-chandlers-cellar", "the-silver-mint", "the-drove-road"])
def test_random_play_keeps_the_sheet_sound_and_every_choice_works(adventure):
    world = load_world(adventure, "blades")
    for seed in range(4):
        whim, game = Random(seed), Game(world, Settings(str(seed), quick=seed > 0))
        for _ in range(120):
            if game.frame.ending:
                break
            frame = game.send(whim.choice(game.frame.choices).command)
            assert frame.error is None
            assert all(0 <= meter.value <= meter.max for meter in frame.status.vitals)
            if frame.phase in ("creation", "stakes", "resisting", "dying", "threat"):
                assert sum(choice.default for choice in frame.choices) == 1
