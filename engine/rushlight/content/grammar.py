"""The syntax of expressions: text to a tree. Nothing here or later hands text to Python."""

import re
from functools import lru_cache

from msgspec import Struct

from rushlight.dice import notation

MAX_LENGTH = 2_000
MAX_DEPTH = 64

Value = bool | int | str

_TOKEN = re.compile(
    r"""\s*(?:(?P<dice>(?:\d*[dD](?:\d+|%(?!\s*[\w(])|%(?=x\d))|\d+[dD][fF])(?:!(?!=))?
        (?:(?:k[hl]?|d[hl])\d*|d\d+)?(?:!(?!=))?(?:(?:x|\s*×\s*|\s+x\s*)\d+)?(?!\w))
    |(?P<number>\d+\b)|(?P<name>[^\W\d]\w*)
    |(?P<text>'[^']*'|"[^"]*")|(?P<sign>[=!<>]=|[-+*/%<>(),])|(?P<other>\S))""",
    re.VERBOSE,
)
COMPARISONS = ("==", "!=", "<", "<=", ">", ">=")
_NOT, _NEGATE = 3, 7
_BINDING = {"or": 1, "and": 2, **dict.fromkeys(COMPARISONS, 4), "+": 5, "-": 5}
_BINDING |= dict.fromkeys("*/%", 6)
CHOOSING = "To choose, write if(test, 'this', 'that')."
_MISTAKES = {
    "=": "Compare with ==.",
    "&": "Write 'and'.",
    "|": "Write 'or'.",
    "!": "Write 'not'.",
    **dict.fromkeys(("if", "?"), CHOOSING),
    "'": "Close the quote.",
    ".": "Numbers are whole, and names have no dots.",
    '"': "Close the quote.",
    **dict.fromkeys("‘’“”", "Use straight quotes (') instead of curly ones."),
}


class ExpressionError(Exception):
    def __init__(self, message: str, at: int = 0, hint: str = "") -> None:
        super().__init__(message)
        self.at = at
        self.hint = hint


class Node(Struct, frozen=True):
    """`kind` is `value`, `dice`, `name`, `call`, `not`, `negate` or a binary operator."""

    kind: str
    at: int
    value: Value = ""
    parts: tuple["Node", ...] = ()


@lru_cache(maxsize=1024)
def parse(text: str) -> Node:
    if len(text) > MAX_LENGTH:
        raise ExpressionError(f"This passes the limit of {MAX_LENGTH:,} characters an expression.")
    return _Parser(text).whole()


def with_flat_dice(text: str) -> str:
    """An expression of format 1, in which `d66` was one die, as it is written now."""
    if "66" not in text:
        return text
    return _TOKEN.sub(lambda t: notation.flattened(t[0]) if t["dice"] else t[0], text)


class _Parser:
    def __init__(self, text: str) -> None:
        found = [(m.lastgroup or "", m) for m in _TOKEN.finditer(text)]
        self._tokens = [(kind, m[kind], m.start(kind)) for kind, m in found]
        self._tokens.append(("end", "", len(text)))
        self._tokens.reverse()

    def whole(self) -> Node:
        short = len(self._tokens) <= MAX_DEPTH
        tree = self._expression(0, 0)
        if self._tokens[-1][0] != "end":
            raise self._unexpected()
        if short:
            return tree
        # Changes of operator deepen a tree as brackets do, and whatever walks it recurses.
        level = [tree]
        for _ in range(2 * MAX_DEPTH):
            if not (level := [part for node in level for part in node.parts]):
                return tree
        raise _too_deep(level[0].at)

    def _unexpected(self) -> ExpressionError:
        kind, word, at = self._tokens[-1]
        if kind == "end":
            return ExpressionError("This expression stops short.", at, "A value or ')' is missing.")
        hint = _MISTAKES.get(word, "Write it like: has('key') and not door_open.")
        return ExpressionError(f"'{word}' does not belong here in an expression.", at, hint)

    def _accept(self, word: str) -> bool:
        if self._tokens[-1][1].lower() != word:
            return False
        self._tokens.pop()
        return True

    def _close(self) -> None:
        if not self._accept(")"):
            raise self._unexpected()

    def _expression(self, floor: int, depth: int) -> Node:
        if depth > MAX_DEPTH:
            raise _too_deep(self._tokens[-1][2])
        left = self._operand(depth)
        while (binding := _BINDING.get(self._tokens[-1][1].lower(), 0)) > floor:
            _, sign, at = self._tokens.pop()
            parts = [left, self._expression(binding, depth + 1)]
            # A run of one operator makes one node, which keeps long sums and lists shallow.
            while sign not in COMPARISONS and self._accept(sign.lower()):
                parts.append(self._expression(binding, depth + 1))
            left = Node(sign.lower(), at, parts=tuple(parts))
        return left

    def _operand(self, depth: int) -> Node:
        kind, word, at = self._tokens[-1]
        if self._accept("not"):
            return Node("not", at, parts=(self._expression(_NOT, depth + 1),))
        if kind == "sign" and self._accept("-"):
            return Node("negate", at, parts=(self._expression(_NEGATE, depth + 1),))
        if kind == "sign" and self._accept("("):
            inner = self._expression(0, depth + 1)
            self._close()
            return inner
        if kind in ("sign", "other", "end") or word.lower() in _BINDING:
            raise self._unexpected()
        self._tokens.pop()
        if kind == "name" and self._accept("("):
            return Node("call", at, word, self._arguments(depth))
        if word == "if" and self._tokens[-1][0] in ("name", "number"):
            raise ExpressionError("'if' needs its brackets.", at, CHOOSING)
        return _leaf(kind, word, at)

    def _arguments(self, depth: int) -> tuple[Node, ...]:
        if self._accept(")"):
            return ()
        arguments = [self._expression(0, depth + 1)]
        while self._accept(","):
            arguments.append(self._expression(0, depth + 1))
        self._close()
        return tuple(arguments)


def _too_deep(at: int) -> ExpressionError:
    return ExpressionError(f"This expression passes the nesting limit of {MAX_DEPTH}.", at)


def is_name(word: str) -> bool:
    """Whether an expression would read this word as the name of a var."""
    token = _TOKEN.match(word)
    reserved = word.lower() in ("and", "or", "not", "true", "false")
    return token is not None and token["name"] == word and not reserved


def _leaf(kind: str, word: str, at: int) -> Node:
    if kind == "number":
        if len(word) > 9:
            raise ExpressionError("A number has at most nine digits.", at)
        return Node("value", at, int(word))
    if kind == "text":
        return Node("value", at, word[1:-1])
    if kind == "dice":
        try:
            notation.parse(word)
        except notation.DiceError as error:
            raise ExpressionError(str(error), at) from None
        return Node("dice", at, word)
    if word.lower() in ("true", "false"):
        return Node("value", at, word.lower() == "true")
    return Node("name", at, word)
