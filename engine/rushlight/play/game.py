"""`Game.send`: the one function that every front end, the play-tester and the tests drive.

It reads no clock, file, terminal or global random source.
"""

from collections.abc import Callable, Sequence
from typing import Protocol

from msgspec import structs

from rushlight.content.findings import ContentError
from rushlight.content.text import one_line
from rushlight.game import gear, light, looking, story, veteran
from rushlight.game.crawl import Crawl, Settings
from rushlight.game.events import Line, Met, Struck
from rushlight.game.ledger import Changes
from rushlight.game.machine import HERO_TURN
from rushlight.game.nouns import matches, words
from rushlight.game.playbook import Choice, Refused
from rushlight.game.state import Command
from rushlight.game.status import StatusBoard
from rushlight.game.throws import Hand
from rushlight.game.world import World
from rushlight.language import parser, sentences
from rushlight.play.frames import Frame, Outcome, Turn
from rushlight.play.real_dice import LET_THE_GAME, DiceWanted, RealDice
from rushlight.rules import ruleset_for

MAX_LINE = 10_000
UNDO: Command = ("undo",)
TICK: Command = ("tick",)
_MEMORY = {("it", None), ("last", None)}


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
        hero: veteran.Veteran | None = None,
        state: Changes | None = None,
        hand: Hand | None = None,
    ) -> None:
        """Starts a run, with a new hero or a veteran; or with `state`, takes one up again."""
        self.crawl = crawl = Crawl(world, ruleset_for(world.pack), settings)
        if state is None and (faults := crawl.rules.faults(world)):
            raise ContentError(faults)
        self.hero = hero
        self.history: History = list[Changes]()
        self.turn: Turn | None = None
        self._board = StatusBoard(crawl)
        self._offered: list[Choice] | None = None
        self._unclear: parser.Unclear | None = None
        self._real_dice: RealDice | None = None
        self._commands: list[Command] = []
        crawl.cup.hand = hand
        if state is not None:
            self.restore(state)
            return
        if hero:
            veteran.unpack(crawl, hero)
        else:
            crawl.then("new_hero")
        crawl.carry_on()
        self.frame = self._frame()
        self.turn = Turn("", (), 0, crawl.cup.thrown, crawl.state.commit(), False, self.frame)

    def send(self, line: str, elapsed: float = 0) -> Frame:
        """Plays one typed line. `elapsed` is real seconds since the last accepted one."""
        self.turn = None
        if len(line) > MAX_LINE:
            return self._refuse(
                Refused(f"That passes the limit of {MAX_LINE:,} characters a line.")
            )
        for choice in () if self._unclear or self.crawl.settings.manual_dice else self._choices():
            if choice.command == line:
                return self._play(line, int(elapsed), lambda: self._obey(choice.order, line))  # noqa: B023
        text = one_line(line)
        if self.crawl.settings.manual_dice:
            return self._with_real_dice(text, int(elapsed))
        return self._play(text, int(elapsed), lambda: self._understand(text))

    def replay(self, commands: Sequence[Command], elapsed: float = 0, typed: str = "") -> Frame:
        """Plays commands by their stable ids, with no parsing. `[TICK]` only lets time pass."""
        self.turn = None

        def obey_all() -> None:
            for command in commands:
                if command != UNDO:
                    self._check_meant(command)
                self._obey(command)

        return self._play(typed, int(elapsed), obey_all)

    def restore(self, changes: Changes) -> Frame:
        """Writes values into the state, outside any turn, and shows where things now stand."""
        crawl = self.crawl
        crawl.state.write(changes)
        crawl.state.commit()
        crawl.clear()
        self._offered = self._unclear = self._real_dice = self.turn = None
        self._recap()
        crawl.state.rollback()
        self.frame = self._frame()
        return self.frame

    def _recap(self) -> None:
        if self.crawl.state.phase not in ("creation", "ended"):
            looking.look(self.crawl)

    # One turn

    def _play(self, typed: str, elapsed: int, act: Callable[[], None]) -> Frame:
        crawl, state = self.crawl, self.crawl.state
        crawl.clear()
        self._commands = []
        elapsed = max(0, elapsed) if crawl.settings.light == "real" and not state.ending else 0
        burnt = self._burn(elapsed) if elapsed else {}
        try:
            act()
            frame = self._frame()
        except BaseException as error:
            state.rollback()
            state.write(burnt)
            state.commit()
            self._offered = None
            if isinstance(error, Refused):
                return self._refuse(error)
            raise
        changed = state.commit()
        before = changed | burnt if burnt else changed
        step = not _MEMORY.issuperset(changed) and self._commands != [UNDO]
        self._remember(before, step)
        self._unclear = None
        self.frame = frame
        self.turn = Turn(
            typed, tuple(self._commands), elapsed, crawl.cup.thrown, before, step, frame
        )
        return frame

    def _burn(self, seconds: int) -> Changes:
        light.burn(self.crawl, seconds)
        gear.weigh_pack(self.crawl)
        if self.crawl.lines:
            self._offered = None
        return self.crawl.state.commit()

    def _remember(self, before: Changes, step: bool) -> None:
        if self.crawl.settings.ironman or self._commands == [UNDO]:
            return
        if step:
            self.history.append(before)
        elif before and self.history:
            self.history.append(before | self.history.pop())

    def _obey(self, command: Command, said: str = "") -> None:
        crawl, state = self.crawl, self.crawl.state
        self._offered = None
        if command == UNDO:
            self._undo()
        else:
            verb = crawl.playbook.verbs[command[0]]
            if said and state.phase in HERO_TURN and not verb.aside:
                state.last = said
            if verb.nouns and verb.name != "go":
                state.it = command[1]
            crawl.perform(command)
        self._commands.append(command)

    def _undo(self) -> None:
        if self.crawl.settings.ironman:
            raise Refused("This is an ironman run: what is done is done.")
        if self._commands:
            raise Refused("'undo' goes on a line by itself.")
        if not self.history:
            raise Refused("There is nothing to undo.")
        self.crawl.state.rollback()
        self.crawl.state.write(self.history.pop())
        self.crawl.tell("Undone.", "hint")
        self._recap()

    def _check_meant(self, command: Command) -> None:
        """The parser vouches for typed commands. One that comes as bare ids is checked here."""
        verb = self.crawl.playbook.verbs.get(command[0]) if command else None
        if verb and verb.name == "weigh":
            return self._check_meant(command[1:])
        if verb is None or not (
            command == TICK or parser.could_mean(self.crawl, verb, command, self._choices())
        ):
            raise Refused(f"'{' '.join(command)[:80]}' is not something that can be done now.")
        return None

    # Words

    def _understand(self, text: str) -> None:
        crawl = self.crawl
        if answer := self._answer(text):
            self._obey(answer.order, answer.command)
            return
        if text.lower() in ("undo", "oops"):
            self._obey(UNDO)
            return
        for sentence in sentences.split(crawl, text, self._choices()):
            if not self._try(sentence):
                return

    def _try(self, sentence: str) -> bool:
        """Plays one sentence, and says whether the next may follow."""
        crawl, state = self.crawl, self.crawl.state
        if sentence.lower() in ("again", "g") and not parser.is_naming(crawl):
            if not state.last:
                raise Refused("There is nothing to do again.")
            sentence = state.last
        if not self._commands:
            self._say(sentence)
            return True
        if any(isinstance(event, Met | Struck) for event in crawl.events):
            crawl.tell(f"Stopped before '{sentence[:40]}', since things have changed.", "hint")
            return False
        # What has been done stands, so a later refusal must put back only its own part.
        mark, done = crawl.bookmark(), len(self._commands)
        try:
            self._say(sentence)
        except Refused as refused:
            crawl.return_to(mark)
            del self._commands[done:]
            self._offered = None
            crawl.tell(f"Stopped at '{sentence[:40]}'. {refused}", "hint")
            return False
        return True

    def _say(self, sentence: str) -> None:
        chosen = parser.pick(sentence, self._choices())
        commands = [chosen.order] if chosen else self._parse(sentence)
        for n, command in enumerate(commands):
            if n and self.crawl.state.phase not in HERO_TURN:
                return
            self._obey(command, chosen.command if chosen else sentence)

    def _parse(self, sentence: str) -> list[Command]:
        """At a prompt that can be left, a player who sets off on something else backs out of it."""
        try:
            return parser.parse(self.crawl, sentence, self._choices())
        except Refused as refused:
            back = next((choice for choice in self._choices() if choice.command == "back"), None)
            if back is None or self.crawl.state.phase not in ("stakes", "resting"):
                raise
            self._obey(back.order)
            try:
                return parser.parse(self.crawl, sentence, self._choices())
            except (parser.NotUnderstood, parser.Unclear):
                raise refused from None

    def _answer(self, text: str) -> Choice | None:
        """The reply to a question about which thing was meant, if this is one."""
        if not self._unclear or not text:
            return None
        answers = dict(self._unclear.answers)
        found = matches(words(text), answers)
        return parser.pick(text, list(answers.values())) or (
            answers[found[0]] if len(found) == 1 else None
        )

    def _with_real_dice(self, text: str, elapsed: int) -> Frame:
        dice = self._real_dice or RealDice(text, elapsed)
        if self._real_dice:
            try:
                dice.answer(text)
            except Refused as refused:
                return self._show([], dice.question, "dice", [LET_THE_GAME], str(refused))
        self._real_dice, self.crawl.cup.hand = None, dice
        try:
            frame = self._play(dice.line, dice.elapsed, lambda: self._understand(dice.line))
        except DiceWanted:
            fresh, dice.told = self.crawl.lines[dice.told :], len(self.crawl.lines)
            self._real_dice = dice
            return self._show(fresh, dice.question, "dice", [LET_THE_GAME])
        finally:
            self.crawl.cup.hand = None
        self.frame = structs.replace(frame, lines=frame.lines[dice.told :])
        return self.frame

    # Frames

    def _choices(self) -> list[Choice]:
        if self._offered is None:
            self._offered = self.crawl.choices()
        return self._offered

    def _frame(self) -> Frame:
        crawl, state = self.crawl, self.crawl.state
        ending = (
            Outcome(state.ending, story.ending(crawl, state.ending).win) if state.ending else None
        )
        listed = [choice for choice in self._choices() if choice.listed]
        return Frame(
            crawl.lines,
            crawl.question(),
            crawl.events,
            state.phase,
            listed,
            self._board.read(),
            ending,
        )

    def _refuse(self, refused: Refused) -> Frame:
        self.crawl.clear()
        if isinstance(refused, parser.Unclear):
            self._unclear = refused
        else:
            self._unclear = None
        standing = self._frame()
        choices = (
            [choice for _, choice in self._unclear.answers] if self._unclear else standing.choices
        )
        self.frame = structs.replace(standing, choices=choices, error=str(refused))
        return self.frame

    def _show(
        self,
        lines: list[Line],
        question: str,
        phase: str,
        choices: list[Choice],
        error: str | None = None,
    ) -> Frame:
        self.frame = Frame(lines, question, [], phase, choices, self._board.read(), None, error)
        return self.frame
