"""Clearing moves of the charge that they could forfeit the win, without trying every order.

The search branches only on risks. One of its cases stands for every hero who took those risks:
from the one who made every gain on the way, to the one who made none and left all that they
carried in the worst place. The first tells which risks can be taken next. If the second can still
win, so can they all. Where that hero cannot, the move is a suspect, and a real route is sought.
"""

from collections import Counter, defaultdict, deque
from collections.abc import Callable, Collection, Iterable, Iterator
from functools import partial
from typing import NamedTuple

from rushlight.workshop.prove.budget import Budget
from rushlight.workshop.prove.dealings import Dealing, Dealings
from rushlight.workshop.prove.gains import Gain, Gains, Haul
from rushlight.workshop.prove.judge import Judge, Trail, Verdict
from rushlight.workshop.prove.lapses import Lapse, Lapses, alike, astray, is_count, least, undone
from rushlight.workshop.prove.ops import Cause, Deed, Move, When, cause_of
from rushlight.workshop.prove.puzzle import Mark
from rushlight.workshop.prove.relevance import family
from rushlight.workshop.prove.remaining import Remaining
from rushlight.workshop.prove.scene import Outcome, outcomes
from rushlight.workshop.prove.spoiling import can_be_undone, costs_nothing, is_lucky_dip
from rushlight.workshop.prove.terms import (
    DOWN,
    EITHER,
    ROOM,
    UP,
    WON,
    Key,
    Position,
    reads,
    way_of,
    ways,
)

_SHARE_A_MOVE = 0.1
_MOST_RECALLED = 12


class Suspect(NamedTuple):
    trail: Trail
    """Up to the move, with every gain made."""
    deed: Deed
    lapses: tuple[Lapse, ...]
    """What seems to make it fatal."""
    dealings: list[Dealing]


class _Case:
    def __init__(self, start: Position, trail: Trail, dealings: list[Dealing]) -> None:
        self.start, self.trail, self.dealings = start, trail, dealings
        self.lapses: Lapses = {}
        self.vital: set[Lapse] = set()
        """No hero who has one of these lapses can still win, so none of them counts."""
        self.fatal: list[list[Lapse]] = []
        """Nor can one who has all of any of these."""
        self.places: dict[str, tuple[str, ...]] = {}
        """For some things, the places in which one that is left is only `astray`."""
        self.waiting = False


class Suspects:
    def __init__(
        self, gains: Gains, judge: Judge, start: Position, budget: Budget, *, pooled: bool
    ) -> None:
        self._puzzle = puzzle = gains.puzzle
        self.gains, self._judge, self._budget = gains, judge, budget
        self.dealings = Dealings(gains, budget, pooled=pooled)
        self._cases: dict[tuple[Mark, object], _Case] = {}
        self._remaining = Remaining(puzzle, budget)
        self._for_a_win = Remaining(judge.puzzle, budget)
        self._queue: deque[_Case] = deque()
        self._patience = budget.limit / 40
        self._cores: list[list[Lapse]] = []
        self.doubtful = False
        """Some win hangs on what not every hero can bring about."""
        self.passed_over: set[Cause] = set()
        """Those that in some case were too hard to clear or to charge."""
        self._steps_on: dict[tuple[Key, int], list[Move]] = defaultdict(list)
        for step in (move for move in puzzle.moves if move.to):
            tests = (op.test for op in puzzle.footprints.unfolded(step.ops) if isinstance(op, When))
            for key, way in (
                *reads(step.guard),
                *((k, EITHER) for test in tests for k, _ in reads(test)),
            ):
                for each in ways(way):
                    self._steps_on[key, -each].append(step)
        self._file(start, {}, Trail())

    @property
    def finished(self) -> bool:
        return not self._queue

    def _is_suspect(self, move: Move) -> bool:
        helpful = self._judge.puzzle.relevance.kept.get(move)
        return self._judge.may_forfeit(move) and not (
            helpful and is_lucky_dip(self._judge.gains, helpful)
        )

    def search(self, is_open: Callable[[Move], bool]) -> Iterator[Suspect | None]:
        """A move is examined only while it `is_open`. None is a pause, after each."""
        while self._queue:
            # It stays in the queue meanwhile, so that the search does not seem finished.
            yield from self._next_case(self._queue[0], is_open)
            self._queue.popleft()

    def _next_case(self, case: _Case, is_open: Callable[[Move], bool]) -> Iterator[Suspect | None]:
        case.waiting = False
        haul = self.gains.gather(case.start, self._budget)
        verdict = self._verdict(haul.position)
        self.doubtful |= verdict == Verdict.DOUBTFUL
        back = self.gains.ways_back
        worst = undone(self._puzzle, haul.position, case.lapses)
        crossings = [
            s for s in haul.steps if not (back.is_two_way(s, haul, worst) or back.returns(s))
        ]
        lucky = verdict in (Verdict.LUCKY, Verdict.DOUBTFUL)
        in_play = self._remaining.after(case.start, _varying(case.lapses, case.vital)).keys
        for move in (*crossings, *haul.risks):
            if (lucky or not move.luck) and not in_play.isdisjoint(
                self._remaining.writes.get(move, in_play)
            ):
                yield from self._examine(
                    case, haul, move, lucky, is_open(move) and self._is_suspect(move)
                )
                yield None

    def _verdict(self, position: Position) -> Verdict:
        verdict = self._judge.verdict(position, self._budget, self._patience)
        if verdict == Verdict.UNKNOWN:
            self._patience = max(1, self._patience / 2)
        return verdict

    def _lives(self, position: Position, lapses: Iterable[Lapse]) -> bool:
        return self._verdict(undone(self._puzzle, position, lapses)) <= Verdict.LUCKY

    # One move from one case

    def _examine(
        self, case: _Case, haul: Haul, move: Move, lucky: bool, charged: bool
    ) -> Iterator[Suspect]:
        room, position = haul.offers(move)
        choices: dict[object, dict[Mark, Outcome]] = defaultdict(dict)
        for outcome in outcomes(self._puzzle, position, move, self._budget):
            if lucky or not outcome.how.doubtful:
                choices[outcome.how[:3]].setdefault(self._puzzle.mark(outcome.position), outcome)
        # The dice pick among the outcomes of one choice, in the hero's favour.
        for group in choices.values():
            suspects: list[Suspect | None] = []
            for outcome in group.values():
                deed, core = Deed(room, move, outcome.how), None
                if outcome.position != position and WON not in outcome.position:
                    core = self._follow(
                        case, haul, outcome, deed, charged and not outcome.how.doubtful
                    )
                suspects.append(
                    None if core is None else Suspect(case.trail, deed, core, case.dealings)
                )
            if suspects[0] and all(suspects):
                yield suspects[0]

    def _follow(
        self, case: _Case, haul: Haul, outcome: Outcome, deed: Deed, charged: bool
    ) -> tuple[Lapse, ...] | None:
        """Files what comes of it. Gives the lapses with which it seems fatal, if there are any."""
        anchor, left = self._confinement(haul, case.lapses, outcome, deed)
        after, needed = outcome.position | {ROOM: anchor}, set[Lapse]()
        core = None
        if charged and not self._is_harmless(case, haul, outcome, deed, left):
            core = self._fatal_lapses(case, haul, after, left, deed.move, needed)
        if self.dealings.of(deed.room, deed.move, outcome):
            return core
        cleared = charged and core is None
        if (
            cleared
            or not self._judge.may_forfeit(deed.move)
            or self._verdict(after) != Verdict.LOST
        ):
            open_ones = (each for each in case.lapses if not (each in case.vital or each in needed))
            self._file(
                after, dict.fromkeys(open_ones) | left, Trail((deed,), case.trail, risky=True)
            )
        return core

    def _is_harmless(
        self, case: _Case, haul: Haul, outcome: Outcome, deed: Deed, left: Lapses
    ) -> bool:
        """Whether that is plain with no search for a win."""
        if not left and costs_nothing(self._for_a_win, _varying(case.lapses, case.vital), outcome):
            return True
        ends = haul.offers(deed.move)[1], outcome.position
        worst = [undone(self._puzzle, end, case.lapses) for end in ends]
        return not (outcome.steered or outcome.minded) and all(
            can_be_undone(self._puzzle, before, after, self._budget)
            for before, after in (ends, worst)
        )

    def _fatal_lapses(
        self, case: _Case, haul: Haul, after: Position, left: Lapses, move: Move, needed: set[Lapse]
    ) -> tuple[Lapse, ...] | None:
        """A hero with all of the lapses may have lost already, or be unable to make the move.

        Then some gain among a few must have been made, and each of those is supposed in turn.
        """
        waiting, until = [(frozenset[Lapse](), False)], self._budget.mark(_SHARE_A_MOVE)
        unable: list[list[Lapse]] = []
        cleared: list[frozenset[Lapse]] = []
        every = list(dict.fromkeys(astray(case.lapses, case.places)) | left)
        while waiting:
            made, finished = waiting.pop()
            made |= case.vital | needed
            if any(map(made.issuperset, cleared)):
                continue
            if finished:
                cleared.append(made)
                continue
            waiting.append((made, True))
            self._budget.spend(1 + len(every) // 64)
            kinds = alike(lapses := [each for each in every if each not in made])
            if not (few := _first_among((*case.fatal, *unable), kinds)):
                if self._budget.used > until:
                    self.passed_over.add(cause_of(move))
                    return None
                if self._is_cleared(move, after, lapses):
                    continue
                if self._verdict(after) == Verdict.LOST:
                    return ()
                core = self._core(after, lapses)
                few = self._excuse(case, haul, move, core, left, unable)
                if self._regroups(case, haul, few, core):
                    return self._fatal_lapses(case, haul, after, left, move, needed)
                if not few:
                    return tuple(core)
            # If some number of a kind are too many, all but fewer than that must have been made.
            musts = [kinds[kind][len(some) - 1 :] for kind, some in alike(few).items()]
            if len(musts) == 1:
                (case.vital if few in case.fatal else needed).update(musts[0])
            waiting += ((made.union(must), False) for must in musts)
        return None

    def _excuse(
        self,
        case: _Case,
        haul: Haul,
        move: Move,
        core: list[Lapse],
        left: Lapses,
        unable: list[list[Lapse]],
    ) -> list[Lapse]:
        """Some of them with which the hero could not have made the move, or had already lost."""
        before = [each for each in core if each not in left]
        has_lost, rules_out = partial(self._has_lost, haul), partial(self._rules_out, haul, move)
        for some, test, notes in (
            (before, has_lost, case.fatal),
            (before, rules_out, unable),
            (core if before != core else [], partial(rules_out, left=left), unable),
        ):
            if some and test(some):
                notes.append(few := least(some, test))
                return few
        return []

    def _regroups(self, case: _Case, haul: Haul, few: list[Lapse], core: list[Lapse]) -> bool:
        """Takes places that are all out of reach as one, or apart again if that is too rough."""
        old = dict(case.places)
        if not few:
            case.places |= {each.key[1]: () for each in core if each.is_astray}
        elif ids := {each.key[1] for each in few if each.left} - case.places.keys():
            position = self._judge.puzzle.project(undone(self._puzzle, haul.position, few))
            reached = self._judge.estimator.within_reach(position, self._budget)[0]
            for id in ids:
                spots = {each.key[2] for each in case.lapses if each.left and each.key[1] == id}
                case.places |= {id: tuple(sorted(far))} if len(far := spots - reached) > 1 else {}
        return case.places != old

    def _is_cleared(self, move: Move, after: Position, lapses: list[Lapse]) -> bool:
        """Whether a win is left; or else whether the question has had to be passed over."""
        if (verdict := self._verdict(undone(self._puzzle, after, lapses))) <= Verdict.LUCKY:
            return True
        if (best := self._verdict(after)) == Verdict.LOST:
            return False
        if best > Verdict.LUCKY or verdict == Verdict.UNKNOWN:
            self.doubtful |= best == Verdict.DOUBTFUL
            if best != Verdict.DOUBTFUL:
                self.passed_over.add(cause_of(move))
            return True
        return False

    def _core(self, after: Position, lapses: list[Lapse]) -> list[Lapse]:
        """A few that are fatal together. What was fatal in another case often is again."""
        kinds = alike(lapses)
        for core in reversed(self._cores[-_MOST_RECALLED:]):
            if _first_among([core], kinds):
                some = [x for kind, n in alike(core).items() for x in kinds[kind][: len(n)]]
                if not self._lives(after, some):
                    lapses = some
                    break
        core = least(lapses, lambda some: not self._lives(after, some))
        self._cores = [*(each for each in self._cores if each != core), core]
        return core

    def _has_lost(self, haul: Haul, lapses: list[Lapse]) -> bool:
        verdict = self._verdict(undone(self._puzzle, haul.position, lapses, at_best=True))
        return verdict in (Verdict.DOUBTFUL, Verdict.LOST)

    def _confinement(
        self, haul: Haul, lapses: Lapses, outcome: Outcome, deed: Deed
    ) -> tuple[str, Lapses]:
        """Where every hero is sure to be able to stand, and what they may have left behind."""
        after, anchor, puzzle = outcome.position, haul.position[ROOM], self._puzzle
        changed = [
            (key, old, after.get(key, 0)) for key, old in outcome.before.items() if key != ROOM
        ]
        trends = [
            (key, way) for key, old, new in changed if old != new for way in ways(way_of(old, new))
        ]
        shut = [step for trend in trends for step in self._steps_on.get(trend, ())]
        near = [step.to for step in shut if step in haul.steps]
        held = Counter({key: count for key, count in after.items() if key in puzzle.loose})
        for lapse in lapses:
            held.update(
                {key: -by for key, rose, by in lapse.undo if key in puzzle.loose and not rose}
            )
        left: Lapses = {}
        moved = after[ROOM] != deed.room or bool(near)
        for key, count in held.items():
            gates = [step.to for step in self._steps_on.get((key, DOWN), ()) if step in haul.steps]
            spots = [anchor, *near, *gates] if moved else []
            if any(lapse.left and lapse.key[1] == key[1] for lapse in lapses):
                spots += [step.to for step in shut]
            for spot in spots:
                lying = "floor", key[1], spot
                undo, take = ((lying, False, -1), (key, True, 1)), puzzle.taking(lying)
                spare = count - puzzle.shape(deed.move).needs.get(key, 0) * (
                    key not in outcome.before
                )
                left |= {Lapse(take, n, undo, left=True): None for n in range(spare) if take}
        return after[ROOM] if moved else anchor, left

    def _rules_out(
        self, haul: Haul, move: Move, lapses: list[Lapse], left: Collection[Lapse] = ()
    ) -> bool:
        """Whether no hero who has made none of those gains could make the move, or could have
        been where the things are `left`.
        """
        puzzle, sure, keys = self._puzzle, [], set[Key]()
        rooms = {move.room, *(lapse.key[2] for lapse in lapses if lapse in left)} - {""}
        lapses = [lapse for lapse in lapses if lapse not in left]
        for lapse in lapses:
            gained = [
                (key, UP if rose else DOWN) for key, rose, _ in lapse.undo if key[0] != "done"
            ]
            gained = [trend for trend in gained if not self.gains.hurts(*trend)]
            # Another move may have brought the same, and so have seemed to bring nothing.
            shared = {
                key
                for key, way in gained
                if len(puzzle.writers.get((key, way), ())) > 1
                and (key in puzzle.tops or key[0] == "clock" or not is_count(self._puzzle, key))
            }
            keys |= shared if len(gained) == 1 else set()
            sure.append(
                lapse._replace(
                    undo=tuple(
                        each for each in lapse.undo if len(gained) == 1 or each[0] not in shared
                    )
                )
            )

        def barred(gain: Gain) -> bool:
            return any(gain.deed.move is each.move for each in lapses) or any(
                key in keys for key, _, _ in gain.changes
            )

        position = undone(puzzle, haul.position, sure, at_best=True)
        spots = (lapse.key[2] for lapse in lapses if lapse.left and not lapse.is_astray)
        if any(self.gains.ways_back.never_entered(spot, position) for spot in spots):
            return True
        without = self.gains.gather(position, self._budget, barred=barred)
        if not rooms.issubset(without.rooms):
            return True
        return next(outcomes(puzzle, without.offers(move)[1], move, self._budget), None) is None

    # Filing

    def _file(self, position: Position, lapses: Lapses, trail: Trail) -> None:
        pool = self.dealings.pool(position)
        lapses = pool.wastes(lapses | self._lapses(pool.gains, lapses))
        # Cases that differ only in what is over and done with are one.
        _, in_play, guards = self._remaining.after(pool.position, _varying(lapses))
        lapses = {x: None for x in lapses if any(family(key) in in_play for key, _, _ in x.undo)}
        mark = frozenset(x for x in self._puzzle.mark(pool.position) if family(x[0]) in in_play)
        if (case := self._cases.get((mark, guards))) is None:
            self._budget.keep(pool.position, len(pool.position) + len(lapses))
            trail = Trail(tuple(pool.deeds), trail)
            case = self._cases[mark, guards] = _Case(pool.position, trail, pool.dealings)
        elif lapses.keys() <= case.lapses.keys() | case.vital:
            return
        case.lapses = case.lapses | lapses
        if not case.waiting:
            case.waiting = True
            self._queue.append(case)

    def _lapses(self, gains: list[Gain], earlier: Lapses) -> Lapses:
        made, found = Counter[Move | None](), Lapses()
        before = (
            Counter(lapse.move for lapse in earlier) if any(gain.spends for gain in gains) else made
        )
        for (_, move, _), _, changes, spends in gains:
            undo = tuple(
                (key, new > old, new - old if is_count(self._puzzle, key) else old)
                for key, old, new in changes
            )
            again = (
                before[move]
                if spends
                and move.order[0] != "take"
                and any(is_count(self._puzzle, key) for key, _, _ in changes)
                else 0
            )
            found[Lapse(move, made[move] + again, undo)] = None
            made[move] += 1
        return found


def _varying(*lapses: Iterable[Lapse]) -> set[Key]:
    return {key for some in lapses for lapse in some for key, _, _ in lapse.undo}


def _first_among(sets: Iterable[list[Lapse]], kinds: dict[object, list[Lapse]]) -> list[Lapse]:
    """The first of which there are as many of each kind. Nothing if there is none."""
    fits = (
        few for few in sets if all(len(kinds.get(k, ())) >= len(n) for k, n in alike(few).items())
    )
    return next(fits, [])
