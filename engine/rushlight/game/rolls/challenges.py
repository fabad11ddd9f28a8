"""From the fiction to a roll and back: putting threats on the table, and landing them."""

from collections.abc import Iterable, Sequence
from typing import Any

from rushlight.content.text import capital
from rushlight.content.trials import Threat, Trial
from rushlight.game.encounter import foes
from rushlight.game.hero import party
from rushlight.game.kernel import events, triggers
from rushlight.game.kernel.commands import Command
from rushlight.game.kernel.crawl import Crawl
from rushlight.game.kernel.machine import HERO_TURN
from rushlight.game.kernel.memo import kept_with_world
from rushlight.game.kernel.registry import Refused, Registry
from rushlight.game.kernel.scope import Scope
from rushlight.game.kernel.state import (
    EXTREME,
    HERO,
    LEVELS,
    LIMITED,
    STANDARD,
    Challenge,
    Peril,
    Result,
)
from rushlight.game.rolls import attempts
from rushlight.game.time import bearing, clocks

registry = Registry()

_TAGS = {"followed": "pursuit"}


def perils_of(crawl: Crawl, threats: Iterable[Threat]) -> tuple[Peril, ...]:
    perils = [
        Peril(
            crawl.fill(threat.text),
            threat.harm,
            threat.condition,
            threat.tick,
            threat.fail,
            level=LEVELS.index(threat.level) if threat.level else 0,
            source=threat.origin.key if threat.do or threat.reduced else "",
        )
        for threat in threats
        if threat.when is None or crawl.holds(threat.when)
    ]
    return tuple(perils)


def pack_perils(crawl: Crawl) -> tuple[Peril, ...]:
    """The pack's own threats, which a player may take on as a price."""
    return _fixed_perils(crawl) or perils_of(crawl, crawl.pack.threats.values())


@kept_with_world
def _fixed_perils(crawl: Crawl) -> tuple[Peril, ...]:
    """None, unless they all read the same whatever the state."""
    threats = crawl.pack.threats.values()
    fixed = all(threat.when is None and type(threat.text) is str for threat in threats)
    return perils_of(crawl, threats) if fixed else ()


def from_trial(crawl: Crawl, trial: Trial, kind: str, title: str, **more: Any) -> Challenge:
    """The trial's key comes first in `about`."""
    return Challenge(
        kind,
        title,
        trial.approach or "endure",
        trial.tier,
        perils_of(crawl, trial.threats),
        about=(trial.origin.key, *more.pop("about", ())),
        desperate=trial.desperate,
        **more,
    )


def face(crawl: Crawl, challenge: Challenge, *, at_once: bool = False) -> None:
    """Sets the stakes, or rolls `at_once` if the choice showed them. With no threat, no roll."""
    if challenge.kind == "attack":
        bearing.take_up(crawl, challenge)
    if challenge.perils:
        attempts.attempt(crawl, challenge, at_once and not crawl.weighing)
    elif challenge.graded:
        effect = crawl.rules.judge.unopposed_effect(crawl, challenge)
        conclude(crawl, challenge, Result(effect=effect))
    else:
        conclude(crawl, challenge, Result(effect=STANDARD + challenge.effect))


def conclude(crawl: Crawl, challenge: Challenge, result: Result) -> None:
    """The ruleset calls this once nothing is left to decide."""
    state = crawl.state
    state.challenge = state.roll = None
    if result.perils:
        crawl.emit(events.Resolved(challenge.kind, result.success, result.levels, result.effect))
    if challenge.kind == "hazard" and result.perils and not any(result.levels):
        crawl.tell("You come through it untouched.", "good")
    if crawl.world.hears_fights and _comes_to_blows(challenge, result):
        triggers.fight_begins(crawl)
    for peril, level in result.pairs:
        if level and not state.ending:
            land(crawl, challenge, peril, level)
    finish(crawl, challenge, result)


def _comes_to_blows(challenge: Challenge, result: Result) -> bool:
    struck = any(level and peril.foe for peril, level in result.pairs)
    return struck or challenge.kind in ("attack", "ground")


def finish(crawl: Crawl, challenge: Challenge, result: Result) -> None:
    """The threats have landed. Every challenge ends here, under every ruleset."""
    triggers.rolled(crawl, challenge, result)
    if not crawl.state.ending:
        crawl.registry.finishers[challenge.kind](crawl, challenge, result)


def land(crawl: Crawl, challenge: Challenge, peril: Peril, level: int) -> None:
    who = peril.victim or challenge.who
    if who != HERO and who not in crawl.state.party:
        return
    if peril.fail and level == LIMITED and not peril.harm:
        crawl.tell("It is slow going." if not crawl.state.stance else "")
    elif level > LIMITED or not peril.tag:
        crawl.tell(
            f"{capital(peril.text)}{', though not badly' if level == LIMITED else ''}.", "bad"
        )
    suffer(crawl, who, peril, level)
    if peril.tick:
        clocks.tick(crawl, peril.tick, crawl.formula("ticks", level=level))
    if threat := peril.source and crawl.world.find(peril.source):
        scope = Scope(crawl, who, cause=peril.text, level=level)
        crawl.run(threat.reduced if level == LIMITED else threat.do, scope)


def suffer(crawl: Crawl, who: str, peril: Peril, level: int) -> None:
    """The part of a peril that falls on a body: its harm and its condition."""
    told = len(crawl.events)
    if peril.harm:
        crawl.rules.harm.hurt(
            crawl, who, peril.harm, level, peril.foe.partition("#")[0] or peril.text
        )
    if peril.condition and not (peril.foe and level == LIMITED):
        worse = crawl.world.conditions[peril.condition].worse if level >= EXTREME else ""
        minutes = crawl.number("round_minutes") if level == LIMITED else None
        party.afflict(crawl, worse or peril.condition, who, minutes)
    if peril.foe and peril.harm:
        triggers.foe_hits(crawl, foes.get(crawl, peril.foe), who, harm_since(crawl, told))


def harm_since(crawl: Crawl, mark: int) -> int:
    """The first harm among the events from that one on."""
    return next((e.amount for e in crawl.events[mark:] if isinstance(e, events.Harmed)), 0)


def cost(crawl: Crawl, peril: Peril, level: int) -> str:
    """What a peril would do at a level, in a few words. A hidden clock is not named."""
    parts = []
    if peril.fail:
        parts.append("failure" if level > LIMITED else "" if crawl.state.stance else "slow going")
    if peril.harm:
        victim = f" to {party.name(crawl, peril.victim)}" if peril.victim else ""
        parts.append(f"{LEVELS[level]} harm{victim}")
    if peril.condition and not (peril.foe and level == LIMITED):
        condition = crawl.world.conditions[peril.condition]
        if level >= EXTREME and condition.worse:
            condition = crawl.world.conditions[condition.worse]
        parts.append(condition.title + (" for a round" if level == LIMITED else ""))
    if peril.tick and not clocks.is_secret(crawl, clock := crawl.adventure.clocks[peril.tick]):
        ticks = crawl.formula("ticks", level=level)
        parts.append(f"'{clocks.title(clock)}' +{ticks}")
    if peril.tag and not parts:
        return _TAGS.get(peril.tag, peril.tag) if level > LIMITED else ""
    text = peril.text[:1].lower() + peril.text[1:]
    if parts:
        return " and ".join(filter(None, parts))
    return f"{text} (not badly)" if level == LIMITED else text


def letters(perils: Sequence[Peril]) -> str:
    """Threats go by letter, since numbers pick choices."""
    return "ABCDEFGHIJKLMNOP"[: len(perils)]


def play_out(crawl: Crawl, challenge: Challenge, result: Result) -> None:
    """Runs the `do` or the `failed` of the trial behind a challenge. An enemy's own aims at it."""
    trial: Trial = crawl.world.find(challenge.about[0])
    who = challenge.who if challenge.who in crawl.state.party else HERO
    here = crawl.state.foes.get(crawl.state.room, crawl.place.foes)
    section, owner, *_ = trial.origin.key.split(".")
    its_own = section == "enemies" or (section == "people" and owner in crawl.world.voices)
    owners = (foe.key for foe in here if its_own and foe.enemy == owner)
    scope = Scope(crawl, who, next(owners, ""), challenge.title, level=result.effect)
    crawl.run(trial.do if result.success else trial.failed, scope)


registry.finishers["hazard"] = play_out


@registry.verb("weigh", (*HERO_TURN, "threat"))
class Weigh(Command, frozen=True):
    """Makes a move that would roll at once stop at its stakes."""

    move: Command

    def run(self, crawl: Crawl) -> None:
        verb = crawl.registry.verbs[self.move.tag]
        if crawl.state.phase not in verb.phases:
            raise Refused(crawl.rules.wording.not_now(crawl, verb))
        crawl.weighing = True
        self.move.run(crawl)
        if crawl.state.phase != "stakes":
            raise Refused("That needs no roll, so there is nothing to weigh.")
