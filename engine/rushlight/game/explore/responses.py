"""What a writer has made a verb, or an item, do to a thing: its `verbs` and its `takes`.

Things are named as `looking.in_sight` names them, such as `feature:scale` or `way:north`.
"""

from collections.abc import Iterator

from msgspec import structs

from rushlight.content.adventure import Exit, Feature, Person, Room, Scenery
from rushlight.content.text import capital, spaced
from rushlight.content.things import Enemy, Item
from rushlight.content.trials import Handing, Taking
from rushlight.game.encounter import foes
from rushlight.game.explore import actions, rooms
from rushlight.game.kernel.crawl import Crawl
from rushlight.game.kernel.machine import HERO_TURN
from rushlight.game.kernel.registry import Choice, Registry
from rushlight.game.time import light

registry = Registry()

Target = Feature | Scenery | Item | Person | Enemy | Exit

JOINS: dict[Handing, tuple[str, ...]] = {
    "put": ("on", "in", "into"),
    "give": ("to",),
    "show": ("to",),
    "throw": ("at", "into"),
    "use": ("on", "with"),
}
_USUAL: dict[str, Handing] = {"feature": "put", "person": "give", "foe": "give"}


def targets(crawl: Crawl) -> dict[str, Target]:
    """Everything within reach that a writer could have given a meaning."""
    world, state = crawl.world, crawl.state
    found: dict[str, Target] = {f"feature:{each.id}": each for each in rooms.features(crawl)}
    for id in (*rooms.within_reach(crawl), *sorted(state.items)):
        found[f"item:{id}"] = world.items[id]
    found |= {f"scenery:{each.id}": each for each in rooms.scenery(crawl)}
    found |= {f"person:{each.id}": each for each in rooms.people(crawl)}
    if state.stance or not light.is_dark(crawl):
        found |= {f"foe:{foe.key}": world.profile(foe) for foe in foes.here(crawl)}
    return found | {f"way:{way.direction}": way.exit for way in rooms.known_ways(crawl)}


def names(crawl: Crawl, what: str, target: Target) -> list[str]:
    """Its own name first."""
    if not isinstance(target, Exit):
        return [target.title, target.id, *target.aliases]
    way = crawl.place.ways[what.removeprefix("way:")]
    return [way.name or f"way {way.direction}", way.direction]


def the(crawl: Crawl, what: str, target: Target) -> str:
    return f"the {names(crawl, what, target)[0]}" if isinstance(target, Exit) else target.the


def written(crawl: Crawl, verb: str, what: str = "") -> actions.Act | None:
    """The writer's own meaning for a verb on a thing, or with none named on the room."""
    owner = targets(crawl).get(what) if what else crawl.place.room
    response = owner.verbs.get(verb) if owner else None
    if response and actions.is_on_offer(crawl, response):
        return actions.Act(response.origin.key)
    return None


def taking(crawl: Crawl, target: Target, item: str, how: str) -> Taking | None:
    found = target.takes.get(item)
    answers = found and (how in found.by or not found.by) and actions.is_on_offer(crawl, found)
    return found if answers else None


@registry.offer("responses", *HERO_TURN, rank=21)
def response_choices(crawl: Crawl) -> list[Choice]:
    if not crawl.world.responds or (crawl.state.talking and crawl.state.replying):
        return []
    choices = list(_verb_choices(crawl, crawl.place.room, "", [""]))
    for what, target in targets(crawl).items():
        if target.verbs or target.takes:
            called = names(crawl, what, target)
            choices += _verb_choices(crawl, target, the(crawl, what, target), called)
            choices += _taking_choices(crawl, what, target, called)
    return list({choice.order: choice for choice in choices}.values())


def _verb_choices(
    crawl: Crawl, owner: Target | Room, definite: str, called: list[str]
) -> Iterator[Choice]:
    for verb, response in owner.verbs.items():
        if actions.is_on_offer(crawl, response):
            say = (*response.say, *(f"{spaced(verb)} {name}".strip() for name in called))
            label = response.label or capital(f"{spaced(verb)} {definite}".strip())
            yield actions.choice(crawl, structs.replace(response, say=say, label=label))


def _taking_choices(crawl: Crawl, what: str, target: Target, called: list[str]) -> Iterator[Choice]:
    for id, taken in target.takes.items():
        if id not in crawl.state.items or not actions.is_on_offer(crawl, taken):
            continue
        item, usual = crawl.world.items[id], _USUAL.get(what.partition(":")[0], "use")
        hows = taken.by or (usual, *(how for how in JOINS if how != usual))
        say = tuple(
            f"{how} {thing} {join} {name}"
            for how in hows
            for join in JOINS[how]
            for thing in dict.fromkeys((id, item.title))
            for name in dict.fromkeys(called)
        )
        deed = f"{capital(hows[0])} {item.the} {JOINS[hows[0]][0]} {the(crawl, what, target)}"
        taken = structs.replace(taken, say=(*taken.say, *say), label=taken.label or deed)
        yield actions.choice(crawl, taken)
