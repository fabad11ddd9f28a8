"""The Python side of the page, driven as the worker drives it."""

import json
from pathlib import Path

import msgspec
import pytest

from rushlight import load_adventure
from rushlight.journal.worlds import texts_of
from rushlight.web.driver import Driver
from rushlight.web.edition import Edition

TEXTS = texts_of(load_adventure(Path(__file__).parents[1] / "samples" / "toll-house"))
QUICK = {"rules": "core", "quick": "", "seed": "1"}


class Worker:
    """`stored` stands for the browser's storage."""

    def __init__(self, folder, stored, texts=TEXTS, **options):
        path = folder / "edition.json"
        path.write_bytes(msgspec.json.encode(Edition("toll-house", "The Toll House", texts)))
        self.driver, self.stored = Driver(str(path)), stored
        for written, (name, data) in enumerate(stored.items()):
            self.driver.load(name, data, 1e9 + written)
        self.opening = self.ask("open", options=options)

    def ask(self, do, *, full=False, **more):
        reply = self.driver.answer(json.dumps({"do": do, **more}))
        if full:
            return json.loads(self.driver.put_back())
        for name, offset, data in json.loads(self.driver.writes()):
            self.stored[name] = self.stored.get(name, "")[:offset] + data
        self.driver.confirm()
        return json.loads(reply)

    def send(self, line, **more):
        return self.ask("send", text=line, **more)["view"]


@pytest.fixture
def visit(tmp_path):
    stored = {}
    return lambda *texts, **options: Worker(tmp_path, stored, *texts, **options)


def room(view):
    return view["frame"]["status"]["room"]


def edited(old, new):
    return {name: text.replace(old, new) for name, text in TEXTS.items()}


def test_a_first_visit_asks_only_for_the_rules(visit):
    worker = visit()
    assert len(worker.opening["view"]["frame"]["choices"]) == 3 and not worker.stored
    assert worker.send("nonsense")["turns"][0]["error"]
    assert worker.send("2")["frame"]["phase"] == "creation"


def test_an_address_that_names_unknown_rules_falls_back_to_the_menu(visit):
    opening = visit(rules="../chess").opening
    assert "chess" in opening["notices"][0] and opening["view"]["frame"]["phase"] == "menu"


def test_a_write_that_fails_is_taken_back_and_can_be_tried_again(visit):
    worker = visit(**QUICK)
    assert room(worker.send("east", full=True)) == "road"
    assert room(worker.send("east")) == "ditch"
    assert room(visit().opening["view"]) == "ditch"


def test_a_new_game_that_cannot_be_stored_leaves_nothing(visit):
    worker = visit()
    assert worker.send("1", full=True)["frame"]["phase"] == "menu"
    assert "runs" not in worker.ask("runs")


def test_a_run_that_does_not_fit_a_new_version_keeps_its_own(visit):
    visit(**QUICK).send("east")
    worker = visit(edited("ditch", "dyke"))
    assert worker.opening["notices"] and room(worker.opening["view"]) == "ditch"
    assert worker.send("crawl past the house")["frame"]["ending"]["win"]


def test_an_ending_offers_what_can_be_done_by_number_too(visit):
    worker = visit(**QUICK)
    worker.send("east")
    offers = worker.send("crawl past the house")["offers"]
    assert [offer["command"] for offer in offers] == ["undo", "replay", "menu"]
    assert worker.send("2")["watching"]["last"] == 2
    assert worker.ask("leave")["view"]["frame"]["ending"]
    assert worker.send("1")["frame"]["ending"] is None


def test_a_branch_leaves_the_watched_run_alone(visit):
    worker = visit(**QUICK)
    save = worker.send("east")["save"]
    before = worker.stored[save]
    worker.ask("watch", save=save)
    view = worker.ask("branch")["view"]
    assert room(view) == "road" and view["save"] != save and worker.stored[save] == before


def test_an_upload_never_replaces_a_run(visit):
    worker = visit(**QUICK)
    save = worker.opening["view"]["save"]
    worker.driver.hold(worker.stored[save].encode("latin-1"))
    assert worker.ask("upload", save=save)["view"]["save"] == save
    worker.send("east")
    assert room(worker.ask("upload", save=save)["view"]) == "road"
    assert room(worker.ask("resume", save=save)["view"]) == "ditch"


def test_deleting_the_run_in_play_goes_to_the_menu(visit):
    worker = visit(**QUICK)
    view = worker.ask("delete", save=worker.opening["view"]["save"])["view"]
    assert view["frame"]["phase"] == "menu" and "runs" not in worker.ask("runs")


def test_a_damaged_stored_run_is_reported_and_kept(visit):
    worker = visit(**QUICK)
    save = worker.send("east")["save"]
    worker.send("west")
    worker.stored[save] = damaged = worker.stored[save].replace('"east"', '"best"', 1)
    worker = visit()
    assert worker.opening["notices"] and worker.opening["view"]["frame"]["phase"] == "menu"
    assert worker.ask("download", save=save)["download"]["data"] == damaged


def test_the_map_holds_only_what_the_hero_has_seen(visit):
    worker = visit(**QUICK)
    worker.send("east")
    chart = worker.ask("chart")["chart"]
    assert {each["id"] for each in chart["rooms"]} == {"road", "ditch"}
    assert "house" not in json.dumps(chart) and chart["here"] == "ditch"


def test_real_time_stands_still_while_the_tab_is_hidden(visit):
    worker = visit(**QUICK, light="real")
    assert worker.ask("send", text="light torch")["real_light"]["paused"] is False
    assert worker.ask("pause")["real_light"]["paused"] is True


def test_a_choice_whose_command_holds_an_id_is_told_in_words_and_recalled_alike(visit):
    tom = '[people.old-tom]\nname = "Old Tom"\ntext = "A carter."\ngreeting = "Well?"\n'
    texts = edited("[rooms.road]", tom + '[rooms.road]\npeople = ["old-tom"]')
    worker = visit(texts, **QUICK)
    talk = next(c for c in worker.opening["view"]["frame"]["choices"] if c["kind"] == "talk")
    turn = worker.send(talk["command"])["turns"][0]
    assert (turn["typed"], turn["chose"]) == ("talk to old-tom", "Talk to Old Tom")
    assert visit(texts).opening["view"]["turns"][-1] == turn
    assert "chose" not in worker.send("look")["turns"][0]
