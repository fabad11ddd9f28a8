import io
import json
import sys
from contextlib import ExitStack

import pytest

from rushlight.cli import main
from rushlight.game.kernel.crawl import Settings
from rushlight.journal import Run, writer
from rushlight.journal.checksums import encode_line
from rushlight.play.game import Game
from tabletop import world

CRYPT = """
[adventure]
id = "crypt"
title = "The Crypt"
start = "porch"

[vars]
rung = false

[rooms.porch]
name = "Porch"
text = "A cold porch."
lit = true
safe = true
items = ["torch", "bell"]
exits.north = "hall"
exits.east = { to = "vestry", hidden = true }

[rooms.porch.actions.ring]
say = ["ring bell"]
do = [{ set = "rung" }, { tick = "dawn", by = 2 }]

[rooms.hall]
name = "Hall"
text = "Teh long hall."
lit = true
safe = true
exits.north = "den"

[rooms.hall.actions.climb]
say = ["climb"]
approach = "force"
threats = [
  { text = "The ledge gives way", do = [{ give = "dust" }] },
  { text = "You slip", harm = "unarmed" },
]

[rooms.hall.actions.leave]
say = ["leave crypt"]
do = [{ end = "out" }]

[rooms.vestry]
name = "Vestry"
lit = true
safe = true

[rooms.den]
name = "Den"
lit = true
safe = true
enemies = ["mourner"]
mood = "hostile"

[enemies.mourner]
stamina = 40
tier = 0
forms.raging = { when = "stamina < max_stamina" }

[items.bell]
[items.dust]

[clocks.dawn]
segments = 4

[endings.out]
name = "Daylight"
win = true
"""


class Shelf:
    """Makes saves in a folder of its own, and closes them when the test is over."""

    crypt = CRYPT

    def __init__(self, folder, stack):
        self.folder, self._stack = folder, stack

    def start(self, *lines, toml=CRYPT, rules="core", path=None, **settings):
        settings = Settings(**{"seed": "1", "quick": True, "name": "Wren", **settings})
        run = self._stack.enter_context(Run.start(Game(world(toml, rules), settings), path))
        self.play(run, *lines)
        return run

    def save(self, *lines, **more):
        with self.start(*lines, **more) as run:
            return run.path

    def open(self, path):
        return self._stack.enter_context(Run.open(path))

    def reopen(self, run):
        run.close()
        return self.open(run.path)

    @staticmethod
    def play(run, *lines):
        for line in lines:
            frame = run.send(line)
            assert frame.error is None, f"{line!r}: {frame.error}"
        return run.game.frame

    @staticmethod
    def records(path):
        return [json.loads(line) for line in path.read_bytes().splitlines()]

    @staticmethod
    def forge(path, records):
        """Writes records with good seals, as anyone could."""
        running = 0
        with path.open("wb") as file:
            for record in records:
                line, running = encode_line(
                    {k: v for k, v in record.items() if k != "sum"}, running
                )
                file.write(line)


@pytest.fixture
def shelf(tmp_path):
    with ExitStack() as stack:
        yield Shelf(tmp_path / "saves", stack)


@pytest.fixture
def many_snapshots(monkeypatch):
    monkeypatch.setattr(writer, "SNAPSHOT_EVERY", 0)
    monkeypatch.setattr(writer, "SNAPSHOT_SPACING", 1)


@pytest.fixture
def rushlight(capsys, monkeypatch):
    """Runs the command, and gives its exit status, output and errors."""

    def call(*arguments, typed=()):
        lines = "".join(f"{line}\n" for line in typed).encode()
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(lines), encoding="utf-8"))
        return main([str(argument) for argument in arguments]), *capsys.readouterr()

    return call
