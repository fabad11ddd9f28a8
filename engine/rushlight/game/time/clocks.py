"""Progress clocks."""

from collections import Counter
from collections.abc import Iterator

from rushlight.content import effects
from rushlight.content.adventure import Clock
from rushlight.content.text import capital, spaced
from rushlight.game.kernel import events
from rushlight.game.kernel.crawl import Crawl
from rushlight.game.kernel.lines import clock_line
from rushlight.game.kernel.registry import Registry
from rushlight.game.kernel.scope import Scope

registry = Registry()


def title(clock: Clock) -> str:
    return clock.name or capital(spaced(clock.id))


def filled(crawl: Crawl, id: str) -> int:
    return crawl.state.clocks.get(id, 0)


def is_full(crawl: Crawl, id: str) -> bool:
    return filled(crawl, id) >= crawl.adventure.clocks[id].segments


def is_secret(crawl: Crawl, clock: Clock) -> bool:
    return clock.hidden and clock.origin.key not in crawl.state.found


def visible(crawl: Crawl) -> list[Clock]:
    """Those on the table: ticked or shown, and not hidden."""
    clocks = [crawl.adventure.clocks[id] for id in sorted(crawl.state.clocks)]
    return [clock for clock in clocks if not is_secret(crawl, clock)]


def tick(crawl: Crawl, id: str, by: int) -> None:
    clock, before = crawl.adventure.clocks[id], filled(crawl, id)
    now = max(0, min(clock.segments, before + by))
    if now == before:
        return
    _set(crawl, clock, now)
    if now == clock.segments:
        if clock.repeats:
            crawl.state.clocks[id] = 0
        crawl.run(clock.full)


def _set(crawl: Crawl, clock: Clock, segments: int) -> None:
    crawl.state.clocks[clock.id] = segments
    if not is_secret(crawl, clock):
        crawl.take_back(clock.origin.key)  # of several ticks running, tell the last
        crawl.show(clock_line(title(clock), segments, clock.segments), clock.origin.key)
        crawl.emit(events.Ticked(clock.id, segments, clock.segments))


def keep_time(crawl: Crawl, since: int) -> None:
    """Ticks the clocks that run by themselves, for the minutes since then."""
    for clock in crawl.world.timed_clocks:
        for _ in range(crawl.state.minute // clock.every - since // clock.every):
            if crawl.holds(clock.when) and not crawl.state.ending:
                tick(crawl, clock.id, 1)
        if clock.when and crawl.state.clocks.get(clock.id) == 0 and _has_stopped(crawl, clock):
            crawl.state.clocks.discard(clock.id)


def _has_stopped(crawl: Crawl, clock: Clock) -> bool:
    """One that was put on the table by `show` stays there, as all do in format 1."""
    stays = crawl.adventure.adventure.format == 1 or clock.origin.key in crawl.state.found
    return not (stays or crawl.holds(clock.when))


def forecast(crawl: Crawl, minutes: int) -> Iterator[str]:
    """What a sleep of this length will do to the clocks, so far as can be known beforehand."""
    now, ticks = crawl.state.minute, Counter[str]()
    crawl.asleep = True  # a clock's `when` may ask
    for clock in crawl.world.timed_clocks:
        if crawl.holds(clock.when):
            ticks[clock.id] += (now + minutes) // clock.every - now // clock.every
    crawl.asleep = False
    for effect in crawl.adventure.adventure.rest:
        if isinstance(effect, effects.Reset) and crawl.holds(effect.when):
            ticks.pop(effect.reset, None)
        if isinstance(effect, effects.Tick) and effect.by.text.isdigit():
            ticks[effect.tick] += int(effect.by.text) * crawl.holds(effect.when)
    for id, by in ticks.items():
        clock, before = crawl.adventure.clocks[id], filled(crawl, id)
        if by > 0 and not is_secret(crawl, clock) and before < clock.segments:
            moves = f"go from {before} to {before + by} of {clock.segments}"
            yield f"'{title(clock)}' will {moves if before + by < clock.segments else 'fill'}."


@registry.effect(effects.Tick)
def _tick(crawl: Crawl, effect: effects.Tick, scope: Scope) -> None:
    tick(crawl, effect.tick, crawl.amount(effect, effect.by, scope))


@registry.effect(effects.After)
def _after(crawl: Crawl, effect: effects.After, _scope: Scope) -> None:
    if not filled(crawl, effect.clock):
        tick(crawl, effect.clock, 1)


@registry.effect(effects.Reset)
def _reset(crawl: Crawl, effect: effects.Reset, _scope: Scope) -> None:
    clock = crawl.adventure.clocks[effect.reset]
    if not crawl.holds(clock.when):
        crawl.state.clocks.discard(clock.id)
    elif filled(crawl, clock.id):
        _set(crawl, clock, 0)


@registry.effect(effects.Show)
def _show(crawl: Crawl, effect: effects.Show, _scope: Scope) -> None:
    clock = crawl.adventure.clocks[effect.show]
    if clock not in visible(crawl):
        crawl.state.found[clock.origin.key] = True
        _set(crawl, clock, filled(crawl, clock.id))


@registry.effect(effects.Escalate)
def _escalate(crawl: Crawl, effect: effects.Escalate, scope: Scope) -> None:
    running = [
        clock
        for clock in crawl.world.danger_clocks
        if not is_full(crawl, clock.id) and crawl.holds(clock.when)
    ]
    if running:
        nearest = max(running, key=lambda clock: filled(crawl, clock.id) / clock.segments)
        tick(crawl, nearest.id, crawl.amount(effect, effect.escalate, scope))


registry.facts |= {"clock": filled, "full": is_full}
