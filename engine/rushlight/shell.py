"""Commands that a message suggests, written so that they can be pasted."""

import re
import shlex
import sys
from pathlib import Path


def quoted(argument: str | Path) -> str:
    """One argument for the user's shell. Neither cmd.exe nor PowerShell undoes POSIX quoting."""
    text = str(argument)
    if text.startswith("-"):
        text = f"./{text}"
    if sys.platform != "win32":
        return shlex.quote(text)
    if re.fullmatch(r"[\w.:/\\-]+", text):
        return text
    # A Windows path holds no double quote, but a backslash before the closing one would escape it.
    return '"' + re.sub(r"\\+$", r"\g<0>\g<0>", text) + '"'
