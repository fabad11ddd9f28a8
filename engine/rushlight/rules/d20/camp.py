"""Resting: the night's checks, the watch, and sleep that is broken.

A rest in progress is kept in the rulings under `camp.`, since a whole fight may interrupt it.
"""

from rushlight.content import effects
from rushlight.content.standard import IDS
from rushlight.game.encounter import foes
from rushlight.game.hero import party
from rushlight.game.items import gear
from rushlight.game.kernel.commands import Step
from rushlight.game.kernel.crawl import Crawl
from rushlight.game.kernel.registry import Registry
from rushlight.game.kernel.state import Challenge, Peril, Result
from rushlight.game.rolls import challenges
from rushlight.game.time import event_rolls, resting
from rushlight.rules.d20 import crawling, ground, harm

registry = Registry()

_GUARDED, _BROKEN, _SPOILT = "camp.guarded", "camp.broken", "camp.spoilt"
_RULE, _ROOM = "camp.rule", "camp.room"


def forget(crawl: Crawl) -> None:
    for key in (_GUARDED, _BROKEN, _SPOILT, _RULE, _ROOM):
        crawl.state.rulings.discard(key)


def rest_checks(crawl: Crawl, guarded: bool) -> None:
    if guarded:
        crawl.state.rulings[_GUARDED] = 1
    if len(watchers := ground.marching_order(crawl)) > 1:
        turns = ", then ".join(party.name(crawl, who) for who in watchers)
        crawl.tell(f"The watch goes by turns: {turns}.")
    crawl.then(NightChecks())


@registry.step("night_checks")
class NightChecks(Step, frozen=True):
    def run(self, crawl: Crawl) -> None:
        if foes.fighters(crawl):
            return
        checks = min(24, crawl.lookup("rest_checks", crawl.place.danger, 1))
        if any(crawling.is_encounter(crawl) for _ in range(checks)):
            event = crawling.next_event(crawl)
            if event and challenges.perils_of(crawl, event.threats):
                crawl.state.rulings[_BROKEN] = 1
            event_rolls.strike(crawl, event)


def _restores(crawl: Crawl, rule: str) -> bool:
    """Whether it is a rest with a meal, and not only hours with the eyes shut."""
    return any(isinstance(effect, effects.Take) for effect in crawl.pack.actions[rule].do)


def is_caught_asleep(crawl: Crawl) -> bool:
    """Sleepers with no watch and no barred door are surprised."""
    return _RULE in crawl.state.rulings and _GUARDED not in crawl.state.rulings


def wake(crawl: Crawl, rule: str) -> None:
    rulings = crawl.state.rulings
    if foes.fighters(crawl):
        rulings[_BROKEN], rulings[_RULE], rulings[_ROOM] = 1, rule, crawl.state.room
        crawl.tell("The alarm is raised in time." if _GUARDED in rulings else "You start awake.")
    elif _BROKEN in rulings or resting.is_disturbed(crawl):
        perils = (Peril("You lie awake, and the rest does no good", fail=True),)
        edges = (("a guarded camp", 1),) if _GUARDED in rulings else ()
        challenge = Challenge(
            "broken-sleep",
            "Get back to sleep",
            "endure",
            None,
            perils,
            about=(rule,),
            edges=edges,
        )
        challenges.face(crawl, challenge, at_once=True)
    else:
        _get_up(crawl, rule)


@registry.finisher("broken-sleep")
def _slept_again(crawl: Crawl, challenge: Challenge, result: Result) -> None:
    if not result.success:
        crawl.state.rulings[_SPOILT] = 1
    _get_up(crawl, challenge.about[0])


def _get_up(crawl: Crawl, rule: str) -> None:
    resting.get_up(crawl, rule)
    forget(crawl)


def go_on(crawl: Crawl) -> None:
    """Takes up a rest that a fight broke into, if the party is still in its camp."""
    state = crawl.state
    rule = str(state.rulings.get(_RULE, ""))
    if rule and state.rulings[_ROOM] != state.room:
        forget(crawl)
        state.sleep_left, state.absorbed = 0, False
        crawl.tell("Your camp is lost, and the night's rest with it.", "bad")
        crawl.run(crawl.adventure.adventure.rest)
    elif rule and not foes.fighters(crawl):
        state.rulings.discard(_RULE)
        crawl.then(resting.Wake(rule))


def rested(crawl: Crawl, rule: str) -> bool:
    state = crawl.state
    if _SPOILT in state.rulings:
        if _restores(crawl, rule) and gear.lose(crawl, IDS.provision):
            crawl.tell("The provision is eaten all the same.", "hint")
        return False
    if _restores(crawl, rule):
        for key in sorted(state.rulings):
            if key.startswith("lost."):
                state.rulings.discard(key)
        _feed_companions(crawl)
    return True


def _feed_companions(crawl: Crawl) -> None:
    """The hero's own provision is set aside first."""
    for who in ground.fighters(crawl)[1:]:
        if not crawl.rules.harm.is_hurt(crawl, who):
            continue
        if crawl.state.items.get(IDS.provision, 0) > 1:
            gear.lose(crawl, IDS.provision)
            crawl.tell(f"{party.subject(crawl, who, 'eat')} a provision.")
            harm.heal(crawl, who, crawl.stat("max_hp", who))
        else:
            crawl.tell(f"There is no provision for {party.name(crawl, who)}.", "bad")
