"""The small menus that come before and between games."""

import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TypeVar

from rushlight.content.files import bundled_adventures, bundled_packs
from rushlight.content.load import load_adventure, load_pack
from rushlight.content.text import printable
from rushlight.game.kernel.nouns import Noun, matches, words
from rushlight.game.kernel.registry import Choice
from rushlight.journal import Summary, list_saves
from rushlight.terminal.console import is_interactive, make_console
from rushlight.terminal.sitting import QUIT

T = TypeVar("T")

FIRST_ADVENTURE = "the-chandlers-cellar"
_MAX_RUNS = 12


def choose(question: str, options: Sequence[tuple[str, T]]) -> T | None:
    """By number or by words. Enter takes the first; None means that the player has left."""
    _show(question, [label for label, _ in options])
    nouns = [Noun(str(n), label) for n, (label, _) in enumerate(options, 1)]
    while True:
        print("> ", end="", flush=True)
        line = sys.stdin.readline() if sys.stdin else ""
        if not line or line.strip().lower() in (*QUIT, "back"):
            return None
        found = matches(words(line), nouns) if line.strip() else nouns[:1]
        if len(found) == 1:
            print()
            return options[int(found[0].id) - 1][1]
        print(f"Type a number from 1 to {len(options)}, or 'quit'.")


def _show(question: str, labels: list[str]) -> None:
    if not is_interactive():
        print(
            printable(
                "\n".join([question, *(f"{n}. {label}" for n, label in enumerate(labels, 1))])
            )
        )
        return
    from rushlight.terminal.render import render_prompt

    console = make_console()
    choices = [Choice("", label, default=not n) for n, label in enumerate(labels)]
    console.print(render_prompt(question, choices, console.width))


def choose_adventure(besides: str = "") -> str | None:
    ids = sorted(bundled_adventures(), key=lambda id: (id == besides, id != FIRST_ADVENTURE))
    adventures = [(id, load_adventure(id)) for id in ids]
    return choose(
        "Which adventure?", [(f"{a.title}. {a.adventure.blurb}", id) for id, a in adventures]
    )


def choose_rules() -> str | None:
    packs = [
        (id, load_pack(id).pack) for id in sorted(bundled_packs(), key=lambda id: id != "core")
    ]
    return choose("Which rules?", [(f"{id}: {pack.text}", id) for id, pack in packs])


def saved_runs(*, unfinished: bool = False) -> list[tuple[str, Path]]:
    """Those that can be opened, newest first. `rushlight saves` explains any that cannot."""
    runs = [run for run in list_saves() if not run.fault and not (unfinished and run.outcome)]
    return [(_describe(run), run.path) for run in runs[:_MAX_RUNS]]


def _describe(run: Summary) -> str:
    notes = ", ".join((run.rules, *run.marks, f"{run.last_played:%d %b %H:%M}"))
    where = ", ".join(filter(None, (run.place, run.outcome)))
    return f"{run.hero or 'A new hero'} in {run.adventure}: {where} ({notes})"
