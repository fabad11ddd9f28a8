"""Checking a theme: its files, whether it can fill a delve, and the delves that it makes."""

from rushlight.content.files import Files
from rushlight.content.findings import ContentError, Finding, errors, in_order
from rushlight.delves.theme import read_theme
from rushlight.workshop.themes.measure import shortfalls
from rushlight.workshop.themes.samples import check_delve, sampled

__all__ = ["check_delve", "check_theme"]


def check_theme(files: Files, *, sampling: bool = True) -> list[Finding]:
    """Sampling generates and proves delves, which takes some seconds."""
    try:
        theme = read_theme(files)
        findings = shortfalls(theme)
        if sampling and not errors(findings):
            findings += sampled(theme)
        return in_order(findings)
    except ContentError as error:
        return error.findings
