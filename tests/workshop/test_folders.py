"""Files and folders are written whole or not at all."""

import errno
import os
import subprocess
import sys

import pytest

from rushlight.errors import RushlightError
from rushlight.workshop.folders import fill_folder, write_file


@pytest.mark.parametrize(
    ("arguments", "named"),
    [
        (["map", "the-silver-mint", "--out", "a/b/mint.svg"], "mint.svg"),
        (["new", "a/b/crypt"], "adventure.toml"),
        (["new", "."], "adventure.toml"),
    ],
)
def test_a_full_disk_names_the_file_and_leaves_nothing(tmp_path, arguments, named):
    resource = pytest.importorskip("resource")
    done = subprocess.run(
        [sys.executable, "-B", "-m", "rushlight", *arguments],
        cwd=tmp_path,
        capture_output=True,
        text=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (200, 200)),
    )
    assert done.returncode == 1
    assert named in done.stderr
    assert list(tmp_path.iterdir()) == []


@pytest.fixture(params=["links", "no links"])
def folder(request, tmp_path, monkeypatch):
    def refuse(*_):
        raise OSError(errno.EPERM, "Operation not permitted")

    if request.param == "no links":
        monkeypatch.setattr(os, "link", refuse)
    return tmp_path


def test_a_file_is_never_written_over(folder):
    write_file(folder / "map.txt", "first")
    with pytest.raises(RushlightError, match="already there"):
        write_file(folder / "map.txt", "second")
    assert [path.read_text() for path in folder.iterdir()] == ["first"]


@pytest.mark.parametrize("name", [".", "new/deep"])
def test_a_folder_takes_text_bytes_and_subfolders(folder, name):
    fill_folder(folder / name, {"a.toml": "é", "art/b.bin": b"\0"})
    assert sorted(path.name for path in (folder / name).iterdir()) == ["a.toml", "art"]
    assert (folder / name / "a.toml").read_bytes() == "é".encode()
    assert (folder / name / "art/b.bin").read_bytes() == b"\0"


def test_a_clash_with_a_hidden_file_takes_back_the_rest(folder):
    (folder / ".z").write_text("mine")
    with pytest.raises(RushlightError, match="already there"):
        fill_folder(folder, {".a": "", ".z": "ours"})
    assert [path.read_text() for path in folder.iterdir()] == ["mine"]


def test_a_name_cannot_leave_the_folder(tmp_path):
    with pytest.raises(RushlightError, match="outside"):
        fill_folder(tmp_path / "crypt", {"../stray.toml": ""})
    assert list(tmp_path.iterdir()) == []
