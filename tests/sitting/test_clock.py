"""The wall clock, which the game never reads."""

import pytest

from rushlight.game.kernel.crawl import Settings
from rushlight.journal import Run
from rushlight.play.game import Game
from rushlight.sitting import Sitting
from rushlight.sitting import clock as wall
from tabletop import world


@pytest.fixture
def clock(monkeypatch):
    times = [0.0]
    monkeypatch.setattr(wall, "now", lambda: sum(times))
    return times


@pytest.fixture
def lit(clock):
    game = Game(world("[rooms.start]\nsafe = true"), Settings("1", "real", quick=True))
    with Run.start(game) as run:
        seat = Sitting(run)
        clock.append(500)
        seat.send("light torch")
        yield seat


def burnt(seat):
    return seat.run.game.crawl.state.light


def test_time_at_a_refused_command_is_charged_to_the_next(lit, clock):
    full = burnt(lit)
    clock.append(100.6)
    lit.send("xyzzy")
    clock.append(20.6)
    lit.send("look")
    assert burnt(lit) == full - 121


def test_the_light_stands_still_while_paused(lit, clock):
    full = burnt(lit)
    lit.send("pause")
    clock.append(9999)
    assert lit.mind() is None
    lit.send("look")
    assert burnt(lit) == full


def test_warnings_come_while_the_prompt_is_idle(lit, clock):
    clock.append(burnt(lit) - 700)
    assert "12 minutes left" in lit.mind().text
    assert lit.mind() is None


def test_quitting_for_a_day_burns_nothing(lit, clock):
    full = burnt(lit)
    clock.append(60)
    lit.close()
    clock.append(86_400)
    with Run.open(lit.run.path) as run:
        later = Sitting(run)
        later.send("look")
        assert burnt(later) == full - 60
