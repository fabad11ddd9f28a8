"""Typed lines, kept from one sitting to the next."""

from collections.abc import Iterable
from contextlib import suppress
from itertools import islice

from prompt_toolkit.history import FileHistory, History

from rushlight.content.text import one_line
from rushlight.journal import saves_folder

_KEPT = 1_000


class _Forgiving(FileHistory):
    """History is a convenience: a folder that cannot be written must not stop play."""

    def load_history_strings(self) -> Iterable[str]:
        with suppress(OSError):
            return [one_line(line) for line in islice(super().load_history_strings(), _KEPT)]
        return []

    def append_string(self, string: str) -> None:
        # A choice's number means something else at the next prompt.
        if not string.strip().isdigit():
            with suppress(OSError):
                super().append_string(one_line(string)[:500])


def load_history() -> History:
    with suppress(OSError):
        saves_folder().mkdir(parents=True, exist_ok=True)
    return _Forgiving(saves_folder() / ".history")
