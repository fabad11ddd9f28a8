"""Tiny random adventures, small enough to search through the real game."""

import random
from collections import defaultdict

ITEMS = ("gem", "key")
BACK = {"north": "south", "east": "west", "up": "down", "in": "out", "northeast": "southwest"}


def random_adventure(  # noqa: C901
    seed,
    timed=False,
    format=1,
    lively=False,
    tidal=False,
    eerie=False,
    wet=False,
    sly=False,
    late=False,
):
    """`lively` adds exits that take a roll, an enemy that talks, and effects to suit.

    `tidal` makes the clock come round for ever, and shut some ways. `eerie` makes the enemy
    immune while a test holds, and may have it walk a route. `wet` floods a room round by round,
    sweeps floors, and has someone to meet. `sly` has effects that run once, summons, short steps
    and exits that no search finds. `late` has effects that run after a delay.
    """
    rng = random.Random(seed)
    rooms = ["start", *(f"r{n}" for n in range(1, rng.randint(2, 4 if format == 1 else 3)))]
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
        if format > 1:
            atoms += [f"lies('{item}')", f"stowed('{item}')", "here('ann')", "follows('ann')"]
            atoms += ["suffers('cursed')"] * 2 + ["dropping", f"if({flag}, n, 2) > 1"]
            atoms += [f"located('ann.{rng.choice(rooms)}')"]
        atoms += ["inside('wing')", "present('rat')"] * lively
        if wet:
            atoms += [f"{ask}('{item}.{rng.choice(rooms)}')" for ask in ("lies", "stowed")]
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
        if format > 1:
            options += ['follow = "ann"', f'send = "ann", room = "{rng.choice(rooms)}"']
            options += ['condition = "cursed"', 'cure = "cursed"', f'steal = "{item}"']
            options += ['steal_tagged = "shiny"', "escape = true", "rout = 1"]
            options += [f'escape = true, room = "{rng.choice(rooms)}"']
        options += ['release = "ann"', 'anger = "rat"', f'remove = "{item}"'] * 2 * lively
        if lively:
            options += [f'remove = "{item}", room = "{rng.choice(rooms)}"']
        if wet:
            options += [f'sweep = "{rng.choice(rooms)}"'] * 3
            options += [f'sweep = "{rng.choice(rooms)}", room = "{rng.choice(rooms)}"'] * 2
        if sly:
            options += ['summon = "rat"', f'summon = "rat", room = "{rng.choice(rooms)}"'] * 2
            options += [f'reveal = "{way}"'] * 2
            if not once and rng.random() < 0.4:
                options = [f"once = true, then = {effects(1)}"]
        if late and not once and rng.random() < 0.4:
            options = [f"after = {rng.choice((6, 12, 18))}, then = {effects(1)}"]
        when = f', when = "{test()}"' * (rng.random() < 0.15)
        return f"{{ {rng.choice(options)}{when} }}"

    def effects(once=False):
        return f"[{', '.join(effect(once) for _ in range(rng.randint(1, 2)))}]"

    def maybe(chance, text):
        return text * (rng.random() < chance)

    def triggers(chance, *events):
        if format == 1 or rng.random() > chance:
            return ""
        event = rng.choice(events)
        refusal = f'[{{ when = "{test()}", refuse = "No." }}]'
        refuses = event not in ("round", "gain", "lose", "defeat") and rng.random() < 0.4
        return f"\non.{event} = {refusal if refuses else effects()}"

    def powers():
        own = maybe(0.15, f"taken = {effects(1)}\n") + maybe(0.15, f"use = {effects()}")
        return own + triggers(0.35, "take", "drop", "enter", "leave")

    def novelty():
        item, kept = rng.choice(ITEMS), maybe(0.3, "kept = true, ")
        return rng.choice(
            [
                f"features.slot.takes.{item} = {{ {kept}do = {effects()} }}",
                "features.bin.holds = true",
                f"verbs.sing = {{ once = true, do = {effects(1)} }}",
                f"actions.xyzzy = {{ listed = false, swift = true, do = {effects()} }}",
                f'actions.riddle = {{ question = "?", answers = ["egg"], do = {effects()},'
                f" wrong = {effects()} }}",
            ]
        )

    own = defaultdict(list)
    for (here, way), there in exits.items():
        keys = maybe(0.3, f', key = "{rng.choice(ITEMS)}"') or maybe(0.05, ", locked = true")
        keys += maybe(0.35, ", one_way = true") + maybe(0.15, ", hidden = true")
        if sly:
            keys += maybe(0.6 * ("hidden" in keys), ", searchable = false")
            keys += maybe(0.5, f", minutes = {rng.choice((3, 6))}")
        shut = tidal and rng.choice(["", "high", f"not high and ({test()})", "clock('tide') > 0"])
        keys += f', when = "{shut}"' if shut else maybe(0.15, f', when = "{test()}"')
        keys += maybe(0.1, f", do = {effects()}")
        keys += maybe(0.1, ', trap = "snare"')
        if lively and rng.random() < 0.5:
            slip = '{ text = "Slip", fail = true' + maybe(0.4, f', when = "{test()}"') + " }"
            keys += f", threats = {slip}"
        own[here].append(f'exits.{way} = {{ to = "{there}"{keys} }}')
    drops = ""
    for item, room in zip(ITEMS, rng.sample(rooms, 2), strict=True):
        lock = maybe(0.3, f', key = "{rng.choice(ITEMS)}"') + maybe(0.3, f", opened = {effects(1)}")
        places = [f'items = ["{item}"]'] * 3 + [f'hidden_items = ["{item}"]']
        places += [f'features.box = {{ items = ["{item}"]{lock} }}']
        places += ['enemies = ["rat"]'] * (not drops and not (timed or tidal or late))
        own[room].append(place := rng.choice(places))
        drops = drops or f'drops = ["{item}"]' * ("rat" in place)
    for n in range(rng.randint(1, 3) if format == 1 else rng.randint(0, 1)):
        once = rng.random() < 0.6
        keys = maybe(0.6, f'when = "{test()}", ') + "once = true, " * once
        own[rng.choice([*rooms, ""])].append(f"actions.deed-{n} = {{ {keys}do = {effects(once)} }}")
    own[rng.choice(rooms)].append(maybe(0.3, f"enter = {effects()}"))
    own[rng.choice(rooms)].append(maybe(0.2, f"features.rune.do = {effects(1)}"))
    own[rng.choice(rooms)].append(maybe(0.25, 'people = ["ann"]'))
    talk = ""
    if format > 1:
        own[rng.choice(rooms)].append(novelty())
        for room in rooms:
            own[room].append(triggers(0.3, "enter", "leave", "round", "take", "drop"))
        talk = f'topics.ask.replies.no = {{ when = "{test()}", do = {effects()} }}\n'
        talk += f"topics.ask.replies.yes.replies.sure.do = {effects()}" + triggers(0.2, "talk")
        talk += "\n[conditions.cursed]\nserious = true" + triggers(0.4, "gain", "lose", "leave")
        talk = maybe(0.3, f"takes.{rng.choice(ITEMS)}.do = {effects()}\n") + talk
    flood = ""
    if wet:
        talk = maybe(0.5, f"on.meet = {effects()}\n") + talk
        sump, drain, item = rng.choice(rooms), rng.choice(rooms), rng.choice(ITEMS)
        one = f'{{ when = "lies(\'{item}\')", place = "{item}", room = "{drain}" }}'
        washes = rng.choice([f'{{ sweep = "{drain}" }}', f'{one}, {{ remove = "{item}" }}'])
        washes += maybe(0.6, f', {{ move = "{rng.choice(rooms)}" }}')
        flood = "[clocks.flood]\nsegments = 2\nevery = 6\nrepeats = true\n"
        flood += f"when = \"at('{sump}') and not a\"\nfull = [{washes}]"
        ebb = f"""\non.enter = {{ when = "not at('{sump}')", reset = "flood" }}"""
    speech = ""
    if lively:
        own[rng.choice(rooms)].append('area = "wing"')
        own[rng.choice(rooms)].append('enemies = ["rat"]' * (not drops))
        speech = f"\ntopics.beg = {{ once = true, do = {effects(1)}, replies.on.do = {effects()} }}"
        speech += maybe(0.6, f'\npeaceful = "{test()}"') + triggers(0.3, "talk")
        speech += "\n[areas.wing]" + triggers(0.4, "enter", "leave")
    if eerie:
        speech = (
            maybe(0.7, f'\nimmune = "{test()}"') + maybe(0.3, f"\non.struck = {effects()}") + speech
        )
        speech = maybe(0.5, f"\nroute = {rooms}\nevery = 12") + speech
    goal = rng.choice([test(), "has('gem')"])
    own[rng.choice(rooms)].append(f'actions.win = {{ when = "{goal}", do = [{{ end = "won" }}] }}')
    full = rng.choice([effects(), effects(), '[{ end = "lost" }]'])
    every = "every = 12\n" * (timed or tidal) + "repeats = true\n" * tidal
    full = '[{ set = "high", to = "not high" }]' if tidal else full
    return "\n".join(
        [
            *own[""],
            f'[adventure]\nformat = {format}\nid = "test"\nstart = "start"',
            (wet and maybe(0.5, ebb)) or triggers(0.15, "enter", "leave", "take", "drop", "round"),
            "[vars]\na = false\nb = false\nn = 0" + "\nhigh = false" * tidal,
            "[endings.won]\nwin = true\n[endings.lost]",
            f"[clocks.tide]\nsegments = 2\n{every}full = {full}",
            *[flood] * wet,
            f"[enemies.rat]\nstamina = 1\nattacks = false\n{drops}",
            maybe(0.3, f"defeated = {effects(1)}"),
            triggers(0.3, "defeat", "enter", "leave") + speech,
            f"[traps.snare]\ndo = {effects(1)}",
            "[people.ann]",
            "sells = { key = 8, chalk = 5 }\nstock = { key = 1, chalk = 1 }" * (format == 1),
            f'topics.gossip = {{ when = "{test()}", do = {effects()} }}',
            talk,
            *(f'[items.{item}]\ntags = "shiny"\n{powers()}' for item in ITEMS),
            *(f"[rooms.{r}]\nlit = true\nsafe = true\n" + "\n".join(own[r]) for r in rooms),
        ]
    )


def counterweighted(seed):
    """A vault that is open while gems lie in the bin, and a key that may cling to the hero."""
    rng = random.Random(seed)
    rooms = {"start": ["features.bin.holds = true"], "vault": [], "yard": [], "nook": []}
    wanted = rng.randint(1, 2)
    gate = f"count_stowed('gem') >= {wanted}"
    rooms["start"] += f'exits.north = {{ to = "vault", when = "{gate}" }}', 'exits.east = "yard"'
    rooms["vault"].append('exits.south = "start"')
    one_way = str(rng.random() < 0.2).lower()
    beside = rng.choice(("yard", "yard", "vault"))
    rooms[beside].append(f'exits.up = {{ to = "nook", one_way = {one_way} }}')
    lying = defaultdict(list)
    for item in ("key", *["gem"] * (wanted + rng.randint(0, 1))):
        lying[rng.choice(("start", "start", "yard", "nook"))].append(item)
    extras = [
        'actions.beg = { once = true, do = [{ give = "gem" }] }',
        'actions.tip = { once = true, when = "has(\'gem\')", do = [{ take = "gem" }] }',
        'actions.leap = { once = true, do = [{ move = "vault" }] }',
        'actions.pray.do = [{ set = "a" }]',
    ]
    for extra in rng.sample(extras, rng.randint(1, 3)):
        rooms[rng.choice(list(rooms))].append(extra)
    test = rng.choice(("has('key')", "has('key') and a", "has('gem')", "a and not has('key')"))
    win = f'actions.win = {{ when = "{test}", do = [{{ end = "won" }}] }}'
    rooms[rng.choice(("vault", "vault", "nook"))].append(win)
    clings = 'on.drop = { when = "not a", refuse = "No." }' * (rng.random() < 0.5)
    parts = [
        '[adventure]\nformat = 2\nid = "test"\nstart = "start"\n[endings.won]\nwin = true',
        f"[vars]\na = false\n[items.gem]\nslots = 0\n[items.key]\nslots = 0\n{clings}",
    ]
    for id, lines in rooms.items():
        parts += f"[rooms.{id}]\nlit = true\nsafe = true\nitems = {lying[id]}", *lines
    return "\n".join(parts)
