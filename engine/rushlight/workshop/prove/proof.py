"""The whole search: a win first, and then the dead ends."""

from collections.abc import Callable, Sequence
from functools import partial

from msgspec import Struct

from rushlight.content.text import listing
from rushlight.game.kernel.world import World
from rushlight.game.time import clocks
from rushlight.workshop.prove import reasons
from rushlight.workshop.prove.atlas import START, WIN, Atlas, Path
from rushlight.workshop.prove.budget import Budget, SpentError
from rushlight.workshop.prove.confirming import Route, confirm_arrival, confirm_win
from rushlight.workshop.prove.favour import Recording
from rushlight.workshop.prove.planner import Leg, Planner
from rushlight.workshop.prove.puzzle import Puzzle
from rushlight.workshop.prove.scene import Outcome, outcomes
from rushlight.workshop.prove.terms import ROOM, WON, Position
from rushlight.workshop.prove.unfolding import unfold

DEFAULT_BUDGET = 300_000
_LONGEST_WAIT = 500
# One finding stands for every way of wasting ivory or Supply, or of resting, in one place.
_ALIKE = ("buy", "sell", "unpack", "rest")
_SPENT = "The budget ran out. More --budget may settle it, unless some count can grow without end."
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


def prove(world: World, budget: int = DEFAULT_BUDGET, *, dead_ends: bool = True) -> Proof:
    return _Prover(world, Budget(budget)).prove(dead_ends)


class _Prover:
    def __init__(self, world: World, budget: Budget) -> None:
        self._world = world
        self._budget = budget
        self._proof = Proof()
        self._exact = Planner(Puzzle(world))
        # A clock that only ends the run gets one finding of its own, and then stands still.
        self._deadlines = self._exact.puzzle.deadlines()
        self._easy = Planner(Puzzle(world, self._deadlines)) if self._deadlines else self._exact
        self._atlas = Atlas(self._easy)
        self._explored = False
        self._route: Route | None = None

    def prove(self, dead_ends: bool) -> Proof:
        proof = self._proof
        try:
            self._decide()
            if proof.winnable and dead_ends:
                self._find_dead_ends()
        except SpentError:
            if proof.winnable is None:
                proof.why = ["The budget ran out before a win was found or ruled out."]
            else:
                proof.why.append(_SPENT)
        proof.work = min(self._budget.used, self._budget.limit)
        return proof

    def _explore(self) -> Atlas:
        if not self._explored:
            self._explored = True
            self._atlas.explore(self._budget.share(0.75), until_all_fatal=bool(self._proof.run))
        return self._atlas

    # Is there a win?

    def _decide(self) -> None:
        proof, puzzle = self._proof, self._exact.puzzle
        openings = list(outcomes(puzzle, puzzle.laid_out, puzzle.opening, self._budget))
        try:
            self._route = self._plan(self._exact, openings, self._budget.share(0.5))
        except SpentError:
            # Folded positions are far fewer, so that search may end where this one did not.
            atlas = self._explore()
            if START in atlas.hopeful:
                path = next((path for path in atlas.paths() if path[-1][1] == WIN), None)
                self._route = self._unfolded(path) if path else None
                if self._route is None:
                    raise
        if self._route is None:
            proof.winnable, proof.exhaustive = False, True
            proof.why = self._why_not(openings)
            return
        played = confirm_win(self._exact, self._route, self._budget)
        if isinstance(played, Recording) and self._replays_to_a_win(played):
            proof.winnable, proof.run = True, played
        else:
            proof.why = reasons.snag(self._world, played if isinstance(played, Leg) else None)

    def _plan(self, planner: Planner, openings: list[Outcome], budget: Budget) -> Route | None:
        tried: list[Position] = []
        for opening in openings:
            if opening.position not in tried:
                tried.append(opening.position)
                if (legs := planner.route(opening.position, budget)) is not None:
                    return Route(opening, legs)
        return None

    def _replays_to_a_win(self, run: Recording) -> bool:
        game = run.new_game(self._world)
        if any(game.send(line).error for line in run.lines):
            return False
        return bool(game.frame.ending and game.frame.ending.win)

    def _why_not(self, openings: list[Outcome]) -> list[str]:
        if not openings:
            return ["The effects at the start go round in a loop."]
        if found := reasons.obstacles(self._exact, openings[0].position):
            return found
        easy = self._easy.puzzle
        try:
            starts = list(outcomes(easy, easy.laid_out, easy.opening, self._budget))
            if self._deadlines and self._plan(self._easy, starts, self._budget):
                return [f"Every way to win takes longer than {self._deadline_names()} allows."]
        except SpentError:
            pass
        return reasons.never_met(self._exact, openings[0].position) or [
            "No order of moves wins. Something that a win needs may be used up, cut off or "
            "never quite met."
        ]

    def _deadline_names(self) -> str:
        every = self._world.adventure.clocks
        return listing([f"'{clocks.title(every[id])}'" for id in self._deadlines], "or")

    # Where is it lost?

    def _find_dead_ends(self) -> None:
        proof = self._proof
        late = self._exact.puzzle.timed and self._find_lateness()
        if self._deadlines and not late:
            self._easy, self._atlas, self._explored = self._exact, Atlas(self._exact), False
        if self._atlas.risky:
            atlas = self._explore()
            causes: dict[object, list[Path]] = {}
            for path in atlas.paths():
                turn, end, _ = path[-1]
                verb = turn.move.order[0]
                if end != WIN and not (verb == "wait" and proof.dead_ends):
                    order = ("attack" if verb == "wound" else verb), *turn.move.order[1:]
                    cause = turn.move.room, verb if verb in _ALIKE else order
                    causes.setdefault(verb if verb == "wait" else cause, []).append(path)
            for paths in causes.values():
                if not any(map(self._report, paths[:3])):
                    turn = paths[0][-1][0]
                    proof.why.append(
                        f"{reasons.deed(self._world, turn.room, turn.move, turn.left)} seems to "
                        "forfeit the win, but could not be shown to in the real game."
                    )
            fatal = {path[-1][0].move for paths in causes.values() for path in paths}
            if not (atlas.risky <= fatal or atlas.is_certain()):
                proof.why.append(_DOUBTFUL if atlas.complete else _SPENT)
        elif self._route and any(leg.outcome.doubtful for leg in self._route.legs):
            # Every move keeps the win, so long as the win itself asks for nothing doubtful.
            proof.why.append(_DOUBTFUL)
        proof.exhaustive = not proof.why

    def _unfolded(self, path: Path) -> Route | None:
        legs = unfold(self._atlas, path, self._budget)
        return None if legs is None else Route(path[0][2], legs)

    def _report(self, path: Path) -> bool:
        turn = path[-1][0]
        route = self._unfolded(path)
        cause = reasons.deed(self._world, turn.room, turn.move, turn.left)
        is_lost = partial(_is_lost, self._atlas, self._budget)
        return route is not None and self._confirm(self._easy, route, cause, is_lost)

    def _confirm(
        self,
        planner: Planner,
        route: Route,
        cause: str,
        is_lost: Callable[[Position], bool],
        otherwise: Sequence[str] = (),
    ) -> bool:
        run = confirm_arrival(planner.puzzle, route, is_lost, self._budget)
        if run:
            end = route.legs[-1].outcome.position
            why = reasons.obstacles(planner, end) or list(otherwise)
            self._proof.dead_ends.append(DeadEnd(cause, str(end[ROOM]), why, run))
        return run is not None

    def _find_lateness(self) -> bool:
        """Dawdles at each point of the win until time is all but up, and sees if that is fatal."""
        assert self._route
        opening, legs = self._route
        atlas, budget = Atlas(self._exact), self._budget.share(0.4)
        names = self._deadline_names()
        why = [f"From there, every way to win takes longer than {names} allows."] * bool(names)

        def is_late(position: Position) -> bool:
            return _is_lost(atlas, budget, position)

        try:
            for done in range(len(legs)):
                position = legs[done - 1].outcome.position if done else opening.position
                idling = self._idle(position, budget)
                if idling and is_late(idling[-1].outcome.position):
                    route = Route(opening, [*legs[:done], *idling])
                    return self._confirm(self._exact, route, "Letting time run short", is_late, why)
        except SpentError:
            pass
        return False

    def _idle(self, position: Position, budget: Budget) -> list[Leg]:
        """Rests and waits to the brink of an ending. Nothing, if time brings none."""
        puzzle, room, legs = self._exact.puzzle, str(position[ROOM]), list[Leg]()
        moves = (*puzzle.moves_in[""], *puzzle.moves_in[room])
        rests = [move for move in moves if move.order[0] == "rest"][:1]
        seen = [position]
        for move in (*rests, *(move for move in moves if move.order[0] == "wait")):
            while len(legs) < _LONGEST_WAIT:
                outcome = next(outcomes(puzzle, position, move, budget), None)
                if outcome is None or WON in outcome.position or outcome.position[ROOM] != room:
                    break
                if (position := outcome.position) in seen[-24:]:
                    return []
                seen.append(position)
                legs.append(Leg(room, move, outcome))
        return legs if len(legs) < _LONGEST_WAIT else []


def _is_lost(atlas: Atlas, budget: Budget, position: Position) -> bool:
    """The real hero may carry more than the search allowed for, so it is asked afresh."""
    onward = atlas.from_position(position)
    onward.explore(budget.share(0.75))
    return START not in onward.hopeful
