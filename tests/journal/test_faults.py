import errno
import io
import json
import os
import random
import subprocess
import sys

import pytest

from rushlight.errors import RushlightError
from rushlight.journal import Run, list_saves, migrations, records
from rushlight.journal.copying import recover
from rushlight.journal.reader import Damaged, Reader

WALK = ["take torch", "n", "s", "wait", "take bell", "n"]


class FullDisk:
    """A file with room for so many more bytes."""

    def __init__(self, file, room):
        self._file, self.room = file, room

    def write(self, data):
        if not self.room:
            raise OSError(errno.ENOSPC, "No space left on device")
        written = self._file.write(data[: self.room])
        self.room -= written
        return written

    def __getattr__(self, name):
        return getattr(self._file, name)


def test_a_killed_game_keeps_every_answered_command_and_leaves_no_lock(shelf):
    path = shelf.save()
    command = [sys.executable, "-m", "rushlight", "resume", str(path), "--json"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as game:
        game.stdin.write(b"wait\n" * 2000)
        game.stdin.flush()
        answered = [game.stdout.readline() for _ in range(50)]
        with pytest.raises(RushlightError, match="already open in another Rushlight process"):
            Run.open(path)
        game.kill()
        answered += [line for line in game.stdout if line.endswith(b"\n")]
    assert shelf.open(path).game.frame.status.round >= json.loads(answered[-1])["status"]["round"]


def test_a_save_cut_at_any_byte_keeps_every_whole_line(shelf):
    data = (path := shelf.save("wait", "note 测试", "wait")).read_bytes()
    lines = data.splitlines(keepends=True)
    for cut in range(len(lines[0] + lines[1]), len(data), 3):
        path.write_bytes(data[:cut])
        with Reader(path) as reader:
            assert reader.end().progress.commands == data[: cut + 1].count(b"\n") - 2
            assert bool(reader.notices) == (b"\n" not in data[cut - 1 : cut + 1])


@pytest.mark.parametrize("after", [b"", b"\0" * 300, b"\n", b"\n\n"])
def test_a_torn_last_line_is_dropped_with_a_notice_and_play_goes_on(shelf, after):
    path, whole = shelf.save(*WALK), shelf.save(*WALK)
    path.write_bytes(path.read_bytes()[:-40] + after)
    run = shelf.open(path)
    assert "torn" in run.notices[0]
    shelf.play(run, "n")
    assert path.read_bytes() == whole.read_bytes()


@pytest.mark.parametrize(
    "mangle",
    [
        lambda data: data.replace(b"\n", b"\r\n"),
        lambda data: b"\xef\xbb\xbf" + data,
        lambda data: data.rstrip(),
        lambda data: data + b"\n\n",
    ],
    ids=["crlf", "bom", "no last newline", "blank lines"],
)
def test_a_save_that_has_been_through_an_editor_is_the_same_run(shelf, many_snapshots, mangle):
    path = shelf.save(*WALK)
    path.write_bytes(mangle(path.read_bytes()))
    run = shelf.open(path)
    assert not run.notices
    shelf.play(run, "s", "wait", "wait", "undo", "undo", "undo", "undo")
    status = shelf.reopen(run).game.frame.status
    assert (status.room, "bell" in status.items) == ("porch", True)


def test_one_changed_byte_is_named_by_its_line_wherever_it_is(shelf, many_snapshots):
    lines = (path := shelf.save(*WALK)).read_bytes().splitlines(keepends=True)
    chance = random.Random(1)
    for number, line in enumerate(lines, 1):
        at = chance.randrange(40, len(line) - 20)
        hurt = line[:at] + bytes([line[at] ^ 1]) + line[at + 1 :]
        path.write_bytes(data := b"".join([*lines[: number - 1], hurt, *lines[number:]]))
        with pytest.raises(Damaged, match=f":{number}: This save is damaged at line {number}"):
            Run.open(path)
        assert path.read_bytes() == data


@pytest.mark.parametrize("order", [(0, 1, 2, 4, 5), (0, 1, 2, 4, 3, 5), (0, 1, 2, 2, 3)])
def test_a_line_lost_swapped_or_repeated_is_damage(shelf, order):
    lines = (path := shelf.save(*WALK)).read_bytes().splitlines(keepends=True)
    path.write_bytes(b"".join(lines[n] for n in order))
    with pytest.raises(Damaged, match="line 4"):
        Run.open(path)


def test_the_intact_part_is_recovered_to_a_new_file(shelf, rushlight, many_snapshots, tmp_path):
    path = shelf.save(*WALK)
    path.write_bytes(data := path.read_bytes().replace(b'"typed":"take bell"', b"\0\0\0"))
    for command in (["resume"], ["replay"], ["replay", "--json"], ["replay", "--verify"]):
        status, out, said = rushlight(*command, path)
        assert (status, out) == (1, "")
        assert "saves --recover" in said
    assert "damaged" in rushlight("saves")[1]
    mended = tmp_path / "mended.jsonl"
    assert "Recovered 4 commands" in rushlight("saves", "--recover", path, "--out", mended)[1]
    assert "bell" in shelf.play(shelf.open(mended), "take bell").status.items
    assert path.read_bytes() == data
    assert "already exists" in rushlight("saves", "--recover", path, "--out", mended)[2]


def test_a_sound_save_needs_no_recovering(shelf):
    with pytest.raises(RushlightError, match="not damaged"):
        recover(shelf.save("wait"))


def test_a_newer_format_is_refused_and_left_alone(shelf):
    path = shelf.save("wait")
    path.write_bytes(data := path.read_bytes().replace(b'"format":2', b'"format":99') + b'{"cut')
    with pytest.raises(RushlightError, match="format 99, from a newer Rushlight"):
        Run.open(path)
    assert path.read_bytes() == data


def test_an_older_format_is_migrated_and_goes_on_in_a_copy(shelf, many_snapshots, monkeypatch):
    def rename_cash(record):
        for part in ("patch", "was", "state"):
            if "cash" in record.get(part, {}):
                record[part]["ivory"] = record[part].pop("cash")
        return record

    old = shelf.records(path := shelf.save(*WALK))
    for part in (record.get("patch") or record.get("state") or {} for record in old):
        if part.pop("ivory", 0):
            part["cash"] = 77
    shelf.forge(path, old)
    data = path.read_bytes()
    monkeypatch.setitem(migrations.STEPS, records.FORMAT, rename_cash)
    monkeypatch.setattr(records, "FORMAT", records.FORMAT + 1)
    assert list_saves()[0].place == "Hall"
    run = shelf.open(path)
    assert "older format" in run.notices[0]
    assert shelf.play(run, "undo").status.ivory == 77
    assert shelf.records(run.path)[0]["format"] == records.FORMAT
    assert path.read_bytes() == data


@pytest.mark.parametrize("data", [b"", b"\n", b"{}\n", b"[1]", b"\xff\xfe\0", b'{"format":1}\n'])
def test_a_file_that_is_no_save_is_refused_and_left_alone(rushlight, tmp_path, data):
    (path := tmp_path / "odd.jsonl").write_bytes(data)
    for command in (["resume"], ["replay"], ["saves", "--recover"]):
        status, _, said = rushlight(*command, path)
        assert (status, said.startswith(str(path))) == (1, True)
    assert path.read_bytes() == data


def test_a_missing_save_and_a_folder_are_named(rushlight, tmp_path):
    assert "no such save" in rushlight("resume", tmp_path / "lost.jsonl")[2]
    assert "not a save file" in rushlight("replay", tmp_path)[2]


@pytest.mark.parametrize("line", ["s", "undo"])
def test_on_a_full_disk_the_command_is_refused_and_can_be_tried_again(shelf, line):
    run, whole = shelf.start("wait", "n"), shelf.save("wait", "n", line, "undo")
    data, file = run.path.read_bytes(), run._save._file
    run._save._file = FullDisk(file, 25)
    refused = run.send(line)
    assert "the disk is full" in refused.error
    assert (refused.status.room, run.path.read_bytes()) == ("hall", data)
    run._save._file = file
    shelf.play(run, line, "undo")
    assert run.path.read_bytes() == whole.read_bytes()


def test_a_disk_too_full_for_the_header_leaves_no_file(shelf, monkeypatch):
    class Full(io.FileIO):
        def write(self, _data):
            raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(io, "FileIO", Full)
    with pytest.raises(RushlightError, match="the disk is full"):
        shelf.start()
    assert not list(shelf.folder.iterdir())


def test_a_read_only_folder_gets_a_plain_message_and_can_still_be_watched(
    shelf, rushlight, monkeypatch
):
    def denied(path, _mode):  # chmod would not stop a test that runs as root
        raise OSError(errno.EROFS, os.strerror(errno.EROFS), path)

    path = shelf.save("wait")
    monkeypatch.setattr(io, "FileIO", denied)
    for command in (["play", "--quick"], ["resume", path]):
        status, _, said = rushlight(*command)
        assert (status, "read-only" in said) == (1, True)
    assert rushlight("replay", path)[0] == 0


def test_a_save_never_overwrites(shelf, tmp_path):
    (path := tmp_path / "mine.txt").write_text("mine", encoding="utf-8")
    with pytest.raises(RushlightError, match="never overwrites"):
        shelf.start(path=path)
    with pytest.raises(RushlightError, match="a file is in the place of its folder"):
        shelf.start(path=path / "run.jsonl")
    assert path.read_text(encoding="utf-8") == "mine"


def test_an_open_run_can_be_watched_but_not_played_twice(shelf, rushlight):
    run = shelf.start("wait")
    assert "already open" in rushlight("resume", run.path)[2]
    assert "> wait" in rushlight("replay", run.path)[1]
    shelf.play(run, "wait")
