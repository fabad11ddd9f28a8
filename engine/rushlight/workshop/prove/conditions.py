"""Turning a writer's expressions into tests and amounts that say which keys they read."""

from collections.abc import Callable, Iterator, Mapping
from functools import cached_property
from typing import TYPE_CHECKING, Any

from msgspec import structs

from rushlight.content.expressions import QUESTIONS, Expression, NameKind, compile_tree
from rushlight.content.grammar import COMPARISONS, Node, Value
from rushlight.content.walking import models_in
from rushlight.dice.notation import Dice
from rushlight.workshop.prove.meanings import Meanings, Reading, Setting, fixed
from rushlight.workshop.prove.ops import Amount
from rushlight.workshop.prove.terms import (
    ALWAYS,
    DOWN,
    EITHER,
    MINUTE,
    UP,
    Check,
    Join,
    Question,
    Test,
    Trend,
    all_of,
    checks,
    join,
    negate,
    reads,
    unset,
)

if TYPE_CHECKING:
    pass

# The search does not follow these, so it tries a test on one both ways.
_UNFOLLOWED: tuple[str, ...] = ("hurt", "hero", "who", "foe", "item", "amount", "fighting", "light")
_UNFOLLOWED += ("foretold", "holding", "reeling", "lost", "armour", "spent")
_MOST_AT_ONCE = 100
_OF_TAGS = [name for name, (section, _) in QUESTIONS.items() if section == "tags"]
_MIRRORED = {"<": ">", "<=": ">=", ">": "<", ">=": "<=", "==": "==", "!=": "!="}


class _Asking:
    """The scope in which a part of an expression is evaluated."""

    def __init__(self, scene: Any, getters: Mapping[tuple[str, str], Callable[..., Any]]) -> None:
        self._scene, self._getters = scene, getters

    def value(self, kind: NameKind, name: str) -> Any:
        return self._getters[name, ""](self._scene)

    def answer(self, question: str, subject: str) -> Any:
        return self._getters[question, subject](self._scene)

    def roll(self, dice: Dice) -> int:
        return int(self._scene.roll(dice))


class Conditions(Meanings):
    def test(self, written: Expression | None, at: Setting, *, guard: bool = False) -> Test:
        """Before a `guard` the hero may defeat any enemies that make no other difference."""
        return ALWAYS if written is None else self._split(written.tree, True, at, guard)

    def asks(self, id: str, *questions: str) -> bool:
        """Whether any expression asks one of these about it."""
        asked = any((question, id) in self._asked for question in questions)
        return asked or (self._sweeps and "lies" in questions)

    @cached_property
    def _asked(self) -> set[tuple[str, str]]:
        if self._world.adventure.adventure.format == 1:
            return set()
        values = (
            value for model in models_in(self._world.adventure) for value in structs.astuple(model)
        )
        tests = (each for each in values if isinstance(each, Expression))
        # What clears the floor of a thing minds where it lies, as a test would.
        swept = (("lies", id) for id in self._swept)
        asked = (question for each in tests for question in each.questions)
        return {*swept, *((name, about.partition(".")[0]) for name, about, _ in asked)}

    def amount(self, written: Value | Expression, at: Setting) -> Value | Amount | None:
        """None if it rests on something that is not followed."""
        if not isinstance(written, Expression):
            return written
        tree = written.tree
        if tree.kind == "value" or (tree.kind == "negate" and tree.parts[0].kind == "value"):
            return tree.value if tree.kind == "value" else -int(tree.parts[0].value)
        whole = self._question(tree, at)
        if getattr(whole, "unknown", "") or any(
            leaf.value in _UNFOLLOWED and leaf.value not in self._vars
            for leaf, _ in _leaves(tree, UP)
        ):
            return None
        parts = tree.parts if tree.kind == "+" else (tree,)
        rising = all(part.kind in ("dice", "value") for part in parts)
        keys = tuple(key for key, _ in reads(whole))
        return Amount(self._getter(tree, at), keys, UP if rising else EITHER)

    def for_each(self, written: int | Expression, at: Setting) -> int | None:
        """What is added for each thing handled, if that is the same however many go at once."""
        if not (at.handling and isinstance(written, Expression)):
            return None
        if written.names != (("fact", "amount"),) or written.reads != {"fact"}:
            return None
        asking = (_Asking(None, {("amount", ""): lambda _, n=n: n}) for n in range(_MOST_AT_ONCE))
        totals = [int(written.evaluate(each)) for each in asking]
        return totals[1] if totals == [totals[1] * n for n in range(_MOST_AT_ONCE)] else None

    def _split(self, node: Node, truth: bool, at: Setting, guard: bool) -> Test:
        if node.kind == "not":
            return self._split(node.parts[0], not truth, at, guard)
        if node.kind in ("and", "or"):
            # Stopping early keeps `at('hall') and ...` from mattering in other rooms.
            parts = (self._split(part, truth, at, guard) for part in node.parts)
            return join((node.kind == "and") == truth, *parts)
        if node.kind == "value":
            return fixed(bool(node.value) == truth)
        if guard and node.kind in COMPARISONS and self._wants_peace(node, truth):
            return self.at_peace(at.here, fighters=False)
        if guard and truth and node.kind == "call" and node.value == "cleared":
            room = self._world.adventure.rooms[_asked(node)[1]]
            gone = ((kind, unset(("foes", kind, room.id))) for kind in self._kinds_in(room.id))
            return all_of(
                *(
                    test if kind in room.enemies else self.once_beaten(test, kind, room.id)
                    for kind, test in gone
                )
            )
        found = self._meaning(*_asked(node), at) if node.kind in ("name", "call") else None
        test = self._threshold(node, at) if node.kind in COMPARISONS else found
        if not isinstance(test, Check | Question | Join):
            test = self._question(node, at)
        return test if truth else negate(test)

    def _wants_peace(self, node: Node, truth: bool) -> bool:
        """Whether it comes to `enemies == 0`."""
        if [part.value for part in node.parts if part.kind != "value"] != [
            "enemies"
        ] or "enemies" in self._vars:
            return False
        ask = compile_tree(node, self._names, None, dice=False).evaluate
        return [
            ask(_Asking(None, {("enemies", ""): lambda _, n=n: n})) == truth for n in range(3)
        ] == [True, False, False]

    def _threshold(self, node: Node, at: Setting) -> Test | None:
        """A comparison with a plain number, as checks."""
        (side, other), sign = node.parts, str(node.kind)
        if side.kind == "value":
            side, other, sign = other, side, _MIRRORED[sign]
        if other.kind != "value" or type(bound := other.value) is not int:
            return None
        named = side.kind == "name" or (side.kind == "call" and side.value in QUESTIONS)
        read = self._meaning(*_asked(side), at) if named else None
        if not isinstance(read, Reading):
            return None
        if read.key == MINUTE:
            self.last_minute = max(self.last_minute, bound + 1)

        def at_least(least: int) -> Test | None:
            if read.some is not None and least <= 1:
                return read.some if least == 1 else ALWAYS
            return Check(read.key, least) if read.key else None

        reached, passed = at_least(bound), at_least(bound + 1)
        if sign in (">=", "<", ">", "<="):
            test = reached if sign in (">=", "<") else passed
        else:
            test = None if reached is None or passed is None else all_of(reached, negate(passed))
        return test if test is None or sign in (">=", ">", "==") else negate(test)

    def _getter(self, node: Node, at: Setting) -> Callable[[Any], Any]:
        evaluate, getters = compile_tree(node, self._names, None, dice=True).evaluate, {}
        for leaf, _ in _leaves(node, UP):
            meant = self._meaning(*_asked(leaf), at)
            name = str(leaf.value)
            blank = (QUESTIONS[name][1] if leaf.kind == "call" else self._names[name][1])()
            getters[_asked(leaf)] = (
                (lambda _, blank=blank: blank)
                if meant is None
                else meant.get
                if isinstance(meant, Reading)
                else meant.holds
            )
        return lambda scene: evaluate(_Asking(scene, getters))

    def _question(self, node: Node, at: Setting) -> Question | Join:
        trends: list[Trend] = []
        names, unknown, free, loose = set[str](), "", False, False
        for leaf, way in _leaves(node, UP):
            name, meant = str(leaf.value), self._meaning(*_asked(leaf), at)
            names.add("" if name in self._vars else name)
            if meant is None:
                unknown = unknown or ("" if name in _UNFOLLOWED else name)
            elif isinstance(meant, Reading):
                trends += [(key, way * sign) for key, sign in meant.trends]
            else:
                trends += [(key, way * sign) for key, sign in reads(meant)]
                free |= any(isinstance(c, Question) and c.free for c in checks(meant))
                loose |= any(isinstance(c, Question) and c.loose for c in checks(meant))
        free |= "hour" in names and self._any_hour
        self.hourly |= "hour" in names
        if names & {"minute", "day"}:
            bounds = [part.value for part in node.parts if type(part.value) is int]
            plain = len(bounds) == 1 and all(not part.parts for part in node.parts)
            last = (int(bounds[0]) + 1) * (1440 if "day" in names else 1) if plain else float("inf")
            self.last_minute = max(self.last_minute, last)
        get = self._getter(node, at)
        if names == {"rules"}:
            return fixed(get(None))
        if loose := loose or bool(unknown or (self._bad_dice and names.intersection(_UNFOLLOWED))):
            return Question(
                lambda s: s.guesses(node, bool(get(s))), tuple(trends), free, loose, unknown
            )
        return Question(lambda scene: bool(get(scene)), tuple(trends), free)


def _asked(node: Node) -> tuple[str, str]:
    about = str(node.parts[0].value) if node.kind == "call" else ""
    return str(node.value), about.lower() if node.value in _OF_TAGS else about


def _leaves(node: Node, way: int) -> Iterator[tuple[Node, int]]:
    """Each name and question in it, with the way that it must go for the whole to go that way."""
    kind = node.kind
    if kind == "name" or (kind == "call" and node.value in QUESTIONS):
        yield node, way
        return
    for n, part in enumerate(node.parts):
        against = kind in ("not", "negate") or kind in (("-", ">", ">=") if n else ("<", "<="))
        either = kind in ("*", "/", "%", "==", "!=") or node.value == "if"
        sign = EITHER if either else DOWN if against else UP
        yield from _leaves(part, way * sign)
