"""The prover's verdicts on small random adventures, against a plain search of the real game."""

import random
from collections import defaultdict

from rushlight.game.kernel.crawl import Settings
from rushlight.game.kernel.machine import HERO_TURN
from rushlight.game.kernel.state import State
from rushlight.play.game import Game
from rushlight.workshop.prove import prove
from tabletop import world

ITEMS = ("gem", "key")
BACK = {"north": "south", "east": "west", "up": "down", "in": "out", "northeast": "southwest"}
MOST_STATES = 400
VERBS = ("go", "take", "open", "search", "act", "examine", "use", "attack", "talk", "buy")


def random_adventure(seed, timed=False):
    rng = random.Random(seed)
    rooms = ["start", *(f"r{n}" for n in range(1, rng.randint(2, 4)))]
    exits, taken = {}, set()
    pairs = [(rng.choice(rooms[:n]), rooms[n]) for n in range(1, len(rooms))]
    for here, there in pairs + [rng.sample(rooms, 2) for _ in range(rng.randint(0, 2))]:
        way = next(w for w in BACK if (here, w) not in taken and (there, BACK[w]) not in taken)
        taken |= {(here, way), (there, BACK[way])}
        exits[here, way] = there

    def test():
        item, flag = rng.choice(ITEMS), rng.choice("ab")
        atoms = [f"has('{item}')"] * 4 + [flag] * 3 + ["clock('tide') > 0", "n > 1", "ivory > 12"]
        atoms += [f"{ask}('{rng.choice(rooms)}')" for ask in ("visited", "at", "cleared")]
        atoms += [f"count('{item}') > 1", "slain('rat') > 0", "present('rat')"]
        atoms += ["minute >= 18", "round < 4"] * timed
        parts = ["not " * (rng.random() < 0.25) + rng.choice(atoms) for _ in range(2)]
        return rng.choice([parts[0], parts[0], " and ".join(parts), " or ".join(parts)])

    def effect(once):
        item, flag, way = rng.choice(ITEMS), rng.choice("ab"), ".".join(rng.choice(list(exits)))
        options = [f'set = "{flag}"'] * 4 + [f'set = "{flag}", to = false', f'take = "{item}"']
        options += [f'{verb} = "{way}"' for verb in ("unlock", "lock", "reveal")]
        options += ['tick = "tide"', 'reset = "tide"', 'set = "n", to = 2', "uncover = true"]
        if once:
            options += [f'give = "{item}"', f'place = "{item}"', 'add = "n"', "ivory = 1"]
            options += [f'move = "{rng.choice(rooms)}"', 'banish = "rat"', "unbar = 5"]
        when = f', when = "{test()}"' * (rng.random() < 0.15)
        return f"{{ {rng.choice(options)}{when} }}"

    def effects(once=False):
        return f"[{', '.join(effect(once) for _ in range(rng.randint(1, 2)))}]"

    def maybe(chance, text):
        return text * (rng.random() < chance)

    def powers():
        return maybe(0.15, f"taken = {effects(1)}\n") + maybe(0.15, f"use = {effects()}")

    own = defaultdict(list)
    for (here, way), there in exits.items():
        keys = maybe(0.3, f', key = "{rng.choice(ITEMS)}"') or maybe(0.05, ", locked = true")
        keys += maybe(0.35, ", one_way = true") + maybe(0.15, ", hidden = true")
        keys += maybe(0.15, f', when = "{test()}"') + maybe(0.1, f", do = {effects()}")
        keys += maybe(0.1, ', trap = "snare"')
        own[here].append(f'exits.{way} = {{ to = "{there}"{keys} }}')
    drops = ""
    for item, room in zip(ITEMS, rng.sample(rooms, 2), strict=True):
        lock = maybe(0.3, f', key = "{rng.choice(ITEMS)}"') + maybe(0.3, f", opened = {effects(1)}")
        places = [f'items = ["{item}"]'] * 3 + [f'hidden_items = ["{item}"]']
        places += [f'features.box = {{ items = ["{item}"]{lock} }}']
        places += ['enemies = ["rat"]'] * (not drops and not timed)
        own[room].append(place := rng.choice(places))
        drops = drops or f'drops = ["{item}"]' * ("rat" in place)
    for n in range(rng.randint(1, 3)):
        once = rng.random() < 0.6
        keys = maybe(0.6, f'when = "{test()}", ') + "once = true, " * once
        own[rng.choice([*rooms, ""])].append(f"actions.deed-{n} = {{ {keys}do = {effects(once)} }}")
    own[rng.choice(rooms)].append(maybe(0.3, f"enter = {effects()}"))
    own[rng.choice(rooms)].append(maybe(0.2, f"features.rune.do = {effects(1)}"))
    own[rng.choice(rooms)].append(maybe(0.25, 'people = ["ann"]'))
    goal = rng.choice([test(), "has('gem')"])
    own[rng.choice(rooms)].append(f'actions.win = {{ when = "{goal}", do = [{{ end = "won" }}] }}')
    full = rng.choice([effects(), effects(), '[{ end = "lost" }]'])
    every = "every = 12\n" * timed
    return "\n".join(
        [
            *own[""],
            '[adventure]\nid = "test"\nstart = "start"\n[vars]\na = false\nb = false\nn = 0',
            "[endings.won]\nwin = true\n[endings.lost]",
            f"[clocks.tide]\nsegments = 2\n{every}full = {full}",
            f"[enemies.rat]\nstamina = 1\nattacks = false\n{drops}",
            maybe(0.3, f"defeated = {effects(1)}"),
            f"[traps.snare]\ndo = {effects(1)}",
            "[people.ann]\nsells = { key = 8, chalk = 5 }\nstock = { key = 1, chalk = 1 }",
            f'topics.gossip = {{ when = "{test()}", do = {effects()} }}',
            *(f"[items.{item}]\n{powers()}" for item in ITEMS),
            *(f"[rooms.{r}]\nlit = true\nsafe = true\n" + "\n".join(own[r]) for r in rooms),
        ]
    )


class BruteForce:
    """Tries every command in every state of the real game."""

    def __init__(self, world, text):
        self.timed = "every =" in text
        self.asked = [room for room in world.adventure.rooms if f"visited('{room}')" in text]
        self.game = Game(world, Settings("1", quick=True), dice=self.kindly)
        self.state = self.game.crawl.state
        self.start = self.mark(self.state)
        self.sources = defaultdict(set)
        saved, waiting = {self.start: self.state.snapshot()}, [self.start]
        while waiting:
            if len(saved) > MOST_STATES:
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

    @staticmethod
    def kindly(throw):
        return None if throw.draw else [1 if throw.against else throw.sides] * throw.number

    def load(self, snapshot):
        old = State.decode(self.state.snapshot())
        self.state.write({at: getattr(State, at[0]) if at[1] is None else None for at in old})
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
        orders += [("goodbye",)] * bool(self.state.talking)
        return orders + drops + [("wait",)] * self.timed

    def play(self, order):
        crawl = self.game.crawl
        crawl.clear()
        crawl.perform(crawl.registry.command(order))
        while not self.state.ending and self.state.phase not in HERO_TURN:
            crawl.perform(crawl.choices()[0].order)

    def mark(self, state):
        if state.ending:
            return state.ending
        rooms = self.game.crawl.adventure.rooms
        floors = [sorted(state.floors.get(id, room.items)) for id, room in rooms.items()]
        foes = [len(state.foes.get(id, room.enemies)) for id, room in rooms.items()]
        tables = (state.vars, state.found, state.clocks, state.sold, state.slain)
        kept = [sorted((k, v) for k, v in table.items() if v) for table in tables]
        done = sorted(key for key in state.done if not key.endswith("searched"))
        time = (min(state.minute, 24), state.minute % 12) * self.timed
        visited = [room in state.visits for room in self.asked]
        ways = (way for each in self.game.crawl.world.ways.values() for way in each.values())
        locks = [state.locks.get(way.passage, way.locked) for way in ways]
        locks += sorted(key for key in state.locks if key.endswith("box"))
        held = [state.items.get(item) for item in ITEMS]
        parts = (floors, foes, kept, done, locks, visited)
        return repr((state.room, state.talking, state.ivory, held, time, *parts))


def cross_check(seed, timed):
    adventure = world(text := random_adventure(seed, timed))
    try:
        truth = BruteForce(adventure, text)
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
    return "no" if not winnable else "dead ends" if truth.dead else "sound"


def test_the_verdicts_are_those_of_a_plain_search_of_the_real_game():
    assert {cross_check(seed, timed=False) for seed in range(30)} >= {"no", "dead ends", "sound"}


def test_so_they_are_where_time_counts():
    assert {cross_check(seed, timed=True) for seed in range(10)} >= {"no", "dead ends"}
