"""Lines typed in natural play, each with the state that it met.

Those of `lines.jsonl` were typed in the first release's adventures; `held-out.jsonl`, in today's.
`unlabelled.txt` has more, with no states, for `scripts/soak.py`.
"""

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


_world = cache(load_world)


def game_for(line):
    situation = line["situation"]
    if isinstance(situation, int):
        situation = read("situations.jsonl")[situation]
        adventure = next(ADVENTURES.glob(f"{situation['adventure']}*"))
    else:
        adventure = situation["adventure"]
    world = _world(adventure, situation["rules"])
    settings = Settings(str(situation["seed"]), quick=True)
    game = Game(world, settings, state=State.decode(situation["state"]))
    if "after" in line:  # the line before, which left a question open
        game.send(line["after"])
    return game


def answer(game, typed):
    """The commands that a line comes to, or its refusal."""
    frame = game.send(typed)
    if frame.error:
        return f"refused: {frame.error}"
    return "; ".join(" ".join(ids) for ids in game.turn.commands)
