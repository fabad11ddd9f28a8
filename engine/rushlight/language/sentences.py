"""Splitting a line that holds several commands."""

import re
from collections.abc import Sequence

from rushlight.content.directions import OPPOSITE, direction
from rushlight.game.crawl import Crawl
from rushlight.game.playbook import Choice, Refused
from rushlight.language import parser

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


def _stands_alone(part: str, choices: Sequence[Choice]) -> bool:
    return direction(part) in OPPOSITE or part.isdigit() or bool(parser.pick(part, choices))


def _is_one_command(crawl: Crawl, line: str, choices: Sequence[Choice]) -> bool:
    if parser.is_naming(crawl) or parser.pick(line, choices):
        return True
    for verb, rest in parser.verbs_in(crawl, line):
        if verb.name in _FREE_TEXT:
            return True
        try:
            return bool(verb.nouns and parser.fill(crawl, verb, rest))
        except Refused:
            continue
    return False
