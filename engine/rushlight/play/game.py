"""`Game.send`: the one function that every front end, the play-tester and the tests drive.

It reads no clock, file, terminal or global random source.
"""

from collections.abc import Callable, Sequence
from operator import attrgetter, itemgetter
from typing import Protocol

from msgspec import structs

from rushlight.content.findings import ContentError
from rushlight.content.text import one_line
from rushlight.game import story
from rushlight.game.explore import looking
from rushlight.game.hero import creation, packing
from rushlight.game.items import gear
from rushlight.game.kernel.crawl import Crawl, Settings
from rushlight.game.kernel.ledger import Changes
from rushlight.game.kernel.lines import Line
from rushlight.game.kernel.registry import Refused
from rushlight.game.kernel.state import ONLY_WORDS, Ids
from rushlight.game.kernel.throws import DiceSource, Played
from rushlight.game.kernel.world import World
from rushlight.game.status import StatusBoard
from rushlight.game.time import light
from rushlight.language.choosing import Unclear
from rushlight.play.frames import Frame, Outcome, Turn, View
from rushlight.play.listener import TICK, UNDO, Listener
from rushlight.play.real_dice import LET_THE_GAME, DiceWanted, RealDice
from rushlight.rules import ruleset_for

__all__ = ["TICK", "UNDO", "Game", "History"]

MAX_LINE = 10_000
_FIELD, _LISTED = itemgetter(0), attrgetter("listed")


class History(Protocol):
    """What undo needs: for each step, the old values of all that has changed since it began."""

    def __len__(self) -> int:
        """Only whether this is 0 matters."""

    def append(self, before: Changes, /) -> None: ...

    def pop(self) -> Changes: ...


class Game:
    """One run. `frame` is the latest frame, and `turn` the record of it if it was accepted."""

    def __init__(
        self,
        world: World,
        settings: Settings,
        *,
        hero: packing.PackedHero | None = None,
        state: Changes | None = None,
        dice: DiceSource | None = None,
    ) -> None:
        """Starts a run, with a new hero or a packed one; or with `state`, takes one up again."""
        self.crawl = crawl = Crawl(world, ruleset_for(world.pack), settings)
        self.hero = hero
        self.history: History = list[Changes]()
        self.turn: Turn | None = None
        self.refusal: Refused | None = None
        """What the latest refused line ran into."""
        self._board = StatusBoard(crawl)
        self._listener = Listener(crawl, self._undo)
        self._real_dice: RealDice | None = None
        self._burnt: Changes = {}  # what real time changed at the start of this turn
        crawl.roller.source = dice
        if state is not None:
            self.restore(state)
            return
        if faults := crawl.rules.wording.faults(world):
            raise ContentError(faults)
        if hero:
            packing.unpack(crawl, hero)
        else:
            crawl.then(creation.NewHero())
        crawl.carry_on()
        self.frame = self._frame()
        self.turn = Turn("", (), 0, crawl.roller.thrown, crawl.state.commit(), False, self.frame)

    def send(self, line: str, elapsed: float = 0) -> Frame:
        """Plays one typed line. `elapsed` is real seconds since the last accepted one."""
        self.turn = None
        if len(line) > MAX_LINE:
            too_long = f"That passes the limit of {MAX_LINE:,} characters a line."
            return self._refuse(Refused(too_long))
        text = one_line(line)
        if self.crawl.settings.manual_dice:
            return self._with_real_dice(text, int(elapsed))
        return self._play(text, int(elapsed), self._listener.hear)

    def replay(self, commands: Sequence[Ids], elapsed: float = 0, typed: str = "") -> Frame:
        """Plays commands by their stable ids, with no parsing. `[TICK]` only lets time pass."""
        self.turn = None

        def obey_all(_typed: str) -> None:
            for command in commands:
                self._listener.obey_ids(command)

        return self._play(typed, int(elapsed), obey_all)

    def restore(self, changes: Changes) -> Frame:
        """Writes values into the state, outside any turn, and shows where things now stand."""
        crawl = self.crawl
        crawl.state.write(changes)
        crawl.state.commit()
        crawl.clear()
        self._listener.forget_choices()
        self._listener.leave_open(None)
        self._real_dice = self.turn = crawl.last_played = None
        self._recap()
        crawl.state.rollback()
        self.frame = self._frame()
        return self.frame

    def _play(self, typed: str, elapsed: int, act: Callable[[str], None]) -> Frame:
        crawl, state, listener = self.crawl, self.crawl.state, self._listener
        crawl.clear()
        listener.begin()
        elapsed = max(0, elapsed) if crawl.settings.light == "real" and not state.ending else 0
        self._burnt = burnt = self._burn(elapsed) if elapsed else {}
        try:
            act(typed)
            frame = self._frame()
        except BaseException as error:
            state.rollback()
            state.write(burnt)
            state.commit()
            listener.forget_choices()
            if isinstance(error, Refused):
                return self._refuse(error)
            raise
        changed, commands = state.commit(), tuple(listener.commands)
        before = changed | burnt if burnt else changed
        undone = commands == (UNDO,)
        step = not undone and not ONLY_WORDS.issuperset(map(_FIELD, changed))
        if not undone and not crawl.settings.ironman:
            self._remember(before, step)
        if step or undone:
            self._keep_played(commands, changed)
        listener.accept()
        self.frame = frame
        self.turn = Turn(typed, commands, elapsed, crawl.roller.thrown, before, step, frame)
        return frame

    def _keep_played(self, commands: Sequence[Ids], before: Changes) -> None:
        """An aside leaves the last roll as fresh as it was."""
        crawl = self.crawl
        verb = crawl.registry.verbs.get(commands[0][0]) if len(commands) == 1 else None
        if verb is None or crawl.rewound:
            crawl.last_played = None
        elif not verb.aside:
            crawl.last_played = Played(commands[0], before, crawl.roller.thrown)

    def _burn(self, seconds: int) -> Changes:
        light.burn(self.crawl, seconds)
        gear.weigh_pack(self.crawl)
        # A number must go on meaning what the player saw, unless the light has just changed that.
        if self.crawl.lines:
            self._listener.forget_choices()
        return self.crawl.state.commit()

    def _remember(self, before: Changes, step: bool) -> None:
        if step:
            self.history.append(before)
        elif before and self.history:
            self.history.append(before | self.history.pop())

    def _undo(self) -> None:
        crawl = self.crawl
        if crawl.settings.ironman:
            raise Refused("This is an ironman run: what is done is done.")
        if not self.history:
            raise Refused("There is nothing to undo.")
        crawl.state.rollback()
        crawl.clear()
        crawl.state.write(self._burnt)
        crawl.state.write(self.history.pop())
        crawl.tell("Undone.", "hint")
        self._recap()

    def _recap(self) -> None:
        if self.crawl.state.phase not in ("creation", "ended"):
            looking.Look().run(self.crawl)

    def _with_real_dice(self, text: str, elapsed: int) -> Frame:
        dice = self._real_dice or RealDice(text, elapsed)
        if self._real_dice and text.lower() == "undo" and not self.crawl.settings.ironman:
            return self.restore({})
        if self._real_dice:
            try:
                dice.answer(text)
            except Refused as refused:
                return self._ask_for_dice(dice, [], str(refused))
        self._real_dice, self.crawl.roller.source = None, dice
        try:
            frame = self._play(dice.line, dice.elapsed, self._listener.hear)
        except DiceWanted:
            fresh, dice.told = self.crawl.lines[dice.told :], len(self.crawl.lines)
            self._real_dice = dice
            return self._ask_for_dice(dice, fresh)
        finally:
            self.crawl.roller.source = None
        self.frame = structs.replace(frame, lines=frame.lines[dice.told :])
        return self.frame

    def _ask_for_dice(self, dice: RealDice, lines: list[Line], error: str | None = None) -> Frame:
        status, view = self._board.read(), View(self.crawl, self.crawl.state.now())
        self.frame = Frame(
            lines, dice.question, [], "dice", [LET_THE_GAME], status, None, error, view=view
        )
        return self.frame

    def _frame(self) -> Frame:
        crawl, id = self.crawl, self.crawl.state.ending
        return Frame(
            crawl.lines,
            crawl.question(),
            crawl.events,
            crawl.state.phase,
            list(filter(_LISTED, self._listener.choices())),
            self._board.read(),
            Outcome(id, story.ending(crawl, id).win) if id else None,
            None,
            crawl.state.phase == "answering",
            View(crawl, crawl.state.now()),
        )

    def _refuse(self, refused: Refused) -> Frame:
        self.crawl.clear()
        self.refusal = refused
        self._listener.leave_open(refused if isinstance(refused, Unclear) else None)
        self.frame = structs.replace(self._frame(), error=str(refused))
        if isinstance(refused, Unclear):
            self.frame = structs.replace(
                self.frame, choices=[each.choice for each in refused.answers]
            )
        return self.frame
