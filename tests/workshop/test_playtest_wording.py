"""The stand-in players read data, so no wording can change how they play."""

from functools import cache

import pytest
from msgspec import structs

from rushlight.play.game import Game
from rushlight.play.start import load_world
from rushlight.workshop.playtest import Brief, routes
from rushlight.workshop.playtest.runs import play_sitting


@cache
def plan():
    return routes.proved(load_world("the-silver-mint").adventure)


def garbled(frame):
    vitals = tuple(structs.replace(meter, name="?") for meter in frame.status.vitals)
    return structs.replace(
        frame,
        lines=[structs.replace(line, text="?") for line in frame.lines],
        question="?",
        error=frame.error and "?",
        choices=[structs.replace(choice, label="?") for choice in frame.choices],
        status=structs.replace(frame.status, place="?", vitals=vitals),
    )


def sitting(world, policy):
    typed = []
    brief = Brief(policy, runs=3, max_commands=200)
    logs = list(play_sitting(world, brief, plan(), 0, lambda line, _: typed.append(line)))
    assert not any(log.fault for log in logs)
    return typed, logs


@pytest.mark.parametrize("policy", ["careful", "exploring"])
@pytest.mark.parametrize("rules", ["core", "blades", "d20"])
def test_garbling_every_label_and_line_changes_no_run(rules, policy, monkeypatch):
    world = load_world("the-silver-mint", rules)
    plain = sitting(world, policy)
    send = Game.send

    def send_garbled(game, line):
        game.frame = garbled(send(game, line))
        return game.frame

    start = Game.__init__

    def start_garbled(game, *args, **more):
        start(game, *args, **more)
        game.frame = garbled(game.frame)

    monkeypatch.setattr(Game, "send", send_garbled)
    monkeypatch.setattr(Game, "__init__", start_garbled)
    assert sitting(world, policy) == plain
