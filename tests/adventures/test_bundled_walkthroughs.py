"""The walkthroughs that come with the adventures, and the writer's reports on them."""

import pytest

from rushlight.content.files import bundled_adventures, bundled_packs
from rushlight.play.start import load_world
from rushlight.workshop.walkthroughs import script
from rushlight.workshop.walkthroughs.checking import check
from rushlight.workshop.words.nouns import unanswered

ADVENTURES = sorted(bundled_adventures())


@pytest.mark.parametrize("rules", bundled_packs())
@pytest.mark.parametrize("id", ADVENTURES)
def test_every_ending_has_a_walkthrough_that_passes(id, rules):
    world = load_world(id, rules)
    paths = sorted((bundled_adventures()[id] / script.FOLDER).glob("*.txt"))
    reports = [check(script.read(path, world), world) for path in paths]
    assert [report for report in reports if report.failure] == []
    assert {report.ending for report in reports} >= set(world.adventure.endings)


@pytest.mark.parametrize("id", ADVENTURES)
def test_whatever_a_room_mentions_can_be_examined(id):
    assert unanswered(load_world(id, "core")) == []
