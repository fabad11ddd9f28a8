"""Undo that reaches back into the file, reading only as far as it is asked to go."""

from collections.abc import Generator
from contextlib import suppress
from pathlib import Path

from rushlight.errors import RushlightError
from rushlight.game.kernel.ledger import Changes
from rushlight.game.kernel.state import State
from rushlight.game.kernel.world import World
from rushlight.journal.records import Edit, Moved, Played
from rushlight.journal.storage import Store
from rushlight.play.game import UNDO


class SavedHistory:
    """The steps taken since `offset` are kept in memory, on top of those in the file."""

    def __init__(self, path: Path, store: Store, offset: int, world: World) -> None:
        self._held: list[Changes] = []
        self._older = _steps(path, store, offset, world)

    def __len__(self) -> int:
        if not self._held:
            with suppress(StopIteration, RushlightError, OSError, ValueError):
                self._held.append(next(self._older))
        return len(self._held)

    def append(self, before: Changes, /) -> None:
        self._held.append(before)

    def pop(self) -> Changes:
        if not self:
            raise IndexError("there is nothing to undo")
        return self._held.pop()

    def close(self) -> None:
        self._older.close()


def _steps(path: Path, store: Store, offset: int, world: World) -> Generator[Changes, None, None]:
    """What `Game` would have on its stack, top first."""
    from rushlight.journal.moving import fit_undo  # a new run starts sooner without these
    from rushlight.journal.reader import Reader

    edits: list[Edit] = []
    before: Changes = {}
    undone = 0
    with Reader(path, store) as reader:
        for record in reader.backward(offset):
            if isinstance(record, Moved):
                edits.insert(0, record.edit)
            if not (isinstance(record, Played) and record.commands):
                continue
            if record.commands == (UNDO,):
                undone += 1
            elif undone:
                undone -= record.step
            else:
                was = fit_undo(world, State.decode(record.was), edits) if record.was else {}
                if was is None:
                    return
                before |= was
                if record.step:
                    yield before
                    before = {}
