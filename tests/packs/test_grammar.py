"""What the built-in grammar makes of table talk, and what it refuses."""

from random import Random

import pytest

from rushlight.workshop.packs.edits import FixError, dotted
from rushlight.workshop.packs.grammar import compile_fix
from rushlight.workshop.packs.procedures import habits
from tabletop import bundled_pack


def edits(pack, said):
    return {dotted(e.path): e.value for e in compile_fix(bundled_pack(pack), said).edits}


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


@pytest.mark.parametrize(
    ("pack", "said", "reason"),
    [
        ("d20", "give Morale Check a WIL save", "no WIL. Did you mean WIS?"),
        ("core", "give Morale Check a WIL save", "no action called 'morale check'"),
        ("core", "heroes don't start with 20 stamina", "denial"),
        ("core", "crits no longer deal double damage", "denial"),
        ("core", "torches last 30 minutes unless it rains", "exception"),
        ("core", "should torches last 30 minutes?", "question"),
        ("core", "torches last 30 minutes and pushing costs 2 luck", "two changes"),
        ("core", "heroes start with 20 stamina and 8 luck", "two changes"),
        ("core", "crits deal double damage; rounds are 10 minutes", "two changes"),
        ("core", "heroes start with 20 stamina and luck", "cannot compile"),
        ("core", "torches last 30 minutes in the rain", "'rain'"),
        ("core", "torches last 30", "cannot compile"),
        ("core", "enemies start with 20 stamina", "not 'enemies'"),
        ("core", "enemies take 3 damage", "cannot compile"),
        ("core", "enemy crits deal double damage", "cannot compile"),
        ("core", "crits deal double damage to undead", "'undead'"),
        ("core", "pushing costs 1 stress", "not 'stress'"),
        ("core", "heroes gain 2 luck", "cannot compile"),
        ("core", "heroes deal 3 damage", "damage dealt or damage taken"),
        ("core", "the threat roll is 5", "cannot compile"),
        ("d20", "AC is 15", "cannot compile"),
        ("d20", "heavy armour gives +2 AC", "set it to"),
        ("core", "shields give +1", "set it to"),
        ("core", "heroes start with up to 20 stamina", "cannot compile"),
        ("d20", "a rest heals 2 more", "outright"),
        ("core", "lower luck to 8", "other way"),
        ("core", "change stamina from 12 to 20", "is 16 in this pack"),
        ("core", "heroes start with 16 stamina", "already"),
        ("core", "torches last 2 hours less", "cannot be less than 1"),
        ("core", "stamina is 99999999999", "limit"),
        ("core", "crits restore 1 luck", "Say which"),
        ("d20", "fumble on a 2", "'fumble' on Check or 'fumble' on Attack"),
        ("core", "light armour gives +1", "damage rolls against the wearer"),
        ("core", "shields give 2", "damage rolls against the wearer"),
        ("core", "shields reduce damage by 2", "such as -2"),
        ("blades", "a long rest clears half your stress", "share of what a hero has"),
        ("blades", "pushing costs half your stress", "share of what a hero has"),
        ("core", "a failure costs half your ivory", "share of what a hero has"),
        ("core", "a long rest heals twice as much", "as a number or dice"),
        ("core", "a long rest costs 1 luck", "other way"),
        ("core", "heroes start with 2 fewer torches", "not that much to take away"),
        ("core", "a long rest is free", "costs 0 provisions"),
        ("core", "torches cost 2 ivory", "does not sell torches"),
        ("blades", "a critical clears all stress", "how much Stress"),
        ("blades", "pushing costs 1 trauma", "Say 'also' to charge both"),
        ("blades", "desperate rolls cost 1 stress", "name Engagement Roll"),
        ("blades", "a success inflicts Poisoned", "say 'you'"),
        ("d20", "critical attacks apply Poisoned", "say 'you'"),
        ("d20", "when you deal damage you inflict Poisoned", "say 'you'"),
        ("d20", "enemy attacks leave you Poisoned", "hit or miss"),
        ("d20", "a feast costs 2d6 ivory", "fixed price"),
        ("d20", "the hard DC is +2", "Leave out the sign"),
        ("d20", "spell DC is 12", "higher or lower"),
        ("d20", "swords deal double damage", "what dice"),
        ("d20", "give First Aid an INT check", "check of its own"),
        ("core", "avoid on 4-6", "no result for 'reduced'"),
        ("core", "avoid on 2 or 6", "hole"),
        ("core", "avoid on 7", "only 1 to 6"),
        ("core", "the threat roll uses 2d6", "pool"),
        ("core", "the threat roll uses d2s", "too few results"),
        ("core", "a feast leaves you Poisened", "Did you mean Poisoned?"),
        ("core", "add a condition called Cursed", "one thing that it does"),
        ("core", "add a condition Cursed: -1d to swim", "cannot place 'swim'"),
        ("core", "add a condition Shaken: -1d", "already"),
        ("blades", "first aid heals 3", "depends on its outcome"),
        ("blades", "heroes start with 20 stamina", "has Stress and Trauma"),
        ("core", "torches " * 100, "up to 60 words"),
    ],
)
def test_it_never_guesses(pack, said, reason):
    with pytest.raises(FixError) as refusal:
        edits(pack, said)
    assert reason in str(refusal.value)


def test_a_bare_critical_says_whose_it_is():
    assert "hero's attacks alone" in compile_fix(bundled_pack("d20"), "crits on 19-20").summary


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
        assert compile_fix(bundled_pack(pack), example).edits


WORDS = """heroes start with 20 -3 +1 0 d8 2d6 0d0 1-3 5+ 6-2 stamina luck stress hp torches last
minutes hours half double twice more less by to from on a crits damage plus roll give save check
threat attack success avoid leaves you dazed add condition : and also only costs heals ½ ٣ ( é"""


@pytest.mark.parametrize("pack", ["core", "blades", "d20"])
def test_any_jumble_is_compiled_or_refused_in_words(pack):
    random = Random(pack)
    for _ in range(25):
        try:
            assert edits(pack, " ".join(random.choices(WORDS.split(), k=random.randrange(7))))
        except FixError as refusal:
            assert str(refusal)
