"""What a condition does: "add a condition Winded: -1d to move and fight for 30 minutes"."""

import re
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from rushlight.content.fields import APPROACHES
from rushlight.content.text import listing
from rushlight.workshop.packs.edits import Change, Data, Edit, FixError, parsed
from rushlight.workshop.packs.matcher.figures import UNITS
from rushlight.workshop.packs.matcher.glossary import Glossary, Match, already
from rushlight.workshop.packs.matcher.words import Fit, fit, guess, ignoring, says, stems, words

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
_UNTIL_A_REST = r"\buntil (?:you |i |an? |the |your )*(?:next )?(?:long )?(?:rest|sleep)\w*"
_MINUS = r"(?<![\w+])(?:-|(?:costs?|loses?|minus) (?:you )?)(?=\d)"
_IDLE = "which gain take last and or when while roll check everything anything impose - penalty"


class Trait(NamedTuple):
    entry: Data
    """The keys of a condition."""
    does: str
    fit: Fit


def trait_in(glossary: Glossary, text: str) -> Trait | None:
    text, serious = re.subn(r"\bserious\b", " ", re.sub(_UNTIL_A_REST, " ", text))
    if lasting := re.search(rf"\b([1-9]\d{{0,8}}) ({UNITS})\b", text):
        text = text.replace(lasting[0], " ", 1)
    said = glossary.stated("trait", re.sub(_MINUS, "less ", text).replace("+", "more "), _IDLE)
    term, found = max(said, key=lambda each: (each[1].sure, each[1].score), default=(None, Fit()))
    if term is None:
        return None
    known = {
        word: skill.approaches for id, skill in glossary.pack.skills.items() for word in stems(id)
    }
    known |= {w: (a,) for a in APPROACHES for w in stems(" ".join(glossary.names("approaches", a)))}
    on = list(dict.fromkeys(approach for word in found.unread for approach in known.get(word, ())))
    entry = parsed(term.detail)
    entry |= {"helps": on or list(APPROACHES)} if "helps" in entry else {}
    entry |= {"approaches": on} if "hinders" in entry and on else {}
    entry |= {"minutes": glossary.minutes(int(lasting[1]), lasting[2])} if lasting else {}
    entry |= {"serious": True} if serious else {}
    does = term.meaning + f" on {listing(on) or 'every roll'}" * ("bends" not in entry)
    named = Fit(1 + 0.3 * len(known.keys() & found.unread), sure=found.sure)
    return Trait(entry, does, named + ignoring([w for w in found.unread if w not in known]))


def new_condition_in(glossary: Glossary, text: str) -> re.Match[str] | None:
    found = next(filter(None, (re.fullmatch(opening, text) for opening in _OPENINGS)), None)
    known = [n for id in glossary.things("conditions") for n in glossary.names("conditions", id)]
    return None if found and says(known, words(found["name"])) else found


def read_conditions(glossary: Glossary, text: str) -> Iterator[Match]:
    if found := new_condition_in(glossary, text):
        plain = "loose" not in found.groupdict()
        if trait := trait_in(glossary, f"{found['serious'] or ''}{found['rest']}"):
            yield Match(trait.fit + Fit(1 + plain, sure=plain), partial(_add, found["name"], trait))
        elif plain:
            yield Match(Fit(1), partial(_add, found["name"], None))
    if trait := trait_in(glossary, text):
        for id in glossary.things("conditions"):
            if named := fit(glossary.names("conditions", id), trait.fit.unread):
                score = trait.fit.score - ignoring(trait.fit.unread).score
                yield Match(named + guess(score), partial(_redefine, glossary, id, trait))


def _add(name: str, trait: Trait | None) -> Change:
    if not trait:
        raise FixError(f"Give {name.title()} one thing to do: -1d, +1d, less effect or more risk.")
    until = "until it is healed" if "serious" in trait.entry else "until a rest"
    lasts = f"for {trait.entry['minutes']} minutes" if "minutes" in trait.entry else until
    edit = Edit(("conditions", name.replace(" ", "-")), {"name": name.title()} | trait.entry)
    return Change(f"A new condition, {name.title()}: {trait.does}, {lasts}.", (edit,))


def _redefine(glossary: Glossary, id: str, trait: Trait) -> Change:
    was, title = glossary.written("conditions", id), glossary.things("conditions")[id].title
    does = trait.does.replace("every roll", listing(was.get("approaches", ["every roll"])))
    if trait.entry.items() <= was.items():
        return already(f"{title}: {does}.")
    return Change(f"{title}: {does}.", glossary.setting(("conditions", id), trait.entry))
