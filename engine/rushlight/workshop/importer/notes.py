"""Reading the generator's notes, which are English sentences from a small grammar."""

import re
from typing import Literal

from msgspec import Struct

Sort = Literal[
    "door", "sight", "person", "dying", "ambush", "container", "locked", "hidden", "display"
]


class Meaning(Struct, frozen=True):
    sort: Sort
    subject: str
    """What it is about, as written: `a large chest`. Empty if the loot lies by itself."""
    loot: tuple[str, ...] = ()
    rest: str = ""
    """What a person is doing, or wants."""


_BOX = r"[^,]*\b(?:chest|box|strongbox|crate|basket|case|safe|coffer|casket|barrel|sack|bag|urn)"
_THING = r"(?:an?|the) [^,]+"
_DEAD = r"[^,]*\b(?:remains|corpse|body|skeleton|bones|statue|sculpture)\b[^,]*?"
_NEARBY = r"(?:clutched )?in \w+ hands|nearby|close by|close to it"
_HEAP = r"[^,]*\b(?:rubble|debris|pile|heap|crack|niche|pool|well|floorboards?|rug)\b[^,]*"
# The first that matches wins.
_PATTERNS: tuple[tuple[Sort, str], ...] = (
    ("door", r"(?P<subject>.*?\b(?:door|gate)s?) (?:with .*keyhole|(?:to|on) the (?:[nsew])).*"),
    ("sight", r"(?P<subject>[^:]+): .*"),
    ("sight", r"(?P<subject>.*?) depicting .*"),
    ("sight", r"the \w+ is filled with (?P<subject>[^.]+).*"),
    ("sight", r"(?P<subject>[^,]+), (?:.* (?:when|if) |(?:totally )?destroyed ).*"),
    ("ambush", r"(?P<subject>.+), lying in ambush"),
    ("dying", r"(?P<subject>an? dying [^,]+), (?P<loot>.+) among \w+ belongings"),
    ("person", r"(?P<subject>[^.]+)\. (?P<rest>.+)"),
    ("display", rf"(?P<subject>{_DEAD})(?:,| with) (?P<loot>.+?) (?:{_NEARBY})"),
    ("display", rf"(?P<subject>[^,]+)(?:,| with) (?P<loot>.+?) (?:{_NEARBY})"),
    ("locked", rf"(?P<loot>.+) locked in (?P<subject>{_BOX})"),
    ("locked", rf"(?P<loot>.+) in (?P<subject>an? (?:\w+ )?locked {_BOX})"),
    ("container", rf"(?P<subject>{_BOX}) (?:holds|contain\w+|with) (?P<loot>.+?)(?: in it)?"),
    ("container", rf"(?P<loot>.+) in (?P<subject>{_BOX})"),
    ("hidden", r"(?P<subject>.+) (?:hides|conceals) (?P<loot>.+)"),
    ("hidden", r"(?P<loot>.+?) (?:hidden in|tucked under|at the bottom of) (?P<subject>.+)"),
    ("hidden", rf"(?P<loot>.+?) (?:under|among) (?P<subject>{_HEAP})"),
    ("display", r"(?P<loot>.+?) hovering .*"),
    ("display", rf"(?P<loot>.+?) in the middle of (?P<subject>{_THING})"),
    ("display", r"(?P<loot>.+?) on (?P<subject>an? (?:pedestal|altar|table|shelf|stand)[^,]*)"),
    ("person", r"(?P<subject>[^,]+), (?P<rest>(?:\w+ing|locked|chained|tied|asleep|lost)\b.*)"),
    ("container", rf"(?P<subject>{_THING}) (?:holds|containing) (?P<loot>.+)"),
)
_ODD = r"mysterious|strange|uncanny|weird"
_ARTICLE = re.compile(r"^(?:an?|the|some) ", re.IGNORECASE)
_LONGEST = 300


def understand(text: str) -> Meaning | None:
    """None if the note only points out a rear entrance, which the doors already show."""
    text = re.sub(r"(?i)^an? rear entrance[^.]*\.? ?", "", text).rstrip(". ")
    if not text:
        return None
    meaning = Meaning("sight", text)
    for sort, pattern in _PATTERNS if len(text) <= _LONGEST else ():
        if found := re.fullmatch(pattern, text, re.IGNORECASE):
            parts = found.groupdict()
            loot = _split(parts.get("loot", ""))
            meaning = Meaning(sort, parts.get("subject", ""), loot, parts.get("rest", ""))
            break
    # Whatever the wording, a key must not be lost.
    key = re.search(r"(?i)\ban? (?:\w+ )?key\b", text)
    if key and meaning.sort != "door" and not any(map(is_key, meaning.loot)):
        return Meaning(meaning.sort, meaning.subject, (*meaning.loot, key[0]), meaning.rest)
    return meaning


def is_key(phrase: str) -> bool:
    return phrase.lower().split()[-1:] == ["key"]


def bare(phrase: str) -> str:
    """`A weird, humming object` becomes `weird object`, and `A mosaic on the wall`, `mosaic`."""
    name = _ARTICLE.sub("", phrase)
    if name == phrase:
        name = name[:1].lower() + name[1:]
    name = re.sub(rf"\b({_ODD}),.* (\S+)$", r"\1 \2", name)
    name = re.split(r"[,.:;!?]| (?:on|in|with|apparently|painted|depicting) ", name)[0]
    return " ".join(name.split()[:6])[:60].strip() or "curiosity"


def _split(loot: str) -> tuple[str, ...]:
    joined = re.sub(rf"(?i)\b({_ODD}), ", "\\1\0", loot)
    parts = (part.strip().replace("\0", ", ") for part in re.split(r",? and |, ", joined))
    return tuple(filter(None, parts))
