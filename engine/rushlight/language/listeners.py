"""Whom a line is for."""

import re

from rushlight.game.aids import mentions
from rushlight.game.kernel.nouns import BY_WORDS, Noun, Words, best_fits, noun, stem, words
from rushlight.game.kernel.state import HERO
from rushlight.language import things
from rushlight.language.grammar import among, grammar, readings
from rushlight.language.situation import Situation, bare

LONGEST_NAME = 4
_STATEMENT = re.compile(
    r"(?i)(?:(?:i|we|i.ve) .{0,80})?\byour?\b"
    r"|i (?:think|reckon|believe|suspect|heard|know|saw|met) "
)


def addressee(at: Situation, said: Words, *kinds: str) -> tuple[Noun, Words] | None:
    """Whoever the first words name, and the words after."""
    present = [each for each in at.of_kind(*kinds) if bare(each.id) != HERO]
    for size in range(min(LONGEST_NAME, len(said)), 0, -1) if present else ():
        name = said[:size]
        fit, found = best_fits(name, present)
        if fit < BY_WORDS:
            described = name[-1] in among("anybody") or name in (("him",), ("her",))
            found = things.find(at, name, present, cut=False) if described else []
        if len(found) == 1:
            return found[0], said[size:]
    return None


def vocative(at: Situation, text: str) -> tuple[Noun, Words] | None:
    """Whoever a line such as `Bram, attack` is for, and what they are told."""
    parts = re.match(r"([^,:!]{1,40})(?:, ?|[:!] )(.*\w.*)", text)
    called = words(parts[1]) if parts else ()
    called = called[grammar().opening(called[:-1], "interjections") :]
    called = called[1:] if called[1:] and called[0] in among("titles") else called
    found = addressee(at, called, "companion", "person") if parts else None
    if parts and found and not found[1]:
        return found[0], words(parts[2])
    said = words(text[:200])
    found = addressee(at, said, "companion", "person")
    if found and _is_put_to_someone(found[1]):
        return found  # `Sorley would you come along?`
    found = addressee(at, said[-1:], "person") if said[2:] and "," not in text else None
    if found and said[-2] in among("before_a_name"):
        return found[0], said[:-1]  # `any letters for me Lachie?`
    found = addressee(at, said[-1:], "companion") if said[2:] and text.endswith("!") else None
    if found and said[-2] in among("pronouns") and "," not in text:
        return found[0], said[:-1]  # `get him Fly!`
    before, comma, name = text.rpartition(",")
    found = addressee(at, words(name), "companion", "person") if comma and name.strip() else None
    if comma and not found and text.endswith("?"):
        found = _by_pet_name(at, words(name))
    spoken = found and not found[1] and words(before) and is_for_a_listener(at, words(before))
    return (found[0], words(before)) if found and spoken else None


def _is_put_to_someone(said: Words) -> bool:
    closed = grammar().opening(said, "closed_questions") and "you" in said[:3]
    return bool(said[1:] and (closed or grammar().opening(said, "open_questions")))


def _by_pet_name(at: Situation, said: Words) -> tuple[Noun, Words] | None:
    """`girl` is the one companion whose description has a `she`."""
    crawl, found = at.crawl, []
    cues = next((among(each) for each in ("female", "male") if " ".join(said) in among(each)), ())
    for id in crawl.state.party if cues else ():
        told = words(" ".join(mentions.written(crawl, crawl.world.companions[id].text)))
        found += [n for n in at.of_kind("companion") if bare(n.id) == id and set(told) & set(cues)]
    return (found[0], ()) if len(found) == 1 else None


def is_away(at: Situation, name: Words) -> bool:
    """Someone who has lately been spoken of, or was once asked things, and is not here."""
    called = [p for p in at.crawl.adventure.people.values() if things.is_name(name, [noun(p)])]
    asked = any(t.origin.key in at.crawl.state.done for p in called for t in p.topics.values())
    known = asked or stem(name[-1]) in at.told_stems
    return bool(called) and known and not things.is_name(name, at.sight)


def is_statement(at: Situation, text: str) -> bool:
    """In a talk, `I know what you did` is said and not done."""
    return bool(at.crawl.state.talking and _STATEMENT.match(text))


def is_for_a_listener(at: Situation, said: Words) -> bool:
    """In `x Hester, Pim` the last name is one of a list."""
    found = readings(said[:12], at.crawl.registry)
    return not any(each.verb in ("examine", "talk") and each.thing for each in found)
