import io

import pytest
from prompt_toolkit.application import create_app_session
from prompt_toolkit.input import create_pipe_input
from prompt_toolkit.output import DummyOutput
from rich.cells import cell_len
from rich.console import Console

from rushlight.journal.recording import Recording
from rushlight.terminal.viewer.picture import Picture
from rushlight.terminal.viewer.playback import Playback
from rushlight.terminal.viewer.screen import watch

RIGHT, LEFT = "\x1b[C", "\x1b[D"


@pytest.fixture
def recording(shelf, many_snapshots):
    lines = ["take bell", "wait", "wait", "n", "n", "undo", "leave crypt", "sheet"]
    with Recording(shelf.save(*lines, name="测试[/b]")) as recording:
        yield recording


def screen(playback, width=80, height=24):
    rows = Picture(playback, Console(file=io.StringIO(), width=width)).rows(width, height)
    return ["".join(segment.text for segment in row) for row in rows]


def press(recording, keys):
    with create_pipe_input() as keyboard, create_app_session(keyboard, DummyOutput()):
        keyboard.send_text(keys)
        return watch(recording)


@pytest.mark.parametrize(("width", "height"), [(40, 12), (80, 24), (160, 45), (20, 5)])
def test_every_page_fills_the_screen_exactly(recording, width, height):
    playback = Playback(recording)
    for moment in (0, 5, playback.last):
        for page in ("story", "sheet", "map", "keys"):
            playback.at, playback.page = moment, page
            rows = screen(playback, width, height)
            assert len(rows) == height
            assert {cell_len(row) for row in rows} == {width}


def test_the_sheet_and_the_map_are_as_they_stood(recording):
    playback = Playback(recording)

    def shown(page, moment):
        playback.page, playback.at = page, moment
        return " ".join(screen(playback)[1:-3])

    assert "测试[/b]" in shown("sheet", 0)
    assert ["bell" in shown("sheet", n) for n in (1, 0)] == [True, False]
    assert ["Den" in shown("map", n) for n in (4, 5, 6)] == [False, True, False]


def test_a_wide_screen_shows_story_sheet_and_map_at_once(recording):
    playback = Playback(recording)
    playback.go(4)
    shown = "\n".join(screen(playback, 160, 45))
    assert all(part in shown for part in ("> n", "Teh long hall.", "Gear", "you are here"))


def test_a_long_moment_opens_at_its_top_and_scrolls(recording):
    playback = Playback(recording)
    assert "Down for more" in screen(playback, 40, 10)[-4]
    playback.scroll = 99
    assert "What do you do?" in screen(playback, 40, 10)[-4]


def test_jumping_to_a_fight_a_round_and_the_ending(recording):
    playback = Playback(recording)
    playback.next_fight()
    assert playback.moment.status["room"] == "den"
    playback.next_fight()
    assert playback.message == "There is no fight after this."
    playback.ending()
    assert playback.moment.typed == "leave crypt"
    playback.previous_fight()
    assert playback.at == 5
    playback.ask("round")
    playback.digits = "2"
    playback.answer()
    assert (playback.moment.typed, playback.moment.round) == ("wait", 2)


def test_playing_keeps_its_speed_and_stops_at_the_end(recording):
    playback = Playback(recording)
    usual = playback.pause
    playback.hasten(2)
    assert playback.pause == usual / 4
    playback.toggle()
    while playback.playing:
        playback.advance()
    assert playback.at == playback.last


@pytest.mark.parametrize(
    "keys", [f"{RIGHT * 5}{LEFT}b", "c4\rb", "f-+sm?\t0lllhllb", "ebr9x" + LEFT * 3 + "b"]
)
def test_the_keys_lead_to_a_branch_at_that_point(shelf, recording, keys):
    assert shelf.open(press(recording, keys)).game.frame.status.room == "hall"


@pytest.mark.parametrize("keys", ["q", " q", "\x03", "r\x04"])
def test_leaving_writes_nothing(shelf, recording, keys):
    assert press(recording, keys) is None
    assert list(shelf.folder.iterdir()) == [recording.path]
