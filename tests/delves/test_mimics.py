"""The deeds that the mimic theme's prose invites have answers."""

import pytest

from rushlight.delves import Delve
from rushlight.delves.delve import Site
from rushlight.game.kernel.crawl import Settings
from rushlight.play.game import Game
from rushlight.play.start import load_world


def dealt(*path):
    """A game of the first delve that has this piece, and where the piece is."""
    for seed in range(200):
        delve = Delve("mimics", str(seed), 4)
        for placed in Site(delve).stock.placed:
            if placed.piece.path[: len(path)] == path:
                settings = Settings("1", quick=True, writer=True)
                return Game(load_world(delve.adventure()), settings), placed.where
    raise AssertionError(f"No delve has {path}.")


@pytest.mark.parametrize(
    ("line", "answer"),
    [
        ("feel crate", "Warm"),
        ("feel crane", "Cold"),
        ("ask crate to count to three", "'One,' says the crate"),
        ("salt crate", "sneezes"),
    ],
)
def test_the_chalked_advice_can_be_taken(line, answer):
    game, _ = dealt("entrances", "porch", "versions", 1)
    assert answer in game.send(line).text


def test_the_porter_says_what_he_wants_and_takes_it():
    game, link = dealt("locks", "porter")
    game.send("light torch")
    game.send(f"@go {link.near.id}")
    assert "footman's button" in game.send("tip chair").text
    game.send("@give gilt-button")
    assert "touches its hood" in game.send("tip chair").text


def test_the_journal_drops_a_question_once_another_clue_has_answered_it():
    delves = (Delve("mimics", str(seed), 1) for seed in range(9))
    delve = next(each for each in delves if "knows_grave" in each.adventure().vars)
    game = Game(load_world(delve.adventure()), Settings("1", quick=True, writer=True))
    game.send("@set knows_grave true")
    assert "Did she leave any word?" in game.send("journal").text
    game.send("@set knows_letter true")
    journal = game.send("journal").text
    assert "Mrs Ferrar is dead." in journal
    assert "Did she leave any word?" not in journal
