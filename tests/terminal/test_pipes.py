"""The plain and JSON front ends, and the command line round them."""

import json
import subprocess
import sys

import pytest

from programs import COMMAND, frames, rushlight
from rushlight.cli import main
from rushlight.content.files import bundled_packs
from tabletop import HEADER

FIRST = ("play", "the-chandlers-cellar", "--quick", "--seed", 5)
SCRIPT = "take rushlight\nlight it\nxyzzy\ndown\nnorth\nslide down\n" + "1\n" * 40


def test_the_protocol_writes_one_frame_and_then_one_a_line():
    played = frames(
        *FIRST, typed=b"\xef\xbb\xbftake rushlight\r\n\xff\xfe\n\nlight rushlight\ngo down"
    )
    assert [bool(frame["error"]) for frame in played] == [False, False, True, True, False, False]
    last = played[-1]
    assert list(last)[:7] == ["text", "events", "phase", "choices", "status", "ending", "error"]
    assert (last["phase"], last["ending"], last["events"][0]["type"]) == ("crawl", None, "moved")
    assert {"room": "stair-foot", "round": 1}.items() <= last["status"].items()
    assert last["status"]["light"] > 0
    assert "go north" in [choice["command"] for choice in last["choices"]]


@pytest.mark.parametrize("rules", bundled_packs())
def test_equal_seeds_and_commands_give_equal_bytes(rules):
    play = (*FIRST, "--rules", rules, "--json")
    outputs = {rushlight(*play, typed=SCRIPT, PYTHONHASHSEED=seed).stdout for seed in ("1", "2")}
    assert len(outputs) == 1
    assert len(outputs.pop().splitlines()) == 47


def test_plain_play_has_no_drawing_and_gives_the_map_in_words():
    done = rushlight(*FIRST, typed="light torch\ndown\nmap\nsheet\n")
    assert done.returncode == 0
    assert done.out.isascii()
    assert "\x1b" not in done.out
    assert "Foot of the Stair (you are here): north to somewhere unexplored" in done.out
    assert "Status: Stamina" in done.out


@pytest.mark.parametrize("mode", ["--plain", "--json"])
def test_plain_and_json_do_not_import_prompt_toolkit(mode):
    done = rushlight(*FIRST, mode, typed="look\n", PYTHONPROFILEIMPORTTIME="1")
    assert "rushlight.game" in done.err
    assert "prompt_toolkit" not in done.err


@pytest.mark.parametrize("mode", ["--plain", "--json"])
def test_a_closed_pipe_is_harmless(mode):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([*COMMAND, *map(str, FIRST), mode], **pipes) as child:
        child.stdout.readline()
        child.stdout.close()
        child.stdin.write(b"look\n" * 50)
        child.stdin.close()
        assert (child.stderr.read(), child.wait()) == (b"", 0)


def test_a_faulty_adventure_gets_every_error_from_play(tmp_path, capsys):
    path = tmp_path / "bad.toml"
    path.write_text(
        f'{HEADER}[rooms.start]\nexists.north = "x"\nitems = ["trch"]\n', encoding="utf-8"
    )
    assert main(["play", str(path)]) == 1
    errors = capsys.readouterr().err
    assert "bad.toml:5:1: error" in errors
    assert "bad.toml:6:10: error: The item 'trch' is not defined. Did you mean 'torch'?" in errors


def test_a_hero_goes_on_from_a_won_run(tmp_path):
    path, save = tmp_path / "short.toml", tmp_path / "won.jsonl"
    win = '[rooms.start]\nlit = true\nactions.win.do = [{ end = "won" }]\n[endings.won]\nwin = true'
    path.write_text(HEADER + win, encoding="utf-8")
    won = frames("play", path, "--quick", "--name", "Ada", "--save", save, typed="win\n")[-1]
    assert (won["ending"], won["choices"]) == ({"id": "won", "win": True}, [])
    town, setting_out = frames("play", "the-drove-road", "--hero", save, typed="depart\n")
    assert (town["phase"], setting_out["phase"]) == ("town", "crawl")
    assert "Ada" in town["text"]


@pytest.mark.parametrize(
    ("arguments", "odds"),
    [
        (["2d2kl1"], {"1": "3/4", "2": "1/4"}),
        (["--rules", "core", "--dice", "2"], {"avoided": "11/36", "reduced": "4/9", "full": "1/4"}),
    ],
)
def test_odds(arguments, odds, capsys):
    assert main(["odds", *arguments, "--json"]) == 0
    assert json.loads(capsys.readouterr().out) == odds


@pytest.mark.parametrize(
    "arguments", [["odds", "1001d6"], ["odds", "--dice", "999"], ["play", "nowhere"], ["resume"]]
)
def test_bad_input_exits_one_with_a_message(arguments, capsys):
    assert main(arguments) == 1
    assert capsys.readouterr().err


@pytest.mark.parametrize(
    "arguments", [["fly"], ["play", "--seed", "x"], ["play", "--plain", "--json"]]
)
def test_bad_usage_exits_two(arguments):
    with pytest.raises(SystemExit, match="2"):
        main(arguments)


def test_the_public_api_plays_a_game():
    code = (
        "import rushlight as r; g = r.new_game(r.load_adventure('the-drove-road'), 'd20', seed=1);"
        "f = g.send(g.frame.choices[0].command); assert isinstance(f, r.Frame) and not f.error"
    )
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def test_an_action_called_exit_is_played_and_does_not_quit(tmp_path):
    path = tmp_path / "door.toml"
    door = '[rooms.start]\nlit = true\nactions.exit.do = [{ end = "out" }]\n[endings.out]'
    path.write_text(HEADER + door, encoding="utf-8")
    played = frames("play", path, "--quick", typed="exit\nexit\nlook\n")
    assert [frame["phase"] for frame in played] == ["crawl", "ended"]


def test_a_pack_given_as_an_adventure_is_one_error(capsys):
    assert main(["play", str(bundled_packs()["core"])]) == 1
    assert capsys.readouterr().err.count("error:") == 1


@pytest.mark.parametrize("command", [["map"], ["playtest", "--runs", 2, "--workers", 1]])
def test_the_writers_tools_keep_to_ascii_in_the_c_locale(command):
    drawn = rushlight(*command, "the-chandlers-cellar", LC_ALL="C").stdout
    assert drawn
    assert drawn.isascii()
