"""Fetching, checking and caching what pins.toml names.

Files are known by their hashes alone, so no name or path in a download is ever trusted.
"""

import io
import os
import shutil
import subprocess
import sys
import sysconfig
import tarfile
import tempfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from hashlib import sha256
from http.client import HTTPException
from importlib.util import find_spec
from pathlib import Path, PurePosixPath
from urllib.request import urlopen

import msgspec
import tomli
from platformdirs import user_cache_path

from rushlight.errors import RushlightError

_PATIENCE = 120  # seconds for each source
_MOST_BYTES = 64 * 1024 * 1024
_ARCHIVES = (".tgz", ".tar.gz", ".tar.bz2")
_FAULTS = (OSError, EOFError, HTTPException, tarfile.TarError, subprocess.SubprocessError)


class Part(msgspec.Struct, frozen=True):
    name: str
    version: str
    files: dict[str, str]
    """The SHA-256 of each file, by its path in the package."""
    npm: str = ""
    pip: tuple[str, ...] = ()
    """The options that choose its wheel."""
    release: str = ""
    font: bool = False
    """The page can do without a font."""

    @property
    def title(self) -> str:
        return f"{self.name} {self.version}"


class Fetched(msgspec.Struct, frozen=True):
    part: Part
    files: dict[str, bytes]
    """By name, without folders."""


Source = Callable[[Part], Iterable[bytes]]


def pinned() -> list[Part]:
    pins = tomli.loads(Path(__file__).with_name("pins.toml").read_text(encoding="utf-8"))
    return msgspec.convert(pins["parts"], list[Part])


def cache_folder() -> Path:
    named = os.environ.get("RUSHLIGHT_CACHE")
    root = Path(named).expanduser() if named else user_cache_path("rushlight", appauthor=False)
    return root / "runtime"


def runtime(folder: Path | None = None, say: Callable[[str], None] = print) -> list[Fetched]:
    """Every part that can be had. With `folder`, from there or the cache, and never the network."""
    parts = pinned()
    if folder and not folder.is_dir():
        raise RushlightError(f"{folder}: There is no such folder to take the runtime from.")
    fetched = []
    for part in parts:
        try:
            fetched.append(fetch(part, folder, say))
        except RushlightError:
            if not part.font:
                raise
            say(f"The font {part.name} is not to be had, so the page will use the reader's own.")
    return fetched


def fetch(part: Part, folder: Path | None, say: Callable[[str], None]) -> Fetched:
    if not folder and (found := _whole(part, _from_cache(part))):
        return found
    sources = _local_sources(folder) if folder else _remote_sources(part)
    if not folder:
        say(f"Fetching {part.title}, this once ...")
    causes = []
    for name, source in sources.items():
        try:
            if found := _whole(part, source(part)):
                _keep(found)
                return found
            causes.append(f"  {name}: its files are missing, or do not match their pinned hashes")
        except _FAULTS as error:
            causes.append(f"  {name}: {_cause(error)}")
    raise RushlightError("\n".join([f"Cannot get {part.title}.", *causes, _advice(part)]))


def _advice(part: Part) -> str:
    names = ", ".join(PurePosixPath(path).name for path in part.files)
    return (
        "Go online and publish again: it is fetched once, and kept.\n"
        f"Or copy {cache_folder()} from a machine that has published, and name the copy with "
        f"--runtime FOLDER. Any folder will do that holds {names}."
    )


def _whole(part: Part, candidates: Iterable[bytes]) -> Fetched | None:
    wanted = {digest: PurePosixPath(path).name for path, digest in part.files.items()}
    files = {name: data for data in candidates if (name := wanted.get(sha256(data).hexdigest()))}
    return Fetched(part, files) if len(files) == len(wanted) else None


def _cached_at(part: Part) -> Path:
    return cache_folder() / part.title.lower().replace(" ", "-")


def _keep(found: Fetched) -> None:
    """A cache that cannot be written only costs time, and a torn file fails its hash."""
    with suppress(OSError):
        _cached_at(found.part).mkdir(parents=True, exist_ok=True)
        for name, data in found.files.items():
            (_cached_at(found.part) / name).write_bytes(data)


def _from_cache(part: Part) -> Iterator[bytes]:
    with suppress(*_FAULTS):
        yield from _from_folder(part, _cached_at(part))


def _local_sources(folder: Path) -> dict[str, Source]:
    return {str(folder): lambda part: _from_folder(part, folder), "the cache": _from_cache}


def _remote_sources(part: Part) -> dict[str, Source]:
    sources: dict[str, Source] = {}
    if part.npm and shutil.which("npm"):
        sources["npm"] = _from_npm
    if part.pip:
        sources["pip"] = _from_pip
    if part.release:
        sources["its makers' release"] = _from_release
    return sources


def _from_folder(part: Part, folder: Path) -> Iterator[bytes]:
    names = {PurePosixPath(path).name for path in part.files}
    for path in sorted(folder.rglob("*")):
        wanted = path.name in names or path.name.endswith(_ARCHIVES)
        if wanted and path.is_file() and path.stat().st_size <= _MOST_BYTES:
            data = path.read_bytes()
            yield from [data] if path.name in names else _from_archive(part, data)


def _from_archive(part: Part, data: bytes) -> Iterator[bytes]:
    names = {PurePosixPath(path).name for path in part.files}
    with tarfile.open(fileobj=io.BytesIO(data)) as archive:
        for member in archive:
            wanted = member.isfile() and PurePosixPath(member.name).name in names
            if wanted and (file := archive.extractfile(member)):
                yield file.read(_MOST_BYTES)


def _from_npm(part: Part) -> Iterator[bytes]:
    npm = [shutil.which("npm") or "npm", "pack", "--ignore-scripts", "--fetch-retries=0"]
    return _from_command(part, [*npm, "--loglevel=error", f"{part.npm}@{part.version}"])


def _from_pip(part: Part) -> Iterator[bytes]:
    options = ["--quiet", "--no-deps", "--only-binary=:all:", "--retries=1", *part.pip]
    return _from_command(part, [*_pip(), "download", *options, f"{part.name}=={part.version}"])


def _pip() -> list[str]:
    """uv and pipx make environments with no pip in them, but Python itself carries one."""
    if find_spec("pip"):
        return [sys.executable, "-m", "pip"]
    for wheel in Path(sysconfig.get_path("stdlib")).glob("ensurepip/_bundled/pip-*.whl"):
        return [sys.executable, str(wheel / "pip")]
    return [shutil.which("pip3") or "pip"]


def _from_command(part: Part, command: list[str]) -> Iterator[bytes]:
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(
            command,
            cwd=folder,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=_PATIENCE,
            check=True,
        )
        yield from _from_folder(part, Path(folder))


def _from_release(part: Part) -> Iterator[bytes]:
    if "{file}" not in part.release:
        return _from_archive(part, _download(part.release.format(version=part.version)))
    return (_download(part.release.format(version=part.version, file=path)) for path in part.files)


def _download(address: str) -> bytes:
    with urlopen(address, timeout=_PATIENCE) as response:
        return bytes(response.read(_MOST_BYTES))


def _cause(error: Exception) -> str:
    if isinstance(error, subprocess.CalledProcessError):
        lines = error.stderr.decode(errors="replace").splitlines()
        return next((str(line) for line in lines if "error" in line.lower()), "it failed")[:200]
    if isinstance(error, subprocess.TimeoutExpired):
        return f"no answer in {_PATIENCE} seconds"
    if isinstance(error, tarfile.TarError | EOFError):
        return "the archive is damaged"
    return str(getattr(error, "reason", error))
