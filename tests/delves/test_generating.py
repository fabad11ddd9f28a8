"""What every delve must be, whatever its theme, seed and depth."""

import re
import subprocess
import sys
from itertools import combinations

import pytest
import tomli
from hypothesis import given, settings
from hypothesis import strategies as st

from rushlight.content.files import Files
from rushlight.content.load import read_adventure
from rushlight.content.passages import link
from rushlight.delves import DEPTHS, Bones, Delve, Foe
from rushlight.delves.delve import Site
from rushlight.delves.draws import Draws, first_seed, seed_after
from rushlight.delves.figures import figures, standard
from rushlight.delves.layout import lay_out
from rushlight.delves.plans import LOOPS, plan_floor
from rushlight.delves.shelf import bundled_themes, load_theme
from rushlight.delves.theme import read_theme
from rushlight.delves.writing import document
from rushlight.game.encounter import foes
from rushlight.game.hero.visitors import foe_at_large
from rushlight.game.kernel.crawl import Settings
from rushlight.play.game import Game
from rushlight.play.start import load_world
from rushlight.workshop.check import lint
from rushlight.workshop.themes.measure import shortfalls
from rushlight.workshop.themes.nouns import unanswered
from rushlight.workshop.themes.samples import prove_goal

THEMES = list(bundled_themes())
STEPS = {"north": (0, -1), "south": (0, 1), "east": (1, 0), "west": (-1, 0)}


def findings(delve):
    reading = read_adventure(Files(delve.files()))
    return [str(finding) for finding in (*reading.findings, *lint(reading))]


def descriptions(delve):
    return [x.piece.path for x in Site(delve).stock.placed if x.whole]


@pytest.mark.parametrize("theme", THEMES)
def test_a_bundled_theme_has_the_full_measure(theme):
    theme = load_theme(theme)
    assert shortfalls(theme) == []
    assert len(theme.section("rooms")) >= 40
    assert len(theme.section("masters")) >= 3
    assert sum("moves" in enemy for enemy in theme.section("enemies").values()) >= 8


@pytest.mark.parametrize("theme", THEMES)
@pytest.mark.parametrize(("seed", "depth"), [("1", 1), ("2", 5), ("3", 10)])
def test_a_delve_is_clean_and_its_goal_can_always_be_reached(theme, seed, depth):
    delve = Delve(theme, seed, depth)
    assert findings(delve) == []
    adventure = delve.adventure()
    assert 20 <= len(adventure.rooms) <= 45
    assert 2 <= len(adventure.areas) <= 4
    assert len({room.text[-1].text for room in adventure.rooms.values()}) == len(adventure.rooms)
    proof = prove_goal(adventure)
    assert (proof.winnable, proof.exhaustive, proof.dead_ends) == (True, True, [])


def test_the_provers_hero_answers_a_masters_moves():
    assert prove_goal(Delve("vigil", "72", 8).adventure()).winnable


@pytest.mark.parametrize("loop", LOOPS)
@pytest.mark.parametrize("onward", ["down", "north"])
def test_a_floor_is_a_loop_on_a_grid_with_each_key_before_its_lock(loop, onward):
    for seed in range(20):
        draws, rooms = Draws("", str(seed), 1), 8 + seed % 5
        floor = plan_floor(1, loop, rooms, draws)
        lay_out(floor, onward, draws)
        assert len(floor.spots) == len(floor.links) == rooms
        cells, plain = {floor.arrival: (0, 0)}, [x for x in floor.links if x.kind != "glimpses"]
        for _ in floor.links:
            for x in plain:
                if x.near in cells and x.kind != "secrets" and x.key in (None, *cells):
                    steps = [step for way, step in STEPS.items() if way in x.way]
                    cell = tuple(map(sum, zip(cells[x.near], *steps, strict=True)))
                    assert cells.setdefault(x.far, cell) == cell
        assert len(set(cells.values())) == rooms


@pytest.mark.parametrize("theme", THEMES)
def test_two_delves_share_few_descriptions(theme):
    delves = [set(descriptions(Delve(theme, str(seed * 7919), 10))) for seed in range(8)]
    shares = [len(a & b) / min(len(a), len(b)) for a, b in combinations(delves, 2)]
    assert sum(shares) / len(shares) <= 0.25


def test_most_floors_have_a_set_piece():
    paths = [path for seed in range(10) for path in descriptions(Delve("mimics", str(seed)))]
    assert sum(path[0] == "set_pieces" for path in paths) > 10


def test_another_process_writes_the_same_bytes():
    code = "from rushlight.delves import Delve; print(ascii(Delve('mimics', '9', 8).files()))"
    ran = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    assert ran.stdout.strip() == ascii(Delve("mimics", "9", 8).files())


@pytest.mark.parametrize("theme", THEMES)
def test_a_rumour_is_of_the_delve_that_is_then_built(theme):
    for depth in (DEPTHS[0], DEPTHS[-1]):
        delve = Delve(theme, "-4", depth)
        rumour, adventure = delve.rumour(), delve.adventure()
        assert (rumour.id, rumour.title) == (adventure.id, adventure.title)
        assert rumour.floors == len(adventure.areas)
        assert all((rumour.rumour, rumour.danger, rumour.prize))


def test_depth_raises_an_enemys_d20_figures_too():
    first, last = (Delve("hunt", "1", n).adventure().enemies["hound"].rules["d20"] for n in (1, 10))
    assert first["hp"] < last["hp"]
    assert first["attack"] <= last["attack"]


def test_open_country_has_stages_and_a_crossing_takes_the_day():
    adventure = Delve("hunt", "1").adventure()
    assert list(adventure.areas) == ["stage-1", "stage-2"]
    rooms = adventure.rooms
    assert all(room.area for room in rooms.values())
    (crossing,) = (
        way
        for room in rooms.values()
        for way in room.exits.values()
        if (room.area, rooms[way.to].area) == ("stage-1", "stage-2")
    )
    assert crossing.minutes == figures(1).daylight


def test_depth_makes_the_same_enemy_harder():
    def landlord(depth):
        delves = (Delve("mimics", str(seed), depth) for seed in range(9))
        delve = next(each for each in delves if "landlord" in Site(each).history.ids)
        return delve.adventure().enemies["landlord"]

    first, last = landlord(1), landlord(10)
    assert first.tier < last.tier
    assert first.stamina < last.stamina
    assert (first.damage, last.damage) == ("axe", "great-weapon")


@pytest.mark.parametrize("theme", THEMES)
def test_a_foe_returns_and_a_dead_heros_gear_can_be_found(theme):
    foe = Foe("reeve", "the Reeve", {"enemies": {"reeve": {"stamina": 9}}})
    bones = Bones('Maud "{x}" $way', ("sword", "locket"), "", {"items": {"locket": {"value": 3}}})
    delve = Delve(theme, "5", 4, (foe,), (bones,))
    assert findings(delve) == []
    rooms = delve.adventure().rooms.values()
    first, *_, last = delve.adventure().areas
    assert [room.area for room in rooms if "reeve" in room.enemies] == [last]
    holders = [room.area for room in rooms for x in room.features.values() if "locket" in x.items]
    assert holders == [first]


@pytest.mark.parametrize("theme", THEMES)
def test_each_masters_fall_is_a_deed_that_the_themes_next_delve_knows(theme):
    for seed in "123":
        files = Delve(theme, seed).files()
        (deed,) = set(re.findall(r'deed = "(.*?)"', "".join(files.values())))
        assert f"did('{deed}')" in Delve(theme, "4").files()["adventure.toml"]


def at_the_first_stair(rules, guarded=False):
    files = Delve("mimics", "3").files()
    if not guarded:
        files = {name: re.sub(r"(?m)^(enemies|mood) = .*", "", x) for name, x in files.items()}
    adventure = read_adventure(Files(files)).sound()
    game = Game(load_world(adventure, rules), Settings("1", quick=True, writer=True))
    stair = next(id for id, ways in link(adventure.rooms).items() if "down" in ways)
    game.send("take all")
    game.send("light torch")
    game.send(f"@go {stair}")
    return game


@pytest.mark.parametrize("rules", ["core", "blades", "d20"])
def test_turning_back_at_a_stair_is_a_lesser_win(rules):
    ending = at_the_first_stair(rules).send("turn back").ending
    assert (ending.id, ending.win) == ("turned-back", True)


@pytest.mark.parametrize(("rules", "meter"), [("core", "stamina 2"), ("blades", "stress 8")])
def test_a_stair_warns_a_hero_who_is_spent(rules, meter):
    game, warning = at_the_first_stair(rules), standard()["stair"]["unfit"]
    assert warning not in game.send("look").text
    game.send(f"@set {meter}")
    assert warning in game.send("look").text


def test_a_stair_cannot_be_taken_past_its_guard():
    game = at_the_first_stair("core", guarded=True)
    stair = game.crawl.state.room
    assert game.send("down").error
    assert game.crawl.state.room == stair


@pytest.mark.parametrize("sleeps", [False, True])
def test_the_master_has_an_escort_and_recovers_while_the_hero_sleeps(sleeps):
    site = Site(Delve("mimics", "1"))
    lair, files = site.floors[-1].goal.id, site.files()
    wound = '[actions.wound]\nminutes = 0\ndo = [{ strike = "knife" }, { move = "%s" }]'
    adventure = read_adventure(Files(files | {"wound.toml": wound % site.entrance.id})).sound()
    game = Game(load_world(adventure), Settings("1", quick=True, writer=True))
    for line in (f"@go {lair}", "wound", *(("rest", "") if sleeps else ()), f"@go {lair}"):
        assert not game.send(line).error
    master, *escort = foes.here(game.crawl)
    assert len(escort) >= figures(1).escort > 0
    assert (master.stamina == foes.max_stamina(game.crawl, master)) == sleeps


def test_delves_in_a_series_share_no_description_and_no_master():
    seed, depths = first_seed(41, 1), (1, 3, 2)
    seeds = [seed, seed := seed_after(seed, *depths[:2]), seed_after(seed, *depths[1:])]
    delves = [Delve("mimics", str(x), depth) for x, depth in zip(seeds, depths, strict=True)]
    rooms = [path for each in delves for path in descriptions(each) if path[0] == "rooms"]
    assert len(set(rooms)) == len(rooms)
    assert len({Site(each).history.ids[-1] for each in delves}) == len(delves)


def test_going_down_has_its_price_once_and_closes_the_way_out():
    game = at_the_first_stair("core")
    light = game.frame.status.light
    frame = game.send("down")
    assert frame.status.light < light - 6
    game.send("up")
    assert "turn back" not in [choice.command for choice in game.frame.choices]
    game.send("down")
    assert game.crawl.state.clocks["doom"] == 1


VALUES = st.recursive(
    st.text() | st.integers(-9, 999) | st.booleans(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(), inner, max_size=3),
    max_leaves=6,
)


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.dictionaries(st.sampled_from(["text", "scenery", "actions", "a b"]), VALUES))
def test_what_is_written_reads_back(room):
    room = {key: value for key, value in room.items() if value != {}}
    assert tomli.loads(document({"rooms": {"hall": room}})) == {"rooms": {"hall": room}}


@pytest.mark.parametrize("seed", ["0", "1", "2"])
def test_the_clues_give_an_edge_in_the_last_chamber(seed):
    site = Site(delve := Delve("mimics", seed))
    clues = [x for x in site.stock.placed if x.piece.path[0] == "clues"]

    def offered(read):
        game = Game(load_world(delve.adventure()), Settings("1", quick=True, writer=True))
        for clue in read:
            game.send(f"@set {clue.piece.table['known']} true")
        game.send(f"@go {site.floors[-1].goal.id}")
        actions = game.crawl.world.adventure.rooms[site.floors[-1].goal.id].actions
        return sum(game.crawl.holds(action.when) for action in actions.values())

    assert (offered([]), offered(clues)) == (0, 3)


def test_a_master_who_is_reeling_is_talked_round_with_no_roll_and_is_no_longer_a_foe():
    files = Delve("mimics", "3").files()
    wound = '[actions.wound]\nswift = true\ndo = [{ strike = "knife" }]'
    adventure = read_adventure(Files(files | {"wound.toml": wound})).sound()
    game = Game(load_world(adventure), Settings("1", quick=True, writer=True))
    for line in ("@set knows_reckoning true", "@set knows_tongue true", "@go taproom"):
        game.send(line)
    assert game.send("call for reckoning").phase == "stakes"
    game.send("back")
    while 2 * foes.here(game.crawl)[0].stamina > adventure.enemies["landlord"].stamina:
        assert not game.send("wound").error
    assert foe_at_large(game.crawl, None)
    assert game.send("call for reckoning").ending.id == "on-the-house"
    assert foe_at_large(game.crawl, None) is None


def test_the_noun_report_reads_each_version_of_a_theme():
    text = """
        [theme]
        format = 2
        id = "t"
        area.scenery.sky = "Grey."
        [rooms.yard]
        scenery.pump = "Dry."
        [[rooms.yard.versions]]
        text = "A pump stands under the sky."
        [[rooms.yard.versions]]
        text = "A pump stands by a trough. A chest lies in the trough."
        features.chest.opened = [{ roll = "treasure-minor" }]
    """
    (found,) = unanswered(read_theme(Files({"t.toml": text})))
    assert (found.room, found.place, found.nouns) == ("yard", "t.toml:10", ["trough"])
