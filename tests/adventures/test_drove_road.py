"""The wilderness journey: a route to each ending, and what time and camps cost."""

import pytest

from rushlight.content.files import bundled_packs
from rushlight.content.load import load_adventure
from tabletop import Table

ROAD = load_adventure("the-drove-road")
BY_THE_BRIDGE = ("north", "north", "lift gate", "north")
BY_THE_FORD = ("north", "northeast", "swim herd", "north", "feed boar", "northwest")
THROUGH_THE_MOSS = ("north", "north", "cross moss")
THE_GREEN_ROAD = ("northwest", "north", "camp", "northeast", "east")
TO_DAVY = ("feed dog", *BY_THE_BRIDGE, "north", "camp", "north", "east")
DAVYS_RITES = ("take horn", "bury davy", "west", "cross moss", "blow horn")
THROUGH_THE_GAP = ("northeast", "pay reivers", "north")
every_ruleset = pytest.mark.parametrize("rules", bundled_packs())


class Drove(Table):
    """Every die of the hero's shows its best face, so that only choices cost cattle."""

    def __init__(self, rules="core"):
        super().__init__(ROAD, rules)

    def _hand(self, throw):
        if throw.draw or throw.against or throw.purpose.startswith(("event-roll", "table")):
            return super()._hand(throw)
        return [throw.sides] * throw.number


def play(table, *lines):
    """Plays each line, pushing Luck against several threats. `camp` is the first kind of rest."""
    told = []
    for line in lines:
        told.append(table.do("rest", "1") if line == "camp" else table.do(line))
        while table.phase not in ("crawl", "talking", "fight", "ended"):
            short_of_dice = table.phase == "stakes" and len(table.state.challenge.perils) > 1
            pushing = short_of_dice and "push luck" in table.commands
            told.append(table.do("push luck" if pushing else ""))
    return "\n".join(told)


def at(room, *, lost=0, **state):
    return Drove().set(room=room, clocks={"lost": lost}, **state)


def lost(table):
    return table.state.clocks["lost"]


@every_ruleset
def test_the_short_road_pays_the_rent(rules):
    table = Drove(rules)
    play(table, *BY_THE_FORD, *THROUGH_THE_MOSS, "camp", *THROUGH_THE_GAP)
    play(table, "north", "quote law", "north", "pay rent")
    assert table.state.ending == "paid"


@every_ruleset
def test_davys_quest_grants_an_ability_and_brings_snell_to_justice(rules):
    table = Drove(rules)
    play(table, *TO_DAVY, *DAVYS_RITES)
    assert "road-wise" in table.state.abilities
    play(table, "northeast", "talk to annot", "show horn", "north", "camp")
    play(table, "north", "show button", "north", "accuse snell")
    assert table.state.ending == "justice"


def test_there_is_not_time_for_every_slow_road():
    table = Drove()
    play(table, *BY_THE_BRIDGE, "camp", "northwest", "north", "northeast", "east")
    play(table, "camp", *THROUGH_THE_GAP, "northeast")
    assert table.state.ending == "too-late"


def test_the_green_road_and_the_stair_arrive_in_time():
    table = Drove()
    play(table, *BY_THE_FORD, *THE_GREEN_ROAD, "north", "climb stair", "leave beast")
    play(table, "northeast", "northeast", "northwest", "pay rent")
    assert table.state.ending == "paid"


def test_a_friend_of_the_dead_takes_the_low_road_for_nothing():
    table = Drove()
    play(table, *TO_DAVY, *DAVYS_RITES, "west")
    assert "talk to grey-drover" not in table.commands
    play(table, "await night", "talk to drover", "take low road")
    assert (table.status.room, lost(table)) == ("halter-water", 0)


@pytest.mark.parametrize("hour", [13, 16, 19])
def test_waiting_for_nightfall_ends_at_eight(hour):
    table = at("grey-wives", minute=(hour - 6) * 60)
    play(table, "await night")
    assert table.state.minute == (20 - 6) * 60


def test_take_the_grey_drovers_place():
    table = at("grey-wives", minute=15 * 60)
    play(table, "talk to drover", "take his place")
    assert table.state.ending == "long-drove"


def test_join_the_reivers():
    table = at("cairn")
    play(table, "northeast", "talk to annot", "join reivers")
    assert table.state.ending == "reiver"


@pytest.mark.parametrize(
    ("short", "ivory", "washed", "command", "ending"),
    [
        (0, 0, False, "pay rent", "paid"),
        (1, 0, True, "pay rent", "paid"),
        (2, 16, False, "make up rent", "own-purse"),
        (2, 15, False, "give up", "short"),
    ],
)
def test_the_reckoning_at_the_fair(short, ivory, washed, command, ending):
    table = at("crannock", lost=5 + short, ivory=ivory, vars={"washed": washed})
    offered = [c for c in ("pay rent", "make up rent", "give up") if c in table.commands]
    assert offered[0] == command
    play(table, command)
    assert table.state.ending == ending


def test_losing_the_last_beast_ends_the_drove():
    table = at("toll-bridge", lost=11)
    play(table, "leave beast")
    assert table.state.ending == "no-herd"


def test_a_herd_that_never_sleeps_drops_on_the_road():
    table = at("stance")
    play(table, *["wait"] * 20)
    assert lost(table) == 2


def test_the_herd_does_not_tire_in_its_sleep():
    table = at("stance", minute=15 * 60).set(clocks={"weary": 4, "lost": 0})
    play(table, "rest", "1")
    assert (lost(table), table.state.clocks["weary"]) == (0, 0)


@pytest.mark.parametrize(
    ("room", "party", "strayed"), [("stance", (), 0), ("cairn", (), 1), ("cairn", ("fly",), 0)]
)
def test_a_wall_or_a_dog_keeps_the_herd_together_at_night(room, party, strayed):
    table = Drove()
    if party:
        play(table, "feed dog")
    table.set(room=room).do("rest")
    if room != "stance":
        table.dice(table=4)
    table.do("1")
    assert lost(table) == strayed


def test_paying_the_toll_warns_the_reivers():
    table = at("toll-bridge", ivory=4)
    play(table, "pay toll")
    assert "You were expected" in table.set(room="gap").do("look")


def test_the_reivers_kist_holds_snells_letter_behind_a_trap():
    table = at("tower")
    assert "crossbow" in play(table, "search")
    play(table, "try force kist", "open kist", "take letter")
    assert "snells-letter" in table.status.items
