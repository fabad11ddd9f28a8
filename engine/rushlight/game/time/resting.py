"""Making camp, sleeping, and waking after a defeat."""

from rushlight.content.pack import Rule
from rushlight.content.standard import IDS
from rushlight.game.encounter import encounters, foes, merging
from rushlight.game.explore import rooms, travel
from rushlight.game.hero import party
from rushlight.game.items import gear
from rushlight.game.kernel import events, triggers
from rushlight.game.kernel.commands import Command, Step
from rushlight.game.kernel.crawl import Crawl
from rushlight.game.kernel.machine import AT_LEISURE
from rushlight.game.kernel.registry import Choice, Registry
from rushlight.game.rolls import rulebook
from rushlight.game.time import clocks, light, rounds

registry = Registry()


@registry.verb(
    "rest", AT_LEISURE, words=("rest", "sleep", "camp", "make camp"), help="sleep, to heal"
)
class Rest(Command, frozen=True):
    def run(self, crawl: Crawl) -> None:
        triggers.veto(crawl, "rest")
        crawl.state.talking = ""
        crawl.ask("make_camp")


@registry.offer("rest", "crawl", rank=84)
def rest_choice(_crawl: Crawl) -> tuple[Choice]:
    return _REST


_REST = (Choice("rest", "Rest", Rest()),)


def guard(crawl: Crawl) -> str:
    """What makes this camp safer, if anything does."""
    if party.companions(crawl) or party.hirelings(crawl):
        return "a watch"
    return "a barred door" if crawl.state.barred or crawl.place.room.barred else ""


def _lying_awake(crawl: Crawl, rule: Rule) -> int:
    """A rest that does any good must wait until the hero is tired again."""
    return max(0, crawl.state.wakeful - crawl.state.minute) if rule.do else 0


def _length(crawl: Crawl, rule: Rule) -> int:
    minutes = rule.minutes + _lying_awake(crawl, rule)
    # In the open, nobody gets up in the small hours to wait for the sun.
    till_dawn = (light.DAWN * 60 - rounds.minute_of_day(crawl) - minutes) % 1440
    return minutes + (till_dawn if crawl.place.area.wild and till_dawn <= 240 else 0)


@registry.question("resting")
def question(crawl: Crawl) -> str:
    if crawl.place.safe:
        risk = "This place is safe."
    else:
        risk = f"This place is not safe{f', though you have {guard(crawl)}' * bool(guard(crawl))}."
    cost = " Your light will burn out." if light.in_hand(crawl) else ""
    rests = crawl.world.offered_rules.get("resting", ())
    minutes = max((_length(crawl, rule) for rule in rests), default=0)
    length = rounds.duration(minutes)
    cost += "".join(f" {each}" for each in clocks.forecast(crawl, minutes))
    if any(_lying_awake(crawl, rule) for rule in rests):
        length += ", since you have slept so lately"
    return f"A rest takes {length}, and the world will not wait. {risk}{cost} How do you rest?"


@registry.offer("camp", "resting", rank=70)
def camp_choices(crawl: Crawl) -> list[Choice]:
    choices = []
    if not (crawl.place.safe or crawl.place.area.wild or guard(crawl)):
        bar = gear.with_tag(crawl, "bar") or crawl.world.items[gear.SUPPLY]
        if bar.id in crawl.state.items:
            label = f"Bar the door first (uses {bar.some()})"
            choices.append(Choice("bar door", label, BarDoor(bar.id), phrases=("bar",)))
    choices.append(Choice("back", "Do not rest", BreakCamp(), phrases=("cancel", "no")))
    return choices


@registry.verb("bar", ("resting",))
class BarDoor(Command, frozen=True):
    item: str

    def run(self, crawl: Crawl) -> None:
        gear.lose(crawl, self.item)
        crawl.state.barred = True
        crawl.tell("You wedge the door shut.")
        crawl.ask("make_camp")


@registry.verb("break_camp", ("resting",))
class BreakCamp(Command, frozen=True):
    def run(self, crawl: Crawl) -> None:
        crawl.state.barred = False
        crawl.tell("You think better of it.")


@registry.step("sleep")
class Sleep(Step, frozen=True):
    """`rule` is the pack's action for this kind of rest, which is played on waking."""

    rule: str

    def run(self, crawl: Crawl) -> None:
        watch = guard(crawl)
        crawl.tell(f"You sleep{f', with {watch}' * (bool(watch) and not crawl.place.safe)}.")
        encounters.close(crawl)
        rule = crawl.pack.actions[self.rule]
        minutes = _length(crawl, rule)
        nights = 2 if _lying_awake(crawl, rule) * 2 > rule.minutes else 1
        # Whatever the night's checks bring comes in the middle of it.
        crawl.state.sleep_left = 0 if crawl.place.safe else minutes // 2
        if not _lie_still(crawl, minutes - crawl.state.sleep_left):
            lose_sleep(crawl)
            return
        for _ in range(0 if crawl.place.safe else nights):
            crawl.rules.checks.night(crawl, bool(watch))
        crawl.then(Wake(self.rule))


def spend_a_day(crawl: Crawl) -> bool:
    """Downtime in a safe room. Returns whether it was left in peace."""
    encounters.close(crawl)
    if not _lie_still(crawl, 24 * 60):
        lose_sleep(crawl)
        return False
    crawl.state.absorbed = False
    if gear.lose(crawl, IDS.provision):
        crawl.tell(f"A day and a provision go. It is {rounds.time_of_day(crawl)}.")
    else:
        crawl.tell(f"A hungry day goes by. It is {rounds.time_of_day(crawl)}.")
    crawl.run(crawl.adventure.adventure.rest)
    return not crawl.state.ending


def _lie_still(crawl: Crawl, minutes: int) -> bool:
    """Returns whether nothing cut it short."""
    crawl.asleep = True
    passed = rounds.while_away(crawl, minutes)
    crawl.asleep = False
    crawl.state.unchecked = 0
    crawl.state.barred = False
    for _ in range(2):
        merging.stir(crawl)
    return passed == minutes


def is_disturbed(crawl: Crawl) -> bool:
    """Harm or an enemy has come with some of the night still to go."""
    state = crawl.state
    return bool(state.sleep_left) and not (state.absorbed and not foes.fighters(crawl))


def lose_sleep(crawl: Crawl) -> None:
    crawl.state.sleep_left, crawl.state.absorbed = 0, False
    if not crawl.state.ending:
        when = rounds.time_of_day(crawl)
        crawl.tell(f"You are torn from sleep on {when}, and are no better for it.", "bad")


@registry.step("wake")
class Wake(Step, frozen=True):
    rule: str

    def run(self, crawl: Crawl) -> None:
        crawl.rules.checks.wake(crawl, self.rule)


def get_up(crawl: Crawl, rule: str) -> None:
    state = crawl.state
    if state.sleep_left and not _lie_still(crawl, state.sleep_left):
        lose_sleep(crawl)
        return
    state.sleep_left, state.absorbed = 0, False
    crawl.tell(f"You wake on {rounds.time_of_day(crawl)}.")
    if crawl.rules.heroes.rested(crawl, rule):
        party.count_down(crawl, rested=True)
        rulebook.perform(crawl, rule)
        if crawl.pack.actions[rule].do:
            state.wakeful = state.minute + crawl.number("wakeful_minutes")
    crawl.emit(events.Rested())
    crawl.run(crawl.adventure.adventure.rest)
    crawl.may_refuse = False
    triggers.fire(crawl, "rest")


def come_round(crawl: Crawl) -> None:
    """A hero who cheats death wakes hours later, away from the fight, poorer and in the dark."""
    state = crawl.state
    state.challenge = state.roll = None
    crawl.abandon_agenda()
    light.use_up(crawl)
    lost = crawl.formula("defeat_ivory")
    state.ivory = max(0, state.ivory - lost)
    crawl.tell(
        "Hours pass. You wake where you must have crawled"
        + (f", {lost} ivory the poorer" if lost else "")
        + "."
    )
    encounters.close(crawl)
    refuge = state.refuge if state.refuge and not foes.here(crawl, state.refuge) else ""
    if not foes.hostile(crawl):
        rooms.describe(crawl)
    elif refuge or (refuge := crawl.adventure.adventure.start) != state.room:
        travel.arrive(crawl, refuge)
    else:
        foes.remove(crawl, foes.hostile(crawl))
    _lie_still(crawl, crawl.number("defeat_minutes"))
    state.sleep_left, state.absorbed = 0, False
    crawl.run(crawl.adventure.adventure.rest)


registry.facts["asleep"] = lambda crawl: crawl.asleep
