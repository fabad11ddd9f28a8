"""New saves made from old ones, which stay as they are."""

from pathlib import Path

from msgspec import structs

from rushlight.errors import RushlightError
from rushlight.journal import records
from rushlight.journal.disk import DISK
from rushlight.journal.reader import Damaged, Reader
from rushlight.journal.storage import Store
from rushlight.journal.writer import Draft


def branch(path: Path, offset: int, to: Path | None = None, store: Store = DISK) -> Path:
    """A new run that is this one up to and including the entry at `offset`."""
    with Reader(path, store) as reader:
        reader.header = structs.replace(reader.header, branched=True)
        return _copy(reader, store, to, "branch", offset)[0]


def recover(path: Path, to: Path | None = None, store: Store = DISK) -> tuple[Path, int]:
    """The intact part of a damaged save, and how many commands it holds."""
    with Reader(path, store) as reader:
        try:
            for _ in reader.read():
                pass
        except Damaged as damage:
            if damage.line <= 2:
                raise
            return _copy(reader, store, to, "recovered", damage.offset - 1)
        if not reader.notices:
            raise RushlightError(f"{path}: This save is not damaged, so it needs no recovering.")
        return _copy(reader, store, to, "recovered")


def upgraded(path: Path, store: Store) -> Path:
    """The same run in today's format."""
    with Reader(path, store) as reader:
        return _copy(reader, store, None, f"format-{records.FORMAT}")[0]


def _copy(
    reader: Reader, store: Store, to: Path | None, label: str, last: int | None = None
) -> tuple[Path, int]:
    draft = Draft(structs.replace(reader.header, format=records.FORMAT))
    for _, record, _ in reader.read(last=last):
        draft.copy(record)
    save = draft.store(store, to, reader.path.stem, label)
    save.close()
    return save.path, draft.end.progress.commands
