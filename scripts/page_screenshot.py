"""Takes docs/page.png: a fight in the published Silver Mint. It needs Chromium."""

import random
import sys
from pathlib import Path

import rushlight
from rushlight.web.publishing.book import one_adventure
from rushlight.web.publishing.runtime import runtime
from rushlight.web.publishing.site import build

ROOT = Path(__file__).resolve().parents[1]
sys.path.insert(0, str(ROOT / "tests"))
from browsing import Tab, chromium, serving  # noqa: E402

ADVENTURE = "the-silver-mint"


def worth_showing(frame, rooms):
    hurt = any(foe.health < foe.max and foe.intent for foe in frame.scene.foes)
    rolled = any(len(line.dice) > 1 for line in frame.lines)
    odds = any(choice.odds for choice in frame.choices)
    fits = len(frame.lines) < 6 and len(frame.choices) < 9
    return len(rooms) > 5 and frame.status.light > 20 and hurt and rolled and odds and fits


def find_a_fight():
    adventure = rushlight.load_adventure(ADVENTURE)
    for seed in range(1, 500):
        game, bot = rushlight.new_game(adventure, seed=seed), random.Random(seed)
        lines, rooms, frame = [], set(), game.frame
        while len(lines) < 80 and not frame.ending:
            kinds = ("attack",) if frame.status.light else ("light",)
            wanted = [choice for choice in frame.choices if choice.kind in kinds][:1]
            moves = [choice for choice in frame.choices if choice.kind == "move"]
            usual = [choice for choice in frame.choices if choice.default]
            lines.append(bot.choice(wanted or moves or usual or frame.choices).command)
            frame = game.send(lines[-1])
            rooms.add(frame.status.room)
            if worth_showing(frame, rooms):
                return seed, lines
    sys.exit("No run came to a fight worth showing.")


def main():
    seed, lines = find_a_fight()
    with serving(build(one_adventure(ADVENTURE), runtime())) as server, chromium() as browser:
        size = {"width": 1280, "height": 940}
        tab = Tab(browser.new_context(viewport=size, color_scheme="dark", reduced_motion="reduce"))
        tab.visit(f"{server.address}?rules=core&quick&seed={seed}")
        tab.play(lines)
        tab.page.wait_for_timeout(1000)  # the map follows the answer
        tab.page.screenshot(path=ROOT / "docs" / "page.png")


if __name__ == "__main__":
    main()
