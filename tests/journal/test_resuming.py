import json
import random

import pytest

from rushlight.content.files import bundled_packs
from rushlight.content.load import load_adventure
from rushlight.game.hero.packing import pack_up
from rushlight.game.kernel.crawl import Crawl, Settings
from rushlight.game.kernel.state import State
from rushlight.journal import Run, list_saves, saves_folder
from rushlight.journal.fitting import sound_state
from rushlight.journal.progress import plain
from rushlight.journal.reader import Reader
from rushlight.journal.recording import frames
from rushlight.journal.verifying import verify
from rushlight.language.choosing import Unclear
from rushlight.play.frames import frame_line
from rushlight.play.game import Game
from rushlight.play.start import load_world
from tabletop import world

TWENTY = ["take torch", "light torch", "search", "wait", "n", "s", "roll 3d6", "look", "undo"] * 2


def printed(path):
    with Reader(path) as reader:
        return [frame_line(frame) for frame in frames(reader)]


def test_ten_commands_a_resume_and_ten_more_make_the_same_file_as_twenty(shelf):
    straight, broken = shelf.start(), shelf.start()
    for n, line in enumerate([*TWENTY, "undo", "undo"]):
        broken = shelf.reopen(broken) if n == 10 else broken
        assert broken.send(line) == straight.send(line)
    assert broken.path.read_bytes() == straight.path.read_bytes()


@pytest.mark.parametrize("rules", bundled_packs())
@pytest.mark.parametrize("extra", [{}, {"light": "real", "quick": False}, {"manual_dice": True}])
def test_a_random_run_resumed_at_any_prompt_matches_one_never_saved(
    shelf, many_snapshots, rules, extra
):
    settings, cellar = {"seed": "7", "quick": True, **extra}, load_adventure("the-chandlers-cellar")
    run = shelf.start(toml=cellar, rules=rules, name="", **settings)
    twin, chance = Game(world(cellar, rules), Settings(**settings)), random.Random(rules)
    shown = [twin.frame]
    for _ in range(120):
        # "Which do you mean?" is a refusal, and so is never saved.
        unclear = twin.frame.error and isinstance(twin.refusal, Unclear)
        if chance.random() < 0.15 and not unclear:
            run = shelf.reopen(run)
            assert run.game.frame.choices == twin.frame.choices
            assert run.game.frame.phase == twin.frame.phase
        offered = [choice.command for choice in twin.frame.choices] or ["undo"]
        line = chance.choice([*[chance.choice(offered)] * 8, "undo", "undo", "look", "xyzzy"])
        seconds = chance.randrange(90)
        shown.append(twin.send(line, seconds))
        assert run.send(line, seconds) == shown[-1]
    assert printed(run.path) == [frame_line(f.as_dict()) for f in shown if not f.error]
    verdict = verify(run.path)
    assert (verdict.differs, verdict.reworded) == (None, None)


@pytest.mark.parametrize("rules", bundled_packs())
def test_the_check_for_nonsense_passes_every_state_that_play_reaches(rules):
    mint, chance = load_world("the-silver-mint", rules), random.Random(1)
    for seed in range(8):
        game = Game(mint, Settings(str(seed), quick=seed > 1, writer=True))
        for _ in range(120):
            offered = [choice.command for choice in game.frame.choices] or ["undo"]
            game.send(chance.choice([*offered, "@spawn silver-mimic", "light torch"]))
            saved = plain(game.crawl.state.snapshot())
            assert sound_state(mint, saved) == State.decode(saved)


def test_a_save_half_way_through_assigning_dice_resumes_there(shelf):
    run = shelf.start("n", "climb", "")
    before = run.game.frame
    after = shelf.reopen(run).game.frame
    assert before.phase == after.phase == "assigning"
    assert (after.question, after.choices) == (before.question, before.choices)


def test_opening_a_save_plays_no_command(shelf, monkeypatch):
    path = shelf.save("take torch", "n", "climb", "")
    monkeypatch.delattr(Crawl, "perform")
    assert shelf.open(path).game.frame.phase == "assigning"


def test_undo_gives_no_fresh_dice_even_after_a_resume(shelf):
    run = shelf.start("n", "climb", "")
    dice = run.game.turn.dice
    run = shelf.reopen(run)
    shelf.play(run, "undo", "undo", "look", "climb", "")
    assert run.game.turn.dice == dice != []


def test_undo_goes_back_past_snapshots_and_resumes_to_the_very_start(shelf, many_snapshots):
    run = shelf.start()
    states = []
    for line in ["take torch", "light torch", "wait", "n", "note one", "s", "ring bell"]:
        states.append(run.game.frame.status)
        shelf.play(run, line, "look", "wait", "undo")
    assert sum(record["type"] == "snapshot" for record in shelf.records(run.path)) > 3
    for status in reversed(states):
        run = shelf.reopen(run)
        assert shelf.play(run, "undo").status == status
    assert run.send("undo").error == "There is nothing to undo."


def test_resuming_and_undoing_parse_only_the_end_of_a_long_run(shelf, monkeypatch):
    path = shelf.save(*["n", "s"] * 1500)
    parsed, decode = [], Reader._decode
    monkeypatch.setattr(Reader, "_decode", lambda *given: parsed.append(1) or decode(*given))
    assert shelf.play(shelf.open(path), "undo").status.room == "hall"
    assert len(parsed) < 500
    assert path.stat().st_size < 3000 * 1000


def test_ironman_lasts_across_a_resume(shelf):
    assert "ironman" in shelf.open(shelf.save("wait", ironman=True)).send("undo").error


def test_a_huge_seed_and_thousands_of_commands_that_take_no_time(shelf):
    path = shelf.save("take bell", *["inventory", "look"] * 1000, seed=str(2**80))
    run = shelf.open(path)
    assert shelf.records(path)[0]["seed"] == run.game.crawl.settings.seed == str(2**80)
    assert len(printed(path)) == 2002
    assert "bell" not in shelf.play(run, "undo").status.items


def test_real_dice_are_recorded_and_their_prompt_survives_a_resume(shelf):
    run = shelf.reopen(shelf.start("roll 2d6", manual_dice=True))
    assert run.game.frame.phase == "dice"
    assert "[6] [3] = 9" in shelf.play(run, "6 3").text
    assert shelf.records(run.path)[-1]["dice"] == [["own:roll", 6, [6, 3], True]]
    assert shelf.reopen(run).game.frame.phase == "crawl"
    assert verify(run.path).differs is None


def test_real_time_at_an_idle_prompt_is_saved(shelf):
    run = shelf.start("take torch", "light torch", light="real")
    left = run.game.crawl.state.light
    run.tick(600)
    assert shelf.reopen(run).game.crawl.state.light == left - 600


def test_a_refused_command_is_not_written(shelf):
    run = shelf.start()
    before = run.path.read_bytes()
    assert run.send("take moon").error
    assert run.path.read_bytes() == before


def test_a_returning_hero_and_their_keepsakes_are_in_the_save(shelf):
    toml = shelf.crypt.replace("[items.bell]", "[items.bell]\nvalue = 5")
    hero = pack_up(shelf.start("take bell", "n", "leave crypt", toml=toml).game.crawl)
    game = Game(load_world("the-chandlers-cellar", hero=hero), Settings("2"), hero=hero)
    run = shelf.reopen(Run.start(game))
    assert run.game.frame.phase == "town"
    assert "bell" in shelf.play(run, "inventory").text
    assert verify(run.path).differs is None


def test_a_save_is_complete_in_itself_and_names_no_folder(shelf, rushlight, tmp_path):
    source = tmp_path / "secret-folder" / "crypt.toml"
    source.parent.mkdir()
    source.write_text(shelf.crypt, encoding="utf-8")
    _, played, _ = rushlight("play", source, "--quick", "--json", typed=["n", "xyzzy", "climb"])
    source.unlink()
    path = list_saves()[0].path
    assert b"secret-folder" not in path.read_bytes()
    kept = [line for line in played.splitlines() if not json.loads(line)["error"]]
    assert rushlight("replay", path, "--json")[1].splitlines() == kept
    assert json.loads(rushlight("resume", path.stem, "--json")[1])["phase"] == "stakes"


def test_a_bundled_pack_that_no_longer_loads_gives_way_to_todays(shelf):
    records = shelf.records(path := shelf.save("wait"))
    records[0]["pack"]["pack.toml"] += "\n[forgotten]\nkey = 1\n"
    shelf.forge(path, records)
    run = shelf.open(path)
    assert "today's are used" in run.notices[0]
    assert shelf.play(run, "wait").status.round == 2


@pytest.mark.parametrize("name", ["../x", "测试", "CON", "a/b\\c:d", "[/bold]{0}:fire:"])
def test_whatever_the_hero_is_called_the_save_stays_in_its_folder(shelf, name):
    first, second = shelf.save(name=name), shelf.save(name=name)
    assert sorted(shelf.folder.iterdir()) == [first, second]
    assert first.stem.replace("-", "").isalnum()
    assert list_saves()[0].hero == name


def test_where_saves_go(tmp_path, monkeypatch):
    assert saves_folder() == tmp_path / "saves"
    monkeypatch.delenv("RUSHLIGHT_SAVES")
    monkeypatch.chdir(tmp_path)
    assert saves_folder().parts[-2:] == ("rushlight", "saves")
    (tmp_path / "saves").mkdir()
    assert saves_folder().resolve() == (tmp_path / "saves").resolve()
