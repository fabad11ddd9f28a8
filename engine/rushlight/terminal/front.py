"""Playing a run in whichever front end suits."""

import os
import shlex
import sys
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from typing import Literal

from rushlight.content.text import printable
from rushlight.journal import Run
from rushlight.terminal.console import is_interactive
from rushlight.terminal.sitting import Sitting

Mode = Literal["screen", "plain", "protocol"]


def play(run: Run, mode: Mode = "screen", watched: Path | None = None) -> bool:
    """Returns whether the player wants to take their hero on to another adventure."""
    if mode == "screen" and not is_interactive():
        mode = "plain"
    header = run.game.crawl.pack.pack
    notices = list(run.notices)
    if header.status != "approved":
        notices.append(
            f"The ruleset '{header.id}' {header.version} is not approved: it is in review."
        )
    for notice in notices:
        print(printable(notice), file=sys.stderr if mode == "protocol" else sys.stdout)
    sitting = Sitting(run, watched)
    try:
        with suppress(KeyboardInterrupt):
            import_module(f"rushlight.terminal.{mode}").play(sitting)
    finally:
        sitting.close()
    if mode != "protocol" and not sitting.onward:
        command = "replay" if sitting.frame.ending else "resume"
        path = f'"{run.path}"' if os.name == "nt" else shlex.quote(str(run.path))
        print(printable(f"Saved. To {command} it: rushlight {command} {path}"))
    return sitting.onward
