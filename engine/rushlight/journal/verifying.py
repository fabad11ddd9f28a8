"""Playing a saved run again under today's rules, to see whether it comes out the same."""

from collections.abc import Sequence
from itertools import zip_longest
from pathlib import Path
from typing import Any

from msgspec import Struct, json, structs

from rushlight.content.text import one_line
from rushlight.errors import RushlightError
from rushlight.game.kernel.ledger import Changes
from rushlight.game.kernel.lines import Line
from rushlight.game.kernel.state import Challenge, State
from rushlight.game.kernel.throws import Throw, Thrown
from rushlight.journal.migrations import FIRST_EVENTS, FIRST_FIELDS
from rushlight.journal.progress import Progress, plain
from rushlight.journal.reader import Reader
from rushlight.journal.records import Asked, Header, Moved, Played, SetOut
from rushlight.journal.worlds import distrusting, has_older_rules, todays_world
from rushlight.play.frames import Turn
from rushlight.play.game import UNDO, Game

_WORDS_ONLY = ("it", "last", "why")


class Mismatch(Struct, frozen=True):
    command: int
    """0 is the opening."""
    line: int
    typed: str
    what: str


class Verdict(Struct):
    commands: int = 0
    """How many came out the same."""
    differs: Mismatch | None = None
    reworded: Mismatch | None = None
    """The first that is told in other words, though it comes out the same."""
    older_rules: bool = False
    """The save itself shows that the rules have changed since it began."""
    notices: list[str] = []


def verify(path: Path) -> Verdict:
    with Reader(path) as reader, distrusting(path):
        reader.end()
        verdict, rerun = Verdict(notices=reader.notices), _Rerun(reader.header)
        verdict.older_rules = has_older_rules(reader.header)
        told: list[Line] = []
        for line, (_, record, progress) in enumerate(reader.read(), 2):
            if isinstance(record, Asked):
                told = progress.narration() if record.first else told + progress.narration()
                if progress.phase != "dice":  # the command was given up
                    told = []
            elif isinstance(record, Moved | Played):
                typed = record.typed or "; ".join(map(" ".join, record.commands))
                if what := rerun.differs(record, progress):
                    verdict.differs = Mismatch(progress.commands, line, typed, what)
                    break
                verdict.commands = progress.commands
                if not verdict.reworded and (what := rerun.reworded(told + progress.narration())):
                    verdict.reworded = Mismatch(progress.commands, line, typed, what)
                told = []
        return verdict


class _Rerun:
    def __init__(self, header: Header) -> None:
        self._header = header
        self._game: Game | None = None
        self._edited = False
        self._dice: list[Thrown] = []

    def differs(self, record: Played | Moved, progress: Progress) -> str:
        self._dice = record.dice[::-1]
        try:
            game = self._game = self._play(record, progress)
        except RushlightError as error:
            return f"today it cannot be played: {error}"
        except Exception as error:
            return f"today it fails with {error!r}"
        if game.frame.error:
            return f"today it is refused: {game.frame.error}"
        first_format = not progress.keys
        return _compare(record, game.turn, game.crawl.state, first_format) if game.turn else ""

    def reworded(self, told: list[Line]) -> str:
        """Hints are left out: they answer the words typed, and only the ids are played again."""
        if not (self._game and self._game.turn):
            return ""
        then, now = (
            [line.text for line in lines if line.tone != "hint"]
            for lines in (told, self._game.frame.lines)
        )
        return _first_change("it read", then, now)

    def _play(self, record: Played | Moved, progress: Progress) -> Game:
        header, game = self._header, self._game
        if game is None or isinstance(record, Moved):
            moved = record if isinstance(record, Moved) else None
            self._edited = bool(moved)
            return Game(
                todays_world(header, (moved or header).adventure),
                header.run_settings(),
                hero=header.hero,
                state=State.decode(progress.state) if moved else None,
                dice=self._given_dice,
            )
        if isinstance(record, SetOut):
            state, history = State.decode(plain(game.crawl.state.snapshot())), game.history
            world = todays_world(header, record.adventure)
            game = Game(
                world, game.crawl.settings, hero=header.hero, state=state, dice=self._given_dice
            )
            game.history = history
        if self._edited and record.commands == (UNDO,):  # it may reach back over the edit
            game.restore(State.decode(record.patch))
        else:
            game.replay(record.commands, record.elapsed, record.typed)
        return game

    def _given_dice(self, throw: Throw) -> Sequence[int] | None:
        """Real dice are taken from the record. The rest must come from the seed again."""
        then = self._dice.pop() if self._dice else None
        wanted = throw.purpose, throw.number, throw.sides
        if then and then.given and (then.purpose, len(then.faces), then.sides) == wanted:
            return then.faces
        return None


def _compare(record: Played | Moved, turn: Turn, state: State, first_format: bool) -> str:
    thrown = [[_throw(each) for each in dice] for dice in (record.dice, turn.dice)]
    if what := _first_change("the dice were", *thrown):
        return what
    then, now = State.decode(record.patch), state.current(turn.before)
    unchanged: Changes = state.current(then)
    for at in sorted(then | now, key=str):
        recorded = then[at] if at in then else turn.before[at]
        today = now[at] if at in now else unchanged[at]
        counts = at[0] not in _WORDS_ONLY and (at[0] in FIRST_FIELDS or not first_format)
        if counts and _bare(recorded) != _bare(today):
            name = ".".join(filter(None, at))
            return f"{name} became {_shown(recorded)}, but today it is {_shown(today)}"
    events = [e for e in plain(turn.frame.events) if e["type"] in FIRST_EVENTS or not first_format]
    # An event may have gained keys since.
    for event, old in zip(events, record.events, strict=False):
        for key in event.keys() - old.keys() if event["type"] == old.get("type") else ():
            del event[key]
    return _first_change(
        "an event was", *([_event(e) for e in es] for es in (record.events, events))
    )


def _first_change(what: str, then: Sequence[object], now: Sequence[object]) -> str:
    for before, after in zip_longest(then, now):
        if before != after:
            return f"{what} {_shown(before)}, but today {_shown(after)}"
    return ""


def _throw(thrown: Thrown) -> str:
    return f"{thrown.purpose} {len(thrown.faces)}d{thrown.sides}: {list(thrown.faces)}"


def _event(event: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in event.items() if key != "cause"}


def _bare(value: object) -> object:
    """An open roll without its wording."""
    if not isinstance(value, Challenge):
        return value
    perils = tuple(structs.replace(peril, text="") for peril in value.perils)
    return structs.replace(
        value, title="", perils=perils, edges=tuple(("", n) for _, n in value.edges)
    )


def _shown(value: object) -> str:
    text = "nothing" if value is None else one_line(json.encode(value).decode())
    return text if len(text) < 200 else f"{text[:200]}..."
