"""Dead ends near the start are found even where the whole search cannot finish."""

import json
from contextlib import suppress

import pytest

from rushlight.cli import main
from rushlight.workshop.prove import prove
from tabletop import Table, world
from workshop.planted_traps import HARMS, PITS, Trap, in_adventure, in_noise


class FoundError(Exception):
    pass


def first_dead_end(adventure):
    found = []

    def look(proof):
        found.extend(end for end in proof.dead_ends if end.cause != "Letting time run short")
        if found:
            raise FoundError

    with suppress(FoundError):
        look(prove(world(adventure), progress=look))
    return found[0]


def is_sprung(state):
    robbed = (state.items.get("relic"), state.items.get("bead")) != (1, 2)
    return state.room == "pit" or robbed or (state.vars.get("bent") and state.vars.get("cracked"))


def state_after(game, lines):
    assert not any(game.send(line).error for line in lines)
    return game.crawl.state


@pytest.mark.parametrize("seed", range(len(HARMS) + 3))
def test_a_planted_trap_is_found_among_polling_clocks_and_dials(seed):
    text = in_noise(trap := Trap(seed, HARMS))
    assert len(trap.route) <= 10 and is_sprung(state_after(Table(text).game, trap.route))
    run = first_dead_end(text).run
    assert is_sprung(state_after(run.new_game(world(text)), run.lines))


def test_so_is_one_in_the_drove_road():
    planted = in_adventure(Trap(1, PITS, commands=9), "the-drove-road")
    assert first_dead_end(planted).room == "pit"


def test_a_search_that_stops_short_says_how_near_it_is_sure(tmp_path, capsys):
    def told(text, *flags):
        (file := tmp_path / "test.toml").write_text(text, encoding="utf-8")
        main(["prove", str(file), "--budget", "15000", *flags])
        return " ".join(capsys.readouterr().out.split())

    noisy = in_noise(Trap(0, PITS))
    assert json.loads(told(noisy, "--json"))["complete_within"] < 10
    assert "The search of the first 10 commands is not complete" in told(noisy)

    # The same noise, at the end of a long way in.
    hall = "".join(f'[rooms.h{n}]\nlit = true\nexits.north = "h{n + 1}"\n' for n in range(10))
    far = f'{noisy}{hall}[rooms.h10]\nexits.north = "porch"'.replace(
        'start = "porch"', 'start = "h0"'
    )
    far = far.replace("every = ", "# ").replace(
        '{ give = "relic" }, { give = "bead", count = 2 }', ""
    )
    far = far.replace("has('relic')", "true")
    assert json.loads(told(far, "--json"))["complete_within"] == 10
    assert "dead end within 10 commands of the start" in told(far)


def test_so_is_a_pit_where_each_arrival_could_also_change_something_else():
    noisy = in_noise(Trap(24, PITS)).replace(
        'start = "porch"', 'start = "porch"\non.enter = { reset = "dread" }'
    )
    noisy = noisy.replace("has('relic')", "has('relic') and clock('dread') > 0")
    noisy = noisy.replace("[rooms.apse]", '[rooms.apse]\nactions.brood.do = { tick = "dread" }')
    assert first_dead_end(noisy + "[clocks.dread]\nsegments = 4").room == "pit"
