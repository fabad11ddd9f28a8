"""How the stand-in players behave, read from what they type."""

from functools import cache
from itertools import pairwise

import pytest

from rushlight.cli import main
from rushlight.errors import RushlightError
from rushlight.play.game import Game
from rushlight.play.start import load_world
from rushlight.workshop.playtest import Brief, playtest, routes
from rushlight.workshop.playtest.runs import play_sitting, settings_for
from rushlight.workshop.prove import Step

RULES = ("core", "blades", "d20")
HEAD = """
[adventure]
id = "keep"
format = 2
start = "gate"

[endings.out]
win = true

[endings.quit]

[areas.in]
safe = true

[rooms.top]
area = "in"
lit = true
actions.leave = { do = [{ end = "out" }] }

[rooms.gate]
area = "in"
lit = true
"""
HALL = """
exits.north = "hall"

[rooms.hall]
area = "in"
exits.north = "top"
"""
LEAVE = Step("top", ("act", "rooms.top.actions.leave"))
THROUGH = (Step("gate", ("go", "north")), Step("hall", ("go", "north")), LEAVE)
cellar = cache(lambda rules: load_world("the-chandlers-cellar", rules))
way_through_the_cellar = cache(lambda: routes.proved(cellar("core").adventure))


@pytest.fixture
def world(tmp_path):
    def world(text, rules="core"):
        path = tmp_path / "keep.toml"
        path.write_text(HEAD + text, encoding="utf-8")
        return load_world(path, rules)

    return world


def played(world, plan=(), policy="careful", runs=6):
    """Each run's log, with the lines that were typed in it."""
    lines = []
    brief = Brief(policy, runs, max_commands=200)
    for log in play_sitting(world, brief, plan, 0, lambda line, _: lines.append(line)):
        assert log.fault is None
        yield log, lines[1:]
        lines.clear()


@pytest.mark.parametrize("rules", RULES)
def test_careful_play_wins_the_first_adventure_and_careless_play_does_not(rules):
    careful = playtest(cellar(rules), Brief("careful", 20), 1, way_through_the_cellar())
    careless = playtest(cellar(rules), Brief("random", 20), 1)
    assert careful.errors == careless.errors == 0
    assert careful.wins >= careless.wins + 8


@pytest.mark.parametrize("rules", RULES)
def test_the_careful_player_is_never_in_the_dark(world, rules):
    for log, _ in played(world(HALL, rules), THROUGH):
        assert (log.won, log.dark_minutes) == (True, 0)


def test_the_careful_player_takes_armour_and_leaves_junk(world):
    keep = world('items = ["heavy-armour", "sack"]' + HALL)
    for _, lines in played(keep, THROUGH):
        assert "take heavy-armour" in lines
        assert "take sack" not in lines


def test_the_careful_player_drinks_a_potion_when_badly_hurt(world):
    fall = """
    enter = [{ harm = "drop" }, { give = "healing-potion" }]
    [damage]
    drop = [11]
    """
    for _, lines in played(world(HALL + fall), THROUGH):
        assert "use healing-potion" in lines


@pytest.mark.parametrize("rules", RULES)
def test_the_careful_player_does_not_fight_a_giant(world, rules):
    giant = """
    enemies = ["giant"]
    [enemies.giant]
    tier = 3
    stamina = 60
    damage = "knife"
    speed = "slow"
    mood = "hostile"
    """
    for log, lines in played(world(HALL + giant, rules), THROUGH):
        assert log.won
        assert not any(line.startswith("attack") for line in lines)


@pytest.mark.parametrize("rules", RULES)
def test_the_careful_player_tries_a_failed_roll_again(world, rules):
    door = """
    exits.north = { to = "top", locked = true, improvise = false }
    [rooms.gate.actions.heave]
    tier = 2
    threats = [{ text = "It holds", fail = true }]
    do = [{ unlock = "gate.north" }]
    """
    plan = (Step("gate", ("act", "rooms.gate.actions.heave")), THROUGH[0], LEAVE)
    runs = list(played(world(door, rules), plan, runs=12))
    assert sum(log.won for log, _ in runs) >= 10
    assert max(lines.count("heave") for _, lines in runs) > 1


def test_the_careful_player_finds_the_way_back_after_being_moved(world):
    chute = """
    enter = [{ move = "pit", when = "visits == 1" }]
    [rooms.pit]
    area = "in"
    lit = true
    exits.up = { to = "gate", one_way = true }
    """
    for log, lines in played(world(HALL + chute), THROUGH):
        assert log.won
        assert [line for line in lines if line.startswith("go")] == [
            *("go north", "go up", "go north", "go north")
        ]


def test_the_careful_player_takes_another_action_when_the_planned_one_is_gone(world):
    toll = """
    exits.north = { to = "top", when = "paid" }
    actions.pay = { when = "ivory > 1000", do = [{ set = "paid" }] }
    actions.beg = { do = [{ set = "paid" }] }
    actions.despair = { do = [{ set = "paid" }, { end = "quit" }] }
    [vars]
    paid = false
    """
    plan = (Step("gate", ("act", "rooms.gate.actions.pay")), THROUGH[0], LEAVE)
    for _, lines in played(world(toll), plan):
        assert lines == ["beg", "go north", "leave"]


def test_the_careful_player_waits_for_the_hour(world):
    gate = "exits.north = { to = 'top', when = 'hour >= 9' }"
    for log, lines in played(world(gate), (THROUGH[0], LEAVE), runs=2):
        assert log.won
        assert lines.count("wait") == 10


def test_with_no_plan_the_careful_player_explores(world):
    assert all(log.won for log, _ in played(world(HALL)))


def test_no_player_throws_a_die_of_the_game(world):
    """What they typed, typed again with nobody thinking in between, comes out the same."""
    purse = 'actions.beg = { once = true, do = [{ ivory = "3d6" }, { heal = "1d6" }] }'
    for keep, plan in ((world(purse + HALL), THROUGH), (cellar("core"), way_through_the_cellar())):
        frames = []
        brief = Brief("careful", 1)
        list(play_sitting(keep, brief, plan, 0, lambda *told, frames=frames: frames.append(told)))
        game = Game(keep, settings_for(1))
        for line, frame in frames[1:]:
            assert game.send(line).text == frame.text


@pytest.mark.parametrize("rules", RULES)
def test_the_explorer_searches_opens_and_unlocks(world, rules):
    secrets = """
    exits.north = { to = "top", key = "key", improvise = false }
    exits.down = { to = "hole", hidden = true }
    [rooms.hole]
    area = "in"
    features.box = { items = ["key"] }
    [items.key]
    slots = 0
    """
    log, lines = next(played(world(secrets, rules), policy="exploring"))
    assert log.won
    assert lines.index("search") < lines.index("open box") < lines.index("take key")


@pytest.mark.parametrize("ending", ["quit", "home"])
def test_the_explorer_gives_up_only_once(world, ending):
    home = "[endings.home]\nwin = true\nlesser = true"
    keep = world(f'actions.despair.do = [{{ end = "{ending}" }}]{HALL}{home}')
    endings = [log.ending for log, _ in played(keep, policy="exploring", runs=10)]
    assert endings == [ending, *["out"] * 9]


def test_a_typed_route_becomes_a_plan(world):
    lines = ["# By the hall", "n", "", "look", "north", "leave"]
    assert routes.typed(world(HALL).adventure, lines, "way.txt") == THROUGH


@pytest.mark.parametrize(
    ("lines", "complaint"),
    [
        (["n", "w"], r"way.txt:2: 'w' cannot be done there"),
        (["n", "n"], "way.txt: This route does not end in a win"),
    ],
)
def test_a_bad_route_is_refused_by_its_line(world, lines, complaint):
    with pytest.raises(RushlightError, match=complaint):
        routes.typed(world(HALL).adventure, lines, "way.txt")


def test_the_random_player_cannot_be_told_the_way(world, tmp_path, capsys):
    world(HALL)
    (tmp_path / "way.txt").write_text("n\nn\nleave\n", encoding="utf-8")
    command = ["playtest", str(tmp_path / "keep.toml"), "--route", str(tmp_path / "way.txt")]
    assert main([*command, "--runs", "2"]) == 0
    assert "2 careful runs" in capsys.readouterr().out
    assert main([*command, "--policy", "random"]) == 1
    assert "The random player cannot be told" in capsys.readouterr().err


HEAVE = """
exits.north = { to = "top", locked = true, improvise = false }
[rooms.gate.actions.heave]
tier = 1
threats = [{ text = "It holds", fail = true }]
do = [{ unlock = "gate.north" }]
"""


@pytest.mark.parametrize("rules", RULES)
@pytest.mark.parametrize(
    "lines",
    [
        ["heave", "n", "leave"],
        [
            "# Badly, then well",
            "! fail",
            "> heave",
            "It holds",
            "> heave",
            "> n",
            "> leave",
            "= out",
        ],
    ],
)
def test_a_route_may_need_a_roll_and_may_be_a_walkthrough(world, rules, lines):
    keep = world(HEAVE, rules)
    plan = routes.typed(keep.adventure, lines, "way.txt")
    assert plan == (Step("gate", ("act", "rooms.gate.actions.heave")), THROUGH[0], LEAVE)
    assert sum(log.won for log, _ in played(keep, plan, runs=6)) >= 5


def test_a_walkthrough_gives_its_fights_answers_and_handovers_to_the_plan(world):
    keep = world("""
    enemies = ["giant-rat"]
    items = ["sack"]
    exits.north = "top"
    features.hook = { takes.sack = { text = "It hangs." } }
    actions.riddle = { question = "What am I?", answers = ["a sieve"] }
    """)
    said = ["attack rat", "take sack", "put sack on hook", "riddle", "a sieve", "n", "leave"]
    plan = routes.typed(keep.adventure, [f"> {line}" for line in said], "way.txt")
    assert [step.order for step in plan[:4]] == [
        ("attack", "giant-rat"),
        ("take", "sack"),
        ("act", "rooms.gate.features.hook.takes.sack"),
        ("act", "rooms.gate.actions.riddle"),
    ]
    for log, _ in played(keep, plan, policy="naive"):
        assert log.won
        assert "rooms.gate.actions.riddle" in log.reached


@pytest.mark.parametrize("rules", RULES)
def test_the_naive_player_keeps_a_light_and_presses_enter_at_every_roll_and_fight(world, rules):
    keep, frames = world(HALL + 'enemies = ["goblin", "wolf"]\nmood = "hostile"', rules), []
    list(play_sitting(keep, Brief("naive", 4), THROUGH, 0, lambda *told: frames.append(told)))
    answered = [(frame, line) for (_, frame), (line, _) in pairwise(frames) if line]
    pressed = [(f, line) for f, line in answered if f.phase not in ("crawl", "resting")]
    assert len(pressed) >= 4
    for frame, line in pressed:
        assert line == next((c for c in frame.choices if c.default), frame.choices[0]).command
    assert any(line.startswith("light") for _, line in answered)


@pytest.mark.parametrize("rules", RULES)
def test_a_hero_with_wins_behind_them_has_grown_and_shopped_before_setting_out(world, rules):
    keep, frames = world(HALL, rules), []
    brief = Brief("careful", 1, wins=4)
    (log,) = play_sitting(keep, brief, THROUGH, 0, lambda _, frame: frames.append(frame))
    assert log.won
    assert frames[0].phase == "town"
    assert sum(key.startswith("abilities.") for key in log.reached) >= 4
    assert "shield" in frames[-1].status.items or "heavy-armour" in frames[-1].status.items


def test_a_lesser_win_is_passed_over_for_a_greater(world):
    stair = 'actions.back = { do = [{ end = "back" }] }'
    keep = world(stair + HALL + "[endings.back]\nwin = true\nlesser = true")
    assert {log.ending for log, _ in played(keep, THROUGH)} == {"out"}


def test_the_wayward_player_strays_and_still_gets_there(world):
    runs = list(played(world(HALL), THROUGH, policy="wayward", runs=20))
    assert all(log.won for log, _ in runs)
    assert len({tuple(lines) for _, lines in runs}) > 3
