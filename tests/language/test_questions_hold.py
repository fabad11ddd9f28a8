"""Whatever half a command is typed, every answer offered works, and so does every suggestion."""

import random
import re
from pathlib import Path

import pytest

import rushlight
from rushlight.game.explore import looking
from rushlight.language.grammar import first_words

SAMPLES = Path(__file__).parents[1] / "samples"
ADVENTURES = [
    "the-chandlers-cellar",
    "the-drove-road",
    "the-silver-mint",
    str(SAMPLES / "lumber-room.toml"),
    str(SAMPLES / "tithe-barn"),
]
BARE = [
    "open",
    "sell",
    "throw",
    "use",
    "drop",
    "take",
    "go",
    "attack",
    "x",
    "buy",
    "talk",
    "light",
    "cast",
    "unpack",
    "push",
    "give",
]
SUGGESTED = re.compile(
    r"(?:[Yy]ou could|[Tt]ype|as in|Did you mean)(?: type)? ((?:'[^']+'(?:, | or )?)+)"
)
INNER_ID = re.compile(r"\b(?:way|feature|item|foe|person|companion|scenery|prose):\S|\w#\d|rooms\.")


def partial_lines(game, draw, count):
    names = [word for each in looking.in_sight(game.crawl) for word in each.name.lower().split()]
    names += [word for choice in game.frame.choices for word in choice.command.split()]
    names += ["it", "them", "all", "2", "north", "door"]
    verbs = sorted(frozenset().union(*first_words(game.crawl.registry)))
    for _ in range(count):
        verb, one, other = draw.choice(draw.choice((BARE, verbs))), *draw.choices(names, k=2)
        join = draw.choice(("with", "on", "to", "in", "from", "at", "and", "but"))
        yield draw.choice(
            (
                verb,
                verb,
                f"{verb} {one}",
                f"{verb} {one} {join} {other}",
                f"can I {verb} {one}?",
                one,
            )
        )


def check(game, line):
    """Plays the line and all that it offers, and leaves the game as it was."""
    state = game.crawl.state
    mark = state.snapshot()

    def typed(*lines):
        for each in lines:
            frame = game.send(each)
        if game.turn:
            game.restore(game.turn.before)
        return frame

    frame = typed(line)
    shown = " ".join([frame.text, *(f"{each.command} {each.label}" for each in frame.choices)])
    assert not INNER_ID.search(shown), (line, shown)
    tried = 0
    if game._listener.unclear:
        for number, choice in enumerate(frame.choices[:4], 1):
            game.restore({})
            answer = typed(line, choice.command if number % 2 else str(number))
            assert answer.error is None, (line, frame.error, choice.command, answer.error)
            tried += 1
    if "A 'yes' does it" in frame.text:
        game.restore({})
        game.send(line)
        before = game.turn.before
        assert typed("yes").error is None, (line, frame.text)
        game.restore(before)
        tried += 1
    for quoted in SUGGESTED.findall(frame.error or ""):
        for suggestion in re.findall(r"'([^']+)'", quoted):
            game.restore({})
            answer = typed(suggestion)
            assert answer.error is None or game._listener.unclear, (line, frame.error, answer.error)
            tried += 1
    game.restore({})
    assert state.snapshot() == mark
    return tried


def explore(adventure, rules, seed, steps, lines):
    game, draw = rushlight.new_game(adventure, rules, seed=seed, quick=True), random.Random(seed)
    tried = 0
    for _ in range(steps):
        tried += sum(check(game, line) for line in list(partial_lines(game, draw, lines)))
        choices = [each.command for each in game.frame.choices if each.command != "rest"]
        weights = [4 if command.startswith(("go ", "talk")) else 1 for command in choices]
        if not choices or game.send(draw.choices(choices, weights)[0]).ending:
            break
    return tried


@pytest.mark.parametrize("rules", ["core", "blades", "d20"])
def test_every_answer_and_suggestion_works(rules):
    assert sum(explore(each, rules, 1, steps=20, lines=6) for each in ADVENTURES) > 50
