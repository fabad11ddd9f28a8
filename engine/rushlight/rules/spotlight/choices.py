"""The prompts of a fight. Every choice that rolls carries its odds."""

from collections.abc import Iterator

from msgspec import structs

from rushlight.content.text import capital, listing
from rushlight.content.things import Item
from rushlight.game.encounter import foes
from rushlight.game.explore import rooms, travel
from rushlight.game.hero import party
from rushlight.game.items import arms, gear
from rushlight.game.kernel import events
from rushlight.game.kernel.commands import Command
from rushlight.game.kernel.crawl import Crawl
from rushlight.game.kernel.registry import Choice, Registry
from rushlight.game.kernel.state import HERO, Challenge, Foe
from rushlight.game.rolls import challenges
from rushlight.game.time import light
from rushlight.rules.attacking import Attack
from rushlight.rules.spotlight import fight, moves
from rushlight.rules.spotlight.moves import rules_of

registry = Registry(fight.registry)

_STANCES = {
    "asleep": "You have the drop.",
    "unaware": "You have not been noticed.",
    "noticed": "You have been noticed.",
    "fighting": "",
}


def rolling(
    crawl: Crawl, command: str, challenge: Challenge, order: Command, *, default: bool = False
) -> Choice:
    odds = rules_of(crawl).preview(crawl, challenge) if challenge.perils else "no risk"
    return Choice(command, f"{challenge.title}: {odds}", order, default)


def _handle(crawl: Crawl, foe: Foe) -> str:
    several = sum(other.enemy == foe.enemy for other in foes.here(crawl)) > 1
    return f"{foe.enemy} {foe.number}" if several else foe.enemy


def targets(crawl: Crawl) -> list[Foe]:
    """One of each that differs; first whatever is about to merge, then the weakest attacker."""
    ranked = sorted(
        foes.hostile(crawl),
        key=lambda foe: (not foe.toward, not crawl.world.profile(foe).attacks, foe.stamina),
    )
    distinct: dict[object, Foe] = {}
    for foe in ranked:
        distinct.setdefault((foe.enemy, foe.form, foe.stamina), foe)
    return list(distinct.values())


def _weapons_for(crawl: Crawl, foe: Foe, *, first: bool) -> list[Item]:
    bow, weak = moves.best_weapon(crawl, ranged=True), arms.weaknesses(crawl, foe)
    found = [moves.first_weapon(crawl, foe)]
    if first and (melee := moves.usual_weapon(crawl)).id:
        found.append(melee)
    if first and bow and crawl.state.stance != "fighting":
        found.append(bow)
    for item in arms.weapons(crawl, crawl.state.actor):
        if any(tag in weak for tag in arms.tags(crawl, item)) or (first and "thrown" in item.tags):
            found.append(item)
    return list({item.id: item for item in found}.values())


@registry.offer("attacks", "fight", "crawl", rank=10)
def attack_choices(crawl: Crawl) -> list[Choice]:
    if not foes.here(crawl):
        return []
    choices: list[Choice] = []
    for n, foe in enumerate(targets(crawl)):
        handle = _handle(crawl, foe)
        for m, weapon in enumerate(_weapons_for(crawl, foe, first=not n)):
            command = f"attack {handle}" + f" with {weapon.id}" * bool(m and weapon.id)
            order = Attack(foe.key, weapon.id if m else "")
            default = not choices and crawl.state.stance == "fighting"
            challenge = moves.attack(crawl, foe, weapon)
            choices.append(rolling(crawl, command, challenge, order, default=default))
        if foe.toward:
            challenge = moves.scatter(crawl, foe)
            choices.append(rolling(crawl, f"scatter {handle}", challenge, fight.Scatter(foe.key)))
    return choices


@registry.offer("parley", "fight", rank=15)
def parley_choice(crawl: Crawl) -> Iterator[Choice]:
    if moves.listeners(crawl):
        yield rolling(crawl, "parley", moves.parley(crawl), fight.Parley())


@registry.offer("setup", "fight", rank=65)
def setup_choices(crawl: Crawl) -> Iterator[Choice]:
    """The hero's own are accepted but not listed, to keep the prompt short."""
    if party.companions(crawl):
        for gain in ("dice", "effect", "risk"):
            if gain in crawl.state.boons:
                continue
            if crawl.state.actor == HERO:
                yield Choice(f"set up {gain}", f"Set up: {gain}", fight.SetUp(gain), listed=False)
            else:
                yield rolling(crawl, f"set up {gain}", moves.setup(crawl, gain), fight.SetUp(gain))


@registry.offer("exits", "fight", "threat", rank=40)
def exit_choices(crawl: Crawl) -> Iterator[Choice]:
    for way in rooms.open_ways(crawl):
        challenge, heading = moves.leaving(crawl, way), way.direction
        where = travel.way_label(crawl, way)[len(heading) :].replace(": ", " to ", 1)
        choice = rolling(crawl, f"go {heading}", challenge, travel.Go(heading))
        yield Choice(choice.command, choice.label.replace(":", f"{where}:", 1), choice.order)


def reactions(crawl: Crawl) -> list[tuple[str, Challenge]]:
    """The likeliest to work first."""
    ways = ["parry", "dodge", *["block"] * gear.has_shield(crawl, crawl.state.actor)]
    found = [(how, moves.reaction(crawl, how)) for how in ways]
    rating = rules_of(crawl).rating
    return sorted(found, key=lambda each: -rating(crawl, each[1]) - len(each[1].edges))


@registry.offer("reactions", "threat", rank=10)
def reaction_choices(crawl: Crawl) -> Iterator[Choice]:
    for n, (how, challenge) in enumerate(reactions(crawl)):
        choice = rolling(crawl, how, challenge, fight.React(how), default=not n)
        yield structs.replace(choice, phrases=("duck", "evade") * (how == "dodge"))
    yield Choice("take it", "Take the blow, and the spotlight with it", fight.TakeIt())


def lead_word(move: Command) -> str:
    return move.how if isinstance(move, fight.React) else move.tag


def lead_move(crawl: Crawl) -> tuple[Command, Challenge] | None:
    """The first of the listed moves, if it is a roll."""
    if crawl.state.phase == "threat":
        how, challenge = reactions(crawl)[0]
        return fight.React(how), challenge
    foe = targets(crawl)[0]
    challenge = moves.attack(crawl, foe, moves.first_weapon(crawl, foe))
    return (Attack(foe.key), challenge) if challenge.perils else None


@registry.offer("weigh", "fight", "threat", rank=68)
def weigh_choice(crawl: Crawl) -> Iterator[Choice]:
    """Any move can be weighed. The one listed is the likeliest to be wanted."""
    unseen = crawl.state.stance in ("unaware", "asleep")
    past = [w for w in rooms.open_ways(crawl) if moves.leaving(crawl, w).perils] if unseen else []
    move: Command
    if past:
        what, move = f"sneaking {past[0].direction}", travel.Go(past[0].direction)
    elif lead := lead_move(crawl):
        what, move = f"the {lead_word(lead[0])}", lead[0]
    else:
        return
    yield Choice(
        "weigh", f"Weigh the stakes of {what} ('weigh 2' for choice 2)", challenges.Weigh(move)
    )


@registry.question("fight")
def fight_question(crawl: Crawl) -> str:
    hostile = foes.hostile(crawl)
    named = [f"{foes.the(crawl, foe)} ({crawl.rules.health(crawl, foe)})" for foe in hostile[:4]]
    facing = listing(named + [f"{len(hostile) - 4} more"] * (len(hostile) > 4))
    facing += " in the dark" * light.is_dark(crawl)
    actor = crawl.state.actor
    has, does = (
        ("You have", "do you")
        if actor == HERO
        else (f"{capital(party.name(crawl, actor))} has", "do they")
    )
    just_told = any(isinstance(event, events.Met) for event in crawl.events)
    stance = "" if just_told else _STANCES[crawl.state.stance]
    return f"You face {facing}. {stance or has + ' the spotlight.'} What {does} do?"


@registry.question("threat")
def threat_question(crawl: Crawl) -> str:
    foe, actor = foes.get(crawl, crawl.state.attacker), crawl.state.actor
    assert foe
    deed = crawl.world.profile(foe).attack or "is about to strike"
    who = "do you" if actor == HERO else f"does {party.name(crawl, actor)}"
    return f"{capital(foes.the(crawl, foe))} {deed.removesuffix('.')}. How {who} react?"
