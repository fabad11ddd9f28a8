"""The Silver Mint, walked to each of its endings and round each of its obstacles."""

from functools import cache

import pytest

from rushlight.content.load import load_adventure
from tabletop import Table

mint = cache(lambda: load_adventure("the-silver-mint"))

INTO_THE_YARD = "take torch, north, north"
FETCH_THE_DIE = "north, join the count, north, north, snatch die, south, south"
INTO_THE_HALL = "east, show blood, east"
LEARN_THE_TRUTH = (
    "west, examine doorpost, east, north, join the count, up, west, examine melt book,"
    "piece it together"
)


class Visit(Table):
    """A hero on whom every die smiles, who keeps a light burning and a light pack."""

    def __init__(self, rules="core"):
        super().__init__(mint(), rules)
        self.set(items={"knife": 1, "torch": 5, "provision": 2})

    def _hand(self, throw):
        return [1 if throw.draw or throw.against else throw.sides] * throw.number

    def play(self, *routes):
        told = []
        for step in ",".join(routes).split(","):
            if self.status.dark and step.strip() != "light torch":
                told.append(self.settle("light torch"))
            told.append(self.settle(step.strip()))
        return "\n".join(told)

    def settle(self, line):
        told = self.do(line)
        while self.phase in ("stakes", "assigning", "resisting", "resting", "threat"):
            told += self.do("" if self.phase != "threat" else "dodge")
        return told

    def keep_at(self, line):
        """Works at a progress clock until it is full."""
        told = self.play(line)
        while line in self.commands:
            told = self.play(line)
        return told

    def start_in(self, room, *items, **known):
        self.set(room=room, items=dict(self.state.items) | dict.fromkeys(items, 1), vars=known)
        return self

    @property
    def outcome(self):
        return self.frame.ending and (self.frame.ending.id, self.frame.ending.win)


def test_calling_wat_by_name_brings_him_home():
    visit = Visit()
    visit.play(
        INTO_THE_YARD,
        "southwest, search, down, open grave, take clog, up, northeast",
        LEARN_THE_TRUTH,
        "search, north, talk to agnes, tell her the truth, south, east, north",
        "address left, talk to warden, make him write it, east, up, northwest, down",
        "call wat, hush her, give clog, show likeness",
    )
    assert visit.outcome is None
    assert "Agnes Pell is waiting in the yard" in visit.play("read entry")
    assert visit.outcome == ("accounted-for", True)


def test_the_moneyers_plan_drowns_the_furnace():
    visit = Visit()
    visit.play(
        INTO_THE_YARD,
        FETCH_THE_DIE,
        "south",
        INTO_THE_HALL,
        "talk to garrow, give garrow the die, ask for the crank, talk to hob, recruit hob",
        "up, up, northwest, north",
    )
    visit.keep_at("wind sluice")
    visit.play("south, northwest, down, down")
    assert "nobody will tell you why" in visit.keep_at("turn valve")
    assert visit.outcome == ("quenched", True)


def test_the_seconds_plan_taps_the_crucible_with_garrows_blessing():
    visit = Visit()
    visit.play(
        INTO_THE_YARD,
        FETCH_THE_DIE,
        "down, north, down, dance, north, talk to ditto, give ditto the die",
        "south, up, south, up, south",
        INTO_THE_HALL,
        "talk to garrow, ask for her oath, south, down, northwest, west, north, down, north",
        "talk to ditto, report the oath, up, up, take tapping iron, down",
    )
    assert "Garrow keeps her oath" in visit.keep_at("draw plug")
    assert visit.outcome == ("tapped", True)


def test_doing_as_you_were_asked_is_a_loss():
    visit = Visit()
    visit.play(INTO_THE_YARD, FETCH_THE_DIE, "south, south, south, talk to lisle")
    visit.play("hand over the die")
    assert visit.outcome == ("paid-in-full", False)


def test_the_melt_warns_twice_and_pours_on_a_hero_who_sleeps():
    visit = Visit()
    assert "red heat" in visit.play("rest", *["wait"] * 12)
    assert "White heat" in visit.play("rest, wait")
    visit.play("rest")
    assert visit.outcome == ("issued", False)


def test_a_hero_who_has_had_enough_may_walk_away():
    visit = Visit()
    assert "walk away" not in visit.commands
    visit.play("rest, walk away")
    assert visit.outcome == ("walked-away", False)


def test_the_man_in_the_cell_exposes_the_man_at_the_gate():
    visit = Visit()
    visit.play("talk to lisle")
    assert "unmask lisle" not in visit.commands
    visit.play(INTO_THE_YARD, "north, west, west, talk to comptroller, lift cage door")
    assert "warrant" in visit.status.items
    assert "pours out of his cuffs" in visit.play(
        "east, east, south, south, south, talk to lisle, unmask lisle"
    )
    assert "talk to mr-lisle" not in visit.commands


def test_garrow_confesses_to_one_who_has_seen_the_play_and_found_the_clog():
    visit = Visit().start_in("moneyers-hall", "clog", saw_show=True)
    assert "Wat Pell is in the silver" in visit.play("talk to garrow, confront garrow")
    visit.play("talk to hob")
    assert "recruit hob" in visit.commands


def test_the_gallery_copies_only_what_it_can_see():
    lit, unlit = (Visit().start_in("press-room") for _ in range(2))
    lit.play("south")
    assert lit.phase == "fight"
    assert "cannot copy what they cannot see" in unlit.settle("south")
    assert unlit.phase == "crawl"


def test_the_right_handed_warden_is_the_copy():
    visit = Visit().start_in("office")
    assert "Silver Warden" in visit.play("address right")
    assert visit.phase == "fight"


@pytest.mark.parametrize(
    ("room", "items", "route", "arrival"),
    [
        ("fire-door", ["wardens-keys"], "north", "melting-floor"),
        ("leads", [], "northwest, down", "gantry"),
        ("wheel-pit", ["crowbar"], "jam gears, north, northwest", "stokehold"),
        ("bellows", [], "slit bellows, northwest", "stokehold"),
        ("great-drain", ["aqua-fortis"], "dissolve grating, north", "stokehold"),
    ],
)
def test_there_are_many_ways_into_the_melting_house(room, items, route, arrival):
    visit = Visit().start_in(room, *items)
    visit.play(route)
    assert visit.status.room == arrival


def test_attacking_a_picket_loses_the_moneyers():
    visit = Visit().start_in("yard")
    assert "bolted themselves into the bakehouse" in visit.play("east, attack moneyer, east")
    assert "talk to garrow" not in visit.commands


def test_setting_your_reflection_up_in_life_grants_mimicry():
    visit = Visit().start_in("chapel", "honest-penny")
    visit.play("examine register, search, down, down, talk to reflection")
    told = visit.play("give it a name, pay it a wage, give it a memory")
    assert "Mimicry" in told
    assert "You are in it" in visit.play("look")


def test_garrows_apology_quiets_the_laughing_woman_with_no_roll():
    visit = Visit().start_in("gantry", truth=True, garrow_confessed=True)
    assert "laughing woman" in visit.play("call wat")
    assert "her own ear" in visit.do("pass on apology")
    assert visit.phase == "crawl"


class Unlucky(Visit):
    def _hand(self, throw):
        return [throw.sides if throw.against else 1] * throw.number


def test_the_silver_takes_the_place_of_a_hero_who_dies():
    visit = Unlucky().set(stats={"stamina": 1})
    visit.play("take torch, light torch, east, in")
    assert visit.phase == "dying"
    assert "the rest of your life" in visit.settle("")
    assert visit.outcome == ("death", False)
