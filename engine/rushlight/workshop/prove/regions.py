"""Folding together positions that differ in nothing that counts.

A region is a set of rooms between which the hero can walk for nothing, now and for ever after.
Where in it the hero stands makes no difference, and nor does where in it a thing lies.
"""

from collections import defaultdict

from rushlight.content.effects import Take
from rushlight.workshop.prove.puzzle import Puzzle
from rushlight.workshop.prove.scene import Scene
from rushlight.workshop.prove.terms import (
    DOWN,
    ROOM,
    UP,
    Arrive,
    Change,
    Check,
    Key,
    Later,
    Move,
    Once,
    Ops,
    Position,
    Snuff,
    Test,
    When,
    checks,
    walk,
)


class Regions:
    def __init__(self, puzzle: Puzzle) -> None:
        self._puzzle = puzzle
        self._users: dict[str, list[Move]] = defaultdict(list)
        for move in puzzle.moves:
            read = {key[1] for c in checks(move.guard) for key, _ in c.reads if key[0] == "items"}
            for id in read if move.order[0] != "drop" else ():
                self._users[id].append(move)
        self.plain = self._plain_items()
        """The items that it never hurts to hold, so that one within reach is as good as held."""
        steps = [move for move in puzzle.moves if move.to]
        self._fixed = [move for move in steps if self.is_free(move, puzzle.laid_out)]
        self._gates = set() if puzzle.timed else set(steps) - set(self._fixed)
        rooms = list(puzzle.world.adventure.rooms)
        self._base = _circuits(rooms, {(move.room, move.to) for move in self._fixed})
        self._known: dict[frozenset[Move], dict[str, str]] = {}

    def _plain_items(self) -> set[str]:
        puzzle = self._puzzle
        plain = {
            key[1]
            for key, ways in puzzle.wants.items()
            if key[0] == "items" and DOWN not in ways and key not in puzzle.relevance.touchy
        }
        rests = puzzle.world.offered_rules.get("resting", ())
        meals = {effect.take for rule in rests for effect in rule.do if isinstance(effect, Take)}
        # What can be taken from a hero who did not offer it is safer on the floor.
        owned = [(move, move.ops) for move in puzzle.moves if move.order[0] != "drop"]
        for move, ops in (*owned, *((None, ops) for ops in puzzle.routines.values())):
            lost = [op for op in walk(ops) if isinstance(op, Change) and op.trend != UP]
            for op in lost:
                key = op.keys[0]
                exact = op.amount == -1 and sum(other.keys == op.keys for other in lost) == 1
                offered = move and exact and _needs(move.guard, key)
                offered = offered or (move and move.order[0] == "rest" and key[1] in meals)
                if key[0] == "items" and not offered:
                    plain.discard(key[1])
        return plain

    # What can never change again

    def _settled(self, test: Test, scene: Scene, truth: bool) -> bool:
        """Whether the test has this answer now and will keep it."""
        if not isinstance(test, Check):
            parts = (self._settled(part, scene, truth) for part in test.parts)
            return all(parts) if test.every == truth else any(parts)
        if test.fickle or bool(test.test(scene)) != truth:
            return False
        return all(self._keeps(key, way if truth else -way) for key, way in test.reads)

    def _keeps(self, key: Key, way: int) -> bool:
        """Whether it can never go against that way."""
        puzzle = self._puzzle
        if key[0] in ("items", "floor", "clock"):
            return False
        return (way == DOWN or puzzle.only_rises(key)) and (way == UP or puzzle.only_falls(key))

    def _spent(self, ops: Ops, scene: Scene) -> bool:
        """Whether they can never again change anything, a step to the next room aside."""
        position, puzzle = scene.position, self._puzzle
        for op in ops:
            match op:
                case Change() if len(op.keys) == 1 and self._keeps(op.keys[0], UP):
                    top = puzzle.tops.get(op.keys[0]) if op.adds else op.amount
                    spent = op.trend == UP and position.get(op.keys[0], 0) == top
                case Arrive() if op.leaving:
                    spent = self._spent(puzzle.routines["enter", op.room], scene)
                case Later():
                    spent = self._spent(op.then, scene)
                case Once():
                    spent = op.key in position
                case When():
                    spent = all(
                        self._settled(op.test, scene, not truth) or self._spent(branch, scene)
                        for truth, branch in ((True, op.then), (False, op.otherwise))
                    )
                case _:
                    spent = isinstance(op, Snuff)
            if not spent:
                return False
        return True

    def is_free(self, step: Move, position: Position) -> bool:
        scene = Scene(self._puzzle, position, [])
        free = self._settled(step.guard, scene, True) and self._spent(step.ops, scene)
        return free and not self._puzzle.timed

    def _is_used_up(self, id: str, scene: Scene) -> bool:
        """Such as a key whose only door stands open for good."""
        return all(
            self._settled(move.guard, scene, False)
            or (not move.to and self._spent(move.ops, scene))
            for move in self._users[id]
        )

    # Folding

    def of(self, position: Position) -> dict[str, str]:
        """For each room, the one that stands for its region."""
        opened = frozenset(gate for gate in self._gates if self.is_free(gate, position))
        if opened not in self._known:
            base = self._base
            links = {(base[move.room], base[move.to]) for move in (*self._fixed, *opened)}
            joined = _circuits(list(dict.fromkeys(base.values())), links)
            self._known[opened] = {room: joined[head] for room, head in base.items()}
        return self._known[opened]

    def fold(self, position: Position, heads: dict[str, str]) -> Position:
        puzzle, here = self._puzzle, heads[str(position[ROOM])]
        scene = Scene(puzzle, position, [])
        folded: Position = {}
        for key, value in position.items():
            if key[0] in ("items", "floor"):
                id, untouched = key[1], self._is_untouched(key, position)
                if not untouched and id in self.plain and self._is_used_up(id, scene):
                    continue
                if key[0] == "floor" and not untouched:
                    at_hand = id in self.plain and heads[key[2]] == here
                    key = ("items", id) if at_hand else ("floor", id, heads[key[2]])
                value = int(value) + int(folded.get(key, 0))
                value = min(value, puzzle.tops.get(("items", id), value))
            folded[key] = value
        folded[ROOM] = here
        return folded

    def _is_untouched(self, key: Key, position: Position) -> bool:
        """Whether something is still to happen when it is first picked up."""
        take = self._puzzle.taking(key)
        ops = take.ops if take else ()
        return any(isinstance(op, Once) and op.key not in position for op in ops)


def _needs(guard: Test, key: Key) -> bool:
    if isinstance(guard, Check):
        return guard.reads == ((key, UP),)
    return guard.every and any(_needs(part, key) for part in guard.parts)


def _circuits(nodes: list[str], links: set[tuple[str, str]]) -> dict[str, str]:
    """For each node, the first listed of those that it can both reach and be reached from."""
    onward, back = defaultdict(list), defaultdict(list)
    for start, end in links:
        onward[start].append(end)
        back[end].append(start)
    finished, seen = [], set()
    stack = [(node, False) for node in nodes]
    while stack:
        node, done = stack.pop()
        if done:
            finished.append(node)
        elif node not in seen:
            seen.add(node)
            stack += [(node, True), *((each, False) for each in onward[node])]
    rank, heads = {node: n for n, node in enumerate(nodes)}, dict[str, str]()
    for node in reversed(finished):
        members, waiting = set[str](), [node]
        while waiting:
            if (each := waiting.pop()) not in heads and each not in members:
                members.add(each)
                waiting += back[each]
        heads |= dict.fromkeys(members, min(members, key=rank.__getitem__, default=""))
    return {node: heads[node] for node in nodes}
