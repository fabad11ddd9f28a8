"""A sentence about what an action brings, as a verb, what follows it, and when."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from rushlight.content.pack import Pack
from rushlight.content.text import capital
from rushlight.content.things import Thing
from rushlight.workshop.packs.edits import FixError, listed
from rushlight.workshop.packs.grammar.names import (
    Moment,
    action_names,
    moment,
    thing_names,
    written,
)
from rushlight.workshop.packs.grammar.rolls import span_in
from rushlight.workshop.packs.grammar.words import phrase, says, without, words
from rushlight.workshop.packs.procedures import habits

_VERBS = {
    "gain": r"gives?|grants?|gains?|gets?|earns?|awards?|adds?|is worth",
    "mend": r"restores?|regains?|recovers?|heals?(?: for)?",
    "cost": r"costs?|drains?",
    "lose": r"loses?",
    "take": r"takes?|marks?|suffers?",
    "clear": r"cures?|clears?|removes?|ends?",
    "inflict": r"leaves?|makes?|appl(?:y|ies)|inflicts?|causes?|becomes?|are|is|imposes?",
    "start": r"(?:starts?|begins?|sets?)(?: out| off)?(?: play| the game)? with",
}
_LINK = r" (?=(?:when|whenever|after|if|on|upon|from|for|to) )"
_LINKS = "when whenever after if upon from also too as well come up"
_NEW_HERO = "new-hero"
_HERO = r"(?:you|yourself|hero(?:es)?|players?)"
# "You become Dazed" is about the hero, and "you inflict Dazed" is not.
_UNDERGOING = r"(?:become|are|is|get|gain|take|suffer|lose|mark|regain|recover)"


class Clause(NamedTuple):
    verb: str
    what: str
    when: Moment
    besides: bool
    """The sentence says 'also', so it adds to what is there."""
    on_hero: bool
    """It says that this befalls the hero."""
    sure: bool
    """It names the action, or means the standard roll."""


def clauses(pack: Pack, text: str) -> Iterator[Clause]:
    """Each way to read it as a verb, what follows the verb, and a moment named by the rest."""
    text, besides = re.subn(r"\b(?:also|too|as well)\b", " ", text)
    for verb, pattern in _VERBS.items():
        for found in re.finditer(rf"\b(?:{pattern})\b", text):
            before, after = text[: found.start()], text[found.end() :]
            cuts = [len(after), *(link.start() for link in re.finditer(_LINK, after))]
            subject = re.search(rf"\b{_HERO} +$", before) and re.match(_UNDERGOING, found[0])
            on_hero = bool(
                subject
                or re.search(rf"^ +(?:the )?{_HERO}\b|\b(?:to|on) (?:the )?{_HERO}\b", after)
            )
            for cut in cuts:
                rest = f"{before} {after[cut:]}"
                if (when := _moment(pack, rest, verb)) and words(after[:cut]):
                    what = after[:cut].strip(" ,")
                    yield Clause(
                        verb, what, when, bool(besides), on_hero, _is_sure(pack, when, rest)
                    )


def _is_sure(pack: Pack, when: Moment, text: str) -> bool:
    if when.outcome is None or when.rule.id in habits(pack).standard:
        return True
    return any(phrase(name).rest(words(text)) is not None for name in action_names(pack, when.rule))


def require_clear(pack: Pack, clause: Clause, *, hostile: bool) -> None:
    """`hostile` is for something that could as well be meant for the enemy."""
    when, known = clause.when, habits(pack)
    if not clause.sure:
        raise FixError(f"That may or may not mean {when}. If it does, name {when.rule.title}.")
    if when.rule.id in known.hit_or_miss and when.outcome is None:
        raise FixError(
            f"{when} would do that hit or miss. For a blow that lands, say it of Suffer Harm: "
            '"taking damage leaves you Dazed".'
        )
    place = f"{when.rule.id}.{when.outcome.id}" if when.outcome else when.rule.id
    if hostile and not clause.on_hero and place in known.at_foes:
        raise FixError(
            f"{capital(str(when))} would do that to the hero, and the grammar cannot do it to an "
            """enemy. If you do mean the hero, say 'you', as in "leaves you Dazed"."""
        )


def _moment(pack: Pack, text: str, verb: str) -> Moment | None:
    if verb == "start":
        return None if words(text) else Moment(pack.actions[_NEW_HERO])
    text = re.sub(r"\bnat(?:ural)? ", "", text)
    if named := moment(pack, words(text), _LINKS):
        return named
    # An outcome may be named by its results: "a 1-3 on the Dice of Fate".
    span, rest = span_in(text) or (None, "")
    said = without(words(rest), _LINKS) or words("roll")
    named = moment(pack, said, outcome=False) if span else None
    if named is None:
        return None
    return next(
        (Moment(named.rule, o) for o in named.rule.outcomes.values() if o.roll == span), None
    )


def thing_named(choices: dict[str, Any], said: list[str], ending: str = "") -> Any:
    """An entry's own name comes before another's alias."""
    found: list[Thing] = [
        thing
        for thing in choices.values()
        if any(says(f"{name} {ending}", said) for name in thing_names(thing))
    ]
    own = [thing for thing in found if says(f"{thing_names(thing)[0]} {ending}", said)]
    if len(own or found) > 1:
        raise FixError(f"That could mean {' or '.join(t.title for t in own or found)}. Say which.")
    return next(iter(own or found), None)


def effects_of(pack: Pack, when: Moment) -> list[dict[str, Any]]:
    return listed(written(pack, *when.path, "do"))
