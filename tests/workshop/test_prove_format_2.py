"""Proving what format 2 adds, and adventures that are large or noisy."""

import json
import shutil
from math import inf
from pathlib import Path

import pytest

from rushlight.cli import main
from rushlight.content.expressions import FACTS, QUESTIONS
from rushlight.content.load import load_adventure
from rushlight.workshop.prove import budget, plan, prove
from rushlight.workshop.prove.gains import Gains
from rushlight.workshop.prove.puzzle import Puzzle
from rushlight.workshop.prove.stowage import Stowage
from rushlight.workshop.prove.timing import Timing
from tabletop import adventure, world

SAMPLES = Path(__file__).parents[1] / "samples"
HEADER = '[adventure]\nformat = 2\nid = "test"\nstart = "start"\n[endings.won]\nwin = true\n'
WIN = '[{ end = "won" }]'
SOUND = True, [], True


def dungeon(start, rest=""):
    return f"{HEADER}[rooms.start]\nlit = true\nsafe = true\n{start}\n{rest}"


def verdict(text, limit=50_000):
    proof = prove(world(text), limit)
    return proof.winnable, [end.cause for end in proof.dead_ends], proof.exhaustive


def gated(test):
    return f'actions.win = {{ when = "{test}", do = {WIN} }}\n'


def test_the_tithe_barn_is_proved_exhaustively():
    proof = prove(world(load_adventure(SAMPLES / "tithe-barn")))
    assert (proof.winnable, proof.exhaustive) == (True, True)
    assert "'swear' in Threshing Floor" in [end.cause for end in proof.dead_ends]


def test_a_module_of_fifty_rooms_is_decided_exhaustively():
    tested = world(load_adventure(SAMPLES / "salt-abbey"))
    proof = prove(tested)
    assert (proof.winnable, proof.exhaustive) == (True, True)
    assert {end.room for end in proof.dead_ends} >= {"chandlery", "belfry", "sea-cave"}
    game = proof.run.new_game(tested)
    assert not any(game.send(line).error for line in proof.run.lines)
    assert game.crawl.state.ending == "rung"


def test_a_far_deadline_does_not_hide_the_win():
    tested = world(load_adventure(SAMPLES / "dry-stair"))
    proof = prove(tested, 60_000, dead_ends=False)
    game = proof.run.new_game(tested)
    assert not any(game.send(line).error for line in proof.run.lines)
    assert not tested.adventure.endings[game.crawl.state.ending].lesser


def test_a_flood_and_a_follower_do_not_make_every_room_count():
    exact = Puzzle.of(world(load_adventure(SAMPLES / "old-maud")))
    puzzle = Timing(exact).simplest(late=True)
    assert not puzzle.timed
    assert all(puzzle.shape(step).mere for step in puzzle.steps_from["mess"])
    rooms = {move.room for move in puzzle.moves if move.order == ("act", "people.pip.topics.stay")}
    assert "bridge" in rooms
    assert "porch" not in rooms


def test_a_lesser_win_is_taken_only_if_there_is_no_other():
    rest = f"[endings.fled]\nwin = true\nlesser = true\n[rooms.far]\n{gated('true')}"
    flee = 'actions.flee-now.do = [{ end = "fled" }]\n'
    assert prove(world(dungeon(flee + 'exits.north = "far"', rest))).run.lines[-1] == "win"
    assert prove(world(dungeon(flee, rest))).run.lines == ("flee now",)


def test_every_fact_and_question_is_accounted_for():
    ids = {"items": "rope", "tags": "fire", "rooms": "start", "clocks": "tide", "deeds": "fame"}
    ids |= {"conditions": "shaken", "abilities": "wits", "enemies": "wolf", "people": "ann"}
    ids |= {"companions": "bram", "exits": "start.up", "areas": "top"}
    rest = "[areas.top]\n[rooms.loft]\n[clocks.tide]\n[deeds.fame]\n[abilities.wits]\n[people.ann]"
    names = [*FACTS, *(f"{name}('{ids[section]}')" for name, (section, _) in QUESTIONS.items())]
    names[names.index("located('ann')")] = "located('ann.loft')"
    test = " and ".join(f"{name} == {name}" for name in names)
    proof = prove(world(dungeon(f'exits.up = "loft"\n{gated(test)}', rest)), 5_000)
    assert not [why for why in proof.why if "cannot follow" in why]


def test_a_thief_is_followed_to_its_nest():
    thief = """[items.gem]\ntags = "shiny"\n[enemies.daw]\nattacks = false\non.enter = [
        { steal_tagged = "shiny" }, { when = "laden", escape = true, room = "nest" }]\n"""
    rest = f'{thief}[rooms.yard]\nenemies = "daw"\n{gated("has(" + repr("gem") + ")")}'
    start = 'items = "gem"\nexits.north = "yard"'
    assert verdict(dungeon(start, rest + 'exits.up = "nest"\n[rooms.nest]')) == SOUND
    winnable, dead_ends, exhaustive = verdict(dungeon(start, rest + "[rooms.nest]"))
    assert winnable and exhaustive and len(dead_ends) == 1


def test_the_hero_waits_for_an_action_to_be_ready_again():
    start = 'actions.wind = { every = 30, do = [{ add = "n" }] }\n' + gated("n >= 2")
    assert verdict(dungeon(start, "[vars]\nn = 0")) == SOUND


def test_a_swift_action_takes_no_time():
    rest = '[endings.late]\n[clocks.fuse]\nsegments = 1\nevery = 6\nfull = [{ end = "late" }]\n'
    start = 'actions.cut = { swift = SWIFT, do = [{ set = "cut" }] }\n' + gated("cut")
    text = dungeon(start, rest + "[vars]\ncut = false")
    assert [verdict(text.replace("SWIFT", each))[0] for each in ("true", "false")] == [True, False]


def test_an_unidentified_thing_does_not_stand_in_the_way_of_a_proof():
    rest = '[items.flask]\nuse = [{ really = ["gem", "antidote"] }]\n[items.gem]'
    assert verdict(dungeon('items = ["gem", "flask"]\n' + gated("has('gem')"), rest)) == SOUND


def test_a_win_may_need_a_deed_only_if_the_writer_says_so(tmp_path, capsys):
    text = dungeon(gated("did('fame')"), "[deeds.fame]\nearlier = true")
    (file := tmp_path / "test.toml").write_text(text, encoding="utf-8")
    assert main(["prove", str(file), "--json"]) == 1
    assert "--did fame" in json.loads(capsys.readouterr().out)["why"][-1]
    assert main(["prove", str(file), "--did", "fame"]) == 0
    assert main(["prove", str(file), "--did", "fane"]) == 1
    assert "Did you mean 'fame'?" in capsys.readouterr().err


def test_much_to_buy_and_sell_is_still_decided():
    gems = [f"gem-{n}" for n in range(8)]
    rest = "[people.ann]\nbuys = true\nsells = { key = 40, hat = 7, pipe = 3 }\n"
    rest += "".join(f"[items.{id}]\n" for id in ("key", "hat", "pipe"))
    rest += "".join(f"[items.{id}]\nvalue = {5 + n}\nslots = 0\n" for n, id in enumerate(gems))
    start = f'people = ["ann"]\nitems = {gems}\n' + gated("has('key')")
    winnable, causes, exhaustive = verdict(dungeon(start, rest), 200_000)
    assert (winnable, exhaustive) == (True, True)
    assert [cause for cause in causes if cause.startswith("'buy")]


def test_the_plan_does_not_double_back():
    start = 'exits.north = "hall"\nitems = ["rope"]'
    rest = '[rooms.hall]\nitems = ["gem"]\nexits.north = "top"\n[items.gem]\n[rooms.top]\n'
    steps = plan(adventure(dungeon(start, rest + gated("has('gem') and has('rope')"))))
    assert [step.order[0] for step in steps] == ["take", "go", "take", "go", "act"]


def noisy(dials=6):
    """Clocks and dials that all bear on the win, and nine commands in, a well to lose a coin in."""
    parts = [
        "[items.coin]\n[items.rod]\n[vars]",
        *(f"v{n} = 0\nb{n} = false" for n in range(dials)),
    ]
    for n in range(dials):
        turn = f'{{ set = "v{n}", to = "(v{n} + 1) % 5" }}'
        flip = f'{{ set = "b{n}", to = "not b{n}" }}'
        parts.append(f"[clocks.c{n}]\nsegments = {3 + n}\nevery = {6 + n % 3 * 6}\nrepeats = true")
        parts.append(f"full = [{turn}, {flip}]\n[rooms.r{n}]\nlit = true\nsafe = true")
        parts.append(f"actions.turn.do = [{turn}]\nactions.flip.do = [{flip}]")
        parts.append(f'exits.north = "r{n + 1}"' if n + 1 < dials else "")
        parts.append({1: 'items = ["coin"]', 3: 'items = ["rod"]'}.get(n, ""))
    parts.append('actions.wish = { when = "has(\'rod\')", do = [{ take = "coin" }] }')
    lucky = " or ".join(f"(b{n} and v{n} == 2)" for n in range(dials))
    return dungeon(
        'exits.north = "r0"', "\n".join(parts) + "\n" + gated(f"has('coin') and ({lucky})")
    )


def test_a_near_dead_end_is_found_among_clocks_and_dials_and_the_noise_is_named():
    progress = []
    proof = prove(world(noisy()), 60_000, progress=lambda so_far: progress.append(so_far.work))
    assert [(end.cause, len(end.run.lines)) for end in proof.dead_ends] == [("'wish' in r5", 9)]
    assert not proof.exhaustive
    assert "the clock 'c" in proof.why[0] and "(test.toml:" in proof.why[0]
    assert len(progress) > 10 and progress == sorted(progress)


def test_so_is_one_that_takes_a_counter_to_an_exact_value():
    jams = 'exits.north = { to = "r0", when = "pulls < 9" }\nactions.pull.do = [{ add = "pulls" }]'
    toml = noisy().replace('exits.north = "r0"', jams).replace("[vars]", "[vars]\npulls = 0")
    ends = {end.cause: len(end.run.lines) for end in prove(world(toml), 60_000).dead_ends}
    assert ends["'pull' in start"] == 9


def test_a_search_stops_at_its_limit_on_memory(monkeypatch):
    monkeypatch.setattr(budget, "MOST_KEPT", 3_000)
    proof = prove(world(noisy()), 10**9)
    assert "limit on memory" in proof.why[-1]


@pytest.mark.parametrize("lock", ['key = "key-N"', 'when = "lever_N"'])
def test_work_grows_in_step_with_a_corridor(lock):
    def work(rooms):
        parts = ["[vars]", *(f"lever_{n} = false" for n in range(rooms))]
        for n in range(rooms):
            parts.append(
                f'[items.key-{n}]\nslots = 0\n[rooms.r{n}]\nlit = true\nitems = ["key-{n}"]'
            )
            parts.append(f'actions.pull.do = [{{ set = "lever_{n}" }}]')
            parts.append(f'exits.north = {{ to = "r{n + 1}", {lock.replace("N", str(n))} }}')
        parts.append(f"[rooms.r{rooms}]\nenter = {WIN}")
        proof = prove(world(dungeon('exits.north = "r0"', "\n".join(parts))))
        assert (proof.winnable, proof.dead_ends, proof.exhaustive) == SOUND
        return proof.work

    assert work(100) <= 15 * work(10)


def test_a_trigger_on_dropping_does_not_bring_in_all_that_a_supply_could_become():
    start = 'on.drop = [{ set = "level", to = false }]\nactions.trim.do = [{ set = "level" }]\n'
    assert verdict(dungeon(start + gated("level"), "[vars]\nlevel = false"), 5_000) == SOUND


def test_a_standard_treasure_that_finds_things_is_not_counted_on():
    start = 'items = ["dowsers-pendulum"]\nexits.up = { to = "loft", hidden = true }'
    steps = plan(adventure(dungeon(start, f"[rooms.loft]\nenter = {WIN}")))
    assert [step.order[0] for step in steps] == ["search", "go"]


def test_a_deadline_that_effects_also_wind_adds_nothing_to_the_search():
    def work(segments):
        text = dungeon(
            gated("has('gem')")
            + 'exits.north = "a"\nactions.dally.do = [{ tick = "dusk" }]\n'
            + 'actions.hurry.do = [{ tick = "dusk", by = -1 }]',
            '[rooms.a]\nlit = true\nexits.north = "b"\non.round = [{ tick = "flood" }]\n'
            '[rooms.b]\nlit = true\nitems = ["gem"]\n[items.gem]\n[endings.late]\n'
            '[clocks.flood]\nfull = [{ move = "start" }, { reset = "flood" }]\n'
            f'[clocks.dusk]\nsegments = {segments}\nevery = 12\nfull = [{{ end = "late" }}]',
        )
        proof = prove(world(text), 20_000)
        assert [end.cause for end in proof.dead_ends] == ["Letting time run short"]
        assert proof.exhaustive
        return proof.work

    assert work(40) < 3 * work(10)


def test_a_far_chute_into_rooms_that_a_key_also_opens_is_a_dead_end():
    cellars = "".join(f'[rooms.c{n}]\nexits.east = "c{n + 1}"\n' for n in range(12))
    text = dungeon(
        gated("has('gem')")
        + 'exits.north = { to = "vault", key = "key" }\nexits.east = "c0"\n'
        + 'actions.riddle = { once = true, do = [{ give = "key" }] }',
        f'{cellars}[rooms.c12]\nexits.down = {{ to = "vault", one_way = true }}\n'
        '[rooms.vault]\nitems = ["gem"]\n[items.gem]\n[items.key]',
    )
    assert verdict(text, 4_000) == (True, ["Going down from c12"], True)


def test_a_search_that_stops_short_blames_the_count_and_not_what_is_carried():
    keys = "abcd"
    text = dungeon(
        gated(" and ".join(f"has('{key}')" for key in keys))
        + f'items = {list(keys)}\nexits.north = "cistern"',
        '[vars]\nwater = 0\n[endings.drowned]\n[rooms.cistern]\nexits.north = "ledge"\n'
        'on.round = [{ add = "water" }, { when = "water >= 60", end = "drowned" }]\n'
        "[rooms.ledge]\n" + "".join(f"[items.{key}]\n" for key in keys),
    )
    proof = prove(world(text), 3_000)
    assert not proof.exhaustive
    assert "the var 'water'" in proof.why[0]
    assert "the item" not in proof.why[0]


def test_a_way_to_give_up_hides_no_dead_end_from_one_who_asks(tmp_path, capsys):
    start = gated("has('key')") + 'items = ["key"]\nactions.home.do = [{ end = "home" }]\n'
    start += 'features.well.takes.key = "Splash."'
    text = dungeon(start, "[items.key]\n[endings.home]\nwin = true\nlesser = true")
    (file := tmp_path / "test.toml").write_text(text, encoding="utf-8")
    for flags, found in (([], 0), (["--no-lesser"], 1)):
        assert main(["prove", str(file), "--json", *flags]) == 0
        assert len(json.loads(capsys.readouterr().out)["dead_ends"]) == found


def halls(count=12):
    return "".join(f'[rooms.h{n}]\nlit = true\nexits.east = "h{n + 1}"\n' for n in range(count))


def test_what_no_win_has_need_of_is_not_followed():
    gems = [f"gem-{n}" for n in range(6)]
    rest = "[people.ann]\nbuys = true\nsells = { key = 40, hat = 7 }\n[items.key]\n[items.hat]\n"
    rest += "".join(f"[items.{id}]\nvalue = {5 + n}\nslots = 0\n" for n, id in enumerate(gems))
    start = f'people = ["ann"]\nitems = {gems}\nactions.pull.do = [{{ set = "up" }}]\n'
    start += 'actions.dice = { when = "ivory > 3", do = [{ ivory = "d6 - 4" }] }\n'
    text = dungeon(start + gated("up or has('key')"), rest + "[vars]\nup = false")
    assert verdict(text, 2_000) == SOUND


def test_a_curse_is_forgotten_once_it_is_lifted():
    rest = '[items.ring]\non.drop = [{ when = "not loose", refuse = "No." }]\n'
    rest += 'takes.soap = { kept = true, do = [{ set = "loose" }] }\n[items.soap]\n'
    rest += f"[vars]\nloose = false\n{halls()}[rooms.h12]\nitems = ['ring']\n"
    rest += f"[rooms.out]\n{gated('true')}"
    start = 'items = ["soap"]\nexits.east = "h0"\n'
    start += "exits.west = { to = 'out', when = \"loose or not has('ring')\" }"
    winnable, causes, exhaustive = verdict(dungeon(start, rest), 4_000)
    assert (winnable, exhaustive) == (True, True)
    assert [cause.split()[0] for cause in causes] == ["'take"]


def test_a_deed_that_can_be_done_anywhere_is_tried_on_both_sides_of_the_door_it_locks():
    rest = '[rooms.cell]\nlit = true\n[actions.clap]\ndo = [{ lock = "start.north" }]'
    text = dungeon(gated("true") + 'exits.north = "cell"', rest)
    assert verdict(text) == (True, ["'clap' in cell"], True)


def test_a_step_out_is_fatal_if_the_step_back_locks_a_door_for_good():
    start = gated("has('gem')") + 'items = ["gem", "gem"]\nexits.west = "yard"\n'
    start += 'exits.east = { to = "den", key = "gem" }\nenter = [{ lock = "start.east" }]\n'
    start += 'actions.chant = { once = true, do = [{ unlock = "start.east" }] }'
    text = dungeon(start, "[rooms.yard]\nlit = true\n[rooms.den]\nlit = true\n[items.gem]")
    assert [cause for cause in verdict(text)[1] if cause.startswith("Going west from start")]


def test_a_thing_may_be_dropped_where_it_can_never_be_picked_up():
    start = gated("has('gem')") + 'exits.north = "mine"\non.take = [{ refuse = "No." }]'
    text = dungeon(start, '[rooms.mine]\nlit = true\nitems = ["gem"]\n[items.gem]')
    assert verdict(text) == (True, ["'drop gem' in start"], True)


def test_a_room_can_refuse_a_hero_whom_its_trap_did_not_make_roll():
    rest = '[traps.bell]\ndo = [{ ivory = 1 }]\n[rooms.hall]\non.enter = [{ refuse = "No." }]\n'
    text = dungeon('exits.north = { to = "hall", trap = "bell" }', rest + gated("true"))
    assert verdict(text)[0] is False


def test_an_enemys_trigger_makes_no_fight_matter_where_it_cannot_be():
    dens = "".join(
        f'[rooms.d{n}]\nenemies = "wolf"\nexits.west = "d{n - 1}"\n' for n in range(1, 9)
    )
    text = dungeon(
        gated("has('key')") + 'items = ["key"]\nexits.east = "d0"',
        f'[rooms.d0]\nenemies = "imp"\n{dens}[items.key]\n'
        '[enemies.imp]\non.fight_start = [{ steal = "key" }]',
    )
    assert verdict(text, 2_000) == SOUND


TIDE = """[vars]\nhigh = false\n[clocks.tide]\nevery = 30\nrepeats = true
full = { set = "high", to = "not high" }\n"""


def test_a_tide_does_not_keep_fifty_rooms_from_being_decided(tmp_path):
    for name in ("salt-abbey", "fen-bestiary"):
        shutil.copytree(SAMPLES / name, tmp_path / name)
    (tmp_path / "salt-abbey" / "tide.toml").write_text(TIDE, encoding="utf-8")
    rooms = tmp_path / "salt-abbey" / "rooms.toml"
    gate = 'name = "abbey gate",'
    text = rooms.read_text(encoding="utf-8").replace(gate, f'{gate} when = "high",')
    rooms.write_text(text, encoding="utf-8")
    proof = prove(world(load_adventure(tmp_path / "salt-abbey")))
    assert (proof.winnable, proof.exhaustive) == (True, True)
    assert "wait" in proof.run.lines
    assert {end.room for end in proof.dead_ends} >= {"chandlery", "belfry", "sea-cave"}


def test_a_tide_is_followed_exactly_where_the_wait_for_it_is_fatal():
    cave = """[rooms.cave]\nexits.up = { to = "top", when = "high", one_way = true }
on.round = [{ tick = "air" }]
[clocks.air]\nsegments = 3\nfull = { end = "lost" }\n[endings.lost]"""
    rest = f"{TIDE}{cave}\n[rooms.top]\nactions.win.do = {WIN}"
    winnable, causes, _ = verdict(dungeon('exits.down = { to = "cave", one_way = true }', rest))
    assert winnable
    assert any(cause.startswith("Going down") for cause in causes)


def test_a_curse_on_light_that_has_not_fallen_costs_the_hero_no_torches():
    road = "".join(
        f'[rooms.r{n}]\nsafe = true\nexits.east = {{ to = "r{n + 1}", minutes = 60 }}\n'
        for n in range(12)
    )
    end = f'[rooms.r12]\nsafe = true\nfeatures.sign = {{ text = "Home.", do = {WIN} }}\n'
    curse = '[conditions.night]\non.light = { refuse = "It hurts." }\n'
    start = 'exits.east = "r0"\nactions.swear.do = { condition = "night" }'
    assert verdict(dungeon(start, road + end + curse))[0] is True


def test_a_deadline_that_an_effect_winds_back_does_not_hide_the_win():
    proof = prove(world(load_adventure(SAMPLES / "grand-meridian")), 80_000, dead_ends=False)
    assert (proof.winnable, proof.run.lines[-1]) == (True, "start clock")


def test_what_lifts_a_shutter_is_not_supposed_to_be_left_behind_it():
    exact = Puzzle.of(world(load_adventure(SAMPLES / "mother-well")))
    stowage, weight = Stowage(exact, Gains(exact).ways_back.landings), ("items", "weight")
    assert (stowage.most_left(weight, "dam"), stowage.most_left(weight, "scales")) == (1, inf)


def test_a_thing_that_once_clung_is_not_put_down_in_each_of_many_rooms_in_turn():
    halls = "".join(f'[rooms.h{n}]\nlit = true\nexits.north = "h{n + 1}"\n' for n in range(5))
    ring = '[items.ring]\non.drop = { when = "not free", refuse = "No." }\n[vars]\nfree = false\n'
    start = 'items = ["ring"]\nactions.pray.do = { set = "free" }\nexits.north = "h0"'
    last = "[rooms.h5]\nlit = true\n" + gated("free and not has('ring')")
    moves = Gains(Puzzle.of(world(dungeon(start, ring + halls + last)))).regions.moves_in
    assert [room for room in moves for m in moves[room] if m.order == ("drop", "ring")] == ["start"]


@pytest.mark.parametrize(("within", "exhaustive"), [("", True), ('items = ["gem"]', False)])
def test_a_room_where_no_light_can_be_made_matters_only_if_one_is_needed(within, exhaustive):
    gas = 'on.enter = { when = "light > 0", refuse = "Gas." }\non.light = { refuse = "No." }'
    start = 'exits.north = "gas"\n' + gated("has('gem') or visited('gas')")
    assert verdict(dungeon(start, f"[items.gem]\n[rooms.gas]\n{gas}\n{within}"))[2] == exhaustive
