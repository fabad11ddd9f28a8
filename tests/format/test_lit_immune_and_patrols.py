"""Rooms lit by a test, enemies that are immune, and enemies that walk a route."""

import pytest

from content.samples import only, read
from format.test_modules import ROOM, RULES, START, findings, settle, verdict, walk
from rushlight.game.encounter import foes
from rushlight.game.time import event_rolls
from rushlight.workshop.prove import prove
from tabletop import HEADER, Table, world

LAMPS = """[rooms.start]
safe = true
lit = "n > 0"
text = "Brass lamps."
actions.crank.do = [{ add = "n" }]
actions.smash = { swift = true, do = [{ set = "n", to = 0 }] }
"""
WIGHT = """enemies = ["wight"]
actions.pray = { swift = true, do = [{ add = "n" }] }
[items.silver]
damage = "knife"
[enemies.wight]
stamina = 40
immune = "n == 0 and not using('silver')"
unharmed = "It goes through him."
drops = ["mirror"]
"""
WIN = """actions.win = { when = "has('mirror')", do = [{ end = "won" }] }\n"""
ROUND = """exits.north = "hall"
[rooms.hall]
lit = true
safe = true
exits.north = "vault"
[rooms.vault]
lit = true
safe = true
enemies = ["sentry"]
[enemies.sentry]
route = ["vault", "hall", "start", "hall"]
every = 12
drops = ["mirror"]
"""


def stamina(table):
    return only(foes.here(table.crawl)).stamina


def where(table):
    return [room for room in table.crawl.adventure.rooms if foes.here(table.crawl, room)]


def until(table, command, done):
    told = ""
    for _ in range(30):
        if done(told):
            return told
        told = table.do(command if table.phase in ("crawl", "fight") else "")
    raise AssertionError(told)


# Light


@RULES
@pytest.mark.parametrize("resumed", [False, True])
def test_a_room_is_shown_as_it_lights_up_and_lost_as_it_goes_dark(rules, resumed):
    table = Table(START + LAMPS, rules, resumed=resumed)
    assert table.frame.status.dark
    assert table.do("crank").count("Brass lamps.") == 1
    assert not table.frame.status.dark
    assert "Brass lamps." not in table.do("crank")
    assert table.do("smash").count("The dark closes in.") == 1
    assert table.frame.status.dark


def test_a_hero_with_a_torch_is_told_of_no_change():
    table = Table(START + LAMPS)
    told = table.do("light torch") + table.do("crank") + table.do("smash")
    assert (told.count("Brass lamps."), "dark closes" in told) == (1, False)


def test_an_area_is_lit_by_a_test_and_a_clock_can_change_it():
    area = "[areas.a]\nlit = \"not full('wick')\"\n[clocks.wick]\nsegments = 2\nevery = 6\n"
    table = Table(START + area + '[rooms.start]\narea = "a"\nsafe = true')
    assert "dark" not in table.do("wait")
    assert table.do("wait").count("The dark closes in.") == 1


def test_looking_into_a_room_asks_its_test_of_that_room():
    hall = '[rooms.hall]\nlit = "lies(\'mirror\')"\nitems = ["mirror"]'
    table = Table(ROOM + 'exits.north = "hall"\n' + hall)
    assert "There is light that way" in table.do("look north")
    assert table.state.room == "start"


@pytest.mark.parametrize(
    ("toml", "message"),
    [
        (START + '[rooms.start]\nlit = "not dark"', "but it asks `dark`"),
        (
            START
            + "[rooms.start]\nlit = \"here('ann')\"\npeople = 'ann'\n[people.ann]\nwhen = 'dark'",
            "the `when` of 'ann' asks `dark`",
        ),
        (
            START + "[rooms.start]\nlit = 'enemies > 0'\n[enemies.moth]\npeaceful = 'dark'",
            "the `peaceful` of 'moth' asks `dark`",
        ),
        (START + '[rooms.start]\nlit = "lamps"', "lamps"),
        (START + '[rooms.start]\nlit = "yes"', "true or false"),
        (START + "[rooms.start]\nlit = 1", "true or false"),
        (HEADER + '[rooms.start]\nlit = "hour > 6"', "needs format 2"),
    ],
)
def test_a_bad_lit_is_an_error_at_its_line(toml, message):
    finding = only(read(toml).findings)
    assert message in finding.message
    assert finding.source_line.startswith("lit = ")


def test_prove_knows_when_a_room_can_no_longer_be_dark():
    lamps = LAMPS.replace("actions.smash", "#")
    stars = 'actions.stars = { when = "dark", do = [{ end = "won" }] }'
    assert verdict(START + lamps + stars) == (True, 1, True)
    assert verdict(START + LAMPS + stars) == (True, 0, True)


# Immunity


@RULES
def test_no_blow_harms_an_enemy_while_it_is_immune(rules):
    table = Table(ROOM + WIGHT + 'attacks = false\non.struck = { say = "{amount} taken." }', rules)
    whole = stamina(table)
    assert "0 taken." in until(table, "attack wight", lambda told: "goes through him" in told)
    assert stamina(table) == whole
    table.do("pray")
    until(table, "attack wight", lambda _: not foes.here(table.crawl) or stamina(table) < whole)


def test_nor_does_a_second_weapon_beside_one_that_bites():
    table = Table(ROOM + 'items = ["silver", "axe"]\n' + WIGHT + "attacks = false")
    table.set(items={})
    table.do("take silver", "take axe", "hold silver", "hold axe")
    assert set(table.state.hands) == {"silver", "axe"}
    told = until(table, "attack wight", lambda told: "Damage" in told)
    assert "axe" not in told[told.index("Damage") :].splitlines()[0]


@RULES
def test_nor_does_a_strike(rules):
    blast = 'actions.blast = { swift = true, do = [{ strike = "axe" }] }\n'
    table = Table(ROOM + blast + WIGHT + "attacks = false", rules)
    whole = stamina(table)
    assert "goes through him" in table.do("blast")
    assert stamina(table) == whole


@RULES
def test_a_bare_attack_picks_the_weapon_that_harms_it(rules):
    table = Table(ROOM + 'items = ["silver", "axe"]\n' + WIGHT + "attacks = false", rules)
    whole = stamina(table)
    table.do("take silver", "take axe")
    until(table, "attack wight with axe", lambda told: "goes through him" in told)
    until(table, "attack wight", lambda _: not foes.here(table.crawl) or stamina(table) < whole)


@RULES
@pytest.mark.parametrize(
    "story",
    [
        "> attack wight\ngoes through him\n> pray\n> attack wight\n? lies('mirror')",
        "! give silver\n> attack wight\n? slain('wight') == 1",
        "> north\n? at('loft') and slain('wight') == 0",
    ],
)
def test_a_walkthrough_beats_only_what_can_be_harmed(story, rules):
    assert walk(ROOM + 'exits.north = "loft"\n' + WIGHT + "[rooms.loft]", story, rules) is None


@RULES
def test_prove_fetches_the_weapon_and_finds_where_it_is_left_behind(rules):
    crypt = WIGHT.replace("actions.pray", "#").replace("40", "8")
    toml = ROOM + 'items = ["silver"]\nexits.down = { to = "crypt", one_way = true }\n'
    proof = prove(world(toml + "[rooms.crypt]\nlit = true\nsafe = true\n" + WIN + crypt, rules))
    assert (proof.winnable, proof.exhaustive) == (True, True)
    assert "silver left behind" in only(proof.dead_ends).cause


@pytest.mark.parametrize("test", ["has('mirror')", "enemies == 0", "cleared('start')"])
def test_prove_does_not_count_on_beating_what_is_immune(test):
    win = WIN.replace("has('mirror')", test)
    assert verdict(ROOM + win + WIGHT.replace("40", "8")) == (True, 0, True)
    assert verdict(ROOM + win + WIGHT.replace("actions.pray", "#")) == (False, 0, True)


@RULES
def test_prove_follows_an_enemy_that_turns_immune_when_half_beaten(rules):
    boss = """enemies = ["lich"]
actions.shatter = { once = true, do = [{ set = "n", to = 0 }] }
[enemies.lich]
stamina = 40
attacks = false
immune = "n > 0"
drops = ["mirror"]
forms.shielded = { when = "stamina < max_stamina", do = [{ set = "n", to = 1 }] }
"""
    proof = prove(world(ROOM + WIN + boss, rules))
    assert (proof.winnable, proof.exhaustive) == (True, True)
    assert "shatter" in only(proof.dead_ends).cause


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ('unharmed = "No."', "never immune"),
        ("immune = \"not using('rope')\"", "no weapon"),
        ('route = ["start"]', "Nothing puts this enemy on its route"),
    ],
)
def test_check_warns_of_keys_that_do_nothing(keys, message):
    toml = ROOM + 'actions.win.do = { end = "won" }\n[enemies.wight]\n' + keys
    assert message in only(findings(toml)).message


# Patrols


@RULES
@pytest.mark.parametrize("resumed", [False, True])
def test_a_patrol_walks_its_route_and_passes_a_hero_that_it_leaves_be(rules, resumed):
    table = Table(ROOM + ROUND + 'peaceful = "true"', rules, resumed=resumed)
    told, rooms = [], []
    for _ in range(4):
        told.append(table.do("wait", "wait"))
        rooms += where(table)
    assert rooms == ["hall", "start", "hall", "vault"]
    assert "A sentry arrives from the north." in told[1]
    assert "The sentry goes north." in told[2]


@RULES
def test_a_patrol_that_comes_upon_the_hero_is_met_and_stays(rules):
    table = Table(ROOM + ROUND + 'mood = "hostile"', rules)
    table.do(*["wait"] * 4)
    assert (where(table), table.state.stance) == (["start"], "fighting")


def test_a_patrol_does_not_leave_as_the_hero_walks_in_and_keeps_its_wounds():
    blast = "[actions.blast]\nswift = true\n"
    blast += 'do = [{ anger = "sentry" }, { strike = "unarmed" }, { calm = 5 }]'
    table = Table(ROOM + ROUND + 'peaceful = "true"\nstamina = 30\n' + blast)
    table.do("north", "north")
    assert where(table) == ["vault"]
    table.do("blast")
    left = stamina(table)
    until(table, "wait", lambda _: where(table) != ["vault"])
    assert only(foes.here(table.crawl, only(where(table)))).stamina == left < 30


def test_a_patrol_breaks_into_a_long_action():
    dig = 'actions.dig = { minutes = 48, text = "You dig." }\n'
    table = Table(ROOM + dig + ROUND + 'mood = "noticed"')
    assert "break off after 24 min" in table.do("dig")


@RULES
def test_prove_waits_for_a_patrol_that_comes_out_of_a_locked_room(rules):
    locked = ROUND.replace('exits.north = "vault"', 'exits.north = { to = "vault", locked = true }')
    proof = prove(world(ROOM + WIN + locked, rules))
    assert (proof.winnable, proof.dead_ends, proof.exhaustive) == (True, [], True)


# Smaller things


@RULES
@pytest.mark.parametrize(("name", "title"), [("", "Rock fall"), ('name = "the roof"', "The roof")])
def test_an_events_roll_is_headed_by_its_name(name, title, rules):
    toml = START + '[rooms.start]\nlit = true\narea = "a"\n[areas.a]\nevent_list = "mine"\n'
    toml += (
        '[event_lists.mine.events.rock-fall]\nthreats = { text = "It hits you", harm = "club" }\n'
    )
    table = Table(toml + name, rules)
    event_rolls.strike(table.crawl, table.crawl.place.events.events["rock-fall"])
    assert table.state.challenge.title == title


@RULES
def test_a_writer_can_jump_away_from_a_blow(rules):
    table = Table(ROOM + 'enemies = ["ogre"]\nmood = "ambush"\n[rooms.loft]', rules, writer=True)
    settle(table)
    assert table.phase == ("fight" if rules == "d20" else "threat")
    table.do("@go loft")
    assert (table.state.room, table.phase, table.state.stance) == ("loft", "crawl", "")
