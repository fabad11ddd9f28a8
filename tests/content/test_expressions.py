import pytest

from rushlight.content.expressions import MAX_NUMBER, compile_expression
from rushlight.content.grammar import ExpressionError

VALUES = {"n": 7, "yes": True, "mood": "calm"}
NAMES = {name: ("var", type(value)) for name, value in VALUES.items()}


class Scope:
    def value(self, kind, name):
        return VALUES[name]

    def answer(self, question, subject):
        return subject == "rope"

    def roll(self, dice):
        return dice.highest


def evaluate(text, dice=True):
    return compile_expression(text, NAMES, None, dice=dice).evaluate(Scope())


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("1 + 2 * 3", 7),
        ("(1 + 2) * 3", 9),
        ("10 - 3 - 2 + 1", 6),
        ("-n / 2", -4),
        ("n % 4", 3),
        ("n / 0 + n % 0", 0),
        ("min(n, 3, 5) + max(1, 2)", 5),
        ("2d6 + 4D6kh3 + 2d8dl1", 38),
        ("999999999 * 999999999", MAX_NUMBER),
        ("not yes or n >= 7 and mood == 'calm'", True),
        ("not n == 7", False),
        ("yes AND NOT False", True),
        ("has('rope') and not has(\"pole\")", True),
        ("tagged('Rope')", True),
        ("+".join("1" * 1000), 1000),
        ("1" + "+2-1" * 40, 41),
    ],
    ids=lambda each: str(each)[:30],
)
def test_values(text, value):
    assert evaluate(text) == value


@pytest.mark.parametrize(
    ("text", "at", "says"),
    [
        ("", 0, "stops short"),
        ("(n > 1", 6, "stops short"),
        ("n = 1", 2, "=="),
        ("yes && yes", 4, "'and'"),
        ("!yes", 0, "'not'"),
        ("has(‘rope’)", 4, "straight quotes"),
        ("n > 1.5", 5, "whole"),
        ("n and yes", 0, "is a number"),
        ("mood < 'x'", 0, "is text"),
        ("n == 'x'", 5, "is text"),
        ("1 < n < 9", 2, "true or false"),
        ("has(rope)", 0, "in quotes"),
        ("hsa('rope')", 0, "Did you mean 'has'?"),
        ("min(1)", 0, "two numbers"),
        ("1001d6", 0, "1,000 dice"),
        ("1" * 10, 0, "nine digits"),
        ("n" + " " * 2_000, 0, "2,000 characters"),
        ("__import__('os')", 0, "no function"),
        ("mood.upper()", 4, "no dots"),
    ],
    ids=lambda each: str(each)[:30],
)
def test_mistakes(text, at, says):
    with pytest.raises(ExpressionError) as caught:
        evaluate(text)
    assert caught.value.at == at
    assert says in f"{caught.value} {caught.value.hint}"


@pytest.mark.parametrize(
    "text",
    ["(" * 900 + "1" + ")" * 900, "-" * 1999 + "1", "not " * 400 + "yes", "1" + "+1-1" * 490],
    ids=len,
)
def test_depth_is_refused_before_python_runs_out_of_stack(text):
    with pytest.raises(ExpressionError, match="nesting limit"):
        evaluate(text)


def test_a_test_cannot_roll_dice():
    with pytest.raises(ExpressionError, match="cannot roll"):
        evaluate("d6 > 3", dice=False)
