"""What an item still does in the next adventure."""

import pytest

from rushlight.content.files import bundled_adventures
from rushlight.content.load import load_adventure, standard_library
from rushlight.game.hero.keepsakes import Keepsakes
from rushlight.game.hero.packing import PackedHero, pack_up
from rushlight.game.kernel.crawl import Settings
from rushlight.game.kernel.world import World
from rushlight.play.game import Game
from tabletop import HEADER, Table, adventure, bundled_pack

FIRST = (
    HEADER
    + """format = 2
[vars]
charges = 2
[rooms.start]
lit = true
safe = true
items = ["wand", "ring", "whistle"]
exits.north = { to = "start", locked = true }
actions.win.do = { end = "won" }
[endings.won]
win = true
[items.wand]
text = "{charges} {{left}}."
actions.zap = { when = "charges > 0", do = [{ add = "charges", by = -1 }, { condition = "aglow" }] }
actions.wish = { once = true, do = { ivory = 1 } }
actions.knock = { text = "It opens.", do = { unlock = "start.north" } }
[items.ring]
on.drop = { when = "not at('start')", refuse = "It clings." }
[items.whistle]
use = [{ say = "The gate swings." }, { unlock = "start.north" }]
[conditions.aglow]
tags = ["glow"]
"""
)
SECOND = """[adventure]
id = "second"
start = "start"
[vars]
charges = "none"
[rooms.start]
safe = true
[items.wand]
"""


def onward(table, text):
    hero = pack_up(table.crawl)
    world = World(adventure(text), bundled_pack("core"), standard_library(), hero.library())
    table.game = Game(world, Settings(seed="1"), hero=hero)
    table.do("depart")


def test_an_item_keeps_its_actions_triggers_and_charges():
    table = Table(FIRST, resumed=True)
    table.do("take all", "zap", "wish", "win")
    onward(table, SECOND)
    assert "test-whistle" not in table.state.items
    assert "clings" in table.refuse("drop ring")
    assert not {"wish", "knock"} & set(table.commands)
    table.do("zap")
    assert "zap" not in table.commands
    assert "0 {left}." in table.do("examine wand")


def test_a_fuse_still_burns_down():
    fuse = "actions.prime.do = { after = 12, then = { ivory = 500 } }\n"
    table = Table(FIRST.replace("[items.ring]\n", fuse + "[items.ring]\n"))
    table.do("take all", "win")
    onward(table, SECOND)
    table.do("prime")
    assert table.state.ivory < 500
    table.do("wait")
    assert table.state.ivory >= 500


def test_it_goes_on_to_a_third_adventure_unchanged():
    table = Table(FIRST)
    table.do("take all", "win")
    onward(table, SECOND + '[actions.win]\ndo = { end = "won" }\n[endings.won]\nwin = true')
    table.do("zap", "win")
    onward(table, SECOND)
    table.do("zap")
    assert table.state.vars == {"from_test_charges": 0}


@pytest.mark.parametrize("id", bundled_adventures())
def test_everything_in_a_bundled_adventure_can_be_written_down(id):
    crawl = Table(load_adventure(id)).crawl
    keepsakes = Keepsakes(crawl)
    sections = ("items", "conditions", "abilities", "companions", "enemies", "tables")
    kept = {(s, keepsakes.keep(s, each)) for s in sections for each in getattr(crawl.adventure, s)}
    library = PackedHero("core", {}, keepsakes.toml()).library()
    homes = (library, standard_library(), crawl.pack)
    assert all(any(id in getattr(home, section) for home in homes) for section, id in kept)
