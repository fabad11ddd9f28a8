"""An eye on a writer's files, for `--watch`."""

from contextlib import suppress
from pathlib import Path

from msgspec import structs

from rushlight.content.files import toml_paths
from rushlight.content.findings import ContentError
from rushlight.content.load import adventure_files, load_adventure
from rushlight.errors import RushlightError
from rushlight.game.kernel.lines import Line
from rushlight.journal import Run
from rushlight.play.frames import Frame


class Watcher:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._libraries: list[Path] = []
        self._look()

    def has_changed(self) -> bool:
        return self._stamps() != self._seen

    def reload(self, run: Run) -> Frame:
        """Moves the run onto the files as they now are, or says why it cannot."""
        self._look()
        try:
            return run.move_to(load_adventure(self._path))
        except RushlightError as error:
            hint = "Play goes on with the last good version."
            if not isinstance(error, ContentError):
                hint += " Leave or drop what is named and save the file again, or start a new run."
            lines = [Line("bad", str(error)), Line("hint", hint)]
            return structs.replace(run.game.frame, lines=lines, events=[], error=None)

    def _look(self) -> None:
        with suppress(RushlightError):
            self._libraries = [*map(Path, adventure_files(self._path).borrowed.values())]
        self._seen = self._stamps()

    def _stamps(self) -> object:
        try:
            files = (file for path in (self._path, *self._libraries) for file in toml_paths(path))
            return [(p, p.stat().st_mtime_ns, p.stat().st_size) for p in files]
        except (OSError, RushlightError):
            return None
