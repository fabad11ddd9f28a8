import pytest

from heroes import ROOM, fighting, foes, veteran
from tabletop import Table, bundled_pack

PACK = bundled_pack("core")
VAULT = f"""
{ROOM}
exits.north = {{ to = "vault", locked = true }}
exits.east = {{ to = "vault", hidden = true, one_way = true }}
exits.down = "cellar"
[rooms.vault]
[rooms.cellar]
text = "Barrels."
"""


def test_there_are_six_disciplines_with_a_spell_of_each_magnitude_and_a_ritual():
    disciplines = [skill.id for skill in PACK.skills.values() if "magic" in skill.tags]
    assert len(disciplines) >= 6
    for id in disciplines:
        assert {s.magnitude for s in PACK.spells.values() if s.skill == id} == {1, 2, 3, 4}
        assert any(ritual.skill == id for ritual in PACK.rituals.values())


@pytest.mark.parametrize("spell", PACK.spells.values(), ids=lambda spell: spell.id)
def test_every_spell_can_be_cast_at_the_cost_of_its_magnitude(spell):
    table = fighting(
        Table,
        "ogre",
        mood="asleep",
        skills={spell.skill: 2},
        items={},
        conditions={"hero.poisoned": 0},
    )
    told = table.do(f"cast {spell.name}")
    assert f"You lose {[1, 2, 4, 8][spell.magnitude - 1]} Stamina" in told
    assert f"You cast {spell.name}" in told


def test_unhurried_magic_needs_no_roll_and_acts_on_obstacles(sit):
    table = veteran(sit(VAULT), {"unbinding": 1})
    table.do("cast unlatch", "cast lay bare")
    assert not table.happened("roll")
    assert {"go north", "go east"} <= set(table.commands)
    assert table.stat("stamina") == 13


def test_a_spell_can_make_light(sit):
    table = veteran(sit(VAULT), {"flame": 1}, {})
    table.do("down")
    assert "Barrels." in table.do("cast wisp")


def test_a_spell_can_help_the_event_roll(sit):
    table = veteran(sit(VAULT), {"warding": 1})
    table.do("cast hush", "light torch", "down", *["wait"] * 9)
    assert len(table.happened("event_roll")[0]["dice"]) == 3


def test_a_rushed_spell_is_paid_for_even_when_it_fails(sit):
    table = fighting(sit, "wolf", skills={"flame": 1})
    table.dice(threat=[6, 1]).do("cast ember", "assign 1 6")
    assert (table.stat("stamina"), foes(table)) == (14, [("wolf", 6)])


def test_backing_out_of_a_spell_costs_nothing(sit):
    table = fighting(sit, "wolf", skills={"flame": 1})
    table.do("weigh cast ember", "back")
    assert table.stat("stamina") == 16


def test_only_a_ward_can_meet_an_attack(sit):
    table = fighting(sit, "wolf", mood="ambush", skills={"frost": 2})
    table.refuse("cast icicle")
    table.do("cast rime")
    assert (table.phase, table.status.conditions) == ("fight", ("Rimed",))


def test_a_spell_that_would_finish_the_caster_is_refused(sit):
    assert "finish you" in fighting(sit, "wolf", skills={"flame": 1}, stats={"stamina": 8}).refuse(
        "cast pyre"
    )


def test_healing_oneself_never_nets_stamina(sit):
    table = veteran(sit(VAULT), {"green": 1}, stats={"stamina": 8}, conditions={"hero.poisoned": 0})
    table.do("cast mend")
    assert (table.stat("stamina"), table.status.conditions) == (8, ())


def test_a_ritual_takes_a_clock_hours_and_a_component(sit):
    table = veteran(sit(VAULT), {"warding": 1}, {}, conditions={"hero.haunted": 0})
    table.set(skills={"warding": 2})
    assert "incense" in table.refuse("ritual vigil")
    table.set(items={"incense": 1}).do("ritual vigil", "roll")
    assert ([str(clock) for clock in table.status.clocks], table.status.items) == (
        ["Rite of the Vigil 2/4"],
        (),
    )
    table.do("ritual vigil", "roll")
    assert (table.status.conditions, table.status.clocks, table.state.minute) == ((), (), 120)
