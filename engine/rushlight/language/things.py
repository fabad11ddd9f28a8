"""Which things some words name: one thing, or a list with counts and exceptions."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from rushlight.game.aids import gestures, mentions
from rushlight.game.encounter import foes, intents
from rushlight.game.explore import rooms
from rushlight.game.kernel.commands import Command
from rushlight.game.kernel.nouns import (
    BY_ALIAS,
    BY_BEGINNINGS,
    BY_WORDS,
    Noun,
    Words,
    best_fits,
    matches,
    noun,
    spellings,
    stem,
    words,
)
from rushlight.game.kernel.registry import Refused
from rushlight.game.kernel.state import HERO
from rushlight.game.time import light
from rushlight.language import enemies, prose, senses
from rushlight.language.grammar import among, content, grammar, is_adverb
from rushlight.language.situation import Situation, bare

EVERY = -1
_OWNERS = {"his": "him", "her": "her"}
_MOST = 1_000_000


class Wanted(NamedTuple):
    """One entry of a list."""

    said: Words
    number: int = 1
    """Or EVERY. With no words, that is everything."""


def find(at: Situation, said: Words, nouns: Sequence[Noun], *, cut: bool = True) -> list[Noun]:
    """The nouns that the words could mean. With `cut`, words after a preposition may be ignored."""
    if not said:
        return []
    kept = core(said, cut=cut)
    # `the light` is what burns, and never the light armour.
    if kept == ("light",) and (lights := _lights(at, nouns)):
        return lights
    fit, found = best_fits(said, nouns)
    if fit >= BY_WORDS:
        return found
    if len(kept) == 1 and kept[0] in among("pronouns"):
        return _referred_to(at, kept[0], nouns)
    if kept != said:
        fit, found = best_fits(kept, nouns) if kept else (0, [])
    if fit == BY_BEGINNINGS and all(f"{kept[-1]}'s " in each.name.lower() for each in found):
        return []  # Davy is not Davy's horn
    if fit == BY_BEGINNINGS and (single := [each for each in found if is_one_of(kept, each)]):
        return single
    # "rat" is not short for "rations" while there is a rat.
    if fit == BY_BEGINNINGS and (
        kept[-1] in at.names or prose.is_in_room(at, kept) or enemies.is_gone(at, kept[-1])
    ):
        return []
    if found or not kept:
        at.loose |= kept != said or fit == BY_BEGINNINGS
        return found
    found = (
        _by_sense(kept, nouns)
        or _by_owner(at, kept, nouns)
        or _of_a_foe(at, said, kept, nouns)
        or _of_a_person(at, said, kept, nouns)
        or (_by_kind(at, kept, nouns) if "his" not in said and "its" not in said else [])
        or _by_head(at, kept, nouns)
        or _by_like_head(at, kept, nouns)
        or _first_of(at, kept, nouns)
    )
    at.loose |= bool(found)
    at.guesses += bool(found)
    return found


def _by_owner(at: Situation, said: Words, nouns: Sequence[Noun]) -> list[Noun]:
    """`Fly's wounds`, `the second one's face`, `the chandelier's last link`."""
    part = [word for word in said if word in among("body") | among("anatomy") | among("ailments")]
    if said[-1].isdigit() and part == list(said[:-1]):
        return matches(said[-1:], nouns)
    owned = said[1:] and said[0].endswith("s") and said[0] not in at.names
    fit, found = best_fits((said[0][:-1],), nouns) if owned else (0, [])
    if fit < BY_WORDS or is_name(said[-1:], at.sight):
        return []
    at.doubtful |= not part
    return found


def _first_of(at: Situation, said: Words, nouns: Sequence[Noun]) -> list[Noun]:
    """`the first wagon`, where only one has an entry."""
    found = matches(said[:-1], nouns) if said[1:] and said[-1] == "1" else []
    at.doubtful |= bool(found)
    return found


def _lights(at: Situation, nouns: Sequence[Noun]) -> list[Noun]:
    found = [each for each in nouns if "light" in _uses(at, each) or each.name == "light"]
    burning = light.in_hand(at.crawl)
    return [each for each in found if bare(each.id) in burning or each.name == "light"] or found


def is_one_of(said: Words, thing: Noun) -> bool:
    """`a candle`, of the candles."""
    return set(map(stem, said)) <= set(map(stem, spellings(thing)[1]))


def _is_like(word: str, thing: Noun) -> bool:
    return not senses.other_names(word).isdisjoint(map(stem, spellings(thing)[1]))


def core(said: Words, *, cut: bool = True) -> Words:
    """The words that say which thing: `at the second rat in the corner` is `rat 2`."""
    prepositions, ordinals = among("prepositions"), grammar().lists["ordinals"]
    said = said[:-2] if said[-1:] == ("times",) and said[1:] else said  # `knock three times`
    kept: list[str] = []
    for word in said[grammar().opening(said[:-1], "remnants") if "of" in said else 0 :]:
        if cut and word in among("conjunctions") and word != said[-1]:
            break
        if kept and cut and word != "of" and (word in prepositions or word in among("relatives")):
            break
        if kept and cut and word in among("placing") and word != said[-1]:
            break  # `the staple holding the slate`
        if not (is_adverb(word) or (word in prepositions and not kept)):
            kept.append(word)
    named = [word for word in kept if word not in among("vague")]
    if (
        named[1:]
        and named[-1] in among("outcomes") | {"ahead"}
        and named[0] not in among("outcomes")
    ):
        named.pop()
    if kept[:1] in (["it"], ["him"], ["them"]) and among("filler").issuperset(named):
        named = []  # `hit it hard enough`
    numbers = [str(ordinals.index(word) + 1) for word in named if word in ordinals]
    named = [word for word in named if word not in ordinals]
    pronouns = [word for word in kept if word in among("pronouns") or word == "one"]
    if not (named or numbers):
        return tuple("it" if word == "one" else word for word in pronouns[:1])
    return (*named, *numbers)


def _referred_to(at: Situation, pronoun: str, nouns: Sequence[Noun]) -> list[Noun]:
    beings = {bare(each.id) for each in at.of_kind("person", "companion", "foe")} - {HERO}
    named = [bare(id) for id in (at.it if pronoun in ("them", "these", "those") else at.it[-1:])]
    if pronoun in ("him", "her"):
        # An enemy in the dark is not in sight.
        beings |= {foe.key for foe in foes.here(at.crawl)}
        nouns = [each for each in nouns if bare(each.id) in beings]
        named = [id for id in (*named, at.crawl.state.talking) if id in beings][:1]
    if pronoun == "them" and len(named) < 2 and at.crawl.state.phase == "fight":
        named = [id for id in named if id in beings]
    found = [each for each in nouns if bare(each.id) in named]
    if pronoun in ("him", "her"):
        found = _of_that_sex(at, pronoun, found, nouns)
    if found or not nouns:
        return found
    present = [each for each in nouns if foes.get(at.crawl, bare(each.id))]
    if present and pronoun not in ("him", "her"):
        # The one whose move has been foretold is the last that was spoken of.
        coming = intents.pending(at.crawl) if pronoun == "it" else None
        telling = [each for each in present if coming and bare(each.id) == coming[0].key]
        return telling or matches(("foe",), present) or present
    lying = set(rooms.within_reach(at.crawl))
    taking = all(each.id in lying for each in nouns)
    if taking and (found := _turned_out(at, pronoun, named, list(nouns))):
        at.loose = True
        return found
    if len(nouns) == 1 and nouns[0].id in lying and named and named[-1] in at.crawl.state.items:
        at.loose = True  # `take it`, of what has just turned up
        return list(nouns)
    last = content(words(at.crawl.state.last[:80])[1:])[-1:]
    if pronoun == "it" and last and len(found := matches(last, nouns)) == 1:
        at.loose = True  # a writer's action names its thing only in words
        return found
    # If what was last named is still here, the pronoun means that and nothing else.
    if pronoun not in ("him", "her") and any(bare(each.id) in named for each in at.sight):
        return []
    at.loose = True
    return list(nouns) if len(nouns) == 1 or pronoun in ("him", "her") else []


def _of_that_sex(
    at: Situation, pronoun: str, last: list[Noun], nouns: Sequence[Noun]
) -> list[Noun]:
    """Whoever was last named, unless the prose calls them otherwise and calls someone else so."""
    wanted, other = ("female", "male") if pronoun == "her" else ("male", "female")

    def leans(each: Noun) -> int:
        told = mentions.narration(at.crawl, bare(each.id))
        return sum((word in among(wanted)) - (word in among(other)) for word in told)

    fitting = [each for each in nouns if leans(each) > 0] if last and leans(last[0]) < 0 else []
    return fitting or last


def _turned_out(at: Situation, pronoun: str, named: list[str], lying: list[Noun]) -> list[Noun]:
    """`take it`, once a chest is open, is of what was in the chest."""
    chest = at.crawl.place.room.features.get(named[-1]) if named else None
    found = [each for each in lying if chest and each.id in chest.items]
    if pronoun in ("them", "these", "those"):
        return found or lying
    return found if len(found) == 1 else []


def _by_sense(said: Words, nouns: Sequence[Noun]) -> list[Noun]:
    alike = grammar().kindred(said[0]) if len(said) == 1 else None
    return [
        each
        for each in (nouns if alike else ())
        if alike and any(alike & grammar().kindred(word) for word in spellings(each)[1])
    ]


def by_like_name(at: Situation, word: str, nouns: Sequence[Noun]) -> list[Noun]:
    """By half of a compound, by what a thing is for, by another name or by its kind."""
    root, others = stem(word), senses.other_names(word)
    heads = {
        each: {stem(last) for name in (each.name, *each.aliases) for last in words(name)[-1:]}
        for each in nouns
    }
    found = [each for each in nouns if any(senses.is_half(root, head) for head in heads[each])]
    found = found or [each for each in nouns if root in _uses(at, each)]
    found = found or [each for each in nouns if others & heads[each]]
    return list({each.kin or each.id: each for each in reversed(found)}.values())[::-1]


def _uses(at: Situation, thing: Noun) -> list[str]:
    """The stems of the kinds that an item is of, by its figures."""
    kind, _, id = thing.id.rpartition(":")
    item = at.crawl.world.items.get(id) if kind in ("", "item") else None
    if item is None:
        return []
    kinds = {
        "weapon": item.damage and not item.burns,
        "armour": item.armour,
        "shield": item.shield,
        **dict.fromkeys(("light", "fire", "flame"), item.burns),
        "treasure": "treasure" in item.tags,
        "loot": "treasure" in item.tags,
    }
    return [stem(name) for name, holds in kinds.items() if holds]


def _by_like_head(at: Situation, said: Words, nouns: Sequence[Noun]) -> list[Noun]:
    """A word that is the name of something else in sight means only that."""
    head = said[-1]
    found = [] if head in at.names else by_like_name(at, head, nouns)
    if found:
        compound = any(senses.is_half(stem(head), stem(word)) for word in words(found[0].name))
        described = at.told_stems.issuperset(map(stem, said[:-1]))
        if not compound and prose.is_in_room(at, said):
            return []
        at.doubtful |= not described
    return found


def _of_a_foe(at: Situation, said: Words, kept: Words, nouns: Sequence[Noun]) -> list[Noun]:
    """`its eyes`, `the wolf's throat`, `the big one`."""
    keys = {foe.key for foe in foes.here(at.crawl)}
    present = [each for each in nouns if bare(each.id) in keys]
    if not present:
        return []
    if kept[-1] in among("anatomy") or kept[-1] in among("body"):
        owner = matches(kept[:-1], present) if kept[1:] else []
        theirs = not {"its", "his", "her", "their"}.isdisjoint(said) or len(present) == len(nouns)
        its = _referred_to(at, "it", present) if "its" in said and present[1:] else []
        return owner or its or (matches(("foe",), present) if theirs else [])
    if kept == ("remains",):
        changed = {foe.key for foe in foes.here(at.crawl) if foe.form}
        return [each for each in present if bare(each.id) in changed][:1]
    if len(present) == len(nouns) and (called := enemies.in_the_prose(at, kept, present)):
        at.doubtful = True
        return called
    if among("which_foe").issuperset(kept[:-1] if kept[-1] in among("any_foe") else kept):
        return matches(("foe",), present)
    named = matches(kept[-1:], present) if among("which_foe").issuperset(kept[:-1]) else []
    if "one" in said and len(present) == len(nouns):
        at.doubtful = True
        coming = intents.pending(at.crawl)
        return [each for each in present if coming and each.id == coming[0].key] or present[:1]
    if (named and kept[1:]) or len(present) < len(nouns) or kept[-1] in at.names:
        return named if kept[1:] else []
    # What its description calls it, or says that it has.
    for each in present:
        foe = foes.get(at.crawl, bare(each.id))
        told = mentions.split(mentions.of_foe(at.crawl, foe)) if foe else []
        if any(stem(kept[-1]) in sentence.stems for sentence in told):
            at.doubtful = True
            return [each]
    return []


def _of_a_person(at: Situation, said: Words, kept: Words, nouns: Sequence[Noun]) -> list[Noun]:
    """`his hands`."""
    owner = next((_OWNERS[word] for word in said[:2] if word in _OWNERS), "")
    others = (each for each in nouns if bare(each.id) != HERO)
    people = [each for each in others if each.id.startswith(("person:", "companion:"))]
    return _referred_to(at, owner, people) if owner and people and kept[-1] in among("body") else []


def _by_kind(at: Situation, said: Words, nouns: Sequence[Noun]) -> list[Noun]:
    """`the old woman`, `the monster`, `my arm`, or words from someone's description."""
    crawl, head = at.crawl, said[-1]
    own = head in among("body") and not (said[1:] and prose.is_in_room(at, said))
    if own or (head in among("ailments") and head not in at.names):
        return [each for each in nouns if bare(each.id) == HERO]
    if head in among("any_foe"):
        return matches(("foe",), nouns)
    present = {bare(each.id) for each in at.of_kind("person")}
    people = [each for each in nouns if bare(each.id) in present]
    if not people or (is_name(said, at.sight) and said[1:]) or is_name((head,), at.of_kind("foe")):
        return []
    stems = set(map(stem, said))

    def fits(each: Noun) -> int:
        person = crawl.adventure.people[bare(each.id)]
        text = " ".join((person.title, *mentions.written(crawl, person.text)))
        return len(stems.intersection(map(stem, words(text))))

    best = max(map(fits, people))
    return [each for each in people if fits(each) == best] if head in among("anybody") else []


def _by_head(at: Situation, said: Words, nouns: Sequence[Noun]) -> list[Noun]:
    """`the oak chest` is the chest if the prose calls it so. `the iron key` may be another key."""
    fit, found = best_fits(said[-1:], nouns) if said[1:] and said[-1] != "light" else (0, [])
    if fit < BY_WORDS or said[-1].isdigit() or not among("prepositions").isdisjoint(said):
        return []
    # A plain candle that a Supply could give is not `the black candle` in the hero's pack.
    at_hand = {bare(each.id) for each in at.sight}
    namesakes = [n for n in nouns if bare(n.id) in at_hand and said[-1] in words(n.name)[-1:]]
    if namesakes and at_hand.isdisjoint(bare(each.id) for each in found):
        found = namesakes
    alike = [n for n in found if any(word[:4] == said[-2][:4] for word in words(n.name)[:-1])]
    found = alike or found  # `the boiler room` is the Boiling Room
    pair = (stem(said[-2]), stem(said[-1]))
    texts = list(at.prose)
    for each in found:
        id = bare(each.id)
        thing = at.crawl.place.room.features.get(id) or at.crawl.world.items.get(id)
        written = mentions.written(at.crawl, thing.text) if thing else ()
        texts += [tuple(map(stem, words(text))) for text in written]
    at.doubtful |= not any(pair in pairwise(text) for text in texts)
    return found


def anything(at: Situation, said: Words, *, cut: bool = True) -> list[Noun]:
    """Whatever is in sight by that name, or else what the prose calls so."""
    fit, found = best_fits(said, at.sight) if said else (0, [])
    if fit >= BY_WORDS:
        return found
    found, kept = find(at, said, at.sight, cut=cut), core(said, cut=cut)
    # A word in its own right is short for nothing: no rat is a ration.
    if found and kept and best_fits(kept, found)[0] == BY_BEGINNINGS and senses.is_known(kept[-1]):
        found = [each for each in found if is_one_of(kept, each) or _is_like(kept[-1], each)]
    if kept in (("it",), ("them",)) and at.it and at.it[-1].startswith(gestures.PROSE):
        return prose.thing(at, words(bare(at.it[-1]))) or found
    whole = any(set(map(stem, kept)).issubset(sentence) for sentence in at.prose)
    if not kept or (found and not (at.doubtful and whole)):
        return found
    parts = senses.wholes(kept[-1]) if stem(kept[-1]) not in at.told_stems else ()
    owners = [each for each in at.sight if stem(words(each.name)[-1]) in parts] if parts else []
    if mentioned := owners[:1] or prose.thing(at, kept):
        at.doubtful = False
    return mentioned or found


def or_its_place(at: Situation, said: Words) -> list[Noun]:
    """Where no sprig is spoken of, `a sprig of the rowan` is the rowan. Only for a mere answer."""
    if found := anything(at, said):
        return found
    placed = next((n for n in range(1, len(said)) if said[n] in among("prepositions")), len(said))
    tool = said.index("with") if "with" in said else len(said)
    for word in reversed(content(said[placed:tool])[:4]):
        if is_name((word,), at.sight) or prose.is_in_room(at, (word,)):
            return anything(at, (word,))
    return []


def is_gear(at: Situation, said: Words) -> bool:
    """It is common gear, and nothing here has that name."""
    kept, items = tuple(content(core(said))), at.crawl.world.items.values()
    common = [noun(each) for each in items if each.origin.source.kind != "adventure"]
    return is_name(kept[-1:], common) and not is_name(kept[-1:], at.sight)


def is_portable(at: Situation, kept: Words) -> bool:
    return is_name(kept[-1:], [noun(each) for each in at.crawl.world.items.values()])


def ware(at: Situation, said: Words) -> Command | None:
    """A look at what is for sale by that name, if nothing at hand has it."""
    verb = at.crawl.registry.verbs["appraise"]
    goods = verb.nouns(at.crawl) if verb.nouns and at.crawl.state.phase in verb.phases else ()
    fit, found = best_fits(said, goods) if said and not is_name(said, at.sight) else (0, [])
    return verb.of(found[0].id) if fit >= BY_WORDS and not found[1:] else None


def named_in(at: Situation, line: str) -> str:
    """The id of the one thing in sight that a line names."""
    fits = (best_fits((word,), at.sight) for word in content(words(line[:200]))[1:8])
    named = {found[0].id for fit, found in fits if fit >= BY_WORDS and not found[1:]}
    return named.pop() if len(named) == 1 else ""


def as_typed(said: Words, thing: Noun) -> Noun:
    """Scenery that answers to many words is spoken of by the one that the player used."""
    kept = core(said)
    other = kept and stem(kept[-1]) not in map(stem, words(thing.name)) and content(kept[-1:])
    if thing.id.startswith("scenery:") and other and not kept[-1].isdigit():
        return Noun(gestures.PROSE + kept[-1], kept[-1])
    return thing


def wanted(said: Words, nouns: Sequence[Noun]) -> tuple[list[Wanted], list[Wanted]]:
    """A list's entries, and its exceptions. A whole name wins over `and`, `all` or a number."""
    if is_name(said, nouns, BY_ALIAS):
        return [Wanted(said)], []
    for start in range(1, len(said)):
        if size := grammar().opening(said[start:], "except"):
            spared = said[start + size :]
            every = start == 1 and said[0] in among("everything")
            if said[start] in ("without", "leaving") and among("everything").isdisjoint(said[:2]):
                return _entries(said[:start], nouns), []
            entries = [Wanted((), EVERY)] if every else _entries(said[:start], nouns)
            return entries, _entries(spared, nouns) or [Wanted(())]
    return _entries(said, nouns), []


def _entries(said: Words, nouns: Sequence[Noun]) -> list[Wanted]:
    found = []
    while said:
        ends = [n for n, word in enumerate(said) if word in ("and", "or", "nor")] + [len(said)]
        longer = (end for end in ends[3:0:-1] if is_name(said[:end], nouns))
        end = next(longer, ends[0])
        if end:
            found.append(_counted(said[:end], nouns))
        said = said[end + 1 :]
    return found


def _counted(said: Words, nouns: Sequence[Noun]) -> Wanted:
    first, rest, numbers = said[0], said[1:], grammar().lists["numbers"]
    if is_name(said, nouns):
        return Wanted(said)
    if " ".join(said) in among("the_lot"):
        return Wanted((), EVERY)
    if first in among("everything") or said in (("them", "all"), ("it", "all")):
        return Wanted(tuple(w for w in rest if w not in among("of_it_all")), EVERY)
    if first.isascii() and first.isdigit() and rest:
        if len(first) > len(str(_MOST)) or not 0 < int(first) <= _MOST:
            raise Refused(f"Give a number from 1 to {_MOST:,}.")
        return Wanted(rest, int(first))
    if first in numbers and rest:
        return Wanted(rest, numbers.index(first) + 1)
    return Wanted(said)


def is_name(said: Words, nouns: Sequence[Noun], fit: int = BY_WORDS) -> bool:
    return bool(said) and best_fits(said, nouns)[0] >= fit
