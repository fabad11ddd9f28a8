import gc
import io
import os
import shutil
from functools import cache
from pathlib import Path
from typing import NamedTuple

import pytest

from rushlight.cli import main
from rushlight.workshop.packs import history, rewriting
from rushlight.workshop.packs.folder import PackFolder

REWRITES = {}


class Result(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture(autouse=True)
def no_service(monkeypatch, tmp_path):
    """Nothing inherited may lead a test to a real service."""
    for name in list(os.environ):
        if name.startswith(("ANTHROPIC_", "RUSHLIGHT_MODEL", "OTEL_")) or "proxy" in name.lower():
            monkeypatch.delenv(name)
    monkeypatch.setenv("NO_PROXY", "*")
    monkeypatch.setenv("ANTHROPIC_CONFIG_DIR", str(tmp_path / "no-profiles"))


@pytest.fixture(autouse=True, scope="module")
def settled_heap():
    """Each fix reads a pack several times. Collections need not walk what is loaded already."""
    gc.freeze()
    yield
    gc.unfreeze()


@pytest.fixture(autouse=True)
def remembered_rewrites(monkeypatch):
    """Most tests raise the same version in the same text, and tomlkit is slow to do it."""
    rewrite = rewriting._rewrite

    def remembering(text, changed):
        key = (text, repr(changed))
        if key not in REWRITES:
            REWRITES[key] = rewrite(text, changed)
        return REWRITES[key]

    monkeypatch.setattr(rewriting, "_rewrite", remembering)


@pytest.fixture
def rules(capsys, monkeypatch):
    """Runs `rushlight rules ...`, with `typed` on standard input."""

    def run(*arguments, typed=""):
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(typed.encode())))
        status = main(["rules", *map(str, arguments)])
        return Result(status, *capsys.readouterr())

    return run


@pytest.fixture(scope="session")
def fresh_fork(tmp_path_factory):
    @cache
    def make(pack):
        folder = tmp_path_factory.mktemp(pack) / "house"
        history.fork(PackFolder(pack), folder)
        return folder

    return make


@pytest.fixture
def fork(rules, fresh_fork, tmp_path):
    """Forks a pack, and makes each of some fixes to it."""

    def make(pack="core", *fixes):
        folder = tmp_path / f"house-{len(list(tmp_path.glob('house-*')))}"
        shutil.copytree(fresh_fork(pack), folder)
        for said in fixes:
            result = rules("fix", folder, said, "--yes")
            assert result.status == 0, result.err
        return folder

    return make


@pytest.fixture
def contents():
    """Every visible file of a folder, as bytes."""

    def read(folder: Path):
        return {p.name: p.read_bytes() for p in folder.iterdir() if not p.name.startswith(".")}

    return read


@pytest.fixture
def retype():
    """Edits a file by hand, and gives the number of the line."""

    def edit(file: Path, old, new):
        text = file.read_text(encoding="utf-8")
        file.write_text(text.replace(old, new, 1), encoding="utf-8")
        return text[: text.index(old)].count("\n") + 1

    return edit
