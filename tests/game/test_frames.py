import random

import pytest

import rushlight

VAULT = """
[adventure]
id = "vault"
start = "hall"
[rooms.hall]
lit = true
safe = true
items = ["torch", "torch"]
hidden_items = ["rope"]
people = ["ida"]
exits.north = { to = "den", name = "arch" }
exits.east = { to = "closet", locked = true }
exits.down = { to = "pit", hidden = true }
features.urn = { text = "Chipped." }
features.niche = { hidden = true }
actions.wind = { do = [{ tick = "tide" }, { tick = "tide" }, { ivory = "2d6" }] }
[rooms.den]
lit = true
enemies = ["wolf"]
mood = "noticed"
[rooms.closet]
[rooms.pit]
[people.ida]
name = "Ida"
[clocks.tide]
"""


@pytest.fixture
def game(tmp_path):
    (tmp_path / "vault.toml").write_text(VAULT)
    return rushlight.new_game(tmp_path / "vault.toml", seed=1)


def test_the_scene_holds_what_is_in_view_and_nothing_hidden(game):
    scene = game.frame.as_dict()["scene"]
    assert list(scene["exits"]) == [
        {"direction": "north", "name": "arch", "locked": False, "to": None},
        {"direction": "east", "name": "", "locked": True, "to": None},
    ]
    assert list(scene["items"]) == [{"id": "torch", "name": "torch", "count": 2}]
    assert list(scene["people"]) == [{"id": "ida", "name": "Ida"}]
    assert [each["id"] for each in scene["features"]] == ["urn"]
    found = game.send("search").scene
    assert [each.id for each in found.features] == ["urn", "niche"]
    assert [way.direction for way in found.exits] == ["north", "east", "down"]


def test_foes_and_explored_exits_are_in_the_scene(game):
    frame = game.send("north")
    (wolf,) = frame.scene.foes
    assert (wolf.id, wolf.health) == ("wolf#1", wolf.max)
    assert [way.to for way in frame.scene.exits] == ["hall"]


def test_choices_say_their_kind(game):
    kinds = {choice["command"]: choice["kind"] for choice in game.frame.as_dict()["choices"]}
    assert [kinds[c] for c in ("go north", "take torch", "talk to ida", "wind")] == [
        *("move", "take", "talk", "act")
    ]


def test_lines_carry_their_clocks_and_dice(game):
    frame = game.send("wind")
    assert [(line.clock.value, line.clock.max) for line in frame.lines if line.clock] == [(2, 4)]
    (rolled,) = (line for line in frame.lines if line.dice)
    faces = next(event["dice"] for event in frame.as_dict()["events"] if event["type"] == "roll")
    assert [(die.face, die.sides) for die in rolled.dice] == [(face, 6) for face in faces]
    assert [run for run, die in rolled.parts() if die] == [f"[{face}]" for face in faces]


def test_the_sheet_and_the_map_come_on_request(game):
    assert game.send("sheet").lines[0].sheet.vitals == game.frame.status.vitals
    game.send("north")
    rooms = game.send("map").lines[0].map
    assert [(room.id, room.here) for room in rooms] == [("den", True), ("hall", False)]


def test_the_inventory_counts(game):
    before = {each.id: each.count for each in game.frame.status.inventory}
    after = {each.id: each.count for each in game.send("take all").status.inventory}
    assert after["torch"] == before.get("torch", 0) + 2


@pytest.mark.parametrize("rules", ["core", "blades", "d20"])
def test_a_frame_read_late_is_the_frame_as_it_was(rules):
    def play(read):
        game, bot = rushlight.new_game("the-silver-mint", rules, seed=3), random.Random(3)
        frames = [read(game.frame)]
        while len(frames) < 120 and not game.frame.ending:
            lines = [choice.command for choice in game.frame.choices if choice.kind != "rest"]
            frames.append(read(game.send(bot.choice([*lines, "undo", "xyzzy plugh"]))))
        return frames

    late = [frame.as_dict() for frame in play(lambda frame: frame)]
    assert late == play(lambda frame: frame.as_dict())
