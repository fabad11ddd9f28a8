"""Questions whose answer the player must type."""

import re
from collections.abc import Sequence
from operator import attrgetter

from rushlight.content.text import gist
from rushlight.content.trials import Action
from rushlight.game.explore import actions
from rushlight.game.kernel import events
from rushlight.game.kernel.commands import Command
from rushlight.game.kernel.crawl import Crawl
from rushlight.game.kernel.machine import HERO_TURN
from rushlight.game.kernel.registry import Choice, Refused, Registry
from rushlight.game.kernel.scope import Scope

registry = Registry()

_ANSWERING = ("answer", "say", "reply")
_LEAD_IN = (
    r"^(?:(?:answer is|answer|say|reply|it is|its|is it|i am|you are|youre|are you|i think|i guess"
    r"|id say|i say|my|maybe|perhaps|how about|what about|(?:it )?must be|could it be|um|hmm) )+"
)
_NUMBERS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_GIVING_UP = ("back", "cancel", "never mind", "give up", "i dont know", "dont know")


def is_right(action: Action, words: str) -> bool:
    said = _in_figures(gist(words))
    given = (said, re.sub(_LEAD_IN, "", said))
    return any(_in_figures(gist(answer)) in given for answer in action.answers)


def _in_figures(said: str) -> str:
    return " ".join(str(_NUMBERS.index(w)) if w in _NUMBERS else w for w in said.split())


def typed(crawl: Crawl, text: str, choices: Sequence[Choice]) -> "Answer | None":
    """The answer that a line gives, to the open question or as in `answer a sieve`."""
    if not crawl.world.asks or not text:
        return None
    if crawl.state.phase == "answering":
        key = crawl.state.answering
        is_answer = is_right(crawl.world.find(key), text) or not _is_aside(crawl, text)
        return Answer(key, text) if is_answer else None
    if " " not in text or text in map(attrgetter("command"), choices):
        return None
    acts = (c for c in choices if isinstance(c.order, actions.Act))
    questions = [c for c in acts if crawl.world.find(c.order.ids[1]).answers]
    if not questions:
        return None
    said = gist(text)
    if any(said == gist(phrase) for c in choices for phrase in (c.command, *c.phrases)):
        return None
    guesses = [guess for choice in questions if (guess := _guess(crawl, choice, said))]
    return min(guesses, key=lambda guess: guess[0])[1] if guesses else None


def _guess(crawl: Crawl, choice: Choice, said: str) -> "tuple[int, Answer] | None":
    """With a rank: a right answer first, then one that names its question."""
    action: Action = crawl.world.find(choice.order.ids[1])
    own = sorted(map(gist, (choice.command, *choice.phrases)), key=len, reverse=True)
    for start in (*own, *_ANSWERING):
        if not said.startswith(f"{start} "):
            continue
        answer = Answer(action.origin.key, said.removeprefix(f"{start} "))
        if is_right(action, answer.words):
            return 0, answer
        # "Answer the voice" names the question, and a stray remark must not betray a hidden one.
        if set(answer.words.split()) <= {"to", *gist(choice.label).split()}:
            return None
        if start in own or choice.listed:
            return 1 if start in own else 2, answer
    return None


def _is_aside(crawl: Crawl, text: str) -> bool:
    said = text.lower()
    if gist(text) in (*_GIVING_UP, "1", "undo", "oops"):
        return True
    return any(
        said == word or (said.startswith(f"{word} ") and bool(verb.nouns or verb.text))
        for verb in crawl.registry.verbs.values()
        for word in (verb.words if verb.aside else ())
    )


@registry.verb("speak_answer", (*HERO_TURN, "threat", "answering"), vouched=True)
class Answer(Command, frozen=True):
    key: str
    words: str

    def is_right(self, crawl: Crawl) -> bool:
        return is_right(crawl.world.find(self.key), self.words)

    def run(self, crawl: Crawl) -> None:
        state = crawl.state
        if state.phase == "answering":
            asked = state.answering == self.key
        else:
            asked = any(choice.order == actions.Act(self.key) for choice in crawl.choices())
        if not asked:
            raise Refused("Nobody has asked you that.")
        action: Action = crawl.world.find(self.key)
        state.answering = ""
        crawl.emit(events.Answered(self.key, right := is_right(action, self.words)))
        if right:
            actions.attempt(crawl, action)
            return
        told = len(crawl.lines)
        crawl.run(action.wrong, Scope(crawl, state.actor, cause=actions.title(crawl, action)))
        if len(crawl.lines) == told:
            crawl.tell("That is not the answer.")
        actions.take_time(crawl, action)


@registry.verb("hold_tongue", ("answering",))
class HoldTongue(Command, frozen=True):
    def run(self, crawl: Crawl) -> None:
        crawl.state.answering = ""
        crawl.tell("You keep your answer to yourself.")


@registry.offer("hold_tongue", "answering")
def hold_tongue_choice(_crawl: Crawl) -> list[Choice]:
    return [Choice("back", "Give no answer", HoldTongue(), phrases=_GIVING_UP)]


@registry.question("answering")
def question(_crawl: Crawl) -> str:
    return "What do you answer? Type it."
