"""The prover's verdicts on small random adventures, against a plain search of the real game."""

from collections import defaultdict

import pytest

from rushlight.content.trials import Action
from rushlight.content.walking import models_in
from rushlight.game.kernel.crawl import Settings
from rushlight.game.kernel.machine import HERO_TURN
from rushlight.game.kernel.registry import Refused
from rushlight.game.kernel.state import State
from rushlight.play.game import Game
from rushlight.workshop.prove import prove
from tabletop import world
from workshop.random_adventures import ITEMS, counterweighted, random_adventure

MOST_STATES = 400
VERBS = ("go", "take", "open", "search", "act", "examine", "use", "attack", "talk", "buy")


class BruteForce:
    """Tries every command in every state of the real game."""

    def __init__(self, world, text, most):
        self.timed = "every = 12" in text
        self.period = 12 * max((len(enemy.route) for enemy in world.patrols), default=1)
        self.last_minute = 24 * ("minute >=" in text or "round <" in text)
        self.asked = [room for room in world.adventure.rooms if f"visited('{room}')" in text]
        actions = (each for each in models_in(world.adventure) if isinstance(each, Action))
        self.repeatable = {action.origin.key for action in actions if not action.once}
        self.repeatable |= {f"rooms.{id}.searched" for id in world.adventure.rooms}
        self.game = Game(world, Settings("1", quick=True), dice=self.kindly)
        self.state = self.game.crawl.state
        self.start = self.mark(self.state)
        self.sources = defaultdict(set)
        saved, waiting = {self.start: self.state.snapshot()}, [self.start]
        while waiting:
            if len(saved) > most:
                raise OverflowError
            mark = waiting.pop()
            self.load(saved[mark])
            for order in self.orders():
                self.play(order)
                after = self.mark(self.state)
                self.sources[after].add(mark)
                if after not in saved and not self.state.ending:
                    saved[after] = self.state.snapshot()
                    waiting.append(after)
                self.state.rollback()
        self.alive, waiting = set(), ["won"]
        while waiting:
            fresh = self.sources[waiting.pop()] - self.alive
            self.alive |= fresh
            waiting += fresh
        self.dead = saved.keys() - self.alive

    def nearest_dead_end(self):
        marks, commands = set(self.dead), 0
        while self.start not in marks:
            marks, commands = marks.union(*(self.sources[mark] for mark in marks)), commands + 1
        return commands

    @staticmethod
    def kindly(throw):
        return None if throw.draw else [1 if throw.against else throw.sides] * throw.number

    def load(self, snapshot):
        old = State.decode(self.state.snapshot())
        self.state.write({at: State.defaults[at[0]] if at[1] is None else None for at in old})
        self.state.write(State.decode(snapshot))
        self.state.commit()

    def orders(self):
        orders = [c.order.ids for c in self.game.crawl.choices() if c.order.tag in VERBS]
        ways = self.game.crawl.place.ways
        for verb, *about in list(orders):
            if verb == "go" and self.state.locks.get((way := ways[about[0]]).passage, way.locked):
                orders.append(("open", f"way:{way.direction}"))
        drops = [("drop", item) for item in ITEMS if item in self.state.items]
        usable = [item for item in self.game.crawl.traits.usable() if item.id in ITEMS]
        orders = [order for order in orders if order[0] != "use"] + [("use", i.id) for i in usable]
        for verb, *about in list(orders):
            if verb == "act" and self.game.crawl.world.find(about[0]).answers:
                orders.remove((verb, *about))
                orders += [("speak_answer", about[0], words) for words in ("egg", "spoon")]
        if "bin" in self.game.crawl.place.room.features:
            orders += [("hand", item, "feature:bin") for _, item in drops]
        here = self.state.foes.get(self.state.room, self.game.crawl.place.foes)
        if here and not any(order[0] == "attack" for order in orders):
            orders.append(("attack", here[0].key))  # one at peace is not among the choices
        orders += [("goodbye",)] * bool(self.state.talking)
        return orders + drops + [("wait",), ("search", "")]

    def play(self, order):
        crawl = self.game.crawl
        crawl.clear()
        try:
            crawl.perform(crawl.registry.command(order))
            while not self.state.ending and self.state.phase not in HERO_TURN:
                crawl.perform(crawl.choices()[0].order)
        except Refused:
            self.state.rollback()

    def mark(self, state):
        if state.ending:
            return state.ending
        rooms = self.game.crawl.adventure.rooms
        floors = [sorted(state.floors.get(id, room.items)) for id, room in rooms.items()]
        foes = [len(state.foes.get(id, room.enemies)) for id, room in rooms.items()]
        foes += [sorted(foe.loot) for each in state.foes.values() for foe in each if foe.loot]
        foes += [foe.temper for each in state.foes.values() for foe in each if foe.temper]
        stowed = {key: sorted(items) for key, items in state.stowed.items()}
        tables = [state.vars, state.found, state.clocks, state.sold, state.slain]
        tables += state.sent, stowed, dict.fromkeys(state.conditions, True)
        kept = [sorted((k, v) for k, v in table.items() if v) for table in tables]
        done = sorted(key for key in state.done if key not in self.repeatable)
        time = (min(state.minute, self.last_minute), state.minute % self.period) * self.timed
        visited = [room in state.visits for room in self.asked]
        ways = (way for each in self.game.crawl.world.ways.values() for way in each.values())
        locks = [state.locks.get(way.passage, way.locked) for way in ways]
        locks += sorted(key for key in state.locks if key.endswith("box"))
        held = [state.items.get(item) for item in ITEMS]
        parts = (floors, foes, kept, done, locks, visited, state.replying)
        return repr((state.room, state.talking, state.ivory, held, time, *parts))


def cross_check(seed, timed=False, format=1, most=MOST_STATES, **more):
    return cross_check_text(random_adventure(seed, timed, format, **more), timed, most)


def cross_check_text(text, timed=False, most=MOST_STATES):
    adventure = world(text)
    try:
        truth = BruteForce(adventure, text, most)
    except OverflowError:
        return "too big"
    proof = prove(adventure)
    winnable = truth.start == "won" or truth.start in truth.alive
    assert proof.winnable == winnable
    if winnable:
        # With a deadline, time may run out on the way into a dead end, which is then left unsaid.
        assert proof.exhaustive or (timed and proof.dead_ends)
        assert bool(proof.dead_ends) == bool(truth.dead)
    for dead_end in proof.dead_ends:
        game = dead_end.run.new_game(adventure)
        assert not any(game.send(line).error for line in dead_end.run.lines)
        assert truth.mark(game.crawl.state) in truth.dead
    if truth.dead and winnable and not truth.timed:
        # Cut short, the search must not vouch for more than it has seen.
        short = prove(adventure, proof.work * 2 // 3)
        assert short.dead_ends or short.complete_within < truth.nearest_dead_end()
    return "no" if not winnable else "dead ends" if truth.dead else "sound"


def test_the_verdicts_are_those_of_a_plain_search_of_the_real_game():
    assert {cross_check(seed, timed=False) for seed in range(30)} >= {"no", "dead ends", "sound"}


def test_so_they_are_where_time_counts():
    assert {cross_check(seed, timed=True) for seed in range(10)} >= {"no", "dead ends"}


def test_so_they_are_with_triggers_riddles_and_the_rest_of_format_2():
    assert {cross_check(seed, format=2) for seed in range(20)} >= {"no", "dead ends", "sound"}


def test_so_they_are_with_exits_that_take_a_roll_and_an_enemy_that_talks():
    verdicts = {cross_check(seed, format=2, lively=True) for seed in (*range(10), 34, 104)}
    assert verdicts >= {"no", "dead ends", "sound"}


def test_so_they_are_with_an_enemy_that_is_immune_or_walks_a_route():
    verdicts = {cross_check(seed, format=2, eerie=True) for seed in range(10)}
    assert verdicts >= {"no", "sound"}


def test_so_they_are_with_a_flood_that_sweeps_a_floor():
    verdicts = {cross_check(seed, format=2, wet=True) for seed in range(16)}
    assert verdicts >= {"no", "dead ends"}


def test_so_they_are_with_effects_that_run_once_summons_and_short_steps():
    verdicts = {cross_check(seed, format=2, sly=True) for seed in range(12)}
    assert verdicts >= {"no", "sound"}


def test_so_they_are_with_delays():
    assert {cross_check(seed, format=2, late=True) for seed in range(16)} >= {"no", "sound"}


@pytest.mark.parametrize("seed", [4, 15, 20, 22])
def test_so_they_are_with_a_counterweight_and_a_thing_that_clings(seed):
    assert cross_check_text(counterweighted(seed)) in ("dead ends", "sound")


def test_what_is_stowed_is_counted_though_no_win_needs_it():
    assert prove(world(counterweighted(55)), 20_000).exhaustive


def test_so_they_are_where_a_burden_cannot_be_put_down_in_one_room():
    assert cross_check(538, format=2, wet=True) == "dead ends"


def test_so_they_are_with_a_tide_that_shuts_ways():
    assert {cross_check(seed, tidal=True) for seed in range(10)} >= {"no", "sound"}


def test_so_they_are_where_picking_up_anything_does_harm():
    assert cross_check(474, format=2) == "sound"


@pytest.mark.parametrize(("seed", "lively"), [(79, True), (164, True), (471, False), (518, False)])
def test_so_they_are_where_any_gear_would_set_off_a_trigger_or_any_enemy_run_off(seed, lively):
    assert cross_check(seed, format=2, most=1_000, lively=lively) in ("sound", "dead ends")
