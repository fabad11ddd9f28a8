"""Companions who fall, die, run, wait behind or leave."""

from rushlight.content import effects
from rushlight.content.text import capital
from rushlight.game.company import roles
from rushlight.game.encounter import foes
from rushlight.game.hero import party
from rushlight.game.items import gear
from rushlight.game.kernel import events
from rushlight.game.kernel.commands import Step
from rushlight.game.kernel.crawl import Crawl
from rushlight.game.kernel.registry import BAD, Registry
from rushlight.game.kernel.scope import Scope
from rushlight.game.kernel.state import DEAD, HERO, STANDARD, Challenge, Foe, Member, Peril
from rushlight.game.rolls import challenges

registry = Registry()

ABANDONED, QUIT = "left behind", "gone for good"
_MOST_FALLS = 2  # in one adventure, before someone who is there for the wage has had enough
_WAVERING, _MENACED, _CLEAR = "wavering", "menaced", "clear"


def lose(crawl: Crawl, who: str, fate: str) -> None:
    """What they were given stays where they fell."""
    state, kit = crawl.state, party.member(crawl, who).kit
    if fate == DEAD:
        crawl.tell(f"{party.subject(crawl, who, 'die')}.", "bad")
        roles.remark(crawl, who, "dies")
    party.part_with(crawl, who)
    state.company[who] = Member(fate=fate)
    crawl.emit(events.Parted(who, fate))
    if kit and state.room:
        gear.put_down(crawl, kit)
        state.dropped[state.room] = (*state.dropped.get(state.room, ()), *kit)
        crawl.tell(f"Left lying: {gear.listed(crawl, kit)}.", "things")


def let_go(crawl: Crawl, who: str, fate: str = "") -> None:
    """They hand back what they were given, and go."""
    if kit := party.member(crawl, who).kit:
        crawl.tell(f"{party.subject(crawl, who, 'hand')} back {gear.named(crawl, kit)}.")
        for id in kit:
            gear.gain(crawl, id)
    party.part_with(crawl, who)
    if fate:
        crawl.state.company[who] = Member(fate=fate)
    crawl.emit(events.Parted(who, fate or "dismissed"))


@registry.effect(effects.Dismiss)
def _dismiss(crawl: Crawl, effect: effects.Dismiss, _scope: Scope) -> None:
    who = effect.dismiss
    if who in crawl.state.party:
        crawl.tell(f"{party.subject(crawl, who, 'leave')} you.")
        let_go(crawl, who)
    elif party.member(crawl, who).post:
        let_go(crawl, who)


def _step_out(crawl: Crawl, who: str, room: str) -> None:
    """They keep their sheet, and are found again in that room."""
    party.update(crawl, who, post=room, target="", protected=False, plight="", busy=False)
    party.step_out(crawl, who)


def part_and_meet(crawl: Crawl) -> None:
    """The hero has come into a room: some stay behind, and some are found waiting."""
    state = crawl.state
    for who, member in sorted(state.company.items()):
        if member.post and member.post != state.room and who in state.party:
            _step_out(crawl, who, member.post)
            crawl.emit(events.Parted(who, "waiting"))
        elif member.post == state.room and who not in state.party:
            party.update(crawl, who, post="")
            state.party += (who,)
            crawl.tell(f"{party.subject(crawl, who, 'are', 'is')} here, and falls in.", "good")
            crawl.emit(events.Joined(who))


def abandon(crawl: Crawl) -> None:
    """The hero runs from a fight, and those who cannot run are lost."""
    for who in crawl.state.party:
        if not crawl.world.companions[who].hireling and crawl.rules.harm.is_down(crawl, who):
            crawl.tell(f"{party.subject(crawl, who, 'are', 'is')} left behind.", "bad")
            lose(crawl, who, ABANDONED)


def menaced(crawl: Crawl) -> list[str]:
    """The fallen whom an enemy is about to finish."""
    return [
        who
        for who in crawl.state.party
        if party.member(crawl, who).plight == _MENACED and crawl.rules.harm.is_down(crawl, who)
        if foes.attackers(crawl) and roles.victim(crawl, who) == who
    ]


def warning(crawl: Crawl) -> list[str]:
    """For the fight's question."""
    return [
        f"{capital(foes.the(crawl, foes.attackers(crawl)[-1]))} stands over "
        f"{party.name(crawl, who)}, who may not live through the next blow."
        for who in menaced(crawl)
    ]


@registry.step("count_the_cost")
class CountTheCost(Step, frozen=True):
    """An exchange is over, and its wounds tell on the companions."""

    def run(self, crawl: Crawl) -> None:
        for who in crawl.state.party:
            if party.member(crawl, who).busy:
                party.update(crawl, who, busy=False)
            ready = foes.attackers(crawl) if crawl.state.stance == "fighting" else []
            if not ready or crawl.world.companions[who].hireling or crawl.state.ending:
                continue
            if crawl.rules.harm.is_down(crawl, who):
                _lie_helpless(crawl, who, ready[-1])
            elif roles.is_badly_hurt(crawl, who):
                _waver(crawl, who)


def _lie_helpless(crawl: Crawl, who: str, foe: Foe) -> None:
    """Where enemies take turns, the rules for dying see to it instead."""
    plight, name = party.member(crawl, who).plight, party.name(crawl, who)
    if plight == _CLEAR or crawl.rules.melee.enemies_roll:
        return
    if plight != _MENACED:
        party.update(crawl, who, plight=_MENACED)
        return
    party.update(crawl, who, plight=_CLEAR)
    enemy = foes.the(crawl, foe)
    if roles.victim(crawl, who) == HERO:
        crawl.tell(f"You drag {name} clear, and {enemy} makes you pay for it.", "bad")
        blow = Peril(enemy, crawl.world.profile(foe).damage, foe=foe.key)
        challenges.suffer(crawl, HERO, blow, STANDARD)
        party.update(crawl, who, protected=False)
        return
    clinging = Challenge("companion", "", "endure", who=who)
    outcome, working = crawl.rules.heroes.quick_roll(crawl, clinging)
    verdict = "It is a killing blow" if outcome == BAD else f"{capital(name)} is left for dead"
    crawl.tell(f"{capital(enemy)} falls on {name}: {working}. {verdict}.", "roll")
    if outcome == BAD:
        lose(crawl, who, DEAD)


def _waver(crawl: Crawl, who: str) -> None:
    """The badly hurt fall back. One who is ordered to stay in it may run instead."""
    state, member, companion = crawl.state, party.member(crawl, who), crawl.world.companions[who]
    if companion.steadfast:
        return
    pressed = who in roles.in_reach(crawl) and not member.protected
    if not member.plight:
        party.update(crawl, who, plight=_WAVERING)
        if pressed or (not member.order and roles.order(crawl, who) == "back"):
            deed = "may run if kept in the thick of it" if pressed else "keeps back"
            crawl.tell(f"{party.subject(crawl, who, 'are', 'is')} badly hurt, and {deed}.", "bad")
            roles.remark(crawl, who, "hurt")
    elif pressed and state.came_from and state.came_from != state.room:
        nerve = Challenge("companion", "", "endure", who=who, edges=(("loyalty", 1),))
        outcome, working = crawl.rules.heroes.quick_roll(crawl, nerve)
        verdict = "breaks and runs back the way you came" if outcome == BAD else "stands firm"
        crawl.tell(f"{party.subject(crawl, who, 'waver')}: {working}, and {verdict}.", "roll")
        if outcome == BAD:
            roles.remark(crawl, who, "flees")
            party.update(crawl, who, order="")
            _step_out(crawl, who, state.came_from)
            crawl.emit(events.Parted(who, "fled"))


def stand_down(crawl: Crawl) -> None:
    """The fight is over. What was meant for it alone is forgotten."""
    for who in crawl.state.party:
        member = party.member(crawl, who)
        fell = not crawl.world.companions[who].hireling and crawl.rules.harm.is_down(crawl, who)
        order = "guard" if member.order == "hold" else member.order
        falls = member.falls + (fell and not member.out)
        crawl.state.company[who] = Member(
            order, kit=member.kit, post=member.post, helped=member.helped, falls=falls, out=fell
        )


def take_stock(crawl: Crawl) -> None:
    """Someone who is there for the wage, and back on their feet once too often, goes home."""
    for who in () if crawl.state.stance else crawl.state.party:
        member, companion = party.member(crawl, who), crawl.world.companions[who]
        if not (member.out and roles.is_up(crawl, who)):
            continue
        party.update(crawl, who, out=False)
        if not companion.wage or companion.steadfast:
            continue
        if member.falls < _MOST_FALLS:
            crawl.tell(f"{capital(companion.the)} will not stay to be cut down again.", "hint")
        else:
            crawl.tell(f"{capital(companion.the)} has had enough, and leaves you.", "bad")
            roles.remark(crawl, who, "leaves")
            let_go(crawl, who, QUIT)
