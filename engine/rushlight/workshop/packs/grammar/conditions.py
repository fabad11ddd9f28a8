"""Adding a condition: "add a condition Winded: -1d to move and fight for 30 minutes"."""

import re
from typing import Any

from rushlight.content.fields import APPROACHES
from rushlight.content.pack import Pack
from rushlight.content.text import listing
from rushlight.workshop.packs.edits import Change, Edit, FixError
from rushlight.workshop.packs.grammar.names import thing_names, things
from rushlight.workshop.packs.grammar.words import as_said, says, stem, without, words

_NAME = r"(?P<name>[^\W\d]+(?: (?!that|which|with|giving|lasting|for|to)[^\W\d]+)?)"
_ADD = r"(?:please )?(?:add|create|define|make|introduce|invent|i want|we need) "
_NEW = r"(?:an? )?(?:new )?(?P<serious>serious )?"
_THEN = r"(?P<rest>$|[,:;].*| (?:that|which|with|giving|lasting|for|[-+\d]).*)"
_OPENINGS = (
    rf"(?:{_ADD})?{_NEW}condition[,:]? (?:called |named )?{_NAME}{_THEN}",
    rf"{_ADD}{_NEW}{_NAME} condition{_THEN}",
    rf"(?:{_ADD})?{_NAME} (?:is|as) {_NEW}condition{_THEN}",
)
_COSTS = (
    ("hinders", "dice", r"-1 dice|(?:costs?|loses?|minus) (?:you )?1 dice|1 (?:less|fewer) dice"),
    ("hinders", "dice", r"1 dice (?:less|fewer)|\bdisadvantage|\b(?:hinders?|hampers?)\b"),
    ("hinders", "effect", r"(?:-1|less|reduce[sd]|lowers?|lowered) (?:your )?effect"),
    ("hinders", "risk", r"(?:\+1|more|raise[sd]|increase[sd]|greater) (?:the |your )?risk"),
    ("helps", "", r"\+1 dice|1 (?:extra|more|bonus|additional) dice|\badvantage|\bhelps?\b"),
)
_LASTING = r"\b(\d{1,9}) (min|hour|hr|round|day)\w*"
_ALSO = {"attack": "fight", "melee": "fight", "stealth": "sneak", "movement": "move", "run": "move"}
_IDLE = "which gain take last and or when while roll check everything anything impose ; - penalty"
_HOW = '"add a condition Winded: -1d to move and fight for 30 minutes"'


def add_condition(pack: Pack, text: str) -> Change | None:
    found = next(filter(None, (re.fullmatch(opening, text) for opening in _OPENINGS)), None)
    if found is None:
        return None
    name, rest = found["name"].title(), found["rest"]
    for known in things(pack, "conditions").values():
        if any(says(each, words(found["name"])) for each in thing_names(known)):
            raise FixError(f"There is a condition called {known.title} already.")
    rest, serious = re.subn(r"\bserious\b", " ", rest)
    rest, minutes = _lasting(pack, re.sub(r"\buntil (?:you |an? |the next )?rest\b", " ", rest))
    costs = [(key, value, said) for key, value, p in _COSTS if (said := re.search(p, rest))]
    if len(costs) != 1:
        raise FixError(
            f"Give {name} one thing that it does: -1d, +1d, less effect or more risk, as in {_HOW}."
        )
    ((key, value, cost),) = costs
    approaches = _approaches(rest.replace(cost[0], " ", 1))
    entry: dict[str, Any] = {"name": name, key: value or approaches or list(APPROACHES)}
    entry |= {"approaches": approaches} if value and approaches else {}
    entry |= {"minutes": minutes} if minutes else {}
    entry |= {"serious": True} if serious or found["serious"] else {}
    does = {"dice": "-1d", "risk": "more risk", "effect": "less effect", "": "+1d"}[value]
    until = "until it is healed" if "serious" in entry else "until a rest"
    lasts = f"for {minutes} minutes" if minutes else until
    summary = f"A new condition, {name}: {does} on {listing(approaches) or 'every roll'}, {lasts}."
    return Change(summary, (Edit(("conditions", found["name"].replace(" ", "-")), entry),))


def _lasting(pack: Pack, text: str) -> tuple[str, int]:
    found = re.search(_LASTING, text)
    if found is None:
        return text, 0
    lengths = {"min": 1, "hour": 60, "hr": 60, "day": 1440, "round": pack.numbers["round_minutes"]}
    if not int(found[1]):
        raise FixError("A condition must last at least a minute.")
    return text.replace(found[0], " ", 1), int(found[1]) * lengths[found[2]]


def _approaches(text: str) -> list[str]:
    known: dict[str, str] = {stem(word): word for word in APPROACHES}
    known |= {stem(word): approach for word, approach in _ALSO.items()}
    said = without(words(text), _IDLE)
    if strange := as_said((word for word in said if word not in known), text):
        raise FixError(
            f"The grammar cannot place {listing([repr(word) for word in strange[:4]])} in a new "
            f"condition. One can bear on {listing(APPROACHES, 'or')}, as in {_HOW}."
        )
    return list(dict.fromkeys(known[word] for word in said))
