import json
from pathlib import Path

import pytest

from rushlight.cli import main
from rushlight.content.files import Files
from rushlight.content.findings import ContentError
from rushlight.content.load import read_adventure
from rushlight.journal import Run
from rushlight.play.start import load_world, new_game
from rushlight.workshop.walkthroughs import script
from rushlight.workshop.walkthroughs.checking import check

BARN = Path(__file__).parents[1] / "samples" / "tithe-barn"
RULES = ("core", "blades", "d20")
KEEP = """
[adventure]
format = 2
id = "keep"
start = "gate"
event_list = "weather"
[vars]
raged = false
parried = false
[rooms.gate]
exits.north = "hall"
exits.down = "well"
actions.vault = { approach = "move", tier = 5, threats = [{ text = "You slip", fail = true }],
  do = [{ give = "rope" }], failed = [{ end = "shamed" }] }
actions.bleed = { do = [{ harm = "huge-beast", level = "extreme" }, { harm = "huge-beast" }] }
actions.dig = { do = [{ roll = "finds" }] }
actions.rail = { do = [{ refuse = "Not here." }] }
[rooms.well]
text = "Green water."
[rooms.hall]
enemies = ["tyrant", "ogre", "wolf"]
mood = "ambush"
exits.north = "roof"
actions.sing = { reaction = true, do = [{ set = "parried" }] }
[rooms.roof]
[enemies.tyrant]
tier = 5
stamina = 900
damage = "huge-beast"
drops = ["mirror"]
forms.raging = { when = "stamina < 300", do = [{ set = "raged" }] }
[event_lists.weather]
every = 6
events.flood = { text = "The river comes in.", do = [{ end = "shamed" }] }
[tables.finds]
dice = "2d6"
rows = [{ roll = "2", text = "A tooth." }, { roll = "3+", text = "Mud." }]
[endings.shamed]
"""
STORIES = {
    "a hopeless fight is won": "> north\n> north\n? at('roof') and raged and slain('ogre') == 1",
    "an assertion waits for the fight": "> north\n? cleared('hall')\n> take mirror",
    "attacking finishes it": "> north\n> attack wolf\n? slain('tyrant') == 1",
    "attacking needs no name": "> north\n> attack\n? cleared('hall')",
    "fleeing spares them": "> north\n> flee north\n? slain('tyrant') == 0 and at('roof')",
    "a reaction": "> north\n! attacked\n> sing\n? parried",
    "a hopeless roll succeeds": "> vault\n? has('rope')",
    "a failed roll": "! fail\n> vault\nYou slip\n= shamed",
    "harm never kills": "> bleed\n> bleed\n> down\n? at('well')",
    "death": "> down\n! die\n= death",
    "no event, and no dark": "> wait\n" * 30 + "> down\nGreen water.\n? not dark",
    "a light lasts": "! give torch\n> light torch\n" + "> wait\n" * 15 + "? light > 0",
    "the dark": "! dark\n> down\n~ Green water.\n? dark\n! light\n? not dark",
    "an event": "! event flood\nThe river comes in.\n= shamed",
    "a row": "> dig\nMud.\n! row finds 1\n> dig\nA tooth.",
    "a refusal": "> rail\nNot here.",
    "a rest": "! give provision\n! ivory 30\n> rest\n? minute >= 60 and ivory == 30",
    "two rests": "! give provision 2\n> rest\n? minute < 900\n> rest\n? minute >= 900",
    "n after a roll is north": "> vault\n> n\n? has('rope') and at('hall')",
}


def played(text, rules="core"):
    world = load_world(read_adventure(Files({"keep.toml": KEEP})).sound(), rules)
    return check(script.parse(text, "w.txt", world), world)


@pytest.mark.parametrize("rules", RULES)
@pytest.mark.parametrize("story", STORIES)
def test_chance_never_turns_a_walkthrough_aside(story, rules):
    assert played(STORIES[story], rules).failure is None


@pytest.mark.parametrize(
    ("text", "line", "got"),
    [
        ("> down\nBlue water.", 2, "Green water."),
        ("> down\n~ Green", 2, "Green water."),
        ("> down\n\n? raged", 3, "raged is False"),
        ("> down\n= shamed", 2, "'well'"),
        ("> rail\n> down", 1, "Not here."),
        ("! fail\n> down", 1, "no roll"),
        ("! die\n> down", 2, "already ended"),
    ],
)
def test_a_failure_gives_its_line_and_what_was_got(text, line, got):
    failure = played(text).failure
    assert failure.line == line
    assert got in failure.got


def test_every_mistake_in_a_file_is_placed():
    bad = ["? has('rop')", ">", "? raged +", "! fial", "= nowhere", "! row finds 3", "! give"]
    with pytest.raises(ContentError) as error:
        played("\n".join(bad))
    assert [each.line for each in error.value.findings] == [1, 2, 3, 4, 5, 6, 7]
    assert (error.value.findings[0].column, "'rope'" in error.value.findings[0].hint) == (7, True)


@pytest.mark.parametrize("rules", RULES)
def test_the_barn_and_a_new_adventure_pass(rules, tmp_path):
    main(["new", str(tmp_path / "ferry")])
    assert main(["test", str(tmp_path / "ferry"), "--rules", rules]) == 0
    assert main(["test", str(BARN), "--rules", rules]) == 0


def test_one_bad_file_fails_the_command_and_the_rest_are_played(tmp_path, capsys):
    (wrong := tmp_path / "wrong.txt").write_text("> look\r\nA palace\r\n", encoding="utf-16")
    (empty := tmp_path / "empty.txt").write_text("")
    assert main(["test", str(BARN), str(wrong), str(empty), "fair.txt", "--json"]) == 1
    results = json.loads(capsys.readouterr().out)
    assert [each["ok"] for each in results["walkthroughs"]] == [False, True]
    assert results["walkthroughs"][0]["failure"]["line"] == 2
    assert [each["file"] for each in results["errors"]] == [str(empty)]


def test_a_recorded_run_passes_under_another_ruleset(tmp_path):
    lines = ["answer a sieve", "north", "take ring", "undo", "take sack", "put sack on scale"]
    with Run.start(new_game(BARN, seed=1), tmp_path / "run.jsonl") as run:
        for line in [*lines, "east", "take tally", "west", "south", "leave"]:
            assert not run.send(line).error
    command = ["test", str(BARN), str(file := tmp_path / "w.txt"), "--record", str(run.path)]
    assert main([*command, "--rules", "d20"]) == 0
    assert "ring" not in (text := file.read_text())
    assert text.endswith("> leave\n= reckoned\n")
    assert main(command) == 1
    assert file.read_text() == text


def test_a_recording_keeps_what_was_done_beside_an_enemy(tmp_path):
    (cave := tmp_path / "cave.toml").write_text(
        '[adventure]\nformat = 2\nid = "cave"\nstart = "mouth"\nbegin = { give = "torch" }\n'
        '[rooms.mouth]\nlit = true\nexits.north = "den"\n'
        '[rooms.den]\nenemies = "bear"\nmood = "asleep"\nhidden_items = "mirror"\n'
    )
    with Run.start(new_game(cave, seed=1, quick=True), tmp_path / "run.jsonl") as run:
        for line in ("north", "light torch", "search"):
            assert not run.send(line).error
    assert (
        main(["test", str(cave), str(file := tmp_path / "w.txt"), "--record", str(run.path)]) == 0
    )
    assert "> light torch\n> search\n" in file.read_text()


@pytest.mark.parametrize("rules", RULES)
def test_a_journey_is_not_cut_short_by_a_clock(rules):
    lane = """[adventure]\nformat = 2\nid = "lane"\nstart = "start"
        [clocks.dusk]\nsegments = 50\nevery = 6
        [rooms]\nstart.exits.east = "b"\nb.exits.east = "c"\nc.exits.east = "d"\nd = {}"""
    world = load_world(read_adventure(Files({"lane.toml": lane})).sound(), rules)
    text = "> east\n> east\n> east\n> go to start\n? at('start')"
    assert check(script.parse(text, "w.txt", world), world).failure is None


@pytest.mark.parametrize("rules", RULES)
def test_a_module_that_uses_all_of_format_2_reaches_each_of_its_endings(rules):
    assert main(["test", str(BARN.parent / "mother-well"), "--rules", rules]) == 0
