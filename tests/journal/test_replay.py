import json
import os
import re
from html.parser import HTMLParser

import pytest
from rich.cells import cell_len

from rushlight.dice import streams
from rushlight.journal import list_saves
from rushlight.journal.reader import Reader

TALE = [
    "note Ask <b>about</b> the bell",
    "take bell",
    "undo",
    "help",
    "roll 2d6",
    "n",
    "leave crypt",
]


def test_with_no_terminal_a_replay_is_a_transcript(shelf, rushlight):
    status, out, _ = rushlight("replay", shelf.save("n", "climb", "1"))
    assert status == 0
    assert out.startswith("The Crypt: Wren; core rules, seed 1\n")
    assert re.search(
        r"> n\nHall\nTeh long hall\..*> climb\n.*ledge.*> roll\n.*unfinished", out, re.S
    )


def test_verify_names_the_first_command_that_todays_rules_change(shelf, rushlight, monkeypatch):
    path = shelf.save("wait", "n; s", "roll 9d6", "roll 9d6")
    assert rushlight("replay", path, "--verify")[:2] == (
        0,
        "Verified: today's rules give the same run (4 commands).\n",
    )
    played, faces = rushlight("replay", path, "--json"), streams.faces
    monkeypatch.setattr(streams, "faces", lambda *t: (1,) * 9 if t[3] == 9 else faces(*t))
    status, out, _ = rushlight("replay", path, "--verify")
    assert status == 1
    assert out.startswith("Command 3 ('roll 9d6', line 5) differs: the dice were")
    assert rushlight("replay", path, "--json") == played
    shelf.play(shelf.open(path), "wait")


@pytest.mark.parametrize(
    ("change", "status", "said"),
    [
        ({"patch": {"clocks": {"dawn": 3}}}, 1, "differs: clocks.dawn became 3"),
        ({"commands": [["take", "moon"]]}, 1, "differs: today it is refused"),
        ({"events": []}, 1, "differs: an event was nothing"),
        ({"lines": [["text", "You pocket it."]]}, 0, "is the first in other words"),
    ],
)
def test_verify_says_what_differs(shelf, rushlight, change, status, said):
    records = shelf.records(path := shelf.save("wait", "take bell"))
    shelf.forge(path, [*records[:-1], records[-1] | change])
    verdict = rushlight("replay", path, "--verify")
    assert verdict[0] == status
    assert f"Command 2 ('take bell', line 4) {said}" in verdict[1]


def test_a_branch_goes_its_own_way_and_the_original_stays(shelf, rushlight, many_snapshots):
    path = shelf.save("take torch", "wait", "take bell", "n", "leave crypt")
    data = path.read_bytes()
    assert rushlight("replay", path, "--branch", 3)[0] == 0
    (made,) = (save for save in list_saves() if save.marks == ("branch",))
    run = shelf.open(made.path)
    assert "bell" in run.game.frame.status.items
    assert "bell" not in shelf.play(run, "undo").status.items
    assert path.read_bytes() == data
    assert "from 0 to 5" in rushlight("replay", path, "--branch", 9)[2]
    with Reader(made.path) as reader:
        assert sum(1 for _ in reader.read()) > 5


def test_markdown_tells_the_story_with_notes_rolls_and_map(shelf, rushlight, tmp_path):
    path = shelf.save(*TALE, name="<script>[a](b)*")
    assert rushlight("replay", path, "--export", tmp_path / "tale.md")[0] == 0
    story = (tmp_path / "tale.md").read_text(encoding="utf-8")
    assert story.startswith("# The Crypt\n\n&lt;script&gt;\\[a\\](b)\\*; core rules")
    assert "> **Note:** Ask &lt;b&gt;about&lt;/b&gt; the bell" in story
    assert re.search(r"> 2d6: `\[\d\]` `\[\d\]`.*### Hall.*## Daylight.*## Map.*Porch", story, re.S)
    assert not re.search("take bell|help|Vestry|<", story)


def test_the_html_page_is_whole_in_itself_and_keeps_text_as_text(shelf, rushlight, tmp_path):
    toml = shelf.crypt.replace('"Hall"', '"</svg><img src=x>"')
    path = shelf.save(*TALE, name="<script>", toml=toml)
    assert rushlight("replay", path, "--export", tmp_path / "tale.html")[0] == 0
    page, tags, words = HTMLParser(), [], []
    page.handle_starttag = lambda tag, attributes: tags.append((tag, dict(attributes)))
    page.handle_data = words.append
    page.feed((tmp_path / "tale.html").read_text(encoding="utf-8"))
    assert {tag for tag, _ in tags} & {"svg", "script", "img", "b", "link"} == {"svg"}
    assert all(a.get("href", "#").startswith("#") and "src" not in a for _, a in tags)
    assert sum(a.get("class") == "die" for _, a in tags) >= 2
    assert {"Ask <b>about</b> the bell", "</svg><img src=x>", "Daylight"} <= set(words)


def test_an_export_never_overwrites_and_needs_a_known_ending(shelf, rushlight, tmp_path):
    path = shelf.save()
    (mine := tmp_path / "mine.md").write_text("mine", encoding="utf-8")
    assert "never overwrites" in rushlight("replay", path, "--export", mine)[2]
    assert mine.read_text(encoding="utf-8") == "mine"
    assert ".md or .html" in rushlight("replay", path, "--export", tmp_path / "tale.pdf")[2]


def test_saves_lists_runs_newest_first_in_columns_that_line_up(shelf, rushlight):
    assert "There are no saves" in rushlight("saves")[1]
    os.utime(shelf.save("n", "leave crypt"), (1e9, 1e9))
    shelf.save("n", name="测试", writer=True)
    rows = rushlight("saves")[1].splitlines()[:3]
    assert re.search(r"测试 +The Crypt +core +Hall .* unfinished \(writer's run\)$", rows[1])
    assert re.search(r"Wren .* 2001-09-\d\d \d\d:\d\d +won: Daylight$", rows[2])
    assert len({cell_len(re.split("Place|Hall", row)[0]) for row in rows}) == 1
    assert [save["won"] for save in json.loads(rushlight("saves", "--json")[1])] == [False, True]
