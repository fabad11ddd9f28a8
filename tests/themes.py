"""The least theme that fills a delve, for tests to spoil."""

HEAD = """\
[theme]
format = 2
id = "plain"
title = "Plain"

[builders.masons]
place = "the cellars"
intro = "Masons built it."

[troubles.damp]
clock = { name = "Damp" }

[masters.rat]
title = "The Rat of $place"
rumour = "There is a rat under $place."
danger = "a rat"
prize = "cheese"
retreat = "You go home."

[entrances.porch]
text = "A porch."
lit = true
safe = true

[lairs.nest]
text = "A nest."
actions.win = { do = [{ end = "won" }] }

[endings.won]
win = true

[glimpses.bars]
door = { locked = true }
far.actions.unbar = { do = [{ unlock = "$door" }] }

[secrets.panel]
door = { hidden = true }
"""
LOCK = """
[locks.lock{n}]
door = {{ key = "key{n}", improvise = false }}
key.items = ["key{n}"]

[items.key{n}]
slots = 0
"""


def plain_theme(id="plain", rooms=35, versions=5):
    parts = [HEAD.replace("plain", id), *(LOCK.format(n=n) for n in range(4))]
    for n in range(rooms):
        parts += [f'[[rooms.room{n}.versions]]\ntext = "Room {n}.{v}"' for v in range(versions)]
    for n in range(8):
        parts += [
            f'[detours.detour{n}]\nrich = {"true" if n % 2 else "false"}\nfar.items = ["torch"]',
            f'[encounters.encounter{n}]\nenemies = ["giant-rat"]',
            f"[hazards.hazard{n}]\ndoor.do = [{{ burn = 6 }}]",
            f'[stairs.stair{n}]\nleave = {{ say = ["turn back"] }}',
        ]
    return "\n".join(parts) + "\n"
