import pytest

from content.samples import HALL, HEADER, only, pointed, read

ROOMS = "".join(f'[rooms.r{n}]\nname = "Room {n}"\n' for n in range(100))

# What follows [rooms.hall]; the line in it and the text that the error points at; its cause.
SLIPS = [
    ("name = “Hall”", 1, "“Hall”", "curly quotes"),
    ("name = ‘Hall’", 1, "‘Hall’", "curly quotes"),
    ("name = “The miller’s hall”", 1, "“The", "curly quotes"),
    ('name = "Hall”', 1, "”", "curly quotes"),
    ("items = [“torch”, “rope”]", 1, "“torch”", "curly quotes"),
    ('text = """\nDust.\n\nMore dust.', 1, '"""', "unclosed"),
    ("text = '''Dust.", 1, "'''", "unclosed"),
    ('text = """\nDust.\n[rooms.b]\ntext = """\n\nMud.\n"""', 1, '"""', "unclosed"),
    ('text = """Dust.\n[rooms.b]\ntext = """Mud."""', 1, '"""Dust', "unclosed"),
    ('text = "Dust.\nlit = true', 1, '"Dust', "unclosed"),
    ("text = 'Dust.\nlit = true", 1, "'Dust", "unclosed"),
    ('text = "Dust,\nand more dust."', 1, '"Dust', "unclosed"),
    ('items = ["torch"\nlit = true', 1, '["torch"', "unclosed"),
    ('items = [\n  "torch",\n', 1, "[", "unclosed"),
    ('exits.up = { to = "r1"\nlit = true', 1, "{ to", "unclosed"),
    ('enter = [\n  { say = "a" }\n  { say = "b" },\n]', 3, '{ say = "b"', "comma"),
    ('enter = [\n  { say = a },\n  { say = "b" },\n]', 2, "a }", "quotes"),
    ('enter = [\n  { say = "a },\n  { say = "b" },\n]', 2, '"a }', "unclosed"),
    ('enter = [{ say = "a" }', 1, "[{", "unclosed"),
    ("name = Hall", 1, "Hall", "quotes"),
    ("lit = True", 1, "True", "lower case"),
    ("lit =", 1, "", "quotes"),
    ("lit\u00a0= true", 1, "\u00a0", "no-break space"),
    ("lit: true", 1, ": true", "key = value"),
    ('text = "a "big" hall"', 1, 'big"', '\\"'),
    ('text = "C:\\dust"', 1, "ust", "backslash"),
    ("lit = true\nlit = false", 2, "lit", "twice: here and at a.toml:5:1"),
    ("[rooms.hall]\nlit = true", 1, "[rooms.hall]", "twice: here and at a.toml:4:8"),
    ("[rooms.great hall]", 1, "hall]", "no spaces"),
    ("[rooms.attic", 1, "", "header"),
    ("lit = true\nrooms.attic]\nlit = true", 2, "]", "key = value"),
]


@pytest.mark.parametrize(("slip", "line", "points_at", "cause"), SLIPS)
def test_a_slip_is_reported_where_it_starts_and_hides_no_later_mistake(
    slip, line, points_at, cause
):
    first, *later = read(f"{HALL}{slip}\n{ROOMS}exits.north = 'nowhere'\n").findings
    assert first.line == 4 + line
    assert pointed(first).startswith(points_at)
    assert cause in f"{first.message} {first.hint}"
    assert "'nowhere' is not defined" in only(later).message


@pytest.mark.parametrize(("slip", "line"), [slip[:2] for slip in SLIPS])
def test_a_slip_at_the_very_end(slip, line):
    assert only(read(HALL + slip.replace('"r1"', '"hall"')).findings).line == 4 + line


def test_an_unclosed_text_on_line_2_of_200():
    finding = only(read(f'[adventure]\nintro = """Once\nid = "a"\nstart = "r0"\n{ROOMS}').findings)
    assert (finding.line, finding.column) == (2, 9)


def test_curly_quotes_inside_text_are_only_text():
    assert read(HALL + 'name = "“Hall”, they’d say"').sound().rooms["hall"].name[0] == "“"


def test_a_file_too_broken_to_read_is_not_blamed_on_the_others():
    findings = read(
        a=HALL + 'exits.up = "loft"\nexits.down = "pit"\nenter = { say = "Hm.", when = "seen" }',
        b="[vars]\nseen = false\n[rooms.loft]\nat = " + "[" * 100 + "]" * 100,
    ).findings
    assert [(f.file, f.line) for f in findings] == [("a.toml", 6), ("b.toml", 4)]


@pytest.mark.parametrize(
    "deep",
    [
        "x = " + "[" * 70 + "]" * 70,
        "x = " + "[" * 100_000,
        "x = " + "{a=" * 5_000 + "1" + "}" * 5_000,
        "x" + ".a" * 70 + " = 1",
        "x" + ".a" * 50_000 + " = 1",
        "[x" + ".a" * 50_000 + "]",
    ],
    ids=len,
)
def test_the_nesting_limit(deep):
    finding = only(read(HALL + deep).findings)
    assert finding.line == 5
    assert "nesting limit of 64" in finding.message
    assert len(str(finding)) < 400


def test_effects_nested_up_to_the_limit_load():
    effect = "{ if = true, then = " * 60 + '{ say = "Deep." }' + " }" * 60
    assert read(f"{HALL}enter = {effect}").findings == []


def test_a_huge_number():
    assert only(read(HEADER + "hour = " + "9" * 5_000).findings).line == 4


def test_a_nul_in_text_is_not_taken_for_a_reported_error():
    assert read(HALL + 'items = ["\\u0000"]').findings
