"""`rushlight replay`: watch, print, verify, export or branch a saved run."""

import argparse
import sys
from collections.abc import Iterable
from pathlib import Path

from rushlight.content.text import counted, one_line, printable
from rushlight.errors import RushlightError
from rushlight.journal import Run
from rushlight.journal.copying import branch
from rushlight.journal.disk import DISK
from rushlight.journal.reader import Reader
from rushlight.journal.recording import Recording, frames
from rushlight.journal.verifying import Mismatch, verify
from rushlight.play.frames import frame_line
from rushlight.terminal.console import fit_locale, is_interactive
from rushlight.terminal.viewer.transcript import transcript


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("save", metavar="SAVE", help="a file, or a name that 'rushlight saves' lists")
    shown = parser.add_mutually_exclusive_group()
    shown.add_argument("--plain", action="store_true", help="print the run as words")
    shown.add_argument("--json", action="store_true", help="print its frames, one a line")
    add("--verify", action="store_true", help="play it again under today's rules, and compare")
    add("--export", metavar="FILE", type=Path, help="write it as a story, to a new .md or .html")
    add("--story", action="store_true", help="export the story alone, with no commands or dice")
    add("--career", action="store_true", help="export all the hero's runs up to this one")
    add("--branch", metavar="N", type=int, help="copy it as far as command N into a new run")


def run(args: argparse.Namespace) -> int:
    if (args.story or args.career) and not args.export:
        raise RushlightError("--story and --career need --export, to say which file to write.")
    path = DISK.find(args.save)
    fit_locale()
    if args.json:
        with Reader(path) as reader:
            _warn(reader.notices)
            sys.stdout.buffer.writelines(map(frame_line, frames(reader)))
    errand = args.json or args.verify or args.export or args.branch is not None
    if args.plain or args.export or args.branch is not None or not errand:
        with Recording(path) as recording:
            _warn(() if args.json else recording.notices)
            if args.plain or not errand:
                _show(recording, args.plain)
            if args.export:
                _export(recording, args)
            if args.branch is not None:
                _say(args, f"The new run is {_branch(recording, args.branch)}")
    return _verify(path, args) if args.verify else 0


def _warn(notices: Iterable[str]) -> None:
    for notice in notices:
        print(notice, file=sys.stderr)


def _say(args: argparse.Namespace, text: str) -> None:
    """With --json, standard output holds nothing but frames."""
    print(printable(text), file=sys.stderr if args.json else sys.stdout)


def _show(recording: Recording, plain: bool) -> None:
    if plain or not is_interactive():
        sys.stdout.writelines(f"{line}\n" for line in transcript(recording))
        return
    from rushlight.sitting import Sitting
    from rushlight.terminal import front
    from rushlight.terminal.viewer.screen import watch

    if branched := watch(recording):
        saved = Run.open(branched)
        saved.notices.append("This is a new run. The one you were watching stays as it is.")
        front.play(Sitting(saved))


def _export(recording: Recording, args: argparse.Namespace) -> None:
    from rushlight.workshop.story import export

    export(recording, args.export, alone=args.story, career=args.career)
    _say(args, f"Wrote {args.export}")


def _branch(recording: Recording, command: int) -> Path:
    for moment in recording.moments:
        if moment.command == command:
            return branch(recording.path, moment.offset)
    raise RushlightError(f"--branch takes a command from 0 to {recording.last.commands}.")


def _verify(path: Path, args: argparse.Namespace) -> int:
    verdict = verify(path)
    _warn(() if args.json or args.plain or args.export else verdict.notices)
    if verdict.differs:
        _say(args, f"{_name(verdict.differs)} differs: {verdict.differs.what}")
        why = (
            "The rules have changed since this run began, and this is where it first shows."
            if verdict.older_rules
            else "Either the rules have changed since this was played, or the record was edited."
        )
        _say(args, f"{why} The save can still be watched and continued as it was played.")
        return 1
    _say(
        args, f"Verified: today's rules give the same run ({counted(verdict.commands, 'command')})."
    )
    if verdict.reworded:
        _say(
            args, f"{_name(verdict.reworded)} is the first in other words: {verdict.reworded.what}"
        )
    return 0


def _name(mismatch: Mismatch) -> str:
    if not mismatch.command:
        return f"The opening (line {mismatch.line})"
    return f"Command {mismatch.command} ('{one_line(mismatch.typed)[:80]}', line {mismatch.line})"
