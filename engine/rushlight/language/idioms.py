"""The turns of phrase in idioms.toml, put into plainer words before a clause is read."""

import re
from functools import cache

from rushlight.game.kernel.nouns import words
from rushlight.language import grammar
from rushlight.language.situation import Situation

# `I'm going to the yard` starts like the lead-in of `I'm going to run`.
_UNDER_WAY = re.compile(r"(?i)^(?:i'?m|i am|we'?re|we are) (?:go|head)ing( (?:to the|(?!to\b)\w+))")


@cache
def _rules() -> list[tuple[re.Pattern[str], str]]:
    data = grammar.table("idioms.toml")
    found = []
    for pattern, plain in data["plainer"].items():
        whole = re.sub(r"<(\w+)>", lambda part: f"(?:{data['parts'][part[1]]})", pattern)
        found.append((re.compile(rf"(?:(?<!\w)|(?= ))(?:{whole})(?:(?!\w)|(?<= ))", re.I), plain))
    return found


def plainly(at: Situation, clause: str) -> str:
    lead, rest = _split(_UNDER_WAY.sub(r"go\1", clause))
    for pattern, plain in _rules():
        found = pattern.search(rest)
        if found and not _is_the_writers(at, found[0]):
            rest = f"{rest[: found.start()]}{found.expand(plain)}{rest[found.end() :]}".strip()
            more, rest = _split(rest)
            lead += more
    asking = rest != clause and grammar.grammar().opening(words(rest), "open_questions")
    return (rest if asking and lead.lower() == "i " else lead + rest) if rest else clause


def _split(clause: str) -> tuple[str, str]:
    """Its `I'll` or `let's`, and the rest."""
    said = words(clause)
    size = len(said) - len(grammar.without_lead_in(said)) if said else 0
    lead = re.match(rf"(?:[\w'’]+ ){{{size}}}", clause) if size else None
    return (
        (lead[0], clause[lead.end() :]) if lead and words(lead[0]) == said[:size] else ("", clause)
    )


def _is_the_writers(at: Situation, phrase: str) -> bool:
    wanted = f" {' '.join(words(phrase))} "
    names = [name for each in at.sight for name in (each.name, *each.aliases)]
    names += [text for choice in at.choices for text in (choice.command, *choice.phrases)]
    return any(wanted in f" {' '.join(words(name))} " for name in names)
