import json

import pytest

from content.samples import HALL, RICH, only, pointed, read
from rushlight.cli import main
from rushlight.content.files import bundled_adventures
from rushlight.content.findings import in_order
from rushlight.workshop.check import check, lint
from tabletop import ASSAY_OFFICE, Table

VARS = "[vars]\nflag = false\n"
RAISE = '[actions.raise]\ndo = { set = "flag" }\n'
VAULT = "[items.key]\n[rooms.vault]\n"
DOOR = 'exits.north = { to = "vault", key = "key" }\n'
STRONG_DOOR = DOOR.replace(" }", ", improvise = false }")
D6 = '[tables.loot]\ndice = "d6"\n'


def findings(text):
    reading = read(VARS + HALL + text)
    return in_order([*reading.findings, *lint(reading)])


SOUND = {
    "a chute with another way back": 'exits.down = { to = "pit", one_way = true }\n'
    'exits.east = "pit"\n[rooms.pit]',
    "both sides of a passage": 'exits.north = "b"\n[rooms.b]\nexits.south = "hall"',
    "two passages": 'exits.north = "b"\n[rooms.b]\nexits.down = "hall"',
    "a room joined from its own side": '[rooms.b]\nexits.down = "hall"',
    "a room reached by an effect": 'actions.jump.do = { move = "b" }\n[rooms.b]',
    "a key in reach": DOOR + 'hidden_items = ["key"]\n' + VAULT,
    "a key that is dropped": DOOR + 'enemies = ["imp"]\n' + VAULT + '[enemies.imp]\ndrops = "key"',
    "a key for sale": DOOR + 'people = ["pedlar"]\n' + VAULT + "[people.pedlar]\nsells.key = 2",
    "a key by the back way": DOOR + 'exits.down = "vault"\n' + VAULT + 'items = ["key"]',
    "a lock opened from afar": STRONG_DOOR + 'actions.pull.do = { unlock = "vault.s" }\n'
    + VAULT + 'items = ["key"]',
    "a lock meant to be forced": 'exits.up = { to = "b", locked = true }\n[rooms.b]',
    "gear that the hero brings": "actions.a.when = \"has('crowbar') or tagged('flight')\"",
    "a clock ending": '[clocks.c]\nevery = 6\nfull = { end = "e" }\n[endings.e]\n[endings.death]',
    "an ending by the hour": 'actions.a = { when = "hour > 20", do = { end = "e" } }\n[endings.e]',
    "one phrase at different times": 'actions.a = { say = "pull", when = "flag" }\n'
    'actions.b = { say = "pull", when = "not flag" }\n' + RAISE,
    "one phrase in turn": 'actions.a = { say = "pull", once = true, do = { set = "flag" } }\n'
    'actions.b = { say = "pull", when = "flag" }',
    "one phrase in different rooms": 'exits.up = "b"\nactions.pull = {}\n[rooms.b.actions.pull]',
    "one phrase here and elsewhere": "actions.pull = {}\n[actions.pull]\nwhen = \"not at('hall')\"",
    "one phrase for two people": 'people = ["a", "b"]\n'
    "[people.a.topics.news]\n[people.b.topics.news]",
    "roll again": '[tables.t]\nrows = ["a", "b", { do = [{ roll = "t" }, { roll = "t" }] }]',
    "a loop that breaks itself": 'enter = { if = "not flag", then = [{ set = "flag" }, '
    '{ move = "hall" }] }',
    "moves that exclude each other": 'enter = { move = "b", when = "flag" }\n'
    '[rooms.b]\nenter = { move = "hall", when = "not flag" }\n' + RAISE,
    "exits with names of their own": "".join(
        f'exits.{name} = "b"\n' for name in ("mouth", "nest", "town", "dawn", "inn", "north2")
    ) + 'exits.sooty = "b"\nexits.nroth = { to = "b", one_way = true }\n[rooms.b]',
    "a failure that can happen": 'actions.a = { threats = [{ text = "No", fail = true }], '
    'failed = { say = "Ah." } }',
    "phrases that begin like a command": 'actions.a.say = ["quit the hall", "dial 1", "parry"]',
    "a full table": D6 + 'rows = [{ roll = "2-" }, { roll = 3 }, { roll = "4+" }]',
}  # fmt: skip

# What follows [rooms.hall]; the text that the finding points at; what it says.
UNSOUND = [
    ('exits.north = "b"\n[rooms.b]\nexits.south = "c"\n[rooms.c]', "north", "from there is 'c'"),
    ('exits.n = "b"\nexits.e = "c"\n[rooms.b]\n[rooms.c]\nexits.n = "b"', 'n = "b"', "contradict"),
    ('exits.north = "b"\n[rooms.b]\nexits.north = "hall"', "north", "Make that south"),
    ('exits.north = "b"\n[rooms.b]\nexits.west = "hall"', "north", "written as west"),
    ('exits.down = { to = "b", one_way = true }\n[rooms.b]\nexits.up = "hall"', "up", "one-way"),
    (f'{DOOR}items = "key"\n{VAULT}exits.s = {{ to = "hall", key = "rope" }}', "s =", "the key"),
    *((f'exits.{slip} = "b"\n[rooms.b]', slip, f"Did you mean '{meant}'?") for slip, meant in (
        ("nroth", "north"), ("soth", "south"), ("easst", "east"), ("dowm", "down"),
        ("wets", "west"), ("north-wset", "northwest"))),
    ('actions.a.failed = { say = "Ah." }', "failed", "no threat has fail = true"),
    ('search = { threats = [{ text = "Ow", harm = "knife" }], failed = { say = "Ah." } }',
     "failed", "can never run"),
    ('actions.a.say = ["run", "Quit"]', "say", "keeps it for a command"),
    ("actions.undo = {}", "undo", "keeps it for a command"),
    ('actions.a.say = "1"', "say", "picking a choice"),
    ("actions.parry.reaction = true", "parry", "a reaction that every hero has"),
    ("[rooms.attic]", "attic", "no exit leads to it"),
    ('[rooms.attic]\nexits.down = { to = "hall", one_way = true }', "attic", "unreachable"),
    ('exits.up = { to = "b", locked = true, improvise = false }\n[rooms.b]', "b]", "unlocks"),
    (f'{DOOR}{VAULT}items = ["key"]', "key =", "comes from rooms.vault (a.toml:10)"),
    ('features.box = { key = "key", items = "key" }\n[items.key]', "key =", "key 'key' is unreach"),
    (DOOR + VAULT, '"key" }', "'key' is needed here but never given"),
    ("actions.a.when = \"has('gem')\"\n[items.gem]", '"has', "never given"),
    ("actions.a.when = \"tagged('fier')\"", '"tagged', "Did you mean 'fire'?"),
    ('actions.a.when = "flag"', '"flag"', "'flag' is read here but never set"),
    ("[endings.home]", "home", "no effect leads to it"),
    ('actions.a = { when = "flag", do = [{ set = "flag" }, { end = "e" }] }\n[endings.e]', "e]",
     "can never run"),
    ('[tables.t]\nrows = [{ do = { end = "e" } }]\n[endings.e]', "e]", "can never run"),
    ('actions.a.say = ["pull lever"]\nactions.b.say = ["Pull the lever"]', "say", "action 'a'"),
    ('[people.a.topics]\nx.say = "ask"\ny.say = "ask"', "say", "action 'x'"),
    ('actions.pull.when = "flag"\n[actions.b]\nsay = "pull"\n' + RAISE, "pull", "clashes"),
    ('enter = { move = "hall", when = "flag" }\n' + RAISE, "enter", 'while "flag" holds'),
    ('[tables.t]\nrows = ["a", { do = [{ roll = "t" }, { roll = "t" }] }]', "t]", "may loop"),
    (D6 + 'rows = [{ roll = "1-2" }, { roll = 5 }]', "loot", "no row covers 3 to 4 or 6"),
    (D6 + 'rows = [{ roll = "1-4" }, { roll = "3+" }]', 'roll = "3+"', "on 3 to 4"),
    (D6 + 'rows = [{ roll = "1-6" }, { roll = 7 }]', "roll = 7", "never be rolled"),
]  # fmt: skip


@pytest.mark.parametrize("name", SOUND)
def test_nothing_is_said_about(name):
    assert findings(SOUND[name]) == []


@pytest.mark.parametrize(("text", "points_at", "says"), UNSOUND)
def test_a_flaw_gets_one_warning_with_its_place_and_a_hint(text, points_at, says):
    finding = only(findings(text))
    assert (finding.severity, bool(finding.hint)) == ("warning", True)
    assert pointed(finding).startswith(points_at)
    assert says in f"{finding.message} {finding.hint}"


@pytest.mark.parametrize(
    ("text", "route"),
    [
        ('enter = { move = "b" }\n[rooms.b]\nenter = { move = "hall" }', "rooms.b -> rooms.hall"),
        ('[tables.t]\nrows = [{ do = { roll = "t" } }]', "tables.t -> tables.t"),
        ('enter = { roll = "t" }\n[tables.t]\nrows = [{ do = { move = "hall" } }]', "tables.t"),
        ('[clocks.c]\nrepeats = true\nfull = { tick = "c", by = 4 }', "clocks.c -> clocks.c"),
    ],
)
def test_a_loop_that_cannot_end_is_an_error(text, route):
    finding = only(findings(text))
    assert finding.severity == "error"
    assert route in finding.message


@pytest.mark.parametrize(
    ("test", "to", "hint"),
    [
        ("fire == 'ember' or fire != 'out'", "ember", None),
        ("fire == 'embr'", "ember", "Did you mean 'ember'?"),
        ("fire == 'ember' and rules == 'd20'", "ember", None),
        ("fire == 'ember' and rules != 'blade'", "ember", "Did you mean 'blades'?"),
        ("dark and 'blaze' != fire", "ember", "It can be 'ember' or 'out'."),
        ("fire == 'ember'", "'ember'", 'no inner quotes: to = "ember".'),
    ],
)
def test_a_text_var_is_compared_only_with_what_it_can_hold(test, to, hint):
    do = f'[{{ set = "fire", to = "{to}" }}, {{ if = "{test}", then = {{ say = "Warm." }} }}]'
    hall = HALL.replace("[adventure]", "[adventure]\nformat = 2")
    found = lint(read(f'[vars]\nfire = "out"\n{hall}actions.a.do = {do}'))
    if hint:
        assert only(found).hint.endswith(hint)
        assert pointed(only(found)).startswith("if")
    else:
        assert found == []


def test_a_key_behind_its_own_door_cuts_off_what_lies_beyond():
    found = findings(f'{STRONG_DOOR}{VAULT}items = "key"\nenter = {{ end = "e" }}\n[endings.e]')
    subjects = [finding.message.partition(" is unreachable")[0] for finding in found]
    assert subjects == ["The key 'key'", "The room 'vault'", "The ending 'e'"]


def test_a_long_corridor_of_locks_is_followed_to_its_end():
    rooms = "".join(
        f'[items.k{n}]\n[rooms.r{n}]\nitems = "k{n}"\n'
        f'exits.east = {{ to = "r{n + 1}", key = "k{n}", improvise = false }}\n'
        for n in range(1_500)
    )
    assert findings(f'exits.east = "r0"\n{rooms}[rooms.r1500]') == []


@pytest.mark.parametrize(
    ("right", "wrong"),
    [
        ("exits.north", "exists.north"),
        ('to = "race"', 'to = "rase"'),
        ('to = "race"', 'too = "race"'),
        ('items = ["torch"', 'itmes = ["torch"'),
        ('"peg"]', '"pge"]'),
        ('set = "jammed"', 'sett = "jammed"'),
        ('end = "turning"', 'end = "truning"'),
        ("actions.free", "action.free"),
        ('roll = "2-7"', 'roll = "2 to 7"'),
        ("[rooms.mill]", "[rooms.mill"),
        ("[rooms.yard]", "[room.yard]"),
        ("[vars]", "[ars]"),
        ('roll = "2-7"', 'roll "2-7"'),
        ("[endings.", "[ending."),
    ],
)
def test_a_load_error_brings_no_false_warnings(right, wrong):
    reading = read(RICH.replace(right, wrong))
    assert only([*reading.findings, *lint(reading)]).severity == "error"


def test_warnings_come_alongside_unrelated_errors():
    found = findings('lit = "yes"\nactions.a.when = "flag"\n[rooms.attic]')
    assert [finding.severity for finding in found] == ["error", "warning", "warning"]


@pytest.mark.parametrize("id", bundled_adventures())
def test_bundled_adventures_are_sound(id):
    assert check(id) == []


def test_the_assay_office_is_sound():
    assert check(ASSAY_OFFICE) == []


@pytest.mark.parametrize(
    ("text", "status", "start"),
    [
        (RICH, 0, None),
        (HALL + "[rooms.attic]", 0, "5:8: warning: The room 'attic' is unreachable"),
        (HALL + "lit = 1", 1, "5:7: error: This should be true or false"),
    ],
    ids=["sound", "warning", "error"],
)
def test_the_command(tmp_path, capsys, text, status, start):
    file = tmp_path / "a.toml"
    file.write_text(text, encoding="utf-8")
    assert main(["check", str(file)]) == status
    out, err = capsys.readouterr()
    assert out.startswith(f"{file}:{start}") if start else out == ""
    assert err == ""
    assert main(["check", str(file), "--json"]) == status
    report = json.loads(capsys.readouterr().out)
    assert (report["ok"], report["errors"]) == (not status, status)
    assert [f["source_line"] for f in report["findings"]] == (
        text.split("\n")[-1:] if start else []
    )


def test_a_missing_file_is_a_finding_too(tmp_path, capsys):
    assert main(["check", str(tmp_path / "none"), "--json"]) == 1
    assert "no such file" in json.loads(capsys.readouterr().out)["findings"][0]["message"]


@pytest.mark.parametrize(
    "loop",
    [
        'enter = { move = "b" }\n[rooms.b]\nenter = { move = "a" }',
        'enter = { roll = "t" }\n[tables.t]\nrows = [{ do = { roll = "t" } }]',
    ],
)
def test_a_run_survives_a_loop_that_check_reports(loop):
    text = f'{HALL}exits.up = "a"\n[rooms.a]\n{loop}'
    assert "loop for ever" in only(lint(read(text))).message
    table = Table(text)
    assert "test.toml:" in table.refuse("up")
    table.do("wait")
