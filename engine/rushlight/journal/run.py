"""A game and its save, kept in step."""

import traceback
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Self

from msgspec import structs

from rushlight.content.adventure import Adventure
from rushlight.content.findings import ContentError
from rushlight.content.text import one_line
from rushlight.errors import RushlightError
from rushlight.game.kernel.ledger import as_patch
from rushlight.game.kernel.lines import Line
from rushlight.game.kernel.state import Ids, State
from rushlight.journal.disk import DISK
from rushlight.journal.history import SavedHistory
from rushlight.journal.progress import End, describe, plain
from rushlight.journal.records import Asked, Chapter, Entry, Header, Miss, Played, SetOut
from rushlight.journal.storage import OpenSave, Store, Unwritable
from rushlight.journal.worlds import distrusting, header_for, saved_world, texts_of, with_adventure
from rushlight.journal.writer import Draft, Writer
from rushlight.play.frames import Frame, Turn
from rushlight.play.game import TICK, Game

if TYPE_CHECKING:
    from rushlight.journal.reader import Reader

Amend = Callable[[Game, Frame], Frame]
"""Adds to a frame what the game cannot know, before it is saved and shown."""

DEPART = ("depart",)


_MOST_MISSES = 100  # between one accepted line and the next


class Run:
    def __init__(self, game: Game, header: Header, save: OpenSave, end: End, store: Store) -> None:
        self._misses: list[Miss] = []
        self.game = game
        self.header = header
        self.store = store
        self.notices: list[str] = []
        """Sentences to show the player before play goes on."""
        self.amend: Amend | None = None
        self._save = save
        self._writer = Writer(end, save.append)
        self._from_file = False
        self._closed = False

    @property
    def path(self) -> Path:
        return self._save.path

    @classmethod
    def start(
        cls,
        game: Game,
        path: str | Path | None = None,
        store: Store = DISK,
        *,
        past: tuple[Chapter, ...] = (),
        called: str = "",
    ) -> Self:
        """Saves a new game. With no path, the save is `called` after its adventure and its hero."""
        if game.turn is None or game.turn.commands:
            raise ValueError("a save must start with a game that has just been made")
        header = header_for(game, past)
        draft, opening = Draft(header), _played(game, game.turn)
        describe(opening, game.frame, draft.end.progress)
        draft.append(opening)
        about = called or game.crawl.adventure.id, game.crawl.state.name
        save = draft.store(store, None if path is None else Path(path), *about)
        return cls(game, header, save, draft.end, store)

    @classmethod
    def open(cls, path: str | Path, store: Store = DISK) -> Self:
        """Takes a run up where it stopped. None of its commands is played again."""
        from rushlight.journal.copying import upgraded  # a new run starts sooner without these
        from rushlight.journal.reader import Reader

        save = store.claim(store.find(path))
        try:
            with Reader(save.path, store) as reader, distrusting(save.path):
                if not reader.migration:
                    return cls._continue(reader, save, store)
        except BaseException:
            save.close()
            raise
        save.close()
        run = cls.open(upgraded(save.path, store), store)
        run.notices += [
            *reader.notices,
            f"That save is in an older format, so the run goes on in a copy: {run.path}",
        ]
        return run

    @classmethod
    def _continue(cls, reader: "Reader", save: OpenSave, store: Store) -> Self:
        from rushlight.journal.fitting import sound_state

        end, header = reader.end(), reader.header
        world = saved_world(header, reader.adventure(end.progress.adventure_at), reader.notices)
        state = sound_state(world, end.progress.state)
        game = Game(world, header.run_settings(), hero=header.hero, state=state)
        for asked in end.asked:
            if game.send(asked.typed, asked.elapsed).phase != "dice":
                game.restore(game.turn.before if game.turn else {})
                break
        save.drop_lines(reader.torn)
        run = cls(game, header, save, end, store)
        run.notices += reader.notices
        run._from_file = True
        run._reread_history()
        return run

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        if self._misses:
            self.tick(0)  # refusals are stored with the next accepted line, and none is coming
        if not self._closed:
            self._closed = True
            try:
                self._restore_save()
            except Unwritable as error:
                self.notices.append(str(error))
            self._drop_history()
            self._save.close()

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
        from rushlight.journal.moving import move

        if texts_of(adventure) == texts_of(self.game.crawl.adventure):
            same = Line("hint", "No errors: the adventure is the same as the one in the save.")
            self.notices.append(same.text)
            return structs.replace(self.game.frame, lines=[same], events=[], error=None)
        game, entry = move(self.game, adventure)
        self._from_file = True
        return self._switch_to(game, entry)

    def set_out(self, adventure: Adventure, typed: str) -> Frame:
        """Leaves town for another adventure, in one record, or raises with no change."""
        from rushlight.journal.fitting import StateFitter

        old = self.game
        world = with_adventure(old, adventure)
        if faults := old.crawl.rules.wording.faults(world):
            raise ContentError(faults)
        fitter = StateFitter(world)
        state = fitter.fit(State.decode(plain(old.crawl.state.snapshot())))
        if fitter.lost:
            raise RushlightError(f"You cannot set out for {adventure.title}: {fitter.lost[0]}.")
        game = Game(world, old.crawl.settings, hero=old.hero, state=state)
        game.replay([DEPART], typed=typed)
        if game.turn is None:
            raise RushlightError(game.frame.error)
        fields = structs.asdict(_played(game, game.turn))
        entry = SetOut(**fields, title=adventure.title, adventure=texts_of(adventure))
        return self._switch_to(game, entry)

    def _switch_to(self, game: Game, entry: Entry) -> Frame:
        self._restore_save()
        self._append(entry, self._amended(game, game.frame))
        self._drop_history()
        self.game = game
        self._reread_history()
        return game.frame

    def _play(self, act: Callable[[], Frame], line: str = "", elapsed: float = 0) -> Frame:
        game = self.game
        first = game.frame.phase != "dice"
        try:
            self._restore_save()
            frame = self._amended(game, act())
        except Unwritable as error:
            return structs.replace(game.frame, lines=[], events=[], error=not_saved(error))
        except Exception as error:
            if not self._from_file:
                raise
            return self._put_back(_blame(error))
        self._note_a_miss(line, frame)
        try:
            if game.turn:
                misses, self._misses = tuple(self._misses), []
                self._append(structs.replace(_played(game, game.turn), misses=misses), frame)
            elif frame.error is None:
                self._append(Asked(typed=one_line(line), elapsed=int(elapsed), first=first), frame)
        except Unwritable as error:
            return self._put_back(not_saved(error))
        except BaseException:
            self._put_back("")
            raise
        return frame

    def _note_a_miss(self, line: str, frame: Frame) -> None:
        state, turn = self.game.crawl.state, self.game.turn
        if state.records_refusals and line and len(self._misses) < _MOST_MISSES:
            stock = turn and all(ids[0] == "gesture" for ids in turn.commands) and frame.lines
            if answer := frame.error or (frame.lines[0].text if stock else ""):
                self._misses.append(Miss(state.room, one_line(line[:200]), answer[:200]))

    def _amended(self, game: Game, frame: Frame) -> Frame:
        if self.amend:
            game.frame = frame = self.amend(game, frame)
        return frame

    def _restore_save(self) -> None:
        if notice := self._save.restore():
            self.notices.append(notice)
            self._reread_history()

    def _append(self, entry: Entry, frame: Frame) -> None:
        describe(entry, frame, self._writer.end.progress)
        self._writer.append(entry)

    def _put_back(self, why: str) -> Frame:
        """Returns the game to where the file has it."""
        game = self.game
        frame = game.restore(game.turn.before if game.turn else {})
        self._reread_history()
        game.frame = structs.replace(frame, lines=[], events=[], error=why)
        return self._amended(game, game.frame)

    def _reread_history(self) -> None:
        self._drop_history()
        self.game.history = SavedHistory(
            self.path, self.store, self._writer.end.offset, self.game.crawl.world
        )

    def _drop_history(self) -> None:
        if isinstance(self.game.history, SavedHistory):
            self.game.history.close()


def _played(game: Game, turn: Turn) -> Played:
    undoable = turn.commands and not game.crawl.settings.ironman
    return Played(
        typed=turn.typed,
        commands=turn.commands,
        elapsed=turn.elapsed,
        dice=turn.dice,
        patch=as_patch(game.crawl.state.current(turn.before)),
        was=as_patch(turn.before) if undoable else {},
        step=turn.step,
    )


def not_saved(error: Unwritable) -> str:
    return (
        f"That could not be saved, so it has not been done: {error.cause}. "
        "Everything before it is safe, and you can try it again."
    )


def _blame(error: Exception) -> str:
    where = traceback.extract_tb(error.__traceback__)[-1]
    return one_line(
        "That could not be done: either the save holds nonsense, or Rushlight has a fault "
        f"({repr(error)[:200]} at {Path(where.filename).name}:{where.lineno})."
    )
