"""Reading a bundle: a zip of the files of an adventure, a library, a theme or a pack.

It may come from anyone, so all of it is checked, in memory, before any of it is used.
"""

import re
import stat
import unicodedata
import zipfile
import zlib
from collections.abc import Iterable
from pathlib import Path

from rushlight.content.files import MAX_BYTES, MAX_FILES, Files, decode
from rushlight.content.findings import file_error
from rushlight.content.text import one_line, printable

# Room for the zip's own records, on top of files that do not compress.
_MAX_PACKED = MAX_BYTES + 2 * 1024 * 1024
_MAX_NAME = 255
_NOT_PORTABLE = re.compile(
    r'[<>:"|?*\x00-\x1f\x7f]|[. ]$|^(?:con|prn|aux|nul|com\d|lpt\d)(?:\.|$)', re.IGNORECASE
)
_BROKEN = (zipfile.BadZipFile, zlib.error, EOFError, ValueError, NotImplementedError, OverflowError)


def unpack(path: Path) -> dict[str, bytes]:
    """Each file by its name, less hidden ones and any one folder that holds them all."""
    try:
        if path.stat().st_size > _MAX_PACKED:
            raise file_error(path, "This passes the limit of 32 MB.")
        with path.open("rb") as file:
            try:
                with zipfile.ZipFile(file) as bundle:
                    members = _members(path, bundle.infolist())
                    found = {name: _read(bundle, info) for name, info in members.items()}
            except (*_BROKEN, OSError) as error:
                cause = one_line(str(error))[:120] or "it ends too soon"
                message = f"This zip is damaged: {cause}."
                raise file_error(path, message, "Ask for another copy.") from None
    except OSError as error:
        raise file_error(path, f"Cannot read this: {error.strerror}.") from None
    while found and all("/" in name for name in found) and len(set(map(_top, found))) == 1:
        found = {name.partition("/")[2]: data for name, data in found.items()}
    return found


def files_in(path: Path, contents: dict[str, bytes]) -> Files:
    texts = {
        printable(name): printable(decode(data))
        for name, data in sorted(contents.items())
        if name.lower().endswith(".toml")
    }
    if not texts:
        raise file_error(path, "This zip holds no .toml file.")
    return Files(texts, str(path))


def require_portable(where: Path, names: Iterable[str]) -> None:
    """Each must be a file of its own within one folder, on Windows and macOS too."""
    files: set[str] = set()
    folders: set[str] = set()
    for name in names:
        parts = unicodedata.normalize("NFC", name).casefold().split("/")
        if len(name.encode(errors="replace")) > _MAX_NAME or any(map(_NOT_PORTABLE.search, parts)):
            raise _refused(where, name, "is not a name that every system allows")
        above = {"/".join(parts[:n]) for n in range(1, len(parts))}
        if (key := "/".join(parts)) in files or key in folders or above & files:
            raise _refused(where, name, "has the same name as another file or folder")
        files.add(key)
        folders |= above


def _members(path: Path, infos: list[zipfile.ZipInfo]) -> dict[str, zipfile.ZipInfo]:
    members = []
    for info in infos:
        name = info.orig_filename.replace("\\", "/")
        parts = [part for part in name.split("/") if part not in ("", ".")]
        if ".." in parts or re.match(r"/|\w:", name):
            raise _refused(path, name, "would lie outside its folder")
        if stat.S_IFMT(info.external_attr >> 16) not in (0, stat.S_IFREG, stat.S_IFDIR):
            raise _refused(path, name, "is a link or a device, not a plain file")
        hidden = any(part.startswith(".") or part == "__MACOSX" for part in parts)
        if hidden or not parts or name.endswith("/"):
            continue
        if info.flag_bits & 1:
            raise _refused(path, name, "needs a password")
        # The other methods cannot be told to stop at a size.
        if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise _refused(path, name, "is not compressed in the usual way (deflate)")
        members.append(("/".join(parts), info))
    if len(members) > MAX_FILES:
        raise file_error(path, f"This zip passes the limit of {MAX_FILES:,} files.")
    if sum(info.file_size for _, info in members) > MAX_BYTES:
        raise file_error(path, "Unpacked, this passes the limit of 32 MB.")
    require_portable(path, (name for name, _ in members))
    return dict(members)


def _read(bundle: zipfile.ZipFile, info: zipfile.ZipInfo) -> bytes:
    """No further than its stated size, so one that lies about that fails its checksum."""
    with bundle.open(info) as file:
        return file.read(info.file_size + 1)


def _top(name: str) -> str:
    return name.partition("/")[0]


def _refused(path: Path, name: str, why: str) -> Exception:
    return file_error(path, f"The file '{one_line(name)[:120]}' {why}.")
