"""`publish`, and the site that it writes. No browser is needed."""

import io
import json
import re
import shutil
import subprocess
import sys
import tarfile
import zipfile
from hashlib import sha256
from pathlib import Path
from urllib.error import HTTPError
from urllib.request import ProxyHandler, build_opener

import msgspec
import pytest

from browsing import serving
from rushlight.cli import main, publish
from rushlight.errors import RushlightError
from rushlight.web.publishing import runtime
from rushlight.web.publishing.book import one_adventure, whole_game
from rushlight.web.publishing.engine import engine_files
from rushlight.web.publishing.runtime import Fetched, Part
from rushlight.web.publishing.site import PAGE, build
from rushlight.web.publishing.zips import unzipped, zipped

TOLL_HOUSE = Path(__file__).parents[1] / "samples" / "toll-house"
STAND_IN = [
    Fetched(Part("Pyodide", "0", {}), {"pyodide.mjs": b""}),
    Fetched(Part("msgspec", "0", {}), {}),
]


@pytest.fixture
def publishing(monkeypatch, capsys):
    monkeypatch.setattr(publish, "runtime", lambda *_: STAND_IN)
    monkeypatch.setattr("rushlight.web.publishing.site.engine_files", lambda *_, **__: {})

    def run(*arguments):
        status = main(["publish", *map(str, arguments)])
        return status, "".join(capsys.readouterr())

    return run


@pytest.fixture
def draft(tmp_path):
    return Path(shutil.copytree(TOLL_HOUSE, tmp_path / "draft"))


def edit(folder, old, new):
    path = folder / "adventure.toml"
    path.write_text(path.read_text().replace(old, new, 1))


def test_a_folder_and_a_zip_hold_the_same_site(publishing, tmp_path):
    assert publishing(TOLL_HOUSE, "--out", tmp_path / "site")[0] == 0
    assert publishing(TOLL_HOUSE, "--out", tmp_path / "site.zip")[0] == 0
    files = unzipped((tmp_path / "site.zip").read_bytes())
    assert {name: (tmp_path / "site" / name).read_bytes() for name in files} == files
    links = re.findall(r'(?:href|src)="([^"]+)"', files["index.html"].decode())
    assert set(links) <= files.keys()
    offline = json.loads(files["sw.js"].partition(b" = ")[2].partition(b";\n")[0])
    assert set(offline["files"]) == files.keys() - {"sw.js"}


@pytest.mark.parametrize("name", ["site/notes.txt", "site.zip"])
def test_nothing_is_overwritten(publishing, tmp_path, name):
    mine = tmp_path / name
    mine.parent.mkdir(exist_ok=True)
    mine.write_text("mine")
    status, said = publishing(TOLL_HOUSE, "--out", tmp_path / name.partition("/")[0])
    assert (status, mine.read_text()) == (1, "mine")
    assert "already" in said


def test_an_adventure_with_errors_is_refused(publishing, draft, tmp_path):
    edit(draft, '"ditch"', '"dutch"')
    status, said = publishing(draft, "--out", tmp_path / "site")
    assert status == 1 and "dutch" in said and not (tmp_path / "site").exists()


@pytest.mark.parametrize(
    "name", ["missing.png", "words.png", "../outside.svg", "link.svg", "big.png"]
)
def test_a_bad_picture_is_refused(publishing, draft, tmp_path, name):
    (draft / "words.png").write_text("Not a picture")
    (draft / "big.png").write_bytes(b"\x89PNG" + bytes(5 * 1024 * 1024))
    (draft / "link.svg").symlink_to(shutil.copy(draft / "gate.svg", tmp_path / "outside.svg"))
    edit(draft, "gate.svg", name)
    status, said = publishing(draft, "--out", tmp_path / "site")
    assert status == 1 and name in said and not (tmp_path / "site").exists()


def test_a_bundle_is_published_with_its_pictures(tmp_path):
    assert main(["bundle", str(TOLL_HOUSE), "--out", str(tmp_path / "toll.zip")]) == 0
    book = one_adventure(str(tmp_path / "toll.zip"))
    assert book.files[book.cover.src] == (TOLL_HOUSE / "gate.svg").read_bytes()


def test_the_page_never_reads_text_as_markup():
    source = "".join(path.read_text(encoding="utf-8") for path in PAGE.rglob("*.js"))
    assert not re.findall(r"(?:inner|outer|Adjacent|set)HTML|DOMParser|eval\(|https://", source)


def test_a_preview_serves_the_site_and_nothing_else():
    fetch = build_opener(ProxyHandler({})).open
    with serving({"index.html": b"page", "a/b.wasm": b"code"}) as server:
        assert server.server_address[0] == "127.0.0.1"
        assert fetch(f"{server.address}?seed=1").read() == b"page"
        assert fetch(f"{server.address}a/b.wasm").headers["Content-Type"] == "application/wasm"
        with pytest.raises(HTTPError, match="404"):
            fetch(f"{server.address}pyproject.toml")


def test_every_module_in_the_archive_finds_all_that_it_imports(tmp_path):
    files = engine_files(STAND_IN, adventures=True)
    zipfile.ZipFile(io.BytesIO(zipped(files))).extractall(tmp_path)
    shutil.copytree(Path(msgspec.__file__).parent, tmp_path / "msgspec")
    # Imports inside functions count too. The model's client is an extra, and no part of play.
    ours = [data.decode() for name, data in files.items() if re.match(r"rushlight/.*\.py$", name)]
    pattern = r"(?m)^ *(?:from ([\w.]+) import |import ([\w.]+)$)"
    modules = {"".join(found) for text in ours for found in re.findall(pattern, text)}
    needed = sorted(
        module
        for module in modules
        if module.partition(".")[0] not in {*sys.stdlib_module_names, "anthropic"}
    )
    script = f"import sys; sys.path.insert(0, '.'); import {', '.join(needed)}"
    done = subprocess.run([sys.executable, "-ISB", "-c", script], cwd=tmp_path, capture_output=True)
    assert done.returncode == 0, done.stderr.decode()


def test_the_whole_game_is_small_and_carries_its_licences(fetched):
    files = build(whole_game(), fetched)
    assert len(zipped(files)) <= 10_000_000
    text = files["licences.txt"].decode()
    for words in ("Mozilla Public", "PYTHON SOFTWARE", "John Harper", "\nmsgspec ", "\ntomli "):
        assert words in text
    assert not re.findall(r"=\n\n\n", text), "a library has no licence"


# The runtime

WASM = b"\0asm"


def tarball(data):
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w:bz2") as archive:
        member = tarfile.TarInfo("pyodide/core.wasm")
        member.size = len(data)
        archive.addfile(member, io.BytesIO(data))
    return buffer.getvalue()


@pytest.fixture
def makers(monkeypatch, tmp_path):
    """A release on loopback, on a machine with no npm and an empty cache."""
    monkeypatch.setenv("RUSHLIGHT_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("PATH", "")
    monkeypatch.setattr(runtime, "urlopen", build_opener(ProxyHandler({})).open)
    with serving({"1/core.tar.bz2": tarball(WASM), "face.woff2": b"face"}) as server:
        core = {"core.wasm": sha256(WASM).hexdigest()}
        face = {"face.woff2": sha256(b"face").hexdigest()}
        parts = [
            Part("Core", "1", core, npm="core", release=server.address + "{version}/core.tar.bz2"),
            Part("Face", "1", face, release=server.address + "{file}", font=True),
        ]
        monkeypatch.setattr(runtime, "pinned", lambda: parts)
        yield server.files


def files_of(folder=None):
    return [fetched.files for fetched in runtime.runtime(folder)]


def test_with_no_npm_the_release_is_fetched_once(makers):
    assert files_of() == [{"core.wasm": WASM}, {"face.woff2": b"face"}]
    makers.clear()
    assert files_of() == [{"core.wasm": WASM}, {"face.woff2": b"face"}]


def test_a_spoilt_cache_is_fetched_again(makers):
    files_of()
    next(runtime.cache_folder().rglob("core.wasm")).write_bytes(b"spoilt")
    assert files_of()[0] == {"core.wasm": WASM}


@pytest.mark.parametrize(
    ("release", "cause"),
    [(None, "Not Found"), (tarball(b"other"), "hashes"), (tarball(WASM)[:40], "damaged")],
    ids=["absent", "altered", "cut short"],
)
def test_a_failed_download_says_what_to_do_and_caches_nothing(makers, release, cause):
    makers["1/core.tar.bz2"] = release
    with pytest.raises(RushlightError, match=f"(?s){cause}.*--runtime"):
        files_of()
    assert not runtime.cache_folder().exists()


def test_a_folder_stands_in_for_the_network_and_a_font_may_be_lacking(makers, tmp_path):
    (tmp_path / "copy").mkdir()
    with pytest.raises(RushlightError, match=r"core\.wasm"):
        files_of(tmp_path / "copy")
    (tmp_path / "copy" / "core.tar.bz2").write_bytes(tarball(WASM))
    assert files_of(tmp_path / "copy") == [{"core.wasm": WASM}]
