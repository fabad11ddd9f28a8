import pytest

from content.samples import HALL, HEADER, RICH, only, pointed, read
from rushlight.content.findings import ContentError
from rushlight.content.load import standard_library

VARS = '[vars]\nlit = false\ncoins = 0\nmood = "calm"\n'


def test_a_sound_adventure_has_no_findings():
    assert read(RICH).findings == []


def test_the_standard_library_loads():
    assert standard_library().items["torch"].burns == 60


def test_other_spellings_are_accepted():
    adventure = read(
        HALL + 'exits.N = "Loft"\nexits.South-West = { To = "loft", one-way = true }\n'
        '[rooms.loft]\n[enemies.knight]\narmor = "Heavy"\n[enemies.monk]\narmour = "unarmored"'
    ).sound()
    exits = adventure.rooms["hall"].exits
    assert (exits["north"].to, exits["southwest"].one_way) == ("loft", True)
    assert [enemy.armour for enemy in adventure.enemies.values()] == ["heavy", "unarmoured"]


@pytest.mark.parametrize(
    ("line", "column", "meant"),
    [('exists.north = "hall"', 1, "exits"), ('exits.s = "hal"', 11, "hall")],
)
def test_a_typo_in_the_second_file(line, column, meant):
    finding = only(read(a=HALL, b=f"# The loft\n[rooms.loft]\n{line}").findings)
    assert (finding.file, finding.line, finding.column) == ("b.toml", 3, column)
    assert (finding.source_line, finding.hint) == (line, f"Did you mean '{meant}'?")


def test_three_unrelated_mistakes_come_in_one_run():
    text = RICH.replace("lit = true", "name = “Yard”").replace('"heavy"', '"hevy"')
    with pytest.raises(ContentError) as caught:
        read(text.replace('roll = "finds"', 'roll = "fines"')).sound()
    assert [pointed(f)[:5] for f in caught.value.findings] == ["“Yard", '"fine', '"hevy']


def test_an_id_in_two_files_is_reported_with_both_places():
    finding = only(read(a=HALL, b="\n[rooms.hall]").findings)
    assert str(finding).startswith("b.toml:2:8: error: 'rooms.hall' is defined twice")
    assert "a.toml:4:8" in finding.message


@pytest.mark.parametrize(
    ("text", "points_at", "says"),
    [
        ('lit = "yes"', '"yes"', "should be true or false"),
        ("text = 5", "5", "should be"),
        ('items = ["torch", 3]', "3]", "should be text"),
        ('items = ["torch", "troch"]', '"troch"', "Did you mean 'torch'?"),
        ('name = "测试"\nexits.up = { name = "测试", to = "x" }', '"x"', "room 'x' is not defined"),
        ("exits.up = { hidden = true }", "up", "'to' is missing"),
        ('exits.up = { too = "hall" }', "too", "Did you mean 'to'?"),
        ('exits.n = "hall"\nexits.north = "hall"', "north", "given twice"),
        ('"\\u006cit" = 3', "3", "should be true or false"),
        ('enter = [{ sya = "Hm." }]', "sya", "Did you mean 'say'?"),
        ('enter = [{ say = "Hm.", give = "rope" }]', "give", "cannot both"),
        ('enter = ["Hm."]', '"Hm."', "An effect is a table"),
        ('enter = { set = "Lit", To = 3 }', "3", "holds true or false"),
        ('enter = { add = "mood" }', '"mood"', "holds text"),
        ('enter = { set = "coin", to = 1 }', '"coin"', "Did you mean 'coins'?"),
        ('exits.up = "hall"\nenter = { unlock = "hall.upp" }', '"hall.upp"', "'hall.up'?"),
        ("[enemies.imp]\ntier = 9", "9", "from 0 to 5"),
        ("[enemies.imp]\nstamina = 2.5", "2.5", "whole number"),
        ('[rooms."great hall"]', '"great hall"', "'great-hall'"),
        ('[tables.a]\nrows = [{ do = { roll = "b" } }]', '"b"', "table 'b' is not defined"),
        ('[tables.a]\ndice = "1001d6"\nrows = [{ roll = 1 }]', '"1001d6"', "1,000 dice"),
        ('[tables.a]\ndice = "d10001"\nrows = [{ roll = 1 }]', '"d10001"', "10,000 sides"),
        ('[tables.a]\ndice = "d6"\nrows = [{ roll = "6-1" }]', '"6-1"', "not a range"),
        ("[tables.a]\nrows = [3]", "3", "should be"),
        ("[tables.a]\nrows = []", "a]", "no rows"),
        ('[[tables.a.rows]]\n[[tables.a.rows]]\ntxet = "x"', "txet", "Did you mean 'text'?"),
        ("[damage]\nsting = []", "sting", "empty"),
        ("at = [1, 2, 3]", "[1", "two numbers"),
        ('exits.up = "loft"\n[room.loft]', "room.loft", "Did you mean 'rooms'?"),
    ],
)
def test_a_mistake_is_reported_once_at_its_place(text, points_at, says):
    finding = only(read(VARS + HALL + text).findings)
    assert pointed(finding).startswith(points_at)
    assert says in f"{finding.message} {finding.hint}"


@pytest.mark.parametrize(
    "when",
    [
        '"lit and cions > 1"',
        '"   lit and cions > 1"',
        "'lit and cions > 1'",
        '"mood == \\"calm\\" and cions > 1"',
        '"""\n  lit and\n  cions > 1"""',
        '"""lit \\\n   and cions > 1"""',
    ],
)
def test_an_error_in_an_expression_points_into_it(when):
    finding = only(read(f"{VARS}{HALL}[rooms.hall.actions.a]\nwhen = {when}").findings)
    assert pointed(finding).startswith("cions")
    assert finding.hint == "Did you mean 'coins'?"


def test_each_dangling_id_in_an_expression_is_reported():
    findings = read(f"{HALL}actions.a.when = \"has('x') and visited('y')\"").findings
    assert [pointed(finding)[:3] for finding in findings] == ["'x'", "'y'"]


@pytest.mark.parametrize("name", ["door-open", "d6", "not", "true", "2nd", "2nd_try"])
def test_a_var_that_no_expression_could_name(name):
    assert only(read(f"[vars]\n{name} = 1\n{HALL}").findings).line == 2


def test_a_var_of_no_usable_type_is_reported_once():
    assert only(read(f'[vars]\nx = 1.5\n{HALL}actions.a.when = "x"').findings).line == 2


def test_an_empty_file_says_what_it_lacks():
    assert [f.hint for f in read("").findings] == [
        "Add the [adventure] table.",
        "Add the [rooms] table.",
    ]


def test_a_newer_format_is_refused():
    assert "Update" in only(read(HEADER + "format = 3\n[rooms.hall]").findings).hint


def test_a_large_file_that_is_wrong_throughout_reports_everything():
    rooms = "".join(f'[rooms.room-{n}]\nexits.up = "rom-{n}"\n' for n in range(1_500))
    findings = read(HALL + rooms).findings
    assert len(findings) == 1_500
    assert findings[0].hint == "Did you mean 'room-0'?"


def test_the_caret_stands_under_its_column_after_wide_characters():
    finding = only(read(HALL + 'exits.up = { name = "测试", to = "x" }').findings)
    assert str(finding).split("\n")[2].index("^") == 4 + (finding.column - 1) + 2
