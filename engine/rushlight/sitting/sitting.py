"""One sitting at the game: all that a front end must do besides read and draw."""

from collections.abc import Sequence
from pathlib import Path
from typing import Self

from msgspec import structs

from rushlight.content.text import listing, one_line
from rushlight.errors import RushlightError
from rushlight.game.aids.journal import recap
from rushlight.game.time import light
from rushlight.journal import Run
from rushlight.journal.disk import DISK
from rushlight.journal.records import Chapter
from rushlight.journal.run import DEPART, not_saved
from rushlight.journal.storage import Store, Unwritable
from rushlight.play.frames import Frame
from rushlight.play.game import MAX_LINE, Game
from rushlight.sitting.clock import WallClock
from rushlight.sitting.destinations import (
    Career,
    Destination,
    Destinations,
    destination,
    gossip,
    named,
    something_new,
    with_destinations,
)
from rushlight.sitting.watching import Watcher

QUIT = ("quit", "q", "exit", "save and quit")
ONWARD = "onward"
_RUMOURS = ("rumours", "rumors", "rumour", "rumor", "gossip", "ask about rumours")


class Sitting:
    """`send` answers each line with a frame that is already in the store.

    `run` is the run in play. It is replaced when the hero goes on to town.
    """

    def __init__(
        self, run: Run, destinations: Destinations = something_new, watched: Path | None = None
    ) -> None:
        self._town = _Town(destinations)
        self._watcher = Watcher(watched) if watched else None
        self._take_up(run)
        header = run.game.crawl.pack.pack
        if header.status != "approved":
            run.notices.append(
                f"The ruleset '{header.id}' {header.version} is not approved: it is in review."
            )

    @classmethod
    def start(
        cls,
        game: Game,
        store: Store = DISK,
        destinations: Destinations = something_new,
        *,
        path: Path | None = None,
        past: tuple[Chapter, ...] = (),
        watched: Path | None = None,
    ) -> Self:
        """Saves a game that has just been made, and sits down to it."""
        game.frame = _Town(destinations, past).amend(game, game.frame)
        return cls(Run.start(game, path, store, past=past), destinations, watched)

    @classmethod
    def resume(
        cls, name: str | Path, store: Store = DISK, destinations: Destinations = something_new
    ) -> Self:
        return cls(Run.open(name, store), destinations).with_recap()

    def with_recap(self) -> Self:
        """Puts a few lines on the story so far before the frame of a run that was taken up."""
        game = self.run.game
        if game.frame.phase not in ("creation", "dice"):
            game.frame = structs.replace(game.frame, lines=[*recap(game.crawl), *game.frame.lines])
        return self

    def _take_up(self, run: Run) -> None:
        self.run = run
        self._clock = WallClock()
        self._town = _Town(self._town.destinations, run.header.past)
        run.amend = self._town.amend
        run.game.frame = run.amend(run.game, run.game.frame)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Time spent at the last prompt counts; time away from the game does not."""
        burning = self.real_time and self.frame.status.light and not self.frame.ending
        try:
            if burning and self._clock.seconds >= 1:
                self._tick()
        finally:
            self._clock.pause()
            self._clock.forget()
            self.run.close()

    @property
    def frame(self) -> Frame:
        return self.run.game.frame

    def take_notices(self) -> list[str]:
        """What the player should be told about the save or the rules. It is no part of a frame."""
        notices, self.run.notices = self.run.notices, []
        return notices

    def send(self, line: str) -> Frame:
        word, ending = self._own_word(line), self.frame.ending
        self._clock.start()
        if word == "pause" and self.real_time:
            self._clock.pause()
            return self._aside("Paused. Your light stands still until you next type.")
        if word in ("pause", "save", *QUIT):
            return self._aside("No need: every command is saved, and the game waits for you.")
        if not self.frame.status.light:
            self._clock.forget()
        try:
            if word == ONWARD and ending and ending.win:
                return self._go_to_town()
            if self.frame.phase == "town" and word in _RUMOURS:
                lines = gossip(self._town.places(self.run.game))
                return structs.replace(self.frame, lines=lines, events=[], error=None)
            if self.frame.phase == "town" and (frame := self._set_out(line)):
                return frame
        except Unwritable as error:
            return self._aside(not_saved(error))
        except RushlightError as error:
            return self._aside(str(error))
        return self._charge(self.run.send(line, self._clock.seconds))

    def is_farewell(self, line: str, *, or_enter: bool = False) -> bool:
        """Whether the player wants to leave. With `or_enter`, Enter does so after an ending."""
        if or_enter and self.frame.ending and not line.strip():
            return True
        return self._own_word(line) in QUIT

    def epilogue(self) -> str:
        """What can still be done once the run has ended."""
        options = []
        if self.frame.ending and self.frame.ending.win:
            options.append(f"'{ONWARD}' takes this hero to town and another adventure")
        if not self.run.game.crawl.settings.ironman:
            options.append("'undo' goes back")
        return "; ".join([*options, "Enter leaves."])

    def _own_word(self, line: str) -> str:
        """A word for the sitting, unless the adventure has a choice of that name, like `exit`."""
        word = line.strip().lower()
        return "" if any(word == choice.command for choice in self.frame.choices) else word

    def _aside(self, message: str) -> Frame:
        return structs.replace(self.frame, lines=[], events=[], error=message)

    # Going on

    def _go_to_town(self) -> Frame:
        """The won run is not touched, and the new one is stored in one step, so a kill is safe."""
        from rushlight.sitting.onward import career_after, game_in_town  # not at the start

        won, career = self.run, career_after(self.run)
        places = self._town.destinations(career)
        if not places:
            raise RushlightError("There is no other adventure here to go on to.")
        settings = structs.replace(won.game.crawl.settings, seed=career.seed)
        game = game_in_town(won, career, places[0].load(), settings)
        frame = with_destinations(game.frame, places, places[0].id)
        heard = gossip([place for place in places if place.note])
        game.frame = structs.replace(frame, lines=[*frame.lines, *heard])
        called = f"chapter-{len(career.past) + 1}"
        run = Run.start(game, None, won.store, past=career.past, called=called)
        won.close()
        run.notices += won.notices
        self._watcher = None
        self._take_up(run)
        return self.frame

    def _set_out(self, line: str) -> Frame | None:
        """None if the line names no destination."""
        if len(line) > MAX_LINE:
            return None
        text, here = one_line(line), destination(self.run.game.crawl.adventure)
        visits = (each for each in self.run.game.crawl.choices() if each.kind == "menu")
        if any(text.lower() in each.phrases for each in visits):  # a delve may be an inn too
            return None
        places = [here, *(p for p in self._town.places(self.run.game) if p.id != here.id)]
        meant = named(text, self.frame, places)
        if meant is None:
            return None
        if len(meant) != 1:
            titles = listing(
                [place.title for place in meant or places if meant or place.listed], "or"
            )
            return self._aside(f"Where to? You can set out for {titles}.")
        if meant[0] is here:
            return self.run.send(*DEPART)
        frame = self.run.set_out(meant[0].load(), text)
        self._watcher = None
        return frame

    # What happens while the prompt sits idle

    @property
    def paused(self) -> bool:
        return self._clock.paused

    @property
    def real_time(self) -> bool:
        return self.run.game.crawl.settings.light == "real"

    @property
    def needs_minding(self) -> bool:
        """Whether `mind` should be called a few times a second."""
        return self.real_time or self._watcher is not None

    def light_seconds(self) -> int | None:
        """The live count, if the wall clock burns the light."""
        left = self.run.game.crawl.state.light
        return max(0, left - int(self._clock.seconds)) if self.real_time else None

    def is_due(self) -> bool:
        """Whether `mind` has anything to do."""
        return self._light_is_due() or bool(self._watcher and self._watcher.has_changed())

    def mind(self) -> Frame | None:
        """Burns the light to a warning or to its end, or reloads an edited adventure."""
        if not self._light_is_due():
            return self.mind_files()
        frame = self._tick()
        if frame.error:
            # The save cannot be written. Stop the clock, or this would be said again at once.
            self._clock.pause()
            self._clock.forget()
        return frame

    def mind_files(self) -> Frame | None:
        if self._watcher and self._watcher.has_changed():
            return self._watcher.reload(self.run)
        return None

    def _light_is_due(self) -> bool:
        crawl, left = self.run.game.crawl, self.light_seconds()
        if left is None or self.frame.ending or self.frame.phase == "dice":
            return False
        marks = (0, *(minutes * 60 for minutes in light.warnings(crawl)))
        return any(left <= mark < crawl.state.light for mark in marks)

    def _tick(self) -> Frame:
        return self._charge(self.run.tick(self._clock.seconds))

    def _charge(self, frame: Frame) -> Frame:
        """A refused command costs nothing, but the clock has still run."""
        if not frame.error and (turn := self.run.game.turn):
            self._clock.spend(turn.elapsed)
        return frame


class _Town:
    """The destinations of one run, worked out when it is first in town."""

    def __init__(self, destinations: Destinations, past: tuple[Chapter, ...] = ()) -> None:
        self.destinations = destinations
        self._past = past
        self._places: Sequence[Destination] | None = None

    def places(self, game: Game) -> Sequence[Destination]:
        if self._places is None and game.hero:
            career = Career(game.hero, self._past, game.crawl.settings.seed)
            self._places = self.destinations(career)
        return self._places or ()

    def amend(self, game: Game, frame: Frame) -> Frame:
        if frame.phase != "town":
            return frame
        return with_destinations(frame, self.places(game), game.crawl.adventure.id)
