"""What is being published: its title page, its pictures and its files."""

from hashlib import sha256
from pathlib import Path

from msgspec import Struct, structs

from rushlight.content.adventure import Adventure
from rushlight.content.files import bundled_adventures, bundled_packs, locate
from rushlight.content.findings import ContentError, errors
from rushlight.content.load import load_adventure, load_pack
from rushlight.errors import RushlightError
from rushlight.journal.worlds import texts_of
from rushlight.play.start import new_game
from rushlight.workshop.check import check

MAX_PICTURE = 5 * 1024 * 1024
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
        _add_pictures(book, load_adventure(path), _folder_of(path))
    return book


def one_adventure(name: str) -> Book:
    if faults := errors(check(name)):
        raise ContentError(faults)
    adventure = load_adventure(name)
    header, folder = (
        adventure.adventure,
        _folder_of(locate(name, bundled_adventures(), "adventure")),
    )
    book = Book(adventure.id, adventure.title, header.blurb, header.author, adventure)
    book.colours = {key: value for key, value in structs.asdict(header.colours).items() if value}
    if header.cover:
        book.cover = _picture(book, folder, header.cover, header.cover_alt, "the cover")
    _add_pictures(book, adventure, folder)
    return book


def _folder_of(path: Path) -> Path:
    return path if path.is_dir() else path.parent


def _add_pictures(book: Book, adventure: Adventure, folder: Path) -> None:
    book.pictures[adventure.id] = {
        id: _picture(book, folder, room.picture, room.picture_alt, f"the picture of room '{id}'")
        for id, room in adventure.rooms.items()
        if room.picture
    }


def _picture(book: Book, folder: Path, name: str, alt: str, what: str) -> Picture:
    try:
        data, suffix = _read_picture(folder, name)
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", error)
        raise RushlightError(f"{folder / name}: Cannot use this as {what}: {cause}.") from None
    src = f"pictures/{sha256(data).hexdigest()[:16]}{suffix}"
    book.files[src] = data
    return Picture(src, alt)


def _read_picture(folder: Path, name: str) -> tuple[bytes, str]:
    """Someone else's adventure must not be able to put your own files on the web."""
    path = (folder / name).resolve()
    if not path.is_relative_to(folder.resolve()):
        raise ValueError("it is outside the adventure's folder")
    if not path.is_file():
        raise ValueError("there is no such file")
    if path.stat().st_size > MAX_PICTURE:
        raise ValueError("it passes the limit of 5 MB")
    data = path.read_bytes()
    for suffix, (signature, offset) in _SIGNATURES.items():
        if data.startswith(signature, offset):
            return data, suffix
    if path.suffix.lower() == ".svg" and b"<svg" in data:
        return data, ".svg"
    raise ValueError("it is not a PNG, JPEG, GIF, WebP, AVIF or SVG picture")
