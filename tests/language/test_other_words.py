"""Other words for what is on offer: what is done, what is asked about, and what never is."""

import pytest

from heroes import arena, veteran
from rushlight.language.completion import complete

MILL = """
[adventure]
format = 2
id = "test"
start = "start"
[rooms.start]
lit = true
safe = true
text = "A river runs under a tree."
people = ["nan"]
features.lever = { text = "Iron.", aliases = ["handle"] }
features.wheel.text = "Oak."
actions.lever = { say = ["pull lever"], do = [{ ivory = 1 }] }
actions.rig = { label = "Rig a rope", say = ["rig rope"], do = [{ ivory = 2 }] }
actions.tap = { say = ["turn on sluice"], do = [{ ivory = 4 }] }
actions.leap = { label = "Leap into the race", say = ["leap race"], do = [{ end = "drowned" }] }
actions.secret = { say = ["spin wheel"], listed = false, do = [{ ivory = 8 }] }
[people.nan]
greeting = "Mind my apprentice, Pim."
topics.pim = { do = [{ ivory = 16 }] }
topics.candles = { label = "Ask Nan who makes the candles", do = [{ ivory = 32 }] }
[endings.drowned]
"""


@pytest.fixture
def mill(sit):
    return veteran(sit(MILL), items={}, ivory=0)


@pytest.mark.parametrize(
    ("line", "gain"),
    [
        ("yank lever", 1),
        ("I carefully tug on the handle", 1),
        ("pull the levre", 1),
        ("use the lever", 1),
        ("tie the rope across the river", 2),
        ("switch on the sluice", 4),
        ("ask her about the apprentice", 16),
        ("who makes the candles?", 32),
        ("nan, where do the candles come from?", 32),
    ],
)
def test_one_clear_match_is_done_and_shown(mill, line, gain):
    assert "(" in mill.do(line)
    assert mill.state.ivory == gain


@pytest.mark.parametrize(
    "line",
    [
        *("don't pull the lever", "do not yank lever", "I won't pull lever", "never rig rope"),
        *("I'd rather not pull the lever", "leave the lever alone", "avoid the lever"),
        *("pull lever?", "should I pull the lever", "what happens if I pull the lever?"),
        *("is it safe to leap into the race?", "why pull the lever", "what does the lever do?"),
        *("push lever", "untie the rope", "turn off the sluice", "turn the sluice off"),
        *("pull the wheel", "pull the tree", "pull anything but the lever", "look at the lever"),
        *("pull the wheel by the lever", "don't pull lever and rig rope", "stop pulling the lever"),
    ],
)
def test_a_denial_a_question_an_opposite_or_another_thing_is_never_the_deed(mill, line):
    mill.send(line)
    assert (mill.state.ivory, mill.status.round, mill.frame.ending) == (0, 0, None)


@pytest.mark.parametrize(("answer", "ended"), [("yes", True), ("1", True), ("no", False)])
def test_a_dangerous_match_is_asked_about(mill, answer, ended):
    mill.refuse("jump into the race")
    assert mill.commands == ["leap race"]
    mill.do(answer)
    assert bool(mill.frame.ending) == ended


def test_a_doubtful_match_is_asked_about(mill):
    mill.refuse("frobnicate the sluice")
    mill.do("y")
    assert mill.state.ivory == 4


@pytest.mark.parametrize(
    "line", ["spin", "spni wheel", "twirl wheel", "use wheel", "wheel", "x wheel"]
)
def test_no_guess_finds_or_names_what_is_unlisted(mill, line):
    frame = mill.send(line)
    assert mill.state.ivory == 0
    assert "spin wheel" not in (frame.text + str(mill.commands)).lower() or line == "spin"
    assert not complete(mill.crawl, "spin", mill.crawl.choices())


def test_what_is_unlisted_works_when_typed(mill):
    mill.do("I spin the wheel hard")
    assert mill.state.ivory == 8


def test_a_question_with_no_topic_lists_the_topics_and_rolls_nothing(mill):
    mill.do("talk to nan")
    mill.refuse("ask nan why she ran")
    assert mill.commands == ["ask about pim", "ask about candles"]


def test_try_never_swaps_in_an_enemy_that_was_not_named(sit):
    table = veteran(sit(arena("wolf")))
    table.do("n", "try climb a tree")
    assert table.state.challenge.kind == "venture"


def test_a_reaction_is_reached_by_its_own_sense_only(sit):
    table = veteran(sit(arena("wolf", mood="ambush")))
    table.do("n")
    for line in ("take all", "blow out the candle", "don't dodge the wolf?", "take the potion"):
        table.send(line)
        assert not any(
            ids[0] in ("react", "take_it") for ids in getattr(table.game.turn, "commands", ())
        )
    table.do("sidestep the wolf")
    assert table.game.turn.commands == (("react", "dodge"),)


@pytest.mark.parametrize(("line", "gain"), [("rig", 2), ("turn on", 4), ("pull", 1)])
def test_the_start_of_a_label_or_a_phrase_picks_it(mill, line, gain):
    mill.do(line)
    assert mill.state.ivory == gain
