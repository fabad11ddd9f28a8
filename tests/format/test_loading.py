"""Reading format 2: its gate, its errors, libraries and `like`."""

import shutil
from pathlib import Path

import pytest
import tomli
from jsonschema import Draft7Validator

from content.samples import only
from rushlight.content.files import Files, read_files
from rushlight.content.load import adventure_files, load_adventure, read_adventure
from rushlight.workshop.schema import adventure_schema
from tabletop import HEADER, Table

SAMPLES = Path(__file__).parents[1] / "samples"
OLD = HEADER + "format = 1\n[rooms.start]\nlit = true\n"
NEW = OLD.replace("format = 1", "format = 2")
SCHEMA = Draft7Validator(adventure_schema())


def findings(text):
    return read_adventure(Files({"a.toml": text})).findings


def pointed_at(finding):
    return finding.source_line[finding.column - 1 :]


def write(root, **files):
    for name, text in files.items():
        (root / name).mkdir(parents=True, exist_ok=True)
        (root / name / "main.toml").write_text(text, encoding="utf-8")


def library(id, uses="", more=""):
    return f'[library]\nformat = 2\nid = "{id}"\nuses = [{uses}]\n{more}'


def using(uses, more=""):
    return NEW.replace("format = 2", f"format = 2\nuses = [{uses}]") + more


@pytest.mark.parametrize(
    ("line", "word"),
    [
        ('on.enter = { say = "Hm." }', "on"),
        ('scenery.wall = "Damp."', "scenery"),
        ('enter = { steal = "torch" }', "steal"),
        ('text = { cycle = ["a", "b"] }', "cycle"),
        ('enter = { say = { shuffle = ["a", "b"] } }', "{ shuffle"),
        ('actions.a.when = "fighting"', "fighting"),
        ("actions.a.when = \"lies('rope')\"", "lies"),
        ('[items.club2]\nlike = "club"', "like"),
    ],
)
def test_format_1_names_the_line_to_change(line, word):
    assert findings(NEW + line) == []
    finding = only(findings(OLD + line))
    assert pointed_at(finding).startswith(word)
    assert "a.toml:4 to format = 2" in finding.hint


def test_a_format_1_var_keeps_a_name_that_is_now_a_fact():
    assert findings(OLD + 'actions.a.when = "hero > 1"\n[vars]\nhero = 2') == []


@pytest.mark.parametrize(
    ("line", "at", "says"),
    [
        ('on.entr = { say = "Hm." }', "entr", "Did you mean 'enter'?"),
        ('text = "You have {ivroy} ivory."', "ivroy", "Did you mean 'ivory'?"),
        ('text = "So {1 +} it."', "} it", "stops short"),
        ('text = "So {hero it."', "{hero", "unclosed"),
        ("text = \"{count('wombat')}\"", "'wombat", "not defined"),
        ('text = "{d6}"', "d6", "cannot roll"),
        ('on.round = { refuse = "No." }', "refuse", "no command"),
        ('[clocks.c]\nfull = { refuse = "No." }', "refuse", "no command"),
        ("on.round = [{ pass = 6 }]", "{ pass", "for ever"),
        ('[items.x]\non.talk = { say = "Hm." }', "talk", "never happens"),
        ('[items.x]\nlike = "y"\n[items.y]\nlike = "x"', '"y"', "circle"),
        ('[items.x]\nlike = "x"', '"x"', "circle"),
        ('[items.x]\nlike = "swrod"', '"swrod"', "Did you mean 'sword'?"),
        ('actions.a.question = "Why?"', "a.q", "no right answer"),
        ("[items.x]\ncursed = true", "cursed", "on.drop"),
        ('on.light_out = { say = "Hm." }', "light_out", "Did you mean 'dark'?"),
        ('on.enter = { say = ["Drip.", "Drop."] }', '["Drip', "cycle"),
        ('on.enter = { say = "Hail, {heor}." }', "heor", "Did you mean 'hero'?"),
        ('on.enter = { say = "{1 if dark else 2}" }', "if dark", "if(test,"),
        ('text = "{if dark then 1 else 2}"', "if dark", "if(test,"),
        ("text = \"{if(dark, 1, 'two')}\"", "'two'", "the other value is a number"),
        ("text = \"{located('ann.lfot')}\"\n[people.ann]\n[rooms.loft]", "'ann", "'loft'?"),
        ("text = \"{located('ann')}\"\n[people.ann]", "located", "person.room"),
        ("text = \"{toward('town')}\"\n[areas.town]", "'town'", "is an area"),
        ("on.enter = { steal = true }", "true", "name the item"),
        ("actions.a.hidden = true", "hidden", "listed = false"),
        ("[items.x]\ndropped = true", "dropped", "on.drop"),
        ("features.x.container = true", "container", "'holds'"),
        ('description = "Hm."', "description", "'text'"),
    ],
)
def test_a_mistake_is_reported_where_it_is(line, at, says):
    finding = only(findings(NEW + line))
    assert pointed_at(finding).startswith(at)
    assert says in f"{finding.message} {finding.hint}"


def test_a_code_fence_is_named_once():
    finding = only(findings(f"```toml\n{NEW}```\n"))
    assert (finding.line, "fence" in finding.message) == (1, True)


def test_like_replaces_only_what_it_names():
    adventure = read_adventure(
        Files(
            {
                "a.toml": NEW
                + """
                [enemies.king]
                like = "queen"
                on.hit = { say = "King." }
                [enemies.queen]
                like = "wolf"
                name = "queen"
                stamina = 20
                on = { hit = { say = "Queen." }, defeat = { say = "Down." } }
                [enemies.wolf]
                like = "wolf"
                tier = 3
                """
            }
        )
    ).sound()
    king = adventure.enemies["king"]
    assert (king.stamina, king.tier, king.speed) == (20, 3, "fast")
    assert {event: run[0].say for event, run in king.on.items()} == {
        "hit": "King.",
        "defeat": "Down.",
    }


def test_an_inherited_action_is_spent_apart_from_its_model():
    table = Table(
        NEW
        + """items = ["wand", "twig"]
        [items.wand]
        actions.wave = { once = true, do = { ivory = 1 } }
        [items.twig]
        like = "wand"
        """
    )
    table.do("take all", "wave", "wave")
    assert {"items.wand.actions.wave", "items.twig.actions.wave"} <= set(table.state.done)


def test_the_files_of_an_adventure_hold_its_libraries(tmp_path):
    shutil.copytree(SAMPLES, tmp_path, dirs_exist_ok=True)
    texts = adventure_files(tmp_path / "tithe-barn").texts
    shutil.rmtree(tmp_path / "fen-bestiary")
    assert read_adventure(Files(texts)).sound().enemies["jackdaw"].stamina == 7
    assert (
        "not found"
        in only(read_adventure(adventure_files(tmp_path / "tithe-barn")).findings).message
    )


def test_stored_files_never_reach_the_disk():
    own = read_files(SAMPLES / "tithe-barn")
    assert "not found" in only(read_adventure(own).findings).message


def test_libraries_use_libraries_and_the_later_entry_wins(tmp_path, monkeypatch):
    monkeypatch.setenv("RUSHLIGHT_HOME", str(tmp_path / "home"))
    write(
        tmp_path / "home" / "libraries",
        base=library("base", more="[items]\na.value = 1\nb.value = 1"),
    )
    write(
        tmp_path,
        mid=library("mid", '"base"', "[items.b]\nvalue = 2\n[items.c]\nvalue = 2\n[vars]\nn = 4"),
        game=using('"../mid", "own"', 'text = "{n}"\n[items.c]\nlike = "c"\nslots = 3'),
    )
    write(tmp_path / "game", own=library("own", more="[items.d]\nvalue = 4"))
    items = load_adventure(tmp_path / "game").items
    assert {id: item.value for id, item in items.items()} == {"a": 1, "b": 2, "c": 2, "d": 4}


def test_an_installed_adventure_reaches_no_folder_beside_it(tmp_path, monkeypatch):
    monkeypatch.setenv("RUSHLIGHT_HOME", str(tmp_path / "home"))
    write(tmp_path, private=library("private"))
    write(tmp_path / "home" / "adventures", game=using('"../../../private"'))
    reading = read_adventure(adventure_files(tmp_path / "home" / "adventures" / "game"))
    assert "not found" in only(reading.findings).message


def test_a_fault_in_a_library_is_reported_in_its_own_file(tmp_path):
    write(tmp_path, a=library("a", '"../b"'), b=library("b", '"../a"'), game=using('"../a"'))
    finding = only(read_adventure(adventure_files(tmp_path / "game")).findings)
    assert "'a' uses 'b' uses 'a'" in finding.message
    assert (Path(finding.file).resolve(), finding.line) == (tmp_path / "b" / "main.toml", 4)


def test_a_syntax_error_beside_uses_is_the_only_finding(tmp_path):
    write(tmp_path, a=library("a"), game=using('"../a"', "text = oops"))
    assert "TOML" in only(read_adventure(adventure_files(tmp_path / "game")).findings).message


def test_a_linked_subfolder_is_read_and_a_loop_of_links_is_not(tmp_path):
    write(tmp_path, game=NEW + 'exits.north = "far"', more="[rooms.far]")
    (tmp_path / "game" / "more").symlink_to(tmp_path / "more")
    (tmp_path / "game" / "again").symlink_to(tmp_path / "game")
    (tmp_path / "more" / "up").symlink_to(tmp_path)
    assert set(load_adventure(tmp_path / "game").rooms) == {"start", "far"}


@pytest.mark.parametrize(
    ("more", "sound"),
    [
        ('hidden-items = ["rope"]\n[items.x]\narmor = "light"', True),
        ('Hidden_Items = ["rope"]\nmood = "Asleep"\nexits.north.To = "start"', True),
        ('on.fight-end = { say = { cycle = ["a", "b"] } }', True),
        ("hidden-items = 3", False),
        ('on.entr = { say = "Hm." }', False),
        ('text = { when = "dark" }', False),
        ('text = { text = "a", cycle = ["b"] }', False),
        ("enter = { say = { cycle = [] } }", False),
    ],
)
def test_the_schema_and_the_reader_agree(more, sound):
    assert (not findings(NEW + more), SCHEMA.is_valid(tomli.loads(NEW + more))) == (sound, sound)


def test_the_schema_accepts_the_samples():
    for text in adventure_files(SAMPLES / "tithe-barn").texts.values():
        SCHEMA.validate(tomli.loads(text))


def test_a_loop_of_dice_is_refused_after_few_of_them():
    table = Table(
        OLD
        + """actions.zap.do = { roll = "t" }
        [vars]
        n = 2
        [tables.t]
        rows = { do = [{ add = "n", by = "1000d10000" }, { roll = "t", when = "n > 1" }] }
        """
    )
    thrown = []
    table.crawl.roller.source = lambda throw: thrown.append(throw.number) or [1] * throw.number
    assert "loop" in table.refuse("zap")
    assert sum(thrown) <= 101_000
