"""Taking in a save from the reader's disk. Nothing is stored until it is known to open."""

import re
from itertools import count
from pathlib import Path

from rushlight.errors import RushlightError
from rushlight.journal import Run
from rushlight.journal.copying import recover
from rushlight.journal.memory import MemoryStore
from rushlight.journal.storage import SUFFIX
from rushlight.web.edition import Edition


def take_in(name: str, data: bytes, store: MemoryStore, edition: Edition, *, mend: bool) -> Path:
    """With `mend`, only what comes before the damage."""
    trial, path = MemoryStore(), Path(re.sub(r"[^\w. -]", "-", name).strip(". ")[-80:] or "save")
    trial.load(path.name, data)
    if mend:
        path = recover(path, store=trial)[0]
        data = trial.read(path).read()
    with Run.open(path, trial) as run:
        adventure = run.game.crawl.adventure
    if edition.id and adventure.id != edition.id:
        raise RushlightError(
            f"{path} is a run of {adventure.title}, and this page plays {edition.title}. "
            "Open it on that adventure's page, or with 'rushlight resume'."
        )
    held = store.saves()
    if same := next((each for each in held if store.read(each).read() == data), None):
        return same
    names = (Path(f"{path.stem}{f'-{n}' if n > 1 else ''}{SUFFIX}") for n in count(1))
    free = next(each for each in names if each not in held)
    store.create(free, data).close()
    return free
