"""Hearing one line out: its sentences, `it` and `again`, and the answer to "which do you mean?"."""

from collections.abc import Callable

from rushlight.game.explore import answering
from rushlight.game.kernel.commands import Command
from rushlight.game.kernel.crawl import Crawl
from rushlight.game.kernel.events import Happened, Met
from rushlight.game.kernel.machine import HERO_TURN
from rushlight.game.kernel.nouns import matches, words
from rushlight.game.kernel.registry import Choice, Refused
from rushlight.game.kernel.state import Ids
from rushlight.game.rolls.challenges import Weigh
from rushlight.language import parser, sentences
from rushlight.language.choosing import Unclear, pick
from rushlight.language.hints import NotUnderstood

UNDO: Ids = ("undo",)
TICK: Ids = ("tick",)


class Listener:
    def __init__(self, crawl: Crawl, undo: Callable[[], None]) -> None:
        self._crawl = crawl
        self._undo = undo
        self._choices: list[Choice] | None = None
        self.commands: list[Ids] = []
        """What this line has come to so far."""
        self.unclear: Unclear | None = None
        """The question that the next line may answer."""

    def choices(self) -> list[Choice]:
        if self._choices is None:
            self._choices = self._crawl.choices()
        return self._choices

    def forget_choices(self) -> None:
        self._choices = None

    def hear(self, text: str) -> None:
        # An answer may hold commas and stops, so the whole line is tried before its sentences.
        given = answering.typed(self._crawl, text, self.choices())
        if given and (self._crawl.state.phase == "answering" or given.is_right(self._crawl)):
            self.obey(given)
            return
        for choice in () if self.unclear else self.choices():
            if choice.command == text:
                self.obey(choice.order, text)
                return
        if answer := self._answer(text):
            self.obey(answer.order, answer.command)
        elif text.lower() in ("undo", "oops"):
            self.obey_ids(UNDO)
        else:
            for sentence in sentences.split(self._crawl, text, self.choices()):
                if not self._follow(sentence):
                    return

    def obey(self, command: Command, said: str = "") -> None:
        crawl, state = self._crawl, self._crawl.state
        self._choices = None
        verb, ids = crawl.registry.verbs[command.tag], command.ids
        if said and state.phase in HERO_TURN and not verb.aside:
            state.last = said
        if verb.nouns and verb.name != "go":
            state.it = ids[1]
        crawl.perform(command)
        self.commands.append(ids)

    def obey_ids(self, ids: Ids) -> None:
        """The parser vouches for typed commands. One that comes as bare ids is checked here."""
        if ids == UNDO:
            self._choices = None
            self._undo()
            self.commands.append(ids)
            return
        crawl = self._crawl
        command = crawl.registry.command(ids)
        move = command.move if isinstance(command, Weigh) else command
        verb = crawl.registry.verbs[move.tag]
        if ids != TICK and not parser.could_mean(crawl, verb, move, self.choices()):
            raise Refused(f"'{' '.join(ids)[:80]}' is not something that can be done now.")
        self.obey(command)

    def _follow(self, sentence: str) -> bool:
        """Plays one sentence, and says whether the next may follow."""
        crawl = self._crawl
        if sentence.lower() in ("again", "g") and not parser.is_naming(crawl):
            if not crawl.state.last:
                raise Refused("There is nothing to do again.")
            sentence = crawl.state.last
        if not self.commands:
            self._say(sentence)
            return True
        if any(isinstance(event, Met | Happened) for event in crawl.events):
            crawl.tell(f"Stopped before '{sentence[:40]}', since things have changed.", "hint")
            return False
        # What has been done stands, so a later refusal must put back only its own part.
        mark, done = crawl.bookmark(), len(self.commands)
        try:
            self._say(sentence)
        except Refused as refused:
            crawl.return_to(mark)
            del self.commands[done:]
            self._choices = None
            crawl.tell(f"Stopped at '{sentence[:40]}'. {refused}", "hint")
            return False
        return True

    def _say(self, sentence: str) -> None:
        if sentence.lower() == "undo":
            raise Refused("'undo' goes on a line by itself.")
        if given := answering.typed(self._crawl, sentence, self.choices()):
            self.obey(given)
            return
        chosen = pick(sentence, self.choices())
        for n, command in enumerate([chosen.order] if chosen else self._parse(sentence)):
            if n and self._crawl.state.phase not in (*HERO_TURN, "town"):
                return
            self.obey(command, chosen.command if chosen else sentence)

    def _parse(self, sentence: str) -> list[Command]:
        """At a prompt that can be left, a player who sets off on something else backs out of it."""
        try:
            return parser.parse(self._crawl, sentence, self.choices())
        except Refused as refused:
            back = next((choice for choice in self.choices() if choice.command == "back"), None)
            if back is None or self._crawl.state.phase not in ("stakes", "resting"):
                raise
            self.obey(back.order)
            try:
                return parser.parse(self._crawl, sentence, self.choices())
            except (NotUnderstood, Unclear):
                raise refused from None

    def _answer(self, text: str) -> Choice | None:
        if not self.unclear or not text:
            return None
        answers = dict(self.unclear.answers)
        found = matches(words(text), answers)
        named = answers[found[0]] if len(found) == 1 else None
        return pick(text, list(answers.values())) or named
