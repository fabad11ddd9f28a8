"""Growth: for each adventure won, the town offers one of three abilities."""

from collections.abc import Iterator

from rushlight.content.things import Ability
from rushlight.dice import streams
from rushlight.game.hero import party
from rushlight.game.kernel.commands import Command
from rushlight.game.kernel.crawl import Crawl
from rushlight.game.kernel.registry import Choice, Registry

registry = Registry()

OWED = "growth"
"""The ruling that counts the abilities which are still to be chosen."""
_TAG, _MAGIC = "growth", "magic"
_OFFERED = 3


def owed(crawl: Crawl) -> int:
    """A hero who was packed before this was counted has just won, if they are in town."""
    return int(crawl.state.rulings.get(OWED, 0 if crawl.state.room else 1))


def on_offer(crawl: Crawl) -> list[Ability]:
    """No die is thrown, so that neither undo nor a detour can change them."""
    state, world = crawl.state, crawl.world
    known = world.carried.abilities | crawl.pack.abilities
    pool = [each for each in known.values() if _TAG in each.tags]
    grown = sum(each.id in state.abilities for each in pool)
    casts = any(spell.skill in state.skills for spell in crawl.pack.spells.values())
    open_to = [
        each
        for each in pool
        if each.id not in state.abilities and (casts or _MAGIC not in each.tags)
    ]

    def lot(ability: Ability) -> tuple[int, ...]:
        return streams.faces(crawl.settings.seed, f"growth:{ability.id}", grown, 2, 10_000)

    return sorted(open_to, key=lot)[:_OFFERED] if owed(crawl) > 0 else []


@registry.offer("growth", "town", rank=5)
def growth_choices(crawl: Crawl) -> Iterator[Choice]:
    for each in on_offer(crawl):
        name, label = each.title.lower(), f"Choose {each.title}: {crawl.prose(each.text)}"
        yield Choice(f"choose {name}", label, Grow(each.id), phrases=(name, f"learn {name}"))


@registry.verb("grow", ("town",))
class Grow(Command, frozen=True):
    ability: str

    def run(self, crawl: Crawl) -> None:
        crawl.state.rulings[OWED] = owed(crawl) - 1
        party.grant(crawl, self.ability)


def announce(crawl: Crawl) -> None:
    if on_offer(crawl):
        crawl.tell("What you came through has changed you. Choose one new ability.", "good")
