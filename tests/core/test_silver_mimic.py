import pytest

from heroes import fighting, foes

ACID = '[items.acid]\ndamage = "sword"\ntags = ["acid", "thrown"]'


def mimics(sit, count=2, **hero):
    hero = {"skills": {"blades": 1, "athletics": 3}, "stats": {"luck": 0}, **hero}
    return fighting(sit, *["silver-mimic"] * count, more=ACID, **hero)


def hit(table, which, die, weapon=""):
    table.dice(damage=die).do(f"attack silver-mimic {which} {weapon and 'with'} {weapon}".strip())
    while table.phase == "assigning":
        table.do("")


def test_it_collapses_at_half_stamina_and_cannot_attack(sit):
    table = mimics(sit, 1)
    hit(table, 1, 4)
    assert table.happened("form_changed")[0]["form"] == "sludge"
    assert (foes(table), table.phase) == ([("sludge", 5)], "crawl")


def test_above_half_it_keeps_its_shape(sit):
    table = mimics(sit, 1)
    hit(table, 1, 3)
    assert (foes(table), table.phase) == ([("silver-mimic", 6)], "fight")


@pytest.mark.parametrize(("weapon", "left"), [("sword", 3), ("torch", 2), ("acid", 1)])
def test_sludge_shrugs_off_ordinary_blows_but_not_fire_or_acid(sit, weapon, left):
    items = {"sword": 1, "torch": 1, "acid": 1}
    table = mimics(sit, 1, items=items, skills={"brawling": 1, "blades": 1, "archery": 1})
    hit(table, 1, 4)
    hit(table, 1, 3, weapon)
    assert foes(table) == [("sludge", left)]
    assert ("acid" in table.status.items) == (weapon != "acid"), "a thrown item is used up"


def test_frost_hurts_sludge_too(sit):
    table = mimics(sit, 1, skills={"blades": 1, "frost": 1})
    hit(table, 1, 4)
    assert "+1 unarmoured" in table.do("cast icicle")


def test_sludge_ignores_a_whole_mimic(sit):
    table = mimics(sit)
    hit(table, 1, 4)
    hit(table, 1, 1)
    assert (foes(table), table.happened("oozed")) == ([("sludge", 3), ("silver-mimic", 10)], [])


def oozing(sit):
    table = mimics(sit)
    hit(table, 1, 4)
    hit(table, 2, 1)
    assert "will merge" in table.frame.text
    return table


def test_it_oozes_then_merges_and_seizes_the_spotlight(sit):
    table = oozing(sit)
    hit(table, 1, 1)
    assert (foes(table), table.phase) == ([("silver-mimic", 10)], "threat")


def test_killing_the_sludge_stops_the_merging(sit):
    table = oozing(sit)
    table.dice(threat=6, damage=6).do("attack sludge with torch")
    assert foes(table) == [("silver-mimic", 7)]


def test_scattering_it_buys_time(sit):
    table = oozing(sit)
    table.do("scatter silver-mimic 1")
    hit(table, 2, 1)
    assert len(foes(table)) == 2


def test_it_merges_while_the_hero_is_away(sit):
    table = oozing(sit)
    table.dice(threat=[6, 6, 1, 1]).do("east")
    assert (table.status.room, foes(table)) == ("beyond", [("silver-mimic", 10)])
    assert not table.happened("merged"), "the player is not told of what the hero cannot see"
