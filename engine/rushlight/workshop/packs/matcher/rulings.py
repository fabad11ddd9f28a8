"""Rules with no figure in them: those that the glossary states whole, and lookups of words."""

import re
from collections.abc import Iterator
from functools import partial

from rushlight.content.text import capital, spaced
from rushlight.workshop.packs.edits import Change, Edit, Keys, parsed
from rushlight.workshop.packs.matcher.glossary import Glossary, Match, already
from rushlight.workshop.packs.matcher.words import DICE, Fit, fit, literal, plain, weight, words

_DENIALS = r"\b(?:never|no)\b"


def read_rulings(glossary: Glossary, text: str) -> Iterator[Match]:
    said = words(re.sub(_DENIALS, "not", text))
    for term in (*glossary.of_kind("rule"), *glossary.of_kind("set")):
        found = fit(term.names, said, term.meaning, entire=True)
        # Without all of a name, the sentence may well say the opposite.
        if found and not any(w == "not" or w.isdigit() for w in found.unread):
            place, _, value = term.detail.partition(" = ")
            path = tuple(place.split(".")) if value else ()
            yield Match(found, partial(_set, glossary, path, value, f"{capital(term.meaning)}."))
    yield from _in_help(glossary, said)
    said = words(re.sub(r"\b(?:instead of|rather than|not) \w+", "", text))
    for id, lookup in glossary.pack.lookups.items():
        options = {v for v in lookup.values() if isinstance(v, str) and not re.fullmatch(DICE, v)}
        for option in sorted(options):
            var = glossary.pack.vars.get(option)
            called = glossary.names("vars", var) if var else [literal(option)]
            for key in lookup:
                keys = [literal(key), *glossary.entry("approaches", key).names]
                names = [
                    f"{each} {name} (use|roll|{literal(id)})" for each in keys for name in called
                ]
                if found := fit(names, said, entire=True):
                    summary = f"{capital(spaced(id))} for {spaced(key)} is {option}."
                    make = partial(_set, glossary, ("lookups", id, key), f'"{option}"', summary)
                    yield Match(found.joined(Fit(-0.3, whole=False)), make)


def _in_help(glossary: Glossary, said: list[str]) -> Iterator[Match]:
    """A sentence of `help` that has nearly all the words, and every figure and denial."""
    for topic in glossary.pack.help.values():
        for sentence in re.split(r"(?<=\.) ", topic.text):
            told = words(re.sub(_DENIALS, "not", plain(sentence)))
            unread = [word for word in said if word not in told]
            score = 0.75 * weight(said) - 1.5 * weight(unread)
            agrees = ("not" in said) == ("not" in told)
            if score > 1 and agrees and not any(re.search(r"\d", word) for word in unread):
                yield Match(Fit(score - 0.5, tuple(unread), False), partial(already, sentence))


def _set(glossary: Glossary, path: Keys, written: str, summary: str) -> Change:
    if not path or glossary.written(*path) == parsed(written):
        return already(summary)
    return Change(summary, (Edit(path, parsed(written)),))
