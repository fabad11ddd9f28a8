"""What the careful player makes of a fight, beside the players with one habit or none."""

import pytest

from rushlight.content.files import Files
from rushlight.content.load import read_adventure
from rushlight.play.start import load_world
from rushlight.workshop.playtest import Brief
from rushlight.workshop.playtest.runs import play_sitting
from rushlight.workshop.prove import Step

RULES = ("core", "blades", "d20")
PIT = """
[adventure]
id = "pit"
format = 2
start = "pit"
[endings.won]
win = true
[areas.pit]
safe = true
[rooms.pit]
area = "pit"
lit = true
mood = "hostile"
actions.leave = { when = "enemies == 0", do = [{ end = "won" }] }
"""
LEAVE = (Step("pit", ("act", "rooms.pit.actions.leave")),)
BRUTE = """
enemies = ["brute"]
[enemies.brute]
tier = 2
stamina = 14
damage = "small-beast"
[enemies.brute.moves.heave]
tell = "heaves"
threat = "It lands"
"""


def fought(text, rules, policy="careful", runs=4, plan=LEAVE):
    """Each run's log, with the choices that it took."""
    world = load_world(read_adventure(Files({"pit.toml": PIT + text})).sound(), rules)
    lines = []
    brief = Brief(policy, runs, max_commands=60)
    for log in play_sitting(world, brief, plan, 0, lambda line, _: lines.append(line)):
        assert log.fault is None
        yield log, lines[1:]
        lines.clear()


def typed(*args, **more):
    return [line for _, lines in fought(*args, **more) for line in lines]


@pytest.mark.parametrize("rules", RULES)
def test_a_grave_move_is_answered_with_what_pays_and_a_bluff_is_ignored(rules):
    answers = 'answers.cower = {}\nanswers.counter = { blow = "standard" }\n'
    grave = typed(BRUTE + 'harm = "huge-beast"\n' + answers, rules)
    assert "counter" in grave
    assert "cower" not in grave
    assert "cower" not in typed(BRUTE + "answers.cower = {}", rules)


@pytest.mark.parametrize("rules", RULES)
def test_a_safe_answer_is_not_given_for_ever(rules):
    for log, _ in fought(BRUTE + 'harm = "sword"\nanswers.cower = {}', rules):
        assert log.ending or log.fights.falls


@pytest.mark.parametrize("rules", RULES)
def test_the_doorway_is_held_against_numbers(rules):
    pack = 'ground = ["doorway"]\nenemies = ["hound", "hound", "hound"]\n'
    lines = typed(pack + '[enemies.hound]\nstamina = 12\ndamage = "knife"', rules)
    assert any("doorway" in line for line in lines)


def test_a_move_that_ends_in_an_escape_can_be_priced():
    for log, _ in fought(BRUTE + "do = [{ escape = true }]\nanswers.cower = {}", "core"):
        assert log.won


def test_a_flask_that_the_route_needs_is_not_thrown():
    text = """
    enemies = ["ogre"]
    enter = [{ give = "vial" }]
    actions.pour = { when = "has('vial') and enemies == 0", do = [{ end = "won" }] }
    [items.vial]
    damage = "huge-beast"
    tags = ["thrown"]
    [enemies.ogre]
    stamina = 9
    damage = "large-beast"
    """
    pouring = (Step("pit", ("act", "rooms.pit.actions.pour")),)
    assert any(line.endswith("with vial") for line in typed(text, "d20"))
    assert not any(line.endswith("with vial") for line in typed(text, "d20", plan=pouring))


@pytest.mark.parametrize("rules", RULES)
def test_reading_an_ogre_beats_pressing_enter(rules):
    def standing(policy):
        runs = fought('enemies = ["ogre"]', rules, policy, runs=12)
        return sum(log.won and not log.fights.falls for log, _ in runs)

    assert standing("careful") >= standing("naive") + 4


@pytest.mark.parametrize("rules", RULES)
@pytest.mark.parametrize(
    ("habit", "words"),
    [
        ("always-push", ("push", "reroll")),
        ("always-reckless", ("reckless",)),
        ("always-dodge", ("dodge",)),
    ],
)
def test_each_habit_is_kept(rules, habit, words):
    lines = typed('enemies = ["bear"]', rules, habit)
    assert any(line.startswith(words) for line in lines)


def test_a_fight_is_counted_in_exchanges_and_prompts():
    for log, lines in fought('enemies = ["guard"]', "core", "naive"):
        assert sum(log.fights.prompts) == len(lines) - 1
        assert log.fights.exchanges == [len(log.fights.prompts)]


@pytest.mark.parametrize("policy", ["careful", "random"])
def test_a_choice_that_the_writer_refuses_is_no_error(policy):
    sulk = 'actions.sulk = { do = [{ refuse = "Not here." }, { heal = 9 }, { ivory = 50 }] }'
    assert all(log.won for log, _ in fought(sulk, "core", policy))


def test_a_long_shot_at_a_win_is_not_taken_where_the_fight_can_be_won():
    plea = """
[rooms.pit.actions.plead]
approach = "talk"
tier = 5
desperate = true
threats = [{ text = "It will not hear", harm = "huge-beast", fail = true }]
do = [{ end = "won" }]
"""
    lines = typed(BRUTE.replace("14", "6") + "answers.cower = {}" + plea, "d20")
    assert "leave" in lines
    assert "plead" not in lines
