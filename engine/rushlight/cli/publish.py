"""`rushlight publish`: an adventure, or the whole game, as a site that plays in a browser."""

import argparse
import sys
from contextlib import suppress
from pathlib import Path

from rushlight.content.text import counted, printable
from rushlight.errors import RushlightError
from rushlight.web.publishing.book import one_adventure, whole_game
from rushlight.web.publishing.runtime import runtime
from rushlight.web.publishing.serving import Preview
from rushlight.web.publishing.site import build
from rushlight.web.publishing.zips import zipped
from rushlight.workshop.folders import fill_folder, write_file

# A browser keeps runs by address, so a preview stays on one port if it can.
_PREVIEW_PORT = 8370
_MOST_FILES_ON_ITCH = 1_000


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("adventure", metavar="ADVENTURE", nargs="?", help="left out: the whole game")
    add("--out", metavar="FOLDER|FILE.zip", type=Path, help="a new folder, or a new zip file")
    add("--rules", help="offer only these: core, blades, d20 or a pack's folder")
    add("--serve", action="store_true", help="preview it on this machine only")
    add("--port", metavar="N", type=int, help="the preview's port")
    add("--runtime", metavar="FOLDER", type=Path, help="take the runtime from here; fetch nothing")
    parser.set_defaults(misuse=parser.error)


def run(args: argparse.Namespace) -> int:
    if not (args.out or args.serve):
        args.misuse("give --out, --serve or both")
    book = whole_game() if args.adventure is None else one_adventure(args.adventure)
    if args.rules:
        book.keep_to(args.rules)
    files = build(book, runtime(args.runtime, lambda line: print(line, file=sys.stderr)))
    if args.out:
        size, advice = _write(args.out, files)
        about = f"{counted(len(files), 'file')}, {size / 1e6:.1f} MB"
        print(printable(f"Published {book.title} to {args.out} ({about}).\n{advice}"))
    if len(files) > _MOST_FILES_ON_ITCH:
        print(f"itch.io takes at most {_MOST_FILES_ON_ITCH:,} files.", file=sys.stderr)
    if args.serve:
        with _preview(files, args.port) as preview, suppress(KeyboardInterrupt):
            print(printable(f"{book.title} is at {preview.address} until Ctrl+C."), flush=True)
            preview.serve_forever()
    return 0


def _write(out: Path, files: dict[str, bytes]) -> tuple[int, str]:
    if out.suffix.lower() == ".zip":
        write_file(out, archive := zipped(files))
        return len(
            archive
        ), "Upload it to itch.io as an HTML project, or unpack it on any web host."
    fill_folder(out, files)
    return sum(map(len, files.values())), "Copy it to any web host. To preview it, use --serve."


def _preview(files: dict[str, bytes], port: int | None) -> Preview:
    if port is None:
        with suppress(RushlightError):
            return Preview(files, _PREVIEW_PORT)
    return Preview(files, port or 0)
