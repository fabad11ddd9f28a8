"""`rushlight play`: start a new run."""

import argparse
from pathlib import Path

from msgspec import structs

from rushlight.cli.options import add_front_end, seed
from rushlight.content import parsed
from rushlight.content.adventure import Adventure
from rushlight.content.files import bundled_adventures, locate
from rushlight.content.load import load_adventure, load_pack
from rushlight.content.pack import Pack
from rushlight.content.text import one_line
from rushlight.errors import RushlightError
from rushlight.game.hero.creation import MAX_NAME
from rushlight.game.kernel.crawl import Settings
from rushlight.journal import Run, saves_folder
from rushlight.journal.records import Chapter
from rushlight.play.game import Game
from rushlight.play.start import fresh_seed, load_world
from rushlight.sitting import Sitting
from rushlight.sitting.destinations import FIRST_ADVENTURE, something_new
from rushlight.terminal import front


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "adventure",
        metavar="ADVENTURE",
        nargs="?",
        help="an id, a file, a folder or a bundle; with --hero and none, something new to them",
    )
    add_run_arguments(parser)


def add_run_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--rules", help="core (the default), blades, d20, or a pack's id or folder")
    add("--seed", metavar="N", type=seed, help="the same seed and commands give the same run")
    add("--quick", action="store_true", help="roll a whole hero and start in the first room")
    add("--name", metavar="TEXT", default="", help="the hero's name")
    add(
        "--hero", metavar="SAVE", type=Path, help="carry on, by way of town, with this run's winner"
    )
    add("--light", choices=("turns", "real"), help="what burns the light: game time or the clock")
    add("--dice", choices=("auto", "manual"), default="auto", help="manual: roll your own")
    add("--ironman", action="store_true", help="no undo")
    add("--writer", action="store_true", help="allow writers' commands, such as @go")
    add("--save", metavar="FILE", type=Path, help="save to this new file")
    add_front_end(parser)


def run(args: argparse.Namespace) -> int:
    if args.hero and args.adventure is None and not args.watch:
        return start(args, None)
    name = FIRST_ADVENTURE if args.adventure is None else args.adventure
    watched = locate(name, bundled_adventures(), "adventure") if args.watch else None
    with parsed.kept_in(saves_folder() / ".parsed"):
        return start(args, load_adventure(name), watched)


def start(
    args: argparse.Namespace, adventure: Adventure | None, watched: Path | None = None
) -> int:
    name = one_line(args.name)
    if len(name) > MAX_NAME:
        raise RushlightError(f"A name has a limit of {MAX_NAME} characters.")
    settings = Settings(
        seed=args.seed or fresh_seed(),
        quick=args.quick,
        name=name,
        ironman=args.ironman,
        manual_dice=args.dice == "manual",
        writer=args.writer or args.watch,
    )

    def under(pack: Pack) -> Settings:
        light = args.light or ("turns" if args.mode == "protocol" else pack.pack.light)
        return structs.replace(settings, light=light)

    past: tuple[Chapter, ...] = ()
    if args.hero:
        from rushlight.sitting.onward import career_after, game_in_town

        with Run.open(args.hero) as won:
            career = career_after(won)
            pack = load_pack(args.rules) if args.rules else None
            rules = pack or won.game.crawl.pack
            if adventure is None:
                adventure = something_new(structs.replace(career, seed=settings.seed))[0].load()
            game, past = game_in_town(won, career, adventure, under(rules), pack), career.past
    else:
        world = load_world(adventure or FIRST_ADVENTURE, args.rules or "core")
        game = Game(world, under(world.pack))
    front.play(Sitting.start(game, path=args.save, past=past, watched=watched), args.mode)
    return 0
