"""Random valid commands never crash, never get stuck and never break an invariant."""

from functools import cache

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from rushlight.content.files import bundled_adventures, bundled_packs
from rushlight.game.hero import party
from rushlight.game.kernel.crawl import Settings
from rushlight.game.kernel.machine import QUESTIONS
from rushlight.game.time import light
from rushlight.play.game import Game
from rushlight.play.start import load_world
from tabletop import ASSAY_OFFICE

ADVENTURES = [*bundled_adventures(), ASSAY_OFFICE]
TYPED = (
    *("undo", "again", "take all", "drop all", "drop torch", "swap torch", "douse", "light torch"),
    *("try force door", "try scare enemy", "try listen", "unpack oil", "throw oil", "weigh 1"),
    *("go back", "x it", "1; 1; 1", "help", "map", "sheet", "why", "ask +1 well?", "cast", "pass"),
)
shared_world = cache(load_world)


def check(game):
    crawl, state, frame = game.crawl, game.crawl.state, game.frame
    assert bool(frame.ending) == (not frame.choices) == (frame.phase == "ended")
    assert frame.phase in (*QUESTIONS, "ended")
    assert frame.question
    assert bool(state.flames) == (state.light > 0)
    assert all(
        light.in_hand(crawl).count(id) <= state.items.get(id, 0) for id in light.in_hand(crawl)
    )
    assert all(count > 0 for count in state.items.values())
    assert state.ivory >= 0
    assert all(0 <= n <= crawl.adventure.clocks[id].segments for id, n in state.clocks.items())
    assert all(foe.stamina > 0 for foes in state.foes.values() for foe in foes)
    for var in crawl.pack.vars.values() if state.room else ():
        top = party.stat_max(crawl, var.id)
        assert top is None or crawl.stat(var.id) <= top


@pytest.mark.parametrize("rules", bundled_packs())
@pytest.mark.parametrize("adventure", ADVENTURES, ids=lambda each: getattr(each, "stem", each))
@settings(max_examples=8, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
@given(dice=st.randoms(use_true_random=True))
def test_random_play(adventure, rules, dice):
    game = Game(
        shared_world(adventure, rules), Settings(str(dice.random()), quick=dice.random() < 0.8)
    )
    for _ in range(120):
        check(game)
        if game.frame.ending:
            break
        if dice.random() < 0.15:
            before = game.crawl.state.snapshot()
            if game.send(dice.choice(TYPED)).error:
                assert game.crawl.state.snapshot() == before
                game.send("sheet")
        else:
            command = dice.choice(game.frame.choices).command
            assert game.send(command).error is None, command
