"""`rules check`, `list` and `show`."""

import fnmatch
import re
from pathlib import Path

import pytest

import rushlight.rules
from rushlight.content.files import bundled_packs
from rushlight.workshop.packs.folder import glossary_in
from rushlight.workshop.packs.procedures import habits
from tabletop import bundled_pack

RULESETS = ["core", "blades", "d20"]


def add(folder, toml):
    (folder / "zz.toml").write_text(toml, encoding="utf-8")


def found(result):
    pattern = r"(\w+\.toml):(\d+):\d+: (\w+): (.*?\.)(?: |$)"
    return [(f, int(n), *said) for f, n, *said in re.findall(pattern, result.out, re.M)]


@pytest.mark.parametrize("pack", RULESETS)
def test_a_bundled_pack_has_nothing_to_look_at(rules, pack):
    assert rules("check", pack) == (0, "Cross-checks: 0 errors, 0 notes.\n", "")


@pytest.mark.parametrize("pack", RULESETS)
def test_all_four_cross_checks_come_at_once_with_file_and_line(rules, fork, pack):
    folder = fork(pack)
    add(
        folder,
        "[vars.piety]\n"
        "[conditions.jinxed]\n"
        "[actions.pray]\n"
        'at = "crawl"\n'
        'do = [{ add = "grace" },\n'
        '  { condition = "smitten" },\n'
        '  { cure = "doubting" }]\n',
    )
    result = rules("check", folder)
    assert result.status == 1
    assert found(result) == [
        ("zz.toml", 1, "note", "The var 'piety' is declared but never used."),
        ("zz.toml", 2, "note", "The condition 'jinxed' is defined but never applied."),
        ("zz.toml", 5, "error", "The var 'grace' is used but not declared."),
        ("zz.toml", 6, "error", "The condition 'smitten' is not defined."),
        ("zz.toml", 7, "error", "The condition 'doubting' is not defined."),
    ]


def test_curing_a_condition_is_not_applying_it_and_notes_do_not_fail(rules, fork):
    folder = fork()
    add(folder, '[conditions.jinxed]\n[actions.pray]\nat = "crawl"\ndo = [{ cure = "jinxed" }]')
    result = rules("check", folder)
    assert result.status == 0
    assert "'jinxed' is defined but never applied" in result.out


def test_a_gap_and_an_overlap_in_the_bands_are_errors(rules, fork, retype):
    folder = fork()
    line = retype(folder / "actions.toml", 'reduced = { roll = "4-5"', 'reduced = { roll = "5-6"')
    result = rules("check", folder)
    assert result.status == 1
    assert "no outcome covers 4" in result.out
    assert re.search(rf"overlaps the one at actions.toml:{line}, on 6", result.out)


def test_what_the_procedure_needs_cannot_be_removed(rules, fork, retype):
    folder = fork()
    retype(folder / "pack.toml", "push_cost = 1", "shove_cost = 1")
    result = rules("check", folder)
    assert "error: The core procedure uses 'push_cost'" in result.out
    assert "note: The number 'shove_cost' is never read" in result.out


def test_a_syntax_error_brings_no_false_notes(rules, fork, retype):
    folder = fork()
    line = retype(folder / "pack.toml", "push_cost = 1", "push_cost = ")
    assert [finding[:3] for finding in found(rules("check", folder))] == [
        ("pack.toml", line, "error")
    ]


def test_list_gives_each_packs_standing_and_counts(rules, fork):
    listed = rules("list", fork("d20", "torches last 30 minutes")).out
    assert re.findall(r"^(\S+) (\S+):", listed, re.M)[-1] == ("house", "1.1")
    assert listed.count("Approved by shipped on") == 3
    assert re.search(r"In review\.\n  \d+ actions, \d+ conditions, .* 1 fix\.", listed)


@pytest.mark.parametrize("pack", RULESETS)
def test_show_reads_out_every_action_and_condition(rules, pack):
    shown, model = rules("show", pack).out, bundled_pack(pack)
    for named in (*model.actions.values(), *model.conditions.values()):
        assert named.title.lower() in shown.lower()
    assert "Origin" not in shown and "Expression" not in shown


def test_show_puts_a_fix_in_words(rules, fork):
    folder = fork("core", "give the death roll a luck save", "you die on a 1 or 2")
    shown = rules("show", folder).out
    assert "First a Luck save against 6. Passing it stops the action." in shown
    assert "1-2: dead. Your Luck has run out." in shown


@pytest.mark.parametrize("pack", RULESETS)
def test_the_workshop_knows_which_actions_a_procedure_plays_in_its_own_way(pack):
    """Only `rulebook.perform` plays every key, so any other action must be under `partly`."""
    home = Path(rushlight.rules.__file__).parent
    folders = (home / pack, home.parent / "game")
    code = "".join(f.read_text(encoding="utf-8") for d in folders for f in d.rglob("*.py"))
    model = bundled_pack(pack)
    for id in re.findall(r'pack\.actions\["([\w-]+)"\]', code):
        assert f'perform(crawl, "{id}"' in code or id in habits(model).partly, id


@pytest.mark.parametrize("pack", RULESETS)
def test_a_glossary_speaks_only_of_what_its_pack_has(pack):
    model, own = bundled_pack(pack), glossary_in(bundled_packs()[pack])
    for section, id in re.findall(
        r"(?m)(?:^|,)(numbers|formulas|lookups|vars|actions)\.([\w*-]+)", own
    ):
        assert fnmatch.filter(getattr(model, section), id), id
