"""Commands a second, beside adventurelib on the same world and walk, and in a huge world.

Run it with: python benchmarks/commands.py   (it needs the `bench` extra)
"""

import contextlib
import io
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import adventurelib

from grids import TEXT, exits, grid, walk
from rushlight import new_game
from rushlight.game.kernel.crawl import Settings
from rushlight.journal import Run
from rushlight.play.game import Game
from rushlight.play.start import load_world

SMALL, HUGE = (6, 5), (100, 100)
LENGTH = 5_000
REPEATS = 9
TARGET = 0.75


def seconds_each(send: Callable[[str], object], commands: list[str]) -> float:
    start = time.process_time()
    for command in commands:
        send(command)
    return (time.process_time() - start) / len(commands)


def adventurelib_world() -> Callable[[list[str]], float]:
    rooms = [adventurelib.Room(f"{TEXT.format(n=n)}") for n in range(SMALL[0] * SMALL[1])]
    for n, room in enumerate(rooms):
        for way, to in exits(n, *SMALL).items():
            setattr(room, way, rooms[to])
    here = [rooms[0]]

    @adventurelib.when("go DIRECTION")
    def go(direction: str) -> None:
        here[0] = here[0].exit(direction)
        adventurelib.say(here[0])

    def timed(commands: list[str]) -> float:
        here[0] = rooms[0]
        with contextlib.redirect_stdout(io.StringIO()):
            return seconds_each(adventurelib._handle_command, commands)

    return timed


def side_by_side(small: Path) -> bool:
    commands, theirs = walk(*SMALL, LENGTH), adventurelib_world()
    pairs = []
    for _ in range(REPEATS):
        game = new_game(small, seed=1)
        pairs.append(
            (seconds_each(lambda line, game=game: game.send(line).text, commands), theirs(commands))
        )
        assert game.frame.status.round == LENGTH
    # Other work on the machine only ever adds time, so the least is the steadiest figure.
    ours, other = (min(side) for side in zip(*pairs, strict=True))
    print(
        f"Rushlight {1 / ours:,.0f} commands/s ({ours * 1e6:.0f} us), adventurelib {1 / other:,.0f}"
    )
    print(f"  ratio {other / ours:.2f} (at least {TARGET})")
    return other / ours >= TARGET


def world_size(small: Path, huge: Path) -> bool:
    worlds = {SMALL: load_world(small), HUGE: load_world(huge)}
    times: dict[tuple[int, int], list[float]] = {SMALL: [], HUGE: []}
    for n in range(REPEATS):
        for size, world in worlds.items():
            game = Game(world, Settings("1", quick=True))
            with Run.start(game, small.with_name(f"{size[0]}-{n}.jsonl")) as run:
                times[size].append(seconds_each(run.send, walk(*size, LENGTH)))
    few, many = min(times[SMALL]), min(times[HUGE])
    print(f"With saving: {few * 1e6:.0f} us in 30 rooms, {many * 1e6:.0f} us in 10,000")
    print(f"  ratio {many / few:.2f} (at most 1.5)")
    return many / few <= 1.5


def memory(huge: Path) -> bool:
    import resource

    play = [sys.executable, "-m", "rushlight", "play", huge, "--quick", "--json"]
    typed = "\n".join(walk(*HUGE, LENGTH)).encode()
    subprocess.run(
        [*play, "--save", huge.with_suffix(".jsonl")], input=typed, capture_output=True, check=True
    )
    peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / (
        2**20 if sys.platform == "darwin" else 2**10
    )
    print(f"Playing 10,000 rooms peaks at {peak:.0f} MB (under 300)")
    return peak < 300


def main() -> int:
    with tempfile.TemporaryDirectory() as folder:
        small, huge = Path(folder, "small.toml"), Path(folder, "huge.toml")
        small.write_text(grid(*SMALL), encoding="utf-8")
        huge.write_text(grid(*HUGE), encoding="utf-8")
        return not all([memory(huge), side_by_side(small), world_size(small, huge)])


if __name__ == "__main__":
    sys.exit(main())
