import json
import random
import re

import jsonschema
import pytest
import tomli

from rushlight.cli import main
from rushlight.content.load import load_adventure
from rushlight.content.passages import link
from rushlight.workshop.check import check
from rushlight.workshop.importer.export import Kind
from rushlight.workshop.importer.notes import bare, relic, understand
from rushlight.workshop.prove import prove
from tabletop import world

STEPS = {"n": (0, -1), "s": (0, 1), "e": (1, 0), "w": (-1, 0)}


class Dungeon:
    """A small export. It begins as one small room, entered from the west."""

    def __init__(self, height=3):
        self.data = {"title": "Den of Tests", "story": "", "rects": [], "doors": [], "notes": []}
        self.room(1, -(height // 2), h=height).door(0, 0, "e", Kind.ENTRANCE)

    def room(self, x, y, w=3, h=3, note="", **flags):
        self.data["rects"].append({"x": x, "y": y, "w": w, "h": h, **flags})
        if note:
            self.data["notes"].append({"text": note, "pos": {"x": x + w / 2, "y": y + h / 2}})
        return self

    def door(self, x, y, way, kind=Kind.DOOR):
        step = dict(zip("xy", STEPS[way], strict=True))
        self.data["doors"].append({"x": x, "y": y, "dir": step, "type": int(kind)})
        return self.room(x, y, 1, 1)


@pytest.fixture
def run(tmp_path):
    def run(source, *options, out="out"):
        if isinstance(source, Dungeon):
            source = json.dumps(source.data).encode()
        (tmp_path / "export.json").write_bytes(source)
        return main(
            ["import", str(tmp_path / "export.json"), "--out", str(tmp_path / out), *options]
        )

    return run


@pytest.fixture
def imported(run, tmp_path):
    def imported(source, *options, out="out"):
        assert run(source, *options, out=out) == 0
        assert check(tmp_path / out) == []
        adventure = load_adventure(tmp_path / out)
        assert within_reach(adventure) == set(adventure.rooms)
        return adventure

    return imported


def within_reach(adventure):
    """The rooms open to a hero who takes everything and improvises nothing."""
    ways = link(adventure.rooms)
    reached, held, unlocked = {"outside"}, set(), set()
    for _ in range(2 * len(ways)):
        for room in [adventure.rooms[id] for id in reached]:
            held.update(room.items, room.hidden_items, *(f.items for f in room.features.values()))
            topics = [t for id in room.people for t in adventure.people[id].topics.values()]
            for effect in (e for action in [*room.actions.values(), *topics] for e in action.do):
                held.add(getattr(effect, "give", ""))
                if side := getattr(effect, "unlock", ""):
                    near, direction = side.split(".")
                    unlocked.add(ways[near][direction].passage)
            for way in ways[room.id].values():
                if not way.locked or way.passage in unlocked or (way.keys and held >= {*way.keys}):
                    reached.add(way.to)
    return reached


def walk(adventure, *directions):
    """The last way taken, going from the first room inside."""
    ways = link(adventure.rooms)
    way = ways["outside"]["east"]
    for direction in directions:
        way = ways[way.to][direction]
    return way


def room_at(adventure, *directions):
    return adventure.rooms[walk(adventure, *directions).to]


def files_in(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def vault():
    """Two keys, one behind a secret door, and the prize behind the great door."""
    return (
        Dungeon()
        .door(2, -2, "n")
        .room(1, -5, note="A painted chest holds a copper key and some gold.")
        .door(2, 2, "s", Kind.SECRET)
        .room(1, 3, note="A copper key locked in a rusty safe.")
        .door(4, 0, "e", Kind.ARCH)
        .room(5, -1, note="A green bronze gate with two keyholes to the east.")
        .door(8, 0, "e", Kind.GREAT)
        .room(9, -1, ending=True)
    )


def maze(seed):
    """Rooms on a grid, joined by doors of any kind, with loops."""
    dice = random.Random(seed)
    dungeon, cells, joined = Dungeon(), [(0, 0)], set()
    notes = ["", "", "A crate with a key.", "A key under a rug.", "A tinker. Wants company."]
    notes += ["A door with a keyhole to the north.", "A thug, lying in ambush."]
    for _ in range(40):
        (x, y), way = dice.choice(cells), dice.choice("nsew")
        dx, dy = STEPS[way]
        there = x + dx, y + dy
        if there[0] < 0 or frozenset({(x, y), there}) in joined:
            continue
        joined.add(frozenset({(x, y), there}))
        dungeon.door(2 + 4 * x + 2 * dx, 4 * y + 2 * dy, way, dice.choice(list(Kind)))
        if there not in cells:
            cells.append(there)
            dungeon.room(1 + 4 * there[0], 4 * there[1] - 1, note=dice.choice(notes))
    return dungeon


def test_the_great_door_needs_every_key_and_guards_the_prize(imported):
    adventure = imported(vault())
    great = walk(adventure, "east", "east")
    assert (great.name, len(great.keys), great.improvise) == ("green bronze gate", 2, False)
    assert len({adventure.items[key].name for key in great.keys}) == 2
    assert room_at(adventure, "north").features["painted-chest"].items[0] in great.keys
    [crack] = room_at(adventure, "south").actions.values()
    assert crack.do[0].give in great.keys

    leave = adventure.rooms["outside"].actions["leave"]
    assert leave.when.text == f"has('{adventure.rooms[great.to].items[0]}')"
    assert adventure.endings[leave.do[0].end].win


def test_a_secret_door_has_a_tell_and_is_plain_from_behind(imported):
    adventure = imported(vault())
    assert walk(adventure, "south").exit.hidden
    assert "south wall" in room_at(adventure).text[0].text
    assert not walk(adventure, "south", "north").exit.hidden


def test_a_key_behind_the_great_door_does_not_lock_it(imported, capsys):
    dungeon = Dungeon().door(4, 0, "e").room(5, -1, note="A door with a keyhole to the east.")
    dungeon.door(8, 0, "e", Kind.GREAT).room(9, -1, note="A box with a key.", ending=True)
    assert not walk(imported(dungeon), "east", "east").locked
    assert "no key lies on this side" in capsys.readouterr().err


def test_corridors_fold_into_passages_and_dead_ends_go(imported):
    dungeon = Dungeon().door(4, 0, "e", Kind.OPEN).room(5, 0, 4, 1)
    dungeon.door(8, 1, "s", Kind.OPEN).room(8, 2, 1, 2).door(8, 4, "s").room(7, 5)
    dungeon.door(6, -1, "n", Kind.OPEN).room(6, -4, 1, 3)
    adventure = imported(dungeon)
    assert len(adventure.rooms) == 3
    assert walk(adventure, "southeast").name == "door"


@pytest.mark.parametrize("doors", [3, 14])
def test_every_door_in_one_wall_gets_an_exit(imported, doors):
    dungeon = Dungeon(height=4 * doors)
    for n in range(doors):
        y = 4 * n - 2 * doors
        dungeon.door(4, y + 1, "e").room(5, y)
    adventure = imported(dungeon)
    ways = link(adventure.rooms)
    hall = walk(adventure).to
    assert len({way.to for way in ways[hall].values()}) == doors + 1
    assert all(ways[room] for room in adventure.rooms)
    if doors == 3:
        assert set(ways[hall]) == {"west", "northeast", "east", "southeast"}


def test_a_portcullis_on_the_only_way_can_be_heaved_up(imported):
    adventure = imported(Dungeon().door(4, 0, "e", Kind.PORTCULLIS).room(5, -1))
    [heave] = room_at(adventure).actions.values()
    assert walk(adventure, "east").locked
    assert (heave.approach, heave.do[0].unlock) == ("force", f"{walk(adventure).to}.east")


def test_a_steel_door_round_the_great_door_opens_only_from_behind(imported):
    dungeon = vault().door(10, -2, "n").room(9, -5).door(8, -4, "w", Kind.OPEN)
    adventure = imported(dungeon.room(5, -4, 3, 1).door(4, -4, "w", Kind.STEEL))
    assert walk(adventure, "north", "east").locked
    assert not room_at(adventure, "north").actions
    [unbar] = room_at(adventure, "east", "east", "north").actions.values()
    assert unbar.phrase == "unbar west steel door"


def test_rear_entrances_and_stairs_off_the_map_are_ways_to_win(imported):
    dungeon = Dungeon().door(4, 0, "e").room(5, -1, ending=True)
    adventure = imported(dungeon.door(6, -2, "s", Kind.ENTRANCE).door(8, 0, "e", Kind.DESCENT))
    ways_out = room_at(adventure, "east").actions.values()
    assert {action.do[0].end for action in ways_out} == {"daylight", "deeper"}


def test_shape_columns_and_water_reach_the_description(imported):
    dungeon = Dungeon().door(4, 0, "e").room(5, -2, 5, 5, rotunda=True)
    dungeon.data["columns"] = [{"x": 6.2, "y": y} for y in (-1, 0, 1)]
    dungeon.data["water"] = [{"x": 7, "y": 0}]
    text = room_at(imported(dungeon), "east").text[0].text.lower()
    assert "ten paces" in text and "three" in text
    assert any(word in text for word in ("water", "puddle", "drip"))


@pytest.mark.parametrize(
    "story",
    [
        "They say that a legendary harp Orrin lies within.",
        "It fell. Some say that Orrin, a legendary harp, is hidden here.",
    ],
)
def test_the_relic_in_the_story_is_the_prize(imported, story):
    dungeon = vault()
    dungeon.data["story"] = story
    adventure = imported(dungeon)
    assert adventure.rooms["outside"].actions["leave"].when.text == "has('orrin')"
    assert adventure.items["orrin"].aliases == ("harp",)


@pytest.mark.parametrize(
    ("story", "told"),
    [
        ("Ul-Vashé, a legendary chess piece, is still hidden here.", ("Ul-Vashé", "chess piece")),
        ("Reportedly Éorn, a legendary axe, is hidden here.", ("Éorn", "axe")),
        ("Word is that Eye of the Deep, a fabled gem, lies here.", ("Eye of the Deep", "gem")),
        ("A legendary looking glass Mirra is hidden here.", ("Mirra", "looking glass")),
        ("The legendary Horn of Dusk is hidden here.", ("Horn of Dusk", "")),
        ("They say a legendary sword is hidden here.", ("", "sword")),
        ("Gorm, a legendary wizard, is buried here.", None),
        ("The hall of Gorm is overrun with owls.", None),
    ],
)
def test_relics_are_found_however_they_are_named(story, told):
    assert relic(story) == told


def test_a_note_that_is_not_understood_is_kept_whole_and_listed(imported, capsys):
    note = "The floor tilts here. Whoever runs will slide into the {east} wall."
    room = room_at(imported(Dungeon().door(4, 0, "e").room(5, -1, note=note)), "east")
    assert note in room.text[0].text
    assert not room.features and not room.people
    assert f"rooms.{room.id}: {note}" in capsys.readouterr().err


@pytest.mark.parametrize("note", ["A key in an oak coffin.", "A key under smashed furniture."])
def test_loot_is_in_what_holds_it(imported, note):
    room = room_at(imported(Dungeon().door(4, 0, "e").room(5, -1, note=note)), "east")
    assert [feature.items for feature in room.features.values()] == [("door-key",)]
    assert "door-key" not in (*room.items, *room.hidden_items)


@pytest.mark.parametrize("corridor", [False, True])
@pytest.mark.parametrize("way", "ew")
def test_a_portcullis_is_winched_from_the_side_that_it_points_to(imported, way, corridor):
    x = 8 if corridor else 5
    dungeon = Dungeon().door(4, 0, way, Kind.PORTCULLIS).room(x, -1)
    if corridor:
        dungeon.room(5, 0, 2, 1).door(7, 0, "e", Kind.OPEN)
    dungeon.door(2, 2, "s").room(1, 3, x + 2, 3).door(x + 1, 2, "n")
    adventure = imported(dungeon)
    west, east = room_at(adventure), room_at(adventure, "east")
    lever, barred = (east, west) if way == "e" else (west, east)
    assert [id for id in lever.actions if id.startswith("winch")]
    assert not [id for id in barred.actions if id.startswith(("winch", "lift"))]


@pytest.mark.parametrize("options", [(), ("--stock",)], ids=["bare", "stocked"])
def test_an_import_can_be_won_and_has_no_dead_end(imported, options):
    dungeon = vault().door(10, -2, "n").room(9, -5).door(8, -4, "e", Kind.PORTCULLIS)
    proof = prove(world(imported(dungeon.room(5, -4, 3, 1).door(4, -4, "w"), *options)))
    assert (proof.winnable, proof.dead_ends, proof.exhaustive) == (True, [], True)


@pytest.mark.parametrize(
    ("note", "sort", "subject", "loot"),
    [
        ("A red crate containing rope, a key and gems.", "container", "red crate", "rope|key|gems"),
        ("A tin key in a small basket.", "container", "small basket", "tin key"),
        ("A weird, humming object in a curio case.", "container", "curio case", "weird object"),
        (
            "A key in a magically locked display case.",
            "locked",
            "magically locked display case",
            "key",
        ),
        ("A heap of rags conceals a ring.", "hidden", "heap of rags", "ring"),
        ("A key at the bottom of a well.", "hidden", "well", "key"),
        ("Remains of an elf, a key in her hands.", "display", "remains of an elf", "key"),
        ("A dying scout, a map among her belongings.", "dying", "dying scout", "map"),
        ("A wand on an altar.", "display", "altar", "wand"),
        ("A sad ogre, chained in a corner.", "person", "sad ogre", ""),
        ("A rear entrance into the den. A monk. Is lost.", "person", "monk", ""),
        ("A writing on the wall: TURN BACK", "sight", "writing", ""),
        ("A fountain, sings when a coin is dropped in.", "sight", "fountain", ""),
        ("Somebody nailed a key up here", "prose", "", "key"),
        ("A dented trunk with a key.", "container", "dented trunk", "key"),
        ("Arrows in a tall locker.", "container", "tall locker", "arrows"),
        ("A key in a hollow log.", "container", "hollow log", "key"),
        ("A ring and gems under a bed.", "cover", "bed", "ring|gems"),
        ("A strange, warm scale mail on a plinth.", "display", "plinth", "strange scale mail"),
        (
            "The small room is filled with red mist. It sings when breathed.",
            "sight",
            "red mist",
            "",
        ),
        ("A boy, keen to help.", "person", "boy", ""),
        ("A lamplighter, badly wounded.", "person", "lamplighter", ""),
        ("A thief, picking at a lock in a chest.", "person", "thief", ""),
        ("Here is a cooper. Wants a word.", "person", "cooper", ""),
        ("A mosaic of a moth pattern on the floor", "sight", "mosaic of a moth pattern", ""),
        ("A table, overturned long ago.", "prose", "", ""),
        ("A cold draught. Nothing else moves.", "prose", "", ""),
        ("Warning: the bridge is out", "prose", "", ""),
    ],
)
def test_notes_are_understood(note, sort, subject, loot):
    meaning = understand(note)
    assert (meaning.sort, meaning.subject and bare(meaning.subject)) == (sort, subject)
    assert "|".join(map(bare, meaning.loot)) == loot


def test_weapons_cut_and_standard_gear_is_not_defined_again(imported):
    note = "A chest holds a scimitar of frost, lockpicks and arrows."
    adventure = imported(Dungeon().door(4, 0, "e").room(5, -1, note=note))
    assert "lockpicks" in room_at(adventure, "east").features["chest"].items
    assert "lockpicks" not in adventure.items
    assert adventure.items["scimitar-of-frost"].damage == "sword"
    assert adventure.items["arrows"].some() == "arrows"


def test_braces_stay_text(imported):
    dungeon = Dungeon()
    notes = ["A {red} chest holds a {1+1} cup.", "A {x} monk. Wants }.", "A {a} locked in a safe."]
    for n, note in enumerate([*notes, "A sign: {hero}", "A {b} door with a keyhole to the east."]):
        dungeon.door(4 + 4 * n, 0, "e").room(5 + 4 * n, -1, note=note)
    dungeon.data |= {"title": "{Den}", "story": "{ivory} A legendary {c} harp is hidden here."}
    adventure = imported(dungeon, "--stock")
    assert adventure.adventure.format == 2
    assert adventure.adventure.intro.startswith("{ivory} A")
    everything = repr(adventure)
    assert "{hero}" in everything and "{red} chest" in everything
    assert not re.search(r"\{\{\w", everything)


def test_odd_text_stays_text(imported):
    dungeon = Dungeon().door(4, 0, "e").room(5, -1, note='"""\\ 测试\x1b[0m')
    dungeon.data |= {"title": "../测试 \x07", "story": 'Ends in \\ and """'}
    adventure = imported(dungeon)
    assert (adventure.id, adventure.title) == ("dungeon", "../测试")
    assert adventure.adventure.intro.startswith('Ends in \\ and """\n')


def test_stock_follows_the_seed_and_leaves_the_rooms_alone(imported, tmp_path):
    plain = imported(maze(3), out="plain")
    first = imported(maze(3), "--stock", "--seed", "7", out="first")
    imported(maze(3), "--stock", "--seed", "7", out="again")
    imported(maze(3), "--stock", "--seed", "8", out="other")
    assert files_in(tmp_path / "first") == files_in(tmp_path / "again")
    assert files_in(tmp_path / "first") != files_in(tmp_path / "other")
    assert list(first.rooms) == list(plain.rooms)
    assert first.traps and not plain.traps
    assert len(first.event_lists["dungeon"].events) == 6
    assert sum(len(room.enemies) for room in first.rooms.values()) > sum(
        len(room.enemies) for room in plain.rooms.values()
    )


@pytest.mark.parametrize("seed", range(20))
def test_any_plan_passes_check_with_distinct_names_and_enough_light(imported, seed):
    rooms = imported(maze(seed), "--stock").rooms.values()
    assert len({room.name for room in rooms}) == len(rooms)
    assert sum(room.items.count("torch") for room in rooms) * 4 >= len(rooms)


def test_each_file_points_to_a_schema_that_accepts_it(imported, tmp_path):
    imported(vault(), "--stock")
    for path in (tmp_path / "out").glob("*.toml"):
        text = path.read_text(encoding="utf-8")
        schema = path.parent / text.splitlines()[0].removeprefix("#:schema ")
        jsonschema.Draft202012Validator(json.loads(schema.read_bytes())).validate(tomli.loads(text))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
def test_any_common_encoding_reads_the_same(imported, encoding):
    text = json.dumps({**vault().data, "title": "Café"}, ensure_ascii=False, indent=1)
    assert imported(text.replace("\n", "\r\n").encode(encoding)).title == "Café"


@pytest.mark.parametrize(
    ("source", "said"),
    [
        (b"", "This file is empty"),
        (b"\x89PNG\r\n", "export.json:1:1: This is not JSON"),
        (b'{"rects": [\n{"x": 1,', "export.json:2:9: This is not JSON"),
        (b"[" * 100_000, "nested too deeply"),
        (b"```json\n{}\n```", "code fence"),
        (b"[1, 2]", "not a One Page Dungeon export"),
        (b'{"type": "FeatureCollection"}', "not a One Page Dungeon export"),
        (b'{"rects": [], "doors": []}', "no rooms"),
        (b'{"rects": [{"x": 0, "y": 0, "w": "wide", "h": 1}], "doors": []}', "`rects[0].w`"),
        (b'{"rects": [], "doors": [{"x": 0, "y": 0, "dir": {"x": 0, "y": 0}}]}', "`doors[0]`"),
        (b'{"rects": [{"x": 0, "y": 0, "w": 99999, "h": 99999}], "doors": []}', "limit"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_other_files_are_refused_by_cause_and_nothing_is_written(
    run, source, said, tmp_path, capsys
):
    assert run(source) == 1
    assert said in capsys.readouterr().err
    assert not (tmp_path / "out").exists()


def test_what_cannot_be_placed_is_reported(imported, capsys):
    dungeon = Dungeon().room(20, 20).door(2, 2, "s").door(4, 0, "e", 42).room(5, -1)
    assert len(imported(dungeon).rooms) == 3
    said = capsys.readouterr().err
    assert "1 room that no door leads to" in said
    assert "(2, 2), which does not join two rooms" in said
    assert "type 42 is unknown" in said


def test_a_folder_in_use_is_left_alone(run, tmp_path, capsys):
    (tmp_path / "out").mkdir()
    (tmp_path / "out" / "rooms.toml").write_bytes(b"mine")
    assert run(vault()) == 1
    assert "already has files" in capsys.readouterr().err
    assert files_in(tmp_path / "out") == {"rooms.toml": b"mine"}
