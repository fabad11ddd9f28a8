"""The Silver Mint: its fights, its memory, and the ways round each of its obstacles."""

from functools import cache

import pytest

from rushlight.content.load import load_adventure
from rushlight.game.encounter import foes
from tabletop import Table

mint = cache(lambda: load_adventure("the-silver-mint"))

INTO_THE_YARD = "take torch, north, north"
RULES = ("core", "blades", "d20")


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

    def start_in(self, room, *items, **known):
        self.set(room=room, items=dict(self.state.items) | dict.fromkeys(items, 1), vars=known)
        return self

    @property
    def outcome(self):
        return self.frame.ending and (self.frame.ending.id, self.frame.ending.win)


def test_nobody_may_walk_away_at_once():
    assert "walk away" not in Visit().commands


def test_every_enemy_has_two_moves_with_answers_of_their_own():
    for enemy in mint().enemies.values():
        answers = [{a.label for a in move.answers.values()} for move in enemy.moves.values()]
        assert len(answers) >= 2, enemy.id
        assert all(answers), enemy.id
        assert not set.intersection(*answers), enemy.id


@pytest.mark.parametrize("rules", RULES)
def test_the_clerks_take_nobody_for_staff_who_has_attacked_them(rules):
    visit = Visit(rules).start_in("yard", knows_game=True)
    visit.play("north")
    assert "join the count" in visit.commands
    for deed in ("attack mimic", "south, north"):
        visit.play(deed)
        visit.refuse("join the count")
        visit.refuse("dismiss clerks")


@pytest.mark.parametrize(
    ("then", "left"), [("attack sludge with torch", "remainder"), ("wait", "silver-mimic")]
)
def test_one_firestorm_does_not_end_the_counting_hall(then, left):
    visit = Visit().start_in("yard").set(skills={"flame": 4})
    visit.play("north, cast firestorm")
    visit.do(then)
    assert left in [foe.enemy for foe in foes.fighters(visit.crawl)]


def test_spilt_silver_hurries_the_melt():
    visit = Visit().start_in("gallery").set(slain={"silver-mimic": 1})
    visit.play("north")
    while visit.state.slain["silver-mimic"] < 2:
        visit.play("attack mimic")
    assert visit.state.clocks["melt"] == 1


def test_the_journal_trades_the_two_figures_for_the_truth():
    visit = Visit().start_in("yard", knows_boy=True, knows_excess=True)
    assert "Of what?" in visit.do("journal")
    after = visit.do("piece it together", "journal")
    assert "Of what?" not in after
    assert "Somebody should tell Agnes Pell." in after


def test_the_pickets_know_the_hero_who_rescued_pim():
    stranger, friend = (Visit().start_in("barricade") for _ in range(2))
    friend.set(done={"did.the-chandlers-cellar": True})
    assert "mention pim" not in stranger.commands
    friend.play("mention pim, east")
    assert friend.status.room == "moneyers-hall"


def test_the_doorkeeper_admits_whoever_wipes_their_feet():
    visit = Visit().start_in("great-drain")
    assert "wipe feet" not in visit.commands
    visit.play("wipe feet, down, north")
    assert visit.status.room == "parlour"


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
