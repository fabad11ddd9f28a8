"""New saves made from old ones, which stay as they are."""

from pathlib import Path

from msgspec import structs

from rushlight.errors import RushlightError
from rushlight.journal import records
from rushlight.journal.folder import new_save
from rushlight.journal.reader import Damaged, Reader


def branch(path: Path, offset: int, to: Path | None = None) -> Path:
    """A new run that is this one up to and including the entry at `offset`."""
    with Reader(path) as reader:
        reader.header = structs.replace(reader.header, branched=True)
        return _copy(reader, to, "branch", offset)[0]


def recover(path: Path, to: Path | None = None) -> tuple[Path, int]:
    """The intact part of a damaged save, and how many commands it holds."""
    with Reader(path) as reader:
        try:
            for _ in reader.read():
                pass
        except Damaged as damage:
            if damage.line <= 2:
                raise
            return _copy(reader, to, "recovered", damage.offset - 1)
        if not reader.notices:
            raise RushlightError(f"{path}: This save is not damaged, so it needs no recovering.")
        return _copy(reader, to, "recovered")


def upgraded(path: Path) -> Path:
    """The same run in today's format."""
    with Reader(path) as reader:
        return _copy(reader, None, f"format-{records.FORMAT}")[0]


def _copy(reader: Reader, to: Path | None, label: str, last: int | None = None) -> tuple[Path, int]:
    header = structs.replace(reader.header, format=records.FORMAT)
    writer = new_save(header, to, reader.path.stem, label)
    try:
        for _, record, _ in reader.read(last=last):
            writer.copy(record)
    except BaseException:
        writer.discard()
        raise
    writer.close()
    return writer.path, writer.end.standing.commands
