"""From a line to the commands that are obeyed, and what one line must remember of the last."""

from collections import deque
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from rushlight.game.explore import answering
from rushlight.game.kernel.commands import Command
from rushlight.game.kernel.crawl import Crawl
from rushlight.game.kernel.events import Gained, Met
from rushlight.game.kernel.lines import Line
from rushlight.game.kernel.machine import HERO_TURN
from rushlight.game.kernel.registry import Choice, Refused, Verb
from rushlight.game.kernel.state import HERO, Ids
from rushlight.game.rolls.challenges import Weigh
from rushlight.language.choosing import (
    REVEAL_NOTHING,
    Meaning,
    Unclear,
    is_secret,
    pick,
)

if TYPE_CHECKING:
    from rushlight.language.hearing import Hearing
    from rushlight.language.situation import Situation

UNDO: Ids = ("undo",)
TICK: Ids = ("tick",)
_LINES_RECALLED = 10
_FICTION = ("text", "foe", "speech", "omen", "good", "bad")
_CHANGE_NOTHING = (
    "gesture",
    "peek",
    "inventory",
    "sheet",
    "look",
    "options",
    "exits",
    "map",
    "time",
)
_EXAMINE_SELF: Ids = ("examine", f"companion:{HERO}")
_OF_THE_ROOM = ("look", "examine", "peek")


class Listener:
    """The grammar is imported only for a line that needs it, which a numbered choice does not."""

    def __init__(self, crawl: Crawl, undo: Callable[[], None]) -> None:
        self.crawl = crawl
        self._undo = undo
        self._choices: list[Choice] | None = None
        self._at: Situation | None = None  # kept for as long as the choices are
        self._refused = ""  # the thing that a refusal has just named, which the state cannot keep
        self.commands: list[Ids] = []
        """What this line has come to so far."""
        self.unclear: Unclear | None = None
        """The question that the next line may answer."""
        self.offering: Meaning | None = None
        """What this line has offered for a yes."""
        self._offer: Meaning | None = None  # what the last one did
        self._lately: deque[tuple[str, list[Line]]] = deque(maxlen=_LINES_RECALLED)

    def begin(self) -> None:
        self.commands, self.offering = [], None

    def accept(self) -> None:
        """The line has been played."""
        self.unclear, self._offer = None, self.offering
        tag = self.commands[0][0] if self.commands else ""
        verb = self.crawl.registry.verbs.get(tag)
        if verb and (not verb.aside or tag in _OF_THE_ROOM):
            self._lately.append((self.crawl.state.room, self.crawl.lines))

    def leave_open(self, question: Unclear | None) -> None:
        self.unclear, self._offer = question, None

    def choices(self) -> list[Choice]:
        if self._choices is None:
            self._choices = self.crawl.choices()
        return self._choices

    def forget_choices(self) -> None:
        self._choices = None

    def mention(self, thing: str) -> None:
        """A line that came to nothing still says what `it` is."""
        if thing and not self._refused:
            self._refused, self._at = thing, None

    def hear(self, text: str) -> None:
        # An answer may hold commas and stops, so the whole line is tried before its sentences.
        given = answering.typed(self.crawl, text, self.choices())
        if given and (self.crawl.state.phase == "answering" or given.is_right(self.crawl)):
            self.obey(given)
            return
        if (self.unclear or (self._offer and text)) and self._hearing().answer(
            self.unclear or self._offer, text
        ):
            return
        for choice in self.choices():
            if choice.command == text and not is_secret(choice):
                self.obey(choice.order, text)
                return
        if (not text or text.isdigit()) and (chosen := pick(text, self.choices())):
            self.obey(chosen.order, chosen.command)
        elif text.lower() in ("undo", "oops"):
            self.obey_ids(UNDO)
        else:
            self._hearing().hear(text)

    def _hearing(self) -> "Hearing":
        from rushlight.language.hearing import Hearing

        return Hearing(self)

    def obey(self, command: Command, said: str = "") -> None:
        crawl, state = self.crawl, self.crawl.state
        self._at = None
        if command.tag not in _CHANGE_NOTHING and command.ids != _EXAMINE_SELF:
            self._choices = None
        verb, ids = crawl.registry.verbs[command.tag], command.ids
        if said and (verb.aside or state.phase in HERO_TURN):
            state.last = said
        # Should it be refused, `it` is still the thing that it was about.
        about = self._refused = _about(verb, ids)
        if about and verb.name != "go" and ids != _EXAMINE_SELF:
            before = self.commands[-1][0] if self.commands else ""
            state.it = f"{state.it} {about}" if before == ids[0] in REVEAL_NOTHING else about
        told, room = len(crawl.events), state.room
        crawl.perform(command)
        if state.it and state.room != room and not self.commands:
            state.it = ""  # what an earlier line named is left behind with its room
        for event in crawl.events[told:]:
            if type(event) is Met or (type(event) is Gained and not about):
                state.it = getattr(event, "item", "")
        self._refused = ""
        self.commands.append(ids)

    def obey_ids(self, ids: Ids) -> None:
        """The parser vouches for typed commands. One that comes as bare ids is checked here."""
        if ids == UNDO:
            self._choices = None
            self._undo()
            self.commands.append(ids)
            return
        crawl = self.crawl
        command = crawl.registry.command(ids)
        move = command.move if isinstance(command, Weigh) else command
        if ids != TICK and not _could_be_typed(crawl, move, self.choices()):
            raise Refused(f"'{' '.join(ids)[:80]}' is not something that can be done now.")
        self.obey(command)

    def situation(self) -> "Situation":
        from rushlight.language.situation import Situation

        choices = self.choices()
        if self._at is None or self._at.choices is not choices:
            room = self.crawl.state.room
            told = [line for at, lines in reversed(self._lately) if at == room for line in lines]
            lately = [line.text for line in told if line.tone in _FICTION]
            self._at = Situation(self.crawl, choices, self._refused, lately)
        self._at.loose = self._at.doubtful = False
        return self._at


def _about(verb: Verb, ids: Ids) -> str:
    """The id of the thing that a command acts on."""
    if verb.name in ("go", "peek"):
        return f"way:{ids[-1]}" if len(ids) > 1 + (verb.name == "peek") else ""
    if verb.name == "gesture":
        return ids[2].replace(" ", "-") if ids[2:] else ""
    return ids[1] if ids[1:] and (verb.nouns or verb.name == "hand") else ""


def _could_be_typed(crawl: Crawl, command: Command, choices: Sequence[Choice]) -> bool:
    verb, about = crawl.registry.verbs[command.tag], command.ids[1:]
    if verb.vouched or any(choice.order.ids == command.ids for choice in choices):
        return True
    if verb.ordered:
        if not about or about[0] not in crawl.state.party:
            return False
        about = about[1:]
    if (count := getattr(command, "count", 1)) != 1:
        about = about[:1] if count > 1 else ()
    if verb.text or not verb.nouns:
        return bool(verb.words) and len(about) <= verb.text
    scopes = (verb.nouns, verb.tools)[: len(about)]
    return 0 < len(about) <= 2 and all(
        scope and any(each.id == id for each in scope(crawl))
        for id, scope in zip(about, scopes, strict=True)
    )
