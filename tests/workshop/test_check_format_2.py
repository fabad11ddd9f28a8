"""What `check` says of libraries, and of the rest that format 2 adds."""

from pathlib import Path

import pytest

from rushlight.workshop.check import check

SAMPLES = Path(__file__).parents[1] / "samples"
ADVENTURE = '[adventure]\nformat = 2\nid = "test"\nstart = "hall"\n'
LIBRARY = '[library]\nformat = 2\nid = "lent"\n'


def said(folder, **files):
    for name, text in files.items():
        (folder / name).mkdir()
        (folder / name / "main.toml").write_text(text, encoding="utf-8")
    return [finding.message for finding in check(folder / next(iter(files)))]


@pytest.mark.parametrize("name", ["tithe-barn", "fen-bestiary", "salt-abbey", "mother-well"])
def test_the_samples_are_sound(name):
    assert check(SAMPLES / name) == []


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("[enemies.imp]\non.hitt = []", "hitt"),
        ('[items.a]\nlike = "b"\n[items.b]\nlike = "a"', "like"),
        ('[clocks.c]\nsegments = 1\nrepeats = true\nfull = { tick = "c" }', "loop for ever"),
        ('[tables.t]\ndice = "d6"\nrows = [{ roll = "1-3" }]', "no row covers"),
        ('[people.a.topics.t.replies]\nb.say = "yes"\nc.say = "yes"', "clashes"),
        ('[items.a.actions.ask]\nlabel = "Say fire"\nquestion = "?"\nanswers = "fire"', "answer"),
    ],
)
def test_a_library_is_checked_alone(tmp_path, text, says):
    assert says in said(tmp_path, lent=LIBRARY + text)[0]


def test_a_library_may_leave_things_to_those_who_use_it(tmp_path):
    text = "[vars]\nangry = false\n[items.gem]\n[enemies.imp]\npeaceful = \"has('gem') or angry\""
    assert said(tmp_path, lent=LIBRARY + text) == []


def test_what_a_library_supplies_is_supplied(tmp_path):
    hall = '[rooms.hall]\nenemies = ["imp"]\nexits.up = { to = "loft", key = "key" }\n[rooms.loft]'
    lent = LIBRARY + '[items.key]\n[enemies.imp]\ndrops = ["key"]'
    assert said(tmp_path, test=ADVENTURE + 'uses = ["../lent"]\n' + hall, lent=lent) == []


@pytest.mark.parametrize(
    "text",
    [
        'items = ["copy"]\n[items.model]\n[items.copy]\nlike = "model"',
        'items = ["jar"]\n[items.gem]\n[items.jar]\nuse = { really = ["gem"] }',
    ],
)
def test_an_item_that_is_only_copied_or_revealed_is_not_missed(tmp_path, text):
    assert said(tmp_path, test=f"{ADVENTURE}[rooms.hall]\n{text}") == []


@pytest.mark.parametrize("test", ["here('ann')", "follows('ann')", "stowed('rope')"])
def test_a_test_that_can_never_hold_is_named(tmp_path, test):
    text = f'{ADVENTURE}[people.ann]\n[rooms.hall]\nactions.hum.when = "{test}"'
    assert said(tmp_path, test=text) == [f"{test} can never hold."]
