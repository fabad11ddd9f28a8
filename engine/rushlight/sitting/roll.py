"""The roll of heroes. It is read from the saves, so there is nothing else to keep or to lose."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any
from zlib import crc32

from msgspec import Struct

from rushlight.content.text import counted, one_line
from rushlight.errors import RushlightError
from rushlight.game.hero.visitors import Visitor
from rushlight.game.story import DEATH, RETIRED
from rushlight.journal.reader import Reader
from rushlight.journal.records import FORMAT, Chapter
from rushlight.journal.storage import Store
from rushlight.journal.worlds import distrusting


class Hero(Struct, frozen=True):
    """As one save leaves them."""

    save: Path
    name: str
    rules: str
    past: tuple[Chapter, ...]
    deeds: tuple[str, ...]
    adventure: str
    """Its title."""
    outcome: str
    ending: dict[str, Any]
    in_town: bool
    done: frozenset[str]
    seed: str
    outdated: bool
    """It is in an older format, so it goes on in a copy if it is taken up."""

    @property
    def won(self) -> bool:
        return bool(self.ending.get("win"))

    @property
    def can_go_on(self) -> bool:
        return self.won or not self.ending

    @property
    def fate(self) -> str:
        if not self.ending:
            return "is in town" if self.in_town else f"is still in {self.adventure}"
        if self.won:
            return f"came through {self.adventure} ({self.outcome})"
        if self.ending.get("id") == RETIRED:
            return f"retired ({self.outcome})"
        how = "died in" if self.ending.get("id") == DEATH else "was beaten by"
        return f"{how} {self.adventure} ({self.outcome})"

    @property
    def line(self) -> str:
        before = f", after {counted(len(self.past), 'adventure')}" if self.past else ""
        return f"{self.name} {self.fate}{before}"


def roll(store: Store) -> list[Hero]:
    """Newest first, each hero as their latest chapter has them."""
    heroes = list(_saved(store))
    gone_on = {chapter.save for hero in heroes for chapter in hero.past}
    copied = {(hero.seed, hero.name) for hero in heroes if not hero.outdated}
    return [
        hero
        for hero in heroes
        if hero.name and not (hero.won and hero.save.name in gone_on)
        if not (hero.outdated and (hero.seed, hero.name) in copied)
    ]


def _saved(store: Store) -> Iterator[Hero]:
    saves = store.saves()
    for path in sorted(saves, key=saves.__getitem__, reverse=True):
        with suppress(RushlightError, OSError), distrusting(path), Reader(path, store) as reader:
            header, now = reader.header, reader.end().progress
            told = header.hero.deeds.values() if header.hero else ()
            yield Hero(
                path,
                one_line(str(now.state.get("name", ""))),
                one_line(header.rules),
                header.past,
                tuple(one_line(text) for text in told if text),
                one_line(now.title),
                one_line(now.outcome),
                now.ending or {},
                not now.state.get("room"),
                frozenset(now.state.get("done", ())),
                header.seed,
                header.format < FORMAT,
            )


def unfound_bones(store: Store) -> Visitor | None:
    """Those of the latest hero to die whose token nobody has picked up."""
    from rushlight.content.towns import read_town, todays_town
    from rushlight.game.hero.visitors import bones
    from rushlight.journal.recording import Recording

    heroes = list(_saved(store))
    taken = {key.split(".")[1] for hero in heroes for key in hero.done if key.startswith("items.")}
    for hero in heroes:
        token = f"token-{crc32(hero.save.name.encode(errors='replace')):x}"
        if hero.ending.get("id") != DEATH or token in taken:
            continue
        remains = read_town(tuple(todays_town().items())).remains
        quietly = suppress(RushlightError, OSError)
        with quietly, distrusting(hero.save), Recording(hero.save, store) as recording:
            return bones(recording.crawl_at(len(recording.moments) - 1), remains, token)
    return None
