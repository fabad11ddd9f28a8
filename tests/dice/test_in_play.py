"""Notation in tables, in amounts and at the prompt."""

import pytest

from rushlight.content.files import Files
from rushlight.content.load import read_adventure
from rushlight.workshop.check.tables import table_findings
from rushlight.workshop.prove import prove
from tabletop import Table, world

DIGITS = [f"{tens}1-{tens}6" for tens in range(1, 7)]


def text(format, body):
    header = f'[adventure]\nformat = {format}\nid = "t"\nstart = "start"\n'
    return f"{header}[rooms.start]\nlit = true\n{body}"


def table(format, dice, rolls):
    rows = ", ".join(f'{{ roll = "{roll}", text = "x" }}' for roll in rolls)
    toml = text(format, f'[tables.t]\ndice = "{dice}"\nrows = [{rows}]')
    return read_adventure(Files({"t.toml": toml})).sound().tables["t"]


@pytest.mark.parametrize(
    ("format", "dice", "rolls", "sides"),
    [
        (1, "d66", DIGITS, [6, 6]),
        (2, "d66", DIGITS, [6, 6]),
        (1, "d66", ["11-36", "41-66"], [6, 6]),
        (1, "d66", ["1-10", "11-66"], [66]),
        (1, "1D666", ["300-", "301+"], [666]),
        (2, "d66", ["36-", "41+"], [6, 6]),
        (2, "d066", ["1-10", "11-66"], [66]),
        (2, "d4*10", ["10", "20", "30-40"], [4]),
        (2, "d6!", ["1-5", "7+"], [6]),
        (2, "4dF", ["-4--1", "0", "1+"], [3]),
    ],
)
def test_rows_need_cover_only_what_the_dice_can_give(format, dice, rolls, sides):
    read = table(format, dice, rolls)
    assert [term.sides for term in read.dice.terms] == sides
    assert table_findings(read) == []


@pytest.mark.parametrize(
    ("dice", "rolls", "said"),
    [
        ("d66", ["11-16", "22-66"], "covers 21."),
        ("d66", ["11-16", "17-20", "21-66"], "never be rolled"),
        ("d6!", ["1-12"], "covers 13 to 66."),
    ],
)
def test_a_true_gap_or_an_idle_row_is_found(dice, rolls, said):
    [finding] = table_findings(table(2, dice, rolls))
    assert said in finding.message


@pytest.mark.parametrize(
    ("format", "amount", "faces", "gained"),
    [
        (1, "d66", [9], 9),
        (2, "d66", [3, 5], 35),
        (2, "d6*10+d6", [3, 5], 35),
        (2, "2d6x10 + 1", [3, 5], 81),
        (2, "2d6 × 10", [3, 5], 80),
        (2, "d% / 2", [50], 25),
        (2, "d6! + 1", [6, 6, 2], 15),
        (2, "4dF + 4", [1, 2, 3, 3], 5),
        (2, "4d6d1", [1, 2, 3, 3], 8),
    ],
)
def test_amounts(format, amount, faces, gained):
    game = Table(text(format, f'actions.dig.do = [{{ ivory = "{amount}" }}]'))
    before, left = game.state.ivory, iter(faces)
    game.game.crawl.roller.source = lambda throw: [next(left) for _ in range(throw.number)]
    game.send("dig")
    assert game.state.ivory - before == gained


@pytest.mark.parametrize(
    ("typed", "faces", "total"),
    [
        ("d66", [3, 5], 35),
        ("2d6!", [6, 1, 2], 9),
        ("4dF", [1, 1, 2, 3], -1),
        ("2d6*10", [1, 2], 30),
    ],
)
def test_the_roll_command(typed, faces, total):
    game, left = Table(text(2, "")), iter(faces)
    game.game.crawl.roller.source = lambda throw: [next(left) for _ in range(throw.number)]
    assert f"= {total}\n" in game.game.send(f"roll {typed}").text + "\n"


@pytest.mark.parametrize(("dice", "winning"), [("d66", "35"), ("2d6!", "20"), ("4dF", "-3")])
def test_the_prover_finds_a_win_that_needs_one_total(dice, winning):
    others = f'{{ roll = "{int(winning) - 1}-" }}, {{ roll = "{int(winning) + 1}+" }}'
    body = f"""actions.try-luck.do = [{{ roll = "t" }}]
    [tables.t]
    dice = "{dice}"
    rows = [{{ roll = "{winning}", do = [{{ end = "won" }}] }}, {others}]
    [endings.won]
    win = true
    text = "Won."
    """
    assert prove(world(text(2, body))).winnable
