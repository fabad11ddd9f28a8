"""What was made with an earlier release opens and plays on, and its programs run unchanged."""

import json
import random
import shutil
import subprocess
import sys
from functools import cache
from pathlib import Path

import pytest

from rushlight.cli import main
from rushlight.content import load
from rushlight.content.files import bundled_packs, read_files
from rushlight.content.findings import ContentError
from rushlight.content.load import load_pack, read_pack
from rushlight.game.kernel.crawl import Settings
from rushlight.journal import Run
from rushlight.journal.fitting import sound_state
from rushlight.journal.reader import Reader
from rushlight.journal.recording import Recording, frames
from rushlight.journal.records import Header
from rushlight.journal.worlds import saved_world
from rushlight.play.game import Game
from rushlight.play.start import new_game
from rushlight.sitting import Sitting
from rushlight.workshop.story import story_text

HERE = Path(__file__).parent
RULES = ("core", "blades", "d20")
ADVENTURES = {path.stem: path for path in sorted((HERE / "adventures").iterdir())}
EXAMPLES = sorted(HERE.parents[1].glob("saves/example-*.jsonl"))
KEPT = [*sorted(HERE.glob("saves/*.jsonl")), *EXAMPLES]


def play_on(send, frame, commands, seed=0):
    chance = random.Random(seed)
    for _ in range(commands):
        if frame.choices:
            frame = send(line := chance.choice(frame.choices).command)
            assert frame.error is None, f"{line}: {frame.error}"
    return frame


@pytest.fixture(params=KEPT, ids=lambda path: path.name)
def kept(request, tmp_path):
    return Path(shutil.copyfile(request.param, tmp_path / request.param.name))


def test_a_kept_save_replays_resumes_and_goes_on_in_its_own_file(kept):
    data = kept.read_bytes()
    with Reader(kept) as reader:
        played = list(frames(reader))
    last = played[-1]
    with Run.open(kept) as run:
        opened = run.game.frame
        assert not run.notices
        assert (opened.phase, opened.status.room) == (last["phase"], last["status"]["room"])
        assert list(opened.status.items) == last["status"]["items"]
        assert run.send("undo").error is None
        now = play_on(run.send, run.game.frame, 20)
    assert kept.read_bytes().startswith(data)
    with Run.open(kept) as run, Reader(kept) as reader:
        assert run.game.frame.status == now.status
        again = list(frames(reader))
    assert again[: len(played)] == played
    assert again[-1] == json.loads(json.dumps(now.as_dict()))


def test_verify_agrees_or_names_the_turn_at_which_the_rules_have_changed(kept, capsys):
    status = main(["replay", str(kept), "--verify"])
    out, errors = capsys.readouterr()
    assert not errors
    assert "damaged" not in out
    assert ("The rules have changed" if status else "Verified") in out
    assert "today it fails" not in out
    assert "today it cannot be played" not in out


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda path: path.name)
def test_a_finished_run_is_told_with_its_dice_and_its_winner_goes_on(example, tmp_path):
    path = Path(shutil.copyfile(example, tmp_path / example.name))
    with Recording(path) as recording:
        story = story_text(recording, ".html")
    assert "<svg" in story
    assert 'class="die"' in story
    with Sitting.resume(path) as sitting:
        if sitting.frame.ending.win:
            name = sitting.run.game.crawl.state.name
            assert sitting.send("onward").phase == "town"
            play_on(sitting.send, sitting.send("depart"), 10)
            assert sitting.run.game.crawl.state.name == name


@cache
def released_world(adventure, rules):
    """As a save of the first release holds it."""
    texts = {
        "adventure": read_files(ADVENTURES[adventure]).texts,
        "pack": read_files(HERE / "packs" / rules).texts,
        "library": read_files(HERE / "library").texts,
    }
    header = Header(format=1, seed="", title="", rules=rules, settings={}, **texts)
    return saved_world(header, header.adventure, [])


@pytest.mark.parametrize("rules", RULES)
def test_a_run_saved_at_any_kind_of_prompt_plays_on(rules):
    prompts = map(json.loads, (HERE / "prompts.jsonl").read_bytes().splitlines())
    for number, prompt in enumerate(prompts):
        if prompt["rules"] == rules:
            world = released_world(prompt["adventure"], rules)
            game = Game(world, Settings(prompt["seed"]), state=sound_state(world, prompt["state"]))
            assert game.frame.phase == prompt["state"].get("phase", "creation")
            assert game.frame.choices
            play_on(game.send, game.frame, 6, number)


@pytest.mark.parametrize("adventure", ADVENTURES)
def test_a_released_adventure_passes_its_check_and_plays(adventure):
    assert main(["check", str(ADVENTURES[adventure])]) == 0
    game = new_game(ADVENTURES[adventure], seed=1)
    assert play_on(game.send, game.frame, 60).status.round > 0


@pytest.mark.parametrize("rules", [*RULES, "format-2"])
def test_a_fork_of_a_released_pack_passes_its_check_and_plays_todays_adventures(rules):
    assert main(["rules", "check", str(HERE / "packs" / rules)]) == 0
    game = new_game("the-silver-mint", HERE / "packs" / rules, seed=1, quick=False)
    assert play_on(game.send, game.frame, 150).status.round > 0


@pytest.mark.parametrize("rules", RULES)
def test_a_program_written_for_the_release_runs_unchanged(rules, tmp_path):
    subprocess.run([sys.executable, HERE / "client.py", rules, tmp_path], check=True)


LATER = """
[numbers]
bell_price = 3
[formulas]
bell_toll = "bell_price * 2"
[lookups.bells]
small = 1
[actions.toll]
at = "town"
do = [{ give = "hand-bell" }]
[items.hand-bell]
[items.unrelated]
"""


@pytest.fixture
def later_core(tmp_path, monkeypatch):
    """The bundled core pack as a later release might have it."""
    home = Path(shutil.copytree(bundled_packs()["core"], tmp_path / "core"))
    (home / "later.toml").write_text(LATER, encoding="utf-8")
    monkeypatch.setattr(load, "bundled_packs", lambda: {"core": home})


def test_an_old_pack_is_lent_what_is_new_and_all_that_it_refers_to(later_core):
    old = load_pack(HERE / "packs" / "core")
    assert (old.numbers["bell_price"], old.lookups["bells"]) == (3, {"small": 1})
    assert "bell_toll" in old.formulas
    assert old.actions["toll"].at == ()
    assert ("hand-bell" in old.items, "unrelated" in old.items) == (True, False)


def test_what_a_pack_has_changed_or_removed_is_left_so(later_core):
    files = read_files(HERE / "packs" / "core")
    text = files.texts["pack.toml"].replace("\nhealer_price", "\nbell_price = 9\nleech_price")
    pack = read_pack(files.part(files.texts | {"pack.toml": text})).sound()
    assert (pack.numbers["bell_price"], "healer_price" in pack.numbers) == (9, False)
    world = released_world("the-chandlers-cellar", "core")
    with pytest.raises(ContentError, match="healer_price"):
        Game(type(world)(world.adventure, pack, world.library, None), Settings("1"))
