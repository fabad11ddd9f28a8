"""Plainer sentences that a sentence might come to, the likeliest first."""

from collections.abc import Iterator

from rushlight.game.kernel.nouns import Words
from rushlight.game.kernel.registry import Refused
from rushlight.language import enquiries, offers, senses, things
from rushlight.language.choosing import Meaning, Unclear
from rushlight.language.grammar import among, content, grammar, without_lead_in
from rushlight.language.situation import Situation, Understand

_MOST_SORTS = 2
_MOST_REWORDINGS = 5
_NOT_BLOWS = (["take"], ["drop"], ["give"], ["examine"], ["rub"], ["mend"])


def reworded(at: Situation, said: Words, understand: Understand) -> Meaning | None:
    """The first plainer sentence that comes to a deed is offered. Failing that, a stock answer."""
    stock = None
    for plain in [*_with_a_spell(at, said), *with_a_weapon(at, said), *plainer(said)][
        :_MOST_REWORDINGS
    ]:
        try:
            meaning = understand(at, plain)
        except Unclear as unclear:
            named = content(plain)[1:] or not unclear.answers[1:]
            orders = [each.choice.order for each in unclear.answers]
            if named and not any(at.is_hidden(each) or each.tag == "gesture" for each in orders):
                raise
            continue
        except Refused:
            continue
        commands = meaning.commands
        if not commands or any(map(at.is_hidden, commands)):
            continue
        if commands[0].tag == "gesture":
            # A verb of several sorts would get the answer for the wrong one.
            sure = plain[0] in said or len(senses.deed(said)[0]) < 2
            stock = stock or (meaning if sure else None)
        elif at.works(*commands):
            if all(enquiries.is_free(at, each) for each in commands):
                if len(plain) == 1 < len(content(said)):
                    continue
                return meaning._replace(shown=meaning.shown or " ".join(plain))
            raise at.confirm(meaning)
    return stock


def _with_a_spell(at: Situation, said: Words) -> list[Words]:
    """`blast the boar with cinder`, `hoarfrost the second dog`."""
    named = [word for word in content(said)[:8] if things.is_name((word,), offers.spells(at))]
    if not named or said[0] == "cast":
        return []
    target = things.core(said[1:]) if named[0] not in things.core(said[1:]) else ()
    return [("cast", named[0], "at", *target)] * bool(target) + [("cast", named[0])]


def with_a_weapon(at: Situation, said: Words) -> list[Words]:
    """`crowbar to the face`, `let it have the axe`."""
    tools = at.crawl.registry.verbs["attack"].tools
    if at.crawl.state.phase != "fight" or not tools or senses.deed(said)[0][:1] in _NOT_BLOWS:
        return []
    named = [word for word in content(said)[:6] if things.is_name((word,), tools(at.crawl))]
    return [("attack", "it", "with", word) for word in named[:1]]


def plainer(said: Words) -> list[Words]:
    found = dict.fromkeys(_unwrapped(said))
    clauses = [each for part in _clauses(said) if (each := without_lead_in(part))]
    for clause in clauses:
        found |= dict.fromkeys((clause, *_unwrapped(clause)))
    for clause in list(found):
        sorts, size = senses.deed(clause)
        found |= dict.fromkeys((sort, *clause[size:]) for sort in sorts[:_MOST_SORTS])
    return [each for each in found if each != said]


def _clauses(said: Words) -> Iterator[Words]:
    """Without its purpose or manner, as it is, and then from each later verb on."""
    for n in range(1, len(said)):
        purpose = said[n] == "to" and said[n + 1 :] and senses.deed(said[n + 1 :])[1]
        if purpose or grammar().opening(said[n:], "asides"):
            yield said[:n]
            break
    yield said
    for n in range(1, len(said)):
        if said[n - 1] in among("before_a_deed") and senses.deed(without_lead_in(said[n:]))[1]:
            yield said[n:]


def _unwrapped(said: Words) -> Iterator[Words]:
    """`keep digging` is `dig`, and `give the door a kick` is `kick the door`."""
    if said[0] in among("light_verbs") and said[1:]:
        rest = said[1:] if said[1] not in ("to", "on", "and") else said[2:]
        rest = tuple(word for word in rest if word not in among("degrees"))
        noun = rest[1:] and senses.other_names(rest[0]) and senses.deed(rest)[1] < 2
        if rest and not noun and senses.deed(rest)[1]:
            yield (senses.base(rest[0]) or rest[0], *rest[1:])
        if rest[1:] and said[0] == "give" and (verb := senses.base(rest[-1])):
            yield (verb, *rest[:-1])
    elif (verb := senses.base(said[0])) and verb != said[0]:
        yield (verb, *said[1:])
    # `use the knife to cut the rope`
    if said[0] in ("use", "using", "with") and (n := _later_verb(said)):
        tool = content(said[1:n])
        yield (*said[n:], "with", *tool)
        yield said[n:]


def _later_verb(said: Words) -> int:
    starts = (n for n in range(2, len(said)) if said[n - 1] in ("to", "i", "and"))
    return next((n for n in starts if senses.deed(said[n:])[1]), 0)
