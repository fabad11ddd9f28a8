import pytest

from heroes import ROOM, arena, veteran
from rushlight.language.completion import complete
from rushlight.play.listener import Listener

TOYS = f"""
{ROOM}
name = "Nursery"
items = ["red-box", "red-block", "red-block", "pole", "all", "north", "cafe"]
exits.north = "landing"
exits.ladder = "attic"
[rooms.start.actions.rock]
label = "Rock the cradle gently"
say = ["rock cradle"]
do = [{{ ivory = 1 }}]
[rooms.landing]
lit = true
safe = true
exits.east = "stair"
[rooms.stair]
lit = true
safe = true
enter = [{{ harm = "unarmed", when = "visits == 3" }}]
exits.up = "attic"
[rooms.attic]
lit = true
safe = true
[items.red-box]
[items.red-block]
aliases = ["brick"]
[items.all]
[items.north]
[items.cafe]
name = "Café sign, chipped"
"""


@pytest.fixture
def table(sit):
    return veteran(sit(TOYS), items={}, ivory=0)


@pytest.mark.parametrize(
    "line",
    [
        "n",
        "N",
        "north",
        "go north",
        "  Go   NORTH.",
        "walk to the north",
        "go to landing",
        "enter landing",
    ],
)
def test_ways_to_say_go_north(table, line):
    table.do(line)
    assert table.status.room == "landing"


def test_an_exit_with_a_name_of_its_own(table):
    table.do("ladder")
    assert table.status.room == "attic"


@pytest.mark.parametrize(
    ("line", "item"),
    [
        ("take red-box", "red-box"),
        ("GET THE RED BOX", "red-box"),
        ("pick up a brick", "red-block"),
        ("grab blocks", "red-block"),
        ("take ten-foot pole", "pole"),
        ("take ten foot pole", "pole"),
        ("take all", "all"),
        ("take north", "north"),
        ("take cafe sign, chipped", "cafe"),
    ],
)
def test_ways_to_name_a_thing(table, line, item):
    table.do(line)
    assert table.status.items == (item,)


@pytest.mark.parametrize(
    "line", ["rock cradle", "Rock the cradle!", "rock", "rock the old cradle", "1"]
)
def test_ways_to_name_an_action(table, line):
    table.do(line)
    assert table.state.ivory == 1


@pytest.mark.parametrize(
    ("answer", "item"),
    [
        ("1", "red-box"),
        ("2", "red-block"),
        ("box", "red-box"),
        ("the red block", "red-block"),
        ("take red-block", "red-block"),
    ],
)
def test_an_ambiguous_name_is_a_question_whose_answers_work(table, answer, item):
    assert table.refuse("take red") == "Which do you mean: red box or red block?"
    assert table.commands == ["take red-box", "take red-block"]
    table.do(answer)
    assert table.status.items == (item,)


def test_a_question_can_be_ignored(table):
    table.refuse("take red")
    table.do("north")
    assert table.status.room == "landing"


def test_take_all_and_drop_all(table):
    assert "You take 2 red blocks." in table.do("take all", "take all")
    assert len(table.status.items) == 6
    table.do("drop everything")
    assert table.status.items == ()


def test_it_and_again(table):
    table.do("x brick", "take it", "again", "rock cradle", "g")
    assert (table.state.items["red-block"], table.state.ivory) == (2, 2)


@pytest.mark.parametrize(
    "line", ["take box and pole. n then e", "take box, pole, n, e", "take box; take pole; n; e"]
)
def test_several_commands_on_a_line_are_one_turn(table, line):
    table.do(line)
    assert (table.status.items, table.status.room) == (("pole", "red-box"), "stair")
    table.do("undo")
    assert (table.status.items, table.status.room) == ((), "start")


def test_a_later_mistake_keeps_what_came_before_and_drops_what_follows(table):
    assert "Stopped at 'west'" in table.do("take box. west. north")
    assert (table.status.items, table.status.room) == (("red-box",), "start")


def test_go_to_walks_the_known_way_and_stops_when_something_happens(table):
    assert "nowhere called" in table.refuse("go to stair")
    table.do("n", "e", "u", "go to nursery")
    assert (table.status.room, table.status.round) == ("start", 6)
    table.set(visits={"start": 1, "landing": 1, "stair": 2, "attic": 1}, room="attic")
    assert "stop short" in table.do("go to nursery")
    assert table.status.room == "stair"


@pytest.mark.parametrize(
    ("line", "hint"),
    [
        ("xyzzy", "'help'"),
        ("", "number of a choice"),
        ("99", "no choice 99"),
        ("balance", "try balance"),
        ("x" * 10_001, "10,000"),
        ("\x1b[31m\0", "help"),
        ("... ;;", "help"),
    ],
)
def test_what_is_not_understood_gets_a_hint_and_costs_nothing(table, line, hint):
    error = table.refuse(line)
    assert hint in error
    assert "\x1b" not in error


def test_help_knows_the_phase_and_explains_rules(sit):
    table = veteran(sit(arena("wolf", mood="ambush")))
    assert "search" in table.do("help")
    assert "An enemy has the spotlight" in table.do("north", "help")
    assert "ten rounds" in table.do("help torch")
    assert "-1d to" in table.do("help poisoned")
    assert "light" in table.refuse("help ligth")
    assert table.phase == "threat"


def test_completion_offers_verbs_choices_and_names(table):
    def lines(typed):
        return [line for line, _ in complete(table.crawl, typed, table.frame.choices)]

    assert lines("roc") == ["rock cradle"]
    assert "examine red box" in lines("examine r")
    assert "inventory" in lines("inv")
    assert not lines("@")


def test_setting_off_at_a_prompt_that_can_be_left_backs_out_of_it(table):
    table.do("rest")
    assert "no way south" in table.refuse("south")
    table.do("take pole", "try listen", "north")
    assert (table.status.items, table.status.room, table.status.round) == (("pole",), "landing", 1)


INN = f"""
{ROOM}
text = "One brick in the chimney is cleaner than the rest."
people = ["nan"]
exits.north = "yard"
[rooms.start.actions.slide]
label = "Slide down the banister"
threats = [{{ text = "A splinter", harm = "knife" }}, {{ text = "A newel", harm = "club" }}]
[rooms.yard]
lit = true
enemies = ["wolf"]
mood = "asleep"
exits.east = "lane"
[rooms.lane]
[people.nan]
name = "Old Nan"
topics.wolves.text = "They sleep by day."
"""


def test_what_the_prose_mentions_is_not_denied(sit):
    table = sit(INN)
    assert "A search" in table.do("look behind the brick")
    assert "part of the place" in table.refuse("take chimney")
    assert "You see no" in table.refuse("x piano")


def test_asking_someone_about_something_opens_the_talk(sit):
    assert "They sleep by day." in sit(INN).do("ask old nan about the wolves")
    assert "Old Nan" in sit(INN).do("talk to her")


def test_the_words_of_a_label_pick_it_and_naming_the_attempt_again_rolls_it(sit):
    table = veteran(sit(INN))
    table.dice(threat=1).do("slide", "slide down", "spend 2 luck")
    assert table.stat("luck") == 4


def test_sneaking_past_means_the_way_onward(sit):
    table = sit(INN)
    table.do("n")
    assert "will not chat" in table.refuse("talk to wolf")
    table.do("tiptoe past the wolf")
    assert table.status.room == "lane"


@pytest.mark.parametrize(
    ("line", "blocks", "kinds"),
    [("take all but blocks", 0, 5), ("take 2 bricks", 2, 1), ("take all red", 2, 2)],
)
def test_taking_several(table, line, blocks, kinds):
    table.do(line)
    assert (table.state.items.get("red-block", 0), len(table.status.items)) == (blocks, kinds)


def test_a_wrong_target_is_refused_and_not_guessed_at(sit):
    table = veteran(sit(arena("wolf")), {"flame": 1})
    table.do("n")
    table.refuse("cast ember at me")
    table.refuse("attack wolf with banana")


def test_trying_what_can_simply_be_done_does_it(table):
    table.do("try to take the pole", "try to rock the cradle")
    assert (table.status.items, table.state.ivory) == (("pole",), 1)


def test_a_numbered_choice_never_reaches_the_grammar(table, monkeypatch):
    monkeypatch.setattr(Listener, "situation", None)
    table.do("1", "2", "go north")
    assert table.status.room == "landing"
