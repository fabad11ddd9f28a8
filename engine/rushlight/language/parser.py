"""One sentence to the commands that it means, or to a refusal that helps."""

import re
from collections.abc import Iterator, Sequence

from rushlight.content.directions import OPPOSITE, direction
from rushlight.content.text import capital, closest, listing
from rushlight.game import creation, improvising, light, looking, rooms
from rushlight.game.crawl import Crawl
from rushlight.game.nouns import Noun, matches, words
from rushlight.game.playbook import Choice, Refused, Verb
from rushlight.game.state import Command

_PRONOUNS = (("it",), ("them",), ("him",), ("her",), ("that",))
_PREPOSITIONS = ("to", "at", "on", "in", "into", "up", "through", "toward", "towards", "down")
_JOINS = ("with", "at", "on", "using")
_MAX_LISTED = 24


class NotUnderstood(Refused):
    pass


class Unclear(Refused):
    """A question. Each of its answers is a command that works."""

    def __init__(self, question: str, answers: list[tuple[Noun, Choice]]) -> None:
        super().__init__(question)
        self.answers = answers


def pick(text: str, choices: Sequence[Choice]) -> Choice | None:
    """The choice that the text names outright: by Enter, number, command or phrase."""
    listed = [choice for choice in choices if choice.listed]
    if not text:
        default = next((choice for choice in listed if choice.default), None)
        if default is None:
            raise Refused("Type the number of a choice, or what you want to do. 'help' explains.")
        return default
    if text.isascii() and text.isdigit():
        if len(text) > 4 or not 1 <= int(text) <= len(listed):
            raise Refused(f"There is no choice {text[:20]}: they go up to {len(listed)}.")
        return listed[int(text) - 1]
    said = words(text)
    by_command = (choice for choice in choices if words(choice.command) == said)
    by_phrase = (choice for choice in choices if any(words(p) == said for p in choice.phrases))
    return next(by_command, None) or next(by_phrase, None)


def parse(crawl: Crawl, text: str, choices: Sequence[Choice]) -> list[Command]:
    """Several commands only for the likes of `take all`."""
    if choice := pick(text, choices):
        return [choice.order]
    if is_naming(crawl) and text.split()[0].lower() not in ("help", "name", "sheet"):
        return [("name", text)]
    if text.lower().startswith("weigh ") and crawl.state.phase in ("fight", "threat", "crawl"):
        return [("weigh", *parse(crawl, re.sub(r"(?i)^(weigh +)+", "", text), choices)[0])]
    if (heading := direction(text.rstrip(".!"))) in OPPOSITE:
        return fill(crawl, crawl.playbook.verbs["go"], heading)
    refusal = None
    for verb, rest in verbs_in(crawl, text):
        if verb.text and (close := _loosely(text, choices, whole=True)):
            return [close.order]
        try:
            return fill(crawl, verb, rest)
        except Unclear:
            raise
        except Refused as refused:
            refusal = refusal or refused
    return _last_resort(crawl, text, choices, refusal)


def _last_resort(
    crawl: Crawl, text: str, choices: Sequence[Choice], refusal: Refused | None
) -> list[Command]:
    if close := _loosely(text, choices):
        return [close.order]
    if words(text)[0] in improvising.DEEDS and improvising.aim(crawl, text)[1]:
        return [("try", text)]

    for way in rooms.known_ways(crawl):
        if words(way.direction) == words(text):
            return [("go", way.direction)]
    raise refusal or _not_understood(crawl, text, choices)


def could_mean(crawl: Crawl, verb: Verb, command: Command, choices: Sequence[Choice]) -> bool:
    """Whether some typed line would parse to this command now."""
    about = command[1:]
    if any(choice.order == command for choice in choices):
        return True
    if verb.text or not verb.nouns:
        return bool(verb.words) and len(about) == verb.text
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
        for verb in crawl.playbook.verbs.values():
            if start in verb.words or start.rstrip(".!?") in verb.words:
                yield verb, " ".join(parts[size:])


def fill(crawl: Crawl, verb: Verb, rest: str) -> list[Command]:
    if crawl.state.phase not in verb.phases:
        raise Refused(crawl.rules.not_now(crawl, verb))
    if verb.text:
        return [(verb.name, rest)]
    said = words(rest)
    if verb.nouns is None:
        if said:
            raise Refused(f"'{verb.words[0]}' goes by itself. To look closely, 'examine' a thing.")
        return [(verb.name,)]
    nouns = verb.nouns(crawl)
    if verb.name == "go" and (heading := direction(" ".join(said))) in OPPOSITE:
        return [("go", heading)]
    everything = said == ("everything",) or (said == ("all",) and not _named(said, nouns))
    if everything and verb.name in ("take", "drop"):
        return _all(crawl, verb)
    join = next((n for n, word in enumerate(said) if word in _JOINS), None)
    if verb.tools and join is not None and not matches(said, nouns):
        tool = _one(crawl, verb, said[join + 1 :], verb.tools(crawl), None)
        return [(verb.name, _one(crawl, verb, said[:join], nouns, (tool,)), tool)]
    return [(verb.name, _one(crawl, verb, said, nouns, ()))]


def _named(said: tuple[str, ...], nouns: Sequence[Noun]) -> bool:
    return any(said == words(name) for n in nouns for name in (n.id, n.name, *n.aliases))


def _all(crawl: Crawl, verb: Verb) -> list[Command]:
    held = crawl.state.items
    ids = (
        rooms.within_reach(crawl)
        if verb.name == "take"
        else [i for i in sorted(held) for _ in range(held[i])]
    )
    if not ids:
        raise Refused(f"There is nothing to {verb.name}{_dark(crawl)}.")
    return [(verb.name, id) for id in ids]


def _dark(crawl: Crawl) -> str:
    return " that you can find in the dark" * light.is_dark(crawl)


def _one(
    crawl: Crawl, verb: Verb, said: tuple[str, ...], nouns: Sequence[Noun], more: Command | None
) -> str:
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
        if not found:
            raise Refused(f"It is not clear what '{said[0]}' means here. Give its name.")
    else:
        found = matches(said, nouns)
        if not found and said[0] in _PREPOSITIONS and said[1:]:
            found = matches(said[1:], nouns)
        if not found:
            raise _missing(crawl, verb, " ".join(said), nouns, tool=more is None)
    if len(found) == 1:
        return found[0].id
    if more is None:
        raise Refused(f"Say which: {listing([each.name for each in found], 'or')}.")
    raise _which(verb, found[:_MAX_LISTED], more, asked=bool(said))


def _which(verb: Verb, found: list[Noun], more: Command, *, asked: bool) -> Unclear:
    word, names = verb.words[0], [each.name for each in found]
    answers = []
    for each in found:
        name = each.name if names.count(each.name) == 1 else f"{each.name} ({each.id})"
        command = " ".join([word, each.id, *(f"with {tool}" for tool in more)])
        answers.append(
            (each, Choice(command, f"{capital(word)} {name}", (verb.name, each.id, *more)))
        )
    question = (
        "Which do you mean" if asked else f"{capital(word)} {'where' if word == 'go' else 'what'}"
    )
    return Unclear(f"{question}: {listing(list(dict.fromkeys(names)), 'or')}?", answers)


def _missing(crawl: Crawl, verb: Verb, name: str, nouns: Sequence[Noun], *, tool: bool) -> Refused:
    if verb.name == "take":
        if light.is_dark(crawl):
            return Refused("It is too dark to find anything that you did not drop yourself.")
        if seen := matches(words(name), looking.in_sight(crawl)):
            carried = seen[0].id.startswith("item:")
            return Refused(
                "You have that already." if carried else "That is not something you can take."
            )
    known = [part for each in nouns for n in (each.name, *each.aliases) for part in (n, *n.split())]
    near = closest(name, filter(None, known), 0.72)
    message = "There is no '{}' at hand." if tool else verb.missing
    return Refused(message.format(name[:40]) + (f" Did you mean '{near}'?" if near else ""))


def _loosely(text: str, choices: Sequence[Choice], *, whole: bool = False) -> Choice | None:
    """The one choice whose phrase starts the same way, and holds the words or is held in them.

    With `whole`, the text must hold all of the phrase.
    """
    said, found = words(text), {}
    for choice in choices:
        if whole and choice.order[0] != "act":
            continue
        phrases = [words(phrase) for phrase in (choice.command, *choice.phrases)]
        known = {word for phrase in (*phrases, words(choice.label)) for word in phrase}
        starts = [phrase for phrase in phrases if phrase[:1] == said[:1]]
        within = any(len(phrase) > 1 and set(phrase) <= set(said) for phrase in starts)
        if within or (starts and not whole and known.issuperset(said)):
            found[choice.order] = choice
    if len(found) > 1 and not whole:
        answers = [(Noun(c.command, c.label), c) for c in found.values() if c.listed]
        if len(answers) > 1:
            raise Unclear("Which do you mean?", answers)
    return next(iter(found.values())) if len(found) == 1 else None


def _not_understood(crawl: Crawl, text: str, choices: Sequence[Choice]) -> Refused:
    first, _, rest = text.partition(" ")
    phrases = [p for choice in choices if choice.listed for p in (choice.command, *choice.phrases)]
    verbs = [verb for verb in crawl.playbook.verbs.values() if crawl.state.phase in verb.phases]
    known = [w for verb in verbs for w in verb.words if len(w) > 1 and w[0] != "@"]
    near = closest(text, [*phrases, *OPPOSITE, "undo", "again", "quit"], 0.75)
    if not near and (word := closest(first, known, 0.7)):
        near = f"{word} {rest[:40]}".strip()
        near = near if any(_fills(crawl, *each) for each in verbs_in(crawl, near)) else None
    if near and near.lower() != text.lower():
        hint = f"Did you mean '{near}'?"
    elif first.lower() in improvising.DEEDS and crawl.playbook.verbs["try"] in verbs:
        hint = f"To improvise it, type 'try {text[:40]}'."
    else:
        example = next((f", such as '{c.command}'," for c in choices if c.listed), "")
        hint = f"Pick one of the choices{example} or type 'help'."
    return NotUnderstood(f"I do not understand '{text[:60]}'. {hint}")


def _fills(crawl: Crawl, verb: Verb, rest: str) -> bool:
    try:
        return bool(fill(crawl, verb, rest))
    except Refused as refused:
        return isinstance(refused, Unclear)
