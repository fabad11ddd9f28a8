"""Lines from natural play. None may crash, and none may do what its meaning forbids."""

import re

from typed_lines import answer, game_for, read

FORBIDS = re.compile(r"must not|no turn passes|no time passes|no move|nothing is spent")
ALSO_DOES = re.compile(r"(?i)^(?:go|accept|parry|sneak|slit|assign|wait|dodge|offer)|or search")
ONLY_WORDS = {"it", "last", "why", "done", "attempts"}


def test_no_line_does_what_its_meaning_forbids():
    lines = [each for each in read("lines.jsonl") if FORBIDS.search(each["meant"])]
    lines = [each for each in lines if not ALSO_DOES.search(each["meant"])]
    assert len(lines) > 50
    for line in lines:
        game = game_for(line)
        given = answer(game, line["typed"])
        changed = {field for field, _ in game.turn.before} if game.turn else set()
        assert changed <= ONLY_WORDS, (line, given)
