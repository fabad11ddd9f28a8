"""Whether any hero of a case could lose the win by one move, and with which lapses."""

from collections.abc import Collection, Iterable
from functools import partial

from rushlight.workshop.prove.budget import Budget
from rushlight.workshop.prove.cases import Case
from rushlight.workshop.prove.gains import Gain, Gains, Haul
from rushlight.workshop.prove.judge import Judge, Verdict
from rushlight.workshop.prove.lapses import (
    Lapse,
    Lapses,
    alike,
    astray,
    is_count,
    least,
    undone,
)
from rushlight.workshop.prove.ops import Cause, Move, cause_of
from rushlight.workshop.prove.scene import Scene, outcomes
from rushlight.workshop.prove.terms import (
    DOWN,
    UP,
    Key,
    Position,
)

_SHARE_A_MOVE = 0.1
_MOST_RECALLED = 12


class Inquest:
    def __init__(self, gains: Gains, judge: Judge, budget: Budget) -> None:
        self._gains, self._puzzle, self._judge, self._budget = gains, gains.puzzle, judge, budget
        self._patience, self._haste = budget.limit / 40, 400
        self._impossible: list[list[Lapse]] = []
        """No hero at all has the whole of any of these."""
        self._cores: list[list[Lapse]] = []
        self.doubtful = False
        """Some win hangs on what not every hero can bring about."""
        self.passed_over: set[Cause] = set()
        """Those that in some case were too hard to clear or to charge."""

    def verdict(self, position: Position) -> Verdict:
        since = self._budget.used
        verdict = self._judge.verdict(position, self._budget, self._patience)
        if verdict == Verdict.UNKNOWN:
            self._patience = max(1, self._patience / 2)
        elif verdict <= Verdict.LUCKY:
            self._haste = max(self._haste, 3 * (self._budget.used - since))
        return verdict

    def lives(self, position: Position, lapses: Iterable[Lapse]) -> bool:
        """Plainly. It can take far longer to rule out a win for a hero who could never be."""
        worst = undone(self._puzzle, position, lapses)
        return self._judge.sees_a_win(worst, self._budget, self._haste)

    def plainly_needed(self, haul: Haul, move: Move, lapses: Lapses) -> set[Lapse]:
        """The gains without any one of which its guard is not met."""
        shape, needed = self._puzzle.shape(move), set[Lapse]()
        for kind in () if shape.minds else alike(lapses).values():
            if not kind[0].left and any(key in shape.reads for key, _, _ in kind[0].undo):
                without = self._surely_without(haul, kind[:1])[0]
                needed.update(() if shape.fixed.holds(Scene(self._puzzle, without)) else kind)
        return needed

    def fatal_lapses(
        self, case: Case, haul: Haul, after: Position, left: Lapses, move: Move, needed: set[Lapse]
    ) -> tuple[Lapse, ...] | None:
        """A hero with all of the lapses may have lost already, or be unable to make the move.

        Then some gain among a few must have been made, and each of those is supposed in turn.
        """
        waiting, until = [(frozenset[Lapse](), False)], self._budget.mark(_SHARE_A_MOVE)
        unable: list[list[Lapse]] = []
        cleared: list[frozenset[Lapse]] = []
        # What is left now is still within reach until the move, unlike the same left there before.
        leaving = {each._replace(move=None): each not in case.lapses for each in left}
        every = [*astray((x for x in case.lapses if x not in left), case.places), *leaving]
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
            if not (few := _first_among((*case.fatal, *self._impossible, *unable), kinds)):
                if self._budget.used > until:
                    self.passed_over.add(cause_of(move))
                    return None
                # Even the best hero can be the worst off, where what is carried gets taken.
                if self.verdict(after) == Verdict.LOST:
                    return ()
                if self._is_cleared(move, after, lapses):
                    continue
                core = self._core(after, lapses)
                few = self._excuse(case, haul, move, core, leaving, unable)
                if self._regroups(case, haul, few, core):
                    return self.fatal_lapses(case, haul, after, left, move, needed)
                ends = (undone(self._puzzle, after, some) for some in (core, lapses))
                if not few and all(self.verdict(end) <= Verdict.LUCKY for end in ends):
                    continue
                if not few:
                    return tuple(core)
            # If some number of a kind are too many, all but fewer than that must have been made.
            musts = [kinds[kind][len(some) - 1 :] for kind, some in alike(few).items()]
            if len(musts) == 1:
                (needed if few in unable else case.vital).update(musts[0])
            waiting += ((made.union(must), False) for must in musts)
        return None

    def _is_cleared(self, move: Move, after: Position, lapses: list[Lapse]) -> bool:
        """Whether a win is plainly left; or else whether the question has had to be passed over."""
        if self.lives(after, lapses):
            return True
        if (best := self.verdict(after)) == Verdict.UNKNOWN:
            self.passed_over.add(cause_of(move))
        self.doubtful |= best == Verdict.DOUBTFUL
        return best in (Verdict.DOUBTFUL, Verdict.UNKNOWN)

    def _core(self, after: Position, lapses: list[Lapse]) -> list[Lapse]:
        """A few that are fatal together. What was fatal in another case often is again."""
        kinds = alike(lapses)
        for core in reversed(self._cores[-_MOST_RECALLED:]):
            if _first_among([core], kinds):
                some = [x for kind, n in alike(core).items() for x in kinds[kind][: len(n)]]
                if not self.lives(after, some):
                    lapses = some
                    break
        core = least(lapses, lambda some: not self.lives(after, some))
        self._cores = [*(each for each in self._cores if each != core), core]
        return core

    def _excuse(
        self,
        case: Case,
        haul: Haul,
        move: Move,
        core: list[Lapse],
        leaving: dict[Lapse, bool],
        unable: list[list[Lapse]],
    ) -> list[Lapse]:
        """Some of them with which the hero could not have made the move, or had already lost."""
        before = [each for each in core if each not in leaving]
        left = [
            x
            for x, first in leaving.items()
            if first and x.left and x.key[2] in haul.rooms and not x.adrift
        ]
        has_lost, rules_out = partial(self._has_lost, haul), partial(self._rules_out, haul, move)
        for some, test, notes in (
            (core, partial(self._could_not_be, haul), self._impossible),
            (before, has_lost, case.fatal),
            (before, rules_out, unable),
            (core if before != core else [], partial(rules_out, left=left), unable),
        ):
            if some and test(some):
                notes.append(few := least(some, test))
                return few
        return []

    def _regroups(self, case: Case, haul: Haul, few: list[Lapse], core: list[Lapse]) -> bool:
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

    def _has_lost(self, haul: Haul, lapses: list[Lapse]) -> bool:
        verdict = self.verdict(undone(self._puzzle, haul.position, lapses, at_best=True))
        return verdict in (Verdict.DOUBTFUL, Verdict.LOST)

    def _could_not_be(self, haul: Haul, lapses: list[Lapse]) -> bool:
        """Whether something is left where only a hero who had made those gains could have been."""
        position = self._surely_without(haul, lapses)[0]
        spots = {x.key[2] for x in lapses if x.left and not (x.is_astray or x.adrift)}
        needed = (test for spot in spots for test in self._gains.ways_back.needed_for(spot))
        return not all(test.holds(Scene(self._puzzle, position)) for test in needed)

    def _surely_without(self, haul: Haul, lapses: list[Lapse]) -> tuple[Position, set[Key]]:
        """The best that a hero with those lapses could have, and what no other move gave them."""
        puzzle, sure, keys = self._puzzle, [x for x in lapses if x.left], set[Key]()
        for lapse in (each for each in lapses if not each.left):
            gained = [(k, UP if rose else DOWN) for k, rose, _ in lapse.undo if k[0] != "done"]
            gained = [trend for trend in gained if not self._gains.hurts(*trend)]
            # Another move may have brought the same, and so have seemed to bring nothing.
            shared = {
                key
                for key, way in gained
                if len(puzzle.writers.get((key, way), ())) > 1
                and (key in puzzle.bounds.tops or key[0] == "clock" or not is_count(puzzle, key))
            }
            keys |= shared if len(gained) == 1 else set()
            undo = tuple(each for each in lapse.undo if len(gained) == 1 or each[0] not in shared)
            sure += [lapse._replace(undo=undo)] if undo else []
        return undone(puzzle, haul.position, sure, at_best=True), keys

    def _rules_out(
        self, haul: Haul, move: Move, lapses: list[Lapse], left: Collection[Lapse] = ()
    ) -> bool:
        """Whether no hero who has made none of those gains could make the move, or could have
        been where the things are `left`.
        """
        puzzle = self._puzzle
        rooms = {move.room, *(lapse.key[2] for lapse in lapses if lapse in left)} - {""}
        lapses = [lapse for lapse in lapses if lapse not in left]
        position, keys = self._surely_without(haul, lapses)

        def barred(gain: Gain) -> bool:
            return any(gain.deed.move is each.move for each in lapses) or any(
                key in keys for key, _, _ in gain.changes
            )

        without = self._gains.gather(position, self._budget, barred=barred)
        if not rooms.issubset(without.rooms):
            return True
        return next(outcomes(puzzle, without.offers(move)[1], move, self._budget), None) is None


def _first_among(sets: Iterable[list[Lapse]], kinds: dict[object, list[Lapse]]) -> list[Lapse]:
    """The first of which there are as many of each kind. Nothing if there is none."""
    fits = (
        few for few in sets if all(len(kinds.get(k, ())) >= len(n) for k, n in alike(few).items())
    )
    return next(fits, [])
