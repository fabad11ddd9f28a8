"""Adding up the runs."""

from collections import Counter
from math import sqrt
from statistics import NormalDist
from typing import Any

from msgspec import Struct

from rushlight.game.kernel.world import World
from rushlight.game.story import DEATH
from rushlight.workshop.playtest.coverage import contents
from rushlight.workshop.playtest.runs import Brief, Fault, RunLog, command_limit

_Z = NormalDist().inv_cdf(0.975)


def interval(hits: int, runs: int) -> tuple[float, float]:
    """Wilson's 95% interval, which stays honest at none and at all."""
    if not runs:
        return 0, 1
    centre = (hits + _Z**2 / 2) / (runs + _Z**2)
    half = _Z * sqrt(hits * (runs - hits) / runs + _Z**2 / 4) / (runs + _Z**2)
    return max(0, centre - half), min(1, centre + half)


class Problem(Struct):
    """One error, however many runs met it, with the shortest way there."""

    fault: Fault
    seed: int
    room: str
    runs: int = 1
    save: str = ""


class Report:
    def __init__(self, world: World, brief: Brief, guided: bool) -> None:
        self.world = world
        self.brief = brief
        self.guided = guided  # whether the player was told a way to win
        self.runs = self.wins = self.lesser_wins = self.errors = 0
        self.endings: Counter[str] = Counter()
        self.stalled: Counter[str] = Counter()  # the rooms where unfinished runs were stopped
        self.death_rooms: Counter[str] = Counter()
        self.death_causes: Counter[str] = Counter()
        self.heroes: Counter[str] = Counter()
        self.winners: Counter[str] = Counter()
        self.reached: Counter[str] = Counter()
        self.commands: list[int] = []
        self.minutes: list[int] = []
        self.exchanges: list[int] = []  # of each fight that was won by blows
        self.waking_minutes = self.dark_minutes = self.benighted = 0
        self.examples: dict[str, int] = {}  # the first seed to come to each ending
        self._problems: dict[tuple[str, str], Problem] = {}

    def add(self, log: RunLog) -> None:
        self.runs += 1
        self.wins += log.won
        self.lesser_wins += log.lesser
        self.reached.update(log.reached)
        self.commands.append(log.commands)
        self.minutes.append(log.minutes)
        self.exchanges += log.fights.exchanges
        self.waking_minutes += log.waking_minutes
        self.dark_minutes += log.dark_minutes
        self.benighted += bool(log.dark_minutes)
        if log.hero:
            self.heroes[log.hero] += 1
            self.winners[log.hero] += log.won
        if log.fault:
            self._add_fault(log, log.fault)
        elif not log.ending:
            self.stalled[log.room] += 1
        else:
            self.endings[log.ending] += 1
            self.examples.setdefault(log.ending, log.seed)
        if log.ending == DEATH:
            self.death_rooms[log.room] += 1
            self.death_causes[log.cause or "no harm"] += 1

    def _add_fault(self, log: RunLog, fault: Fault) -> None:
        self.errors += 1
        met = Problem(fault, log.seed, log.room)
        if known := self._problems.get((fault.kind, fault.message)):
            met = min(known, met, key=lambda problem: len(problem.fault.lines))
            met.runs = known.runs + 1
        self._problems[fault.kind, fault.message] = met

    @property
    def deaths(self) -> int:
        return self.endings[DEATH]

    @property
    def unfinished(self) -> int:
        return self.stalled.total()

    @property
    def losses(self) -> int:
        """Endings that are neither a win nor death."""
        return self.endings.total() - self.wins - self.deaths

    @property
    def problems(self) -> list[Problem]:
        return sorted(self._problems.values(), key=lambda problem: -problem.runs)

    def coverage(self) -> dict[str, dict[str, int]]:
        """For each kind of content, how many runs reached each piece."""
        kinds: dict[str, dict[str, int]] = {}
        for piece in contents(self.world):
            kinds.setdefault(piece.kind, {})[piece.id] = self.reached[piece.key]
        return kinds

    def as_dict(self) -> dict[str, Any]:
        coverage = self.coverage()
        missed = {kind: [id for id in ids if not ids[id]] for kind, ids in coverage.items()}
        return {
            "adventure": self.world.adventure.id,
            "rules": self.world.pack.pack.id,
            "policy": self.brief.policy,
            "guided": self.guided,
            "seed": self.brief.seed,
            "earlier_wins": self.brief.wins,
            "runs": self.runs,
            "interrupted": self.runs < self.brief.runs,
            "wins": self.wins,
            "exchanges": spread(self.exchanges) if self.exchanges else None,
            "lesser_wins": self.lesser_wins,
            "deaths": self.deaths,
            "losses": self.losses,
            "unfinished": self.unfinished,
            "errors": self.errors,
            "commands": sum(self.commands),
            "max_commands": command_limit(self.world, self.brief),
            "win_rate": self._rate(self.wins),
            "death_rate": self._rate(self.deaths),
            "endings": ranked(self.endings),
            "example_seeds": dict(sorted(self.examples.items())),
            "length": {"commands": spread(self.commands), "minutes": spread(self.minutes)},
            "death_rooms": ranked(self.death_rooms),
            "death_causes": ranked(self.death_causes),
            "unfinished_rooms": ranked(self.stalled),
            "backgrounds": {
                id: {"runs": runs, "wins": self.winners[id]}
                for id, runs in sorted(self.heroes.items())
            },
            "dark": {
                "minutes": self.dark_minutes,
                "share": round(self.dark_minutes / max(1, self.waking_minutes), 4),
                "runs": self.benighted,
            },
            "unreached": list(dict.fromkeys(id for ids in missed.values() for id in ids)),
            "unreached_by_kind": {kind: ids for kind, ids in missed.items() if ids},
            "reached": coverage,
            "problems": [_problem_dict(problem) for problem in self.problems],
        }

    def _rate(self, hits: int) -> dict[str, float]:
        low, high = interval(hits, self.runs)
        rate = hits / max(1, self.runs)
        return {"rate": round(rate, 4), "low": round(low, 4), "high": round(high, 4)}


def ranked(counts: Counter[str]) -> dict[str, int]:
    return dict(sorted(counts.items(), key=lambda each: (-each[1], each[0])))


def spread(values: list[int]) -> dict[str, int]:
    ordered = sorted(values) or [0]
    marks = {"min": 0, "p10": 0.1, "median": 0.5, "p90": 0.9, "max": 1}
    return {name: ordered[round(at * (len(ordered) - 1))] for name, at in marks.items()}


def _problem_dict(problem: Problem) -> dict[str, Any]:
    return {
        "kind": problem.fault.kind,
        "message": problem.fault.message,
        "runs": problem.runs,
        "seed": problem.seed,
        "room": problem.room,
        "save": problem.save or None,
        "command": problem.fault.command or None,
    }
