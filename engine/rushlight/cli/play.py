"""`rushlight play`: start a new run."""

import argparse
from pathlib import Path

from msgspec import structs

from rushlight.cli.options import add_front_end
from rushlight.content.files import bundled_adventures, locate
from rushlight.content.load import load_adventure, standard_library
from rushlight.content.text import one_line
from rushlight.errors import RushlightError
from rushlight.game.hero.creation import MAX_NAME
from rushlight.game.hero.packing import pack_up
from rushlight.game.kernel.crawl import Settings
from rushlight.game.kernel.world import World
from rushlight.journal import Run
from rushlight.play.game import Game
from rushlight.play.start import fresh_seed, load_world
from rushlight.terminal import front, menus


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "adventure",
        metavar="ADVENTURE",
        nargs="?",
        default=menus.FIRST_ADVENTURE,
        help="a bundled id, a file or a folder",
    )
    add("--rules", help="core (the default), blades, d20 or a pack's folder")
    add("--seed", metavar="N", type=_seed, help="the same seed and commands give the same run")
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


def _seed(text: str) -> str:
    if not (text.isascii() and text.removeprefix("-").isdigit()):
        raise argparse.ArgumentTypeError(f"'{one_line(text)[:40]}' is not a whole number")
    digits = text.removeprefix("-").lstrip("0")
    return "-" * text.startswith("-") + digits if digits else "0"


def run(args: argparse.Namespace) -> int:
    name = one_line(args.name)
    if len(name) > MAX_NAME:
        raise RushlightError(f"A name has a limit of {MAX_NAME} characters.")
    hero = None
    if args.hero:
        with Run.open(args.hero) as earlier:
            hero, pack = pack_up(earlier.game.crawl), earlier.game.crawl.pack
    if hero and not args.rules:
        world = World(load_adventure(args.adventure), pack, standard_library(), hero.library())
    else:
        world = load_world(args.adventure, args.rules or "core", hero)
    settings = Settings(
        seed=args.seed or fresh_seed(),
        light=args.light or ("turns" if args.mode == "protocol" else world.pack.pack.light),
        quick=args.quick,
        name=name,
        ironman=args.ironman,
        manual_dice=args.dice == "manual",
        writer=args.writer or args.watch,
    )
    watched = locate(args.adventure, bundled_adventures(), "adventure") if args.watch else None
    play_on(Run.start(Game(world, settings, hero=hero), args.save), args.mode, watched)
    return 0


def play_on(saved: Run, mode: front.Mode, watched: Path | None = None) -> None:
    """Plays this run, and then each adventure that its hero goes on to."""
    while True:
        with saved:
            onward = front.play(saved, mode, watched)
        crawl, watched = saved.game.crawl, None
        adventure = menus.choose_adventure(besides=crawl.adventure.id) if onward else None
        if adventure is None:
            return
        hero = pack_up(crawl)
        world = World(load_adventure(adventure), crawl.pack, standard_library(), hero.library())
        saved = Run.start(
            Game(world, structs.replace(crawl.settings, seed=fresh_seed()), hero=hero)
        )
