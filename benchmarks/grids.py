"""The world and the walk that the speed benchmarks share."""

import random

STEPS = {"north": (0, -1), "south": (0, 1), "east": (1, 0), "west": (-1, 0)}
TEXT = "Damp stone runs off into the dark, and someone has chalked the number {n} on the wall."
HEADER = """
[adventure]
id = "grid"
start = "r0"
event_list = "grid"

[event_lists.grid.events.drip]
omen = "The roof glistens."
text = "Water drips down your neck."

[event_lists.grid.events.echo]
omen = "It is very quiet."
text = "A door slams, a long way off."
"""


def exits(n: int, width: int, height: int) -> dict[str, int]:
    x, y = n % width, n // width
    return {
        way: n + dx + dy * width
        for way, (dx, dy) in STEPS.items()
        if 0 <= x + dx < width and 0 <= y + dy < height
    }


def grid(width: int, height: int) -> str:
    """Lit rooms with rounds and Event Rolls running, but no enemy to turn the walk aside."""
    parts = [HEADER]
    for n in range(width * height):
        parts.append(f'[rooms.r{n}]\nname = "Room {n}"\ntext = "{TEXT.format(n=n)}"\nlit = true')
        parts += [f'exits.{way} = "r{to}"' for way, to in exits(n, width, height).items()]
    return "\n".join(parts)


def walk(width: int, height: int, length: int) -> list[str]:
    dice, room, commands = random.Random(1), 0, []
    for _ in range(length):
        way, room = dice.choice(list(exits(room, width, height).items()))
        commands.append(f"go {way}")
    return commands
