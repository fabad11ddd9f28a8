"""Taking the hero of a won run on to town, in a new run."""

from contextlib import suppress
from zlib import crc32

from msgspec import structs

from rushlight.content.adventure import Adventure
from rushlight.content.files import bundled_packs
from rushlight.content.load import load_pack, standard_library
from rushlight.content.pack import Pack
from rushlight.game.hero.deeds import NEWS
from rushlight.game.hero.packing import pack_up
from rushlight.game.hero.visitors import foe_at_large
from rushlight.game.kernel.crawl import Settings
from rushlight.game.kernel.registry import Refused
from rushlight.game.kernel.world import World
from rushlight.journal import Run
from rushlight.journal.records import Chapter
from rushlight.play.game import Game
from rushlight.sitting.destinations import Career
from rushlight.sitting.roll import unfound_bones

_MOST_WINS_TOLD = 20


def career_after(won: Run) -> Career:
    """Raises Refused unless the run has been won.

    The seed follows from the last one, so equal seeds and commands give equal careers.
    """
    crawl, before = won.game.crawl, won.header.hero
    hero, adventure, ending = pack_up(crawl), crawl.adventure, crawl.state.ending
    lesser = adventure.endings[ending].lesser
    past = (*won.header.past, Chapter(adventure.id, adventure.title, ending, won.path.name, lesser))
    seed = crc32(f"{crawl.settings.seed} after {len(won.header.past)} {adventure.id}".encode())
    foe, bones = foe_at_large(crawl, before.foe if before else None), unfound_bones(won.store)
    career = Career(hero, past, str(seed))
    news = {"turned-back": lesser, "hunted": foe, "mourning": bones}
    known = [f"wins-{n + 1}" for n in range(min(career.wins, _MOST_WINS_TOLD))]
    known += (NEWS + id for id, holds in news.items() if holds)
    deeds = hero.deeds | dict.fromkeys(known, "")
    return Career(structs.replace(hero, deeds=deeds, foe=foe, bones=bones), past, career.seed)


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
