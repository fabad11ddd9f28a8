"""An adventure as a puzzle: the keys that bear on winning, and the moves that change them."""

from collections import Counter, defaultdict
from collections.abc import Collection
from functools import cache
from math import inf, lcm

from rushlight.content.expressions import Expression
from rushlight.game.items.gear import SUPPLY
from rushlight.game.kernel.crawl import Settings
from rushlight.game.kernel.world import World
from rushlight.play.game import Game
from rushlight.workshop.prove.moves import Catalogue
from rushlight.workshop.prove.relevance import Relevance
from rushlight.workshop.prove.terms import (
    ALWAYS,
    DOWN,
    MINUTE,
    ROOM,
    ROUND,
    UP,
    Arrive,
    Change,
    Elapse,
    Key,
    Later,
    Move,
    Once,
    Ops,
    Position,
    Snuff,
    Tick,
    Trend,
    When,
    add,
    checks,
    routine_of,
    unset,
    walk,
)
from rushlight.workshop.prove.translate import Translator


class Puzzle:
    def __init__(self, world: World, stopped: Collection[str] = ()) -> None:
        """Time does not move the `stopped` clocks."""
        self.world = world
        self.translator = to = Translator(world)
        timers = [clock for clock in world.timed_clocks if clock.id not in stopped]
        self.relevance = relevance = Relevance(to, [clock.id for clock in timers])
        self.wants = relevance.wants
        self._catalogue = catalogue = Catalogue(to)
        self._take, self._drop = cache(catalogue.take), cache(catalogue.drop)
        self.retaken: set[str] = set()
        """Items that can be given, and whose `taken` effects wait for a drop and a picking up."""
        self._laid = self._lay_out()
        self.moves, self.opening = self._settle()
        self.routines = relevance.routines
        self.timed = relevance.timed
        self.timers = [clock for clock in timers if self.routines[("time", clock.id)]]
        self.bearers = cache(to.conditions.bearers)
        self.is_local = cache(self._is_local)
        self._takes: dict[Key, Move] = {
            ("floor", m.order[1], m.room): m for m in self.moves if m.order[0] == "take"
        }
        self.drops = {move.order[1]: move for move in self.moves if move.order[0] == "drop"}
        self.moves_in: dict[str, list[Move]] = {room: [] for room in ("", *world.adventure.rooms)}
        """By room, less the taking of things, for which there is `taking`."""
        for move in self.moves:
            self.moves_in[move.room] += [move] * (move.order[0] != "take")
        self.written = {trend for move in self.moves for trend in self._changes(move)}
        for clock in self.timers:
            self.written |= relevance.writes(self.routines["time", clock.id])
        every = (*(move.ops for move in self.moves), *self.routines.values())
        self.written |= {(op.key, UP) for ops in every for op in walk(ops) if isinstance(op, Once)}
        self.laid_out: Position = {k: v for k, v in self._laid.items() if v and k in self.wants}
        """Where things stand before the hero is made and arrives."""
        self.tops = self._tops()
        hourly = [1440] * to.conditions.hourly
        self.period = lcm(*(clock.every for clock in self.timers), *hourly)
        """Minutes after which the timed clocks and the hours fall the same way again."""

    def taking(self, key: Key) -> Move | None:
        """The move that picks up what lies there, if the key is that of something lying."""
        if key[0] != "floor" or key[1] not in self.drops:
            return None
        # Anything can be dropped anywhere, but few things ever are, so these are made on demand.
        if key not in self._takes:
            self._takes[key] = self.relevance.trim(self._take(*key[1:]))
        return self._takes[key]

    def deadlines(self) -> list[str]:
        """The timed clocks that do nothing but end the run."""
        guards = (check for move in self.moves for check in checks(move.guard))
        read = self.relevance.touchy | {key for check in guards for key, _ in check.reads}
        return [
            clock.id
            for clock in self.timers
            if self.wants[key := ("clock", clock.id)] == {DOWN} and key not in read
        ]

    def wrap(self, minute: int) -> int:
        """The earliest minute that no test or clock could tell from this one."""
        top = self.translator.conditions.tops.get(MINUTE, 0)
        return minute if minute <= top else int(top + (minute - top) % self.period)

    def is_mere_step(self, move: Move) -> bool:
        """Whether a step through an exit changes nothing but the room and the time."""
        ops = walk((*move.ops, *self.routines["enter", move.to]))
        return all(
            isinstance(op, Later | Elapse | Snuff) or (isinstance(op, Arrive) and op.leaving)
            for op in ops
        )

    def _is_local(self, move: Move) -> bool:
        """Whether a move that can be made anywhere may turn out differently from room to room."""
        ops = self.unfolded(move.ops)
        tests = (move.guard, *(op.test for op in ops if isinstance(op, When)))
        return any(check.fickle for test in tests for check in checks(test)) or any(
            (isinstance(op, Change | Tick) and isinstance(op.amount, Expression))
            or (isinstance(op, Change) and len(op.keys) > 1)
            for op in ops
        )

    def unfolded(self, ops: Ops) -> Ops:
        """Every op at any depth, with those of the routines that they set off."""
        found, called = list(walk(ops)), set()
        for op in found:
            if (name := routine_of(op)) and name not in called:
                called.add(name)
                found += walk(self.routines[name])
        return tuple(found)

    def only_rises(self, key: Key) -> bool:
        return (key, DOWN) not in self.written and (key, 0) not in self.written

    def only_falls(self, key: Key) -> bool:
        return (key, UP) not in self.written and (key, 0) not in self.written

    def _changes(self, move: Move) -> frozenset[Trend]:
        return frozenset() if move.order[0] == "drop" else self.relevance.writes(move.ops)

    def _lay_out(self) -> Position:
        adventure = self.world.adventure
        laid: Position = {("var", name): value for name, value in adventure.vars.items()}
        laid[ROOM] = adventure.adventure.start
        for id, room in adventure.rooms.items():
            laid |= {("floor", item, id): n for item, n in Counter(room.items).items()}
            laid |= {("foes", kind, id): n for kind, n in Counter(room.enemies).items()}
            laid |= {("open", w.passage): 1 for w in self.world.ways[id].values() if not w.locked}
        for person in adventure.people.values():
            laid |= {("stock", f"{person.id}.{item}"): n for item, n in person.stock.items()}
        return laid

    def _kit(self) -> Ops:
        """What every hero sets out with. Some rulesets deal out Supply in their own way."""
        kit = self.translator.ops(self.world.pack.actions["new-hero"].do)
        if (("items", SUPPLY), UP) in self.relevance.writes(kit):
            return kit
        supply = Game(self.world, Settings("1", quick=True)).crawl.state.items.get(SUPPLY, 0)
        return *kit, add(("items", SUPPLY), supply)

    def _settle(self) -> tuple[list[Move], Move]:
        """Trims the moves again and again, until nothing more comes to matter."""
        to, relevance, header = self.translator, self.relevance, self.world.adventure.adventure
        kit = self._kit()
        begin = to.ops(header.begin, header.start)
        # The hero arrives at the start unless `begin` has sent them somewhere.
        arrival: Ops = (Arrive(header.start, header.start),)
        sent = ("visits", header.start)
        if (ROOM, 0) in relevance.writes(begin):
            arrival = (When(unset(sent), arrival),)
        opening = Move("", ("begin",), ALWAYS, (*kit, *begin, *arrival))
        offered = self._possible(list(self._catalogue.moves()), opening)
        while True:
            relevance.begin_pass()
            first = relevance.trim(opening)
            moves = [relevance.trim(move) for move in offered if relevance.counts(move)]
            moves += self._handling()
            if not relevance.grew:
                return moves, first

    def _possible(self, moves: list[Move], opening: Move) -> list[Move]:
        """Less the moves on enemies and items that nothing could ever bring to hand."""
        writes = self.relevance.writes
        brought = {key for move in (*moves, opening) for key, way in writes(move.ops) if way >= 0}
        for clock in self.world.timed_clocks:
            brought |= {key for key, _ in writes(self.translator.routine(("time", clock.id)))}
        for item in self.world.items.values():
            brought |= {key for key, _ in writes(self.translator.ops(item.taken))}
        brought |= self._laid.keys()
        self._given = {key[1] for key in brought if key[0] == "items"}
        self._items = {key[1] for key in brought if key[0] in ("items", "floor")}
        self._spots: dict[str, list[str]] = defaultdict(list)
        for _, id, room in sorted(key for key in brought if key[0] == "floor"):
            self._spots[id].append(room)
        kept = []
        for move in moves:
            verb, about = move.order[0], move.order[-1]
            if verb in ("attack", "wound") and ("foes", about, move.room) not in brought:
                continue
            if verb not in ("use", "sell") or about in self._items:
                kept.append(move)
        return kept

    def _handling(self) -> list[Move]:
        """Taking and dropping, for the items that matter."""
        relevance, rooms, moves = self.relevance, self.world.adventure.rooms, []
        for id in sorted(self._items):
            anywhere = self._take(id, "")
            if ("items", id) not in self.wants and not relevance.matters(anywhere.ops):
                continue
            if ("floor", id, "") not in self.wants:
                relevance.want((("floor", id, room), UP) for room in rooms)
            first = any(isinstance(op, Once) for op in relevance.trim(anywhere).ops)
            if first and id in self._given:
                self.retaken.add(id)
                relevance.touchy.add(("items", id))
            spots = rooms if id in self.retaken else self._spots[id]
            moves += [relevance.trim(self._take(id, room)) for room in spots]
            moves.append(relevance.trim(self._drop(id)))
        return moves

    def _tops(self) -> dict[Key, int]:
        """Counts that only rise are cut off where no test could tell the difference."""
        known, tops = self.translator.conditions.tops, {}
        for key in self.wants:
            top = known.get(key, 1)
            counted = key[0] in ("var", "visits", "slain") or key == ROUND
            spare = key[0] == "items" and key not in self.relevance.touchy
            if (
                top < inf
                and self.only_rises(key)
                and (counted or (spare and self.wants[key] == {UP}))
            ):
                tops[key] = max(1, int(top))
        return tops
