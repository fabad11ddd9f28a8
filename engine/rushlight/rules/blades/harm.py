"""The harm track and the healing clock."""

from collections.abc import Iterator, Sequence

from rushlight.content.text import capital, listing
from rushlight.game import story
from rushlight.game.company import losing
from rushlight.game.hero import party
from rushlight.game.items import gear
from rushlight.game.kernel import events, triggers
from rushlight.game.kernel.commands import Command
from rushlight.game.kernel.crawl import Crawl
from rushlight.game.kernel.lines import clock_line
from rushlight.game.kernel.machine import AT_LEISURE
from rushlight.game.kernel.memo import TRAITS, kept_with
from rushlight.game.kernel.registry import Choice, Refused, Registry
from rushlight.game.kernel.state import DEAD, HERO
from rushlight.game.rolls import rulebook
from rushlight.game.time import rounds
from rushlight.rules.blades import odds, wounds

registry = Registry()

LESSER, MODERATE, SEVERE, FATAL = 1, 2, 3, 4
NAMES = ("no", "lesser", "moderate", "severe", "fatal")
CONDITIONS = ("lesser-harm", "moderate-harm", "severe-harm")
PENALTIES = {"dice": "-1d", "risk": "a worse position", "effect": "less effect"}
VARS = ("lesser_harm", "moderate_harm", "severe_harm")


@kept_with("conditions", "stats")
def track(crawl: Crawl, who: str = HERO) -> tuple[int, ...]:
    """The boxes marked in each row. A row's condition, however it was gained, is at least one."""
    held = crawl.state.conditions
    return tuple(
        max(crawl.stat(var, who), int(f"{who}.{id}" in held))
        for var, id in zip(VARS, CONDITIONS, strict=True)
    )


@kept_with(*TRAITS)
def slots(crawl: Crawl) -> list[int]:
    return [crawl.number(f"{var}_slots") for var in VARS]


def worst(crawl: Crawl, who: str = HERO) -> int:
    return max((row for row, boxes in enumerate(track(crawl, who), 1) if boxes), default=0)


def row_for(marked: Sequence[int], room: Sequence[int], level: int) -> int:
    """Harm moves up until it finds a row with a box free."""
    while level < FATAL and marked[level - 1] >= room[level - 1]:
        level += 1
    return min(level, FATAL)


def _write(crawl: Crawl, who: str, marked: Sequence[int]) -> None:
    state = crawl.state
    for var, id, boxes in zip(VARS, CONDITIONS, marked, strict=True):
        state.stats[f"{who}.{var}"] = boxes
        key = f"{who}.{id}"
        if boxes and key not in state.conditions:
            state.conditions[key] = 0
            crawl.emit(events.Afflicted(who, id))
        elif not boxes and key in state.conditions:
            state.conditions.discard(key)
            crawl.emit(events.Cured(who, id))


def track_words(crawl: Crawl, who: str = HERO) -> str:
    rows = zip(NAMES[1:], track(crawl, who), slots(crawl), strict=False)
    return ", ".join(f"{name} {boxes}/{room}" for name, boxes, room in rows)


def wound_words(crawl: Crawl, place: str, row: int) -> str:
    """`Gashed Arm, -1d to Skirmish or Hunt`."""
    penalty = crawl.world.conditions[CONDITIONS[row - 1]].hinders
    actions = listing([crawl.pack.skills[id].title for id in wounds.hindered(crawl, place)], "or")
    does = f"{PENALTIES[penalty]} to {actions}" if penalty else "help or a push to exert yourself"
    return f"{wounds.name(crawl, place, row)}, {does}"


def mark(crawl: Crawl, who: str, level: int, cause: str) -> None:
    """Harm that is past resisting."""
    if rulebook.perform(crawl, "suffer-harm", who, level=level).stopped or crawl.state.ending:
        return
    if not (level := triggers.lessened(crawl, who, level, cause)) or crawl.state.ending:
        return
    marked = list(track(crawl, who))
    row = row_for(marked, slots(crawl), level)
    said = f"{party.subject(crawl, who, 'take')} {NAMES[level]} harm"
    if row > level:
        said += f", and with that row full it becomes {NAMES[row]}"
    crawl.state.absorbed = False
    crawl.emit(events.Harmed(who, row, cause))
    if row < FATAL:
        wounds.follow(crawl, who, marked)
        if place := wounds.inflict(crawl, who, row):
            said += f": {wound_words(crawl, place, row)}"
        marked[row - 1] += 1
        _write(crawl, who, marked)
        crawl.tell(f"{said} ({track_words(crawl, who)}).", "bad")
        if who != HERO and row == SEVERE:
            crawl.tell(f"{party.subject(crawl, who, 'go', 'goes')} down.", "bad")
        triggers.harmed(crawl, who, row)
        return
    crawl.tell(f"{said}.", "bad")
    triggers.harmed(crawl, who, row)
    if who == HERO:
        story.end(crawl, story.DEATH)
    else:
        losing.lose(crawl, who, DEAD)


def heal(crawl: Crawl, who: str, stamina: int) -> None:
    if not worst(crawl, who):
        return
    party.shift_stat(crawl, "healing", crawl.formula("healing_ticks", who, amount=stamina), who)
    mend(crawl, who)


def mend(crawl: Crawl, who: str = HERO) -> None:
    """Each filling of the healing clock lowers all harm a level. Spare ticks carry over."""
    size = max(1, crawl.number("healing_clock"))
    filled, left = divmod(crawl.stat("healing", who), size)
    whose = "your" if who == HERO else f"{party.name(crawl, who)}'s"
    if filled:
        lower(crawl, who, filled)
        now = f"drops to {NAMES[worst(crawl, who)]}" if worst(crawl, who) else "is gone"
        crawl.tell(f"The healing clock fills, and {whose} harm {now}.", "good")
    party.set_stat(crawl, "healing", left if worst(crawl, who) else 0, who)
    if crawl.stat("healing", who):
        crawl.show(clock_line(f"{capital(whose)} healing", left, size))


def lower(crawl: Crawl, who: str, levels: int = 1) -> None:
    dropped = [*track(crawl, who)[levels:], 0, 0, 0]
    marked = [min(*each) for each in zip(dropped, slots(crawl), strict=False)]
    wounds.follow(crawl, who, marked, levels)
    _write(crawl, who, marked)


def clear_row(crawl: Crawl, who: str, level: int) -> None:
    marked = list(track(crawl, who))
    if marked[level - 1]:
        marked[level - 1] = 0
        wounds.follow(crawl, who, marked)
        _write(crawl, who, marked)
        crawl.tell(f"The {NAMES[level]} harm is gone.", "good")


def healer_dice(crawl: Crawl) -> int:
    return int(any("healer" in each.tags for each in party.companions(crawl)))


def _tended_free(crawl: Crawl, patient: str) -> bool:
    return f"tended.{patient}" not in crawl.state.rulings and bool(healer_dice(crawl))


def _has_the_means(crawl: Crawl) -> bool:
    return not crawl.traits.tags().isdisjoint(("healer", "medicine"))


@registry.offer("first_aid", "crawl", rank=55, given=_has_the_means)
def first_aid_choices(crawl: Crawl) -> Iterator[Choice]:
    kit = gear.with_tag(crawl, "medicine")
    for patient in (HERO, *crawl.state.party):
        free = _tended_free(crawl, patient)
        if worst(crawl, patient) and (free or kit):
            dice = odds.dice_words(crawl, "first-aid", patient, amount=healer_dice(crawl))
            name = crawl.state.name if patient == HERO else party.name(crawl, patient)
            uses = f", using up {kit.the}" if kit and not free else ""
            label = f"First aid for {name}: {dice} on the healing clock{uses}"
            command = "first aid" + (f" {patient}" if patient != HERO else "")
            yield Choice(command, label, FirstAid(patient))


@registry.verb(
    "first_aid",
    AT_LEISURE,
    words=("first aid", "bandage", "tend"),
    nouns=party.members,
    help="tick a healing clock, with a healer or a healer's kit",
)
class FirstAid(Command, frozen=True):
    patient: str

    def run(self, crawl: Crawl) -> None:
        if not worst(crawl, self.patient):
            raise Refused(f"{party.subject(crawl, self.patient, 'have', 'has')} no harm to treat.")
        if _tended_free(crawl, self.patient):
            crawl.state.rulings[f"tended.{self.patient}"] = 1
        elif kit := gear.with_tag(crawl, "medicine"):
            gear.lose(crawl, kit.id)
            crawl.tell(f"You use up {kit.the}.")
        else:
            raise Refused(
                "First aid needs a healer's kit, or a healer who has not tried since a rest."
            )
        rulebook.perform(crawl, "first-aid", self.patient, amount=healer_dice(crawl))
        mend(crawl, self.patient)
        rounds.spend(crawl)
