"""The published page in one Chromium, beside a bare Pyodide boot and beside native play.

Run it with: python benchmarks/page.py   (it needs the `dev` extra, and Chromium)
"""

import io
import os
import random
import sys
import tempfile
import time
from pathlib import Path
from statistics import mean, median

from rich.console import Console

import rushlight
from rushlight.sitting import Sitting
from rushlight.terminal.render import render_lines, render_prompt
from rushlight.web.publishing.book import one_adventure, whole_game
from rushlight.web.publishing.runtime import runtime
from rushlight.web.publishing.site import build
from rushlight.web.publishing.zips import zipped

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from browsing import chromium, serving

ADVENTURE, SEED = "the-silver-mint", 3
BOOTS, EARLY, LATE, SAMPLE = 5, 20, 2_000, 200
# "No dearer" allows for the noise between two timings of the same work.
LIMITS = {"start": 1.4, "command": 10, "late": 1.15, "megabytes": 10}

BARE_PAGE = b"""<script>
window.ready = new Promise((resolve) => {
  new Worker("bare.js", { type: "module" }).onmessage = () => resolve(performance.now());
});</script>"""
BARE_WORKER = """
import { loadPyodide } from "./%spyodide.mjs";
await loadPyodide({ lockFileContents: { info: { abi_version: "2026_0" }, packages: {} } });
postMessage("ready");"""
FIRST_PROMPT = """window.ready = new Promise((resolve) =>
  addEventListener("rushlight:frame", () => resolve(performance.now())));"""
# From Enter until the answer is in IndexedDB, in the document and laid out. With `pause`, each
# command waits until the last has been painted, as a reader would.
TIMED = """async ([lines, pause]) => {
  const input = document.querySelector("#command"), times = [];
  for (const line of lines) {
    if (pause) await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
    const answered = new Promise((resolve) =>
      addEventListener("rushlight:frame", resolve, { once: true }));
    const start = performance.now();
    input.value = line;
    input.form.requestSubmit();
    await answered;
    document.body.getBoundingClientRect();
    times.push(performance.now() - start);
  }
  return times;
}"""


def random_play(game, count: int, bot: random.Random) -> list[str]:
    """Random choices, fights included. A run that ends is taken back some way."""
    lines: list[str] = []
    while len(lines) < count:
        more = ["undo"] * 12 if game.frame.ending else [bot.choice(game.frame.choices).command]
        for line in more:
            game.send(line)
        lines += more
    return lines


def scripts() -> tuple[list[str], list[str], list[str]]:
    """An opening, a sample of play, and filler that ends where the opening did.

    So the very same commands are timed early and late in one run.
    """
    game, bot = rushlight.new_game(ADVENTURE, seed=SEED), random.Random(SEED)
    opening = random_play(game, EARLY, bot)
    depth = len(game.history)

    def there_and_back() -> tuple[list[str], list[str]]:
        there = random_play(game, SAMPLE, bot)
        back = ["undo"] * (len(game.history) - depth)
        for line in back:
            game.send(line)
        return there, back

    sample, filler = there_and_back()
    while len(opening) + len(sample) + len(filler) < LATE:
        filler += [line for part in there_and_back() for line in part]
    return opening, sample, filler


def native_times(opening: list[str], sample: list[str]) -> tuple[float, float]:
    """Milliseconds a command: played and saved to a file; and drawn for a terminal as well."""
    console, played, drawn = Console(file=io.StringIO(), force_terminal=True, width=80), 0.0, 0.0
    with tempfile.TemporaryDirectory() as saves:
        os.environ["RUSHLIGHT_SAVES"] = saves
        with Sitting.start(rushlight.new_game(ADVENTURE, seed=SEED)) as sitting:
            for line in opening:
                sitting.send(line)
            for line in sample:
                start = time.perf_counter()
                frame = sitting.send(line)
                played += time.perf_counter() - start
                console.print(render_lines(frame.lines, 80))
                console.print(render_prompt(frame.question, frame.choices, 80))
                drawn += time.perf_counter() - start
    return 1000 * played / len(sample), 1000 * drawn / len(sample)


def opened(browser, address: str, script: str = ""):
    """A first visit, with nothing cached, and the milliseconds until it was ready."""
    page = browser.new_context(viewport={"width": 1280, "height": 800}).new_page()
    page.add_init_script(script)
    page.goto(address)
    return page, page.evaluate("ready")


def report(name: str, words: str, figure: float) -> bool:
    print(f"{words}: {figure:.2f} (at most {LIMITS[name]})")
    return figure > LIMITS[name]


def main() -> int:
    fetched = runtime()
    files = build(one_adventure(ADVENTURE), fetched)
    folder = next(name for name in files if name.endswith("/pyodide.mjs")).removesuffix(
        "pyodide.mjs"
    )
    files |= {"bare.html": BARE_PAGE, "bare.js": (BARE_WORKER % folder).encode()}
    opening, sample, filler = scripts()
    bare, first = [], []
    with serving(files) as server, chromium() as browser:
        game = f"{server.address}?rules=core&quick&light=turns&seed={SEED}"
        for _ in range(BOOTS):
            for times, *visit in (
                (bare, f"{server.address}bare.html"),
                (first, game, FIRST_PROMPT),
            ):
                page, taken = opened(browser, *visit)
                times.append(taken)
                page.context.close()
        page, _ = opened(browser, game, FIRST_PROMPT)
        page.evaluate("navigator.serviceWorker.ready.then(() => {})")
        page.evaluate(TIMED, [opening, False])
        early = mean(page.evaluate(TIMED, [sample, True]))
        played, drawn = min(native_times(opening, sample) for _ in range(3))
        page.evaluate(TIMED, [filler, False])
        late = mean(page.evaluate(TIMED, [sample, True]))

    print(f"A bare boot {median(bare):.0f} ms; the first prompt {median(first):.0f} ms")
    print(f"A command: {early:.2f} ms after {len(opening)}; {late:.2f} ms after {LATE:,}")
    print(f"Natively: {drawn:.2f} ms stored and drawn; {played:.2f} ms stored only")
    misses = [
        report("start", "First prompt, to a bare boot", median(first) / median(bare)),
        report("command", "A command stored and drawn, to native", early / drawn),
        report("late", "A late command, to an early one", late / early),
        report(
            "megabytes",
            "The whole game's zip in MB",
            len(zipped(build(whole_game(), fetched))) / 1e6,
        ),
    ]
    return any(misses)


if __name__ == "__main__":
    sys.exit(main())
