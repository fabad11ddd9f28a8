"""The whole search: a win first, and then the dead ends."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import product
from math import inf

from msgspec import Struct

from rushlight.game.kernel.crawl import Crawl
from rushlight.game.kernel.world import World
from rushlight.workshop.prove import reasons
from rushlight.workshop.prove.budget import Budget, SpentError
from rushlight.workshop.prove.confirming import (
    Route,
    Snag,
    confirm_arrival,
    confirm_win,
    position_of,
)
from rushlight.workshop.prove.dice import Recording
from rushlight.workshop.prove.errands import NEAR
from rushlight.workshop.prove.judge import Judge, Verdict
from rushlight.workshop.prove.ops import Cause, cause_of
from rushlight.workshop.prove.planner import Planner
from rushlight.workshop.prove.puzzle import Puzzle
from rushlight.workshop.prove.scene import Outcome, ambitious_first, openings
from rushlight.workshop.prove.search import Search
from rushlight.workshop.prove.terms import AMBITION, ROOM, WON, Position
from rushlight.workshop.prove.tidying import without_detours
from rushlight.workshop.prove.timing import Timing

DEFAULT_BUDGET = 500_000
_CARE = 600, 10_000
_TRIES = 3
_BAD_DICE = "Only a failed roll, a wound or the like could still bring a win."
_DOUBTFUL = (
    "Some win hangs on a thing that not every hero can bring about, such as a wound, a failed "
    "roll or a condition that has not yet worn off."
)


class DeadEnd(Struct, frozen=True):
    cause: str
    """The move that forfeits the win."""
    room: str
    """Where it leaves the hero."""
    why: list[str]
    run: Recording


class Proof(Struct):
    winnable: bool | None = None
    run: Recording | None = None
    """The win, as it was played in the real game."""
    why: list[str] = []
    """Why it is not winnable, or not decided, or why the dead ends may not be all."""
    dead_ends: list[DeadEnd] = []
    exhaustive: bool = False
    work: int = 0
    complete_within: int = 0
    """Every dead end within this many commands of the start is listed. It is NEAR at most."""


def prove(
    world: World,
    budget: int = DEFAULT_BUDGET,
    *,
    dead_ends: bool = True,
    progress: Callable[[Proof], None] | None = None,
) -> Proof:
    """`progress` is shown the proof so far, every so often."""
    proof = Proof()

    def report(work: int) -> None:
        proof.work = work
        if progress:
            progress(proof)

    spent = Budget(budget, report)
    prover = _Prover(world, spent, proof)
    try:
        prover.decide()
        if not proof.winnable:
            # Bad dice make a far larger search, so they are tried only if good dice will not do.
            proof.winnable, proof.exhaustive, proof.why = None, False, []
            prover = _Prover(world, spent, proof, bad_dice=True)
            prover.decide()
        if proof.winnable and dead_ends:
            prover.find_dead_ends()
    except SpentError:
        proof.why += reasons.ran_out(prover.exact, spent, decided=proof.winnable is not None)
    proof.complete_within = NEAR if proof.exhaustive else proof.complete_within
    proof.work = min(spent.used, budget)
    return proof


class _Prover:
    def __init__(
        self, world: World, budget: Budget, proof: Proof, *, bad_dice: bool = False
    ) -> None:
        self._world, self._budget, self._proof = world, budget, proof
        self.exact = Puzzle.of(world, bad_dice=bad_dice)
        self._judge = Judge(self.exact)
        self._timing = Timing(self.exact)
        self._found: set[Cause] = set()
        self._unshown: dict[Cause, list[str]] = {}

    # Is there a win?

    def decide(self) -> None:
        proof, planner, budget = self._proof, Planner(self._judge), self._budget
        starts = openings(planner.puzzle, budget)
        snags: list[Snag] = []
        for care in _CARE:
            if not (route := self._plan(planner, starts, care)):
                proof.why = reasons.unknown(self.exact)
                if not proof.why:
                    proof.winnable, proof.exhaustive, proof.why = False, True, self._why_not(starts)
                    proof.why += reasons.missed_deeds(self.exact)
                return
            if isinstance(played := self._play(planner, route), Recording):
                return
            snags += [played] if isinstance(played, Snag) else []
        if not self._go_round(planner, starts, snags):
            proof.why = reasons.unknown(self.exact) or reasons.snag(
                self._world, snags[0] if snags else None
            )

    def _go_round(self, planner: Planner, starts: list[Outcome], snags: list[Snag]) -> bool:
        """Seeks a win, even a lesser one, with none of the steps at which others stopped."""
        proof, budget = self._proof, self._budget
        for start in ambitious_first(planner.puzzle, starts[:1]):
            for _ in range(_TRIES if snags else 0):
                barred = {snag.leg.move for snag in snags}
                if not (legs := planner.detour(start.position, budget, barred)):
                    break
                if isinstance(played := self._play(planner, Route(start, legs)), Recording):
                    proof.why = [reasons.gone_round(self._world, snags[0])]
                    return True
                if not played:
                    break
                snags.append(played)
        return False

    def _play(self, planner: Planner, route: Route) -> Recording | Snag | None:
        played = confirm_win(planner, route, self._budget)
        if isinstance(played, Recording):
            if not self._replays_to_a_win(played):
                return None
            self._proof.winnable, self._proof.run, self._route = True, played, route
        return played

    def _plan(self, planner: Planner, starts: list[Outcome], care: int) -> Route | None:
        for start in ambitious_first(planner.puzzle, starts):
            # The judge is quick to see that there is no win, and the planner to find a good one.
            if self._judge.verdict(start.position, self._budget, 0) == Verdict.LOST:
                continue
            legs = planner.route(start.position, self._budget, care)
            if (
                legs is not None
                or (legs := planner.any_route(start.position, self._budget)) is not None
            ):
                return Route(start, without_detours(planner.puzzle, start.position, legs))
        return None

    def _replays_to_a_win(self, run: Recording) -> bool:
        game = run.new_game(self._world)
        if any(game.send(line).error for line in run.lines):
            return False
        return bool(game.frame.ending and game.frame.ending.win)

    def _why_not(self, starts: list[Outcome]) -> list[str]:
        if not starts:
            return ["The effects at the start end the run, or go round in a loop."]
        if found := reasons.obstacles(self._judge, starts[0].position):
            return found
        if names := self._timing.deadline_names:
            with suppress(SpentError):
                easy = self._timing.without_deadlines()
                judge = Judge(easy)
                if any(
                    judge.verdict(each.position, self._budget) != Verdict.LOST
                    for each in openings(easy, self._budget)
                ):
                    return [f"Every way to win takes longer than {names} allows."]
        return reasons.never_met(self._judge, starts[0].position) or [
            "No order of moves wins. Something that a win needs may be used up, cut off or "
            "never quite met."
        ]

    # Where is it lost?

    def find_dead_ends(self) -> None:
        proof, budget = self._proof, self._budget
        if unknown := reasons.unknown(self.exact):
            proof.why += unknown
            return
        proof.why += reasons.unlit(self.exact)
        puzzle = self._timing.simplest(late=self._find_lateness())
        judge = self._judge if puzzle is self.exact else Judge(puzzle)
        starts = openings(puzzle, budget)
        opening = next((each for each in starts if each.how == self._route.opening.how), starts[0])
        if WON not in opening.position:
            budget.values.clear()  # what has been settled is not to blame for what follows
            search = Search(judge, opening.position, budget, self._is_open, self._found)
            try:
                for legs in search.routes():
                    self._report(puzzle, judge, Route(opening, legs))
            finally:
                proof.complete_within = search.complete_within
            proof.why += [_DOUBTFUL] if search.doubtful else []
        proof.why += [why for cause, (why, *_) in self._unshown.items() if cause not in self._found]
        proof.exhaustive = not proof.why

    @cached_property
    def _with_bad_dice(self) -> Judge:
        return Judge(Puzzle.of(self._world, bad_dice=True))

    def _is_open(self, cause: Cause) -> bool:
        return cause not in self._found and len(self._unshown.get(cause, ())) < _TRIES

    def _report(
        self, puzzle: Puzzle, judge: Judge, route: Route, told: str = "", why: Sequence[str] = ()
    ) -> bool:
        room, move, _, end = route.legs[-1]
        cause, budget = cause_of(move), self._budget
        told = told or reasons.deed(
            self._world, room, move, reasons.left_behind(judge, route.legs[-1], budget)
        )

        saved: list[str] = []

        def is_lost(crawl: Crawl) -> bool:
            """The real hero may carry more than the search allowed for, so it is asked afresh."""
            if judge.verdict(position_of(puzzle, crawl), budget, budget.limit / 10) != Verdict.LOST:
                return False
            if not (why or puzzle.translator.bad_dice):
                other = self._with_bad_dice
                verdict = other.verdict(position_of(other.puzzle, crawl), budget, _CARE[0])
                saved.extend([_BAD_DICE] if verdict == Verdict.DOUBTFUL else [])
            return True

        if played := confirm_arrival(puzzle, route, is_lost, budget):
            self._found.add(cause)
            run, remaining = played
            said = reasons.obstacles(judge, end) or list(why)
            said += reasons.stops_short(self._world, remaining)
            self._proof.dead_ends.append(DeadEnd(told, end[ROOM], said + saved[-1:], run))
        elif not why:
            failure = (
                f"{told} seems to forfeit the win, but could not be shown to in the real game."
            )
            self._unshown.setdefault(cause, []).append(failure)
        return played is not None

    def _find_lateness(self) -> bool:
        """Dawdles at each point of the win until time is all but up, and sees if that is fatal."""
        if not (names := self._timing.deadline_names):
            return False
        (opening, legs), puzzle, budget = self._route, self._judge.puzzle, self._budget
        legs = [leg._replace(position=_modest(leg.position)) for leg in legs]
        opening = opening._replace(position=_modest(opening.position))
        until, why = (
            budget.mark(0.3),
            [f"From there, every way to win takes longer than {names} allows."],
        )
        # It is far easier to see from some places than from others.
        for patience, done in product((_CARE[0], inf), range(len(legs))):
            position = legs[done - 1].position if done else opening.position
            idling, patience = (
                self._timing.idle(puzzle, position, budget),
                min(patience, until - budget.used),
            )
            if (
                idling
                and self._judge.verdict(idling[-1].position, budget, patience) == Verdict.LOST
            ):
                route = Route(opening, [*legs[:done], *idling])
                if self._report(puzzle, self._judge, route, "Letting time run short", why):
                    self._found.add(("", "wait"))
                    return True
            if budget.used > until:
                break
        return False


def _modest(position: Position) -> Position:
    return {key: value for key, value in position.items() if key != AMBITION}
