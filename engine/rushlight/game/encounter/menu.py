"""The fight's question and its menu, under every ruleset."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from msgspec import structs

from rushlight.content.passages import Way
from rushlight.content.text import listing
from rushlight.game.company import losing, orders
from rushlight.game.encounter import fight, foes, intents, manoeuvres, risks
from rushlight.game.encounter.attacking import Attack
from rushlight.game.explore import exits, rooms, travel
from rushlight.game.items import arms
from rushlight.game.kernel import folding
from rushlight.game.kernel.crawl import Crawl
from rushlight.game.kernel.machine import OFF_GUARD
from rushlight.game.kernel.registry import CLEAN, Choice, Registry
from rushlight.game.kernel.state import Challenge, Foe
from rushlight.game.rolls import attempts

registry = Registry(folding.registry, intents.registry, manoeuvres.registry, orders.registry)

_NAMED = 4
RISK_PHRASES = {
    attempts.RECKLESS: ("go reckless", "attack recklessly", "all in"),
    attempts.CAREFUL: ("be careful", "attack carefully", "fight defensively"),
}
# By command: how soon the first line of it gives way when the menu is full, and each further one.
_NEEDS = {
    **dict.fromkeys(("answer_move", "scatter", "react", "go", "unfold", "protect"), (0, 1)),
    **dict.fromkeys(RISK_PHRASES, (0, 0)),
    **dict.fromkeys(("light", "swap", "first_aid", "act", "cast"), (1, 4)),
    **dict.fromkeys(("use", "use_ground", "set_down", "bear_light"), (3, 3)),
    **dict.fromkeys(("push_into", "with_die", "advance", "parley"), (5, 2)),
    "attack": (1, 3),
    orders.GROUP: (4, 0),
}
_BY_COMMAND = (*RISK_PHRASES, orders.GROUP)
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
    seen: dict[str, int] = {}
    needs = {}
    for choice in lines:
        sort = choice.command if choice.command in _BY_COMMAND else choice.order.tag
        need, each_more = _NEEDS.get(sort, (9, 0))
        if sort == "parley" and crawl.state.stance != "fighting":
            need = 1
        seen[sort] = before = seen.get(sort, -1) + 1
        needs[id(choice)] = -1 if choice.default else need + each_more * before
    return set(sorted(needs, key=needs.__getitem__)[: folding.MOST_IN_A_FIGHT - 1])


def _handle(crawl: Crawl, foe: Foe) -> str:
    several = [other.enemy for other in foes.here(crawl)].count(foe.enemy) > 1
    return f"{foe.enemy} {foe.number}" if several else foe.enemy


@registry.offer("attacks", "fight", "crawl", rank=10)
def attack_choices(crawl: Crawl) -> list[Choice]:
    """Out of a fight, these are against what cannot fight back."""
    if not foes.here(crawl):
        return []
    melee, choices = crawl.rules.melee, []
    finishing = crawl.state.phase == "crawl" and crawl.state.stance
    merging = False
    for n, foe in enumerate(melee.targets(crawl)):
        attacks = _attacks_on(crawl, foe, first=not n)
        choices += [*attacks[:1], *map(folding.unlisted, attacks[1:])] if finishing else attacks
        if foe.toward:
            challenge, order = risks.scatter(crawl, foe), fight.Scatter(foe.key)
            choice = attempts.rolling(crawl, f"scatter {_handle(crawl, foe)}", challenge, order)
            # Scattering one holds off them all.
            choices.append(folding.unlisted(choice) if merging else choice)
            merging = True
    return melee.advise(crawl, choices) if finishing else choices


def _attacks_on(crawl: Crawl, foe: Foe, *, first: bool) -> list[Choice]:
    handle = _handle(crawl, foe)
    found: list[Choice] = []
    for weapon, challenge in crawl.rules.melee.weapons(crawl, foe, first):
        command = f"attack {handle} with {weapon}" if weapon else f"attack {handle}"
        edge = _edge(crawl, foe, challenge)
        choice = attempts.rolling(crawl, command, challenge, Attack(foe.key, weapon), gain=edge)
        wasted = found and not edge and _is_thrown_away(crawl, foe, weapon, choice, found[0])
        found.append(folding.unlisted(choice) if wasted else choice)
    return found


def _edge(crawl: Crawl, foe: Foe, attack: Challenge) -> str:
    """Why this weapon is the one for this foe, if it is."""
    item = crawl.world.items.get(attack.about[1])
    tags = arms.tags(crawl, item) if item else ()
    if not tags:
        return ""
    if any(map(tags.__contains__, intents.breakers(crawl, foe))):
        return "foils its move"
    if foes.armour_against(crawl, foe, tags) != foes.armour_against(crawl, foe, ()):
        return "ignores its armour"
    return ""


def _is_thrown_away(crawl: Crawl, foe: Foe, weapon: str, throw: Choice, usual: Choice) -> bool:
    """A flask that is no safer and does no more than the usual weapon."""
    item = crawl.world.items.get(weapon)
    if not (item and "thrown" in item.tags and isinstance(usual.order, Attack)):
        return False
    kept = crawl.world.items.get(crawl.rules.melee.attack(crawl, foe, usual.order.weapon).about[1])
    safer = (throw.odds or {CLEAN: 1})[CLEAN] > (usual.odds or {CLEAN: 1})[CLEAN]
    weaker = kept and arms.mean_damage(crawl, item) <= arms.mean_damage(crawl, kept)
    return bool(weaker and not safer)


@registry.offer("parley", "fight", rank=16)
def parley_choice(crawl: Crawl) -> Iterator[Choice]:
    if listeners := risks.listeners(crawl):
        gain = "ends the fight" if crawl.state.stance == "fighting" else "avoids the fight"
        if len(listeners) < len(foes.fighters(crawl)):
            gain = f"calms only {roll_call(listeners, partial(foes.the, crawl))}"
        yield attempts.rolling(crawl, "parley", risks.parley(crawl), fight.Parley(), gain=gain)


@registry.offer("exits", "fight", "threat", rank=40)
def exit_choices(crawl: Crawl) -> list[Choice]:
    """Several ways to flee are one line. So are several ways to sneak, beside the way back."""
    state, ways = crawl.state, rooms.open_ways(crawl)
    if state.attacker:
        ways = [way for way in ways if not rooms.takes_a_roll(crawl, way)]
    alike = [way for way in ways if state.stance not in OFF_GUARD or way.to != state.came_from]
    if len(alike) < 2:
        return [_leaving(crawl, way, risks.leaving(crawl, way.direction)) for way in ways]
    group, deed = ("sneak", "Sneak") if state.stance in OFF_GUARD else ("flee", "Flee")
    leaving = {way.direction: risks.leaving(crawl, way.direction) for way in ways}
    safest = min((leaving[way.direction] for way in alike), key=lambda each: len(each.perils))
    title = f"{deed} {listing([way.direction for way in alike], 'or')}"
    if len(alike) > _NAMED:
        title = f"{deed} by any of {len(alike)} ways"
    order = folding.Unfold(group)
    line = attempts.rolling(crawl, group, safest, order, title=title, gain=_past(safest))
    groups = {way.direction: group for way in alike}
    each = [_leaving(crawl, w, leaving[w.direction], groups.get(w.direction, "")) for w in ways]
    return [structs.replace(line, listed_as=group), *each]


def _past(leaving: Challenge) -> str:
    sneaking = leaving.kind == "sneak" and leaving.perils
    return "gets you past unseen, or else they strike first" if sneaking else ""


def _leaving(crawl: Crawl, way: Way, challenge: Challenge, group: str = "") -> Choice:
    command, order = f"go {way.direction}", travel.Go(way.direction)
    title = exits.way_label(crawl, way, challenge.title, " to ")
    if group and not folding.is_shown(crawl, group):
        return Choice(command, title, order, group=group, listed_as=challenge.kind)
    choice = attempts.rolling(crawl, command, challenge, order, title=title, gain=_past(challenge))
    return structs.replace(choice, listed_as=challenge.kind, group=group)


@registry.question("fight")
def question(crawl: Crawl) -> str:
    facing = crawl.rules.melee.facing(crawl, foes.hostile(crawl))
    lull = "" if foes.attackers(crawl) else " Nothing can strike at you just now."
    asked = f"You face {facing}.{lull} {crawl.rules.turns.turn_words(crawl)}"
    return "\n".join([*intents.warning(crawl), *losing.warning(crawl), asked])


def roll_call(hostile: Sequence[Foe], named: Callable[[Foe], str]) -> str:
    more = [f"{len(hostile) - _NAMED} more"] if len(hostile) > _NAMED else []
    return listing([*map(named, hostile[:_NAMED]), *more])


def stance_words(crawl: Crawl) -> str:
    """Nothing once the fight has begun."""
    return _STANCES.get(crawl.state.stance, "")
