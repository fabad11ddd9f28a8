"""Table talk as words that can be compared: one spelling for each number, die and idea."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import cache
from typing import NamedTuple

Words = list[str]

DICE = r"\d*d\d+(?:(?:k[hl]?|d[hl])\d+)?(?:[+-]\d+(?![\dd]))?"

_ONES = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen"
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_NUMBERS = {
    word: n for n, word in enumerate(f"{_ONES} fifteen sixteen seventeen eighteen nineteen".split())
} | {word: 10 * n for n, word in enumerate(_TENS.split(), 2)}
_NUMBERS |= {"dozen": 12, "sixes": 6, "fives": 5, "fours": 4, "threes": 3, "twos": 2, "ones": 1}

_SPELLINGS = (
    (r"[‘’`]", "'"),
    (r"[‐-―−]", "-"),
    (r"[\"“”()\[\]_]|[.!\s]+$", " "),
    (r"^\W*(?:(?:ok|okay|so|new rule|house rule|from now on)\b[,:\s]*)+|\bfrom now on\b", ""),
    (r"\b(?:can|could|would) you\b(.*?)\?*\s*$", r"\1"),
    (r"(?<=[a-z])'(?:s|d|re|ll)\b|(?<![a-z])'|'(?![a-z])", ""),
    (r"(?<=[a-z])-(?=[a-z])", " "),
    (rf"\b({'|'.join(_NUMBERS)})\b", lambda m: str(_NUMBERS[m[1]])),
    (r"\b([2-9])0 ([1-9])\b", r"\1\2"),
    (r"\b(\d{1,3})(?:\.5| and a half) hours\b", lambda m: f"{int(m[1]) * 60 + 30} minutes"),
    (r"\b(?:an|1) hour and a half\b", "90 minutes"),
    (r"\bhalf an? hour\b|\b(?:a )?half hour\b", "30 minutes"),
    (r"\b(?:an|every|each) hour\b|\bhourly\b", "1 hour"),
    (r"(?<=\d)(?=mins?\b|hrs?\b)", " "),
    (r"\b(hours?|minutes?) long\b", r"\1"),
    (r"^(?:enemies|foes|monsters) (?:take|suffer) (?=.* damage\s*$)", "you deal "),
    (r"\bhit points?\b", "hp"),
    (r"\bsaving (?:throw|roll)s?\b", "save"),
    (r"\b(?:an? |1 )(extra|additional|bonus|more|fewer|less) (?:die|dice)\b", r"1 \1 dice"),
    (r"\banother die\b", "1 more dice"),
    (r"\ban? die\b", "1 dice"),
    (r"\b(\d+)d\b", r"\1 dice"),
    (r"\b(\d*d\d+)s\b", r"\1"),
    (r"\b(\d+)s\b", r"\1"),
    (r"\b(\d*d\d+) ?([+-]) ?(\d+)\b", r"\1\2\3"),
    (r"\b(\d+d\d+),? (?:and )?drop(?:ping)? (?:the )?([lh])(?:owest|ighest)\b", r"\1d\g<2>1"),
    (r"\b(\d+d\d+),? (?:and )?(?:keep|take) (?:the )?(?:highest|best|top) (\d+)\b", r"\1kh\2"),
    (r"\b(\d+d\d+),? (?:and )?(?:keep|take) (?:the )?(?:highest|higher|best)\b", r"\1kh1"),
    (r"\b(\d+d\d+),? (?:and )?(?:keep|take) (?:the )?(?:lowest|lower|worst)\b", r"\1kl1"),
    (r"\b(?:to|against|on) (?:an |the )?(?:enemy|enemies|foes?|monsters?)\b", "atfoe"),
    (r"\bfrom (?:an |the )?(?:enemy|enemies|foes?|monsters?)\b", "fromfoe"),
    (r"\s+", " "),
    (r" ([,:;])", r"\1"),
)

_SAME = {
    "critical": "crit crits critting",
    "max": "maximum maximal maximise maximize maxed cap capped limit",
    "min": "minimum",
    "start": "begin begins beginning initial initially",
    "cost": "price fee charge",
    "dice": "die",
    "damage": "dmg",
    "armour": "armor",
    "unarmoured": "unarmored",
    "deal": "dealt",
    "take": "taken took suffer receive",
    "gain": "get gets got give given grant earn award",
    "restore": "regain recover refresh",
    "lose": "lost loses",
    "use": "using used uses",
    "hour": "hr hrs",
    "enemy": "foe foes monster",
    "failure": "fail",
    "success": "succeed succeeds successful",
    "dc": "difficulty dcs",
    "dark": "darkness",
    "more": "extra additional",
    "less": "fewer",
    "knife": "knives dagger",
}
# These say nothing of what is to change, or how.
_FILLERS = """a an the please thanks let lets make makes should shall will must can now i we want
like would hero heroes you your yourself player players character characters pc pcs everyone
everybody they their them is are be becomes become to of set change have has with for at on in it
its that so just only each every all new instead do does point points worth always ought = , :"""


def plain(said: str) -> str:
    """Lower case, with numbers as digits and dice as notation."""
    text = unicodedata.normalize("NFKC", said).casefold()
    for pattern, spelling in _SPELLINGS:
        text = re.sub(pattern, spelling, text)
    return text.strip()


def _root(word: str) -> str:
    if len(word) > 3 and word.isalpha():
        word = re.sub(r"ies$", "y", word)
        word = re.sub(r"(?<=...)(?:ing|ed)$|(?<=[^s])s$", "", word)
        word = re.sub(r"(?<=...)e$", "", word)
        word = re.sub(r"(?<=..)([^s])\1$", r"\1", word)
    return word


_MEANINGS = {_root(word): _root(idea) for idea, same in _SAME.items() for word in same.split()}
_IDLE = frozenset(_FILLERS.split())


@cache
def stem(word: str) -> str:
    root = _root(word)
    return _MEANINGS.get(root, root)


def tokens(text: str) -> list[str]:
    return [token for token in re.findall(r"\w+(?:'\w+)?|\S", text) if token not in _IDLE]


def words(text: str) -> Words:
    """The stems of those words of `plain` text that mean something."""
    return [stem(token) for token in tokens(text)]


def as_said(stems: Iterable[str], text: str) -> list[str]:
    """The user's own words for some stems."""
    wanted = set(stems)
    return list(dict.fromkeys(token for token in tokens(text) if stem(token) in wanted))


class Phrase(NamedTuple):
    """Words in any order. It is written like `push|shove cost (luck)`: either, and optional."""

    required: tuple[frozenset[str], ...]
    optional: frozenset[str]

    def rest(self, said: Sequence[str]) -> Words | None:
        """What is left of the words without this phrase, or None if it is not among them."""
        left = list(said)
        for either in self.required:
            found = next((word for word in left if word in either), None)
            if found is None:
                return None
            left.remove(found)
        return [word for word in left if word not in self.optional]

    def covers(self, said: Iterable[str]) -> bool:
        return set(said) <= self.optional.union(*self.required)


@cache
def phrase(written: str) -> Phrase:
    required: list[frozenset[str]] = []
    optional: set[str] = set()
    for part in re.findall(r"\([^)]*\)|\S+", written):
        either = frozenset(words(part.strip("()").replace("|", " ")))
        if part.startswith("("):
            optional |= either
        elif either:
            required.append(either)
    return Phrase(tuple(required), frozenset(optional))


@cache
def literal(name: str) -> str:
    """A name from a pack, made safe to use as a phrase."""
    return " ".join(re.findall(r"\w+", plain(name)))


def says(written: str, said: Sequence[str]) -> bool:
    """Whether the words are this phrase and nothing more."""
    wanted = phrase(written)
    return bool(wanted.required) and wanted.rest(said) == []


def without(said: Sequence[str], idle: str) -> Words:
    dropped = phrase(f"({idle})").optional
    return [word for word in said if word not in dropped]
