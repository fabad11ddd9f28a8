"""Downtime: reflecting on marked Skills, training, and long-term projects."""

import re
from collections.abc import Iterator

from rushlight.content.text import counted, listing
from rushlight.game.encounter import foes
from rushlight.game.hero import projects, town
from rushlight.game.kernel.commands import Command
from rushlight.game.kernel.crawl import Crawl
from rushlight.game.kernel.machine import AT_LEISURE
from rushlight.game.kernel.nouns import Noun, matches, noun, words
from rushlight.game.kernel.registry import Choice, Refused, Registry
from rushlight.game.kernel.throws import shown
from rushlight.game.time import resting

registry = Registry(projects.registry)

TOWN = ("town",)


def _best_marks(crawl: Crawl) -> list[str]:
    """The lowest ratings are the likeliest to rise."""
    skills = crawl.state.skills
    return sorted(crawl.state.marks, key=lambda id: (skills[id], id))[: crawl.number("reflections")]


def _is_peaceful(crawl: Crawl) -> bool:
    return crawl.place.safe and not foes.hostile(crawl)


@registry.verb(
    "reflect",
    (*TOWN, *AT_LEISURE, "resting"),
    words=("reflect",),
    text=True,
    help="spend a day on up to three marked Skills: 'reflect swords, lore'",
)
class Reflect(Command, frozen=True):
    text: str

    def run(self, crawl: Crawl) -> None:
        state, marked = (
            crawl.state,
            [noun(crawl.pack.skills[id]) for id in sorted(crawl.state.marks)],
        )
        if not marked:
            raise Refused(
                "No Skill is marked. A Skill is marked when a roll lets some threat through."
            )
        parts = re.split(r",| and ", re.sub(r"(?i)^(on|upon) ", "", self.text))
        named = [matches(words(part), marked) for part in parts if part.strip()]
        if any(len(found) != 1 for found in named) or len(named) > crawl.number("reflections"):
            options = listing([each.name for each in marked])
            raise Refused(
                f"Name up to {crawl.number('reflections')}, with commas between, of {options}."
            )
        if state.room and not _is_peaceful(crawl):
            raise Refused("A day's reflection needs a safe place, or the town.")
        if state.room and not resting.spend_a_day(crawl):
            return
        for id in dict.fromkeys([found[0].id for found in named] or _best_marks(crawl)):
            faces = crawl.roll(f"advance:{id}", max(1, state.skills[id]))
            if risen := min(faces) >= crawl.number("advance_on"):
                state.skills.add(id)
            verdict = f"{'rises to' if risen else 'stays at'} {state.skills[id]}"
            crawl.tell(f"{crawl.pack.skills[id].title}: {shown(faces)} It {verdict}.", "roll")
        state.marks.empty()


def _unknown(crawl: Crawl) -> list[Noun]:
    return [noun(skill) for id, skill in crawl.pack.skills.items() if id not in crawl.state.skills]


def _price(crawl: Crawl, how: str) -> int:
    return crawl.number(f"{how}_price") + crawl.number(f"{how}_weeks") * crawl.number("week_price")


def _learn(crawl: Crawl, id: str, how: str) -> None:
    weeks = counted(crawl.number(f"{how}_weeks"), "week")
    town.pay(crawl, _price(crawl, how), f"a {how}, with {weeks} of lodging,")
    crawl.state.skills[id] = 1
    crawl.tell(f"After {weeks} with a {how} you have {crawl.pack.skills[id].title} 1.", "good")


_NO_SUCH = "'{}' is not a Skill that you lack. Type 'train' for the list."


@registry.verb(
    "train",
    TOWN,
    words=("train",),
    nouns=_unknown,
    missing=_NO_SUCH,
    help="learn a new Skill from a teacher, in a week",
)
class Train(Command, frozen=True):
    id: str

    def run(self, crawl: Crawl) -> None:
        _learn(crawl, self.id, "teacher")


@registry.verb(
    "learn",
    TOWN,
    words=("learn",),
    nouns=_unknown,
    missing=_NO_SUCH,
    help="learn a new Skill from a manual, in three",
)
class Learn(Command, frozen=True):
    id: str

    def run(self, crawl: Crawl) -> None:
        _learn(crawl, self.id, "manual")


@registry.verb("lessons", TOWN, aside=True)
class Lessons(Command, frozen=True):
    def run(self, crawl: Crawl) -> None:
        crawl.tell(f"You could learn {listing([each.name for each in _unknown(crawl)], 'or')}.")
        teacher, manual = _price(crawl, "teacher"), _price(crawl, "manual")
        crawl.tell(
            f"'train' and a name hires a teacher ({teacher} ivory); "
            f"'learn' uses a manual ({manual}).",
            "hint",
        )


@registry.offer("reflect", "resting", rank=65)
def reflect_in_camp(crawl: Crawl) -> Iterator[Choice]:
    marked = [crawl.pack.skills[id].title for id in _best_marks(crawl)]
    if marked and _is_peaceful(crawl):
        label = f"Reflect on {listing(marked)} instead: a whole day and a provision, and no healing"
        yield Choice("reflect", label, Reflect(""))


@registry.offer("downtime", "town", rank=20)
def downtime_choices(crawl: Crawl) -> Iterator[Choice]:
    if marked := [crawl.pack.skills[id].title for id in _best_marks(crawl)]:
        yield Choice("reflect", f"Reflect for a day on {listing(marked)}", Reflect(""))
    yield Choice("lessons", "See what you could learn", Lessons())
    for name, clock in sorted(crawl.state.own_clocks.items()):
        if (
            clock.project
            and clock.filled < clock.segments
            and crawl.state.ivory >= crawl.number("week_price")
        ):
            yield Choice(f"work on {name}", f"Work for a week on {name}", projects.Work(name))
