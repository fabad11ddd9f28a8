"""An adventure as a puzzle: the keys that bear on winning, and the moves that change them."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from functools import cache, cached_property
from typing import Any, NamedTuple

from msgspec import structs

from rushlight.content.walking import stray_effects
from rushlight.game.kernel.world import World
from rushlight.workshop.prove.bounds import Bounds
from rushlight.workshop.prove.followers import without_impossible_company
from rushlight.workshop.prove.moves import Catalogue
from rushlight.workshop.prove.needless import without_needless_writes
from rushlight.workshop.prove.ops import (
    Arrive,
    Call,
    Elapse,
    Footprints,
    Later,
    Move,
    Once,
    Snuff,
    Write,
    add,
    cause_of,
    own_writes,
    walk,
)
from rushlight.workshop.prove.relevance import Relevance, family, needs
from rushlight.workshop.prove.setting_out import lay_out, opening_move, with_what_turns_up
from rushlight.workshop.prove.terms import (
    ALWAYS,
    DOWN,
    IVORY,
    MINUTE,
    NEVER,
    PILES,
    ROOM,
    ROUND,
    UP,
    Check,
    Key,
    Position,
    Test,
    Trend,
    all_of,
    checks,
    conjuncts,
    reads,
    ways,
)
from rushlight.workshop.prove.translate import Translator

Mark = frozenset[tuple[Key, object]]


class Shape(NamedTuple):
    """What a search often asks about a move."""

    reads: tuple[Key, ...]
    needs: dict[Key, int]
    minds: tuple[Key, ...]
    """The loose items that the hero might have to put down before it."""
    plain: bool
    """Its guard is a matter of the position alone."""
    fixed: Test
    """The parts of its guard that are."""
    mere: bool
    """It is a step that changes nothing but the room and the time."""


class Puzzle:
    def __init__(
        self,
        catalogue: Catalogue,
        to: Translator,
        moves: list[Move],
        laid: Position,
        source: "Puzzle | None" = None,
        **narrowing: Any,
    ) -> None:
        """The first move is the opening. One made from a `source` keeps what `Relevance` allows."""
        self.catalogue, self.translator, self.world = catalogue, to, to.world
        self.whole: Puzzle = source if source and narrowing.get("helpful") else self
        self._listed: set[Key | None] = (
            source._listed if source else {_lying(m) for m in moves if m.order[0] == "take"}
        )
        """The piles that have a move of their own, unless that is always refused."""
        written = source.footprints if source else to.footprints
        self.relevance = relevance = Relevance(moves, written, to.round, **narrowing)
        self.wants, self.routines = relevance.wants, relevance.routines
        self.footprints: Footprints = Footprints(self.routines.__getitem__)
        begins = relevance.moves[:1] and relevance.moves[0].order == ("begin",)
        self.opening = relevance.moves[0] if begins else None
        moves = relevance.moves[1 if begins else 0 :]
        self.loose: set[Key] = (
            source.loose & self.whole.wants.keys() if source else self._loose(moves)
        )
        """The items that can be put down and picked up at will, to no other effect."""
        unlike = {
            (m.room, cause_of(m), m.lead_in, m.luck, m.guard, m.ops): m for m in reversed(moves)
        }
        self._piles = {_lying(m) for m in moves if m.order[0] == "take" and not _is_bare(m)}
        """Where picking a thing up does something more."""
        self._to_hand = {
            _lying(m) for m in moves if m.order[0] == "take" and _is_bare(m, first_only=True)
        }
        self.moves = [
            m
            for m in reversed(unlike.values())
            if not (self._is_bare_drop(m) or self._is_stooping(m))
        ]
        drops = {(m.room, m.order[1]) for m in self.moves if m.order[0] == "drop"}
        self.moves = [m for m in self.moves if not self._is_as_dropping(m, drops)]
        self.moves_in: dict[str, list[Move]] = {room: [] for room in ("", *to.rooms)}
        """By room, less the taking of things, for which there is `taking`."""
        self._takes: dict[Key, Move] = {}
        for move in self.moves:
            if move.order[0] == "take" and (lying := _lying(move)):
                self._takes[lying] = move
            else:
                self.moves_in[move.room].append(move)
        self.steps_from = {room: [m for m in each if m.to] for room, each in self.moves_in.items()}
        self.timed = MINUTE in self.wants or ROUND in self.wants
        self.hurried = self.timed or any(("clock", id) in self.wants for id in to.by_rounds)
        """It may matter how long the hero waits."""
        self.readers: dict[Trend, list[Move]] = defaultdict(list)
        self.writers: dict[Trend, list[Move]] = defaultdict(list)
        """Luck is left out of both, since it never works against the hero."""
        self.overwritten: set[Trend] = set()
        self.counted: set[Key] = set()
        self._index()
        self.bounds: Bounds = Bounds(self, source.bounds if source else None)
        self.laid_out = self.project(laid)
        """Where things stand before the hero is made and arrives."""
        self._shapes: dict[Move, Shape] = {}

    @classmethod
    def of(
        cls,
        world: World,
        still: Collection[str] = (),
        waits: Collection[str] = (),
        *,
        endless: Collection[str] = (),
        by_rounds: Collection[str] = (),
        any_hour: bool = False,
        bad_dice: bool = False,
        awaited: Sequence[Callable[[Test], Test]] = (),
    ) -> "Puzzle":
        """Time does not move the `still` clocks. The hero can wait for those in `waits` to tick."""
        to = Translator(
            world, still, endless=endless, by_rounds=by_rounds, any_hour=any_hour, bad_dice=bad_dice
        )
        catalogue, laid = Catalogue(to), lay_out(world)
        moves = [opening_move(to), *catalogue.standing()]
        for id in waits:
            moves.append(Move("", ("wait", id), ALWAYS, (Call({"": to.timer(id)}),), 9))
        if strays := tuple(map(to.unknown, stray_effects(world.adventure))):
            moves.append(Move("", ("wait",), ALWAYS, strays))
        moves = with_what_turns_up(catalogue, to, moves, laid)
        puzzle = cls(catalogue, to, moves, laid, awaited=awaited)
        kept = puzzle.relevance.moves
        lean = without_impossible_company(kept, puzzle.footprints)
        if (lean := without_needless_writes(lean, puzzle.footprints, laid)) == kept:
            return puzzle
        return cls(catalogue, to, lean, laid, puzzle)

    def helpful(self, blurred: Collection[Key] = (), *, wary: bool = False) -> "Puzzle":
        """The same for a hero who means to win, and so never makes a move that only does harm."""
        moves = [move for move in self.moves if not self.is_bad_bargain(move)]
        return self._narrowed(moves, helpful=True, blurred=blurred, wary=wary)

    def sketch(self, told: Collection[Key]) -> "Puzzle":
        return self._narrowed(self.moves, told=told)

    def _narrowed(self, moves: list[Move], **how: Any) -> "Puzzle":
        moves = [self.opening, *moves] if self.opening else moves
        return Puzzle(self.catalogue, self.translator, moves, self.laid_out, self, **how)

    def is_bad_bargain(self, move: Move) -> bool:
        """Whether it buys something that is good only for selling again, at no profit."""
        ware = "items", move.order[-1]
        if (
            move.order[0] != "buy"
            or ware in self.relevance.steering
            or IVORY in self.relevance.steering
        ):
            return False
        goods = [
            op
            for op in move.ops
            if isinstance(op, Write) and op.key[0] in ("items", "ivory", "stock")
        ]
        price = needs(move.guard).get(IVORY, 0)

        def is_resale(use: Move) -> bool:
            match use.order[0], use.ops:
                case "sell", (Write(), Write(key, int(offer))):
                    return key == IVORY and offer <= price
            return False

        return (
            len(goods) == len(move.ops)
            and self.wants.get(IVORY) == {UP}
            and all(map(is_resale, self._uses[ware]))
        )

    @cached_property
    def _uses(self) -> dict[Key, list[Move]]:
        uses: dict[Key, list[Move]] = defaultdict(list)
        for move in self.moves:
            for key, _ in reads(move.guard):
                uses[key].append(move)
        return uses

    @cached_property
    def restless(self) -> set[Key]:
        """The time, the clocks, and the vars that go both up and down."""
        return {
            key
            for key in self.wants
            if key[0] in ("clock", "minute", "round")
            or (key[0] == "var" and (key, UP) in self.writers and (key, DOWN) in self.writers)
        }

    def project(self, position: Position) -> Position:
        return {key: value for key, value in position.items() if value and self.relevance.ways(key)}

    def mark(self, position: Position) -> Mark:
        """A small stand-in for a position: how it differs from the first."""
        return frozenset(position.items() ^ self.laid_out.items())

    def position(self, mark: Mark) -> Position:
        return dict(sorted(self.laid_out.items() ^ mark))

    def taking(self, key: Key) -> Move | None:
        """The move that picks up what lies there, if the key is that of something lying."""
        # A loose thing can be left anywhere, but few ever are, so these are made on demand.
        if key not in self._takes and key[0] == "floor" and ("items", key[1]) in self.loose:
            take = self.catalogue.things.take(key)
            guard = NEVER if key in self._listed else take.guard
            self._takes[key] = structs.replace(
                take, guard=guard, ops=self.relevance.slice(take.ops[:2])
            )
        return self._takes.get(key)

    def takes_in(self, position: Position) -> dict[str, list[Move]]:
        found: dict[str, list[Move]] = defaultdict(list)
        for key in position:
            if key[0] in PILES and (take := self.taking(key)):
                found[take.room].append(take)
        return found

    def moves_at(self, position: Position) -> list[Move]:
        """With the putting down of each loose thing."""
        room = position[ROOM]
        drops = self.plain_drops(room, (key for key in position if key in self.loose))
        return [*self.moves_in[room], *self.takes_in(position)[room], *self.moves_in[""], *drops]

    def plain_drops(self, room: str, held: Iterable[Key]) -> list[Move]:
        """Less those for which the room has a move of its own."""
        drops = [drop(key[1], room) for key in held]
        special = {move.order for move in self.moves_in[room]} if drops else ()
        return [each for each in drops if each.order not in special]

    def steps_back(self, step: Move) -> Iterator[Move]:
        return (back for back in self.steps_from[step.to] if back.to == step.room)

    def shape(self, move: Move) -> Shape:
        if (shape := self._shapes.get(move)) is None:
            read = reads(move.guard)
            shape = self._shapes[move] = Shape(
                tuple(key for key, _ in read),
                needs(move.guard),
                tuple(
                    key
                    for key, way in read
                    if way != UP and key in self.loose and not self.whole.bounds.one_will_do(key)
                ),
                _is_plain(move.guard),
                all_of(*filter(_is_plain, conjuncts(move.guard))),
                bool(move.to)
                and all(isinstance(op, Arrive | Later | Elapse | Snuff) for op in walk(move.ops)),
            )
        return shape

    @cached_property
    def given(self) -> set[Key]:
        """What can rise other than by being picked up."""
        giving = (move for move in self.relevance.moves if move.order[0] != "take")
        return {key for m in giving for key, way in self.footprints.writes(m.ops) if way != DOWN}

    def _loose(self, moves: list[Move]) -> set[Key]:
        given = self.given
        bare = Counter(m.order[1] for m in moves if m.order[0] == "drop" and _is_bare(m))
        # What can be a burden must be free to put down in every room.
        sticky = {
            id
            for id in self.catalogue.things.dropped_everywhere
            if bare[id]
            < (len(self.translator.rooms) if DOWN in self.wants.get(("items", id), ()) else 1)
        }
        by_item: dict[str, list[Move]] = defaultdict(list)
        for move in moves:
            by_item[move.order[-1]] += [move] if move.order[0] == "take" else []
        for id in self.catalogue.things.dropped_everywhere:
            # What happens only at the first picking up is over by the time that it is put down.
            first_only = ("items", id) not in given
            if not any(_is_bare(take, first_only=first_only) for take in by_item[id]):
                sticky.add(id)
        return {key for key in self.wants if key[0] == "items" and key[1] not in sticky}

    def _is_bare_drop(self, move: Move) -> bool:
        """Putting a loose thing down is a move of its own only where a test looks at the floor."""
        if (
            move.order[0] != "drop"
            or ("items", move.order[1]) not in self.loose
            or not _is_bare(move)
        ):
            return False
        lying = "floor", move.order[1], move.room
        return not self.is_looked_for(lying) and (
            lying in self._to_hand or lying not in self._listed
        )

    def _is_as_dropping(self, move: Move, drops: Collection[tuple[str, str]]) -> bool:
        """Whether it stows a loose thing where it is no different from the floor."""
        if move.order[0] != "hand" or len(move.ops) != 2 or (move.room, move.order[1]) in drops:
            return False
        stowed, lying = move.ops[1], ("floor", move.order[1], move.room)
        return (
            isinstance(stowed, Write)
            and move.ops[0] == add(family(lying), -1)
            and family(lying) in self.loose
            and stowed.key in self._to_hand
            and (lying in self._to_hand or lying not in self._listed)
            and not (self.is_looked_for(stowed.key) or self.is_looked_for(lying))
        )

    def _is_stooping(self, move: Move) -> bool:
        """Whether it handles a thing where it lies, which could as well be picked up first."""
        lying = _lying(move) if move.order[0] == "act" else None
        return bool(
            lying
            and move.order[1].startswith(f"items.{lying[1]}.")
            and family(lying) in self.loose
            and lying not in self._piles
            and family(lying) not in self.relevance.steering
            and (family(lying), DOWN) not in reads(move.guard)
        )

    def is_looked_for(self, lying: Key) -> bool:
        return lying in self._looked_for

    @cached_property
    def _looked_for(self) -> set[Key]:
        guards = (
            move.guard
            for move in self.relevance.moves
            if move.order[0] != "take" and not self._is_stooping(move)
        )
        return {key for guard in guards for key, _ in reads(guard)} | self.relevance.steering

    def _index(self) -> None:
        for move in self.moves:
            if move.luck:
                continue
            for trend in {(key, each) for key, way in reads(move.guard) for each in ways(way)}:
                self.readers[trend].append(move)
            for trend in {
                (key, each) for key, way in self.footprints.writes(move.ops) for each in ways(way)
            }:
                self.writers[trend].append(move)
        every = (*(move.ops for move in self.moves if not move.luck), *self.routines.values())
        for op in (op for ops in every for op in walk(ops)):
            if isinstance(op, Write) and op.adds:
                self.counted.add(op.key)
            elif not isinstance(op, Once):
                self.overwritten.update(
                    (key, each) for key, way in own_writes(op) for each in ways(way)
                )


@cache
def drop(id: str, room: str) -> Move:
    held = "items", id
    return Move(room, ("drop", id), Check(held), (add(held, -1), add(("floor", id, room))))


def _is_plain(test: Test) -> bool:
    return all(isinstance(c, Check) or not (c.free or c.loose or c.fleeting) for c in checks(test))


def _lying(take: Move) -> Key | None:
    return next((key for key in needs(take.guard) if key[0] in PILES), None)


def _is_bare(move: Move, *, first_only: bool = False) -> bool:
    ops = [op for op in move.ops if not (first_only and isinstance(op, Once))]
    return isinstance(move.guard, Check) and len(ops) == 2
