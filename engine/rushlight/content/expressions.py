"""Expressions: type-checked at load and compiled to closures that can only question a Scope."""

import operator
from collections.abc import Callable, Mapping
from functools import reduce
from typing import Any, Literal, Protocol

from msgspec import Struct

from rushlight.content.grammar import CHOOSING, COMPARISONS, ExpressionError, Node, Value, parse
from rushlight.content.text import suggest
from rushlight.dice import notation

MAX_NUMBER = 999_999_999
TYPE_NAMES: dict[type, str] = {bool: "true or false", int: "a number", str: "text"}

_TYPE_HINTS: dict[type, str] = {
    bool: "Compare it with something, as in x > 0, and join tests with 'and' or 'or'.",
    int: "Only numbers can be added up, put in order or compared with a number.",
    str: "Put text in single quotes, as in mood == 'calm'.",
}

NameKind = Literal["var", "stat", "number", "input", "fact"]
Names = Mapping[str, tuple[NameKind, type]]

# What any expression may ask about the game. A writer's own var of the same name wins.
FACTS: dict[str, type] = {
    "round": int,  # crawling rounds played
    "minute": int,  # game minutes since the start
    "hour": int,  # the hour of the day, 0 to 23
    "day": int,  # 1 on the first day
    "visits": int,  # times the hero has entered this room, counting this one
    "ivory": int,
    "light": int,  # minutes left on the burning light
    "dark": bool,  # the hero cannot see
    "asleep": bool,  # time is passing while the hero sleeps
    "hurt": bool,  # the hero is injured
    "spent": bool,  # the hero has a third of their Stamina or HP, or is one stress from trauma
    "armour": int,  # what the hero wears, from 0 for none to 3 for heavy
    "enemies": int,  # hostile enemies in this room
    "allies": int,  # companions and hirelings with the hero
    "rules": str,  # the bundled ruleset in play, or the one that a house's pack was forked from
    "hero": str,  # the hero's name
    "who": str,  # the name of the one in the party whom this is about
    "foe": str,  # the enemy that this is about, as in "the jackdaw"
    "item": str,  # the item that this is about, as in "the torch"
    "amount": int,  # the damage dealt or taken, or how many of the item
    "dropping": bool,  # the item is going on the floor, and not to or into anything
    "fighting": bool,
    "foretold": bool,  # an enemy's move is about to land
    "holding": bool,  # the hero holds the ground, such as a doorway
    "laden": bool,  # the enemy that this is about carries something that it stole
    "reeling": bool,  # the enemy that this is about still stands, with half its Stamina or less
}
# Each takes one id in quotes: the section it comes from, and the type of the answer.
QUESTIONS: dict[str, tuple[str, type]] = {
    "has": ("items", bool),
    "count": ("items", int),
    "tagged": ("tags", bool),  # a carried item, condition, ability or companion has the tag
    "at": ("rooms", bool),
    "inside": ("areas", bool),
    "visited": ("rooms", bool),
    "cleared": ("rooms", bool),  # no enemy is in that room
    "clock": ("clocks", int),
    "full": ("clocks", bool),
    "suffers": ("conditions", bool),
    "knows": ("abilities", bool),
    "present": ("enemies", bool),
    "slain": ("enemies", int),
    "joined": ("companions", bool),
    "lost": ("companions", bool),  # dead, left behind, or gone for good
    "open": ("exits", bool),  # 'room.direction' is not locked
    "here": ("people", bool),
    "located": ("people", bool),  # 'person.room'
    "follows": ("people", bool),
    "lies": ("items", bool),  # it is on the floor of this room
    "stowed": ("items", bool),  # it is in something in this room that `holds`
    "count_stowed": ("items", int),
    "against": ("enemies", bool),  # the enemy that this is about is of that kind
    "against_tagged": ("tags", bool),  # the enemy that this is about has the tag
    "facing": ("tags", bool),  # a hostile enemy here has the tag
    "using": ("items", bool),  # that is the item that this is about
    "toward": ("rooms", bool),  # the hero is leaving for that room
    "did": ("deeds", bool),  # the hero did that before this adventure began
}
# These ask about the hero's room, unless they name another: 'rope.hall'.
OF_ANY_ROOM = ("present", "lies", "stowed", "count_stowed")
# Every other fact and question came with format 2.
FORMAT_1_NAMES = frozenset(
    """round minute hour day visits ivory light dark asleep hurt enemies allies
    has count tagged at visited cleared clock full suffers knows present slain joined open
    """.split()  # noqa: SIM905
)
_SUMS: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": lambda a, b: a // b if b else 0,
    "%": lambda a, b: a % b if b else 0,
    "min": min,
    "max": max,
}
_TESTS = dict(
    zip(
        COMPARISONS,
        (operator.eq, operator.ne, operator.lt, operator.le, operator.gt, operator.ge),
        strict=True,
    )
)


class UndeclaredError(ExpressionError):
    def __init__(self, name: str, at: int) -> None:
        hint = "Declare it under [vars], or quote it if it is text."
        super().__init__(f"The var '{name}' is used but not declared.", at, hint)
        self.name = name


class Scope(Protocol):
    def value(self, kind: NameKind, name: str) -> Value: ...

    def answer(self, question: str, subject: str) -> Value: ...

    def roll(self, dice: notation.Dice) -> int: ...


Compiled = Callable[[Scope], Any]


class Expression(Struct, frozen=True):
    text: str
    tree: Node
    gives: type
    evaluate: Compiled
    names: tuple[tuple[NameKind, str], ...] = ()
    questions: tuple[tuple[str, str, int], ...] = ()
    """Each question asked: its name, the id it is about, and where that stands in the text."""
    reads: frozenset[str] = frozenset()
    """The kinds of name that it uses, with `question` if it asks any and `dice` if it rolls."""

    def __str__(self) -> str:
        return self.text


def subjects(question: str, subject: str) -> list[tuple[str, str]]:
    """The section and id of each entry that a question names."""
    section = QUESTIONS[question][0]
    if question != "located" and not (question in OF_ANY_ROOM and "." in subject):
        return [(section, subject)]
    id, _, room = subject.partition(".")
    return [(section, id), ("rooms", room)]


def constant(value: Value) -> Expression:
    text = str(value).lower() if isinstance(value, bool) else repr(value)
    return Expression(text, Node("value", 0, value), type(value), lambda _: value)


def bounded(number: int) -> int:
    return number if abs(number) <= MAX_NUMBER else MAX_NUMBER if number > 0 else -MAX_NUMBER


def compile_expression(text: str, names: Names, wanted: type | None, *, dice: bool) -> Expression:
    """Raises ExpressionError. `dice` says whether the expression may roll."""
    return compile_tree(parse(text), names, wanted, dice=dice, text=text)


def compile_tree(
    tree: Node, names: Names, wanted: type | None, *, dice: bool, text: str = ""
) -> Expression:
    """The same for a parsed expression, or for one part of it."""
    compiler = _Compiler(names, dice)
    evaluate, gives = compiler.node(tree)
    if wanted:
        _expect(tree, gives, wanted)
    read, asked = tuple(compiler.read), tuple(compiler.asked)
    return Expression(text, tree, gives, evaluate, read, asked, frozenset(compiler.reads))


def _expect(node: Node, gives: type, wanted: type) -> None:
    if gives is not wanted:
        what = f"'{node.value}'" if node.kind in ("name", "call", "value") else "This"
        message = f"{what} is {TYPE_NAMES[gives]}, but {TYPE_NAMES[wanted]} is needed here."
        raise ExpressionError(message, node.at, _TYPE_HINTS[wanted])


def _joined(parts: list[Compiled], join: Callable[[Compiled, Compiled], Compiled]) -> Compiled:
    """By halves, so that a long chain cannot exhaust Python's stack."""
    if len(parts) == 1:
        return parts[0]
    half = len(parts) // 2
    return join(_joined(parts[:half], join), _joined(parts[half:], join))


def _both(left: Compiled, right: Compiled) -> Compiled:
    return lambda scope: left(scope) and right(scope)


def _either(left: Compiled, right: Compiled) -> Compiled:
    return lambda scope: left(scope) or right(scope)


class _Compiler:
    def __init__(self, names: Names, dice: bool) -> None:
        self._names = names
        self._dice = dice
        self.read: list[tuple[NameKind, str]] = []
        self.asked: list[tuple[str, str, int]] = []
        self.reads: set[str] = set()

    def node(self, node: Node) -> tuple[Compiled, type]:
        match node.kind:
            case "value":
                return (lambda _: node.value), type(node.value)
            case "dice":
                return self._roll(node), int
            case "name":
                return self._name(node)
            case "call":
                return self._call(node)
            case "not":
                (inner,) = self._parts(node, bool)
                return (lambda scope: not inner(scope)), bool
            case "negate":
                (inner,) = self._parts(node, int)
                return (lambda scope: -inner(scope)), int
            case "and" | "or":
                join = _both if node.kind == "and" else _either
                return _joined(self._parts(node, bool), join), bool
            case sign if sign in _TESTS:
                return self._comparison(node), bool
            case sign:
                return self._sum(node, sign), int

    def _parts(self, node: Node, wanted: type) -> list[Compiled]:
        parts = []
        for part in node.parts:
            compiled, gives = self.node(part)
            _expect(part, gives, wanted)
            parts.append(compiled)
        return parts

    def _roll(self, node: Node) -> Compiled:
        if not self._dice:
            hint = "Dice belong in amounts and random tables."
            raise ExpressionError("This expression cannot roll dice.", node.at, hint)
        dice = notation.parse(str(node.value))
        self.reads.add("dice")
        return lambda scope: scope.roll(dice)

    def _name(self, node: Node) -> tuple[Compiled, type]:
        name = str(node.value)
        if name not in self._names:
            raise UndeclaredError(name, node.at)
        kind, gives = self._names[name]
        self.read.append((kind, name))
        self.reads.add(kind)
        return (lambda scope: scope.value(kind, name)), gives

    def _call(self, node: Node) -> tuple[Compiled, type]:
        name = str(node.value)
        if name in _SUMS:
            if len(node.parts) < 2:
                raise ExpressionError(f"{name}() needs two numbers or more.", node.at)
            return self._sum(node, name), int
        if name == "if":
            return self._choice(node)
        if name not in QUESTIONS:
            hint = suggest(name, [*QUESTIONS, "min", "max", "if"])
            raise ExpressionError(f"There is no function '{name}'.", node.at, hint)
        if [(part.kind, type(part.value)) for part in node.parts] != [("value", str)]:
            hint = f"Write {name}('some-id')."
            raise ExpressionError(f"{name}() takes one id, in quotes.", node.at, hint)
        subject = str(node.parts[0].value)
        if name == "located" and "." not in subject:
            hint = "Write located('person.room')."
            raise ExpressionError("located() takes a person and a room.", node.at, hint)
        if QUESTIONS[name][0] == "tags":
            subject = subject.lower()
        self.asked.append((name, subject, node.parts[0].at))
        self.reads.add("question")
        return (lambda scope: scope.answer(name, subject)), QUESTIONS[name][1]

    def _choice(self, node: Node) -> tuple[Compiled, type]:
        if len(node.parts) != 3:
            raise ExpressionError("if() takes a test and two values.", node.at, CHOOSING)
        (test, asks), (then, gives), (otherwise, other) = map(self.node, node.parts)
        _expect(node.parts[0], asks, bool)
        if other is not gives:
            message = f"This is {TYPE_NAMES[other]}, but the other value is {TYPE_NAMES[gives]}."
            raise ExpressionError(message, node.parts[2].at, CHOOSING)
        return (lambda scope: then(scope) if test(scope) else otherwise(scope)), gives

    def _comparison(self, node: Node) -> Compiled:
        (left, gives), (right, other) = map(self.node, node.parts)
        if node.kind not in ("==", "!="):
            _expect(node.parts[0], gives, int)
        _expect(node.parts[1], other, gives)
        test = _TESTS[node.kind]
        if node.parts[1].kind == "value":
            fixed = node.parts[1].value
            return lambda scope: test(left(scope), fixed)
        return lambda scope: test(left(scope), right(scope))

    def _sum(self, node: Node, sign: str) -> Compiled:
        parts, combine = self._parts(node, int), _SUMS[sign]
        if len(parts) == 2:
            left, right = parts
            return lambda scope: bounded(combine(left(scope), right(scope)))
        return lambda scope: bounded(reduce(combine, [part(scope) for part in parts]))
