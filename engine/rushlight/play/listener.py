"""Hearing one line out: its sentences, `it` and `again`, and the answer to "which do you mean?"."""

from collections import deque
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from rushlight.content.text import capital
from rushlight.game.explore import answering
from rushlight.game.hero import creation
from rushlight.game.kernel.commands import Command
from rushlight.game.kernel.crawl import Crawl
from rushlight.game.kernel.events import Gained, Happened, Met
from rushlight.game.kernel.lines import Line
from rushlight.game.kernel.machine import HERO_TURN
from rushlight.game.kernel.registry import Choice, Refused, Verb
from rushlight.game.kernel.state import HERO, Ids
from rushlight.game.rolls.challenges import Weigh
from rushlight.language.choosing import (
    Answer,
    InVain,
    Meaning,
    Missing,
    NotUnderstood,
    Unclear,
    is_secret,
    pick,
)

if TYPE_CHECKING:
    from rushlight.language.situation import Situation

UNDO: Ids = ("undo",)
TICK: Ids = ("tick",)
MOST_SENTENCES = 20
# These keep the cost of the longest line in bounds. No sentence is begun past either.
_MOST_GUESSES, _MOST_DEEDS = 3, 50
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
# In `no, go down` the first word needs no answer.
_MERE_WORDS = ([("gesture", "refrain")], [("gesture", "yes")])
# The player may have counted on one of these before moving on.
_IN_VAIN = [("gesture", verb) for verb in ("burn", "break", "cut", "empty", "tie", "attempt")]
_AGAIN = ("again", "g", "try again", "do it again", "do that again", "once more", "same again")
_EXCHANGES = ("attack", "shoot", "answer_move", "use_ground", "react", "take_it")
_OF_THE_ROOM = ("look", "examine", "peek")
_REVEAL_NOTHING = ("take", "drop", "buy", "sell", "gesture")


class Listener:
    """The grammar is imported only for a line that needs it, which a numbered choice does not."""

    def __init__(self, crawl: Crawl, undo: Callable[[], None]) -> None:
        self._crawl = crawl
        self._undo = undo
        self._choices: list[Choice] | None = None
        self._at: Situation | None = None  # kept for as long as the choices are
        self._refused = ""  # the thing that a refusal has just named, which the state cannot keep
        self.commands: list[Ids] = []
        """What this line has come to so far."""
        self.unclear: Unclear | None = None
        """The question that the next line may answer."""
        self._offering: Sequence[Command] = ()  # what this line has offered for a yes
        self._more = False  # the line goes on, so an offer would be gone by its end
        self._offer: Sequence[Command] = ()  # what the last one did
        self._lately: deque[tuple[str, list[Line]]] = deque(maxlen=_LINES_RECALLED)

    def begin(self) -> None:
        self.commands, self._offering, self._more = [], (), False

    def accept(self) -> None:
        """The line has been played."""
        self.unclear, self._offer = None, self._offering
        tag = self.commands[0][0] if self.commands else ""
        verb = self._crawl.registry.verbs.get(tag)
        if verb and (not verb.aside or tag in _OF_THE_ROOM):
            self._lately.append((self._crawl.state.room, self._crawl.lines))

    def leave_open(self, question: Unclear | None) -> None:
        self.unclear, self._offer = question, ()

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
        if self.unclear:
            from rushlight.language import replies

            if meaning := replies.meant(self._situation(), self.unclear, text):
                said = self._situation().typed(meaning.commands[-1])
                self._carry_out(meaning._replace(shown=""), said)
                return
        if self._offer and text:
            from rushlight.language import replies

            if meaning := replies.to_offer(self._situation(), self._offer, text):
                self._carry_out(meaning, self._situation().typed(meaning.commands[-1]))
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
            self._hear_out(text)

    def obey(self, command: Command, said: str = "") -> None:
        crawl, state = self._crawl, self._crawl.state
        self._at = None
        if command.tag not in _CHANGE_NOTHING and command.ids != _EXAMINE_SELF:
            self._choices = None
        verb, ids = crawl.registry.verbs[command.tag], command.ids
        if said and (verb.aside or state.phase in HERO_TURN):
            state.last = said
        # Should it be refused, `it` is still the thing that it was about.
        about = self._refused = _about(verb, ids)
        if about and verb.name != "go":
            before = self.commands[-1][0] if self.commands else ""
            state.it = f"{state.it} {about}" if before == ids[0] in _REVEAL_NOTHING else about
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
        crawl = self._crawl
        command = crawl.registry.command(ids)
        move = command.move if isinstance(command, Weigh) else command
        if ids != TICK and not _could_be_typed(crawl, move, self.choices()):
            raise Refused(f"'{' '.join(ids)[:80]}' is not something that can be done now.")
        self.obey(command)

    def _situation(self) -> "Situation":
        from rushlight.language.situation import Situation

        choices = self.choices()
        if self._at is None or self._at.choices is not choices:
            room = self._crawl.state.room
            told = [line for at, lines in reversed(self._lately) if at == room for line in lines]
            lately = [line.text for line in told if line.tone in _FICTION]
            self._at = Situation(self._crawl, choices, self._refused, lately)
        self._at.loose = self._at.doubtful = False
        return self._at

    def _hear_out(self, line: str) -> None:
        """A sentence that is not understood undoes the whole line. One that fails only ends it."""
        crawl, start = self._crawl, self._crawl.bookmark()
        try:
            self._hear_each(line)
        except NotUnderstood as refused:
            if not self.commands:
                raise
            from rushlight.language import in_part

            done = [crawl.registry.command(ids) for ids in self.commands]
            crawl.return_to(start)
            self._choices = None
            found = in_part.start_of_line(self._situation(), refused, done)
            if found is refused and all(each.tag == "gesture" for each in done):
                found = in_part.whole_line(self._situation(), refused, line)
            raise found from None

    def _hear_each(self, line: str) -> None:
        from rushlight.language import chatter, sentences

        crawl, line = self._crawl, chatter.pared(self._situation(), line)
        guesses = 0
        for _ in range(MOST_SENTENCES):
            at = self._situation()
            sentence, line = sentences.first(at, line)
            if guesses >= _MOST_GUESSES or len(self.commands) >= _MOST_DEEDS:
                crawl.tell(
                    f"Stopped before '{sentence[:40]}': that is enough for one line.", "hint"
                )
                return
            at.guesses, self._more = 0, bool(line)
            if not self.commands:
                line = self._begin(sentence, line)
            elif any(isinstance(event, Met | Happened) for event in crawl.events):
                crawl.tell(f"Stopped before '{sentence[:40]}', since things have changed.", "hint")
                return
            elif not self._go_on(sentence, f"Stopped at '{sentence[:40]}'. "):
                return
            if not line:
                return
            guesses += bool(at.guesses)
        crawl.tell(f"Stopped before '{line[:40]}': a line holds {MOST_SENTENCES} commands.", "hint")

    def _begin(self, sentence: str, rest: str) -> str:
        """Returns what is left of the line."""
        from rushlight.language import in_part, sentences

        try:
            self._say(sentence)
        except Refused as refused:
            if not rest or self.commands:
                raise
            at = self._situation()
            found: Meaning | Refused = refused
            second, last = sentences.first(at, rest)
            if (
                last
                and isinstance(refused, NotUnderstood)
                and not sentences.is_a_command(at, second)
            ):
                rest, last = last, sentences.first(at, last)[1]
            if not last:
                found = in_part.rest_of_line(at, refused, rest)
            if isinstance(found, Meaning):
                self._more = False
                self._carry_out(found, rest)
                return ""
            if isinstance(found, NotUnderstood):
                found = in_part.whole_line(at, found, f"{sentence} {rest}")
            raise found from None
        return rest

    def _go_on(self, sentence: str, lead: str) -> bool:
        """What has been done stands, so a later refusal must put back only its own part."""
        crawl = self._crawl
        mark, done = crawl.bookmark(), len(self.commands)
        try:
            self._say(sentence)
        except Refused as refused:
            blind = all(ids[0] in _REVEAL_NOTHING for ids in self.commands)
            idle = lead and all(ids[0] == "gesture" for ids in self.commands)
            if idle and isinstance(refused, Unclear | InVain):
                raise
            if lead and isinstance(refused, NotUnderstood):
                why = f"I do not understand '{sentence[:60]}', so nothing has been done."
                if isinstance(refused, InVain):
                    why = (
                        f"'{sentence[:60]}' would gain you nothing here, so nothing has been done."
                    )
                raise NotUnderstood(why) from None
            if lead and blind and isinstance(refused, Missing):
                raise Missing(f"{refused} Nothing has been done.") from None
            crawl.return_to(mark)
            del self.commands[done:]
            self._choices = None
            offered = refused.answers if isinstance(refused, Unclear) else []
            if len(offered) == 1 and offered[0].meaning.commands[-1].ids in self.commands:
                return False  # it was the same deed in other words
            answered = crawl.state.phase == "talking" and not self._more
            why = ("" if answered else lead) + _without_a_prompt(refused)
            if all(line.text != why for line in crawl.lines):
                crawl.tell(why, "hint")
            if len(offered) == 1:
                self._offering = offered[0].meaning.commands
            return False
        return True

    def _say(self, sentence: str) -> None:
        crawl = self._crawl
        again = _AGAIN if crawl.state.phase in HERO_TURN else _AGAIN[:2]
        if sentence.lower().rstrip("!.") in again and not creation.is_naming(crawl):
            if not crawl.state.last:
                raise Refused("There is nothing to do again.")
            sentence = crawl.state.last
        if sentence.lower() == "undo":
            raise Refused("'undo' goes on a line by itself.")
        if given := answering.typed(crawl, sentence, self.choices()):
            self.obey(given)
        elif sentence.isdigit() and (chosen := pick(sentence, self.choices())):
            self.obey(chosen.order, chosen.command)
        else:
            self._carry_out(self._parse(sentence), sentence)

    def _carry_out(self, meaning: Meaning, said: str) -> None:
        crawl = self._crawl
        if (self._more or self.commands) and [
            each.ids[:2] for each in meaning.commands
        ] in _MERE_WORDS:
            return
        going = any(each.tag in ("go", "travel") for each in meaning.commands)
        if going and self.commands and self.commands[-1][:2] in _IN_VAIN:
            raise self._situation().confirm(meaning, "That came to nothing. You could still:")
        if meaning.shown and any(ids[0] in _EXCHANGES for ids in self.commands):
            self._mind_the_exchange(meaning)
        if meaning.shown:
            crawl.tell(f"({capital(meaning.shown)})", "hint")
        weighing = ["stakes"] * (crawl.state.phase == "stakes")  # and so the stakes have been seen
        for n, command in enumerate(meaning.commands):
            if n and crawl.state.phase not in (*HERO_TURN, "town"):
                return
            self.obey(command, said)
        if not (meaning.offer and self._more):
            crawl.tell(meaning.hint, "hint")
            self._offering = meaning.offer
        if meaning.then and not meaning.commands:
            self._say(meaning.then)
        elif meaning.then and crawl.state.phase in (*HERO_TURN, *weighing):
            self._go_on(meaning.then, "")

    def _mind_the_exchange(self, meaning: Meaning) -> None:
        """The rest of `stab it and jump back` was typed before the enemy's answer was known."""
        pressed = self._crawl.state.phase in ("fight", "threat")
        if pressed and any(each.tag in _EXCHANGES for each in meaning.commands):
            raise self._situation().confirm(meaning)

    def _parse(self, sentence: str) -> Meaning:
        """At a prompt that can be left, a player who sets off on something else backs out of it."""
        from rushlight.language import parser

        try:
            return parser.parse(self._situation(), sentence)
        except Unclear:
            raise
        except Refused as refused:
            back = next((choice for choice in self.choices() if choice.command == "back"), None)
            if back is None or self._crawl.state.phase not in ("stakes", "resting"):
                raise
            self.obey(back.order)
            try:
                meaning = parser.parse(self._situation(), sentence)
            except NotUnderstood:
                raise refused from None
            except Unclear as unclear:
                if [each.choice.order.tag for each in unclear.answers] == ["rest"]:
                    raise refused from None  # that is the prompt just left
                # The question puts everything back, so its answers must back out afresh.
                for n, (noun, choice, meant) in enumerate(unclear.answers):
                    after = meant._replace(commands=[back.order, *meant.commands])
                    unclear.answers[n] = Answer(noun, choice, after)
                raise
            # Words that are only guessed to mean a look or a talk are no cause to give it up.
            idle = ("gesture", "examine", "talk") if meaning.shown or meaning.then else ("gesture",)
            if all(command.tag in idle for command in meaning.commands):
                raise
            return meaning


def _about(verb: Verb, ids: Ids) -> str:
    """The id of the thing that a command acts on."""
    if verb.name in ("go", "peek"):
        return f"way:{ids[-1]}" if len(ids) > 1 + (verb.name == "peek") else ""
    if verb.name == "gesture":
        return ids[2].replace(" ", "-") if ids[2:] else ""
    return ids[1] if ids[1:] and (verb.nouns or verb.name == "hand") else ""


def _without_a_prompt(refused: Refused) -> str:
    """In the middle of a line no question can be left open, so its answers are spelt out."""
    if not isinstance(refused, Unclear):
        return str(refused)
    from rushlight.language import hints

    if len(refused.answers) == 1:
        return f"{refused.lead} {hints.offering(refused.answers[0].choice)}".strip()
    typed = " or ".join(hints.as_typed(each.choice) for each in refused.answers)
    return f"{refused.lead} You could type {typed}.".strip()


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
