"""The built-in compiler: a sentence matched against what the pack says of itself.

Each reader scores its ways to read the sentence. One is exact only if it accounts for every word
that means something and has no rival. The rest are guesses, which the player must pick.
"""

import re
from collections.abc import Iterator, Sequence
from difflib import get_close_matches
from itertools import chain

from rushlight.content.text import listing
from rushlight.workshop.packs.edits import Change, FixError, Keys, Reading, merged
from rushlight.workshop.packs.matcher import figures
from rushlight.workshop.packs.matcher.conditions import read_conditions
from rushlight.workshop.packs.matcher.dials import dials, read_numbers
from rushlight.workshop.packs.matcher.effects import LEADS, read_effects, read_lasting
from rushlight.workshop.packs.matcher.glossary import Glossary, Match
from rushlight.workshop.packs.matcher.moments import moments
from rushlight.workshop.packs.matcher.provisos import read_saves
from rushlight.workshop.packs.matcher.rolls import read_bands, read_dice
from rushlight.workshop.packs.matcher.rulings import read_criticals, read_rulings
from rushlight.workshop.packs.matcher.words import Fit, fit, ignoring, plain, stems, tokens, words

MAX_WORDS = 60
MAX_FIGURES = 10
LEAST_SCORE = 0.35
SPREAD = 1.2
"""How far behind the best a guess may score."""
_JOINS = r"[;.,:] (?:and |but |so )?| (?:and|but|so|because) "

# Of two exact readings, the earlier reader's is meant.
_READERS = (
    read_conditions,
    read_criticals,
    read_numbers,
    read_saves,
    read_dice,
    read_bands,
    read_effects,
    read_lasting,
    read_rulings,
)


def readings(glossary: Glossary, said: str) -> Iterator[Reading]:
    """An exact reading, if there is one, and then guesses from the best down.

    A reading that cannot be made has a `problem` and no change.
    """
    text = plain(said)
    if len(text.split()) > MAX_WORDS or len(re.findall(r"\b\d", text)) > MAX_FIGURES:
        raise FixError(f"Say one rule, in up to {MAX_WORDS} words and {MAX_FIGURES} figures.")
    by_reader = _by_reader(glossary, text.rstrip("? "))
    if not text.endswith("?"):
        yield from _exact(by_reader)
    guesses = [*chain(*by_reader), *_in_parts(glossary, text)]
    (strange, spelt), mended = _strange(glossary, text), text
    for word in (word for word in strange if len(word) > 4):
        mended = mended.replace(word, [*get_close_matches(word, spelt, 1, 0.82), word][0])
    if mended != text:
        doubt = Fit(-0.2, doubts=(f'Taken as "{mended}".',))
        guesses += [m._replace(fit=m.fit + doubt) for m in chain(*_by_reader(glossary, mended))]
    seen, best = [], None
    for match in sorted(guesses, key=lambda each: (-each.fit.score, each.rank)):
        if match.fit.score < max(LEAST_SCORE, (best or 0) - SPREAD):
            return
        reading = _reading(match, text, exact=False)
        if reading.change not in seen or reading.problem:
            seen.append(reading.change)
            best = best or (reading.edits and match.fit.score)
            yield reading


def _by_reader(glossary: Glossary, text: str) -> list[list[Match]]:
    return [sorted(read(glossary, text), key=lambda match: match.rank) for read in _READERS]


def _exact(by_reader: list[list[Match]]) -> list[Reading]:
    refusals = []
    for matches in by_reader:
        first = next((m.rank for m in matches if m.fit.exact), None)
        rivals = [m for m in matches if m.fit.exact and m.rank == first and not m.fit.doubts]
        top = max((match.fit.score for match in rivals), default=0)
        made = [_reading(m, "", exact=True) for m in rivals if m.fit.score > top - 0.01]
        if any(each.change for each in made):
            agreed = all(each.change and each.edits == made[0].edits for each in made)
            return made[:1] if agreed else []
        refusals += made
    return refusals[:1]


def _reading(match: Match, text: str, *, exact: bool) -> Reading:
    unread = [f"'{word}'" for word in tokens(text) if words(word)[0] in match.fit.unread]
    passed = [f"Not read: {listing(list(dict.fromkeys(unread)))}."] if unread else []
    try:
        return Reading(match.make(), exact, (*match.fit.doubts, *passed))
    except FixError as problem:
        return Reading(None, exact, problem=str(problem))


def _in_parts(glossary: Glossary, text: str) -> Iterator[Match]:
    """Several rules, or a rule and a remark. It is a guess: a part may lean on the one before."""
    text = re.sub(r"^([a-z]+) and ([a-z]+) (.*)", r"\1 \3; \2 \3", text)
    joins = r"[;.] " if re.match(LEADS, text) else _JOINS
    parts, subject = re.split(joins, text, maxsplit=4), " ".join(tokens(text)[:1])
    changes: list[Change] = []
    whole = Fit(sure=False)
    for part in parts if len(parts) > 1 else ():
        figured = re.search(rf"\d|\b(?:free|double|half|twice|{LEADS})\b", part)
        ways = [part, f"{subject} {part}"] if changes else [part]
        found = [m for way in ways if figured for m in chain(*_by_reader(glossary, way))]
        for match in sorted(found, key=lambda m: m.fit.order)[:3]:
            change = _reading(match, part, exact=False).change
            if change and match.fit.score >= LEAST_SCORE:
                changes.append(change)
                whole += match.fit + Fit(0.5 * match.fit.exact)
                break
        else:
            whole += ignoring(words(part))
    paths = [edit.path for change in changes for edit in change.edits]
    if changes and len(set(paths)) == len(paths):
        yield Match(whole, lambda: merged(changes))


def _named(glossary: Glossary) -> list[tuple[Sequence[str], str, Keys]]:
    named = [(dial.names, dial.label, dial.path) for dial in dials(glossary) if dial.path]
    return named + [(m.names, m.label, m.paths[0][:-1]) for m in moments(glossary)]


def _strange(glossary: Glossary, text: str) -> tuple[list[str], set[str]]:
    """The words of the text that the pack never uses, and those that it does."""
    names = " ".join(name for names, _, _ in _named(glossary) for name in names)
    spelt = set(re.findall(r"[a-z]+", names))
    known = stems(" ".join([*sorted(spelt), *(term.meaning for term in glossary.terms)]))
    return [word for word in tokens(text) if word.isalpha() and not stems(word) <= known], spelt


def what_is_missing(glossary: Glossary, said: str) -> list[str]:
    """Why a sentence has no reading, and the nearest place to edit by hand."""
    text, source = plain(said), glossary.pack.origin.source
    fits = [(f, what, at) for ns, what, at in _named(glossary) if (f := fit(ns, words(text), what))]
    found, label, path = max(fits, key=lambda each: each[0].score, default=(None, "", ("numbers",)))
    strange = [f"'{word}'" for word in _strange(glossary, text)[0][:5]]
    lines = [f"Nothing in this pack goes by {listing(strange, 'or')}."] if strange else []
    if found and all(each.implied for each in figures.figures(text)):
        lines.append("It gives no number, dice or effect that the pack can hold.")
    place = source.place(path if path[0] in source.data else ("pack",))
    nearest = f"The nearest thing is this: {label}. " if found else ""
    return [*lines, f"{nearest}To change it by hand, start at {place}."]
