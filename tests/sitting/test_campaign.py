"""A hero's career: town, deeds, rumours, foes, bones, retiring and the roll."""

import shutil
from datetime import date
from pathlib import Path

import pytest
from msgspec import structs

from content.samples import read
from rushlight.content.load import load_pack
from rushlight.content.towns import read_town, todays_town
from rushlight.game.kernel.crawl import Settings
from rushlight.journal.memory import MemoryStore
from rushlight.journal.recording import Recording
from rushlight.journal.records import Chapter
from rushlight.journal.verifying import verify
from rushlight.play.game import Game
from rushlight.sitting import Sitting
from rushlight.sitting.destinations import destination
from rushlight.sitting.menu import Menu, Resume
from rushlight.sitting.onward import career_after
from rushlight.sitting.roll import roll, unfound_bones
from rushlight.sitting.rumours import depths, rumours
from rushlight.workshop.story import story_text
from tabletop import world

RULES = ("core", "blades", "d20")
TOWN = read_town(tuple(todays_town().items()))
RELEASED = Path(__file__).parents[1] / "released" / "winners"
HALL = """
[adventure]
format = 2
id = "{id}"
start = "start"

[rooms.start]
text = "A bare hall."
lit = true
safe = true
actions.win.do = [{{ end = "won" }}]
actions.retreat.do = [{{ end = "out" }}]
actions.die.do = [{{ end = "death" }}]
actions.loot.do = [{{ ivory = 5000 }}, {{ give = "star" }}, {{ give = "cup", count = 2 }}]
actions.rescue.do = [{{ deed = "rescue" }}]
actions.boast = {{ when = "did('rescue')", text = "They cheer." }}
actions.startle.do = [{{ spawn = "imp" }}, {{ escape = true }}]

[rooms.lair]
enemies = {lair}

[items.star]
damage = "sword"
value = 90

[items.cup]
value = 7

[enemies.imp]
drops = ["cup"]

[enemies.queen]
tags = ["master"]

[deeds]
rescue = "Rescued somebody."

[endings]
won.win = true
out = {{ win = true, lesser = true }}
death.name = "Gone"
"""


def hall(id="hall", lair="[]"):
    return read(HALL.format(id=id, lair=lair)).sound()


def halls(career):
    return [destination(hall(f"hall-{len(career.past)}"))]


def play(sitting, *lines):
    for line in lines:
        assert sitting.send(line).error is None, line
    return sitting


def hero(*lines, rules="core", store=None, places=halls, name="Ada", adventure=None):
    game = Game(world(adventure or hall(), rules), Settings("1", quick=True, name=name))
    return play(Sitting.start(game, store or MemoryStore(), places), *lines)


def state(sitting):
    return sitting.run.game.crawl.state


def commands(sitting):
    return [choice.command for choice in sitting.frame.choices]


def test_a_deed_is_known_to_later_adventures_alone():
    sitting = hero("rescue")
    assert "boast" not in commands(sitting)
    for _ in range(2):
        assert "boast" in commands(play(sitting, "win", "onward", "depart"))
    assert "boast" not in commands(hero("win", "onward", "depart"))


def test_hester_knows_her_rescuer_and_nobody_else():
    def gifts(id):
        sitting = hero("win", "onward", "talk to hester", adventure=hall(id))
        return "take the parcel" in commands(sitting)

    assert (gifts("the-chandlers-cellar"), gifts("hall")) == (True, False)


@pytest.mark.parametrize("rules", RULES)
def test_every_comfort_can_be_bought_and_lasts(rules):
    sitting = hero("loot", "win", "onward", "go to hall", rules=rules)
    comforts = [s for s in TOWN.quarters["hall"].services.values() if "for good" in s.label]
    before, purse = set(state(sitting).abilities), state(sitting).ivory
    play(sitting, *(service.phrase for service in comforts))
    assert purse - state(sitting).ivory == sum(service.price for service in comforts)
    play(sitting, "depart", "win", "onward")
    gained = set(state(sitting).abilities) - before
    assert len(gained) == len(comforts)
    numbers = load_pack(rules).numbers
    for ability in map(TOWN.abilities.get, gained):
        assert ability.helps or numbers.keys() & ability.bends.keys(), ability.id


@pytest.mark.parametrize("rules", RULES)
def test_all_that_carousing_can_bring_plays_and_travels(rules):
    sitting = hero("loot", "win", "onward", rules=rules)
    crawl = sitting.run.game.crawl
    for table in TOWN.tables.values():
        for row in (*table.rows, *table.rows):
            crawl.run(row.do)
    crawl.state.commit()
    play(sitting, "depart")
    assert {f"hero.{id}" for id in TOWN.conditions} <= set(state(sitting).conditions)
    assert "in-debt" in career_after(play(sitting, "win").run).hero.deeds


def test_a_night_out_is_once_a_visit_and_can_be_undone():
    sitting = hero("loot", "win", "onward", "go to the inn")
    before = sitting.frame.status
    assert "make a night of it" not in commands(play(sitting, "carouse"))
    assert sitting.frame.status != before
    assert sitting.send("undo").status == before


@pytest.mark.parametrize("rules", RULES)
def test_the_square_is_short_and_enter_alone_leaves_it_for_somewhere_new(rules):
    game = Game(world(hall("the-chandlers-cellar"), rules), Settings("1", quick=True))
    sitting = play(Sitting.start(game, MemoryStore()), "loot", "win", "onward", "sell treasure")
    assert not any("cup" in id for id in state(sitting).items)
    for _ in range(8):
        if sitting.frame.phase == "town":
            last = commands(sitting)
            sitting.send("")
    assert len([each for each in last if not each.startswith("choose")]) <= 11
    assert sitting.run.game.crawl.adventure.id == "the-drove-road"


def test_depth_rises_with_full_wins_to_ten_and_rumours_never_run_dry():
    career = career_after(hero("retreat").run)
    assert depths(career) == (1, 1, 2)
    ids = set()
    for wins in (1, 5, 9, 30):
        past = tuple(Chapter(f"a{n}", "A", "won", "a") for n in range(wins))
        later = structs.replace(career, past=past, seed=str(wins))
        assert depths(later)[0] == min(10, wins + 1)
        ids |= {place.id for place in rumours(later) if place.note}
    assert len(ids) == 12


@pytest.mark.parametrize(
    ("lair", "lines", "foe"), [("[]", ["startle"], "hall-imp"), ('["queen"]', [], "hall-queen")]
)
def test_a_foe_left_at_large_waits_in_a_rumour_until_it_is_slain(lair, lines, foe):
    sitting = hero(*lines, "win", "onward", "depart", "win", adventure=hall(lair=lair))
    place = rumours(career_after(sitting.run))[-1]
    assert any(foe in room.enemies for room in place.load().rooms.values())
    state(sitting).slain[foe] = 1
    assert career_after(sitting.run).hero.foe is None


def test_the_next_hero_finds_the_bones_and_gear_once():
    store = MemoryStore()
    hero("loot", "die", store=store, rules="blades").close()
    delve = Menu(store).send("delve").adventure.load()
    token = unfound_bones(store).id
    room, bones = next(
        (room, feature)
        for room in delve.rooms.values()
        for feature in room.features.values()
        if token in feature.items
    )
    game = Game(world(delve, "d20"), Settings("1", quick=True, name="Bo", writer=True))
    sitting = Sitting.start(game, store)
    play(sitting, "light torch", f"@go {room.id}", f"open {bones.id}", "take tag", "take star")
    assert {token, "hall-star"} <= set(state(sitting).items)
    assert unfound_bones(store) is None


def test_a_richer_hero_retires_better_and_the_roll_has_each_hero_once():
    store = MemoryStore()
    hero("win", "onward", "retire", store=store, name="Poor").close()
    hero("loot", "win", "onward", "depart", "win", "onward", "retire", store=store).close()
    hero("die", store=store, name="Dead").close()
    hero("win", store=store, name="Live").close()
    heroes = {each.name: each for each in roll(store)}
    assert len(roll(store)) == len(heroes) == 4
    retirements = [each.name for each in TOWN.retirements.values()]
    assert (heroes["Poor"].outcome, heroes["Ada"].outcome) == (retirements[0], retirements[-1])
    assert [each.name for each in heroes.values() if each.can_go_on] == ["Live"]
    menu = Menu(store)
    assert [menu.send(line) for line in ("roll", "live", "")][-1] == Resume(heroes["Live"].save)


def test_the_days_delve_follows_from_the_date():
    def chosen(day):
        game = Menu(MemoryStore(), today=lambda: date(2030, 1, day)).send("day")
        return game.adventure.id, game.seed

    assert chosen(1) == chosen(1) != chosen(2)


def test_a_stop_after_any_write_of_a_career_loses_nothing():
    store = MemoryStore()
    lines = ("loot", "rescue", "win", "onward", "buy wicks", "depart", "win", "onward")
    hero(*lines, store=store).close()
    stored = {}
    for done, (name, offset, data) in enumerate(store.unstored()):
        stored[name] = stored.get(name, b"")[:offset] + data
        reloaded = MemoryStore()
        for each in stored.items():
            reloaded.load(*each)
        sitting = play(Sitting.resume(name, reloaded, halls), *lines[done:])
        assert "plaited-wicks" in state(sitting).abilities
        assert (len(sitting.run.header.past), "rescue" in sitting.run.game.hero.deeds) == (2, True)


@pytest.mark.parametrize("rules", RULES)
def test_a_winner_from_the_first_release_joins_a_campaign(rules, tmp_path):
    save = shutil.copy(RELEASED / f"cellar-{rules}.jsonl", tmp_path)
    with Sitting.resume(save) as sitting:
        play(sitting, "onward", "talk to hester", "take the parcel", "back")
        rumour = commands(sitting)[-1]
        play(sitting, rumour, "journal")
        assert rumour.endswith(sitting.run.game.crawl.adventure.id)
        assert sitting.frame.status.room
    assert verify(sitting.run.path).differs is None


def test_a_career_exports_as_one_story_with_or_without_its_commands():
    store = MemoryStore()
    sitting = hero("rescue", "roll 2d6", "win", "onward", "depart", "boast", "win", store=store)
    first = sitting.run.header.past[0].save
    with Recording(sitting.run.path, store) as recording:
        whole = story_text(recording, ".md", career=True)
        alone = story_text(recording, ".md", career=True, alone=True)
        store.forget(first)
        assert first in story_text(recording, ".html", career=True)
    assert all(part in whole for part in ("» rescue", "» boast", "`["))
    assert (alone.count("A bare hall."), "They cheer." in alone) == (2, True)
    assert "»" not in alone
    assert "`[" not in alone


def test_turning_back_cannot_be_farmed_for_growth():
    before = state(hero()).stats["hero.max_stamina"]
    assert state(hero("retreat")).stats["hero.max_stamina"] == before
    assert state(hero("win")).stats["hero.max_stamina"] == before + 1
