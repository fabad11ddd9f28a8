"""Saving a fix: all files or none, each as its editor left it."""

import codecs
import errno
import os
from pathlib import Path

import pytest

from house_rules import exact_change
from rushlight.content.load import load_pack
from rushlight.errors import RushlightError
from rushlight.workshop.packs.folder import PackFolder
from rushlight.workshop.packs.proposals import propose

# This touches actions.toml, the version in pack.toml, and the log.
FIX = "first aid heals 2d6"
NOTE = "# Zoë’s table\n"


def healing(folder):
    pack = load_pack(folder)
    return pack.actions["first-aid"].do[0].heal.text, pack.pack.version, len(pack.fixes)


@pytest.mark.parametrize(
    ("mark", "encoding", "newline"),
    [
        (codecs.BOM_UTF8, "utf-8", "\r\n"),
        (codecs.BOM_UTF16_LE, "utf-16-le", "\r\n"),
        (codecs.BOM_UTF16_BE, "utf-16-be", "\n"),
        (b"", "utf-16-le", "\n"),
        (b"", "cp1252", "\r\n"),
    ],
)
def test_a_file_keeps_its_encoding_line_endings_and_comments(rules, fork, mark, encoding, newline):
    folder = fork()
    file = folder / "actions.toml"
    text = (NOTE + file.read_text(encoding="utf-8")).replace("\n", newline)
    file.write_bytes(mark + text.encode(encoding))
    assert rules("fix", folder, FIX, "--yes").status == 0
    expected = text.replace('{ heal = "1d6" }', '{ heal = "2d6" }')
    assert file.read_bytes() == mark + expected.encode(encoding)


def test_keys_are_found_as_the_writer_spelt_them(rules, fork, retype):
    folder = fork()
    retype(folder / "pack.toml", "start = 16", "Start = 16 # was 14")
    assert rules("fix", folder, "heroes start with 20 stamina", "--yes").status == 0
    assert "Start = 20 # was 14" in (folder / "pack.toml").read_text(encoding="utf-8")


def test_a_pack_in_one_file_keeps_its_log_there(rules, fork, tmp_path):
    file = tmp_path / "all.toml"
    file.write_bytes(b"\n".join(path.read_bytes() for path in sorted(fork().glob("*.toml"))))
    for said in (FIX, "torches last 30 minutes"):
        assert rules("fix", file, said, "--yes").status == 0
    assert healing(file) == ("2d6", "1.2", 2)
    assert not (tmp_path / "fixes.toml").exists()


def fail_at(monkeypatch, owner, name, call, error):
    real, calls = getattr(owner, name), []

    def failing(*arguments):
        calls.append(arguments)
        if len(calls) == call:
            raise error
        return real(*arguments)

    monkeypatch.setattr(owner, name, failing)


@pytest.mark.parametrize(("owner", "name"), [(os, "fsync"), (Path, "replace")])
@pytest.mark.parametrize("call", [1, 3])
def test_a_full_disk_changes_nothing(rules, fork, contents, monkeypatch, owner, name, call):
    folder = fork()
    before = contents(folder)
    fail_at(monkeypatch, owner, name, call, OSError(errno.ENOSPC, "No space left on device"))
    result = rules("fix", folder, FIX, "--yes")
    assert result.status == 1 and "No space left on device. Nothing was changed." in result.err
    assert contents(folder) == before
    assert rules("log", folder).out == "No fixes yet.\n"


@pytest.mark.parametrize("call", [1, 2, 3])
def test_a_save_that_is_cut_short_is_finished_by_the_next_command(rules, fork, monkeypatch, call):
    folder = fork()
    rules("approve", folder, "--by", "Ann")
    fail_at(monkeypatch, Path, "replace", call, KeyboardInterrupt())
    assert rules("fix", folder, FIX, "--yes").status == 130
    assert load_pack(folder).pack.status == "review" or healing(folder) == ("1d6", "1.0", 0)
    assert rules("check", folder).status == 0
    assert healing(folder) == ("2d6", "1.1", 1)


def test_finishing_a_save_never_overwrites_a_later_edit(rules, fork, monkeypatch, retype):
    folder = fork()
    fail_at(monkeypatch, Path, "replace", 2, KeyboardInterrupt())
    rules("fix", folder, FIX, "--yes")
    retype(folder / "actions.toml", "# The", "# Mine. The")
    assert "actions.toml has changed since" in rules("check", folder).err
    assert "# Mine." in (folder / "actions.toml").read_text(encoding="utf-8")


def test_an_edit_made_while_the_question_waits_is_not_lost(fork, retype):
    path = fork()
    folder = PackFolder(path)
    proposal = propose(folder, exact_change("core", FIX), FIX)
    retype(path / "pack.toml", "push_cost = 1", "push_cost = 5")
    with pytest.raises(RushlightError, match="changed since it was read"):
        folder.save(proposal.files)
    assert load_pack(path).numbers["push_cost"] == 5


def test_a_fork_on_a_full_disk_names_the_file_and_leaves_nothing(rules, tmp_path):
    resource = pytest.importorskip("resource")
    folder, limits = tmp_path / "new" / "mine", resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (1_000, limits[1]))
    try:
        result = rules("fork", "core", folder)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert result.status == 1 and str(folder / "actions.toml") in result.err
    assert not (tmp_path / "new").exists()
    assert rules("fork", "core", folder).status == 0
