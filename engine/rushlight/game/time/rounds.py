"""Time: crawling rounds, and what the world does with them."""

from rushlight.content import effects
from rushlight.game.encounter import encounters, foes, merging
from rushlight.game.explore import patrols, people, rooms
from rushlight.game.hero import party
from rushlight.game.kernel import triggers
from rushlight.game.kernel.commands import Command, Step
from rushlight.game.kernel.crawl import Crawl
from rushlight.game.kernel.machine import HERO_TURN
from rushlight.game.kernel.registry import Choice, Registry
from rushlight.game.kernel.scope import Scope
from rushlight.game.kernel.state import HERO
from rushlight.game.time import bearing, clocks, light

registry = Registry()


def spend(crawl: Crawl, minutes: int | None = None) -> None:
    """The hero's action takes a round, or that many minutes. With enemies at hand, a turn."""
    if minutes == 0:
        moment(crawl)
    else:
        crawl.then(EndTurn(str(minutes or "")))


def moment(crawl: Crawl) -> None:
    """The hero's action takes no time, unless enemies are at hand."""
    if crawl.state.stance and foes.fighters(crawl):
        crawl.then(IgnoreFoes())


@registry.step("turn")
class EndTurn(Step, frozen=True):
    minutes: str

    def run(self, crawl: Crawl) -> None:
        state = crawl.state
        if state.actor != HERO:
            state.actor = HERO
        if state.stance and foes.fighters(crawl):
            crawl.then(IgnoreFoes())
            if state.stance == "fighting" and not self.minutes:
                return
        elif state.stance or (state.embattled and not foes.fighters(crawl)):
            encounters.close(crawl)
        Round(self.minutes).run(crawl)


@registry.step("ignore_foes")
class IgnoreFoes(Step, frozen=True):
    def run(self, crawl: Crawl) -> None:
        if crawl.state.stance and foes.fighters(crawl):
            encounters.ignore_foes(crawl)


@registry.step("round")
class Round(Step, frozen=True):
    """The GM's half of a round: timers, then checks, then creatures."""

    stated: str = ""

    def run(self, crawl: Crawl) -> None:
        crawl.may_refuse = False
        minutes = int(self.stated) if self.stated else max(1, crawl.number("round_minutes"))
        # A light that runs out now still counts for this round's checks.
        dark, glowing = (
            light.is_dark(crawl),
            not crawl.state.flames and bool(crawl.state.conditions) and not light.is_lit(crawl),
        )
        whole = True
        if self.stated:
            passed = _keep_at_it(crawl, minutes)
            whole, minutes = passed == minutes, passed
        else:
            pass_time(crawl, minutes, skipped=False)
        if dark and not light.is_dark(crawl):
            rooms.describe(crawl)
        elif glowing and not dark and light.is_dark(crawl):
            crawl.tell("The dark closes in.", "light")
        if "round" in crawl.world.heard and whole and not crawl.rules.harm.is_down(crawl):
            triggers.fire(crawl, "round")
        checks_and_creatures(crawl, minutes, dark)


def _keep_at_it(crawl: Crawl, minutes: int) -> int:
    passed = while_away(crawl, minutes)
    if passed < minutes and not crawl.state.ending:
        crawl.tell(f"You are forced to break off after {duration(passed)}.", "bad")
    crawl.state.absorbed = False
    return passed


def while_away(crawl: Crawl, minutes: int) -> int:
    """Sleep, or a long action. Harm or a new enemy ends it. Returns the minutes that passed."""
    state, length = crawl.state, max(1, crawl.number("round_minutes"))
    start, first, room, met = state.minute, state.round, state.room, len(foes.fighters(crawl))
    by_rounds = "round" in crawl.world.heard and not crawl.asleep
    state.absorbed = True
    while True:
        passed = state.minute - start
        stops = [clock.every - state.minute % clock.every for clock in crawl.world.timed_clocks]
        stops += (enemy.every - state.minute % enemy.every for enemy in crawl.world.patrols)
        stops += [length - passed % length] if by_rounds else []
        pass_time(crawl, min([minutes - passed, *stops]), skipped=True)
        passed = state.minute - start
        state.round = first - (-passed // length)
        # The last round's trigger is the caller's, since it comes after the light is described.
        if by_rounds and state.absorbed and passed < minutes and not passed % length:
            by_rounds = state.room == room
            if by_rounds:
                triggers.fire(crawl, "round")
        if len(foes.fighters(crawl)) > met or state.ending:
            state.absorbed = False
        if passed >= minutes or not state.absorbed:
            return passed


def checks_and_creatures(crawl: Crawl, minutes: int, dark: bool) -> None:
    if not crawl.place.safe and not crawl.state.ending:
        crawl.rules.checks.round(crawl, minutes, dark)
    if crawl.state.stirring and not crawl.state.stance:
        for _ in range(2 if minutes >= 2 * crawl.number("round_minutes") else 1):
            crawl.then(Stir())


def pass_time(crawl: Crawl, minutes: int, *, skipped: bool, on_the_road: bool = False) -> None:
    """Runs the timers. Real-time light burns only for time that the player skips."""
    state = crawl.state
    since, hour = state.minute, light.hour(crawl) if crawl.place.area.wild else None
    walkers = people.places(crawl) if crawl.world.walkers else None
    state.round += -(-minutes // max(1, crawl.number("round_minutes"))) if skipped else 1
    state.minute += minutes
    if state.conditions:
        party.count_down(crawl)
    if state.flames and (skipped or crawl.settings.light == "turns"):
        light.burn(crawl, minutes * 60)
    if hour is not None and not crawl.asleep:
        _tell_sky(crawl, hour)
    if walkers:
        people.tell_walks(crawl, walkers, on_the_road=on_the_road)
    if crawl.world.patrols:
        patrols.walk(crawl, since)
    if crawl.world.timed_clocks:
        clocks.keep_time(crawl, since)


def _tell_sky(crawl: Crawl, was: int) -> None:
    now = light.hour(crawl)
    if (light.DAWN <= was < light.DUSK) != (day := light.DAWN <= now < light.DUSK):
        crawl.tell("Day has come." if day else "Night has fallen.", "light")
    elif was < light.DUSK - 2 <= now:
        crawl.tell("The sun is low. It will be dark by eight.", "light")


def day(crawl: Crawl) -> int:
    return (crawl.adventure.adventure.hour * 60 + crawl.state.minute) // 1440 + 1


def minute_of_day(crawl: Crawl) -> int:
    return light.hour(crawl) * 60 + crawl.state.minute % 60


def time_of_day(crawl: Crawl) -> str:
    return f"day {day(crawl)}, {light.hour(crawl):02}:{crawl.state.minute % 60:02}"


def duration(minutes: int) -> str:
    hours, rest = divmod(minutes, 60)
    if not rest:
        return f"{hours} h"
    return f"{minutes} min" if hours < 2 else f"{hours} h {rest} min"


@registry.verb("wait", HERO_TURN, words=("wait", "z"), help="let a round go by")
class Wait(Command, frozen=True):
    def run(self, crawl: Crawl) -> None:
        if crawl.rules.turns.stand_ready(crawl):
            return
        crawl.tell("You wait.")
        spend(crawl, 60 if crawl.place.area.wild and not crawl.state.stance else None)


@registry.verb("time", words=("time", "what time is it"), aside=True, help="tell the day and hour")
class TellTime(Command, frozen=True):
    def run(self, crawl: Crawl) -> None:
        crawl.tell(f"It is {time_of_day(crawl)}, and round {crawl.state.round}.")


@registry.offer("wait", "crawl", rank=82)
def wait_choice(_crawl: Crawl) -> tuple[Choice]:
    return _WAIT


_WAIT = (Choice("wait", "Wait", Wait()),)


@registry.effect(effects.Pass)
def _pass(crawl: Crawl, effect: effects.Pass, _scope: Scope) -> None:
    if effect.passes and crawl.state.room:
        crawl.then(Round(str(effect.passes)))


def take_stock(crawl: Crawl) -> None:
    """The GM's last look round before handing the spotlight on."""
    state = crawl.state
    if state.bearer or state.set_down or state.drawn:
        bearing.take_stock(crawl)
    if crawl.place.lit_while:
        rooms.tell_lighting(crawl)
    if state.talking and all(person.id != state.talking for person in rooms.people(crawl)):
        state.talking = ""
    if state.actor != HERO and crawl.rules.harm.is_down(crawl, state.actor):
        state.actor = HERO
    if state.stance == "fighting" and foes.hostile(crawl):
        triggers.fight_begins(crawl)
    if not state.stance:
        if state.embattled and not foes.hostile(crawl):
            triggers.fight_ends(crawl)
        if foes.here(crawl) and foes.fighters(crawl):
            crawl.then(encounters.Meet())
    elif not foes.hostile(crawl):
        fought = state.stance == "fighting"
        crawl.tell("The fight is over." if fought else "", "good")
        encounters.close(crawl)
        if fought:
            crawl.then(Round())
            crawl.then(encounters.Aftermath())
    elif state.attacker and all(foe.key != state.attacker for foe in foes.attackers(crawl)):
        state.attacker = ""


@registry.step("stir")
class Stir(Step, frozen=True):
    def run(self, crawl: Crawl) -> None:
        merging.stir(crawl)


registry.facts |= {
    "round": lambda crawl: crawl.state.round,
    "minute": lambda crawl: crawl.state.minute,
    "day": day,
}
