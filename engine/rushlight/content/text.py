"""Small helpers for text that people wrote."""

import re
from collections.abc import Iterable, Sequence
from unicodedata import combining, normalize

# Control characters other than tab and newline, bidirectional overrides, and lone surrogates.
_UNSAFE = "[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]"
_SAFE_ASCII = bytes((9, 10, *range(32, 127)))


def printable(text: str) -> str:
    """The text less anything that could steer a terminal."""
    if len(text) < 200 and text.isprintable():
        return text
    # Whole files pass through here, and a pattern is slow to find that nothing is wrong.
    rest = text.encode(errors="surrogatepass").translate(None, _SAFE_ASCII)
    sound = rest.decode(errors="surrogatepass").isprintable()
    return text if sound else re.sub(_UNSAFE, "", text)


def one_line(text: str) -> str:
    return " ".join(printable(text).split())


def closest(word: str, known: Iterable[str], cutoff: float = 0.6) -> str | None:
    from difflib import get_close_matches

    by_fold = {name.casefold(): name for name in known}
    found = get_close_matches(folded := word.casefold()[:80], by_fold, n=3, cutoff=cutoff)
    # Swapped letters are the likeliest slip: `heor` is `hero`, though it is as near to `hour`.
    found.sort(key=lambda name: sorted(name) != sorted(folded))
    return by_fold[found[0]] if found else None


def suggest(word: str, known: Iterable[str], otherwise: str = "") -> str:
    """A hint for a word that is not among those known."""
    names = list(known)
    if near := closest(word, names):
        return f"Did you mean '{near}'?"
    if otherwise or not names:
        return otherwise
    return f"Choose from: {', '.join(names[:24])}{', ...' if len(names) > 24 else '.'}"


def listing(parts: Sequence[str], last: str = "and") -> str:
    if len(parts) < 2:
        return "".join(parts)
    return f"{', '.join(parts[:-1])} {last} {parts[-1]}"


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number} {noun if number == 1 else plural or noun + 's'}"


def gist(answer: str) -> str:
    """A typed answer less its case, accents, articles and punctuation."""
    plain = "".join(c for c in normalize("NFKD", answer.casefold()) if not combining(c))
    words = re.findall(r"[^\W_]+", re.sub("['’]", "", plain))
    return " ".join([word for word in words if word not in ("a", "an", "the")] or words)


def spaced(identifier: str) -> str:
    return identifier.replace("-", " ").replace("_", " ")


def unwrapped(text: str) -> str:
    """Joins the lines that a writer broke to suit their editor. Verse and lists keep theirs."""
    return re.sub(r"(?m)^(.{60,})\n(?=[^\s*-])(?![^\n:]{1,12}: )", r"\1 ", text)
