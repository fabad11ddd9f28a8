"""The wilderness journey: what time, camps, darkness and enemies cost the herd."""

import pytest

from rushlight.content.files import bundled_packs
from rushlight.content.load import load_adventure
from tabletop import Table

ROAD = load_adventure("the-drove-road")
every_ruleset = pytest.mark.parametrize("rules", bundled_packs())


class Drove(Table):
    """Every die of the hero's shows its best face, so that only choices cost cattle."""

    def __init__(self, rules="core"):
        super().__init__(ROAD, rules)

    def _hand(self, throw):
        scripted = self.script[throw.purpose.partition(":")[0]]
        if (
            scripted
            or throw.draw
            or throw.against
            or throw.purpose.startswith(("event-roll", "table"))
        ):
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


@pytest.mark.parametrize("hour", [13, 16, 19])
def test_waiting_for_nightfall_ends_at_eight(hour):
    table = at("grey-wives", minute=(hour - 6) * 60)
    play(table, "await night")
    assert table.state.minute == (20 - 6) * 60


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
    table = at("stance", minute=15 * 60).set(clocks={"weary": 4, "lost": 0, "fair": 2})
    forecast = table.do("rest")
    assert "The fair closes" in forecast
    assert "The herd tires" not in forecast
    play(table, "1")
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


def facing_the_water_bull(rules="core", **vars):
    table = Drove(rules).set(room="gap", clocks={"lost": 0}, vars={"gap_open": True, **vars})
    play(table.set(items={"rowan-switch": 1, "knife": 1}), "north")
    assert table.status.room == "halter-water"
    assert "use rowan" in table.commands
    return table


@pytest.mark.parametrize(("shod", "drowned"), [(False, 2), (True, 1)])
def test_the_water_bulls_call_drowns_fewer_cattle_if_they_are_shod(shod, drowned):
    table = facing_the_water_bull(shod=shod)
    play(table, "attack bull")
    assert lost(table) == drowned


@every_ruleset
def test_rowan_stops_the_water_bulls_call_once(rules):
    table = facing_the_water_bull(rules)
    play(table, "use rowan")
    assert lost(table) == 0
    assert "rowan-switch" not in table.state.items


def test_the_herd_will_not_pass_the_water_bull_unless_he_has_his_pick():
    table = facing_the_water_bull()
    table.refuse("flee north")
    play(table, "leave beasts", "north")
    assert (table.status.room, lost(table)) == ("pound-lane", 4)


def test_running_from_a_fight_costs_a_beast():
    table = facing_the_water_bull()
    play(table, "use rowan", "flee south")
    assert (table.status.room, lost(table)) == ("gap", 1)


@pytest.mark.parametrize(("lit", "strayed"), [(False, 1), (True, 0)])
def test_a_beast_can_stray_from_a_drove_that_sets_out_with_no_light(lit, strayed):
    table = at("cairn", minute=15 * 60)
    if lit:
        play(table, "light torch")
    else:
        table.dice(save=[1, 1])
    play(table, "north")
    assert lost(table) == strayed
