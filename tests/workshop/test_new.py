import json

import pytest
import tomli
from jsonschema import validate

from rushlight.cli import main
from rushlight.content.load import load_adventure
from rushlight.workshop.check import check
from tabletop import Table


def test_a_new_adventure_is_sound_and_fits_the_schema_that_it_points_to(tmp_path):
    folder = tmp_path / "games" / "salt-mine"
    assert main(["new", str(folder)]) == 0
    assert check(folder) == []
    text = (folder / "adventure.toml").read_text(encoding="utf-8")
    schema = folder / text.split("\n")[0].removeprefix("#:schema ")
    validate(tomli.loads(text), json.loads(schema.read_text(encoding="utf-8")))


@pytest.mark.parametrize(
    ("name", "id", "title"),
    [
        ("salt-mine", "salt-mine", "Salt Mine"),
        ("Bob's $title", "bob-s-title", "Bob's $title"),
        ("测试", "测试", "测试"),
        ("---", "my-adventure", "My Adventure"),
    ],
)
def test_it_is_named_after_its_folder(tmp_path, name, id, title):
    (tmp_path / name / ".git").mkdir(parents=True)
    assert main(["new", str(tmp_path / name)]) == 0
    adventure = load_adventure(tmp_path / name)
    assert (adventure.id, adventure.title) == (id, title)


@pytest.mark.parametrize("target", [".", "adventure.toml", "adventure.toml/inside"])
def test_it_never_touches_a_writers_files(tmp_path, capsys, target):
    file = tmp_path / "adventure.toml"
    file.write_text("mine", encoding="utf-8")
    assert main(["new", str(tmp_path / target)]) == 1
    assert str(tmp_path) in capsys.readouterr().err
    assert list(tmp_path.iterdir()) == [file]
    assert file.read_text(encoding="utf-8") == "mine"


def test_it_plays_to_a_win(tmp_path):
    main(["new", str(tmp_path / "ferry")])
    table = Table(load_adventure(tmp_path / "ferry"))
    table.do("take torch", "light torch", "north")
    assert "locked" in table.refuse("east")
    table.do("down", "turn wheel", "roll", "up", "east", "take bell", "west", "south", "hang bell")
    assert table.frame.ending.win
