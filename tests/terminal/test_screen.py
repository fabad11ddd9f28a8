"""The real program in a pseudo-terminal."""

import sys

import pytest
from rich.cells import cell_len

from programs import Terminal, frames
from tabletop import ASSAY_OFFICE, HEADER

CELL = f"""{HEADER}
[rooms.start]
name = "[b]Cell[/b] :fire:"
text = "A red \\u001b[31m\\u001b]0;owned\\u0007wall. It’s a café."
lit = true
safe = true
items = ["rope"]
exits.north = "yard"
[rooms.yard]
name = "Yard"
text = "Weeds."
safe = true
"""
# The same program, with a wall clock that leaps an hour when it gets a signal.
LEAPING = [
    sys.executable,
    "-c",
    "import signal, sys, time; real, leap = time.monotonic, [0];"
    "signal.signal(signal.SIGUSR1, lambda *_: leap.append(3600));"
    "import rushlight.sitting.clock as s; s.now = lambda: real() + sum(leap);"
    "from rushlight.cli import main; sys.exit(main())",
]


@pytest.fixture
def cell(tmp_path):
    path = tmp_path / "cell.toml"
    path.write_text(CELL, encoding="utf-8")
    return path


def start(path, *more, **how):
    return Terminal("play", path, "--quick", "--seed", 1, *more, **how).ready()


def test_a_number_a_completion_and_plain_words_all_work(cell):
    term = start(cell)
    assert " 1 Take the coil of rope" in term.lines
    assert "Stamina" in term.lines[term.screen.cursor.y - 1]
    assert "> take rope" in term.enter("1").lines
    term.child.send("light t\t")
    term.until(lambda: term.screen.cursor.x == len("> light torch")).child.send("\r")
    term.until("Light 60 min").enter("Walk to the NORTH")
    assert "Weeds." in term.lines
    assert "Yard" in term.enter("map").text.rpartition("> map")[2]


@pytest.mark.parametrize("columns", [40, 80, 160])
def test_the_sheet_lines_up_at_any_width_whatever_the_name(cell, columns):
    term = start(cell, "--name", "测试 [/bold]{0}:fire:", columns=columns, rows=50)
    card = [line for line in term.lines if line[:1] in ("╭", "│", "╰")]
    assert "测试 [/bold]{0}:fire:" in card[1]
    assert len({cell_len(line) for line in card}) == 1
    assert "[b]Cell[/b] :fire:" in term.text
    assert b"\x1b]0;" not in term.raw


def test_an_ascii_locale_and_no_color(cell):
    term = start(cell, LC_ALL="C", NO_COLOR="1").enter("map").enter("sheet")
    assert term.raw.isascii()
    assert b"It's a cafe." in term.raw
    assert {char.fg for row in term.screen.buffer.values() for char in row.values()} == {"default"}


def test_ctrl_c_clears_the_line_and_then_leaves_with_the_run_saved(cell, tmp_path):
    term = start(cell, "--save", tmp_path / "run.jsonl").enter("take rope")
    term.child.send("half a thought")
    term.until("half a thought").child.sendintr()
    term.ready().child.sendintr()
    assert term.exit_status() == 0
    assert "rope" in frames("resume", tmp_path / "run.jsonl")[0]["status"]["items"]


def test_a_resize_redraws_and_ctrl_d_leaves_and_history_persists(cell):
    term = start(cell).enter("examine rope")
    term.resize(40, 24)
    assert "Fifty feet" in term.enter("x rope").text
    term.child.sendeof()
    assert term.exit_status() == 0
    later = start(cell).enter("look")
    later.child.send("\x1b[A\x1b[A")
    later.until("> x rope")


def test_a_light_dies_at_an_idle_prompt_once_and_typed_text_is_kept(cell):
    term = start(cell, "--light", "real", command=LEAPING)
    term.enter("light torch").enter("north").until("Light 59:5")
    term.child.send("exami")
    term.until("> exami").child.kill(pytest.importorskip("signal").SIGUSR1)
    term.until("Dark").until(lambda: term.lines[term.screen.cursor.y].startswith("> exami"))
    term.child.send("ne me\r")
    term.until("> examine me").ready()
    assert term.raw.count(b"goes out") == 1


def test_plain_play_also_speaks_up_when_idle_and_ctrl_c_leaves_it(cell):
    term = start(cell, "--light", "real", "--plain", command=LEAPING)
    term.child.send("light torch\r")
    term.until("Light 60 min").ready().child.send("take ro")
    term.until("take ro").child.kill(pytest.importorskip("signal").SIGUSR1)
    term.until("goes out").child.send("pe\r")
    term.until("You take the coil of rope").child.sendintr()
    assert term.exit_status() == 0


def test_watch_reloads_keeps_the_place_and_survives_a_broken_edit(cell):
    term = start(cell, "--watch").enter("light torch").enter("north")
    cell.write_text(CELL + 'exits.east = "nowhere"\n', encoding="utf-8")
    term.until('exits.east = "nowhere"').until("last good version")
    cell.write_text(CELL.replace("Weeds.", "Roses."), encoding="utf-8")
    term.until("Roses.").enter("@give lantern")
    assert "You gain a lantern." in term.lines


def test_the_menu_starts_a_game_and_then_offers_to_continue_it():
    term = Terminal().until("New game")
    for question in ("Which adventure?", "Which rules?", "Choose your background"):
        term.child.send("\r")
        term.until(question)
    term.enter("quick").child.send("quit\r")
    assert term.exit_status() == 0
    again = Terminal().until("Continue: ")
    again.child.send("\r")
    again.until("What do you do?")


def test_a_dumb_terminal_gets_plain_play(cell):
    term = start(cell, TERM="dumb")
    assert "1. Take the coil of rope" in term.lines
    assert b"\x1b" not in term.raw


def test_the_assay_office_by_the_long_way():
    term = start(ASSAY_OFFICE, "--writer")
    term.enter("take torch and light it").enter("n").enter("take weight").enter("balance scales")
    term.enter("@dice" + " 6" * 200).enter("east")
    term.enter("attack")
    while b"The fight is over" not in term.raw:
        assert "Type the number" not in term.enter("").text
    term.enter("down").enter("pry garnet").enter("roll").enter("east")
    term.enter("wait").enter("wait").enter("wait").enter("light torch")
    term.enter("north").enter("take ledger")
    term.enter("go to porch").enter("leave")
    assert "You have won." in term.text
    for seen in (b"oozes", b"You gain a garnet", b"Your torch goes out"):
        assert seen in term.raw
