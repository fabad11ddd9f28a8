"""Where the core text leaves it to the GM: Luck, rushed and improvised magic, Supply, downtime."""

from itertools import product

import pytest

from rushlight.rules.core import odds
from tabletop import Table

HALL = """
[enemies.brute]
stamina = 200
mood = "hostile"
[rooms.start]
lit = true
safe = true
exits.north = "lair"
exits.east = { to = "vault", name = "iron door", locked = true }
actions.pick = { approach = "tinker", threats = [{ text = "It holds", fail = true }] }
actions.leap = { approach = "move", threats = [{ text = "You slip", fail = true }] }
actions.haul = { approach = "force", minutes = 60, threats = [{ text = "No", fail = true }] }
[rooms.lair]
lit = true
enemies = ["brute", "brute"]
[rooms.vault]
"""


def hero(**skills):
    table = Table(HALL).set(skills=skills, abilities={}, items={"sword": 1, "supply": 2})
    return table.set(stats={"max_stamina": 16, "stamina": 16, "max_luck": 6, "luck": 6})


def settle(table):
    while table.phase in ("assigning", "resisting", "threat"):
        table.do("")


@pytest.mark.parametrize(
    ("line", "skills", "long_shot"),
    [
        ("leap", {"athletics": 1}, False),
        ("pick", {}, True),
        ("pick", {"locks": 1}, False),
        ("haul", {"athletics": 1}, True),
    ],
)
def test_luck_is_a_long_shot_without_a_skill_or_at_slow_work(line, skills, long_shot):
    table = hero(**skills)
    table.do(line)
    push = next(choice for choice in table.frame.choices if choice.command == "push luck")
    assert ("long shot" in push.label) is long_shot
    assert push.odds["bad"] == pytest.approx((5 / 6 if long_shot else 1 / 2) ** 6)


def test_a_second_push_in_one_fight_is_desperate():
    table = hero(blades=1)
    table.do("north")
    assert "desperate" not in table.label("push luck")
    table.do("push luck")
    settle(table)
    assert "desperate" in table.label("push luck")


def test_great_magic_is_judged_by_its_magnitude_when_rushed():
    table = hero(flame=2)
    table.do("north", "weigh cast ember")
    assert table.state.challenge.tier == 1
    table.do("back", "weigh cast firestorm")
    assert table.state.challenge.tier == 3 and "long shot" in table.label("push luck")


def test_a_spell_that_strikes_every_enemy_threatens_its_caster():
    table = hero(flame=2)
    table.do("north", "weigh cast ember")
    threats = len(table.state.challenge.perils)
    table.do("back", "weigh cast firestorm")
    *others, blast = table.state.challenge.perils
    assert (len(others), blast.harm, blast.foe) == (threats, "great-weapon", "")


@pytest.mark.parametrize(
    "line",
    [
        "cast flame to melt the lock",
        "try burn the door with flame",
        "burn the door with flame",
        "cast fire to melt the lock",
        "melt the lock with magic",
        "use flame on the door",
    ],
)
def test_a_spell_can_be_improvised_at_a_cost(line):
    table = hero(flame=2)
    table.do(line)
    assert table.happened("unlocked") and table.stat("stamina") == 12


def test_an_improvised_spell_keeps_to_its_discipline():
    assert "cannot open" in hero(glamour=2).refuse("cast glamour to melt the lock")
    hero(blades=2).refuse("cast flame to melt the lock")
    table = hero(frost=2)
    table.do("north", "cast frost to freeze the brute", "roll")
    told = table.happened("wounded")
    while table.phase != "fight":
        table.do("")
        told += table.happened("wounded")
    assert told


@pytest.mark.parametrize(
    "thing", ["quiver", "10 foot pole", "hammer", "bucket", "shovel", "tinderbox"]
)
def test_supply_is_anything_cheap(thing):
    table = hero()
    table.do(f"unpack {thing}")
    assert table.state.items["supply"] == 1 and thing.split()[-1] in table.state.items


def test_the_player_vouches_for_a_cheap_thing_but_not_for_a_dear_one():
    table = hero()
    table.refuse("unpack grappling hook")
    assert table.game.refusal and not table.frame.choices[0].command.startswith("unpack")
    assert "Unpack tuning fork" in table.refuse("unpack tuning fork")
    table.do("yes", "unpack whetstone")
    assert "supply" not in table.state.items and "fork, whetstone" in table.do("inventory")


@pytest.mark.parametrize(
    ("line", "dice"),
    [
        ("tier 3 does he notice", 3),
        ("blades is it sharp", 2),
        ("tier 2 +1 is it", 3),
        ("tier three is it", 3),
        ("is it", 1),
    ],
)
def test_the_oracle_rolls_a_rating(line, dice):
    table = hero(blades=2)
    table.do(f"ask {line}")
    assert len(table.happened("roll")[0]["dice"]) == dice


def test_reflecting_takes_a_day_in_a_safe_place():
    table = hero(blades=1).set(marks={"blades": True}, items={"provision": 1})
    table.do("reflect on blades")
    assert (table.state.minute, table.state.skills["blades"]) == (1440, 2)
    assert "provision" not in table.state.items
    assert "safe" in table.set(marks={"blades": True}, room="vault").refuse("reflect")


def test_reflecting_is_not_offered_beside_an_enemy_that_cannot_fight():
    lump = "[enemies.lump]\nstamina = 9\nattacks = false\n[rooms.start]\nlit = true\nsafe = true\n"
    table = Table(lump + 'enemies = ["lump"]').set(skills={"blades": 1}, marks={"blades": True})
    table.do("rest")
    assert "reflect" not in table.commands


def test_a_second_rest_waits_until_the_hero_is_tired():
    table = hero().set(items={"provision": 2})
    table.do("rest", "eat one", "rest", "eat one")
    assert table.state.minute == 3 * 480


@pytest.mark.parametrize("rules", ["core", "blades", "d20"])
def test_the_price_of_a_rest_is_told_beforehand(rules):
    header = '[adventure]\nid = "t"\nstart = "start"\nrest = [{ tick = "tide", by = 2 }]\n'
    clocks = "[clocks.tide]\nsegments = 12\nevery = 120\n[clocks.spy]\nevery = 60\nhidden = true\n"
    table = Table(header + clocks + HALL, rules).set(items={"provision": 2})
    asked = table.do("rest")
    assert "from 0 to 6 of 12" in asked and "Spy" not in asked
    table.do("1")
    assert table.state.clocks["tide"] == 6
    assert "will fill" in table.do("rest")


@pytest.mark.parametrize("dice", list(product((1, 4, 6), repeat=3)))
def test_no_settlement_is_beaten_outright(dice):
    table = hero(blades=2)
    table.do("north")
    table.dice(threat=dice).do("attack")
    ways = [(c.luck, *sorted(c.lands.levels)) for c in table.frame.choices if c.lands]
    for one, other in product(set(ways), repeat=2):
        assert one == other or not all(a <= b for a, b in zip(one, other, strict=True))


def test_luck_is_not_offered_to_turn_one_failure_into_another():
    table = Table(HALL.replace('approach = "move"', 'approach = "move", tier = 2'))
    table.set(skills={"athletics": 1}, abilities={}).dice(threat=1).do("leap", "roll")
    assert table.phase == "crawl"


@pytest.mark.parametrize("pool", range(1, 9))
def test_the_shares_of_a_roll_add_up(pool):
    table = hero(athletics=pool)
    table.do("leap")
    (line,) = odds.table(odds.bands_now(table.crawl, False), pool, 1)
    shares = [word[:-1] for word in line.replace(",", "").split() if word.endswith("%")]
    assert sum(int(share) for share in shares if share.isdigit()) == 100
