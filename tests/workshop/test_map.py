import random
import re
import sys
from io import BytesIO, TextIOWrapper
from itertools import pairwise
from xml.etree import ElementTree

import pytest
from msgspec.structs import replace
from rich.cells import cell_len

from rushlight.cli import main
from rushlight.content.files import Files, bundled_adventures
from rushlight.content.load import load_adventure, read_adventure
from rushlight.workshop.maps import chart, draw_mermaid, draw_svg, draw_text
from rushlight.workshop.maps.floors import floor, levels
from rushlight.workshop.maps.layout import COMPASS
from rushlight.workshop.maps.lining import heading
from rushlight.workshop.maps.links import Link
from rushlight.workshop.maps.routes import centre

HEADER = 'adventure = { id = "test", start = "hall" }\n[rooms]\n'
KEEP = """
hall.exits.north = { to = "vault", key = "rope" }
hall.exits.east = { to = "pit", one_way = true }
hall.exits.west = { to = "shrine", hidden = true }
hall.exits.down = "cellar"
vault = {}
pit = {}
shrine = {}
cellar = {}
"""


def adventure(rooms):
    return read_adventure(Files({"test.toml": HEADER + rooms})).sound()


def drawings(seen):
    return draw_text(seen), draw_svg(seen), draw_mermaid(seen)


def corridor(length):
    names = ["hall", *(f"room-{n}" for n in range(1, length))]
    exits = "".join(f'{a}.exits.east = "{b}"\n' for a, b in pairwise(names))
    return adventure(f"{exits}{names[-1]} = {{}}")


def tangle(seed, size):
    """Exits with no regard for geometry."""
    dice = random.Random(seed)
    names = ["hall", *(f"r{n}" for n in range(1, size))]
    lines = []
    for name in names:
        for way in dice.sample([*COMPASS, "up", "down", "in", "ladder"], dice.randint(1, 3)):
            marks = dice.choice(["", "", ", one_way = true", ", hidden = true", ", locked = true"])
            lines.append(f'{name}.exits.{way} = {{ to = "{dice.choice(names)}"{marks} }}')
    return adventure("\n".join(lines))


def test_a_diagonal_passage_that_winds_is_explained_and_a_straight_one_is_not():
    winding = adventure('hall.exits = { west = "b", northeast = "b" }\nb = {}')
    assert "hall, northeast: to b" in draw_text(chart(winding))
    assert "northeast" not in draw_text(chart(adventure('hall.exits.northeast = "b"\nb = {}')))


def test_locks_secrets_one_way_passages_and_stairs_are_drawn_and_explained():
    assert draw_text(chart(adventure(KEEP))).splitlines() == [
        "          ┌──────┐",
        "          │vault │",
        "          └──┬───┘",
        "             │",
        "             #",
        "┌──────┐  ┌──┴───┐  ┌───┐",
        "│shrine├─S┤ hall ├─→┤pit│",
        "└──────┘  └──▼───┘  └───┘",
        "             │",
        "          ┌──▲───┐",
        "          │cellar│",
        "          └──────┘",
        "",
        "# locked   S secret   → one-way  ▲ up       ▼ down",
        "Start: hall",
        "hall, north: to vault, needs rope",
    ]


def test_mermaid_says_what_each_line_is():
    lines = [line.strip() for line in draw_mermaid(chart(adventure(KEEP))).splitlines()]
    assert lines[-4:] == [
        'r1 ===|"north, needs rope"| r2',
        'r1 -->|"east"| r3',
        'r1 -.-|"west, secret"| r4',
        'r1 ---|"down"| r5',
    ]


def test_the_svg_has_every_room_and_a_legend():
    svg = ElementTree.fromstring(draw_svg(chart(adventure(KEEP))))
    words = {text.text for text in svg.iter("{http://www.w3.org/2000/svg}text")}
    assert {"hall", "vault", "pit", "shrine", "cellar", "locked", "secret", "one-way"} <= words


def test_a_loop_with_uneven_sides_is_stretched_until_every_passage_is_straight():
    whole = chart(
        adventure("""
        hall.exits.east = "b"
        b.exits.east = "c"
        c.exits.south = "d"
        d.exits.west = "e"
        e.exits.north = "hall"
        """)
    )
    cells = {room: place.cell for room, place in whole.places.items()}
    assert cells == {"hall": (0, 0), "b": (1, 0), "c": (2, 0), "d": (2, 1), "e": (0, 1)}


def test_two_branches_that_want_one_cell_are_parted_without_bending():
    whole = chart(
        adventure("""
        hall.exits = { east = "a", south = "b" }
        a.exits.south = "c"
        b.exits.east = "d"
        c = {}
        d = {}
        """)
    )
    assert len({place.cell for place in whole.places.values()}) == 5
    for link in (line.link for line in whole.routes):
        ends = whole.places[link.room].cell, whole.places[link.to].cell
        assert heading(*ends) == COMPASS[link.direction]


def test_at_places_a_room():
    whole = chart(adventure('hall = { at = [5, -3], exits.up = "loft" }\nloft.at = [-1, 40]'))
    assert (whole.places["hall"].cell, whole.places["loft"].cell) == ((1, 0), (0, 1))


def test_named_exits_and_moves_by_effects_are_noted():
    text = draw_text(
        chart(
            adventure("""
            hall.exits.ladder = "loft"
            loft.exits.hatch = "hall"
            loft.actions.jump.do = [{ if = "dark", then = [{ move = "moat" }] }]
            moat.exits.north = { to = "bank", trap = "eel" }
            bank = {}
            den = {}
            [traps.eel]
            do = [{ move = "den" }]
            """)
        )
    )
    assert "hall, ladder: to loft, back by hatch" in text
    assert "loft, an effect: to moat" in text
    assert "moat, an effect: to den" in text


@pytest.mark.parametrize("seed", range(25))
def test_impossible_geometry_loses_no_room_and_no_passage(seed):
    whole = chart(tangle(seed, 2 + seed))
    rooms = {centre(place.cell) for place in whole.places.values()}
    assert len(rooms) == 2 + seed
    for line in whole.routes:
        assert line.points or whole.note(line)
        assert rooms.isdisjoint(line.points)
        if line.points and line.link.direction in COMPASS:
            start = centre(whole.places[line.link.room].cell)
            assert heading(start, line.points[0]) == COMPASS[line.link.direction]
    assert max(map(cell_len, draw_text(whole, 40).splitlines())) <= 40
    ElementTree.fromstring(draw_svg(whole))


@pytest.mark.parametrize("name", bundled_adventures())
def test_bundled_adventures_fit_any_terminal(name):
    whole = chart(load_adventure(name))
    for width in (40, 80, 160):
        assert max(map(cell_len, draw_text(whole, width).splitlines())) <= width
        assert draw_text(whole, width, ascii=True).isascii()


def test_a_wide_map_is_numbered_and_then_cut_into_strips():
    whole = chart(corridor(12))
    assert "│12├" not in draw_text(whole, 160) and "room 11" in draw_text(whole, 160)
    assert "┤12│" in draw_text(whole, 80) and "12 room 11" in draw_text(whole, 80)
    assert "Strip 2 of 2" in draw_text(whole, 44)


def test_a_huge_map_is_cropped_in_text_and_whole_in_svg():
    whole = chart(corridor(3_000))
    assert re.search(r"Showing \d of 3,000 rooms", draw_text(whole))
    assert "room 2000" in draw_text(whole, around="room-2000")
    assert "room 2999" in draw_svg(whole)


def test_wide_characters_line_up():
    whole = chart(adventure('hall = { name = "测试大厅", exits.east = "b" }\nb.name = "Café"'))
    assert len({cell_len(line) for line in draw_text(whole, 40).splitlines()[:3]}) == 1
    assert draw_text(whole, 40, ascii=True).splitlines()[1] == "|????|--|Cafe|"


def test_a_word_too_long_for_its_box_is_cut_not_split():
    whole = chart(adventure('hall.name = "Antidisestablishmentarians"'))
    assert draw_text(whole).splitlines()[1] == "│Antidisestablishm…│"


def test_names_stay_text():
    name = '<script>"a" & `b` #1; [/b]'
    whole = chart(adventure(f"hall.name = '{name}'"))
    svg = ElementTree.fromstring(draw_svg(whole))
    assert name in [title.text for title in svg.iter("{http://www.w3.org/2000/svg}title")]
    assert draw_mermaid(whole).endswith(
        '(["#60;script#62;#34;a#34; #38; #96;b#96; #35;1#59; #91;#47;b#93;"])'
    )


@pytest.mark.parametrize("name", ["Go direction LR now", "Misdirection TB"])
def test_no_mermaid_line_reads_as_a_direction_statement(name):
    drawing = draw_mermaid(chart(adventure(f'hall.name = "{name}"')))
    assert not re.search(r"direction\s", drawing)
    assert name in re.sub(r"#(\d+);", lambda code: chr(int(code[1])), drawing)


class TestFloors:
    def test_the_mint_has_every_stair_between_two_floors_and_no_broken_line(self):
        whole = chart(load_adventure("the-silver-mint"))
        heights = levels(whole)
        for link in (line.link for line in whole.routes if line.link.direction == "down"):
            assert heights[link.to] < heights[link.room]
        floors = [floor(whole, heights, level) for level in {*heights.values()}]
        assert sorted(room for part in floors for room in part.places) == sorted(whole.places)
        assert not any(line.broken for part in floors for line in part.routes)
        text = draw_text(whole, 80)
        assert all(f"── {part.title} ─" in text for part in floors)
        assert "Counting Hall, down: to Undercroft" in text
        assert "Undercroft, up: to Counting Hall" in text

    @pytest.mark.parametrize("seed", range(10))
    def test_no_exit_is_lost_between_floors(self, seed):
        def exits(part):
            links = [line.link for line in part.routes]
            near = {(link.room, link.direction) for link in links}
            return near | {(link.to, link.back) for link in links if link.to and link.back}

        whole = chart(tangle(seed, 12))
        heights = levels(whole)
        floors = [floor(whole, heights, level) for level in {*heights.values()}]
        assert set().union(*map(exits, floors)) == exits(whole)

    @pytest.mark.parametrize(("width", "height"), [(80, 16), (100, 32), (40, 10)])
    def test_the_heros_map_fits_the_screen(self, width, height):
        mint = load_adventure("the-silver-mint")
        seen = chart(mint, mint.rooms)
        for here in list(mint.rooms)[::5]:
            lines = draw_text(replace(seen, here=here), width, height=height).splitlines()
            assert len(lines) <= height and max(map(cell_len, lines)) <= width
            assert any("╚═" in line or "═╝" in line or "═▼" in line for line in lines)

    def test_the_hero_is_in_the_middle_of_a_long_shaft(self):
        names = ["hall", *(f"r{n}" for n in range(1, 16))]
        exits = "".join(f'{a}.exits.south = "{b}"\n' for a, b in pairwise(names))
        text = draw_text(chart(adventure(exits + "r15 = {}"), names, here="r8"), height=26)
        assert re.findall(r"r\d+", text) == ["r6", "r7", "r8", "r9", "r10"]


class TestExplored:
    def test_exits_to_unvisited_rooms_are_stubs(self):
        seen = chart(adventure(KEEP), visited={"hall"}, here="hall")
        assert draw_text(seen).splitlines() == [
            "  #",
            "╔═┴══╗",
            "║hall├?",
            "╚════▼",
            "      ?",
            "",
            "╔╗ you are here  # locked         ▼ down           ? unexplored",
        ]

    def test_it_is_the_same_whether_or_not_the_secret_is_there(self):
        plain = "\n".join(line for line in KEEP.splitlines() if "shrine" not in line)
        visited = {"hall", "vault", "cellar"}
        assert drawings(chart(adventure(KEEP), visited)) == drawings(
            chart(adventure(plain), visited)
        )

    def test_it_names_no_key_and_no_unvisited_room(self):
        for drawing in drawings(chart(adventure(KEEP), {"hall"})):
            assert not re.search("rope|vault|pit|shrine|cellar", drawing)

    def test_a_pinned_secret_room_leaves_no_gap(self):
        rooms = "hall.at = [0, 0]\nshrine.at = [1, 0]\nyard.at = [2, 0]"
        assert chart(adventure(rooms), {"hall", "yard"}).places["yard"].cell == (1, 0)

    def test_a_door_seen_only_from_behind_is_not_joined_up(self):
        seen = chart(adventure(KEEP), {"hall", "shrine"})
        [stub] = [line.link for line in seen.routes if line.link.room == "shrine"]
        assert (stub.to, stub.secret) == ("", False)

    def test_finding_unlocking_and_locking_change_the_marks(self):
        seen = chart(
            adventure(KEEP),
            {"hall"},
            found={"hall.west"},
            opened={"hall.north"},
            shut={"hall.east"},
        )
        marks = {r.link.direction: (r.link.locked, r.link.secret) for r in seen.routes}
        assert marks["north"] == (False, False)
        assert marks["west"] == (False, True)
        assert marks["east"] == (True, False)

    def test_what_does_not_fit_is_cropped_round_the_hero(self):
        world = corridor(30)
        text = draw_text(chart(world, world.rooms, here="room-20"), 40)
        assert re.findall(r"room \d+", text) == ["room 19", "room 20", "room 21"]
        assert "Showing 3 of 30 rooms." in text

    def test_a_hero_who_is_nowhere_yet_has_an_empty_map(self):
        text, svg, _ = drawings(chart(adventure(KEEP), ()))
        assert text == "Nothing is explored."
        ElementTree.fromstring(svg)


class TestCommand:
    @pytest.fixture
    def keep(self, tmp_path):
        path = tmp_path / "keep.toml"
        path.write_text(HEADER + KEEP, encoding="utf-8")
        return str(path)

    def test_the_file_name_picks_the_format_and_nothing_is_overwritten(
        self, keep, tmp_path, capsys
    ):
        out = tmp_path / "keep.svg"
        assert main(["map", keep, "--out", str(out)]) == 0
        assert main(["map", keep, "--mermaid", "--out", str(out)]) == 1
        assert "already there" in capsys.readouterr().err
        assert out.read_text(encoding="utf-8").startswith("<svg")

    def test_a_name_that_promises_another_format_is_refused(self, keep, tmp_path, capsys):
        for name, *options in (["keep.png"], ["keep.PDF", "--svg"], ["keep.html"]):
            assert main(["map", keep, "--out", str(tmp_path / name), *options]) == 1
            assert ".svg for a picture" in capsys.readouterr().err
            assert not (tmp_path / name).exists()
        assert main(["map", keep, "--out", str(tmp_path / "keep.html"), "--svg"]) == 0

    def test_the_folder_is_made_if_need_be(self, keep, tmp_path):
        out = tmp_path / "maps" / "keep.txt"
        assert main(["map", keep, "--out", str(out)]) == 0
        assert "hall" in out.read_text(encoding="utf-8")

    def test_an_ascii_locale_gets_ascii_boxes(self, keep, monkeypatch):
        screen = BytesIO()
        monkeypatch.setattr(sys, "stdout", TextIOWrapper(screen, encoding="ascii"))
        assert main(["map", keep]) == 0
        assert b"|shrine|-S| hall |->|pit|" in screen.getvalue()

    def test_an_unknown_room_gets_a_suggestion(self, keep, capsys):
        assert main(["map", keep, "--around", "celar"]) == 1
        assert "Did you mean 'cellar'?" in capsys.readouterr().err


def test_a_roll_on_a_named_way_is_told_by_its_name():
    link = Link("balcony", "drainpipe", "roof", rolls=("drainpipe", "down"))
    assert link.roll_words() == "a roll by the drainpipe or going down"
