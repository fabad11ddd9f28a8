"""The built-in compiler: table talk to a change, with no service to call.

It never guesses. A reading counts only if it accounts for every word of the sentence that means
something, so a clause that it cannot follow refuses the whole, and is not quietly dropped.
"""

import re

from rushlight.content.pack import Pack
from rushlight.workshop.packs.edits import Change, FixError
from rushlight.workshop.packs.grammar import conditions, criticals, effects, numbers, rolls, saves
from rushlight.workshop.packs.grammar.words import plain
from rushlight.workshop.packs.procedures import habits

MAX_WORDS = 60

_KINDS = (
    conditions.add_condition,
    criticals.change_critical,
    numbers.set_number,
    saves.remove_save,
    saves.give_save,
    rolls.change_dice,
    rolls.change_band,
    effects.change_effect,
)
_DENIAL = (
    r"n't\b|\b(?:not(?! (?:an? )?\d*d?\d+(?: \w+)?$)|no|never|cannot|dont|without|unless|except)\b"
)
_JOINS = r"[;.,] (?:and |but |then |also )?| (?:and|but|then|while) (?:also )?"


def compile_fix(pack: Pack, said: str) -> Change:
    """Raises FixError, which says what was not understood and what would be."""
    text = plain(said)
    if len(text.split()) > MAX_WORDS:
        raise _refusal(pack, f"The grammar reads one sentence of up to {MAX_WORDS} words.")
    if text.endswith("?"):
        raise _refusal(pack, "That is a question. Say the rule as it should be.")
    if re.search(_DENIAL, text) and not criticals.undoes_critical(text):
        raise _refusal(
            pack,
            "The grammar cannot follow a denial or an exception. Say what should happen instead, "
            "or take an earlier fix back with `rules revert`.",
        )
    reasons: list[FixError] = []
    if change := _read(pack, text, reasons):
        return change
    for join in re.finditer(_JOINS, text):
        first, second = text[: join.start()], text[join.end() :]
        if _read(pack, first, []) and _read(pack, second, []):
            raise FixError(f'That is two changes. Make one at a time: "{first}", then "{second}".')
    if reasons:
        raise reasons[0]
    raise _refusal(pack, f"The grammar cannot compile that. {numbers.near_misses(pack, text)}")


def _read(pack: Pack, text: str, reasons: list[FixError]) -> Change | None:
    for kind in _KINDS:
        try:
            if change := kind(pack, text):
                return change
        except FixError as reason:
            reasons.append(reason)
    return None


def _refusal(pack: Pack, why: str) -> FixError:
    examples = (f'  "{example}"' for example in habits(pack).examples)
    return FixError("\n".join([why.strip(), "It can compile sentences such as:", *examples]))
