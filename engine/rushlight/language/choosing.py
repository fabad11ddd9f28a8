"""Picking a choice outright, and the questions that the parser asks."""

from collections.abc import Sequence
from typing import NamedTuple

from rushlight.game.kernel.commands import Command
from rushlight.game.kernel.nouns import Noun, words
from rushlight.game.kernel.registry import Choice, Refused

REVEAL_NOTHING = ("take", "drop", "buy", "sell", "gesture")


class Meaning(NamedTuple):
    """What a sentence comes to."""

    commands: Sequence[Command]
    shown: str = ""
    """How it was understood, where that is not plain from what was typed."""
    then: str = ""
    """A sentence that can be understood only once these are done."""
    hint: str = ""
    """Told afterwards."""
    offer: Sequence[Command] = ()
    """What a yes on the next line would do."""
    rest: str = ""
    """What was left of the line when this was asked about."""


class Answer(NamedTuple):
    noun: Noun
    choice: Choice
    meaning: Meaning


class Unclear(Refused):
    """A question. Each of its answers is a command that works."""

    def __init__(self, question: str, answers: list[Answer], lead: str = "") -> None:
        super().__init__(f"{lead} {question}".strip())
        self.lead = lead
        self.preface = ""
        """What a yes-or-no question opens with, if not the usual words."""
        self.answers = answers


class Guess(Unclear):
    """It has one answer, which is likely to be what was meant."""


class NotUnderstood(Refused):
    """The words mean nothing here, so nothing else on their line is done either."""


class InVain(NotUnderstood):
    """They are English, but nothing would come of them. It says so in the fiction."""


class Missing(Refused):
    """The verb is known, but not the thing."""


class Astray(Missing):
    """The verb is one of going, but the words point to no exit."""


class FirstOfAll(Refused):
    """The sentence can be understood only once this command has opened or fetched something."""

    def __init__(self, command: Command) -> None:
        super().__init__("That is not within reach yet.")
        self.command = command


def is_secret(choice: Choice) -> bool:
    """One that is unlisted but has a group is only folded away."""
    return not (choice.listed or choice.group)


def pick(text: str, choices: Sequence[Choice]) -> Choice | None:
    """The choice that the text names outright: by Enter, number, command or phrase."""
    listed = [choice for choice in choices if choice.listed]
    if not text:
        default = next((choice for choice in listed if choice.default), None)
        if default is None:
            raise Refused("Type the number of a choice, or what you want to do. 'help' explains.")
        return default
    if text.isascii() and text.isdigit():
        if len(text) > 4 or not 1 <= int(text) <= len(listed):
            known = f"they go up to {len(listed)}" if listed else "none is on offer"
            raise Refused(f"There is no choice {text[:20]}: {known}.")
        return listed[int(text) - 1]
    said = words(text)
    by_command = (choice for choice in choices if words(choice.command) == said)
    by_phrase = (choice for choice in choices if any(words(p) == said for p in choice.phrases))
    by_label = (
        choice for choice in choices if not is_secret(choice) and words(choice.label) == said
    )
    return next(by_command, None) or next(by_phrase, None) or next(by_label, None)


def offered(choice: Choice) -> Answer:
    return Answer(Noun(choice.command, choice.label), choice, Meaning([choice.order]))
