import msgspec
import pytest

from heroes import ROOM, veteran
from rushlight.content.load import standard_library
from rushlight.game.hero.packing import PackedHero, pack_up
from rushlight.game.items import gear
from rushlight.game.kernel.crawl import Settings
from rushlight.game.kernel.registry import Refused
from rushlight.game.kernel.world import World
from rushlight.play.game import Game
from tabletop import Table, adventure, bundled_pack

PACK = bundled_pack("core")
QUEST = f"""
{ROOM}
[rooms.start.actions.win]
do = [
  {{ give = "idol" }}, {{ give = "key" }}, {{ grant = "eel" }}, {{ recruit = "mo" }},
  {{ end = "won" }},
]
[items.idol]
value = 40
[items.key]
[abilities.eel]
name = "Slippery"
helps = ["move"]
[companions.mo]
name = "Mo"
[endings.won]
win = true
"""


def test_creation_asks_for_a_background_a_kind_and_a_name(sit):
    table = sit(ROOM, quick=False)
    assert table.phase == "creation"
    table.refuse("go north")
    table.do("sellsword", "trollkin", "Maud of the Hill, and Proud")
    assert (table.phase, table.state.name) == ("crawl", "Maud of the Hill, and Proud")
    assert dict(table.state.skills) == {"blades": 3, "grit": 2, "command": 1}
    assert (table.stat("stamina"), table.stat("luck"), list(table.state.abilities)) == (
        19,
        5,
        ["huge"],
    )


def test_everyone_has_the_baseline(sit):
    table = sit(ROOM, quick=False)
    assert (table.stat("stamina"), table.stat("luck")) == (16, 6)
    assert dict(table.state.items) == {"knife": 1, "supply": 3, "provision": 6}
    assert 2 <= table.state.ivory <= 12


def test_enter_rolls_each_answer(sit):
    table = sit(ROOM, quick=False)
    table.do("", "", "")
    assert table.phase == "crawl"
    assert table.state.name


def test_there_are_twelve_backgrounds_and_six_kinds_at_least():
    assert len(PACK.backgrounds) >= 12
    assert len(PACK.kinds) >= 6


@pytest.mark.parametrize("background", PACK.backgrounds)
def test_every_background_can_fight_or_get_away_and_starts_unencumbered(background):
    table = Table(ROOM, quick=False)
    table.do(background, "delver", "")
    ways_out = {"fight", "shoot", "move"}
    skills = table.state.skills.items()
    assert any(n >= 2 and ways_out & set(PACK.skills[id].approaches) for id, n in skills)
    assert gear.load(table.crawl) <= 12


def test_a_special_ability_bends_a_rule(sit):
    table = veteran(sit(ROOM), abilities={"thrifty-flame": True})
    table.do("light torch")
    assert table.status.light == 72


@pytest.fixture
def town(sit):
    table = veteran(sit(QUEST), {"blades": 2, "grit": 1}, stats={"stamina": 3, "luck": 0}, ivory=30)
    table.set(
        marks={"blades": True, "grit": True}, conditions={"hero.lamed": 0, "hero.dazed": 99}
    ).do("win")
    hero = msgspec.json.decode(msgspec.json.encode(pack_up(table.crawl)), type=PackedHero)
    world = World(adventure(ROOM), PACK, standard_library(), hero.library())
    table.game = Game(world, Settings("2"), hero=hero, dice=table.crawl.roller.source)
    return table


def test_a_winner_reaches_town_tougher_with_what_is_worth_keeping(town):
    assert (town.phase, town.stat("stamina"), town.stat("luck")) == ("town", 17, 6)
    assert town.status.items == ("light-armour", "sword", "test-idol", "torch")
    assert town.status.conditions == ("Lamed",)
    assert "Slippery" in town.do("sheet")
    assert "Mo" in town.frame.text


def test_only_a_winner_goes_on(sit):
    with pytest.raises(Refused, match="has won"):
        pack_up(sit(QUEST).crawl)


def test_selling_buying_hiring_and_healing(town):
    town.do("sell idol", "sell sword", "buy supply", "hire porter", "treat lamed")
    assert town.state.ivory == 30 + 40 + 5 - 1 - 3 - 10
    assert (town.status.conditions, town.state.party) == ((), ("test-mo", "porter"))
    assert "costs 45" in town.set(ivory=0).refuse("buy plate")


def test_a_marked_skill_rises_if_every_die_shows_three(town):
    town.dice(advance=3).dice(advance=[6, 2]).do("reflect")
    assert (dict(town.state.skills), dict(town.state.marks)) == ({"blades": 2, "grit": 2}, {})


def test_the_player_may_name_the_skills_to_reflect_on(town):
    town.do("reflect blades")
    assert (dict(town.state.skills), dict(town.state.marks)) == ({"blades": 3, "grit": 1}, {})


def test_a_teacher_takes_a_week_and_a_manual_three(town):
    assert "1 week" in town.do("train stealth")
    assert "3 weeks" in town.do("learn frost")
    assert (town.state.skills["stealth"], town.state.skills["frost"], town.state.ivory) == (1, 1, 6)
    town.refuse("train blades")


def test_a_long_term_project_is_a_clock(town):
    town.dice(project=[4, 1]).do("project 8 Buy the mill", "work on mill")
    assert [str(clock) for clock in town.status.clocks] == ["Buy the mill 2/8"]


def test_the_hero_carries_on_into_the_next_adventure(town):
    town.do("depart")
    assert (town.phase, town.status.room, town.stat("max_stamina")) == ("crawl", "start", 17)
