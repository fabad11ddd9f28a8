import pytest

from proving_ground import RULES, difference, ground, in_town, provoke, scene, set_out
from rushlight.content import treasury
from rushlight.content.findings import ContentError
from rushlight.game.encounter import foes
from rushlight.game.hero.packing import pack_up
from rushlight.game.items import gear
from tabletop import Table, adventure

# Each treasure or curse, how things stand, what sets it off, and what it must change.
DOES = """
    shuttered-lamp | fight | flash lamp | -move -light
    boar-spear | fight | !foil | +wounds
    gaolers-cudgel | fight | !maul | +dazed
    wardens-bow | fight | !kill | +wounds
    hooked-buckler | fight | !foil | +dice
    headsmans-axe | fight | !kill | -foes
    kiln-mail | fight | !struck | +wounds
    duellists-answer | fight | !struck | +wounds
    thunder-egg | fight | use thunder-egg | +dazed -move -sight
    bottled-noon | dark | use bottled-noon | +sight
    grave-salt | fight | cast salt | +wounds
    widows-candle | dark | light widows-candle | +found +sight
    dowsers-pendulum | dark | dowse | +found
    sextons-handbell | fight | ring handbell | +dazed -move
    moth-cloak | fight | !flee | +dazed
    stopped-watch | fight | wind watch | +dazed -move
    hand-of-glory | | knock with hand | +open -light
    wax-twin | fight | melt twin | +health
    ember-ring | fight | !kill | +light
    hare-foot | fight | jink | -move
    adders-cordial | fight | use adders-cordial | +wounds
    sleep-dust | met | use sleep-dust | +calm
    saints-snuff | | use saints-snuff | +fortune
    troll-blooded | fight | !exchange !exchange | +health
    curse-of-gold | fight | !kill | +ivory
    curse-of-gold | | !harmed | -ivory
    curse-of-thirst | fight | !kill !kill | +health
    curse-of-odds | | !fail | +dice
    curse-of-night | dark | !round | +sight"""
CASES = [[part.strip() for part in row.split("|")] for row in DOES.strip().split("\n")]
CURSES = {
    "usurers-ring": "pay off ring",
    "thirsty-sword": "slake sword",
    "gamblers-knuckle": "stake everything",
    "drowned-mans-pearl": "swallow salt",
    "tin-crown": "abdicate",
    "owl-mask": "stare into torch",
}
PLAIN = {"felted-boots", "locksmiths-roll", "hallowed-water", "trolls-milk"}
ITEMS = {id: ground().items[id] for id in treasury.ids("items")}
UNKNOWN = [id for id, item in ITEMS.items() if "unidentified" in item.tags]


def is_cursed(table):
    return "curse" in table.crawl.traits.tags()


def settle(table, *lines):
    for line in lines:
        table.do(line)
        while table.phase in ("stakes", "assigning", "resisting"):
            table.do("")


@pytest.mark.parametrize("rules", RULES)
@pytest.mark.parametrize(("id", "setup", "what", "changes"), CASES)
def test_each_treasure_does_what_it_says(rules, id, setup, what, changes):
    held = {"items" if id in ITEMS else "conditions": [id]}
    assert difference(rules, setup, what, {}, **held) >= set(changes.split())


def test_there_are_thirty_and_each_is_tested_and_can_be_drawn():
    assert set(ITEMS) == {id for id, *_ in CASES if id in ITEMS} | {*CURSES, *PLAIN, *UNKNOWN}
    assert len(ITEMS) - len(UNKNOWN) >= 30
    drawn = adventure(
        '[adventure]\nformat = 2\nid = "t"\nstart = "start"\n[rooms.start]\nenter = '
        '[{ roll = "treasure-minor" }, { roll = "treasure-fine" }, { roll = "treasure-great" }]'
    )
    assert set(drawn.items) == set(ITEMS)


def test_only_what_is_named_is_read_and_format_1_names_none():
    rooms = '[rooms.start]\nitems = ["tarnished-ring"]'
    named = adventure(f'[adventure]\nformat = 2\nid = "t"\nstart = "start"\n{rooms}')
    assert set(named.items) == {"tarnished-ring", "ember-ring", "usurers-ring"}
    with pytest.raises(ContentError):
        adventure(rooms)


@pytest.mark.parametrize("rules", RULES)
@pytest.mark.parametrize("id", CURSES)
def test_a_curse_binds_until_it_is_lifted(rules, id):
    table = scene(rules, "well", items=[id, "hallowed-water"])
    assert not is_cursed(table)
    table.do(f"use {id}")
    table.refuse(f"drop {id}")
    table.do("use hallowed-water")
    assert not is_cursed(table)
    table.do("undo")
    settle(table, CURSES[id])
    assert not is_cursed(table)


@pytest.mark.parametrize("rules", RULES)
def test_the_price_of_each_curse(rules):
    crowned = scene(rules, "fight", items=["tin-crown"], conditions=["curse-of-rule"])
    crowned.refuse("flee north")
    crowned.do("decree")
    assert not foes.here(crowned.crawl)
    scene(rules, "dark", conditions=["curse-of-night"]).refuse("light torch")
    drowned = scene(rules, "dark", conditions=["curse-of-depths"])
    drowned.do("light torch")
    assert drowned.status.light <= 30
    for curse, event in (("curse-of-thirst", "!flee"), ("curse-of-odds", "!fumble")):
        table = scene(rules, "", conditions=[curse])
        provoke(table, event)
        table.crawl.carry_on()
        assert table.state.phase == "resisting" or any(
            type(each).__name__ == "Harmed" for each in table.crawl.events
        )


@pytest.mark.parametrize("rules", RULES)
@pytest.mark.parametrize("id", UNKNOWN)
def test_lore_and_use_find_the_same_thing(rules, id):
    table = scene(rules, "well", items=[id]).dice(really=2)
    truth = ITEMS[id].use[0].really[1]
    settle(table, f"identify {id}")
    assert truth in table.state.items
    assert id not in table.state.items
    assert not is_cursed(table)
    table = scene(rules, "well", items=[id]).dice(really=2)
    table.do(f"use {id}")
    assert truth in [event["item"] for event in table.happened("gained")]
    assert is_cursed(table) == (truth in CURSES)


def test_lore_has_one_try():
    table = scene("d20", "", items=["cloudy-phial"])
    table.crawl.roller.source = lambda throw: [2] * throw.number
    settle(table, "identify phial")
    assert "appraised" in table.refuse("identify phial")


@pytest.mark.parametrize("rules", RULES)
def test_treasures_travel_and_the_town_deals_with_them(rules):
    table = scene(rules, "well", items=ITEMS)
    table.do("use usurers-ring", "use trolls-milk", "win")
    bare = adventure("[rooms.start]\nlit = true")
    town = in_town(rules, pack_up(table.crawl), place=bare)
    assert set(town.state.items) >= set(ITEMS) - {"trolls-milk"}
    town.refuse("sell usurers-ring")
    town.do("identify wrapped-blade", "treat curse-of-gold", "sell usurers-ring")
    assert "wrapped-blade" not in town.state.items
    set_out(town).do("dowse", "use bottled-noon")
    assert "hero.noon-lit" in town.state.conditions


def test_masterwork_helps_and_a_table_lays_one_down():
    table = scene("core", "", items=["felted-boots", "locksmiths-roll"])
    assert {how for item in gear.carried(table.crawl) for how in item.helps} == {"sneak", "tinker"}
    table = Table(
        '[adventure]\nformat = 2\nid = "t"\nstart = "start"\n'
        '[rooms.start]\nlit = true\nactions.dig.do = [{ roll = "treasure-great" }]'
    )
    table.do("dig")
    assert gear.floor(table.crawl) == ("wrapped-blade",)
