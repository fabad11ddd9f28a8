"""What a writer has made a verb, or an item, do to a thing: its `verbs` and its `takes`.

Things are named as `looking.in_sight` names them, such as `feature:scale` or `way:north`.
"""

from collections.abc import Callable, Sequence
from functools import partial

from msgspec import structs

from rushlight.content.adventure import Exit, Feature, Person, Room, Scenery
from rushlight.content.text import capital, spaced
from rushlight.content.things import Enemy, Item
from rushlight.content.trials import Action, Handing, Taking
from rushlight.game.encounter import foes
from rushlight.game.explore import actions, rooms
from rushlight.game.items import gear
from rushlight.game.kernel.commands import Command
from rushlight.game.kernel.crawl import Crawl
from rushlight.game.kernel.machine import HERO_TURN
from rushlight.game.kernel.memo import kept_with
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
_SORTS = ("feature", "item", "scenery", "person", "foe", "way")
_FIXTURES: dict[str, Callable[[Crawl], Sequence[Feature | Scenery | Person]]] = {
    "feature": rooms.features,
    "scenery": rooms.scenery,
    "person": rooms.people,
}


def targets(crawl: Crawl) -> dict[str, Target]:
    """Everything within reach that a writer could have given a meaning."""
    return {f"{sort}:{id}": each for sort in _SORTS for id, each in _within_reach(crawl, sort)}


def _within_reach(crawl: Crawl, sort: str) -> Sequence[tuple[str, Target]]:
    world, state = crawl.world, crawl.state
    if sort == "item":
        return [(id, world.items[id]) for id in (*rooms.within_reach(crawl), *sorted(state.items))]
    if sort == "foe":
        seen = foes.here(crawl) if state.stance or not light.is_dark(crawl) else ()
        return [(foe.key, world.profile(foe)) for foe in seen]
    if sort == "way":
        return [(way.direction, way.exit) for way in rooms.known_ways(crawl)]
    return [(each.id, each) for each in _FIXTURES[sort](crawl)]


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


@registry.offer("responses", *HERO_TURN, rank=21, where=lambda crawl: crawl.place.responds)
def response_choices(crawl: Crawl) -> list[Choice]:
    if crawl.state.talking and crawl.state.replying:
        return []
    room, responds = crawl.place.room, crawl.place.responds
    choices: dict[Command, Choice] = {}
    if room.verbs:
        _add_choices(crawl, "", room, choices)
    for sort in filter(responds.__contains__, _SORTS):
        for id, target in _answering_items(crawl) if sort == "item" else _within_reach(crawl, sort):
            if target.verbs or target.takes:
                _add_choices(crawl, f"{sort}:{id}", target, choices)
    return list(choices.values())


def _answering_items(crawl: Crawl) -> list[tuple[str, Target]]:
    items = crawl.world.items
    lying = [(id, items[id]) for id in rooms.within_reach(crawl)] if gear.floor(crawl) else []
    return [*lying, *_answering_carried(crawl)]


@kept_with("items")
def _answering_carried(crawl: Crawl) -> list[tuple[str, Target]]:
    return [(item.id, item) for item in gear.carried(crawl) if item.verbs or item.takes]


def _add_choices(crawl: Crawl, what: str, owner: Target | Room, to: dict[Command, Choice]) -> None:
    # An enemy's names change with its form.
    on = (what, owner.name, owner.aliases) if isinstance(owner, Enemy) else what
    for verb, response in owner.verbs.items():
        if actions.is_on_offer(crawl, response):
            reword = partial(_with_verb, crawl, what, owner, verb)
            choice = actions.choice(crawl, response, on=on, reword=reword)
            to[choice.order] = choice
    if isinstance(owner, Room):
        return
    for id, taken in owner.takes.items():
        if id in crawl.state.items and actions.is_on_offer(crawl, taken):
            reword = partial(_with_item, crawl, what, owner, id)
            choice = actions.choice(crawl, taken, on=on, reword=reword)
            to[choice.order] = choice


def _with_verb(crawl: Crawl, what: str, owner: Target | Room, verb: str) -> Action:
    response, called, definite = owner.verbs[verb], [""], ""
    if not isinstance(owner, Room):
        called, definite = names(crawl, what, owner), the(crawl, what, owner)
    say = (*response.say, *(f"{spaced(verb)} {name}".strip() for name in called))
    label = response.label or capital(f"{spaced(verb)} {definite}".strip())
    return structs.replace(response, say=say, label=label)


def _with_item(crawl: Crawl, what: str, target: Target, id: str) -> Action:
    taken, item = target.takes[id], crawl.world.items[id]
    usual = _USUAL.get(what.partition(":")[0], "use")
    hows = taken.by or (usual, *(how for how in JOINS if how != usual))
    say = tuple(
        f"{how} {thing} {join} {name}"
        for how in hows
        for join in JOINS[how]
        for thing in dict.fromkeys((id, item.title))
        for name in dict.fromkeys(names(crawl, what, target))
    )
    hollow = hows[0] == "put" and isinstance(target, Feature) and (target.holds or target.container)
    where = "in" if hollow else JOINS[hows[0]][0]
    deed = f"{capital(hows[0])} {item.the} {where} {the(crawl, what, target)}"
    return structs.replace(taken, say=(*taken.say, *say), label=taken.label or deed)
