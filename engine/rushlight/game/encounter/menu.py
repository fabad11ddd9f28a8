"""The fight's question and its menu, under every ruleset."""

from collections.abc import Callable, Iterator, Sequence

from msgspec import structs

from rushlight.content.text import listing
from rushlight.game.encounter import fight, foes, moves
from rushlight.game.encounter.attacking import Attack
from rushlight.game.explore import rooms, travel
from rushlight.game.kernel.crawl import Crawl
from rushlight.game.kernel.registry import Choice, Registry
from rushlight.game.kernel.state import Foe
from rushlight.game.rolls import attempts

registry = Registry()

_NAMED = 4
_STANCES = {
    "asleep": "You have the drop.",
    "unaware": "You have not been noticed.",
    "noticed": "You have been noticed.",
}


@registry.menu("fight", "threat")
def put_together(crawl: Crawl, offered: list[Choice]) -> list[Choice]:
    """All that any procedure offers in a fight passes through here, in order of rank."""
    return crawl.rules.melee.advise(crawl, offered)


def _handle(crawl: Crawl, foe: Foe) -> str:
    several = sum(other.enemy == foe.enemy for other in foes.here(crawl)) > 1
    return f"{foe.enemy} {foe.number}" if several else foe.enemy


@registry.offer("attacks", "fight", "crawl", rank=10)
def attack_choices(crawl: Crawl) -> list[Choice]:
    """Out of a fight, these are against what cannot fight back."""
    if not foes.here(crawl):
        return []
    melee, choices = crawl.rules.melee, []
    for n, foe in enumerate(melee.targets(crawl)):
        handle = _handle(crawl, foe)
        for weapon, challenge in melee.weapons(crawl, foe, not n):
            command = f"attack {handle} with {weapon}" if weapon else f"attack {handle}"
            choices.append(attempts.rolling(crawl, command, challenge, Attack(foe.key, weapon)))
        if foe.toward:
            challenge = moves.scatter(crawl, foe)
            choice = attempts.rolling(crawl, f"scatter {handle}", challenge, fight.Scatter(foe.key))
            # Where enemies roll it never risks anything, so that goes without saying.
            choices.append(
                structs.replace(choice, label=challenge.title) if melee.enemies_roll else choice
            )
    finishing = crawl.state.phase == "crawl" and crawl.state.stance
    return melee.advise(crawl, choices) if finishing else choices


@registry.offer("parley", "fight", rank=16)
def parley_choice(crawl: Crawl) -> Iterator[Choice]:
    if moves.listeners(crawl):
        yield attempts.rolling(crawl, "parley", moves.parley(crawl), fight.Parley())


@registry.offer("exits", "fight", "threat", rank=40)
def exit_choices(crawl: Crawl) -> Iterator[Choice]:
    for way in rooms.open_ways(crawl):
        heading, challenge = way.direction, moves.leaving(crawl, way.direction)
        title = travel.way_label(crawl, way, challenge.title, " to ")
        # The roll is the same whichever way it leads, so its odds are worked out once.
        anywhere = structs.replace(challenge, title="", about=())
        yield attempts.rolling(crawl, f"go {heading}", anywhere, travel.Go(heading), title=title)


@registry.question("fight")
def question(crawl: Crawl) -> str:
    facing = crawl.rules.melee.facing(crawl, foes.hostile(crawl))
    return f"You face {facing}. {crawl.rules.turns.turn_words(crawl)}"


def roll_call(hostile: Sequence[Foe], named: Callable[[Foe], str]) -> str:
    more = [f"{len(hostile) - _NAMED} more"] if len(hostile) > _NAMED else []
    return listing([*map(named, hostile[:_NAMED]), *more])


def stance_words(crawl: Crawl) -> str:
    """Nothing once the fight has begun."""
    return _STANCES.get(crawl.state.stance, "")
