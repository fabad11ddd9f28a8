"""What must have happened before a test can hold, and a queue of steps waiting on such needs."""

from collections import deque
from collections.abc import Callable, Mapping
from typing import NamedTuple

from msgspec import Struct

from rushlight.content.expressions import QUESTIONS, Expression, NameKind, compile_tree
from rushlight.content.grammar import Node, Value
from rushlight.dice.notation import Dice


class Fact(NamedTuple):
    """That an entry has come into play: a room entered, an item found, a var changed."""

    section: str
    id: str = ""


class AllOf(Struct, frozen=True):
    needs: tuple["Need", ...]


class AnyOf(Struct, frozen=True):
    needs: tuple["Need", ...]


Need = Fact | AllOf | AnyOf
NOTHING = AllOf(())

# These are false or 0 until their entry comes into play. Any other may have any answer.
_SETTLED = (
    "has",
    "count",
    "at",
    "visited",
    "clock",
    "full",
    "suffers",
    "knows",
    "present",
    "slain",
    "joined",
)


class Start:
    """The world before anything has happened, as a scope for expressions."""

    def __init__(self, vars: Mapping[str, Value]) -> None:
        self._vars = vars
        self._names: dict[str, tuple[NameKind, type]] = {
            name: ("var", type(value)) for name, value in vars.items()
        }

    def value(self, kind: NameKind, name: str) -> Value:
        return self._vars[name]

    def answer(self, question: str, subject: str) -> Value:
        return False if QUESTIONS[question][1] is bool else 0

    def roll(self, dice: Dice) -> int:
        return dice.lowest

    def need(self, test: Expression | None, outcome: bool = True) -> Need:
        """The least that it takes for a test to come out this way. It may well take more."""
        return NOTHING if test is None else self._need(test.tree, outcome)

    def _need(self, node: Node, outcome: bool) -> Need:
        if node.kind == "not":
            return self._need(node.parts[0], not outcome)
        if node.kind in ("and", "or"):
            parts = tuple(self._need(part, outcome) for part in node.parts)
            return AllOf(parts) if (node.kind == "and") == outcome else AnyOf(parts)
        changes: list[Need] = []
        if not self._gather(node, changes):
            return NOTHING
        return NOTHING if self._at_first(node) == outcome else AnyOf(tuple(changes))

    def _at_first(self, node: Node) -> Value:
        if node.kind == "name":
            return self._vars[str(node.value)]
        if node.kind == "call" and node.value in QUESTIONS:
            return False
        return bool(compile_tree(node, self._names, None, dice=True).evaluate(self))

    def _gather(self, node: Node, changes: list[Need]) -> bool:
        """Notes what could change a value. False if it can change all by itself."""
        name = str(node.value)
        if node.kind == "name":
            changes.append(Fact("vars", name))
            return name in self._vars
        if node.kind == "call" and name in QUESTIONS:
            changes.append(Fact(QUESTIONS[name][0], subject := str(node.parts[0].value)))
            # An enemy can be in a room that the hero never enters.
            return name in _SETTLED and "." not in subject
        return node.kind != "dice" and all(self._gather(part, changes) for part in node.parts)


class _Waiting(Struct):
    need: Need
    step: Callable[[], None] | None


class Agenda:
    """Facts only ever grow, so each step runs once and the work is linear in the adventure."""

    def __init__(self, discovered: Callable[[Fact], None]) -> None:
        self.facts: set[Fact] = set()
        self._discovered = discovered
        self._fresh: deque[Fact] = deque()
        self._waiting: dict[Fact, list[_Waiting]] = {}

    def learn(self, section: str, *ids: str) -> None:
        for id in ids:
            if id and (section, id) not in self.facts:
                self.facts.add(fact := Fact(section, id))
                self._fresh.append(fact)

    def met(self, need: Need) -> bool:
        if isinstance(need, Fact):
            return need in self.facts
        return (all if isinstance(need, AllOf) else any)(map(self.met, need.needs))

    def once(self, need: Need, step: Callable[[], None]) -> None:
        """Takes the step now, or as soon as its need is met."""
        if need is NOTHING or self.met(need):
            step()
        else:
            self._watch(need, _Waiting(need, step))

    def _watch(self, need: Need, waiting: _Waiting) -> None:
        if isinstance(need, Fact):
            self._waiting.setdefault(need, []).append(waiting)
        else:
            for part in need.needs:
                self._watch(part, waiting)

    def settle(self) -> None:
        while self._fresh:
            fact = self._fresh.popleft()
            self._discovered(fact)
            for waiting in self._waiting.pop(fact, ()):
                if (step := waiting.step) and self.met(waiting.need):
                    waiting.step = None
                    step()
