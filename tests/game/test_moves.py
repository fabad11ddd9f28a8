"""Enemies' moves, the answers to them, the ground, and the fight's menu."""

import pytest

from heroes import ROOM, arena
from rushlight.content.load import standard_library
from rushlight.game.encounter import intents
from rushlight.game.kernel.state import LIMITED
from tabletop import Table

RULES = ["core", "blades", "d20"]
HEADER = '[adventure]\nformat = 2\nid = "test"\nstart = "start"\n'
CHANTER = """
[vars]
landed = 0
[enemies.chanter]
stamina = 200
tier = 0
[enemies.chanter.moves.chant]
tell = "begins to chant"
threat = "The chant ends"
do = [{ add = "landed" }]
tags = ["gaze"]
broken_by = ["acid"]
answers.hush = { approach = "move", blow = "standard" }
answers.ears = { say = ["stop ears"] }
[items.vial]
damage = "knife"
tags = ["acid", "thrown"]
[ground.pillar]
sign = "A pillar."
shelters = ["gaze"]
"""


def fight(sit, rules, *enemies, more=CHANTER, ground=(), **hero):
    toml = arena(*enemies, more=more).replace("[rooms.pit]", f"[rooms.pit]\nground = {[*ground]}")
    table = sit(HEADER + toml, rules).set(**hero)
    table.do("north")
    return table


def play(table, line):
    """One turn, with every further question left to its default."""
    table.do(line)
    events = list(table.events)
    while table.phase not in ("fight", "crawl", "ended"):
        table.do("")
        events += table.events
    return [event["type"] for event in events]


def landed(table):
    return table.state.vars.get("landed", 0)


@pytest.mark.parametrize("rules", RULES)
def test_a_move_is_foretold_and_lands_if_it_is_ignored(sit, rules):
    table = fight(sit, rules, "chanter")
    assert (table.frame.scene.foes[0].intent, landed(table)) == ("The chanter begins to chant.", 0)
    assert "move_landed" in play(table, "attack")
    assert (landed(table), table.frame.scene.foes[0].intent) == (1, None)
    assert "move_foretold" in play(table, "attack"), "after one exchange's breath"


@pytest.mark.parametrize("rules", RULES)
@pytest.mark.parametrize(
    ("line", "wounds"), [("hush", True), ("stop ears", False), ("throw vial", True)]
)
def test_an_answer_or_the_right_wound_foils_it(sit, rules, line, wounds):
    table = fight(sit, rules, "chanter", items={"sword": 1, "vial": 1})
    happened = play(table, line)
    assert ("move_foiled" in happened, "wounded" in happened, landed(table)) == (True, wounds, 0)


@pytest.mark.parametrize("rules", RULES)
def test_an_answer_that_fails_lets_it_land(sit, rules):
    table = fight(sit, rules, "chanter", stats={"luck": 0})
    table.crawl.roller.source = table._hand = lambda throw: [1] * throw.number
    table.do("hush")
    while table.phase != "fight":
        table.do("accept" if "accept" in table.commands else "")
    assert landed(table) == 1


@pytest.mark.parametrize("rules", RULES)
def test_shelter_stops_a_move_now_and_later(sit, rules):
    table = fight(sit, rules, "chanter", ground=["pillar"])
    assert "move_foiled" in play(table, "pillar")
    assert "pillar" not in table.commands
    assert all("move_foretold" not in play(table, "attack") for _ in range(3))


@pytest.mark.parametrize("rules", RULES)
def test_a_doorway_lets_one_through_at_a_time(sit, rules):
    table = fight(
        sit, rules, "post", "post", "post", more="[enemies.post]\nstamina = 200", ground=["doorway"]
    )
    play(table, "doorway")
    table.do("attack")
    blows = [e for e in table.happened("roll") if e["purpose"] == "enemy-attack"]
    threats = [each for each in table.frame.choices[0].threats if each.foe]
    assert len(blows if rules == "d20" else threats) == 1


def test_format_1_enemies_make_no_moves(sit):
    table = sit(arena("ogre"))
    table.do("north")
    assert (table.frame.scene.foes[0].intent, table.happened("move_foretold")) == (None, [])


def test_every_standard_enemy_above_a_rat_has_two_moves():
    without = [id for id, enemy in standard_library().enemies.items() if len(enemy.moves) < 2]
    assert without == ["giant-rat"]


@pytest.mark.parametrize("rules", RULES)
def test_two_mimics_usually_merge_before_a_player_who_only_attacks(rules):
    def meet(seed):
        table = Table(HEADER + arena("silver-mimic", "silver-mimic"), rules, seed=str(seed))
        table.crawl.roller.source, seen = None, table.do("north") and set()
        while table.state.stance and table.phase != "ended":
            table.do("" if any(each.default for each in table.frame.choices) else "1")
            seen |= {event["type"] for event in table.events}
        return seen

    won = [seen for seen in map(meet, range(20)) if "defeated" in seen]
    assert sum("merged" in seen for seen in won) >= 0.7 * len(won) > 3


def test_the_last_helpless_foe_is_finished_in_one_command(sit):
    table = fight(sit, "core", "silver-mimic", items={"knife": 1}, skills={})
    while not table.happened("form_changed"):
        table.do("")
    table.crawl.roller.source = table._hand = lambda throw: [1] * throw.number
    assert "defeated" in play(table, "attack")


def test_what_is_folded_away_can_be_opened_or_typed(sit):
    table = fight(sit, "core", "chanter")
    assert not {"go east", "go south"} & set(table.commands)
    table.do("flee")
    assert table.commands == ["go east", "go south", "back"]
    table.do("back", "go east")
    assert table.happened("resolved")[0]["kind"] == "flee"


@pytest.mark.parametrize(("line", "attack", "theirs"), [("reckless", 2, 2), ("attack", 1, 1)])
def test_a_reckless_d20_attack_gives_both_sides_advantage(sit, line, attack, theirs):
    table = fight(sit, "d20", "post", more="[enemies.post]\nstamina = 200")
    table.do(line)
    dice = [e["purpose"] for e in table.happened("roll") for _ in e["dice"]]
    assert (dice.count("attack"), dice.count("enemy-attack")) == (attack, theirs)


def test_an_encumbered_hero_has_one_line_for_dropping(sit):
    table = sit(ROOM + 'items = ["rope"]').set(items={"sword": 9, "torch": 9, "knife": 1})
    table.do("take rope")
    assert [each for each in table.commands if each.startswith("drop")] == ["drop"]
    table.do("drop")
    assert "drop sword" in table.commands


@pytest.mark.parametrize("rules", RULES)
def test_a_form_follows_a_var_with_no_wound(sit, rules):
    more = CHANTER + '[enemies.chanter.forms.risen]\nwhen = "landed > 0"\n'
    table = fight(sit, rules, "chanter", more=more)
    assert "form_changed" in play(table, "wait") + play(table, "wait")


def test_ground_is_like_other_ground(sit):
    more = CHANTER + '[ground.hedge]\nlike = "cover"\nsign = "A hedge."\n'
    hedge = fight(sit, "core", "chanter", more=more, ground=["hedge"]).crawl.world.ground["hedge"]
    assert (hedge.sign, hedge.shelters) == ("A hedge.", standard_library().ground["cover"].shelters)


BAITER = """
[enemies.baiter]
stamina = 200
[enemies.baiter.moves.bait]
tell = "waits"
threat = "It is ready for you"
on.struck = [{ harm = "sword", level = "great" }]
answers.feint = { approach = "sneak", blow = "standard" }
answers.back = { say = ["give ground"] }
"""


@pytest.mark.parametrize("rules", RULES)
def test_enter_does_not_strike_into_a_move_that_waits_for_it(sit, rules):
    table = fight(sit, rules, "baiter", "baiter", more=BAITER)
    while not (coming := intents.pending(table.crawl)):
        play(table, "attack")
    first = next(each for each in table.crawl.choices() if each.order.tag == "attack")
    assert first.order.foe != coming[0].key


@pytest.mark.parametrize("rules", ["core", "blades"])
def test_a_busy_enemy_deals_a_limited_blow_to_whoever_strikes_at_it(sit, rules):
    table = fight(sit, rules, "baiter", more=BAITER)
    while not intents.pending(table.crawl):
        play(table, "attack")
    blows = {
        choice.command: [peril.level for peril in choice.threats or () if peril.foe]
        for choice in table.crawl.choices()
    }
    assert blows["attack baiter"] == blows["feint"] == [LIMITED]
    assert blows["give ground"] == []


def test_an_answers_line_names_its_own_price(sit):
    priced = CHANTER.replace('["stop ears"]', '["stop ears"], do = [{ condition = "shaken" }]')
    table = fight(sit, "core", "chanter", more=priced)
    while not intents.pending(table.crawl):
        play(table, "")
    (line,) = (choice for choice in table.frame.choices if choice.command == "stop ears")
    assert "leaves you Shaken" in line.label
