"""A game and its save, kept in step."""

import traceback
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Self

from msgspec import structs

from rushlight.content.adventure import Adventure
from rushlight.content.text import one_line
from rushlight.game.kernel.ledger import as_patch
from rushlight.game.kernel.lines import Line
from rushlight.game.kernel.state import Ids
from rushlight.journal import records
from rushlight.journal.carrying import sound_state
from rushlight.journal.copying import upgraded
from rushlight.journal.folder import find_save, new_save
from rushlight.journal.history import SavedHistory
from rushlight.journal.moving import move
from rushlight.journal.reader import Reader
from rushlight.journal.records import Asked, Entry, Played
from rushlight.journal.standing import describe
from rushlight.journal.worlds import distrusting, header_for, saved_world, texts_of
from rushlight.journal.writer import Unwritable, Writer
from rushlight.play.frames import Frame, Turn
from rushlight.play.game import TICK, Game


class Run:
    def __init__(self, game: Game, writer: Writer, notices: Sequence[str] = ()) -> None:
        self.game = game
        self.path = writer.path
        self.notices = list(notices)
        """Sentences to show the player before play goes on."""
        self._writer = writer
        self._from_file = False

    @classmethod
    def start(cls, game: Game, path: str | Path | None = None) -> Self:
        """Saves a game that has just been made. With no path it goes in the saves folder."""
        if game.turn is None or game.turn.commands:
            raise ValueError("a save must start with a game that has just been made")
        about = game.crawl.adventure.id, game.crawl.state.name
        run = cls(game, new_save(header_for(game), None if path is None else Path(path), *about))
        try:
            run._append(run._played(game.turn), game.frame)
        except BaseException:
            run._writer.discard()
            raise
        return run

    @classmethod
    def open(cls, path: str | Path) -> Self:
        """Takes a run up where it stopped. None of its commands is played again."""
        writer = Writer.claim(find_save(path))
        try:
            with Reader(writer.path) as reader, distrusting(writer.path):
                if reader.format == records.FORMAT:
                    return cls._continue(reader, writer)
        except BaseException:
            writer.close()
            raise
        writer.close()
        run = cls.open(upgraded(writer.path))
        run.notices += [
            *reader.notices,
            f"That save is in an older format, so the run goes on in a copy: {run.path}",
        ]
        return run

    @classmethod
    def _continue(cls, reader: Reader, writer: Writer) -> Self:
        end, header = reader.end(), reader.header
        world = saved_world(header, reader.adventure(end.standing.adventure_at), reader.notices)
        state = sound_state(world, end.standing.state)
        game = Game(world, header.run_settings(), hero=header.hero, state=state)
        for asked in end.asked:
            if game.send(asked.typed, asked.elapsed).phase != "dice":
                game.restore(game.turn.before if game.turn else {})
                break
        writer.carry_on(end, reader.torn)
        run = cls(game, writer, reader.notices)
        run._from_file = True
        run._reread_history()
        return run

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._drop_history()
        self._writer.close()

    def send(self, line: str, elapsed: float = 0) -> Frame:
        """Plays a typed line, and returns once it is in the save, or else refuses it."""
        return self._play(lambda: self.game.send(line, elapsed), line, elapsed)

    def replay(self, commands: Sequence[Ids], elapsed: float = 0, typed: str = "") -> Frame:
        """The same for commands given by their stable ids."""
        return self._play(lambda: self.game.replay(commands, elapsed, typed))

    def tick(self, elapsed: float) -> Frame:
        """Real time passes at an idle prompt. It stands still while real dice are awaited."""
        if self.game.frame.phase == "dice":
            return structs.replace(self.game.frame, lines=[], error=None)
        return self.replay([TICK], elapsed)

    def move_to(self, adventure: Adventure) -> Frame:
        """Carries the run onto an edited adventure, or raises RushlightError with no change."""
        if texts_of(adventure) == texts_of(self.game.crawl.adventure):
            same = Line("hint", "No errors: the adventure is the same as the one in the save.")
            self.notices.append(same.text)
            return structs.replace(self.game.frame, lines=[same], events=[], error=None)
        game, entry = move(self.game, adventure)
        self._append(entry, game.frame)
        self._drop_history()
        self.game, self._from_file = game, True
        self._reread_history()
        return game.frame

    def _play(self, act: Callable[[], Frame], line: str = "", elapsed: float = 0) -> Frame:
        game = self.game
        first = game.frame.phase != "dice"
        try:
            frame = act()
        except Exception as error:
            if not self._from_file:
                raise
            return self._put_back(_blame(error))
        try:
            if game.turn:
                self._append(self._played(game.turn), frame)
            elif frame.error is None:
                self._append(Asked(typed=one_line(line), elapsed=int(elapsed), first=first), frame)
        except Unwritable as error:
            return self._put_back(
                f"That could not be saved, so it has not been done: {error.cause}. "
                "Everything before it is safe, and you can try it again."
            )
        except BaseException:
            self._put_back("")
            raise
        return frame

    def _played(self, turn: Turn) -> Played:
        undoable = turn.commands and not self.game.crawl.settings.ironman
        return Played(
            typed=turn.typed,
            commands=turn.commands,
            elapsed=turn.elapsed,
            dice=turn.dice,
            patch=as_patch(self.game.crawl.state.current(turn.before)),
            was=as_patch(turn.before) if undoable else {},
            step=turn.step,
        )

    def _append(self, entry: Entry, frame: Frame) -> None:
        describe(entry, frame, self._writer.end.standing)
        self._writer.append(entry)

    def _put_back(self, why: str) -> Frame:
        """Returns the game to where the file has it."""
        game = self.game
        frame = game.restore(game.turn.before if game.turn else {})
        self._reread_history()
        game.frame = structs.replace(frame, lines=[], events=[], error=why)
        return game.frame

    def _reread_history(self) -> None:
        self._drop_history()
        self.game.history = SavedHistory(self.path, self._writer.end.offset, self.game.crawl.world)

    def _drop_history(self) -> None:
        if isinstance(self.game.history, SavedHistory):
            self.game.history.close()


def _blame(error: Exception) -> str:
    where = traceback.extract_tb(error.__traceback__)[-1]
    return one_line(
        "That could not be done: either the save holds nonsense, or Rushlight has a fault "
        f"({repr(error)[:200]} at {Path(where.filename).name}:{where.lineno})."
    )
