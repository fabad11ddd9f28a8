"""`rushlight prove`: whether an adventure can be won, and where it no longer can."""

import argparse
import json
import shutil
import sys
import textwrap
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from itertools import groupby
from pathlib import Path

from msgspec import structs

from rushlight.content.text import counted, one_line, suggest
from rushlight.content.towns import Carried
from rushlight.errors import RushlightError
from rushlight.game.kernel.world import World
from rushlight.journal import Run
from rushlight.play.start import load_world
from rushlight.shell import quoted
from rushlight.workshop.prove import DEFAULT_BUDGET, NEAR, Proof, Recording, prove

_QUIET_SECONDS = 0.5


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("adventure", metavar="ADVENTURE", help="a bundled id, a file or a folder")
    parser.add_argument("--rules", default="core", help="core, blades, d20, or a pack's folder")
    # A save holds a new hero, who has no past.
    either = parser.add_mutually_exclusive_group()
    either.add_argument("--save", metavar="FILE", type=Path, help="keep the win as a run to watch")
    either.add_argument(
        "--did",
        metavar="DEED",
        action="append",
        default=[],
        help="the hero did this in an earlier adventure (may be repeated)",
    )
    parser.add_argument("--no-lesser", action="store_true", help="count a lesser win as a loss")
    parser.add_argument(
        "--budget",
        metavar="N",
        type=_budget,
        default=DEFAULT_BUDGET,
        help=f"how much work to do before giving up (default {DEFAULT_BUDGET})",
    )
    parser.add_argument("--json", action="store_true", help="print the result as JSON")


def _budget(text: str) -> int:
    if not (text.isascii() and text.isdigit() and 0 < len(text.lstrip("0")) <= 15):
        raise argparse.ArgumentTypeError("it must be a whole number from 1, of up to 15 digits")
    return int(text)


def run(args: argparse.Namespace) -> int:
    if args.save and (args.save.exists() or args.save.is_symlink()):
        raise RushlightError(f"{args.save} exists already, and is never overwritten.")
    try:
        world = _with_past(load_world(args.adventure, args.rules), args.did)
    except RushlightError as error:
        if args.json:
            print(json.dumps(_as_json(Proof(why=[str(error)]), None)))
        raise
    proved = _without_lesser_wins(world) if args.no_lesser else world
    with _progress(args.budget) as show:
        proof = prove(proved, args.budget, progress=show)
    saved = _save(world, proof.run, args.save) if args.save and proof.run else None
    print(
        json.dumps(_as_json(proof, saved)) if args.json else "\n".join(_told(proved, proof, saved))
    )
    return 0 if proof.winnable else 1


def _with_past(world: World, deeds: Sequence[str]) -> World:
    declared = list(world.adventure.deeds)
    for deed in deeds:
        if deed not in declared:
            hint = suggest(deed, declared, "It declares none." if not declared else "")
            raise RushlightError(f"--did: the adventure has no deed '{deed}'. {hint}".strip())
    past = Carried(did=dict.fromkeys(deeds, ""))
    return World(world.adventure, world.pack, world.library, past) if deeds else world


def _without_lesser_wins(world: World) -> World:
    endings = {
        id: structs.replace(ending, win=ending.win and not ending.lesser)
        for id, ending in world.adventure.endings.items()
    }
    adventure = structs.replace(world.adventure, endings=endings)
    return World(adventure, world.pack, world.library, world.carried)


@contextmanager
def _progress(budget: int) -> Iterator[Callable[[Proof], None]]:
    """One line on a terminal, redrawn in place and then wiped. A quick proof shows none."""
    due, width = time.monotonic() + _QUIET_SECONDS, 0

    def show(proof: Proof) -> None:
        nonlocal due, width
        if sys.stderr.isatty() and time.monotonic() >= due:
            found = counted(len(proof.dead_ends), "dead end")
            stage = f"Winnable. {found} so far" if proof.winnable else "Looking for a win"
            line = f"{stage}: {proof.work * 100 // budget}% of the budget used"
            line = line[: shutil.get_terminal_size().columns - 1]
            print(f"\r{line:<{width}}", end="", file=sys.stderr, flush=True)
            due, width = time.monotonic() + 0.1, max(width, len(line))

    try:
        yield show
    finally:
        if width:
            print(f"\r{' ' * width}\r", end="", file=sys.stderr, flush=True)


def _save(world: World, win: Recording, path: Path) -> Path:
    with Run.start(win.new_game(world), path) as run:
        for line in win.lines:
            if error := run.send(line).error:
                raise RushlightError(f"{path}: {error}")
        return run.path


def _as_json(proof: Proof, saved: Path | None) -> dict[str, object]:
    return {
        "winnable": proof.winnable,
        "route": proof.run.lines if proof.run else [],
        "why": proof.why,
        "dead_ends": [
            {"cause": end.cause, "room": end.room, "why": end.why, "route": end.run.lines}
            for end in proof.dead_ends
        ],
        "exhaustive": proof.exhaustive,
        "complete_within": proof.complete_within,
        "work": proof.work,
        "save": saved and str(saved),
    }


def _told(world: World, proof: Proof, saved: Path | None) -> Iterator[str]:
    title = one_line(world.adventure.title)
    if proof.run is None:
        yield f"{title}: {'undecided' if proof.winnable is None else 'not winnable'}."
        yield from map(_wrapped, proof.why)
        return
    yield f"{title}: winnable, in {counted(len(proof.run.lines), 'command')}."
    yield _wrapped(_route(proof.run.lines))
    if saved:
        yield f"To watch it: rushlight replay {quoted(str(saved))}"
    for number, end in enumerate(proof.dead_ends, 1):
        yield "\n" + _wrapped(f"Dead end {number}: {end.cause}.", "")
        yield from map(_wrapped, (*end.why, f"Route: {_route(end.run.lines)}"))
    if not proof.exhaustive:
        more = "more" if proof.dead_ends else "some"
        yield f"\nThe search for dead ends is not exhaustive: there may be {more}."
        yield from map(_wrapped, (_near(proof), *proof.why))
    else:
        yield f"\nThere are no {'other ' if proof.dead_ends else ''}dead ends."
    if any(ending.win and ending.lesser for ending in world.adventure.endings.values()):
        yield _wrapped("A lesser win counts here. --no-lesser finds what forfeits the greater.", "")


def _near(proof: Proof) -> str:
    none = f"no {'other ' * bool(proof.dead_ends)}dead end"
    sure = f"There is {none} within {counted(proof.complete_within, 'command')} of the start."
    if proof.complete_within == NEAR:
        return sure
    unsure = f"The search of the first {NEAR} commands is not complete either."
    return f"{unsure} {sure}" if proof.complete_within else unsure


def _route(lines: Sequence[str]) -> str:
    runs = [(line, len(list(same))) for line, same in groupby(lines)]
    return "; ".join(f"{line} (x{n})" if n > 3 else "; ".join([line] * n) for line, n in runs)


def _wrapped(text: str, indent: str = "  ") -> str:
    width = max(20, min(100, shutil.get_terminal_size().columns))
    return textwrap.fill(
        one_line(text), width, initial_indent=indent, subsequent_indent="  ", break_on_hyphens=False
    )
