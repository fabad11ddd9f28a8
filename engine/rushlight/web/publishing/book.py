"""What is being published: its title page, its pictures and its files."""

from hashlib import sha256
from pathlib import Path, PurePosixPath

from msgspec import Struct

from rushlight.content.adventure import Adventure
from rushlight.content.bundles import unpack
from rushlight.content.files import bundled_adventures, bundled_packs, is_zip, locate
from rushlight.content.findings import ContentError, errors
from rushlight.content.load import load_adventure, load_pack
from rushlight.errors import RushlightError
from rushlight.journal.worlds import texts_of
from rushlight.play.start import new_game
from rushlight.workshop.check import check

MAX_PICTURE = 5 * 1024 * 1024
_COLOURS = ("accent", "paper", "night")
_SIGNATURES = {
    ".png": (b"\x89PNG", 0),
    ".jpg": (b"\xff\xd8\xff", 0),
    ".gif": (b"GIF8", 0),
    ".webp": (b"WEBP", 8),
    ".avif": (b"ftypavi", 4),
}


class Picture(Struct, frozen=True):
    src: str
    alt: str


class Book(Struct):
    id: str
    """A browser keeps runs under this, so a new version finds them wherever it is put."""
    title: str
    blurb: str
    author: str = ""
    adventure: Adventure | None = None
    """None for the whole game."""
    cover: Picture | None = None
    colours: dict[str, str] = {}
    pictures: dict[str, dict[str, Picture]] = {}
    """By adventure, then by room."""
    files: dict[str, bytes] = {}
    """The pictures, by their `src`."""
    rules: str = ""
    """The only ruleset to offer."""
    pack: dict[str, str] = {}
    """Its files, unless it is a bundled one."""

    def keep_to(self, rules: str) -> None:
        pack = load_pack(rules)
        if self.adventure:
            new_game(self.adventure, rules)  # refuses an adventure that the rules cannot play
        bundled = rules in bundled_packs()
        self.rules, self.pack = (rules, {}) if bundled else ("house-rules", texts_of(pack))


def whole_game() -> Book:
    book = Book("whole game", "Rushlight", "One hero, one torch, and the dark.")
    for path in bundled_adventures().values():
        _add_pictures(book, load_adventure(path), _Album(path))
    return book


def one_adventure(name: str) -> Book:
    if faults := errors(check(name)):
        raise ContentError(faults)
    adventure = load_adventure(name)
    header, album = adventure.adventure, _Album(locate(name, bundled_adventures(), "adventure"))
    book = Book(adventure.id, adventure.title, header.blurb, header.author, adventure)
    book.colours = {key: own for key in _COLOURS if (own := getattr(header.colours, key))}
    if header.cover:
        book.cover = album.picture(book, header.cover, header.cover_alt, "the cover")
    _add_pictures(book, adventure, album)
    return book


class _Album:
    """The pictures in an adventure's folder, or in its bundle."""

    def __init__(self, path: Path) -> None:
        self._bundle = unpack(path) if is_zip(path) else None
        self._home = path.parent if path.is_file() and self._bundle is None else path

    def picture(self, book: Book, name: str, alt: str, what: str) -> Picture:
        try:
            data = self._read(name)
            src = f"pictures/{sha256(data).hexdigest()[:16]}{_suffix(name, data)}"
        except (OSError, ValueError) as error:
            cause = getattr(error, "strerror", error)
            raise RushlightError(
                f"{self._home / name}: Cannot use this as {what}: {cause}."
            ) from None
        book.files[src] = data
        return Picture(src, alt)

    def _read(self, name: str) -> bytes:
        if self._bundle is not None:
            if (data := self._bundle.get(PurePosixPath(name).as_posix())) is None:
                raise ValueError("the bundle has no such file")
            return data
        path = (self._home / name).resolve()
        # Someone else's adventure must not be able to put your own files on the web.
        if not path.is_relative_to(self._home.resolve()):
            raise ValueError("it is outside the adventure's folder")
        if not path.is_file():
            raise ValueError("there is no such file")
        with path.open("rb") as file:
            return file.read(MAX_PICTURE + 1)


def _add_pictures(book: Book, adventure: Adventure, album: _Album) -> None:
    book.pictures[adventure.id] = {
        id: album.picture(book, room.picture, room.picture_alt, f"the picture of room '{id}'")
        for id, room in adventure.rooms.items()
        if room.picture
    }


def _suffix(name: str, data: bytes) -> str:
    if len(data) > MAX_PICTURE:
        raise ValueError("it passes the limit of 5 MB")
    for suffix, (signature, offset) in _SIGNATURES.items():
        if data.startswith(signature, offset):
            return suffix
    if name.lower().endswith(".svg") and b"<svg" in data:
        return ".svg"
    raise ValueError("it is not a PNG, JPEG, GIF, WebP, AVIF or SVG picture")
