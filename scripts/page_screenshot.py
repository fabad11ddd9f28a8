"""Takes docs/page.png: a fight in the published Silver Mint. It needs Chromium."""

import sys
from itertools import pairwise
from pathlib import Path

import rushlight
from rushlight.play.start import load_world
from rushlight.web.publishing.book import one_adventure
from rushlight.web.publishing.runtime import runtime
from rushlight.web.publishing.site import build
from rushlight.workshop.playtest import Brief, routes
from rushlight.workshop.playtest.runs import play_sitting

ROOT = Path(__file__).resolve().parents[1]
sys.path.insert(0, str(ROOT / "tests"))
from browsing import Tab, chromium, serving  # noqa: E402

ADVENTURE = "the-silver-mint"


def worth_showing(frame):
    hurt = any(foe.health < foe.max and foe.intent for foe in frame.scene.foes)
    rolled = any(len(line.dice) > 1 for line in frame.lines)
    odds = any(choice.odds for choice in frame.choices)
    status = frame.status
    well = not any(vital.alarming for vital in status.vitals)
    return status.light and status.party and well and hurt and rolled and odds


def ways_to_a_fight():
    """Careful runs of the best route, up to each step that takes a companion into a fight."""
    world, turns = load_world(ADVENTURE), []
    plan = routes.read(world.adventure, ROOT / "adventures" / ADVENTURE / "walkthroughs/best.txt")
    for run in play_sitting(world, Brief("careful", 10), plan, 0, lambda *t: turns.append(t)):
        for n, ((_, before), (_, frame)) in enumerate(pairwise(turns), 1):
            if (before.phase, frame.phase) == ("crawl", "fight") and frame.status.party:
                yield run.seed, [line for line, _ in turns[1 : n + 1]]
        turns.clear()


def find_a_fight():
    """The shortest turn that will do, with a torch lit and every default taken."""
    adventure, found = rushlight.load_adventure(ADVENTURE), []
    for seed, (*way, step) in ways_to_a_fight():
        game = rushlight.new_game(adventure, seed=seed)
        lines = [*way, "light torch", step, *[""] * 8]
        for n, line in enumerate(lines, 1):
            if worth_showing(frame := game.send(line)):
                found.append((len(frame.text), seed, lines[:n]))
    if not found:
        sys.exit("No run came to a fight worth showing.")
    return min(found)[1:]


def main():
    seed, lines = find_a_fight()
    with serving(build(one_adventure(ADVENTURE), runtime())) as server, chromium() as browser:
        size = {"width": 1280, "height": 1000}
        tab = Tab(browser.new_context(viewport=size, color_scheme="dark", reduced_motion="reduce"))
        tab.visit(f"{server.address}?rules=core&quick&seed={seed}")
        tab.play(lines)
        tab.page.locator("#small-map .here").wait_for()
        tab.page.wait_for_timeout(3000)  # the map follows the answer
        tab.page.screenshot(path=ROOT / "docs" / "page.png")


if __name__ == "__main__":
    main()
