"""Lines as people type them: with a yes in front, a clause too many, or no verb at all."""

import pytest

from heroes import veteran

MILL = """
[adventure]
format = 2
id = "test"
start = "start"
[rooms.start]
lit = true
safe = true
text = "A colonel is smoking a pipe beside a spindle."
items = ["crank", "blanket", "blanket"]
people = ["nan"]
exits.north = { to = "hall", name = "door" }
exits.down = { to = "cellar", name = "stairs" }
exits.west = { to = "weir", name = "flood gate", locked = true, key = "crank" }
scenery.spindle = "Square."
features.bin = { text = "Oak.", items = ["rope", "chalk"] }
actions.toll = { label = "Pay the toll", say = ["pay toll"], do = [{ ivory = -1 }] }
actions.riddle = { question = "How many?", answers = ["four"], do = [{ ivory = 4 }] }
[rooms.hall]
lit = true
safe = true
exits = { north = "loft", south = "start" }
[rooms.loft]
lit = true
safe = true
exits = { north = "den", south = "hall" }
[rooms.den]
lit = true
enemies = ["goat"]
mood = "hostile"
[rooms.cellar]
[rooms.weir]
[items.crank]
[people.nan]
topics.hire = { label = "Hire Nan", say = ["hire nan"], do = [{ ivory = 8 }] }
[enemies.goat]
stamina = 40
"""


@pytest.fixture
def game(sit):
    return veteran(sit(MILL), items={"club": 1, "torch": 1}, ivory=2).game


def done(game, *lines):
    """What the last line came to."""
    for line in lines:
        frame = game.send(line)
    assert not frame.error, frame.error
    return [ids for ids in game.turn.commands if ids[0] != "gesture"]


def offered(game, line):
    assert "Yes or no?" in game.send(line).error
    return done(game, "yes")


@pytest.mark.parametrize("yes", ["yes pay it", "sounds good", "ok, do that", "exactly"])
def test_a_yes_may_have_more_words(game, yes):
    assert done(game, "pay the man", yes) == [("act", "rooms.start.actions.toll")]


@pytest.mark.parametrize("line", ["ok, look", "no, that is too much", "yes but first look"])
def test_what_only_starts_like_a_yes_pays_nothing(game, line):
    game.send("pay the man")
    game.send(line)
    assert game.crawl.state.ivory == 2


@pytest.mark.parametrize(
    ("line", "heading"),
    [
        ("down the stairs", "down"),
        ("descend", "down"),
        ("no turning back, down the stairs", "down"),
        ("open the door and go in", "north"),
        ("open the door and step through", "north"),
        ("go north and see what's there", "north"),
        ("onward, north", "north"),
    ],
)
def test_one_move_however_it_is_put(game, line, heading):
    assert done(game, line) == [("go", heading)]


def test_going_on_and_going_back(game):
    assert done(game, "north", "keep going") == [("go", "north")]
    assert done(game, "retrace my steps") == [("go", "south")]


def test_going_to_someone_is_going_to_where_they_were_met(game):
    done(game, "north", "north")
    assert done(game, "go back to nan") == [("travel", "start")]


def test_the_part_of_a_line_that_is_understood_is_offered_and_not_done(game):
    assert offered(game, "open the bin, standing well clear of it") == [("open", "bin")]
    assert offered(game, "step over the thread and go north") == [("go", "north")]


def test_one_of_several_is_one(game):
    done(game, "take blankets", "throw away one of the blankets")
    assert game.crawl.state.items["blanket"] == 1


@pytest.mark.parametrize("line", ["put out the pipe", "blow out the pipe", "douse pipe"])
def test_putting_out_something_else_leaves_the_light(game, line):
    done(game, "light torch")
    assert game.send(line).status.light
    assert done(game, "put out the torch")[0][0] == "douse"


@pytest.mark.parametrize("line", ["ask the colonel what he wants", "ask whoever is here to come"])
def test_a_question_for_someone_is_not_put_to_the_dice(game, line):
    assert game.send(line).error
    assert done(game, "ask is it raining?")[0][0] == "ask"


def test_a_topic_is_reached_without_opening_the_talk(game):
    assert done(game, "hire nan")[-1] == ("act", "people.nan.topics.hire")


def test_a_key_put_to_part_of_the_room_is_offered_to_its_lock(game):
    done(game, "take crank")
    assert offered(game, "fit the crank on the spindle") == [("open", "way:west")]


def test_looting_what_is_open_takes_what_is_in_it(game):
    assert sorted(done(game, "open bin", "loot the bin")) == [("take", "chalk"), ("take", "rope")]


def test_an_unknown_verb_at_an_enemy_is_offered_as_a_blow(game):
    done(game, "north", "north", "north")
    while game.frame.phase != "fight":
        game.send("")
    assert offered(game, "bop the goat on the nose")[0][:2] == ("attack", "goat#1")


@pytest.mark.parametrize("answer", ["4", "I think it's four", "the answer is 4", "maybe four?"])
def test_an_answer_may_be_hedged_or_in_figures(game, answer):
    done(game, "riddle", answer)
    assert game.crawl.state.ivory == 6


def test_a_remark_beside_a_deed_is_passed_over(game):
    assert done(game, "that bin is suspicious. open the bin") == [("open", "bin")]
    assert done(game, "take the crank, it is mine now") == [("take", "crank")]


def test_but_not_one_that_a_pronoun_points_back_to(game):
    done(game, "x club")
    game.send("there is a rope, drop it")
    assert "club" in game.crawl.state.items


def test_going_back_to_someone_who_is_here_is_no_move(game):
    done(game, "north", "south")
    game.send("go back to nan")
    assert game.crawl.state.room == "start"


def test_what_follows_a_question_is_done_after_the_yes(game):
    assert offered(game, "grab the rusty crank, then go north")[-1] == ("go", "north")


def test_no_hint_shows_an_id(sit):
    chest = MILL.replace(
        "features.bin = {", 'features.old-bin = { locked = true, name = "oak bin",'
    )
    game = sit(chest).game
    hint = game.send("open bin").error
    assert "'try force oak bin'" in hint
    assert game.send("try force oak bin").phase == "stakes"


def test_a_deed_breaks_off_a_talk_in_which_an_answer_is_awaited(sit):
    asking = MILL.replace(
        "[enemies.goat]",
        'topics.oath = { text = "Will you?", replies.swear = { text = "Good." } }\n[enemies.goat]',
    )
    game = veteran(sit(asking), ivory=2).game
    done(game, "talk to nan", "ask about oath")
    assert "waiting for your answer" in game.send("what is the weather like?").error
    assert done(game, "pay toll")[-1] == ("act", "rooms.start.actions.toll")


def test_an_unlisted_deed_is_never_offered_as_part_of_a_line(sit):
    secret = 'actions.spin = { say = ["spin spindle"], listed = false, text = "It spins." }\n'
    game = sit(MILL.replace("[rooms.hall]", secret + "[rooms.hall]")).game
    for line in ("frobnicate, spin spindle", "spin spindle, frobnicate"):
        assert "Yes or no?" not in game.send(line).error
