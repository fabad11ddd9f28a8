"""What a condition does: "add a condition Winded: -1d to move and fight for 30 minutes"."""

import re
from collections.abc import Iterator
from functools import partial

from rushlight.content.fields import APPROACHES
from rushlight.content.text import listing, spaced
from rushlight.workshop.packs.edits import Change, Data, Edit, FixError
from rushlight.workshop.packs.matcher.figures import UNITS
from rushlight.workshop.packs.matcher.glossary import Glossary, Match, already
from rushlight.workshop.packs.matcher.words import Fit, fit, ignoring, says, stem, stems, words

_NAME = r"(?P<name>[^\W\d]+(?: (?!that|which|with|giving|lasting|for|to)[^\W\d]+)?)"
_ADD = r"(?:please )?(?:add|create|define|make|introduce|invent|i want|we need|we have|there is) "
_NEW = r"(?:an? )?(?:new )?(?P<serious>serious )?"
_KIND = "(?:condition|status)"
_THEN = r"(?P<rest>$|[,:;.].*| (?:that|which|with|giving|lasting|for|[-+\d]).*)"
_OPENINGS = (
    rf"(?:{_ADD})?{_NEW}{_KIND}(?:[,:]| -)? (?:called |named )?{_NAME}{_THEN}",
    rf"(?:{_ADD})?{_NEW}{_NAME} {_KIND}{_THEN}",
    rf"(?:{_ADD})?{_NAME} (?:is|as) {_NEW}{_KIND}{_THEN}",
    rf"(?P<loose>(?:{_ADD})?{_NEW}(?:being |while )?)"
    r"(?P<name>[a-z]+(?:ed|ing(?=:)))(?P<rest>[,: ].*)",
)
_TRAITS = (
    ("dice", "-1d", r"(?:-|(?:costs?|loses?|minus) (?:you )?)1 dice|1 (?:less|fewer) dice"),
    ("dice", "-1d", r"1 dice (?:less|fewer)|\bdisadvantage|\b(?:hinders?|hampers?)\b"),
    ("effect", "less effect", r"(?:-1|less|reduce[sd]|lowers?|lowered) (?:your )?effect"),
    ("risk", "more risk", r"(?:\+1|more|raise[sd]|increase[sd]|greater) (?:the |your )?risk"),
    ("risk", "more risk", r"worse position"),
    ("", "+1d", r"\+1 dice|1 (?:extra|more|bonus|additional) dice|\badvantage|\bhelps?\b"),
    ("bends", "", r"(?P<by>[+-]\d{1,2}) (?:to )?(?P<what>damage|ac)\b"),
)
_LOOSELY = r"(?<![\w+])(?:-|minus )[12]\b(?! dice)"
_BENDS = {"damage": "damage_dealt", "ac": "ac_bonus"}
_IDLE = "which gain take last and or when while roll check everything anything impose - penalty"


def trait_in(glossary: Glossary, text: str) -> tuple[Data, str, Fit] | None:
    """The keys of a condition that does what the text says, and that in words."""
    text = re.sub(r"\buntil (?:you |i |an? |the |your )*(?:next )?(?:long )?rest\w*", " ", text)
    traits = [(key, does, said) for key, does, way in _TRAITS if (said := re.search(way, text))]
    loose = None if traits else re.search(_LOOSELY, text)
    traits += [("risk", "more risk", loose)] if loose else []
    if not traits:
        return None
    key, does, said = traits[0]
    text, serious = re.subn(r"\bserious\b", " ", text.replace(said[0], " ", 1))
    if lasting := re.search(rf"\b([1-9]\d{{0,8}}) ({UNITS})\b", text):
        text = text.replace(lasting[0], " ", 1)
    known = {word: [a] for a in APPROACHES for word in _approach_words(glossary, a)}
    skills = {stem(id): list(skill.approaches) for id, skill in glossary.pack.skills.items()}
    named = [word for word in words(text) if word not in stems(_IDLE)]
    on = list(dict.fromkeys(a for word in named for a in (skills | known).get(word, ())))
    entry: Data = {"hinders": key} if key else {"helps": on or list(APPROACHES)}
    entry |= {"approaches": on} if key and on else {}
    does += f" on {listing(on) or 'every roll'}"
    if key == "bends":
        entry = {key: {_BENDS[said["what"]]: int(said["by"])}}
        does = f"{said['by']} {spaced(_BENDS[said['what']])}"
    entry |= {"minutes": glossary.minutes(int(lasting[1]), lasting[2])} if lasting else {}
    entry |= {"serious": True} if serious else {}
    found = Fit(1 + 0.3 * len(set(named) & {*known, *skills}), whole=not loose)
    return entry, does, found.joined(ignoring([w for w in named if w not in skills | known]))


def _approach_words(glossary: Glossary, approach: str) -> frozenset[str]:
    return stems(" ".join([approach, *glossary.entry("approaches", approach).names]))


def new_condition_in(glossary: Glossary, text: str) -> re.Match[str] | None:
    found = next(filter(None, (re.fullmatch(opening, text) for opening in _OPENINGS)), None)
    known = [
        n for c in glossary.things("conditions").values() for n in glossary.names("conditions", c)
    ]
    return None if found and says(known, words(found["name"])) else found


def read_conditions(glossary: Glossary, text: str) -> Iterator[Match]:
    if found := new_condition_in(glossary, text):
        name = found["name"]
        plain = "loose" not in found.groupdict()
        if trait := trait_in(glossary, f"{found['serious'] or ''}{found['rest']}"):
            yield Match(
                trait[2].joined(Fit(1 + plain, whole=plain)), partial(_add, name, *trait[:2])
            )
        elif plain:
            yield Match(Fit(1), partial(_add, name, {}, ""))
    if trait := trait_in(glossary, text):
        for id, condition in glossary.things("conditions").items():
            if named := fit(glossary.names("conditions", condition), trait[2].unread):
                score = trait[2].score - ignoring(trait[2].unread).score
                make = partial(_redefine, glossary, id, *trait[:2])
                yield Match(named.joined(Fit(score, whole=False)), make)


def _add(name: str, entry: Data, does: str) -> Change:
    if not entry:
        raise FixError(f"Give {name.title()} one thing to do: -1d, +1d, less effect or more risk.")
    until = "until it is healed" if "serious" in entry else "until a rest"
    lasts = f"for {entry['minutes']} minutes" if "minutes" in entry else until
    edit = Edit(("conditions", name.replace(" ", "-")), {"name": name.title()} | entry)
    return Change(f"A new condition, {name.title()}: {does}, {lasts}.", (edit,))


def _redefine(glossary: Glossary, id: str, entry: Data, does: str) -> Change:
    was, title = glossary.written("conditions", id), glossary.things("conditions")[id].title
    summary = f"{title}: {does.replace('every roll', listing(was.get('approaches', ['all'])))}."
    if entry.items() <= was.items():
        return already(summary)
    return Change(summary, tuple(glossary.overriding("conditions", id, entry)))
