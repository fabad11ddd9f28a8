"""`rushlight rules`: the ruleset workshop."""

import argparse
import getpass
import json
import sys
from collections.abc import Callable, Iterable
from pathlib import Path

from rushlight.content.files import bundled_packs
from rushlight.content.findings import ContentError, errors
from rushlight.content.text import one_line, printable
from rushlight.errors import RushlightError
from rushlight.shell import quoted
from rushlight.workshop.packs import claude, describe, history, offers
from rushlight.workshop.packs.checks import cross_checks
from rushlight.workshop.packs.edits import FixError
from rushlight.workshop.packs.folder import PackFolder
from rushlight.workshop.packs.proposals import Proposal, fixable
from rushlight.workshop.packs.service import api_key

MAX_SENTENCE = 10_000
_RULES = "core, blades, d20 or a pack's folder"
_FOLDER = "the folder of a pack that you have forked"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")
    parser.set_defaults(act=_list, folders=[])

    def command(name: str, act: Callable[..., int], summary: str) -> argparse.ArgumentParser:
        added = commands.add_parser(name, help=summary, description=summary.capitalize() + ".")
        added.set_defaults(act=act)
        return added

    listing = command("list", _list, "list the bundled rulesets, and any others you name")
    listing.add_argument("folders", metavar="FOLDER", nargs="*", help=_FOLDER)
    for reader in (
        command("show", _show, "read a ruleset's actions, conditions and numbers"),
        command("check", _check, "cross-check a ruleset"),
        command("log", _log, "list the fixes made to a ruleset"),
    ):
        reader.add_argument("rules", metavar="RULES", nargs="?", default="core", help=_RULES)
    fork = command("fork", _fork, "copy a ruleset, to change it")
    fork.add_argument("rules", metavar="RULES", help=_RULES)
    fork.add_argument("folder", metavar="FOLDER", type=Path, help="a new or empty folder")
    fix = command("fix", _fix, "change a rule by saying what you want")
    revert = command("revert", _revert, "take a fix back")
    approve = command("approve", _approve, "pass a ruleset with no errors for play")
    for writer in (fix, revert, approve):
        writer.add_argument("folder", metavar="FOLDER", help=_FOLDER)
    fix.add_argument("text", metavar="TEXT", nargs="+", help='such as "torches last 30 minutes"')
    fix.add_argument(
        "--compiler",
        choices=("grammar", "claude"),
        help="default: claude if ANTHROPIC_API_KEY is set, else grammar, the built-in one",
    )
    fix.add_argument("--json", action="store_true", help="print the readings, and save nothing")
    fix.add_argument(
        "--model", default="", help=f"default: RUSHLIGHT_MODEL, or else {claude.DEFAULT_MODEL}"
    )
    revert.add_argument("version", metavar="VERSION", nargs="?", help="default: the latest fix")
    for asker in (fix, revert):
        asker.add_argument(
            "--yes", "-y", action="store_true", help="save without asking, but never a guess"
        )
    approve.add_argument("--by", metavar="NAME", default="", help="default: your login name")


def run(args: argparse.Namespace) -> int:
    return int(args.act(args))


def _say(lines: Iterable[str]) -> None:
    print(printable("\n".join(lines)))


def _aside(line: str) -> None:
    print(printable(line), file=sys.stderr, flush=True)


def _list(args: argparse.Namespace) -> int:
    status = 0
    for name in (*sorted(bundled_packs(), key=lambda id: id != "core"), *args.folders):
        try:
            _say(describe.overview(PackFolder(name).reading.sound()))
        except RushlightError as error:
            _aside(str(error))
            status = 1
    return status


def _show(args: argparse.Namespace) -> int:
    reading = PackFolder(args.rules).reading
    pack = reading.sound()
    about = [f"{pack.pack.text} It uses the {pack.pack.procedure} procedure.".strip()]
    about.append(describe.tally(cross_checks(reading)))
    _say([*describe.overview(pack), *(f"  {line}" for line in about), *describe.manual(pack)])
    return 0


def _check(args: argparse.Namespace) -> int:
    try:
        findings = cross_checks(PackFolder(args.rules).reading)
    except ContentError as error:
        findings = error.findings
    _say([*map(str, findings), describe.tally(findings)])
    return 1 if errors(findings) else 0


def _log(args: argparse.Namespace) -> int:
    _say(describe.log(PackFolder(args.rules).reading.sound()))
    return 0


def _fork(args: argparse.Namespace) -> int:
    id = history.fork(PackFolder(args.rules), args.folder)
    # A bare `core` would mean the bundled pack.
    folder = quoted(("./" if str(args.folder) in bundled_packs() else "") + str(args.folder))
    _say(
        [
            f"Forked {args.rules} into {args.folder} as '{id}', in review.",
            f'  Change it:  rushlight rules fix {folder} "torches last 30 minutes"',
            f"  Play it:    rushlight play --rules {folder}",
        ]
    )
    return 0


def _fix(args: argparse.Namespace) -> int:
    folder, said = PackFolder(args.folder), one_line(" ".join(args.text))
    pack = fixable(folder)
    if not said:
        raise FixError('Say what to change, such as "torches last 30 minutes".')
    if len(said) > MAX_SENTENCE:
        raise FixError(f"That passes the limit of {MAX_SENTENCE:,} characters.")
    try:
        if args.compiler == "claude" or (not args.compiler and (api_key() or args.model)):
            _aside("Sending the pack and your sentence to the Anthropic API.")
            found = offers.of_change(
                folder, claude.compile_fix(pack, said, args.model, _aside), said
            )
        else:
            found = offers.of_sentence(folder, said)
    except FixError as error:
        found = offers.Offers([], str(error))
    if args.json:
        print(json.dumps(found.as_dict()))
        return 0
    if not found.readings:
        raise FixError(f"{found.problem}\nNothing was changed.")
    best = found.readings[0]
    if not best.exact:
        _say(offers.menu(found))
        if args.yes:
            why = f"{found.problem}\n--yes never takes a guess. Leave it out, to pick one."
            raise FixError(f"{why.strip()}\nNothing was changed.")
        numbers = [str(n) for n in range(1, len(found.readings) + 1)]
        answer = _answer(f"Which do you mean? [{', '.join(numbers)} or none] ")
        if answer not in numbers:
            _say(["Nothing was changed.", offers.ELSEWHERE])
            return 0
        best = found.readings[int(answer) - 1]
    if best.proposal is None:
        _say([best.summary, "Nothing was changed."])
        return 0
    return _offer(folder, best.proposal, args.yes)


def _revert(args: argparse.Namespace) -> int:
    folder = PackFolder(args.folder)
    return _offer(folder, history.propose_revert(folder, args.version or ""), args.yes)


def _offer(folder: PackFolder, proposal: Proposal, yes: bool) -> int:
    _say(describe.preview(proposal))
    if not (yes or _answer(f"Save as version {proposal.version}? [y/N] ") in ("y", "yes")):
        _say(["Nothing was changed."])
        return 0
    folder.save(proposal.files)
    approve = f"rushlight rules approve {quoted(folder.name)}"
    _say([f"Saved as version {proposal.version}, in review. When you are content: {approve}"])
    return 0


def _answer(question: str) -> str:
    print(printable(question), end="", flush=True)
    answer = sys.stdin.readline(100) if sys.stdin else ""
    if not (answer and sys.stdin.isatty()):
        print()
    return answer.strip("\ufeff \t\r\n").lower()


def _approve(args: argparse.Namespace) -> int:
    folder, who = PackFolder(args.folder), one_line(args.by) or _login_name()
    history.approve(folder, who)
    header = PackFolder(args.folder).reading.sound().pack
    _say([f"{header.id} {header.version} is {describe.standing(header)}."])
    return 0


def _login_name() -> str:
    try:
        return one_line(getpass.getuser())
    except (OSError, KeyError, ImportError):
        raise RushlightError("Say who approves it, with --by NAME.") from None
