"""Attributes, experience and advancement."""

from collections.abc import Iterator

from rushlight.content.pack import Skill
from rushlight.game.hero import party
from rushlight.game.kernel.commands import Command
from rushlight.game.kernel.crawl import Crawl
from rushlight.game.kernel.machine import AT_LEISURE
from rushlight.game.kernel.registry import Choice, Registry

registry = Registry()

ATTRIBUTES = ("insight", "prowess", "resolve")
TRACKS = (*ATTRIBUTES, "playbook")


def actions_of(crawl: Crawl, attribute: str) -> list[Skill]:
    return [skill for skill in crawl.pack.skills.values() if attribute in skill.tags]


def count_attributes(crawl: Crawl) -> None:
    """An attribute is the number of its actions that have a dot."""
    for attribute in ATTRIBUTES:
        dotted = sum(crawl.state.skills.get(s.id, 0) > 0 for s in actions_of(crawl, attribute))
        party.set_stat(crawl, attribute, dotted)


def boxes(crawl: Crawl, track: str) -> int:
    return max(1, crawl.number("playbook_track" if track == "playbook" else "attribute_track"))


def title(crawl: Crawl, track: str) -> str:
    return "Playbook" if track == "playbook" else crawl.pack.vars[track].title


def track_words(crawl: Crawl, track: str) -> str:
    return f"{title(crawl, track)} {crawl.stat(f'{track}_xp')}/{boxes(crawl, track)}"


def mark(crawl: Crawl, track: str, amount: int) -> None:
    if party.shift_stat(crawl, f"{track}_xp", amount):
        crawl.tell(f"You mark {amount} experience ({track_words(crawl, track)}).", "good")


def mark_desperate(crawl: Crawl, action: str) -> None:
    """`action` is empty for a companion's roll, which teaches the hero nothing."""
    for attribute in ATTRIBUTES if action else ():
        if attribute in crawl.pack.skills[action].tags:
            mark(crawl, attribute, crawl.number("desperate_xp"))


def _is_full(crawl: Crawl, track: str) -> bool:
    marked = crawl.stat(f"{track}_xp")
    return marked > 0 and marked >= boxes(crawl, track)


@registry.offer("advances", "crawl", "town", rank=18)
def advance_choices(crawl: Crawl) -> Iterator[Choice]:
    state = crawl.state
    for attribute in ATTRIBUTES:
        for skill in actions_of(crawl, attribute) if _is_full(crawl, attribute) else ():
            if (dots := state.skills.get(skill.id, 0)) < crawl.number("max_rating"):
                label = f"Advance: raise {skill.title} to {dots + 1}"
                yield Choice(f"advance {skill.id}", label, Advance(attribute, skill.id))
    if not state.room and _is_full(crawl, "playbook"):
        for id, ability in crawl.pack.abilities.items():
            if id not in state.abilities:
                label = f"Advance: {ability.title}. {crawl.prose(ability.text)}"
                yield Choice(f"advance {id}", label, Advance("playbook", id))


@registry.verb("advance", (*AT_LEISURE, "town"))
class Advance(Command, frozen=True):
    track: str
    id: str

    def run(self, crawl: Crawl) -> None:
        party.shift_stat(crawl, f"{self.track}_xp", -boxes(crawl, self.track))
        if self.track == "playbook":
            party.grant(crawl, self.id)
            return
        crawl.tell(
            f"{crawl.pack.skills[self.id].title} rises to {crawl.state.skills.add(self.id)}.",
            "good",
        )
        count_attributes(crawl)
