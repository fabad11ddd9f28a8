"""Plurals, articles, and what the game says of weapons, sums and losses."""

import pytest

from heroes import ROOM, arena, veteran
from rushlight.content.things import Item


@pytest.mark.parametrize(
    ("name", "one", "two", "the"),
    [
        ("eel under ice", "an eel under ice", "2 eels under ice", "the eel under ice"),
        ("vial of ink", "a vial of ink", "2 vials of ink", "the vial of ink"),
        ("boots", "a pair of boots", "2 pairs of boots", "the boots"),
        ("iron spikes", "iron spikes", "2 sets of iron spikes", "the iron spikes"),
        ("The Ashen Crown", "The Ashen Crown", "2 Ashen Crowns", "The Ashen Crown"),
        ("a bent nail", "a bent nail", "2 bent nails", "the bent nail"),
        ("Davy's horn", "Davy's horn", "2 Davy's horns", "Davy's horn"),
        ("Queen's die", "a Queen's die", "2 Queen's dice", "the Queen's die"),
        ("salt", "some salt", "2 measures of salt", "the salt"),
        ("man-at-arms", "a man-at-arms", "2 men-at-arms", "the man-at-arms"),
        ("hourglass", "an hourglass", "2 hourglasses", "the hourglass"),
        ("unicorn horn", "a unicorn horn", "2 unicorn horns", "the unicorn horn"),
    ],
)
def test_names_need_no_help(name, one, two, the):
    item = Item(name=name)
    assert (item.some(), item.some(2), item.the) == (one, two, the)


@pytest.mark.parametrize(
    "pair",
    [
        "knife/knives",
        "thief/thieves",
        "wolf/wolves",
        "loaf/loaves",
        "roof/roofs",
        "ruby/rubies",
        "key/keys",
        "box/boxes",
        "torch/torches",
        "tooth/teeth",
        "talisman/talismans",
        "watchman/watchmen",
        "sheep/sheep",
        "hero/heroes",
        "lens/lenses",
        "urn/urns",
    ],
)
def test_plurals(pair):
    one, several = pair.split("/")
    assert Item(name=one).some(2) == f"2 {several}"


def test_damage_names_the_weapon_and_never_its_table(sit):
    table = veteran(sit(arena("wolf")), skills={"athletics": 4, "archery": 4}, items={"sling": 1})
    told = table.do("n", "shoot the wolf with my sling")
    while table.phase != "fight" and "Damage, " not in told:
        told += table.do("")
    assert "Damage, sling" in told
    assert "knife" not in told


def test_every_loss_is_told(sit):
    table = veteran(sit(f"{ROOM}\nactions.drip.do = [{{ burn = 7 }}]"), items={"torch": 1})
    assert "loses 7 minutes" in table.do("light torch", "drip")


def test_an_amount_shows_its_whole_sum(sit):
    table = veteran(sit(f"{ROOM}\nactions.dig.do = [{{ ivory = '1d6 + 3' }}]"), ivory=0)
    assert "1d6 + 3: [2] = 5" in table.dice(amount=2).do("dig")
