"""One sentence to the commands that it means, or to a refusal that helps."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial

from rushlight.content.adventure import Clock
from rushlight.content.directions import OPPOSITE, direction
from rushlight.content.text import capital, listing
from rushlight.game.explore import improvising, rooms
from rushlight.game.explore.travel import Go
from rushlight.game.hero import creation
from rushlight.game.kernel.commands import Command
from rushlight.game.kernel.crawl import Crawl
from rushlight.game.kernel.nouns import Noun, matches, words
from rushlight.game.kernel.registry import Choice, Refused, Verb
from rushlight.game.rolls.challenges import Weigh
from rushlight.game.time import light
from rushlight.language import hints
from rushlight.language.choosing import Unclear, loosely, pick

_PRONOUNS = (("it",), ("them",), ("him",), ("her",), ("that",))
_FILLER = frozenset(
    [
        "to",
        "at",
        "on",
        "in",
        "into",
        "up",
        "down",
        "through",
        "toward",
        "towards",
        "new",
        "fresh",
        "another",
        "other",
    ]
)
_JOINS = ("with", "at", "on", "using")
_IN_BULK = ("take", "drop", "buy", "sell")
_MAX_LISTED = 24

Words = tuple[str, ...]


def parse(crawl: Crawl, text: str, choices: Sequence[Choice]) -> list[Command]:
    """Several commands only for the likes of `take all`."""
    if choice := pick(text, choices):
        return [choice.order]
    if is_naming(crawl) and text.split()[0].lower() not in ("help", "name", "sheet"):
        return [creation.GiveName(text)]
    if text.lower().startswith("weigh ") and crawl.state.phase in ("fight", "threat", "crawl"):
        return [Weigh(parse(crawl, re.sub(r"(?i)^(weigh +)+", "", text), choices)[0])]
    if (heading := direction(text.rstrip(".!"))) in OPPOSITE:
        return fill(crawl, crawl.registry.verbs["go"], heading)
    if _restates(crawl, text):
        return parse(crawl, "", choices)
    refusal = None
    for verb, rest in verbs_in(crawl, text):
        if verb.name == "try" and (plain := _plainly(crawl, rest, choices)):
            return plain
        if verb.text and (close := loosely(text, choices, whole=True)):
            return [close.order]
        try:
            return fill(crawl, verb, rest)
        except Unclear:
            raise
        except Refused as refused:
            refusal = refusal or refused
            if crawl.state.phase in verb.phases:
                # The verb is right and the thing is not, so no guess at a like command will do.
                choices = [choice for choice in choices if choice.order.tag != verb.name]
    return _last_resort(crawl, text, choices, refusal)


def _restates(crawl: Crawl, text: str) -> bool:
    """Whether the player names again the attempt whose stakes are before them."""
    challenge = crawl.state.challenge
    title = words(challenge.title) if challenge and crawl.state.phase == "stakes" else ()
    return words(text)[:1] == title[:1] and set(words(text)) <= set(title)


def _plainly(crawl: Crawl, attempt: str, choices: Sequence[Choice]) -> list[Command]:
    """`try to open the chest` is just that, where it is on offer."""
    attempt = re.sub(r"(?i)^to ", "", attempt)
    if attempt and not attempt.isdigit() and not improvising.aim(crawl, attempt)[1]:
        with suppress(Refused):
            for verb, rest in verbs_in(crawl, attempt):
                if verb.nouns and (commands := fill(crawl, verb, rest)):
                    return commands * any(choice.order.ids == commands[0].ids for choice in choices)
        if choice := pick(attempt, choices):
            return [choice.order]
    return []


def _last_resort(
    crawl: Crawl, text: str, choices: Sequence[Choice], refusal: Refused | None
) -> list[Command]:
    if close := loosely(text, choices):
        return [close.order]
    deed, targets = improvising.aim(crawl, text)
    # Only a word such as "slow" is taken to mean a clock, whose name may hold anything.
    meant = [
        each for each in targets if isinstance(each, Clock) != bool(improvising.DEEDS.get(deed))
    ]
    if deed == words(text)[0] and meant:
        return [improvising.Improvise(text)]

    for way in rooms.known_ways(crawl):
        if words(way.direction) == words(text):
            return [Go(way.direction)]
    raise refusal or hints.not_understood(crawl, text, choices, partial(_is_a_command, crawl))


def could_mean(crawl: Crawl, verb: Verb, command: Command, choices: Sequence[Choice]) -> bool:
    """Whether some typed line would parse to this command now."""
    about = command.ids[1:]
    if (count := getattr(command, "count", 1)) != 1:
        about = about[:1] if count > 1 else ()
    if any(choice.order.ids == command.ids for choice in choices):
        return True
    if verb.vouched:
        return True
    if verb.text or not verb.nouns:
        return bool(verb.words) and len(about) <= verb.text
    scopes = (verb.nouns, verb.tools)[: len(about)]
    return 0 < len(about) <= 2 and all(
        scope and any(each.id == id for each in scope(crawl))
        for id, scope in zip(about, scopes, strict=True)
    )


def is_naming(crawl: Crawl) -> bool:
    return crawl.state.phase == "creation" and creation.asking(crawl) == "name"


def verbs_in(crawl: Crawl, text: str) -> Iterator[tuple[Verb, str]]:
    """Each verb that the text could start with, the longest first, and the rest of the text."""
    parts = text.split(" ", 4)
    for size in range(min(4, len(parts)), 0, -1):
        start = " ".join(parts[:size]).lower()
        for verb in crawl.registry.verbs.values():
            if start in verb.words or start.rstrip(".!?") in verb.words:
                yield verb, " ".join(parts[size:])


def fill(crawl: Crawl, verb: Verb, rest: str) -> list[Command]:
    if crawl.state.phase not in verb.phases:
        raise Refused(crawl.rules.wording.not_now(crawl, verb))
    if verb.text:
        return [verb.of(rest)]
    said = words(rest)
    if verb.nouns is None:
        if said:
            raise Refused(f"'{verb.words[0]}' goes by itself. To look closely, 'examine' a thing.")
        return [verb.of()]
    nouns = verb.nouns(crawl)
    if verb.name == "go" and (heading := direction(" ".join(said))) in OPPOSITE:
        return [Go(heading)]
    if verb.name == "go" and said[:1] in (("past",), ("by",), ("away",)):
        onward = [each for each in nouns if ("back" in each.aliases) == (said[0] == "away")]
        said, nouns = (), onward or nouns
    if verb.name in _IN_BULK and (several := _several(crawl, verb, said, nouns)):
        return several
    join = next((n for n, word in enumerate(said) if word in _JOINS), None)
    if verb.tools and join is not None and not matches(said, nouns):
        tool = _one(crawl, verb, said[join + 1 :], verb.tools(crawl), None)
        return [verb.of(_one(crawl, verb, said[:join], nouns, (tool,)), tool)]
    return [verb.of(_one(crawl, verb, said, nouns, ()))]


def _named(said: Words, nouns: Sequence[Noun]) -> bool:
    return any(said == words(name) for n in nouns for name in (n.id, n.name, *n.aliases))


def _several(crawl: Crawl, verb: Verb, said: Words, nouns: Sequence[Noun]) -> list[Command]:
    """`all`, `all but the rope` or `3 torches`, unless that is some one thing's name."""
    if not said or _named(said, nouns):
        return []
    if said[0].isascii() and said[0].isdigit() and said[1:] and not matches(said, nouns):
        if len(said[0]) > 2 or not int(said[0]):
            raise Refused("Give a number from 1 to 99.")
        return [verb.of(_one(crawl, verb, said[1:], nouns, ()))] * int(said[0])
    if said[0] not in ("all", "everything") or verb.name not in ("take", "drop"):
        return []
    held = crawl.state.items
    carried = [id for id in sorted(held) for _ in range(held[id])]
    ids = rooms.within_reach(crawl) if verb.name == "take" else carried
    if said[1:]:
        sparing = said[1] in ("but", "except")
        named = said[1 + sparing :]
        if not (found := {each.id for each in matches(named, nouns)}):
            raise hints.missing(crawl, verb, " ".join(named), nouns, tool=False)
        ids = [id for id in ids if (id in found) != sparing]
    if not ids:
        raise Refused(f"There is nothing to {verb.name}{_dark(crawl)}.")
    if crawl.state.stance:
        return [verb.of(id) for id in ids]
    return [verb.of(id, count) for id, count in Counter(ids).items()]


def _dark(crawl: Crawl) -> str:
    return " that you can find in the dark" * light.is_dark(crawl)


def _one(crawl: Crawl, verb: Verb, said: Words, nouns: Sequence[Noun], more: Words | None) -> str:
    """The id of the one noun meant. `more` completes the command, or is None for a tool."""
    if not said:
        found = list({each.kin or each.id: each for each in reversed(nouns)}.values())[::-1]
        if verb.name in ("light", "swap", "first_aid"):
            found = found[:1]
        if not found:
            raise Refused(f"There is nothing to {verb.words[0]} here{_dark(crawl)}.")
    elif said in _PRONOUNS and not _named(said, nouns):
        it = crawl.state.it.rpartition(":")[2]
        found = [each for each in nouns if each.id.rpartition(":")[2] == it][:1]
        found = found or list(nouns) * (len(nouns) == 1)
        if not found:
            raise Refused(f"It is not clear what '{said[0]}' means here. Give its name.")
    else:
        found = matches(said, nouns)
        if not found and said[0] in _FILLER and said[1:]:
            found = matches(said[1:], nouns)
        if not found:
            raise hints.missing(crawl, verb, " ".join(said), nouns, tool=more is None)
    if len(found) == 1:
        return found[0].id
    if more is None:
        raise Refused(f"Say which: {listing([each.name for each in found], 'or')}.")
    raise _which(verb, found[:_MAX_LISTED], more, asked=bool(said))


def _which(verb: Verb, found: list[Noun], more: Words, *, asked: bool) -> Unclear:
    word, names = verb.words[0], [each.name for each in found]
    answers = []
    for each in found:
        name = each.name if names.count(each.name) == 1 else f"{each.name} ({each.id})"
        command = " ".join([word, each.id, *(f"with {tool}" for tool in more)])
        answers.append((each, Choice(command, f"{capital(word)} {name}", verb.of(each.id, *more))))
    question = (
        "Which do you mean" if asked else f"{capital(word)} {'where' if word == 'go' else 'what'}"
    )
    return Unclear(f"{question}: {listing(list(dict.fromkeys(names)), 'or')}?", answers)


def _is_a_command(crawl: Crawl, text: str) -> bool:
    for verb, rest in verbs_in(crawl, text):
        with suppress(Refused):
            return bool(fill(crawl, verb, rest))
    return False
