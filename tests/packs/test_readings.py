"""Guesses, rules that hold already, knock-on changes, and rules that become triggers."""

import json
import re
import shutil
from copy import deepcopy
from pathlib import Path

import pytest

from rushlight.content import lending
from rushlight.content.load import load_pack
from tabletop import Table

SHIELD = "shields give +1"
YARD = """
[rooms.start]
text = "A yard."
lit = true
safe = true
exits.north = "byre"

[rooms.start.actions.leap]
approach = "move"
tier = 1
threats = [{ text = "You slip", fail = true }]

[rooms.start.actions.sting]
do = [{ harm = "beast" }]

[rooms.start.actions.salve]
do = [{ heal = 20 }]

[rooms.byre]
text = "A byre."
lit = true
enemies = ["ox"]

[enemies.ox]
stamina = 1
mood = "unaware"
"""


@pytest.fixture
def read(rules, fork):
    def as_json(pack, said):
        folder = pack if isinstance(pack, Path) else fork(pack)
        return json.loads(rules("fix", folder, said, "--json").out)["readings"]

    return as_json


@pytest.fixture
def sit(rules, fork):
    """A hero in the yard, under the first reading of a rule. Every die shows `face`."""

    def table(pack, said, face, typed="1\ny\n"):
        folder = fork(pack)
        if rules("fix", folder, said, "--yes").status:
            assert "Saved" in rules("fix", folder, said, typed=typed).out
        made = Table(YARD, folder).set(abilities={})
        made.game.crawl.roller.source = lambda throw: [min(face, throw.sides)] * throw.number
        return made

    return table


def settle(table, *lines):
    table.do(*lines)
    while table.phase in ("assigning", "resisting"):
        table.do("accept" if "accept" in table.commands else "")


def test_json_gives_the_readings_and_saves_nothing(rules, fork, read, contents):
    folder = fork()
    before = contents(folder)
    (only,) = read(folder, "pushing costs 2 luck")
    assert only["exact"] and "+push_cost = 2" in only["diff"]
    assert [each["exact"] for each in read(folder, SHIELD)] == [False] * 3
    assert read(folder, "make the game more fun") == []
    assert rules("fix", folder, "pushing costs 2", "--json", "--yes").status == 0
    assert contents(folder) == before


def test_a_guess_is_saved_only_when_it_is_picked(rules, fork, contents):
    folder = fork()
    before = contents(folder)
    assert rules("fix", folder, SHIELD, "--yes", typed="1\ny\n").status == 1
    for typed in ("", "y\ny\n", "9\ny\n", "1\nn\n"):
        assert "Nothing was changed." in rules("fix", folder, SHIELD, typed=typed).out
    assert contents(folder) == before
    assert "+shield = -2" in rules("fix", folder, SHIELD, typed="2\ny\n").out
    assert load_pack(folder).numbers["shield"] == -2


def test_a_guess_names_the_words_that_it_passes_over(read):
    assert "Not read: 'rain'." in read("core", "torches last 30 minutes in the rain")[0]["notes"]


def test_with_no_reading_it_points_to_the_line_and_to_claude(rules, fork):
    folder = fork()
    lines = (folder / "pack.toml").read_text(encoding="utf-8").splitlines()
    at = next(n for n, line in enumerate(lines, 1) if line.startswith("horde_size"))
    refusal = rules("fix", folder, "hordes should be scarier").err
    assert f"pack.toml:{at}" in refusal and "'scarier'" in refusal and "claude" in refusal


@pytest.mark.parametrize(
    ("said", "told"),
    [
        ("Rolling a nat 20 earns you a luck token.", "already the rule"),
        ("Give Morale Check a WIL save.", "WIL is read as WIS"),
        ("Easy is DC 9", "already the rule"),
    ],
)
def test_a_rule_that_holds_is_said_to(rules, fork, contents, said, told):
    folder = fork("d20")
    before, result = contents(folder), rules("fix", folder, said, "--yes")
    assert result.status == 0 and told in result.out
    assert contents(folder) == before


@pytest.mark.parametrize(
    ("pack", "said", "told"),
    [
        ("d20", "Make Hard checks DC 16.", "first aid"),
        ("d20", "You crit on a 19 or 20.", "gain 1 luck"),
        ("d20", "You crit on a 19 or 20.", "Spell Check"),
        ("blades", "assisting costs 2 stress", "Assist a Teammate"),
        ("core", "a long rest takes 6 hours", "Feast"),
    ],
)
def test_the_preview_names_knock_ons_and_twins(read, pack, said, told):
    assert told in " ".join(read(pack, said)[0]["notes"])


def test_a_kill_sets_off_a_trigger(sit):
    table = sit("core", "When I kill a foe I regain 1 luck.", 6).set(stats={"luck": 2})
    settle(table, "north", "attack ox")
    assert table.state.slain["ox"] == 1 and table.stat("luck") == 3


def test_harm_sets_off_a_trigger(sit):
    table = sit("blades", "Any time you take harm, you also take 1 stress.", 1)
    settle(table, "sting")
    assert table.stat("stress") == 1


def test_a_natural_1_sets_off_a_trigger(sit):
    table = sit("d20", "On a natural 1 your torch goes out.", 1).set(stats={"luck": 0})
    assert table.do("light torch") and table.state.light
    settle(table, "leap", "roll")
    assert not table.state.light


def test_a_push_sets_off_a_trigger(sit):
    table = sit("core", "Whenever I push my luck I take 1 damage", 6)
    had = table.stat("stamina")
    settle(table, "leap", "push luck")
    assert table.stat("stamina") == had - 1


@pytest.mark.parametrize(
    ("pack", "roll"), [("core", "endure"), ("blades", "Resolve"), ("d20", "CON")]
)
@pytest.mark.parametrize("face", [1, 20])
def test_a_trigger_can_call_for_a_check(sit, pack, roll, face):
    table = sit(pack, f"When you search, make a {roll} check or become Dazed", face)
    settle(table, "search")
    assert ("hero.dazed" in table.state.conditions) == (face == 1)


def test_a_penalty_lasts_as_long_as_its_state(sit):
    table = sit("core", "When you drop below half Stamina you roll one die fewer.", 1)
    table.set(stats={"stamina": 8}).do("sting")
    assert "hero.hard-pressed" in table.state.conditions
    table.do("salve", "wait")
    assert "hero.hard-pressed" not in table.state.conditions


def test_a_state_can_forbid_a_rest(sit):
    table = sit("core", "You can't rest while hurt.", 1).set(stats={"stamina": 8})
    assert table.game.send("rest").error
    assert table.set(stats={"stamina": 16}).game.send("rest").error is None


def test_show_lists_the_triggers(rules, fork):
    folder = fork("d20")
    rules("fix", folder, "when you flee, make a WIS check or become Shaken", typed="1\ny\n")
    assert "roll wis against 12, and on a failure (become shaken)" in rules("show", folder).out


def test_triggers_are_reverted(rules, fork):
    folder = fork("core", "when a fight ends, regain 1 luck", "when you flee, lose 2 ivory")
    assert rules("revert", folder, "1.1", "--yes").status == 0
    assert list(load_pack(folder).pack.on) == ["flee"]


@pytest.fixture
def first_release(tmp_path):
    """As a fork made by the first release: format 1, and no glossary."""
    return shutil.copytree(Path(__file__).parents[1] / "released/packs/core", tmp_path / "old")


def test_a_format_1_pack_with_no_glossary_takes_a_trigger(rules, first_release):
    for said in ("Skills can go up to 5.", "When I kill a foe I regain 1 luck."):
        assert rules("fix", first_release, said, "--yes").status == 0
    pack = load_pack(first_release)
    assert (pack.numbers["max_rating"], pack.pack.format, list(pack.pack.on)) == (5, 2, ["defeat"])


def test_an_entry_on_loan_is_copied_in_whole(rules, first_release, monkeypatch):
    first = deepcopy(lending._first_packs())
    first["core"]["actions"].remove("first-aid")
    monkeypatch.setattr(lending, "_first_packs", lambda: first)
    file = first_release / "actions.toml"
    file.write_text(re.sub(r"(?s)\[actions.first-aid.*?\n\n", "", file.read_text("utf-8")), "utf-8")
    assert rules("fix", first_release, "first aid heals 2 more", "--yes").status == 0
    aid = load_pack(first_release).actions["first-aid"]
    assert (aid.title, aid.do[0].heal.text) == ("First Aid", "1d6 + 2")


def test_but_not_if_format_2_would_misread_its_braces(rules, first_release, retype):
    line = retype(first_release / "actions.toml", "All is quiet.", "All is {hour}.")
    refusal = rules("fix", first_release, "When I kill a foe I regain 1 luck.", "--yes")
    assert refusal.status == 1 and f"actions.toml:{line}" in refusal.err


def test_a_figure_goes_by_its_id_and_by_the_packs_own_glossary(rules, fork, read, retype):
    folder = fork()
    retype(folder / "pack.toml", "[numbers]\n", "[numbers]\nnap_healing = 1\n")
    retype(folder / "actions.toml", '{ heal = "1d6" }', '{ heal = "nap_healing" }')
    assert read(folder, "nap healing is 3")[0]["exact"]
    (folder / "glossary.txt").write_text("numbers.nap_healing :: a nap ; siesta", "utf-8")
    assert "+nap_healing = 3" in read(folder, "siestas are worth 3")[0]["diff"]
    (folder / "glossary.txt").write_text("\nsiesta", "utf-8")
    assert "glossary.txt:2" in rules("fix", folder, "siestas are worth 3").err
