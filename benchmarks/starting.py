"""Start to first prompt in a pseudo-terminal, beside importing the four required libraries.

Run it with: python benchmarks/starting.py   (it needs the `dev` extra, and a POSIX system)
"""

import compileall
import os
import sys
import tempfile
import time
from operator import truediv
from pathlib import Path
from statistics import median

import pexpect

import rushlight
from rushlight.content.files import bundled_adventures

IMPORTS = "import prompt_toolkit, rich.console, tomli, transitions; print('ready', flush=True)"
REPEATS = 15
LIMIT = 1.8


def seconds_until(sign: str, arguments: list[str], saves: str) -> float:
    env = os.environ | {"TERM": "xterm", "RUSHLIGHT_SAVES": saves}
    start = time.perf_counter()
    child = pexpect.spawn(sys.executable, arguments, env=env, dimensions=(24, 80))
    child.expect(sign)
    taken = time.perf_counter() - start
    child.close(force=True)
    return taken


def main() -> int:
    # pip compiled the libraries when it installed them; an editable install has had no such help.
    compileall.compile_dir(Path(rushlight.__file__).parent, quiet=1)
    runs = {"imports": ("ready", ["-c", IMPORTS])}
    for id in bundled_adventures():
        runs[id] = ("Luck [0-9]+/", ["-m", "rushlight", "play", id, "--quick", "--seed", "1"])
    times: dict[str, list[float]] = {name: [] for name in runs}
    with tempfile.TemporaryDirectory() as saves:
        for _ in range(REPEATS):
            for name, (sign, arguments) in runs.items():
                times[name].append(seconds_until(sign, arguments, saves))
    base, ratios = times.pop("imports"), []
    print(f"The imports alone: {median(base) * 1000:.0f} ms")
    for name, taken in times.items():
        # Each is set against the imports of its own round, which met much the same load.
        ratios.append(median(map(truediv, taken, base)))
        print(f"{name}: {median(taken) * 1000:.0f} ms, ratio {ratios[-1]:.2f} (at most {LIMIT})")
    return max(ratios) > LIMIT


if __name__ == "__main__":
    sys.exit(main())
