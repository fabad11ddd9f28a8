"""The built-in compiler: a sentence matched against what the pack says of itself.

Each reader scores its ways to read the sentence. One is exact only if it accounts for every word
that means something and has no rival. The rest are guesses, which the player must pick.
"""

import re
from collections.abc import Iterator, Sequence
from difflib import get_close_matches
from itertools import groupby

from rushlight.content.text import listing
from rushlight.workshop.packs.edits import Change, FixError, Keys, Reading, merged
from rushlight.workshop.packs.matcher import figures
from rushlight.workshop.packs.matcher.conditions import read_conditions
from rushlight.workshop.packs.matcher.criticals import read_criticals
from rushlight.workshop.packs.matcher.dials import dials
from rushlight.workshop.packs.matcher.effects import LEADS, read_afflictions, read_effects
from rushlight.workshop.packs.matcher.glossary import Glossary, Match
from rushlight.workshop.packs.matcher.moments import moments
from rushlight.workshop.packs.matcher.numbers import read_numbers
from rushlight.workshop.packs.matcher.provisos import read_states
from rushlight.workshop.packs.matcher.rolls import read_bands, read_dice
from rushlight.workshop.packs.matcher.rulings import read_rulings
from rushlight.workshop.packs.matcher.saves import read_saves
from rushlight.workshop.packs.matcher.words import (
    Fit,
    fit,
    ignoring,
    plain,
    stem,
    stems,
    tokens,
    words,
)

MAX_WORDS = 60
MAX_FIGURES = 10
LEAST_SCORE = 0.35
SPREAD = 1.2
"""How far behind the best a guess may score."""

# Of two exact readings, the earlier reader's is meant.
_READERS = (
    read_conditions,
    read_criticals,
    read_numbers,
    read_saves,
    read_dice,
    read_bands,
    read_effects,
    read_states,
    read_afflictions,
    read_rulings,
)


def readings(glossary: Glossary, said: str) -> Iterator[Reading]:
    """An exact reading, if there is one, and then guesses from the best down.

    A reading that cannot be made has a `problem` and no change.
    """
    text = plain(said)
    if len(text.split()) > MAX_WORDS or len(re.findall(r"\b\d", text)) > MAX_FIGURES:
        raise FixError(f"Say one rule, in up to {MAX_WORDS} words and {MAX_FIGURES} figures.")
    by_reader = [list(read(glossary, text.rstrip("? "))) for read in _READERS]
    if not text.endswith("?"):
        yield from _exact(by_reader)
    guesses = [match for matches in by_reader for match in matches]
    if (mended := _respelt(glossary, text)) != text:
        for match in _matches(glossary, mended):
            doubt = f'Taken as "{mended}".'
            guesses.append(match._replace(fit=match.fit.joined(Fit(-0.2)), doubts=(doubt,)))
    guesses += _in_parts(glossary, text)
    seen, best = [], None
    for match in sorted(guesses, key=lambda each: -each.fit.score):
        if match.fit.score < max(LEAST_SCORE, (best or 0) - SPREAD):
            return
        reading = _reading(match, text, exact=False)
        if reading.change not in seen or reading.problem:
            seen.append(reading.change)
            best = best or (reading.edits and match.fit.score)
            yield reading


def _matches(glossary: Glossary, text: str) -> list[Match]:
    return [match for read in _READERS for match in read(glossary, text)]


def _exact(by_reader: list[list[Match]]) -> Iterator[Reading]:
    refusals = []
    for matches in by_reader:
        sure = sorted((m for m in matches if m.fit.exact), key=lambda m: m.rank)
        for _, group in groupby(sure, lambda match: match.rank):
            rivals = [match for match in group if not match.doubts]
            if not rivals:
                break
            top = max(match.fit.score for match in rivals)
            made = [_reading(m, "", exact=True) for m in rivals if m.fit.score > top - 0.01]
            if all(each.change and each.change.edits == made[0].edits for each in made):
                yield made[0]
                return
            if any(each.change for each in made):
                return
            refusals.append(made[0])
            break
    yield from refusals[:1]


def _reading(match: Match, text: str, *, exact: bool) -> Reading:
    unread = [f"'{word}'" for word in tokens(text) if stem(word) in match.fit.unread]
    passed = [f"Not read: {listing(list(dict.fromkeys(unread)))}."] if unread else []
    try:
        return Reading(match.make(), exact, (*match.doubts, *passed))
    except FixError as problem:
        return Reading(None, exact, problem=str(problem))


def _in_parts(glossary: Glossary, text: str) -> Iterator[Match]:
    """Several rules, or a rule and a remark. It is a guess: a part may lean on the one before."""
    parts = re.split(r"[;.,:] (?:and |but |so )?| (?:and|but|so|because) ", text, maxsplit=4)
    changes: list[Change] = []
    whole = Fit(0, whole=False)
    for part in parts if len(parts) > 1 and not re.match(LEADS, text) else ():
        figured = re.search(r"\d|\b(?:free|double|half|twice)\b", part)
        matches = sorted(_matches(glossary, part) if figured else (), key=lambda m: -m.fit.score)
        for match in matches[:3]:
            change = _reading(match, part, exact=False).change
            if change and match.fit.score >= LEAST_SCORE:
                changes.append(change)
                whole = whole.joined(match.fit).joined(Fit(0.5 * match.fit.exact))
                break
        else:
            whole = whole.joined(ignoring(words(part)))
    paths = [edit.path for change in changes for edit in change.edits]
    if changes and len(set(paths)) == len(paths):
        yield Match(whole, lambda: merged(changes))


def _named(glossary: Glossary) -> list[tuple[Sequence[str], str, Keys]]:
    named = [(dial.names, dial.label, dial.path) for dial in dials(glossary) if dial.path]
    return named + [(m.names, m.label, (m.paths or [("pack",)])[0]) for m in moments(glossary)]


def _respelt(glossary: Glossary, text: str) -> str:
    """The text with each long word that the pack never uses put right, if one is very near."""
    names = " ".join(name for names, _, _ in _named(glossary) for name in names)
    spelt = set(re.findall(r"[a-z]{4,}", names))
    known = stems(" ".join([*spelt, *(term.meaning for term in glossary.terms)]))
    for word in tokens(text):
        if len(word) > 4 and stem(word) not in known:
            for near in get_close_matches(word, spelt, 1, 0.82):
                text = text.replace(word, near)
    return text


def what_is_missing(glossary: Glossary, said: str) -> list[str]:
    """Why a sentence has no reading, and the nearest place to edit by hand."""
    text, source = plain(said), glossary.pack.origin.source
    named = _named(glossary)
    fits = [(f, label, path) for ns, label, path in named if (f := fit(ns, words(text), label))]
    found, label, path = max(fits, key=lambda each: each[0].score, default=(None, "", ("numbers",)))
    known = stems(" ".join(name for names, _, _ in named for name in names))
    strange = [f"'{w}'" for w in tokens(text) if w.isalpha() and stem(w) not in known]
    lines = [f"Nothing in this pack goes by {listing(strange[:5], 'or')}."] if strange else []
    if found and not any(not each.implied for each in figures.figures(text)):
        lines.append("It gives no number, dice or effect that the pack can hold.")
    while path[1:] and path[0] not in source.data:
        path = ("pack",)
    nearest = f"The nearest thing is this: {label}. " if found else ""
    return [*lines, f"{nearest}To change it by hand, start at {source.place(path)}."]
