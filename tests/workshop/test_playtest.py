import json
import os
import signal
import subprocess
import sys
from functools import partial

import pytest

from rushlight.cli import main
from rushlight.game.explore import searching
from rushlight.journal import Run
from rushlight.play.start import load_world
from rushlight.workshop.playtest import Brief, charts, playtest
from rushlight.workshop.playtest.report import interval

HEAD = """
[adventure]
id = "barn"
start = "yard"

[endings.out]
win = true

[rooms.yard]
lit = true
safe = true
"""
BARN = (
    HEAD
    + """
exits.north = "loft"
exits.east = { to = "vault", locked = true, improvise = false }
items = ["egg"]

[rooms.loft]
lit = true
safe = true
actions.leave = { do = [{ end = "out" }] }
actions.fly = { when = "has('crown')", do = [{ end = "flown" }] }

[rooms.vault]
items = ["crown"]
enemies = ["miser"]
people = ["clerk"]
exits.down = { to = "pit", hidden = true, trap = "spikes" }

[rooms.pit]
[items.egg]
[items.crown]
[enemies.miser]
[people.clerk.topics.rent]
text = "Overdue."
[traps.spikes]
[event_lists.damp.events.drip]
text = "Drip."
[endings.flown]
"""
)
LOOP = (
    HEAD
    + """
actions.wind = { do = [{ tick = "spring" }] }

[clocks.spring]
segments = 1
repeats = true
full = [{ tick = "spring" }]
"""
)


@pytest.fixture
def write(tmp_path):
    def write(text):
        path = tmp_path / "barn.toml"
        path.write_text(text, encoding="utf-8")
        return str(path)

    return write


@pytest.fixture
def report(write, capsys):
    def report(text, *options, status=0):
        assert main(["playtest", write(text), "--json", "--runs", "10", *options]) == status
        return json.loads(capsys.readouterr().out)

    return report


def rushlight(*arguments, **environment):
    command = [sys.executable, "-m", "rushlight", "playtest", *arguments]
    return subprocess.run(command, capture_output=True, env=os.environ | environment, check=True)


def test_it_counts_wins_and_names_all_that_nobody_reached(report):
    found = report(BARN)
    assert (found["runs"], found["wins"], found["deaths"], found["errors"]) == (10, 10, 0, 0)
    assert found["commands"] >= 20
    assert found["unreached_by_kind"] == {
        "rooms": ["vault", "pit"],
        "secret exits": ["vault.down"],
        "items": ["crown"],
        "actions": ["loft.fly"],
        "people": ["clerk"],
        "topics": ["clerk.rent"],
        "enemies": ["miser"],
        "events": ["damp.drip"],
        "traps": ["spikes"],
        "endings": ["flown"],
    }
    assert found["unreached"][:4] == ["vault", "pit", "vault.down", "crown"]
    assert found["reached"]["actions"]["loft.leave"] == 10


def test_it_says_where_heroes_die_and_of_what(report):
    mill = "exits.north = { to = 'mill', one_way = true }\n[rooms.mill]\nenemies = ['ogre']\n"
    ogre = "[enemies.ogre]\ntier = 5\nstamina = 900\ndamage = 'huge-beast'\nmood = 'hostile'\n"
    found = report(HEAD + mill + ogre)
    assert found["deaths"] == 10
    assert (found["death_rooms"], found["death_causes"]) == ({"mill": 10}, {"ogre": 10})


def test_time_in_the_dark_leaves_out_sleep_and_lit_rooms(report):
    options = ("--policy", "random", "--max-commands", "30")
    assert report(HEAD, *options)["dark"] == {"minutes": 0, "share": 0, "runs": 0}
    dark = report(HEAD.replace("lit = true", ""), *options)["dark"]
    assert 0 < dark["share"] < 1
    assert dark["minutes"] <= 10 * 30 * 10


def test_a_run_that_goes_nowhere_is_unfinished_and_no_error(report):
    found = report(HEAD, "--max-commands", "25")
    assert (found["unfinished"], found["errors"]) == (10, 0)
    assert found["unfinished_rooms"] == {"yard": 10}


def test_an_effect_loop_comes_with_a_save_that_repeats_it(report):
    found = report(LOOP, "--runs", "2", status=1)
    (problem,) = found["problems"]
    assert (found["errors"], problem["runs"], problem["kind"]) == (2, 2, "effect loop")
    with Run.open(problem["save"]) as run:
        assert run.send(problem["command"]).error == problem["message"]
    assert report(LOOP, "--runs", "2", status=1) == found


def test_a_save_that_was_played_on_is_left_alone(report):
    first = report(LOOP, "--runs", "1", status=1)["problems"][0]["save"]
    with Run.open(first) as run:
        run.send("wait")
        played = run.path.read_bytes()
    assert report(LOOP, "--runs", "1", status=1)["problems"][0]["save"] != first
    assert run.path.read_bytes() == played


def test_an_error_is_still_reported_when_its_save_cannot_be_written(report, tmp_path, monkeypatch):
    monkeypatch.setenv("RUSHLIGHT_SAVES", str(tmp_path / "barn.toml" / "saves"))
    assert report(LOOP, "--runs", "1", status=1)["problems"][0]["save"] is None


def test_a_loop_before_the_first_prompt_is_an_error_too(report):
    opening = LOOP.replace('start = "yard"', 'start = "yard"\nbegin = [{ tick = "spring" }]')
    (problem,) = report(opening, "--runs", "1", status=1)["problems"]
    assert (problem["kind"], problem["save"]) == ("effect loop", None)


def test_a_crash_comes_with_a_save_that_repeats_it(report, monkeypatch):
    monkeypatch.setattr(searching, "uncover", lambda crawl: 1 / 0)
    (problem,) = report(HEAD, status=1)["problems"]
    assert (problem["kind"], problem["command"]) == ("crash", "search")
    with Run.open(problem["save"]) as run, pytest.raises(ZeroDivisionError):
        run.game.send("search")


def test_a_listed_choice_that_is_refused_is_an_error(report, monkeypatch):
    def refuse(crawl):
        raise searching.Refused("Not today.")

    monkeypatch.setattr(searching, "uncover", refuse)
    (problem,) = report(HEAD, status=1)["problems"]
    assert (problem["kind"], problem["message"]) == ("refused choice", "Not today.")


def test_a_trap_that_springs_itself_for_ever_is_a_stuck_prompt(report):
    trap = """
    actions.tread = { do = [{ spring = "mat" }] }
    [traps.mat]
    repeats = true
    threats = [{ text = "It wobbles" }]
    do = [{ spring = "mat" }]
    """
    (problem,) = report(HEAD + trap, "--runs", "1", status=1)["problems"]
    assert problem["kind"] == "stuck prompt"
    with Run.open(problem["save"]) as run:
        assert run.game.frame.phase == "stakes"


def test_the_result_depends_on_neither_workers_nor_the_hash_seed():
    arguments = ("the-chandlers-cellar", "--runs", "25", "--json", "--workers")
    alone = rushlight(*arguments, "1", PYTHONHASHSEED="1")
    shared = rushlight(*arguments, "2", PYTHONHASHSEED="2")
    assert alone.stdout == shared.stdout
    assert shared.stderr == b""


def test_another_seed_gives_other_runs(report):
    assert report(BARN, "--seed", "1")["commands"] != report(BARN, "--seed", "500")["commands"]


def test_show_prints_the_very_run_that_was_counted(report, write, capsys):
    two, three = (report(BARN, "--runs", runs)["commands"] for runs in "23")
    assert main(["playtest", write(BARN), "--show", "3"]) == 0
    story = capsys.readouterr().out
    assert story.count("\n> ") == three - two
    assert story.rstrip().endswith("You have won.")


@pytest.mark.parametrize("width", [40, 80, 160])
@pytest.mark.parametrize("ascii", [False, True])
def test_the_charts_fit_the_terminal(write, width, ascii):
    page = charts.draw(playtest(load_world(write(BARN)), Brief(runs=5), 1), width, ascii)
    assert max(map(len, page.splitlines())) <= width
    assert page.isascii() == ascii
    assert "100% (57-100%)" in page
    assert "Rooms: vault, pit" in page


def test_intervals_are_wilsons():
    assert interval(50, 100) == pytest.approx((0.4038, 0.5962), abs=1e-4)
    assert interval(0, 10) == pytest.approx((0, 0.2775), abs=1e-4)


@pytest.mark.parametrize("option", [("--runs", "0"), ("--workers", "-1"), ("--policy", "brave")])
def test_a_bad_option_is_bad_usage(option):
    with pytest.raises(SystemExit, match="2"):
        main(["playtest", "the-chandlers-cellar", *option])


@pytest.mark.skipif(os.name != "posix", reason="it needs a pseudo-terminal")
@pytest.mark.parametrize("under_way", [False, True])
def test_ctrl_c_at_the_progress_bar_reports_the_runs_so_far(write, under_way):
    import pexpect

    arguments = ["-m", "rushlight", "playtest", write(BARN), "--runs", "20000", "--workers", "2"]
    environment = os.environ | {"TERM": "xterm"}
    # A suite that was started in the background ignores Ctrl-C, and so would its children.
    heed = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    child = pexpect.spawn(
        sys.executable, arguments, env=environment, encoding="latin-1", timeout=120, preexec_fn=heed
    )
    child.expect("Playing")
    if under_way:
        child.expect(r" [1-9]\d?%")
    child.sendintr()
    screen = child.read()
    child.close()
    assert child.exitstatus == 130
    assert "Stopped early" in screen or not under_way
    assert "Traceback" not in screen
