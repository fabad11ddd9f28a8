import pytest
from msgspec import structs

from proving_ground import RULES, difference, in_town, provoke, scene, set_out, veteran
from rushlight.content.load import growth_library
from rushlight.game.encounter import foes
from rushlight.game.hero.packing import pack_up

# By ruleset: each ability, how things stand, what sets it off, and all that it must change.
DOES = {
    "core": """
        riposte | fight | !foil | +wounds
        wrong-footer | fight | !foil | +dazed
        near-thing | fight | !foil | +fortune
        not-today | fight | not today | -move -fortune
        brand-in-the-face | fight | thrust flame | -move -light
        follow-through | fight | !kill | +wounds
        finisher | fight | !maul | +wounds
        terrible-to-behold | fight | !kill | -foes
        doorkeeper | fight holding | !exchange | +dice
        slow-to-anger | fight | !struck | +dice
        second-wind | fight | second wind | +health
        last-ember | fight | !down | +health -light -sight
        paid-in-blood | | pay in blood | -health +fortune
        fortunes-fool | | !push | +fortune
        the-hard-way | | !fail | +dice
        lights-out | fight | lights out | +dazed -move -light -sight
        tallow-wise | guttering | feed flame | +light -provision
        draught-reader | | read draught | +found
        door-breaker | | break through | +open -health +time -light
        soldiers-sleep | | catnap | +health +time -light
        clean-heels | fight | !flee | +dazed -move
        backwash | fight | !cast | -move
        afterglow | | !cast | +light""",
    "blades": """
        stop-thrust | fight | !foil | +wounds
        cool-head | fight | !foil | +fortune
        turn-the-tables | fight | !foil | +position
        i-saw-to-that | fight | saw to that | -move -fortune
        bought-man | met | call in bribe | +calm -ivory +time -light
        knife-in-the-dark | met | open with knife | +wounds -fortune
        butchers-rhythm | fight | !kill | +wounds
        a-name-in-the-street | fight | !kill | -foes
        low-trick | fight | !maul | +dazed
        back-to-the-wall | fight holding | !exchange | +position
        spite | | !harmed | +dice
        walk-it-off | | walk it off | +health -fortune
        best-under-pressure | stressed | !push | +dice
        showing-off | | !critical | +fortune
        all-part-of-the-plan | | !fail | +position
        hip-flask | | take a nip | +fortune -brandy
        smoke-and-heels | fight | !flee | +dazed -move
        cased-the-place | | recall plans | +found -fortune
        wax-impression | | produce key | +open -fortune +time -light
        ghost-light | dark | call ghost light | +sight -fortune
        light-fingers | fight | !foil | +supply""",
    "d20": """
        counterstroke | fight | !foil | +wounds
        trip | fight | !foil | +dazed
        fortune-favours | fight | !foil | +fortune
        uncanny-step | fight lucky | uncanny step | -move -fortune
        take-it-on-the-arm | fight | take it on the arm | -move -health
        hew | fight | !kill | +wounds
        merciless | fight | !maul | +wounds
        finding-the-range | fight | !miss | +dice
        red-mist | fight | !struck | +dice
        gatewarden | fight holding | !exchange | +dice
        war-cry | fight | war cry | +dazed -move
        hard-to-kill | fight | !down | +health
        catch-your-breath | | !fight_end | +health
        iron-rations | | eat on the march | +health -provision +time -light
        double-or-nothing | | tempt fate | -health +fortune
        torchbearer | fight | swing flame | +wounds -light
        cats-eyes | dark | !dark | +sight
        stonewise | | sound walls | +found
        vanishing-act | fight | !flee | +dazed -move
        kick-it-in | | kick it in | +open -health +time -light
        spellbreaker | fight | !cast | -move
        owed-a-miracle | | !fizzle | +fortune""",
}
CASES = [
    (rules, *(part.strip() for part in row.split("|")))
    for rules, rows in DOES.items()
    for row in rows.strip().split("\n")
]
TESTED_ALONE = {"core": {"pit-bred"}, "blades": {"night-work"}, "d20": {"whirl"}}


def offered(table):
    return [choice.order.ids[1] for choice in table.frame.choices if choice.order.tag == "grow"]


@pytest.mark.parametrize(("rules", "id", "setup", "what", "changes"), CASES)
def test_each_ability_does_what_it_says(rules, id, setup, what, changes):
    assert difference(rules, setup, what, {}, abilities=[id]) == set(changes.split())


@pytest.mark.parametrize("rules", RULES)
def test_there_are_twenty_and_each_is_tested(rules):
    tested = {id for of, id, *_ in CASES if of == rules} | TESTED_ALONE[rules]
    assert set(growth_library(rules).abilities) == tested
    assert len(tested) >= 20


@pytest.mark.parametrize("rules", ["core", "blades"])
def test_the_dark_can_be_made_harmless(rules):
    table = scene(rules, "dark", abilities=TESTED_ALONE[rules])
    assert table.crawl.number("dark_penalty") == table.crawl.number("dark_encounter") == 0
    assert table.status.dark


def test_whirl_wounds_them_all():
    table = scene("d20", "fight well", abilities=["whirl"])
    table.do("whirl")
    assert all(foe.stamina < 40 for foe in foes.here(table.crawl))


@pytest.mark.parametrize(
    ("rules", "id"),
    [("core", "clean-heels"), ("blades", "smoke-and-heels"), ("d20", "vanishing-act")],
)
def test_a_clean_flight_risks_nothing(rules, id):
    table = scene(rules, "fight", abilities=[id])
    table.do("flee north")
    assert (table.state.room, table.phase) == ("hoard", "crawl")
    assert not table.happened("resolved")


def test_what_recharges_waits_its_time():
    table = scene("core", "", abilities=["draught-reader"])
    table.do("read draught", *["wait"] * 7)
    assert "read draught" not in table.commands
    table.set(minute=table.state.minute + 18)
    assert "read draught" in table.commands


def test_once_a_fight_is_once():
    table = scene("core", "fight", abilities=["follow-through"])
    provoke(table, "!kill")
    provoke(table, "!kill")
    assert [foe.stamina for foe in foes.here(table.crawl)] == [40]


@pytest.mark.parametrize("rules", RULES)
def test_a_win_earns_one_of_the_same_three(rules):
    table = in_town(rules)
    three = offered(table)
    assert len(set(three)) == 3
    assert three != offered(in_town(rules, seed="2"))
    table.do(next(c for c in table.commands if c.startswith("choose")))
    assert three[0] in table.state.abilities
    assert offered(table) == []
    table.do("undo")
    assert offered(table) == three
    table.do(next(c for c in table.commands if c.startswith("choose")))
    set_out(table).do("win")
    again = in_town(rules, pack_up(table.crawl))
    assert three[0] in again.state.abilities
    assert len(set(offered(again)) - {three[0]}) == 3


@pytest.mark.parametrize(("ending", "owed"), [("win", 2), ("stair", 1)])
def test_a_choice_put_off_is_kept_and_turning_back_earns_none(ending, owed):
    table = set_out(in_town("core"))
    table.do(ending)
    table, chosen = in_town("core", pack_up(table.crawl)), 0
    while three := offered(table):
        table.game.replay([("grow", three[0])])
        chosen += 1
    assert chosen == owed


def test_a_hero_packed_by_the_first_release_may_choose():
    hero = veteran("core")
    old = structs.replace(hero, state=hero.state | {"rulings": {}})
    assert len(offered(in_town("core", old))) == 3
