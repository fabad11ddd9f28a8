"""The world that a save carries with it."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path

from msgspec import to_builtins

from rushlight.content.adventure import Adventure
from rushlight.content.files import MAX_BYTES, MAX_FILES, Files, bundled_packs
from rushlight.content.findings import ContentError
from rushlight.content.load import (
    load_pack,
    pack_files,
    read_adventure,
    read_library,
    read_pack,
    standard_library,
)
from rushlight.content.pack import Pack
from rushlight.content.things import Library
from rushlight.errors import RushlightError
from rushlight.game.kernel.world import World
from rushlight.journal import records
from rushlight.journal.records import Chapter, Header, Texts
from rushlight.play.game import Game

_Pages = tuple[tuple[str, str], ...]


def texts_of(content: Library) -> Texts:
    return content.origin.source.files.texts


def header_for(game: Game, past: tuple[Chapter, ...] = ()) -> Header:
    world, settings = game.crawl.world, to_builtins(game.crawl.settings)
    home = bundled_packs().get(world.pack.id)
    return Header(
        format=records.FORMAT,
        seed=settings.pop("seed"),
        title=world.adventure.title,
        rules=world.pack.id,
        bundled=str(home) == world.pack.origin.source.files.folder,
        settings=settings,
        hero=game.hero,
        past=past,
        adventure=texts_of(world.adventure),
        pack=texts_of(world.pack),
        library=texts_of(world.library),
    )


def saved_world(header: Header, adventure: Texts, notices: list[str]) -> World:
    """The pack and library are the run's own, unless this version can no longer read them."""
    try:
        library, pack = _saved_rules(_pages(header.library), _pages(header.pack))
    except ContentError:
        if not (header.bundled and header.rules in bundled_packs()):
            raise
        notices.append(f"The saved {header.rules} rules no longer load, so today's are used.")
        library, pack = standard_library(), load_pack(header.rules)
    return _world(header, adventure, pack, library)


def todays_world(header: Header, adventure: Texts) -> World:
    """With today's library, and today's pack if the run used a bundled one."""
    if header.bundled and header.rules in bundled_packs():
        pack = load_pack(header.rules)
    else:
        pack = _saved_rules(_pages(header.library), _pages(header.pack))[1]
    return _world(header, adventure, pack, standard_library())


def has_older_rules(header: Header) -> bool:
    """Whether the run began under another format, library or bundled pack than today's."""
    if header.format < records.FORMAT or header.library != texts_of(standard_library()):
        return True
    known = header.bundled and header.rules in bundled_packs()
    return known and header.pack != pack_files(header.rules).texts


def with_adventure(game: Game, adventure: Adventure) -> World:
    """The game's world with another adventure, which must make sense with the run's library."""
    world = game.crawl.world
    if texts_of(world.library) != texts_of(standard_library()):
        adventure = read_adventure(adventure.origin.source.files, world.library).sound()
    return World(adventure, world.pack, world.library, game.hero.library() if game.hero else None)


def _world(header: Header, texts: Texts, pack: Pack, library: Library) -> World:
    adventure = read_adventure(Files(dict(_pages(texts))), library).sound()
    return World(adventure, pack, library, header.hero.library() if header.hero else None)


def _pages(texts: Texts) -> _Pages:
    if len(texts) > MAX_FILES or sum(map(len, texts.values())) > MAX_BYTES:
        raise ValueError(f"it passes the limit of 32 MB or {MAX_FILES:,} files")
    return tuple(texts.items())


@lru_cache(maxsize=4)
def _saved_rules(library_pages: _Pages, pack_pages: _Pages) -> tuple[Library, Pack]:
    library = standard_library()
    if dict(library_pages) != texts_of(library):
        from rushlight.content.lending import with_todays_entries

        library = with_todays_entries(read_library(Files(dict(library_pages))).sound(), library)
    return library, read_pack(Files(dict(pack_pages)), library).sound()


@contextmanager
def distrusting(path: Path) -> Iterator[None]:
    """Anyone can work out a checksum, so a save may be well formed and still be nonsense."""
    try:
        yield
    except ContentError as error:
        raise RushlightError(f"{path}: What this save holds does not load:\n{error}") from None
    except (RushlightError, OSError):
        raise
    except Exception as error:
        why = str(error) if type(error) is ValueError else repr(error)
        raise RushlightError(f"{path}: This save makes no sense: {why[:300]}.") from None
