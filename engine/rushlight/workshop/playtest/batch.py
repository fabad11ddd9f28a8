"""Sharing the runs out among processes."""

import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Generator, Iterator
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from itertools import islice, takewhile
from multiprocessing.synchronize import Event

from rushlight.content.files import Files
from rushlight.content.findings import ContentError
from rushlight.content.load import read_adventure, read_pack, standard_library
from rushlight.errors import RushlightError
from rushlight.game.kernel.world import World
from rushlight.rules import ruleset_for
from rushlight.workshop.playtest.policy import Plan
from rushlight.workshop.playtest.report import Report
from rushlight.workshop.playtest.routes import proved
from rushlight.workshop.playtest.runs import GUIDED, SITTING, Brief, RunLog, play_sitting

_MAX_WORKERS = 61  # as many as Windows will wait on
_AHEAD = 4  # sittings handed out for each worker
_job: tuple[World, Brief, Plan, Event]


def cores() -> int:
    usable = getattr(os, "sched_getaffinity", None)
    return len(usable(0)) if usable else os.cpu_count() or 1


def playtest(world: World, brief: Brief, workers: int = 0, plan: Plan | None = None) -> Report:
    """Plays every run. With `workers` at 0 it uses every core."""
    if plan is None:
        plan = proved(world.adventure) if brief.policy in GUIDED else ()
    report = Report(world, brief, bool(plan))
    for log in play_runs(world, brief, plan, workers):
        report.add(log)
    return report


def play_runs(
    world: World, brief: Brief, plan: Plan, workers: int = 0
) -> Generator[RunLog, None, None]:
    """Each run's log, in order. Closing it stops the workers."""
    # A pairing that cannot be played is bad input, not a thousand errors.
    if faults := ruleset_for(world.pack).wording.faults(world):
        raise ContentError(faults)
    firsts = range(0, brief.runs, SITTING)
    workers = min(workers or cores(), len(firsts), _MAX_WORKERS)
    if workers <= 1:
        for first in firsts:
            yield from play_sitting(world, brief, plan, first)
        return
    # Spawning works everywhere. Workers get the files' text, so an edit meanwhile changes nothing.
    context = multiprocessing.get_context("spawn")
    stop = context.Event()
    files = (world.adventure.origin.source.files, world.pack.origin.source.files)
    pool = ProcessPoolExecutor(workers, context, _sit_down, (*files, brief, plan, stop))
    try:
        waiting = iter(firsts)
        with _holding_interrupts():
            under_way = deque(pool.submit(_play, n) for n in islice(waiting, _AHEAD * workers))
        while under_way:
            logs = under_way.popleft().result()
            with _holding_interrupts():
                under_way.extend(pool.submit(_play, n) for n in islice(waiting, 1))
            yield from logs
    except BrokenProcessPool:
        raise RushlightError(
            "A worker was killed, perhaps for want of memory. Try fewer with --workers."
        ) from None
    finally:
        stop.set()
        with _holding_interrupts():
            pool.shutdown(cancel_futures=True)


@contextmanager
def _holding_interrupts() -> Iterator[None]:
    """Puts Ctrl-C off until afterwards, so that it cannot catch a worker half started."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    heard: list[int] = []
    was = signal.signal(signal.SIGINT, lambda number, _: heard.append(number))
    # A new worker inherits the mask, where there are masks, and keeps it while it imports.
    mask = getattr(signal, "pthread_sigmask", None)
    blocked = mask(signal.SIG_BLOCK, [signal.SIGINT]) if mask else ()
    try:
        yield
    finally:
        if mask:
            mask(signal.SIG_SETMASK, blocked)
        signal.signal(signal.SIGINT, was)
    if heard:
        signal.raise_signal(signal.SIGINT)


def _sit_down(adventure: Files, pack: Files, brief: Brief, plan: Plan, stop: Event) -> None:
    global _job
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_leave_with_parent, daemon=True).start()
    world = World(read_adventure(adventure).sound(), read_pack(pack).sound(), standard_library())
    _job = (world, brief, plan, stop)


def _leave_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _play(first: int) -> list[RunLog]:
    world, brief, plan, stop = _job
    return list(takewhile(lambda _: not stop.is_set(), play_sitting(world, brief, plan, first)))
