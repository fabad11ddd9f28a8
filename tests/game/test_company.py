"""Companions under every ruleset: orders, gear, protection and loss."""

from pathlib import Path

import pytest

from heroes import arena, foes
from rushlight.content.procedures import PROCEDURES
from rushlight.game.hero import packing, party
from rushlight.game.items import gear
from tabletop import Table

TWO_DICE = Path(__file__).parent.parent / "samples" / "two_dice" / "pack"
MORE = """
[rooms.start.actions.shove]
approach = "force"
threats = [{ text = "It falls", harm = "beast" }]
[rooms.start.actions.win]
do = [{ end = "won" }]
[endings.won]
win = true
text = "Done."
[enemies.dummy]
stamina = 60
[enemies.post]
stamina = 60
[enemies.flail]
stamina = 60
[enemies.flail.moves.whirl]
tell = "whirls at {who}"
threat = "It hits {who}"
harm = "knife"
aim = "companion"
broken_at = 50
"""


def setting(*enemies, company=("bram",)):
    begin = [f'{{ recruit = "{id}" }}' for id in company]
    begin += [f'{{ give = "{id}" }}' for id in ("great-weapon", "heavy-armour", "healing-potion")]
    header = (
        f'[adventure]\nid = "test"\nformat = 2\nstart = "start"\nbegin = [{", ".join(begin)}]\n'
    )
    return header + arena(*enemies, more=MORE)


@pytest.fixture(params=["core", "blades", "d20", "two-dice"])
def muster(request, monkeypatch):
    monkeypatch.setitem(PROCEDURES, "two-dice", "samples.two_dice")
    rules = TWO_DICE if request.param == "two-dice" else request.param
    return lambda *enemies, **more: Table(setting(*enemies, **more), rules, resumed=True)


def exchange(table, line="attack"):
    """Plays on to the hero's next move, and gives the events."""
    table.do(line)
    events = table.events
    while table.phase not in ("fight", "crawl"):
        table.do("")
        events += table.events
    return events


def rolls(events):
    return sum(e["type"] == "roll" and e["purpose"] == "companion" for e in events)


def harmed(events):
    return [event["who"] for event in events if event["type"] == "harmed"]


def wound(table, who="bram", *, down=False):
    if table.crawl.pack.pack.procedure == "blades":
        changes = {f"{who}.{'severe' if down else 'moderate'}_harm": 1}
    else:
        changes = {f"{who}.{'hp' if table.stat('hp') else 'stamina'}": 0 if down else 4}
    table.game.restore({("stats", key): value for key, value in changes.items()})


def bram(table):
    return table.status.party[0]


def test_a_companion_strikes_each_exchange_with_no_prompt(muster):
    table = muster("dummy", "post")
    table.do("north", "tell Bram to attack the post")
    before = dict(foes(table))
    assert rolls(exchange(table, "attack dummy")) == 1
    assert dict(foes(table))["post"] < before["post"] and table.state.actor == "hero"


def test_one_who_keeps_back_does_nothing(muster):
    table = muster("dummy")
    table.do("Bram, stay back", "north")
    assert rolls(exchange(table)) == 0


def test_the_badly_hurt_keep_back_unless_ordered(muster):
    table = muster()
    wound(table)
    assert bram(table).order == "back"
    table.do("bram, attack")
    assert bram(table).order == "fight"


def test_a_healer_patches_each_patient_once_in_a_fight(muster):
    table = muster("dummy", company=("bram", "sister-odile"))
    table.do("bram, stay back", "odile, tend the hurt", "north")
    wound(table)
    assert rolls(exchange(table)) == 1
    assert party.member(table.crawl, "sister-odile").tended == ("bram",)
    wound(table)
    assert rolls(exchange(table)) == 0


def test_a_move_can_be_aimed_at_a_companion_and_the_hero_can_take_it(muster):
    table = muster("flail")
    assert "It will fall on Bram" in table.do("north")
    assert "fall on Bram" not in table.do("protect bram").splitlines()[-2]
    table.do("stop protecting bram")
    events = exchange(table)
    assert "bram" in harmed(events) or "Bram comes through it" in table.frame.text


def test_a_companion_can_stop_a_move(muster):
    table = muster("flail")
    table.do("north", "bram, stop it")
    assert any(event["type"] == "move_foiled" for event in exchange(table))


def test_gear_counts_while_they_have_it(muster):
    table = muster("dummy")
    table.do("give greatsword to bram", "bram, put on the plate harness")
    assert gear.armour(table.crawl, "bram") == "heavy" and "great-weapon" not in table.state.items
    assert bram(table).gear == ("greatsword", "plate harness")
    table.do("take harness from bram")
    assert gear.armour(table.crawl, "bram") == "light" and "heavy-armour" in table.state.items
    told = table.do("north", "attack")
    while table.phase != "fight":
        told += table.do("")
    assert "Bram goes for the dummy (greatsword)" in told


def test_a_remedy_is_taken_by_the_hurt_and_carried_by_the_whole(muster):
    table = muster()
    table.do("give potion to bram")
    assert bram(table).gear == ("healing potion",)
    table.do("bram, give me the potion")
    wound(table)
    table.do("give potion to bram")
    assert not bram(table).gear and "healing-potion" not in table.state.items


@pytest.mark.parametrize(("rules", "spell"), [("core", "mend"), ("d20", "salve")])
def test_a_healing_spell_goes_to_whoever_is_named(rules, spell):
    table = Table(setting(company=("bram", "wren")), rules)
    table.set(skills={table.crawl.pack.spells[spell].skill: 3})
    wound(table)
    assert "not hurt" in table.refuse(f"cast {spell} on wren")
    wound(table, "wren")
    exchange(table, f"cast {spell} on wren")
    assert [each.health.value > 4 for each in table.status.party] == [False, True]


def test_one_who_waits_is_found_again_as_they_were(muster):
    table = muster()
    wound(table)
    health = bram(table).health
    table.do("bram, wait here", "north")
    assert not table.status.party and "waiting at start" in table.refuse("bram, attack")
    table.do("south")
    assert bram(table).health == health


@pytest.mark.parametrize(
    ("line", "order"),
    [
        ("Bram, guard me", "guard"),
        ("bram cover me", "guard"),
        ("bram, hold the door", "guard"),
        ("ask Bram to stay back", "back"),
        ("have bram distract it", "help"),
        ("everyone, fall back", "back"),
        ("tell everyone to get behind me", "back"),
        ("Bram: slay it", "fight"),
        ("bram, don't attack", "back"),
        ("bram, get between us", "guard"),
        ("bram, get them!", "fight"),
    ],
)
def test_orders_are_typed_naturally_and_cost_no_turn(line, order):
    table = Table(setting("dummy"))
    table.do("north", "bram, wait for my word")
    table.do(line)
    assert (bram(table).order, table.events, table.phase) == (order, [], "fight")


def test_two_companions_take_two_orders_on_one_line():
    table = Table(setting(company=("bram", "wren")))
    table.do("bram, guard me and wren, stay back")
    assert [each.order for each in table.status.party] == ["guard", "back"]


def test_a_companion_can_be_told_to_search_or_to_drink_what_they_carry():
    table = Table(setting())
    table.do("bram, search", "equip bram with greatsword", "bram, carry the potion")
    assert table.status.round == 1
    wound(table)
    table.do("bram, drink the potion", "take the greatsword back")
    assert bram(table).health.value > 4 and not bram(table).gear


def test_every_order_on_the_menu_works_when_typed_and_the_menu_stays_short():
    table = Table(setting("flail", "dummy", company=("bram", "wren")))
    table.do("north", "orders", "1")
    assert len(table.commands) <= 9
    for choice in table.frame.choices[:-1]:
        fresh = Table(setting("flail", "dummy", company=("bram", "wren")))
        fresh.do("north", choice.command)
        assert fresh.game.turn.commands == (choice.order.ids,)


def test_a_guard_takes_the_blow_that_the_hero_lets_through():
    table = Table(setting("dummy"))
    table.do("north", "bram, guard me")
    assert table.frame.choices[0].threats[0].victim == "bram"


def test_under_d20_a_guard_steps_in_front():
    table = Table(setting("dummy"), "d20")
    table.do("regroup me bram", "bram, guard me")
    assert "The dummy attacks Bram" in table.do("north", "wait")


def felled():
    table = Table(setting("dummy"))
    table.do("give greatsword to bram", "north")
    wound(table, down=True)
    exchange(table)
    assert "protect bram" in table.commands
    return table


def test_the_fallen_are_finished_after_a_warning_and_stay_dead():
    table = felled()
    exchange(table.dice(companion=1))
    assert not table.state.party and "great-weapon" in gear.floor(table.crawl)
    assert "Bram, dead" in table.do("sheet")
    table.set(room="start", stance="", phase="crawl").do("win")
    town = Table(setting(company=()), hero=packing.pack_up(table.crawl))
    assert party.member(town.crawl, "bram").fate == "dead"
    town.set(ivory=100).refuse("hire bram")


def test_protecting_the_fallen_costs_the_hero_a_blow():
    table = felled()
    table.do("protect bram")
    assert harmed(exchange(table))[-1] == "hero" and table.state.party == ("bram",)


def test_one_kept_in_it_while_badly_hurt_may_run():
    table = Table(setting("dummy"))
    table.do("north", "bram, attack")
    wound(table)
    exchange(table)
    exchange(table.dice(companion=[6, 6]).dice(companion=[1, 2]))
    assert not table.state.party and party.member(table.crawl, "bram").post == "start"


def test_a_hired_hand_who_is_cut_down_twice_leaves():
    table = Table(setting("giant-rat"))
    for remains in (("bram",), ()):
        table.set(room="start", foes={}).do("north")
        wound(table, down=True)
        exchange(table)
        wound(table)
        table.do("wait")
        assert table.state.party == remains


def test_gear_and_orders_go_on_to_town_where_they_can_be_changed():
    table = Table(setting())
    table.do("give greatsword to bram", "bram, guard me", "win")
    town = Table(setting(company=()), hero=packing.pack_up(table.crawl))
    assert (bram(town).order, bram(town).gear) == ("guard", ("greatsword",))
    town.do("take greatsword from bram", "give harness to bram")
    assert bram(town).gear == ("plate harness",)


@pytest.mark.parametrize(("rules", "lines"), [("core", ["assist", "roll"]), ("d20", ["assist"])])
def test_help_takes_longer_each_time_until_a_rest(rules, lines):
    table, taken = Table(setting(), rules).set(skills={"labour": 2} if rules == "core" else {}), []
    for before in ([], [], ["rest"]):
        table.do(*before)
        while table.phase != "crawl":
            table.do("")
        start = table.status.round
        table.do("shove", *lines)
        taken.append(table.status.round - start)
    assert taken == [2, 3, 2]


def test_a_helper_shares_the_harm():
    table = Table(setting()).set(skills={"labour": 1}, stats={"luck": 0})
    table.dice(threat=[1, 1]).do("shove", "assist", "roll")
    assert harmed(table.events) == ["hero", "bram"]


def test_doing_it_together_tires_the_companions():
    table = Table(setting()).set(skills={"labour": 1})
    table.dice(threat=6).dice(threat=[6, 1]).do("shove", "together", "roll")
    assert bram(table).conditions == ("Exhausted",)
