"""Parsing one TOML file, stepping over each syntax error so that one run reports them all."""

import re
from typing import Any, NamedTuple

import tomli

from rushlight.content.findings import Finding

MAX_NESTING = 64

# Each repair costs a parse, so a long file gets fewer.
_MAX_REPAIRS = 40
_REPAIR_BUDGET = 16_000_000


class Parsed(NamedTuple):
    data: dict[str, Any] | None
    """None if the file is too broken to read."""
    findings: list[Finding]
    """Every syntax error that can be told apart."""
    text: str
    """What `data` was read from: the file, line for line, with its errors stepped over."""


def parse_toml(file: str, text: str) -> Parsed:
    findings: list[Finding] = []
    original = text

    def report(index: int, message: str, hint: str = "") -> None:
        line, column = text.count("\n", 0, index) + 1, index - text.rfind("\n", 0, index)
        shown = original.split("\n")[line - 1]
        if all(finding.line != line for finding in findings):
            findings.append(Finding(file, line, column, "error", message, hint, shown))

    for _ in range(max(2, min(_MAX_REPAIRS, _REPAIR_BUDGET // (len(text) + 1)))):
        try:
            data = tomli.loads(text)
        except tomli.TOMLDecodeError as error:
            from rushlight.content.repairs import diagnose  # sound files start sooner without it

            fault = diagnose(file, text, error)
            report(fault.at, fault.message, fault.hint)
            if fault.repaired is None or fault.repaired == text:
                break
            text = fault.repaired
            continue
        except ValueError:
            huge = re.search(r"[\d_]{600}", text)
            report(huge.start() if huge else 0, "This number is too long.", "Nine digits will do.")
            break
        except RecursionError:
            pass
        else:
            if not _nests_too_deep(data):
                return Parsed(data, findings, text)
        report(_deepest(text), f"This passes the nesting limit of {MAX_NESTING}.")
        break
    return Parsed(None, findings, text)


def _nests_too_deep(data: dict[str, Any]) -> bool:
    level: list[Any] = [data]
    for _ in range(MAX_NESTING + 1):
        level = [
            child
            for parent in level
            for child in (parent.values() if type(parent) is dict else parent)
            if type(child) is dict or type(child) is list
        ]
        if not level:
            return False
    return True


def _deepest(text: str) -> int:
    from rushlight.content.repairs import TOKENS

    depth = most = where = 0
    for token in TOKENS.finditer(text):
        depth += (token[0] in "[{") - (token[0] in "]}")
        if depth > most:
            most, where = depth, token.start()
            if most >= MAX_NESTING:
                return where
    dotted = re.search(r"(?:\.[\w-]++){32}", text)
    return dotted.start() if dotted else where
