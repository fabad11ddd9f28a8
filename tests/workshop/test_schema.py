import json

import pytest
import tomli
from jsonschema import Draft7Validator

from content.samples import HALL, RICH
from rushlight.cli import main
from rushlight.content.effects import VERBS
from rushlight.content.files import bundled_adventures, library_files, read_files
from rushlight.workshop.schema import adventure_schema

SCHEMA = adventure_schema()


def faults(text):
    return [error.message for error in Draft7Validator(SCHEMA).iter_errors(tomli.loads(text))]


def test_the_command_prints_a_valid_schema(capsys):
    assert main(["schema"]) == 0
    printed = json.loads(capsys.readouterr().out)
    Draft7Validator.check_schema(printed)
    assert printed == SCHEMA


def test_it_accepts_a_whole_adventure_and_any_part_of_one():
    for text in (
        RICH,
        '[rooms."salle-à-manger"]\nitems = "torch"',
        *library_files().texts.values(),
    ):
        assert faults(text) == []


@pytest.mark.parametrize("id", bundled_adventures())
def test_it_accepts_each_file_of_a_bundled_adventure(id):
    for text in read_files(bundled_adventures()[id]).texts.values():
        assert faults(text) == []


@pytest.mark.parametrize(
    "mistake",
    [
        'exists.north = "hall"',
        'safe = "yes"',
        "exits.north = { hidden = true }",
        'enter = [{ sya = "Hm." }]',
        'enter = [{ say = "Hm.", give = "rope" }]',
        'actions.a.approach = "dance"',
        "actions.a.tier = 6",
        '[rooms."great hall"]',
        "[room.attic]",
    ],
)
def test_it_refuses(mistake):
    assert faults(HALL + mistake)


def test_keys_are_described_for_the_editor():
    room = SCHEMA["definitions"]["Room"]["properties"]
    assert room["hidden_items"]["description"] == "Found by a search."
    assert room["name"]["description"].startswith("What it is called.")
    for verb, kind in VERBS.items():
        assert SCHEMA["definitions"][kind.__name__]["properties"][verb]["description"]
