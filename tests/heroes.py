"""A known hero and a few small places, for scenario tests."""

ROOM = "[rooms.start]\nlit = true\nsafe = true\n"


def veteran(table, skills=None, items=None, **fields):
    """Replaces the rolled hero with a plain one: Blades 2, a sword, light armour, full health."""
    stats = {"max_stamina": 16, "stamina": 16, "max_luck": 6, "luck": 6} | fields.pop("stats", {})
    return table.set(
        skills={"blades": 2} if skills is None else skills,
        items={"sword": 1, "light-armour": 1, "torch": 1} if items is None else items,
        stats=stats,
        **{"abilities": {}, "conditions": {}, **fields},
    )


def arena(*enemies, mood="hostile", more=""):
    """A lit pit north of the start, with a way on to the east."""
    return f"""
{ROOM}
exits.north = "pit"

[rooms.pit]
lit = true
enemies = {list(enemies)}
{f'mood = "{mood}"' if mood else ""}
exits.east = "beyond"

[rooms.beyond]
lit = true

{more}
"""


def fighting(sit, *enemies, mood="hostile", more="", **hero):
    """In the pit with a torch in hand, which keeps the off hand busy."""
    table = veteran(sit(arena(*enemies, mood=mood, more=more)), **hero)
    if "torch" in table.state.items:
        table.do("light torch")
    table.do("north")
    return table


def foes(table, room="pit"):
    standing = table.state.foes.get(room, table.crawl.world.place(room).foes)
    return [(foe.form or foe.enemy, foe.stamina) for foe in standing]
