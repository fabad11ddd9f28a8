"""Small adventures as text, and ways to read them."""

from rushlight.content.files import Files
from rushlight.content.load import read_adventure

HEADER = '[adventure]\nid = "test"\nstart = "hall"\n'
HALL = HEADER + "[rooms.hall]\n"

# A little of everything, for tests that garble it.
RICH = '''\
[adventure]
id = "mill"
title = "The Café Mill – “closed”"
start = "yard"
intro = """
The wheel has stopped.
Find out why."""

[vars]
jammed = true
sacks = 0
mood = "calm"

[rooms.yard]
text = [{ when = "visits > 1", text = "The yard again." }, "Mud and geese."]
lit = true
items = ["torch", "peg"]
exits.north = { to = "mill", key = "peg" }

[rooms.mill]
text = 'Flour hangs in the air.'
enemies = ["miller"]
people = ["clerk"]
exits.down = { to = "race", hidden = true, trap = "step" }
enter = [{ tick = "dust", when = "jammed and mood == 'calm'" }]

[rooms.mill.features.bin]
items = ["rope"]
opened = [{ add = "sacks", by = "d6" }, { set = "mood", to = "cross" }]

[rooms.race.actions.free]
say = ["free wheel"]
when = "jammed and (has('rope') or sacks >= 2)"
approach = "force"
threats = [
  { text = "It turns on you", harm = "club" },
  { text = "It sticks", fail = true },
]
do = [
  { set = "jammed", to = false },
  { if = "open('yard.north')", then = [{ roll = "finds" }], else = [{ unlock = "yard.north" }] },
  { end = "turning" },
]

[items.peg]
slots = 0

[people.clerk]
sells = { candle = 1 }
topics.wheel = { text = "Ask the miller." }

[enemies.miller]
armour = "heavy"
forms.winded = { when = "stamina < 3", attacks = false }

[traps.step]
threats = [{ text = "You slip", condition = "bruised" }]

[clocks.dust]
full = [{ harm = "unarmed" }]

[tables.finds]
dice = "2d6"

[[tables.finds.rows]]
roll = "2-7"
text = "Nothing."

[[tables.finds.rows]]
roll = "8+"
do = [{ ivory = "d6 + 1" }]

[endings.turning]
win = true
'''


def read(text="", **files):
    texts = {f"{name}.toml": each for name, each in files.items()} or {"a.toml": text}
    return read_adventure(Files(texts))


def only(findings):
    assert len(findings) == 1, "\n".join(map(str, findings))
    return findings[0]


def pointed(finding):
    """The rest of the source line, from the column that a finding points at."""
    return finding.source_line[finding.column - 1 :]
