"""What the parser knows while it reads one sentence."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from typing import TYPE_CHECKING

from msgspec import structs

from rushlight.content.text import capital, listing
from rushlight.game.aids import gestures, mentions
from rushlight.game.company import orders
from rushlight.game.explore import looking, responses
from rushlight.game.items.handing import Hand
from rushlight.game.items.handling import UnpackOddment
from rushlight.game.kernel.commands import Command
from rushlight.game.kernel.crawl import Crawl
from rushlight.game.kernel.machine import HERO_TURN
from rushlight.game.kernel.nouns import Noun, Words, spellings
from rushlight.game.kernel.registry import Choice, Refused
from rushlight.language.choosing import Answer, Guess, Meaning, Unclear, is_secret, offered

if TYPE_CHECKING:
    from rushlight.language.paraphrase import Likeness

MOST_ANSWERS = 12
MOST_TRIALS = 16
_MOST_TRIED = 4
_FIGURES = re.compile(r" \(.*|: .*")


class Situation:
    def __init__(
        self, crawl: Crawl, choices: Sequence[Choice], it: str = "", lately: Sequence[str] = ()
    ) -> None:
        self.crawl = crawl
        self.choices = choices
        self.listed = [c for c in choices if not is_secret(c) and c.order.tag != "unfold"]
        """The deeds that the player can read of, folded away or not."""
        self.it = (it or crawl.state.it).split()
        """The ids of what was last named."""
        self.loose = False
        """Some word was passed over, so the player is shown what was understood."""
        self.doubtful = False
        """It may not be what they meant, so they are asked."""
        self.guesses = 0
        """How many sentences have needed a second reading, which is the costly part."""
        self.likenesses: dict[Words, list[Likeness]] = {}
        self._lately = lately

    @cached_property
    def sight(self) -> list[Noun]:
        return looking.in_sight(self.crawl)

    @cached_property
    def targets(self) -> dict[str, responses.Target]:
        return responses.targets(self.crawl)

    @cached_property
    def names(self) -> frozenset[str]:
        """Every word of the name of something in sight."""
        return frozenset().union(*(spellings(each)[1] for each in self.sight))

    @cached_property
    def prose(self) -> list[Words]:
        """The stems of each sentence that describes the room."""
        return [each.stems for each in self._described]

    @cached_property
    def _described(self) -> list[mentions.Sentence]:
        return mentions.of_room(self.crawl)

    @cached_property
    def room_stems(self) -> frozenset[str]:
        return frozenset().union(*self.prose)

    @cached_property
    def told(self) -> list[mentions.Sentence]:
        """Those, and every other that the player has had the chance to read here."""
        rest = [*mentions.split(self._lately), *mentions.of_the_rest(self.crawl)]
        labels = (
            "{}" + gist(each).partition(" ")[2] for each in self.listed if each.order.tag == "act"
        )
        return list(dict.fromkeys((*self._described, *rest, *mentions.split(labels))))

    @cached_property
    def told_stems(self) -> frozenset[str]:
        return frozenset().union(*(each.stems for each in self.told))

    def of_kind(self, *kinds: str) -> list[Noun]:
        return [each for each in self.sight if each.id.partition(":")[0] in kinds]

    def choice_for(self, command: Command) -> Choice | None:
        ids = command.ids
        return next((c for c in self.listed if c.order.tag == ids[0] and c.order.ids == ids), None)

    def is_hidden(self, command: Command) -> bool:
        """It is unlisted, so no guess may stumble on it."""
        return any(is_secret(each) and each.order.ids == command.ids for each in self.choices)

    @contextmanager
    def supposing(self) -> Iterator[None]:
        """Whatever is done within is put back, and takes none of the player's own dice."""
        crawl = self.crawl
        mark, source = crawl.bookmark(), crawl.roller.source
        crawl.roller.source = None
        try:
            yield
        finally:
            crawl.return_to(mark)
            crawl.roller.source = source

    def refusal(self, commands: Sequence[Command]) -> Refused | None:
        """Why they would be refused, if they would. Of a long list only the start is tried."""
        with self.supposing():
            try:
                for n, command in enumerate(commands[:_MOST_TRIED]):
                    if not n or self.crawl.state.phase in (*HERO_TURN, "town"):
                        self.crawl.perform(command)
            except Refused as refused:
                return refused
        return None

    def works(self, *commands: Command) -> bool:
        return self.refusal(commands) is None

    def answer(self, meaning: Meaning, noun: Noun | None = None) -> Answer:
        """As the menu words it, where it is on the menu."""
        first = meaning.commands[0]
        typed = self.typed(first)
        choice = self.choice_for(first) or Choice(typed, capital(self.phrase(first)), first)
        if meaning.commands[1:]:
            whole = " and ".join(dict.fromkeys(map(self.typed, meaning.commands[:MOST_ANSWERS])))
            choice = Choice(whole, capital(self.phrases(meaning.commands)), first)
        choice = structs.replace(choice, default=False, phrases=(), listed=True)
        return Answer(noun or offered(choice).noun, choice, meaning)

    def confirm(self, meaning: Meaning, lead: str = "") -> Unclear:
        answer = self.answer(meaning)
        rest = f", and then '{meaning.rest[:60]}'" if meaning.rest else ""
        question = f"{lead or 'Do you mean this?'} {capital(answer.choice.label)}{rest}. Yes or no?"
        asked = (Unclear if lead else Guess)(question, [answer])
        asked.preface = lead
        return asked

    def gesture(self, typed: Words, verb: str, thing: Noun) -> Answer:
        command = gestures.Gesture(verb, thing.id)
        line = f"{' '.join(typed)} {_named(thing)}"
        return Answer(thing, Choice(line, capital(line), command), Meaning([command]))

    def among(
        self,
        question: str,
        choices: Sequence[Choice],
        lead: str = "",
        kind: type[Unclear] = Unclear,
    ) -> Unclear:
        shown = choices[:MOST_ANSWERS]
        answers = [self.answer(Meaning([choice.order])) for choice in shown]
        names = [gist(each) for each in shown]
        if len(set(names)) < len(names):
            names = [each.label for each in shown]
        return kind(f"{question} {listing(names, 'or')}?", answers, lead)

    def phrases(self, commands: Sequence[Command]) -> str:
        return listing(list(dict.fromkeys(map(self.phrase, commands[:MOST_ANSWERS]))))

    def phrase(self, command: Command) -> str:
        """A command in the player's terms."""
        verb, choice = self.crawl.registry.verbs[command.tag], self.choice_for(command)
        if choice and not verb.nouns:
            return gist(choice)
        return self.typed(command, articles=True)

    def typed(self, command: Command, *, articles: bool = False) -> str:
        crawl, verb = self.crawl, self.crawl.registry.verbs[command.tag]
        tag, *about = command.ids
        if crawl.state.party and (order := orders.as_typed(crawl, command)):
            return order
        if isinstance(command, Hand):
            item, target, how = crawl.world.items[command.item].the, command.target, command.how
            name = next((n.the or n.name for n in self.sight if n.id == target), "it")
            return f"{how} {item} {_JOINS.get(how, 'on')} {name}"
        if isinstance(command, UnpackOddment):
            return f"unpack {command.name}"
        if isinstance(command, gestures.Gesture):
            return f"{command.verb} {gestures.called(crawl, command.what) if command.what else ''}"
        if not verb.words and (choice := self.choice_for(command)):
            return choice.command
        parts = [verb.words[0] if verb.words else tag.replace("_", " ")]
        if verb.ordered:
            parts[:0] = [f"{crawl.world.companions[about.pop(0)].title},"]
        unseen = tag == "buy" and not self.choice_for(command)
        if (count := getattr(command, "count", 1)) > 1 or unseen:
            return " ".join([*parts, crawl.world.items[about[0]].some(count)])
        if tag == "try" and articles and not about[0].startswith("to "):
            parts.append("to")
        if verb.text:
            return " ".join([*parts, *about])
        joins = ("", "at " if tag in ("cast", "throw") else "with ")
        for id, scope, join in zip(about, (verb.nouns, verb.tools), joins, strict=False):
            if scope and (each := next((n for n in scope(crawl) if n.id == id), None)):
                parts.append(join + (each.the if articles and each.the else _named(each)))
        return " ".join(parts)


Understand = Callable[[Situation, Words], Meaning]
_JOINS = {"put": "in", "give": "to", "show": "to", "throw": "at"}


def _named(each: Noun) -> str:
    heading = each.id.removeprefix("way:")
    return each.name if heading in (each.id, each.name) else f"{each.name} ({heading})"


def gist(choice: Choice) -> str:
    """A label without its costs and odds."""
    return _FIGURES.sub("", choice.label) or choice.label


def bare(id: str) -> str:
    """A thing's id without its kind."""
    return id.rpartition(":")[2]
