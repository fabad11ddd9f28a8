"""Time: crawling rounds, and what the world does with them."""

from rushlight.content import effects
from rushlight.game.encounter import encounters, foes, merging
from rushlight.game.explore import rooms
from rushlight.game.hero import party
from rushlight.game.kernel.crawl import Crawl
from rushlight.game.kernel.machine import HERO_TURN
from rushlight.game.kernel.registry import Choice, Registry
from rushlight.game.kernel.scope import Scope
from rushlight.game.kernel.state import HERO
from rushlight.game.time import clocks, light

registry = Registry()


def spend(crawl: Crawl, minutes: int | None = None) -> None:
    """The hero's action takes a round, or that many minutes. With enemies at hand, a turn."""
    if minutes == 0:
        moment(crawl)
    else:
        crawl.then("turn", str(minutes or ""))


def moment(crawl: Crawl) -> None:
    """The hero's action takes no time, unless enemies are at hand."""
    if crawl.state.stance and foes.fighters(crawl):
        crawl.then("ignore_foes")


@registry.step("turn")
def turn(crawl: Crawl, minutes: str) -> None:
    state = crawl.state
    if state.actor != HERO:
        state.actor = HERO
    if state.stance and foes.fighters(crawl):
        crawl.then("ignore_foes")
        if state.stance == "fighting" and not minutes:
            return
    else:
        encounters.close(crawl)
    play_round(crawl, minutes)


@registry.step("ignore_foes")
def ignore_foes(crawl: Crawl) -> None:
    if crawl.state.stance and foes.fighters(crawl):
        crawl.rules.ignore_foes(crawl)


@registry.step("round")
def play_round(crawl: Crawl, stated: str = "") -> None:
    """The GM's half of a round: timers, then checks, then creatures."""
    minutes = int(stated) if stated else max(1, crawl.number("round_minutes"))
    # A light that runs out now still counts for this round's checks.
    dark, glowing = light.is_dark(crawl), not crawl.state.flames and bool(crawl.state.conditions)
    pass_time(crawl, minutes, skipped=bool(stated))
    if dark and not light.is_dark(crawl):
        rooms.describe(crawl)
    elif glowing and not dark and light.is_dark(crawl):
        crawl.tell("The dark closes in.", "light")
    checks_and_creatures(crawl, minutes, dark)


def checks_and_creatures(crawl: Crawl, minutes: int, dark: bool) -> None:
    if not crawl.place.safe and not crawl.state.ending:
        crawl.rules.round_checks(crawl, minutes, dark)
    if crawl.state.stirring and not crawl.state.stance:
        for _ in range(2 if minutes >= 2 * crawl.number("round_minutes") else 1):
            crawl.then("stir")


def pass_time(crawl: Crawl, minutes: int, *, skipped: bool) -> None:
    """Runs the timers. Real-time light burns only for time that the player skips."""
    state = crawl.state
    since, hour = state.minute, light.hour(crawl) if crawl.place.area.wild else None
    state.round += -(-minutes // max(1, crawl.number("round_minutes"))) if skipped else 1
    state.minute += minutes
    if state.conditions:
        party.count_down(crawl)
    if state.flames and (skipped or crawl.settings.light == "turns"):
        light.burn(crawl, minutes * 60)
    if hour is not None and not crawl.asleep:
        _tell_sky(crawl, hour)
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
    return f"{minutes} min" if rest and hours < 2 else f"{hours} h" + f" {rest} min" * bool(rest)


@registry.verb("wait", HERO_TURN, words=("wait", "z"), help="let a round go by")
def wait(crawl: Crawl) -> None:
    crawl.tell("You wait.")
    spend(crawl, 60 if crawl.place.area.wild and not crawl.state.stance else None)


@registry.verb("time", words=("time", "what time is it"), aside=True, help="tell the day and hour")
def tell_time(crawl: Crawl) -> None:
    crawl.tell(f"It is {time_of_day(crawl)}, and round {crawl.state.round}.")


@registry.offer("wait", "crawl", rank=82)
def wait_choice(_crawl: Crawl) -> tuple[Choice]:
    return _WAIT


_WAIT = (Choice("wait", "Wait", ("wait",)),)


@registry.effect(effects.Pass)
def _pass(crawl: Crawl, effect: effects.Pass, _scope: Scope) -> None:
    if effect.passes and crawl.state.room:
        crawl.then("round", str(effect.passes))


registry.steps["stir"] = merging.stir
registry.facts |= {
    "round": lambda crawl: crawl.state.round,
    "minute": lambda crawl: crawl.state.minute,
    "day": day,
}
