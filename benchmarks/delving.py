"""What `delves.py` does with one delve: finding its faults, and playing it."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import tomli

from rushlight.content.adventure import Adventure
from rushlight.content.files import Files
from rushlight.content.load import load_pack, read_adventure, standard_library
from rushlight.delves import Delve
from rushlight.delves.delve import Site
from rushlight.delves.figures import standard
from rushlight.delves.writing import document
from rushlight.game.kernel.world import World
from rushlight.play.frames import Frame
from rushlight.workshop.check import lint
from rushlight.workshop.playtest import Brief, routes
from rushlight.workshop.playtest.policy import Plan
from rushlight.workshop.playtest.runs import play_run, player_for
from rushlight.workshop.themes.samples import prove_goal

RULES = ("core", "blades", "d20")
pack = cache(load_pack)


class Trial(NamedTuple):
    rules: str
    policy: str = "careful"
    reads: bool = False
    """The route goes by every clue."""


class Outcome(NamedTuple):
    won: bool
    died: bool
    error: bool
    reached_lair: bool
    warnings: tuple[bool, ...]
    """For each stair that was taken, whether the hero had been warned off it."""


def faults(delve: Delve, rulesets: Sequence[str]) -> list[str]:
    """From checking it, proving its goal, and one run of the exploring player."""
    rules = rulesets[int(delve.seed) % len(rulesets)]
    reading = read_adventure(Files(delve.files()))
    found = [finding.message for finding in (*reading.findings, *lint(reading))]
    adventure = reading.sound()
    texts = [room.text[-1].text.split("\n\n")[0] for room in adventure.rooms.values()]
    if len(set(texts)) < len(texts) or not 20 <= len(texts) <= 45:
        found.append(f"{len(set(texts))} descriptions in {len(texts)} rooms")
    if not 2 <= len(adventure.areas) <= 4:
        found.append(f"{len(adventure.areas)} floors")
    proof = prove_goal(adventure, rules)
    if not (proof.winnable and proof.exhaustive) or proof.dead_ends:
        found.append(f"not proved: {proof.why} {[each.cause for each in proof.dead_ends]}")
    world = World(adventure, pack(rules), standard_library())
    brief = Brief(max_commands=300, wins=delve.depth - 1)
    # A seed's last two digits pick the hero, and growing one takes longer than the run.
    seed = 100 * int(delve.seed) + int(delve.seed) // 120 % 3
    if fault := play_run(world, player_for(brief.policy, ()), brief, seed).fault:
        found.append(fault.message)
    return [f"{delve.theme} seed {delve.seed} depth {delve.depth} {rules}: {x}" for x in found]


def play(delve: Delve, trials: Sequence[Trial], runs: int) -> list[list[Outcome]]:
    """By heroes who have won once for each depth above it."""
    site, adventure = Site(delve), delve.adventure()
    plans = {
        reads: routes.proved(_sealed(site) if reads else adventure)
        for reads in {trial.reads for trial in trials}
    }
    worlds = {x.rules: World(adventure, pack(x.rules), standard_library()) for x in trials}
    seeds = range(int(delve.seed) * runs, (int(delve.seed) + 1) * runs)
    return [
        [_run(site, worlds[trial.rules], trial.policy, plans[trial.reads], seed) for seed in seeds]
        for trial in trials
    ]


def _run(site: Site, world: World, policy: str, plan: Plan, seed: int) -> Outcome:
    below = {floor.arrival.id for floor in site.floors[1:]}
    lair, warning = site.floors[-1].goal.id, standard()["stair"]["unfit"]
    warnings: dict[str, bool] = {}
    warned = reached = False

    def watch(_: str, frame: Frame) -> None:
        nonlocal warned, reached
        if frame.view:
            crawl = frame.view.crawl
            reached |= crawl.state.room == lair
            if crawl.state.room in below:
                warnings.setdefault(crawl.state.room, warned)
            details = crawl.place.room.details
            warned = any(each.text == warning and crawl.holds(each.when) for each in details)

    brief = Brief(policy, wins=site.delve.depth - 1)
    log = play_run(world, player_for(policy, plan), brief, seed, watch)
    won, died = log.won and not log.lesser, bool(log.ending) and not log.won
    return Outcome(won, died, log.fault is not None, reached, tuple(warnings.values()))


def _sealed(site: Site) -> Adventure:
    """For finding a route only: the last chamber is shut until every clue has been read."""
    clues = [x.piece.table for x in site.stock.placed if x.piece.path[0] == "clues"]
    known = [clue["known"] for clue in clues if "known" in clue]
    lair, files = site.floors[-1].goal.id, site.files()
    for name, text in files.items():
        tables = tomli.loads(text)
        for room in tables.get("rooms", {}).values():
            for way, exit in room["exits"].items():
                door = {"to": exit} if isinstance(exit, str) else exit
                if door["to"] == lair:
                    tests = [*known, door.get("when", "true")]
                    room["exits"][way] = door | {"when": " and ".join(f"({x})" for x in tests)}
        files[name] = document(tables)
    return read_adventure(Files(files)).sound()
