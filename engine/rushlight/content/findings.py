"""What is wrong with a file, and where."""

from collections.abc import Iterable
from typing import Literal
from unicodedata import combining, east_asian_width

from msgspec import Struct

from rushlight.content.text import printable
from rushlight.errors import RushlightError

KeyPath = tuple[str | int, ...]
"""The keys and indexes that lead to a value."""
Severity = Literal["error", "warning", "note"]

# Stands in for a value whose syntax error is reported. A key that starts with it is a lost line.
REPORTED = "\0"


class Finding(Struct, frozen=True):
    file: str
    line: int
    column: int
    severity: Severity
    message: str
    hint: str = ""
    source_line: str = ""

    def __str__(self) -> str:
        """The place and cause on one line, then the source line with a caret under the column."""
        place = f"{self.file}:{self.line}:{self.column}"
        said = f"{place}: {self.severity}: {_clipped(self.message)} {_clipped(self.hint)}"
        lines = [said.rstrip().replace("\n", " ")]
        if self.source_line.strip():
            start = max(0, self.column - 60)
            shown = self.source_line[start : start + 110].replace("\t", " ")
            lines.append("    " + shown)
            lines.append("    " + " " * _width(shown[: self.column - 1 - start]) + "^")
        return printable("\n".join(lines))


def _clipped(text: str) -> str:
    """A message may quote a value of any length."""
    return text if len(text) <= 600 else f"{text[:200]}...{text[-200:]}"


def _width(text: str) -> int:
    """In terminal cells."""
    return sum(0 if combining(c) else 2 if east_asian_width(c) in "WF" else 1 for c in text)


class ContentError(RushlightError):
    """An adventure or pack that cannot be used. `findings` holds every reason."""

    def __init__(self, findings: Iterable[Finding]) -> None:
        self.findings = in_order(findings)
        super().__init__(self.findings)

    def __str__(self) -> str:
        return "\n".join(map(str, self.findings))


def in_order(findings: Iterable[Finding]) -> list[Finding]:
    return sorted(dict.fromkeys(findings), key=lambda f: (f.file, f.line, f.column))


def errors(findings: Iterable[Finding]) -> list[Finding]:
    return [finding for finding in findings if finding.severity == "error"]


def file_error(file: object, message: str, hint: str = "") -> ContentError:
    """A fault in a file or folder as a whole."""
    return ContentError([Finding(str(file), 1, 1, "error", message, hint)])
