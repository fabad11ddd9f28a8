"""The seam between the game and its rulesets."""

import re
from pathlib import Path
from random import Random

import pytest
from transitions import MachineError

import rushlight
from rushlight import new_game
from rushlight.content.findings import ContentError
from rushlight.content.load import load_pack
from rushlight.content.procedures import PROCEDURES
from rushlight.game.kernel.commands import Command
from rushlight.game.kernel.machine import Encounter
from rushlight.game.kernel.registry import BAD, CLEAN, PARTIAL, Registry
from rushlight.game.kernel.state import State
from rushlight.game.status import StatusBoard
from rushlight.play.start import load_world
from rushlight.workshop.playtest import Brief, play_runs, routes
from tabletop import Table

SAMPLES = Path(__file__).parent.parent / "samples"
OFFICE, TWO_DICE = SAMPLES / "assay-office.toml", SAMPLES / "two_dice" / "pack"
RULES = ("core", "blades", "d20")


@pytest.fixture
def two_dice(monkeypatch):
    """The one line that a ruleset needs outside its folder."""
    monkeypatch.setitem(PROCEDURES, "two-dice", "samples.two_dice")
    return TWO_DICE


def test_a_procedure_that_is_not_listed_is_refused():
    with pytest.raises(ContentError, match="two-dice"):
        load_pack(TWO_DICE)


def test_a_fourth_ruleset_wins_the_assay_office_by_way_of_a_fight(two_dice):
    table = Table(OFFICE.read_text(encoding="utf-8"), two_dice)
    table.do("light torch", "north", "take weight", "balance scales")
    table.dice(mood=[1, 1]).do("east")
    assert table.phase == "threat"
    table.dice(move=[3, 3]).do("parry")
    assert [each["amount"] for each in table.happened("harmed")] == [2]
    attack = next(choice for choice in table.frame.choices if choice.default)
    assert attack.odds == pytest.approx({CLEAN: 15 / 36, PARTIAL: 15 / 36, BAD: 6 / 36})
    for _ in range(20):
        if table.state.stance:
            table.do("")
    assert table.state.slain["silver-mimic"] >= 1 and not table.state.stance
    table.do("west", "north", "take ledger", "south", "south", "leave")
    assert table.frame.ending.win


@pytest.mark.parametrize("policy", ["careful", "random"])
def test_the_play_tester_needs_nothing_more_of_a_fourth_ruleset(two_dice, policy):
    world = load_world(OFFICE, two_dice)
    logs = list(play_runs(world, Brief(policy, 10, 1, 150), routes.proved(world.adventure), 1))
    assert [log.fault for log in logs if log.fault] == []
    assert policy == "random" or sum(log.won for log in logs) >= 8


def test_the_careful_player_can_fight_under_a_fourth_ruleset(two_dice):
    world = load_world(OFFICE, two_dice)
    way = "north, take weight, balance scales, east, attack mimic, west, north, take ledger"
    plan = routes.typed(world.adventure, [*way.split(", "), "south", "south", "leave"], "way.txt")
    logs = list(play_runs(world, Brief("careful", 6, 1, 150), plan, 1))
    assert not any(log.fault for log in logs)
    assert any(log.won and log.fights.exchanges for log in logs)


def test_a_name_cannot_be_registered_twice():
    one, other = Registry(), Registry()
    for registry in (one, other):

        @registry.verb("sing")
        class Sing(Command, frozen=True):
            pass

    assert list(Registry(one, one).verbs) == ["sing"]
    with pytest.raises(ValueError, match="sing"):
        Registry(one, other)
    one.finisher("song")(print)
    with pytest.raises(ValueError, match="song"):
        one.finisher("song")(repr)


def test_the_encounter_moves_only_along_its_transitions():
    state = State()
    encounter = Encounter(state)
    with pytest.raises(MachineError):
        encounter.part()
    encounter.meet("asleep")
    encounter.notice()
    assert state.stance == "noticed"
    encounter.engage()
    encounter.notice()
    assert state.stance == "fighting"
    with pytest.raises(MachineError):
        encounter.meet("unaware")
    state.attacker = "wolf#1"
    encounter.part()
    assert (state.stance, state.attacker) == ("", "")


def test_only_the_encounter_machine_writes_the_stance():
    sources = Path(rushlight.__file__).parent.rglob("*.py")
    writes = re.compile(r"\.stance(, [\w.]+)* = ")
    assert [p.name for p in sources if writes.search(p.read_text("utf-8"))] == ["machine.py"]


def wander(rules, seeds):
    for seed in seeds:
        game, chance = new_game("the-silver-mint", rules, seed=seed), Random(seed)
        for _ in range(80):
            if game.frame.ending:
                break
            yield game
            lively = [c for c in game.frame.choices if c.command not in ("rest", "wait", "leave")]
            game.send(chance.choice(lively or game.frame.choices).command)


@pytest.mark.parametrize("rules", RULES)
def test_every_choice_that_rolls_has_odds_that_sum_to_one(rules):
    phases = set()
    for game in wander(rules, range(6)):
        for choice in game.frame.choices:
            if choice.threats or "%" in choice.label or choice.order.tag == "throw_dice":
                assert choice.odds, choice
            if choice.odds:
                phases.add(game.frame.phase)
                assert list(choice.odds) in ([CLEAN, PARTIAL, BAD], [CLEAN, BAD])
                assert sum(choice.odds.values()) == pytest.approx(1)
                assert min(choice.odds.values()) >= 0
    assert phases >= {"fight", "stakes"}


@pytest.mark.parametrize("rules", RULES)
def test_what_is_remembered_is_what_would_be_worked_out_afresh(rules):
    for game in wander(rules, range(6, 10)):
        crawl = game.crawl
        kept = crawl.choices(), crawl.question()
        assert game.frame.status == StatusBoard(crawl).read()
        memos = (*crawl.memos.values(), crawl.number.__self__)
        before = [dict(each) for each in memos]
        for each in memos:
            each.clear()
        assert (crawl.choices(), crawl.question()) == kept
        for each, entries in zip(memos, before, strict=True):
            each.update(entries)


@pytest.mark.parametrize("rules", RULES)
def test_what_is_kept_reads_only_the_fields_that_it_names(rules):
    read = set()

    class Watched(State):
        def __getattribute__(self, name):
            read.add(name)
            return super().__getattribute__(name)

    for game in wander(rules, range(6, 9)):
        crawl = game.crawl
        own = {fields: memo for fields, memo in crawl.memos.items() if fields}
        keys = [(fields, key) for fields, memo in own.items() for key in memo]
        object.__setattr__(crawl.state, "__class__", Watched)
        for fields, key in keys:
            work, *inputs = key if isinstance(key, tuple) else (key,)
            if work.__module__ == "rushlight.content.expressions":  # a formula says its own
                continue
            if work.__code__.co_argcount != len(inputs) + 1:  # only the mark
                continue
            for memo in (*own.values(), crawl.number.__self__):
                memo.clear()
            read.clear()
            work(crawl.traits if work.__qualname__.startswith("Traits.") else crawl, *inputs)
            assert read & State.shapes.keys() <= fields | {"phase"}, work  # some take it as input
        object.__setattr__(crawl.state, "__class__", State)
