"""The fight's question and its menu, under every ruleset."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence

from msgspec import structs

from rushlight.content.passages import Way
from rushlight.content.text import listing
from rushlight.game.encounter import fight, foes, intents, manoeuvres, moves
from rushlight.game.encounter.attacking import Attack
from rushlight.game.explore import rooms, travel
from rushlight.game.kernel import folding
from rushlight.game.kernel.crawl import Crawl
from rushlight.game.kernel.machine import OFF_GUARD
from rushlight.game.kernel.registry import Choice, Registry
from rushlight.game.kernel.state import Challenge, Foe
from rushlight.game.rolls import attempts

registry = Registry(folding.registry, intents.registry, manoeuvres.registry)

_NAMED = 4
RISK_PHRASES = {
    attempts.RECKLESS: ("go reckless", "attack recklessly", "all in"),
    attempts.CAREFUL: ("be careful", "attack carefully", "fight defensively"),
}
# By command: how soon the first line of it gives way when the menu is full, and each further one.
_NEEDS = {
    **dict.fromkeys(("answer_move", "scatter", "react", "go", "unfold"), (0, 1)),
    **dict.fromkeys(RISK_PHRASES, (2, 0)),
    **dict.fromkeys(("light", "swap", "first_aid", "act", "cast"), (1, 4)),
    **dict.fromkeys(("use", "use_ground", "set_down", "bear_light"), (3, 3)),
    **dict.fromkeys(("push_into", "with_die", "advance", "parley"), (5, 2)),
    "attack": (1, 3),
}
_STANCES = {
    "asleep": "You have the drop.",
    "unaware": "You have not been noticed.",
    "noticed": "You have been noticed.",
}


@registry.menu("fight", "threat")
def put_together(crawl: Crawl, offered: list[Choice]) -> list[Choice]:
    """All that any procedure offers in a fight passes through here, in order of rank."""
    choices = crawl.rules.melee.advise(crawl, offered)
    lines = [choice for choice in choices if choice.listed and not choice.group]
    if len(lines) <= folding.MOST_IN_A_FIGHT:
        return choices
    kept = _most_pressing(crawl, lines)
    return sorted(choices, key=lambda choice: id(choice) not in kept)


def _most_pressing(crawl: Crawl, lines: list[Choice]) -> set[int]:
    """What stays on the first page. A second line of one sort is worth less than the first."""
    seen: Counter[str] = Counter()
    needs = {}
    for choice in lines:
        sort = choice.command if choice.command in RISK_PHRASES else choice.order.tag
        need, each_more = _NEEDS.get(sort, (9, 0))
        if sort == "parley" and crawl.state.stance != "fighting":
            need = 1
        needs[id(choice)] = -1 if choice.default else need + each_more * seen[sort]
        seen[sort] += 1
    return set(sorted(needs, key=needs.__getitem__)[: folding.MOST_IN_A_FIGHT - 1])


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
def exit_choices(crawl: Crawl) -> list[Choice]:
    """Several ways to flee are one line. So are several ways to sneak, beside the way back."""
    state, ways = crawl.state, rooms.open_ways(crawl)
    alike = [way for way in ways if state.stance not in OFF_GUARD or way.to != state.came_from]
    if len(alike) < 2:
        return [_leaving(crawl, way, moves.leaving(crawl, way.direction)) for way in ways]
    group, deed = ("sneak", "Sneak") if state.stance in OFF_GUARD else ("flee", "Flee")
    leaving = {way.direction: moves.leaving(crawl, way.direction) for way in ways}
    safest = min((leaving[way.direction] for way in alike), key=lambda each: len(each.perils))
    title = f"{deed} {listing([way.direction for way in alike], 'or')}"
    line = attempts.rolling(crawl, group, safest, folding.Unfold(group), title=title)
    each = [_leaving(crawl, w, leaving[w.direction], group if w in alike else "") for w in ways]
    return [structs.replace(line, listed_as=group), *each]


def _leaving(crawl: Crawl, way: Way, challenge: Challenge, group: str = "") -> Choice:
    command, order = f"go {way.direction}", travel.Go(way.direction)
    title = travel.way_label(crawl, way, challenge.title, " to ")
    if group and not folding.is_shown(crawl, group):
        return Choice(command, title, order, group=group, listed_as=challenge.kind)
    choice = attempts.rolling(crawl, command, challenge, order, title=title)
    return structs.replace(choice, listed_as=challenge.kind, group=group)


@registry.question("fight")
def question(crawl: Crawl) -> str:
    facing = crawl.rules.melee.facing(crawl, foes.hostile(crawl))
    asked = f"You face {facing}. {crawl.rules.turns.turn_words(crawl)}"
    return "\n".join([*intents.warning(crawl), asked])


def roll_call(hostile: Sequence[Foe], named: Callable[[Foe], str]) -> str:
    more = [f"{len(hostile) - _NAMED} more"] if len(hostile) > _NAMED else []
    return listing([*map(named, hostile[:_NAMED]), *more])


def stance_words(crawl: Crawl) -> str:
    """Nothing once the fight has begun."""
    return _STANCES.get(crawl.state.stance, "")
