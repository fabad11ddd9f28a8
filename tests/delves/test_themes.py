"""A writer's own theme, through the commands."""

import json

import pytest

from rushlight.cli import main
from rushlight.content.load import load_adventure
from rushlight.delves import Delve, load_theme
from rushlight.workshop.themes import samples
from themes import plain_theme


@pytest.fixture
def rushlight(capsys, monkeypatch, tmp_path):
    monkeypatch.setenv("RUSHLIGHT_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("RUSHLIGHT_SAVES", str(tmp_path / "saves"))
    monkeypatch.setattr(samples, "_MOST_SAMPLES", 4)

    def call(*arguments):
        status = main([str(each) for each in arguments])
        return status, *capsys.readouterr()

    return call


@pytest.fixture
def theme(tmp_path):
    def write(text):
        (path := tmp_path / "plain.toml").write_text(text, encoding="utf-8")
        return path

    return write


def test_a_sound_theme_is_checked_installed_listed_and_used(rushlight, theme, tmp_path):
    path = theme(plain_theme())
    assert rushlight("check", path) == (0, "", "")
    assert rushlight("install", path)[0] == 0
    listed = [line.split()[0] for line in rushlight("generate", "--list")[1].splitlines()]
    assert "mimics" in listed
    assert listed[-1] == "plain"
    assert rushlight("generate", "--theme", "plain", "--seed", 7, "--out", tmp_path / "a")[0] == 0
    assert load_adventure(tmp_path / "a").id == "plain-1-7"


def test_generate_never_overwrites(rushlight, tmp_path):
    (mine := tmp_path / "adventure.toml").write_text("mine")
    assert rushlight("generate", "--out", tmp_path)[0] == 1
    assert mine.read_text() == "mine"


def test_a_save_holds_its_delve(rushlight, theme, tmp_path, monkeypatch):
    path, save = theme(plain_theme()), tmp_path / "run.jsonl"
    with (tmp_path / "typed").open("w+") as typed:
        monkeypatch.setattr("sys.stdin", typed)
        started = rushlight("delve", "--theme", path, "--quick", "--json", "--save", save)[1]
        path.unlink()
        resumed = rushlight("resume", save, "--json")[1]
    assert json.loads(started)["scene"] == json.loads(resumed.splitlines()[-1])["scene"]


@pytest.mark.parametrize(
    ("old", "new", "line", "named"),
    [
        ('key.items = ["key', 'far.items = ["key', "[locks.lock", "Nothing opens the lock"),
        ("win = true", "win = false", "[lairs.nest]", "No winning ending"),
        ("[secrets.panel]", "[detours.panel]", "[theme]", "too few secrets"),
        ("[masters.rat]", '[masters.rat]\ndepths = "9+"', "[masters", "no master for depth"),
        ("[lairs.nest]", '[lairs.nest]\nwith = "rats"', "with =", "Did you mean 'rat'"),
        ('"A nest."', '"A nest, $way."', "[lairs.nest]", "$way has no meaning"),
        ('"A nest."', '"A nest."\nexits.north = "$start"', "[lairs.nest]", "its exits"),
        ('"A nest."', '"A nest."\nitems = ["egg"]', "items =", "'egg' is not defined"),
        ('text = "A nest."', "", "[lairs.nest]", "'text' is missing"),
        ("format = 2", "format = 3", "[theme]", "Update Rushlight"),
    ],
)
def test_a_fault_is_named_at_its_line(rushlight, theme, tmp_path, old, new, line, named):
    path, out = theme(plain_theme().replace(old, new)), tmp_path / "out"
    status, report, _ = rushlight("check", path, "--json")
    found = json.loads(report)["findings"][0]
    assert (status, found["file"]) == (1, str(path))
    assert found["source_line"].startswith(line)
    assert named in f"{found['message']} {found['hint']}"
    status, _, error = rushlight("generate", "--theme", path, "--seed", 1, "--out", out)
    assert (status, named in error, out.exists()) == (1, True, False)


@pytest.mark.parametrize(
    ("written", "marked"),
    [
        ('features.well.takes.egg = "A nest."', "egg ="),
        ("features.well.takes.egg.do = [{ heal = 1 }]", "egg.do"),
        ('features.well.takes.rope = { by = ["give"], text = "A nest.", tier = "x" }', '"x"'),
        ('features.well = { text = "A nest.", do = [{ give = "egg" }] }', '"egg"'),
    ],
)
def test_a_fault_is_named_in_its_own_file(rushlight, tmp_path, written, marked):
    text = plain_theme().replace("[lairs.nest]", f"[lairs.nest]\n{written}")
    first, lair = text.split("[lairs.nest]")
    (tmp_path / "theme.toml").write_text(
        f'{first}[items.decoy]\ntext = "A nest."\nname = "egg"', "utf-8"
    )
    (tmp_path / "z.toml").write_text(f"[lairs.nest]{lair}", encoding="utf-8")
    found = json.loads(rushlight("check", tmp_path, "--json")[1])["findings"][0]
    assert (found["file"], found["line"]) == (str(tmp_path / "z.toml"), 2)
    assert written[found["column"] - 1 :].startswith(marked)


def test_too_few_rooms_is_an_error_and_too_few_descriptions_a_warning(rushlight, theme):
    status, report, _ = rushlight("check", theme(plain_theme(rooms=12, versions=20)))
    assert (status, "too few rooms: 12" in report) == (1, True)
    status, report, _ = rushlight("check", theme(plain_theme(versions=2)))
    assert (status, "warning: This theme has too few room descriptions" in report) == (0, True)


def test_a_piece_comes_only_with_its_history_and_brings_only_what_it_names(theme):
    more = """
        [troubles.dry]
        [clues.puddle]
        with = "damp"
        items = ["mop"]
        [items.mop]
        [items.unused]
    """
    read = load_theme(theme(plain_theme() + more))
    delves = [Delve(read, str(seed)).adventure() for seed in range(4)]
    damp = [each.clocks["doom"].name == "Damp" for each in delves]
    assert set(damp) == {True, False}
    assert ["mop" in each.items for each in delves] == damp
    assert not any("unused" in each.items for each in delves)


def test_open_country_runs_level_and_its_clock_keeps_its_pace(theme):
    header = 'title = "Plain"\nonward = "N"\npace = 60\narea = { wild = true }'
    slow = Delve(theme(plain_theme().replace('title = "Plain"', header)), "1", 10)
    assert samples.check_delve(slow) == []
    country, cellar = slow.adventure(), Delve(theme(plain_theme()), "1", 10).adventure()
    assert all(area.wild for area in country.areas.values())
    assert not {"down", "in"} & {way for room in country.rooms.values() for way in room.exits}
    assert country.clocks["doom"].every == 10 * cellar.clocks["doom"].every


def test_keys_and_choices_may_be_in_any_case(theme):
    def files(clue):
        return Delve(theme(f"{plain_theme()}[clues.mop]\n{clue}"), "1").files()

    loose = files('Half = "Lower"\nHidden-Items = ["rope"]')
    assert loose == files('half = "lower"\nhidden_items = ["rope"]')
    assert "rope" in loose["floor-1.toml"] + loose["floor-2.toml"]
