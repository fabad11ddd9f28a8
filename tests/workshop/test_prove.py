import json

import pytest

from content.samples import only
from rushlight.cli import main
from rushlight.content.load import load_adventure
from rushlight.journal.verifying import verify
from rushlight.workshop.prove import plan, prove
from tabletop import ASSAY_OFFICE, HEADER, adventure, world

RULES = ("core", "blades", "d20")
ENDINGS = "[endings.won]\nwin = true\n[endings.lost]\n[items.key]\n"
WIN = '{ end = "won" }'
VAULT = f"[rooms.vault]\nenter = [{WIN}]\n"
DOOR = 'exits.north = { to = "vault", key = "key" }'


def dungeon(start, rest=""):
    return f"{ENDINGS}{VAULT}[rooms.start]\n{start}\n{rest}"


def proved(start, rest="", rules="core"):
    """Every route in the proof is played again, and must end as it claims to."""
    tested = world(dungeon(start, rest), rules)
    proof = prove(tested)
    for run in filter(None, (proof.run, *(end.run for end in proof.dead_ends))):
        game = run.new_game(tested)
        assert [game.send(line).error for line in run.lines] == [None] * len(run.lines)
        assert game.crawl.state.ending == ("won" if run is proof.run else "")
    return proof


def verdict(proof):
    return proof.winnable, [end.cause for end in proof.dead_ends], proof.exhaustive


LATE = ["Letting time run short"]
SOUND, HOPELESS = (True, [], True), (False, [], True)


def test_a_key_dropped_where_it_can_be_fetched_again_is_no_dead_end():
    proof = proved(f'{DOOR}\nexits.east = "den"', '[rooms.den]\nitems = ["key"]')
    assert verdict(proof) == SOUND
    assert proof.run.lines == ("light torch", "go east", "take key", "go west", "go north")


def test_the_only_key_left_above_a_one_way_drop_is_a_dead_end():
    start = 'lit = true\nitems = ["key"]\nexits.down = { to = "pit", one_way = true }'
    proof = proved(start, f"[rooms.pit]\n{DOOR}")
    assert verdict(proof) == (True, ["Going down from start, with the key left behind"], True)
    (end,) = proof.dead_ends
    assert (end.room, end.run.lines) == ("pit", ("go down",))
    assert end.why == ["The way north from pit is locked, and the key is out of reach in start."]


def test_a_key_that_had_to_be_carried_can_still_be_dropped_above_the_drop():
    start = 'lit = true\nitems = ["key"]\nexits.down = { to = "pit", one_way = true, key = "key" }'
    (end,) = proved(start, f"[rooms.pit]\n{DOOR}").dead_ends
    assert end.run.lines == ("take key", "open down", "drop key", "go down")


def test_a_chute_with_another_way_back_is_no_finding():
    start = 'items = ["key"]\nexits.down = { to = "pit", one_way = true }'
    back = 'exits.east = { to = "start", one_way = true, hidden = true }'
    assert verdict(proved(start, f"[rooms.pit]\n{DOOR}\n{back}")) == SOUND


def test_the_only_key_behind_its_own_door_is_not_winnable():
    start = f'{DOOR}\nexits.east = {{ to = "den", key = "key" }}'
    proof = proved(start, '[rooms.den]\nitems = ["key"]')
    assert verdict(proof) == HOPELESS
    assert "The way east from start is locked, and the key is out of reach in den." in proof.why


def test_an_adventure_with_no_winning_ending_says_so():
    assert prove(world("[rooms.start]")).why == ["No ending has `win = true`."]


def test_spending_the_only_coin_on_the_wrong_thing_is_a_dead_end():
    wish = 'actions.wish = { when = "has(\'coin\')", do = [{ take = "coin" }] }'
    pay = 'actions.pay = { when = "has(\'coin\')", do = [{ take = "coin" }, { give = "key" }] }'
    proof = proved(f'{DOOR}\nitems = ["coin"]\n{wish}\n{pay}', "[items.coin]")
    assert verdict(proof) == (True, ["'wish' in start"], True)


def test_one_coin_cannot_pay_two_tolls():
    pay = 'actions.pay = { when = "has(\'coin\')", do = [{ take = "coin" }, { add = "paid" }] }'
    gate = 'exits.north = { to = "vault", when = "paid >= 2" }'
    rest = "[items.coin]\n[vars]\npaid = 0"
    assert verdict(proved(f'{gate}\nitems = ["coin"]\n{pay}', rest)) == HOPELESS
    assert verdict(proved(f'{gate}\nitems = ["coin", "coin"]\n{pay}', rest)) == SOUND


SOURCES = {
    "a search": ('hidden_items = ["key"]', ""),
    "a hidden chest": ('features.chest = { hidden = true, items = ["key"] }', ""),
    "an enemy": ('enemies = ["ogre"]', '[enemies.ogre]\ntier = 2\ndrops = ["key"]'),
    "a peaceful enemy": ('enemies = ["ox"]', '[enemies.ox]\npeaceful = "true"\ndrops = ["key"]'),
    "a topic": ('people = ["ann"]', '[people.ann.topics.help]\ndo = [{ give = "key" }]'),
    "a shop": ('people = ["ann"]', "[people.ann]\nsells = { key = 0 }"),
    "an item's use": ('items = ["egg"]', '[items.egg]\nuse = [{ place = "key" }]'),
    "the worst row of a table": (
        'actions.dig = { once = true, do = [{ roll = "finds" }] }',
        '[tables.finds]\ndice = "2d6"\n'
        'rows = [{ roll = 2, do = [{ give = "key" }] }, { roll = "3+", text = "Mud." }]',
    ),
    "a roll with more threats than dice": (
        'actions.climb = { do = [{ give = "key" }], threats = [{ text = "A", harm = "knife" },'
        ' { text = "B", fail = true }] }',
        "",
    ),
    "a clock that takes work": (
        'actions.dig.progress = "hole"',
        '[clocks.hole]\nsegments = 6\ndanger = false\nfull = [{ give = "key" }]',
    ),
    "a clock that takes time": ("", '[clocks.tide]\nevery = 12\nfull = [{ give = "key" }]'),
    "an hour of the day": (
        'actions.look-up = { when = "hour == 10", do = [{ give = "key" }] }',
        "",
    ),
    "a dream": ("", '[clocks.dream]\nevery = 60\nwhen = "asleep"\nfull = [{ give = "key" }]'),
    "the dark": ('actions.feel = { when = "dark", do = [{ give = "key" }] }', ""),
    "a flame": ('actions.melt = { when = "tagged(\'fire\')", do = [{ give = "key" }] }', ""),
}


@pytest.mark.parametrize("rules", RULES)
@pytest.mark.parametrize("source", SOURCES)
def test_the_key_may_come_from(source, rules):
    start, rest = SOURCES[source]
    assert verdict(proved(f"{DOOR}\n{start}", rest, rules)) == SOUND


def test_an_event_may_bring_the_key_but_never_takes_it():
    events = """[areas.cave]\nevent_list = "cave"
    [event_lists.cave.events]
    thief.do = [{ take = "key" }]
    gift.do = [{ give = "key" }]"""
    assert verdict(proved(f'{DOOR}\narea = "cave"', events)) == SOUND
    assert verdict(proved(f'{DOOR}\narea = "cave"\nsafe = true', events)) == HOPELESS


@pytest.mark.parametrize("rules", RULES)
def test_a_win_by_an_event_is_found(rules):
    events = f'[areas.cave]\nevent_list = "cave"\n[event_lists.cave.events]\nrescue.do = [{WIN}]'
    assert proved('area = "cave"\nlit = true', events, rules).winnable


def test_a_win_that_needs_a_roll_to_fail_is_found():
    fall = 'threats = [{ text = "You fall", fail = true }], failed = [{ move = "vault" }]'
    assert proved(f"actions.climb = {{ {fall} }}").winnable


def test_supply_becomes_a_rope_unless_it_has_been_wasted():
    proof = proved('lit = true\nexits.north = { to = "vault", when = "has(\'rope\')" }')
    assert proof.run.lines == ("unpack rope", "go north")
    assert proof.exhaustive
    assert [len(end.run.lines) for end in proof.dead_ends] == [3]


@pytest.mark.parametrize("rules", RULES)
def test_every_ruleset_has_supply(rules):
    assert proved('exits.north = { to = "vault", when = "has(\'rope\')" }', rules=rules).winnable


def test_treasure_is_sold_to_buy_the_key_and_the_ivory_can_be_wasted():
    shop = "[people.ann]\nbuys = true\nsells = { key = 50, hat = 30 }\n[items.hat]\n"
    start = f'{DOOR}\npeople = ["ann"]\nitems = ["gem"]'
    rich = proved(start, shop + "[items.gem]\nvalue = 45")
    assert verdict(rich)[:2] == (True, ["'buy hat' in start"])
    assert verdict(proved(start, shop + "[items.gem]\nvalue = 20")) == HOPELESS


def test_a_burden_is_dropped_to_squeeze_through():
    rest = '[items.sack]\n[rooms.start.features.shelf]\ndo = [{ give = "sack" }, { give = "key" }]'
    door = 'exits.north = { to = "vault", key = "key", when = "not has(\'sack\')" }'
    proof = proved(door, rest)
    assert verdict(proof) == SOUND
    assert "drop sack" in proof.run.lines


def test_a_deadline_makes_dawdling_a_dead_end_or_the_adventure_unwinnable():
    road = 'exits.north = { to = "vault", minutes = 50 }'
    clock = '[clocks.tide]\nevery = 30\nfull = [{ end = "lost" }]\nsegments = '
    assert verdict(proved(road, clock + "2")) == (True, LATE, True)
    assert verdict(proved(road, clock.replace("30", "600") + "10"))[1:] == (LATE, True)
    late = proved(road, clock + "1")
    assert verdict(late) == HOPELESS
    assert late.why == ["Every way to win takes longer than 'Tide' allows."]


def test_a_command_that_sets_off_a_loop_is_no_way_to_win():
    pull = 'actions.pull.do = [{ give = "key" }, { tick = "echo" }]'
    loop = '[clocks.echo]\nsegments = 1\nrepeats = true\nfull = [{ tick = "echo" }]'
    assert verdict(proved(f"{DOOR}\n{pull}", loop)) == HOPELESS


def test_a_count_that_grows_for_ever_leaves_it_undecided():
    start = 'actions.up.do = [{ add = "n", by = 2 }]\n'
    start += 'exits.north = { to = "vault", when = "n % 2 == 1" }'
    proof = prove(world(dungeon(start, "[vars]\nn = 0")), 2_000)
    assert verdict(proof) == (None, [], False)


def test_a_route_that_the_real_game_will_not_follow_is_undecided():
    pit = 'exits.north = { to = "vault", when = "light > 500" }'
    proof = proved(pit)
    assert verdict(proof) == (None, [], False)
    assert "It stops at this step: Going north from start, which needs light > 500." in proof.why[1]


def test_a_test_that_is_never_met_is_named():
    start = 'actions.up.do = [{ add = "n", by = 2 }]\n'
    start += f'actions.ring = {{ when = "n == 7", do = [{WIN}] }}'
    assert proved(start, "[vars]\nn = 0").why == [
        "'ring' in start needs n == 7, which cannot come about on the way to a win."
    ]


def test_a_clock_that_only_try_can_fill_is_named():
    proof = proved('enter = { show = "dig" }', f"[clocks.dig]\ndanger = false\nfull = [{WIN}]")
    assert verdict(proof) == HOPELESS
    assert proof.why[-1] == "'Dig' could be filled with `try`, which prove leaves out."


@pytest.mark.parametrize("rules", RULES)
@pytest.mark.parametrize(("id", "lit"), [("counter", "true"), ("parry", "false")])
def test_a_win_by_a_reaction_is_found(id, lit, rules):
    start = f'lit = {lit}\nenemies = ["goblin"]\nactions.{id} = {{ reaction = true, do = [{WIN}] }}'
    assert proved(start, rules=rules).winnable


def test_wounding_and_slaying_a_friend_are_one_dead_end():
    start = 'enemies = ["ox"]\nexits.north = { to = "vault", when = "not cross" }'
    rest = '[vars]\ncross = false\n[enemies.ox]\npeaceful = "true"\nprovoked = [{ set = "cross" }]'
    assert verdict(proved(start, rest)) == (True, ["Attacking the ox in start"], True)


def test_the_route_sells_no_more_than_it_must():
    start = 'people = ["ann"]\nitems = ["gem"]\nexits.n = { to = "vault", when = "ivory >= 500" }'
    proof = proved(start, "[people.ann]\nbuys = true\n[items.gem]\nvalue = 600")
    assert [line for line in proof.run.lines if line.startswith("sell")] == ["sell gem"]


def test_a_thing_that_the_game_will_not_waste_is_no_dead_end():
    start = 'items = ["egg"]\nexits.east = "nest"'
    rest = f"[rooms.nest]\n[items.egg]\nuse = [{{ when = \"at('nest')\", {WIN[1:]}]"
    assert verdict(proved(start, rest)) == SOUND


def test_the_route_to_using_up_a_remedy_stops_short_and_says_so():
    start = 'items = ["salve"]\nexits.north = { to = "vault", when = "has(\'salve\')" }'
    proof = proved(start, "[items.salve]\nuse = [{ heal = 2 }]")
    assert verdict(proof) == (True, ["'use salve' in start"], True)
    assert proof.dead_ends[0].run.lines[-1] == "take salve"
    assert "only a hero in need of the salve" in " ".join(proof.dead_ends[0].why)


def test_a_clock_that_picks_among_losses_is_still_a_mere_deadline():
    full = '{ if = "at(\'start\')", then = { end = "lost" }, else = { end = "sunk" } }'
    rest = f"[endings.sunk]\n[clocks.tide]\nevery = 30\nfull = {full}"
    proof = proved('exits.north = { to = "vault", minutes = 50 }', rest)
    assert verdict(proof) == (True, LATE, True)
    assert proof.dead_ends[0].why == [
        "From there, every way to win takes longer than 'Tide' allows."
    ]


def test_a_small_budget_gives_less_but_never_anything_wrong():
    start = 'items = ["key"]\nexits.down = { to = "pit", one_way = true }'
    tested = world(dungeon(start, f"[rooms.pit]\n{DOOR}"))
    proofs = [prove(tested, budget) for budget in range(1, 200, 9)]
    assert all(proof.exhaustive or "budget" in proof.why[-1] for proof in proofs)
    seen = {str(verdict(proof)[::2]) for proof in proofs}
    assert seen == {"(None, False)", "(True, False)", "(True, True)"}


def test_the_plan_goes_round_a_dragon_and_does_not_count_on_luck():
    start = 'exits.north = "lair"\nexits.east = "lane"\nactions.pray.do = [{ roll = "gods" }]'
    rest = """[rooms.lair]\nenemies = ["dragon"]\nexits.north = "vault"
    [rooms.lane]\nexits.north = "yard"\n[rooms.yard]\nexits.west = "vault"
    [enemies.dragon]\ntier = 4\nstamina = 30
    [tables.gods]\nrows = ["No.", "No.", { do = [{ move = "vault" }] }]"""
    steps = [(step.room, *step.order) for step in plan(adventure(dungeon(start, rest)))]
    assert steps == [("start", "go", "east"), ("lane", "go", "north"), ("yard", "go", "west")]
    assert plan(adventure(dungeon(DOOR))) is None


@pytest.mark.parametrize("rules", RULES)
@pytest.mark.parametrize("id", ["the-chandlers-cellar", "the-drove-road", "the-silver-mint"])
def test_every_bundled_adventure_is_winnable(id, rules):
    assert prove(world(load_adventure(id), rules), dead_ends=False).winnable


def test_the_example_adventure_is_sound():
    assert verdict(prove(world(load_adventure(ASSAY_OFFICE)))) == SOUND


@pytest.fixture
def command(tmp_path, capsys):
    def command(text, *options):
        (tmp_path / "test.toml").write_text(HEADER + text, encoding="utf-8")
        return main(["prove", str(tmp_path / "test.toml"), *options]), capsys.readouterr()

    return command


def test_the_command_saves_the_win_with_its_dice_and_never_overwrites(command, tmp_path):
    start, rest = SOURCES["an enemy"]
    text, save = dungeon(f"{DOOR}\n{start}", rest), tmp_path / "win.jsonl"
    status, printed = command(text, "--json", "--save", str(save))
    report = json.loads(printed.out)
    assert (status, report["winnable"], report["dead_ends"], report["exhaustive"]) == (0, *SOUND)
    checked, before = verify(save), save.read_bytes()
    assert (checked.differs, checked.commands) == (None, len(report["route"]))
    status, printed = command(text, "--save", str(save))
    assert (status, save.read_bytes()) == (1, before)
    assert "exists already" in printed.err


def test_the_command_fails_unless_it_is_winnable(command, tmp_path):
    status, printed = command(dungeon(DOOR), "--save", str(tmp_path / "win.jsonl"))
    assert status == 1
    assert printed.out.startswith("test: not winnable.\n  The way north from start is locked")
    assert not (tmp_path / "win.jsonl").exists()
    status, printed = command(dungeon(f'{DOOR}\nitems = ["key"]'), "--json", "--budget", "1")
    assert (status, json.loads(printed.out)["winnable"]) == (1, None)
    status, printed = command(dungeon('items = ["kye"]'), "--json")
    report = json.loads(printed.out)
    assert (status, report["winnable"]) == (1, None)
    assert "Did you mean 'key'?" in only(report["why"])
    with pytest.raises(SystemExit, match="2"):
        command(dungeon(DOOR), "--budget", "0")
