"""The solo player's own tools: the Dice of Fate, prompts, dice, notes and clocks.

None takes game time, and their dice have streams of their own, so none can alter a later roll.
"""

import re

from msgspec import structs

from rushlight.content.text import capital, listing, suggest
from rushlight.dice import notation
from rushlight.game import story
from rushlight.game.kernel.commands import Command
from rushlight.game.kernel.crawl import Crawl
from rushlight.game.kernel.lines import clock_line
from rushlight.game.kernel.registry import Refused, Registry
from rushlight.game.kernel.state import OwnClock
from rushlight.game.kernel.throws import shown
from rushlight.game.rolls import rulebook
from rushlight.game.time import clocks

registry = Registry()

MAX_CLOCKS = 20
_LIKELIHOOD = {"very likely": 2, "likely": 1, "very unlikely": -2, "unlikely": -1}
_RATINGS = ("zero", "one", "two", "three", "four", "five")
_TIER = re.compile(rf"(?i)(?:tier|rating) ?(?:([0-9])|({'|'.join(_RATINGS)}))\b[:,]? *")
_ADVANTAGE = re.compile(r"^([+-]\d)d?(?:\s|$)|\s([+-]\d)d?$")


def _rated(crawl: Crawl, question: str) -> tuple[int, str]:
    """A Tier or a Skill named first stands in for the one die of plain chance."""
    if found := _TIER.match(question):
        rating = int(found[1]) if found[1] else _RATINGS.index(found[2].lower())
        return rating - 1, question[found.end() :]
    for skill in crawl.pack.skills.values():
        for name in (skill.title, skill.id):
            if found := re.match(rf"(?i){re.escape(name)}[:,]? +(?=\S)", question):
                return crawl.state.skills.get(skill.id, 0) - 1, question[found.end() :]
    return 0, question


@registry.verb(
    "ask",
    words=("ask", "fate", "oracle"),
    text=True,
    aside=True,
    help="put a question to the Dice of Fate: 'ask +1 is it dry?', 'ask tier 3 does he see?'",
)
class Ask(Command, frozen=True):
    question: str

    def run(self, crawl: Crawl) -> None:
        question = self.question
        if re.match(r"(\S+ ){0,2}about ", question.lower()) and not question.endswith("?"):
            if crawl.state.talking:
                raise Refused("They have nothing to say about that.")
            raise Refused("To ask someone about something, 'talk to' them first.")
        dice, question = _rated(crawl, question)
        if found := _ADVANTAGE.search(question):
            dice, question = dice + int(found[1] or found[2]), _ADVANTAGE.sub("", question)
        elif word := next((w for w in _LIKELIHOOD if question.lower().startswith(f"{w} ")), None):
            dice, question = dice + _LIKELIHOOD[word], question[len(word) :]
        crawl.tell(capital(question.strip()), "speech")
        rulebook.perform(crawl, "dice-of-fate", purpose="own:fate", amount=dice)


@registry.verb(
    "inspire",
    words=("inspire", "prompt", "inspiration"),
    text=True,
    aside=True,
    help="draw a prompt: 'inspire', or 'inspire twist'",
)
class Inspire(Command, frozen=True):
    which: str

    def run(self, crawl: Crawl) -> None:
        tables = {id: table for id, table in crawl.world.tables.items() if table.inspiration}
        drawn = []
        for id in self.which.lower().split()[:10] or [
            id for id in ("deed", "subject", "detail") if id in tables
        ]:
            if id not in tables:
                raise Refused(f"There is no table '{id}'. Draw from {listing(list(tables), 'or')}.")
            if row := story.roll_row(crawl, tables[id], f"own:{id}"):
                drawn.append(
                    f"{capital(tables[id].name or id)}: {crawl.fill(row.text).removesuffix('.')}."
                )
        crawl.tell(" ".join(drawn), "omen")


@registry.verb("dice", words=("roll",), text=True, aside=True, help="roll any dice: 'roll 2d6+1'")
class RollDice(Command, frozen=True):
    text: str

    def run(self, crawl: Crawl) -> None:
        if not self.text:
            raise Refused("Nothing is waiting to be rolled. For dice of your own, type 'roll 2d6'.")
        try:
            dice = notation.parse(self.text)
        except notation.DiceError as error:
            raise Refused(str(error)) from None
        total, faces = dice.roll(lambda count, sides: crawl.roll("own:roll", count, sides))
        crawl.tell(f"{dice}: {shown(faces)} = {total}", "roll")


@registry.verb(
    "note",
    words=("note", "notes"),
    text=True,
    aside=True,
    help="write a note, or with no text read them all",
)
class Note(Command, frozen=True):
    text: str

    def run(self, crawl: Crawl) -> None:
        notes = crawl.state.notes
        if self.text:
            notes[str(len(notes) + 1)] = self.text
            crawl.tell(f"Note: {self.text}", "speech")
            return
        for number in range(1, len(notes) + 1):
            crawl.tell(f"{number}. {notes.get(str(number), '')}")
        if not notes:
            crawl.tell("You have no notes. Type 'note' and then whatever you like.", "hint")


def tell_own(crawl: Crawl, name: str) -> None:
    clock = crawl.state.own_clocks[name]
    crawl.show(clock_line(name, clock.filled, clock.segments))


def own_clock(crawl: Crawl, typed: str) -> str:
    names = sorted(crawl.state.own_clocks)
    folded = typed.casefold()
    found = [n for n in names if n.casefold() == folded] or [
        n for n in names if folded in n.casefold()
    ]
    if len(found) != 1:
        hint = suggest(typed, names, "" if names else "Start one with 'clock 6 Its name'.")
        raise Refused(f"You keep no one clock called '{typed}'. {hint}")
    return found[0]


def start_clock(crawl: Crawl, text: str, *, project: bool = False) -> None:
    found = re.fullmatch(r"(?:(\d{1,3}) )?(.{1,40}?)(?: (\d{1,3}))?", text)
    segments = int(found[1] or found[3] or 4) if found else 0
    if not found or not 1 <= segments <= 24:
        raise Refused("Give it 1 to 24 segments and a name of up to 40 characters: '6 The tide'.")
    if found[2] in crawl.state.own_clocks or len(crawl.state.own_clocks) >= MAX_CLOCKS:
        raise Refused(f"You keep that clock already, or the limit of {MAX_CLOCKS}. 'erase' one.")
    crawl.state.own_clocks[found[2]] = OwnClock(segments, project=project)
    tell_own(crawl, found[2])


def advance(crawl: Crawl, name: str, by: int) -> None:
    clock = crawl.state.own_clocks[name]
    filled = max(0, min(clock.segments, clock.filled + by))
    crawl.state.own_clocks[name] = structs.replace(clock, filled=filled)
    tell_own(crawl, name)
    if filled == clock.segments:
        crawl.tell("It is complete.", "good")


@registry.verb(
    "clock",
    words=("clock", "clocks"),
    text=True,
    aside=True,
    help="list the clocks, or start your own: 'clock 6 The tide'",
)
class KeepClock(Command, frozen=True):
    text: str

    def run(self, crawl: Crawl) -> None:
        if self.text:
            start_clock(crawl, self.text)
            return
        for clock in clocks.visible(crawl):
            filled = clocks.filled(crawl, clock.id)
            crawl.show(clock_line(clocks.title(clock), filled, clock.segments))
        for name in sorted(crawl.state.own_clocks):
            tell_own(crawl, name)
        if not (clocks.visible(crawl) or crawl.state.own_clocks):
            crawl.tell("No clock is on the table. Start your own with 'clock 6 Its name'.", "hint")


@registry.verb(
    "tick_own", words=("tick",), text=True, aside=True, help="move your clock: 'tick tide +2'"
)
class TickOwn(Command, frozen=True):
    text: str

    def run(self, crawl: Crawl) -> None:
        found = re.fullmatch(r"(.*?)(?:\s*([+-]\d{1,3})| (\d{1,3}))?", self.text)
        name, by = (found[1], int(found[2] or found[3] or 1)) if found else (self.text, 1)
        advance(crawl, own_clock(crawl, name), by)


@registry.verb(
    "erase", words=("erase",), text=True, aside=True, help="throw away one of your clocks"
)
class Erase(Command, frozen=True):
    text: str

    def run(self, crawl: Crawl) -> None:
        name = own_clock(crawl, self.text)
        crawl.state.own_clocks.discard(name)
        crawl.tell(f"You rub out the clock '{name}'.")
