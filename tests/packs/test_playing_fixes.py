"""Each kind of fix, under each ruleset: the same dice, before and after."""

import pytest

from tabletop import Table

YARD = """
[rooms.start]
text = "A yard."
lit = true
safe = true
items = ["torch"]
exits.north = "byre"

[rooms.start.actions.leap]
approach = "move"
tier = 1
threats = [{ text = "You slip", fail = true }]
do = [{ set = "across" }]

[rooms.start.actions.sting]
do = [{ harm = "beast" }]

[rooms.byre]
text = "A byre."
lit = true
enemies = ["ox"]

[enemies.ox]
stamina = 200
mood = "unaware"

[vars]
across = false
"""
RULESETS = ["core", "blades", "d20"]


@pytest.fixture
def tables(fork):
    """The bundled rules and the fixed ones, each with the same hero in the yard."""

    def sit(pack, *fixes):
        pair = Table(YARD, pack), Table(YARD, fork(pack, *fixes))
        return [table.set(abilities={}) for table in pair]

    return sit


def showing(table, face, purposes=("threat", "action", "check", "attack", "save")):
    """From now on every die of these rolls shows this face, or its top one. Others show 1."""

    def hand(throw):
        chosen = throw.purpose.partition(":")[0] in purposes
        return [min(face, throw.sides) if chosen else 1] * throw.number

    table.game.crawl.roller.source = hand
    return table


def settle(table, *lines):
    """Plays on through any questions, spending nothing."""
    told = table.do(*lines)
    while table.phase in ("assigning", "resisting"):
        told += table.do("accept" if "accept" in table.commands else "")
    return told


def wounds(table):
    vars = {"core": ["stamina"], "blades": ["moderate_harm"], "d20": ["hp"]}
    return [table.stat(var) for var in vars[table.crawl.pack.pack.procedure]]


@pytest.mark.parametrize(
    ("pack", "said", "var", "more"),
    [
        ("core", "heroes start with 20 stamina", "stamina", 4),
        ("blades", "heroes start with 2 stress", "stress", 2),
        ("d20", "heroes get 5 more hit points", "hp", 5),
    ],
)
def test_a_hero_starts_with_the_new_figure(tables, pack, said, var, more):
    before, after = tables(pack, said)
    assert after.stat(var) == before.stat(var) + more


@pytest.mark.parametrize("pack", RULESETS)
def test_a_torch_burns_for_its_new_time(tables, pack):
    before, after = tables(pack, "torches last 30 minutes")
    for table in (before, after):
        table.do("take torch", "light torch", *["wait"] * 6)
    assert before.status.light > 0
    assert after.status.light == 0


@pytest.mark.parametrize(
    ("pack", "said", "push", "var", "changes"),
    [
        ("core", "pushing costs 2 luck", "push luck", "luck", [-1, -2]),
        ("blades", "pushing costs 1 stress", "push", "stress", [2, 1]),
    ],
)
def test_pushing_has_its_new_price(tables, pack, said, push, var, changes):
    found = []
    for table in tables(pack, said):
        had = table.stat(var)
        settle(table, "leap", push)
        found.append(table.stat(var) - had)
    assert found == changes


def test_a_rest_that_healed_in_full_heals_by_the_dice(tables):
    before, after = tables("d20", "resting heals 1d8")
    for table in (before, after):
        showing(table.set(stats={"hp": 3}), 1).do("rest", "eat one")
    assert (before.stat("hp"), after.stat("hp")) == (before.stat("max_hp"), 4)


def test_a_dearer_rest_is_offered_only_to_those_who_can_pay(fork):
    table = Table(YARD, fork("core", "a long rest costs 6 provisions"))
    table.do("rest")
    assert "eat 6 provisions" in table.label("sleep")
    table.do("sleep", "rest")
    assert "sleep" not in table.commands


def test_a_check_meets_the_new_dc(tables):
    before, after = tables("d20", "set the normal DC to 30")
    for table in (before, after):
        settle(showing(table, 15), "leap", "roll")
    assert (before.state.vars.get("across"), after.state.vars.get("across")) == (True, None)


@pytest.mark.parametrize(
    ("pack", "said", "face", "crossings"),
    [
        ("core", "threats are reduced on 3-5", 3, [False, True]),
        ("blades", "a 3 also counts as a partial success", 3, [False, True]),
        ("d20", "checks fumble on 1-15", 15, [True, False]),
    ],
)
def test_the_same_die_falls_in_another_band(tables, pack, said, face, crossings):
    found = []
    for table in tables(pack, said):
        settle(showing(table, face), "leap", "roll")
        found.append(bool(table.state.vars.get("across")))
    assert found == crossings


@pytest.mark.parametrize(
    ("pack", "said", "best"),
    [
        ("core", "the threat roll uses d8s", [6, 8]),
        ("blades", "use d10s for the action roll", [6, 10]),
        ("d20", "checks roll 2d10", [20, 10]),
    ],
)
def test_the_new_dice_are_thrown(tables, pack, said, best):
    found = []
    for table in tables(pack, said):
        table.do("leap", "roll")
        found.append(table.crawl.roller.thrown[0].sides)
    assert found == best


@pytest.mark.parametrize("pack", RULESETS)
def test_a_critical_deals_more(tables, pack):
    left = []
    for table in tables(pack, "crits deal max damage plus the roll"):
        skill = {"core": "brawling", "blades": "skirmish", "d20": "arms"}[pack]
        # At extreme effect, core has no use for a spare 6, and so no critical.
        table.set(skills={skill: 1 if pack == "core" else 3}).do("north")
        attack = next(command for command in table.commands if command.startswith("attack"))
        settle(showing(table, 20), attack)
        left.append(sum(foe.stamina for foe in table.state.foes["byre"]))
    assert left[1] < left[0] < 200


@pytest.mark.parametrize(("pack", "var"), [("core", "Luck"), ("blades", "Prowess"), ("d20", "CON")])
def test_a_save_stops_harm_and_only_when_it_is_passed(tables, pack, var):
    before, after = tables(pack, f"give Suffer Harm a {var} save")
    unhurt = wounds(before)
    settle(showing(before, 20), "sting")
    assert f"{var} save" in settle(showing(after, 20), "sting")
    assert wounds(before) != unhurt == wounds(after)
    settle(showing(after, 1), "sting")
    assert wounds(after) == wounds(before)


@pytest.mark.parametrize(("pack", "var"), [("core", "Luck"), ("blades", "Resolve"), ("d20", "WIS")])
def test_a_failed_check_stops_a_rest(tables, pack, var):
    before, after = tables(pack, f"a long rest requires a {var} check")
    for table in (before, after):
        showing(table, 1).do("rest", "eat one")
    assert after.state.items["provision"] == before.state.items["provision"] + 1


def test_enemies_make_the_new_morale_save(fork):
    yard = YARD.replace('200\nmood = "unaware"', '4\nmood = "hostile"')
    gone = []
    for pack in ("d20", fork("d20", "give Morale Check a DC 5 WIS save")):
        table = Table(yard, pack).set(abilities={})
        dice = {"initiative": 20, "attack": 19, "damage": 2, "morale": 10}
        table.crawl.roller.source = lambda t, d=dice: [d.get(t.purpose.split(":")[0], 1)] * t.number
        table.set(stats={"str": 10, "dex": 10}).do("north")
        assert "Morale Check" in settle(table, "attack ox")
        gone.append(table.state.slain.get("ox") == 1)
    assert gone == [True, False]


@pytest.mark.parametrize(
    ("pack", "said"),
    [
        ("core", "apply Shaken when a threat lands in full"),
        ("blades", "a failure leaves you Shaken"),
        ("d20", "a fumbled check leaves you Shaken"),
    ],
)
def test_an_outcome_applies_a_condition(tables, pack, said):
    before, after = tables(pack, said)
    for table in (before, after):
        settle(showing(table, 1), "leap", "roll")
    assert "hero.shaken" not in before.state.conditions
    assert "hero.shaken" in after.state.conditions


@pytest.mark.parametrize("pack", RULESETS)
def test_a_new_condition_outlasts_the_rest_that_gives_it(tables, pack):
    before, after = tables(
        pack, "add a condition Famished: -1d to move", "a hungry rest leaves you Famished"
    )
    stakes = [table.do("rest", "eat nothing") and table.do("leap") for table in (before, after)]
    assert "Famished" not in stakes[0]
    assert "Famished" in stakes[1]
    assert before.label("roll") != after.label("roll")


def test_starting_gear_changes(tables):
    before, after = tables("d20", "everyone starts with a crowbar too")
    assert after.state.items["crowbar"] == before.state.items.get("crowbar", 0) + 1


def test_a_reverted_fix_leaves_play_as_it_was(rules, fork):
    folder = fork("core", "torches last 30 minutes")
    assert rules("revert", folder, "--yes").status == 0
    told = [Table(YARD, each).do("take torch", "light torch") for each in ("core", folder)]
    assert told[0] == told[1]
