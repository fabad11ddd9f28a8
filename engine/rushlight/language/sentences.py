"""Splitting a line that holds several commands."""

import re
from collections.abc import Sequence

from rushlight.content.directions import OPPOSITE, direction
from rushlight.game.explore import rooms
from rushlight.game.kernel.crawl import Crawl
from rushlight.game.kernel.nouns import matches, noun, words
from rushlight.game.kernel.registry import Choice, Refused
from rushlight.language import parser
from rushlight.language.choosing import pick

_BREAK = re.compile(r"\s*(?:[;,]|\.(?=\s|$)|\b(?:and then|then|and)\b)\s*", re.IGNORECASE)
# The rest of the line is the player's own text, punctuation and all.
_FREE_TEXT = (
    "note",
    "ask",
    "name",
    "try",
    "clock",
    "project",
    "work",
    "reflect",
    "regroup",
    "assign",
    "@set",
    "@dice",
)


def split(crawl: Crawl, line: str, choices: Sequence[Choice]) -> list[str]:
    """`take torch and rope. n` is `take torch`, `take rope` and `n`."""
    if asking := _asking(crawl, line, choices):
        return asking
    parts = [part for part in _BREAK.split(line) if part]
    if not parts or parts == [line] or _is_one_command(crawl, line, choices):
        return [line]
    sentences, last = [], ""
    for part, gap in zip(parts, ["", *_BREAK.findall(line)], strict=False):
        verb = next(parser.verbs_in(crawl, part), None)
        if verb:
            last = (
                part.removesuffix(verb[1]).strip()
                if verb[0].name in ("take", "drop", "buy", "sell")
                else ""
            )
        elif last and gap.strip().lower() in (",", "and") and not _stands_alone(part, choices):
            part = f"{last} {part}"
        sentences.append(part)
    return sentences


def _asking(crawl: Crawl, line: str, choices: Sequence[Choice]) -> list[str]:
    """`ask Hester about Pim` opens the talk first, if need be."""
    found = re.fullmatch(r"(?i)ask (.*?) ?about (.+)", line)
    if not found or crawl.state.phase not in ("crawl", "talking") or pick(line, choices):
        return []
    people = [noun(person) for person in rooms.people(crawl)]
    if found[1]:
        people = matches(words(found[1]), people)
    elif crawl.state.talking:
        return []
    if len(people) != 1:
        return []
    greeting = [f"talk to {people[0].id}"] * (people[0].id != crawl.state.talking)
    return [*greeting, f"ask about {found[2]}"]


def _stands_alone(part: str, choices: Sequence[Choice]) -> bool:
    return direction(part) in OPPOSITE or part.isdigit() or bool(pick(part, choices))


def _is_one_command(crawl: Crawl, line: str, choices: Sequence[Choice]) -> bool:
    if parser.is_naming(crawl) or pick(line, choices):
        return True
    for verb, rest in parser.verbs_in(crawl, line):
        if verb.name in _FREE_TEXT:
            return True
        try:
            return bool(verb.nouns and parser.fill(crawl, verb, rest))
        except Refused:
            continue
    return False
