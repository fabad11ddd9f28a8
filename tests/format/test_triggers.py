"""Triggers act at once, in order, and mean the same under every ruleset."""

from pathlib import Path

import pytest

from rushlight.cli import main
from rushlight.content.load import load_adventure
from tabletop import HEADER, Table

BARN = Path(__file__).parents[1] / "samples" / "tithe-barn"
TOP = HEADER + "format = 2\n"
ROOM = "[rooms.start]\nlit = true\nsafe = true\n"
every_ruleset = pytest.mark.parametrize("rules", ["core", "blades", "d20"])


def notes(owner, *events):
    return "".join(f'on.{event} = {{ say = "<{owner}.{event}>" }}\n' for event in events)


def heard(told):
    return [word[1:-1] for word in told.split() if word.startswith("<")]


def fight(table, faces, until, most=60):
    """Presses Enter with every die of the hero's at its best or worst, and the enemy's reversed."""

    def hand(throw):
        high = (faces == "best") != throw.against
        return [throw.sides if high and not throw.draw else 1] * throw.number

    table.crawl.roller.source = hand
    told = ""
    for _ in range(most):
        if until(told):
            break
        plain = next((c for c in table.frame.choices if c.default), table.frame.choices[0])
        told += "\n" + table.do("accept" if "accept" in table.commands else plain.command)
    return told


def arena(rules, stamina):
    events = ("fight_start", "exchange", "hit", "struck", "defeat", "fight_end")
    table = Table(
        TOP
        + notes("world", *events, "critical", "fumble", "harmed", "miss")
        + ROOM
        + 'exits.north = "pit"\nitems = "sword"\n'
        + '[rooms.pit]\nlit = true\nsafe = true\nenemies = "imp"\nmood = "hostile"\n'
        + f"[enemies.imp]\nstamina = {stamina}\n"
        + notes("imp", *events),
        rules,
    )
    table.do("take sword")
    return table


@every_ruleset
def test_a_won_fight(rules):
    table = arena(rules, 1)
    told = table.do("north")
    told += fight(table, "best", lambda _: table.phase == "crawl")
    order = [name for name in heard(told) if name.split(".")[1] not in ("critical", "exchange")]
    order = [name for name in order if name not in ("imp.hit", "world.struck", "world.harmed")]
    assert list(dict.fromkeys(order)) == [
        *("imp.fight_start", "world.fight_start", "world.hit", "imp.struck"),
        *("imp.defeat", "world.defeat", "world.fight_end"),
    ]


@every_ruleset
def test_a_fight_that_goes_badly(rules):
    table = arena(rules, 500)
    told = table.do("north")
    wanted = {"imp.hit", "world.fumble", "imp.exchange", "world.harmed"}
    told += fight(table, "worst", lambda more: wanted <= set(heard(told + more)))
    order = heard(told)
    assert wanted <= set(order)
    assert order[order.index("imp.hit") + 1] == "world.struck"
    assert not {"world.defeat", "world.critical", "world.fight_end"} & set(order)


@every_ruleset
def test_the_best_dice_are_a_critical(rules):
    table = arena(rules, 500)
    table.do("north")
    table.set(boons={"dice": 2})
    assert "world.critical" in heard(fight(table, "best", heard_critical, most=8))


def heard_critical(told):
    return "world.critical" in heard(told)


@every_ruleset
def test_a_thief_carries_what_it_stole_until_it_is_defeated(rules):
    table = Table(
        TOP
        + ROOM
        + 'exits.north = "pit"\nitems = "gem"\n'
        + '[rooms.pit]\nlit = true\nsafe = true\nenemies = "daw"\nmood = "hostile"\n'
        + '[items.gem]\nslots = 0\n[enemies.daw]\nstamina = 30\non.hit = { steal = "gem" }',
        rules,
    )
    table.do("take gem", "north")
    fight(table, "worst", lambda _: "gem" not in table.state.items)
    assert table.state.foes["pit"][0].loot == ("gem",)
    fight(table, "best", lambda _: table.phase == "crawl")
    table.do("take gem")
    assert table.state.items["gem"] == 1


def lair(enemy, rules="core", top=TOP, more=""):
    return Table(
        top
        + ROOM
        + 'exits.north = "pit"\nitems = ["gem", "tin", "horn"]\n'
        + '[rooms.pit]\nlit = true\nsafe = true\nenemies = "daw"\nmood = "hostile"\n'
        + f'exits.up = "nest"\n{more}\n[rooms.nest]\nlit = true\nsafe = true\n'
        + '[items.gem]\nslots = 0\nvalue = 9\ntags = "shiny"\n'
        + '[items.tin]\nslots = 0\nvalue = 1\ntags = "shiny"\n'
        + "[items.horn]\nslots = 0\nuse = { rout = 1 }\n[items.key]\n"
        + f"[enemies.daw]\n{enemy}\n",
        rules,
    )


@every_ruleset
def test_a_thief_takes_the_dearest_thing_with_a_tag_to_its_nest(rules):
    theft = """on.enter = [
        { when = "at('pit')", steal_tagged = "shiny" }, { escape = true, room = "nest" },
    ]"""
    table = lair(f'mood = "hostile"\n{theft}', rules)
    assert "gets away with a gem" in table.do("take all", "north")
    assert "tin" in table.state.items and not table.state.foes["pit"]
    table.do("up")
    fight(table, "best", lambda _: table.phase == "crawl")
    table.do("take gem")
    assert table.state.items["gem"] == 1


@pytest.mark.parametrize("carried", ["gem", "horn"])
def test_a_thief_can_run_only_once_it_has_something(carried):
    table = lair(
        'tags = "Bird"\non.enter = [{ steal_tagged = "shiny" }, '
        """{ when = "laden and against_tagged('bird')", escape = true, room = "nest" }]"""
    )
    table.do(f"take {carried}", "north")
    assert bool(table.state.foes.get("nest")) == (carried == "gem")


def test_a_thief_that_leaves_for_good_drops_what_it_stole():
    table = lair('on.enter = [{ steal = "gem" }, { escape = true }]')
    table.do("take gem", "north")
    assert table.state.floors["pit"] == ("gem",)


@every_ruleset
@pytest.mark.parametrize("line", ["use horn", "try scare daw"])
@pytest.mark.parametrize(("top", "left"), [(TOP, ("key",)), (HEADER, ())])
def test_an_enemy_that_is_driven_off_leaves_its_drops_from_format_2(rules, line, top, left):
    table = lair('drops = "key"\nattacks = false', rules, top)
    table.do("take horn", "north", line)
    fight(table, "best", lambda _: table.phase == "crawl")
    assert not table.state.foes["pit"] and not table.state.slain
    assert table.state.floors.get("pit", ()) == left


@every_ruleset
def test_a_fight_starts_before_its_first_blow_and_the_last_comes_before_the_fall(rules):
    ground = 'ground = "pit"\n[ground.pit]\nsign = "A pit."\ntext = "<ground>"\nblow = "extreme"'
    table = lair("stamina = 1\n" + notes("daw", "fight_start", "struck"), rules, more=ground)
    table.set(room="pit", stance="unaware", phase="fight")
    told = table.do("pit")
    assert heard(told) == ["daw.fight_start", "ground", "daw.struck"]
    assert told.index("<daw.struck>") < told.index("is defeated")


@every_ruleset
def test_the_best_dice_are_a_critical_outside_a_fight_too(rules):
    leap = 'actions.leap = { approach = "move", threats = { text = "You fall", fail = true } }'
    table = Table(TOP + notes("world", "critical") + ROOM + leap, rules)
    table.set(boons={"dice": 2})
    table.do("leap")
    assert heard(fight(table, "best", lambda _: table.phase == "crawl")) == ["world.critical"]


def test_dropping_is_told_from_handing_over():
    table = Table(
        TOP
        + ROOM
        + 'items = ["gem", "gem", "gem"]\nscenery.slot.takes.gem = "Clunk."\n'
        + "features.bin.holds = true\n"
        + "[items.gem]\non.drop = { say = \"<{if(dropping, 'floor', 'handed')}>\" }"
    )
    told = table.do("take all", "put gem in slot", "put gem in bin", "drop gem")
    assert heard(told) == ["handed", "handed", "floor"]


def test_the_order_of_those_who_hear():
    owners = ["rat", "pip", "well", "room", "area", "gem", "itch", "knack", "tam", "world"]
    table = Table(
        TOP
        + 'begin = [{ give = "gem" }, { condition = "itch" }, { grant = "knack" }, '
        + '{ recruit = "tam" }]\n'
        + notes("world", "round")
        + ROOM
        + 'area = "a"\nenemies = "rat"\npeople = "pip"\n'
        + notes("room", "round")
        + "".join(
            f"[{table}]\n{more}{notes(name, 'round')}"
            for table, name, more in [
                ("companions.tam", "tam", ""),
                ("abilities.knack", "knack", ""),
                ("conditions.itch", "itch", ""),
                ("items.gem", "gem", ""),
                ("areas.a", "area", ""),
                ("rooms.start.features.well", "well", ""),
                ("people.pip", "pip", ""),
                ("enemies.rat", "rat", "peaceful = true\n"),
            ]
        )
    )
    assert heard(table.do("wait")) == [f"{owner}.round" for owner in owners]


def test_a_thing_hears_only_what_is_done_to_it():
    events = ("take", "drop", "examine", "use")
    table = Table(
        TOP
        + ROOM
        + 'items = ["gem", "rope"]\n'
        + 'on.drop = { when = "using(\'rope\')", say = "{item} coils." }\n[items.gem]\n'
        + notes("gem", *events)
    )
    told = table.do("take gem", "take rope", "x rope", "drop rope", "x gem", "use gem", "drop gem")
    assert heard(told) == ["gem.take", "gem.examine", "gem.use", "gem.drop"]
    assert "The coil of rope coils." in told


def test_light_rest_and_conditions():
    table = Table(
        TOP
        + notes("world", "light", "dark", "rest", "search", "leave", "enter")
        + '[rooms.start]\nsafe = true\nitems = "torch"\nlit = true\nexits.up = "start"\n'
        + 'actions.sneeze.do = { condition = "itch" }\n[conditions.itch]\n'
        + notes("itch", "gain", "lose")
    )
    told = table.do("take torch", "light torch", "douse", "search", "up", "sneeze", "rest", "1")
    assert heard(told) == [
        *("world.light", "world.dark", "world.search", "world.leave", "world.enter"),
        *("itch.gain", "itch.lose", "world.rest"),
    ]


def test_each_round_counts_while_the_hero_is_in_the_room():
    table = Table(load_adventure(BARN))
    table.do("answer sieve", "north", "east", "wait", "west", "wait")
    assert table.state.clocks["grain"] == 2


@every_ruleset
def test_a_refusal_comes_before_any_roll_to_flee(rules):
    table = Table(
        TOP
        + ROOM
        + 'exits.north = "pit"\n'
        + '[rooms.pit]\nlit = true\nsafe = true\nenemies = "imp"\nmood = "noticed"\n'
        + 'on.leave = { when = "present(\'imp\')", refuse = "Barred." }\n[enemies.imp]',
        rules,
    )
    table.do("north")
    assert table.refuse("south") == "Barred."


def test_a_refusal_undoes_what_ran_before_it():
    table = Table(TOP + ROOM + 'actions.ask.do = [{ ivory = 5 }, { refuse = "No." }]')
    assert table.refuse("ask") == "No."


def test_a_refusal_stops_a_walk_where_it_is_met():
    table = Table(
        TOP
        + ROOM
        + 'exits.north = "b"\n[rooms.c]\nlit = true\nsafe = true\n'
        + '[rooms.b]\nlit = true\nsafe = true\nexits.north = "c"\n'
        + 'on.leave = { when = "toward(\'start\')", refuse = "No." }'
    )
    table.do("north", "north", "go to start")
    assert table.state.room == "b"


def test_a_trigger_does_not_run_inside_itself():
    table = Table(
        TOP + 'on.harmed = { harm = "unarmed" }\n' + ROOM + 'actions.a.do = { harm = "unarmed" }'
    )
    table.do("a")
    assert len(table.happened("harmed")) == 2


def test_triggers_that_set_each_other_off_leave_the_run_intact():
    table = Table(
        TOP
        + ROOM
        + 'exits.north = "b"\n[rooms.b]\nsafe = true\non.round = { when = "not dark", pass = 6 }\n'
        + "lit = true"
    )
    assert "loop" in table.refuse("north")
    table.do("wait")


def test_a_pack_has_triggers_from_format_2(tmp_path):
    assert main(["rules", "fork", "core", str(tmp_path / "mine")]) == 0
    file = tmp_path / "mine" / "pack.toml"
    text = file.read_text(encoding="utf-8").replace("format = 1", "format = 2")
    file.write_text(text + "\n[pack.on]\nround = { ivory = 1 }\n", encoding="utf-8")
    table = Table(ROOM, tmp_path / "mine")
    before = table.state.ivory
    table.do("wait")
    assert table.state.ivory == before + 1
