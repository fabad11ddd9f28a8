"""A pack's life at the command line: fork, fix, log, revert, approve."""

import json
from datetime import date

import pytest

from rushlight.cli import main
from rushlight.content.files import bundled_packs
from rushlight.content.load import load_pack

AVOID = "threats are avoided on a 5 or 6"


def test_a_fork_is_the_same_rules_under_review(rules, tmp_path):
    assert rules("fork", "core", tmp_path / "Our Rules").status == 0
    copy, core = load_pack(tmp_path / "Our Rules"), load_pack("core")
    assert (copy.id, copy.pack.status, copy.pack.approved_by) == ("our-rules", "review", "")
    assert copy.numbers == core.numbers


def test_a_fork_overwrites_nothing(rules, tmp_path, contents):
    (tmp_path / "pack.toml").write_text("mine", encoding="utf-8")
    assert "already has files" in rules("fork", "core", tmp_path).err
    assert "is a file" in rules("fork", "core", tmp_path / "pack.toml").err
    assert "Did you mean 'blades'" in rules("fork", "blade", tmp_path / "new").err
    assert contents(tmp_path) == {"pack.toml": b"mine"}


def test_a_fix_shows_the_diff_the_cross_checks_and_the_odds(rules, fork):
    shown = rules("fix", fork(), AVOID).out
    assert '-outcomes.avoided = { roll = "6" }' in shown
    assert '+outcomes.avoided = { roll = "5-6" }' in shown
    assert "Cross-checks: 0 errors, 0 notes." in shown
    assert "before: avoided 17%, reduced 33%, full 50%" in shown
    assert "after:  avoided 33%, reduced 17%, full 50%" in shown


@pytest.mark.parametrize(
    ("pack", "said", "before", "after"),
    [
        ("core", "crits deal max damage plus the roll", "1 to 6, on average 3.5", "7 to 12"),
        ("core", "give the death roll a luck save", "0%", "67% (with Luck 6)"),
        ("d20", "morale checks are DC 12", "35% (for an enemy", "50% (for an enemy"),
        (
            "d20",
            "roll 4d6 drop lowest for stats",
            "3 to 18, on average 10.5",
            "3 to 18, on average 12.2",
        ),
    ],
)
def test_the_odds_are_those_of_what_changed(rules, fork, pack, said, before, after):
    shown = rules("fix", fork(pack), said).out
    assert f"before: {before}" in shown
    assert f"after:  {after}" in shown


@pytest.mark.parametrize("typed", ["", "\n", "yes, but wait\n"])
def test_nothing_changes_without_a_yes(rules, fork, contents, typed):
    folder = fork()
    before = contents(folder)
    assert "Nothing was changed." in rules("fix", folder, AVOID, typed=typed).out
    assert contents(folder) == before


def test_a_yes_saves_logs_and_sends_the_pack_back_to_review(rules, fork, capsys):
    folder = fork()
    assert rules("approve", folder, "--by", "Ann").status == 0
    header = load_pack(folder).pack
    assert (header.status, header.approved_by) == ("approved", "Ann")
    assert date.fromisoformat(header.approved_on) <= date.today()

    assert rules("fix", folder, AVOID, typed="Yes\r\n").status == 0
    header = load_pack(folder).pack
    assert (header.version, header.status, header.approved_by) == ("1.1", "review", "")
    assert f'grammar): "{AVOID}"' in rules("log", folder).out
    main(["odds", "--rules", str(folder), "--dice", "1", "--json"])
    assert json.loads(capsys.readouterr().out)["avoided"] == "1/3"


def test_playing_says_whether_a_pack_is_approved(rules, fork, capsys):
    folder, said = fork(), []
    for _ in range(2):
        main(["play", "--rules", str(folder), "--quick", "--plain"])
        said.append("is not approved" in capsys.readouterr().out)
        rules("approve", folder, "--by", "Ann")
    assert said == [True, False]


def test_a_pack_with_errors_is_not_approved_but_can_be_fixed(rules, fork, retype):
    folder = fork()
    retype(folder / "actions.toml", 'full = { roll = "1-3"', 'full = { roll = "1-2"')
    refusal = rules("approve", folder, "--by", "Ann")
    assert refusal.status == 1 and "no outcome covers 3" in refusal.err
    assert load_pack(folder).pack.status == "review"
    assert rules("fix", folder, "threats land in full on 1-3", "--yes").status == 0
    assert rules("approve", folder, "--by", "Ann").status == 0


def test_a_bundled_pack_is_never_edited(rules):
    # Without --yes, so that a broken guard could not do any harm.
    for name in ("core", bundled_packs()["core"]):
        assert "never edited" in rules("fix", name, AVOID).err
        assert "never edited" in rules("revert", name).err


@pytest.mark.parametrize(
    ("pack", "said", "reason"),
    [
        ("core", "give the damage roll a luck save", "reads only `dice` of Damage Roll"),
        ("d20", "give Deal Damage a DEX save", "nothing for a save to stop"),
        ("core", "threat rolls get +1d", "not `pool`"),
        ("blades", "heroes start with 2 insight", "the same Insight as before"),
        ("d20", "heroes get +1 STR", "could start with STR 19"),
        ("core", "give the death roll a luck check", "spare whoever failed"),
        ("core", "give the threat roll a luck check", "spare whoever failed"),
        ("d20", "give the death roll a CON save", "punish whoever passed"),
        ("core", "torches last 1000 hours", "out of range"),
    ],
)
def test_a_fix_that_play_would_not_enforce_is_refused(rules, fork, contents, pack, said, reason):
    folder = fork(pack)
    before = contents(folder)
    refusal = rules("fix", folder, said, "--yes")
    assert refusal.status == 1 and reason in refusal.err
    assert contents(folder) == before


def test_a_condition_that_nothing_applies_yet_says_so(rules, fork):
    shown = rules("fix", fork(), "add a condition Winded: -1d").out
    assert "play is the same until a second fix" in shown


def test_reverting_every_fix_gives_back_the_very_text(rules, fork, contents):
    fixes = (
        "add a condition Winded: -1d to move",
        "a 1-3 on the threat roll leaves you winded",
        "long rests heal 2d6",
        "give the death roll a luck save",
        "crits deal double damage",
    )
    folder, fresh = fork("core", *fixes), contents(fork())
    assert b'"rolled * 2" # may use rolled' in contents(folder)["pack.toml"]
    for _ in fixes:
        assert rules("revert", folder, "--yes").status == 0
    now = contents(folder)
    now["pack.toml"] = now["pack.toml"].replace(b'"1.10"', b'"1.0"')
    del now["fixes.toml"]
    assert now == fresh
    assert rules("log", folder).out.count("reverted") == len(fixes)
    assert "no fix to revert" in rules("revert", folder, "--yes").err


def test_an_earlier_fix_can_be_reverted_unless_something_stands_on_it(rules, fork, retype):
    folder = fork("core", "pushing costs 2", "pushing costs 3", "rounds are 10 minutes")
    assert "Revert 1.2 first" in rules("revert", folder, "1.1", "--yes").err
    assert rules("revert", folder, "1.2", "--yes").status == 0
    assert "reverted already" in rules("revert", folder, "1.2", "--yes").err
    numbers = load_pack(folder).numbers
    assert (numbers["push_cost"], numbers["round_minutes"]) == (2, 10)
    retype(folder / "pack.toml", "round_minutes = 10", "round_minutes = 12")
    assert "by hand" in rules("revert", folder, "--yes").err


def test_a_damaged_log_is_named(rules, fork, retype):
    folder = fork("core", "pushing costs 2")
    retype(folder / "fixes.toml", 'undo = "[', 'undo = "')
    assert "fixes.toml:" in rules("revert", folder, "--yes").err


def test_control_characters_never_reach_the_terminal_or_the_log(rules, fork):
    folder = fork("core", "pushing costs \x1b2\x07")
    assert load_pack(folder).fixes[0].said == "pushing costs 2"
