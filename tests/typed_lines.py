"""Lines typed in natural play, each in the state of the first release's adventure that it met."""

import json
from functools import cache
from pathlib import Path

from rushlight.game.kernel.crawl import Settings
from rushlight.game.kernel.state import State
from rushlight.play.game import Game
from rushlight.play.start import load_world

FOLDER = Path(__file__).parent / "samples" / "typing"
ADVENTURES = Path(__file__).parent / "released" / "adventures"


@cache
def read(name):
    return [json.loads(line) for line in (FOLDER / name).read_text(encoding="utf-8").splitlines()]


@cache
def _world(adventure, rules):
    return load_world(next(ADVENTURES.glob(f"{adventure}*")), rules)


def game_for(line):
    situation = read("situations.jsonl")[line["situation"]]
    world = _world(situation["adventure"], situation["rules"])
    settings = Settings(str(situation["seed"]), quick=True)
    return Game(world, settings, state=State.decode(situation["state"]))


def answer(game, typed):
    """The commands that a line comes to, or its refusal."""
    frame = game.send(typed)
    if frame.error:
        return f"refused: {frame.error}"
    return "; ".join(" ".join(ids) for ids in game.turn.commands)
