"""What the built-in compiler reads exactly, and what it only guesses at."""

import runpy
from functools import cache
from pathlib import Path
from random import Random

import pytest

from house_rules import exact_change, glossary
from rushlight.content.triggers import EVENTS, can_hear
from rushlight.workshop.packs.edits import Edit, FixError, dotted
from rushlight.workshop.packs.matcher import readings
from rushlight.workshop.packs.matcher.dials import read_numbers
from rushlight.workshop.packs.matcher.words import plain
from rushlight.workshop.packs.procedures import habits
from tabletop import bundled_pack


@cache
def scorer():
    return runpy.run_path(str(Path(__file__).parents[2] / "benchmarks" / "house_rules.py"))


def edits(pack, said):
    return {dotted(e.path): e.value for e in exact_change(pack, said).edits}


def bands(action, **rolls):
    return {f"actions.{action}.outcomes.{id}.roll": roll for id, roll in rolls.items()}


def critical(formula):
    return {"formulas.critical_damage": formula}


def save(action, var, against, **more):
    return {f"actions.{action}.save": {"var": var, "against": against, **more}}


WAYS_TO_SAY = [
    (
        "core",
        {"vars.max_stamina.start": 20},
        "heroes start with 20 stamina",
        "Heroes should begin with twenty Stamina.",
        "start everyone on 20 stamina",
        "raise max stamina to 20",
        "increase stamina by 4",
        "give heroes 4 more stamina",
        "heroes get +4 health",
        "change stamina from 16 to 20",
        "characters start with 20 stamina, not 16",
        "House rule: let’s have 20 stamina",
        "can you set starting stamina to 20?",
    ),
    ("core", {"vars.max_luck.start": 12}, "double starting luck", "a dozen luck"),
    ("core", {"vars.max_luck.start": 4}, "lower luck by 2", "heroes have 2 less luck"),
    ("core", {"numbers.push_cost": 0}, "pushing is free", "pushing your luck costs nothing"),
    ("core", {"numbers.round_minutes": 10}, "rounds are 10 minutes long", "round_minutes = 10"),
    ("core", {"numbers.event_minutes": 120}, "event rolls happen every two hours"),
    ("core", {"numbers.dark_penalty": 2}, "darkness costs 2 dice", "darkness is -2d"),
    (
        "core",
        {"numbers.damage_dealt": 1},
        "heroes deal +1 damage",
        "+1 damage against enemies",
        "enemies take 1 more damage",
    ),
    ("core", {"numbers.damage_taken": 1}, "enemies deal 1 more damage", "you take +1 damage"),
    ("core", {"numbers.carry_slots": 15}, "heroes have 15 slots", "you can carry 15 items"),
    ("core", {"lookups.armour.heavy": -3}, "heavy armor is -3"),
    ("core", {"town.sells.sword": 12}, "swords cost 12 ivory"),
    ("core", {"actions.long-rest.minutes": 360}, "a long rest takes 6 hours"),
    ("core", {"actions.death-roll.pool": "luck + 1"}, "the death roll gets an extra die"),
    ("core", {"actions.threat-roll.bonus": 1}, "threat rolls get +1"),
    ("core", {"actions.first-aid.do": [{"heal": "2d6"}]}, "first aid restores 2d6 stamina"),
    ("core", {"actions.first-aid.do": [{"heal": "1d6 + 2"}]}, "first aid heals 2 more"),
    (
        "core",
        bands("threat-roll", reduced="4", avoided="5-6"),
        "threats are avoided on a 5 or 6",
        "5s also avoid threats",
        "a 5 counts as avoided",
        "avoid on 5+",
        "succeed on a five or better",
    ),
    ("core", bands("death-roll", dead="1-2", scarred="3-5"), "you die on a 1 or 2"),
    ("core", {"actions.damage.dice": "2d4"}, "roll 2d4 for damage", "damage rolls use 2d4"),
    (
        "core",
        {"actions.threat-roll.dice": "d4"}
        | bands("threat-roll", full="1-2", reduced="3", avoided="4"),
        "the threat roll uses d4s",
    ),
    ("core", critical("maximum + rolled"), "Critical hits do full damage plus a normal roll"),
    ("core", critical("rolled * 2"), "crits do double damage", "crits deal x2 damage"),
    ("core", critical("rolled + again"), "on a crit, roll damage twice", "crits double the dice"),
    ("core", critical("max(rolled, again)"), "on a crit roll damage twice and take the higher"),
    ("core", critical("rolled + 1d6"), "crits add 1d6 damage", "crits deal an extra 1d6 damage"),
    (
        "core",
        save("suffer-harm", "luck", 6),
        "a luck save avoids harm",
        "make a luck save to avoid damage",
    ),
    ("core", save("first-aid", "luck", 4, kind="check"), "first aid needs a luck check on 4+"),
    (
        "core",
        {"actions.suffer-harm.do": [{"condition": "dazed", "minutes": 10}]},
        "when you take damage you become dazed for 10 minutes",
        "taking damage leaves you Dazed for ten minutes",
    ),
    (
        "core",
        {"conditions.winded": {"name": "Winded", "hinders": "effect", "approaches": ["fight"]}},
        "add a Winded condition that gives less effect when fighting",
        "create a new condition called “Winded”: reduced effect on attacks",
    ),
    (
        "blades",
        {"numbers.push_cost": 1},
        "pushing costs 1 stress",
        "Push Yourself costs one stress instead of two",
        "pushing costs 1 less stress",
    ),
    ("blades", {"lookups.effect.tier0": 3}, "tier0 effect is 3"),
    ("blades", {"numbers.stress_boxes": 7}, "the stress track has 7 boxes", "max stress is 7"),
    ("blades", {"numbers.complex_flashback_cost": 2}, "complex flashbacks cost 2 stress"),
    ("blades", {"numbers.critical_effect": 2}, "crits give +2 effect"),
    ("blades", bands("action-roll", partial="4", success="5-6"), "a 5 is a full success"),
    (
        "blades",
        {"actions.action-roll.outcomes.failure.do": [{"add": "stress", "by": 1}]},
        "a failure costs 1 stress",
        "mark 1 stress on a 1-3",
    ),
    ("d20", {"vars.max_hp.start": 20}, "heroes start with 20 hit points", "max HP is 20"),
    ("d20", {"vars.luck.start": 2, "vars.luck.max": 2}, "heroes start with 2 luck tokens"),
    ("core", {"numbers.max_rating": 5}, "Skills can go up to 5."),
    ("core", {"numbers.carry_slots": 15}, "You can carry 15 things before you're encumbered."),
    ("core", {"town.sells.supply": 2}, "Supply costs 2 ivory apiece at my table."),
    ("blades", {"numbers.max_bonus_dice": 3}, "Let people stack up to three bonus dice."),
    (
        "blades",
        {
            f"actions.resist-{var}.outcomes.critical.do": [{"add": "stress", "by": -2}]
            for var in ("insight", "prowess", "resolve")
        },
        "A crit on a resistance roll clears 2 stress.",
    ),
    ("d20", {"numbers.hard_dc": 14}, "hard checks are DC 14", "lower the hard DC to 14"),
    ("d20", {"numbers.shield_ac": 1}, "shields give +1 AC"),
    ("d20", {"lookups.damage_dice.sword": "1d10"}, "swords deal 1d10 damage"),
    (
        "d20",
        bands("attack", ordinary="2-18", critical="19-20"),
        "attacks crit on a 19 or 20",
        "crits on 19-20",
    ),
    (
        "d20",
        {"actions.attack.outcomes.fumble.do": [{"add": "hp", "by": -1}]},
        "a fumbled attack costs 1 HP",
    ),
    ("d20", critical("rolled"), "crits deal no extra damage"),
    ("d20", save("suffer-harm", "con", 15), "give suffer harm a hard CON saving throw"),
    ("d20", bands("attack", ordinary="2-17", critical="18-20"), "crit on 18+"),
    ("d20", bands("enemy-attack", ordinary="2-18", critical="19-20"), "enemies crit on 19-20"),
    (
        "d20",
        {"actions.deal-damage.do": [{"condition": "dazed"}]},
        "dealing damage leaves you Dazed",
    ),
    (
        "core",
        {f"actions.{rest}.minutes": 360 for rest in ("long-rest", "feast", "hungry-rest")},
        "rests take 6 hours",
        "a rest is six hours long",
    ),
    ("core", {"pack.on.defeat": [{"ivory": "1d6"}]}, "every monster you kill drops 1d6 ivory"),
    (
        "blades",
        {"pack.on.fight_end": [{"add": "stress", "by": -1}]},
        "when a fight ends, get 1 stress back",
    ),
    ("d20", {"actions.morale-check.save": None}, "remove the save from morale check"),
]


@pytest.mark.parametrize(
    ("pack", "said", "expected"),
    [(pack, said, expected) for pack, expected, *ways in WAYS_TO_SAY for said in ways],
)
def test_table_talk_compiles(pack, said, expected):
    assert edits(pack, said) == expected


@pytest.mark.parametrize(
    ("said", "minutes"),
    [
        ("torches burn for half an hour", 30),
        ("a torch lasts two hours", 120),
        ("torches burn for 2 hours instead of 1", 120),
        ("torches last 1.5 hours", 90),
        ("torches last twice as long", 120),
        ("torches last 10 minutes longer", 70),
        ("torches last 5 rounds", 30),
        ("torches burn out after 45 mins", 45),
    ],
)
def test_time_is_read_in_any_unit(said, minutes):
    assert edits("core", said)["items.torch"]["burns"] == minutes


DOUBTFUL = {
    "core": [
        "give Morale Check a WIL save",
        "heroes don't start with 20 stamina",
        "torches last 30 minutes unless it rains",
        "should torches last 30 minutes?",
        "torches last 30 minutes and pushing costs 2 luck",
        "heroes start with 20 stamina and 8 luck",
        "crits deal double damage; rounds are 10 minutes",
        "heroes start with 20 stamina and luck",
        "torches last 30 minutes in the rain",
        "torches last 30",
        "enemies start with 20 stamina",
        "enemies take 3 damage",
        "enemy crits deal double damage",
        "crits deal double damage to undead",
        "pushing costs 1 stress",
        "heroes gain 2 luck",
        "heroes deal 3 damage",
        "the threat roll is 5",
        "shields give +1",
        "lower luck to 8",
        "change stamina from 12 to 20",
        "torches last 2 hours less",
        "stamina is 99999999999",
        "light armour gives +1",
        "shields give 2",
        "shields reduce damage by 2",
        "a failure costs half your ivory",
        "a long rest heals twice as much",
        "a long rest costs 1 luck",
        "heroes start with 2 fewer torches",
        "torches cost 2 ivory",
        "avoid on 4-6",
        "avoid on 2 or 6",
        "avoid on 7",
        "the threat roll uses 2d6",
        "the threat roll uses d2s",
        "a feast leaves you Poisened",
        "add a condition called Cursed",
        "add a condition Cursed: -1d to swim",
        "add a condition Shaken: -1d",
        "when an enemy hits you it heals 1",
        "when an enemy dies it loses 1 luck",
        "when you take damage, lose 1 luck instead",
    ],
    "blades": [
        "a long rest clears half your stress",
        "pushing costs half your stress",
        "a critical clears all stress",
        "pushing costs 1 trauma",
        "desperate rolls cost 1 stress",
        "a success inflicts Poisoned",
        "first aid heals 3",
        "heroes start with 20 stamina",
    ],
    "d20": [
        "AC is 15",
        "talents raise a stat by 1",
        "heavy armour gives +2 AC",
        "a rest heals 2 more",
        "fumble on a 2",
        "critical attacks apply Poisoned",
        "when you deal damage you inflict Poisoned",
        "enemy attacks leave you Poisoned",
        "a feast costs 2d6 ivory",
        "the hard DC is +2",
        "spell DC is 12",
        "swords deal double damage",
        "give First Aid an INT check",
    ],
}


@pytest.mark.parametrize(("pack", "said"), [(p, s) for p, ways in DOUBTFUL.items() for s in ways])
def test_what_could_be_taken_wrongly_is_never_exact(pack, said):
    with pytest.raises(FixError):
        edits(pack, said)


def test_a_potion_heals_by_new_dice():
    assert edits("core", "healing potions heal 3d6")["items.healing-potion"]["use"] == [
        {"heal": "3d6"}
    ]


@pytest.mark.parametrize("pack", ["core", "blades", "d20"])
def test_a_refusal_gives_examples_that_all_work(rules, fork, pack):
    folder = fork(pack)
    refusal = rules("fix", folder, "make the game more fun", "--yes")
    assert refusal.status == 1
    for example in habits(bundled_pack(pack)).examples:
        assert example in refusal.err
        assert exact_change(pack, example).edits


WORDS = """heroes start with 20 -3 +1 0 d8 2d6 0d0 1-3 5+ 6-2 stamina luck stress hp torches last
minutes hours half double twice more less by to from on a crits damage plus roll give save check
threat attack success avoid leaves you dazed add condition : and also only costs
heals when if or all no up ½ ٣ ( é"""


@pytest.mark.parametrize("pack", ["core", "blades", "d20"])
def test_any_jumble_is_compiled_or_refused_in_words(pack):
    random = Random(pack)
    for _ in range(15):
        try:
            said = " ".join(random.choices(WORDS.split(), k=random.randrange(9)))
            assert all(each.change or each.problem for each in readings(glossary(pack), said))
        except FixError as refusal:
            assert str(refusal)


@pytest.mark.parametrize("name", ["dev", "held-out", "fresh"])
def test_the_corpus_is_read_and_never_exactly_wrong(name):
    verdicts = scorer()["score"](name)
    assert not verdicts["exact and wrong"]
    assert verdicts["missed"] <= 0.15 * verdicts.total()


@pytest.mark.parametrize("id", ["core", "blades", "d20"])
def test_every_figure_roll_and_event_says_what_it_is_and_is_called(id):
    said, pack = glossary(id), bundled_pack(id)
    places = [
        (part, key) for part in ("numbers", "formulas", "lookups") for key in getattr(pack, part)
    ]
    places += [("on", event) for event in EVENTS if can_hear("pack", event)]
    assert [p for p in places if not (said.entry(*p).meaning and said.entry(*p).names)] == []
    assert [a.id for a in pack.actions.values() if not (a.text and a.title)] == []


@pytest.mark.parametrize("id", ["core", "blades", "d20"])
def test_every_number_is_turned_by_its_own_name(id):
    for number, value in bundled_pack(id).numbers.items():
        unit = "minutes" if "minutes" in number else ""
        matches = read_numbers(glossary(id), plain(f"{number} = {value + 1} {unit}"))
        best = max(matches, key=lambda match: (match.fit.exact, -match.rank, match.fit.score))
        assert best.make().edits == (Edit(("numbers", number), value + 1),)
