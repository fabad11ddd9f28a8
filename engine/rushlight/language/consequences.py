"""Settling dice that are down, by naming the threats in words and not by letter."""

from collections.abc import Sequence

from rushlight.game.kernel.nouns import Words, stem, words
from rushlight.game.kernel.registry import Choice
from rushlight.game.kernel.state import Peril
from rushlight.game.rolls.challenges import letters
from rushlight.language import senses
from rushlight.language.choosing import Meaning
from rushlight.language.grammar import among, content
from rushlight.language.situation import Situation


def ask(at: Situation, said: Words) -> None:
    """Offers the outcome that the words point to, if they point to one."""
    challenge = at.crawl.state.challenge
    outcomes = [each for each in at.listed if each.lands]
    if not challenge or set(said) <= {*among("by_letter"), *"abcdef0123456"}:
        return
    named = [_named(at, word, challenge.perils) for word in said]
    if meaning := _placed(at, said, named, len(challenge.perils)):
        raise at.confirm(meaning)
    spared = _spared(said, named, len(challenge.perils))
    armour = not senses.other_names("armour").isdisjoint(map(stem, said))
    if not (spared or armour):
        return
    paying = not among("resisting").isdisjoint(said) or at.crawl.state.phase == "resisting"
    fitting = [
        each
        for each in outcomes
        if ("armour" in each.command) == armour and (paying or not each.luck)
    ]
    if fitting:
        best = min(fitting, key=lambda each: _cost(each, spared))
        raise at.confirm(Meaning([best.order]))


def _cost(choice: Choice, spared: set[int]) -> tuple[int, int]:
    levels = choice.lands.levels if choice.lands else ()
    return sum(levels[n] for n in spared if n < len(levels)), len(choice.command)


def _named(at: Situation, word: str, perils: Sequence[Peril]) -> set[int]:
    """The threats that the word could mean."""
    if len(word) == 1 and word in (marks := letters(tuple(perils)).lower()):
        return {marks.index(word)}
    stems = set(map(stem, senses.forms(word))) | senses.other_names(word)
    found = set()
    for n, peril in enumerate(perils if content((word,)) else ()):
        clock = at.crawl.adventure.clocks.get(peril.tick)
        text = f"{peril.text} {peril.condition} {clock.name if clock else ''}"
        kinds = (("harms", peril.harm), ("delays", peril.tick), ("failures", peril.fail))
        if stems.intersection(map(stem, words(text))) or any(
            has and word in among(kind) for kind, has in kinds
        ):
            found.add(n)
    return found


def _spared(said: Words, named: Sequence[set[int]], count: int) -> set[int]:
    """In `I would rather be hurt than lose time`, the time."""
    sides: dict[bool, set[int]] = {True: set(), False: set()}
    bearing = False
    for word, perils in zip(said, named, strict=True):
        if word in among("bearing") or word in among("sparing") | among("resisting"):
            bearing = word in among("bearing") and among("negations").isdisjoint(said[:2])
        else:
            sides[bearing] |= perils
    return sides[False] or (set(range(count)) - sides[True] if sides[True] else set())


def _placed(at: Situation, said: Words, named: Sequence[set[int]], count: int) -> Meaning | None:
    """`put the 4 on the noise`. The best of the other dice go to the other threats."""
    roll, assign = at.crawl.state.roll, at.crawl.registry.verbs.get("assign")
    if not (roll and assign) or not among("resisting").isdisjoint(said):
        return None
    free, placed, die = sorted(roll.dice, reverse=True), {}, 0
    numbers = {name: n for n, name in enumerate(("one", "two", "three", "four", "five", "six"), 1)}
    for word, perils in zip(said, named, strict=True):
        if word in numbers or word in set("123456"):
            die = numbers.get(word) or int(word)
        elif die in free and len(perils) == 1 and min(perils) not in placed:
            free.remove(die)
            placed[min(perils)], die = die, 0
    dice = [placed.get(n) or (free.pop(0) if free else 0) for n in range(count)]
    command = assign.of(" ".join(map(str, dice)))
    return Meaning([command]) if placed and at.works(command) else None
