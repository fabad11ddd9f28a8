"""Any choice, listed or not, leaves a run that can go on and that a save can hold."""

import random
import re
from pathlib import Path

import pytest

from rushlight.content.load import load_adventure
from rushlight.game.explore import looking, responses
from rushlight.journal.fitting import sound_state
from rushlight.journal.progress import plain
from tabletop import Table, adventure

ROOT = Path(__file__).parents[2]
RUNS = 2


def from_page(name):
    page = (ROOT / "docs" / name).read_text(encoding="utf-8")
    return adventure("\n".join(re.findall(r"^```toml\n(.*?)^```", page, re.M | re.S)))


def some_move(table, chance):
    crawl = table.crawl
    if table.frame.asks:
        return table.send(chance.choice([*crawl.world.find(table.state.answering).answers, "no"]))
    if table.state.items and table.state.room and chance.random() < 0.2:
        item = chance.choice(sorted(table.state.items))
        target = chance.choice(looking.in_sight(crawl)).id
        return table.game.replay([("hand", item, target, chance.choice(list(responses.JOINS)))])
    return table.game.replay([chance.choice(crawl.choices()).order.ids])


@pytest.mark.parametrize("rules", ["core", "blades", "d20"])
@pytest.mark.parametrize("source", ["tithe-barn", "reference.md", "writing.md"])
def test_random_play(source, rules):
    sample = ROOT / "tests" / "samples" / source
    content = load_adventure(sample) if sample.exists() else from_page(source)
    for seed in range(RUNS):
        table, chance = Table(content, rules, seed=str(seed)), random.Random(seed)
        table.crawl.roller.source = None
        for _ in range(150):
            before = table.state.snapshot()
            frame = some_move(table, chance)
            if frame.ending:
                break
            assert frame.choices
            assert "{" not in frame.text + "".join(choice.label for choice in frame.choices)
            assert not frame.error or table.state.snapshot() == before
        assert sound_state(table.crawl.world, plain(table.state.snapshot()))
