"""Keeping what an action says of itself true when its effects change."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from rushlight.content.pack import Pack
from rushlight.workshop.packs.edits import Edit, listed
from rushlight.workshop.packs.grammar.figures import Value
from rushlight.workshop.packs.grammar.names import Moment, is_offered, written
from rushlight.workshop.packs.grammar.words import DICE
from rushlight.workshop.packs.quotes import number_word

_TERM = r"([+-]?)\s*(\w*\([^()]*\)|\w+)"
_TIMES = {"1": "once", "2": "twice", "4": "four times"}


class Goods(NamedTuple):
    """How a text speaks of what is given or taken. Ticks of a healing clock have no noun."""

    verb: str
    one: str
    many: str

    def counted(self, amount: str) -> str:
        if not self.one:
            return _TIMES.get(amount, f"{amount or 0} times")
        return f"{amount or 'no'} {self.one if amount == '1' else self.many}"


def shown(amount: Value, sign: int) -> str:
    """The size of a gain or loss in dice and digits, without the names that only a pack knows."""
    said = ""
    for mark, term in re.findall(_TERM, str(amount)):
        if re.fullmatch(rf"\(?(?:{DICE}|[1-9]\d*)\)?", term):
            said += f" - {term}" if (mark == "-") != (sign < 0) else f" + {term.strip('()')}"
    return re.sub(r"(?<=\d)\+", " + ", said).removeprefix(" + ").strip()


def retold(
    pack: Pack, when: Moment, effects: list[dict[str, Any]], goods: Goods, old: str, now: str
) -> Iterator[Edit]:
    """The new effects, with whatever they and the text say of the amount brought up to date."""
    alone = sum("say" not in each for each in effects) <= 1
    for each in effects:
        if isinstance(each.get("say"), str):
            each["say"] = _requoted(each["say"], goods, old, now, alone)
    yield Edit((*when.path, "do"), effects)
    text = written(pack, *when.path, "text")
    if not isinstance(text, str):
        return
    new = _requoted(text, goods, old, now, alone)
    if new == text and not old and now and _is_label(pack, when):
        verb = goods.verb if goods.one else "tick your healing clock"
        new = f"{text.rstrip('.')}; {verb} {goods.counted(now)}"
    if new != text:
        yield Edit((*when.path, "text"), new)


def _requoted(text: str, goods: Goods, old: str, now: str, alone: bool) -> str:
    """`alone`: there is nothing else that a bare figure could be about."""
    figure = re.escape(old or "no").replace(r"\ ", " ?")
    nouns = "|".join(map(re.escape, (goods.many, goods.one)))
    counted = rf"(?:{figure}{'|an?' * (old == '1')}) (?P<noun>{nouns})"
    ways = [counted if goods.one else re.escape(goods.counted(old))]
    ways += [figure] * (alone and old[:1].isdigit())
    for way in ways:
        found = list(re.finditer(rf"(?<![\w-]){way}(?![\w-])", text, re.IGNORECASE))
        if len(found) == 1:
            noun = found[0].groupdict().get("noun")
            spelt = Goods(goods.verb, noun, noun) if noun and goods.one == goods.many else goods
            said = spelt.counted(now) if way == ways[0] else now or "0"
            return text[: found[0].start()] + said + text[found[0].end() :]
    return text


def _is_label(pack: Pack, when: Moment) -> bool:
    return when.outcome is None and is_offered(pack, when.rule)


def with_condition(pack: Pack, when: Moment, title: str, does: str) -> Iterator[Edit]:
    """A menu warns of a condition that the choice brings."""
    text = written(pack, *when.path, "text")
    if isinstance(text, str) and _is_label(pack, when):
        before = rf"; {does.split()[0]} (?:you )?{re.escape(title)}\b[^;]*"
        yield Edit((*when.path, "text"), f"{re.sub(before, '', text).rstrip('.')}; {does}")


def commands(pack: Pack, when: Moment, count: int) -> Iterator[Edit]:
    """`eat one` is no command for a rest that now eats two."""
    say = listed(written(pack, *when.path, "say"))
    stale = {number_word(count)} if count else {"nothing", "none"}
    kept = [each for each in say if not stale & set(each.split())]
    if kept != say:
        yield Edit((*when.path, "say"), kept or None)
