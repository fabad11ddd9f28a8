import json

import pytest

from rushlight.errors import RushlightError
from rushlight.journal import list_saves
from rushlight.journal.verifying import verify
from tabletop import adventure

CLIMB = '{ text = "The ledge gives way", do = [{ give = "dust" }] },'
DEN = 'enemies = ["mourner"]'
FORM = 'forms.raging = { when = "stamina < max_stamina" }'


@pytest.fixture
def edited(shelf):
    """The crypt with each old text replaced by the new one that follows it."""

    def edit(*pairs):
        toml = shelf.crypt
        for old, new in zip(pairs[::2], pairs[1::2], strict=True):
            assert old in toml
            toml = toml.replace(old, new)
        return adventure(toml)

    return edit


def wound_the_mourner(shelf):
    run = shelf.start("n", "n", writer=True)
    while not any(foe.form for foe in run.game.crawl.state.foes.get("den", ())):
        frame = run.game.frame
        shelf.play(run, "attack" if frame.phase == "fight" else "")
    while run.game.frame.phase != "fight":
        shelf.play(run, "")
    return run


def test_a_typo_a_var_reordered_exits_and_a_first_action_all_carry_over(shelf, edited):
    run = shelf.start("take bell", "ring bell", "n")
    frame = run.move_to(
        edited(
            *("Teh long", "The long"),
            *("rung = false", "seen = 0\nrung = false"),
            *('exits.north = "hall"\n', ""),
            *("hidden = true }", 'hidden = true }\nexits.north = "hall"'),
            *(
                "[rooms.hall.actions.climb]",
                "[rooms.hall.actions.pray]\n[rooms.hall.actions.climb]",
            ),
        )
    )
    assert "Added: var 'seen'." in frame.text
    assert "Changed: room 'porch' and room 'hall'." in frame.text
    run = shelf.reopen(run)
    assert "The long hall." in run.game.frame.text
    assert run.game.crawl.state.vars == {"rung": True}
    assert shelf.play(run, "leave crypt").ending.win
    assert verify(run.path).differs is None


def test_the_edit_outlasts_snapshots_and_shows_in_the_list(shelf, edited, many_snapshots):
    run = shelf.start("wait")
    run.move_to(edited("Teh", "The", "The Crypt", "The Vault"))
    shelf.play(run, *["wait"] * 10)
    assert "The long hall." in shelf.play(shelf.reopen(run), "n").text
    assert list_saves()[0].adventure == "The Vault"


def test_the_same_adventure_is_no_move(shelf, edited):
    run = shelf.start("wait")
    data = run.path.read_bytes()
    assert "the same" in run.move_to(edited()).text
    assert run.path.read_bytes() == data


@pytest.mark.parametrize(
    ("lines", "edits", "named"),
    [
        (["n"], ["rooms.hall", "rooms.nave", '"hall"', '"nave"'], "stands in the room 'hall'"),
        (["take bell"], [', "bell"]', "]", "[items.bell]", ""], "carries the item 'bell'"),
        (
            ["ring bell"],
            ["rung = false", "rung = 0", 'set = "rung"', 'add = "rung"'],
            "var 'rung' to true or false, but it holds a number",
        ),
        (["n", "climb"], ["actions.climb", "actions.scale"], "'rooms.hall.actions.climb'"),
        (["n", "climb", ""], [CLIMB, ""], "the threat 'The ledge gives way'"),
        (["n", "n"], ["mourner", "sexton"], "facing the enemy 'mourner'"),
        (["n", "leave crypt"], ["endings.out", "endings.up", '"out"', '"up"'], "ending 'out'"),
    ],
)
def test_what_cannot_carry_over_is_refused_by_name(shelf, edited, lines, edits, named):
    run = shelf.start(*lines)
    data, game = run.path.read_bytes(), run.game
    with pytest.raises(RushlightError, match=named):
        run.move_to(edited(*edits))
    assert (run.path.read_bytes(), run.game) == (data, game)
    shelf.play(shelf.reopen(run), "undo")


def test_what_the_gm_was_about_to_do_must_still_exist(shelf, edited):
    run = shelf.start("n", "climb")
    run.game.restore({("agenda", None): (("walk", "north"),)})
    with pytest.raises(RushlightError, match=r"next involves 'rooms\.hall\.exits\.north'"):
        run.move_to(edited('exits.north = "den"', 'exits.north = "vestry"'))


@pytest.mark.parametrize("words", ["The ledge gives way", "The ledge crumbles"])
def test_an_open_roll_keeps_each_threats_own_effects(shelf, edited, words):
    run = shelf.start("n", "climb", writer=True)
    first = '{ text = "You slip", do = [{ give = "bell" }] },'
    run.move_to(
        edited(
            *('{ text = "You slip", harm = "unarmed" },', ""),
            *(CLIMB, first + CLIMB.replace("The ledge gives way", words)),
        )
    )
    shelf.play(run, "@dice 1 1 1 1 1 1", "")
    while run.game.frame.phase != "crawl":
        shelf.play(run, "")
    assert {"dust", "bell"} & set(run.game.frame.status.items) == {"dust"}


def test_a_floor_the_hero_has_changed_gains_and_loses_what_the_writer_did(shelf, edited):
    run = shelf.start("take torch", "drop knife")
    frame = run.move_to(edited('["torch", "bell"]', '["torch", "dust"]', "[items.bell]", ""))
    assert "Removed: item 'bell'." in frame.text
    assert run.game.crawl.state.floors == {"porch": ("knife", "dust")}
    shelf.play(run, "undo")
    assert shelf.reopen(run).game.crawl.state.floors == {"porch": ("dust",)}


def test_a_found_passage_stays_found_when_its_direction_changes(shelf, edited):
    run = shelf.start()
    while "go east" not in [choice.command for choice in run.game.frame.choices]:
        shelf.play(run, "search")
    run.move_to(edited("exits.east", "exits.down"))
    assert shelf.play(shelf.reopen(run), "down").status.room == "vestry"


def test_a_fight_goes_on_with_its_wounds_but_not_a_form_that_is_gone(shelf, edited):
    run = wound_the_mourner(shelf)
    (before,) = run.game.crawl.state.foes["den"]
    frame = run.move_to(edited(FORM, "", DEN, "", "stamina = 40", "stamina = 90"))
    assert "The form 'raging' is gone" in frame.text
    (after,) = shelf.reopen(run).game.crawl.state.foes["den"]
    assert (after.stamina, after.form, frame.phase) == (before.stamina, "", "fight")


def test_enemies_left_behind_follow_the_edit(shelf, edited):
    run = wound_the_mourner(shelf)
    shelf.play(run, "@go porch")
    run.move_to(edited(DEN, 'enemies = ["mourner", "mourner"]', "stamina = 40", "stamina = 9"))
    assert [(f.number, f.stamina) for f in run.game.crawl.state.foes["den"]] == [(1, 9), (2, 9)]
    run.move_to(edited("mourner", "sexton"))
    assert [foe.enemy for foe in run.game.crawl.state.foes["den"]] == ["sexton"]


@pytest.mark.parametrize(("rings", "segments", "filled"), [(1, 2, 1), (1, 8, 2), (2, 8, 8)])
def test_no_edit_fills_a_clock_or_unfills_a_full_one(shelf, edited, rings, segments, filled):
    run = shelf.start(*["ring bell"] * rings)
    run.move_to(edited("segments = 4", f"segments = {segments}"))
    assert run.game.crawl.state.clocks == {"dawn": filled}


def test_undo_crosses_an_edit_but_stops_short_of_a_room_that_is_gone(shelf, edited):
    run = shelf.start("n", "s", "take bell")
    run.move_to(edited("rooms.hall", "rooms.nave", '"hall"', '"nave"'))
    assert "bell" not in shelf.play(run, "undo").status.items
    assert run.send("undo").error == "There is nothing to undo."
    assert "Nave" not in shelf.play(run, "map").text
    assert verify(run.path).differs is None


def test_resume_with_an_edited_adventure(shelf, rushlight, tmp_path):
    path, source = shelf.save("n"), tmp_path / "test.toml"
    source.write_text(shelf.crypt.replace("hall", "nave"), encoding="utf-8")
    data = path.read_bytes()
    status, _, said = rushlight("resume", path, "--adventure", source)
    assert (status, "room 'hall'" in said, path.read_bytes()) == (1, True, data)
    source.write_text(shelf.crypt.replace("Teh", "The"), encoding="utf-8")
    _, out, _ = rushlight("resume", path, "--adventure", source, "--json")
    assert "Changed: room 'hall'." in json.loads(out)["text"]
    assert rushlight("replay", path, "--json")[1].endswith(out)
