"""What the player orders and what the GM does next. Each is a small class with a `run`."""

from functools import lru_cache
from typing import TYPE_CHECKING, ClassVar

from msgspec import Struct, structs

from rushlight.game.kernel.state import Ids

if TYPE_CHECKING:
    from rushlight.game.kernel.crawl import Crawl


class Task(Struct, frozen=True):
    """Its fields are text or whole numbers. The last may be a tuple of ids, or another command."""

    tag: ClassVar[str] = ""
    """What a save calls it. The registry sets this."""

    def run(self, crawl: "Crawl") -> None:
        raise NotImplementedError

    @property
    @lru_cache(maxsize=1024)  # noqa: B019 (a task is a small value)
    def ids(self) -> Ids:
        """The form that a save holds. Defaults at the end are left out."""
        values = list(structs.astuple(self))
        for default in reversed(self.__struct_defaults__):
            if values[-1] != default:
                break
            values.pop()
        ids = [self.tag]
        for value in values:
            if isinstance(value, Task):
                ids += value.ids
            elif isinstance(value, tuple):
                ids += value
            else:
                ids.append(str(value))
        return tuple(ids)


class Command(Task, frozen=True):
    """What a typed line or a choice comes to."""

    kind: ClassVar[str] = ""
    """What programs are told that a choice of it is. Left out: its tag."""


class Step(Task, frozen=True):
    """Something on the GM's agenda."""

    inevitable: ClassVar[bool] = False
    """It still happens when the rest of the agenda is abandoned."""
