"""What is wrong with a file, and where."""

from collections.abc import Iterable
from typing import Literal

from msgspec import Struct

from rushlight.content.text import printable
from rushlight.errors import RushlightError

Severity = Literal["error", "warning", "note"]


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
        said = f"{self.file}:{self.line}:{self.column}: {self.severity}: {self.message} {self.hint}"
        lines = [said.rstrip().replace("\n", " ")]
        if self.source_line.strip():
            start = max(0, self.column - 60)
            lines.append("    " + self.source_line[start : start + 110].replace("\t", " "))
            lines.append("    " + " " * (self.column - 1 - start) + "^")
        return printable("\n".join(lines))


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
