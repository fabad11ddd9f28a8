"""Parsing one TOML file, with syntax errors put where they start and in a writer's words."""

import re
from typing import Any

import tomli

from rushlight.content.findings import Finding
from rushlight.content.positions import STRING

MAX_NESTING = 64
# Stands in for a value that has been reported already, so that reading can go on past it.
REPORTED = "\0"

_MAX_REPAIRS = 20
_CURLY = str.maketrans("“”„‘’", '"""\'\'')
_TOKENS = re.compile(rf"#[^\n]*|{STRING}|\"\"\"|'''|[\[\]{{}}]", re.DOTALL)
_PAIR = re.compile(r"\s*[\w.\"'-]+\s*=\s*")
_LOOKS_LIKE_TOML = re.compile(r"""^\[[\w."-]+\]\s*$|^[\w.-]+\s*=\s*\"{3}\Z""", re.MULTILINE)
_HINTS = {
    "Invalid value": "Text goes in straight double quotes; true and false are in lower case.",
    "Cannot overwrite": "This key is set twice. Keep one.",
    "Cannot declare": "This table is defined twice. Give one another id, or join them.",
    "Unescaped": "Write a backslash twice, or put the text in single quotes.",
    "Illegal character": 'Close the quote on this line, or use """ for text of several lines.',
    "Expected newline": 'A quote inside text is written \\". A comment starts with #.',
    "Unclosed": "Look here and on the line above for a missing comma or closing bracket.",
    "Expected '='": "Write key = value. A key has no spaces.",
}


def parse_toml(file: str, text: str) -> tuple[dict[str, Any] | None, list[Finding]]:
    """The data (None if too broken to read) and every syntax error that can be told apart."""
    findings: list[Finding] = []
    original = text

    def report(line: int, column: int, message: str, hint: str = "") -> None:
        shown = original.split("\n")[line - 1]
        findings.append(Finding(file, line, column, "error", message, hint, shown))

    for _ in range(_MAX_REPAIRS):
        try:
            data = tomli.loads(text)
        except tomli.TOMLDecodeError as error:
            line, column, message, hint, repaired = _explain(text, error)
            if not any(finding.line == line for finding in findings):
                report(line, column, message, hint)
            if repaired is None:
                break
            text = repaired
            continue
        except ValueError:
            huge = re.search(r"[\d_]{1000}", text)
            report(*_place(text, huge.start() if huge else 0), "This number is too long.")
            break
        except RecursionError:
            pass
        else:
            if not _nests_too_deep(data):
                return data, findings
        report(*_place(text, _deepest(text)), f"This passes the nesting limit of {MAX_NESTING}.")
        break
    return None, findings


def _place(text: str, index: int) -> tuple[int, int]:
    return text.count("\n", 0, index) + 1, index - text.rfind("\n", 0, index)


def _explain(text: str, error: tomli.TOMLDecodeError) -> tuple[int, int, str, str, str | None]:
    """Line, column, message, hint, and the text with the fault stepped over if it can be."""
    if (start := _unclosed_text(text, error.pos)) is not None:
        quotes = text[start : start + 3]
        message = f"This {quotes} is unclosed: its text runs on into what follows."
        return *_place(text, start), message, f"End the text with {quotes}.", None
    lines = text.split("\n")
    line = lines[error.lineno - 1]
    curly = re.search(r"(?:^|[=\[,{.])\s*([“”„‘’])|([“”])\s*(?:[,\]}#]|$)", line)
    if curly:
        lines[error.lineno - 1] = line.translate(_CURLY)
        column = curly.start(curly.lastindex or 0) + 1
        hint = 'Use straight quotes (") instead.'
        return error.lineno, column, "TOML cannot read curly quotes.", hint, "\n".join(lines)
    hint = next((h for start, h in _HINTS.items() if error.msg.startswith(start)), "")
    repaired = None
    pair = _PAIR.match(line)
    if pair and error.colno > pair.end() and line.count("[") == line.count("]"):
        lines[error.lineno - 1] = "" if "overwrite" in error.msg else pair[0] + '"\\u0000"'
        repaired = "\n".join(lines)
    return error.lineno, error.colno, f"This is not valid TOML: {error.msg}.", hint, repaired


def _unclosed_text(text: str, before: int) -> int | None:
    """The start of a triple quote that is never closed, or only by the next text's opening."""
    last = None
    for token in _TOKENS.finditer(text):
        if token.start() > before:
            break
        if token[0] in ('"""', "'''"):
            return token.start()
        if token[0].startswith(('"""', "'''")):
            last = token
    if last and before <= text.find("\n", last.end() + 1) % (len(text) + 1):
        return last.start() if _LOOKS_LIKE_TOML.search(last[0]) else None
    return None


def _nests_too_deep(data: dict[str, Any]) -> bool:
    level: list[Any] = [data]
    for _ in range(MAX_NESTING + 1):
        level = [
            child
            for parent in level
            for child in (parent.values() if type(parent) is dict else parent)
            if type(child) in (dict, list)
        ]
        if not level:
            return False
    return True


def _deepest(text: str) -> int:
    depth = most = where = 0
    for token in _TOKENS.finditer(text):
        depth += (token[0] in "[{") - (token[0] in "]}")
        if most < depth <= MAX_NESTING:
            most, where = depth, token.start()
    dotted = re.search(r"(?:\.[\w-]+){32}", text)
    return dotted.start() if dotted else where
