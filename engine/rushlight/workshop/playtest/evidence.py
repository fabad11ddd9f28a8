"""For each error, a save that stands just before it."""

import hashlib
import re
from itertools import count
from pathlib import Path

from msgspec import json

from rushlight.errors import RushlightError
from rushlight.game.kernel.world import World
from rushlight.journal import Run, saves_folder
from rushlight.workshop.playtest import veterans
from rushlight.workshop.playtest.report import Problem
from rushlight.workshop.playtest.runs import settings_for


def keep(world: World, problem: Problem, wins: int = 0) -> Path:
    """The same error gets the same file again, unless someone has played on in it."""
    game = veterans.start(world, settings_for(problem.seed), wins)
    for line in problem.fault.lines:
        game.send(line)
    stem, wanted = _stem(world, problem), game.crawl.state.snapshot()
    folder = saves_folder()
    paths = (folder / f"{stem}{f'-{n}' * (n > 1)}.jsonl" for n in count(1))
    path = next(path for path in paths if not path.exists() or _stands_at(path, wanted))
    if not path.exists():
        folder.mkdir(parents=True, exist_ok=True)
        with Run.start(veterans.start(world, settings_for(problem.seed), wins), path) as run:
            for line in problem.fault.lines:
                if refusal := run.send(line).error:
                    raise RushlightError(refusal)
    return path


def _stem(world: World, problem: Problem) -> str:
    texts = [each.origin.source.files.texts for each in (world.adventure, world.pack)]
    digest = hashlib.sha256(json.encode([texts, str(problem.seed), problem.fault.lines]))
    name = re.sub(r"[^a-z0-9]+", "-", world.adventure.id.lower())[:40].strip("-")
    return f"playtest-{name or 'adventure'}-{digest.hexdigest()[:8]}"


def _stands_at(path: Path, snapshot: object) -> bool:
    try:
        with Run.open(path) as run:
            return run.game.crawl.state.snapshot() == snapshot
    except (RushlightError, OSError):
        return False
