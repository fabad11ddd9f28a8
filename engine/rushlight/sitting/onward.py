"""Taking the hero of a won run on to town, in a new run."""

from contextlib import suppress
from zlib import crc32

from rushlight.content.adventure import Adventure
from rushlight.content.files import bundled_packs
from rushlight.content.load import load_pack, standard_library
from rushlight.content.pack import Pack
from rushlight.game.hero.packing import pack_up
from rushlight.game.kernel.crawl import Settings
from rushlight.game.kernel.registry import Refused
from rushlight.game.kernel.world import World
from rushlight.journal import Run
from rushlight.journal.records import Chapter
from rushlight.play.game import Game
from rushlight.sitting.destinations import Career


def career_after(won: Run) -> Career:
    """Raises Refused unless the run has been won.

    The seed follows from the last one, so equal seeds and commands give equal careers.
    """
    crawl = won.game.crawl
    chapter = Chapter(crawl.adventure.id, crawl.adventure.title, crawl.state.ending, won.path.name)
    seed = crc32(f"{crawl.settings.seed} after {len(won.header.past)} {chapter.adventure}".encode())
    return Career(pack_up(crawl), (*won.header.past, chapter), str(seed))


def game_in_town(
    won: Run, career: Career, adventure: Adventure, settings: Settings, rules: Pack | None = None
) -> Game:
    """With no `rules`: today's version of bundled ones if the hero fits it, and else their own."""

    def under(pack: Pack) -> Game:
        world = World(adventure, pack, standard_library(), career.hero.library())
        return Game(world, settings, hero=career.hero)

    if rules:
        return under(rules)
    if won.header.bundled and won.header.rules in bundled_packs():
        with suppress(Refused):
            return under(load_pack(won.header.rules))
    return under(won.game.crawl.pack)
