"""Bundles, and the user's shelf."""

import json
import random
import shutil
import stat
import struct
import zipfile
from pathlib import Path

import pytest

from rushlight.cli import main
from rushlight.content import shelf
from rushlight.content.files import bundled_packs
from rushlight.content.findings import ContentError
from rushlight.content.load import load_adventure, load_pack
from rushlight.game.kernel.crawl import Settings
from rushlight.journal import Run
from rushlight.play.game import Game
from rushlight.play.start import new_game
from rushlight.sitting import Sitting
from rushlight.sitting.menu import Menu
from tabletop import world
from themes import plain_theme

SAMPLES = Path(__file__).parents[1] / "samples"
CELL = """
[adventure]
format = 2
id = "cell"
title = "The Cell"
start = "cell"
[rooms.cell]
name = "Cell"
text = "Bare walls."
lit = true
actions.win.do = [{ end = "out" }]
[endings.out]
win = true
"""


@pytest.fixture
def rushlight(capsys):
    def call(*arguments):
        return main([str(argument) for argument in arguments]), *capsys.readouterr()

    return call


@pytest.fixture
def cell(tmp_path):
    (folder := tmp_path / "work" / "draft").mkdir(parents=True)
    (folder / "cell.toml").write_text(CELL, encoding="utf-8")
    return folder


def zipped(path, entries, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(path, "w", method) as bundle:
        for name, data in entries.items():
            bundle.writestr(name, data)
    return path


def listed(rushlight):
    entries = json.loads(rushlight("adventures", "--json")[1])
    return {(entry["kind"], entry["id"]) for entry in entries if entry["installed"]}


def test_a_bundle_holds_its_libraries_and_is_read_by_check_play_and_install(rushlight, tmp_path):
    work, out = Path(shutil.copytree(SAMPLES, tmp_path / "work")), tmp_path / "barn.zip"
    (work / "tithe-barn" / "private notes.txt").write_text("mine", encoding="utf-8")
    assert rushlight("bundle", work / "tithe-barn", "--out", out)[0] == 0
    assert rushlight("bundle", work / "tithe-barn", "--out", out)[0] == 1
    enemies = load_adventure(work / "tithe-barn").enemies.keys()
    shutil.rmtree(work)
    names = zipfile.ZipFile(out).namelist()
    assert {"libraries/fen-bestiary/bestiary.toml", "walkthroughs/fair.txt"} <= set(names)
    assert "private notes.txt" not in names
    assert rushlight("check", out)[0] == rushlight("install", out)[0] == 0
    for name in (out, "tithe-barn"):
        assert new_game(name).crawl.adventure.enemies.keys() == enemies
    assert rushlight("bundle", "tithe-barn", "--out", tmp_path / "again.zip")[0] == 0
    assert (tmp_path / "again.zip").read_bytes() == out.read_bytes()


def test_an_installed_adventure_is_in_the_menu_and_in_town(rushlight, cell):
    assert rushlight("install", cell)[0] == 0
    menu = Menu()
    assert [menu.send("new"), menu.send("the cell")] == [None, None]
    assert menu.send("").adventure.id == "cell"
    won = Game(world(CELL.replace('id = "cell"', 'id = "first"')), Settings("1", quick=True))
    with Sitting.start(won) as sitting:
        sitting.send("win")
        assert "set out for cell" in [choice.command for choice in sitting.send("onward").choices]
        assert sitting.send("set out for the cell").status.room == "cell"


def test_a_new_version_or_an_uninstall_leaves_a_saved_run_as_it_was(rushlight, cell):
    rushlight("install", cell)
    Run.start(new_game("cell"), save := cell.parent / "run.jsonl").close()
    (cell / "cell.toml").rename(cell / "new.toml").write_text(CELL.replace('"Cell"', '"Pit"'))
    assert rushlight("install", cell)[0] == 0
    assert new_game("cell").frame.status.place == "Pit"
    assert rushlight("uninstall", "cell")[0] == 0
    assert list(shelf.folder("adventure").iterdir()) == []
    with Run.open(save) as run:
        assert (run.game.frame.status.place, run.send("win").ending.win) == ("Cell", True)


def test_libraries_themes_and_packs_are_shared_in_the_same_way(rushlight, tmp_path):
    pack = Path(shutil.copytree(bundled_packs()["core"], tmp_path / "pack"))
    text = (pack / "pack.toml").read_text(encoding="utf-8").replace('id = "core"', 'id = "bog"')
    (pack / "pack.toml").write_text(text, encoding="utf-8")
    (theme := tmp_path / "theme.toml").write_text(plain_theme("bog"), encoding="utf-8")
    for number, source in enumerate((pack, theme, SAMPLES / "fen-bestiary")):
        assert rushlight("bundle", source, "--out", out := tmp_path / f"{number}.zip")[0] == 0
        assert rushlight("install", out)[0] == 0
    assert listed(rushlight) == {("pack", "bog"), ("theme", "bog"), ("library", "fen-bestiary")}
    assert load_pack("bog").id == load_pack(tmp_path / "0.zip").id == "bog"
    assert load_adventure(shutil.copytree(SAMPLES / "tithe-barn", tmp_path / "far" / "barn"))
    assert "--kind theme or --kind pack" in rushlight("uninstall", "bog")[2]
    assert rushlight("uninstall", "bog", "--kind", "theme")[0] == 0
    assert ("theme", "bog") not in listed(rushlight)


def test_pictures_go_along_but_only_from_within_the_folder(rushlight, cell, tmp_path):
    def bundle(picture):
        text = CELL.replace("lit = true", f'lit = true\npicture = "{picture}"')
        (cell / "cell.toml").write_text(text, encoding="utf-8")
        return rushlight("bundle", cell, "--out", tmp_path / "cell.zip")[0]

    (cell.parent / "private.png").write_bytes(b"private")
    (cell / "link.png").symlink_to(cell.parent / "private.png")
    (cell / "cell.png").write_bytes(b"\x89PNG\r\n")
    assert [bundle(name) for name in ("../private.png", "link.png", "lost.png")] == [1, 1, 1]
    assert bundle("./cell.png") == rushlight("install", tmp_path / "cell.zip")[0] == 0
    assert (shelf.installed("adventure")["cell"] / "cell.png").read_bytes() == b"\x89PNG\r\n"


def test_a_folder_zipped_by_hand_is_read_too(tmp_path):
    entries = {"Cell/": "", "Cell/a.toml": CELL.encode("utf-16"), "__MACOSX/Cell/._a.toml": "\0"}
    assert load_adventure(zipped(tmp_path / "download", entries)).id == "cell"


def link(name):
    info = zipfile.ZipInfo(name)
    info.external_attr = (stat.S_IFLNK | 0o777) << 16
    return info


BAD_ZIPS = {
    "up": ({"../out.toml": ""}, "outside its folder"),
    "up, on Windows": ({"a\\..\\..\\out.toml": ""}, "outside its folder"),
    "absolute": ({"/out.toml": ""}, "outside its folder"),
    "a drive": ({"C:out.toml": ""}, "outside its folder"),
    "a link": ({link("more"): "../.."}, "is a link"),
    "twins": ({"CELL.toml": ""}, "same name"),
    "file and folder": ({"cell.toml/a.toml": ""}, "same name"),
    "a device's name": ({"nul.toml": ""}, "every system"),
    "too big": ({"big.txt": bytes(33 << 20)}, "limit of 32 MB"),
    "too many": ({f"{n}.toml": "" for n in range(1000)}, "limit of 1,000 files"),
    "faulty": ({"more.toml": "[rooms.b]\nexits.north = 'nowhere'"}, "more.toml:2"),
}


@pytest.mark.parametrize("case", BAD_ZIPS)
def test_a_bad_zip_is_refused_and_nothing_is_written(rushlight, tmp_path, case):
    entries, said = BAD_ZIPS[case]
    path = zipped(tmp_path / "bad.zip", {"cell.toml": CELL, **entries})
    for command in ("install", "play", "check"):
        status, out, errors = rushlight(command, path)
        assert (status, said in out + errors) == (1, True)
    assert list(tmp_path.iterdir()) == [path]


def test_a_zip_that_lies_about_its_size_is_damaged(tmp_path):
    path = zipped(tmp_path / "bad.zip", {"cell.toml": CELL + " " * 100_000})
    size = struct.pack("<I", len(CELL) + 100_000)
    path.write_bytes(path.read_bytes().replace(size, struct.pack("<I", len(CELL))))
    with pytest.raises(ContentError, match="damaged"):
        load_adventure(path)


def test_no_damage_to_a_zip_causes_a_traceback_or_a_different_adventure(tmp_path):
    data = (path := zipped(tmp_path / "cell.zip", {"cell.toml": CELL})).read_bytes()
    chance, refused = random.Random(1), 0
    for at in range(len(data)):
        flipped = data[:at] + bytes([data[at] ^ chance.randrange(1, 256)]) + data[at + 1 :]
        for hurt in (data[:at], flipped):
            path.write_bytes(hurt)
            try:
                assert load_adventure(path).origin.source.files.texts == {"cell.toml": CELL}
            except ContentError:
                refused += 1
    assert refused > len(data)


@pytest.mark.parametrize("id", ["../cell", "a cell", "the-silver-mint"])
def test_an_id_that_is_no_folder_name_or_is_taken_is_refused(rushlight, cell, id):
    (cell / "cell.toml").write_text(CELL.replace('id = "cell"', f'id = "{id}"'), encoding="utf-8")
    status, _, said = rushlight("install", cell)
    assert (status, id in said, shelf.home().exists()) == (1, True, False)


@pytest.mark.parametrize("installed", [True, False])
def test_a_writers_own_work_on_the_shelf_is_never_replaced_or_removed(rushlight, cell, installed):
    if installed:
        rushlight("install", cell)
    (folder := shelf.folder("adventure") / "cell").mkdir(parents=True, exist_ok=True)
    (folder / "cell.toml").write_text(mine := f"{CELL}# mine", encoding="utf-8")
    for command in (("install", cell), ("uninstall", "cell")):
        assert "left alone" in rushlight(*command)[2]
    assert (folder / "cell.toml").read_text(encoding="utf-8") == mine


def test_an_installed_adventure_that_has_broken_is_listed_and_kept_out_of_the_menu(rushlight, cell):
    rushlight("install", cell)
    (shelf.installed("adventure")["cell"] / "cell.toml").write_text("[", encoding="utf-8")
    assert "It does not load" in rushlight("adventures")[1]
    menu = Menu()
    menu.send("new")
    assert not any("Cell." in label for label, _ in menu.question.options)
