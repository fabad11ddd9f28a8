"""Telling which of the choices on offer some words mean."""

from collections.abc import Sequence

from rushlight.game.kernel.nouns import Noun, words
from rushlight.game.kernel.registry import Choice, Refused


class Unclear(Refused):
    """A question. Each of its answers is a command that works."""

    def __init__(self, question: str, answers: list[tuple[Noun, Choice]]) -> None:
        super().__init__(question)
        self.answers = answers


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
            raise Refused(f"There is no choice {text[:20]}: they go up to {len(listed)}.")
        return listed[int(text) - 1]
    said = words(text)
    by_command = (choice for choice in choices if words(choice.command) == said)
    by_phrase = (choice for choice in choices if any(words(p) == said for p in choice.phrases))
    by_label = (choice for choice in listed if words(choice.label) == said)
    return next(by_command, None) or next(by_phrase, None) or next(by_label, None)


def loosely(text: str, choices: Sequence[Choice], *, whole: bool = False) -> Choice | None:
    """The one choice whose label begins with the words, or whose phrase is near enough to them.

    With `whole`, only an action will do, and the text must hold all of its phrase.
    """
    said = words(text)
    if whole:
        found = [c for c in choices if c.order.tag == "act" and _is_near(said, c, whole=True)]
        return found[0] if len(found) == 1 else None
    found = [c for c in choices if c.listed and said[1:] and words(c.label)[: len(said)] == said]
    found = found or [choice for choice in choices if _is_near(said, choice, whole=False)]
    found = list({choice.order: choice for choice in found}.values())
    answers = [(Noun(choice.command, choice.label), choice) for choice in found if choice.listed]
    if len(answers) > 1:
        raise Unclear("Which do you mean?", answers)
    return found[0] if len(found) == 1 else None


def _is_near(said: tuple[str, ...], choice: Choice, *, whole: bool) -> bool:
    """A phrase starts with the same word, and is held in the words or holds them."""
    phrases = [words(phrase) for phrase in (choice.command, *choice.phrases)]
    starts = [phrase for phrase in phrases if phrase[:1] == said[:1]]
    if any(len(phrase) > 1 and set(phrase) <= set(said) for phrase in starts):
        return True
    known = {word for phrase in (*phrases, words(choice.label)) for word in phrase}
    return bool(starts) and not whole and known.issuperset(said)
