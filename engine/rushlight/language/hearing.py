"""Hearing a line out: its sentences in turn, and the rest of it once a question is answered."""

from collections.abc import Sequence
from typing import Protocol

from rushlight.content.text import capital
from rushlight.game.explore import answering, talking
from rushlight.game.hero import creation
from rushlight.game.kernel.commands import Command
from rushlight.game.kernel.crawl import Crawl
from rushlight.game.kernel.events import Happened, Met
from rushlight.game.kernel.lines import Line
from rushlight.game.kernel.machine import HERO_TURN
from rushlight.game.kernel.nouns import words
from rushlight.game.kernel.registry import Choice, Refused
from rushlight.game.kernel.state import Ids
from rushlight.language import (
    chatter,
    hints,
    in_part,
    offers,
    parser,
    prompts,
    replies,
    senses,
    sentences,
    things,
    topics,
)
from rushlight.language.choosing import (
    REVEAL_NOTHING,
    Answer,
    Guess,
    InVain,
    Meaning,
    Missing,
    NotUnderstood,
    Unclear,
    pick,
)
from rushlight.language.grammar import among, grammar, without_lead_in
from rushlight.language.situation import Situation

MOST_SENTENCES = 20
# These keep the cost of the longest line in bounds. No sentence is begun past either.
_MOST_GUESSES, _MOST_DEEDS = 3, 50
_MOST_TAKEN_UP = 3
_CAN_BE_LEFT = ("stakes", "resting")
_PROMPTS = (*_CAN_BE_LEFT, *prompts.DICE_DOWN)
# The player may have counted on one of these before moving on.
_IN_VAIN = [("gesture", verb) for verb in ("burn", "break", "cut", "empty", "tie", "attempt")]
_ANSWERS = ("act", "ask_about", "wares")
_AGAIN = ("again", "g", "try again", "do it again", "do that again", "once more", "same again")
_EXCHANGES = ("attack", "shoot", "throw", "answer_move", "use_ground", "react", "take_it")


class Listener(Protocol):
    crawl: Crawl
    commands: list[Ids]
    offering: Meaning | None

    def situation(self) -> Situation: ...
    def choices(self) -> Sequence[Choice]: ...
    def forget_choices(self) -> None: ...
    def mention(self, thing: str) -> None: ...
    def obey(self, command: Command, said: str = "") -> None: ...


class Hearing:
    def __init__(self, listener: Listener) -> None:
        self._listener, self._crawl, self._done = listener, listener.crawl, listener.commands
        self._more = ""  # what is left of the line
        self._shrug: Line | None = None  # told of a sentence that nobody could answer

    def answer(self, question: Unclear | Meaning | None, text: str) -> bool:
        """False if the line is no answer to the last one's question or offer."""
        at = self._listener.situation()
        if isinstance(question, Unclear):
            meaning = replies.meant(at, question, text)
        else:
            meaning = question and replies.to_offer(at, question, text)
        if not meaning:
            return self._hear_instead(question, text)
        said = at.typed(meaning.commands[-1]) if meaning.commands else meaning.then
        self._carry_out(meaning._replace(shown=""), said)
        self._take_up(meaning.rest)
        return True

    def _hear_instead(self, question: Unclear | Meaning | None, text: str) -> bool:
        """`no just go south` is a fresh command, and `sure, the dog then` may be the same one."""
        at = self._listener.situation()
        if instead := replies.after_a_no(at, text):
            self.hear(instead)
            return True
        agreeing = grammar().opening(words(text[:40])[:1], "yes") and not text.endswith("?")
        if not (agreeing and isinstance(question, Unclear)) or question.answers[1:]:
            return False
        _, choice, asked = question.answers[0]
        firm = words(text)[0] in among("firm_yes") and not offers.is_hedged(words(text))
        try:
            self.hear(text)
        except (Guess, NotUnderstood) as unsure:
            same = isinstance(unsure, Guess) and unsure.answers[0].choice.order == choice.order
            if self._done or not (same or firm):
                raise
            # What follows a yes is more likely its reason than some other deed.
            if not same and (isinstance(unsure, Guess) or offers.ends(at, choice)):
                raise question from None
            self._carry_out(asked._replace(shown=""), at.typed(asked.commands[-1]))
        return True

    def _take_up(self, line: str) -> None:
        """The rest of a line that was broken off. What is no command by now is passed over."""
        for _ in range(_MOST_TAKEN_UP):
            crawl, at = self._crawl, self._listener.situation()
            phases = (*HERO_TURN, *_CAN_BE_LEFT, "town")
            if not line or crawl.state.phase not in phases or self._is_surprised():
                return
            sentence, line = sentences.first(at, line)
            if crawl.state.phase in _CAN_BE_LEFT:
                self._at_the_prompt(sentence)
                return
            self._more, lead = line, f"Stopped at '{sentence[:40]}'. "
            if sentences.is_a_command(at, sentence) and not self._go_on(sentence, lead, firm=True):
                return
        if line:
            self._crawl.tell(f"Stopped before '{line[:40]}': that is enough for one line.", "hint")

    def _is_surprised(self) -> bool:
        return any(isinstance(event, Met | Happened) for event in self._crawl.events)

    def hear(self, line: str) -> None:
        """A sentence that is not understood undoes the whole line. One that fails only ends it."""
        crawl, start = self._crawl, self._crawl.bookmark()
        try:
            self._hear_each(line)
        except Refused as refused:
            if not self._done:
                self._listener.mention(things.named_in(self._listener.situation(), line))
            if isinstance(refused, InVain) and not self._done and "," in line:
                raise in_part.with_its_asides(self._listener.situation(), refused, line) from None
            if not (self._done and isinstance(refused, NotUnderstood)):
                raise
            done = [crawl.registry.command(ids) for ids in self._done]
            crawl.return_to(start)
            self._listener.forget_choices()
            found = in_part.start_of_line(self._listener.situation(), refused, done)
            if found is refused and all(each.tag == "gesture" for each in done):
                found = in_part.whole_line(self._listener.situation(), refused, line)
            raise found from None

    def _take_back_shrug(self) -> None:
        """Whoever goes on to answer the line does not first say that they cannot."""
        if self._shrug in self._crawl.lines:
            self._crawl.lines.remove(self._shrug)
            self._listener.offering = None

    def _hear_each(self, line: str) -> None:
        prompts.mind_the_push(self._listener.situation(), line)
        crawl, line = self._crawl, chatter.pared(self._listener.situation(), line)
        guesses = 0
        for _ in range(MOST_SENTENCES):
            at = self._listener.situation()
            sentence, line = sentences.first(at, line)
            if guesses >= _MOST_GUESSES or len(self._done) >= _MOST_DEEDS:
                crawl.tell(
                    f"Stopped before '{sentence[:40]}': that is enough for one line.", "hint"
                )
                return
            at.guesses, self._more = 0, line
            if not self._done:
                line = self._begin(sentence, line)
            elif self._is_surprised():
                crawl.tell(f"Stopped before '{sentence[:40]}', since things have changed.", "hint")
                return
            elif crawl.state.phase in _PROMPTS:
                if not self._at_the_prompt(sentence):
                    return
            elif not self._go_on(sentence, f"Stopped at '{sentence[:40]}'. "):
                return
            if not line:
                return
            guesses += bool(at.guesses)
        crawl.tell(f"Stopped before '{line[:40]}': a line holds {MOST_SENTENCES} commands.", "hint")

    def _begin(self, sentence: str, rest: str) -> str:
        """Returns what is left of the line."""
        try:
            self._say(sentence)
        except Refused as refused:
            if not rest or self._done:
                raise
            at = self._listener.situation()
            refused = in_part.with_the_rest(at, refused, rest)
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
                self._more = ""
                self._carry_out(found, rest)
                return ""
            if isinstance(found, NotUnderstood):
                found = in_part.whole_line(at, found, f"{sentence} {rest}")
            raise found from None
        return rest

    def _at_the_prompt(self, sentence: str) -> bool:
        """The line has come to a question, and only an answer to that can follow."""
        at = self._listener.situation()
        free = self._crawl.state.phase in _CAN_BE_LEFT
        near = offers.best(at, words(sentence[:80]), at.listed) if free else []
        if sentences.picks(at, sentence) or any(each.clear and each.whole for each in near):
            return self._go_on(sentence, f"Stopped at '{sentence[:40]}'. ")
        if sentences.has_a_command(at, without_lead_in(words(sentence[:80]))):
            self._crawl.tell(f"Stopped before '{sentence[:40]}', since this comes first.", "hint")
        return False

    def _go_on(self, sentence: str, lead: str, *, firm: bool = False) -> bool:
        """A refusal puts back only its own part. With `firm`, that holds whatever its cause."""
        crawl = self._crawl
        mark, done = crawl.bookmark(), len(self._done)
        try:
            self._say(sentence)
        except Refused as refused:
            if not firm:
                self._undo_all_for(refused, sentence)
            crawl.return_to(mark)
            del self._done[done:]
            self._listener.forget_choices()
            offered = refused.answers if isinstance(refused, Unclear) else []
            if len(offered) == 1 and offered[0].meaning.commands[-1].ids in self._done:
                return False  # it was the same deed in other words
            if offered and all(each.choice.order.tag == "gesture" for each in offered):
                return False  # nothing would have come of it
            answered = crawl.state.phase == "talking" and not self._more
            why = ("" if answered else lead) + _without_a_prompt(refused)
            if all(line.text != why for line in crawl.lines):
                crawl.tell(why, "hint")
            if len(offered) == 1:
                self._take_back_shrug()
                self._listener.offering = offered[0].meaning._replace(rest=self._more)
            shrugs = (line for line in crawl.lines if line.text == why)
            self._shrug = next(shrugs, None) if topics.is_silence(refused) else None
            return False
        return True

    def _undo_all_for(self, refused: Refused, sentence: str) -> None:
        """Raises if the deeds before the sentence should not stand without it."""
        if all(ids[0] == "gesture" for ids in self._done) and isinstance(refused, Unclear | InVain):
            raise refused
        if isinstance(refused, InVain):
            why = f"'{sentence[:60]}' would gain you nothing here"
            raise NotUnderstood(f"{why}, so nothing has been done.") from None
        if isinstance(refused, NotUnderstood):
            why = f"I do not understand '{sentence[:60]}'"
            raise NotUnderstood(f"{why}, so nothing has been done.") from None
        if isinstance(refused, Missing) and all(ids[0] in REVEAL_NOTHING for ids in self._done):
            raise Missing(f"{refused} Nothing has been done.") from None

    def _say(self, sentence: str) -> None:
        crawl = self._crawl
        again = _AGAIN if crawl.state.phase in HERO_TURN else _AGAIN[:2]
        said = without_lead_in(words(sentence[:40])) if crawl.state.phase == "fight" else ()
        which = said[1:] == ("one",) and not self._more and said[0] not in among("pronouns")
        if which and not (senses.deed(said)[1] or said[0] in among("ordinals")):
            sentence = "attack it" if said[0] in among("which_foe") else f"attack {said[0]} one"
        elif sentence.lower().rstrip("!.") in again and not creation.is_naming(crawl):
            if not crawl.state.last:
                raise Refused("There is nothing to do again.")
            sentence = crawl.state.last
        elif sentence == "look" and self._done and self._done[-1][0] == "gesture":
            sentence += " at it" * bool(self._done[-1][2:])  # `climb the wagon and have a look`
        elif (self._done or self._more) and sentences.is_quoted(sentence):
            sentence = f"say {sentence}"
        if sentence.lower() == "undo":
            raise Refused("'undo' goes on a line by itself.")
        if given := answering.typed(crawl, sentence, self._listener.choices()):
            self._listener.obey(given)
        elif sentence.isdigit() and (chosen := pick(sentence, self._listener.choices())):
            self._listener.obey(chosen.order, chosen.command)
        else:
            self._carry_out(self._parse(sentence), sentence)

    def _carry_out(self, meaning: Meaning, said: str) -> None:
        crawl = self._crawl
        if self._goes_without_saying(meaning):
            return
        going = any(each.tag in ("go", "travel") for each in meaning.commands)
        if going and self._done and self._done[-1][:2] in _IN_VAIN:
            raise self._listener.situation().confirm(
                meaning, "That came to nothing. You could still:"
            )
        if meaning.shown and any(ids[0] in _EXCHANGES for ids in self._done):
            self._mind_the_exchange(meaning)
        if meaning.shown:
            crawl.tell(f"({capital(meaning.shown)})", "hint")
        weighing = ["stakes"] * (crawl.state.phase == "stakes")  # and so the stakes have been seen
        for n, command in enumerate(meaning.commands):
            if n and crawl.state.phase not in (*HERO_TURN, "town"):
                return
            self._obey(command, said, asking=bool(meaning.then))
        if any(each.tag in _ANSWERS for each in meaning.commands):
            self._take_back_shrug()
        if not (meaning.offer and self._more):
            crawl.tell(meaning.hint, "hint")
            self._listener.offering = Meaning(meaning.offer) if meaning.offer else None
        if meaning.then and not meaning.commands:
            self._say(meaning.then)
        elif meaning.then and crawl.state.phase in (*HERO_TURN, *weighing):
            self._go_on(meaning.then, "", firm=True)

    def _obey(self, command: Command, said: str, *, asking: bool) -> None:
        """Someone who is turned to with a question does not introduce themselves again."""
        crawl, told = self._crawl, len(self._crawl.lines)
        again = isinstance(command, talking.Talk) and talking.has_greeted(crawl, command.person)
        self._listener.obey(command, said)
        if again and asking:
            del crawl.lines[told]

    def _goes_without_saying(self, meaning: Meaning) -> bool:
        """Mere words beside something else, or the same stock answer twice."""
        said = [each.ids for each in meaning.commands]
        if not (self._more or self._done) or len(said) != 1:
            return False
        (tag, *about), again = said[0], said == self._done[-1:]
        if tag == "gesture":
            return again or about[0] in among("beside_the_point")
        return again and tag in ("ask_about", "journal")

    def _mind_the_exchange(self, meaning: Meaning) -> None:
        """The rest of `stab it and jump back` was typed before the enemy's answer was known."""
        pressed = self._crawl.state.phase in ("fight", "threat")
        if pressed and any(each.tag in _EXCHANGES for each in meaning.commands):
            raise self._listener.situation().confirm(meaning)

    def _parse(self, sentence: str) -> Meaning:
        """At a prompt that can be left, a player who sets off on something else backs out of it."""
        at = self._listener.situation()
        try:
            meaning = parser.parse(at, sentence)
            looking = [each for each in meaning.commands if each.tag in ("examine", "ask_about")]
            if self._crawl.state.phase in _CAN_BE_LEFT and (refused := at.refusal(looking)):
                raise refused
            return meaning
        except Unclear:
            raise
        except Refused:
            back = next(
                (choice for choice in self._listener.choices() if choice.command == "back"), None
            )
            if back is None or self._crawl.state.phase not in _CAN_BE_LEFT:
                raise
            beside_the_point = at.among(
                "Which will you do:", at.listed, "That would change nothing here."
            )
            self._listener.obey(back.order)
            return self._once_backed_out(sentence, back.order, beside_the_point)

    def _once_backed_out(self, sentence: str, back: Command, otherwise: Refused) -> Meaning:
        try:
            meaning = parser.parse(self._listener.situation(), sentence)
        except NotUnderstood:
            raise otherwise from None
        except Unclear as unclear:
            if [each.choice.order.tag for each in unclear.answers] == ["rest"]:
                raise otherwise from None  # that is the prompt just left
            # The question puts everything back, so its answers must back out afresh.
            for n, (noun, choice, meant) in enumerate(unclear.answers):
                after = meant._replace(commands=[back, *meant.commands])
                unclear.answers[n] = Answer(noun, choice, after)
            raise
        # Words that are only guessed to mean a look or a talk are no cause to give it up.
        guessed = meaning.shown or meaning.then
        idle = ("gesture", "examine", "talk", "rest") if guessed else ("gesture",)
        if all(command.tag in idle for command in meaning.commands):
            raise otherwise
        return meaning


def _without_a_prompt(refused: Refused) -> str:
    """In the middle of a line no question can be left open, so its answers are spelt out."""
    if not isinstance(refused, Unclear):
        return str(refused)
    if len(refused.answers) == 1:
        return f"{refused.lead} {hints.offering(refused.answers[0].choice)}".strip()
    typed = " or ".join(hints.as_typed(each.choice) for each in refused.answers)
    return f"{refused.lead} You could type {typed}.".strip()
