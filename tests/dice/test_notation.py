from collections import Counter

import pytest

from rushlight.dice.notation import DiceError, parse
from rushlight.dice.streams import faces


@pytest.mark.parametrize(
    ("text", "thrown", "total"),
    [
        ("d6", [4], 4),
        (" 2 D 6 + 1 ", [3, 5], 9),
        ("d%", [100], 100),
        ("4d6kh3", [1, 6, 2, 5], 13),
        ("4d6dl1", [1, 6, 2, 5], 13),
        ("2d6kl1", [6, 2], 2),
        ("2d20k", [7, 19], 19),
        ("3d6dh", [6, 2, 3], 5),
        ("d8-d4-1", [2, 4], -3),
        ("5", [], 5),
        ("d66", [3, 5], 35),
        ("1D666", [1, 6, 2], 162),
        ("2d66+1", [1, 2, 3, 4], 47),
        ("d066", [9], 9),
        ("d00", [100], 100),
        ("d6*10+d6", [3, 5], 35),
        ("2d6x10", [3, 5], 80),
        ("10 × 2d6 − 1", [3, 5], 79),
        ("(2d6+6)*5", [3, 5], 70),
        ("3d6!", [6, 2, 6, 6, 1, 3], 24),
        ("2d6!kh1", [6, 5, 2], 8),
        ("4d6d1", [1, 6, 2, 5], 13),
        ("4d6-L", [1, 6, 2, 5], 13),
        ("4d6 drop lowest", [1, 6, 2, 5], 13),
        ("4d6, keep the best 3", [1, 6, 2, 5], 13),
        ("4d6 keep 2 lowest + 1", [1, 6, 2, 5], 4),
        ("d20+3 with advantage", [7, 19], 22),
        ("d20 dis", [7, 19], 7),
    ],
)
def test_a_roll_gives_its_total_and_shows_every_die(text, thrown, total):
    left = iter(thrown)
    rolled = parse(text).roll(lambda count, _sides: [next(left) for _ in range(count)])
    assert rolled == (total, tuple(thrown))


@pytest.mark.parametrize(
    "text",
    ["", " ", "d", "2d", "d6+", "2d6 3", "d6d6d6", "0d6", "d0", "2d6kh3", "2d6dl2", "٢d٦", "2x"],
)
def test_what_is_not_notation_is_refused(text):
    with pytest.raises(DiceError):
        parse(text)


@pytest.mark.parametrize(
    "text",
    ["d6*d6", "(d6", "d6)", "d1!", "4dF!", "d66!", "(" * 5_000, "d6" + "*99999" * 3],
    ids=lambda text: text[:12],
)
def test_what_has_no_meaning_is_refused(text):
    with pytest.raises(DiceError):
        parse(text)


def test_fate_dice_show_what_they_are_worth():
    assert parse("4dF+2").roll(lambda *_: [1, 2, 3, 3]) == (3, (-1, 0, 1, 1))


def test_explosions_end():
    dice = parse("d6!")
    assert dice.roll(lambda count, sides: [sides] * count)[0] == dice.limits[1] == 66


def test_the_limits():
    assert parse("1000d10000").highest == 10_000_000
    for text in ("1001d6", "600d6+600d6", "9" * 5_000 + "d6"):
        with pytest.raises(DiceError, match="1,000 dice"):
            parse(text)
    with pytest.raises(DiceError, match="10,000 sides"):
        parse("d10001")


def test_a_stream_depends_on_seed_purpose_and_attempt_alone():
    throw = faces("1", "attack", 0, 20, 6)
    assert faces("1", "attack", 0, 3, 6) == throw[:3]
    for other in (("2", "attack", 0), ("1", "search", 0), ("1", "attack", 1)):
        assert faces(*other, 20, 6) != throw


def test_a_stream_is_fair():
    counts = Counter(face for attempt in range(600) for face in faces("1", "x", attempt, 10, 6))
    assert sorted(counts) == [1, 2, 3, 4, 5, 6]
    # Chi-squared with five degrees of freedom passes 20.5 once in a thousand.
    assert sum((count - 1000) ** 2 / 1000 for count in counts.values()) < 20.5
