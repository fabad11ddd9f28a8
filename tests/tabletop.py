"""A game on the table, for tests that read like play."""

import json
from collections import defaultdict, deque
from functools import cache
from pathlib import Path

import msgspec

from rushlight.content.files import Files
from rushlight.content.load import load_pack, read_adventure, standard_library
from rushlight.game.kernel.crawl import Settings
from rushlight.game.kernel.state import State
from rushlight.game.kernel.world import World
from rushlight.play.game import Game

ASSAY_OFFICE = Path(__file__).parent / "samples" / "assay-office.toml"

HEADER = '[adventure]\nid = "test"\nstart = "start"\n'
bundled_pack = cache(load_pack)


def adventure(toml):
    """From TOML text. Without an [adventure] table it starts in the room `start`."""
    text = toml if "[adventure]" in toml else HEADER + toml
    return read_adventure(Files({"test.toml": text})).sound()


def world(toml, rules="core"):
    pack = bundled_pack(rules) if isinstance(rules, str) else load_pack(rules)
    return World(adventure(toml) if isinstance(toml, str) else toml, pack, standard_library())


class Table:
    """Dice that are not scripted show their best face for the hero, but never two 6s at once.

    With `resumed`, the game is rebuilt from its state as JSON before every command.
    """

    def __init__(self, toml, rules="core", *, resumed=False, hero=None, **settings):
        self.resumed = resumed
        self.script = defaultdict(deque)
        settings = Settings(**{"seed": "1", "quick": True, **settings})
        self.game = Game(world(toml, rules), settings, hero=hero)
        self.game.crawl.roller.source = self._hand

    def _hand(self, throw):
        purpose = throw.purpose.partition(":")[0]
        if self.script[purpose]:
            faces = self.script[purpose].popleft()
            assert len(faces) == throw.number, f"{purpose} rolled {throw.number}d, not {faces}"
            return faces
        if throw.draw or throw.against:
            return [1] * throw.number
        return [throw.sides] + [max(1, throw.sides - 1)] * (throw.number - 1)

    def dice(self, **throws):
        """Lines up one throw for each purpose: `dice(threat=[6, 2], event_roll=4)`."""
        for purpose, faces in throws.items():
            faces = [faces] if isinstance(faces, int) else faces
            self.script[purpose.replace("_", "-")].append(faces)
        return self

    def set(self, **fields):
        """Replaces fields of the state. `stats` are the hero's, and are merged."""
        changes = {(("stats", f"hero.{k}")): v for k, v in fields.pop("stats", {}).items()}
        for name, value in fields.items():
            if isinstance(value, dict):
                changes |= {(name, key): None for key in getattr(self.state, name)}
                changes |= {(name, key): each for key, each in value.items()}
            else:
                changes[name, None] = value
        self.game.restore(changes)
        return self

    def send(self, line, elapsed=0):
        if self.resumed and not self.frame.error and self.frame.phase != "dice":
            old = self.game
            stored = json.loads(msgspec.json.encode(self.state.snapshot()))
            self.game = Game(
                self.crawl.world, self.crawl.settings, state=State.decode(stored), dice=self._hand
            )
            self.game.history = old.history
        return self.game.send(line, elapsed)

    def do(self, *lines):
        """Plays lines that must be accepted, and returns all that they told."""
        told = []
        self.events = []
        for line in lines:
            frame = self.send(line)
            assert frame.error is None, f"{line!r}: {frame.error}"
            told.append(frame.text)
            self.events += frame.as_dict()["events"]
        unused = {purpose: list(faces) for purpose, faces in self.script.items() if faces}
        assert not unused or self.phase in ("stakes", "assigning", "resisting"), unused
        return "\n".join(told)

    def refuse(self, line):
        """Plays a line that must be refused at no cost, and returns why."""
        before = self.state.snapshot()
        frame = self.send(line)
        assert frame.error, f"{line!r} was accepted: {frame.text}"
        assert self.state.snapshot() == before
        return frame.error

    def happened(self, kind):
        """The events of a type from the last `do`."""
        return [event for event in self.events if event["type"] == kind]

    def label(self, command):
        return next(choice.label for choice in self.frame.choices if choice.command == command)

    def stat(self, var, who="hero"):
        return self.crawl.stat(var, who)

    crawl = property(lambda self: self.game.crawl)
    state = property(lambda self: self.game.crawl.state)
    frame = property(lambda self: self.game.frame)
    phase = property(lambda self: self.frame.phase)
    status = property(lambda self: self.frame.status)
    commands = property(lambda self: [choice.command for choice in self.frame.choices])
