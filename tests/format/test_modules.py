"""Exits that take a roll, enemies that talk, wards, `adds_to`, and the smaller effects."""

import pytest

from content.samples import only, read
from rushlight.cli import main
from rushlight.play.start import load_world
from rushlight.workshop.check import lint
from rushlight.workshop.prove import prove
from rushlight.workshop.walkthroughs import script
from rushlight.workshop.walkthroughs.checking import check
from tabletop import HEADER, Table, adventure, world

RULES = pytest.mark.parametrize("rules", ["core", "blades", "d20"])
START = HEADER + "format = 2\n[vars]\nn = 0\n[endings.won]\nwin = true\n"
ROOM = START + "[rooms.start]\nlit = true\nsafe = true\n"
LOFT = "[rooms.loft]\nlit = true\nsafe = true\n"
LADDER = """exits.up = { to = "loft", name = "ladder", failed = [{ add = "n" }], threats = [
  { text = "You slip back", fail = true, when = "not has('grapnel')" }] }
"""
VILLAIN = """enemies = ["reeve"]
[enemies.reeve]
peaceful = "n < 9"
drops = ["mirror"]
greeting = "He holds out a palm."
chat.weather = "Wet."
on.talk = [{ when = "against('reeve')", add = "n" }]
topics.toll = { text = "A penny.", replies.no = { say = ["refuse"], do = [{ anger = "reeve" }] } }
topics.pay = { when = "has('salt')", do = [{ take = "salt" }, { escape = true }] }
"""


def walk(toml, text, rules="core"):
    played = load_world(adventure(toml), rules)
    return check(script.parse(text, "w.txt", played), played).failure


def settle(table):
    while table.phase in ("stakes", "assigning", "resisting"):
        table.do("")


def findings(toml):
    reading = read(toml)
    return [*reading.findings, *lint(reading)]


def verdict(toml):
    proof = prove(world(toml), 50_000)
    return proof.winnable, len(proof.dead_ends), proof.exhaustive


# Exits that take a roll


@RULES
@pytest.mark.parametrize("resumed", [False, True])
def test_an_exit_is_listed_with_its_roll_and_can_be_backed_out_of(rules, resumed):
    table = Table(ROOM + LADDER + LOFT, rules, resumed=resumed)
    assert "Exits: up (ladder, a roll)." in table.do("look")
    assert "a roll" in table.label("go up")
    table.do("up", "back")
    assert (table.state.room, table.state.minute) == ("start", 0)
    table.do("up")
    settle(table)
    assert (table.state.room, table.state.minute) == ("loft", 6)
    table.do("down")
    assert table.state.room == "start"


@RULES
@pytest.mark.parametrize(
    "story",
    [
        "! fail\n> up\nYou slip back\n? at('start') and n == 1 and minute == 6",
        "! give grapnel\n> look\n~ a roll\n> up\n? at('loft')",
        "> up\n> north\n> south\n> down\n> go to attic\n? at('attic')",
        "> up\n> north\n> south\n> down\n! fail\n> go to attic\n? at('start') and n == 1",
    ],
)
def test_a_failed_roll_leaves_the_hero_where_they_were(story, rules):
    assert walk(ROOM + LADDER + LOFT + 'exits.north = "attic"\n[rooms.attic]', story, rules) is None


def test_go_to_takes_the_long_way_round_a_roll():
    stair = '[rooms.stair]\nlit = true\nsafe = true\nexits.west = "start"\nexits.north = "loft"'
    table = Table(ROOM + LADDER + LOFT + stair)
    table.do("east", "north", "down", "go to loft")
    assert (table.state.room, table.state.came_from) == ("loft", "stair")


@RULES
def test_whoever_fails_the_roll_has_not_fled(rules):
    toml = ROOM + 'enemies = ["wolf"]\nmood = "noticed"\n' + LADDER + LOFT
    story = "! fail\n> flee up\n? not visited('loft')\n> flee up\n? at('loft')"
    assert walk(toml, story, rules) is None


def test_a_refusal_comes_before_the_roll():
    barred = 'area = "top"\n[areas.top]\non.enter = [{ refuse = "Keep out." }]\n'
    toml = ROOM + LADDER + LOFT + 'actions.win.do = { end = "won" }\n' + barred
    assert Table(toml).refuse("up") == "Keep out."
    assert verdict(toml)[0] is False


def test_the_prover_makes_the_roll_and_can_fail_it():
    for test in ("at('loft')", "n == 1"):
        win = f'[actions.win]\nwhen = "{test}"\ndo = {{ end = "won" }}'
        assert verdict(ROOM + LADDER + LOFT + win)[0] is True


def test_the_map_says_which_way_takes_the_roll(tmp_path, capsys):
    (path := tmp_path / "loft.toml").write_text(ROOM + LADDER + LOFT, encoding="utf-8")
    assert main(["map", str(path)]) == 0
    assert "to loft, a roll going up" in capsys.readouterr().out


def test_check_points_from_a_failing_trap_to_the_exits_own_roll():
    trap = '[traps.slick]\nthreats = [{ text = "You slip", fail = true }]'
    toml = ROOM + 'exits.up = { to = "loft", trap = "slick" }\nenter = { end = "won" }\n'
    assert "`threats`" in only(findings(toml + LOFT + trap)).hint


# Enemies that talk


@RULES
@pytest.mark.parametrize("resumed", [False, True])
def test_an_enemy_talks_until_it_is_angered(rules, resumed):
    table = Table(ROOM + VILLAIN, rules, resumed=resumed)
    assert table.do("look").lower().count("reeve") == 1
    assert table.crawl.rules.wording.foe_figures(
        table.crawl, table.crawl.place.foes[0]
    ) in table.do("examine reeve")
    assert "A penny." in table.do("ask reeve about toll")
    assert table.state.vars["n"] == 1
    assert "Wet." in table.do("ask about weather")
    assert "There is going to be a fight." in table.do("refuse")
    assert not table.state.talking
    assert "talk to reeve" not in table.commands


def test_a_topic_aims_at_the_enemy_whose_it_is():
    table = Table(ROOM + VILLAIN).set(items={"salt": 1})
    table.do("give salt to reeve")
    assert (table.state.foes["start"], table.phase) == ((), "crawl")


def test_the_prover_talks_to_an_enemy():
    talk = 'topics.yield = { once = true, do = [{ end = "won" }] }'
    proof = prove(world(ROOM + VILLAIN + talk))
    assert (proof.winnable, proof.exhaustive) == (True, True)
    causes = {end.cause.removesuffix(" in start") for end in proof.dead_ends}
    assert causes >= {"'refuse'", "'pay'", "Attacking the reeve", "Talking to the reeve"}


def test_check_finds_an_enemy_that_could_never_talk():
    toml = ROOM + 'enemies = ["rat"]\nenter = { end = "won" }\n[enemies.rat]\ngreeting = "Eek."'
    assert "always is" in only(findings(toml)).message


# Wards


def warded(ward, rules):
    blow = 'actions.fall.do = { harm = "huge-beast", level = "limited" }\n'
    table = Table(
        ROOM + blow + f"on.harm = {ward}\non.harmed = {{ add = 'n', by = 'amount' }}", rules
    )
    table.do("fall")
    while table.phase == "resisting":
        table.do("accept")
    return table.state.vars.get("n", 0)


@RULES
def test_a_ward_halves_harm_or_turns_it(rules):
    whole = warded("[]", rules)
    assert whole > 0
    assert warded('{ lessen = "half" }', rules) == whole // 2
    assert warded('{ lessen = "all" }', rules) == 0


@RULES
def test_a_second_charm_is_not_spent_on_a_blow_that_the_first_has_turned(rules):
    charms = "".join(
        f"[items.{id}]\non.harm = {{ if = \"against('wolf')\", then = "
        f'[{{ lessen = "all" }}, {{ take = "{id}" }}] }}\n'
        for id in ("bead", "knot")
    )
    story = "! give bead\n! give knot\n! hit\n? not hurt and has('knot') and not has('bead')"
    assert walk(ROOM + 'enemies = ["wolf"]\n' + charms, story, rules) is None


def test_lessen_belongs_in_its_trigger():
    assert "on.harm" in only(read(ROOM + 'on.struck = { lessen = "half" }').findings).hint


# adds_to

BASE = """[enemies.imp]
drops = ["salt"]
text = "Small."
on.hit = [{ every = 1, then = { add = "n" } }]
on.defeat = { add = "n" }
verbs.poke = { text = "It squeaks.", threats = { text = "Nip", do = { add = "n" } } }
[enemies.fiend]
like = "imp"
"""


def test_adds_to_puts_the_new_after_the_old():
    own = """adds_to = ["drops", "text", "on.hit", "verbs"]
drops = ["rope"]
text = { when = "n > 1", text = "Large." }
on.hit = [{ every = 1, then = { add = "n", by = 2 } }]
on.defeat = { say = "Pop." }
verbs.poke.threats = { text = "Burn", do = { douse = true } }
"""
    toml = ROOM + 'enemies = ["fiend"]\n' + BASE + own
    played = world(toml)
    fiend = played.enemies["fiend"]
    assert fiend.drops == ("salt", "rope")
    assert [each.text for each in fiend.text] == ["Large.", "Small."]
    assert len(fiend.on["defeat"]) == 1
    poke = fiend.verbs["poke"]
    assert [played.find(each.origin.key).text for each in poke.threats] == ["Nip", "Burn"]
    assert poke.text[0].text == "It squeaks."
    assert walk(toml, "! hit\n? n == 3") is None


@pytest.mark.parametrize(
    ("own", "said"),
    [
        ('adds_to = "on.hit"', "gives no 'on.hit'"),
        ('adds_to = "tier"\ntier = 2', "gives no 'tier'"),
        ('[enemies.elf]\nadds_to = "tags"\ntags = "fey"', "nothing here to add to"),
    ],
)
def test_adds_to_must_name_something(own, said):
    assert said in only(read(ROOM + BASE + own).findings).message


# Smaller effects


@pytest.mark.parametrize("place", ['route = ["start", "loft"]\nevery = 600', ""])
def test_someone_released_goes_back(place):
    toml = ROOM + 'exits.up = "loft"\n' + 'people = ["ann"]\n' * (not place) + LOFT
    toml += f"[people.ann]\n{place}\n" + 'topics.come = { once = true, do = { follow = "ann" } }\n'
    toml += 'topics.home = { when = "at(\'loft\')", do = [{ release = "ann" }, { add = "n" }] }\n'
    table = Table(toml)
    assert ("Ann goes down." if place else "Ann leaves.") in table.do(
        "talk to ann", "come", "up", "talk to ann", "home"
    )
    assert "Ann is here." in table.do("down")
    win = "[actions.win]\nwhen = \"n > 0 and at('start') and here('ann')\"\ndo = { end = 'won' }"
    assert verdict(toml + win) == (True, 0, True)


def test_remove_takes_what_lies_loose_and_the_prover_knows():
    toml = ROOM + 'area = "low"\nitems = ["gem", "gem"]\nfeatures.box.holds = true\n'
    toml += "actions.flood = { when = \"inside('low')\", do = { remove = 'gem' } }\n"
    toml += (
        "actions.win = { when = \"has('gem')\", do = { end = 'won' } }\n[areas.low]\n[items.gem]"
    )
    table = Table(toml)
    table.do("take gem", "put gem in box", "flood")
    assert table.state.floors["start"] == ("gem",)
    assert verdict(toml) == (True, 1, True)


# Walkthroughs

ROAD = ROOM + 'exits.up = "loft"\n' + LOFT + 'exits.up = "roof"\n{}\n[rooms.roof]\nsafe = true\n'
THERE_AND_BACK = "> up\n> up\n> go to start\n"


def test_go_to_passes_a_tick_and_beats_whoever_is_in_the_way():
    rest = 'enter = { when = "visits == 2", spawn = "wolf" }\n[clocks.day]\nevery = 6\nsegments = 9'
    assert walk(ROAD.format(rest), THERE_AND_BACK + "? at('start') and slain('wolf') > 0") is None
    assert walk(ROAD.format(rest), THERE_AND_BACK + "? at('loft') and present('wolf')") is None


def test_go_to_that_stops_short_fails_on_its_own_line():
    toml = ROAD.format("on.leave = { when = \"toward('start')\", refuse = 'Stuck.' }")
    failure = walk(toml, THERE_AND_BACK + "> wait")
    assert (failure.line, failure.expected) == (3, "the walk to reach 'start'")
    assert "Stuck." in failure.got


def test_go_to_a_mere_word_of_the_prose_is_no_walk():
    assert "no room" in walk(ROOM + 'text = "It echoes like a church."', "> go to church").got


@RULES
@pytest.mark.parametrize("command", ["up", "attack ogre"])
@pytest.mark.parametrize(("fated", "n"), [("critical", 10), ("fumble", 20)])
def test_a_critical_or_a_fumble_can_be_directed(fated, n, command, rules):
    heard = "on.critical = { add = 'n', by = 10 }\non.fumble = { add = 'n', by = 20 }\n"
    toml = ROOM + heard + 'enemies = ["ogre"]\n' * (command != "up") + LADDER + LOFT
    assert walk(toml, f"! {fated}\n> {command}\n? n / 10 * 10 == {n}", rules) is None


@RULES
def test_a_thief_can_be_watched_getting_away(rules):
    thief = """[enemies.daw]
on.hit = { steal = "mirror" }
on.exchange = { when = "laden", escape = true, room = "loft" }
"""
    story = "! give mirror\n! hit daw\nmakes off\n! exchange\ngets away\n? slain('daw') == 0"
    assert walk(ROOM + 'enemies = ["daw"]\n' + LOFT + thief, story, rules) is None
