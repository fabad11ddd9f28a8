"""The journal and the recap. Both are worked out as they are read, so neither can go stale."""

from collections.abc import Iterator

from rushlight.content.memory import Goal
from rushlight.content.text import capital, counted, listing, one_line
from rushlight.game import story
from rushlight.game.explore import rooms
from rushlight.game.hero import creation, deeds
from rushlight.game.kernel.commands import Command
from rushlight.game.kernel.crawl import Crawl
from rushlight.game.kernel.lines import Line, Tone, clock_line
from rushlight.game.kernel.machine import UNDER_WAY
from rushlight.game.kernel.registry import Registry
from rushlight.game.time import clocks, rounds

registry = Registry()

_PHASES = (*UNDER_WAY, "town", "ended")
_MOST_WAYS = 6
_RECAP_LINES = 2


@registry.verb(
    "journal",
    _PHASES,
    words=("journal", "quests", "score", "progress"),
    aside=True,
    help="your open goals, and what you have learnt",
)
class Journal(Command, frozen=True):
    def run(self, crawl: Crawl) -> None:
        if not crawl.state.room:
            crawl.tell(creation.hero_title(crawl), "title")
            done = [text for text in deeds.earlier(crawl).values() if text]
            _section(crawl, "Deeds", done or ["None that anyone talks of."])
            return
        crawl.tell(crawl.adventure.title, "title")
        standing = goals(crawl)
        _section(crawl, "To do", standing["open"])
        _section(crawl, "Done", standing["done"], "good")
        _section(crawl, "Failed", standing["failed"], "bad")
        _section(crawl, "Learnt", learnt(crawl))
        if not crawl.state.ending:
            _section(crawl, "Ways not yet taken", _shortened([*_untried(crawl)]))
        for clock in clocks.visible(crawl):
            filled = clocks.filled(crawl, clock.id)
            crawl.show(clock_line(clocks.title(clock), filled, clock.segments))
        crawl.tell(_tally(crawl))


@registry.verb("recap", _PHASES, words=("recap",), aside=True, help="the story so far, in short")
class Recap(Command, frozen=True):
    def run(self, crawl: Crawl) -> None:
        for line in recap(crawl):
            crawl.tell(line.text, line.tone)


def recap(crawl: Crawl) -> list[Line]:
    """A few lines for a player who has been away."""
    state, hero = crawl.state, creation.hero_title(crawl)
    if state.ending:
        end = story.ending(crawl, state.ending).name or "The End"
        place = crawl.adventure.title if state.room else crawl.pack.town.name
        return [Line("text", f"You are {hero}, and are done with {place}: {end}.")]
    if not state.room:
        last = [text for text in deeds.earlier(crawl).values() if text][-_RECAP_LINES:]
        return [Line("text", " ".join((f"You are {hero}, between adventures.", *last)))]
    said = [f"You are {hero}, in {crawl.adventure.title}. {_tally(crawl)}"]
    said += (f"To do: {goal}" for goal in goals(crawl)["open"][:_RECAP_LINES])
    if crawl.adventure.learnt:
        said += (f"Learnt: {fact}" for fact in learnt(crawl)[-_RECAP_LINES:])
    return [*(Line("text", text) for text in said), Line("hint", "'journal' has the rest.")]


def goals(crawl: Crawl) -> dict[str, list[str]]:
    """Those that are `open`, `done` and `failed`. With none declared, the intro is one."""
    header = crawl.adventure.adventure
    opening = header.intro.strip().rpartition("\n\n")[2] if type(header.intro) is str else ""
    usual = Goal(text=opening or header.blurb or header.intro or "See this adventure through.")
    found: dict[str, list[str]] = {"open": [], "done": [], "failed": []}
    for goal in crawl.adventure.goals.values() or (usual,):
        if crawl.holds(goal.when):
            found[_standing(crawl, goal)].append(one_line(crawl.fill(goal.text)))
    return found


def _standing(crawl: Crawl, goal: Goal) -> str:
    ending = story.ending(crawl, crawl.state.ending) if crawl.state.ending else None
    if crawl.holds(goal.done) if goal.done else ending and ending.win and not ending.lesser:
        return "done"
    return "failed" if ending or (goal.failed and crawl.holds(goal.failed)) else "open"


def learnt(crawl: Crawl) -> list[str]:
    """With none declared, what people have said."""
    if written := crawl.adventure.learnt.values():
        return [crawl.fill(each.text) for each in written if crawl.holds(each.when)]
    # A text with versions is left out, since the hero may have heard another than today's.
    return [
        f"{capital(person.the)}: {one_line(topic.text[0].text)}"
        for person in crawl.adventure.people.values()
        for topic in person.topics.values()
        if topic.origin.key in crawl.state.done and len(topic.text) == 1
        if topic.text[0].when is None and type(topic.text[0].text) is str
    ]


def _untried(crawl: Crawl) -> Iterator[str]:
    state = crawl.state
    seen = [room for room in crawl.adventure.rooms if room in state.seen]
    for room in sorted(seen, key=lambda room: room != state.room):
        ways = [
            f"{way.direction} (locked)" if rooms.is_locked(crawl, way) else way.direction
            for way in rooms.known_ways(crawl, room)
            if way.to not in state.visits
        ]
        if ways:
            yield f"{crawl.adventure.rooms[room].title}: {listing(ways)}."


def _shortened(ways: list[str]) -> list[str]:
    more = len(ways) - _MOST_WAYS
    return [*ways[:_MOST_WAYS], f"And {more} more: see the 'map'."] if more > 1 else ways


def _tally(crawl: Crawl) -> str:
    state = crawl.state
    places = counted(len(state.visits), "place")
    slain = counted(sum(state.slain.values()), "enemy", "enemies")
    lead = f"In {rounds.duration(state.minute)} you" if state.minute else "You"
    return f"{lead} have been to {places} and defeated {slain}. You hold {state.ivory} ivory."


def _section(crawl: Crawl, heading: str, entries: list[str], tone: Tone = "text") -> None:
    if entries:
        crawl.tell(f"{heading}:", "things")
    for entry in entries:
        crawl.tell(f"- {entry}", tone)
