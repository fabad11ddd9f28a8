"""Saves under other programs, other systems, kills and sheer size."""

import errno
import io
import os
import shutil
import subprocess
import sys
import tracemalloc
from types import SimpleNamespace

import pytest

from rushlight.errors import RushlightError
from rushlight.journal import Run, disk, list_saves, reader, system, writer


def replace(path, earlier):
    path.with_name("copy").write_bytes(earlier)
    path.with_name("copy").replace(path)


DISTURBANCES = {
    "replaced": lambda path, _: replace(path, path.read_bytes()),
    "replaced by an earlier copy": replace,
    "written over by an earlier copy": lambda path, earlier: path.write_bytes(earlier),
    "moved": lambda path, _: path.rename(path.with_name("elsewhere")),
    "deleted": lambda path, _: path.unlink(),
    "its folder deleted": lambda path, _: shutil.rmtree(path.parent),
}


@pytest.mark.parametrize("after", [[], ["n", "undo", "undo", "take bell"]], ids=["quit", "play"])
@pytest.mark.parametrize("case", DISTURBANCES)
def test_nothing_answered_is_lost_whatever_is_done_to_the_open_file(shelf, case, after, tmp_path):
    run = shelf.reopen(shelf.start("wait"))
    path, earlier = run.path, run.path.read_bytes()
    shelf.play(run, "take bell")
    DISTURBANCES[case](path, earlier)
    shelf.play(run, *after)
    if after:
        with pytest.raises(RushlightError, match="already open"):
            Run.open(path)
    else:
        run.close()
    whole = shelf.save("wait", "take bell", *after, path=tmp_path / "whole.jsonl")
    assert path.read_bytes() == whole.read_bytes()


@pytest.mark.parametrize("case", ["replaced", "deleted"])
def test_so_is_a_save_too_long_to_keep_in_memory(shelf, monkeypatch, case):
    monkeypatch.setattr(disk, "MAX_MIRRORED", 10)
    run = shelf.start("take bell")
    DISTURBANCES[case](run.path, b"")
    shelf.play(run, "n")
    assert "bell" in shelf.reopen(run).game.frame.status.items


@pytest.mark.parametrize("put", [replace, lambda path, data: path.write_bytes(data)])
def test_other_play_put_in_its_place_is_kept_and_the_run_goes_on_beside_it(shelf, put):
    run, other = shelf.start("take bell"), shelf.save("take torch", "wait").read_bytes()
    put(path := run.path, other)
    shelf.play(run, "n")
    assert (path.read_bytes(), str(run.path) in run.notices[0]) == (other, True)
    assert "bell" not in shelf.play(shelf.reopen(run), "undo", "undo").status.items


def test_if_the_save_cannot_be_put_back_the_command_waits(shelf):
    run = shelf.start("take bell")
    shutil.rmtree(shelf.folder)
    shelf.folder.touch()
    assert (bool(run.send("n").error), run.game.frame.status.room) == (True, "porch")
    shelf.folder.unlink()
    shelf.play(run, "n")
    assert shelf.reopen(run).game.frame.status.room == "hall"


def test_a_crlf_save_without_its_last_lf_opens(shelf):
    path = shelf.save("take bell")
    path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n")[:-1])
    run = shelf.open(path)
    assert not run.notices
    shelf.play(run, "n")
    assert "bell" in shelf.reopen(run).game.frame.status.items


KILLED = """
import os, sys, rushlight
from rushlight.journal import Run, disk
game, act = rushlight.new_game("the-chandlers-cellar"), getattr(disk, sys.argv[1])
def die(*given):
    act(*given)
    os._exit(9)
setattr(disk, sys.argv[1], die)
Run.start(game)
"""


@pytest.mark.parametrize(("step", "saves"), [("_write_all", 0), ("_name", 1)])
def test_a_kill_while_a_save_is_made_leaves_none_or_a_whole_one(shelf, step, saves):
    assert subprocess.run([sys.executable, "-c", KILLED, step], check=False).returncode == 9
    assert [save.fault for save in list_saves()] == [""] * saves
    for draft in shelf.folder.glob(".*"):
        os.utime(draft, (0, 0))
    shelf.start()
    assert not list(shelf.folder.glob(".*"))


def test_a_new_save_and_the_folders_made_for_it_are_synced(shelf, monkeypatch, tmp_path):
    synced = []
    monkeypatch.setattr(os, "fsync", lambda descriptor: synced.append(os.fstat(descriptor).st_ino))
    path = shelf.start(path=tmp_path / "a" / "b" / "run.jsonl").path
    assert synced == [each.stat().st_ino for each in (path, *path.parents[:3])]


def test_macos_is_asked_for_a_full_sync(shelf, monkeypatch):
    asked = []
    stand_in = SimpleNamespace(F_FULLFSYNC=51, fcntl=lambda _, command: asked.append(command))
    run = shelf.start()
    monkeypatch.setattr(system, "sys", SimpleNamespace(platform="darwin"))
    monkeypatch.setitem(sys.modules, "fcntl", stand_in)
    shelf.play(run, "wait")
    assert asked == [51]


@pytest.mark.parametrize("refusal", [None, errno.EINVAL, errno.EACCES])
def test_windows_saves_with_or_without_locks_or_links(shelf, monkeypatch, refusal):
    def locking(*_):
        if refusal:
            raise OSError(refusal, os.strerror(refusal))

    monkeypatch.setattr(system, "sys", SimpleNamespace(platform="win32"))
    monkeypatch.setitem(sys.modules, "msvcrt", SimpleNamespace(LK_NBLCK=2, locking=locking))
    monkeypatch.delattr(os, "link")
    if refusal == errno.EACCES:
        with pytest.raises(RushlightError, match="already open"):
            shelf.start()
    else:
        run = shelf.reopen(shelf.start("n"))
        assert (run.game.frame.status.room, run.path.stat().st_size < 1e6) == ("hall", True)


def test_a_huge_file_is_refused_unread_and_the_others_are_listed(shelf, rushlight):
    shelf.save()
    with (shelf.folder / "zeros.jsonl").open("wb") as file:
        file.truncate(1500 << 20)
    tracemalloc.start()
    status, out, _ = rushlight("saves")
    assert "limit of 1 GB" in rushlight("resume", "zeros")[2]
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert (status, "Wren" in out, "limit of 1 GB" in out, peak < 20e6) == (0, True, True, True)


def test_a_line_past_the_limit_is_named_and_all_before_it_recovered(shelf, rushlight, monkeypatch):
    path = shelf.save("wait")
    monkeypatch.setattr(reader, "MAX_RECORD", 300_000)
    path.write_bytes(path.read_bytes() + bytes(700_000))
    assert "line 4: it passes the limit" in rushlight("resume", path)[2]
    assert "Recovered 1 command" in rushlight("saves", "--recover", path)[1]


def test_a_save_never_grows_past_what_can_be_opened(shelf, monkeypatch):
    run = shelf.start()
    monkeypatch.setattr(writer, "MAX_SAVE", run.path.stat().st_size + 10)
    assert "limit" in run.send("n").error
    assert shelf.reopen(run).game.frame.status.room == "porch"


class Endless(io.RawIOBase):
    """One line of so many bytes, and then another."""

    def __init__(self, size):
        self._size, self._tail = size, io.BytesIO(b"\nlook\n")

    def readable(self):
        return True

    def readinto(self, buffer):
        if not (size := min(len(buffer), self._size)):
            return self._tail.readinto(buffer)
        buffer[:size] = b"x" * size
        self._size -= size
        return size


@pytest.mark.parametrize("mode", ["--json", "--plain"])
def test_a_huge_typed_line_is_refused_without_being_held(shelf, capsys, monkeypatch, mode):
    from rushlight.cli import main

    path = shelf.save()
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BufferedReader(Endless(200_000_000))))
    tracemalloc.start()
    status = main(["resume", str(path), mode])
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert (status, capsys.readouterr().out.count("A cold porch") > 1, peak < 20e6) == (
        0,
        True,
        True,
    )
    assert [record.get("typed") for record in shelf.records(path)[2:]] == ["look"]
