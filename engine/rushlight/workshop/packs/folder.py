"""A pack on disk, and saving several of its files as one step.

The new files and copies of the old are written to a hidden folder, and renaming that folder is
the moment of saving. The files are then moved into place. If the program dies before the last
has moved, the next `rules` command finishes the job.
"""

import codecs
import os
import shutil
from pathlib import Path

from filelock import FileLock, Timeout

from rushlight.content.files import Files, bundled_packs, decode, locate, read_files, toml_paths
from rushlight.content.load import Reading, read_pack
from rushlight.content.pack import Pack
from rushlight.content.text import printable
from rushlight.errors import RushlightError

GLOSSARY = "glossary.txt"
MAX_GLOSSARY_BYTES = 500_000

_DRAFT, _SAVED, _LOCK = ".rushlight-draft", ".rushlight-saved", ".rushlight-lock"
_MARKS = {
    codecs.BOM_UTF8: "utf-8",
    codecs.BOM_UTF32_LE: "utf-32-le",
    codecs.BOM_UTF32_BE: "utf-32-be",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
}


class PackFolder:
    """The pack as it stood when it was opened: a bundled id, a folder, or a single file."""

    def __init__(self, name: str | Path) -> None:
        self.name = str(name)
        self.path = locate(name, bundled_packs(), "ruleset")
        self.one_file = not self.path.is_dir()
        self.root = self.path.parent if self.one_file else self.path
        if (self.root / _SAVED).is_dir() and not is_bundled(self.path):
            with self._lock():
                _finish(self.root)
        self.files = read_files(self.path)
        self.reading: Reading[Pack] = read_pack(self.files)

    def require_own(self) -> None:
        if bundled := is_bundled(self.path):
            raise RushlightError(
                f"'{bundled}' comes with Rushlight and is never edited. "
                f"Make your own copy first: rushlight rules fork {bundled} my-rules"
            )

    def save(self, files: Files) -> None:
        """All of the changed files or none, each in the encoding and line endings it had."""
        self.require_own()
        changed = {n: text for n, text in files.texts.items() if text != self.files.texts.get(n)}
        # The [pack] table goes first, so that a half-saved pack never passes for approved.
        first = self.reading.source.home(("pack",))[0]
        names = sorted(changed, key=lambda name: name != first)
        try:
            with self._lock():
                if (self.root / _SAVED).exists() or read_files(self.path) != self.files:
                    raise RushlightError(
                        f"{self.name} has changed since it was read, so nothing was saved. "
                        "Run the command again."
                    )
                _draft(self.root, {name: changed[name] for name in names})
                _move_in(self.root, names)
        except OSError as error:
            cause = f"{error.filename or self.name}: {error.strerror or error}"
            done = (self.root / _SAVED).exists()
            state = "The next `rules` command will finish" if done else "Nothing was changed"
            raise RushlightError(f"Cannot save. {cause}. {state}.") from None

    def _lock(self) -> FileLock:
        return _Lock(self.root / _LOCK, timeout=3)


class _Lock(FileLock):
    def __enter__(self) -> "_Lock":
        try:
            return super().__enter__()
        except Timeout:
            raise RushlightError("Another program is saving this pack. Try again.") from None


def is_bundled(path: Path) -> str:
    """The id of the bundled pack that this path is in or holds, by whatever name; else nothing."""
    path = path.resolve()
    homes = {id: home.resolve() for id, home in bundled_packs().items()}
    return next((i for i, h in homes.items() if path.is_relative_to(h) or path == h.parent), "")


def glossary_in(folder: Path) -> str:
    """What the folder says its figures are called. It is no TOML, so that play never reads it."""
    file = folder / GLOSSARY
    if not file.is_file():
        return ""
    if file.stat().st_size > MAX_GLOSSARY_BYTES:
        raise RushlightError(f"{file} passes the limit of {MAX_GLOSSARY_BYTES:,} bytes.")
    return printable(decode(file.read_bytes()))


def encoded_like(text: str, original: bytes) -> bytes:
    """The text with the original's byte order mark, encoding and line endings."""
    mark = next((mark for mark in _MARKS if original.startswith(mark)), b"")
    encoding = _MARKS.get(mark) or _unmarked_encoding(original)
    was = original.decode(encoding, errors="replace")
    if was.count("\r\n") * 2 > was.count("\n"):
        text = text.replace("\n", "\r\n")
    elif "\r" in was and "\n" not in was:
        text = text.replace("\n", "\r")
    try:
        return mark + text.encode(encoding)
    except UnicodeEncodeError:
        return text.encode("utf-8")


def _unmarked_encoding(data: bytes) -> str:
    head = data[:400]
    if head.count(0) > len(head) // 4:
        return "utf-16-be" if head[::2].count(0) > head[1::2].count(0) else "utf-16-le"
    try:
        data.decode("utf-8")
    except UnicodeDecodeError:
        return "cp1252"
    return "utf-8"


def _draft(root: Path, texts: dict[str, str]) -> None:
    draft = root / _DRAFT
    shutil.rmtree(draft, ignore_errors=True)
    try:
        for name, text in texts.items():
            file, original = root / name, b""
            if file.exists():
                # Opened for writing, since moving a file over it would ignore its being read-only.
                with file.open("r+b") as held:
                    original = held.read()
                _write(draft / "old" / name, original, file)
            _write(draft / "new" / name, encoded_like(text, original), file)
        draft.rename(root / _SAVED)
    finally:
        shutil.rmtree(draft, ignore_errors=True)


def _write(path: Path, data: bytes, like: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("xb") as file:
        file.write(data)
        file.flush()
        os.fsync(file.fileno())
    if like.exists():
        shutil.copymode(like, path)


def _move_in(root: Path, names: list[str]) -> None:
    saved = root / _SAVED
    moved: list[str] = []
    try:
        for name in names:
            (saved / "new" / name).replace(root / name)
            moved.append(name)
    except OSError:
        # Each step back leaves a save that can still be finished, should this fail as well.
        for name in reversed(moved):
            shutil.copy(root / name, saved / "new" / name)
            if (saved / "old" / name).exists():
                shutil.copy(saved / "old" / name, root / name)
            else:
                (root / name).unlink()
        _clear(root)
        raise
    _clear(root)


def _clear(root: Path) -> None:
    (root / _SAVED).rename(root / _DRAFT)
    shutil.rmtree(root / _DRAFT, ignore_errors=True)


def _finish(root: Path) -> None:
    """Completes a save that was cut short, unless that would overwrite a later edit."""
    saved = root / _SAVED
    if not saved.is_dir():
        return
    waiting = toml_paths(saved / "new") if (saved / "new").is_dir() else []
    names = [path.relative_to(saved / "new").as_posix() for path in waiting]
    for name in names:
        inside = (root / name).parent.resolve().is_relative_to(root.resolve())
        known = (_bytes(saved / "old" / name), _bytes(saved / "new" / name))
        if not inside or _bytes(root / name) not in known:
            raise RushlightError(
                f"A save was cut short, and {root / name} has changed since. What it was to "
                f"become is in {saved / 'new'}. Copy over what you want, then delete {saved}."
            )
    shutil.rmtree(root / _DRAFT, ignore_errors=True)
    _move_in(root, names)


def _bytes(path: Path) -> bytes | None:
    return path.read_bytes() if path.is_file() else None
