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
from statistics import median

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
BOOTS, EARLY, LATE, SAMPLE, BATCH = 15, 20, 2_000, 200, 10
LIMITS = {
    "The first prompt, to a bare boot": 1.4,
    "A command stored and drawn, to native": 10,
    "A late command, to an early one": 1.1,  # two timings of the same work differ by about this
    "The whole game's zip, in MB": 10,
}

BARE_PAGE = b"""<script>
window.ready = new Promise((resolve) => {
  new Worker("bare.js", { type: "module" }).onmessage = () => resolve(performance.now());
});</script>"""
BARE_WORKER = """
import { loadPyodide } from "./%s";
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


def natively(sitting: Sitting, lines: list[str]) -> tuple[list[float], list[float]]:
    """Milliseconds for each command: saved to a file; and drawn for a terminal as well."""
    console, stored, drawn = Console(file=io.StringIO(), force_terminal=True, width=80), [], []
    for line in lines:
        start = time.perf_counter()
        frame = sitting.send(line)
        stored.append(1000 * (time.perf_counter() - start))
        console.print(render_lines(frame.lines, 80))
        console.print(render_prompt(frame.question, frame.choices, 80))
        drawn.append(1000 * (time.perf_counter() - start))
    return stored, drawn


def opened(browser, address: str, script: str = ""):
    """A first visit, with nothing cached, and the milliseconds until it was ready."""
    page = browser.new_context(viewport={"width": 1280, "height": 800}).new_page()
    page.add_init_script(script)
    page.goto(address)
    return page, page.evaluate("ready")


def paired(times: list[float], bases: list[float]) -> float:
    """Each time is set against the one taken beside it, which met much the same load."""
    return median(taken / base for taken, base in zip(times, bases, strict=True))


def starting(browser, bare: str, game: str) -> float:
    times: dict[str, list[float]] = {bare: [], game: []}
    for _ in range(BOOTS):
        for address, script in ((bare, ""), (game, FIRST_PROMPT)):
            page, taken = opened(browser, address, script)
            times[address].append(taken)
            page.context.close()
    base, first = median(times[bare]), median(times[game])
    print(f"A bare boot {base:.0f} ms; the first prompt {first:.0f} ms", flush=True)
    return paired(times[game], times[bare])


def playing(browser, game: str) -> tuple[float, float]:
    """A young run, an old one and a native one take turns, so that noise falls on all alike."""
    opening, sample, filler = scripts()
    pages = {}
    for name, lines in (("early", opening), ("late", opening + sample + filler)):
        pages[name], _ = opened(browser, game, FIRST_PROMPT)
        pages[name].evaluate("navigator.serviceWorker.ready.then(() => {})")
        pages[name].evaluate(TIMED, [lines, False])
    times: dict[str, list[float]] = {"early": [], "late": [], "stored": [], "drawn": []}
    with Sitting.start(rushlight.new_game(ADVENTURE, seed=SEED)) as sitting:
        natively(sitting, opening)
        order = list(pages)
        for start in range(0, len(sample), BATCH):
            batch = sample[start : start + BATCH]
            order.reverse()  # the second page shares the cores with the first one's animations
            for name in order:
                times[name] += pages[name].evaluate(TIMED, [batch, True])
            stored, drawn = natively(sitting, batch)
            times["stored"] += stored
            times["drawn"] += drawn
    early, late, stored_only, native = map(median, times.values())
    print(f"A command: {early:.2f} ms after {EARLY}; {late:.2f} ms after {LATE:,}")
    print(f"Natively: {native:.2f} ms stored and drawn; {stored_only:.2f} ms stored only")
    return early / native, paired(times["late"], times["early"])


def main() -> int:
    fetched = runtime()
    files = build(one_adventure(ADVENTURE), fetched)
    loader = next(name for name in files if name.endswith("/pyodide.mjs"))
    files |= {"bare.html": BARE_PAGE, "bare.js": (BARE_WORKER % loader).encode()}
    with tempfile.TemporaryDirectory() as saves, serving(files) as server, chromium() as browser:
        os.environ["RUSHLIGHT_SAVES"] = saves
        game = f"{server.address}?rules=core&quick&light=turns&seed={SEED}"
        figures = [starting(browser, f"{server.address}bare.html", game), *playing(browser, game)]
    figures.append(len(zipped(build(whole_game(), fetched))) / 1e6)
    for (words, limit), figure in zip(LIMITS.items(), figures, strict=True):
        print(f"{words}: {figure:.2f} (at most {limit})")
    return any(figure > limit for figure, limit in zip(figures, LIMITS.values(), strict=True))


if __name__ == "__main__":
    sys.exit(main())
