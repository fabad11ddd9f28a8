"""An `after` effect waits on a hidden clock of its own, which saves and the tools then know."""

from collections.abc import Iterable

from rushlight.content.adventure import Clock
from rushlight.content.effects import After
from rushlight.content.expressions import compile_expression

_ROUND = 6


def clocks_of(delays: Iterable[After]) -> dict[str, Clock]:
    return {delay.clock: _clock(delay) for delay in delays}


def is_delay(clock: Clock) -> bool:
    return clock.id.startswith(After.PREFIX)


def _clock(delay: After) -> Clock:
    return Clock(
        origin=delay.origin,
        id=delay.clock,
        name=f"the delay of {delay.after} minutes",
        segments=1 - (-delay.after // _ROUND),  # the first tick starts it
        hidden=True,
        danger=False,
        every=_ROUND,
        when=compile_expression(f"clock('{delay.clock}') > 0", {}, bool, dice=False),
        repeats=True,
        full=delay.then,
    )
