"""Reading the generator's notes and story, which are English sentences from a small grammar."""

import re
from functools import cache
from pathlib import Path
from typing import Literal

import tomli
from msgspec import Struct

Sort = Literal[
    "door",
    "sight",
    "person",
    "dying",
    "ambush",
    "container",
    "cover",
    "locked",
    "hidden",
    "display",
    "prose",
]


class Meaning(Struct, frozen=True):
    sort: Sort
    subject: str
    """What it is about, as written: `a large chest`. Empty for prose, or for loot by itself."""
    loot: tuple[str, ...] = ()
    text: str = ""
    """The note, less any words about a rear entrance."""


_WORDS = {
    kind: rf"\b(?:{'|'.join(words.split())})\b"
    for kind, words in tomli.loads(
        Path(__file__).with_name("words.toml").read_text(encoding="utf-8")
    ).items()
}
_BOX = rf"[^,]*{_WORDS['containers']}"
_THING = r"(?:an?|the) [^,.]+"
_DEAD = rf"[^,]*{_WORDS['dead']}[^,]*?"
_NEARBY = r"(?:clutched )?in \w+ hands|nearby|close by|close to it"
_HEAP = rf"[^,]*{_WORDS['heaps']}[^,]*"
_FURNITURE = rf"[^,]*{_WORDS['furniture']}"
_FOLK = rf"[^,.]*{_WORDS['folk']}"
_UNDER = r"(?:(?:hidden|tucked|buried) )?(?:under(?:neath)?|beneath|behind|among(?:st)?)"
_INSIDE = r"(?:hidden )?in(?:side)?"
_HOLDS = r"(?:holds|holding|contains|containing)"
_VALUABLE = r"(?:(?:an?|some) (?:[\w-]+ ){0,2})?(?:key|gold|gems|coins)"
# The first that matches, and yields names and not sentences, wins.
_PATTERNS: tuple[tuple[Sort, str], ...] = (
    ("door", r"(?P<subject>.*?\b(?:door|gate)s?) (?:with .*keyhole|(?:to|on) the (?:[nsew])).*"),
    ("sight", rf"(?P<subject>{_THING}?): .*"),
    ("sight", rf"(?P<subject>{_THING}?) depicting .*"),
    ("sight", r"the [\w -]+ is (?:filled with|full of) (?P<subject>[^.,]+).*"),
    ("sight", rf"(?P<subject>{_THING}), (?:[^.]* (?:when|if) |(?:totally )?destroyed ).*"),
    ("ambush", r"(?P<subject>.+), lying in ambush"),
    ("dying", r"(?P<subject>an? dying [^,]+), (?P<loot>.+) among \w+ belongings"),
    ("person", rf"(?P<subject>{_THING})\. {_WORDS['wishes']}.+"),
    ("person", rf"(?P<subject>(?!{_DEAD}){_FOLK})\. .+"),
    ("display", rf"(?P<subject>{_DEAD})(?:,| with) (?P<loot>.+?) (?:{_NEARBY})"),
    ("display", rf"(?P<subject>[^,]+)(?:,| with) (?P<loot>.+?) (?:{_NEARBY})"),
    ("person", rf"(?P<subject>(?!{_DEAD}){_FOLK}), (?!an? |some |dead).+"),
    ("locked", rf"(?P<loot>.+) locked in (?P<subject>{_BOX})"),
    ("locked", rf"(?P<loot>.+) in (?P<subject>an? (?:\w+ )?locked {_BOX})"),
    ("locked", rf"(?P<subject>an? locked {_BOX}) (?:{_HOLDS}|with) (?P<loot>.+?)(?: in it)?"),
    ("container", rf"(?P<subject>{_BOX}) (?:{_HOLDS}|with) (?P<loot>.+?)(?: in it| inside)?"),
    ("container", rf"(?P<loot>.+?) {_INSIDE} (?P<subject>(?:an?|the|some) {_BOX})"),
    ("cover", rf"(?P<loot>.+?) {_UNDER} (?P<subject>{_FURNITURE})"),
    ("cover", rf"(?P<subject>{_FURNITURE}) (?:hides?|conceals?) (?P<loot>.+)"),
    ("hidden", r"(?P<subject>.+) (?:hides|conceals) (?P<loot>.+)"),
    ("hidden", r"(?P<loot>.+?) (?:hidden in|tucked under|at the bottom of) (?P<subject>.+)"),
    ("hidden", rf"(?P<loot>.+?) {_UNDER} (?P<subject>{_HEAP})"),
    ("display", r"(?P<loot>.+?) hovering .*"),
    ("display", rf"(?P<loot>.+?) in the middle of (?P<subject>{_THING})"),
    ("display", rf"(?P<loot>.+?) on (?P<subject>an? (?:\w+ )?{_WORDS['stands']}[^,]*)"),
    ("person", rf"(?P<subject>(?!{_DEAD}){_THING}), [^.]*{_WORDS['states']}[^.]*"),
    ("container", rf"(?P<subject>{_THING}) {_HOLDS} (?P<loot>.+)"),
    ("container", rf"(?P<subject>{_THING}) with (?P<loot>.+) (?:in it|inside)"),
    ("container", rf"(?P<loot>{_VALUABLE}) {_INSIDE} (?P<subject>an? [^,.]+)"),
    ("cover", rf"(?P<loot>{_VALUABLE}) {_UNDER} (?P<subject>[^,.]+)"),
    ("display", rf"(?P<loot>{_VALUABLE})(?: on the (?:floor|ground))?"),
    ("sight", r"(?P<subject>an? [\w-]+(?: of [\w -]+)?) on the (?:floor|ground|walls?|ceiling)"),
    ("person", rf"(?P<subject>an? (?:[\w-]+ )?{_WORDS['folk']})"),
    ("sight", r"(?P<subject>an? [\w-]+(?: [\w-]+(?<!s))?)"),
)
_ODD = r"mysterious|strange|uncanny|weird"
_TWO_WORDS = r"chess piece|looking glass|tarot deck|(?:scale|plate) mail|leather armou?r|long sword"
_ARTICLE = re.compile(r"^(?:an?|the|some) ", re.IGNORECASE)
_LONGEST = 300
_MOST_WORDS = 10

_NAME = r"(?:[Tt]he )?[^\W\da-z_][\w'’-]*(?:(?: of| the)* [^\W\da-z_][\w'’-]*){0,4}"
_KIND = r"[a-z][a-z -]{0,30}?"
_FAMED = r"\b(?:legendary|fabled|mythical)"
_RELICS = (
    rf"(?<![\w'’-])(?!\w+ly )(?P<name>{_NAME}), (?:an?|the) {_FAMED} (?P<kind>{_KIND})(?:,| is |$)",
    rf"{_FAMED} (?P<kind>{_KIND})(?<! of)(?<! the),?(?: called| named)? (?P<name>{_NAME})",
    rf"{_FAMED} (?P<name>{_NAME})",
    rf"{_FAMED} (?P<kind>[a-z][\w -]{{0,40}}?) (?:is|are|lies|rests)\b",
    rf"\bthat (?P<name>{_NAME}) is (?:still )?hidden\b",
)
_WHEREABOUTS = r"\b(?:hidden|buried|kept|lies|rests|here|within)\b"


def understand(note: str) -> Meaning | None:
    """None if the note only points out a rear entrance, which the doors already show."""
    whole = re.sub(r"(?i)^an? rear entrance[^.]*\.? ?", "", note)
    text = re.sub(r"(?i)^t?here is (?=an? )", "", whole).rstrip(". ")
    if not text:
        return None
    sort, subject, loot = _match(text) or ("prose", "", ())
    # Whatever the wording, a key must not be lost.
    key = re.search(r"(?i)\ban? (?:[\w-]+ )?key\b", text)
    if key and sort != "door" and not any(map(is_key, loot)):
        loot = (*loot, key[0])
    return Meaning(sort, subject, loot, whole)


def _match(text: str) -> tuple[Sort, str, tuple[str, ...]] | None:
    for sort, pattern in _compiled() if len(text) <= _LONGEST else ():
        if found := pattern.fullmatch(text):
            parts = found.groupdict()
            subject, loot = parts.get("subject", ""), _split(parts.get("loot", ""))
            if all(map(_is_name, (subject, *loot))):
                return sort, subject, loot
    return None


@cache
def _compiled() -> list[tuple[Sort, re.Pattern[str]]]:
    return [(sort, re.compile(pattern, re.IGNORECASE)) for sort, pattern in _PATTERNS]


def _is_name(phrase: str) -> bool:
    sentence = re.search(rf"(?i)[.:;!?]|{_WORDS['verbs']}", phrase)
    return not sentence and len(phrase.split()) <= _MOST_WORDS


def relic(story: str) -> tuple[str, str] | None:
    """The name and the kind of the treasure that the story tells of. One may be empty."""
    for sentence in re.split(r"[.!?](?:\s+|$)", story):
        if len(sentence) > _LONGEST or not re.search(_WHEREABOUTS, sentence):
            continue
        for pattern in _RELICS:
            if found := re.search(pattern, sentence):
                name, kind = (found.groupdict().get(part, "") for part in ("name", "kind"))
                if re.fullmatch(_FOLK, kind):
                    break
                if _is_name(kind):
                    return name, kind
    return None


def is_key(phrase: str) -> bool:
    return phrase.lower().split()[-1:] == ["key"]


def bare(phrase: str) -> str:
    """`A weird, humming object` becomes `weird object`, and `A mosaic on the wall`, `mosaic`."""
    name = _ARTICLE.sub("", phrase)
    if name == phrase:
        name = name[:1].lower() + name[1:]
    name = re.sub(rf"\b({_ODD}),.*? ({_TWO_WORDS}|\S+)$", r"\1 \2", name)
    name = re.split(r"[,.:;!?]| (?:on|in|with|apparently|painted|preserved|depicting) ", name)[0]
    return " ".join(name.split())[:80].strip() or "curiosity"


def _split(loot: str) -> tuple[str, ...]:
    joined = re.sub(rf"(?i)\b({_ODD}), ", "\\1\0", loot)
    parts = (part.strip().replace("\0", ", ") for part in re.split(r",? and |, ", joined))
    return tuple(filter(None, parts))
