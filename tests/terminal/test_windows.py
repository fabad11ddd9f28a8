"""What differs on Windows, tried with stand-ins."""

import errno
import io
import json
import sys
from types import SimpleNamespace

import pytest

from rushlight import cli, shell
from rushlight.terminal import typed


@pytest.mark.parametrize(
    ("platform", "argument", "written"),
    [
        ("win32", r"C:\saves\run-1.jsonl", r"C:\saves\run-1.jsonl"),
        ("win32", r"C:\My Games\it's & co.jsonl", r'''"C:\My Games\it's & co.jsonl"'''),
        ("win32", "my folder\\", r'"my folder\\"'),
        ("linux", "my $run", "'my $run'"),
        ("linux", "-x", "./-x"),
    ],
)
def test_a_suggested_command_is_quoted_for_the_shell(monkeypatch, platform, argument, written):
    monkeypatch.setattr(shell, "sys", SimpleNamespace(platform=platform))
    assert shell.quoted(argument) == written


@pytest.mark.parametrize(("filename", "status"), [(None, 0), ("what?.toml", 1)])
def test_einval_is_a_closed_pipe_unless_it_names_a_file(monkeypatch, tmp_path, filename, status):
    def fail(_arguments):
        raise OSError(errno.EINVAL, "Invalid argument", filename)

    with (tmp_path / "out").open("w") as out:
        stand_in = SimpleNamespace(platform="win32", stdin=None, stdout=out, stderr=out)
        monkeypatch.setattr(cli, "sys", stand_in)
        monkeypatch.setattr(cli, "_run", fail)
        assert cli.main([]) == status


@pytest.mark.parametrize("mode", ["--plain", "--json"])
@pytest.mark.parametrize("encoding", ["utf-8-sig", "cp1252"])
def test_piped_input_is_read_as_it_was_written(monkeypatch, tmp_path, mode, encoding):
    pipe = io.BytesIO("note café\r\n".encode(encoding))
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(pipe, encoding="cp1252"))
    monkeypatch.setattr(typed, "locale", SimpleNamespace(getencoding=lambda: "cp1252"))
    save = tmp_path / "run.jsonl"
    assert cli.main(["play", "--quick", mode, "--save", str(save)]) == 0
    assert json.loads(save.read_bytes().splitlines()[-1])["typed"] == "note café"
