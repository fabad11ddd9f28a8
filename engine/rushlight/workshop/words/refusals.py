"""What players typed and got nothing for, from the saves of those who chose to record it."""

from collections import Counter
from collections.abc import Iterable
from pathlib import Path

from msgspec import Struct

from rushlight.journal.reader import Reader
from rushlight.journal.records import Played


class Miss(Struct, frozen=True):
    room: str
    typed: str
    answer: str
    times: int


def misses(saves: Iterable[Path], title: str) -> list[Miss]:
    """The commonest first. A save may hold other adventures, and their lines are left out."""
    counts: Counter[tuple[str, str]] = Counter()
    answers: dict[tuple[str, str], str] = {}
    for path in saves:
        with Reader(path) as reader:
            playing = reader.header.title
            for _, record, _ in reader.read():
                for each in (
                    record.misses if isinstance(record, Played) and playing == title else ()
                ):
                    key = (each.room, each.typed.casefold())
                    counts[key] += 1
                    answers.setdefault(key, each.answer)
                playing = getattr(record, "title", "") or playing
    return [Miss(*key, answers[key], times) for key, times in counts.most_common()]
