"""Traps of many shapes, each ten commands or fewer from a porch, and noise to hide them in."""

import random
from itertools import pairwise
from pathlib import Path

import tomli

from rushlight.content.files import Files
from rushlight.content.load import read_adventure

ROOMS = ("porch", "aisle", "apse")
WIN = '[{ end = "won" }]'


class Trap:
    """Some things to bring about in a row of three rooms, and a harm that waits on them all."""

    def __init__(self, seed, harms, commands=10):
        self.dice = dice = random.Random(seed)
        self.rooms = {id: [] for id in ROOMS}
        self.parts, self.vars, self.route, self.tests = [], [], [], []
        self.needs = "has('relic')"
        depth = dice.choice((0, 1, 1, 2))
        self.spare = commands - 1 - depth
        for n, self.room in enumerate(ROOMS[: depth + 1]):
            self.route += ["go east"] * bool(n)
            while self.spare > 2 * (depth - n) + 1:
                self.id = f"{dice.choice(('ash', 'elm', 'oak'))}{'x' * len(self.tests)}"
                dice.choice(MAKINGS)(self)
        harms[seed % len(harms)](self, " and ".join(self.tests))

    def add(self, test, route, *lines):
        self.tests.append(test)
        self.route += route
        self.spare -= len(route)
        self.rooms[self.room] += lines

    def times(self):
        return self.dice.randint(2, min(3, self.spare))

    def toml(self):
        for id, onward in pairwise(ROOMS):
            self.rooms[id].append(f'exits.east = "{onward}"')
        rooms = (
            "\n".join([f"[rooms.{id}]\nlit = true\nsafe = true", *self.rooms[id]]) for id in ROOMS
        )
        return "\n".join([*rooms, *self.parts, ""])

    # What must be brought about

    def counter(self):
        id, n = self.id, self.times()
        self.vars.append(f"{id} = 0")
        up = f'actions.raise-{id}.do = [{{ add = "{id}" }}]'
        down = f'actions.lower-{id}.do = [{{ add = "{id}", by = -1 }}]'
        self.add(f"{id} == {n}", [f"raise {id}"] * n, up, down)

    def dial(self):
        id, n = self.id, self.times()
        self.vars.append(f"{id} = 0")
        turn = f'actions.spin-{id}.do = [{{ set = "{id}", to = "({id} + 3) % 7" }}]'
        self.add(f"{id} * 2 == {n * 3 % 7 * 2}", [f"spin {id}"] * n, turn)

    def clock(self):
        id, n = self.id, self.times()
        self.parts.append(f"[clocks.{id}]\nsegments = 8")
        self.add(
            f"clock('{id}') == {n}",
            [f"wind {id}"] * n,
            f'actions.wind-{id}.do = [{{ tick = "{id}" }}]',
        )

    def levers(self):
        id, order = self.id, self.dice.sample(("red", "green", "blue"), self.times())
        self.vars.append(f"{id} = 0")
        pulls = (
            f'actions.{colour}-{id}.do = [{{ when = "{id} != {n}", set = "{id}", to = -1 }}, '
            f'{{ add = "{id}" }}]'
            for n, colour in enumerate(order)
        )
        self.add(f"{id} == {len(order)}", [f"{colour} {id}" for colour in order], *pulls)

    def gift(self):
        id = self.id
        self.vars.append(f"{id} = false")
        self.parts.append(f'[items.{id}]\n[people.monk{id}]\ntakes.{id}.do = [{{ set = "{id}" }}]')
        self.bring("items", id)
        self.bring("people", f"monk{id}")
        self.add(id, [f"take {id}", f"give {id} to monk{id}"])

    def offering(self):
        id = self.id
        self.vars.append(f"{id} = false")
        self.parts.append(f"[items.{id}]")
        self.bring("items", id)
        niche = f'features.niche{id} = {{ text = "Bare.", takes.{id}.do = [{{ set = "{id}" }}] }}'
        self.add(id, [f"take {id}", f"put {id} in niche{id}"], niche)

    def litter(self):
        id = self.id
        self.vars.append(f"{id} = false")
        self.parts.append(f'[items.{id}]\non.drop = [{{ set = "{id}", to = "not {id}" }}]')
        self.bring("items", id)
        self.add(id, [f"take {id}", f"drop {id}"])

    def riddle(self):
        id, right = self.id, self.dice.random() < 0.5
        self.vars.append(f"{id} = 0")
        asks = (
            f'actions.riddle-{id} = {{ question = "What?", answers = ["egg"], '
            f'do = [{{ add = "{id}", by = 5 }}], wrong = [{{ add = "{id}" }}] }}'
        )
        self.add(f"{id} == {5 if right else 1}", [f"riddle {id}", "egg" if right else "ham"], asks)

    def errand(self):
        id = self.id
        self.vars.append(f"{id} = false")
        self.parts.append(f"[people.{id}]")
        self.rooms["apse"].append(f'actions.hum-{id}.do = [{{ send = "{id}", room = "apse" }}]')
        sends = f'actions.call-{id}.do = [{{ send = "{id}", room = "{self.room}" }}]'
        greets = f'actions.hail-{id} = {{ when = "here(\'{id}\')", do = [{{ set = "{id}" }}] }}'
        self.vars[-1] = f"{id}_met = false"
        self.add(
            f"{id}_met",
            [f"call {id}", f"hail {id}"],
            sends,
            greets.replace(f'"{id}" }}', f'"{id}_met" }}'),
        )

    def bring(self, key, id):
        lines = self.rooms[self.room]
        old = next((line for line in lines if line.startswith(f"{key} = ")), f"{key} = []")
        lines[:] = [*(line for line in lines if line != old), f'{old[:-1]}"{id}", ]']

    # The harm

    def spring(self, command, *lines):
        self.route.append(command)
        self.rooms[self.room] += lines

    def oubliette(self, test):
        self.parts.append("[rooms.pit]\nlit = true\nsafe = true")
        self.spring("kneel", f'actions.kneel.do = [{{ when = "{test}", move = "pit" }}]')

    def chute(self, test):
        self.parts.append("[rooms.pit]\nlit = true\nsafe = true")
        self.spring("go down", f'exits.down = {{ to = "pit", one_way = true, when = "{test}" }}')

    def portcullis(self, test):
        back = f'exits.up = {{ to = "{self.room}", when = "not ({test})" }}'
        self.parts.append(f"[rooms.pit]\nlit = true\nsafe = true\n{back}")
        self.spring("go down", 'exits.down = "pit"')

    def wish(self, test):
        self.spring("wish", f'actions.wish = {{ when = "{test}", do = [{{ take = "relic" }}] }}')

    def draught(self, test):
        self.spring("go down", 'exits.down = "crypt"')
        heard = f'on.enter = [{{ when = "{test}", take = "relic" }}]'
        self.parts.append(f"[rooms.crypt]\nlit = true\nsafe = true\n{heard}")

    def poll(self, test):
        full = f'full = [{{ when = "{test}", take = "relic" }}]'
        self.parts.append(f"[clocks.poll]\nsegments = 1\nevery = 6\nrepeats = true\n{full}")
        self.spring("wait")

    def both_ways(self, _):
        """Either of two things would do, and each is lost in its own way."""
        self.vars += "cracked = false", "bent = false"
        self.needs = "not cracked or not bent"
        first, rest = self.tests[0], " and ".join(self.tests[1:]) or "true"
        self.spring(
            "wish",
            f'actions.wish.do = [{{ when = "{rest}", set = "bent" }}]',
        )
        self.parts.append(
            "[clocks.poll]\nsegments = 1\nevery = 6\nrepeats = true\n"
            f'full = [{{ when = "{first}", set = "cracked" }}]'
        )

    def too_few(self, test):
        """What is left would pay one toll, but there are two."""
        self.vars.append("tolls = 0")
        self.needs = "tolls >= 2"
        self.rooms["porch"].append(
            'actions.pay = { when = "has(\'bead\')", do = [{ take = "bead" }, { add = "tolls" }] }'
        )
        self.spring("wish", f'actions.wish = {{ when = "{test}", do = [{{ take = "bead" }}] }}')


MAKINGS = [Trap.counter, Trap.counter, Trap.dial, Trap.clock, Trap.levers, Trap.gift]
MAKINGS += Trap.offering, Trap.litter, Trap.riddle, Trap.errand
PITS = [Trap.oubliette, Trap.chute, Trap.portcullis]
"""These need nothing of the adventure that they are planted in."""
HARMS = [*PITS, Trap.wish, Trap.draught, Trap.poll, Trap.both_ways, Trap.too_few]


def in_noise(trap, dials=6):
    """Polling clocks, and dials within reach of the porch, all of which bear on the win."""
    parts = [
        '[adventure]\nformat = 2\nid = "test"\nstart = "porch"',
        'begin = [{ give = "relic" }, { give = "bead", count = 2 }]',
        "[endings.won]\nwin = true\n[items.relic]\n[items.bead]\n[vars]",
        *trap.vars,
        *(f"v{n} = 0\nb{n} = false" for n in range(dials)),
    ]
    for n in range(dials):
        turn = f'{{ set = "v{n}", to = "(v{n} + 1) % 5" }}'
        flip = f'{{ set = "b{n}", to = "not b{n}" }}'
        parts.append(f"[clocks.c{n}]\nsegments = {3 + n}\nevery = {6 + n % 3 * 6}\nrepeats = true")
        parts.append(f"full = [{turn}, {flip}]")
        trap.rooms[ROOMS[n % 3]] += (
            f"actions.turn-v{n}.do = [{turn}]",
            f"actions.flip-b{n}.do = [{flip}]",
        )
    lucky = " or ".join(f"(b{n} and v{n} == 2)" for n in range(dials))
    trap.rooms["apse"].append(
        f'actions.win = {{ when = "({trap.needs}) and ({lucky})", do = {WIN} }}'
    )
    return "\n".join([*parts, trap.toml()])


def in_adventure(trap, id):
    """A bundled adventure, with the porch one step from its start."""
    folder = Path(__file__).parents[2] / "adventures" / id
    texts = {file.name: file.read_text(encoding="utf-8") for file in sorted(folder.glob("*.toml"))}
    start = f"[rooms.{tomli.loads(texts['adventure.toml'])['adventure']['start']}]\n"
    texts = {
        name: text.replace(start, f'{start}exits.southwest = "porch"\n')
        for name, text in texts.items()
    }
    texts["trap.toml"] = "\n".join(["[vars]", *trap.vars, trap.toml()])
    trap.route.insert(0, "go southwest")
    return read_adventure(Files(texts)).sound()
