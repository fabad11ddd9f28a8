"""Playing in whichever front end suits."""

import sys
from contextlib import suppress
from importlib import import_module
from typing import Literal

from rushlight.content.text import printable
from rushlight.shell import quoted
from rushlight.sitting import Sitting
from rushlight.terminal.console import is_interactive

Mode = Literal["screen", "plain", "protocol"]


def play(sitting: Sitting, mode: Mode = "screen") -> None:
    if mode == "screen" and not is_interactive():
        mode = "plain"
    try:
        with sitting, suppress(KeyboardInterrupt):
            import_module(f"rushlight.terminal.{mode}").play(sitting)
    finally:
        for notice in sitting.take_notices():
            print(printable(notice), file=sys.stderr)
    if mode != "protocol":
        command = "replay" if sitting.frame.ending else "resume"
        print(printable(f"Saved. To {command} it: rushlight {command} {quoted(sitting.run.path)}"))
